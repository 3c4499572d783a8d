//! The kinds of node and their attributes. Loading, `prlint inspect`, the JSON Schema and the
//! manual all read this one table.

macro_rules! named {
    ($(#[$doc:meta])* $type:ident { $($variant:ident = $name:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $type { $($variant),* }

        impl $type {
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }
    };
}

named! {
    /// `CodeLine` is what `line` means inside a code block.
    Kind {
        Body = "body", Title = "title", Section = "section", Field = "field", Line = "line", CodeLine = "line",
        Item = "item", Checkbox = "checkbox", Comment = "comment", Link = "link", Image = "image",
        CodeBlock = "code-block", Keyword = "keyword", Reference = "reference", ReleaseNote = "release-note",
        Command = "command", CherryPick = "cherry-pick", Parent = "parent", Placeholder = "placeholder",
        Guidance = "guidance", Template = "template", TemplateSection = "template-section",
        TemplateCommand = "template-command", Param = "param", Setting = "setting", Author = "author",
        Label = "label", File = "file", Base = "base",
    }
}

named! {
    Attribute {
        Text = "text", Raw = "raw", Words = "words", Length = "length", FromTemplate = "from-template", Alone = "alone",
        Alt = "alt", Arguments = "arguments", Asks = "asks", Bot = "bot", Branch = "branch", Checked = "checked",
        Choose = "choose", Closed = "closed", Declared = "declared", Default = "default", Depth = "depth",
        Example = "example", Filled = "filled", Form = "form", Found = "found", Guidance = "guidance",
        Heading = "heading", InTemplate = "in-template", Index = "index", Keyword = "keyword", Kind = "kind", Lead = "lead", Level = "level",
        Linked = "linked", ListIndex = "list-index", Local = "local", Mark = "mark", Name = "name", Note = "note",
        Number = "number", Optional = "optional", ParentPresent = "parent-present", Path = "path", Picks = "picks",
        Present = "present", Qualifier = "qualifier", Quoted = "quoted", Read = "read", References = "references",
        ReleaseNote = "release-note", Repo = "repo", Required = "required", Rest = "rest", State = "state",
        Struck = "struck", Tag = "tag", Target = "target", Type = "type", Url = "url", Value = "value",
        WantedTag = "wanted-tag", Word = "word",
    }
}

named! {
    /// A place in a node that a finding or a fix can point at.
    Part { Node = "node", Line = "line", Heading = "heading", Content = "content", Box = "box", Opening = "opening", Block = "block" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Text,
    Number,
    Flag,
    OneOf(&'static [&'static str]),
}

/// An attribute of some kind of node, with its type and meaning.
pub type Entry = (Attribute, Type, &'static str);

use Attribute as A;
use Type::{Flag, Number, OneOf, Text};

/// What every node with a place in the text has.
pub const COMMON: &[Entry] = &[
    (A::Text, Text, "what a reader sees, without comments, code or markup"),
    (A::Raw, Text, "the source, with LF line ends"),
    (A::Words, Number, "how many words in it are the author's"),
    (A::Length, Number, "characters in `text`"),
    (A::FromTemplate, Flag, "the template supplied all of it"),
    (A::Alone, Flag, "nothing else shares its lines, but a bullet or a full stop"),
];

const ASKS: Entry =
    (A::Asks, OneOf(&["text", "issue", "command", "ticks", "release-note", "nothing"]), "what it asks for");
const OPTIONAL: Entry = (A::Optional, Flag, "it may be left empty");
const REQUIRED: Entry = (A::Required, Flag, "a directive or config requires it");
const DEPTH: Entry = (A::Depth, Number, "1 in the outermost list");
const WANTED_TAG: Entry = (A::WantedTag, Text, "the tag that a release note's block should have");

impl Kind {
    /// The kinds that a selector can name.
    #[rustfmt::skip]
    pub const ALL: [Self; 28] = [
        Self::Body, Self::Title, Self::Section, Self::Field, Self::Line, Self::Item, Self::Checkbox, Self::Comment,
        Self::Link, Self::Image, Self::CodeBlock, Self::Keyword, Self::Reference, Self::ReleaseNote, Self::Command,
        Self::CherryPick, Self::Parent, Self::Placeholder, Self::Guidance, Self::Template, Self::TemplateSection,
        Self::TemplateCommand, Self::Param, Self::Setting, Self::Author, Self::Label, Self::File, Self::Base,
    ];

    /// Whether its nodes lie in the description.
    pub fn is_in_body(self) -> bool {
        use Kind::{Author, Base, File, Label, Param, Setting, Template, TemplateCommand, TemplateSection, Title};
        !matches!(
            self,
            Title | Template | TemplateSection | TemplateCommand | Param | Setting | Author | Label | File | Base
        )
    }

    pub fn attributes(self) -> impl Iterator<Item = &'static Entry> {
        let common = match self {
            Self::Title => &COMMON[..4],
            _ if self.is_in_body() => COMMON,
            _ => &[],
        };
        self.describe().1.iter().chain(common)
    }

    pub fn attribute(self, name: &str) -> Option<&'static Entry> {
        self.attributes().find(|entry| entry.0.name() == name)
    }

    pub fn parts(self) -> &'static [Part] {
        match self {
            Self::Section => &[Part::Node, Part::Line, Part::Heading, Part::Content],
            Self::Checkbox => &[Part::Node, Part::Line, Part::Box],
            Self::CodeBlock | Self::Comment => &[Part::Node, Part::Line, Part::Opening],
            Self::ReleaseNote => &[Part::Node, Part::Line, Part::Opening, Part::Block],
            _ if self.is_in_body() => &[Part::Node, Part::Line],
            _ => &[],
        }
    }

    /// What such a node is, and its own attributes.
    #[rustfmt::skip]
    pub fn describe(self) -> (&'static str, &'static [Entry]) {
        match self {
            Self::Body => ("The whole description.", &[(A::Filled, Flag, "the author wrote, ticked or chose something")]),
            Self::Title => ("The title.", &[
                (A::Filled, Flag, "it is not blank"),
                (A::Picks, Text, "the numbers after `cherry pick of`, in order, as `#1 #2`"),
            ]),
            Self::Section => ("A heading or label and all below it. `text` and `words` leave the heading out.", &[
                (A::Name, Text, "the heading, as the template spells it; a string matches it whatever its numbering, emoji and hints"),
                (A::Level, Number, "1 to 6 for a heading, 7 for a bold or italic label, 8 for a plain one"),
                (A::Filled, Flag, "it has an answer"),
                OPTIONAL, REQUIRED, ASKS,
                (A::InTemplate, Flag, "the template has it"),
                (A::Choose, OneOf(&["all", "any", "one"]), "how many boxes are to be ticked"),
                (A::Declared, Flag, "`choose` comes from a directive or config, not from the guidance"),
                (A::Guidance, Text, "the first sentence of the template's guidance"),
            ]),
            Self::Field => ("`Key: value` in any emphasis, or a table row. It holds the list directly below it.", &[
                (A::Name, Text, "the key, matched like a section's name"),
                (A::Value, Text, "the rest of the line, or else the lines below; code spans show their content"),
                (A::Filled, Flag, "the author wrote something in the value, or kept a default such as `N/A`"),
            ]),
            Self::Line | Self::CodeLine => ("A line that shows something. A line of code is selected only `inside` a `code-block` or a `release-note`, or by their `has`.", &[
                (A::Index, Number, "its place among such lines, from 1"),
                (A::Heading, Flag, "it starts a section"),
                (A::Quoted, Flag, "it is in a block quote"),
            ]),
            Self::Item => ("A list item with its wrapped lines. It holds its sub-items.", &[
                DEPTH,
                (A::Value, Text, "`text`, in which code spans show their content"),
            ]),
            Self::Checkbox => ("A checkbox and its text. It holds its sub-items.", &[
                DEPTH,
                (A::Checked, Flag, "it is ticked, or was meant to be"),
                (A::Struck, Flag, "its text is struck through"),
                (A::Form, OneOf(&["drawn", "escaped", "unlisted", "misspelt"]), "`- [x]`; `- \\[x]`; `[x]` with no bullet; `- [ x]` and the like"),
                (A::Mark, Text, "the brackets as GitHub wants them: `[x]` or `[ ]`"),
            ]),
            Self::Comment => ("An HTML comment. `text` is what it hides.", &[(A::Closed, Flag, "it has its `-->`")]),
            Self::Link => ("A link with text of its own. A bare address is prose.", &[(A::Url, Text, "its address")]),
            Self::Image => ("An image, in Markdown or HTML.", &[(A::Url, Text, "its address"), (A::Alt, Text, "its alternative text")]),
            Self::CodeBlock => ("A fenced or indented block. `text` is its content.", &[
                (A::Tag, Text, "what follows the opening fence"),
                (A::Closed, Flag, "it has its closing fence"),
            ]),
            Self::Keyword => ("One of GitHub's nine closing keywords, with what it is aimed at.", &[
                (A::Word, Text, "the keyword as typed"),
                (A::Linked, Flag, "GitHub links a reference to it"),
                (A::Form, OneOf(&["linked", "no-number", "miswritten", "disclaimed", "prose"]), "`Fixes #1`; `Fixes #`; `Fixes # 1`; `Fixes # N/A`; `Fixes a crash`"),
                (A::Target, Text, "the reference as GitHub would link it"),
                (A::References, Number, "how many references are listed after it"),
                (A::Qualifier, OneOf(&["none", "negative", "partial"]), "`does not fix` is negative and `partly fixes` partial; `none` for prose"),
                (A::Example, Flag, "it is part of a heading, or of an instruction in the template"),
                (A::Lead, Text, "the text before it in its sentence"),
                (A::Rest, Text, "up to 200 bytes of its line after the keyword"),
            ]),
            Self::Reference => ("A reference to an issue or a pull request.", &[
                (A::Repo, Text, "`owner/name`, if it names one"),
                (A::Number, Number, "its number"),
                (A::Local, Flag, "it is to this repository"),
                (A::Form, OneOf(&["number", "repository", "gh", "url", "link"]), "`#1`; `owner/name#1`; `GH-1`; an address; a link with other text"),
                (A::Keyword, Text, "the closing keyword that it follows, if any"),
                (A::ListIndex, Number, "0 directly after that keyword, 1 for the next in a list, and so on"),
                (A::State, OneOf(&["open", "closed", "pull-request", "self", "missing"]), "online only, for this repository"),
            ]),
            Self::ReleaseNote => ("A release note, or something meant as one. `text` is the note as the author meant it.", &[
                (A::Value, Text, "the note as it is read"),
                (A::Kind, OneOf(&["blank", "none", "action-required", "note"]), "its class"),
                (A::Form, OneOf(&["tagged", "extended", "untagged", "one-line", "mistagged", "unclosed", "text"]), "how it is written; Prow reads the first four"),
                (A::Index, Number, "its place among the blocks that could be read, from 1"),
                (A::Read, Flag, "it is the first of those, or a typed block"),
                (A::Tag, Text, "what follows the opening fence"),
                (A::Type, Text, "`bug` in `release-note:bug`"),
                (A::Default, Flag, "it is just what the template's block holds"),
                WANTED_TAG,
            ]),
            Self::Command => ("A slash command, or a line like one. There is a node for each of its values.", &[
                (A::Name, Text, "`kind` in `/kind bug`"),
                (A::Value, Text, "`bug` in `/kind bug`"),
                (A::Arguments, Text, "all its values"),
                (A::Index, Number, "which value this is, from 1"),
                (A::Form, OneOf(&["plain", "indented", "quoted", "listed", "label"]), "Prow obeys only `plain`; `label` is `kind/bug`"),
            ]),
            Self::CherryPick => ("`Cherry pick of #1 #2 on BRANCH`.", &[
                (A::Branch, Text, "the branch that it names"),
                (A::Picks, Text, "its numbers, in order, as `#1 #2`"),
            ]),
            Self::Parent => ("One of those numbers.", &[
                (A::Number, Number, "its number"),
                (A::Note, OneOf(&["note", "action-required", "none", "missing"]), "online only: the class of its release note"),
            ]),
            Self::Placeholder => ("One of the template's placeholders, such as `yes/no` or `[describe here]`.", &[]),
            Self::Guidance => ("A run of the template's visible instructions.", &[]),
            Self::Template => ("The template that applies. There is always one such node.", &[
                (A::Found, Flag, "the repository has a template"),
                (A::Name, Text, "its file"),
                (A::ReleaseNote, Flag, "it has a release-note block"),
                WANTED_TAG,
            ]),
            Self::TemplateSection => ("A section of the template.", &[
                (A::Name, Text, "its heading, matched like a section's name"),
                OPTIONAL, REQUIRED, ASKS,
                (A::Present, Flag, "the description has it"),
                (A::ParentPresent, Flag, "the description has the section that it sits in, or it sits in none"),
            ]),
            Self::TemplateCommand => ("A slash command that the template offers, in a comment or not.", &[
                (A::Name, Text, "`kind` in `/kind bug`"),
                (A::Value, Text, "`bug` in `/kind bug`"),
            ]),
            Self::Param => ("A parameter of this rule. A list has a node for each item.", &[(A::Name, Text, "its name"), (A::Value, Text, "its value, as text")]),
            Self::Setting => ("A rule that a preset, config or `--rule` turns on.", &[(A::Name, Text, "the rule's id")]),
            Self::Author => ("The pull request's author.", &[(A::Name, Text, "the login"), (A::Bot, Flag, "it is an app")]),
            Self::Label => ("A label on the pull request.", &[(A::Name, Text, "its name")]),
            Self::File => ("A changed file.", &[(A::Path, Text, "its path from the root")]),
            Self::Base => ("The base branch.", &[(A::Name, Text, "its name"), (A::Default, Flag, "it is the default branch")]),
        }
    }
}
