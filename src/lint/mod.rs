//! The engine: a policy and a pull request in, a report out. It touches nothing outside.

mod diagnose;
pub mod draft;
pub mod examples;
pub mod fix;
mod lookups;
mod report;
mod safety;

pub use diagnose::{diagnose, kinds, read, release_notes, with_blank_subject, with_subject};
pub use lookups::{Lookup, lint_with_lookups};
pub use report::{ReleaseNote, Report, Skipped};

use crate::facts::PullRequest;
use crate::policy::Policy;
use crate::text::limits::Exceeded;

/// The findings, with each fix tried before it is called safe. [`diagnose`] is the same without the trials.
pub fn lint(policy: &Policy, pull_request: &PullRequest) -> Result<Report, Exceeded> {
    let description = match read(policy, pull_request) {
        Ok(description) => description,
        Err(exceeded) => return diagnose::unless_exempt(policy, pull_request, exceeded),
    };
    let report = diagnose::report_on(policy, pull_request, &description);
    Ok(safety::try_fixes(policy, pull_request, &description, report))
}
