//! The value of each attribute of each node.

use super::{Attribute as A, Kind, Node, Subject};
use crate::description::pull_request::UnknownFact;
use crate::description::{
    CommandForm, Keyword, KeywordForm, Note, NoteForm, Qualifier, Reference, ReferenceForm, Section, picks_in_title,
};
use crate::language::{NONE, NormalizedText};
use crate::markdown::{BoxForm, ByteKind, Checkbox, CodeSpans, Text, starting_in};
use crate::template::{Asks, Choose, Need, TemplateSection};
use crate::text::span::Span;

/// How much of the line after a keyword is its `rest`, which keeps a long line linear.
const REST_BYTES: usize = 200;

pub enum Value<'a> {
    Text(Text<'a>),
    Number(u64),
    Flag(bool),
    /// This node has no such thing, as a reference may have no keyword.
    Absent,
    Unknown(UnknownFact),
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(Text::detached(text))
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Self::Text(Text::detached(text))
    }
}

impl From<bool> for Value<'_> {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<usize> for Value<'_> {
    fn from(number: usize) -> Self {
        Self::Number(number as u64)
    }
}

impl<T: Into<Self>> From<Option<T>> for Value<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Absent, Into::into)
    }
}

impl Value<'_> {
    /// As a message shows it.
    pub fn into_string(self) -> String {
        match self {
            Self::Text(text) => text.string.into_owned(),
            Self::Number(number) => number.to_string(),
            Self::Flag(flag) => flag.to_string(),
            Self::Absent | Self::Unknown(_) => String::new(),
        }
    }
}

