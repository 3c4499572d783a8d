//! How sections are found and judged. Each case runs with LF, CRLF and CR.

use crate::support::{TEMPLATE, check};

/// Whether an empty section with this head and guidance is reported.
#[track_caller]
fn assert_reported(section: &str, expected: bool) {
    let findings: &[&str] = if expected { &["empty-section:4"] } else { &[] };
    check(
        Some(&format!("## Summary\n\n{section}\n")),
        &format!("## Summary\nRetries uploads.\n\n{section}\n"),
        findings,
    );
}

#[test]
fn every_style_of_heading_starts_a_section() {
    for head in [
        "## Testing",
        "Testing\n----",
        "**Testing**:",
        "**Testing:**",
        "**Testing (what could break, and for whom it would)**",
        "**Testing**",
        "**Testing** *(be frank)*:",
        "Testing done:",
        "<h3>Testing</h3>",
        "<details><summary>Testing</summary>\n\n</details>",
    ] {
        assert_reported(head, true);
    }
    check(Some("*Why:*\n\n*Risk:*"), "*Why:* Retries.\n\n*Risk:*", &["empty-section:3"]);
}

#[test]
fn a_heading_matches_whatever_its_level_case_numbering_emoji_or_hint() {
    for head in [
        "# TESTING:",
        "### 2. Testing",
        "## 🧪 Testing",
        "## :test_tube: Testing",
        "## Testing (manual)",
        "##\u{a0}Testing",
        "**Testing**",
        "Testing:",
        "## Testing <!-- how -->",
    ] {
        check(Some(TEMPLATE), &format!("## Summary\nRetries uploads.\n\n{head}\n"), &["empty-section:4"]);
    }
}

#[test]
fn anything_visible_is_an_answer() {
    for answer in [
        "No",
        "👍",
        "![](a.png)",
        "<img src=a.png>",
        "`make`",
        "```\nok\n```",
        "- [x] ran it",
        "/test all",
        "### Linux\nfine",
        "Ran it\n---",
        "Testing: ran it",
        "**Linux**: fine",
    ] {
        check(Some(TEMPLATE), &format!("## Summary\nRetries uploads.\n\n## Testing\n{answer}\n"), &[]);
    }
    check(Some(TEMPLATE), "## Summary\nRetries uploads.\n\n## Testing: ran it\n", &[]);
    check(Some("Why:\nDocs:"), "Why: retries\nDocs: no", &[]);
    check(Some(TEMPLATE), "## Summary\nRetries.\n\n## Testing\n## On Linux\nAll pass.", &[]);
}

#[test]
fn what_shows_nothing_is_no_answer() {
    for blank in
        [" \t", "<!-- How did you check it? -->", "\n---", "<br>", "- ", "1.", "```\n\n```", "&nbsp;", "\u{a0}"]
    {
        check(Some(TEMPLATE), &format!("## Summary\nRetries uploads.\n\n## Testing\n{blank}\n"), &["empty-section:4"]);
    }
}

#[test]
fn the_templates_text_is_no_answer_however_it_is_wrapped_or_cut() {
    let template = "## Summary\n\n## Testing\nWe ask for tests in order to:\n1. Keep the code from breaking later on\n2. Show how it is meant to be used\n\nIf there are none, say why (are they covered by other tests)?\n\n## Does it change any API?";
    let body =
        |testing: &str| format!("## Summary\nRetries.\n\n## Testing\n{testing}\n\n## Does it change any API?\nNo");
    check(
        Some(template),
        &body("We ask for tests in\norder to:\n4. Show how it is meant\nto be used"),
        &["empty-section:4"],
    );
    check(
        Some(template),
        &body("If there are none, say why (are they\ncovered by other tests)?"),
        &["empty-section:4"],
    );
    check(Some(template), &body("Covered by other tests"), &[]);
}

#[test]
fn a_default_or_a_pruned_list_is_an_answer() {
    assert_reported("## Migration\nN/A", false);
    let template = "## Summary\n\n## Area\n- Storage\n- Search\n- Web";
    check(Some(template), "## Area\n- Search", &["missing-section"]);
    check(Some(template), "## Summary\nRetries.\n\n## Area\n- Storage\n- Search\n- Web", &["empty-section:4"]);
}

#[test]
fn keeping_one_of_several_paragraphs_with_or_between_them_is_an_answer() {
    let options = ["It only moves code.", "The tests that exist cover it.", "It comes with tests of its own."];
    let section = |kept: &[&str]| format!("## Testing\n\n{}", kept.join("\n\n*(or)*\n\n"));
    let template = format!("## Summary\n\n{}", section(&options));
    for option in options {
        check(Some(&template), &format!("## Summary\nRetries.\n\n{}", section(&[option])), &[]);
    }
    assert_reported(&section(&options), true);
}

#[test]
fn a_first_heading_that_names_the_template_asks_for_nothing() {
    let cases: [(&str, &[&str]); 5] = [
        ("## Acme Pull Request", &[]),
        ("## Modèle de pull request", &[]),
        ("## Acme Pull Request\n<!-- Describe it. -->", &["empty-section:1"]),
        ("## This pull request", &["empty-section:1"]),
        ("## Pull request description", &["empty-section:1"]),
    ];
    for (head, findings) in cases {
        check(Some(&format!("{head}\n\n## Testing")), &format!("{head}\n\n## Testing\nRan it."), findings);
    }
}

