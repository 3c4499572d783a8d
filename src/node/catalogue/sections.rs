//! The body, its sections and fields, and the template that asks for them.

use super::{NAME, Table};
use crate::description::{Checklist, Field, Section};
use crate::text::PublicName;

use crate::node::attribute::Type::{Flag, Heading, Number, OneOf, Text};
use crate::node::attribute::{Attribute, attribute};
use crate::node::kind::Kind;
use crate::node::subject::{Node, Subject};
use crate::template::{Asks, Choose, Holds, Need, TemplateSection};

const MOST_LISTED: usize = 20;

#[rustfmt::skip]
pub const BODY: Table = ("The whole description.", &[
    attribute("filled", Flag, "the author said something: not only filler, nor only ticks where prose is asked for", |s, _| s.description.filled.into()),
    FILLER,
    attribute("has-generated", Flag, "a tool added some of it", |s, _| s.description.authorship.generated().iter().next().is_some().into()),
    ASKS_FOR,
]);

const OPTIONAL: Attribute =
    attribute("optional", Flag, "it may be left empty", |s, n| asked(s, n).is_optional().into());
const REQUIRED: Attribute =
    attribute("required", Flag, "a directive or config requires it", |s, n| asked(s, n).must_be_present().into());
const NEED: Attribute =
    attribute("need", OneOf(Need::NAMES), "how firmly it asks for an answer", |s, n| asked(s, n).need.name().into());
const EVIDENCE: Attribute =
    attribute("evidence", Text, "what decided `need`, as words to follow \"because\"", |s, n| {
        asked(s, n).evidence.to_string().into()
    })
    .repeating_text();
const ASKS: Attribute =
    attribute("asks", OneOf(Asks::NAMES), "what it asks for", |s, n| asked(s, n).asks.name().into());
const FILLER: Attribute = attribute("filler", Flag, "it has a line of filler, such as `TBD` or `.`", |s, n| {
    s.span(n).is_some_and(|span| s.description.authorship.has_filler(span)).into()
});
const ASKS_FOR: Attribute = attribute("asks-for", Text, "the names of the template's required sections", |s, _| {
    let required = s
        .description
        .template
        .sections
        .iter()
        .filter(|section| section.demands_words() && !section.evidence.is_borrowed());
    required.take(MOST_LISTED).map(|section| section.name.as_str()).collect::<Vec<_>>().join(", ").into()
})
.repeating_text();
pub const WANTED_TAG: Attribute =
    attribute("wanted-tag", Text, "the tag that a release note's block should have", |s, _| {
        s.description.note_tag.into()
    });

#[rustfmt::skip]
pub const SECTION: Table = ("A heading or label and all below it. `text` and `words` leave the heading out.", &[
    attribute(NAME, Heading, "the heading, as the template spells it; a string matches it whatever its numbering, emoji and hints",
        |s, n| match section(s, n).template_index {
            Some(_) => asked(s, n).name.as_str().into(),
            None => s.description.document.display_name(section(s, n).label.name).into(),
        }),
    attribute("level", Number, "1 to 6 for a heading, 7 for a bold or italic label, 8 for a plain one",
        |s, n| usize::from(section(s, n).label.style.level()).into()),
    attribute("filled", Flag, "it has an answer", |s, n| section(s, n).answer.is_some().into()),
    OPTIONAL, REQUIRED, NEED, EVIDENCE, ASKS,
    attribute("in-template", Flag, "the template has it",
        |s, n| (section(s, n).template_index.is_some() && s.description.template.name.is_some()).into()),
    attribute("choose", OneOf(Choose::NAMES), "how many boxes are to be ticked", |s, n| asked(s, n).choice().and_then(|list| list.choose).map(Choose::name).into()),
    attribute("declared", Flag, "`choose` comes from a directive or config, not from the guidance", |s, n| asked(s, n).choice().is_some_and(|list| list.declared).into()),
    attribute("guidance", Text, "the first sentence of the template's guidance", |s, n| asked(s, n).guidance.as_str().into()),
    attribute("ask", Text, "`guidance`, or else `name`", |s, n| match asked(s, n).guidance.as_str() {
        "" => s.value(n, NAME),
        guidance => guidance.into(),
    }).repeating_text(),
    attribute("holds-note", Flag, "its answer is the release note", |s, n| (asked(s, n).holds == Some(Holds::ReleaseNote)).into()),
    attribute("own-prompt", Flag, "it asks for something that its subsections do not answer", |s, n| asked(s, n).has_own_prompt.into()),
    FILLER,
]);

