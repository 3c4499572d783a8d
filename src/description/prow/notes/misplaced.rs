//! What the author meant as a release note, but put where no tooling reads it.

use super::{Note, NoteForm, NoteKind, PROW_TAG};
use crate::description::answers::Reading;
use crate::description::sections::Section;
use crate::language::{NONE, NormalizedText};
use crate::markdown::{CodeBlock, Document, LabelStyle, Line, starting_in};
use crate::template::{Asks, is_note_tag};
use crate::text::span::Span;

const HEADINGS: [&str; 3] = ["release note", "release notes", "does this pr introduce a user facing change"];
const PLAIN_TAGS: [&str; 6] = ["", "text", "txt", "md", "markdown", "none"];

/// A block whose tag is nearly right, or has slipped onto its first line.
pub(super) fn mistagged(document: &Document<'_>, block: &CodeBlock) -> Option<Note> {
    let is_near = |tag: &str| {
        is_note_tag(tag) && tag.len() < 40
            || (10..16).contains(&tag.len()) && strsim::damerau_levenshtein(&tag.to_lowercase(), PROW_TAG) <= 2
    };
    let inner = block.inner.trimmed(document.source());
    let first_line = document.raw(inner).lines().next().unwrap_or_default();
    let text = match document.raw(block.tag) {
        tag if is_near(tag) => inner,
        "" if block.fenced && first_line.trim() == PROW_TAG => Span::new(inner.start + first_line.len(), inner.end),
        _ => return None,
    };
    Some(Note::new(document, block.span, NoteForm::Mistagged, block.tag, text))
        .filter(|note| note.kind != NoteKind::Blank)
}

/// The first thing that the author wrote under a release-note heading. `blank` is the blank block.
pub(super) fn under_heading(reading: Reading<'_>, sections: &[Section<'_>], blank: Option<Span>) -> Option<Note> {
    let Reading { document, authorship, .. } = reading;
    let section_on = |line: &Line| starting_in(sections, line.span, |section| section.span).first();
    let mut prose = document.lines.iter().enumerate().filter(|(_, line)| line.is_prose());
    let (index, rest) =
        prose.find_map(|(index, line)| Some((index, after_heading(document, line, section_on(line))?)))?;
    let is_heading = |line: &Line| {
        section_on(line).is_some()
            || document.label(line).is_some_and(|label| label.style != LabelStyle::Plain && label.asks)
    };
    let below = &document.lines[index + 1..];
    let below = &below[..below.iter().position(is_heading).unwrap_or(below.len())];
    let end_of = |lines: &[Line]| lines.last().map_or(rest.end, |last| last.span.end);

    let is_plain = |block: &&CodeBlock| {
        block.fenced && PLAIN_TAGS.contains(&document.raw(block.tag)) && authorship.touches(block.inner)
    };
    if let Some(block) = document.blocks_in(Span::new(rest.start, end_of(below))).iter().find(is_plain) {
        return Some(Note::new(document, block.span, NoteForm::Mistagged, block.tag, block.inner));
    }
    let is_note = |line: &Line| reading.is_authors_prose(line);
    let (start, lines) = if authorship.touches(rest) {
        (rest.start, below)
    } else {
        below.iter().position(is_note).map(|first| (below[first].span.start, &below[first..]))?
    };
    let paragraph = &lines[..lines.iter().take_while(|line| is_note(line)).count()];
    let span = Span::new(start, end_of(paragraph)).trimmed(document.source());
    let text = without_backticks(document, span);
    // Below a blank block, only a plain "none" is surely meant as the note.
    let is_meant =
        blank.is_none_or(|blank| span.start < blank.start) || NONE.is(&NormalizedText::new(document.raw(text)));
    is_meant.then(|| Note::new(document, span, NoteForm::Text, Span::default(), text))
}

/// The rest of `line`, if it is a release-note heading.
fn after_heading(document: &Document<'_>, line: &Line, section: Option<&Section<'_>>) -> Option<Span> {
    if let Some(section) = section.filter(|section| section.asked.asks == Asks::ReleaseNote) {
        return Some(section.label.rest);
    }
    let mut first_words = document.words_on(line).iter().take(2).map(|word| document.raw(word.span));
    first_words.find(|word| word.eq_ignore_ascii_case("release") || word.eq_ignore_ascii_case("does"))?;
    let label = document.label(line)?;
    HEADINGS.contains(&NormalizedText::new(&document.shown(label.name)).as_str()).then_some(label.rest)
}

/// The inside of `span`, if all of it is one code span.
fn without_backticks(document: &Document<'_>, span: Span) -> Span {
    let raw = document.raw(span);
    let start = span.end - raw.trim_start_matches('`').len();
    let inner = Span::new(start, span.start + raw.trim_end_matches('`').len());
    if start > span.start && !document.raw(inner).contains('`') { inner } else { span }
}
