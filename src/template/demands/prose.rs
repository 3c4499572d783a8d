//! The demands on everything but boxes: the template, its sections, an issue, the title and a screenshot.

use super::reader::{Ground, Reader};
use super::trigger::{Reach, Statement};
use crate::language::{
    CONDITION, EVERY_SECTION, EXAMPLE, FOR_OTHERS, GIVING, MUST, NO_EXCEPTION, NO_ISSUE, NONE, NOT_APPLICABLE, OR,
    OTHER_TRACKER, PASSIVE, REQUEST, REQUIRED, SCREENSHOT, THIS_SECTION,
};
use crate::template::ask::{About, Asks};
use crate::template::evidence::Evidence;
use crate::template::requirement::{Target, Trigger, Wants};
use crate::template::sentences::{Force, Meaning, Reading};
use crate::text::span::Span;

impl Reader<'_> {
    /// What follows from a section's being required, or from its asking about AI.
    pub fn read_sections(&mut self) {
        for (index, section) in self.sections.iter().enumerate() {
            if let Some((evidence, line)) =
                section.evidence.clue().filter(|_| section.asks != Asks::Nothing).and_then(|clue| clue.demand.clone())
            {
                let (name, ground) =
                    (self.document.phrasing(&section.name), Ground { evidence: *evidence, reach: Reach::All, line });
                let implied = match section.asks {
                    _ if SCREENSHOT.is_in(&name) => {
                        Some(Target::Screenshot { section: Some(index), may_excuse: !NO_EXCEPTION.is_in(&name) })
                    }
                    Asks::Issue => self.issue_target(Some(index), self.of_section(Some(index))),
                    _ => None,
                };
                self.section_target(index).into_iter().chain(implied).for_each(|target| self.add(target, &ground));
            }
            // Where the template gives the words for "none", everybody has something to say.
            if section.about == Some(About::Ai)
                && section.asks == Asks::Text
                && !section.is_waived()
                && let Some(statement) = self
                    .of_section(Some(index))
                    .find(|statement| self.offers_none(statement) && !FOR_OTHERS.is_in(&statement.words))
            {
                let evidence = Evidence::Sentence { cue: "words-for-no-ai", text: statement.text.clone() };
                self.add(
                    Target::Section { index, wants: Wants::Answer },
                    &Ground { evidence, reach: Reach::All, line: statement.line },
                );
            }
        }
    }

    pub fn read_sentences(&mut self) {
        for statement in self.statements {
            statement.readings.iter().for_each(|reading| self.read_sentence(statement, reading));
        }
    }

    fn read_sentence(&mut self, statement: &Statement<'_>, reading: &Reading) {
        // What is said of the whole template holds wherever it stands.
        let is_local = matches!(reading.meaning, Meaning::Issue | Meaning::Screenshot | Meaning::Disclosure);
        let ground = self.ground(
            statement,
            reading,
            &if is_local { self.triggers().reach_of_place(statement) } else { Reach::All },
        );
        let (sections, own) = (self.sections.iter().enumerate(), statement.section);
        let targets: Vec<Target> = match reading.meaning {
            Meaning::Template => vec![Target::Template],
            // Some languages have one word for a section and an item. Above boxes, it means those.
            Meaning::AllAnswers
                if statement.means(&[Meaning::AllBoxes]).is_some()
                    && !statement.words.is_english()
                    && own.is_some_and(|index| self.sections[index].asks == Asks::Ticks) =>
            {
                return;
            }
            // One such sentence is enough, which also keeps the work linear.
            Meaning::AllAnswers | Meaning::AllHeadings | Meaning::Disclosure
                if !matches!(ground.reach, Reach::All) || !self.seen.insert(reading.cue) =>
            {
                return;
            }
            Meaning::AllAnswers => {
                self.all_answers.get_or_insert(ground.clone());
                let is_group =
                    |index: usize| self.sections.get(index + 1).is_some_and(|next| next.enclosing == Some(index));
                let asked = sections.filter(|(index, section)| {
                    !section.is_optional()
                        && section.asks.wants_words()
                        && (section.has_own_prompt || !is_group(*index))
                });
                asked
                    .map(|(index, _)| Target::Section { index, wants: Wants::Answer })
                    .chain([Target::Template])
                    .collect()
            }
            Meaning::AllHeadings => {
                let headings = sections.filter(|(index, section)| {
                    !section.is_label() && section.asks != Asks::Nothing && !self.may_be_deleted(*index)
                });
                headings
                    .map(|(index, _)| Target::Section { index, wants: Wants::Presence })
                    .chain([Target::Template])
                    .collect()
            }
            Meaning::Answer if matches!(ground.reach, Reach::Some(_)) => Vec::from_iter(
                own.filter(|&index| !matches!(self.sections[index].asks, Asks::Ticks | Asks::ReleaseNote))
                    .map(|index| Target::Section { index, wants: Wants::Answer }),
            ),
            Meaning::Named => {
                self.sections_named_in(statement).map(|index| Target::Section { index, wants: Wants::Answer }).collect()
            }
            Meaning::Stays => Vec::from_iter(own.and_then(|index| self.section_target(index))),
            Meaning::Disclosure => {
                let mut on_ai =
                    sections.filter(|(_, section)| section.about == Some(About::Ai) && !section.is_optional());
                Vec::from_iter(on_ai.next().and_then(|(index, _)| self.section_target(index)))
            }
            Meaning::Explanation => return self.read_explanation(statement, ground),
            Meaning::Issue => Vec::from_iter(self.issue_target(own, [statement].into_iter())),
            Meaning::Title => vec![Target::Title],
            Meaning::Screenshot => {
                vec![Target::Screenshot { section: own, may_excuse: !NO_EXCEPTION.is_in(&statement.words) }]
            }
            _ => return,
        };
        targets.into_iter().for_each(|target| self.add(target, &ground));
    }

    /// "If yes, describe it", or a box that says "details below".
    fn read_explanation(&mut self, statement: &Statement<'_>, mut ground: Ground) {
        ground.reach = statement.item.map_or(ground.reach, |item| Reach::Some(Trigger::Ticked(item)));
        let Some(index) = statement.section.filter(|_| matches!(ground.reach, Reach::Some(_))) else { return };
        let is_last_box =
            statement.item.is_some_and(|item| self.items.get(item + 1).is_none_or(|next| next.section != Some(index)));
        let is_detail = |&next: &usize| {
            is_last_box && self.sections[next].is_label() && self.sections[next].enclosing == Some(index)
        };
        let details: Vec<usize> = (index + 1..self.sections.len()).take_while(is_detail).collect();
        let target = match details.first() {
            Some(&first) => Target::Section { index: first, wants: Wants::Answer },
            None if SCREENSHOT.is_in(&statement.words) => Target::Screenshot { section: Some(index), may_excuse: true },
            None => Target::Section { index, wants: Wants::Words },
        };
        self.details.extend(details);
        self.add(target, &ground);
    }

    /// As in "The Testing section is required". In its own section, "A rollback plan is required" is enough.
    fn sections_named_in(&self, statement: &Statement<'_>) -> impl Iterator<Item = usize> {
        const MOST_COMPARED: usize = 40;
        let words = &statement.words;
        let subject = words.spans_of(MUST | REQUIRED).next().map_or("", |modal| &words.as_str()[..modal.start]);
        let (subject, says_section) = (format!(" {subject}"), (THIS_SECTION | EVERY_SECTION).is_in(words));
        let candidates = if says_section {
            0..self.sections.len().min(MOST_COMPARED)
        } else {
            statement.section.map_or(0..0, |own| own..own + 1)
        };
        candidates.filter(move |&index| {
            let name = self.document.phrasing(&self.sections[index].name);
            let after =
                subject.split_once(&format!(" {} ", name.as_str())).map(|(_, after)| self.document.phrasing(after));
            self.sections[index].asks == Asks::Text && after.is_some_and(|after| says_section || PASSIVE.is(&after))
        })
    }

    /// Boxes have demands of their own, so a section that holds nothing else only has to stay.
    fn section_target(&self, index: usize) -> Option<Target> {
        let wants_answer = self.sections[index].asks.wants_words() && !self.sections[index].is_optional();
        let wants = if wants_answer { Wants::Answer } else { Wants::Presence };
        let only_leads_on = self.sections[index].is_label() && self.sections[index].asks == Asks::Ticks;
        (wants_answer || !only_leads_on && !self.may_be_deleted(index)).then_some(Target::Section { index, wants })
    }

    /// A section's own waiver beats a demand on all sections.
    fn may_be_deleted(&self, index: usize) -> bool {
        self.sections[index].is_optional()
            && self.of_section(Some(index)).any(|statement| statement.means(&[Meaning::MayBeDeleted]).is_some())
    }

    /// There is none where the `demanding` sentences ask only for another tracker's ticket.
    fn issue_target<'s>(
        &self,
        section: Option<usize>,
        demanding: impl Iterator<Item = &'s Statement<'s>>,
    ) -> Option<Target> {
        let trackers: Vec<_> = demanding.filter(|statement| OTHER_TRACKER.is_in(&statement.words)).collect();
        let or_ticket = self
            .of_section(section)
            .chain(trackers.iter().copied())
            .any(|statement| OTHER_TRACKER.is_in(&statement.words) && OR.is_in(&statement.words));
        let may_disclaim = self.of_section(section).any(|statement| {
            let is_threat = statement.readings.iter().any(|reading| reading.force == Force::Consequence);
            !is_threat
                && (self.offers_none(statement)
                    || (REQUEST | EXAMPLE).is_in(&statement.words) && NO_ISSUE.is_in(&statement.words))
        });
        (trackers.is_empty() || or_ticket).then_some(Target::Issue { may_disclaim, or_ticket })
    }

    /// Whether the sentence says how to say that there is nothing to tell, as `or write "None"` does.
    fn offers_none(&self, statement: &Statement<'_>) -> bool {
        let mut quoted = statement.text.split(['"', '“', '”', '`', '「', '」']).skip(1).step_by(2);
        let words = &statement.words;
        let follows_request = |span: Span| {
            words.spans_of(GIVING | EXAMPLE).take(8).any(|verb| {
                verb.end + 1 == span.start && !CONDITION.is(&self.document.phrasing(verb.of(words.as_str())))
            })
        };
        quoted.any(|text| NONE.starts(&self.document.phrasing(text)))
            || (REQUEST | EXAMPLE).is_in(words) && NOT_APPLICABLE.is_in(words)
            || words.spans_of(NONE).take(8).any(follows_request)
    }
}
