//! Release notes: the ones that Prow reads, and the ones that were meant for it.

mod misplaced;
mod readable;

use crate::description::answers::Reading;
use crate::description::sections::Section;
use crate::markdown::{CodeBlock, Document, starting_in};
use crate::template::Template;
use crate::text::named;
use crate::text::span::Span;

const PROW_TAG: &str = "release-note";

/// Whose reading of a release note counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoteReader {
    /// The tag follows the template, and only a real block holds a note.
    Markdown,
    /// Prow's plugin, which matches raw text. Anything after its tag is part of the note.
    Prow,
}

impl NoteReader {
    pub fn tag(self, template: &Template) -> &str {
        template.note.as_ref().filter(|_| self == Self::Markdown).map_or(PROW_TAG, |block| &block.tag)
    }
}

named! {
    pub enum NoteKind {
        Blank = "blank",
        None = "none",
        ActionRequired = "action-required",
        Note = "note",
    }
}

impl NoteKind {
    fn of(note: &str) -> Self {
        let word = note.trim_matches(|c: char| !(c.is_ascii_alphanumeric() || c == '_'));
        match note {
            "" => Self::Blank,
            _ if word.eq_ignore_ascii_case("none") || word.eq_ignore_ascii_case("no") => Self::None,
            _ if note.to_ascii_lowercase().contains("action required") => Self::ActionRequired,
            _ => Self::Note,
        }
    }
}

named! {
    pub enum NoteForm {
        Tagged = "tagged",
        /// The tag has extra characters.
        Extended = "extended",
        /// Read only because of the label above it.
        Untagged = "untagged",
        OneLine = "one-line",
        Mistagged = "mistagged",
        Unclosed = "unclosed",
        /// Not in a block at all.
        Text = "text",
    }
}

#[derive(Clone, Debug)]
pub struct Note {
    pub span: Span,
    pub form: NoteForm,
    pub kind: NoteKind,
    /// The note as it is read.
    pub value: Span,
    /// The note as it was meant.
    pub text: Span,
    pub tag: Span,
    pub note_type: Span,
    /// Its place among the blocks that could be read, from 1.
    pub index: Option<usize>,
    /// It is the first of those, or one of several typed blocks.
    pub read: bool,
    /// The blank block that bare text belongs in.
    pub block: Option<Span>,
}

impl Note {
    fn new(document: &Document<'_>, span: Span, form: NoteForm, tag: Span, text: Span) -> Self {
        let text = text.trimmed(document.source());
        let (tag, kind) = (tag.trimmed(document.source()), NoteKind::of(document.raw(text)));
        Self {
            span,
            form,
            kind,
            value: text,
            text,
            tag,
            note_type: Span::default(),
            index: None,
            read: false,
            block: None,
        }
    }
}

pub fn find(reading: Reading<'_>, reader: NoteReader, sections: &[Section<'_>]) -> Vec<Note> {
    let Reading { document, template, .. } = reading;
    let mut notes = readable::find(document, template, reader);
    let blank = notes.iter().find(|note| note.read).map(|note| note.span);
    if !notes.iter().any(|note| note.index.is_some() && note.kind != NoteKind::Blank) {
        let is_new = |block: &&CodeBlock| starting_in(&notes, block.span, |note| note.span).is_empty();
        let meant = document.blocks.iter().filter(is_new).find_map(|block| misplaced::mistagged(document, block));
        let meant = meant.or_else(|| misplaced::under_heading(reading, sections, blank));
        notes.extend(meant.map(|note| Note { block: blank, ..note }));
        notes.sort_by_key(|note| note.span.start);
    }
    notes
}