impl<'a> Subject<'a> {
    pub fn value(&self, node: Node, attribute: A) -> Value<'a> {
        let (pull_request, description, index) = (self.pull_request, self.description, node.index);
        let (document, template) = (&description.document, description.template);
        let listed = |list: &'a Option<Vec<String>>| list.as_ref().map(|list| list[index].as_str()).into();
        match (node.kind, attribute) {
            (Kind::Title, _) => title(pull_request.title.as_deref().unwrap_or_default(), attribute),
            (_, A::Text) => Value::Text(self.text(node, CodeSpans::Masked)),
            (_, A::Length) => self.text(node, CodeSpans::Shown).string.chars().count().into(),
            (_, A::Raw) => self.span(node).map_or(Value::Absent, |span| self.raw(span)),
            (_, A::Words) => self.words(node).into(),
            (_, A::FromTemplate) => self.is_templates(node).into(),
            (_, A::Alone) => self.span(node).map(|span| self.is_alone(span)).into(),
            (_, A::WantedTag) => description.note_tag.into(),
            (Kind::Body, _) => description.filled.into(),
            (Kind::Section, _) => self.section(&description.sections[index], attribute),
            (Kind::Field, A::Name) => document.display_name(description.fields()[index].name).into(),
            (Kind::Field, A::Value) => self.shown(description.fields()[index].value),
            (Kind::Field, _) => {
                let value = description.fields()[index].value;
                (description.authorship.touches(value) || NONE.is(&NormalizedText::new(&document.shown(value)))).into()
            }
            (Kind::Line | Kind::CodeLine, A::Index) => (index + 1).into(),
            (Kind::Line | Kind::CodeLine, A::Heading) => {
                (!starting_in(&description.sections, self.line(node).span, |section| section.span).is_empty()).into()
            }
            (Kind::Line | Kind::CodeLine, _) => self.line(node).quoted.into(),
            (Kind::Item, A::Depth) => document.items[index].depth.into(),
            (Kind::Item, _) => self.shown(document.items[index].span),
            (Kind::Checkbox, _) => checkbox(&document.checkboxes[index], attribute),
            (Kind::Comment, _) => document.comments[index].closed.into(),
            (Kind::Link, _) => document.links[index].url.as_str().into(),
            (Kind::Image, A::Url) => document.images[index].url.as_str().into(),
            (Kind::Image, _) => self.raw(document.images[index].label.trimmed(document.source())),
            (Kind::CodeBlock, A::Tag) => self.raw(document.blocks[index].tag),
            (Kind::CodeBlock, _) => document.blocks[index].closed.into(),
            (Kind::Keyword, _) => self.keyword(&description.keywords[index], attribute),
            (Kind::Reference, _) => self.reference(&description.references[index], attribute),
            (Kind::ReleaseNote, _) => self.note(&description.notes[index], attribute),
            (Kind::Command, _) => self.command(index, attribute),
            (Kind::CherryPick, A::Branch) => {
                description.cherry_pick.as_ref().map_or(Value::Absent, |pick| self.raw(pick.branch))
            }
            (Kind::CherryPick, _) => description.cherry_pick.as_ref().map(|pick| pick.picks()).into(),
            (Kind::Parent, _) => self.parent(description.parents()[index].number, attribute),
            (Kind::Placeholder | Kind::Guidance, _) => Value::Absent,
            (Kind::Template, A::Found) => template.name.is_some().into(),
            (Kind::Template, A::Name) => template.name.as_deref().into(),
            (Kind::Template, _) => template.note.is_some().into(),
            (Kind::TemplateSection, A::Present) => description.present[index].into(),
            (Kind::TemplateSection, A::ParentPresent) => {
                template.sections[index].parent.is_none_or(|parent| description.present[parent]).into()
            }
            (Kind::TemplateSection, _) => prompt(&template.sections[index], attribute),
            (Kind::TemplateCommand, _) => pair(&template.commands[index], attribute),
            (Kind::Param, _) => pair(&self.params[index], attribute),
            (Kind::Setting, _) => self.settings[index].as_str().into(),
            (Kind::Author, A::Name) => pull_request.author.as_ref().map(|author| author.name.as_str()).into(),
            (Kind::Author, _) => pull_request.author.as_ref().map(|author| author.bot).into(),
            (Kind::Label, _) => listed(&pull_request.labels),
            (Kind::File, _) => listed(&pull_request.files),
            (Kind::Base, A::Name) => pull_request.base.as_deref().into(),
            (Kind::Base, _) => {
                pull_request.targets_default_branch().map_or(Value::Unknown(UnknownFact::DefaultBranch), Value::Flag)
            }
        }
    }

    /// The node's `text`. Messages show its code spans, which matchers do not see.
    pub fn text(&self, node: Node, code_spans: CodeSpans) -> Text<'a> {
        let (description, document) = (self.description, &self.description.document);
        let verbatim = |span: Span| Text::verbatim(document.source(), span.trimmed(document.source()));
        match node.kind {
            Kind::Title => Text::detached(self.pull_request.title.as_deref().unwrap_or_default()),
            Kind::Section => document.text(description.sections[node.index].content(), code_spans),
            Kind::Comment => verbatim(document.comments[node.index].inner),
            Kind::CodeBlock => verbatim(document.blocks[node.index].inner),
            Kind::ReleaseNote => verbatim(description.notes[node.index].text),
            Kind::CodeLine | Kind::Placeholder | Kind::Command => verbatim(self.span(node).unwrap_or_default()),
            _ => document.text(self.span(node).unwrap_or_default(), code_spans),
        }
    }

    /// The key by which a string matches the name of a section or a field.
    pub fn name_key(&self, node: Node) -> Option<u64> {
        let (description, document) = (self.description, &self.description.document);
        match node.kind {
            Kind::Section => Some(document.key(description.sections[node.index].label.name)),
            Kind::Field => Some(document.key(description.fields()[node.index].name)),
            Kind::TemplateSection => Some(description.template.sections[node.index].key),
            _ => None,
        }
    }

    fn raw(&self, span: Span) -> Value<'a> {
        Value::Text(Text::verbatim(self.description.document.source(), span))
    }

    fn shown(&self, span: Span) -> Value<'a> {
        Value::Text(self.description.document.text(span, CodeSpans::Shown))
    }

    fn words(&self, node: Node) -> usize {
        let description = self.description;
        let span = match node.kind {
            Kind::Comment => {
                return description
                    .template
                    .own
                    .new_words_in(description.document.raw(description.document.comments[node.index].inner));
            }
            Kind::Section => description.sections[node.index].content(),
            _ => self.span(node).unwrap_or_default(),
        };
        description.authorship.words_in(span)
    }

    fn is_templates(&self, node: Node) -> bool {
        let Self { description, .. } = self;
        let is_unwritten = description.authorship.is_templates(self.span(node).unwrap_or_default());
        match node.kind {
            Kind::Comment => description.template.name.is_some() && self.words(node) == 0,
            Kind::Checkbox => {
                description.template.own.has_box(&description.document, &description.document.checkboxes[node.index])
            }
            _ => is_unwritten,
        }
    }

    fn is_alone(&self, span: Span) -> bool {
        let document = &self.description.document;
        let lines = document.lines_of(span);
        let mut before = (lines.start..span.start).rev();
        let mut after = document.raw(Span::new(span.end, lines.end)).bytes();
        let is_bullet = |at: usize| {
            document.byte_kind(at) == ByteKind::Markup && !b"[|".contains(&document.source().as_bytes()[at])
        };
        before.all(is_bullet) && after.all(|byte| b" \t.".contains(&byte))
    }

    fn section(&self, section: &'a Section<'a>, attribute: A) -> Value<'a> {
        match attribute {
            A::Name if section.template_index.is_none() => {
                self.description.document.display_name(section.label.name).into()
            }
            A::Level => usize::from(section.label.style.level()).into(),
            A::Filled => section.answer.is_some().into(),
            A::InTemplate => (section.template_index.is_some() && self.description.template.name.is_some()).into(),
            _ => prompt(&section.prompt, attribute),
        }
    }

    fn keyword(&self, keyword: &'a Keyword, attribute: A) -> Value<'a> {
        let document = &self.description.document;
        match attribute {
            A::Word => self.raw(keyword.word),
            A::Linked => (keyword.form == KeywordForm::Linked).into(),
            A::Target => keyword.target.as_str().into(),
            A::References => keyword.references.into(),
            A::Example => keyword.example.into(),
            A::Lead => Value::Text(document.text(keyword.lead, CodeSpans::Masked)),
            A::Rest => {
                let end = document.line_at(keyword.word.end).span.end.min(keyword.word.end + REST_BYTES);
                Value::Text(
                    document.text(
                        Span::new(keyword.word.end, document.source().floor_char_boundary(end)),
                        CodeSpans::Masked,
                    ),
                )
            }
            A::Qualifier => Value::from(match keyword.qualifier {
                Qualifier::None => "none",
                Qualifier::Negative => "negative",
                Qualifier::Partial => "partial",
            }),
            _ => Value::from(match keyword.form {
                KeywordForm::Linked => "linked",
                KeywordForm::NoNumber => "no-number",
                KeywordForm::Miswritten => "miswritten",
                KeywordForm::Disclaimed => "disclaimed",
                KeywordForm::Prose => "prose",
            }),
        }
    }

    fn reference(&self, reference: &'a Reference, attribute: A) -> Value<'a> {
        let repository = self.pull_request.repository.as_deref();
        match attribute {
            A::Repo => reference.repo.as_deref().into(),
            A::Number => Value::Number(reference.number),
            A::Keyword => reference.keyword.map_or(Value::Absent, |keyword| self.raw(keyword)),
            A::ListIndex => reference.list_index.into(),
            A::Local | A::State if reference.repo.is_some() && repository.is_none() => {
                Value::Unknown(UnknownFact::Repository)
            }
            A::Local => reference.is_local(repository).into(),
            A::State if !reference.is_local(repository) => Value::Unknown(UnknownFact::OtherRepository),
            A::State if self.pull_request.number == Some(reference.number) => "self".into(),
            A::State => match self.pull_request.issues.get(&reference.number) {
                Some(state) => state.name().into(),
                None => Value::Unknown(UnknownFact::Issue(reference.number)),
            },
            _ => Value::from(match reference.form {
                ReferenceForm::Number => "number",
                ReferenceForm::Repository => "repository",
                ReferenceForm::Gh => "gh",
                ReferenceForm::Url => "url",
                ReferenceForm::Link => "link",
            }),
        }
    }

    fn note(&self, note: &Note, attribute: A) -> Value<'a> {
        let Self { description, .. } = self;
        match attribute {
            A::Value => self.raw(note.value),
            A::Kind => note.kind.name().into(),
            A::Index => note.index.into(),
            A::Read => note.read.into(),
            A::Tag => self.raw(note.tag),
            A::Type => self.raw(note.note_type),
            A::Default => description
                .template
                .note
                .as_ref()
                .is_some_and(|block| block.default == description.document.raw(note.text))
                .into(),
            _ => Value::from(match note.form {
                NoteForm::Tagged => "tagged",
                NoteForm::Extended => "extended",
                NoteForm::Untagged => "untagged",
                NoteForm::OneLine => "one-line",
                NoteForm::Mistagged => "mistagged",
                NoteForm::Unclosed => "unclosed",
                NoteForm::Text => "text",
            }),
        }
    }

    fn command(&self, index: usize, attribute: A) -> Value<'a> {
        let command = &self.description.commands[index];
        match attribute {
            A::Name => self.raw(command.name),
            A::Value => self.raw(command.value),
            A::Arguments => self.raw(command.arguments),
            A::Index => (command.index + 1).into(),
            _ => Value::from(match command.form {
                CommandForm::Plain => "plain",
                CommandForm::Indented => "indented",
                CommandForm::Quoted => "quoted",
                CommandForm::Listed => "listed",
                CommandForm::Label => "label",
            }),
        }
    }

    fn parent(&self, number: u64, attribute: A) -> Value<'a> {
        match self.pull_request.parents.get(&number) {
            _ if attribute == A::Number => Value::Number(number),
            Some(note) => note.name().into(),
            None => Value::Unknown(UnknownFact::Parent(number)),
        }
    }
}

