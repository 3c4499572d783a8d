//! Finds the warnings that nobody heeds: those that merged pull requests often get.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::Habit;
use super::config::{Change, QuietRow};
use crate::description::Fault;
use crate::facts::PullRequest;
use crate::lint;
use crate::policy::Policy;
use crate::rule::{Finding, Level, Severity};
use crate::template::{About, DemandKind, Holds, Requirement, Target, Template, TemplateSection, Trigger, Wants};

/// A notice can still be seen, so this takes little evidence.
const OFTEN_PERCENT: usize = 5;
/// One pull request shows no habit, whatever its share.
const FEWEST: usize = 2;

/// The most frequent first.
pub(super) fn changes(policy: &Policy, history: &[&PullRequest]) -> Vec<Habit> {
    let mut counts: BTreeMap<Change, usize> = BTreeMap::new();
    for change in history.par_iter().filter_map(|past| remedies(policy, past)).flatten_iter().collect::<Vec<_>>() {
        *counts.entry(change).or_default() += 1;
    }
    let mut often: Vec<(Change, usize)> = counts
        .into_iter()
        .filter(|(_, count)| *count >= FEWEST && 100 * count >= OFTEN_PERCENT * history.len())
        .collect();
    often.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let mut lowered: Vec<&str> = Vec::new();
    let all: BTreeSet<&Change> = often.iter().map(|(change, _)| change).collect();
    let mut habits = Vec::new();
    for (change, count) in &often {
        if let Change::Quiet(row @ QuietRow { key: "section", name, .. }) = change {
            lowered.push(name);
            if policy
                .templates
                .iter()
                .any(|template| lets_a_hollow_one_pass(template, &lowered) || takes_boxes_along(template, row, &all))
            {
                lowered.pop();
                continue;
            }
        }
        habits.push(Habit { change: change.clone(), count: *count, of: history.len(), what: "get this warning" });
    }
    habits
}

/// Whether no section that asks what changed or why would still have to be answered.
fn lets_a_hollow_one_pass(template: &Template, lowered: &[&str]) -> bool {
    let asks_it = |section: &&TemplateSection| {
        !section.evidence.is_borrowed()
            && (section.about == Some(About::Change) || section.holds == Some(Holds::Description))
    };
    let blocking = template
        .requirements
        .iter()
        .filter(|one| one.unmet == Level::Error && one.kind() == DemandKind::Section && one.trigger.is_none());
    let mut asking =
        blocking.filter_map(|one| template.sections.get(template.section_of(one)?)).filter(asks_it).peekable();
    asking.peek().is_some() && asking.all(|section| lowered.contains(&section.name.as_str()))
}

/// A row that keeps a section also speaks of its boxes, so each of their demands must be going quiet too.
fn takes_boxes_along(template: &Template, row: &QuietRow, quiet: &BTreeSet<&Change>) -> bool {
    let is_inside = |demand: &&Requirement| {
        !demand.boxes().is_empty()
            && template.section_of(demand).is_some_and(|index| template.sections[index].name == row.name)
    };
    row.keep
        && template
            .demands()
            .iter()
            .filter(is_inside)
            .any(|demand| quiet_row(template, demand).is_none_or(|own| !quiet.contains(&Change::Quiet(own))))
}

/// What would quiet each warning of one pull request.
fn remedies(policy: &Policy, past: &PullRequest) -> Option<BTreeSet<Change>> {
    let report = lint::diagnose(policy, past).ok().filter(|report| report.count(Severity::Warning) > 0)?;
    let description = lint::read(policy, past).ok()?;
    let template = description.template;
    let by_rule = |finding: &Finding| {
        let rule = policy.rule(&finding.rule).ok().filter(|rule| !rule.is_set)?;
        let is_whole = finding.requirement.map_or(rule.only_warns(), |index| {
            matches!(
                description.requirement(index).target,
                Target::Template | Target::Issue { .. } | Target::Title | Target::Screenshot { .. }
            ) && !description.requirement(index).is_declared()
        });
        let form = rule
            .level_param(finding.check)
            .map(|param| Change::QuietForm { rule: finding.rule.clone(), param: param.to_owned() });
        form.or(is_whole.then(|| Change::Level(finding.rule.clone(), Severity::Notice)))
    };
    let mut changes: BTreeSet<Change> = report.findings_of(Severity::Warning).filter_map(by_rule).collect();
    // One finding can stand for several requirements, as that on a deleted list does.
    if report.findings_of(Severity::Warning).any(|finding| finding.requirement.is_some()) {
        lint::with_subject(policy, past, &description, |subject| {
            let is_warned = |(index, _): &(usize, &Requirement)| {
                subject.fault(*index).is_ok_and(|fault| fault != Fault::None) && subject.level(*index) == Level::Warning
            };
            changes.extend(
                template
                    .requirements
                    .iter()
                    .enumerate()
                    .filter(is_warned)
                    .filter_map(|(_, broken)| quiet_row(template, broken))
                    .map(Change::Quiet),
            );
        });
    }
    Some(changes)
}

/// There is none where a row would speak of more than this requirement.
fn quiet_row(template: &Template, requirement: &Requirement) -> Option<QuietRow> {
    let section = |index: usize| ("section", template.sections[index].name.clone());
    let (key, name) = match (&requirement.target, &requirement.trigger) {
        _ if requirement.is_declared() || requirement.wants() == Some(Wants::Words) => return None,
        (Target::Box { index, .. }, _) => ("box", template.box_name(*index)),
        (Target::Section { index, .. }, None) => section(*index),
        (Target::Choice { section: Some(index), .. }, None) if !template.sections[*index].demands_words() => {
            section(*index)
        }
        _ => return None,
    };
    let condition = match &requirement.trigger {
        Some(trigger) => Some(condition(template, trigger)?),
        None => None,
    };
    Some(QuietRow { key, name, keep: requirement.wants() == Some(Wants::Presence), condition })
}

fn condition(template: &Template, trigger: &Trigger) -> Option<String> {
    let quoted = |text: &str| toml::Value::from(text);
    Some(match trigger {
        Trigger::Ticked(index) => format!(
            "when = {{ node = \"checkbox\", checked = true, text = {{ contains = {} }} }}",
            quoted(template.box_start(*index))
        ),
        Trigger::Label { name, has_it } => {
            format!("{} = {{ node = \"label\", name = {} }}", if *has_it { "when" } else { "unless" }, quoted(name))
        }
        Trigger::Folder { path, is_inside } => {
            let inside = format!("path = {{ glob = {} }}", quoted(&format!("{path}**")));
            format!(
                "when = {{ node = \"file\", {} }}",
                if *is_inside { inside } else { format!("not = {{ {inside} }}") }
            )
        }
        Trigger::Yes(_) | Trigger::Config(_) => return None,
    })
}
