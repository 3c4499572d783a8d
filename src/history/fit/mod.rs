//! Fits a config to a project's past descriptions: looser where merged ones would be blocked, and
//! tighter where the project always does more than its template demands.

mod config;
mod record;
mod relax;
mod tighten;

use rayon::prelude::*;

pub use config::Change;
pub use record::TrackRecord;

use super::render::share;
use crate::facts::PullRequest;
use crate::lint::{self, Report};
use crate::node::ConditionState;
use crate::policy::{Overrides, Policy, Sources};
use crate::rule::written::Fitting;
use crate::rule::{Condition, Finding, PatternBudget, Preset, Severity};
use crate::text::error::{SetupError, SourceFile};

/// Fewer descriptions than this show no habit.
pub const FEWEST_TO_RELAX: usize = 10;
/// Blocking people takes more evidence than letting them through.
const FEWEST_TO_TIGHTEN: usize = 20;
/// From this many, the newest quarter is held back, to show how the config does on pull requests that it has not seen.
const FEWEST_TO_HOLD_BACK: usize = 40;
const MOST_BLOCKED_PERCENT: usize = 3;
/// One change can uncover another fault, as when a group of sections is no longer reported as one.
const MOST_ROUNDS: usize = 4;

pub struct Fit {
    pub preset: Preset,
    /// Each with the figure behind it.
    pub changes: Vec<(Change, String)>,
    pub record: TrackRecord,
    /// How many descriptions it was fitted on. Those that say nothing or are exempt are not counted anywhere.
    pub fitted: usize,
    /// How many newer ones were held back.
    pub held_back: usize,
    /// Among those that were held back, or else among those that it was fitted on.
    pub blocked_before: usize,
    pub blocked_after: usize,
}

impl Fit {
    /// `sources` has no config, and `history` has the newest first.
    pub fn new(sources: &Sources, history: &[PullRequest]) -> Result<Self, SetupError> {
        let preset = suggested_preset(&Policy::load(sources.clone(), &Overrides::default())?);
        let mut fit = Self {
            preset,
            changes: Vec::new(),
            record: TrackRecord::default(),
            fitted: 0,
            held_back: 0,
            blocked_before: 0,
            blocked_after: 0,
        };
        let policy = fit.policy(sources)?;
        let is_kept = |finding: &Finding| policy.rule(&finding.rule).is_ok_and(|rule| rule.init == Fitting::Keep);
        let counts = |past: &&PullRequest| {
            lint::diagnose(&policy, past)
                .is_ok_and(|report| report.exempt.is_none() && !report.findings.iter().any(is_kept))
        };
        let mut history: Vec<&PullRequest> = history.par_iter().filter(counts).collect();
        if history.iter().all(|past| past.opened.is_some()) {
            history.sort_by_key(|past| std::cmp::Reverse(past.opened));
        }
        let (newest, older) =
            history.split_at(if history.len() >= FEWEST_TO_HOLD_BACK { history.len() / 4 } else { 0 });
        (fit.fitted, fit.held_back) = (older.len(), newest.len());
        fit.record = TrackRecord::new(&policy, older);
        if older.len() >= FEWEST_TO_RELAX {
            fit.relax(sources, older)?;
        }
        if older.len() >= FEWEST_TO_TIGHTEN {
            fit.tighten(sources, older)?;
        }
        let tried = if newest.is_empty() { older } else { newest };
        fit.blocked_before = blocked(&reports(&policy, tried));
        fit.blocked_after = blocked(&reports(&fit.policy(sources)?, tried));
        Ok(fit)
    }

    /// The config is loaded as it would be written, so what is written always loads.
    pub fn policy(&self, sources: &Sources) -> Result<Policy, SetupError> {
        let config = Some(SourceFile { name: "prlint.toml".to_owned(), text: self.config() });
        Policy::load(Sources { config, ..sources.clone() }, &Overrides::default())
    }

    /// The text of `prlint.toml`.
    pub fn config(&self) -> String {
        config::text(self.preset, &self.changes)
    }

    fn relax(&mut self, sources: &Sources, history: &[&PullRequest]) -> Result<(), SetupError> {
        for _ in 0..MOST_ROUNDS {
            let policy = self.policy(sources)?;
            let mut changes = relax::changes(&policy, &reports(&policy, history), self.most_blocked());
            changes.retain(|(change, ..)| self.changes.iter().all(|(made, _)| made != change));
            if !self.try_changes(&changes, sources, &|_| true) {
                break;
            }
        }
        Ok(())
    }

    fn tighten(&mut self, sources: &Sources, history: &[&PullRequest]) -> Result<(), SetupError> {
        let policy = self.policy(sources)?;
        let past = reports(&policy, history);
        let most = blocked(&past).max(self.most_blocked());
        let mut habits = tighten::habits(&policy, history, &past);
        habits.extend(self.record.kept_kinds(FEWEST_TO_TIGHTEN, self.fitted, MOST_BLOCKED_PERCENT));
        self.try_changes(&habits, sources, &|policy| blocked(&reports(policy, history)) <= most);
        Ok(())
    }

    /// Keeps the changes with which the config loads and `is_good`, and says whether there were any. They are tried all
    /// at once, and failing that by halves. Each comes with how many pull requests do what.
    fn try_changes(
        &mut self,
        changes: &[(Change, usize, &str)],
        sources: &Sources,
        is_good: &dyn Fn(&Policy) -> bool,
    ) -> bool {
        let (before, total) = (self.changes.len(), self.fitted);
        self.changes.extend(changes.iter().map(|(change, count, what)| {
            (change.clone(), format!("{count} of {total} merged pull requests ({}) {what}", share(*count, total)))
        }));
        if !changes.is_empty() && !self.policy(sources).is_ok_and(|policy| is_good(&policy)) {
            self.changes.truncate(before);
            for half in changes.chunks(changes.len().div_ceil(2)).filter(|_| changes.len() > 1) {
                self.try_changes(half, sources, is_good);
            }
        }
        self.changes.len() > before
    }

    fn most_blocked(&self) -> usize {
        MOST_BLOCKED_PERCENT * self.fitted / 100
    }
}

/// The first preset that suggests itself for one of the templates.
fn suggested_preset(policy: &Policy) -> Preset {
    let fits = |preset: &Preset| {
        let condition = preset
            .suggestion()
            .and_then(|(when, _)| Condition::compile(Some(when), None, &PatternBudget::default()).ok());
        condition.is_some_and(|condition| {
            policy.templates.iter().any(|template| {
                lint::with_blank_subject(policy, template, |subject| condition.state(subject))
                    == Some(ConditionState::Holds)
            })
        })
    };
    Preset::all().find(fits).unwrap_or_default()
}

fn reports(policy: &Policy, history: &[&PullRequest]) -> Vec<Report> {
    history.par_iter().filter_map(|past| lint::diagnose(policy, past).ok()).collect()
}

fn blocked(reports: &[Report]) -> usize {
    reports.iter().filter(|report| report.count(Severity::Error) > 0).count()
}
