//! The check run and the comment.

use serde_json::json;

use crate::support::github::{Fault, GitHub, HEAD, fault, forbidden, pull};
use crate::support::workflow::{action, action_in, workspace};
use crate::support::{BAD, GOOD};

const CHECK_RUN: (&str, &str) = ("INPUT_CHECK_RUN", "true");
const COMMENT: (&str, &str) = ("INPUT_COMMENT", "true");

#[test]
fn a_check_run_is_created_completed_with_fifty_annotations_a_request() {
    let github = GitHub::bare("Fixes # 1\n".repeat(120) + "\nLamps dim.");
    action(&github, &[CHECK_RUN]);
    let requests = github.seen("check-runs");
    assert_eq!(
        requests.iter().map(|seen| seen.body["output"]["annotations"].as_array().unwrap().len()).collect::<Vec<_>>(),
        [50, 50, 20]
    );
    let created = &requests[0].body;
    assert_eq!([&created["head_sha"], &created["status"], &created["conclusion"]], [HEAD, "completed", "failure"]);
    assert!(requests[1].line.starts_with("PATCH"));
}

#[test]
fn refused_annotations_leave_the_run_its_summary() {
    let github = GitHub::with(BAD).failing(Fault { times: 1, ..fault("check-runs", 422) });
    assert!(action(&github, &[CHECK_RUN]).remarks()[0].contains("annotations"));
    let output = &github.seen("check-runs")[1].body["output"];
    assert!(output["annotations"].is_null() && output["summary"].as_str().unwrap().contains("malformed-fixes"));
}

#[test]
fn a_merge_group_gets_its_check_run_too() {
    let github = GitHub::with(BAD);
    let repo = workspace(&github).file("event.json", json!({ "merge_group": { "head_sha": HEAD } }).to_string());
    action_in(&repo, &github, &[("GITHUB_EVENT_NAME", "merge_group"), CHECK_RUN]);
    assert_eq!(github.seen("check-runs")[0].body["conclusion"], "success");
}

#[test]
fn one_comment_is_made_updated_and_removed_among_others() {
    let github = GitHub::with(BAD);
    let impostor = |id: u64| json!({ "id": id, "body": "<!-- prlint -->\nmine", "user": if id == 1 { json!(null) } else { json!({ "login": "stranger" }) } });
    github.state().comments = (1..=150).map(impostor).collect();
    let writes_after = |body: &str| {
        github.state().pulls[0]["body"] = json!(body);
        github.state().requests.clear();
        action(&github, &[COMMENT]);
        github
            .seen("comments")
            .into_iter()
            .map(|seen| seen.line)
            .filter(|line| !line.starts_with("GET"))
            .collect::<Vec<_>>()
    };
    assert_eq!(writes_after(BAD), ["POST /repos/octo/repo/issues/7/comments"]);
    assert_eq!(writes_after(BAD), [""; 0]);
    assert_eq!(writes_after("Fixes #"), ["PATCH /repos/octo/repo/issues/comments/9000"]);
    assert_eq!(writes_after(GOOD), ["DELETE /repos/octo/repo/issues/comments/9000"]);
    assert_eq!((writes_after(GOOD).len(), github.state().comments.len()), (0, 150));
}

#[test]
fn a_forks_token_gets_one_notice_and_the_same_verdict() {
    for (body, code, permissions) in
        [(BAD, 1, "`checks: write` and `pull-requests: write`"), (GOOD, 0, "`checks: write`,")]
    {
        let step = action(&GitHub::with(body).failing(forbidden("POST")), &[CHECK_RUN, COMMENT]);
        assert_eq!((step.run.code, step.remarks().len()), (code, 1));
        assert!(step.remarks()[0].contains(permissions));
    }
}

#[test]
fn a_post_that_may_have_worked_is_not_repeated() {
    let github = GitHub::with(BAD).failing(fault("POST", 502));
    assert_eq!(action(&github, &[CHECK_RUN, COMMENT]).run.code, 1);
    assert_eq!(github.seen("POST").len(), 2);
}

#[test]
fn a_write_that_is_redirected_is_repeated_or_called_unwritten() {
    let after = |status: u16| {
        let moved =
            crate::support::github::redirect("POST /repos/octo/repo/issues/7/comments", status, "comments".into());
        let github = GitHub::with(BAD).failing(Fault { times: 1, ..moved });
        let remarks = action(&github, &[COMMENT]).remarks().concat();
        (github.state().comments.len(), remarks.contains("301"))
    };
    assert_eq!([after(307), after(301)], [(1, false), (0, true)]);
}

#[test]
fn a_refusal_quotes_github_and_blames_no_permission_that_it_did_not() {
    let locked = Fault { message: "Unable to create comment because issue is locked", ..fault("POST", 403) };
    let remark = action(&GitHub::with(BAD).failing(locked), &[COMMENT]).remarks().concat();
    assert!(remark.contains("issue is locked") && !remark.contains("pull-requests: write"), "{remark}");
}

#[test]
fn a_run_that_an_edit_has_overtaken_writes_nothing() {
    // The first two such requests are the pull request and its files.
    let edited = Fault { after: 2, body: Some(pull(7, GOOD)), ..fault("/pulls/7", 200) };
    let github = GitHub::with(BAD).failing(edited);
    let step = action(&github, &[CHECK_RUN, COMMENT, ("INPUT_FAILURE_LABEL", "bad")]);
    assert!(step.remarks()[0].contains("edited during this run") && github.seen("POST").is_empty());
}

#[test]
fn a_slow_read_leaves_the_check_run_its_full_time() {
    let slow = |on, seconds| Fault {
        delay: std::time::Duration::from_secs(seconds),
        body: Some(json!({ "id": 4 })),
        ..fault(on, 201)
    };
    let step = action(&GitHub::with(GOOD).failing(slow("/7/files", 60)).failing(slow("check-runs", 2)), &[CHECK_RUN]);
    assert!(!step.remarks().concat().contains("check run"), "{:?}", step.remarks());
}
