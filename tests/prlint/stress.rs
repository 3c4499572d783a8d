//! Faults that show only when GitHub, the disk or the input misbehaves.

use serde_json::json;

use crate::support::github::{Fault, GitHub, TOKEN, fault, linked};
use crate::support::workflow::action;
use crate::support::{GOOD, Repo, found};

#[test]
fn with_an_empty_token_the_workflows_is_sent_and_a_private_policy_is_explained() {
    let variables = [("INPUT_TOKEN", ""), ("GITHUB_TOKEN", TOKEN)];
    let github = GitHub::with(GOOD);
    assert_eq!(action(&github, &variables).run.code, 0);
    assert!(github.seen("").iter().all(|seen| seen.authorization == Some(format!("Bearer {TOKEN}"))));
    let step = action(&github.file("octo/repo:prlint.toml", "extends = 'octo/private:prlint.toml'"), &variables);
    assert!(step.run.code == 2 && step.summary.contains("input is empty"), "{}", step.summary);
}

#[test]
fn a_query_is_tried_again_and_the_comment_says_what_could_not_be_seen() {
    let limited = Fault { body: Some(json!({ "errors": [{ "type": "RATE_LIMITED" }] })), ..fault("graphql", 200) };
    for fault in [fault("graphql", 502), limited] {
        let github = |times: usize| {
            let github = GitHub::with(GOOD).file("octo/repo:prlint.toml", "[rules]\nmissing-issue = 'error'");
            github.state().linked.push(linked(12, "bug", "someone"));
            github.failing(Fault { times, ..fault.clone() })
        };
        assert_eq!(action(&github(1), &[]).run.code, 0);
        let broken = github(usize::MAX);
        action(&broken, &[("INPUT_COMMENT", "true")]);
        assert!(broken.state().comments[0]["body"].as_str().unwrap().contains("cannot read the linked issues"));
    }
}

#[test]
fn past_a_limit_exemptions_come_first_and_the_author_is_told_what_to_change() {
    let github = GitHub::with(format!("{} deep", ">".repeat(101)));
    let step = action(&github, &[]);
    assert_eq!((step.run.code, found(&step.result)), (1, vec!["past-a-limit".to_owned()]));
    assert!(step.summary.contains("Remove some of the `>`") && !step.summary.contains("not about"), "{}", step.summary);
    github.state().pulls[0]["draft"] = json!(true);
    assert_eq!(action(&github, &[]).run.code, 0);
    github.state().pulls[0]["draft"] = json!(false);
    github.state().pulls[0]["user"] = json!({ "login": "helper[bot]", "type": "Bot" });
    assert_eq!(action(&github, &[]).outputs["errors"], "0");
}

#[test]
fn a_page_that_names_itself_as_the_next_is_an_error() {
    let link = ("link", "<http://127.0.0.1:1/pulls?page=2>; rel=\"next\"");
    let page = json!([crate::support::github::pull(7, GOOD)]);
    let github = GitHub::with(GOOD).failing(Fault { headers: vec![link], body: Some(page), ..fault("/pulls?", 200) });
    let run = Repo::new().online(&github, &["audit", "--repo", "octo/repo"], "");
    assert!(run.code == 2 && github.seen("/pulls?").len() <= 3, "{}", run.err);
}

#[test]
fn an_array_that_is_cut_between_records_is_not_whole() {
    let record = json!({ "number": 1, "body": "```release-note\nFaster.\n```" });
    for (command, end) in [("notes", ""), ("notes", ","), ("audit", ""), ("audit", ",\n")] {
        assert_eq!(Repo::new().pipe(&[command, "--json", "-"], format!("[{record}{end}")).code, 2, "{command} {end:?}");
    }
}

#[test]
fn dates_and_numbers_are_read_as_tools_save_them_and_the_rest_is_named() {
    let rule = "summary = 's'\n[[check]]\nforbid = { node = 'body' }\nmessage = 'm'";
    let repo = Repo::new().file(".github/prlint/all.toml", rule);
    let records = r#"[{"number": "12", "body": "Retries.", "createdAt": "2026-01-02T03:04:05+0000"}, {"number": 13.0, "body": "Retries."}]"#;
    let run = repo.pipe(&["audit", "--json", "-"], records);
    assert!(
        run.out.contains("#12") && run.out.contains("#13") && !run.err.contains("createdAt"),
        "{}{}",
        run.out,
        run.err
    );
    let run = repo.pipe(&["audit", "--json", "-"], r#"{"number": 1, "body": "Retries.", "createdAt": "last week"}"#);
    assert!((run.out + &run.err).contains("createdAt"));
}

#[cfg(unix)]
#[test]
fn a_failed_init_leaves_the_old_config_and_nothing_else() {
    let repo = Repo::with_template().with_commits(&["Start"]).file(".github/prlint.toml", "preset = 'strict'\n");
    // With no room to write a byte, as on a full disk.
    let script = format!("trap '' XFSZ; ulimit -f 0; exec '{}' init --force", crate::support::BINARY);
    let done = crate::support::run(repo.command("sh").args(["-c", &script]), "");
    assert_eq!((done.code, repo.read(".github/prlint.toml").as_str()), (2, "preset = 'strict'\n"), "{}", done.err);
    assert_eq!(std::fs::read_dir(repo.path(".github")).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_fixed_file_keeps_its_owner_and_mode() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let repo = Repo::with_bare_template().file("body.md", "Retries.\n\n- [ x] Docs\n");
    // Only root can give a file away. For anyone else, the mode alone is at stake.
    let _ = chown(repo.path("body.md"), Some(4242), Some(4243));
    std::fs::set_permissions(repo.path("body.md"), PermissionsExt::from_mode(0o640)).unwrap();
    let state = || repo.path("body.md").metadata().map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let before = state();
    repo.run(&["--fix", "body.md"]);
    assert_eq!((state(), repo.read("body.md").contains("[x]")), (before, true));
}
