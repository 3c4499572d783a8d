//! The kinds of node, and the parts of each that a finding can point at.

use crate::text::named;

named! {
    pub enum Kind {
        Body = "body",
        Title = "title",
        Section = "section",
        Field = "field",
        Line = "line",
        // What `line` means inside a code block.
        CodeLine = "line",
        Item = "item",
        Checkbox = "checkbox",
        Checklist = "checklist",
        Comment = "comment",
        Link = "link",
        Image = "image",
        CodeBlock = "code-block",
        Keyword = "keyword",
        Reference = "reference",
        ReleaseNote = "release-note",
        Command = "command",
        CherryPick = "cherry-pick",
        Parent = "parent",
        Placeholder = "placeholder",
        Guidance = "guidance",
        Template = "template",
        TemplateSection = "template-section",
        TemplateCommand = "template-command",
        Param = "param",
        Setting = "setting",
        Author = "author",
        Label = "label",
        File = "file",
        Base = "base",
        Head = "head",
        Association = "association",
        Repository = "repository",
        Change = "change",
        LinkedIssue = "linked-issue",
    }
}

named! {
    /// A place in a node that a finding or a fix can point at.
    pub enum Part {
        Node = "node",
        Line = "line",
        Heading = "heading",
        Content = "content",
        Box = "box",
        Opening = "opening",
        Block = "block",
    }
}

impl Kind {
    /// The kinds that a selector can name.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied().filter(|&kind| kind != Self::CodeLine)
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
