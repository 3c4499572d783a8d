//! Release notes.

use super::Table;
use super::sections::WANTED_TAG;
use crate::description::{Loss, Note, NoteForm, NoteKind, NoteReader, Says};
use crate::markdown::Line;
use crate::node::attribute::Type::{Flag, Number, OneOf, Text};
use crate::node::attribute::attribute;
use crate::node::subject::{Node, Subject};
use crate::node::value::Value;
use crate::text::{PublicName, escape};

#[rustfmt::skip]
pub const RELEASE_NOTE: Table = ("A release note, or something meant as one. `text` is the note as the author meant it.", &[
    attribute("value", Text, "the note as it is read", |s, n| s.raw(note(s, n).value)),
    attribute("kind", OneOf(NoteKind::NAMES), "its class", |s, n| note(s, n).kind.name().into()),
    attribute("form", OneOf(NoteForm::NAMES), "how it is written; Prow reads the first four, and the last two serve where no block is wanted", |s, n| note(s, n).form.name().into()),
    attribute("says", OneOf(Says::NAMES), "what a person takes it to say: `N/A`; `NONE, tests only`; `TBD`; `same as title`; anything else", |s, n| note(s, n).says.name().into()),
    attribute("for-prow", Flag, "it is read as Prow reads it", |s, _| (s.description.note_reader == NoteReader::Prow).into()),
    attribute("loss", OneOf(Loss::NAMES), "why Kubernetes' tools would lose it, where it is read as Prow reads it", |s, n| note(s, n).loss.map(Loss::name).into()),
    attribute("clean", Text, "`text` without its indent, or the template's words", |s, n| note(s, n).clean.as_str().into()).repeating_text(),
    attribute("fence", Text, "enough backticks to hold `text`", |s, n| escape::fence_for(s.description.document.raw(note(s, n).text)).into()).repeating_text(),
    attribute("index", Number, "its place among the notes that could be read, from 1", |s, n| note(s, n).index.into()),
    attribute("read", Flag, "it is the first block, a typed block, or prose that serves", |s, n| note(s, n).read.into()),
    attribute("tag", Text, "what follows the opening fence", |s, n| s.raw(note(s, n).tag)),
    attribute("type", Text, "`bug` in `release-note:bug`, or a ticked area's name", |s, n| s.raw(note(s, n).note_type)),
    attribute("default", Flag, "it is just what the template's block holds", |s, n| {
        let text = s.description.document.raw(note(s, n).text);
        s.description.template.note.as_ref().is_some_and(|block| block.default == text).into()
    }),
    attribute("below", Text, "the line directly after it, if that is prose of the author's", below).repeating_text(),
    WANTED_TAG,
]);

fn below<'a>(subject: &Subject<'a>, node: Node) -> Value<'a> {
    let (description, end) = (subject.description, note(subject, node).span.end);
    let document = &description.document;
    let next =
        document.lines[document.line_index(end)..].iter().find(|line| line.span.start >= end && !line.is_blank());
    let is_text = |line: &&Line| description.reading().is_authors_prose(line) && document.label(line).is_none();
    subject.raw(next.filter(is_text).map(|line| line.content).unwrap_or_default())
}

fn note<'a>(subject: &Subject<'a>, node: Node) -> &'a Note {
    &subject.description.notes[node.index]
}
