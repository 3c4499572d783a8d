//! The attributes of each kind of node. Loading, evaluation, `prlint inspect`, the JSON Schema and
//! the manual all read these tables. In a row, `s` is the subject and `n` the node.

mod closing;
mod facts;
mod markdown;
mod notes;
mod prow;
mod requirements;
mod sections;

use super::attribute::Type::{Flag, Number, Text};
use super::attribute::{Attribute, Cost, attribute};
use super::kind::Kind;
use super::subject::{Node, Subject};
use super::value::Value;
use crate::markdown::{ByteKind, CodeSpans};

/// What such a node is, and its own attributes.
type Table = (&'static str, &'static [Attribute]);

pub const TEXT: &str = "text";
/// It quotes a sentence of the template, which it has cut to a length of its own.
pub const BECAUSE: &str = "because";
/// These are the maintainer's text, and of no use in part, so a message quotes them whole.
pub const WHOLE: [&str; 2] = ["matches", TO_TYPE];
const TO_TYPE: &str = "to-type";
pub const NAME: &str = "name";

/// What every node with a place in the description has.
#[rustfmt::skip]
pub const COMMON: &[Attribute] = &[
    attribute(TEXT, Text, "what a reader sees, without comments, code or markup",
        |s, n| Value::Text(s.text(n, CodeSpans::Masked))).costs(Cost::Scan).repeating_text(),
    attribute("raw", Text, "the source, with LF line ends",
        |s, n| s.span(n).map_or(Value::Absent, |span| s.raw(span))).repeating_text(),
    attribute("words", Number, "how many words in it are the author's; of a node that is `generated`, all its words", |s, n| s.words(n).into()).costs(Cost::Scan),
    attribute("length", Number, "characters in `text`",
        |s, n| s.text(n, CodeSpans::Shown).string.chars().count().into()).costs(Cost::Scan).repeating_text(),
    attribute("from-template", Flag, "the template supplied all of it", |s, n| s.is_templates(n).into()).costs(Cost::Scan),
    attribute("generated", Flag, "a tool added all of it, as a trailer, a credit line or a bot's block",
        |s, n| s.span(n).is_some_and(|span| s.description.authorship.is_generated(span)).into()),
    attribute("escaped-breaks", Number, "how many times its prose has a backslash and an `n`", |s, n| {
        let (document, span) = (&s.description.document, s.span(n).unwrap_or_default());
        let is_break = |at: &usize| document.source()[at + 1..].starts_with('n') && document.byte_kind(*at) == ByteKind::Prose;
        memchr::memchr_iter(b'\\', document.raw(span).as_bytes()).map(|at| span.start + at).filter(is_break).count().into()
    }).repeating_text(),
    attribute("alone", Flag, "nothing else shares its lines, but a bullet or a full stop",
        |s, n| s.span(n).map(|span| s.is_alone(span)).into()),
];

impl Kind {
    pub fn attributes(self) -> impl Iterator<Item = &'static Attribute> {
        self.describe().1.iter().chain(if self.is_in_body() { COMMON } else { &[] })
    }

    pub fn attribute(self, name: &str) -> Option<&'static Attribute> {
        self.attributes().find(|attribute| attribute.name == name)
    }

    pub fn describe(self) -> Table {
        match self {
            Self::Body => sections::BODY,
            Self::Section => sections::SECTION,
            Self::Checklist => requirements::CHECKLIST,
            Self::Requirement => requirements::REQUIREMENT,
            Self::Demand => requirements::DEMAND,
            Self::Field => sections::FIELD,
            Self::Placeholder => sections::PLACEHOLDER,
            Self::Guidance => sections::GUIDANCE,
            Self::Template => sections::TEMPLATE,
            Self::TemplateSection => sections::TEMPLATE_SECTION,
            Self::Line | Self::CodeLine => markdown::LINE,
            Self::Item => markdown::ITEM,
            Self::Checkbox => markdown::CHECKBOX,
            Self::Comment => markdown::COMMENT,
            Self::Link => markdown::LINK,
            Self::Image => markdown::IMAGE,
            Self::CodeBlock => markdown::CODE_BLOCK,
            Self::Keyword => closing::KEYWORD,
            Self::Reference => closing::REFERENCE,
            Self::LinkedIssue => closing::LINKED_ISSUE,
            Self::ReleaseNote => notes::RELEASE_NOTE,
            Self::Command => prow::COMMAND,
            Self::CherryPick => prow::CHERRY_PICK,
            Self::Parent => prow::PARENT,
            Self::TemplateCommand => prow::TEMPLATE_COMMAND,
            Self::Title => facts::TITLE,
            Self::Param => facts::PARAM,
            Self::Setting => facts::SETTING,
            Self::Author => facts::AUTHOR,
            Self::Label => facts::LABEL,
            Self::File => facts::FILE,
            Self::Base => facts::BASE,
            Self::Head => facts::HEAD,
            Self::Association => facts::ASSOCIATION,
            Self::Repository => facts::REPOSITORY,
            Self::Change => facts::CHANGE,
        }
    }
}

impl<'a> Subject<'a> {
    /// The attribute of this name, for a selector whose nodes may be of several kinds.
    pub fn value(&self, node: Node, name: &str) -> Value<'a> {
        node.kind.attribute(name).map_or(Value::Absent, |attribute| (attribute.read)(self, node))
    }
}
