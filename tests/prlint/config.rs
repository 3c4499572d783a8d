//! Finding the policy, and what config changes.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{BAD, BINARY, GOOD, Repo, TEMPLATE, found, run};

const EMPTY_TESTING: &str = "## Summary\nRetries.\n\n## Testing\n";

fn configured(config: &str) -> Repo {
    Repo::with_template().file(".github/prlint.toml", config)
}

#[test]
fn the_template_is_found_where_github_looks_and_in_its_order() {
    let required = |name: &str| format!("## {name}\n<!-- prlint: required -->");
    let mut repo = Repo::new();
    for (path, name) in [
        ("docs/pull_request_template.txt", "Docs"),
        ("Pull_Request_Template.md", "Root"),
        (".github/PULL_REQUEST_TEMPLATE.md", "Hidden"),
    ] {
        repo = repo.file(path, required(name));
        assert_eq!(
            repo.lint(&[], "Retries.")["diagnostics"][0]["message"],
            format!("the required section `{name}` is missing")
        );
    }
    assert_eq!(found(&repo.lint(&["--no-template"], "Retries.")), ["missing-release-note"]);
}

#[test]
fn the_policy_is_found_from_a_folder_below_the_root_but_not_above_it() {
    let repo =
        configured("[rules]\nempty-section = 'notice'").file("a/b/.keep", "").file("nested/.git", "gitdir: elsewhere");
    let severity = |folder: &str| {
        run(repo.command(BINARY).current_dir(repo.path(folder)).args(["--format", "json"]), EMPTY_TESTING).json()["results"][0]["diagnostics"][0]["severity"].clone()
    };
    assert_eq!([severity("a/b"), severity("nested")], ["notice", "error"]);
}

#[test]
fn of_several_templates_the_closest_applies() {
    let repo = Repo::new()
        .file(
            ".github/PULL_REQUEST_TEMPLATE/bug.md",
            "## Summary\n\n## Cause\n\n## Regression test\n<!-- prlint: required -->",
        )
        .file(".github/PULL_REQUEST_TEMPLATE/feature.md", "## Summary\n\n## Design\n\n## Docs");
    assert_eq!(found(&repo.lint(&[], "## Summary\nA.\n\n## Cause\nB.")), ["missing-section"]);
    assert_eq!(found(&repo.lint(&[], "## Summary\nA.\n\n## Design\n")), ["empty-section:4"]);
    assert_eq!(found(&repo.lint(&[], "Written from neither.")), [""; 0]);
}

#[test]
fn a_flag_beats_the_config_which_beats_the_preset() {
    let repo = configured("preset = 'kubernetes'\n[rules]\nmissing-release-note = 'notice'");
    let severity = |flags: &[&str]| repo.lint(flags, GOOD)["diagnostics"][0]["severity"].clone();
    assert_eq!([severity(&[]), severity(&["--rule", "Missing-Release-Note=WARNING"])], ["notice", "warning"]);
}

#[test]
fn parameters_can_be_set() {
    let repo = configured("[rules]\nlong-title = { severity = 'warning', params = { max = 5 } }");
    assert_eq!(
        repo.lint(&["--title", "Retry uploads"], GOOD)["diagnostics"][0]["message"],
        "the title has 13 characters, and the limit is 5"
    );
    assert_eq!(repo.lint(&[], GOOD)["skipped"], json!([{ "rule": "long-title", "reason": "the title is not known" }]));
}

#[test]
fn config_overrides_the_template_and_a_description_overrides_nothing() {
    assert_eq!(found(&configured("[template]\noptional = [' testing ']").lint(&[], EMPTY_TESTING)), [""; 0]);
    assert_eq!(found(&configured("[template]\nrequired = ['Testing']").lint(&[], "Retries.")), ["missing-section"]);
    assert_eq!(
        found(&configured("").lint(&[], &format!("{EMPTY_TESTING}<!-- prlint: optional -->"))),
        ["empty-section:4"]
    );
    let checklist = configured("[template.checklists]\nTesting = 'one'")
        .file(".github/pull_request_template.md", format!("{TEMPLATE}- [ ] a\n- [ ] b"));
    assert_eq!(found(&checklist.lint(&[], "Retries.\n## Testing\n- [x] a\n- [x] b")), ["checklist-choice:2"]);
}

