//! The headings and labels under which a release note is written.

use crate::description::answers::Reading;
use crate::description::sections::Section;
use crate::language::{DESCRIPTION, QUOTES_ANOTHER, RELEASE_NOTE, SUBJECT, USER_FACING};
use crate::markdown::{Label, LabelStyle, Line, starting_in};
use crate::template::{Asks, Holds};
use crate::text::span::Span;

/// More than this many are not looked at, which keeps the work linear.
const MOST_HEADINGS: usize = 50;

pub(super) struct NoteHeading {
    pub label: Label,
    /// From the end of its name to the next heading that is not part of it.
    pub below: Span,
    /// It names the release note, and does not just ask what users will notice.
    pub is_named: bool,
}

pub(super) fn find(reading: Reading<'_>, sections: &[Section<'_>]) -> Vec<NoteHeading> {
    let Reading { document, template, authorship } = reading;
    let section_on = |line: &Line| starting_in(sections, line.span, |section| section.span).first();
    // The template's `Notes:` below its `Release notes` takes the note, also where that heading was deleted.
    let stands_in = |section: &Section<'_>| {
        let heading = section
            .template_section
            .enclosing
            .filter(|&outer| template.sections[outer].holds == Some(Holds::ReleaseNote));
        heading.is_some()
            && section.template_section.is_label()
            && section.enclosing.is_none_or(|outer| sections[outer].template_index != heading)
    };
    let is_asked = |section: &&Section<'_>| {
        section.template_index.is_some()
            && (section.template_section.asks == Asks::ReleaseNote
                || section.template_section.holds == Some(Holds::ReleaseNote)
                || stands_in(section))
    };
    let mut asked = sections.iter().filter(is_asked).peekable();
    let candidate = |(index, line): (usize, &Line)| {
        let section = asked.next_if(|section| section.span.start <= line.span.end);
        let opening = document.words_on(line).iter().take(2).map(|word| document.raw(word.span));
        let may_name = opening.into_iter().any(|word| RELEASE_NOTE.may_start(word)) && line.is_prose() && !line.quoted;
        let label =
            section.map(|section| section.label).or_else(|| may_name.then(|| document.label(line)).flatten())?;
        let name = document.phrasing(&document.shown(label.name));
        let is_named = if section.is_some() {
            RELEASE_NOTE.is_in(&name)
                || section.is_some_and(|section| section.template_section.holds.is_some() || stands_in(section))
        } else {
            RELEASE_NOTE.starts(&name)
                && name.as_str().is_ascii()
                && name.is_made_of(RELEASE_NOTE, SUBJECT | DESCRIPTION)
                || RELEASE_NOTE.is(&name)
        };
        (is_named || section.is_some() && USER_FACING.is_in(&name)).then_some((
            index,
            label,
            is_named,
            section.is_some(),
        ))
    };
    let heading = |(index, label, is_named, is_templates): (usize, Label, bool, bool)| {
        let (line, rest) = (&document.lines[index], &document.lines[index + 1..]);
        let ends_it = |next: &&Line| {
            section_on(next).is_some()
                || document.label(next).is_some_and(|label| label.style != LabelStyle::Plain && label.asks)
        };
        let end = match section_on(line).filter(|_| template.note.is_none() && !label.style.is_label()) {
            Some(section) => section.span.end,
            None => rest.iter().find(ends_it).map_or(document.whole().end, |next| next.span.start),
        };
        let below = Span::new(label.rest.start, end);
        // A dependency bot folds the notes of what it updates.
        let before = &document.source()[..line.span.end];
        let is_folded = before.matches("<details").count() > before.matches("</details").count() && !is_templates;
        let has_quote = || {
            let first = document.lines_in(below).iter().find(|line| !line.is_blank());
            first.is_some_and(|line| QUOTES_ANOTHER.is_in(&document.phrasing(document.raw(line.content))))
        };
        let is_quoted =
            is_folded || document.raw(below).trim_start().starts_with("<details") || !is_templates && has_quote();
        (!is_quoted && !authorship.is_generated(line.content)).then_some(NoteHeading { label, below, is_named })
    };
    document.lines.iter().enumerate().filter_map(candidate).take(MOST_HEADINGS).filter_map(heading).collect()
}

impl NoteHeading {
    /// Whether `line` starts something else, when the note began on the heading's own line.
    pub fn is_left_by(&self, reading: Reading<'_>, line: &Line) -> bool {
        let own = reading.document.line_at(self.below.start);
        line.bulleted && line.depth <= own.depth
            || !line.bulleted
                && reading.document.label(line).is_some_and(|label| reading.document.words_in(label.name).len() <= 3)
    }
}
