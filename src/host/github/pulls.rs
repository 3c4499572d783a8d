//! A pull request as the API and event payloads give it, with only the fields that prlint reads.

use std::ops::ControlFlow;

use serde::Deserialize;

use super::api::{Api, ApiError};
use crate::description::pull_request::{Author, PullRequest};

#[derive(Deserialize)]
pub struct Pull {
    pub number: u64,
    title: Option<String>,
    pub body: Option<String>,
    user: Option<User>,
    draft: Option<bool>,
    labels: Option<Vec<Label>>,
    pub merged_at: Option<String>,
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
    default_branch: Option<String>,
    private: Option<bool>,
}

impl Pull {
    pub fn to_pull_request(&self, repository: &str, host: &str) -> PullRequest {
        let author = |user: &User| {
            let named = Author::named(&user.login);
            Author { bot: named.bot || user.kind.as_deref() == Some("Bot"), ..named }
        };
        PullRequest {
            body: self.body.clone().unwrap_or_default(),
            title: self.title.clone(),
            author: self.user.as_ref().map(author),
            base: self.base.name.clone(),
            default_branch: self.base.repo.as_ref().and_then(|repo| repo.default_branch.clone()),
            labels: Some(self.labels.iter().flatten().map(|label| label.name.clone()).collect()),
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
        });
    }

    pub fn is_public(&self) -> bool {
        self.base.repo.as_ref().is_some_and(|repo| repo.private == Some(false))
    }
}

pub async fn get(api: &Api, repository: &str, number: u64) -> Result<Pull, ApiError> {
    api.get(&format!("/repos/{repository}/pulls/{number}")).await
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
