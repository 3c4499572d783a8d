//! Fits a config to a project's past descriptions: looser where merged ones would be blocked, and
//! tighter where the project always does more than its template demands.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::render::share;
use crate::facts::PullRequest;
use crate::lint::{self, Report};
use crate::policy::{Overrides, Policy, Sources};
use crate::rule::written::Fitting;
use crate::rule::{Condition, Finding, Preset, Severity};
use crate::template::{Need, TemplateSection};
use crate::text::error::{SetupError, SourceFile};

/// Fewer descriptions than this show no habit.
pub const FEWEST_TO_RELAX: usize = 10;
/// Blocking people takes more evidence than letting them through.
const FEWEST_TO_TIGHTEN: usize = 20;
const MOST_BLOCKED_PERCENT: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Optional(String),
    Required(String),
    Level(String, Severity),
}

pub struct Fit {
    pub preset: Preset,
    /// Each with the figure behind it.
    pub changes: Vec<(Change, String)>,
    /// Past descriptions that say something and are not exempt.
    pub total: usize,
    pub blocked_before: usize,
    pub blocked_after: usize,
}

/// The first preset that suggests itself for one of the templates.
fn suggested_preset(policy: &Policy) -> Preset {
    let fits = |preset: &Preset| {
        let condition = preset.suggestion().and_then(|(when, _)| Condition::compile(when).ok());
        condition.is_some_and(|condition| {
            policy.templates.iter().any(|template| lint::holds_of_template(policy, template, &condition))
        })
    };
    Preset::all().find(fits).unwrap_or_default()
}

impl Fit {
    /// `sources` has no config. Each step loads the config as it would be written, so that always loads.
    pub fn new(sources: &Sources, history: &[PullRequest]) -> Result<Self, SetupError> {
        let preset = suggested_preset(&Policy::load(sources.clone(), &Overrides::default())?);
        let mut fit = Self { preset, changes: Vec::new(), total: 0, blocked_before: 0, blocked_after: 0 };
        let policy = fit.policy(sources)?;
        let is_kept = |finding: &Finding| policy.rule(&finding.rule).is_ok_and(|rule| rule.init == Fitting::Keep);
        let counts = |past: &&PullRequest| {
            lint::diagnose(&policy, past)
                .is_ok_and(|report| report.exempt.is_none() && !report.findings.iter().any(is_kept))
        };
        let history: Vec<&PullRequest> = history.iter().filter(counts).collect();
        fit.total = history.len();
        fit.blocked_before = blocked(&reports(&policy, &history));
        fit.blocked_after = fit.blocked_before;
        if fit.total >= FEWEST_TO_RELAX {
            fit.relax(sources, &history)?;
        }
        if fit.total >= FEWEST_TO_TIGHTEN {
            fit.tighten(sources, &history)?;
        }
        Ok(fit)
    }

    pub fn policy(&self, sources: &Sources) -> Result<Policy, SetupError> {
        let config = Some(SourceFile { name: "prlint.toml".to_owned(), text: self.config() });
        Policy::load(Sources { config, ..sources.clone() }, &Overrides::default())
    }

    /// The text of `prlint.toml`.
    pub fn config(&self) -> String {
        let (mut rules, mut required, mut optional) = (String::new(), String::new(), String::new());
        for (change, figure) in &self.changes {
            match change {
                Change::Level(id, severity) => rules += &format!("{id} = \"{}\" # {figure}\n", severity.name()),
                Change::Required(name) => required += &format!("  {}, # {figure}\n", toml::Value::from(name.as_str())),
                Change::Optional(name) => optional += &format!("  {}, # {figure}\n", toml::Value::from(name.as_str())),
            }
        }
        let list = |key: &str, names: String, sample: &str| {
            if names.is_empty() { format!("# {key} = [\"{sample}\"]\n") } else { format!("{key} = [\n{names}]\n") }
        };
        if rules.is_empty() {
            rules += "# RULE = \"error\", \"warning\", \"notice\" or \"off\"; `prlint rules` lists them\n";
        }
        format!(
            "# prlint reads the template by itself. This file holds only what the template cannot say.\n\
             preset = \"{}\"\n\n[rules]\n{rules}\n[template]\n{}{}\n\
             [skip]\n# Bots are skipped already.\n# labels = [\"skip-prlint\"]\n",
            self.preset.name(),
            list("required", required, "A section that must not be deleted"),
            list("optional", optional, "A section that may be left empty"),
        )
    }

