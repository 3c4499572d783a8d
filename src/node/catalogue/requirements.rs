//! What the template demands, and the checklists among that.

use super::{NAME, Table};
use crate::description::Checklist;
use crate::node::attribute::Type::{Flag, Number, OneOf, Text};
use crate::node::attribute::{Attribute, Cost, attribute};
use crate::node::kind::Kind;
use crate::node::subject::{Node, Subject};
use crate::template::{Choose, DemandKind, Need, Requirement, Target, TemplateSection, Wants};
use crate::text::PublicName;

const DECLARED: Attribute =
    attribute("declared", Flag, "a directive or config demands it, and not the template's own words", |s, n| {
        demand(s, n).is_declared().into()
    });
const BECAUSE: Attribute =
    attribute("because", Text, "what makes it a demand, as words to follow \"because\"", |s, n| {
        demand(s, n).evidence.to_string().into()
    });
const APPLIES: Attribute =
    attribute("applies", Flag, "its condition holds, or it has none", |s, n| s.applies(index(s, n)).into())
        .costs(Cost::Request);
const PRESENT: Attribute =
    attribute("present", Flag, "its section or its box is in the description", |s, n| s.span(n).is_some().into());

#[rustfmt::skip]
pub const DEMAND: Table = ("Something that the template, a directive or config says outright must be done. Its place is its box or its section's heading, if that is there.", &[
    attribute("kind", OneOf(DemandKind::NAMES), "what it is about", |s, n| demand(s, n).kind().name().into()),
    attribute(NAME, Text, "the text of its box, or else the name of its section", |s, n| match demand(s, n).target {
        Target::Box { index, .. } => s.description.template.boxes[index].text.as_str().into(),
        _ => section(s, n).map_or("", |section| section.name.as_str()).into(),
    }),
    attribute("wants", OneOf(Wants::NAMES), "of a section or a box: that it stay; an answer or a tick; words beyond a bare yes", |s, n| match demand(s, n).target {
        Target::Section { wants, .. } => Some(wants.name()),
        Target::Box { wants_tick, .. } => Some(if wants_tick { Wants::Answer } else { Wants::Presence }.name()),
        _ => None,
    }.into()),
    attribute("met", Flag, "the pull request does what is demanded", |s, n| s.description.meets(n.index, s.pull_request).into()).costs(Cost::Scan),
    APPLIES, PRESENT, DECLARED, BECAUSE,
    attribute("conditional", Flag, "it has a condition", |s, n| demand(s, n).trigger.is_some().into()),
    attribute("enforced", Flag, "a preset or config enforces its kind", |s, n| s.enforced.contains(&demand(s, n).kind()).into()),
    attribute("excusable", Flag, "the template accepts a reason in its place, such as `N/A`", |s, n| matches!(demand(s, n).target,
        Target::Box { may_waive: true, .. } | Target::Issue { may_disclaim: true } | Target::Screenshot { may_excuse: true, .. }).into()),
    attribute("need", OneOf(Need::NAMES), "the `need` of its section", |s, n| section(s, n).map(|section| section.need.name()).into()),
]);

#[rustfmt::skip]
pub const CHECKLIST: Table = ("A list of the template's boxes that is to be ticked in some way. Its place is its section's, if that is there.", &[
    attribute(NAME, Text, "its section's name, or else the text of its first box",
        |s, n| section(s, n).map(|section| &section.name).or(checklist(s, n).options.first()).map_or("", String::as_str).into()),
    attribute("choose", OneOf(Choose::NAMES), "how many boxes are to be ticked", |s, n| checklist(s, n).choose.name().into()),
    attribute("met", Flag, "it is ticked that way; unless it is declared, deleting the other options also chooses", |s, n| checklist(s, n).is_met.into()),
    APPLIES, PRESENT, DECLARED, BECAUSE,
    attribute("ticked", Number, "how many of its outermost items are ticked", |s, n| checklist(s, n).ticked.into()),
    attribute("open", Number, "how many items are not ticked, struck through, marked N/A or optional", |s, n| checklist(s, n).open.into()),
    attribute("deleted", Number, "how many of those were deleted, or reworded to say something else", |s, n| checklist(s, n).deleted.into()),
    attribute("first-open", Text, "the template's text of the first open item", |s, n| checklist(s, n).first_open.as_str().into()),
]);

/// The first choice that is demanded in a section of the description.
pub fn choice_in<'a>(subject: &Subject<'a>, section: Node) -> Option<(Choose, &'a Requirement)> {
    let (lists, span) = (&subject.description.checklists, subject.span(section)?);
    let first = lists.partition_point(|list| list.span.is_none_or(|own| own.start < span.start));
    let list = lists.get(first).filter(|list| list.section == Some(section.index))?;
    Some((list.choose, &subject.description.template.requirements[list.demand]))
}

fn checklist<'a>(subject: &Subject<'a>, node: Node) -> &'a Checklist {
    &subject.description.checklists[node.index]
}

/// The index among the template's demands of a `demand` or a `checklist`.
fn index(subject: &Subject<'_>, node: Node) -> usize {
    if node.kind == Kind::Checklist { checklist(subject, node).demand } else { node.index }
}

fn demand<'a>(subject: &Subject<'a>, node: Node) -> &'a Requirement {
    &subject.description.template.requirements[index(subject, node)]
}

fn section<'a>(subject: &Subject<'a>, node: Node) -> Option<&'a TemplateSection> {
    let template = subject.description.template;
    template.section_of(demand(subject, node)).map(|index| &template.sections[index])
}