#[test]
fn with_no_template_config_declares_the_sections() {
    let repo =
        Repo::new().file("prlint.toml", "[template]\nrequired = ['Risk']\n[rules]\nmissing-release-note = 'off'");
    assert_eq!(found(&repo.lint(&[], "Retries.")), ["missing-section"]);
    assert_eq!(found(&repo.lint(&[], "Retries.\n\nRisk: low")), [""; 0]);
}

#[test]
fn skip_exempts_and_says_why() {
    let repo =
        configured("[skip]\nlabels = ['skip']\nauthors = ['robot']\ntitles = ['Revert *']\nbranches = ['release/*']");
    for flags in [
        ["--author", "renovate[bot]"],
        ["--label", "Skip"],
        ["--author", "Robot"],
        ["--title", "Revert \"a/b\""],
        ["--base", "release/1"],
    ] {
        let result = repo.lint(&flags, BAD);
        assert!(result["exempt"].is_string() && result["passed"] == true && found(&result).is_empty(), "{flags:?}");
    }
    assert_eq!(repo.lint(&["--title", "Do not Revert it"], BAD)["exempt"], json!(null));
    assert_eq!(configured("[skip]\nbots = false").lint(&["--author", "renovate[bot]"], BAD)["passed"], false);
}

#[test]
fn each_mistake_is_shown_at_its_line_with_the_nearest_name() {
    let mistakes = [
        "presets = 'strict'",
        "preset = 'Strict'",
        "[rules]\nempty-sections = 'off'",
        "[rules]\nempty-section = 'warn'",
        "[rules]\nempty-section = true",
        "[rules]\nlong-title = { params = { maxx = 5 } }",
        "[rules]\nlong-title = { params = { max = 'five' } }",
        "[rules]\nlong-title = { params = { max = -1 } }",
        "[template]\nrequired = ['Tests']",
        "[skip]\ntitles = ['[oops']",
        "[rules\n",
    ];
    let shown = mistakes.map(|config| {
        let run = configured(config).pipe(&[], GOOD);
        run.assert_refused(&[".github/prlint.toml:"]);
        run.err
    });
    assert_snapshot!(shown.join("\n"));
}

#[test]
fn two_configs_or_a_bad_directive_are_refused() {
    configured("").file("prlint.toml", "").pipe(&[], GOOD).assert_refused(&["more than one config"]);
    Repo::new()
        .file("pull_request_template.md", "## A\r\n\r\n<!-- prlint: requird -->")
        .pipe(&[], GOOD)
        .assert_refused(&["pull_request_template.md:3", "did you mean `required`?"]);
}

#[test]
fn a_template_in_a_folder_applies_only_to_a_description_that_resembles_it() {
    let strict = "## Summary\n\n## Cause\n\n## Risk\n<!-- prlint: required -->\n\n```release-note\n\n```";
    let repo = Repo::new()
        .file(".github/PULL_REQUEST_TEMPLATE/bug.md", strict)
        .file(".github/PULL_REQUEST_TEMPLATE/._a.md", "<!-- prlint: x -->");
    assert_eq!(found(&repo.lint(&[], "## Summary\nRetries.")), [""; 0]);
    assert_eq!(
        found(&repo.lint(&[], "## Summary\nRetries.\n## Cause\nA leak.")),
        ["missing-release-note", "missing-section"]
    );
    assert_eq!(found(&repo.lint(&[], "TBD")), ["empty-body"]);
}

#[test]
fn a_file_that_is_not_utf8_is_named_and_the_verdict_stands() {
    let run = Repo::new().file("pull_request_template.md", b"## R\xE9sum\xE9").pipe(&[], "Retries.");
    assert!(run.code == 0 && run.err.contains("pull_request_template.md is not UTF-8"), "{}", run.err);
}
