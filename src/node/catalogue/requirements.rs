//! What is required of a pull request, and the checklists among that.

use super::{NAME, TO_TYPE, Table};
use crate::description::{Checklist, Fault};
use crate::node::attribute::Type::{Flag, Number, OneOf, Text};
use crate::node::attribute::{Attribute, Cost, attribute};
use crate::node::kind::Kind;
use crate::node::subject::{Node, Subject};
use crate::node::value::Value;
use crate::template::{Asks, Choose, DemandKind, Holds, Need, Requirement, Target, TemplateSection, TextTest, Wants};
use crate::text::PublicName;

#[rustfmt::skip]
pub const REQUIREMENT: Table = ("Anything that is asked for: a demand, or a section's question. It has a level, which a check takes with `severity = \"node\"`. Its place is its box or its section's heading, if that is there.", ATTRIBUTES);
#[rustfmt::skip]
pub const DEMAND: Table = ("A `requirement` that the template, a directive or config states outright. It has the same attributes.", ATTRIBUTES);

#[rustfmt::skip]
const ATTRIBUTES: &[Attribute] = &[
    attribute("kind", OneOf(DemandKind::NAMES), "what it is about", |s, n| requirement(s, n).kind().name().into()),
    attribute(NAME, Text, "the text of its box, or else the name of its section, or else the text of its list's first box", name),
    attribute("wants", OneOf(Wants::NAMES), "of a section or a box: that it stay; an answer or a tick; words beyond a bare yes",
        |s, n| requirement(s, n).wants().map(Wants::name).into()),
    attribute("fault", OneOf(Fault::NAMES), "how it is broken, if it applies: it is blank or unticked, or it was deleted",
        |s, n| s.fault(n.index).map_or_else(Value::Unknown, |fault| fault.name().into())),
    attribute("met", Flag, "the pull request does what is asked", |s, n| s.description.meets(n.index, s.pull_request).into()).costs(Cost::Scan),
    APPLIES, PRESENT, DECLARED, BECAUSE,
    attribute("conditional", Flag, "it has a condition", |s, n| requirement(s, n).trigger.is_some().into()),
    attribute("enforced", Flag, "a preset or config enforces its kind", |s, n| s.enforced.contains(&requirement(s, n).kind()).into()),
    attribute("excusable", Flag, "a reason, such as `N/A`, is accepted in its place",
        |s, n| matches!(requirement(s, n).target, Target::Box { may_waive: true, .. } | Target::Issue { may_disclaim: true, .. } | Target::Screenshot { may_excuse: true, .. }).into()),
        attribute("excused", Flag, "it is for an issue, and the author says that there is none",
        |s, n| (requirement(s, n).kind() == DemandKind::Issue && s.description.disclaims_an_issue()).into()).costs(Cost::Scan),
    attribute("need", OneOf(Need::NAMES), "the `need` of its section", |s, n| section(s, n).map(|section| section.need.name()).into()),
    attribute("asks", OneOf(Asks::NAMES), "what its section asks for", |s, n| section(s, n).map(|section| section.asks.name()).into()),
    attribute("ask", Text, "the first sentence of its section's guidance, or else `name`",
        |s, n| section(s, n).filter(|section| !section.guidance.is_empty()).map_or_else(|| name(s, n), |section| section.guidance.as_str().into())).repeating_text(),
    attribute("holds-note", Flag, "the answer to its section is the release note", |s, n| section(s, n).is_some_and(|section| section.holds == Some(Holds::ReleaseNote)).into()),
        attribute("answer-words", Number, "how many of the author's words its section has, or the description if it names none",
        |s, n| s.description.answer_of(n.index).map(|span| s.description.authorship.words_in(span)).into()),
    attribute("min-words", Number, "its row's `min-words`", |s, n| match requirement(s, n).target {
        Target::Text { test: TextTest::MinWords(least), .. } => least.into(),
        _ => Value::Absent,
    }),
    attribute("matches", Text, "its row's `matches`", |s, n| match requirement(s, n).target {
        Target::Text { test: TextTest::Matches(index), .. } => s.description.template.patterns[index].as_str().into(),
        _ => Value::Absent,
    }),
    attribute(TO_TYPE, Text, "the template's lines to put back: its headings, or the boxes of its list that are gone",
        |s, n| s.description.template.to_type(requirement(s, n), |index| s.description.boxes[index].is_none()).into()).repeating_text(),
    CHOOSE, TICKED, DELETED, FIRST_OPEN,
];

