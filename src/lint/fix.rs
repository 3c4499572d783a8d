//! Applies fixes until none is left, and refuses any that would make things worse.

use std::collections::{BTreeMap, BTreeSet};

use crate::description::pull_request::PullRequest;
use crate::lint::{Report, lint};
use crate::policy::Policy;
use crate::rule::{Finding, Fix, Safety, Severity};
use crate::text::limits::Exceeded;

/// One fix can uncover another, but rules that undo each other must not run for ever.
const MOST_LINTS: usize = 12;

pub struct Fixed {
    pub pull_request: PullRequest,
    /// The findings that are left.
    pub report: Report,
    pub applied: usize,
}

/// `most` is the least safe kind of fix to apply.
pub fn apply_fixes(policy: &Policy, pull_request: &PullRequest, most: Safety) -> Result<Fixed, Exceeded> {
    let mut fixed = Fixed { report: lint(policy, pull_request)?, pull_request: pull_request.clone(), applied: 0 };
    let mut lints = 0;
    'pass: loop {
        let is_allowed = |fix: &Fix| fix.safety == Safety::Safe || most == Safety::Unsafe;
        let fixes: Vec<Finding> = fixed
            .report
            .findings
            .iter()
            .filter(|finding| finding.fix.as_ref().is_some_and(is_allowed))
            .cloned()
            .collect();
        // All at once, and failing that by halves, to find the ones that do no harm.
        let mut batches = vec![&fixes[..]];
        while let Some(batch) = batches.pop().filter(|batch| !batch.is_empty() && lints < MOST_LINTS) {
            lints += 1;
            let (body, applied) = apply(&fixed.pull_request.body, batch);
            let pull_request = PullRequest { body, ..fixed.pull_request.clone() };
            let report = lint(policy, &pull_request).ok().filter(|report| is_progress(&fixed.report, report, batch));
            if let Some(report) = report.filter(|report| is_no_worse(&fixed.report, report, most)) {
                fixed = Fixed { pull_request, report, applied: fixed.applied + applied };
                continue 'pass;
            }
            if batch.len() > 1 {
                let (first, second) = batch.split_at(batch.len() / 2);
                batches.extend([second, first]);
            }
        }
        return Ok(fixed);
    }
}

/// The description with every fix applied, if `report` offers any that help.
pub fn suggestion(policy: &Policy, pull_request: &PullRequest, report: &Report) -> Option<String> {
    report.findings.iter().find(|finding| finding.fix.is_some())?;
    apply_fixes(policy, pull_request, Safety::Unsafe)
        .ok()
        .filter(|fixed| fixed.applied > 0)
        .map(|fixed| fixed.pull_request.body)
}

/// The text after as many of these findings' fixes as do not overlap, and how many that is.
fn apply(text: &str, findings: &[Finding]) -> (String, usize) {
    let mut fixes: Vec<&Fix> = findings.iter().filter_map(|finding| finding.fix.as_ref()).collect();
    fixes.sort_by_key(|fix| fix.edits.first().map(|edit| edit.start));
    let (mut fixed, mut copied, mut applied) = (String::with_capacity(text.len()), 0, 0);
    for fix in fixes {
        if fix.edits.first().is_some_and(|first| first.start >= copied) {
            for edit in &fix.edits {
                fixed.push_str(text.get(copied..edit.start).unwrap_or_default());
                fixed.push_str(&edit.replacement);
                copied = edit.end;
            }
            applied += 1;
        }
    }
    (fixed + text.get(copied..).unwrap_or_default(), applied)
}

/// A fix that leaves its own finding standing would be applied for ever.
fn is_progress(before: &Report, after: &Report, fixed: &[Finding]) -> bool {
    let faults: BTreeSet<(&str, &str)> = fixed.iter().map(|finding| (&*finding.rule, &*finding.message)).collect();
    let count = |report: &Report| {
        report.findings.iter().filter(|finding| faults.contains(&(&*finding.rule, &*finding.message))).count()
    };
    count(after) < count(before)
}

fn is_no_worse(before: &Report, after: &Report, most: Safety) -> bool {
    let mut added: BTreeMap<&str, isize> = BTreeMap::new();
    for (report, step) in [(before, -1), (after, 1)] {
        for finding in report.findings.iter().filter(|finding| finding.severity == Severity::Error) {
            *added.entry(&finding.rule).or_default() += step;
        }
    }
    added.values().all(|&added| added <= 0) && (most == Safety::Unsafe || before.closes == after.closes)
}
