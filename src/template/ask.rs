//! The terms in which a template's demands are stated.

use std::fmt;

use strum::{IntoStaticStr, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Default, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Asks {
    #[default]
    Text,
    Issue,
    Command,
    Ticks,
    ReleaseNote,
    Nothing,
}

impl Asks {
    /// Whether the author is to type something below the heading.
    pub fn wants_words(self) -> bool {
        matches!(self, Self::Text | Self::Issue | Self::Command)
    }
}

/// How firmly a section asks for an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default, PartialOrd, Ord, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Need {
    Optional,
    #[default]
    Unsure,
    Required,
}

/// An answer that has a use beyond its section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Description,
    ReleaseNote,
}

/// How many boxes of a checklist are to be ticked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema, IntoStaticStr, VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Choose {
    All,
    Any,
    One,
}

/// What decided a section's need. It reads as the end of "it is required, because…".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Evidence {
    #[default]
    NoCue,
    Cue {
        because: &'static str,
        phrase: String,
        catch_all: bool,
    },
    Directive,
    Config,
    OptionalParent,
    RequiredChild,
    SharedWithChildren,
    OnlyProse,
    NotInTemplate,
}

impl fmt::Display for Evidence {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Cue { because, phrase, .. } => return write!(formatter, "{because} \"{phrase}\""),
            Self::NoCue => "the template does not say whether it may be left empty",
            Self::Directive => "a directive says so",
            Self::Config => "the config says so",
            Self::OptionalParent => "it sits in an optional section",
            Self::RequiredChild => "it groups a required section",
            Self::SharedWithChildren => "its subsections may hold the answer",
            Self::OnlyProse => "it is the template's only place for prose",
            Self::NotInTemplate => "the template does not have it",
        })
    }
}
