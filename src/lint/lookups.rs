//! Lints, asks for the facts that the verdict hung on, and lints again.

use std::collections::BTreeSet;
use std::fmt::Display;

use futures_util::future::join_all;
use futures_util::join;

use super::lint;
use super::read;
use super::report::Report;
use crate::description::NoteKind;
use crate::facts::{IssueState, LinkedIssue, ParentNote, PullRequest, UnknownFact};
use crate::policy::Policy;
use crate::text::error::SetupError;
use crate::text::limits::LOOKUPS;

/// Whoever can answer questions about one pull request and its repository.
pub trait Lookup {
    type Failure: Display;

    async fn files(&self) -> Result<Vec<String>, Self::Failure>;
    /// Those that were read, and why there may be more.
    async fn linked_issues(&self) -> (Vec<LinkedIssue>, Option<Self::Failure>);
    /// For each number, what it stands for, and the issue if it is one.
    async fn issues(&self, numbers: &[u64]) -> Vec<Result<(IssueState, Option<LinkedIssue>), Self::Failure>>;
    /// Another pull request of the repository, if there is one of this number.
    async fn pull_request(&self, number: u64) -> Result<Option<PullRequest>, Self::Failure>;
}

/// What is fetched is added to `pull_request`, and what cannot be fetched to its `unread`. `remarks` says what was
/// left unknown.
pub async fn lint_with_lookups(
    lookup: &impl Lookup,
    policy: &Policy,
    pull_request: &mut PullRequest,
    remarks: &mut Vec<String>,
) -> Result<Report, SetupError> {
    let mut references = BTreeSet::<UnknownFact>::new();
    loop {
        let report = lint(policy, pull_request)
            .map_err(|exceeded| SetupError::new(format!("cannot check the description: {exceeded}")))?;
        if report.hangs_on_files() && pull_request.files.is_none() && !pull_request.is_unread(UnknownFact::Files) {
            pull_request.take_files(lookup.files().await);
            continue;
        }
        if report.unknowns.contains(&UnknownFact::LinkedIssues) && pull_request.linked.is_none() {
            link_issues(lookup, &report.own_issues, pull_request).await;
            continue;
        }
        let (parents, issues, is_capped) = new_references(&report, &mut references);
        if parents.is_empty() && issues.is_empty() {
            remarks.extend(left_unknown(pull_request, is_capped));
            return Ok(report);
        }
        let (pulls, states) =
            join!(join_all(parents.iter().map(|&number| lookup.pull_request(number))), lookup.issues(&issues));
        for (number, pull) in parents.into_iter().zip(pulls) {
            match pull {
                Ok(pull) => drop(pull_request.parents.insert(number, parent_note(policy, pull.as_ref()))),
                Err(failure) => drop(pull_request.unread.insert(UnknownFact::Parent(number), failure.to_string())),
            }
        }
        for (number, state) in issues.into_iter().zip(states) {
            match state {
                Ok((state, _)) => drop(pull_request.issues.insert(number, state)),
                Err(failure) => drop(pull_request.unread.insert(UnknownFact::Issue(number), failure.to_string())),
            }
        }
    }
}

/// GitHub's list lags a new pull request, and is empty off the default branch, so the description's own are added.
async fn link_issues(lookup: &impl Lookup, own: &BTreeSet<u64>, pull_request: &mut PullRequest) {
    let own: Vec<u64> = own.iter().copied().take(LOOKUPS).collect();
    let ((mut linked, mut gap), answers) = join!(lookup.linked_issues(), lookup.issues(&own));
    for (number, answer) in own.into_iter().zip(answers) {
        let is_same = |listed: &LinkedIssue| listed.number == number && listed.repo.is_none();
        match answer {
            Ok((state, issue)) => {
                pull_request.issues.insert(number, state);
                linked.retain(|listed| !is_same(listed) || issue.is_none() || !listed.is_partial);
                linked.extend(issue.filter(|_| !linked.iter().any(is_same)));
            }
            Err(_) if linked.iter().any(is_same) => {}
            Err(failure) => gap = gap.or(Some(failure)),
        }
    }
    pull_request.linked = Some(linked);
    pull_request.unread.extend(gap.map(|failure| (UnknownFact::LinkedIssues, failure.to_string())));
}

/// A remark for each kind of fact that is still not known.
fn left_unknown(pull_request: &PullRequest, is_capped: bool) -> Vec<String> {
    let mut unread: Vec<(&UnknownFact, &String)> = pull_request.unread.iter().collect();
    unread.dedup_by_key(|(fact, _)| std::mem::discriminant(*fact));
    let say =
        |(fact, failure): (&UnknownFact, &String)| format!("prlint could not read {}: {failure}.", fact.subject());
    let mut remarks: Vec<String> = unread.into_iter().map(say).collect();
    if pull_request.has_unseen_files && pull_request.files.is_some() {
        remarks.push(
            "GitHub lists only the first 3,000 changed files, so a rule that hangs on the others was skipped."
                .to_owned(),
        );
    }
    if is_capped {
        remarks.push(format!("Only the first {LOOKUPS} references were looked up."));
    }
    remarks
}

/// The parents and issues that have not been asked for yet, and whether the limit left any out. Parents decide an
/// error, so they come first.
fn new_references(report: &Report, asked: &mut BTreeSet<UnknownFact>) -> (Vec<u64>, Vec<u64>, bool) {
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
    (parents, issues, is_capped)
}

/// Prow's labels count beside the note, since a maintainer may have set them by hand.
fn parent_note(policy: &Policy, parent: Option<&PullRequest>) -> ParentNote {
    let Some(parent) = parent else { return ParentNote::Missing };
    let has_label = |name: &str| parent.labels.iter().flatten().any(|label| label == name);
    let kind =
        read(policy, parent).ok().and_then(|description| description.release_notes().next().map(|note| note.kind));
    match kind {
        _ if kind == Some(NoteKind::ActionRequired) || has_label("release-note-action-required") => {
            ParentNote::ActionRequired
        }
        _ if kind == Some(NoteKind::Note) || has_label("release-note") => ParentNote::Note,
        Some(_) => ParentNote::None,
        None => ParentNote::Missing,
    }
}
