//! One release note, and its class.

use strum::{IntoStaticStr, VariantNames};

use crate::description::filler::is_filler;
use crate::language::{Languages, NO_ACTION, NO_NOTE, NO_NOTE_DETAIL, NONE, NormalizedText, SEE_TITLE};
use crate::markdown::Document;
use crate::template::Template;
use crate::text::span::Span;

pub(super) const PROW_TAG: &str = "release-note";
/// Tags that say only that a block is text.
pub(super) const PLAIN_TAGS: [&str; 6] = ["", "text", "txt", "md", "markdown", "none"];
/// No way of saying "none" takes more bytes.
const LONGEST_NONE: usize = 48;

/// Whose reading of a release note counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoteReader {
    /// The template decides the form, and a note is taken as a person would take it.
    Markdown,
    /// Prow's plugin, which matches raw text. Anything after its tag is part of the note.
    Prow,
}

impl NoteReader {
    pub fn tag(self, template: &Template) -> &str {
        template.note.as_ref().filter(|_| self == Self::Markdown).map_or(PROW_TAG, |block| &block.tag)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, IntoStaticStr, VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum NoteKind {
    Blank,
    None,
    ActionRequired,
    Note,
}

impl NoteKind {
    /// Prow passes over all but ASCII letters and digits when it looks for NONE.
    pub(super) fn for_prow(note: &str) -> Self {
        let word = note.trim_matches(|c: char| !(c.is_ascii_alphanumeric() || c == '_'));
        if word.eq_ignore_ascii_case("none") || word.eq_ignore_ascii_case("no") {
            Self::None
        } else {
            Self::by_words(note, true)
        }
    }

    /// Prow takes even "no action required" for action required.
    fn by_words(note: &str, as_prow: bool) -> Self {
        let count = note.as_bytes().windows(15).filter(|words| words.eq_ignore_ascii_case(b"action required")).count();
        let denied = || NormalizedText::new(note, Languages::ENGLISH).spans_of(NO_ACTION).count();
        match note {
            "" => Self::Blank,
            _ if count > 0 && (as_prow || count > denied()) => Self::ActionRequired,
            _ => Self::Note,
        }
    }

    pub fn is_real(self) -> bool {
        matches!(self, Self::Note | Self::ActionRequired)
    }
}

/// What a person takes a note to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Says {
    None,
    /// `NONE, tests only`.
    NoneAndWhy,
    Filler,
    /// `Same as the title`.
    SeeTitle,
    Something,
}

impl Says {
    fn of(note: &str, languages: Languages) -> Self {
        let is_none = |text: &str| {
            text.len() <= LONGEST_NONE && (NONE | NO_NOTE).may_start(text) && {
                let words = NormalizedText::new(text, languages);
                (NONE | NO_NOTE).is(&words) || text.is_ascii() && words.is_made_of(NONE | NO_NOTE, NO_NOTE_DETAIL)
            }
        };
        let ends_words = |&(at, mark): &(usize, &str)| {
            let (before, after) = (note[..at].ends_with(' '), note[at + mark.len()..].starts_with(' '));
            if mark == "\n" {
                true
            } else if ",.;:".contains(mark) {
                after || note[at + 1..].starts_with('\n')
            } else {
                before && (after || mark == "(")
            }
        };
        let head = if (NONE | NO_NOTE).may_start(note) { &note[..note.floor_char_boundary(LONGEST_NONE)] } else { "" };
        let pause =
            head.match_indices([',', '.', ';', ':', '(', '-', '–', '—', '\n']).find(ends_words).map(|(at, _)| at);
        // `Internal: the parser is faster` puts a label in front of a note.
        let opens_a_note = |opening: &str| {
            note[opening.len()..].starts_with(':') && !NONE.starts(&NormalizedText::new(opening, languages))
        };
        match pause {
            _ if is_none(note) => Self::None,
            Some(end) if is_none(&note[..end]) && !opens_a_note(&note[..end]) => Self::NoneAndWhy,
            _ if !note.is_empty() && is_filler(note, languages) => Self::Filler,
            _ if note.len() <= LONGEST_NONE && SEE_TITLE.is(&NormalizedText::new(note, languages)) => Self::SeeTitle,
            _ => Self::Something,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum NoteForm {
    Tagged,
    /// The tag has extra characters.
    Extended,
    /// Read only because of the label above it.
    Untagged,
    OneLine,
    Mistagged,
    Unclosed,
    /// Not in a block, where one is wanted.
    Text,
    /// The answer to a section or a label.
    Answer,
    /// The text beside a ticked box.
    Area,
}

/// Why Kubernetes' tools would lose a note that a reader sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Loss {
    SpaceAfterTag,
    Indent,
    HiddenBlock,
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
    /// That text without its indent, or anything that is not the author's.
    pub clean: String,
    pub says: Says,
    pub tag: Span,
    pub note_type: Span,
    /// Its place among the notes that could be read, from 1.
    pub index: Option<usize>,
    /// It is the first block, one of several typed blocks, or prose that serves as a note.
    pub read: bool,
    /// The author called it the release note.
    pub is_named: bool,
    pub loss: Option<Loss>,
    /// The blank block that bare text belongs in, or the hidden one that Prow reads in its place.
    pub block: Option<Span>,
}

impl Note {
    pub(super) fn new(document: &Document<'_>, span: Span, form: NoteForm, tag: Span, text: Span) -> Self {
        Self::blank(document, span, form, tag, text).saying(document, document.raw(text).trim().to_owned())
    }

    /// A note at this place, which says nothing yet.
    pub(super) fn blank(document: &Document<'_>, span: Span, form: NoteForm, tag: Span, text: Span) -> Self {
        let (text, tag) = (text.trimmed(document.source()), tag.trimmed(document.source()));
        Self {
            span,
            form,
            kind: NoteKind::Blank,
            value: text,
            text,
            clean: String::new(),
            says: Says::Something,
            tag,
            note_type: Span::default(),
            index: None,
            read: false,
            is_named: true,
            loss: None,
            block: None,
        }
    }

    /// The same with other words, classed as a person would class them.
    pub(super) fn saying(self, document: &Document<'_>, clean: String) -> Self {
        let says = Says::of(&clean, document.languages);
        let kind = match (says, NoteKind::by_words(&clean, false)) {
            (Says::None, _) | (Says::NoneAndWhy, NoteKind::Note) => NoteKind::None,
            (Says::Filler, _) => NoteKind::Blank,
            (_, kind) => kind,
        };
        Self { kind, says, clean, ..self }
    }
}
