//! The demands on everything but boxes: the template, its sections, an issue, the title and a screenshot.

use super::cue::{DemandCue, Demands, Setting};
use super::reader::{Reader, evidence};
use super::statement::Statement;
use super::trigger::Reach;
use crate::language::{
    CONSEQUENCE, EXAMPLE, NO_EXCEPTION, NO_ISSUE, NOT_APPLICABLE, OTHER_TRACKER, REQUEST, SCREENSHOT,
};
use crate::template::ask::{About, Asks};
use crate::template::evidence::Evidence;
use crate::template::requirement::{Target, Trigger, Wants};
use crate::template::section::TemplateSection;

impl Reader<'_> {
    /// A section whose own heading or guidance says outright that it is required.
    pub fn read_required_sections(&mut self) {
        for (index, section) in self.sections.iter().enumerate() {
            let Some((cue, text)) = section.evidence.clue().and_then(|clue| Some((clue.id, clue.demand.clone()?)))
            else {
                continue;
            };
            let own = self
                .since_line(self.document.line_index(section.start))
                .iter()
                .take_while(|one| one.section == Some(index));
            let line =
                own.clone().find(|statement| statement.text == text).map_or(section.line, |statement| statement.line);
            let (name, evidence) = (self.document.phrasing(&section.name), Evidence::Sentence { cue, text });
            self.add(section_target(index, section), &Reach::All, evidence.clone(), line);
            if SCREENSHOT.is_in(&name) {
                self.add(
                    Target::Screenshot { section: Some(index), may_excuse: !NO_EXCEPTION.is_in(&name) },
                    &Reach::All,
                    evidence,
                    line,
                );
            } else if section.asks == Asks::Issue && !own.clone().any(|statement| OTHER_TRACKER.is_in(&statement.words))
            {
                self.add(
                    Target::Issue { may_disclaim: self.allows_no_issue(Some(index)) },
                    &Reach::All,
                    evidence,
                    line,
                );
            }
        }
    }

    pub fn read_sentences(&mut self) {
        for statement in self.statements {
            let is_here = |cue: &&DemandCue| match cue.r#in {
                Setting::Anywhere => statement.item.is_none(),
                Setting::Section => statement.item.is_none() && statement.section.is_some(),
                Setting::Box => statement.item.is_some() && cue.demands == Demands::Explanation,
                Setting::List => false,
            };
            for cue in self.cues.iter().filter(is_here).filter(|cue| cue.find(&statement.words).is_some()) {
                self.read_sentence(cue, statement);
            }
        }
    }

    fn read_sentence(&mut self, cue: &DemandCue, statement: &Statement) {
        // What is said of the whole template holds wherever it stands.
        let is_local = matches!(cue.demands, Demands::Issue | Demands::Screenshot | Demands::Disclosure);
        let outer = if is_local { self.triggers().reach_of_section(statement.section) } else { Reach::All };
        let (reach, evidence, line) = (self.reach(cue, statement, &outer), evidence(cue, statement), statement.line);
        let sections = self.sections.iter().enumerate();
        let targets: Vec<Target> = match cue.demands {
            Demands::Template => vec![Target::Template],
            // One such sentence is enough, which also keeps the work linear.
            Demands::AllAnswers | Demands::AllHeadings if !matches!(reach, Reach::All) || !self.seen.insert(cue.id) => {
                return;
            }
            Demands::AllAnswers => {
                self.all_answers.get_or_insert((evidence.clone(), line));
                let is_group =
                    |index: usize| self.sections.get(index + 1).is_some_and(|next| next.enclosing == Some(index));
                let asked = sections.filter(|(index, section)| {
                    !section.is_optional()
                        && section.asks.wants_words()
                        && (section.has_own_prompt || !is_group(*index))
                });
                asked.map(|(index, section)| section_target(index, section)).chain([Target::Template]).collect()
            }
            Demands::AllHeadings => {
                let headings = sections.filter(|(_, section)| !section.is_label() && section.asks != Asks::Nothing);
                headings
                    .map(|(index, _)| Target::Section { index, wants: Wants::Presence })
                    .chain([Target::Template])
                    .collect()
            }
            Demands::Section => {
                statement.section.map(|index| section_target(index, &self.sections[index])).into_iter().collect()
            }
            Demands::Disclosure if !self.seen.insert(cue.id) => return,
            Demands::Disclosure => {
                let mut on_ai =
                    sections.filter(|(_, section)| section.about == Some(About::Ai) && !section.is_optional());
                on_ai.next().map(|(index, section)| section_target(index, section)).into_iter().collect()
            }
            Demands::Explanation => return self.read_explanation(statement, &reach, evidence),
            Demands::Issue => vec![Target::Issue { may_disclaim: self.allows_no_issue(statement.section) }],
            Demands::Title => vec![Target::Title],
            Demands::Screenshot => {
                vec![Target::Screenshot {
                    section: statement.section,
                    may_excuse: !NO_EXCEPTION.is_in(&statement.words),
                }]
            }
            Demands::Box | Demands::AllBoxes | Demands::BoxesStay | Demands::AnyBox | Demands::OneBox => Vec::new(),
        };
        targets.into_iter().for_each(|target| self.add(target, &reach, evidence.clone(), line));
    }

    /// "If yes, describe it", or a box that says "details below".
    fn read_explanation(&mut self, statement: &Statement, reach: &Reach, evidence: Evidence) {
        let reach = statement.item.map_or(reach.clone(), |item| Reach::Some(Trigger::Ticked(item)));
        let Some(index) = statement.section.filter(|_| matches!(reach, Reach::Some(_))) else { return };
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
        self.add(target, &reach, evidence, statement.line);
    }

    /// Whether the text near a demand for an issue says how to say that there is none.
    fn allows_no_issue(&self, section: Option<usize>) -> bool {
        const MOST_READ: usize = 30;
        let start = section.map_or(0, |index| self.document.line_index(self.sections[index].start));
        let mut near =
            self.since_line(start).iter().take_while(|statement| statement.section == section).take(MOST_READ);
        near.any(|statement| {
            let words = &statement.words;
            (REQUEST | EXAMPLE).is_in(words) && !CONSEQUENCE.is_in(words) && (NOT_APPLICABLE | NO_ISSUE).is_in(words)
                || statement.text.to_lowercase().contains("\"none\"")
        })
    }
}

/// Boxes have demands of their own, so a section that holds nothing else only has to stay.
fn section_target(index: usize, section: &TemplateSection) -> Target {
    let wants_answer = section.asks.wants_words() && !section.is_optional();
    Target::Section { index, wants: if wants_answer { Wants::Answer } else { Wants::Presence } }
}
