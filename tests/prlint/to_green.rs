//! What is visible of the comment, with no fold opened, is enough to get to green.

use crate::support::github::GitHub;
use crate::support::workflow::action;
use crate::support::{GOOD, Repo, TEMPLATE, found};

const BOXES: &str = "## Summary\n\n## Checklist\n<!-- Every box must be ticked. -->\n- [ ] I read the [guide](https://example.org)\n- [ ] I ran the tests\n";
const NOTE: &str = "## Summary\n\n```release-note\n\n```\n";

fn page(repo: &Repo, flags: &[&str], body: &str) -> String {
    repo.pipe(&[&["--format", "markdown"], flags].concat(), body).out
}

fn visible(template: &str, body: &str) -> String {
    let page = page(&Repo::new().file("pull_request_template.md", template), &[], body);
    page.split("<details>").next().unwrap().to_owned()
}

#[test]
fn the_text_to_type_is_shown() {
    let shown = visible(BOXES, "## Summary\nLamps dim at dusk.\n\n## Checklist\n");
    assert!(shown.contains("   - [ ] I read the [guide](https://example.org)\n   - [ ] I ran the tests\n"), "{shown}");
    let shown =
        visible("<!-- You must use this template. -->\n\n## Summary\n\n### Testing\n\n## Notes", "Lamps dim at dusk.");
    assert!(shown.contains("   ## Summary\n\n   ### Testing\n   ```"), "{shown}");
    let shown = visible(NOTE, "## Summary\nLamps dim at dusk.\n\n```release-note\n\n```\nLamps now dim.");
    assert!(shown.contains("`Lamps now dim.` is your note, move it up inside the block"), "{shown}");
}

#[test]
fn only_the_maintainers_fold_speaks_of_config_and_it_names_the_policy() {
    let repo = Repo::new().file("prlint.toml", "preset = 'strict'");
    let page = page(&repo, &[], "Lamps dim at dusk.\n\n/kind bug");
    let (others, maintainers) = page.split_once("For maintainers").unwrap();
    assert!(others.contains("no release note") && !others.contains("prlint.toml"), "{page}");
    assert!(
        maintainers.contains("the preset `strict`, the config `prlint.toml`, and no template")
            && maintainers.contains("[rules]"),
        "{page}"
    );
}

#[test]
fn no_word_is_cut() {
    let shown = visible(
        &format!("## Summary\n\n## Testing\n<!-- Describe {}. -->", "thoroughly ".repeat(40)),
        "## Summary\nLamps dim.\n\n## Testing",
    );
    assert!(shown.contains("thoroughly…"), "{shown}");
}

#[test]
fn a_fault_of_the_title_alone_says_to_edit_the_title() {
    let page =
        page(&Repo::with_template(), &["--title", "Dim the lamps", "--rule", "unconventional-title=error"], GOOD);
    assert!(page.contains("Editing the title is enough") && !page.contains("A draft to copy"), "{page}");
}

#[test]
fn the_list_covers_what_the_draft_will_need() {
    let shown = visible(TEMPLATE, "Lamps dim at dusk.\n\nFixes issue #12");
    assert!(shown.split_once("it also needs").unwrap().1.contains("`Testing`"), "{shown}");
    assert!(!visible(TEMPLATE, "## Summary\nLamps dim.\n\n## Testing\n").contains("it also needs"));
}

#[test]
fn a_miswritten_reference_alone_is_told_at_once_that_it_says_nothing() {
    let rules = |body: &str| found(&Repo::with_bare_template().lint(&[], body));
    for body in ["fixes issue 1234", "Closes: 1234", "resolves the issue 77"] {
        assert!(rules(body).contains(&"thin-body".to_owned()), "{body}");
    }
    assert!(!rules("Fixes 3 flaky lamp timers").contains(&"thin-body".to_owned()));
}

#[test]
fn a_template_that_leads_to_others_names_them_and_the_title_picks_one() {
    let signpost = "Pick one in the Preview tab:\n\n- [Bug](?template=bug_report.md)\n- [Feature](?expand=1&template=feature.md)\n";
    let repo = Repo::new()
        .file(".github/pull_request_template.md", signpost)
        .file(".github/PULL_REQUEST_TEMPLATE/bug_report.md", "## Description\n\n## Cause\n")
        .file(".github/PULL_REQUEST_TEMPLATE/feature.md", "## Summary\n\n## Rollout\n");
    let help = repo.lint(&[], signpost)["diagnostics"][0]["help"].to_string();
    assert!(help.contains("bug_report.md, feature.md") && !help.contains("your answers"), "{help}");
    let draft =
        |title: &str| repo.pipe(&["draft", "-", "--title", title], format!("{signpost}\nLamps dim at dusk.")).out;
    assert_eq!(draft("fix(ui): dim"), "## Description\nLamps dim at dusk.\n\n## Cause\n");
    assert_eq!(draft("feat: dim"), "## Summary\nLamps dim at dusk.\n\n## Rollout\n");
    assert_eq!(draft("Dim the lamps").trim(), "Lamps dim at dusk.");
}

#[test]
fn with_no_template_a_missing_note_is_a_notice_unless_the_project_shows_that_it_uses_them() {
    let level = |body: &str| Repo::new().lint(&[], body)["diagnostics"][0]["severity"].clone();
    assert_eq!([level("Lamps dim at dusk."), level("Lamps dim at dusk.\n\n/kind bug")], ["notice", "warning"]);
}

#[test]
fn with_comment_warning_the_comment_stays_while_there_are_warnings() {
    let github = GitHub::with(format!("{GOOD}\nFixes #12, #13\n"));
    let comments_with = |value: &str| {
        assert_eq!(action(&github, &[("INPUT_COMMENT", value)]).run.code, 0);
        github.state().comments.len()
    };
    assert_eq!(["true", "Warning", "warning"].map(comments_with), [0, 1, 1]);
    github.state().pulls[0]["body"] = GOOD.into();
    assert_eq!(comments_with("warning"), 0);
}
