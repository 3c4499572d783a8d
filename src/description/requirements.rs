//! Whether a description meets each of its template's demands.

use super::Description;
use super::boxes::{is_ticked, is_waived};
use super::closing::KeywordForm;
use super::sections::Section;
use crate::facts::{ConventionalTitle, PullRequest, UnknownFact};
use crate::language::{NEGATION, NONE, NOT_APPLICABLE, NOTHING_TO_SHOW, SCREENSHOT, VIDEO_HOST, YES};
use crate::markdown::Line;
use crate::template::{Requirement, Target, Trigger, Wants};
use crate::text::span::Span;

impl Description<'_> {
    /// `index` is into the template's demands.
    pub fn meets(&self, index: usize, pull_request: &PullRequest) -> Result<bool, UnknownFact> {
        Ok(match self.template.requirements[index].target {
            Target::Template if self.template.sections.is_empty() => {
                self.template.own.shared_lines(&self.document).0 > 0
            }
            Target::Template => self.places.iter().any(Option::is_some),
            Target::Section { index, wants } => self.section_for(index).is_some_and(|section| match wants {
                Wants::Presence => true,
                Wants::Answer => section.answer.is_some(),
                Wants::Words => self.authorship.words_in(section.content()) > usize::from(self.says_yes(section)),
            }),
            Target::Box { index, wants_tick, may_waive } => self.boxes[index].as_ref().is_some_and(|checkbox| {
                !wants_tick
                    || is_ticked(Some(checkbox))
                    || may_waive && is_waived(&self.document, &self.template.boxes[index], checkbox)
            }),
            Target::Choice { .. } => self.checklists.iter().any(|list| list.demand == index && list.is_met),
            Target::Issue { .. } => {
                self.names_an_issue() || pull_request.linked.as_ref().is_some_and(|linked| !linked.is_empty())
            }
            Target::Title => {
                let title = pull_request.title.as_deref().ok_or(UnknownFact::Title)?;
                ConventionalTitle::parse(title).is_some() || title.starts_with("Revert \"")
            }
            Target::Screenshot { section, may_excuse } => {
                self.shows_a_picture() || may_excuse && self.excuses_a_picture(section)
            }
        })
    }

    /// Whether a condition holds. Those of config are for the caller to test, and never hold here.
    pub fn is_triggered(&self, trigger: &Trigger, pull_request: &PullRequest) -> Result<bool, UnknownFact> {
        Ok(match trigger {
            Trigger::Ticked(index) => is_ticked(self.boxes[*index].as_ref()),
            Trigger::Yes(index) => self.section_for(*index).is_some_and(|section| self.says_yes(section)),
            Trigger::Label(name) => pull_request
                .labels
                .as_ref()
                .ok_or(UnknownFact::Labels)?
                .iter()
                .any(|label| label.eq_ignore_ascii_case(name)),
            Trigger::Folder(folder) => {
                pull_request.files.as_ref().ok_or(UnknownFact::Files)?.iter().any(|path| path.starts_with(folder))
            }
            Trigger::Config(_) => false,
        })
    }

    /// Where the thing that is demanded stands in the description: its box, or its section's heading.
    pub fn place_of(&self, demand: &Requirement) -> Option<Span> {
        match demand.target {
            Target::Box { index, .. } => self.boxes[index].map(|checkbox| checkbox.span),
            _ => Some(self.section_for(self.template.section_of(demand)?)?.heading),
        }
    }

    /// The description's section for the template's section at `index`.
    pub fn section_for(&self, index: usize) -> Option<&Section<'_>> {
        self.places[index].map(|place| &self.sections[place])
    }

    /// Whether the first of the author's words in the section is "yes".
    pub(super) fn says_yes(&self, section: &Section<'_>) -> bool {
        let is_said = |span: Span| self.authorship.words_in(span) > 0 && !self.document.line_at(span.start).boxed;
        let first = self.document.words_in(section.own).iter().find(|word| is_said(word.span));
        first.is_some_and(|word| word.span.len() > 1 && YES.is(&self.document.phrasing(self.document.raw(word.span))))
    }

    /// A miswritten reference counts, since mending that is another matter.
    fn names_an_issue(&self) -> bool {
        let is_own = |span: Span| !self.authorship.is_templates(span);
        self.references.iter().any(|reference| is_own(reference.span) && !self.is_the_templates_example(reference.span))
            || self.keywords.iter().any(|keyword| keyword.form == KeywordForm::Miswritten && is_own(keyword.span))
    }

    /// `Closes: #1234` as a heading has the template's number, although its words look like an answer.
    fn is_the_templates_example(&self, reference: Span) -> bool {
        self.template.own.has_line(self.document.line_at(reference.start))
    }

    pub fn shows_a_picture(&self) -> bool {
        let Self { document, authorship, .. } = self;
        let is_own = |span: Span| authorship.words_in(span) > 0;
        let leads_to_one = |line: &Line| {
            let mut addresses = document.raw(line.span).split([' ', '(', '"']).filter(|token| token.contains("://"));
            is_own(line.span) && addresses.any(|address| VIDEO_HOST.is_in(&document.phrasing(address)))
        };
        document.images.iter().any(|image| is_own(image.span) && !image.url.is_empty())
            || document.lines.iter().any(leads_to_one)
    }

    /// `N/A` in the section, "no visible change" anywhere, or a ticked box that says so.
    pub fn excuses_a_picture(&self, section: Option<usize>) -> bool {
        let Self { document, authorship, .. } = self;
        let is_for_pictures = |own: &&Section<'_>| {
            section.is_some() && own.template_index == section
                || SCREENSHOT.is_in(&document.phrasing(&own.template_section.name))
        };
        let has_reason = |section: &Section<'_>| {
            let first = document.words_in(section.content()).iter().find(|word| authorship.words_in(word.span) > 0);
            let said = first.map(|word| {
                document.phrasing(document.raw(Span::new(word.span.start, document.line_at(word.span.start).span.end)))
            });
            said.is_some_and(|said| (NONE | NOT_APPLICABLE | NEGATION).is_in(&said))
        };
        let mut lines = document.lines.iter().filter(|line| authorship.touches(line.span));
        self.sections.iter().filter(is_for_pictures).any(has_reason)
            || lines.any(|line| NOTHING_TO_SHOW.is_in(&document.phrasing(document.raw(line.content))))
    }
}
