//! The text of a note that is written as prose, without anything around it that is not the note.

use super::note::{Note, NoteForm, NoteKind};
use crate::description::answers::Reading;
use crate::description::sections::Section;
use crate::markdown::{ByteKind, Line, LineKind, starting_in};
use crate::text::span::{Span, SpanSet};

/// The author's lines in `span`, which starts after a name, or else a default that was kept there.
pub(super) fn answer(reading: Reading<'_>, sections: &[Section<'_>], span: Span, form: NoteForm) -> Option<Note> {
    let document = reading.document;
    let parts = parts(reading, sections, span);
    let text = Span::new(parts.first()?.start, parts.last()?.end);
    // A description may be indented as a whole.
    let indent = |part: &Span| document.raw(*part).len() - document.raw(*part).trim_start_matches(' ').len();
    let is_whole_line = |part: &&Span| document.line_at(part.start).span.start == part.start;
    let margin =
        parts.iter().filter(is_whole_line).filter(|part| indent(part) < part.len()).map(indent).min().unwrap_or(0);
    let mut clean = String::new();
    for (part, before) in parts.iter().zip([text].iter().chain(&parts)) {
        let between = document.lines_in(Span::new(before.end + 1, part.start.max(before.end + 1)));
        let has_gap = between.iter().any(|line| document.raw(line.span).trim().is_empty());
        clean += if has_gap { "\n\n" } else { "\n" };
        let kept = Span::new(part.start + indent(part).min(margin), part.end);
        clean.extend(
            document.runs(kept).filter(|(_, kind)| *kind != ByteKind::Comment).map(|(run, _)| document.raw(run)),
        );
        clean.truncate(clean.trim_end_matches([' ', '\t']).len());
    }
    let note = Note::blank(document, text.trimmed(document.source()), form, Span::default(), text);
    Some(note.saying(document, clean.trim().to_owned())).filter(|note| note.kind != NoteKind::Blank)
}

fn parts(reading: Reading<'_>, sections: &[Section<'_>], span: Span) -> Vec<Span> {
    let Reading { document, authorship, .. } = reading;
    let first = document.line_at(span.start);
    let rest_of_first = Span::new(span.start, first.span.end.min(span.end));
    let below = document.lines_in(Span::new(first.span.end + 1, span.end));
    let has_words = |part: &Span| authorship.words_in(*part) > 0;
    // A block of the author's is kept whole, with its blank lines and its lone braces.
    let blocks: SpanSet =
        document.blocks_in(span).iter().map(|block| document.lines_of(block.span)).filter(has_words).collect();
    let has_table = below.iter().any(|line| line.kind == LineKind::TableRow && has_words(&line.span));
    let is_table = |line: &Line| has_table && document.raw(line.span).trim_start().starts_with('|');
    let own_part = |line: &Line| {
        let label = starting_in(sections, line.span, |section| section.span)
            .first()
            .filter(|section| section.template_index.is_some());
        // A line that is only a reference may be the wrapped end of a sentence.
        let before = document.line_at(line.span.start.saturating_sub(1));
        let is_wrapped = || {
            !line.bulleted
                && has_words(&line.span)
                && reading.is_authors_prose(before)
                && document.raw(before.content).ends_with(char::is_alphanumeric)
                && before.content.len() > 50
                && !reading.is_stray(line.span)
        };
        let is_text = line.kind == LineKind::Code && blocks.covers(line.span)
            || is_table(line)
            || reading.is_authors_prose(line) && !reading.is_stray(line.span)
            || is_wrapped();
        label.map_or(is_text.then_some(line.span), |section| Some(section.label.rest).filter(has_words))
    };
    let mut parts: Vec<Span> =
        Some(rest_of_first).filter(has_words).into_iter().chain(below.iter().filter_map(own_part)).collect();
    if !parts.iter().any(has_words) {
        let lines = [rest_of_first].into_iter().chain(below.iter().filter(|line| !line.boxed).map(|line| line.span));
        return lines.filter(|line| reading.is_default(*line)).take(1).collect();
    }
    // A block that is all there is holds the note, and is not a part of it.
    if parts.iter().all(|part| document.line_at(part.start).kind == LineKind::Code) {
        let inner: SpanSet = document.blocks_in(span).iter().map(|block| block.inner).collect();
        parts.retain(|part| inner.touches(*part));
    }
    parts
}
