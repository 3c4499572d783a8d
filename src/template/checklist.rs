//! The template's boxes, and the lists that they form.

use std::ops::Range;

use super::guidance::{directive, split_hints};
use super::placeholder;
use super::section::TemplateSection;
use crate::language::{CONDITION, LITTLE_WORD, OPTIONAL, stem};
use crate::markdown::{Checkbox, Document, fingerprint};
use crate::text::span::Span;

#[derive(Clone, Debug)]
pub struct TemplateBox {
    pub text: String,
    /// The fingerprint of all its words.
    pub key: u64,
    /// The stems of the words that say what it is: not its hints, addresses, placeholders or little words.
    pub stems: Vec<String>,
    pub depth: usize,
    /// The template marks it as optional, or strikes it through.
    pub optional: bool,
    pub span: Span,
    /// The index of its first line.
    pub line: usize,
    /// `None` above the first section and in the footer.
    pub section: Option<usize>,
}

impl TemplateBox {
    pub fn read(document: &Document<'_>, checkbox: &Checkbox, section: Option<usize>) -> Self {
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
            stems: stems(document, words.map(|word| word.span)),
            depth: checkbox.depth,
            optional: is_hedged || checkbox.struck,
            span: checkbox.span,
            line: document.line_index(checkbox.span.start),
            section,
            text,
        }
    }
}

/// The stems of those `words` that carry meaning.
pub fn stems(document: &Document<'_>, words: impl Iterator<Item = Span>) -> Vec<String> {
    const MOST: usize = 100;
    let words = words.take(MOST).map(|word| document.raw(word));
    words.filter(|word| word.len() > 7 || !LITTLE_WORD.is(&document.phrasing(word))).map(stem).collect()
}

pub(super) fn items(document: &Document<'_>, sections: &[TemplateSection], footer: usize) -> Vec<TemplateBox> {
    let section_at = |offset: usize| sections.partition_point(|section| section.start <= offset).checked_sub(1);
    let item = |checkbox: &Checkbox| {
        TemplateBox::read(document, checkbox, section_at(checkbox.span.start).filter(|_| checkbox.span.start < footer))
    };
    document.checkboxes.iter().map(item).collect()
}

/// The indices of the items of each list. A heading, prose or a directive between two boxes starts a new one.
pub(super) fn lists(document: &Document<'_>, items: &[TemplateBox]) -> Vec<Range<usize>> {
    let is_same_list = |a: &TemplateBox, b: &TemplateBox| {
        let gap = Span::new(document.lines[a.line].span.end, b.span.start);
        a.section == b.section
            && document.comments_in(gap).iter().all(|comment| directive(document, comment.inner).is_none())
            && !document.lines_in(gap).iter().any(|line| line.is_prose() && line.depth == 0 && !line.boxed)
    };
    let ranges = items.chunk_by(is_same_list).scan(0, |start, run| {
        *start += run.len();
        Some(*start - run.len()..*start)
    });
    ranges.collect()
}
