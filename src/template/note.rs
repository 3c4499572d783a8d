//! How a template asks for a release note.

use super::ask::{Asks, Holds};
use super::section::TemplateSection;
use super::sentences::{self, Meaning, Passage, Sentence};
use super::shape::is_note_tag;
use crate::language::OPTIONAL;
use crate::markdown::Document;
use crate::text::span::Span;

/// The template's release-note block.
pub struct NoteBlock {
    pub tag: String,
    /// The tag goes on with a type, as in `release-note:bug`.
    pub typed: bool,
    /// What stands in the block already.
    pub default: String,
}

pub(super) fn block(document: &Document<'_>) -> Option<NoteBlock> {
    let block = document.blocks.iter().find(|block| is_note_tag(document.raw(block.tag)))?;
    let info = document.raw(block.tag);
    let tag = info.split_once(':').map_or(info, |(tag, _)| tag);
    Some(NoteBlock { tag: tag.to_owned(), typed: tag != info, default: document.raw(block.inner).trim().to_owned() })
}

/// Whether the text around the note's place says that it may be taken out.
pub(super) fn is_removable(
    document: &Document<'_>,
    regions: &[(Span, Vec<Sentence>)],
    sections: &[TemplateSection],
) -> bool {
    let is_place =
        |section: &TemplateSection| section.asks == Asks::ReleaseNote || section.holds == Some(Holds::ReleaseNote);
    let block = document.blocks.iter().find(|block| is_note_tag(document.raw(block.tag)));
    let Some(place) = sections.iter().position(is_place).map(|index| index + 1).or(block.map(|_| 0)) else {
        return false;
    };
    // Guidance may also stand in the block itself, where Markdown sees no comment.
    let inside = block.map(|block| Passage {
        start: block.inner.start,
        text: document.raw(block.inner).replace("<!--", "").replace("-->", ""),
        is_hidden: true,
        is_heading: false,
    });
    regions[place].1.iter().chain(&sentences::read(document, Vec::from_iter(inside))).any(|sentence| {
        let is_optional = sentence.words.find(OPTIONAL).any(|found| !found.negated);
        sentence.means(&[Meaning::MayBeDeleted]).is_some()
            || is_optional
                && (sentence.is_heading
                    || sentence.means(&[Meaning::MayBeBlank]).is_some_and(|reading| reading.names_it))
    })
}