#[test]
fn prose_above_the_first_heading_answers_only_the_description() {
    check(Some(TEMPLATE), "Retries uploads.\n\n## Summary\n\n## Testing\n", &["empty-section:5"]);
    check(Some(TEMPLATE), "Retries uploads.\n\n## Testing\n", &["empty-section:3"]);
    check(Some(TEMPLATE), "## Summary\n# Retries\nAt last.\n\n## Testing\n## Thanks", &["empty-section:5"]);
    for not_prose in [
        "Fixes #1",
        "Part of #1",
        "cc @reviewer",
        "/assign @reviewer",
        "Signed-off-by: A <a@example.com>",
        "- [x] I agree",
    ] {
        check(Some(TEMPLATE), &format!("{not_prose}\n\n## Summary\n\n## Testing\nRan it."), &["empty-section:3"]);
    }
}

#[test]
fn a_section_is_optional_when_the_template_says_so_in_any_language() {
    let sections = [
        "## Benchmarks (optional)",
        "## Benchmarks\n<!-- If applicable. -->",
        "<!-- Optional -->\n## Benchmarks",
        "If yes, please say how to migrate:",
        "## Migration\n<!-- Say what to do. Delete this section if nothing breaks. -->",
        "## Breaking changes\n<!-- If anything breaks, list it. -->",
        "## Notes for the reviewer",
        "## Screenshots / Recordings",
        "## Screenshots or logs",
        "## Related issues",
        "## Related changes",
        "## What should reviewers focus on?",
        "Backport of:\n<!-- Remove this line if it is no backport. -->",
        "## Anything else?",
        "## Notes\n<!-- What reviewers must know, and any steps that are required. -->",
        "## 性能（可选）",
        "## 其他",
        "## 性能（任意）",
        "## 補足",
        "## 성능 (선택 사항)",
        "## 기타",
        "## Rendimiento (opcional)",
        "## Capturas de pantalla",
        "## Desempenho (se aplicável)",
        "## Observações",
        "## Performances (facultatif)",
        "## Remarques",
        "## Leistung (falls vorhanden)",
        "## Sonstiges",
        "## Замеры (необязательно)",
        "## Дополнительная информация",
    ];
    sections.iter().for_each(|section| assert_reported(section, false));
}

#[test]
fn optional_words_about_something_else_do_not_count() {
    let sections = [
        "## Testing\n<!-- Say how you tested it. Add logs if applicable, and timings. -->",
        "## Does this change any API?\n<!-- If it does, we may ask for docs. -->",
        "## Screenshots\n<!-- You must add one. -->",
        "## Notes on testing",
        "## Testing\n<!-- Delete this line and say how. -->",
        "## Testing\n<!-- If you added tests, name them. Otherwise say why not. -->",
        "Release notes:\n[Optional Fixes #Issue]",
        "**Testing**:\nSay how.\n**Testing** matters.",
        "## Testing\n\nBy submitting this pull request, I confirm that it is under the MIT licence.",
    ];
    sections.iter().for_each(|section| assert_reported(section, true));
    check(Some("- [ ] I agree\n\n## Other information"), "- [x] I agree\n\n## Other information", &["empty-body"]);
}

#[test]
fn what_asks_for_nothing_is_never_reported() {
    let sections = [
        "## Checklist\n- [ ] Tests",
        "**Note**: reviews can take a week.",
        "**Thank you for contributing!**",
        "## Licence\nMIT",
        "## Pull request",
        "## PR title\n<!-- It must begin with a verb. -->",
        "## Found a vulnerability\nVulnerabilities go to the private advisory page of this project.",
        "<details><summary>More</summary>\n\n### Checks\n- [ ] Tests\n</details>",
        "## Demo (optional)\nShow it off.\n<details><summary>Click to see</summary>\n\n</details>",
    ];
    sections.iter().for_each(|section| assert_reported(section, false));
}

#[test]
fn a_group_is_reported_once_and_repeated_names_keep_their_order() {
    let template = "## Web\n### Before\n### After\n## Phone\n### Before\n### After";
    check(Some(template), "## Web\n### Before\na\n### After\nb\n## Phone\n### Before\n### After", &["empty-section:6"]);
    check(
        Some(template),
        "## Web\n### Before\na\n### After\nb\n## Phone\n### Before\nc\n### After",
        &["empty-section:9"],
    );
}

#[test]
fn with_no_template_the_descriptions_own_headings_count() {
    check(None, "## Why\n\n## Screenshots\n\n**Testing**:\nRan it.\n```release-note\nNONE\n```", &["empty-section:1"]);
    check(Some(TEMPLATE), "Retries uploads.\n\n## My own heading\n", &["ignored-template"]);
}

#[test]
fn an_empty_body_is_the_only_finding_until_one_word_is_added() {
    let template = "## Summary\n\n## Testing\n\nFixes #\n\n- [ ] Docs\n\n| Bug? | yes/no |\n|--|--|\n";
    check(Some(template), template, &["empty-body"]);
    check(Some(template), "Fixes #", &["empty-body"]);
    check(Some("- [x] Docs\n- [ ] ~~Old~~"), "- [x] Docs\n- [ ] ~~Old~~", &["empty-body"]);
    check(
        Some(template),
        &template.replace("Summary\n", "Summary\nRetries"),
        &["malformed-fixes:5", "leftover-placeholder:9"],
    );
}

#[test]
fn a_fence_that_its_list_item_ends_swallows_nothing() {
    check(Some(TEMPLATE), "## Summary\n- Output:\n  ```\nok\n\nThat is all.\n\n## Testing\nRan it.", &[]);
}
