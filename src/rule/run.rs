//! Runs a rule's checks, and decides which of them report and which must be skipped.

use super::check::Check;
use super::evaluator::{Evaluator, Truth};
use super::finding::{Finding, Match};
use super::selector::{Branch, Count, Selector};
use super::{Rule, Severity};
use crate::facts::UnknownFact;
use crate::node::Cost;
use crate::node::Subject;

/// What one rule makes of one pull request.
#[derive(Default)]
pub struct RuleResult {
    pub findings: Vec<Finding>,
    /// The first unknown on which a check's outcome hung, and that check's severity.
    pub skipped: Option<(UnknownFact, Severity)>,
    /// Every unknown that could change the verdict.
    pub unknowns: Vec<UnknownFact>,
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
        let hangs_on = evaluator.unknowns.borrow().first().copied();
        // An unknown excuses nothing, but it is worth fetching.
        let excuses = self.conditions.unless.iter().chain(&check.conditions.unless);
        if Truth::any(excuses.map(|condition| evaluator.holds(condition))) == Truth::Yes {
            return;
        }
        let severity = self.raised(check, severity, evaluator);
        result.unknowns.extend(evaluator.unknowns.borrow().iter());
        if applies == Truth::Unknown || passes == Truth::Unknown || check.required.is_none() && possible > sure {
            result.skipped = result.skipped.or(hangs_on.map(|fact| (fact, severity)));
        }
        if applies == Truth::Unknown || passes == Truth::Unknown {
            return;
        }
        let mut report = |found: Option<&Match<'_>>| {
            result.findings.push(Finding::new(self.id(), severity, check, evaluator, found, sure))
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
