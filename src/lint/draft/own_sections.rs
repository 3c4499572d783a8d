//! Finds the template's section that asks what a heading of the author's own answers.

use super::assembly::Assembly;
use super::layout::{is_folded, whole_lines};
use crate::description::{Description, Section};
use crate::language::{DESCRIPTION, ISSUE, PLAIN_HEADING, RELEASE_NOTE, SCREENSHOT, TESTING, WHY};
use crate::markdown::{LabelStyle, LineKind};
use crate::template::{About, Asks, Heading, Holds, TemplateSection};
use crate::text::span::Span;

/// What a section asks, whatever it is called.
#[derive(Clone, Copy, PartialEq)]
enum Question {
    Why,
    About(About),
    Issue,
    ReleaseNote,
    Picture,
}

/// A section of the author's own, and where its text belongs.
pub(super) struct Match {
    /// An index into the template's sections.
    pub home: usize,
    /// Whole lines, with the heading.
    pub span: Span,
    /// Where the text below the heading starts.
    pub text_start: usize,
}

impl Assembly<'_> {
    /// In the order of the text. Each of the template's sections takes at most one, and only if it has no answer yet.
    pub fn match_own_sections(&self) -> Vec<Match> {
        let (written, blank) = (self.written.text, self.blank.text);
        let is_open = |section: &&Section<'_>| {
            let own = section.template_index.and_then(|index| written.section_for(index));
            !matches!(section.template_section.asks, Asks::Nothing | Asks::Command | Asks::ReleaseNote)
                && own.is_none_or(|own| written.authorship.words_in(own.own) == 0)
        };
        let mut open: Vec<(&Section<'_>, Question)> = blank
            .sections
            .iter()
            .filter(is_open)
            .filter_map(|section| Some((section, question(blank, &section.template_section)?)))
            .collect();
        open.sort_by_key(|(section, _)| {
            (section.template_section.asks == Asks::Ticks, section.template_section.holds != Some(Holds::Description))
        });
        let mut matches = Vec::new();
        for own in written.sections.iter().filter(|own| own.template_index.is_none() && own.answer.is_some()) {
            let Some(asked) = own_question(written, own).filter(|_| self.written.is_free(own.heading)) else {
                continue;
            };
            let takes_any_prose = |section: &Section<'_>| {
                asked == Question::About(About::Change) && section.template_section.holds == Some(Holds::Description)
            };
            let same = open.iter().position(|(_, question)| *question == asked);
            let Some(found) = same.or_else(|| open.iter().position(|(section, _)| takes_any_prose(section))) else {
                continue;
            };
            let (section, _) = open.remove(found);
            let Some(home) = section.template_index.filter(|_| !is_folded(blank, section)) else { continue };
            let document = &written.document;
            let line = document.line_at(own.span.start);
            let heading_end = document
                .line_at(line.span.end + usize::from(matches!(line.kind, LineKind::Underlined { .. })))
                .span
                .end;
            let text_start =
                if document.content(own.label.rest).is_empty() { heading_end } else { own.label.rest.start };
            matches.push(Match { home, span: whole_lines(written, own.span), text_start });
        }
        matches
    }

    /// Cuts the matched sections out, and gives each one's text with its home. One inside another goes first.
    pub fn take_matches(&mut self, matches: &[Match]) -> Vec<(usize, String)> {
        let take = |found: &Match| {
            let text = self.written.take(Span::new(found.text_start.min(found.span.end), found.span.end));
            self.written.take(Span::new(found.span.start, found.text_start));
            self.replaced.push(Span::new(found.span.start, found.text_start));
            (found.home, text.trim_start_matches(' ').to_owned())
        };
        matches.iter().rev().map(take).collect()
    }
}

/// A heading that tells something itself, such as `Not tested` or one with a link, has none, and so is never dropped.
fn own_question(written: &Description<'_>, own: &Section<'_>) -> Option<Question> {
    let document = &written.document;
    let head = Heading { line: document.line_index(own.span.start), label: own.label };
    let asked = TemplateSection::from_heading(document, &head);
    let names = DESCRIPTION | TESTING | RELEASE_NOTE | SCREENSHOT | ISSUE | PLAIN_HEADING;
    let typed = document.raw(Span::new(own.span.start, own.label.rest.start));
    let is_only_a_name = document.phrasing(typed.trim_start_matches(|c: char| !c.is_alphabetic())).is_only(names);
    question(written, &asked)
        .filter(|_| is_only_a_name && own.label.style != LabelStyle::Summary && written.template.name.is_some())
}

fn question(text: &Description<'_>, asked: &TemplateSection) -> Option<Question> {
    let name = text.document.phrasing(&asked.name);
    match asked.about {
        _ if asked.holds == Some(Holds::ReleaseNote) => Some(Question::ReleaseNote),
        _ if asked.asks == Asks::Issue => Some(Question::Issue),
        Some(About::Change) if WHY.starts(&name) => Some(Question::Why),
        Some(about) => Some(Question::About(about)),
        None => SCREENSHOT.is_in(&name).then_some(Question::Picture),
    }
}
