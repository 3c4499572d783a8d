//! The kinds of node, and the parts of each that a finding can point at.

use strum::{EnumIter, IntoEnumIterator, IntoStaticStr, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    Body,
    Title,
    Section,
    Field,
    Line,
    // What `line` means inside a code block.
    #[strum(serialize = "line")]
    CodeLine,
    Item,
    Checkbox,
    Checklist,
    Comment,
    Link,
    Image,
    CodeBlock,
    Keyword,
    Reference,
    ReleaseNote,
    Command,
    CherryPick,
    Parent,
    Placeholder,
    Guidance,
    Requirement,
    Demand,
    Template,
    TemplateSection,
    TemplateCommand,
    Param,
    Setting,
    Author,
    Label,
    File,
    Base,
    Head,
    Association,
    Repository,
    Change,
    LinkedIssue,
}

/// A place in a node that a finding or a fix can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Part {
    Node,
    Line,
    Heading,
    Content,
    Box,
    Opening,
    Block,
}

impl Kind {
    /// The kinds that a selector can name.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter().filter(|&kind| kind != Self::CodeLine)
    }

    /// Whether its nodes lie in the description.
    pub fn is_in_body(self) -> bool {
        // Those that do not are declared last, from `Template` on.
        self != Self::Title && (self as u8) < Self::Template as u8
    }

    /// Whether an edit of the title or the description can change its nodes, or what they lack.
    pub fn is_text(self) -> bool {
        self.is_in_body()
            || matches!(self, Self::Title | Self::Template | Self::TemplateSection | Self::TemplateCommand)
    }

    pub fn parts(self) -> &'static [Part] {
        match self {
            Self::Section => &[Part::Node, Part::Line, Part::Heading, Part::Content],
            Self::Checklist => &[Part::Node, Part::Line, Part::Heading],
            Self::Checkbox => &[Part::Node, Part::Line, Part::Box],
            Self::CodeBlock | Self::Comment => &[Part::Node, Part::Line, Part::Opening],
            Self::ReleaseNote => &[Part::Node, Part::Line, Part::Opening, Part::Block],
            _ if self.is_in_body() => &[Part::Node, Part::Line],
            _ => &[],
        }
    }
}
