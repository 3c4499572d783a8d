//! What config changes in a template's sections, boxes and demands.

use super::Template;
use super::ask::{Asks, Choose, Need};
use super::evidence::Evidence;
use super::nesting;
use super::requirement::{Requirement, Target, Trigger, Wants};
use crate::language::{Languages, NormalizedText};

impl Template {
    /// Makes a section required or optional, in place of whatever the template says of it.
    pub fn declare(&mut self, index: usize, need: Need) {
        self.sections[index].set(need, Evidence::Config);
        self.requirements.retain(|demand| !matches!(demand.target, Target::Section { index: own, .. } if own == index));
        if need == Need::Required {
            self.require(Target::Section { index, wants: Wants::Answer }, None);
        }
    }

    /// An optional section takes along its subsections, and what the template demands in any of them.
    pub fn pass_on_optional(&mut self) {
        let is_waived = nesting::pass_on_optional(&mut self.sections);
        let mut demands = std::mem::take(&mut self.requirements);
        demands.retain(|demand| demand.is_declared() || !self.section_of(demand).is_some_and(|index| is_waived[index]));
        self.requirements = demands;
    }

    /// Config speaks of all of a section's boxes together.
    pub fn declare_choice(&mut self, index: usize, choose: Choose) {
        let (section, mut demands) = (Some(index), std::mem::take(&mut self.requirements));
        demands.retain(|demand| {
            !matches!(demand.target, Target::Box { .. } | Target::Choice { .. }) || self.section_of(demand) != section
        });
        self.requirements = demands;
        self.sections[index].asks = Asks::Ticks;
        let boxes = (0..self.boxes.len()).filter(|&item| self.boxes[item].section == section).collect();
        self.require(Target::Choice { section, boxes, choose }, None);
    }

    /// The boxes whose words start with those of `name`.
    pub fn boxes_called(&self, name: &str) -> Vec<usize> {
        let words = |text: &str| NormalizedText::new(text, Languages::ENGLISH).as_str().to_owned();
        let start = words(name);
        (0..self.boxes.len())
            .filter(|&index| !start.is_empty() && words(&self.boxes[index].text).starts_with(&start))
            .collect()
    }

    /// Takes back any demand that the box be there or be ticked.
    pub fn excuse_box(&mut self, index: usize) {
        self.boxes[index].optional = true;
        self.requirements.retain(|demand| !matches!(demand.target, Target::Box { index: own, .. } if own == index));
    }

    /// Adds a demand of config's.
    pub fn require(&mut self, target: Target, trigger: Option<Trigger>) {
        let mut demand = Requirement::new(target, trigger, Evidence::Config, 0);
        demand.line = match demand.target {
            Target::Box { index, .. } => self.boxes[index].line,
            _ => self.section_of(&demand).map_or(0, |index| self.sections[index].line),
        };
        self.requirements.insert(self.requirements.partition_point(|other| other.line <= demand.line), demand);
    }
}
