//! Whether a description meets each requirement.

use strum::{IntoStaticStr, VariantNames};

use super::Description;
use super::boxes::{is_ticked, is_waived};
use super::checklists::Checklist;
use super::sections::Section;
use crate::facts::{PullRequest, UnknownFact, is_conventional};
use crate::language::YES;
use crate::template::{About, Asks, Requirement, Target, TemplateSection, TextTest, Trigger, Wants};
use crate::text::span::Span;

/// How a requirement is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Fault {
    None,
    Unmet,
    /// Its section, its box or its list was deleted.
    Absent,
}

pub(super) fn of_own_headings(sections: &[Section<'_>]) -> Vec<Requirement> {
    let own = sections.iter().enumerate().filter(|(_, section)| section.template_index.is_none());
    own.filter_map(|(place, section)| Requirement::question(Target::Heading(place), &section.template_section))
        .collect()
}

/// Each `index` here counts the template's requirements, and then those of the author's own headings.
impl Description<'_> {
    pub fn requirement_count(&self) -> usize {
        self.template.requirements.len() + self.own_requirements.len()
    }

    pub fn requirement(&self, index: usize) -> &Requirement {
        let listed = &self.template.requirements;
        listed.get(index).unwrap_or_else(|| &self.own_requirements[index - listed.len()])
    }

    /// It does not ask whether the requirement's condition holds.
    pub fn fault(&self, index: usize, pull_request: &PullRequest) -> Result<Fault, UnknownFact> {
        let is_absent = match self.requirement(index).target {
            Target::Section { .. } | Target::Box { .. } | Target::Text { section: Some(_), .. } => {
                self.place_of(index).is_none()
            }
            Target::Choice { .. } => self.checklist(index).is_some_and(|list| list.is_gone),
            _ => false,
        };
        Ok(if self.meets(index, pull_request)? {
            Fault::None
        } else if is_absent {
            Fault::Absent
        } else {
            Fault::Unmet
        })
    }

    pub fn meets(&self, index: usize, pull_request: &PullRequest) -> Result<bool, UnknownFact> {
        let is_answered = |section: &Section<'_>| {
            section.answer.is_some() || section.template_section.asks == Asks::Issue && self.has_an_issue(pull_request)
        };
        Ok(match self.requirement(index).target {
            Target::Heading(place) => is_answered(&self.sections[place]),
            Target::Template if self.template.sections.is_empty() => {
                self.template.own.shared_lines(&self.document).0 > 0
            }
            Target::Template => self.places.iter().any(Option::is_some),
            Target::Section { index, wants } => self.section_for(index).is_some_and(|section| match wants {
                Wants::Presence => true,
                Wants::Answer => is_answered(section),
                // A trailer such as `Generated-by:` gives the details on AI, wherever it stands.
                Wants::Words => {
                    self.authorship.words_in(section.content()) > usize::from(self.says_yes(section))
                        || self.template.sections[index].about == Some(About::Ai)
                            && !self.authorship.disclosures.is_empty()
                }
            }),
            Target::Box { index, wants, may_waive } => self.boxes[index].as_ref().is_some_and(|checkbox| match wants {
                Wants::Presence => true,
                Wants::Answer => {
                    is_ticked(Some(checkbox))
                        || may_waive && is_waived(&self.document, &self.template.boxes[index], checkbox)
                }
                Wants::Words => self.authorship.words_in(checkbox.extent) > 0,
            }),
            Target::Choice { .. } => self.checklist(index).is_some_and(|list| list.is_met),
            Target::Issue { may_disclaim, or_ticket } => {
                self.has_an_issue(pull_request)
                    || or_ticket && self.reading().names_a_ticket(self.document.whole())
                    || may_disclaim && self.disclaims_an_issue()
            }
            Target::Title => is_conventional(pull_request.title.as_deref().ok_or(UnknownFact::Title)?),
            Target::Screenshot { section, may_excuse } => {
                // A template's sentence may stand anywhere, but a row names the section that the picture belongs in.
                let is_bound = section.is_some() && self.requirement(index).is_declared();
                let within = if is_bound { self.answer_of(index) } else { Some(self.document.whole()) };
                within.is_some_and(|span| {
                    self.shows_a_picture(span) || may_excuse && self.excuses_a_picture(span, section)
                })
            }
            Target::Text { test, .. } => self.answer_of(index).is_some_and(|span| match test {
                TextTest::MinWords(least) => self.authorship.words_in(span) >= least,
                TextTest::Matches(pattern) => self.template.patterns[pattern].is_match(self.typed(span).trim()),
            }),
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
            Trigger::Label { name, has_it } => {
                pull_request
                    .labels
                    .as_ref()
                    .ok_or(UnknownFact::Labels)?
                    .iter()
                    .any(|label| label.eq_ignore_ascii_case(name))
                    == *has_it
            }
            Trigger::Folder { path, is_inside } => pull_request
                .files
                .as_ref()
                .ok_or(UnknownFact::Files)?
                .iter()
                .any(|file| file.starts_with(path) == *is_inside),
            Trigger::Config(_) => false,
        })
    }

    /// Where the thing that is required stands in the description: its box, its list, or its section's heading.
    pub fn place_of(&self, index: usize) -> Option<Span> {
        match self.requirement(index).target {
            Target::Box { index, .. } => self.boxes[index].map(|checkbox| checkbox.span),
            Target::Choice { .. } => self.checklist(index)?.head,
            _ => Some(self.section_of(index)?.heading),
        }
    }

    /// All below the heading of the requirement's section, or the whole description if it names none.
    pub fn answer_of(&self, index: usize) -> Option<Span> {
        match self.template.section_of(self.requirement(index)) {
            Some(index) => self.section_for(index).map(Section::content),
            None => Some(self.document.whole()),
        }
    }

    /// The source of `span`, without its comments.
    fn typed(&self, span: Span) -> String {
        let (mut text, mut at) = (String::new(), span.start);
        for comment in self.document.comments_in(span) {
            text += self.document.raw(Span::new(at, comment.span.start));
            at = comment.span.end.min(span.end);
        }
        text + self.document.raw(Span::new(at, span.end))
    }

    /// The description's section that the requirement is about, or that should hold its boxes.
    pub fn section_of(&self, index: usize) -> Option<&Section<'_>> {
        match self.requirement(index) {
            Requirement { target: Target::Heading(place), .. } => Some(&self.sections[*place]),
            requirement => self.section_for(self.template.section_of(requirement)?),
        }
    }

    /// The same in the template, whether or not the description has it.
    pub fn template_section_of(&self, index: usize) -> Option<&TemplateSection> {
        let listed = self.template.section_of(self.requirement(index)).map(|index| &self.template.sections[index]);
        listed.or_else(|| Some(&self.section_of(index)?.template_section))
    }

    pub fn checklist(&self, index: usize) -> Option<&Checklist> {
        self.checklist_places.get(&index).map(|&place| &self.checklists[place])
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
