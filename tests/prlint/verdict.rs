//! The three questions behind a verdict: what the template asks, who wrote a text, and whether it answers.

use prlint::harness::Linter;

use crate::support::{Repo, TEMPLATE, check, found, result};

fn with_testing(answer: &str) -> String {
    format!("## Summary\nRetries uploads.\n\n## Testing\n{answer}\n")
}

#[test]
fn only_a_required_section_blocks() {
    let cases = [
        ("## Testing", Some("error")),
        ("## Rollout", Some("warning")),
        ("## Rollout\n<!-- This section is not optional. -->", Some("error")),
        ("## Rollout\n<!-- Do not delete this section. -->", Some("error")),
        ("## Rollout (not required)", None),
        ("## Testing\n<!-- Say how, with logs if applicable. -->", Some("error")),
        ("## Testing\n<!-- List what you ran and if possible link a demo. -->", Some("error")),
        ("## Changes\n<!-- List what changed. -->", Some("warning")),
        ("## Testing\n\n---\nDelete this section if you like.", Some("error")),
        ("## Hvordan er det testet?", Some("error")),
        ("## Utrulling (valgfritt)", None),
    ];
    for (section, severity) in cases {
        let linter = Linter::new(Some(&format!("## Summary\n\n{section}")), "", None).unwrap();
        let result = result(&linter, &format!("## Summary\nRetries.\n\n{section}"));
        assert_eq!(result["diagnostics"][0]["severity"].as_str(), severity, "{section}");
    }
}

#[test]
fn a_level_that_is_set_holds_for_an_unsure_section_too() {
    let repo = Repo::new().file("pull_request_template.md", "## Summary\n\n## Rollout");
    let codes = [&[][..], &["--rule", "empty-section=error"], &["--preset", "strict"]]
        .map(|flags| repo.pipe(flags, "## Summary\nRetries.\n\n## Rollout").code);
    assert_eq!(codes, [0, 1, 1]);
}

#[test]
fn filler_and_a_tools_text_answer_nothing() {
    let hollow = [
        "TBD",
        ".",
        "asdf",
        "@-",
        "$(cat body.md)",
        "待补充",
        "\u{200B}\u{3164}",
        "Signed-off-by: A <a@example.com>",
        "🤖 Generated with [Helper](https://example.com)",
        "<!-- This is an auto-generated comment: summary by reviewbot -->\n## Summary by Reviewbot\nFaster.",
        "<!-- review-bot:start -->\nFaster. Fixes # 1\n<!-- review-bot:end -->",
    ];
    for text in hollow {
        check(Some(TEMPLATE), &with_testing(text), &["empty-section:4"]);
        check(Some(TEMPLATE), text, &["empty-body"]);
    }
    for terse in ["CI", "N/A", "✅", "TODO list now renders"] {
        check(Some(TEMPLATE), &with_testing(terse), &[]);
    }
}

#[test]
fn a_tools_block_can_be_counted_and_selected_and_its_keywords_close() {
    let body = with_testing("<!-- review-bot:start -->\nRan it. Fixes #4\n<!-- review-bot:end -->");
    let counting = Linter::new(Some(TEMPLATE), "[description]\ncount-generated = true", None).unwrap();
    assert_eq!(found(&result(&counting, &body)), [""; 0]);
    let rule =
        "summary = 's'\n[[check]]\nforbid = { node = 'line', generated = true, words = { min = 1 } }\nmessage = 'm'";
    let result = result(&Linter::new(Some(TEMPLATE), "", Some(rule)).unwrap(), &body);
    assert_eq!(found(&result), ["empty-section:4", "own-rule:6"]);
    assert_eq!(result["closes"][0], "#4");
}

#[test]
fn a_checklist_is_judged_by_the_templates_items() {
    let template =
        "## Summary\n\n## Checks\n<!-- prlint: all -->\n- [ ] I ran the tests\n- [ ] I wrote docs (if needed)";
    let body = |boxes: &str| format!("## Summary\nRetries.\n\n## Checks\n{boxes}");
    check(Some(template), &body("- [x] I ran the tests\n- [ ] My own task"), &[]);
    for boxes in ["- [x] I wrote docs (if needed)", "- [x] I had lunch", "- [x] I have not run the tests"] {
        check(Some(template), &body(boxes), &["checklist-choice:4"]);
    }
}

#[test]
fn a_users_file_with_the_id_of_a_newer_built_in_takes_its_place() {
    let rule = "summary = 'Mine'\n[[check]]\nforbid = { node = 'line', text = 'Retries.' }\nmessage = 'mine'";
    let result = Repo::with_template().file(".github/prlint/ignored-template.toml", rule).lint(&[], "Retries.");
    assert_eq!(found(&result), ["ignored-template:1"]);
}
