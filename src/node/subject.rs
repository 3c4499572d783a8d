//! The nodes of one pull request: how many there are of each kind, where they lie, and their text.

use rustc_hash::FxHashSet;

use std::cell::OnceCell;

use super::kind::{Kind, Part};
use super::value::Value;
use crate::description::{Description, Fault};
use crate::facts::{ChangeKind, PullRequest, UnknownFact};
use crate::markdown::{ByteKind, CodeSpans, Line, LineKind, Text};
use crate::template::{DemandKind, Target, TemplateSection, Wants};
use crate::text::span::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub kind: Kind,
    pub index: usize,
}

/// All that one rule can select from.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub pull_request: &'a PullRequest,
    pub description: &'a Description<'a>,
    pub memo: &'a Memo,
    /// The rules that were turned on by name.
    pub settings: &'a [String],
    pub params: &'a [(String, String)],
    /// The kinds of demand that a preset or config enforces.
    pub enforced: &'a [DemandKind],
    /// How the condition of each row of config's `[[template.require]]` stands.
    pub conditions: &'a [ConditionState],
    /// Each requirement counts as broken, whatever the description has. That shows the level that each would get.
    pub breaks_all: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ConditionState {
    Holds,
    Fails,
    /// Its `when` hangs on this.
    Unknown(UnknownFact),
    /// It holds, but only because its `unless` hangs on this, and an unknown excuses nothing.
    Unexcused(UnknownFact),
}

/// What is worked out on first use, and then kept for the other rules.
#[derive(Default)]
pub struct Memo {
    /// Which lines of the document are `line` nodes, as indices.
    prose: OnceCell<Vec<usize>>,
    code: OnceCell<Vec<usize>>,
    change_kind: OnceCell<ChangeKind>,
    /// The sections of the template of which an answer is demanded.
    demanded: OnceCell<FxHashSet<usize>>,
    pub(super) faults: OnceCell<Vec<Result<Fault, UnknownFact>>>,
    pub(super) uses_template: OnceCell<bool>,
}

impl<'a> Subject<'a> {
    /// The nodes of one kind, in the order of the text.
    pub fn nodes(&self, kind: Kind) -> Result<impl Iterator<Item = Node> + use<>, UnknownFact> {
        let (pull_request, description) = (self.pull_request, self.description);
        let (document, template) = (&description.document, description.template);
        let count = match kind {
            Kind::Body | Kind::Template | Kind::Change => 1,
            Kind::Head => pull_request.head.as_ref().map(|_| 1).ok_or(UnknownFact::Head)?,
            Kind::Association => pull_request.association.as_ref().map(|_| 1).ok_or(UnknownFact::Association)?,
            Kind::Repository => pull_request.repository.as_ref().map(|_| 1).ok_or(UnknownFact::Repository)?,
            Kind::Title => pull_request.title.as_ref().map(|_| 1).ok_or(UnknownFact::Title)?,
            Kind::Author => pull_request.author.as_ref().map(|_| 1).ok_or(UnknownFact::Author)?,
            Kind::Base => pull_request.base.as_ref().map(|_| 1).ok_or(UnknownFact::Base)?,
            Kind::Label => pull_request.labels.as_ref().ok_or(UnknownFact::Labels)?.len(),
            Kind::File => pull_request.files.as_ref().ok_or(UnknownFact::Files)?.len(),
            Kind::LinkedIssue => pull_request.linked.as_ref().ok_or(UnknownFact::LinkedIssues)?.len(),
            Kind::Section => description.sections.len(),
            Kind::Field => description.fields().len(),
            Kind::Line | Kind::CodeLine => self.line_indices(kind).len(),
            Kind::Item => document.items.len(),
            Kind::Checkbox => document.checkboxes.len(),
            Kind::Checklist => description.checklists.len(),
            Kind::Comment => document.comments.len(),
            Kind::Link => document.links.len(),
            Kind::Image => document.images.len(),
            Kind::CodeBlock => document.blocks.len(),
            Kind::Keyword => description.keywords.len(),
            Kind::Reference => description.references.len(),
            Kind::ReleaseNote => description.notes.len(),
            Kind::Command => description.commands.len(),
            Kind::CherryPick => description.cherry_pick.iter().len(),
            Kind::Parent => description.parents().len(),
            Kind::Placeholder => description.placeholders.len(),
            Kind::Guidance => description.guidance.len(),
            Kind::Requirement => description.requirement_count(),
            Kind::Demand => template.demands().len(),
            Kind::TemplateSection => template.sections.len(),
            Kind::TemplateCommand => template.commands.len(),
            Kind::Param => self.params.len(),
            Kind::Setting => self.settings.len(),
        };
        Ok((0..count).map(move |index| Node { kind, index }))
    }

