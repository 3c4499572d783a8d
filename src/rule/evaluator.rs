//! Runs selectors, in a logic where unknown is a third value.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::fold::{fold, folded, is_same};
use super::selector::{Branch, Count, Matcher, Selector, Test, Where};
use crate::facts::UnknownFact;
use crate::language::{Languages, NormalizedText};
use crate::markdown::{Text, starting_in};
use crate::node::{Kind, Node, Subject, Value};
use crate::text::span::Span;

/// Ordered so that AND is the least of two and OR the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Truth {
    No,
    Unknown,
    Yes,
}

impl Truth {
    pub fn all(truths: impl IntoIterator<Item = Self>) -> Self {
        let mut all = Self::Yes;
        for truth in truths {
            all = all.min(truth);
            if all == Self::No {
                break;
            }
        }
        all
    }

    pub fn any(truths: impl IntoIterator<Item = Self>) -> Self {
        Self::all(truths.into_iter().map(Self::not)).not()
    }

    /// Whether a count of at least `sure` and at most `possible` is within `wanted`.
    pub fn counted(sure: usize, possible: usize, wanted: &Count) -> Self {
        if possible < *wanted.start() || sure > *wanted.end() {
            return Self::No;
        }
        if wanted.contains(&sure) && wanted.contains(&possible) { Self::Yes } else { Self::Unknown }
    }

    fn not(self) -> Self {
        match self {
            Self::No => Self::Yes,
            Self::Unknown => Self::Unknown,
            Self::Yes => Self::No,
        }
    }
}

impl From<bool> for Truth {
    fn from(is_true: bool) -> Self {
        if is_true { Self::Yes } else { Self::No }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub node: Node,
    pub extent: Span,
    /// Which of the selector's branches picked it.
    pub branch: usize,
}

/// The nodes that a selector picks.
#[derive(Default)]
pub(super) struct Selection {
    pub sure: Hits,
    pub unsure: Hits,
    /// There may be any number more, since the nodes themselves are not known.
    pub is_open: bool,
    values: OnceCell<Values>,
}

impl Selection {
    /// The fewest and the most nodes that it may have.
    pub fn bounds(&self) -> (usize, usize) {
        let sure = self.sure.list.len();
        (sure, if self.is_open { usize::MAX } else { sure + self.unsure.list.len() })
    }
}

/// One attribute of the sure nodes, for an `in` matcher.
pub(super) struct Values {
    pub listed: Vec<String>,
    folded: FxHashSet<String>,
    /// What would have to be known to list them all.
    unknowns: Vec<UnknownFact>,
}

/// Hits in the order of the text, indexed so that no relation needs a search of them all.
#[derive(Default)]
pub(super) struct Hits {
    pub list: Vec<Hit>,
    /// For each hit, the two of those up to it that end last. One may be the node being tested.
    furthest: OnceCell<Vec<[Option<Hit>; 2]>>,
    first_end: OnceCell<Option<usize>>,
}

impl Hits {
    fn surround(&self, node: Node, extent: Span) -> bool {
        let furthest = self.furthest.get_or_init(|| {
            let keep_two = |best: &mut [Option<Hit>; 2], &hit: &Hit| {
                let ends_later = |kept: Option<Hit>| kept.is_none_or(|kept| hit.extent.end > kept.extent.end);
                *best = if ends_later(best[0]) {
                    [Some(hit), best[0]]
                } else if ends_later(best[1]) {
                    [best[0], Some(hit)]
                } else {
                    *best
                };
                Some(*best)
            };
            self.list.iter().scan([None; 2], keep_two).collect()
        });
        let started = self.list.partition_point(|hit| hit.extent.start <= extent.start);
        furthest[..started]
            .last()
            .is_some_and(|best| best.iter().flatten().any(|hit| hit.node != node && hit.extent.covers(extent)))
    }

    pub fn within(&self, node: Node, extent: Span) -> impl Iterator<Item = &Hit> {
        starting_in(&self.list, extent, |hit| hit.extent)
            .iter()
            .filter(move |hit| hit.node != node && extent.covers(hit.extent))
    }

    fn precede(&self, extent: Span) -> bool {
        self.first_end
            .get_or_init(|| self.list.iter().map(|hit| hit.extent.end).min())
            .is_some_and(|end| end <= extent.start)
    }

