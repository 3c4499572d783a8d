//! The labels that prlint keeps on a pull request. It touches no other.

use http::Method;
use serde_json::json;

use super::runner::Inputs;
use crate::description::NoteKind;
use crate::facts::ParentNote;
use crate::host::github::api::{Repeat, Write, encoded};
use crate::report::Outcome;

const NOTE: &str = "release-note";
const ACTION_REQUIRED: &str = "release-note-action-required";
const NONE: &str = "release-note-none";
const NEEDED: &str = "do-not-merge/release-note-label-needed";

/// Each of Prow's labels that is to be there, or not. One that is left out stays as it is.
fn for_release_note(outcome: &Outcome) -> Vec<(&'static str, bool)> {
    let Outcome { report, pull_request, .. } = outcome;
    let has = |kind: NoteKind| report.release_notes.iter().any(|note| note.kind == kind);
    let only = |wanted: &str| [NOTE, ACTION_REQUIRED, NONE, NEEDED].map(|label| (label, label == wanted)).to_vec();
    let is_deprecation = report.kinds.iter().any(|kind| kind == "deprecation");
    // A parent that has not been read is not held against the pull request.
    let lends =
        |parent: &u64| !matches!(pull_request.parents.get(parent), Some(ParentNote::None | ParentNote::Missing));
    if has(NoteKind::ActionRequired) {
        only(ACTION_REQUIRED)
    } else if has(NoteKind::Note) {
        only(NOTE)
    } else if has(NoteKind::None) {
        only(if is_deprecation { NEEDED } else { NONE })
    } else if report.exempt.is_some()
        || !is_deprecation && !report.parents.is_empty() && report.parents.iter().all(lends)
    {
        vec![(NEEDED, false)]
    } else {
        // With no note, only a maintainer can have set `release-note-none`.
        vec![(NOTE, false), (ACTION_REQUIRED, false), (NEEDED, is_deprecation || present(outcome, NONE).is_none())]
    }
}

/// A write for only what must change.
pub fn writes(inputs: &Inputs, number: u64, outcome: &Outcome) -> Vec<Write> {
    let mut wanted = if inputs.release_note_labels { for_release_note(outcome) } else { Vec::new() };
    wanted.extend(
        inputs.failure_label.as_deref().map(|label| (label, outcome.needs_work() && !outcome.pull_request.draft)),
    );
    let (path, mut writes) = (format!("/repos/{}/issues/{number}/labels", inputs.repository), Vec::new());
    let lacking: Vec<&str> = wanted
        .iter()
        .filter(|(label, is_due)| *is_due && present(outcome, label).is_none())
        .map(|(label, _)| *label)
        .collect();
    if !lacking.is_empty() {
        let body = Some(json!({ "labels": lacking }));
        writes.push(Write { method: Method::POST, path: path.clone(), body, repeat: Repeat::Harmless });
    }
    let is_due = |label: &str| wanted.iter().any(|(other, is_due)| *is_due && other.eq_ignore_ascii_case(label));
    for label in wanted.iter().filter(|(label, _)| !is_due(label)).filter_map(|(label, _)| present(outcome, label)) {
        writes.push(Write::delete(format!("{path}/{}", encoded(label))));
    }
    writes
}

/// The label as the pull request spells it. GitHub ignores case.
fn present<'a>(outcome: &'a Outcome, label: &str) -> Option<&'a str> {
    outcome
        .pull_request
        .labels
        .iter()
        .flatten()
        .map(String::as_str)
        .find(|own| own.to_lowercase() == label.to_lowercase())
}
