//! Whether a description shows a picture, or gives a reason for having none.

use super::Description;
use super::sections::Section;
use crate::language::{NEGATION, NOBODY, NONE, NOT_APPLICABLE, NOTHING_TO_SHOW, SCREENSHOT, VIDEO_HOST, VISIBLE};
use crate::markdown::{ByteKind, Line, starting_in};
use crate::text::span::Span;

impl Description<'_> {
    pub fn shows_a_picture(&self, within: Span) -> bool {
        let Self { document, authorship, .. } = self;
        let is_own = |span: Span| authorship.words_in(span) > 0;
        let leads_to_one = |line: &Line| {
            let mut addresses = document.raw(line.span).split([' ', '(', '"']).filter(|token| token.contains("://"));
            let is_video = |(run, kind): (Span, ByteKind)| {
                kind == ByteKind::Target
                    && ["<video", "<source"].iter().any(|tag| document.raw(run).contains(tag))
                    && document.raw(run).contains("src=")
            };
            is_own(line.span)
                && (addresses.any(|address| VIDEO_HOST.is_in(&document.phrasing(address)))
                    || document.runs(line.span).any(is_video))
        };
        let images = starting_in(&document.images, within, |image| image.span);
        images.iter().any(|image| is_own(image.span) && !image.url.is_empty())
            || document.lines_in(document.lines_of(within)).iter().any(leads_to_one)
    }

    /// `N/A` in a section for pictures or in the template's `section`, "no visible change" anywhere, or a ticked box that says so.
    pub fn excuses_a_picture(&self, within: Span, section: Option<usize>) -> bool {
        let Self { document, authorship, .. } = self;
        let is_for_pictures = |own: &&Section<'_>| {
            section.is_some() && own.template_index == section
                || within.covers(own.span) && SCREENSHOT.is_in(&document.phrasing(&own.template_section.name))
        };
        let has_reason = |section: &Section<'_>| {
            let first = document.words_in(section.content()).iter().find(|word| authorship.words_in(word.span) > 0);
            let said = first.map(|word| {
                document.phrasing(document.raw(Span::new(word.span.start, document.line_at(word.span.start).span.end)))
            });
            said.is_some_and(|said| {
                // "It cannot be shown" is a reason, and "the button does not overlap now" is none.
                let denies_a_picture = (NEGATION | NOBODY | NONE).is_in(&said) && (SCREENSHOT | VISIBLE).is_in(&said);
                NONE.strip(&said)
                    .is_some_and(|rest| said.starts_clause(said.as_str().len() - rest.len()) || rest.is_empty())
                    || NOT_APPLICABLE.is_in(&said)
                    || denies_a_picture
            })
        };
        let mut lines =
            document.lines_in(document.lines_of(within)).iter().filter(|line| authorship.touches(line.span));
        self.sections.iter().filter(is_for_pictures).any(has_reason)
            || lines.any(|line| NOTHING_TO_SHOW.is_in(&document.phrasing(document.raw(line.content))))
    }
}
