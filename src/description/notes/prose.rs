//! Release notes that are the answer to a section, a label or a ticked area.

use super::heading::NoteHeading;
use super::note::{Note, NoteForm, NoteKind};
use crate::description::answers::Reading;
use crate::description::sections::Section;
use crate::markdown::{ByteKind, Checkbox, CodeBlock, Line, LineKind, starting_in};
use crate::text::span::Span;

pub(super) fn find(reading: Reading<'_>, sections: &[Section<'_>], headings: &[NoteHeading]) -> Vec<Note> {
    let (mut notes, mut read_up_to) = (Vec::new(), 0);
    for heading in headings.iter().filter(|heading| heading.is_named) {
        if heading.below.start >= read_up_to {
            let span = extent(reading, heading);
            let boxes = starting_in(&reading.document.checkboxes, span, |checkbox| checkbox.span);
            let first = notes.len();
            notes.extend(boxes.iter().filter_map(|checkbox| area(reading, checkbox)));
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
fn extent(reading: Reading<'_>, heading: &NoteHeading) -> Span {
    let (rest, is_label) = (heading.label.rest, heading.label.style.level() > 6);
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

/// The author's lines in `span`, which starts after a name, or a default that was kept there.
fn answer(reading: Reading<'_>, sections: &[Section<'_>], span: Span, form: NoteForm) -> Option<Note> {
    let Reading { document, authorship, .. } = reading;
    let first = document.line_at(span.start);
    let rest_of_first = Span::new(span.start, first.span.end.min(span.end));
    let below = document.lines_in(Span::new(first.span.end + 1, span.end));
    let own_part = |line: &Line| {
        let label = starting_in(sections, line.span, |section| section.span)
            .first()
            .filter(|section| section.template_index.is_some());
        let is_text = matches!(line.kind, LineKind::Code | LineKind::TableRow) || reading.is_authors_prose(line);
        label.map(|section| section.label.rest).or(is_text.then_some(line.span))
    };
    let mut parts: Vec<Span> = [rest_of_first].into_iter().chain(below.iter().filter_map(own_part)).collect();
    if parts.iter().all(|part| authorship.words_in(*part) == 0) {
        let lines = [rest_of_first].into_iter().chain(below.iter().filter(|line| !line.boxed).map(|line| line.span));
        parts = lines.filter(|line| reading.is_default(*line)).take(1).collect();
    } else {
        let is_fence =
            |part: &Span| document.line_at(part.start).kind == LineKind::Code && document.words_in(*part).is_empty();
        let is_all_code = parts
            .iter()
            .all(|part| authorship.words_in(*part) == 0 || document.line_at(part.start).kind == LineKind::Code);
        parts.retain(|part| authorship.words_in(*part) > 0 || is_fence(part) && !is_all_code);
    }
    let text = Span::new(parts.first()?.start, parts.last()?.end);
    let mut clean = String::new();
    for (part, before) in parts.iter().zip([text].iter().chain(&parts)) {
        let has_gap = document.raw(Span::new(before.end, part.start)).contains("\n\n");
        clean += if has_gap { "\n\n" } else { "\n" };
        clean.extend(
            document.runs(*part).filter(|(_, kind)| *kind != ByteKind::Comment).map(|(run, _)| document.raw(run)),
        );
        clean.truncate(clean.trim_end_matches([' ', '\t']).len());
    }
    let note = Note::blank(document, text.trimmed(document.source()), form, Span::default(), text);
    Some(note.saying(document, clean.trim().to_owned())).filter(|note| note.kind != NoteKind::Blank)
}