    /// The most frequent cause first, until few enough are blocked.
    fn relax(&mut self, sources: &Sources, history: &[&PullRequest]) -> Result<(), SetupError> {
        let mut tried = BTreeSet::new();
        while !self.is_within_bounds(self.blocked_after) {
            let policy = self.policy(sources)?;
            let mut causes: BTreeMap<Change, usize> = BTreeMap::new();
            for report in reports(&policy, history) {
                let errors = report.findings.iter().filter(|finding| finding.severity == Severity::Error);
                let remedies: BTreeSet<Change> = errors
                    .filter_map(|finding| remedies(&policy, finding).find(|change| !tried.contains(change)))
                    .collect();
                remedies.into_iter().for_each(|change| *causes.entry(change).or_default() += 1);
            }
            let Some((change, count)) = causes.into_iter().rev().max_by_key(|(_, count)| *count) else { break };
            let what = if matches!(change, Change::Optional(_)) { "leave it unanswered" } else { "would fail it" };
            tried.insert(change.clone());
            self.try_change(change, &self.figure(count, what), sources, history, |_| true);
        }
        Ok(())
    }

    fn tighten(&mut self, sources: &Sources, history: &[&PullRequest]) -> Result<(), SetupError> {
        let (policy, total) = (self.policy(sources)?, self.total);

        let mut answered: BTreeMap<String, usize> = BTreeMap::new();
        for description in history.iter().filter_map(|past| lint::read(&policy, past).ok()) {
            let is_unsure = |asked: &TemplateSection| asked.need == Need::Unsure && asked.asks.wants_words();
            let sections = description
                .sections
                .iter()
                .filter(|section| section.template_index.is_some() && is_unsure(&section.asked));
            let names: BTreeSet<&String> =
                sections.filter(|section| section.answer.is_some()).map(|section| &section.asked.name).collect();
            names.into_iter().for_each(|name| *answered.entry(name.clone()).or_default() += 1);
        }
        let mut habits: Vec<_> =
            answered.into_iter().map(|(name, count)| (Change::Required(name), count, "answer it")).collect();
        // With no required section, a rule on keeping the template passes without showing a habit.
        let demands =
            policy.templates.iter().flat_map(|template| &template.sections).any(TemplateSection::demands_words);
        let past = reports(&policy, history);
        for rule in policy.rules.iter().filter(|rule| rule.init == Fitting::Tighten && demands) {
            let passing =
                past.iter().filter(|report| report.findings.iter().all(|finding| finding.rule != rule.id())).count();
            habits.push((Change::Level(rule.id().to_owned(), Severity::Error), passing, "pass it"));
        }
        for (change, count, what) in habits.into_iter().filter(|(_, count, _)| *count == total) {
            let before = self.blocked_after;
            self.try_change(change, &self.figure(count, what), sources, history, |fit| {
                fit.blocked_after == before || fit.is_within_bounds(fit.blocked_after)
            });
        }
        Ok(())
    }

    /// Keeps a change if the config then loads and `is_good`.
    fn try_change(
        &mut self,
        change: Change,
        figure: &str,
        sources: &Sources,
        history: &[&PullRequest],
        is_good: impl Fn(&Self) -> bool,
    ) {
        let before = self.blocked_after;
        self.changes.push((change, figure.to_owned()));
        let loaded = self.policy(sources).map(|policy| self.blocked_after = blocked(&reports(&policy, history)));
        if loaded.is_err() || !is_good(self) {
            self.changes.pop();
            self.blocked_after = before;
        }
    }

    fn is_within_bounds(&self, blocked: usize) -> bool {
        100 * blocked <= MOST_BLOCKED_PERCENT * self.total
    }

    fn figure(&self, count: usize, what: &str) -> String {
        format!("{count} of {} merged pull requests ({}) {what}", self.total, share(count, self.total))
    }
}

/// The ways to stop a finding from blocking, the narrowest first.
fn remedies(policy: &Policy, finding: &Finding) -> impl Iterator<Item = Change> {
    let section = finding.section.clone().filter(|_| !policy.templates.is_empty()).map(Change::Optional);
    section.into_iter().chain([Change::Level(finding.rule.clone(), Severity::Warning)])
}

fn reports(policy: &Policy, history: &[&PullRequest]) -> Vec<Report> {
    history.par_iter().filter_map(|past| lint::diagnose(policy, past).ok()).collect()
}

fn blocked(reports: &[Report]) -> usize {
    reports.iter().filter(|report| report.count(Severity::Error) > 0).count()
}
