//! Runs a rule's checks, and decides which of them report and which must be skipped.

use super::check::Check;
use super::evaluator::{Evaluator, Truth};
use super::finding::{Finding, Match};
use super::selector::{Branch, Count, Selector};
use super::{Rule, Severity};
use crate::facts::{PullRequest, UnknownFact};
use crate::node::Cost;
use crate::node::Subject;

/// What one rule makes of one pull request.
#[derive(Default)]
pub struct RuleResult {
    pub findings: Vec<Finding>,
    /// An unknown on which a check's outcome hung, and that check's severity. One that a failed request left comes
    /// first, and then the most severe.
    pub skipped: Option<(UnknownFact, Severity)>,
    /// Every unknown that could change the verdict.
    pub unknowns: Vec<UnknownFact>,
}

impl RuleResult {
    fn skip(&mut self, fact: UnknownFact, severity: Severity, pull_request: &PullRequest) {
        let weight = |(fact, severity): (UnknownFact, Severity)| (pull_request.is_unread(fact), severity);
        if self.skipped.is_none_or(|known| weight(known) < weight((fact, severity))) {
            self.skipped = Some((fact, severity));
        }
    }
}

impl Rule {
    pub fn evaluate(&self, subject: Subject<'_>) -> RuleResult {
        let mut result = RuleResult::default();
        if self.running_checks().next().is_none() {
            return result;
        }
        let evaluator = Evaluator::new(Subject { params: &self.params, ..subject });
        let applies = all_exist(&evaluator, &self.conditions.when);
        let rule_unknowns = evaluator.unknowns.borrow().len();
        for (check, severity) in self.running_checks().filter(|_| applies != Truth::No) {
            evaluator.unknowns.borrow_mut().truncate(if applies == Truth::Unknown { rule_unknowns } else { 0 });
            self.run(check, severity, applies, &evaluator, &mut result);
        }
        result.findings.iter_mut().for_each(|finding| drop(finding.notes.splice(0..0, self.added_help.clone())));
        result
    }

    /// The indices of the checks whose findings are errors, without those that only a request to GitHub can settle.
    pub fn blocking_offline_checks(&self) -> impl Iterator<Item = usize> {
        let is_online = |check: &Check| {
            check
                .selector
                .branches
                .iter()
                .flat_map(Branch::matchers)
                .any(|(attribute, _)| matches!(attribute.cost, Cost::Request))
        };
        self.running_checks()
            .filter(move |(check, severity)| *severity == Severity::Error && !is_online(check))
            .map(|(check, _)| check.index)
    }

    /// The level of a rule that is off by default, if `subject` has what wakes one of its checks.
    pub fn woken_level(&self, subject: Subject<'_>) -> Option<Severity> {
        let evaluator = Evaluator::new(Subject { params: &self.params, ..subject });
        let woken = self
            .running_checks()
            .filter(|(check, _)| check.while_off && all_exist(&evaluator, &check.conditions.when) != Truth::No);
        woken.map(|(check, severity)| self.raised(check, severity, &evaluator)).max()
    }

    /// Each check that runs at the rule's level, with its severity.
    fn running_checks(&self) -> impl Iterator<Item = (&Check, Severity)> {
        self.checks.iter().filter_map(|check| {
            let own = match self.severity {
                Some(own) if !check.while_off => own,
                None if check.while_off && !self.is_set => Severity::Warning,
                _ => return None,
            };
            Some((check, check.severity.filter(|_| !self.is_set || check.keeps_severity).unwrap_or(own)))
        })
    }

    fn raised(&self, check: &Check, severity: Severity, evaluator: &Evaluator<'_>) -> Severity {
        let may_rise = !check.error_when.is_empty() && (!self.is_set || check.keeps_severity);
        if may_rise && all_exist(evaluator, &check.error_when) == Truth::Yes { Severity::Error } else { severity }
    }

    fn run(
        &self,
        check: &Check,
        severity: Severity,
        applies: Truth,
        evaluator: &Evaluator<'_>,
        result: &mut RuleResult,
    ) {
        if check.required.is_none()
            && check.selector.branches.iter().all(|branch| evaluator.subject.has_none(branch.kind))
        {
            return;
        }
        let applies = applies.min(all_exist(evaluator, &check.conditions.when));
        if applies == Truth::No {
            return;
        }
        let selection = evaluator.select(&check.selector);
        let (sure, possible) = selection.bounds();
        let passes = Truth::counted(sure, possible, check.required.as_ref().unwrap_or(&(0..=0)));
        if passes == Truth::Yes {
            return;
        }
        let pull_request = evaluator.subject.pull_request;
        let hangs_on = evaluator.foremost_unknown();
        // An unknown excuses nothing, but it is worth fetching.
        let excuses = self.conditions.unless.iter().chain(&check.conditions.unless);
        let excuse = Truth::any(excuses.map(|condition| evaluator.holds(condition)));
        if excuse == Truth::Yes {
            return;
        }
        let unread_excuse =
            evaluator.foremost_unknown().filter(|&fact| excuse == Truth::Unknown && pull_request.is_unread(fact));
        let severity = self.raised(check, severity, evaluator);
        result.unknowns.extend(evaluator.unknowns.borrow().iter());
        let is_undecided = applies == Truth::Unknown || passes == Truth::Unknown;
        if let Some(fact) = hangs_on.filter(|_| is_undecided || check.required.is_none() && possible > sure) {
            result.skip(fact, severity, pull_request);
        }
        if is_undecided {
            return;
        }
        let mut report = |found: Option<&Match<'_>>| {
            let mut finding = Finding::new(self.id(), severity, check, evaluator, found, sure);
            let unread_cover = || evaluator.subject.unread_cover(finding.node.filter(|_| !self.is_set)?);
            // What prlint could not see is not the author's fault.
            if let Some(fact) = unread_excuse.or_else(unread_cover) {
                result.skip(fact, severity, pull_request);
                finding.severity = Severity::Notice;
                finding.notes = vec![format!("this is only a notice, because {} could not be read", fact.subject())];
            }
            result.findings.push(finding);
        };
        match &check.required {
            // Too many are reported at the first that is one too many.
            Some(wanted) => report(
                selection
                    .sure
                    .list
                    .get(*wanted.end())
                    .and_then(|hit| Match::all(evaluator, &check.selector, hit).into_iter().next())
                    .as_ref(),
            ),
            None => selection
                .sure
                .list
                .iter()
                .flat_map(|hit| Match::all(evaluator, &check.selector, hit))
                .for_each(|found| report(Some(&found))),
        }
    }
}

fn all_exist(evaluator: &Evaluator<'_>, conditions: &[(Selector, Count)]) -> Truth {
    Truth::all(conditions.iter().map(|condition| evaluator.holds(condition)))
}
