//! How a template asks for a release note.

use super::ask::{Asks, Holds};
use super::outline::Heading;
use super::section::TemplateSection;
use super::shape::is_note_tag;
use crate::language::{OPTIONAL, REMOVAL};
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
pub(super) fn is_removable(document: &Document<'_>, heads: &[Heading], sections: &[TemplateSection]) -> bool {
    let says = |phrases, span: Span| document.phrasing(document.raw(span)).find(phrases).any(|found| !found.negated);
    let is_place =
        |section: &TemplateSection| section.asks == Asks::ReleaseNote || section.holds == Some(Holds::ReleaseNote);
    let start_of =
        |index: usize| heads.get(index).map_or(document.whole().end, |head| document.lines[head.line].span.start);
    match sections.iter().position(is_place) {
        Some(index) => {
            says(OPTIONAL, document.lines[heads[index].line].span)
                || says(REMOVAL, Span::new(start_of(index), start_of(index + 1)))
        }
        None => {
            document.blocks.iter().any(|block| is_note_tag(document.raw(block.tag)))
                && says(REMOVAL, Span::new(0, start_of(0)))
        }
    }
}
