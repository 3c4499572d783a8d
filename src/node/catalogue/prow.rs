//! Slash commands and cherry picks.

use super::{NAME, Table};
use crate::description::{Command, CommandForm};
use crate::facts::{ParentNote, UnknownFact};
use crate::node::attribute::Type::{Number, OneOf, Text};
use crate::node::attribute::{Cost, attribute};
use crate::node::subject::{Node, Subject};
use crate::node::value::Value;
use crate::text::PublicName;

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

fn command<'a>(subject: &Subject<'a>, node: Node) -> &'a Command {
    &subject.description.commands[node.index]
}
