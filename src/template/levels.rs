//! The one table of levels: how severe it is to leave each requirement unmet, or to delete what it asks for.

use rustc_hash::FxHashSet;

use super::Template;
use super::ask::Need;
use super::requirement::{DemandKind, Requirement, Target, Wants};
use super::section::TemplateSection;
use crate::text::level::Level;

impl Requirement {
    /// What a section asks for where nothing demands an answer, if it asks for words at all.
    pub fn question(target: Target, section: &TemplateSection) -> Option<Self> {
        let (unmet, absent) = match section.need {
            Need::Required => (Level::Error, Level::Notice),
            Need::Unsure => (Level::Warning, Level::Off),
            Need::Optional => return None,
        };
        let question = || Self { unmet, absent, ..Self::new(target, None, section.evidence.clone(), section.line) };
        section.asks.wants_words().then(question)
    }
}

impl Template {
    /// Completes the list of requirements, once config has had its say. `enforced` has the kinds of demand that are errors.
    pub fn set_levels(&mut self, enforced: &[DemandKind]) {
        let mut demanded = FxHashSet::default();
        for demand in &mut self.requirements {
            let answered = match demand.target {
                Target::Section { index, wants: Wants::Answer } if demand.trigger.is_none() => Some(index),
                _ => None,
            };
            demanded.extend(answered);
            if !demand.is_declared() {
                demand.absent = if enforced.contains(&demand.kind()) { Level::Error } else { Level::Warning };
                let is_required = answered.is_some_and(|index| self.sections[index].demands_words());
                demand.unmet = if is_required { Level::Error } else { demand.absent };
            }
        }
        let others = self.sections.iter().enumerate().filter(|(index, _)| !demanded.contains(index));
        self.requirements.extend(others.filter_map(|(index, section)| {
            Requirement::question(Target::Section { index, wants: Wants::Answer }, section)
        }));
    }

    /// The requirements that are said outright. They come first, so each has the same index in both lists.
    pub fn demands(&self) -> &[Requirement] {
        &self.requirements[..self.requirements.partition_point(Requirement::is_demand)]
    }
}
