//! GitHub's answers to the questions that a verdict hangs on.

use futures_util::future::join_all;
use serde::Deserialize;
use serde_json::{Value, json};

use super::api::{Api, ApiError};
use super::listing::Listing;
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
    #[serde(default)]
    labels: Vec<Value>,
    assignees: Option<Vec<Value>>,
}

impl Issue {
    fn into_linked(self, number: u64) -> LinkedIssue {
        // A label is an object, or just its name.
        let names = |list: &[Value], key: &str| {
            list.iter().filter_map(|one| one[key].as_str().or(one.as_str()).map(str::to_owned)).collect()
        };
        LinkedIssue {
            number,
            closed: self.state.as_deref() == Some("closed"),
            labels: names(&self.labels, "name"),
            assignees: names(&self.assignees.unwrap_or_default(), "login"),
            ..LinkedIssue::default()
        }
    }
}

/// The nodes of a GraphQL connection. GitHub puts null in place of whatever it could not give.
fn nodes<T>(connection: &Value, read: impl Fn(&Value) -> Option<T>) -> Listing<T> {
    let Some(nodes) = connection["nodes"].as_array() else { return Listing::new(Vec::new(), Some(left_out())) };
    let count = connection["totalCount"].as_u64().map_or(nodes.len(), |count| count as usize);
    Listing::new(nodes.iter().filter_map(read).collect(), None).expecting(Some(count.max(nodes.len())))
}

fn left_out() -> ApiError {
    ApiError::Broken("GitHub's answer leaves some of it out".to_owned())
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

    async fn linked_issues(&self) -> (Vec<LinkedIssue>, Option<ApiError>) {
        let (owner, name) = self.repository.split_once('/').unwrap_or_default();
        let variables = json!({ "owner": owner, "name": name, "number": self.pull.number });
        let reply = match self.api.query(LINKED_ISSUES, variables).await {
            Ok(reply) => reply,
            Err(failure) => return (Vec::new(), Some(failure)),
        };
        let read = |issue: &Value| {
            let names = |list: &str, key: &str| nodes(&issue[list], |one| one[key].as_str().map(str::to_owned)).whole();
            let (labels, assignees) = (names("labels", "name"), names("assignees", "login"));
            let repo = issue["repository"]["nameWithOwner"].as_str();
            Some(LinkedIssue {
                number: issue["number"].as_u64()?,
                closed: issue["state"] == "CLOSED",
                repo: repo.filter(|repo| !repo.eq_ignore_ascii_case(self.repository)).map(str::to_owned),
                is_partial: labels.is_err() || assignees.is_err(),
                labels: labels.unwrap_or_default(),
                assignees: assignees.unwrap_or_default(),
            })
        };
        let (issues, gap) =
            nodes(&reply["data"]["repository"]["pullRequest"]["closingIssuesReferences"], read).so_far();
        let complaint = reply["errors"][0]["message"].as_str().map(|message| self.api.complaint(message));
        let gap = complaint.or(gap).or_else(|| issues.iter().any(|issue| issue.is_partial).then(left_out));
        (issues, gap)
    }

    async fn issues(&self, numbers: &[u64]) -> Vec<Result<(IssueState, Option<LinkedIssue>), ApiError>> {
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
        let state = |(issue, &number): (Result<Issue, ApiError>, &u64)| match issue {
            Ok(issue) if !is_issue(&issue) => Ok((IssueState::PullRequest, None)),
            Ok(issue) => {
                let issue = issue.into_linked(number);
                Ok((if issue.closed { IssueState::Closed } else { IssueState::Open }, Some(issue)))
            }
            Err(failure) if failure.has_status(&[410]) || reads_issues && failure.has_status(&[404]) => {
                Ok((IssueState::Missing, None))
            }
            Err(failure) if failure.has_status(&[403, 404]) => {
                Err(ApiError::Broken("the token may lack `issues: read`".to_owned()))
            }
            Err(failure) => Err(failure),
        };
        issues.into_iter().zip(numbers).map(state).collect()
    }

    async fn pull_request(&self, number: u64) -> Result<Option<PullRequest>, ApiError> {
        match pulls::get(self.api, self.repository, number).await {
            Err(failure) if failure.has_status(&[404]) => Ok(None),
            pull => Ok(Some(pull?.to_pull_request(self.repository, ""))),
        }
    }
}
