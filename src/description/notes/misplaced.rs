//! What the author meant as a release note, but put where no tooling reads it.

use super::heading::NoteHeading;
use super::note::{Note, NoteForm, NoteKind, PLAIN_TAGS, PROW_TAG};
use crate::description::answers::Reading;
use crate::markdown::{CodeBlock, Document, Line};
use crate::template::is_note_tag;
use crate::text::span::Span;

/// A block whose tag is nearly right, or has slipped onto its first line.
pub(super) fn mistagged(document: &Document<'_>, block: &CodeBlock) -> Option<Note> {
    let is_near = |tag: &str| {
        is_note_tag(tag) && tag.len() < 40
            || (10..16).contains(&tag.len()) && strsim::damerau_levenshtein(&tag.to_lowercase(), PROW_TAG) <= 2
    };
    let inner = block.inner.trimmed(document.source());
    let first_line = document.raw(inner).lines().next().unwrap_or_default();
    let text = match document.raw(block.tag) {
        tag if is_near(tag) => inner,
        "" if block.fenced && first_line.trim() == PROW_TAG => Span::new(inner.start + first_line.len(), inner.end),
        _ => return None,
    };
    // Words after the tag may be the start of the note, so the text alone is not what the author called it.
    let is_named = document.raw(block.tag).chars().filter(|c| c.is_alphanumeric()).count() <= PROW_TAG.len();
    Some(Note { is_named, ..Note::new(document, block.span, NoteForm::Mistagged, block.tag, text) })
        .filter(|note| note.kind != NoteKind::Blank)
}

/// The first thing that the author wrote under a release-note heading. `blank` is the blank block.
pub(super) fn under_heading(reading: Reading<'_>, heading: &NoteHeading, blank: Option<Span>) -> Option<Note> {
    let (Reading { document, authorship, .. }, rest) = (reading, heading.label.rest);
    let is_plain = |block: &&CodeBlock| {
        block.fenced && PLAIN_TAGS.contains(&document.raw(block.tag)) && authorship.touches(block.inner)
    };
    let named = |note: Note| Note { is_named: heading.is_named, ..note };
    if let Some(block) = document.blocks_in(heading.below).iter().find(is_plain) {
        return Some(named(Note::new(document, block.span, NoteForm::Mistagged, block.tag, block.inner)));
    }
    let (below, is_inline) = (document.lines_in(Span::new(rest.end + 1, heading.below.end)), authorship.touches(rest));
    let is_note = |line: &Line| reading.is_authors_prose(line) && !(is_inline && heading.is_left_by(reading, line));
    let (start, lines) = if is_inline {
        (rest.start, below)
    } else {
        below.iter().position(is_note).map(|first| (below[first].span.start, &below[first..]))?
    };
    let end = lines.iter().take_while(|line| is_note(line)).last().map_or(rest.end, |last| last.span.end);
    let span = Span::new(start, end).trimmed(document.source());
    let note = Note::new(document, span, NoteForm::Text, Span::default(), without_backticks(document, span));
    // Below a blank block, only a plain "none" is surely meant as the note.
    (blank.is_none_or(|blank| span.start < blank.start) || note.kind == NoteKind::None).then(|| named(note))
}

/// The inside of `span`, if all of it is one code span.
fn without_backticks(document: &Document<'_>, span: Span) -> Span {
    let raw = document.raw(span);
    let start = span.end - raw.trim_start_matches('`').len();
    let inner = Span::new(start, span.start + raw.trim_end_matches('`').len());
    if start > span.start && !document.raw(inner).contains('`') { inner } else { span }
}
