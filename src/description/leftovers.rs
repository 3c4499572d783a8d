//! What the template put there to be replaced or deleted, and is still there.

use super::answers::Reading;
use super::authorship::Authorship;
use super::references::{Reference, within};
use super::sections::{Section, section_at};
use crate::language::{EXAMPLE, PLEASE, REQUEST, STATEMENT};
use crate::markdown::{Document, Line, LineKind};
use crate::template::{Asks, Template, placeholder};
use crate::text::span::{Span, SpanSet};

/// A line with more words than this around a placeholder is explaining it.
const MOST_WORDS_AROUND: usize = 8;
/// "For example" is sought this far before a placeholder, which keeps the work linear.
const LEAD_BYTES: usize = 120;
/// Fewer words than this make a label, not an instruction.
const FEWEST_WORDS: usize = 4;

pub(super) fn placeholders(
    document: &Document<'_>,
    template: &Template,
    sections: &[Section<'_>],
    authorship: &Authorship,
) -> Vec<Span> {
    let mut found = Vec::new();
    for line in
        document.lines.iter().filter(|line| !template.own.placeholders.is_empty() && line.kind != LineKind::Code)
    {
        let start = section_at(sections, line.span.start).map_or(0, |section| section.own.start);
        let searched = Span::new(line.span.start.max(start.min(line.span.end)), line.span.end);
        let is_left = |span: &Span| {
            let (before, after) = (Span::new(searched.start, span.start), Span::new(span.end, line.span.end));
            let around = document.words_in(before).len() + document.words_in(after).len();
            let is_explained = || {
                let near =
                    document.source().ceil_char_boundary(before.end.saturating_sub(LEAD_BYTES)).max(before.start);
                around > MOST_WORDS_AROUND
                    || EXAMPLE.is_in(&document.phrasing(&document.shown(Span::new(near, before.end))))
                        && line.kind != LineKind::TableRow
            };
            template.own.placeholders.contains(document.raw(*span))
                && (authorship.words_in(after) == 0 || document.raw(*span).matches('/').count() > 1)
                && !is_explained()
        };
        found.extend(placeholder::find(document, searched).into_iter().filter(is_left));
    }
    found
}

/// The sections that ask for an issue or a ticket, and have one of the two. What is left of the other is no fault.
pub(super) fn settled_alternatives(
    reading: Reading<'_>,
    sections: &[Section<'_>],
    references: &[Reference],
) -> SpanSet {
    let has_one = |span: &Span| {
        reading.names_a_ticket(*span)
            || within(references, *span).iter().any(|reference| reading.authorship.touches(reference.span))
    };
    sections
        .iter()
        .filter(|section| section.template_section.takes_either_ticket)
        .map(|section| section.span)
        .filter(has_one)
        .collect()
}

/// Runs of the template's visible instructions.
pub(super) fn guidance(document: &Document<'_>, sections: &[Section<'_>], authorship: &Authorship) -> Vec<Span> {
    let preamble = Span::new(0, sections.first().map_or(document.whole().end, |first| first.span.start));
    let asking = sections.iter().filter(|section| {
        matches!(section.template_section.asks, Asks::Text | Asks::Issue) && section.template_section.choices.is_empty()
    });
    // An answer that is typed directly below an instruction shares its paragraph.
    let is_answer =
        |line: &Line| !line.boxed && !line.words.is_empty() && authorship.words_in(line.span) == line.words.len();
    let mut found: Vec<Span> = Vec::new();
    for region in [preamble].into_iter().chain(asking.map(|section| section.own)) {
        let lines = document.lines_in(region);
        // What follows a rule in a section is the template's footer.
        let end =
            lines.iter().position(|line| line.kind == LineKind::Rule && region != preamble).unwrap_or(lines.len());
        let is_text = |line: &Line| line.is_prose() && line.kind != LineKind::TableRow && !is_answer(line);
        for paragraph in lines[..end].chunk_by(|a, b| is_text(a) == is_text(b)) {
            let (Some(first), Some(last)) = (paragraph.first(), paragraph.last()) else { continue };
            let span = Span::new(first.span.start, last.span.end);
            if !is_text(first)
                || last.words.end - first.words.start < FEWEST_WORDS
                || paragraph.iter().any(|line| line.boxed)
                || !authorship.is_templates(span)
                || !is_instruction(document, span)
            {
                continue;
            }
            match found.last_mut().filter(|run| document.raw(Span::new(run.end, span.start)).trim().is_empty()) {
                Some(run) => run.end = span.end,
                None => found.push(span),
            }
        }
    }
    found
}

/// Questions and statements are meant to stay, and so is a line that introduces the answer.
fn is_instruction(document: &Document<'_>, paragraph: Span) -> bool {
    let text = document.shown(paragraph);
    let plain = document.phrasing(&text);
    let is_question = text.ends_with(['?', '？']) && !PLEASE.is_in(&plain);
    plain.word_count() >= FEWEST_WORDS
        && !is_question
        && !text.ends_with([':', '：', '#'])
        && REQUEST.is_in(&plain)
        && !STATEMENT.is_in(&plain)
}
