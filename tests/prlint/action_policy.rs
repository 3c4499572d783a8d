//! `prlint action` when the policy is broken, hidden or being changed, or the pull request is over.

use serde_json::json;

use crate::support::github::{GitHub, HEAD, fault};
use crate::support::workflow::action;
use crate::support::{BAD, GOOD, found};

const WRITES: [(&str, &str); 3] =
    [("INPUT_CHECK_RUN", "true"), ("INPUT_COMMENT", "true"), ("INPUT_FAILURE_LABEL", "bad")];

fn changing(path: &str, text: &str) -> GitHub {
    let github = GitHub::with(GOOD).file(&format!("{HEAD}:{path}"), text);
    github.state().changed = vec![path.to_owned()];
    github
}

#[test]
fn a_closed_pull_request_passes_with_its_outputs_and_no_write() {
    let github = GitHub::with(format!("{BAD}\nCloses #12\n```release-note\nFaster.\n```"))
        .file("octo/repo:prlint.toml", "[broken");
    github.state().pulls[0]["state"] = json!("closed");
    let step = action(&github, &WRITES);
    assert_eq!(
        (step.run.code, step.outputs["release-note"].as_str(), step.outputs["closes"].as_str()),
        (0, "Faster.", "[\"#12\"]")
    );
    assert!(github.seen("").iter().all(|seen| seen.line.starts_with("GET")));
}

#[test]
fn a_change_that_breaks_the_policy_fails_at_its_line() {
    let broken = [
        (".github/prlint.toml", "\n[rulez]"),
        (".github/prlint/own.toml", "summary = 's'\nchek = 1"),
        ("pull_request_template.md", "## A\n<!-- prlint: requird -->"),
    ];
    for (path, text) in broken {
        let github = changing(path, text);
        let step = action(&github, &WRITES);
        assert!(
            step.run.code == 1 && step.commands()[0].contains(&format!("file={path},line=2::")),
            "{}",
            step.run.out
        );
        assert_eq!(github.seen("check-runs")[0].body["output"]["annotations"][0]["path"], path);
        assert!(!step.summary.contains("no new commit"));
    }
    assert_eq!(action(&changing("prlint.toml", "preset = 'strict'"), &[]).run.code, 0);
}

#[test]
fn another_repositorys_file_is_never_quoted_for_a_pull_request() {
    let step = action(
        &changing("prlint.toml", "extends = 'octo/vault/keys.toml'").file("octo/vault:keys.toml", "hunter2 = 1"),
        &[],
    );
    assert!(step.run.code == 1 && !format!("{}{}", step.run.out, step.summary).contains("hunter2"));
}

#[test]
fn changed_files_that_cannot_be_listed_are_a_notice() {
    let step = action(&GitHub::with(GOOD).failing(fault("/7/files", 403)), &[]);
    assert!(step.run.code == 0 && step.remarks()[0].contains("changed files"));
}

#[test]
fn while_the_policy_is_broken_a_repair_is_judged_by_the_defaults() {
    let with_head = |config: &str| {
        GitHub::with(BAD).file("octo/repo:prlint.toml", "[rulez]").file(&format!("{HEAD}:prlint.toml"), config)
    };
    let step = action(&with_head("[skip]\ntitles = ['*']"), &[]);
    assert_eq!(found(&step.result), ["malformed-fixes:4", "empty-section:6"]);
    assert!(step.remarks()[0].contains("own copy"));
    action(&with_head("[rulez]"), &[]).run.assert_refused(&["did you mean `rules`?"]);
}

#[test]
fn a_token_that_sees_no_files_stops_the_run_and_the_writes_say_so() {
    let github = GitHub::with(GOOD).failing(fault("/contents", 404));
    github
        .state()
        .comments
        .push(json!({ "id": 1, "body": "<!-- prlint -->\nold", "user": { "login": "github-actions[bot]" } }));
    action(&github, &WRITES).run.assert_refused(&["contents: read"]);
    let run = &github.seen("check-runs")[0].body;
    assert!(run["conclusion"] == "failure" && run["output"]["summary"].as_str().unwrap().contains("contents: read"));
    assert!(github.state().comments[0]["body"].as_str().unwrap().contains("could not run"));
}

#[test]
fn a_rule_that_hangs_on_files_past_the_three_thousandth_is_skipped() {
    let rule =
        |test: &str| format!("summary = 's'\n[[check]]\n{test} = {{ node = 'file', path = 'z' }}\nmessage = 'm'");
    let github = GitHub::with(GOOD)
        .file("octo/repo:.github/prlint/a.toml", &rule("require"))
        .file("octo/repo:.github/prlint/b.toml", &rule("forbid"));
    github.state().changed = (0..3_000).map(|index| index.to_string()).chain(["z".to_owned()]).collect();
    github.state().pulls[0]["changed_files"] = json!(3_001);
    let step = action(&github, &[]);
    assert_eq!((step.run.code, step.result["skipped"].as_array().unwrap().len()), (0, 2));
    assert!(step.remarks()[0].contains("3,000"));
}

#[test]
fn a_config_past_a_folders_thousandth_entry_is_asked_for_by_name() {
    let github = (0..1_000).fold(GitHub::with(BAD), |github, index| github.file(&format!("octo/repo:{index}.txt"), ""));
    assert_eq!(action(&github.file("octo/repo:prlint.toml", "[skip]\ntitles = ['*']"), &[]).run.code, 0);
}
