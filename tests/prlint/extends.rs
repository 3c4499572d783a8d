//! One policy for many repositories: `extends`, the owner's default and `--repo`.

use crate::support::github::{GitHub, TOKEN, fault};
use crate::support::workflow::{action, action_in, workspace};
use crate::support::{BAD, GOOD, Repo, found};

const RULE: &str = "summary = 's'\n[[check]]\nforbid = { node = 'line', text = 'Ran it.' }\nmessage = 'm'";

#[test]
fn the_nearer_file_wins_key_by_key_and_rules_come_along() {
    let base = "[rules]\nshort-body = { severity = 'error', params = { min = 50 } }\n[template]\nrequired = ['Testing', 'Gone']\n[skip]\nlabels = ['old']";
    let own = "extends = '../policy/base.toml'\n[rules]\nshort-body = 'warning'\n[template]\noptional = ['Testing']\n[skip]\nlabels = ['new']";
    let repo = Repo::with_template()
        .file("policy/base.toml", base)
        .file("policy/prlint/vague.toml", RULE)
        .file(".github/prlint.toml", own);
    let result = repo.lint(&["--label", "old"], GOOD);
    assert_eq!(found(&result), ["vague:5", "short-body"]);
    assert!(
        result["diagnostics"][1]["severity"] == "warning"
            && result["diagnostics"][1]["message"].as_str().unwrap().contains("50")
    );
    assert_eq!(repo.pipe(&[], "## Summary\nRetries.").code, 0);
    insta::assert_snapshot!(repo.run(&["inspect"]).out);
}

#[test]
fn a_circle_a_long_chain_and_a_missing_parent_are_refused_by_name() {
    let chain = |length: usize| {
        let link =
            |repo: Repo, index: usize| repo.file(&format!("{index}.toml"), format!("extends = './{}.toml'", index + 1));
        (0..length).fold(Repo::new(), link).file(&format!("{length}.toml"), "")
    };
    assert_eq!(chain(5).run(&["rules", "--config", "0.toml"]).code, 0);
    chain(6).run(&["rules", "--config", "0.toml"]).assert_refused(&["6.toml", "5 levels"]);
    chain(2)
        .file("2.toml", "extends = './x/../0.toml'")
        .run(&["rules", "--config", "0.toml"])
        .assert_refused(&["circle", "2.toml"]);
    Repo::new()
        .file("prlint.toml", "extends = './gone.toml'")
        .run(&["rules"])
        .assert_refused(&["gone.toml", "prlint.toml:1"]);
    Repo::new().file("prlint.toml", "extends = 'base.toml'").run(&["rules"]).assert_refused(&["./PATH.toml"]);
}

#[test]
fn a_parent_on_github_is_read_in_the_action_and_in_a_terminal() {
    let own = "extends = 'octo/policy/teams/web.toml@v2'";
    let github = GitHub::with(GOOD)
        .file("octo/repo:prlint.toml", own)
        .file("octo/policy@v2:teams/web.toml", "extends = '../base.toml'")
        .file("octo/policy@v2:base.toml", "")
        .file("octo/policy@v2:prlint/vague.toml", RULE);
    assert_eq!(found(&action(&github, &[]).result), ["vague:5"]);
    assert_eq!(Repo::with_template().file("prlint.toml", own).online(&github, &[], GOOD).code, 1);
    assert_eq!(Repo::new().online(&github, &["--repo", "octo/repo"], GOOD).code, 1);
    assert!(github.seen("").iter().all(|seen| seen.authorization == Some(format!("Bearer {TOKEN}"))));
}

#[test]
fn nothing_passes_when_a_parent_cannot_be_read() {
    let with = |extends: &str| GitHub::with(GOOD).file("octo/repo:prlint.toml", &format!("extends = '{extends}'"));
    action(&with("octo/private"), &[]).run.assert_refused(&["octo/private/.github/prlint.toml", "contents: read"]);
    action(&with("octo/policy").failing(fault("octo/policy", 500)), &[]).run.assert_refused(&["octo/policy"]);
    action(&with("../../etc/passwd"), &[]).run.assert_refused(&["out of its repository"]);
    action(&GitHub::with(GOOD).failing(fault("prlint-default", 500)), &[]).run.assert_refused(&["prlint-default.toml"]);
}

#[test]
fn the_owners_default_serves_only_a_repository_with_no_config_and_never_a_local_run() {
    let github = GitHub::with(BAD)
        .file("octo/.github:prlint-default.toml", "[skip]\ntitles = ['*']")
        .file("octo/.github:prlint.toml", "[broken");
    assert_eq!(
        Repo::with_template()
            .file("prlint.toml", "extends = './a.toml'")
            .file("a.toml", "")
            .online(&github, &[], BAD)
            .code,
        1
    );
    assert_eq!((Repo::with_template().online(&github, &[], BAD).code, github.seen("").len()), (1, 0));
    assert_eq!(action(&github, &[]).run.code, 0);
    assert_eq!(action(&github.file("octo/repo:prlint.toml", ""), &[]).run.code, 1);
}

#[test]
fn rule_files_beside_a_given_config_come_with_it_once() {
    let files = |repo: Repo| {
        repo.file("ci/c.toml", "")
            .file("ci/prlint/beside.toml", RULE)
            .file(".github/c.toml", "")
            .file(".github/prlint/own.toml", RULE)
    };
    let (repo, github) = (files(Repo::with_template()), GitHub::with(GOOD));
    assert_eq!(found(&repo.lint(&["--config", "ci/c.toml"], GOOD)), ["beside:5", "own:5"]);
    assert_eq!(found(&repo.lint(&["--config", "./.github/c.toml"], GOOD)), ["own:5"]);
    assert_eq!(
        found(&action_in(&files(workspace(&github)), &github, &[("INPUT_CONFIG", "ci/c.toml")]).result),
        ["beside:5", "own:5"]
    );
}