    pub fn has_none(&self, kind: Kind) -> bool {
        self.nodes(kind).is_ok_and(|mut nodes| nodes.next().is_none()) && self.unseen(kind).is_none()
    }

    /// Why there may be more nodes of this kind than those.
    pub fn unseen(&self, kind: Kind) -> Option<UnknownFact> {
        match kind {
            Kind::File if self.pull_request.has_unseen_files => Some(UnknownFact::UnseenFiles),
            Kind::LinkedIssue if self.pull_request.is_unread(UnknownFact::LinkedIssues) => {
                Some(UnknownFact::LinkedIssues)
            }
            _ => None,
        }
    }

    /// Where the node is in the description, if it is there at all.
    pub fn span(&self, node: Node) -> Option<Span> {
        let (description, document, index) = (self.description, &self.description.document, node.index);
        Some(match node.kind {
            Kind::Body => document.whole(),
            Kind::Section => description.sections[index].span,
            Kind::Field => description.fields()[index].span,
            Kind::Line | Kind::CodeLine => self.line(node).span.trimmed(document.source()),
            Kind::Item => document.items[index].span,
            Kind::Checkbox => document.checkboxes[index].span,
            Kind::Checklist => description.checklists[index].span?,
            Kind::Requirement | Kind::Demand => description.place_of(index)?,
            Kind::Comment => document.comments[index].span,
            Kind::Link => document.links[index].span,
            Kind::Image => document.images[index].span,
            Kind::CodeBlock => document.blocks[index].span,
            Kind::Keyword => description.keywords[index].span,
            Kind::Reference => description.references[index].span,
            Kind::ReleaseNote => description.notes[index].span,
            Kind::Command => description.commands[index].span,
            Kind::CherryPick => description.cherry_pick.as_ref()?.span,
            Kind::Parent => description.parents()[index].span,
            Kind::Placeholder => description.placeholders[index],
            Kind::Guidance => description.guidance[index],
            Kind::Title
            | Kind::Template
            | Kind::TemplateSection
            | Kind::TemplateCommand
            | Kind::Param
            | Kind::Setting
            | Kind::Author
            | Kind::Label
            | Kind::File
            | Kind::Base
            | Kind::Head
            | Kind::Association
            | Kind::Repository
            | Kind::Change
            | Kind::LinkedIssue => return None,
        })
    }

    /// The node with all that belongs to it, such as an item's sub-items.
    pub fn extent(&self, node: Node) -> Option<Span> {
        match node.kind {
            Kind::Field => Some(self.description.fields()[node.index].extent),
            Kind::Item => Some(self.description.document.items[node.index].extent),
            Kind::Requirement if self.description.requirement(node.index).kind() == DemandKind::Section => {
                Some(self.description.section_of(node.index)?.span)
            }
            Kind::Checkbox => Some(self.description.document.checkboxes[node.index].extent),
            _ => self.span(node),
        }
    }

