//! The only code that knows HTTP. Nothing here starts on a local run.

pub mod api;
pub mod contents;
pub mod lookups;
pub mod pulls;
pub mod target;

use futures_util::join;

pub use target::{Repository, Target};

use crate::description::pull_request::PullRequest;
use crate::lint::Report;
use crate::policy::discover::WantedParts;
use crate::policy::{Overrides, Policy, Sources};
use crate::text::error::SetupError;
use api::RetryBudget;

/// The policy that flags or inputs give, and the parts that are left to fetch.
pub struct GivenPolicy {
    pub sources: Sources,
    pub wanted: WantedParts,
    pub overrides: Overrides,
}

/// A pull request that was read from GitHub and linted.
pub struct LintedPullRequest {
    pub policy: Policy,
    pub pull_request: PullRequest,
    pub report: Report,
    /// What did not go as it should.
    pub remarks: Vec<String>,
}

/// Lints a live pull request. `adjust` may change what is known of it first.
pub fn judge(
    Target { repository, number }: &Target,
    given: &GivenPolicy,
    adjust: impl FnOnce(&mut PullRequest),
) -> Result<LintedPullRequest, SetupError> {
    block_on(async {
        let api = repository.connect(RetryBudget::SHORT)?;
        let (pull, fetched) = join!(
            pulls::get(&api, &repository.name, *number),
            contents::fetch(&api, &repository.name, given.wanted, None)
        );
        let pull = pull.map_err(|failure| repository.unreadable(&format!("{}#{number}", repository.name), &failure))?;
        let mut remarks = Vec::new();
        let policy = contents::policy(&api, &repository.name, given, fetched, &pull.head.sha, &mut remarks).await?;
        let mut pull_request = pull.to_pull_request(&repository.name, &repository.host);
        adjust(&mut pull_request);
        let report = lookups::lint(&api, &policy, &mut pull_request, pull.is_public(), &mut remarks).await?;
        Ok(LintedPullRequest { policy, pull_request, report, remarks })
    })
}

/// The policy on a repository's default branch.
pub fn policy(repository: &Repository, given: &GivenPolicy) -> Result<Policy, SetupError> {
    block_on(async {
        let api = repository.connect(RetryBudget::SHORT)?;
        let fetched = contents::fetch(&api, &repository.name, given.wanted, None).await;
        Policy::load(given.sources.clone().or(fetched.sources?), &given.overrides)
    })
}

/// Hands merged pull requests to `take`, newest first, until it says to stop.
pub fn merged(
    repository: &Repository,
    mut take: impl FnMut(PullRequest) -> std::ops::ControlFlow<()>,
) -> Result<(), SetupError> {
    block_on(async {
        let api = repository.connect(RetryBudget::LONG)?;
        let page = |pulls: Vec<pulls::Pull>| {
            let mut merged = pulls.iter().filter(|pull| pull.merged_at.is_some());
            merged.try_for_each(|pull| take(pull.to_pull_request(&repository.name, &repository.host)))
        };
        let path = format!("/repos/{}/pulls?state=closed&sort=created&direction=desc", repository.name);
        api.each_page(&path, page)
            .await
            .map_err(|failure| repository.unreadable(&format!("the pull requests of {}", repository.name), &failure))
    })
}

pub fn block_on<T>(work: impl Future<Output = Result<T, SetupError>>) -> Result<T, SetupError> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(|error| SetupError::new(format!("cannot start the HTTP client: {error}")))?;
    let done = runtime.block_on(work);
    // A name lookup that hangs must not hold up the exit.
    runtime.shutdown_background();
    done
}

/// A variable that is set and not blank, without the spaces or line end around it.
pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}
