//! A pull request as the API and event payloads give it, with only the fields that prlint reads.

use std::ops::ControlFlow;

use serde::Deserialize;

use super::api::{Api, ApiError};
use super::target::Repository;
use crate::description::pull_request::{Author, Head, PullRequest, Size};
use crate::text::error::SetupError;

const MOST_LISTED_FILES: usize = 3_000;

#[derive(Deserialize)]
pub struct Pull {
    pub number: u64,
    title: Option<String>,
    pub body: Option<String>,
    user: Option<User>,
    draft: Option<bool>,
    labels: Option<Vec<Label>>,
    merged_at: Option<String>,
    state: Option<String>,
    created_at: Option<String>,
    author_association: Option<String>,
    html_url: Option<String>,
    changed_files: Option<u64>,
    additions: Option<u64>,
    deletions: Option<u64>,
    #[serde(default)]
    base: Branch,
    #[serde(default)]
    pub head: Branch,
}

#[derive(Deserialize)]
pub struct User {
    pub login: String,
    #[serde(rename = "type")]
    kind: Option<String>,
}

#[derive(Deserialize)]
struct Label {
    name: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Branch {
    #[serde(rename = "ref")]
    name: Option<String>,
    pub sha: String,
    repo: Option<Repo>,
}

#[derive(Clone, Default, Deserialize)]
pub struct Repo {
    full_name: Option<String>,
    default_branch: Option<String>,
    private: Option<bool>,
}

impl Pull {
    pub fn to_pull_request(&self, repository: &str, host: &str) -> PullRequest {
        let author = |user: &User| {
            let named = Author::named(&user.login);
            Author { bot: named.bot || user.kind.as_deref() == Some("Bot"), ..named }
        };
        // A fork that was deleted has no repository.
        let head_repository = self.head.repo.as_ref().and_then(|repo| repo.full_name.as_ref());
        PullRequest {
            body: self.body.clone().unwrap_or_default(),
            title: self.title.clone(),
            author: self.user.as_ref().map(author),
            base: self.base.name.clone(),
            default_branch: self.base.repo.as_ref().and_then(|repo| repo.default_branch.clone()),
            labels: Some(self.labels.iter().flatten().map(|label| label.name.clone()).collect()),
            head: self.head.name.clone().map(|name| Head {
                name,
                is_fork: !head_repository.is_some_and(|own| own.eq_ignore_ascii_case(repository)),
            }),
            association: self.author_association.clone(),
            opened: self.created_at.as_ref().and_then(|time| time.parse().ok()),
            size: self
                .changed_files
                .zip(self.additions.zip(self.deletions))
                .map(|(files, (additions, deletions))| Size { files, additions, deletions }),
            has_unseen_files: self.changed_files.is_some_and(|files| files > MOST_LISTED_FILES as u64),
            url: self.html_url.clone(),
            draft: self.draft.unwrap_or(false),
            number: Some(self.number),
            repository: Some(repository.to_owned()),
            host: Some(host.to_owned()),
            ..PullRequest::default()
        }
    }

    /// Takes what an event says of the repository, where the pull request itself does not say.
    pub fn complete(&mut self, repo: Repo) {
        let own = self.base.repo.take().unwrap_or_default();
        self.base.repo = Some(Repo {
            default_branch: own.default_branch.or(repo.default_branch),
            private: own.private.or(repo.private),
            ..own
        });
    }

    pub fn is_closed(&self) -> bool {
        self.state.as_deref() == Some("closed") || self.merged_at.is_some()
    }

    pub fn is_public(&self) -> bool {
        self.base.repo.as_ref().is_some_and(|repo| repo.private == Some(false))
    }
}

pub async fn get(api: &Api, repository: &str, number: u64) -> Result<Pull, ApiError> {
    api.get(&format!("/repos/{repository}/pulls/{number}")).await
}

/// Hands merged pull requests to `take`, newest first, until it says to stop.
pub async fn merged(
    api: &Api,
    repository: &Repository,
    mut take: impl FnMut(PullRequest) -> ControlFlow<()>,
) -> Result<(), SetupError> {
    let page = |pulls: Vec<Pull>| {
        pulls.iter().filter(|pull| pull.merged_at.is_some()).try_for_each(|pull| {
            let pull_request = pull.to_pull_request(&repository.name, &repository.host);
            take(PullRequest {
                url: pull_request.url.clone().or(Some(repository.link_to(pull.number))),
                ..pull_request
            })
        })
    };
    let path = format!("/repos/{}/pulls?state=closed&sort=created&direction=desc", repository.name);
    api.each_page(&path, page)
        .await
        .map_err(|failure| repository.unreadable(&format!("the pull requests of {}", repository.name), &failure))
}

/// A file that was moved has changed under both its names.
pub async fn files(api: &Api, repository: &str, number: u64) -> Result<Vec<String>, ApiError> {
    #[derive(Deserialize)]
    struct File {
        filename: String,
        previous_filename: Option<String>,
    }
    let mut paths = Vec::new();
    let take = |files: Vec<File>| {
        paths.extend(files.into_iter().flat_map(|file| [Some(file.filename), file.previous_filename]).flatten());
        ControlFlow::Continue(())
    };
    api.each_page(&format!("/repos/{repository}/pulls/{number}/files"), take).await?;
    Ok(paths)
}
