//! Release notes: in the blocks that tooling reads, in prose, and where they were only meant.

mod answer;
mod breaking;
mod heading;
pub mod impact;
mod misplaced;
mod note;
mod prose;
mod readable;

pub use breaking::says_breaking;
pub use note::{Loss, Note, NoteForm, NoteKind, NoteReader, Says};

use crate::description::answers::Reading;
use crate::description::sections::Section;
use crate::markdown::{CodeBlock, starting_in};

pub fn find(reading: Reading<'_>, reader: NoteReader, sections: &[Section<'_>]) -> Vec<Note> {
    let Reading { document, template, .. } = reading;
    let mut notes = readable::find(document, template, reader);
    if notes.iter().any(|note| note.index.is_some() && note.kind != NoteKind::Blank) {
        return notes;
    }
    let (blank, headings) =
        (notes.iter().find(|note| note.read).map(|note| note.span), heading::find(reading, sections));
    let is_new = |block: &&CodeBlock| starting_in(&notes, block.span, |note| note.span).is_empty();
    let meant = document.blocks.iter().filter(is_new).find_map(|block| misplaced::mistagged(document, block));
    let meant = meant.or_else(|| misplaced::under_heading(reading, headings.first()?, blank));
    let is_block = meant.as_ref().is_some_and(|note| note.form != NoteForm::Text) && template.note_section().is_none();
    if reader == NoteReader::Markdown && template.note.is_none() && notes.is_empty() && !is_block {
        return prose::find(reading, sections, &headings);
    }
    notes.extend(meant.map(|note| Note { block: blank, ..note }));
    notes.sort_by_key(|note| note.span.start);
    notes
}
