//! The terms in which a template's demands are stated.

use std::fmt;

use crate::text::named;

named! {
    #[derive(Default)]
    pub enum Asks {
        #[default]
        Text = "text",
        Issue = "issue",
        Command = "command",
        Ticks = "ticks",
        ReleaseNote = "release-note",
        Nothing = "nothing",
    }
}

impl Asks {
    /// Whether the author is to type something below the heading.
    pub fn wants_words(self) -> bool {
        matches!(self, Self::Text | Self::Issue | Self::Command)
    }
}

named! {
    /// How firmly a section asks for an answer.
    #[derive(Default, PartialOrd, Ord)]
    pub enum Need {
        Optional = "optional",
        #[default]
        Unsure = "unsure",
        Required = "required",
    }
}

/// An answer that has a use beyond its section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Description,
    ReleaseNote,
}

named! {
    /// How many boxes of a checklist are to be ticked.
    #[derive(serde::Deserialize, schemars::JsonSchema)]
    #[serde(rename_all = "kebab-case")]
    pub enum Choose {
        All = "all",
        Any = "any",
        One = "one",
    }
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
