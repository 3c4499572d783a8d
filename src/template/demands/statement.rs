//! Every sentence of a template, with where it stands.

use crate::language::NormalizedText;
use crate::markdown::{Document, Line};
use crate::template::checklist::TemplateBox;
use crate::template::guidance::{directive, holds_a_section};
use crate::template::section::TemplateSection;
use crate::template::sentence::{self, Sentence};
use crate::text::span::Span;

/// A longer line that ends in a colon is not put in front of each item below it.
const LONGEST_LEAD: usize = 200;

pub(super) struct Statement {
    pub text: String,
    pub words: NormalizedText,
    /// The index of its line.
    pub line: usize,
    /// `None` above the first section and in the footer.
    pub section: Option<usize>,
    /// The box that it is the text of.
    pub item: Option<usize>,
    pub is_heading: bool,
}

pub(super) fn all(
    document: &Document<'_>,
    sections: &[TemplateSection],
    items: &[TemplateBox],
    footer: usize,
) -> Vec<Statement> {
    let item_at = |line: usize| {
        let index = items.partition_point(|item| item.line <= line).checked_sub(1)?;
        (document.lines.get(line)?.span.start < items[index].span.end).then_some(index)
    };
    let is_heading = |line: usize| sections.binary_search_by_key(&line, |section| section.line).is_ok();
    let mut sentences: Vec<Sentence> = Vec::new();
    for comment in &document.comments {
        let text = document.raw(comment.inner);
        if directive(document, comment.inner).is_none() && !holds_a_section(text) {
            sentences.extend(sentence::split(document, text, comment.span.start, true));
        }
    }
    let stands_alone = |line: &Line| is_heading(document.line_index(line.span.start));
    let goes_on = |a: &Line, b: &Line| {
        a.is_prose() && b.is_prose() && !b.bulleted && !b.boxed && !stands_alone(a) && !stands_alone(b)
    };
    for run in document.lines.chunk_by(goes_on).filter(|run| run[0].is_prose()) {
        let span = Span::new(run[0].span.start, run[run.len() - 1].span.end);
        sentences.extend(sentence::split(document, &document.shown(span), span.start, false));
    }
    sentences.sort_by_key(|sentence| (sentence.line, sentence.start));
    // "Your pull request must:" speaks of each item below it.
    let mut lead = String::new();
    let statement = |sentence: Sentence| {
        let item = item_at(sentence.line);
        let (text, words) = if sentence.is_item && item.is_none() && !lead.is_empty() {
            let text = format!("{lead} {}", sentence.text);
            (text.clone(), document.phrasing(&text))
        } else {
            let leads = sentence.text.ends_with([':', '：']) && sentence.text.len() <= LONGEST_LEAD;
            lead = if leads { sentence.text.clone() } else { String::new() };
            (sentence.text, sentence.plain)
        };
        let section = sections.partition_point(|section| section.start <= sentence.start).checked_sub(1);
        let section = section.filter(|_| sentence.start < footer);
        Statement { text, words, line: sentence.line, section, item, is_heading: is_heading(sentence.line) }
    };
    sentences.into_iter().map(statement).collect()
}
