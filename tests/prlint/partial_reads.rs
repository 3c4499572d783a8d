//! A read is whole or unknown: what the action and the commands do with a part.

use serde_json::{Value, json};

use crate::support::github::{Fault, GitHub, fault, linked, pull};
use crate::support::workflow::action;
use crate::support::{BAD, GOOD, Repo, found, project_file};

const UNTESTED: &str = "## Summary\nThe proxy drops them.\n- [ x] Done\n\n## Testing\n";
const WRITES: [(&str, &str); 3] =
    [("INPUT_CHECK_RUN", "true"), ("INPUT_COMMENT", "true"), ("INPUT_FAILURE_LABEL", "bad")];

fn with_merged(count: u64) -> GitHub {
    let github = GitHub::with(GOOD);
    let merged = |number: u64| {
        let mut pull = pull(number, "## Summary\nThe proxy drops them.\n\n## Testing\n");
        pull["merged_at"] = json!("2026-01-01T00:00:00Z");
        pull
    };
    github.state().pulls = (1..=count).map(merged).collect();
    github.state().commits = vec![json!({ "sha": "a", "commit": { "message": "Start" } })];
    github
}

fn answering(on: &'static str, body: Value) -> Fault {
    Fault { body: Some(body), ..fault(on, 200) }
}

#[test]
fn a_range_that_cannot_be_read_whole_prints_no_page() {
    let page = |on, body, next| Fault { headers: vec![("link", next)], ..answering(on, body) };
    let cases = [
        (page("&page=2", json!([]), "<http://a/b?page=3>; rel=\"next\""), "empty page"),
        (page("&page=2", json!([pull(1, "")]), "<http://a/b?page=3>; rel=\"next\""), "do not end"),
        (answering("compare", json!({ "total_commits": 10_000, "commits": [] })), "10,000"),
        (fault("compare", 422), "shorter range"),
    ];
    for (fault, cause) in cases {
        let arguments = ["notes", "--repo", "octo/repo", "--range", "v1..v2"];
        let run = Repo::new().online(&with_merged(250).failing(fault), &arguments, "");
        run.assert_refused(&[cause]);
        assert!(run.out.is_empty() && !run.err.contains("both refs"));
    }
}

#[test]
fn notes_say_when_they_stop_at_the_default_limit() {
    let says_so = |count| {
        Repo::new().online(&with_merged(count), &["notes", "--repo", "octo/repo"], "").err.contains("newest 200")
    };
    assert_eq!([says_so(250), says_so(50)], [true, false]);
}

#[test]
fn a_file_list_that_is_shorter_than_its_count_is_unknown() {
    let short = |body: &str| {
        let github = GitHub::with(body);
        github.state().changed = (0..100).map(|index| format!("docs/{index}.md")).collect();
        github.state().pulls[0]["changed_files"] = json!(101);
        github.state().pulls[0]["title"] = json!("docs: explain retries");
        github
    };
    action(&short(UNTESTED), &[]).run.assert_refused(&["changed files", "100 of 101"]);
    let rule = "summary = 's'\n[[check]]\nforbid = { node = 'file', path = 'key.pem' }\nmessage = 'm'";
    action(&short(GOOD).file("octo/repo:.github/prlint/keys.toml", rule), &[]).run.assert_refused(&["`keys`"]);
    assert_eq!(action(&short(GOOD), &[]).run.code, 0);
}

#[test]
fn a_verdict_that_hangs_on_unread_files_shows_the_findings_and_blames_nobody() {
    for status in [502, 422] {
        let github = GitHub::with(UNTESTED).failing(fault("/7/files", status));
        let step = action(&github, &WRITES);
        step.run.assert_refused(&["changed files"]);
        assert_eq!(found(&step.result), ["malformed-checkbox:3", "empty-section:5"]);
        assert!(step.outputs["errors"] == "0" && github.seen("/labels").is_empty());
        assert!(github.state().comments[0]["body"].as_str().unwrap().contains("not about the description"));
        Repo::new().online(&github, &["--pr", "7", "--repo", "octo/repo"], "").assert_refused(&["changed files"]);
    }
}

#[test]
fn a_verdict_that_is_settled_without_the_files_stands() {
    let code = |body: &str, inputs| action(&GitHub::with(body).failing(fault("/7/files", 422)), inputs).run.code;
    assert_eq!([code(BAD, &[]), code(GOOD, &[]), code(UNTESTED, &[("INPUT_FAIL_ON", "never")])], [1, 0, 0]);
}

#[test]
fn an_audit_goes_on_past_one_pull_requests_files() {
    let github = with_merged(3).failing(fault("/2/files", 422));
    let run = Repo::new().online(&github, &["audit", "--repo", "octo/repo", "--format", "json"], "");
    assert_eq!((run.code, &run.json()["total"], &run.json()["skipped"]["empty-section"]), (0, &json!(3), &json!(1)));
    assert_eq!(Repo::new().online(&github, &["init", "--repo", "octo/repo"], "").code, 0);
}

fn wanting_approval(body: &str) -> GitHub {
    let github = GitHub::bare(body)
        .file("octo/repo:.github/prlint/approved.toml", &project_file("docs/cookbook/unapproved-issue.toml"));
    github.state().issues[0]["labels"] = json!([{ "name": "approved" }]);
    github
}

