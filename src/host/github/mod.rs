//! The only code that knows HTTP. Nothing here connects on a local run, unless its config extends one on GitHub.

pub mod api;
mod base_configs;
mod contents;
pub mod listing;
pub mod lookups;
pub mod owner;
pub mod pages;
pub mod policy;
pub mod pulls;
mod range;
pub mod target;

use std::ops::ControlFlow;

use futures_util::{FutureExt, join};

pub use contents::Unread;
pub use policy::GivenPolicy;
pub use target::{PullAddress, Repository, variable};

use crate::facts::PullRequest;
use crate::history::Sink;
use crate::lint::{Report, lint_with_lookups};
use crate::policy::extends::{Address, follow};
use crate::policy::{Policy, Sources};
use crate::text::error::SetupError;
use api::{RetryBudget, block_on};
use base_configs::BaseConfigs;
use lookups::Lookups;

/// A pull request that was read from GitHub and linted.
pub struct LintedPullRequest {
    pub policy: Policy,
    pub pull_request: PullRequest,
    pub report: Report,
    /// What did not go as it should.
    pub remarks: Vec<String>,
}

/// Lints a live pull request. What is in `overrides` counts over what GitHub says.
pub fn lint_pull_request(
    PullAddress { repository, number }: &PullAddress,
    given: &GivenPolicy,
    overrides: PullRequest,
) -> Result<LintedPullRequest, SetupError> {
    block_on(async {
        let (api, name) = (repository.connect(RetryBudget::SHORT)?, &repository.name);
        let (pull, loaded) = join!(pulls::get(&api, name, *number), policy::load(&api, name, given, None));
        let pull = pull.map_err(|failure| repository.unreadable(&format!("{name}#{number}"), &failure))?;
        let mut remarks = Vec::new();
        let policy = policy::or_defaults(&api, name, given, loaded, &pull.head_commit, &mut remarks).await?;
        let mut pull_request = overrides.or(pull.to_pull_request(name, &repository.host));
        let report =
            lint_with_lookups(&Lookups::new(&api, name, &pull), &policy, &mut pull_request, &mut remarks).await?;
        Ok(LintedPullRequest { policy, pull_request, report, remarks })
    })
}

/// The policy on a repository's default branch.
pub fn policy_of(repository: &Repository, given: &GivenPolicy) -> Result<Policy, SetupError> {
    block_on(async { Ok(policy::load(&repository.connect(RetryBudget::SHORT)?, &repository.name, given, None).await?) })
}

/// Only the templates on a repository's default branch, or else its owner's.
pub fn templates_of(repository: &Repository) -> Result<Sources, SetupError> {
    block_on(async { policy::templates(&repository.connect(RetryBudget::SHORT)?, &repository.name).await })
}

/// Adds the owner's default policy to `sources`, if there is one. The result is its address.
pub fn inherit_default(repository: &Repository, sources: &mut Sources) -> Result<Option<String>, SetupError> {
    let found =
        block_on(async { policy::owners_default(&repository.connect(RetryBudget::SHORT)?, &repository.name).await })?;
    Ok(found.map(|(address, base_configs)| {
        sources.base_configs = base_configs;
        address.to_string()
    }))
}

/// Adds what a config on the disk extends. It is tried with no connection first.
pub fn inherit(sources: &mut Sources) -> Result<(), SetupError> {
    let Sources { config: Some(config), base_configs, .. } = sources else { return Ok(()) };
    let (offline, address) = (BaseConfigs::new(None, ""), Address::on_disk(&config.name));
    match follow(&offline, config, address.clone(), base_configs).now_or_never() {
        Some(followed) if offline.unread.get().is_none() => followed,
        _ => block_on(async {
            base_configs.clear();
            let api = Repository::at_home("").connect(RetryBudget::SHORT)?;
            follow(&BaseConfigs::new(Some(&api), ""), config, address, base_configs).await
        }),
    }
}

/// Hands merged pull requests to `take`, newest first, until it says to stop.
pub fn merged(
    repository: &Repository,
    policy: Option<&Policy>,
    take: impl FnMut(PullRequest) -> ControlFlow<()>,
) -> Result<(), SetupError> {
    block_on(async { pulls::merged(&repository.connect(RetryBudget::LONG)?, repository, policy, take).await })
}

/// The same for those that were merged between two refs.
pub fn merged_between(repository: &Repository, range: (&str, &str), sink: Sink<'_>) -> Result<(), SetupError> {
    block_on(async { range::merged_between(&repository.connect(RetryBudget::LONG)?, repository, range, sink).await })
}
