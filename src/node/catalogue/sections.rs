//! The body, its sections and fields, and the template that asks for them.

use super::requirements::choice_in;
use super::{NAME, Table};
use crate::description::{Answer, Field, Section, Substance};
use crate::text::PublicName;

use crate::node::attribute::Type::{Flag, Heading, Number, OneOf, Text};
use crate::node::attribute::{Attribute, Cost, attribute};
use crate::node::cover::Cover;
use crate::node::subject::{Node, Subject};
use crate::template::{About, Asks, Choose, Holds, Need};

const MOST_LISTED: usize = 20;

#[rustfmt::skip]
pub const BODY: Table = ("The whole description.", &[
    attribute("filled", Flag, "the author said something: not only filler, nor only ticks where prose is asked for", |s, _| s.description.filled.into()),
    FILLER,
    attribute("generic", Flag, "the author's only words are `N/A` and its like, or a word such as `fix` that fits any change",
        |s, _| (!s.description.filled && s.description.authorship.has_generic_words).into()),
    attribute("substance", OneOf(Substance::NAMES), "the most that the author's words add: none; only words that fit any change; only links, references and mentions; `as title`; the title again; anything else",
        |s, _| s.description.substance(s.pull_request.title.as_deref()).name().into()).costs(Cost::Scan),
    attribute("picture", OneOf(&["shown", "excused", "missing"]), "whether the author added an image, a video or a link to one, or else a reason for none", |s, _| match s.description {
        description if description.shows_a_picture(description.document.whole()) => "shown",
        description if description.excuses_a_picture(description.document.whole(), None) => "excused",
        _ => "missing",
    }.into()).costs(Cost::Scan),
        attribute("issue", OneOf(&["named", "disclaimed", "missing"]), "whether the author names an issue, or else says that there is none; a colour such as `#333` and the template's example name none",
        |s, _| match s.description {
            description if description.names_an_issue() => "named",
            description if description.disclaims_an_issue() => "disclaimed",
            _ => "missing",
        }.into()).costs(Cost::Scan),
        attribute("run-on", Flag, "one line holds several headings, as if the line breaks had become spaces", |s, _| s.description.is_run_on().into()).costs(Cost::Scan).repeating_text(),
    attribute("backtick-breaks", Number, "how many times it has a backtick and an `n`, which is PowerShell's line break", |s, _| s.description.document.source().matches("`n").count().into()).repeating_text(),
    attribute("fenced", Flag, "all of it is in one `markdown` fence, and is read as if it were not", |s, _| s.description.document.wrapper.is_some().into()),
    attribute("unwrapped", Text, "the source without that fence", |s, _| s.description.document.unwrapped().into()).repeating_text(),
    attribute("has-generated", Flag, "a tool added some of it", |s, _| s.description.authorship.generated().iter().next().is_some().into()),
    ASKS_FOR, OUTLINE,
    attribute("other-templates", Text, "the templates to choose among, if the one that applies only leads to those",
        |s, _| s.description.template.others.iter().take(MOST_LISTED).map(String::as_str).collect::<Vec<_>>().join(", ").into()).repeating_text(),
]);

const OPTIONAL: Attribute =
    attribute("optional", Flag, "it may be left empty", |s, n| s.template_section(n).is_optional().into());
const REQUIRED: Attribute = attribute(
    "required",
    Flag,
    "a directive or config requires it; `need` also counts the template's own words",
    |s, n| s.template_section(n).must_be_present().into(),
);
const NEED: Attribute = attribute("need", OneOf(Need::NAMES), "how firmly it asks for an answer", |s, n| {
    s.template_section(n).need.name().into()
});
const EVIDENCE: Attribute =
    attribute("evidence", Text, "what decided `need`, as words to follow \"because\"", |s, n| {
        s.template_section(n).evidence.to_string().into()
    })
    .repeating_text();
const ASKS: Attribute =
    attribute("asks", OneOf(Asks::NAMES), "what it asks for", |s, n| s.template_section(n).asks.name().into());
