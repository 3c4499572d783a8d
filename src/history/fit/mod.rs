//! Fits a config to a project's past descriptions: looser where merged ones would be blocked, quieter where they would
//! be warned, and tighter where the project always does more than its template demands.

mod config;
mod quiet;
mod record;
mod relax;
mod tighten;

use rayon::prelude::*;

pub use config::{Change, Entry, Head, QuietRow};
pub use record::TrackRecord;

use super::render::share;
use crate::facts::PullRequest;
use crate::lint::{self, Report};
use crate::node::ConditionState;
use crate::policy::{BaseConfig, Overrides, Policy, Sources};
use crate::rule::written::Fitting;
use crate::rule::{Condition, Finding, PatternBudget, Preset, Severity};
use crate::text::error::{SetupError, SourceFile};

/// Fewer descriptions than this show no habit.
pub const FEWEST_TO_RELAX: usize = 10;
/// From this many that all comply, a tighter line is written as a comment.
const FEWEST_TO_SUGGEST: usize = 20;
/// Blocking people takes far more evidence than letting them through. If 150 all comply, it is unlikely that more than
/// 2% of the next ones will not.
pub const FEWEST_TO_TIGHTEN: usize = 150;
/// From this many, the newest quarter is held back, to show how the config does on pull requests that it has not seen.
const FEWEST_TO_HOLD_BACK: usize = 40;
const MOST_BLOCKED_PERCENT: usize = 3;
/// One change can uncover another fault, as when a group of sections is no longer reported as one.
const MOST_ROUNDS: usize = 4;

/// A change that history speaks for: `count` `of` so many pull requests do `what`.
struct Habit {
    change: Change,
    count: usize,
    of: usize,
    what: &'static str,
}

/// How many pull requests have an error, and how many of the others a warning.
#[derive(Clone, Copy, Default)]
pub struct Verdicts {
    pub blocked: usize,
    pub warned: usize,
}

#[derive(Default)]
pub struct Fit {
    pub head: Head,
    pub entries: Vec<Entry>,
    pub record: TrackRecord,
    /// How many descriptions it was fitted on. Those that say nothing or are exempt are not counted anywhere.
    pub fitted: usize,
    /// How many newer ones were held back.
    pub held_back: usize,
    /// Among those that were held back, or else among those that it was fitted on.
    pub before: Verdicts,
    pub after: Verdicts,
    /// The configs that it extends. A key that one of them has is theirs to decide.
    inherited: Vec<toml::Table>,
}

impl Fit {
    /// `sources` has no config, but may have base configs, of which `extends` names the first. `history` has the newest first.
    pub fn new(sources: &Sources, extends: Option<String>, history: &[PullRequest]) -> Result<Self, SetupError> {
        let parsed = |base: &BaseConfig| toml::from_str(&base.config.clone().normalized().text).ok();
        let inherited: Vec<toml::Table> = sources.base_configs.iter().filter_map(parsed).collect();
        let preset = suggested_preset(&Policy::load(sources.clone(), &Overrides::default())?);
        let is_ours = extends.is_none()
            || preset != Preset::default() && inherited.iter().all(|table| !table.contains_key("preset"));
        let mut fit = Self { head: Head { extends, preset: is_ours.then_some(preset) }, inherited, ..Self::default() };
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
        fit.record = TrackRecord::new(&policy, &history);
        if older.len() >= FEWEST_TO_RELAX {
            fit.until_settled(sources, &|policy| {
                relax::changes(policy, &reports(policy, older), MOST_BLOCKED_PERCENT * older.len() / 100)
            })?;
            fit.until_settled(sources, &|policy| quiet::changes(policy, older))?;
        }
        if history.len() >= FEWEST_TO_SUGGEST {
            fit.tighten(sources, &history)?;
        }
        let tried = if newest.is_empty() { older } else { newest };
        (fit.before, fit.after) =
            (verdicts(&reports(&policy, tried)), verdicts(&reports(&fit.policy(sources)?, tried)));
        Ok(fit)
    }

    /// The config is loaded as it would be written, so what is written always loads.
    pub fn policy(&self, sources: &Sources) -> Result<Policy, SetupError> {
        let config = Some(SourceFile { name: "prlint.toml".to_owned(), text: self.config() });
        Policy::load(Sources { config, ..sources.clone() }, &Overrides::default())
    }

    /// The text of `prlint.toml`.
    pub fn config(&self) -> String {
        config::text(&self.head, &self.entries)
    }

    fn until_settled(&mut self, sources: &Sources, find: &dyn Fn(&Policy) -> Vec<Habit>) -> Result<(), SetupError> {
        for _ in 0..MOST_ROUNDS {
            let mut habits = find(&self.policy(sources)?);
            habits.retain(|habit| self.entries.iter().all(|entry| entry.change != habit.change));
            if !self.try_changes(&habits, sources, &|_| true) {
                break;
            }
        }
        Ok(())
    }

    /// One pull request that does not comply rules a change out, even if it was held back.
    fn tighten(&mut self, sources: &Sources, history: &[&PullRequest]) -> Result<(), SetupError> {
        let policy = self.policy(sources)?;
        let before = reports(&policy, history);
        let most = verdicts(&before).blocked;
        let mut habits = tighten::habits(&policy, history, &before);
        habits.extend(
            self.record
                .kept_kinds(FEWEST_TO_SUGGEST)
                .filter(|habit| !matches!(habit.change, Change::Enforce(kind) if policy.enforced.contains(&kind))),
        );
        let (sure, unsure): (Vec<Habit>, Vec<Habit>) =
            habits.into_iter().partition(|habit| habit.of >= FEWEST_TO_TIGHTEN);
        self.try_changes(&sure, sources, &|policy| verdicts(&reports(policy, history)).blocked <= most);
        self.entries.extend(unsure.iter().map(|habit| habit.entry(false)));
        Ok(())
    }

    /// Keeps the changes with which the config loads and `is_good`, and says whether there were any. They are tried all
    /// at once, and failing that by halves.
    fn try_changes(&mut self, habits: &[Habit], sources: &Sources, is_good: &dyn Fn(&Policy) -> bool) -> bool {
        let before = self.entries.len();
        let is_free = |[table, key]: [&str; 2]| {
            self.inherited.iter().all(|base| base.get(table).is_none_or(|table| table.get(key).is_none()))
        };
        self.entries.extend(habits.iter().map(|habit| habit.entry(is_free(habit.change.place()))));
        if !habits.is_empty() && !self.policy(sources).is_ok_and(|policy| is_good(&policy)) {
            self.entries.truncate(before);
            for half in habits.chunks(habits.len().div_ceil(2)).filter(|_| habits.len() > 1) {
                self.try_changes(half, sources, is_good);
            }
        }
        self.entries.len() > before
    }
}

impl Habit {
    fn entry(&self, is_made: bool) -> Entry {
        let Self { change, count, of, what } = self;
        Entry {
            change: change.clone(),
            figure: format!("{count} of {of} merged pull requests ({}) {what}", share(*count, *of)),
            is_made,
        }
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

fn verdicts(reports: &[Report]) -> Verdicts {
    let worst: Vec<Severity> = reports.iter().filter_map(Report::worst).collect();
    let [blocked, warned] =
        [Severity::Error, Severity::Warning].map(|level| worst.iter().filter(|&&own| own == level).count());
    Verdicts { blocked, warned }
}
