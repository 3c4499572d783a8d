//! The engine: a policy and a pull request in, a report out. It touches nothing outside.

mod advice;
mod diagnose;
pub mod draft;
mod effects;
pub mod examples;
pub mod fix;
mod lookups;
mod overlap;
mod precedence;
mod report;
mod safety;
mod subject;

pub use advice::{Advice, advice};
pub use diagnose::diagnose;
pub use effects::{kinds, release_notes};
pub use lookups::{Lookup, lint_with_lookups};
pub use report::{ReleaseNote, Report, Skipped};
pub use subject::{read, requirement_levels, with_blank_subject, with_subject};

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
