//! The terms in which a template's demands are stated.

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Need {
    /// It may be empty, for this reason.
    Optional(OptionalBecause),
    /// It may be deleted, but not left empty.
    #[default]
    Expected,
    /// It must be there.
    Required,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionalBecause {
    Heading,
    ConditionalHeading,
    Guidance,
    ConditionalGuidance,
    Issue,
    CatchAll,
    Directive,
    Config,
    Parent,
    NotInTemplate,
}

impl std::fmt::Display for OptionalBecause {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Heading => "its heading says so",
            Self::ConditionalHeading => "its heading is conditional",
            Self::Guidance => "its guidance says so",
            Self::ConditionalGuidance => "its guidance is conditional",
            Self::Issue => "not every change has an issue",
            Self::CatchAll => "its heading is a catch-all",
            Self::Directive => "a directive says so",
            Self::Config => "the config says so",
            Self::Parent => "it sits in an optional section",
            Self::NotInTemplate => "the template does not have it",
        })
    }
}