    pub fn part(&self, node: Node, part: Part) -> Option<Span> {
        let (description, document) = (self.description, &self.description.document);
        let span = self.span(node)?;
        match (part, node.kind) {
            (Part::Line, _) => Some(document.lines_of(span)),
            (Part::Heading, Kind::Section) => Some(description.sections[node.index].heading),
            (Part::Heading, Kind::Checklist) => description.checklists[node.index].head,
            (Part::Content, Kind::Section) => {
                Some(description.sections[node.index].content().trimmed(document.source()))
            }
            (Part::Box, Kind::Checkbox) => Some(document.checkboxes[node.index].mark),
            (Part::Opening, Kind::Comment) => Some(Span::new(span.start, span.start + "<!--".len())),
            (Part::Opening, _) => Some(Span::new(span.start, span.end.min(document.line_at(span.start).span.end))),
            (Part::Block, Kind::ReleaseNote) => description.notes[node.index].block,
            _ => Some(span),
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

    /// What the template asks of a section of the description, or of its own.
    pub(super) fn template_section(&self, node: Node) -> &'a TemplateSection {
        if node.kind == Kind::Section {
            &self.description.sections[node.index].template_section
        } else {
            &self.description.template.sections[node.index]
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

    /// Whether a demand for an answer applies to the template's section at `index`.
    pub(super) fn is_demanded(&self, index: Option<usize>) -> bool {
        let template = self.description.template;
        let demanded = self.memo.demanded.get_or_init(|| {
            let applying = template.demands().iter().enumerate().filter(|(index, _)| self.applies(*index) == Ok(true));
            applying
                .filter_map(|(_, demand)| match demand.target {
                    Target::Section { index, wants: Wants::Answer } => Some(index),
                    _ => None,
                })
                .collect()
        });
        index.is_some_and(|index| demanded.contains(&index))
    }

    /// The index among the template's sections of a `section` or a `template-section`.
    pub(super) fn template_index(&self, node: Node) -> Option<usize> {
        if node.kind == Kind::Section { self.description.sections[node.index].template_index } else { Some(node.index) }
    }

    pub(super) fn change_kind(&self) -> ChangeKind {
        *self.memo.change_kind.get_or_init(|| {
            if self.description.cherry_pick.is_some() { ChangeKind::Backport } else { self.pull_request.change_kind() }
        })
    }

    pub(super) fn raw(&self, span: Span) -> Value<'a> {
        Value::Text(Text::verbatim(self.description.document.source(), span))
    }

    pub(super) fn shown(&self, span: Span) -> Value<'a> {
        Value::Text(self.description.document.text(span, CodeSpans::Shown))
    }

    pub(super) fn words(&self, node: Node) -> usize {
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
        if description.authorship.is_generated(span) {
            return description.document.words_in(span).len();
        }
        description.authorship.words_in(span)
    }

    pub(super) fn is_templates(&self, node: Node) -> bool {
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

    pub(super) fn is_alone(&self, span: Span) -> bool {
        let document = &self.description.document;
        let lines = document.lines_of(span);
        let mut before = (lines.start..span.start).rev();
        let mut after = document.raw(Span::new(span.end, lines.end)).bytes();
        let is_bullet = |at: usize| {
            document.byte_kind(at) == ByteKind::Markup && !b"[|".contains(&document.source().as_bytes()[at])
        };
        before.all(is_bullet) && after.all(|byte| b" \t.".contains(&byte))
    }

    pub(super) fn line(&self, node: Node) -> &'a Line {
        &self.description.document.lines[self.line_indices(node.kind)[node.index]]
    }

    fn line_indices(&self, kind: Kind) -> &'a [usize] {
        let is_code = kind == Kind::CodeLine;
        let lines = self.description.document.lines.iter().enumerate();
        let find = || {
            lines
                .filter(|(_, line)| !line.is_blank() && (line.kind == LineKind::Code) == is_code)
                .map(|(index, _)| index)
                .collect()
        };
        if is_code { &self.memo.code } else { &self.memo.prose }.get_or_init(find)
    }
}
