//! An error is what a maintainer would send back, and a warning what they would ask for.

use crate::support::{Repo, TEMPLATE};

/// Each finding as `severity rule`.
fn verdict(template: &str, flags: &[&str], body: &str) -> Vec<String> {
    let result = Repo::new().file("pull_request_template.md", template).lint(flags, body);
    let name = |found: &serde_json::Value| {
        format!("{} {}", found["severity"].as_str().unwrap(), found["rule"].as_str().unwrap())
    };
    result["diagnostics"].as_array().unwrap().iter().map(name).collect()
}

#[test]
fn only_a_stub_that_the_author_typed_blocks() {
    let body = "Lamps dim at dusk.\n\nCloses #\n";
    assert_eq!(verdict("Closes #\n", &[], body), ["warning malformed-fixes"]);
    assert_eq!(verdict("<!-- Say why. -->", &[], body), ["error malformed-fixes"]);
    assert_eq!(verdict("Closes #\n", &["--preset", "strict"], body), ["error malformed-fixes"]);
}

#[test]
fn a_section_that_the_change_makes_needless_does_not_block() {
    assert_eq!(
        verdict("## What\n\n## Why\n", &[], "## What\nLamps dim at dusk.\n\n## Why\n"),
        ["warning empty-section"]
    );
    let untested = "## Summary\nThe guide named the wrong port.\n\n## Testing\n";
    for facts in [
        &["--changed-file", "docs/ports.md"],
        &["--title", "docs: name the port"],
        &["--title", "Revert \"Dim lamps\""],
    ] {
        assert_eq!(verdict(TEMPLATE, facts, untested), ["notice empty-section"], "{facts:?}");
    }
    assert_eq!(
        verdict(TEMPLATE, &["--title", "docs: name the port", "--changed-file", "src/port.rs"], untested),
        ["error empty-section"]
    );
}

#[test]
fn straying_from_a_template_that_demands_nothing_is_a_notice() {
    assert_eq!(verdict(TEMPLATE, &[], "Lamps dim at dusk."), ["notice ignored-template"]);
    assert_eq!(verdict(TEMPLATE, &[], "## Summary\nLamps dim at dusk."), ["notice missing-section"]);
}

#[test]
fn nothing_hollow_passes() {
    for body in [
        "tweaks",
        "Updated.",
        "## Summary\nn/a\n\n## Testing\nNot applicable",
        "## Summary by Lintbot\nLamps dim at dusk.",
    ] {
        assert_eq!(verdict(TEMPLATE, &[], body), ["error empty-body"], "{body}");
    }
    for body in ["Dims the lamps at dusk.", "Same as the title", "See #4, cc @someone", "https://example.com/ticket/9"]
    {
        assert_eq!(
            verdict("<!-- Say why. -->", &["--title", "Dim lamps at dusk"], body),
            ["warning thin-body"],
            "{body}"
        );
    }
}

#[test]
fn what_a_tool_leaves_behind_is_a_warning() {
    let bare = "<!-- Say why. -->";
    assert_eq!(verdict(bare, &[], "Dims [the lamp](file:///Users/a/lamp.rs) at dusk."), ["warning local-link"]);
    assert_eq!(verdict(bare, &[], "Open http://localhost:8080 and `/home/a/log` to see it."), [""; 0]);
    assert_eq!(verdict(bare, &[], "```md\nLamps dim at dusk.\n```"), ["warning fenced-body"]);
}

#[test]
fn an_audit_judges_old_history_by_its_changed_files() {
    let repo = Repo::with_template().file("prlint.toml", "[skip]\nopened-before = 2999-01-01").with_commits(&["Start"]);
    let untested = |number: u8| format!("Name the port (#{number})\n\n## Summary\nIt was wrong.\n\n## Testing\n");
    let repo = [(1, "docs/ports.md"), (2, "src/port.rs")].into_iter().fold(repo, |repo, (number, path)| {
        let repo = repo.file(path, "8080");
        repo.git(&["add", path]);
        repo.with_commits(&[untested(number)])
    });
    let audit = repo.with_commits(&["Tidy (#3)\n\nfix"]).run(&["audit", "--git", "--format", "json"]).json();
    assert_eq!(["total", "exempt", "with_errors", "hollow"].map(|key| audit[key].as_u64().unwrap()), [3, 0, 2, 1]);
}

#[test]
fn a_reworded_prompt_is_no_hidden_answer() {
    let body = |comment: &str| format!("## Summary\nLamps dim at dusk.\n\n## Testing\n<!-- {comment} -->\n");
    assert_eq!(
        verdict(TEMPLATE, &[], &body("Logs from staging go well here, where available")),
        ["error empty-section"]
    );
    assert_eq!(
        verdict(TEMPLATE, &[], &body("I watched three sunsets")),
        ["error empty-section", "warning answer-in-comment"]
    );
}