const HOLDS_NOTE: Attribute = attribute("holds-note", Flag, "its answer is the release note", |s, n| {
    (s.template_section(n).holds == Some(Holds::ReleaseNote)).into()
});
const ABOUT: Attribute = attribute(
    "about",
    OneOf(About::NAMES),
    "its question, if it is a common one: what changed, why or how; how it was tested; what users will notice; whether AI was used",
    |s, n| s.template_section(n).about.map(About::name).into(),
);
const COVERED: Attribute = attribute(
    "covered", OneOf(Cover::NAMES),
    "why its question may be needless here: what, why and how are one question, and some changes need no test plan; always `no` for a section that is declared or demanded",
    |s, n| s.cover(s.template_section(n), s.template_index(n)).name().into(),
).costs(Cost::Scan);
const COVERED_BECAUSE: Attribute =
    attribute("covered-because", Text, "the same, as words to follow \"because\"", |s, n| {
        s.cover(s.template_section(n), s.template_index(n)).reason().into()
    })
    .repeating_text();
const DEMANDED: Attribute = attribute("demanded", Flag, "a `demand` for an answer to it applies", |s, n| {
    s.is_demanded(s.template_index(n)).into()
});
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
const OUTLINE: Attribute = attribute(
    super::TO_TYPE,
    Text,
    "the template's headings that are not optional, with the boxes that it demands",
    |s, _| s.description.template.outline_to_type().into(),
)
.repeating_text();
pub const WANTED_TAG: Attribute =
    attribute("wanted-tag", Text, "the tag that a release note's block should have", |s, _| {
        s.description.note_tag.into()
    });

#[rustfmt::skip]
pub const SECTION: Table = ("A heading or label and all below it. `text` and `words` leave the heading out.", &[
    attribute(NAME, Heading, "the heading, as the template spells it; a string matches it whatever its numbering, emoji and hints",
        |s, n| match section(s, n).template_index {
            Some(_) => s.template_section(n).name.as_str().into(),
            None => s.description.document.display_name(section(s, n).label.name).into(),
        }),
    attribute("level", Number, "1 to 6 for a heading, 7 for a bold or italic label, 8 for a plain one",
        |s, n| usize::from(section(s, n).label.style.level()).into()),
    attribute("filled", Flag, "it has an answer", |s, n| section(s, n).answer.is_some().into()),
    OPTIONAL, REQUIRED, NEED, EVIDENCE, ASKS, ABOUT, COVERED, COVERED_BECAUSE, DEMANDED,
    attribute("in-template", Flag, "the template has it",
        |s, n| (section(s, n).template_index.is_some() && s.description.template.name.is_some()).into()),
    attribute("choose", OneOf(Choose::NAMES), "how many boxes are to be ticked", |s, n| choice_in(s, n).map(|(choose, _)| choose.name()).into()),
    attribute("declared", Flag, "`choose` comes from a directive or config, not from the guidance", |s, n| choice_in(s, n).is_some_and(|(_, demand)| demand.is_declared()).into()),
    attribute("guidance", Text, "the first sentence of the template's guidance", |s, n| s.template_section(n).guidance.as_str().into()),
    attribute("ask", Text, "`guidance`, or else `name`", |s, n| match s.template_section(n).guidance.as_str() {
        "" => s.value(n, NAME),
        guidance => guidance.into(),
    }).repeating_text(),
    HOLDS_NOTE,
    attribute("own-answer", Flag, "it has an answer outside its subsections", |s, n| section(s, n).answer.is_some_and(|answer| answer != Answer::Subsection).into()),
    attribute("bare-label", Flag, "it is a label with no guidance, such as `Before:`", |s, n| (s.template_section(n).is_bare && section(s, n).label.style.is_label()).into()),
    attribute("own-prompt", Flag, "it asks for something that its subsections do not answer", |s, n| s.template_section(n).has_own_prompt.into()),
    FILLER,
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
    attribute(NAME, Heading, "its heading, matched like a section's name", |s, n| s.template_section(n).name.as_str().into()),
    OPTIONAL, REQUIRED, NEED, EVIDENCE, ASKS, ABOUT, COVERED, COVERED_BECAUSE, DEMANDED,
    HOLDS_NOTE,
    attribute("present", Flag, "the description has it", |s, n| s.description.places[n.index].is_some().into()),
    attribute("parent-present", Flag, "the description has the section that it sits in, or it sits in none",
        |s, n| s.template_section(n).enclosing.is_none_or(|enclosing| s.description.places[enclosing].is_some()).into()),
]);

fn section<'a>(subject: &Subject<'a>, node: Node) -> &'a Section<'a> {
    &subject.description.sections[node.index]
}

fn field<'a>(subject: &Subject<'a>, node: Node) -> &'a Field {
    &subject.description.fields()[node.index]
}
