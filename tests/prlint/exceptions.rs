//! Exceptions in config, and the facts that they and rules can ask about.

use serde_json::json;

use crate::support::github::GitHub;
use crate::support::workflow::action;
use crate::support::{BAD, GOOD, Repo, found};

const SKIP: &str = "[skip]\nhead-branches = ['release--*']\nassociations = ['member']\nopened-before = 2026-01-15";

#[test]
fn any_rule_can_be_narrowed_waived_and_explained() {
    let config = "help-url = 'https://example.com/a_b#c'\n[rules]\nmalformed-fixes = { unless = { node = 'label', name = 'trivial' }, help = 'Ask {us}.' }\nempty-section = { when = { node = 'base', name = 'main' } }";
    let repo = Repo::with_template().file("prlint.toml", config);
    assert_eq!(found(&repo.lint(&["--label", "trivial", "--base", "next"], BAD)), [""; 0]);
    let result = repo.lint(&["--base", "main"], BAD);
    assert_eq!(found(&result), ["malformed-fixes:4", "empty-section:6"]);
    assert_eq!(result["diagnostics"][0]["help"], "write `Fixes #12`\nAsk {us}.\nsee https://example.com/a_b#c");
    assert_eq!(repo.pipe(&["--format", "markdown"], BAD).out.matches("<https://example.com/a_b#c>").count(), 1);
    Repo::new()
        .file("prlint.toml", "[rules]\nlong-title = { when = { node = 'lable' } }")
        .run(&["rules"])
        .assert_refused(&["prlint.toml:2", "`label`"]);
}

#[test]
fn a_head_branch_an_association_and_a_date_exempt() {
    let repo = Repo::with_template().file("prlint.toml", SKIP);
    let cases = [
        (["--head", "release--main"], 0),
        (["--head", "someone:release--main"], 1),
        (["--association", "Member"], 0),
        (["--association", "NONE"], 1),
        (["--opened", "2026-01-14T23:59:59Z"], 0),
        (["--opened", "2026-01-15T00:30:00+01:00"], 0),
        (["--opened", "2026-01-15"], 1),
        (["--opened", "soon"], 2),
    ];
    cases.iter().for_each(|(flags, code)| assert_eq!(repo.pipe(flags, BAD).code, *code, "{flags:?}"));
    repo.file("prlint.toml", "[skip]\nassociations = ['membre']").run(&["rules"]).assert_refused(&["`MEMBER`"]);
}

#[test]
fn the_action_reads_those_facts_and_a_forks_branch_never_matches() {
    let code = |key: &str, value: serde_json::Value| {
        let github = GitHub::with(BAD).file("octo/repo:prlint.toml", &SKIP.replace("2026-01-15", "'2026-01-15'"));
        github.state().pulls[0][key] = value;
        action(&github, &[]).run.code
    };
    let head = |repo: &str| json!({ "ref": "release--main", "sha": "1", "repo": { "full_name": repo } });
    assert_eq!([code("head", head("octo/repo")), code("head", head("someone/repo"))], [0, 1]);
    assert_eq!(
        [code("author_association", json!("MEMBER")), code("created_at", json!("2025-01-01T00:00:00Z"))],
        [0, 0]
    );
}

#[test]
fn a_rule_on_an_unknown_fact_is_skipped_and_says_so() {
    let selectors = [
        "{ node = 'head', name = 'retry' }",
        "{ node = 'association', name = 'contributor' }",
        "{ node = 'repository', name = 'octo/repo' }",
        "{ node = 'change', lines = { min = 500 } }",
        "{ node = 'param', value = { in = { node = 'reference', attribute = 'state' } } }",
    ];
    for selector in selectors {
        let (rule, body) = (
            format!("summary = 's'\n[params]\nstate = 'open'\n[[check]]\nforbid = {selector}\nmessage = 'm'"),
            format!("{GOOD}See #12"),
        );
        let offline = Repo::with_template().file(".github/prlint/own.toml", &rule).lint(&[], &body);
        assert!(
            found(&offline).is_empty() && offline["skipped"].as_array().unwrap().iter().any(|one| one["rule"] == "own"),
            "{selector}"
        );
        let github = GitHub::with(body).file("octo/repo:.github/prlint/own.toml", &rule);
        ["changed_files", "additions", "deletions"].iter().for_each(|key| github.state().pulls[0][key] = json!(300));
        assert_eq!(found(&action(&github, &[]).result), ["own"], "{selector}");
    }
}
