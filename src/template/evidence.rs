//! Why something is asked for, or is not, as people are told it.

use std::fmt;

use super::ask::Shape;
use crate::text::escape;

/// A sentence is quoted up to this many characters.
const LONGEST_QUOTE: usize = 240;

/// It reads as the end of "it is required, because…".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Evidence {
    #[default]
    NoCue,
    Cue(Clue),
    /// A sentence of the template demands it, as the row `cue` of `rules/cues.toml` reads that sentence.
    Sentence {
        cue: &'static str,
        text: String,
    },
    /// The boxes exclude each other, as Yes and No do.
    Opposites,
    Directive,
    Config,
    NotInferred,
    NotInTemplate,
}

/// A cue that fitted, and what it found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clue {
    pub id: &'static str,
    pub because: &'static str,
    /// Empty for a cue that goes by shape alone.
    pub phrase: String,
    pub shape: &'static [Shape],
    pub is_catch_all: bool,
    /// The template does not say in so many words that the section may be skipped.
    pub is_weak: bool,
    /// The sentence or heading that says outright that the section is required, and the index of its line.
    pub demand: Option<(Box<Evidence>, usize)>,
}

impl Evidence {
    pub fn clue(&self) -> Option<&Clue> {
        if let Self::Cue(clue) = self { Some(clue) } else { None }
    }

    /// Whether a maintainer wrote it for prlint, so that nothing was guessed.
    pub fn is_declared(&self) -> bool {
        matches!(self, Self::Directive | Self::Config)
    }

    /// The id of the row of `rules/cues.toml` that found it.
    pub fn cue(&self) -> Option<&'static str> {
        match self {
            Self::Cue(Clue { id: cue, .. }) | Self::Sentence { cue, .. } => Some(cue),
            _ => None,
        }
    }

    /// Whether the section is required only because a section inside it is.
    pub fn is_borrowed(&self) -> bool {
        self.clue().is_some_and(|clue| clue.shape == [Shape::RequiredInside])
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Cue(Clue { because, phrase, .. }) if phrase.is_empty() => because,
            Self::Cue(Clue { because, phrase, .. }) => return write!(formatter, "{because} \"{phrase}\""),
            Self::Sentence { text, .. } => {
                return write!(formatter, "the template says \"{}\"", escape::cut(text, LONGEST_QUOTE));
            }
            Self::Opposites => "these boxes exclude each other",
            Self::NoCue => "the template does not say whether it may be left empty",
            Self::Directive => "a directive says so",
            Self::Config => "the config says so",
            Self::NotInferred => "the config has `infer = false`",
            Self::NotInTemplate => "the template does not have it",
        })
    }
}