    fn follow(&self, extent: Span) -> bool {
        self.list.last().is_some_and(|last| last.extent.start >= extent.end)
    }
}

/// Runs the selectors of one rule on one subject.
pub(super) struct Evaluator<'a> {
    pub subject: Subject<'a>,
    /// Every unknown fact that was asked for.
    pub unknowns: RefCell<Vec<UnknownFact>>,
    /// Nested selectors do not depend on the node being tested, so each runs once.
    known: RefCell<Vec<(usize, Rc<Selection>)>>,
}

impl<'a> Evaluator<'a> {
    pub fn new(subject: Subject<'a>) -> Self {
        Self { subject, unknowns: RefCell::default(), known: RefCell::default() }
    }

    /// The first unknown that a failed request left, or else the first of all.
    pub fn foremost_unknown(&self) -> Option<UnknownFact> {
        let unknowns = self.unknowns.borrow();
        unknowns.iter().find(|&&fact| self.subject.pull_request.is_unread(fact)).or(unknowns.first()).copied()
    }

    /// Whether a selector picks as many nodes as it should.
    pub fn holds(&self, (selector, wanted): &(Selector, Count)) -> Truth {
        if *wanted != (1..=usize::MAX) {
            let (sure, possible) = self.select(selector).bounds();
            return Truth::counted(sure, possible, wanted);
        }
        Truth::any(selector.branches.iter().map(|branch| match self.subject.nodes(branch.kind) {
            Ok(nodes) => {
                let unseen = self.subject.unseen(branch.kind).into_iter().map(|fact| self.unknown(fact));
                Truth::any(nodes.map(|node| self.passes(node, &branch.tests)).chain(unseen))
            }
            Err(fact) => self.unknown(fact),
        }))
    }

    pub fn select(&self, selector: &Selector) -> Selection {
        let mut selection = Selection::default();
        for (index, Branch { kind, tests }) in selector.branches.iter().enumerate() {
            let Ok(nodes) = self.subject.nodes(*kind).map_err(|fact| self.unknown(fact)) else {
                selection.is_open = true;
                continue;
            };
            selection.is_open |= self.subject.unseen(*kind).map(|fact| self.unknown(fact)).is_some();
            for node in nodes {
                let hits = match self.passes(node, tests) {
                    Truth::No => continue,
                    Truth::Unknown => &mut selection.unsure,
                    Truth::Yes => &mut selection.sure,
                };
                hits.list.push(Hit { node, extent: self.subject.extent(node).unwrap_or_default(), branch: index });
            }
        }
        if selector.branches.len() > 1 {
            for hits in [&mut selection.sure, &mut selection.unsure] {
                hits.list.sort_by_key(|hit| (hit.extent.start, hit.node.kind as u8, hit.node.index));
                hits.list.dedup_by_key(|hit| hit.node);
            }
        }
        selection
    }

    pub fn nested(&self, selector: &Selector) -> Rc<Selection> {
        if let Some((_, selection)) = self.known.borrow().iter().find(|(id, _)| *id == selector.id) {
            return Rc::clone(selection);
        }
        let selection = Rc::new(self.select(selector));
        self.known.borrow_mut().push((selector.id, Rc::clone(&selection)));
        selection
    }

