//! `prlint init`.

use insta::assert_snapshot;

use crate::support::github::GitHub;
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
    fitted_on(template, &[(body, count)])
}

fn fitted_on(template: &str, bodies: &[(&str, usize)]) -> Repo {
    let history: String = bodies
        .iter()
        .map(|(body, count)| format!("{}\n", serde_json::json!({ "body": body })).repeat(*count))
        .collect();
    let repo = Repo::new().file("pull_request_template.md", template);
    assert_eq!(repo.pipe(&["init", "--json", "-"], history).code, 0);
    repo
}

#[test]
fn what_the_project_always_does_is_tightened_only_on_150_that_all_comply() {
    let (template, body) = ("## Summary\n\n## Rollout", "## Summary\nRetries.\n\n## Rollout\nAt once.");
    let codes = |repo: Repo| ["Retries.", "## Summary\nRetries.\n\n## Rollout"].map(|body| repo.pipe(&[], body).code);
    assert_eq!(codes(fitted(template, body, 150)), [1, 1]);
    assert_eq!(codes(fitted_on(template, &[("Retries.", 1), (body, 200)])), [0, 0]);
    let short = fitted(template, body, 149);
    let config = short.read(".github/prlint.toml");
    assert!(
        config.contains("# ignored-template = \"error\" # 149 of 149") && config.contains("#   \"Rollout\", #"),
        "{config}"
    );
    assert_eq!(codes(short), [0, 0]);
}

fn levels(repo: &Repo, flags: &[&str], body: &str) -> Vec<String> {
    let result = repo.lint(flags, body);
    result["diagnostics"].as_array().unwrap().iter().map(|one| one["severity"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_box_that_a_third_leave_unticked_goes_quiet_and_its_neighbour_does_not() {
    let with = |summary: &str, [a, b]: [char; 2]| {
        format!(
            "## Summary\n{summary}\n\n## Checklist\n<!-- Every box must be ticked. -->\n- [{a}] I ran the tests\n- [{b}] I ran the tests on Windows\n"
        )
    };
    let repo =
        fitted_on(&with("", [' '; 2]), &[(&with("Retries.", ['x'; 2]), 20), (&with("Retries.", [' ', 'x']), 10)]);
    assert_eq!(levels(&repo, &[], &with("Retries.", [' '; 2])), ["notice", "warning"]);
}

#[test]
fn a_box_that_goes_quiet_keeps_its_condition() {
    let with = |[kind, done]: [char; 2]| {
        format!(
            "## Summary\nRetries.\n\n## Kind\n- [{kind}] New feature\n\n## Checklist\n- [{done}] I wrote docs (required for new features)\n"
        )
    };
    let repo = fitted_on(&with([' '; 2]).replace("Retries.", ""), &[(&with(['x'; 2]), 8), (&with(['x', ' ']), 8)]);
    assert_eq!([['x', ' '], [' '; 2]].map(|ticks| levels(&repo, &[], &with(ticks)).concat()), ["notice", ""]);
}

#[test]
fn the_templates_stub_goes_quiet_and_a_near_miss_still_blocks() {
    let with = |line: &str| format!("## Summary\nUploads are retried.\n\n{line}\n");
    let repo = fitted_on("## Summary\n\nFixes #\n", &[(&with("Fixes #"), 10), (&with("Fixes #4"), 20)]);
    assert_eq!(
        ["Fixes #", "Fixes issue #12"].map(|line| levels(&repo, &[], &with(line)).concat()),
        ["notice", "error"]
    );
}

#[test]
fn one_section_that_asks_what_changed_always_stays_required() {
    let (what, why) = ("## What\nRetries.\n\n## Why\n", "## What\n\n## Why\nThey failed.");
    let repo = fitted_on("## What\n\n## Why\n\n## Notes", &[(what, 15), (why, 10)]);
    assert_eq!([what, why].map(|body| levels(&repo, &[], body).concat()), ["notice", "warning"]);
    assert_eq!(repo.pipe(&[], "## What\n\n## Why\n\n## Notes\nPlease look at it today.").code, 1);
}

#[test]
fn the_owners_default_is_extended_and_none_of_its_keys_is_replaced() {
    let github = GitHub::with(GOOD)
        .file("octo/.github:prlint-default.toml", "preset = 'enforced'\nrules.unclosed-fence = 'error'");
    let repo = Repo::with_template();
    assert_eq!(repo.online(&github, &["init", "--repo", "octo/repo"], "").code, 0);
    assert!(repo.read(".github/prlint.toml").contains("extends = \"octo/.github/prlint-default.toml\""));
    let policy = repo.online(&github, &["policy", "--format", "json"], "").json();
    assert_eq!([&policy["preset"], &policy["rules"]["unclosed-fence"]["severity"]], ["enforced", "error"]);
    let alone = Repo::with_template();
    assert_eq!(alone.online(&GitHub::with(GOOD), &["init", "--repo", "octo/repo"], "").code, 0);
    assert!(!alone.read(".github/prlint.toml").contains("extends"));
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
