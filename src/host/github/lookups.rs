//! GitHub's answers to the questions that a verdict hangs on.

use futures_util::future::join_all;
use serde::Deserialize;
use serde_json::{Value, json};

use super::api::{Api, ApiError};
use super::pulls::{self, Pull};
use crate::facts::{IssueState, LinkedIssue, PullRequest};
use crate::lint::Lookup;

const LINKED_ISSUES: &str = include_str!("queries/linked_issues.graphql");

pub struct Lookups<'a> {
    api: &'a Api,
    repository: &'a str,
    pull: &'a Pull,
}

#[derive(Deserialize)]
struct Issue {
    state: Option<String>,
    pull_request: Option<Value>,
}

impl<'a> Lookups<'a> {
    pub fn new(api: &'a Api, repository: &'a str, pull: &'a Pull) -> Self {
        Self { api, repository, pull }
    }
}

impl Lookup for Lookups<'_> {
    type Failure = ApiError;

    async fn files(&self) -> Result<Vec<String>, ApiError> {
        self.pull.paths(pulls::files(self.api, self.repository, self.pull.number).await)
    }

    async fn linked_issues(&self) -> Result<Vec<LinkedIssue>, ApiError> {
        let (owner, name) = self.repository.split_once('/').unwrap_or_default();
        let reply =
            self.api.query(LINKED_ISSUES, json!({ "owner": owner, "name": name, "number": self.pull.number })).await?;
        let issues = reply["data"]["repository"]["pullRequest"]["closingIssuesReferences"]["nodes"].as_array();
        let issues = issues.ok_or_else(|| ApiError::Broken("GitHub's answer does not list them".to_owned()))?;
        let names = |list: &Value, key: &str| {
            list["nodes"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(|one| one[key].as_str().map(str::to_owned))
                .collect()
        };
        let read = |issue: &Value| {
            Some(LinkedIssue {
                number: issue["number"].as_u64()?,
                closed: issue["state"] == "CLOSED",
                labels: names(&issue["labels"], "name"),
                assignees: names(&issue["assignees"], "login"),
            })
        };
        Ok(issues.iter().filter_map(read).collect())
    }

    async fn issue_states(&self, numbers: &[u64]) -> Vec<Result<IssueState, ApiError>> {
        let Self { api, repository, pull } = *self;
        let get = async |number: &u64| api.get::<Issue>(&format!("/repos/{repository}/issues/{number}")).await;
        let issues = join_all(numbers.iter().map(get)).await;
        // A 404 also means "not for this token", so it counts only once the token has read an issue.
        let is_issue = |issue: &Issue| issue.pull_request.is_none();
        let mut reads_issues = pull.is_public() || issues.iter().flatten().any(is_issue);
        if !reads_issues && issues.iter().any(|issue| issue.as_ref().is_err_and(|failure| failure.has_status(&[404]))) {
            let recent = api.get::<Vec<Issue>>(&format!("/repos/{repository}/issues?state=all&per_page=100")).await;
            reads_issues = recent.is_ok_and(|recent| recent.iter().any(is_issue));
        }
        let state = |issue: Result<Issue, ApiError>| match issue {
            Ok(issue) if !is_issue(&issue) => Ok(IssueState::PullRequest),
            Ok(issue) if issue.state.as_deref() == Some("closed") => Ok(IssueState::Closed),
            Ok(_) => Ok(IssueState::Open),
            Err(failure) if failure.has_status(&[410]) || reads_issues && failure.has_status(&[404]) => {
                Ok(IssueState::Missing)
            }
            Err(failure) if failure.has_status(&[403, 404]) => {
                Err(ApiError::Broken("the token may lack `issues: read`".to_owned()))
            }
            Err(failure) => Err(failure),
        };
        issues.into_iter().map(state).collect()
    }

    async fn pull_request(&self, number: u64) -> Result<Option<PullRequest>, ApiError> {
        match pulls::get(self.api, self.repository, number).await {
            Err(failure) if failure.has_status(&[404]) => Ok(None),
            pull => Ok(Some(pull?.to_pull_request(self.repository, ""))),
        }
    }
}
