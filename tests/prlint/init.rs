//! `prlint init`.

use insta::assert_snapshot;

use crate::support::{GOOD, Repo, found};

const EMPTY_TESTING: &str = "## Summary\nRetries.\n\n## Testing\n";

#[test]
fn a_section_that_is_often_left_empty_becomes_optional_with_the_figure() {
    let messages: Vec<String> = (1..=12)
        .map(|number| format!("Change (#{number})\n\n{}", if number > 8 { EMPTY_TESTING } else { GOOD }))
        .collect();
    let repo = Repo::with_template().with_commits(&messages);
    let run = repo.run(&["init"]);
    assert_snapshot!(format!("{}\n{}", run.out, repo.read(".github/prlint.toml")));
    assert_eq!(found(&repo.lint(&[], EMPTY_TESTING)), [""; 0]);
}

#[test]
fn it_works_with_no_history_and_recognises_a_template_for_prow() {
    let repo = Repo::new().file("pull_request_template.md", "<!--\n/kind bug\n-->\n```release-note\n\n```");
    assert_eq!(repo.run(&["init", "--uses", "octo/prlint@v1"]).code, 0);
    assert!(repo.run(&["rules"]).out.contains("The preset is `kubernetes`"));
    assert!(repo.read(".github/workflows/prlint.yml").ends_with("- uses: octo/prlint@v1\n"));
}

#[test]
fn nothing_is_overwritten_without_force() {
    for existing in ["prlint.toml", ".github/workflows/prlint.yml"] {
        let repo = Repo::with_template().file(existing, "mine");
        repo.run(&["init"]).assert_refused(&[existing, "--force"]);
        assert!(repo.read(existing) == "mine" && !repo.path(".github/prlint.toml").exists());
        assert_eq!((repo.run(&["init", "--force"]).code, repo.run(&["rules"]).code), (0, 0));
        assert_ne!(repo.read(existing), "mine");
    }
}

/// The repository after `init` has read `count` pull requests with this description.
fn fitted(template: &str, body: &str, count: usize) -> Repo {
    let history = format!("{}\n", serde_json::json!({ "body": body })).repeat(count);
    let repo = Repo::new().file("pull_request_template.md", template);
    assert_eq!(repo.pipe(&["init", "--json", "-"], history).code, 0);
    repo
}

#[test]
fn what_the_project_always_does_is_tightened_but_not_on_a_handful() {
    let (template, body) = ("## Summary\n\n## Rollout", "## Summary\nRetries.\n\n## Rollout\nAt once.");
    let codes = |repo: Repo| ["Retries.", "## Summary\nRetries.\n\n## Rollout"].map(|body| repo.pipe(&[], body).code);
    assert_eq!((codes(fitted(template, body, 25)), codes(fitted(template, body, 5))), ([1, 1], [0, 0]));
}

#[test]
fn an_empty_description_is_never_let_through() {
    assert_eq!(found(&fitted("## Summary", "TBD", 30).lint(&[], "TBD")), ["empty-body"]);
}

#[test]
fn what_is_written_loads_whatever_the_heading() {
    for heading in ["Testing :tada:", "Testing \"hard\" \\ parts"] {
        let body = format!("## Summary\nRetries.\n\n## {heading}\n<!-- You must say how. -->");
        assert_eq!(fitted(&body.replace("Retries.", ""), &body, 12).pipe(&[], &body).code, 0, "{heading}");
    }
}

#[test]
fn a_rule_is_lowered_although_history_cannot_show_its_online_form() {
    let repo = Repo::new().file("pull_request_template.md", "## Summary\n\n```release-note\n\n```\n");
    let records: String =
        (1..=12).map(|number| format!("{{\"number\": {number}, \"body\": \"## Summary\\nLamps dim.\"}}\n")).collect();
    repo.pipe(&["init", "--json", "-"], records);
    assert!(repo.read(".github/prlint.toml").contains("missing-release-note = \"warning\""));
}
