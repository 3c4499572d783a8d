//! `prlint --pr` and `prlint audit --repo`.

use serde_json::json;

use crate::support::github::{GitHub, TOKEN, fault, pull};
use crate::support::{BAD, GOOD, Repo, Run, found};

fn with_token(repo: &Repo, github: &GitHub, arguments: &[&str]) -> Run {
    repo.online(github, arguments, "")
}

fn clone_of(remote: &str) -> Repo {
    let repo = Repo::new().with_commits(&["Start"]);
    repo.git(&["remote", "add", "origin", remote]);
    repo
}

#[test]
fn a_number_means_a_pull_request_of_the_git_remote() {
    for remote in [
        "https://github.com/octo/repo.git",
        "git@github.com:octo/repo.git",
        "ssh://git@github.com:22/octo/repo",
        "https://me:secret@GitHub.com/octo/repo/",
    ] {
        let github = GitHub::with(BAD);
        let result = &with_token(&clone_of(remote), &github, &["--pr", "7", "--format", "json"]).json()["results"][0];
        assert_eq!((&result["source"], found(result).len()), (&json!("octo/repo#7"), 2), "{remote}");
        assert_eq!(github.seen("/pulls/7")[0].authorization, Some(format!("Bearer {TOKEN}")));
    }
}

#[test]
fn a_token_goes_only_to_the_host_that_it_is_for() {
    let (home, other) = (GitHub::with(GOOD), GitHub::with(BAD));
    assert_eq!(with_token(&Repo::new(), &home, &["--pr", &format!("{}/octo/repo/pull/7/files", other.url())]).code, 1);
    assert!(
        home.seen("").is_empty()
            && other.seen("").iter().all(|seen| seen.authorization.is_none() && seen.line.contains("/api/v3/"))
    );
}

#[test]
fn a_fix_is_printed_and_never_sent() {
    let github = GitHub::with(BAD);
    let run =
        with_token(&Repo::new(), &github, &["--pr", "https://github.com/octo/repo/pull/7", "--fix", "--unsafe-fixes"]);
    assert_eq!(run.out, BAD.replace("# 12", "#12"));
    assert!(github.seen("").iter().all(|seen| seen.line.starts_with("GET")));
}

#[test]
fn what_cannot_be_found_is_named() {
    let github = GitHub::with(BAD);
    with_token(&Repo::new(), &github, &["--pr", "7"]).assert_refused(&["no git remote"]);
    with_token(&Repo::new(), &github, &["--pr", "seven"]).assert_refused(&["a number or the address"]);
    with_token(&Repo::new(), &github, &["--pr", "https://github.com/octo/repo/pull/8"])
        .assert_refused(&["octo/repo#8", "404"]);
    with_token(&Repo::new(), &github, &["audit", "--repo", "repo"]).assert_refused(&["OWNER/NAME"]);
}

fn with_history() -> GitHub {
    let github = GitHub::with(GOOD);
    let closed = |number: u64| {
        let mut pull = pull(number, if number.is_multiple_of(4) { BAD } else { GOOD });
        pull["merged_at"] = json!(number.is_multiple_of(2).then_some("2026-01-01T00:00:00Z"));
        pull
    };
    github.state().pulls = (1..=350).map(closed).collect();
    github
}

#[test]
fn an_audit_pages_through_merged_pull_requests_up_to_its_limit() {
    let github = with_history();
    let totals =
        with_token(&Repo::new(), &github, &["audit", "--repo", "octo/repo", "--limit", "60", "--format", "json"])
            .json();
    assert_eq!((&totals["total"], &totals["failing"], github.seen("/pulls?").len()), (&json!(60), &json!(30), 2));
}

#[test]
fn an_audit_in_the_clone_tries_the_policy_on_the_disk() {
    let repo = clone_of("git@github.com:octo/repo.git").file("prlint.toml", "[skip]\ntitles = ['Retry *']");
    assert_eq!(
        with_token(&repo, &with_history(), &["audit", "--repo", "octo/repo", "--format", "json"]).json()["exempt"],
        175
    );
}

