//! How one pull request stands with each requirement: whether it breaks it, at what level, and why.
//!
//! Each `index` here is a requirement's.

use super::cover::Cover;
use super::kind::Kind;
use super::subject::{ConditionState, Node, Subject};
use crate::description::{Answer, Fault, Section};
use crate::facts::UnknownFact;
use crate::template::{About, Asks, Holds, Need, Requirement, Target, TemplateSection, Trigger, Wants};
use crate::text::level::Level;

impl Node {
    /// Its index among the requirements, if it is one of them.
    pub fn requirement(self) -> Option<usize> {
        self.kind.has_level().then_some(self.index)
    }
}

impl Kind {
    /// Whether its nodes are requirements, and so have a level that a check can take.
    pub fn has_level(self) -> bool {
        matches!(self, Self::Requirement | Self::Demand)
    }
}

impl Subject<'_> {
    /// Whether its condition holds, or it has none.
    pub fn applies(&self, index: usize) -> Result<bool, UnknownFact> {
        match &self.description.requirement(index).trigger {
            None => Ok(true),
            Some(Trigger::Config(index)) => match self.conditions.get(*index) {
                Some(ConditionState::Holds | ConditionState::Unexcused(_)) => Ok(true),
                Some(ConditionState::Unknown(fact)) => Err(*fact),
                Some(ConditionState::Fails) | None => Ok(false),
            },
            Some(trigger) => self.description.is_triggered(trigger, self.pull_request),
        }
    }

    pub fn fault(&self, index: usize) -> Result<Fault, UnknownFact> {
        let fault = |index: usize| match (self.description.fault(index, self.pull_request), self.applies(index)) {
            _ if self.breaks_all && self.description.requirement(index).wants() == Some(Wants::Presence) => {
                Ok(Fault::Absent)
            }
            _ if self.breaks_all => Ok(Fault::Unmet),
            (Ok(Fault::None), _) | (_, Ok(false)) => Ok(Fault::None),
            (fault, applies) => applies.and(fault),
        };
        self.memo.faults.get_or_init(|| (0..self.description.requirement_count()).map(fault).collect())[index]
    }

    /// The level of its finding. This is the one place where the pull request changes what the policy has set.
    pub fn level(&self, index: usize) -> Level {
        let (description, requirement) = (self.description, self.description.requirement(index));
        let is_absent = !self.breaks_all && description.fault(index, self.pull_request) == Ok(Fault::Absent);
        let level =
            if is_absent || self.fault(index) == Ok(Fault::Absent) { requirement.absent } else { requirement.unmet };
        let uses_template = self.memo.uses_template.get_or_init(|| description.places.iter().any(Option::is_some));
        let Some(section) = self.question(index) else {
            // A cherry pick's text is a script's, which has no use for the template.
            let is_spared =
                is_absent && !uses_template && description.cherry_pick.is_some() && !requirement.is_declared();
            return if is_spared { Level::Off } else { level };
        };
        let cover = self.cover_of(index);
        if is_absent {
            let has_parent = section.enclosing.is_none_or(|outer| description.places[outer].is_some());
            let is_missed =
                *uses_template && has_parent && cover == Cover::No && section.holds != Some(Holds::ReleaseNote);
            return if is_missed { level } else { Level::Off };
        }
        match cover {
            _ if description.section_of(index).is_some_and(|own| self.is_needless_part(own)) => Level::Off,
            Cover::No => level,
            Cover::AnotherAnswer => Level::Warning,
            Cover::Revert | Cover::Backport | Cover::NoCode => Level::Notice,
        }
    }

    /// A fact that is not known, and that might meet the requirement, excuse it or cover it. With `is_set`, its level is not the
    /// node's, and so no cover matters.
    pub fn doubt(&self, index: usize, is_set: bool) -> Option<UnknownFact> {
        let (pull_request, requirement) = (self.pull_request, self.description.requirement(index));
        if let Some(Trigger::Config(index)) = requirement.trigger
            && let Some(&ConditionState::Unexcused(fact)) = self.conditions.get(index)
        {
            return Some(fact);
        }
        let is_on_issue = matches!(requirement.target, Target::Issue { .. })
            || matches!(requirement.target, Target::Section { .. } | Target::Heading(_))
                && self.description.section_of(index).is_some_and(|own| own.template_section.asks == Asks::Issue);
        let may_be_covered = self
            .question(index)
            .is_some_and(|section| section.about == Some(About::Testing) && section.demands_words())
            && self.cover_of(index) == Cover::No
            && !self.is_demanded(self.description.template.section_of(requirement));
        if is_on_issue && (pull_request.linked.is_none() || pull_request.is_unread(UnknownFact::LinkedIssues)) {
            Some(UnknownFact::LinkedIssues)
        } else {
            Some(UnknownFact::Files).filter(|&files| may_be_covered && !is_set && pull_request.is_unread(files))
        }
    }

    /// Why it is asked for and, where that is a guess, how to take the guess back. `rule` is the one that reports it.
    pub fn explain(&self, index: usize, rule: &str) -> String {
        let requirement = self.description.requirement(index);
        let Requirement { evidence, trigger, .. } = requirement;
        let reason = match (self.question(index).map(|section| section.need), self.cover_of(index)) {
            _ if requirement.is_declared() && trigger.is_some() => {
                return format!("it is required for this pull request, because {evidence}");
            }
            _ if requirement.is_declared() => return format!("it is required, because {evidence}"),
            (None, _) => format!("this is asked, because {}", evidence.to_string().replace('`', "'")),
            (Some(Need::Required), Cover::No) => format!("it is required, because {evidence}"),
            (Some(Need::Required), cover) => format!("this is not an error by default, because {}", cover.reason()),
            (Some(_), _) => format!("it may not be required, because {evidence}"),
        };
        let joint = if reason.ends_with(".\"") { " A" } else { "; a" };
        format!(
            "{reason}{joint} maintainer can change that with {} in prlint.toml",
            self.description.template.take_back(requirement, rule)
        )
    }

    /// Its section, if it is only a question that the section asks.
    fn question(&self, index: usize) -> Option<&TemplateSection> {
        self.description.template_section_of(index).filter(|_| !self.description.requirement(index).is_demand())
    }

    fn cover_of(&self, index: usize) -> Cover {
        let listed = self.description.template.section_of(self.description.requirement(index));
        self.question(index)
            .filter(|section| section.demands_words())
            .map_or(Cover::No, |section| self.cover(section, listed))
    }

    /// Whether it is a bare label or subsection such as `Before:`, under a heading that has an answer of its own.
    fn is_needless_part(&self, section: &Section<'_>) -> bool {
        let sections = &self.description.sections;
        let mut around = std::iter::successors(section.enclosing, |&outer| sections[outer].enclosing);
        section.template_section.is_mere_part
            && around.any(|outer| sections[outer].answer.is_some_and(|answer| answer != Answer::Subsection))
    }
}