fn title(title: &str, attribute: A) -> Value<'_> {
    let span = Span::new(0, title.len()).trimmed(title);
    match attribute {
        A::Filled => (!span.is_empty()).into(),
        A::Picks => picks_in_title(title).into(),
        A::Words => title.split_whitespace().count().into(),
        A::Length => span.of(title).chars().count().into(),
        _ => Value::Text(Text::verbatim(title, span)),
    }
}

fn prompt(prompt: &TemplateSection, attribute: A) -> Value<'_> {
    match attribute {
        A::Name => prompt.name.as_str().into(),
        A::Optional => prompt.is_optional().into(),
        A::Required => (prompt.need == Need::Required).into(),
        A::Declared => prompt.declared.into(),
        A::Guidance => prompt.guidance.as_str().into(),
        A::Choose => Value::from(prompt.choose.map(|choose| match choose {
            Choose::All => "all",
            Choose::Any => "any",
            Choose::One => "one",
        })),
        _ => Value::from(match prompt.asks {
            Asks::Text => "text",
            Asks::Issue => "issue",
            Asks::Command => "command",
            Asks::Ticks => "ticks",
            Asks::ReleaseNote => "release-note",
            Asks::Nothing => "nothing",
        }),
    }
}

fn checkbox(checkbox: &Checkbox, attribute: A) -> Value<'static> {
    match attribute {
        A::Depth => checkbox.depth.into(),
        A::Checked => checkbox.checked.into(),
        A::Struck => checkbox.struck.into(),
        A::Mark => if checkbox.checked { "[x]" } else { "[ ]" }.into(),
        _ => Value::from(match checkbox.form {
            BoxForm::Drawn => "drawn",
            BoxForm::Escaped => "escaped",
            BoxForm::Unlisted => "unlisted",
            BoxForm::Misspelt => "misspelt",
        }),
    }
}

fn pair((name, value): &(String, String), attribute: A) -> Value<'_> {
    if attribute == A::Name { name } else { value }.as_str().into()
}
