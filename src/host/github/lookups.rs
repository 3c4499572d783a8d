//! Lints, fetches the facts that the verdict hung on, and lints again.

use std::collections::BTreeSet;

use futures_util::future::join_all;
use futures_util::join;
use serde::Deserialize;
use serde_json::{Value, json};

use super::api::{Api, ApiError};
use super::pulls;
use crate::description::NoteKind;
use crate::description::pull_request::{IssueState, ParentNote, PullRequest, UnknownFact};
use crate::lint::{self, Report};
use crate::policy::Policy;
use crate::text::error::SetupError;
use crate::text::limits::LOOKUPS;

/// What is fetched is added to `pull_request`. A look-up that fails leaves its rule skipped.
pub async fn lint(
    api: &Api,
    policy: &Policy,
    pull_request: &mut PullRequest,
    is_public: bool,
    remarks: &mut Vec<String>,
) -> Result<Report, SetupError> {
    let repository = pull_request.repository.clone().unwrap_or_default();
    let (mut asked, mut asked_for_links) = (BTreeSet::<UnknownFact>::new(), false);
    loop {
        let report = lint::lint(policy, pull_request)
            .map_err(|exceeded| SetupError::new(format!("cannot check the description: {exceeded}")))?;
        if let Some(number) = pull_request
            .number
            .filter(|_| report.unknowns.contains(&UnknownFact::Files) && pull_request.files.is_none())
        {
            let unread = |failure: ApiError| {
                SetupError::new(format!("cannot read the changed files, which a rule needs: {failure}"))
            };
            pull_request.files = Some(pulls::files(api, &repository, number).await.map_err(unread)?);
            continue;
        }
        if report.unknowns.contains(&UnknownFact::LinkedIssues) && !std::mem::replace(&mut asked_for_links, true) {
            pull_request.linked = linked_issues(api, &repository, pull_request.number.unwrap_or_default()).await;
            continue;
        }
        // Parents decide an error, so they come before issues when the cap is near.
        let (mut parents, mut issues, mut is_capped) = (Vec::new(), Vec::new(), false);
        let wanted_parents = report.unknowns.iter().filter(|fact| matches!(fact, UnknownFact::Parent(_)));
        for &fact in wanted_parents.chain(report.unknowns.iter().filter(|fact| matches!(fact, UnknownFact::Issue(_)))) {
            is_capped |= asked.len() == LOOKUPS && !asked.contains(&fact);
            match fact {
                _ if asked.len() == LOOKUPS || !asked.insert(fact) => {}
                UnknownFact::Parent(number) => parents.push(number),
                UnknownFact::Issue(number) => issues.push(number),
                _ => {}
            }
        }
        if parents.is_empty() && issues.is_empty() {
            remarks.extend((pull_request.has_unseen_files && pull_request.files.is_some()).then(|| {
                "GitHub lists only the first 3,000 changed files, so a rule that hangs on the others was skipped."
                    .to_owned()
            }));
            remarks.extend(is_capped.then(|| format!("Only the first {LOOKUPS} references were looked up.")));
            return Ok(report);
        }
        let (notes, states) = join!(
            join_all(parents.iter().map(|&number| parent_note(api, policy, &repository, number))),
            issue_states(api, &repository, &issues, is_public)
        );
        let failure =
            notes.iter().find_map(|note| note.as_ref().err()).or(states.iter().find_map(|state| state.as_ref().err()));
        remarks.extend(
            failure.map(|failure| format!("A reference could not be looked up, so it was not checked: {failure}.")),
        );
        pull_request
            .parents
            .extend(parents.into_iter().zip(notes).filter_map(|(number, note)| Some((number, note.ok()?))));
        pull_request
            .issues
            .extend(issues.into_iter().zip(states).filter_map(|(number, state)| Some((number, state.ok()?))));
    }
}

/// If GitHub does not say, the description's own keywords decide.
async fn linked_issues(api: &Api, repository: &str, number: u64) -> Option<Vec<u64>> {
    const QUERY: &str = "query($owner: String!, $name: String!, $number: Int!) { repository(owner: $owner, name: $name) \
        { pullRequest(number: $number) { closingIssuesReferences(first: 50) { nodes { number } } } } }";
    let (owner, name) = repository.split_once('/')?;
    let reply = api.query(QUERY, json!({ "owner": owner, "name": name, "number": number })).await.ok()?;
    let issues = reply["data"]["repository"]["pullRequest"]["closingIssuesReferences"]["nodes"].as_array()?;
    Some(issues.iter().filter_map(|issue| issue["number"].as_u64()).collect())
}

#[derive(Deserialize)]
struct Issue {
    state: Option<String>,
    pull_request: Option<Value>,
}

async fn issue_states(
    api: &Api,
    repository: &str,
    numbers: &[u64],
    is_public: bool,
) -> Vec<Result<IssueState, ApiError>> {
    let get = async |number: &u64| api.get::<Issue>(&format!("/repos/{repository}/issues/{number}")).await;
    let issues = join_all(numbers.iter().map(get)).await;
    // A 404 also means "not for this token", so it counts only once the token has read an issue.
    let is_issue = |issue: &Issue| issue.pull_request.is_none();
    let mut reads_issues = is_public || issues.iter().flatten().any(is_issue);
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

/// Prow's labels count beside the note, since a maintainer may have set them by hand.
async fn parent_note(api: &Api, policy: &Policy, repository: &str, number: u64) -> Result<ParentNote, ApiError> {
    let parent = match pulls::get(api, repository, number).await {
        Err(failure) if failure.has_status(&[404]) => return Ok(ParentNote::Missing),
        parent => parent?.to_pull_request(repository, ""),
    };
    let has_label = |name: &str| parent.labels.iter().flatten().any(|label| label == name);
    let kind = lint::read(policy, &parent)
        .ok()
        .and_then(|description| description.release_notes().next().map(|note| note.kind));
    Ok(match kind {
        _ if kind == Some(NoteKind::ActionRequired) || has_label("release-note-action-required") => {
            ParentNote::ActionRequired
        }
        _ if kind == Some(NoteKind::Note) || has_label("release-note") => ParentNote::Note,
        Some(_) => ParentNote::None,
        None => ParentNote::Missing,
    })
}
