//! Release notes, slash commands and cherry picks.

use super::sections::WANTED_TAG;
use super::{NAME, Table};
use crate::description::pull_request::{ParentNote, UnknownFact};
use crate::description::{Command, CommandForm, Loss, Note, NoteForm, NoteKind, NoteReader, Says};
use crate::node::attribute::Type::{Flag, Number, OneOf, Text};
use crate::node::attribute::{Cost, attribute};
use crate::node::subject::{Node, Subject};
use crate::node::value::Value;
use crate::text::{PublicName, escape};

#[rustfmt::skip]
pub const RELEASE_NOTE: Table = ("A release note, or something meant as one. `text` is the note as the author meant it.", &[
    attribute("value", Text, "the note as it is read", |s, n| s.raw(note(s, n).value)),
    attribute("kind", OneOf(NoteKind::NAMES), "its class", |s, n| note(s, n).kind.name().into()),
    attribute("form", OneOf(NoteForm::NAMES), "how it is written; Prow reads the first four, and the last two serve where no block is wanted", |s, n| note(s, n).form.name().into()),
    attribute("says", OneOf(Says::NAMES), "what a person takes it to say: `N/A`; `NONE, tests only`; `TBD`; anything else", |s, n| note(s, n).says.name().into()),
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
    WANTED_TAG,
]);

#[rustfmt::skip]
pub const COMMAND: Table = ("A slash command, or a line like one. There is a node for each of its values.", &[
    attribute(NAME, Text, "`kind` in `/kind bug`", |s, n| s.raw(command(s, n).name)),
    attribute("value", Text, "`bug` in `/kind bug`", |s, n| s.raw(command(s, n).value)),
    attribute("arguments", Text, "all its values", |s, n| s.raw(command(s, n).arguments)),
    attribute("index", Number, "which value this is, from 1", |s, n| (command(s, n).index + 1).into()),
    attribute("form", OneOf(CommandForm::NAMES), "Prow obeys only `plain`; `label` is `kind/bug`", |s, n| command(s, n).form.name().into()),
]);

#[rustfmt::skip]
pub const CHERRY_PICK: Table = ("`Cherry pick of #1 #2 on BRANCH`.", &[
    attribute("branch", Text, "the branch that it names", |s, _| s.description.cherry_pick.as_ref().map_or(Value::Absent, |pick| s.raw(pick.branch))),
    attribute("parents", Number, "how many numbers it has", |s, _| s.description.parents().len().into()),
    attribute("picks", Text, "its numbers, in order, as `#1 #2`", |s, _| s.description.cherry_pick.as_ref().map(|pick| pick.picks()).into()),
]);

#[rustfmt::skip]
pub const PARENT: Table = ("One of those numbers.", &[
    attribute("number", Number, "its number", |s, n| Value::Number(s.description.parents()[n.index].number)),
    attribute("note", OneOf(ParentNote::NAMES), "online only: the class of its release note", |s, n| {
        let number = s.description.parents()[n.index].number;
        s.pull_request.parents.get(&number).map_or(Value::Unknown(UnknownFact::Parent(number)), |note| note.name().into())
    }).costs(Cost::Request),
]);

#[rustfmt::skip]
pub const TEMPLATE_COMMAND: Table = ("A slash command that the template offers, in a comment or not.", &[
    attribute(NAME, Text, "`kind` in `/kind bug`", |s, n| s.description.template.commands[n.index].0.as_str().into()),
    attribute("value", Text, "`bug` in `/kind bug`", |s, n| s.description.template.commands[n.index].1.as_str().into()),
]);

fn note<'a>(subject: &Subject<'a>, node: Node) -> &'a Note {
    &subject.description.notes[node.index]
}

fn command<'a>(subject: &Subject<'a>, node: Node) -> &'a Command {
    &subject.description.commands[node.index]
}
