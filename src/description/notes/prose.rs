//! Release notes that are the answer to a section, a label or a ticked area.

use super::answer::answer;
use super::heading::NoteHeading;
use super::note::{Note, NoteForm, NoteKind};
use crate::description::answers::Reading;
use crate::description::sections::Section;
use crate::markdown::{Checkbox, CodeBlock, Line, LineKind, starting_in};
use crate::text::span::Span;

pub(super) fn find(reading: Reading<'_>, sections: &[Section<'_>], headings: &[NoteHeading]) -> Vec<Note> {
    let (mut notes, mut read_up_to) = (Vec::new(), 0);
    for heading in headings.iter().filter(|heading| heading.is_named) {
        if heading.below.start >= read_up_to {
            let span = extent(reading, heading);
            let boxes = starting_in(&reading.document.checkboxes, span, |checkbox| checkbox.span);
            let first = notes.len();
            // Beside prose, a ticked item is one more line of the note.
            let is_loose =
                |line: &Line| line.depth == 0 && reading.is_authors_prose(line) && !reading.is_stray(line.span);
            if !reading.document.lines_in(span).iter().any(is_loose) {
                notes.extend(boxes.iter().filter_map(|checkbox| area(reading, checkbox)));
            }
            if notes.len() == first {
                notes.extend(answer(reading, sections, span, NoteForm::Answer));
            }
            read_up_to = span.end;
        }
    }
    if notes.is_empty() {
        notes.extend(reading.document.blocks.iter().find_map(|block| fenced_label(reading, block)));
    }
    notes.into_iter().zip(1..).map(|(note, index)| Note { index: Some(index), read: true, ..note }).collect()
}

/// A heading takes all that is below it up to a rule, and a label one paragraph or list.
pub(super) fn extent(reading: Reading<'_>, heading: &NoteHeading) -> Span {
    let (rest, is_label) = (heading.label.rest, heading.label.style.is_label());
    let is_inline = reading.authorship.touches(rest);
    let (mut has_begun, mut after_gap) = (is_inline, false);
    let mut lines = reading.document.lines_in(Span::new(rest.end + 1, heading.below.end)).iter();
    let next = lines.find(|line| {
        let is_text = !line.is_blank() && reading.authorship.touches(line.span);
        let is_other = has_begun && after_gap && line.depth == 0 || is_inline && heading.is_left_by(reading, line);
        (after_gap, has_begun) = (line.is_blank() && line.kind != LineKind::Code, has_begun || is_text);
        line.kind == LineKind::Rule && has_begun || is_label && !line.is_blank() && is_other
    });
    Span::new(rest.start, next.map_or(heading.below.end, |next| next.span.start))
}

/// The template's label and its answer, both in a code block. A project's own script finds them there too.
fn fenced_label(reading: Reading<'_>, block: &CodeBlock) -> Option<Note> {
    let (name, text) = reading.document.raw(block.inner).split_once(':')?;
    reading.template.note_section().filter(|section| section.name.eq_ignore_ascii_case(name.trim()))?;
    let text = Span::new(block.inner.end - text.len(), block.inner.end);
    Some(Note::new(reading.document, block.span, NoteForm::Answer, Span::default(), text))
        .filter(|note| note.kind != NoteKind::Blank)
}

/// `- [x] Server: Uploads are retried.`
fn area(reading: Reading<'_>, checkbox: &Checkbox) -> Option<Note> {
    let text = reading.document.raw(Span::new(checkbox.mark.end, checkbox.span.end));
    let (name, rest) = text.split_once([':', '：']).filter(|_| checkbox.checked && !checkbox.struck)?;
    let start = checkbox.span.end - rest.trim_start_matches(['*', '_']).len();
    let note = answer(reading, &[], Span::new(start, checkbox.extent.end), NoteForm::Area)?;
    Some(Note {
        note_type: reading.document.content(Span::new(checkbox.mark.end, checkbox.mark.end + name.len())),
        ..note
    })
}
