//! Runs a rule's checks, and decides which of them report and which must be skipped.

use super::finding::{Finding, Match};
use super::select::{Picker, Truth};
use super::selector::Selector;
use super::{Check, Rule, Severity};
use crate::description::pull_request::Gap;
use crate::node::Subject;

/// What one rule makes of one pull request.
#[derive(Default)]
pub struct Verdict {
    pub findings: Vec<Finding>,
    /// The first unknown on which a check's outcome hung, and that check's severity.
    pub skipped: Option<(Gap, Severity)>,
    /// Every unknown that could change the verdict.
    pub gaps: Vec<Gap>,
}

impl Rule {
    pub fn evaluate(&self, subject: Subject<'_>) -> Verdict {
        let mut verdict = Verdict::default();
        let Some(severity) = self.severity else { return verdict };
        let picker = Picker::new(Subject { params: &self.params, ..subject });
        let applies = all_exist(&picker, &self.conditions.when);
        let rule_gaps = picker.gaps.borrow().len();
        for check in self.checks.iter().filter(|_| applies != Truth::No) {
            picker.gaps.borrow_mut().truncate(if applies == Truth::Unknown { rule_gaps } else { 0 });
            let severity = check.severity.filter(|_| !self.is_set).unwrap_or(severity);
            self.run(check, severity, applies, &picker, &mut verdict);
        }
        verdict
    }

    fn run(&self, check: &Check, severity: Severity, applies: Truth, picker: &Picker<'_>, verdict: &mut Verdict) {
        let applies = applies.min(all_exist(picker, &check.conditions.when));
        if applies == Truth::No {
            return;
        }
        let selection = picker.select(&check.selector);
        let sure = selection.sure.list.len();
        let possible = if selection.is_open { usize::MAX } else { sure + selection.unsure.list.len() };
        let passes = Truth::counted(sure, possible, check.required.as_ref().unwrap_or(&(0..=0)));
        if passes == Truth::Yes {
            return;
        }
        let hangs_on = picker.gaps.borrow().first().copied();
        // An unknown excuses nothing, but it is worth fetching.
        let excuses = self.conditions.unless.iter().chain(&check.conditions.unless);
        if Truth::any(excuses.map(|selector| picker.exists(selector))) == Truth::Yes {
            return;
        }
        verdict.gaps.extend(picker.gaps.borrow().iter());
        if applies == Truth::Unknown || passes == Truth::Unknown || check.required.is_none() && possible > sure {
            verdict.skipped = verdict.skipped.or(hangs_on.map(|gap| (gap, severity)));
        }
        if applies == Truth::Unknown || passes == Truth::Unknown {
            return;
        }
        let mut report = |found: Option<&Match<'_>>| {
            verdict.findings.push(Finding::new(self.id(), severity, check, picker, found, sure))
        };
        match &check.required {
            // Too many are reported at the first that is one too many.
            Some(wanted) => report(
                selection
                    .sure
                    .list
                    .get(*wanted.end())
                    .and_then(|hit| Match::all(picker, &check.selector, hit).into_iter().next())
                    .as_ref(),
            ),
            None => selection
                .sure
                .list
                .iter()
                .flat_map(|hit| Match::all(picker, &check.selector, hit))
                .for_each(|found| report(Some(&found))),
        }
    }
}

fn all_exist(picker: &Picker<'_>, selectors: &[Selector]) -> Truth {
    Truth::all(selectors.iter().map(|selector| picker.exists(selector)))
}
