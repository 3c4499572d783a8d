//! What is known of a pull request beside its description, and of the policy.

use super::{NAME, TEXT, Table};
use crate::description::picks_in_title;
use crate::description::pull_request::UnknownFact;
use crate::markdown;
use crate::node::attribute::Type::{Flag, Number, Path, Text};
use crate::node::attribute::{Cost, attribute};
use crate::node::subject::{Node, Subject};
use crate::node::value::Value;
use crate::text::span::Span;

#[rustfmt::skip]
pub const TITLE: Table = ("The title.", &[
    attribute("filled", Flag, "it is not blank", |s, _| (!title(s).trim().is_empty()).into()),
    attribute("picks", Text, "the numbers after `cherry pick of`, in order, as `#1 #2`", |s, _| picks_in_title(title(s)).into()),
    attribute(TEXT, Text, "the title, without spaces at either end", title_text).costs(Cost::Scan).repeating_text(),
    attribute("raw", Text, "the same", title_text).repeating_text(),
    attribute("words", Number, "how many words it has", |s, _| title(s).split_whitespace().count().into()),
    attribute("length", Number, "characters in `text`", |s, _| title(s).trim().chars().count().into()).repeating_text(),
]);

#[rustfmt::skip]
pub const PARAM: Table = ("A parameter of this rule. A list has a node for each item.", &[
    attribute(NAME, Text, "its name", |s, n| s.params[n.index].0.as_str().into()),
    attribute("value", Text, "its value, as text", |s, n| s.params[n.index].1.as_str().into()),
]);

#[rustfmt::skip]
pub const SETTING: Table = ("A rule that a preset, config or `--rule` turns on.", &[
    attribute(NAME, Text, "the rule's id", |s, n| s.settings[n.index].as_str().into()),
]);

#[rustfmt::skip]
pub const AUTHOR: Table = ("The pull request's author.", &[
    attribute(NAME, Text, "the login", |s, _| s.pull_request.author.as_ref().map(|author| author.name.as_str()).into()),
    attribute("bot", Flag, "it is an app", |s, _| s.pull_request.author.as_ref().map(|author| author.bot).into()),
]);

#[rustfmt::skip]
pub const LABEL: Table = ("A label on the pull request.", &[
    attribute(NAME, Text, "its name", |s, n| s.pull_request.labels.as_ref().map(|labels| labels[n.index].as_str()).into()),
]);

#[rustfmt::skip]
pub const FILE: Table = ("A changed file.", &[
    attribute("path", Path, "its path from the root", |s, n| s.pull_request.files.as_ref().map(|files| files[n.index].as_str()).into()),
]);

#[rustfmt::skip]
pub const BASE: Table = ("The base branch.", &[
    attribute(NAME, Text, "its name", |s, _| s.pull_request.base.as_deref().into()),
    attribute("default", Flag, "it is the default branch",
        |s, _| s.pull_request.targets_default_branch().map_or(Value::Unknown(UnknownFact::DefaultBranch), Value::Flag)),
]);

fn title<'a>(subject: &Subject<'a>) -> &'a str {
    subject.pull_request.title.as_deref().unwrap_or_default()
}

fn title_text<'a>(subject: &Subject<'a>, _: Node) -> Value<'a> {
    let title = title(subject);
    Value::Text(markdown::Text::verbatim(title, Span::new(0, title.len()).trimmed(title)))
}
