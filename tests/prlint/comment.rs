//! What a contributor reads in the comment and the summary.

use crate::support::github::GitHub;
use crate::support::workflow::action;
use crate::support::{BAD, GOOD};

const TEMPLATE_PATH: &str = "octo/repo:.github/pull_request_template.md";
const DEMANDING: &str = "## Summary\n\n## Testing\n<!-- How did you check it? -->\n\n## Checklist\n<!-- You must tick every box. -->\n- [ ] I have read the guide\n- [ ] I ran the tests\n";

fn comment(github: &GitHub, variables: &[(&str, &str)]) -> Option<String> {
    action(github, &[&[("INPUT_COMMENT", "true")], variables].concat());
    github.state().comments.first().map(|comment| comment["body"].as_str().unwrap().to_owned())
}

fn first_screen(page: &str) -> &str {
    page.split("<details>").next().unwrap()
}

#[test]
fn a_run_that_blocks() {
    let page = comment(&GitHub::with(BAD.replace("Fixes", "- [ x] Tidy\n\nFixes")), &[]).unwrap();
    assert!(page.matches("is empty").count() == 1 && !first_screen(&page).contains("prlint.toml"), "{page}");
    insta::assert_snapshot!(page);
}

#[test]
fn a_run_that_only_warns() {
    let github = GitHub::with(format!("{GOOD}\nFixes #12, #13\n"));
    assert_eq!(comment(&github, &[]), None);
    insta::assert_snapshot!(action(&github, &[]).summary);
}

#[test]
fn a_run_with_a_demand() {
    let body =
        DEMANDING.replace("## Summary\n", "## Summary\nThe proxy drops them.\n").replace("-->\n\n", "-->\nRan it.\n\n");
    let github = GitHub::with(body).file(TEMPLATE_PATH, DEMANDING);
    insta::assert_snapshot!(comment(&github, &[("INPUT_PRESET", "enforced")]).unwrap());
}

#[test]
fn it_says_when_errors_do_not_block() {
    assert!(
        comment(&GitHub::with(BAD), &[("INPUT_FAIL_ON", "never")]).unwrap().contains("does not block the merge.**")
    );
    let draft = GitHub::with(BAD);
    draft.state().pulls[0]["draft"] = true.into();
    assert!(action(&draft, &[]).summary.contains("does not block the merge yet"));
}

#[test]
fn the_first_screen_has_every_step_of_a_long_template() {
    let template = format!("{}{DEMANDING}", "<!-- Welcome. -->\n".repeat(200));
    let page = comment(&GitHub::with("").file(TEMPLATE_PATH, &template), &[]).unwrap();
    let screen = first_screen(&page);
    assert!(screen.lines().count() < 20, "{screen}");
    ["Summary", "How did you check it?", "read the guide", "ran the tests"]
        .iter()
        .for_each(|step| assert!(screen.contains(step), "{screen}"));
}

#[test]
fn a_notice_does_not_look_like_trouble() {
    let github = GitHub::with("## Summary\nThe proxy drops them.\n");
    let step = action(&github, &[("INPUT_COMMENT", "true"), ("INPUT_FAILURE_LABEL", "needs-words")]);
    assert!(step.summary.starts_with("## prlint: no problems") && !first_screen(&step.summary).contains("Testing"));
    assert!(step.summary.contains("Testing") && github.seen("POST").is_empty());
}
