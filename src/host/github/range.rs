//! The pull requests that were merged between two refs.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use serde_json::Value;

use super::api::{Api, ApiError, encoded};
use super::pages::{PAGE_SIZE, Pages};
use super::pulls::Pull;
use super::target::Repository;
use crate::facts::Author;
use crate::history::ancestry::Ancestry;
use crate::history::{Record, Sink, commit};
use crate::text::date::Moment;
use crate::text::error::SetupError;

/// A comparison yields no more than this, whatever the range holds.
const MOST_COMMITS: usize = 10_000;

#[derive(Deserialize)]
struct Comparison {
    total_commits: usize,
    commits: Vec<Commit>,
}

#[derive(Deserialize)]
struct Commit {
    sha: String,
    commit: Value,
    #[serde(default)]
    author: Value,
    #[serde(default)]
    parents: Vec<Value>,
}

/// Hands them to `sink`, newest first, with the commits that belong to none. A pull request is in the range if the commit that merged it is, which takes one
/// request for each hundred commits and one for each hundred pull requests.
pub async fn merged_between(
    api: &Api,
    repository: &Repository,
    (from, to): (&str, &str),
    sink: Sink<'_>,
) -> Result<(), SetupError> {
    let commits = commits(api, &repository.name, from, to).await.map_err(|failure| {
        let error = repository.unreadable(&format!("the commits of {} from {from} to {to}", repository.name), &failure);
        if failure.has_status(&[404]) {
            error.help("check that both refs exist there, and that GH_TOKEN may read the repository")
        } else if failure.has_status(&[422]) {
            error.help("GitHub gives up on a comparison that is too large; try a shorter range, or `--git` in a clone")
        } else {
            error
        }
    })?;
    let unreadable = |failure| repository.unreadable(&format!("the pull requests of {}", repository.name), &failure);
    let mut by_commit = pulls(api, &repository.name, &commits).await.map_err(unreadable)?;
    let mut seen: FxHashSet<u64> = by_commit.values().flatten().map(|pull| pull.number).collect();
    let mut ancestry = Ancestry::default();
    for commit in commits.iter().rev() {
        let parents: Vec<&str> = commit.parents.iter().filter_map(|parent| parent["sha"].as_str()).collect();
        let found: Vec<Record> = match by_commit.remove(&commit.sha) {
            Some(pulls) => {
                ancestry.stands_alone(&commit.sha, &parents, true);
                pulls
                    .iter()
                    .map(|pull| Record::of(pull.to_pull_request(&repository.name, &repository.host), ""))
                    .collect()
            }
            // A merge script, a cherry pick or a push makes a commit that GitHub ties to no pull request.
            None => {
                let (author, message) = (
                    commit.author["login"].as_str().map(Author::named),
                    commit.commit["message"].as_str().unwrap_or_default(),
                );
                let mut found =
                    commit::Commit { hash: &commit.sha, parents: &parents, author, message, files: Vec::new() }
                        .records(&mut ancestry);
                found.retain(|record| record.number().is_none_or(|number| seen.insert(number)));
                found
            }
        };
        if found.into_iter().try_for_each(&mut *sink).is_break() {
            break;
        }
    }
    Ok(())
}

/// Oldest first.
async fn commits(api: &Api, repository: &str, from: &str, to: &str) -> Result<Vec<Commit>, ApiError> {
    let route = format!("/repos/{repository}/compare/{}...{}", encoded(from), encoded(to));
    let (mut commits, mut seen) = (Vec::new(), FxHashSet::default());
    for page in 1.. {
        let comparison: Comparison = api.get(&format!("{route}?per_page={PAGE_SIZE}&page={page}")).await?;
        if comparison.total_commits >= MOST_COMMITS {
            let cause = "GitHub compares at most 10,000 commits, so take a shorter range, or `--git` in a clone";
            return Err(ApiError::Broken(cause.to_owned()));
        }
        let before = commits.len();
        commits.extend(comparison.commits.into_iter().filter(|commit| seen.insert(commit.sha.clone())));
        if commits.len() >= comparison.total_commits {
            break;
        }
        if commits.len() == before {
            return Err(ApiError::Broken(format!(
                "GitHub listed only {before} of the {} commits",
                comparison.total_commits
            )));
        }
    }
    Ok(commits)
}

/// The merged pull requests, by the commit that merged them. Merging updates a pull request, so the list is read by
/// the time of the last update, back to the oldest of `commits`.
async fn pulls(api: &Api, repository: &str, commits: &[Commit]) -> Result<FxHashMap<String, Vec<Pull>>, ApiError> {
    let wanted: FxHashSet<&str> = commits.iter().map(|commit| commit.sha.as_str()).collect();
    let date =
        |commit: &Commit| commit.commit["committer"]["date"].as_str().and_then(|date| date.parse::<Moment>().ok());
    let oldest = commits.iter().map(date).min().flatten();
    let path = format!("/repos/{repository}/pulls?state=closed&sort=updated&direction=desc");
    let (mut found, mut seen) = (FxHashMap::<String, Vec<Pull>>::default(), FxHashSet::default());
    let mut keep = |pulls: Vec<Pull>| {
        for pull in pulls {
            let commit =
                pull.merge_commit.clone().filter(|commit| wanted.contains(commit.as_str()) && seen.insert(pull.number));
            commit.into_iter().zip([pull]).for_each(|(commit, pull)| found.entry(commit).or_default().push(pull));
        }
    };
    let (mut pages, mut count, mut listed) = (Pages::new(api, &path), 0, FxHashSet::default());
    while !commits.is_empty()
        && let Some(pulls) = pages.next::<Pull>().await?
    {
        let before = listed.len();
        listed.extend(pulls.iter().map(|pull| pull.number));
        // An update pushes a few onto the next page, so only the last one can hold nothing new.
        if listed.len() == before && pages.has_more() {
            return Err(ApiError::Broken("GitHub's pages repeat, and do not end".to_owned()));
        }
        let is_past =
            pulls.last().and_then(|last| last.updated).zip(oldest).is_some_and(|(updated, oldest)| updated < oldest);
        keep(pulls);
        count += 1;
        if is_past {
            break;
        }
    }
    // One that was updated in the meantime has moved to the first page.
    if count > 1 {
        keep(Pages::new(api, &path).next().await?.unwrap_or_default());
    }
    Ok(found)
}
