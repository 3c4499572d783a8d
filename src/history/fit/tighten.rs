//! Finds what a project always does, although nothing makes it.

use std::collections::{BTreeMap, BTreeSet};

use super::Habit;
use super::config::Change;
use crate::facts::PullRequest;
use crate::lint::{self, Report};
use crate::policy::Policy;
use crate::rule::Severity;
use crate::rule::written::Fitting;
use crate::template::{Need, TemplateSection};

/// `reports` has one for each of `history`.
pub(super) fn habits(policy: &Policy, history: &[&PullRequest], reports: &[Report]) -> Vec<Habit> {
    let mut answered: BTreeMap<String, usize> = BTreeMap::new();
    for description in history.iter().filter_map(|past| lint::read(policy, past).ok()) {
        let is_unsure = |asked: &TemplateSection| asked.need == Need::Unsure && asked.asks.wants_words();
        let sections = description
            .sections
            .iter()
            .filter(|section| section.template_index.is_some() && is_unsure(&section.template_section));
        let names: BTreeSet<&String> =
            sections.filter(|section| section.answer.is_some()).map(|section| &section.template_section.name).collect();
        names.into_iter().for_each(|name| *answered.entry(name.clone()).or_default() += 1);
    }
    let mut habits: Vec<_> =
        answered.into_iter().map(|(name, count)| (Change::Required(name), count, "answer it")).collect();
    // With no required section, a rule on keeping the template passes without showing a habit.
    let demands = policy.templates.iter().flat_map(|template| &template.sections).any(TemplateSection::demands_words);
    for rule in policy.rules.iter().filter(|rule| rule.init == Fitting::Tighten && !rule.is_set && demands) {
        let passing =
            reports.iter().filter(|report| report.findings.iter().all(|finding| finding.rule != rule.id())).count();
        habits.push((Change::Level(rule.id().to_owned(), Severity::Error), passing, "pass it"));
    }
    let kept = habits.into_iter().filter(|(_, count, _)| *count == history.len());
    kept.map(|(change, count, what)| Habit { change, count, of: count, what }).collect()
}
