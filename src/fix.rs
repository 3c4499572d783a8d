//! Applies fixes until none is left, and refuses any that would make things worse.

use std::collections::BTreeMap;

use crate::config::Policy;
use crate::limits::Exceeded;
use crate::lint::{Report, lint};
use crate::pull_request::PullRequest;
use crate::rule::{Fix, Safety, Severity};

/// One fix can uncover another, but rules that undo each other must not run for ever.
const MOST_LINTS: usize = 12;

pub struct Mended {
    pub pull_request: PullRequest,
    /// The findings that are left.
    pub report: Report,
    pub applied: usize,
}

/// `most` is the least safe kind of fix to apply.
pub fn mend(policy: &Policy, pull_request: &PullRequest, most: Safety) -> Result<Mended, Exceeded> {
    let mut mended = Mended { report: lint(policy, pull_request)?, pull_request: pull_request.clone(), applied: 0 };
    let mut lints = 0;
    'pass: loop {
        let fixes = mended.report.findings.iter().filter_map(|finding| finding.fix.clone());
        let fixes: Vec<Fix> = fixes.filter(|fix| fix.safety == Safety::Safe || most == Safety::Unsafe).collect();
        // All at once, and failing that by halves, to find the ones that do no harm.
        let mut batches = vec![&fixes[..]];
        while let Some(batch) = batches.pop().filter(|batch| !batch.is_empty() && lints < MOST_LINTS) {
            lints += 1;
            let (body, applied) = apply(&mended.pull_request.body, batch);
            let pull_request = PullRequest { body, ..mended.pull_request.clone() };
            let report = lint(policy, &pull_request).ok().filter(|_| pull_request.body != mended.pull_request.body);
            if let Some(report) = report.filter(|report| is_no_worse(&mended.report, report, most)) {
                mended = Mended { pull_request, report, applied: mended.applied + applied };
                continue 'pass;
            }
            if batch.len() > 1 {
                let (first, second) = batch.split_at(batch.len() / 2);
                batches.extend([second, first]);
            }
        }
        return Ok(mended);
    }
}

/// The description with every fix applied, if `report` offers any that help.
pub fn suggestion(policy: &Policy, pull_request: &PullRequest, report: &Report) -> Option<String> {
    report.findings.iter().find(|finding| finding.fix.is_some())?;
    mend(policy, pull_request, Safety::Unsafe)
        .ok()
        .filter(|mended| mended.applied > 0)
        .map(|mended| mended.pull_request.body)
}

/// The text after as many of `fixes` as do not overlap, and how many that is.
fn apply(text: &str, fixes: &[Fix]) -> (String, usize) {
    let mut fixes: Vec<&Fix> = fixes.iter().collect();
    fixes.sort_by_key(|fix| fix.edits.first().map(|edit| edit.start));
    let (mut mended, mut copied, mut applied) = (String::with_capacity(text.len()), 0, 0);
    for fix in fixes {
        if fix.edits.first().is_some_and(|first| first.start >= copied) {
            for edit in &fix.edits {
                mended.push_str(text.get(copied..edit.start).unwrap_or_default());
                mended.push_str(&edit.replacement);
                copied = edit.end;
            }
            applied += 1;
        }
    }
    (mended + text.get(copied..).unwrap_or_default(), applied)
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
