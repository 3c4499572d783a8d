//! `prlint action` when GitHub fails, or the policy is broken.

use std::time::Duration;

use crate::support::github::{Fault, GitHub, HEAD, TOKEN, fault};
use crate::support::workflow::action;
use crate::support::{BAD, DEAD_END, GOOD, found};

fn live_reads(github: &GitHub) -> usize {
    github.seen("/pulls/7").len() - github.seen("/pulls/7/files").len()
}

#[test]
fn a_passing_fault_is_retried() {
    let limited = Fault { headers: vec![("retry-after", "1")], ..fault("/pulls/7", 403) };
    for fault in [fault("/pulls/7", 502), limited.clone(), Fault { status: 429, ..limited }] {
        let github = GitHub::with(GOOD).failing(Fault { times: 1, ..fault });
        let step = action(&github, &[]);
        assert_eq!((step.run.code, step.remarks().len(), github.seen("/pulls/7").len()), (0, 0, 3));
    }
}

#[test]
fn a_long_rate_limit_is_neither_waited_for_nor_ignored() {
    for headers in [
        vec![("retry-after", "600")],
        vec![("x-ratelimit-remaining", "0"), ("x-ratelimit-reset", "99999999999")],
        vec![],
    ] {
        let github = GitHub::with(GOOD).failing(Fault { headers, ..fault("/pulls/7", 429) });
        assert!(action(&github, &[]).remarks()[0].contains("rate limit"));
        assert_eq!(live_reads(&github), 1);
    }
}

#[test]
fn without_the_live_description_the_payload_is_judged() {
    let github = GitHub::with(BAD).failing(Fault { message: TOKEN, ..fault("/pulls/7", 500) });
    let step = action(&github, &[]);
    assert_eq!((step.run.code, found(&step.result).len(), live_reads(&github)), (1, 2, 3));
    assert!(step.remarks()[0].contains("payload") && step.summary.contains("payload"));
}

#[test]
fn without_the_policy_nothing_passes() {
    for fault in [
        fault("/contents", 500),
        fault("/contents", 403),
        fault("/contents", 200),
        fault("template.md", 404),
        fault("GET", 404),
        fault("GET", 401),
    ] {
        let step = action(&GitHub::with(GOOD).failing(fault), &[]);
        step.run.assert_refused(&["cannot read the policy"]);
        assert!(step.commands()[0].starts_with("::error") && step.summary.contains("could not run"));
    }
    action(&GitHub::with(GOOD), &[("GITHUB_API_URL", &DEAD_END)]).run.assert_refused(&["cannot be reached"]);
}

#[test]
fn a_server_that_never_answers_is_given_up_on() {
    let github = GitHub::with(GOOD).failing(Fault { delay: Duration::from_secs(60), ..fault("GET", 200) });
    action(&github, &[]).run.assert_refused(&["did not answer in time"]);
    assert_eq!(live_reads(&github), 2);
}

#[test]
fn unread_files_stop_the_run_but_an_unread_issue_only_skips_its_rule() {
    let rule = "summary = 'No files'\n[[check]]\nforbid = { node = 'file' }\nmessage = 'found'";
    action(&GitHub::with(GOOD).file("octo/repo:.github/prlint/files.toml", rule).failing(fault("/7/files", 500)), &[])
        .run
        .assert_refused(&["changed files"]);
    let step = action(&GitHub::with("Fixes #12").failing(fault("/issues/", 500)), &[]);
    assert_eq!(
        (step.run.code, step.remarks().len(), step.result["skipped"][0]["rule"].as_str()),
        (0, 1, Some("wrong-fixes-target"))
    );
}

#[test]
fn a_pull_request_cannot_loosen_a_policy_that_loads() {
    let github = GitHub::with(BAD).file(&format!("{HEAD}:prlint.toml"), "[skip]\ntitles = ['*']");
    assert_eq!((action(&github, &[]).run.code, github.seen("ref=").len()), (1, 0));
}
