//! Closing keywords, and references to issues.

use super::Table;
use crate::description::{Description, Difference, Keyword, KeywordForm, Qualifier, Reference, ReferenceForm};
use crate::facts::{LinkedIssue, UnknownFact};
use crate::markdown::CodeSpans;
use crate::node::attribute::Type::{Flag, Number, OneOf, Text};
use crate::node::attribute::{Cost, attribute};
use crate::node::subject::{Node, Subject};
use crate::node::value::Value;
use crate::text::PublicName;
use crate::text::span::Span;

/// How much of the line after a keyword is its `rest`, which keeps a long line linear.
const REST_BYTES: usize = 200;

#[rustfmt::skip]
pub const KEYWORD: Table = ("One of GitHub's nine closing keywords, with what it is aimed at.", &[
    attribute("word", Text, "the keyword as typed", |s, n| s.raw(keyword(s, n).word)),
    attribute("verb", Text, "`word`, or for a form such as `Closing`, one that GitHub knows", |s, n| keyword(s, n).verb.map_or_else(|| s.raw(keyword(s, n).word), Value::from)),
    attribute("linked", Flag, "GitHub links a reference to it", |s, n| (keyword(s, n).form == KeywordForm::Linked).into()),
    attribute("form", OneOf(KeywordForm::NAMES), "`Fixes #1`; `Fixes #`; `Fixes # 1`; `Fixes:` above a list; `Fixes # N/A`; `Fixes a crash`", |s, n| keyword(s, n).form.name().into()),
    attribute("difference", OneOf(Difference::NAMES), "what keeps a `miswritten` one from working: `Closing #1`; backticks; `Fixes issue #1`; `Fixes - #1`; `Fixes: 1426`; `Fixes # 1`; `Fixes a/b/issues/1`; `Fixes name#1`",
        |s, n| keyword(s, n).difference.map(Difference::name).into()),
    attribute("target", Text, "the reference as GitHub would link it", |s, n| keyword(s, n).target.as_str().into()),
    attribute("references", Number, "how many references are listed after it", |s, n| keyword(s, n).references.into()),
    attribute("qualifier", OneOf(Qualifier::NAMES), "`does not fix` is negative, `partly fixes` partial, and `a follow-up will fix` postponed; `none` for prose", |s, n| keyword(s, n).qualifier.name().into()),
    attribute("offered", Flag, "it stands as the template has it, in whichever section", |s, n| {
        let Description { document, template, authorship, .. } = s.description;
        let span = keyword(s, n).span;
        (authorship.is_templates(span) || template.own.has_line(document.line_at(span.start))).into()
    }),
    attribute("example", Flag, "it is part of a heading, or of an instruction in the template", |s, n| keyword(s, n).example.into()),
    attribute("lead", Text, "the text before it in its sentence",
        |s, n| Value::Text(s.description.document.text(keyword(s, n).lead, CodeSpans::Masked))).repeating_text(),
    attribute("rest", Text, "up to 200 bytes of its line after the keyword", rest).repeating_text(),
]);

#[rustfmt::skip]
pub const REFERENCE: Table = ("A reference to an issue or a pull request.", &[
    attribute("repo", Text, "`owner/name`, if it names one", |s, n| reference(s, n).repo.as_deref().into()),
    attribute("number", Number, "its number", |s, n| Value::Number(reference(s, n).number)),
    attribute("local", Flag, "it is to this repository", |s, n| is_local(s, n).map_or_else(Value::Unknown, Value::Flag)),
    attribute("form", OneOf(ReferenceForm::NAMES), "`#1`; `owner/name#1`; `GH-1`; an address; a link with other text", |s, n| reference(s, n).form.name().into()),
    attribute("keyword", Text, "the closing keyword that it follows, if any", |s, n| reference(s, n).keyword.map_or(Value::Absent, |word| s.raw(word))),
    attribute("list-index", Number, "0 directly after that keyword, 1 for the next in a list, and so on", |s, n| reference(s, n).list_index.into()),
    attribute("lead", Text, "the text before it in its clause, up to 60 bytes", |s, n| reference(s, n).lead(&s.description.document).into()).repeating_text(),
    attribute("state", OneOf(&["open", "closed", "pull-request", "self", "missing"]), "online only, for this repository", state).costs(Cost::Request),
]);

#[rustfmt::skip]
pub const LINKED_ISSUE: Table = ("Online only: an issue that follows a closing keyword, on any base, or that is linked in the sidebar. Anyone can link and label an issue of their own repository, so a rule on approval should ask for `local`.", &[
    attribute("number", Number, "its number", |s, n| linked(s, n).map_or(Value::Absent, |issue| Value::Number(issue.number))),
    attribute("local", Flag, "it is in this repository", |s, n| linked(s, n).map(|issue| issue.repo.is_none()).into()),
        attribute("repo", Text, "`owner/name`, if it is in another", |s, n| linked(s, n).and_then(|issue| issue.repo.as_deref()).into()),
        attribute("state", OneOf(&["open", "closed"]), "its state", |s, n| linked(s, n).map(|issue| if issue.closed { "closed" } else { "open" }).into()),
    attribute("labels", Text, "its labels; a test passes if any one of them does", |s, n| listed(s, n, |issue| &issue.labels)),
    attribute("assignees", Text, "the logins of its assignees, tested in the same way", |s, n| listed(s, n, |issue| &issue.assignees)),
]);

fn keyword<'a>(subject: &Subject<'a>, node: Node) -> &'a Keyword {
    &subject.description.keywords[node.index]
}

fn linked<'a>(subject: &Subject<'a>, node: Node) -> Option<&'a LinkedIssue> {
    subject.pull_request.linked.as_ref()?.get(node.index)
}

fn listed<'a>(subject: &Subject<'a>, node: Node, list: fn(&LinkedIssue) -> &[String]) -> Value<'a> {
    match linked(subject, node) {
        Some(issue) if !issue.is_partial => Value::List(list(issue)),
        _ => Value::Unknown(UnknownFact::LinkedIssues),
    }
}

fn reference<'a>(subject: &Subject<'a>, node: Node) -> &'a Reference {
    &subject.description.references[node.index]
}

fn rest<'a>(subject: &Subject<'a>, node: Node) -> Value<'a> {
    let (document, start) = (&subject.description.document, keyword(subject, node).word.end);
    let end = document.source().floor_char_boundary(document.line_at(start).span.end.min(start + REST_BYTES));
    Value::Text(document.text(Span::new(start, end), CodeSpans::Masked))
}

fn is_local(subject: &Subject<'_>, node: Node) -> Result<bool, UnknownFact> {
    let (reference, repository) = (reference(subject, node), subject.pull_request.repository.as_deref());
    if reference.repo.is_some() && repository.is_none() {
        Err(UnknownFact::Repository)
    } else {
        Ok(reference.is_local(repository))
    }
}

fn state<'a>(subject: &Subject<'a>, node: Node) -> Value<'a> {
    let (pull_request, number) = (subject.pull_request, reference(subject, node).number);
    match (is_local(subject, node), pull_request.issues.get(&number)) {
        (Err(fact), _) => Value::Unknown(fact),
        (Ok(false), _) => Value::Unknown(UnknownFact::OtherRepository),
        _ if pull_request.number == Some(number) => "self".into(),
        (_, Some(state)) => state.name().into(),
        (_, None) => Value::Unknown(UnknownFact::Issue(number)),
    }
}
