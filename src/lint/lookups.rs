//! Lints, asks for the facts that the verdict hung on, and lints again.

use std::collections::BTreeSet;
use std::fmt::Display;

use futures_util::future::join_all;
use futures_util::join;

use super::diagnose::read;
use super::lint;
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
    async fn linked_issues(&self) -> Result<Vec<LinkedIssue>, Self::Failure>;
    /// One answer for each number.
    async fn issue_states(&self, numbers: &[u64]) -> Vec<Result<IssueState, Self::Failure>>;
    /// Another pull request of the repository, if there is one of this number.
    async fn pull_request(&self, number: u64) -> Result<Option<PullRequest>, Self::Failure>;
}

/// What is fetched is added to `pull_request`. A fact that cannot be fetched stays unknown, and `remarks` says so.
pub async fn lint_with_lookups(
    lookup: &impl Lookup,
    policy: &Policy,
    pull_request: &mut PullRequest,
    remarks: &mut Vec<String>,
) -> Result<Report, SetupError> {
    let (mut asked, mut references) = (BTreeSet::<UnknownFact>::new(), BTreeSet::<UnknownFact>::new());
    let mut has_tried_files = false;
    loop {
        let report = lint(policy, pull_request)
            .map_err(|exceeded| SetupError::new(format!("cannot check the description: {exceeded}")))?;
        let mut is_due = |fact: UnknownFact| report.unknowns.contains(&fact) && asked.insert(fact);
        if pull_request.files.is_none() && is_due(UnknownFact::Files) {
            let unread =
                |failure| SetupError::new(format!("cannot read the changed files, which a rule needs: {failure}"));
            pull_request.files = Some(lookup.files().await.map_err(unread)?);
            continue;
        }
        if report.could_use_files && !std::mem::replace(&mut has_tried_files, true) {
            match lookup.files().await {
                Ok(files) => pull_request.files = Some(files),
                Err(failure) => remarks.push(format!(
                    "The changed files could not be read ({failure}), so only the title shows whether a test plan is needed."
                )),
            }
            continue;
        }
        if is_due(UnknownFact::LinkedIssues) {
            match lookup.linked_issues().await {
                Ok(issues) => pull_request.linked = Some(issues),
                Err(failure) => remarks.push(format!(
                    "The issues that are linked in the sidebar could not be read ({failure}), so only those in the description count."
                )),
            }
            continue;
        }
        let (parents, issues, is_capped) = new_references(&report, &mut references);
        if parents.is_empty() && issues.is_empty() {
            remarks.extend((pull_request.has_unseen_files && pull_request.files.is_some()).then(|| {
                "GitHub lists only the first 3,000 changed files, so a rule that hangs on the others was skipped."
                    .to_owned()
            }));
            remarks.extend(is_capped.then(|| format!("Only the first {LOOKUPS} references were looked up.")));
            return Ok(report);
        }
        let (pulls, states) =
            join!(join_all(parents.iter().map(|&number| lookup.pull_request(number))), lookup.issue_states(&issues));
        let failure =
            pulls.iter().find_map(|pull| pull.as_ref().err()).or(states.iter().find_map(|state| state.as_ref().err()));
        remarks.extend(
            failure.map(|failure| format!("A reference could not be looked up, so it was not checked: {failure}.")),
        );
        let notes = pulls.into_iter().map(|pull| pull.map(|pull| parent_note(policy, pull.as_ref())));
        pull_request
            .parents
            .extend(parents.into_iter().zip(notes).filter_map(|(number, note)| Some((number, note.ok()?))));
        pull_request
            .issues
            .extend(issues.into_iter().zip(states).filter_map(|(number, state)| Some((number, state.ok()?))));
    }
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
