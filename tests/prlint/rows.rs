//! The rows of `[[template.require]]`, `infer` and `skip.when`.

use crate::requirements::levels;
use crate::support::github::GitHub;
use crate::support::workflow::action;
use crate::support::{BAD, Repo, SAID, blocks, found};

const TEMPLATE: &str =
    "## Summary\n\n## Testing\n\n## Kind\n<!-- Select one. -->\n- [ ] Fix\n- [ ] Feature\n\n## Pictures (optional)\n";
const KIND: &str = "## Kind\n- [x] Fix\n- [ ] Feature\n";
const DOCS_ONLY: &str = "[skip]\nwhen = [{ node = 'label', name = 'tiny' }, { node = 'file', not = { path = { glob = 'docs/**' } }, count = 0 }]";

fn with_row(row: &str, rest: &str) -> Vec<String> {
    levels(TEMPLATE, &format!("[[template.require]]\n{row}"), &format!("{SAID}{rest}"))
}

fn repo(config: &str) -> Repo {
    Repo::new().file("pull_request_template.md", TEMPLATE).file("prlint.toml", config)
}

#[test]
fn a_row_tests_the_authors_words_as_they_were_typed() {
    let row = "section = 'Testing'\nmin-words = 3\nmatches = '^Ran `cargo test`'\nseverity = 'warning'";
    let answer = |text: &str| with_row(row, &format!("## Testing\n{text}\n{KIND}"));
    assert_eq!(answer("<!-- How? -->\nRan `cargo test`"), [""; 0]);
    assert_eq!(answer("Tried it by hand. <!-- Ran `cargo test` -->"), ["warning incomplete-answer:4"]);
    assert_eq!(answer("Yes").len(), 2);
    assert_eq!(answer(""), ["warning empty-section:4"]);
    assert_eq!(with_row(row, KIND), ["warning missing-section"]);
    assert_eq!(with_row("min-words = 30", &format!("## Testing\nRan it.\n{KIND}")), ["error incomplete-answer"]);
}

#[test]
fn a_row_with_no_condition_replaces_the_guess_and_one_with_a_condition_adds() {
    let blank = "## Testing\n\n## Kind\n- [ ] Fix\n- [ ] Feature\n";
    assert_eq!(
        with_row("section = 'Testing'\nseverity = 'notice'", blank),
        ["notice empty-section:4", "warning unticked-choice:6"]
    );
    assert_eq!(with_row("section = 'Kind'\nseverity = 'off'", blank), ["error empty-section:4"]);
    assert_eq!(with_row("box = 'Fix'\nseverity = 'off'", blank), ["error empty-section:4"]);
    let conditional = "section = 'Testing'\nseverity = 'notice'\nwhen = { node = 'body' }";
    assert_eq!(with_row(conditional, blank)[0], "error empty-section:4");
    let config = "rules.empty-section = 'error'\ntemplate.require = [{ section = 'Testing', severity = 'off' }]";
    assert_eq!(levels(TEMPLATE, config, &format!("{SAID}## Testing\n{KIND}")), [""; 0]);
}

#[test]
fn keep_asks_only_that_a_section_and_its_boxes_stay() {
    let kept = |rest: &str| with_row("section = 'Kind'\nkeep = true", &format!("## Testing\nRan it.\n{rest}"));
    assert_eq!(kept("## Kind\n- [ ] Fix\n- [ ] Feature"), [""; 0]);
    assert_eq!(kept("## Kind\n- [x] Fix"), ["error unticked-box"]);
    assert_eq!(kept(""), ["error missing-section"]);
}

#[test]
fn an_image_is_sought_in_its_own_section() {
    let shown = |rest: &str| with_row("section = 'Pictures'\nimage = true", &format!("{KIND}## Testing\n{rest}"));
    assert_eq!(shown("![](https://example.com/a.png)\n## Pictures\n"), ["error missing-screenshot:9"]);
    assert_eq!(shown("Ran it.\n## Pictures\n![](https://example.com/a.png)"), [""; 0]);
}

#[test]
fn unless_excuses_a_small_change_and_an_unknown_size_does_not() {
    let repo = repo(
        "[[template.require]]\nsection = 'Pictures'\nunless = { node = 'change', lines = { max = 79 } }\nhelp = 'Show the lamp.'",
    );
    let body = format!("{SAID}## Testing\nRan it.\n{KIND}");
    assert_eq!(
        [&["--changed-lines", "79"][..], &["--changed-lines", "80"], &[]].map(|flags| repo.pipe(flags, &body).code),
        [0, 1, 1]
    );
    assert!(repo.pipe(&[], &body).out.contains("help: Show the lamp."));
}