#[test]
fn an_audit_that_meets_the_rate_limit_reports_what_it_has() {
    let mut limit = fault("&page=2", 403);
    limit.headers = vec![("retry-after", "3000")];
    let run =
        with_token(&Repo::new(), &with_history().failing(limit), &["audit", "--repo", "octo/repo", "--format", "json"]);
    run.assert_refused(&["rate limit"]);
    assert_eq!(run.json()["total"], 50);
}

#[test]
fn an_audit_lists_each_failure_with_its_link() {
    let arguments = ["audit", "--repo", "octo/repo", "--limit", "2", "--list"];
    let run = with_token(&Repo::new(), &with_history(), &arguments);
    assert!(
        run.out.contains("#4 Retry uploads (empty-section, malformed-fixes) https://github.com/octo/repo/pull/4\n"),
        "{}",
        run.out
    );
    assert_eq!(
        with_token(&Repo::new(), &with_history(), &[&arguments[..], &["--format", "json"]].concat()).json()["failures"],
        json!([{ "source": "#4", "title": "Retry uploads", "url": "https://github.com/octo/repo/pull/4", "rules": ["empty-section", "malformed-fixes"] }])
    );
}

fn with_repositories() -> GitHub {
    let github = with_history().file("octo/lax:prlint.toml", "[skip]\ntitles = ['*']");
    let listed = |name: &str| json!({ "name": name, "archived": name == "old" });
    github.state().repositories = ["repo", "old", "hidden", "lax"].map(listed).to_vec();
    github
}

#[test]
fn an_owners_repositories_are_audited_each_by_its_own_policy() {
    let mut brief = fault("lax/pulls", 429);
    (brief.times, brief.headers) = (1, vec![("retry-after", "1")]);
    let run =
        with_token(&Repo::new(), &with_repositories().failing(brief), &["audit", "--org", "octo", "--limit", "10"]);
    assert_eq!((run.code, run.err.lines().last()), (0, Some("auditing octo/repo (3 of 3)")));
    insta::assert_snapshot!(run.out);
    let user = with_repositories().file("me/repo:README.md", "");
    assert_eq!(
        with_token(&Repo::new(), &user, &["audit", "--org", "me", "--format", "json"]).json()["repositories"][2]["total"],
        175
    );
}

#[test]
fn an_owners_audit_that_must_stop_reports_what_it_has() {
    let github = with_repositories().failing(fault("octo/repo/pulls", 429));
    github.state().faults[0].headers = vec![("retry-after", "3000")];
    let run = with_token(&Repo::new(), &github, &["audit", "--org", "octo", "--format", "json"]);
    run.assert_refused(&["rate limit"]);
    assert_eq!(run.json()["repositories"][1]["exempt"], 175);
}

#[test]
fn an_enterprise_token_goes_to_the_users_own_server_alone() {
    let sent = |host: &str| {
        let (github, repo) = (GitHub::with(GOOD), Repo::new());
        let mut command = repo.command(crate::support::BINARY);
        command.args(["--pr", "7", "--repo", "octo/repo"]).env("GITHUB_API_URL", github.url());
        crate::support::run(
            command.envs([("GH_HOST", host), ("GH_ENTERPRISE_TOKEN", "server"), ("GH_TOKEN", "public")]),
            "",
        );
        github.seen("")[0].authorization.clone().unwrap()
    };
    assert_eq!([sent("git.example.com"), sent("github.com")], ["Bearer server", "Bearer public"]);
}

#[test]
#[cfg(unix)]
fn an_ssh_alias_is_not_taken_for_a_server() {
    for (remote, ssh) in
        [("git@work.example:octo/repo.git", "echo hostname github.com"), ("github-work:octo/repo", "exit 1")]
    {
        let (github, repo) = (GitHub::with(GOOD), clone_of(remote).script("bin/ssh", format!("#!/bin/sh\n{ssh}")));
        let mut command = repo.command(crate::support::BINARY);
        command.env("PATH", format!("{}:{}", repo.path("bin").display(), std::env::var("PATH").unwrap()));
        assert_eq!(crate::support::run(command.args(["--pr", "7"]).env("GITHUB_API_URL", github.url()), "").code, 0);
    }
}
