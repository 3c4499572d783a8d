//! From a node that a check picked to a finding: its place, its words and its fix.

use serde::Serialize;

use super::check::{Anchor, Check, CheckLevel, EditPlan, Message, Piece};
use super::evaluator::{Evaluator, Hit, Truth};
use super::selector::{Branch, Matcher, Selector};
use super::written::Task;
use super::{Safety, Severity};
use crate::facts::UnknownFact;
use crate::markdown::{ByteKind, CodeSpans, Document, starting_in};
use crate::node::{BECAUSE, Kind, NAME, Node, TEXT, Value, WHOLE};
use crate::template::DemandKind;
use crate::text::error::nearest;
use crate::text::escape;
use crate::text::span::Span;

/// Spans here point into the text as it came, except for `extent`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub rule: String,
    pub severity: Severity,
    pub message: String,
    pub label: Option<String>,
    pub help: Option<String>,
    /// What the project's config adds to the help.
    pub added_help: Vec<String>,
    /// What follows, which is mostly for maintainers.
    pub notes: Vec<String>,
    /// `None` for something that is absent, and for the body as a whole.
    pub location: Option<Location>,
    pub fix: Option<Fix>,
    /// The name of the section, when the finding is about one.
    pub section: Option<String>,
    /// Its node in the parsed description, by which one rule yields to another.
    pub extent: Option<Span>,
    /// A file of the repository and a line in it, for a finding that is not on the pull request's text.
    pub file: Option<(String, usize)>,
    pub task: Task,
    /// Which of its rule's checks found it.
    pub check: usize,
    /// The node that was picked, unless the finding is that there are too few.
    pub node: Option<Node>,
    /// The index of the requirement whose level it takes, if it takes one's.
    pub requirement: Option<usize>,
    /// It is about the title or the description, and not the commits, labels or branches.
    pub is_about_text: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    pub field: Field,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Field {
    Title,
    Body,
}

/// Its edits are in order and do not overlap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fix {
    pub safety: Safety,
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Edit {
    pub start: usize,
    pub end: usize,
    pub replacement: String,
}

/// A picked node or, when a regex picked it, one match in it.
pub(super) struct Match<'r> {
    node: Node,
    branch: &'r Branch,
    narrowed: Option<Span>,
    captures: Vec<Capture<'r>>,
}

struct Capture<'r> {
    name: &'r str,
    text: String,
    span: Option<Span>,
}

impl<'r> Match<'r> {
    pub fn node(&self) -> Node {
        self.node
    }

