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

/// Whether there is a note is a guess. Which lines it has is none: all that the author wrote, but for a short list.
fn parts(reading: Reading<'_>, sections: &[Section<'_>], span: Span) -> Vec<Span> {
    let Reading { document, authorship, .. } = reading;
    let first = document.line_at(span.start);
    let rest_of_first = Span::new(span.start, first.span.end.min(span.end));
    let below = document.lines_in(Span::new(first.span.end + 1, span.end));
    let has_words = |part: &Span| authorship.words_in(*part) > 0;
    let label = |line: &Line| {
        let section = starting_in(sections, line.span, |section| section.span).first();
        section.filter(|section| section.template_index.is_some()).map(|section| section.label.rest)
    };
    let says_something = |line: &Line| match label(line) {
        Some(rest) => has_words(&rest),
        None if matches!(line.kind, LineKind::Code | LineKind::TableRow) => has_words(&line.span),
        None => reading.is_authors_prose(line) && !reading.is_stray(line.span),
    };
    if !has_words(&rest_of_first) && !below.iter().any(says_something) {
        let lines = [rest_of_first].into_iter().chain(below.iter().filter(|line| !line.boxed).map(|line| line.span));
        return lines.filter(|line| reading.is_default(*line)).take(1).collect();
    }
    // A block or a table of the author's is kept whole, with its blank lines, its lone braces and its head.
    let blocks: SpanSet =
        document.blocks_in(span).iter().map(|block| document.lines_of(block.span)).filter(has_words).collect();
    let has_table = below.iter().any(|line| line.kind == LineKind::TableRow && has_words(&line.span));
    let is_own = |line: &Line| {
        let (typed, above) = (document.raw(line.span).trim(), document.line_at(line.span.start.saturating_sub(1)));
        let is_frame = line.is_blank() && (line.quoted && has_words(&above.span) || has_table && typed.contains('|'));
        match line.kind {
            LineKind::Code => blocks.covers(line.span),
            LineKind::TableRow => has_table,
            _ => is_frame || (has_words(&line.span) || authorship.has_filler(line.span)) && !reading.is_command(line),
        }
    };
    let mut lines: Vec<&Line> =
        below.iter().filter(|line| label(line).map_or_else(|| is_own(line), |rest| has_words(&rest))).collect();
    // `Closes #12` or `cc @a` at the end is for the reviewers, unless it goes on a list.
    while let [before @ .., last] = &lines[..]
        && last.kind != LineKind::Code
        && reading.is_stray(last.span)
        && !(last.bulleted && before.last().is_some_and(|before| before.depth > 0))
    {
        lines.pop();
    }
    let lines = lines.into_iter().map(|line| label(line).unwrap_or(line.span));
    let mut parts: Vec<Span> = Some(rest_of_first).filter(has_words).into_iter().chain(lines).collect();
    // A block that is all there is holds the note, and is not a part of it.
    if parts.iter().all(|part| document.line_at(part.start).kind == LineKind::Code) {
        let inner: SpanSet = document.blocks_in(span).iter().map(|block| block.inner).collect();
        parts.retain(|part| inner.touches(*part));
    }
    parts
}