#[rustfmt::skip]
pub const CHECKLIST: Table = ("A list of the template's boxes that is to be ticked in some way. Its place is its section's, if that is there.", &[
    attribute(NAME, Text, "its section's name, or else the text of its first box", name),
    CHOOSE,
    attribute("met", Flag, "it is ticked that way; unless it is declared, deleting the other options also chooses", |s, n| checklist(s, n).map(|list| list.is_met).into()),
    APPLIES, PRESENT, DECLARED, BECAUSE, TICKED,
    attribute("open", Number, "how many items are not ticked, struck through, marked N/A or optional", |s, n| checklist(s, n).map(|list| list.open).into()),
    DELETED, FIRST_OPEN,
]);

const DECLARED: Attribute =
    attribute("declared", Flag, "a directive or config demands it, and not the template's own words", |s, n| {
        requirement(s, n).is_declared().into()
    });
const BECAUSE: Attribute = attribute("because", Text, "why it is asked, as words to follow \"because\"", |s, n| {
    requirement(s, n).evidence.to_string().into()
});
const APPLIES: Attribute =
    attribute("applies", Flag, "its condition holds, or it has none", |s, n| s.applies(index(s, n)).into())
        .costs(Cost::Request);
const PRESENT: Attribute =
    attribute("present", Flag, "its section or its box is in the description", |s, n| s.span(n).is_some().into());
const CHOOSE: Attribute =
    attribute("choose", OneOf(Choose::NAMES), "how many boxes of its list are to be ticked", |s, n| {
        checklist(s, n).map(|list| list.choose.name()).into()
    });
const TICKED: Attribute = attribute("ticked", Number, "how many of its list's outermost items are ticked", |s, n| {
    checklist(s, n).map(|list| list.ticked).into()
});
const DELETED: Attribute = attribute(
    "deleted",
    Number,
    "how many of its list's open items were deleted, or reworded to say something else",
    |s, n| checklist(s, n).map(|list| list.deleted).into(),
);
const FIRST_OPEN: Attribute =
    attribute("first-open", Text, "the template's text of its list's first open item", |s, n| {
        checklist(s, n).map(|list| list.first_open.as_str()).into()
    });

/// The first choice that is demanded in a section of the description.
pub fn choice_in<'a>(subject: &Subject<'a>, section: Node) -> Option<(Choose, &'a Requirement)> {
    let (lists, span) = (&subject.description.checklists, subject.span(section)?);
    let first = lists.partition_point(|list| list.span.is_none_or(|own| own.start < span.start));
    let list = lists.get(first).filter(|list| list.section == Some(section.index))?;
    Some((list.choose, subject.description.requirement(list.requirement)))
}

fn name<'a>(subject: &Subject<'a>, node: Node) -> Value<'a> {
    if let Target::Box { index, .. } = requirement(subject, node).target {
        return subject.description.template.boxes[index].text.as_str().into();
    }
    let first_box = || checklist(subject, node)?.options.first();
    section(subject, node).map(|section| &section.name).or_else(first_box).map_or("", String::as_str).into()
}

/// The index among the requirements of a `requirement`, a `demand` or a `checklist`.
fn index(subject: &Subject<'_>, node: Node) -> usize {
    if node.kind == Kind::Checklist { subject.description.checklists[node.index].requirement } else { node.index }
}

fn requirement<'a>(subject: &Subject<'a>, node: Node) -> &'a Requirement {
    subject.description.requirement(index(subject, node))
}

fn checklist<'a>(subject: &Subject<'a>, node: Node) -> Option<&'a Checklist> {
    subject.description.checklist(index(subject, node))
}

fn section<'a>(subject: &Subject<'a>, node: Node) -> Option<&'a TemplateSection> {
    subject.description.template_section_of(index(subject, node))
}
