//! What is known of a pull request beside its description, and of the policy.

use super::{NAME, TEXT, Table};
use crate::description::picks_in_title;
use crate::facts::{ASSOCIATIONS, ChangeKind, Size, UnknownFact, is_conventional};
use crate::markdown;
use crate::node::attribute::Type::{Flag, Number, OneOf, Path, Text};
use crate::node::attribute::{Cost, attribute};
use crate::node::subject::{Node, Subject};
use crate::node::value::Value;
use crate::text::PublicName;
use crate::text::span::Span;

#[rustfmt::skip]
pub const TITLE: Table = ("The title.", &[
    attribute("filled", Flag, "it is not blank", |s, _| (!title(s).trim().is_empty()).into()),
        attribute("conventional", Flag, "it has the form `type: what changed` or `type(scope): what changed`, with any word as the type, or is GitHub's own for a revert",
        |s, _| is_conventional(title(s)).into()),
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
        attribute("stacked", Flag, "it is a layer of one of GitHub's stacks that lands on the default branch", |s, _| s.pull_request.is_stacked().into()),
]);

#[rustfmt::skip]
pub const HEAD: Table = ("The head branch.", &[
    attribute(NAME, Text, "its name", |s, _| s.pull_request.head.as_ref().map(|head| head.name.as_str()).into()),
    attribute("fork", Flag, "it is in a fork, where anyone can give it any name", |s, _| s.pull_request.head.as_ref().map(|head| head.is_fork).into()),
]);

#[rustfmt::skip]
pub const ASSOCIATION: Table = ("The author's association with the repository.", &[
    attribute(NAME, OneOf(ASSOCIATIONS), "GitHub's `author_association`", |s, _| s.pull_request.association.as_deref().into()),
]);

#[rustfmt::skip]
pub const REPOSITORY: Table = ("The repository that the pull request is against.", &[
    attribute(NAME, Text, "`owner/name`", |s, _| s.pull_request.repository.as_deref().into()),
]);

#[rustfmt::skip]
pub const CHANGE: Table = ("The size of the change. There is always one such node.", &[
    attribute("files", Number, "how many files changed", |s, _| match (s.pull_request.size, &s.pull_request.files) {
        (None, Some(files)) if !s.pull_request.has_unseen_files => files.len().into(),
        _ => size(s, |size| size.files),
    }),
    attribute("kind", OneOf(ChangeKind::NAMES), "`no-code` is only docs, CI and settings, dependency versions or tests; the title stands in for files that are not known", |s, _| match s.change_kind() {
                ChangeKind::Other if s.pull_request.is_unread(UnknownFact::Files) => Value::Unknown(UnknownFact::Files),
                kind => kind.name().into(),
            }),
    attribute("additions", Number, "lines added", |s, _| size(s, |size| size.additions)),
    attribute("deletions", Number, "lines deleted", |s, _| size(s, |size| size.deletions)),
    attribute("lines", Number, "both together", |s, _| s.pull_request.changed_lines.map_or_else(|| size(s, |size| size.additions.saturating_add(size.deletions)), Value::Number)),
]);

fn size<'a>(subject: &Subject<'a>, part: fn(Size) -> u64) -> Value<'a> {
    subject.pull_request.size.map_or(Value::Unknown(UnknownFact::Size), |size| Value::Number(part(size)))
}

fn title<'a>(subject: &Subject<'a>) -> &'a str {
    subject.pull_request.title.as_deref().unwrap_or_default()
}

fn title_text<'a>(subject: &Subject<'a>, _: Node) -> Value<'a> {
    let title = title(subject);
    Value::Text(markdown::Text::verbatim(title, Span::new(0, title.len()).trimmed(title)))
}
