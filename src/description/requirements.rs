//! Whether a description meets each of its template's demands.

use super::Description;
use super::boxes::{is_ticked, is_waived};
use super::sections::Section;
use crate::facts::{PullRequest, UnknownFact, is_conventional};
use crate::language::YES;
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
            Target::Issue { may_disclaim } => {
                self.has_an_issue(pull_request) || may_disclaim && self.disclaims_an_issue()
            }
            Target::Title => is_conventional(pull_request.title.as_deref().ok_or(UnknownFact::Title)?),
            Target::Screenshot { section, may_excuse } => {
                self.shows_a_picture() || may_excuse && self.excuses_a_picture(section)
            }
        })
    }

    /// Whether the description names an issue, or one is linked in the sidebar.
    pub fn has_an_issue(&self, pull_request: &PullRequest) -> bool {
        self.names_an_issue() || pull_request.linked.as_ref().is_some_and(|linked| !linked.is_empty())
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
}