    pub fn all(evaluator: &Evaluator<'_>, selector: &'r Selector, hit: &Hit) -> Vec<Self> {
        let (node, branch) = (hit.node, &selector.branches[hit.branch]);
        let mut matches = vec![Self { node, branch, narrowed: None, captures: Vec::new() }];
        // The first regex makes a finding of each of its matches. Later ones only add captures.
        let regexes = branch.matchers().filter_map(|(attribute, matcher)| Some((attribute, matcher.regex()?)));
        for (index, (attribute, (pattern, tests))) in regexes.enumerate() {
            let (Value::Text(text), Some(regex)) = (evaluator.subject.value(node, attribute.name), pattern.regex())
            else {
                continue;
            };
            let mut passing = regex
                .captures_iter(&text.string)
                .filter(|found| evaluator.captures_pass(node, found, tests) == Truth::Yes);
            let captures = |found: &regex::Captures<'_>| {
                let capture = |name: &'r str| Some((name, found.name(name)?));
                let named = pattern.captures().filter_map(capture);
                named
                    .map(|(name, part)| Capture {
                        name,
                        text: part.as_str().to_owned(),
                        span: text.locate(part.range().into()),
                    })
                    .collect::<Vec<_>>()
            };
            if index == 0 {
                let narrow = |found: regex::Captures<'_>| Self {
                    node,
                    branch,
                    narrowed: text.locate(found.get_match().range().into()),
                    captures: captures(&found),
                };
                matches = passing.map(narrow).collect();
            } else if let Some(found) = passing.next() {
                matches.iter_mut().for_each(|one| one.captures.extend(captures(&found)));
            }
        }
        matches
    }

    fn place(&self, evaluator: &Evaluator<'_>, place: Option<&Anchor>) -> Option<Span> {
        let subject = &evaluator.subject;
        match place {
            None if self.node.kind == Kind::Title => {
                self.narrowed.or_else(|| self.place(evaluator, Some(&Anchor::Attribute(TEXT))))
            }
            None => self.narrowed.or(subject.span(self.node)),
            Some(Anchor::Part(crate::node::Part::Line)) => {
                Some(subject.description.document.lines_of(self.narrowed.or(subject.span(self.node))?))
            }
            Some(Anchor::Part(part)) => subject.part(self.node, *part),
            Some(Anchor::Capture(name)) => self.capture(name)?.span,
            Some(Anchor::Attribute(attribute)) => match subject.value(self.node, attribute) {
                Value::Text(text) => text.locate(Span::new(0, text.string.len())),
                _ => None,
            },
        }
    }

    fn capture(&self, name: &str) -> Option<&Capture<'r>> {
        self.captures.iter().find(|capture| capture.name == name)
    }

    fn quote(&self, evaluator: &Evaluator<'_>, piece: &Piece, as_source: bool) -> String {
        let (subject, document) = (&evaluator.subject, &evaluator.subject.description.document);
        match piece {
            Piece::Attribute(TEXT) => subject.text(self.node, CodeSpans::Shown).string.into_owned(),
            Piece::Attribute(attribute) => subject.value(self.node, attribute).into_string(),
            Piece::Capture(name) => self.capture(name).map_or_else(String::new, |capture| match capture.span {
                // A replacement keeps the markup and code that matching did not see.
                Some(span) if self.node.kind.is_in_body() && (as_source || capture.text.contains('\u{FFFC}')) => {
                    document.raw(span).to_owned()
                }
                _ => capture.text.clone(),
            }),
            Piece::Nearest => self.nearest(evaluator).unwrap_or_default(),
            Piece::Literal(_) | Piece::Count => String::new(),
        }
    }

    fn nearest(&self, evaluator: &Evaluator<'_>) -> Option<String> {
        let (value, list) = self.branch.matchers().find_map(|(attribute, matcher)| {
            let own = matcher
                .refused_list()
                .map(|list| (evaluator.subject.value(self.node, attribute.name).into_string(), list));
            let captured = |(name, matcher): &'r (String, Matcher)| {
                Some((self.capture(name)?.text.clone(), matcher.refused_list()?))
            };
            own.or_else(|| matcher.regex()?.1.iter().find_map(captured))
        })?;
        let closest = |items: &[String]| nearest(&value, items.iter().map(String::as_str)).map(str::to_owned);
        match list {
            Matcher::Is(items) | Matcher::Named(items, _) => closest(items),
            Matcher::In(others, attribute) => closest(&evaluator.values(&evaluator.nested(others), attribute).listed),
            _ => None,
        }
    }

    fn edits(
        &self,
        evaluator: &Evaluator<'_>,
        plan: &EditPlan,
        reported: Option<&Anchor>,
    ) -> Option<Vec<(Span, String)>> {
        let edit = |found: &Match<'_>, default: Option<&Anchor>| {
            let text = render(&plan.replace, |piece| found.quote(evaluator, piece, true));
            Some(fit(
                &evaluator.subject.description.document,
                found.place(evaluator, plan.at.as_ref().or(default))?,
                text,
                plan.own_line,
            ))
        };
        let Some(each) = &plan.each else { return Some(vec![edit(self, reported)?]) };
        let selection = evaluator.nested(each);
        let inner = selection.sure.within(self.node, evaluator.subject.extent(self.node)?);
        inner.flat_map(|hit| Match::all(evaluator, each, hit)).map(|found| edit(&found, None)).collect()
    }

    fn fix(&self, evaluator: &Evaluator<'_>, check: &Check) -> Option<Fix> {
        let description = evaluator.subject.description;
        let planned: Option<Vec<_>> =
            check.edits.iter().map(|plan| self.edits(evaluator, plan, check.at.as_ref())).collect();
        let mut edits: Vec<(Span, String)> = planned?.into_iter().flatten().collect();
        edits.sort();
        if edits.is_empty() || edits.windows(2).any(|pair| pair[0].0.end > pair[1].0.start) {
            return None;
        }
        let touches_keyword = edits.iter().any(|(span, _)| {
            starting_in(&description.keywords, *span, |keyword| keyword.word)
                .iter()
                .any(|keyword| keyword.references > 0)
        });
        let original = |(span, text): (Span, String)| {
            let Span { start, end } = description.document.normalized.original(span);
            Edit { start, end, replacement: description.document.normalized.with_original_line_ends(text) }
        };
        Some(Fix {
            safety: if touches_keyword { Safety::Unsafe } else { check.safety },
            edits: edits.into_iter().map(original).collect(),
        })
    }
}

impl Finding {
    pub fn is_on_title(&self) -> bool {
        self.location.is_some_and(|location| location.field == Field::Title)
    }

    /// The help and the notes, as one text.
    pub fn full_help(&self) -> Option<String> {
        let parts: Vec<&str> =
            self.help.iter().chain(&self.added_help).chain(&self.notes).map(String::as_str).collect();
        (!parts.is_empty()).then(|| parts.join("\n"))
    }

    /// What prlint could not see is not the author's fault.
    pub fn soften_for(&mut self, unread: UnknownFact) {
        self.severity = Severity::Notice;
        self.notes = vec![format!("this is only a notice, because {} could not be read", unread.subject())];
    }

    /// An error that the action finds by itself. `id` stands where a rule's would.
    pub fn without_rule(id: &str, message: String, help: &str) -> Self {
        Self {
            rule: id.to_owned(),
            severity: Severity::Error,
            message,
            label: None,
            help: Some(help.to_owned()),
            added_help: Vec::new(),
            notes: Vec::new(),
            location: None,
            fix: None,
            section: None,
            extent: None,
            file: None,
            task: Task::Other,
            check: 0,
            node: None,
            requirement: None,
            is_about_text: false,
        }
    }

