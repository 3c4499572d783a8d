//! The template's boxes, and the lists that they form.

use std::ops::Range;

use super::claim::Claim;
use super::guidance::{directive, split_hints};
use super::placeholder;
use super::section::TemplateSection;
use crate::language::{CONDITION, OPTIONAL};
use crate::markdown::{Checkbox, Document, fingerprint};
use crate::text::span::Span;

#[derive(Clone, Debug)]
pub struct TemplateBox {
    pub text: String,
    /// The fingerprint of all its words.
    pub key: u64,
    pub claim: Claim,
    pub depth: usize,
    /// The template marks it as optional, or strikes it through.
    pub optional: bool,
    pub span: Span,
    /// The index of its first line.
    pub line: usize,
    /// `None` above the first section and in the footer.
    pub section: Option<usize>,
    /// The index of the first box of its list.
    pub list: usize,
}

impl TemplateBox {
    /// Whether it ends as `Tool:` or `Reason: ...` does.
    pub fn ends_in_blank(&self) -> bool {
        self.text.trim_end_matches([' ', '.', '…', '_']).ends_with([':', '：'])
    }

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
            claim: Claim::read(document, words.map(|word| word.span)),
            depth: checkbox.depth,
            optional: is_hedged || checkbox.struck,
            span: checkbox.span,
            line: document.line_index(checkbox.span.start),
            section,
            text,
            list: 0,
        }
    }
}

pub(super) fn items(document: &Document<'_>, sections: &[TemplateSection], footer: usize) -> Vec<TemplateBox> {
    let section_at = |offset: usize| sections.partition_point(|section| section.start <= offset).checked_sub(1);
    let item = |checkbox: &Checkbox| {
        TemplateBox::read(document, checkbox, section_at(checkbox.span.start).filter(|_| checkbox.span.start < footer))
    };
    let mut items: Vec<TemplateBox> = document.checkboxes.iter().map(item).collect();
    for index in 1..items.len() {
        items[index].list =
            if is_same_list(document, &items[index - 1], &items[index]) { items[index - 1].list } else { index };
    }
    items
}

/// The indices of the items of each list.
pub(super) fn lists(items: &[TemplateBox]) -> Vec<Range<usize>> {
    items.chunk_by(|a, b| a.list == b.list).map(|run| run[0].list..run[0].list + run.len()).collect()
}

/// A heading, prose or a directive between two boxes starts a new list.
fn is_same_list(document: &Document<'_>, a: &TemplateBox, b: &TemplateBox) -> bool {
    let gap = Span::new(document.lines[a.line].span.end, b.span.start);
    a.section == b.section
        && document.comments_in(gap).iter().all(|comment| directive(document, comment.inner).is_none())
        && !document.lines_in(gap).iter().any(|line| line.is_prose() && line.depth == 0 && !line.boxed)
}

/// The indices of the boxes in the section at `index`.
pub(super) fn in_section(
    items: &[TemplateBox],
    sections: &[TemplateSection],
    index: usize,
) -> impl Iterator<Item = usize> {
    let first = items.partition_point(|item| item.line < sections[index].line);
    (first..items.len()).take_while(move |&item| items[item].section == Some(index))
}
