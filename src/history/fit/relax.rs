//! Chooses what to loosen, so that few merged pull requests would be blocked.

use std::collections::{BTreeMap, BTreeSet};

use super::Habit;
use super::config::Change;
use crate::lint::Report;
use crate::policy::Policy;
use crate::rule::{Finding, Severity};
use crate::template::{About, Holds};

/// The most frequent cause first, until at most `most_blocked` of `reports` would have an error.
pub(super) fn changes(policy: &Policy, reports: &[Report], most_blocked: usize) -> Vec<Habit> {
    let errors = |report| Report::findings_of(report, Severity::Error);
    let fired: BTreeSet<(&str, usize)> =
        reports.iter().flat_map(errors).map(|finding| (&*finding.rule, finding.check)).collect();
    let descriptions = description_sections(policy);
    let remedy = |finding: &Finding| match &finding.section {
        Some(name) if !policy.templates.is_empty() => {
            Some(Change::Optional(name.clone())).filter(|_| !descriptions.contains(name))
        }
        // Lowering a rule excuses each of its forms, so history must show that the project accepts each that it can show.
        _ => (policy
            .rule(&finding.rule)
            .ok()?
            .blocking_offline_checks()
            .all(|check| fired.contains(&(&finding.rule, check))))
        .then(|| Change::Level(finding.rule.clone(), Severity::Warning)),
    };
    // What each blocked pull request still needs. `None` is an error that nothing may excuse.
    let mut needs: Vec<BTreeSet<Option<Change>>> =
        reports.iter().map(|report| errors(report).map(remedy).collect()).collect();
    let mut counts: BTreeMap<Change, usize> = BTreeMap::new();
    needs.iter().flatten().flatten().for_each(|change| *counts.entry(change.clone()).or_default() += 1);
    let mut causes: Vec<(Change, usize)> = counts.into_iter().collect();
    causes.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let mut changes = Vec::new();
    for (change, count) in causes {
        // One pull request shows no habit.
        if count < 2 || needs.iter().filter(|left| !left.is_empty()).count() <= most_blocked {
            break;
        }
        let made = Some(change.clone());
        for left in &mut needs {
            left.remove(&made);
        }
        let what = if matches!(change, Change::Optional(_)) { "leave it unanswered" } else { "would fail it" };
        changes.push(Habit { change, count, of: reports.len(), what });
    }
    changes
}

/// The sections that ask what changed or why, and those around them. An answer to one covers the others, so an error
/// on one of these means that the description answers none.
fn description_sections(policy: &Policy) -> BTreeSet<&String> {
    let mut names = BTreeSet::new();
    for sections in policy.templates.iter().map(|template| &template.sections) {
        for section in
            sections.iter().filter(|one| one.about == Some(About::Change) || one.holds == Some(Holds::Description))
        {
            let outwards = std::iter::successors(Some(section), |inner| inner.enclosing.map(|index| &sections[index]));
            names.extend(outwards.map(|section| &section.name));
        }
    }
    names
}
