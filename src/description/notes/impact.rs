//! A section on what users will notice, which serves as the note where the template has no other.

use super::answer::answer;
use super::note::{Note, NoteForm, NoteKind};
use crate::description::answers::Reading;
use crate::description::sections::Section;
use crate::language::{DENIES_IMPACT, NO_LONGER, NONE, Phrases, USER_FACING, YES};
use crate::markdown::{Checkbox, Document, LineKind, starting_in};
use crate::template::About;
use crate::text::script::capitalised;
use crate::text::span::Span;

pub fn find(reading: Reading<'_>, sections: &[Section<'_>]) -> Option<Note> {
    let Reading { document, template, authorship } = reading;
    let is_on_users = |section: &&Section<'_>| match (template.declared_note_section, section.template_index) {
        (Some(declared), index) => index == Some(declared),
        (None, Some(_)) => section.template_section.about == Some(About::Users),
        (None, None) => {
            !section.label.style.is_label()
                && USER_FACING.is_in(&document.phrasing(&document.shown(section.label.name)))
        }
    };
    let section = sections.iter().filter(is_on_users).find(|section| !authorship.is_generated(section.heading))?;
    let content = section.content();
    let rule = document
        .lines_in(content)
        .iter()
        .find(|line| line.kind == LineKind::Rule && authorship.touches(Span::new(content.start, line.span.start)));
    let span = Span::new(content.start, rule.map_or(content.end, |rule| rule.span.start));
    let opens_with =
        |checkbox: &&Checkbox, list: Phrases| list.starts(&document.phrasing(&document.shown(checkbox.span)));
    let boxes = starting_in(&document.checkboxes, span, |checkbox| checkbox.span);
    let yes = boxes.iter().find(|checkbox| opens_with(checkbox, YES));
    let written = answer(
        reading,
        sections,
        yes.filter(|yes| yes.checked).map_or(span, |yes| Span::new(yes.mark.end, span.end)),
        NoteForm::Answer,
    );
    let says_no = boxes.iter().any(|checkbox| checkbox.checked && opens_with(&checkbox, NONE));
    let nothing = Note::blank(document, section.heading, NoteForm::Answer, Span::default(), Span::default());
    let note = match written {
        _ if says_no => Note { kind: NoteKind::None, ..nothing },
        None => Note { kind: NoteKind::None, ..yes.filter(|yes| !yes.checked).map(|_| nothing)? },
        Some(note) if answers_no(document, &note.clean) => Note { kind: NoteKind::None, ..note },
        Some(note) => {
            let text = after_yes(document, &note.clean);
            note.saying(document, text)
        }
    };
    (note.kind != NoteKind::Blank).then_some(Note { read: true, ..note })
}

/// `No`, with any reason after it. `No longer crashes` is a note.
pub(super) fn answers_no(document: &Document<'_>, text: &str) -> bool {
    let opening = document.phrasing(&text[..text.floor_char_boundary(40)]);
    (NONE | DENIES_IMPACT).starts(&opening) && !NO_LONGER.starts(&opening)
}

/// `Yes, uploads are retried` gives `Uploads are retried`.
pub(super) fn after_yes(document: &Document<'_>, text: &str) -> String {
    let bare = text.trim_start_matches(['*', '_', '-', ' ']);
    let (word, rest) = bare.split_at(bare.find(|c: char| !c.is_alphabetic()).unwrap_or(bare.len()));
    if word.len() < 2 && !bare.eq_ignore_ascii_case("y") || !YES.is(&document.phrasing(word)) {
        return text.to_owned();
    }
    // A hyphen at the start of a later line is a bullet.
    let rest = rest
        .trim_start_matches(['*', '_'])
        .trim_start_matches([' ', ',', '.', ':', ';', '!', '-', '–', '—', '，', '。']);
    capitalised(rest.trim_start())
}