#[test]
fn linked_issues_that_come_in_part_are_unknown_unless_the_description_settles_it() {
    let listing = |nodes: Value| {
        let data = json!({ "repository": { "pullRequest": { "closingIssuesReferences": { "nodes": nodes } } } });
        answering("graphql", json!({ "data": data, "errors": [{ "message": "Not accessible" }] }))
    };
    let faults = [
        fault("graphql", 502),
        listing(json!([null])),
        listing(json!([{ "number": 12, "state": "OPEN", "labels": null, "assignees": null }])),
        answering("graphql", json!({ "errors": [{ "type": "RATE_LIMIT" }] })),
    ];
    for fault in faults {
        action(&wanting_approval("The proxy drops them.").failing(fault.clone()), &[])
            .run
            .assert_refused(&["linked issues"]);
        assert_eq!(action(&wanting_approval("The proxy drops them. Fixes #12").failing(fault), &[]).run.code, 0);
    }
}

#[test]
fn the_descriptions_own_issue_is_linked_on_any_base_and_another_repositorys_is_told_apart() {
    let backport = wanting_approval("The proxy drops them. Fixes #12");
    backport.state().pulls[0]["base"]["ref"] = json!("release-1");
    assert_eq!(action(&backport, &[]).run.code, 0);
    let (foreign, mut issue) =
        (wanting_approval("The proxy drops them. Fixes someone/r#1"), linked(1, "approved", "me"));
    issue["repository"] = json!({ "nameWithOwner": "someone/r" });
    foreign.state().linked.push(issue);
    assert_eq!(found(&action(&foreign, &[]).result), ["approved"]);
}

#[test]
fn a_layer_of_a_stack_is_not_told_that_nothing_will_close() {
    let mut layer = pull(7, "The proxy drops them. Fixes #12");
    layer["base"]["ref"] = json!("lower-layer");
    layer["stack"] = json!({ "base": { "ref": "main" } });
    let step = action(&GitHub::bare("").failing(Fault { on: "/pulls/7", ..answering("", layer) }), &[]);
    assert_eq!((found(&step.result).len(), step.outputs["closes"].as_str()), (0, "[\"#12\"]"));
}

#[test]
fn a_folder_that_is_listed_and_then_not_found_stops_the_run() {
    for folder in ["contents/.github/prlint", "contents/.github"] {
        let github = GitHub::with(GOOD).file("octo/repo:.github/prlint/own.toml", "").failing(fault(folder, 404));
        action(&github, &[]).run.assert_refused(&["it is listed"]);
    }
}

#[test]
fn an_owners_default_counts_only_in_a_public_repository() {
    let github = GitHub::with(BAD).file("octo/.github:prlint-default.toml", "skip.titles = ['*']");
    assert_eq!(action(&github, &[]).run.code, 0);
    github.state().is_owners_private = true;
    action(&github, &[]).run.assert_refused(&["private", "extends = \"octo/.github/prlint-default.toml\""]);
    assert_eq!(
        action(&github.file("octo/repo:prlint.toml", "extends = 'octo/.github/prlint-default.toml'"), &[]).run.code,
        0
    );
}

#[test]
fn a_template_that_is_a_dead_link_is_called_that() {
    let link = answering("template.md", json!({ "type": "symlink", "target": "../../elsewhere.md" }));
    let run = action(&GitHub::with(GOOD).failing(link), &[]).run;
    run.assert_refused(&["symbolic link"]);
    assert!(!run.err.contains("try again"));
}

#[test]
fn an_old_payload_is_judged_only_on_the_first_attempt_and_nothing_is_written() {
    let github = GitHub::with(BAD).failing(fault("/pulls/7", 502));
    assert_eq!(action(&github, &WRITES).run.code, 1);
    github.state().pulls[0]["draft"] = json!(true);
    let again = [&WRITES[..], &[("GITHUB_RUN_ATTEMPT", "2")]].concat();
    action(&github, &again).run.assert_refused(&["live description"]);
    assert!(github.seen("").iter().all(|seen| seen.line.starts_with("GET")));
}

#[test]
fn a_merged_pull_request_says_when_its_note_was_sought_without_the_policy() {
    let github = GitHub::with(GOOD).failing(fault("/contents", 502));
    github.state().pulls[0]["state"] = json!("closed");
    let step = action(&github, &[]);
    assert!(
        step.run.code == 0 && step.commands()[0].starts_with("::warning") && step.run.out.contains("`release-note`")
    );
}

#[test]
fn an_outage_only_warns_where_no_description_could_have_failed() {
    let limit = Fault { headers: vec![("retry-after", "3000")], ..fault("GET", 429) };
    let changes =
        [("/draft", json!(true), "error"), ("/user/type", json!("Bot"), "error"), ("/draft", json!(false), "never")];
    for (pointer, value, fail_on) in changes {
        let code = |fault: &Fault| {
            let github = GitHub::with(BAD).failing(fault.clone());
            *github.state().pulls[0].pointer_mut(pointer).unwrap() = value.clone();
            let step = action(&github, &[("INPUT_FAIL_ON", fail_on)]);
            (step.run.code, step.commands().iter().any(|line| line.starts_with("::warning")))
        };
        assert_eq!(
            [&limit, &fault("/contents", 502), &fault("/contents", 403)].map(code),
            [(0, true), (0, true), (2, false)]
        );
    }
}
