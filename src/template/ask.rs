//! The terms in which a template's demands are stated.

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

/// The question that a section puts, where it is one that many templates share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum About {
    /// What changed, why or how.
    Change,
    Testing,
    /// What users will notice.
    Users,
    /// Whether AI was used.
    Ai,
}

/// How many boxes of a checklist are to be ticked.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize, schemars::JsonSchema, IntoStaticStr, VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Choose {
    All,
    Any,
    One,
}

/// A fact about a section that is not in its words: what it holds, or where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    NoteBlock,
    Boxes,
    /// A request for prose, or a placeholder, stands above its boxes.
    ProseAboveBoxes,
    /// It is the place for the release note, and has boxes such as `Server:`.
    NoteAreas,
    KindCommand,
    /// It is a `<summary>` whose fold goes on past the next heading.
    FoldsOthers,
    /// It says something, and neither asks for anything nor leaves a blank.
    Statement,
    /// It lists things to make sure of, and asks for nothing.
    Instructions,
    /// It is the template's first line and its highest heading, and asks for nothing.
    Title,
    /// It is called a description of some kind, and no other section asks what changed.
    OnlyDescription,
    InOptionalSection,
    /// It is required, and a heading rather than a label.
    RequiredHeading,
    /// It is required, and asks for text.
    PlainQuestion,
    OwnPrompt,
    /// It asks for nothing between its heading and the next.
    Bare,
    OnlyOptionalInside,
    RequiredInside,
    /// It is a label below a box that says "details below".
    DetailsOfABox,
    /// No other section asks for text.
    OnlyProse,
    /// A cue that is marked `catch-all` made it optional.
    CatchAll,
}