#[rustfmt::skip]
pub const CHECKLIST: Table = ("A list of the template's boxes that is to be ticked in some way. Its place is its section's.", &[
    attribute(NAME, Text, "its section's name", |s, n| s.description.sections[checklist(s, n).section].asked.name.as_str().into()),
    attribute("choose", OneOf(Choose::NAMES), "how many boxes are to be ticked", |s, n| checklist(s, n).choose.name().into()),
    attribute("declared", Flag, "`choose` comes from a directive or config, not from the guidance", |s, n| checklist(s, n).declared.into()),
    attribute("ticked", Number, "how many of its outermost items are ticked", |s, n| checklist(s, n).ticked.into()),
    attribute("open", Number, "how many items are not ticked, struck through, marked N/A or optional", |s, n| checklist(s, n).open.into()),
    attribute("deleted", Number, "how many of those were deleted, or reworded to say something else", |s, n| checklist(s, n).deleted.into()),
    attribute("first-open", Text, "the template's text of the first open item", |s, n| checklist(s, n).first_open.as_str().into()),
]);

#[rustfmt::skip]
pub const FIELD: Table = ("`Key: value` in any emphasis, or a table row. It holds the list directly below it.", &[
    attribute(NAME, Heading, "the key, matched like a section's name", |s, n| s.description.document.display_name(field(s, n).name).into()),
    attribute("value", Text, "the rest of the line, or else the lines below; code spans show their content", |s, n| s.shown(field(s, n).value)),
    attribute("filled", Flag, "the author or a tool wrote something in the value, or kept a default such as `N/A`", |s, n| {
        let value = field(s, n).value;
        let is_tools = s.description.authorship.is_generated(value) && !s.description.document.words_in(value).is_empty();
        (is_tools || s.description.authorship.touches(value) || s.description.reading().is_default(value)).into()
    }),
]);

pub const PLACEHOLDER: Table = ("One of the template's placeholders, such as `yes/no` or `[describe here]`.", &[]);
pub const GUIDANCE: Table = ("A run of the template's visible instructions.", &[]);

#[rustfmt::skip]
pub const TEMPLATE: Table = ("The template that applies. There is always one such node.", &[
    attribute("found", Flag, "the repository has a template", |s, _| s.description.template.name.is_some().into()),
    attribute(NAME, Text, "its file", |s, _| s.description.template.name.as_deref().into()),
    attribute("release-note", Flag, "it has a release-note block", |s, _| s.description.template.note.is_some().into()),
    attribute("note-section", Text, "the section or label by which it asks for a release note, if it has no block",
        |s, _| s.description.template.note_section().map_or("", |section| section.name.as_str()).into()),
    attribute("note-optional", Flag, "it lets the release note be removed", |s, _| s.description.template.lets_note_go().into()),
    WANTED_TAG,
]);

#[rustfmt::skip]
pub const TEMPLATE_SECTION: Table = ("A section of the template.", &[
    attribute(NAME, Heading, "its heading, matched like a section's name", |s, n| asked(s, n).name.as_str().into()),
    OPTIONAL, REQUIRED, NEED, EVIDENCE, ASKS,
    attribute("present", Flag, "the description has it", |s, n| s.description.present[n.index].into()),
    attribute("parent-present", Flag, "the description has the section that it sits in, or it sits in none",
        |s, n| asked(s, n).enclosing.is_none_or(|enclosing| s.description.present[enclosing]).into()),
]);

fn section<'a>(subject: &Subject<'a>, node: Node) -> &'a Section<'a> {
    &subject.description.sections[node.index]
}

fn checklist<'a>(subject: &Subject<'a>, node: Node) -> &'a Checklist {
    &subject.description.checklists[node.index]
}

fn field<'a>(subject: &Subject<'a>, node: Node) -> &'a Field {
    &subject.description.fields()[node.index]
}

/// What the template asks of a section of the description, or of its own.
fn asked<'a>(subject: &Subject<'a>, node: Node) -> &'a TemplateSection {
    if node.kind == Kind::Section {
        &section(subject, node).asked
    } else {
        &subject.description.template.sections[node.index]
    }
}
