//! The template's lists of boxes, and how many of each are to be ticked.

use super::ask::Choose;
use super::guidance::{Guidance, split_hints};
use super::placeholder;
use crate::language::{CHOOSE_ANY, CHOOSE_ONE, CONDITION, OPTIONAL};
use crate::markdown::{Checkbox, Document, fingerprint, starting_in};
use crate::text::span::Span;

#[derive(Clone, Debug, Default)]
pub struct Checklist {
    pub items: Vec<Item>,
    pub choose: Option<Choose>,
    /// `choose` comes from a directive or config, not from the guidance.
    pub declared: bool,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub text: String,
    /// The fingerprint of all its words.
    pub key: u64,
    /// The words that say what it is: not its hints, addresses or placeholders.
    pub words: Vec<u64>,
    pub depth: usize,
    /// The template marks it as optional, or strikes it through.
    pub optional: bool,
}

impl Item {
    pub fn read(document: &Document<'_>, checkbox: &Checkbox) -> Self {
        let text = document.shown(checkbox.span).split_whitespace().collect::<Vec<_>>().join(" ");
        let first_line = Span::new(checkbox.mark.end, document.line_at(checkbox.mark.end).span.end);
        let blanks = placeholder::find(document, first_line);
        let words =
            document.name_words(first_line).filter(|word| !blanks.iter().take(8).any(|blank| blank.covers(word.span)));
        let (name, hint) = split_hints(&text);
        let (name, hint) = (document.phrasing(&name), document.phrasing(&hint));
        let is_hedged = hint.find(OPTIONAL | CONDITION).any(|found| !found.negated)
            || name
                .find(OPTIONAL)
                .any(|found| !found.negated && (found.span.start == 0 || found.span.end == name.whole().end));
        Self {
            key: fingerprint(document.words_in(checkbox.span)),
            words: words.map(|word| word.hash).collect(),
            depth: checkbox.depth,
            optional: is_hedged || checkbox.struck,
            text,
        }
    }
}

/// The lists of one section. Prose or a directive between two boxes starts a new one. Each of
/// `directives` governs the list below it, or the last if none follows.
pub(super) fn read(document: &Document<'_>, guidance: &Guidance, directives: &[(usize, Choose)]) -> Vec<Checklist> {
    let boxes = starting_in(&document.checkboxes, guidance.below, |checkbox| checkbox.span);
    let directive_in =
        |gap: Span| starting_in(directives, gap, |&(at, _)| Span::new(at, at)).last().map(|&(_, choose)| choose);
    let is_same_list = |a: &Checkbox, b: &Checkbox| {
        let gap = Span::new(a.brackets.end, b.span.start);
        directive_in(gap).is_none()
            && !document.lines_in(gap).iter().any(|line| line.is_prose() && line.depth == 0 && !line.boxed)
    };
    let (mut lists, mut from) = (Vec::new(), 0);
    for run in boxes.chunk_by(is_same_list) {
        let lead = Span::new(from, run[0].span.start);
        let declared = directive_in(lead);
        let items = run.iter().map(|checkbox| Item::read(document, checkbox)).collect();
        lists.push(Checklist {
            items,
            choose: declared.or_else(|| stated(guidance, lead)),
            declared: declared.is_some(),
        });
        from = run[run.len() - 1].brackets.end;
    }
    if let Some(choose) = directive_in(Span::new(from, usize::MAX)) {
        let last = lists.pop().unwrap_or_default();
        lists.push(Checklist { choose: Some(choose), declared: true, ..last });
    }
    lists
}

/// What the text above a list says outright.
fn stated(guidance: &Guidance, lead: Span) -> Option<Choose> {
    let heading = [&guidance.hint, &guidance.name].into_iter().filter(|_| lead.start == 0);
    let sentences = starting_in(&guidance.sentences, lead, |sentence| Span::new(sentence.start, sentence.start));
    let mut texts =
        heading.chain(sentences.iter().map(|sentence| &sentence.plain).filter(|text| !CONDITION.starts(text)));
    texts.find_map(|text| {
        let says = |phrases| text.find(phrases).any(|found| !found.negated);
        if says(CHOOSE_ANY) { Some(Choose::Any) } else { says(CHOOSE_ONE).then_some(Choose::One) }
    })
}
