//! The parts of a policy in words, which each format shares.

use std::collections::BTreeSet;

use crate::lint::requirement_levels;
use crate::policy::Policy;
use crate::rule::{Rule, Severity};
use crate::template::{Requirement, Target, Template, Wants};

/// Where a level comes from if nothing set it.
pub(super) const DEFAULT: &str = "default";

/// One requirement, with what the rules make of it.
pub struct Judged<'a> {
    pub requirement: &'a Requirement,
    /// Its severity when it is left blank or unmet, and the rule that reports it.
    pub reported: Option<(Severity, &'a str)>,
}

impl Judged<'_> {
    pub fn severity(&self) -> Option<Severity> {
        self.reported.map(|(severity, _)| severity)
    }
}

pub fn judged<'a>(policy: &'a Policy, template: &'a Template) -> Vec<Judged<'a>> {
    let pairs = template.requirements.iter().zip(requirement_levels(policy, template));
    pairs.map(|(requirement, reported)| Judged { requirement, reported }).collect()
}

/// For each section, the requirement that decides how severe it is to leave that section blank on any pull request.
pub fn by_section<'j, 'a>(template: &Template, judged: &'j [Judged<'a>]) -> Vec<Option<&'j Judged<'a>>> {
    let mut firmest: Vec<Option<&Judged<'_>>> = vec![None; template.sections.len()];
    for one in judged.iter().filter(|one| one.requirement.trigger.is_none()) {
        if let Target::Section { index, wants: Wants::Answer } = one.requirement.target
            && one.severity() > firmest[index].and_then(Judged::severity)
        {
            firmest[index] = Some(one);
        }
    }
    firmest
}

pub(super) fn level_name(severity: Option<Severity>) -> &'static str {
    severity.map_or("off", Severity::name)
}

/// The templates, or else what stands in for one if config declares anything.
pub(super) fn templates(policy: &Policy) -> impl Iterator<Item = &Template> {
    let is_shown = policy.templates.is_empty() && !policy.no_template.requirements.is_empty();
    policy.templates.iter().chain(is_shown.then_some(&policy.no_template))
}

/// Each rule that is on, with its level and where that comes from.
pub(super) fn levels(policy: &Policy) -> impl Iterator<Item = (&Rule, Severity, String)> {
    let woken: BTreeSet<(Severity, &str, Option<&String>)> = templates(policy)
        .flat_map(|template| {
            requirement_levels(policy, template)
                .into_iter()
                .flatten()
                .map(|(severity, rule)| (severity, rule, template.name.as_ref()))
        })
        .collect();
    policy.rules.iter().filter_map(move |rule| {
        let Some(severity) = rule.severity else {
            let &(severity, _, file) = woken.iter().rfind(|(_, id, _)| *id == rule.id())?;
            return Some((rule, severity, file.map_or("config", String::as_str).to_owned()));
        };
        let preset = rule.is_set.then(|| format!("preset {}", policy.preset.name()));
        let from = rule.level_from.clone().or(preset).or_else(|| rule.source.path.clone());
        Some((rule, severity, from.unwrap_or_else(|| DEFAULT.to_owned())))
    })
}
