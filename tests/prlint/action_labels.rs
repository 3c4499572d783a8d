//! `failure-label` and `release-note-labels`.

use serde_json::json;

use crate::support::github::{GitHub, fault};
use crate::support::workflow::action;
use crate::support::{BAD, GOOD};

const NEEDED: &str = "do-not-merge/release-note-label-needed";

/// The labels after a run, and how many writes it took.
fn labelled(body: &str, before: &[&str], input: (&str, &str)) -> (Vec<String>, usize) {
    let github = GitHub::with(body);
    github.state().pulls[0]["labels"] = before.iter().map(|name| json!({ "name": name })).collect();
    action(&github, &[input]);
    let labels = github.state().pulls[0]["labels"]
        .as_array()
        .unwrap()
        .iter()
        .map(|label| label["name"].as_str().unwrap().to_owned())
        .collect();
    (labels, github.seen("/labels").len())
}

#[test]
fn the_failure_label_is_written_only_when_it_must_change() {
    let cases: [(&str, &[&str], &[&str], usize); 4] = [
        (BAD, &["bug"], &["bug", "needs work/text"], 1),
        (BAD, &["Needs Work/text"], &["Needs Work/text"], 0),
        (GOOD, &["needs work/text", "bug"], &["bug"], 1),
        (GOOD, &[], &[], 0),
    ];
    for (body, before, after, writes) in cases {
        let (labels, written) = labelled(body, before, ("INPUT_FAILURE_LABEL", "needs work/text"));
        assert_eq!((labels.iter().map(String::as_str).collect::<Vec<_>>(), written), (after.to_vec(), writes));
    }
}

#[test]
fn release_note_labels_follow_the_note() {
    let cases: [(&str, &[&str], &[&str]); 8] = [
        ("```release-note\nFaster.\n```", &[NEEDED, "release-note-none"], &["release-note"]),
        ("## Release notes\nAction required: restart.", &[], &["release-note-action-required"]),
        ("```release-note\nNONE\n```", &["release-note"], &["release-note-none"]),
        ("/kind deprecation\n```release-note\nNONE\n```", &[], &[NEEDED]),
        ("```release-note\n\n```", &["release-note"], &[NEEDED]),
        ("```release-note\n\n```", &["release-note-none", NEEDED], &["release-note-none"]),
        ("/kind deprecation", &["release-note-none"], &["release-note-none", NEEDED]),
        ("Cherry pick of #1 on release-1.", &[NEEDED], &[]),
    ];
    for (body, before, after) in cases {
        assert_eq!(labelled(body, before, ("INPUT_RELEASE_NOTE_LABELS", "true")).0, after, "{body}");
    }
}

#[test]
fn a_refused_label_is_a_notice() {
    let step = action(&GitHub::with(GOOD).failing(fault("/labels", 403)), &[("INPUT_RELEASE_NOTE_LABELS", "true")]);
    assert!(step.run.code == 0 && step.remarks()[0].contains("No label was written"));
}