#[test]
fn without_inference_only_the_config_and_the_directives_ask() {
    let template = format!("{TEMPLATE}\n## Owner\n<!-- prlint: required -->\n");
    let body = format!("{SAID}## Testing\n## Kind\n- [ ] Fix\n- [ ] Feature\n## Owner\n");
    assert_eq!(levels(&template, "template.infer = false", &body), ["error empty-section:8"]);
    assert_eq!(levels(&template, "template.infer = false", ""), ["error empty-body"]);
}

#[test]
fn a_mistake_in_a_row_is_refused_at_its_line() {
    for (row, line, cause) in [
        ("section = 'Testing'\nmatches = '('", 3, "not valid"),
        ("section = 'Testing'\nmin-words = 0", 3, "nonzero"),
        ("section = 'Testing'\nseverity = 'warn'", 3, "warning"),
        ("section = 'Testing'\nunless = { node = 'lable' }", 3, "label"),
        ("box = 'Fix'\nmin-words = 2", 1, "no answer to test"),
        ("keep = true", 1, "neither a section nor a box"),
        ("section = 'Kind'\nseverity = 'off'\nwhen = { node = 'body' }", 1, "takes no condition"),
    ] {
        repo(&format!("[[template.require]]\n{row}"))
            .run(&["policy"])
            .assert_refused(&[&format!("prlint.toml:{line}"), cause]);
    }
}

#[test]
fn the_patterns_of_all_rows_share_one_limit() {
    let row = "[[template.require]]\nsection = 'Testing'\nwhen = { node = 'body', text = { regex = '\\w{15}' } }\n";
    repo(&row.repeat(400)).run(&["policy"]).assert_refused(&["64 MiB"]);
}

#[test]
fn thousands_of_required_boxes_are_one_finding_when_their_list_is_gone() {
    let names: Vec<String> = (0..5_000).map(|number| format!("Step {number} done")).collect();
    let template = names.iter().fold("## Summary\n\n## Steps\n".to_owned(), |text, name| text + "- [ ] " + name + "\n");
    assert_eq!(levels(&template, &format!("template.required-boxes = {names:?}"), SAID), ["error unticked-box"]);
}

#[test]
fn skip_when_exempts_by_any_selector_and_never_on_an_unknown() {
    let code = |flags: &[&str]| repo(DOCS_ONLY).pipe(flags, "").code;
    assert_eq!([code(&["--changed-file", "docs/a.md"]), code(&["--label", "tiny"])], [0, 0]);
    assert_eq!([code(&["--changed-file", "docs/a.md", "--changed-file", "a.rs"]), code(&[])], [1, 1]);
}

#[test]
fn the_action_fetches_what_skip_when_needs() {
    let github = GitHub::with(BAD).file("octo/repo:prlint.toml", DOCS_ONLY);
    github.state().changed = vec!["docs/a.md".to_owned()];
    assert_eq!(found(&action(&github, &[]).result), [""; 0]);
    github.state().changed.push("src/a.rs".to_owned());
    assert_ne!(found(&action(&github, &[]).result), [""; 0]);
}

#[test]
fn the_config_that_replaces_a_script_does_what_its_page_says() {
    let page = "docs/replacing-a-script.md";
    let repo = Repo::new()
        .file("pull_request_template.md", &blocks(page, "markdown")[0])
        .file("prlint.toml", &blocks(page, "toml")[0]);
    let good = "## Ticket\nSHOP-12\n\n## What changed\nLamps now dim at dusk by themselves.\n\n## Type\n- [x] Fix\n- [ ] Feature\n\n- [x] I ran the tests\n";
    let code = |body: &str, lines: &str| repo.pipe(&["--changed-lines", lines], body).code;
    assert_eq!([code(good, "200"), code(&good.replace("SHOP-12", "N/A"), "10")], [0, 0]);
    for (old, new) in [
        ("SHOP-12", "N/A"),
        ("SHOP-12", "<!-- SHOP-12 -->"),
        (" at dusk by themselves", ""),
        ("[x] Fix", "[ ] Fix"),
        ("[x] I", "[ ] I"),
    ] {
        assert_eq!(code(&good.replace(old, new), "200"), 1, "{new}");
    }
}
