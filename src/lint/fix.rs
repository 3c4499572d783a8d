//! Applies fixes until none is left, and refuses any that would make things worse.

use std::collections::BTreeMap;

use super::lint;
use super::report::Report;
use super::safety::{Trial, trials};
use super::{diagnose, read};
use crate::facts::PullRequest;
use crate::policy::Policy;
use crate::rule::{Finding, Fix, Safety, Severity};
use crate::text::limits::Exceeded;

/// One fix can uncover another, but rules that undo each other must not run for ever.
const MOST_PASSES: usize = 12;

pub struct Fixed {
    pub pull_request: PullRequest,
    /// The findings that are left.
    pub report: Report,
    pub applied: usize,
}

/// `most` is the least safe kind of fix to apply.
pub fn apply_fixes(policy: &Policy, pull_request: &PullRequest, most: Safety) -> Result<Fixed, Exceeded> {
    let mut fixed = with_fixes(policy, pull_request, diagnose(policy, pull_request)?, most);
    let is_untried = |finding: &Finding| finding.fix.as_ref().is_some_and(|fix| fix.safety == Safety::Safe);
    if fixed.report.findings.iter().any(is_untried) {
        fixed.report = lint(policy, &fixed.pull_request)?;
    }
    Ok(fixed)
}

/// The same, given the `report` on the text as it stands. The fixes that are left in the result have not been tried.
pub(super) fn with_fixes(policy: &Policy, pull_request: &PullRequest, report: Report, most: Safety) -> Fixed {
    let mut fixed = Fixed { report, pull_request: pull_request.clone(), applied: 0 };
    let mut left = trials(pull_request.body.len());
    for _ in 0..MOST_PASSES {
        let Some(trial) = pass(policy, &fixed, most, &mut left) else { break };
        fixed =
            Fixed { pull_request: trial.pull_request, report: trial.report, applied: fixed.applied + trial.applied };
    }
    fixed
}

/// Tries all fixes at once, and failing that by halves, to find some that do no harm.
fn pass(policy: &Policy, so_far: &Fixed, most: Safety, left: &mut usize) -> Option<Trial> {
    let is_allowed = |fix: &Fix| fix.safety == Safety::Safe || most == Safety::Unsafe;
    let findings: Vec<&Finding> =
        so_far.report.findings.iter().filter(|finding| finding.fix.as_ref().is_some_and(is_allowed)).collect();
    findings.first()?;
    let description = read(policy, &so_far.pull_request).ok()?;
    let mut batches = vec![&findings[..]];
    while let Some(batch) = batches.pop() {
        *left = left.checked_sub(1)?;
        match Trial::run(policy, &so_far.pull_request, (&description, &so_far.report), batch) {
            Some(trial)
                if (trial.is_safe || most == Safety::Unsafe) && adds_no_error(&so_far.report, &trial.report) =>
            {
                return Some(trial);
            }
            _ if batch.len() > 1 => batches.extend(batch.chunks(batch.len().div_ceil(2)).rev()),
            _ => {}
        }
    }
    None
}

fn adds_no_error(before: &Report, after: &Report) -> bool {
    let mut added: BTreeMap<&str, isize> = BTreeMap::new();
    for (report, step) in [(before, -1), (after, 1)] {
        for finding in report.findings.iter().filter(|finding| finding.severity == Severity::Error) {
            *added.entry(&finding.rule).or_default() += step;
        }
    }
    added.values().all(|&added| added <= 0)
}