    /// `found` is `None` when too few of `count` nodes were picked.
    pub(super) fn new(
        rule: &str,
        severity: Severity,
        check: &Check,
        evaluator: &Evaluator<'_>,
        found: Option<&Match<'_>>,
        count: usize,
    ) -> Self {
        let (subject, document) = (&evaluator.subject, &evaluator.subject.description.document);
        let say = |phrase: &Message| {
            render(phrase, |piece| match found {
                Some(found) if matches!(piece, Piece::Attribute(name) if WHOLE.contains(name)) => {
                    found.quote(evaluator, piece, false)
                }
                Some(found) if matches!(piece, Piece::Attribute(BECAUSE)) => {
                    on_one_line(&found.quote(evaluator, piece, false))
                }
                Some(found) if !matches!(piece, Piece::Count) => inline(&found.quote(evaluator, piece, false)),
                _ => count.to_string(),
            })
        };
        let quotes_nothing = |note: &Message| {
            let is_blank = |piece: &Piece| {
                matches!(piece, Piece::Attribute(_))
                    && found.is_some_and(|found| found.quote(evaluator, piece, false).is_empty())
            };
            note.0.iter().any(is_blank)
        };
        let kind =
            found.and_then(|found| found.node.requirement()).map(|index| subject.description.requirement(index).kind());
        let locate = |found: &Match<'_>| {
            if kind == Some(DemandKind::Title) {
                let title = subject.pull_request.title.as_deref()?;
                return Some(Location { field: Field::Title, span: Span::new(0, title.len()).trimmed(title) });
            }
            let span = found.place(evaluator, check.at.as_ref()).or_else(|| found.place(evaluator, None))?;
            match found.node.kind {
                Kind::Title => Some(Location { field: Field::Title, span }),
                Kind::Body if found.narrowed.is_none() => None,
                _ => {
                    let trimmed = Some(span.trimmed(document.source())).filter(|trimmed| !trimmed.is_empty());
                    Some(Location { field: Field::Body, span: document.normalized.original(trimmed.unwrap_or(span)) })
                }
            }
        };
        let section = found.filter(|found| {
            kind == Some(DemandKind::Section)
                || kind == Some(DemandKind::Text) && subject.span(found.node).is_some()
                || matches!(found.node.kind, Kind::Section | Kind::TemplateSection)
        });
        Self {
            rule: rule.to_owned(),
            file: None,
            task: check.task,
            check: check.index,
            node: found.map(|found| found.node),
            requirement: found.filter(|_| check.level == CheckLevel::Node).map(|found| found.node.index),
            is_about_text: check.selector.branches.iter().any(|branch| branch.kind.is_text()),
            severity,
            message: say(&check.message),
            label: check.label.as_ref().map(say),
            help: check.help.as_ref().map(say),
            added_help: Vec::new(),
            notes: check.note.iter().filter(|note| !quotes_nothing(note)).map(say).collect(),
            location: found.and_then(locate),
            fix: found.and_then(|found| found.fix(evaluator, check)),
            section: section.map(|found| subject.value(found.node, NAME).into_string()),
            extent: found.and_then(|found| {
                if found.node.kind == Kind::Body { found.place(evaluator, None) } else { subject.extent(found.node) }
            }),
        }
    }
}

fn render(phrase: &Message, quote: impl Fn(&Piece) -> String) -> String {
    phrase.0.iter().fold(String::new(), |text, piece| match piece {
        Piece::Literal(literal) => text + literal,
        _ => text + &quote(piece),
    })
}

/// A stranger's text as part of a message: short, on one line, and unable to end a code span.
fn inline(text: &str) -> String {
    on_one_line(&escape::shorten(text))
}

fn on_one_line(text: &str) -> String {
    text.replace(['\n', '\r'], " ").replace('`', "'")
}

/// Deleting whole lines takes their line end too, emphasis stays in pairs, and text that needs its
/// own lines gets them.
fn fit(document: &Document<'_>, span: Span, mut text: String, own_line: bool) -> (Span, String) {
    for delimiter in document.unpaired(span) {
        let mark = document.raw(delimiter.span);
        if !text.contains(mark) {
            text.insert_str(if delimiter.partner.start < span.start { text.len() } else { 0 }, mark);
        }
    }
    let lines = document.lines_of(span);
    if text.is_empty() && span == lines && document.byte_kind(lines.end) != ByteKind::Comment {
        return (Span::new(span.start, (span.end + 1).min(document.whole().end)), text);
    }
    let (before, after) =
        (document.raw(Span::new(lines.start, span.start)), document.raw(Span::new(span.end, lines.end)));
    let mut span = span;
    if own_line && !before.trim_end().is_empty() {
        span.start = lines.start + before.trim_end().len();
        text.insert(0, '\n');
    }
    if own_line && !after.trim_start().is_empty() {
        span.end = lines.end - after.trim_start().len();
        text.push('\n');
    }
    (span, text)
}
