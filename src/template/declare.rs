//! Applies config's rows to a template.

use rustc_hash::FxHashSet;

use super::ask::{Asks, Need};
use super::evidence::Evidence;
use super::requirement::{Requirement, Target, Wants};
use super::{Template, checklist, nesting};
use crate::text::level::Level;

/// One thing that config says of a template. Every key of `[template]` that names a section or a box becomes some.
pub enum Row {
    /// With no trigger, it takes the place of what the template says of its target.
    Require(Requirement),
    /// Takes back what the template, and any earlier row, asks of this.
    Waive(Spot),
}

/// What a row can speak of. An index is into the template's sections or its boxes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Spot {
    Section(usize),
    Box(usize),
    /// All the boxes of this section.
    BoxesOf(usize),
    /// Any choice among the boxes of this section.
    ChoiceIn(usize),
    /// Any choice that has this box among its options.
    ChoiceWith(usize),
    Picture,
}

impl Template {
    /// Leaves only what the directives say.
    pub fn forget_guesses(&mut self) {
        self.is_literal = true;
        self.requirements.retain(Requirement::is_declared);
        for section in self.sections.iter_mut().filter(|section| !section.is_declared() && section.asks.wants_words()) {
            section.set(Need::Optional, Evidence::NotInferred);
        }
    }

    pub fn declare(&mut self, rows: Vec<Row>) {
        // From the last, since a later row has its say over an earlier one.
        let (mut waived, mut replaced, mut declared) = (FxHashSet::default(), FxHashSet::default(), Vec::new());
        for row in rows.into_iter().rev() {
            match row {
                Row::Waive(place) => drop(waived.insert(place)),
                Row::Require(row) if self.places_of(&row).any(|place| waived.contains(&place)) => {}
                Row::Require(row) => {
                    if row.trigger.is_none() {
                        replaced.extend(self.replaced_by(&row));
                    }
                    declared.push(row);
                }
            }
        }
        let is_waived = self.settle_needs(&waived, &declared);
        let mut requirements = std::mem::take(&mut self.requirements);
        requirements.retain(|own| {
            let is_taken_along = !own.is_declared() && self.section_of(own).is_some_and(|index| is_waived[index]);
            !is_taken_along && self.places_of(own).all(|place| !waived.contains(&place) && !replaced.contains(&place))
        });
        let mut seen = FxHashSet::default();
        for mut row in
            declared.into_iter().rev().filter(|row| seen.insert((row.target.clone(), row.trigger.clone(), row.unmet)))
        {
            row.line = match row.target {
                Target::Box { index, .. } => self.boxes[index].line,
                _ => self.section_of(&row).map_or(0, |index| self.sections[index].line),
            };
            requirements.push(row);
        }
        requirements.sort_by_key(|requirement| requirement.line);
        self.requirements = requirements;
    }

    /// Marks the sections and boxes that rows speak of. The result says which sections are waived, with all in them.
    fn settle_needs(&mut self, waived: &FxHashSet<Spot>, declared: &[Requirement]) -> Vec<bool> {
        for place in waived {
            match *place {
                Spot::Section(index) => self.sections[index].set(Need::Optional, Evidence::Config),
                Spot::Box(index) => self.boxes[index].optional = true,
                _ => {}
            }
        }
        let is_waived = nesting::pass_on_optional(&mut self.sections);
        let unconditional = || declared.iter().filter(|row| row.trigger.is_none()).map(|row| &row.target);
        for target in unconditional() {
            match *target {
                Target::Section { index, wants: Wants::Presence } if self.sections[index].asks.wants_words() => {
                    self.sections[index].set(Need::Optional, Evidence::Config);
                }
                // Its own row reports it, so a list that wants every tick does not.
                Target::Box { index, wants: Wants::Answer, .. } => self.boxes[index].optional = true,
                Target::Choice { section: Some(index), .. } => self.sections[index].asks = Asks::Ticks,
                _ => {}
            }
        }
        for target in unconditional() {
            if let Target::Section { index, wants: Wants::Answer } = *target {
                self.sections[index].set(Need::Required, Evidence::Config);
            }
        }
        is_waived
    }

    /// Each place by which a row can speak of this requirement.
    fn places_of<'r>(&self, requirement: &'r Requirement) -> impl Iterator<Item = Spot> + use<'r> {
        let section = self.section_of(requirement);
        let (own, options): ([Option<Spot>; 2], &[usize]) = match &requirement.target {
            Target::Section { index, .. } => ([Some(Spot::Section(*index)), None], &[]),
            Target::Box { index, .. } if requirement.evidence == Evidence::Config => {
                ([Some(Spot::Box(*index)), None], &[])
            }
            Target::Box { index, .. } => ([Some(Spot::Box(*index)), section.map(Spot::BoxesOf)], &[]),
            Target::Choice { boxes, .. } => ([section.map(Spot::ChoiceIn), section.map(Spot::BoxesOf)], boxes),
            Target::Screenshot { .. } => ([Some(Spot::Picture), None], &[]),
            _ => ([None, None], &[]),
        };
        own.into_iter().flatten().chain(options.iter().copied().map(Spot::ChoiceWith))
    }

    fn replaced_by(&self, row: &Requirement) -> Vec<Spot> {
        match row.target {
            Target::Section { index, wants: Wants::Presence } => vec![Spot::Section(index), Spot::BoxesOf(index)],
            // A tick answers the section, so a lower level would be of no use while its choice kept a higher one.
            Target::Section { index, .. } if row.unmet != Level::Error => {
                vec![Spot::Section(index), Spot::ChoiceIn(index)]
            }
            Target::Section { index, .. } => vec![Spot::Section(index)],
            Target::Box { index, .. } => vec![Spot::Box(index)],
            Target::Choice { section: Some(index), .. } => vec![Spot::BoxesOf(index)],
            Target::Screenshot { .. } => vec![Spot::Picture],
            _ => Vec::new(),
        }
    }

    /// The indices of the boxes in the section at `index`.
    pub fn boxes_in(&self, index: usize) -> impl Iterator<Item = usize> {
        checklist::in_section(&self.boxes, &self.sections, index)
    }
}
