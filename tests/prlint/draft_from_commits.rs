//! What `prlint draft --git` makes of a branch's commit messages.

use serde_json::{Value, json};

use crate::support::Repo;

/// The draft, and standard error.
fn drafted(template: &str, messages: &[&str]) -> (Value, String) {
    let run = Repo::new()
        .file("pull_request_template.md", template)
        .with_branch(messages)
        .run(&["draft", "--git", "--format", "json"]);
    (run.json(), run.err)
}

#[test]
fn commits_of_upkeep_are_left_out_and_named() {
    let upkeep = [
        "wip",
        "address review comments",
        "cargo fmt",
        "chore: fix typos",
        "Apply suggestions from code review",
        "fixup! Format dates",
        "Make the linter happy",
        "WIP 2",
    ];
    let messages = [&upkeep[..1], &["Format dates in the local time zone\n\nThey were in UTC."], &upkeep[1..]].concat();
    let (draft, err) = drafted("## Summary\n", &messages);
    assert_eq!(
        (&draft["title"], &draft["body"]),
        (&json!("Format dates in the local time zone"), &json!("## Summary\nThey were in UTC.\n"))
    );
    assert_eq!(err.lines().skip(1).map(str::trim).collect::<Vec<_>>(), upkeep);
}

#[test]
fn real_work_stays_whatever_words_it_shares_with_upkeep() {
    let work = ["Fix the typo in the login form", "Add a review queue", "Test uploads behind a proxy", "Fix #12"];
    let (draft, err) = drafted("## Summary\n", &work);
    assert!(work.iter().all(|subject| draft["body"].as_str().unwrap().contains(subject)) && err.is_empty(), "{draft}");
    assert_eq!(drafted("## Summary\n", &["Fix typo"]).0["title"], "Fix typo");
}

#[test]
fn several_commits_are_a_list_and_no_body_is_lost() {
    let messages =
        ["Retry uploads\n\nThe proxy drops them.\n\nFixes #4", "Log each retry", "wip\n\nThe limit is three."];
    assert_eq!(
        drafted("## Summary\n\n## Issue\nFixes #\n", &messages).0["body"],
        "## Summary\n- Retry uploads\n\n  The proxy drops them.\n\n- Log each retry\n\nThe limit is three.\n\n## Issue\nFixes #4\n"
    );
}

#[test]
fn a_lone_subject_is_the_description_and_gets_a_step() {
    let (draft, _) = drafted("## Summary\n", &["Retry uploads"]);
    assert_eq!(draft["body"], "## Summary\nRetry uploads\n");
    assert!(draft["todo"][0]["ask"].as_str().unwrap().contains("only repeats the title"), "{draft}");
}

#[test]
fn a_trailer_that_names_an_ai_tool_answers_a_template_that_asks() {
    let message = ["Retry uploads\n\nThe proxy drops them.\n\nAssisted-by: Helper\nSigned-off-by: A <a@example.com>"];
    let (draft, _) = drafted("## AI disclosure\n<!-- You must say whether you used AI. -->\n\n## Summary\n", &message);
    assert_eq!(
        (draft["body"].as_str().unwrap(), &draft["todo"]),
        (
            "## AI disclosure\n<!-- You must say whether you used AI. -->\nAssisted-by: Helper\n\n## Summary\nThe proxy drops them.\n",
            &json!([])
        )
    );
    assert_eq!(
        drafted("## Summary\n", &message).0["body"],
        "## Summary\nThe proxy drops them.\n\nAssisted-by: Helper\n"
    );
}

#[test]
fn only_known_trailers_are_left_out() {
    let has = |last: &str| {
        drafted("## Summary\n", &[&format!("Retry uploads\n\nThe proxy drops them.\n\n{last}")]).0["body"]
            .as_str()
            .unwrap()
            .contains(last)
    };
    let kept = [
        "BREAKING-CHANGE: the limit is three",
        "Side-effect: slower exits",
        "See-also: the proxy's manual",
        "```\nContent-Type: text/plain\nChange-Id: I1\n```",
        "Co-authored-by: Claude Opus 4.1 <a@example.com>",
    ];
    assert_eq!(kept.map(has), [true; 5]);
    assert_eq!(["Co-authored-by: Claude Dupont <a@example.com>", "Tested-by: A <a@example.com>"].map(has), [false; 2]);
}

#[test]
fn a_commit_and_its_revert_are_left_out_and_a_reverted_revert_restores_it() {
    let mut messages =
        vec!["Cache uploads\n\nFixes #12", "Retry uploads\n\nThe proxy drops them.", "Revert \"Cache uploads\""];
    let (draft, err) = drafted("## Summary\n", &messages);
    assert_eq!(
        (&draft["title"], &draft["body"]),
        (&json!("Retry uploads"), &json!("## Summary\nThe proxy drops them.\n"))
    );
    assert!(err.contains("  Cache uploads\n  Revert \"Cache uploads\"\n"), "{err}");
    messages.push("Reapply \"Cache uploads\"");
    let body = drafted("## Summary\n", &messages).0["body"].to_string();
    assert!(body.contains("Fixes #12") && !body.contains("Revert") && !body.contains("Reapply"), "{body}");
}

#[test]
fn the_title_is_the_whole_subject_of_the_main_commit() {
    let title = |messages: &[&str]| drafted("## Summary\n", messages).0["title"].clone();
    assert_eq!(
        title(&["Retry uploads when the proxy\ndrops a connection\n\nIt is idle."]),
        "Retry uploads when the proxy drops a connection"
    );
    assert_eq!(title(&["docs: explain retries", "feat: retry uploads", "test: cover retries"]), "feat: retry uploads");
    let repo = Repo::with_template().with_branch(&["Rename the client"]).file("retry.rs", "retry();\n".repeat(50));
    repo.git(&["add", "retry.rs"]);
    assert_eq!(
        repo.with_commits(&["Retry uploads"]).run(&["draft", "--git", "--format", "title"]).out,
        "Retry uploads\n"
    );
}

#[test]
fn subjects_alone_get_a_step_to_say_why() {
    let (draft, _) = drafted("## Summary\n", &["Retry uploads", "ci: trigger re-run", "Log each retry"]);
    assert_eq!(draft["body"], "## Summary\n- Retry uploads\n- Log each retry\n");
    assert!(draft["todo"][0]["ask"].as_str().unwrap().contains("Say why"), "{draft}");
}

#[test]
fn the_base_is_the_one_that_gh_would_take() {
    let repo = Repo::with_template().with_branch(&["Somebody else's work"]);
    repo.git(&["branch", "release"]);
    let repo = repo.with_commits(&["Retry uploads"]);
    let is_own_work = || {
        let run = repo.run(&["draft", "--git"]);
        run.out.contains("Retry uploads") && !run.out.contains("Somebody")
    };
    assert!(!is_own_work());
    repo.git(&["config", "branch.work.gh-merge-base", "release"]);
    assert!(is_own_work());
    repo.git(&["remote", "add", "upstream", "https://example.invalid/octo/repo"]);
    repo.git(&["update-ref", "refs/remotes/upstream/develop", "release"]);
    repo.git(&["switch", "--detach"]);
    assert!(is_own_work());
}