    pub fn values<'s>(&self, selection: &'s Selection, attribute: &str) -> &'s Values {
        selection.values.get_or_init(|| {
            let (mut listed, mut unknowns) = (Vec::new(), Vec::new());
            for hit in &selection.sure.list {
                match self.subject.value(hit.node, attribute) {
                    Value::Unknown(fact) => unknowns.push(fact),
                    Value::List(items) => listed.extend_from_slice(items),
                    value => listed.push(value.into_string()),
                }
            }
            self.unknowns.borrow_mut().extend(&unknowns);
            Values { folded: listed.iter().map(|value| fold(value)).collect(), listed, unknowns }
        })
    }

    /// Whether one match of a regex passes the tests of its captures.
    pub fn captures_pass(&self, node: Node, found: &regex::Captures<'_>, tests: &[(String, Matcher)]) -> Truth {
        Truth::all(tests.iter().map(|(name, matcher)| {
            let capture = Text::detached(found.name(name).map_or("", |capture| capture.as_str()));
            self.matches(node, &Value::Text(capture), matcher)
        }))
    }

    fn unknown(&self, fact: UnknownFact) -> Truth {
        self.unknowns.borrow_mut().push(fact);
        Truth::Unknown
    }

    fn passes(&self, node: Node, tests: &[Test]) -> Truth {
        Truth::all(tests.iter().map(|test| self.passes_one(node, test)))
    }

    fn passes_one(&self, node: Node, test: &Test) -> Truth {
        let extent = || self.subject.extent(node).unwrap_or_default();
        let related = |selector: &Selector, holds: &dyn Fn(&Hits) -> bool| {
            let selection = self.nested(selector);
            if holds(&selection.sure) { Truth::Yes } else { Truth::from(holds(&selection.unsure)).min(Truth::Unknown) }
        };
        match test {
            Test::Attribute(attribute, matcher) => match (attribute.read)(&self.subject, node) {
                Value::Unknown(fact) => self.unknown(fact),
                Value::Flag(flag) => matches!(matcher, Matcher::Flag(wanted) if *wanted == flag).into(),
                value => self.matches(node, &value, matcher),
            },
            Test::Inside(outer) => related(outer, &|hits| hits.surround(node, extent())),
            Test::After(earlier) => related(earlier, &|hits| hits.precede(extent())),
            Test::Before(later) => related(later, &|hits| hits.follow(extent())),
            Test::Has(inner, wanted) => {
                let selection = self.nested(inner);
                let sure = selection.sure.within(node, extent()).count();
                Truth::counted(sure, sure + selection.unsure.within(node, extent()).count(), wanted)
            }
            Test::Not(tests) => self.passes(node, tests).not(),
            Test::Any(branches) => Truth::any(branches.iter().map(|tests| self.passes(node, tests))),
        }
    }

    fn matches(&self, node: Node, value: &Value<'_>, matcher: &Matcher) -> Truth {
        match (matcher, value) {
            (Matcher::Not(inner), _) => self.matches(node, value, inner).not(),
            (Matcher::All(all), _) => Truth::all(all.iter().map(|one| self.matches(node, value, one))),

            (Matcher::Numbers(wanted), Value::Number(number)) => wanted.contains(number).into(),
            (Matcher::Min(min), Value::Number(number)) => (number >= min).into(),
            (Matcher::Max(max), Value::Number(number)) => (number <= max).into(),
            (Matcher::In(others, attribute), Value::Number(number)) => {
                self.is_among(&number.to_string(), others, attribute)
            }
            (_, Value::List(items)) => Truth::any(items.iter().map(|item| self.matches_text(node, item, matcher))),
            (_, Value::Text(text)) => self.matches_text(node, &text.string, matcher),
            _ => Truth::No,
        }
    }

    fn matches_text(&self, node: Node, text: &str, matcher: &Matcher) -> Truth {
        let is_any = |wanted: &[String]| wanted.iter().any(|one| is_same(one, text));
        match matcher {
            Matcher::Is(wanted) => is_any(wanted).into(),
            Matcher::Named(wanted, keys) => {
                (self.subject.name_key(node).is_some_and(|key| key != 0 && keys.contains(&key)) || is_any(wanted))
                    .into()
            }
            Matcher::Holds(Where::Start, wanted) => {
                wanted.iter().any(|one| begins(folded(text.chars()), one.chars())).into()
            }
            Matcher::Holds(Where::End, wanted) => {
                wanted.iter().any(|one| begins(folded(text.chars().rev()), one.chars().rev())).into()
            }
            Matcher::Holds(Where::Anywhere, wanted) => {
                let text = fold(text);
                wanted.iter().any(|one| text.contains(one)).into()
            }
            Matcher::Phrase(list, place) => {
                let own = if node.kind == Kind::Title { Languages::of(text) } else { Languages::ENGLISH };
                place.has(&NormalizedText::new(text, self.subject.description.document.languages | own), *list).into()
            }
            Matcher::Glob(globs) => globs.is_match(text).into(),
            Matcher::Regex(pattern, tests) => match pattern.regex() {
                Some(regex) if tests.is_empty() => regex.is_match(text).into(),
                Some(regex) => {
                    Truth::any(regex.captures_iter(text).map(|found| self.captures_pass(node, &found, tests)))
                }
                None => Truth::No,
            },
            Matcher::In(others, attribute) => self.is_among(text, others, attribute),
            _ => Truth::No,
        }
    }

    fn is_among(&self, text: &str, others: &Selector, attribute: &str) -> Truth {
        let selection = self.nested(others);
        let values = self.values(&selection, attribute);
        if values.folded.contains(&fold(text)) {
            return Truth::Yes;
        }
        if let Some(&fact) = values.unknowns.first() {
            return self.unknown(fact);
        }
        if selection.is_open || !selection.unsure.list.is_empty() { Truth::Unknown } else { Truth::No }
    }
}

fn begins(mut text: impl Iterator<Item = char>, mut start: impl Iterator<Item = char>) -> bool {
    start.all(|wanted| text.next() == Some(wanted))
}
