//! A pull request as the API and event payloads give it, with only the fields that prlint reads.

use std::ops::ControlFlow;

use serde::Deserialize;

use super::api::{Api, ApiError};
use super::listing::Listing;
use super::pages::Pages;
use super::target::Repository;
use crate::facts::{Head, MOST_LISTED_FILES, PullJson, PullRequest};
use crate::lint::diagnose;
use crate::policy::Policy;
use crate::text::date::Moment;
use crate::text::error::SetupError;

#[derive(Deserialize)]
#[serde(try_from = "PullJson")]
pub struct Pull {
    pub number: u64,
    pub head_commit: String,
    pub is_closed: bool,
    is_merged: bool,
    pub merge_commit: Option<String>,
    pub updated: Option<Moment>,
    /// A list of pull requests does not say.
    changed_files: Option<u64>,
    is_private: Option<bool>,
    /// Where its head branch is. A fork that was deleted is nowhere.
    head_repository: Option<String>,
    facts: PullRequest,
}

#[derive(Deserialize)]
pub struct User {
    pub login: String,
}

/// What an event says of its repository.
#[derive(Clone, Default, Deserialize)]
pub struct Repo {
    default_branch: Option<String>,
    private: Option<bool>,
}

impl TryFrom<PullJson> for Pull {
    type Error = &'static str;

    fn try_from(json: PullJson) -> Result<Self, Self::Error> {
        let (is_merged, is_private) = (json.is_merged() == Some(true), json.base["repo"]["private"].as_bool());
        let is_closed = is_merged || json.state == "closed";
        let head_commit = json.head["sha"].as_str().unwrap_or_default().to_owned();
        let head_repository = json.head["repo"]["full_name"].as_str().map(str::to_owned);
        let merge_commit = json.merge_commit_sha.as_str().filter(|_| is_merged).map(str::to_owned);
        let updated = json.updated_at.as_str().and_then(|time| time.parse().ok());
        let changed_files = json.changed_files();
        let facts = json.into_facts();
        let number = facts.number.ok_or("a pull request has no number")?;
        Ok(Self {
            number,
            head_commit,
            is_closed,
            is_merged,
            merge_commit,
            updated,
            changed_files,
            is_private,
            head_repository,
            facts,
        })
    }
}

impl Pull {
    pub fn to_pull_request(&self, repository: &str, host: &str) -> PullRequest {
        let is_fork = !self.head_repository.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(repository));
        PullRequest {
            repository: Some(repository.to_owned()),
            host: Some(host.to_owned()),
            head: self.facts.head.clone().map(|head| Head { is_fork, ..head }),
            labels: Some(self.facts.labels.clone().unwrap_or_default()),
            ..self.facts.clone()
        }
    }

    /// Takes what an event says of the repository, where the pull request itself does not say.
    pub fn complete(&mut self, repo: Repo) {
        self.facts.default_branch = self.facts.default_branch.take().or(repo.default_branch);
        self.is_private = self.is_private.or(repo.private);
    }

    /// The paths in `listing`, if it has all that GitHub would list. A file that was moved has changed under both its
    /// names.
    pub fn paths(&self, listing: Listing<File>) -> Result<Vec<String>, ApiError> {
        let files = listing.expecting(self.changed_files.map(|count| count.min(MOST_LISTED_FILES) as usize)).whole()?;
        Ok(files.into_iter().flat_map(|file| [Some(file.filename), file.previous_filename]).flatten().collect())
    }

    pub fn has_same_text(&self, other: &Self) -> bool {
        self.facts.body == other.facts.body && self.facts.title == other.facts.title
    }

    pub fn is_public(&self) -> bool {
        self.is_private == Some(false)
    }
}

pub async fn get(api: &Api, repository: &str, number: u64) -> Result<Pull, ApiError> {
    api.get(&format!("/repos/{repository}/pulls/{number}")).await
}

/// Hands merged pull requests to `take`, newest first, until it says to stop. Where there is a token, it also fetches
/// the changed files of those whose verdict under `policy` hangs on them.
pub async fn merged(
    api: &Api,
    repository: &Repository,
    policy: Option<&Policy>,
    mut take: impl FnMut(PullRequest) -> ControlFlow<()>,
) -> Result<(), SetupError> {
    let unreadable = |failure| repository.unreadable(&format!("the pull requests of {}", repository.name), &failure);
    let path = format!("/repos/{}/pulls?state=closed&sort=created&direction=desc", repository.name);
    let mut pages = Pages::new(api, &path);
    while let Some(pulls) = pages.next::<Pull>().await.map_err(unreadable)? {
        for pull in pulls.iter().filter(|pull| pull.is_merged) {
            let mut pull_request = pull.to_pull_request(&repository.name, &repository.host);
            pull_request.url.get_or_insert_with(|| repository.link_to(pull.number));
            let hangs_on_files = |policy| diagnose(policy, &pull_request).is_ok_and(|report| report.hangs_on_files());
            if api.has_token() && policy.is_some_and(hangs_on_files) {
                match pull.paths(files(api, &repository.name, pull.number).await) {
                    Err(limit @ ApiError::RateLimited(_)) => return Err(unreadable(limit)),
                    paths => pull_request.take_files(paths),
                }
                pull_request.has_unseen_files |=
                    pull_request.files.iter().flatten().count() as u64 >= MOST_LISTED_FILES;
            }
            if take(pull_request).is_break() {
                return Ok(());
            }
        }
    }
    Ok(())
}

#[derive(Deserialize)]
pub struct File {
    filename: String,
    previous_filename: Option<String>,
}

pub async fn files(api: &Api, repository: &str, number: u64) -> Listing<File> {
    Pages::new(api, &format!("/repos/{repository}/pulls/{number}/files")).all().await
}
