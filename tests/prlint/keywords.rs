//! Closing keywords, and the issues that they close.

use prlint::harness::Linter;
use serde_json::json;

use crate::support::{BARE, check, result};

#[track_caller]
fn assert_each(lines: &[&str], expected: &[&str]) {
    lines.iter().for_each(|line| check(Some(BARE), &format!("Retries uploads.\n\n{line}"), expected));
}

#[test]
fn a_keyword_with_no_number_is_malformed() {
    let lines = [
        "Fixes #",
        "Closes #NNN.",
        "Fix #...",
        "Fixes # (issue)",
        "This change fixes #",
        "Fixes #<issue number>",
        "Fixes #\\<issue_number>",
        "Closes: #xxx",
        "**Fixes** #",
        "Resolves #[number]",
        "Fixes #0",
        "| Issue | Fix # <!-- number --> |\n|--|--|",
    ];
    assert_each(&lines, &["malformed-fixes:3"]);
}

#[test]
fn a_miswritten_reference_is_malformed_and_mended() {
    let linter = Linter::new(Some(BARE), "", None).unwrap();
    let url = "https://github.com/octo/repo/issues/12";
    let lines = [
        "Fixes # 12",
        "Fixes: 12",
        "Fixes issue #12",
        "Fixes ##12",
        "Fixes # [12]",
        "Fixes #(12)",
        "Fixes # #12",
        "Fixes issue 12",
        "**Fixes** #12",
        "**Fixes** # 12",
        "**Fixes:** #12",
        "Fixes **# 12**",
        "Fixes - #12",
        "Fixes (#12)",
        "Fixes：#12",
        "Fixes ＃１２",
        "Fixes:#12",
        "`Fixes #12`",
        "Fixing #12",
        "Fixing issue #12",
        "Fixes `#12`",
        "Fixes, #12",
        "Fixes issues/12",
    ];
    assert_each(&lines, &["malformed-fixes:3"]);
    lines.iter().for_each(|line| assert_eq!(linter.fix(line, true).unwrap(), "Fixes #12", "{line}"));
    for line in [format!("Fixes #{url}"), format!("Fixes #[12]({url})"), format!("Fixes issue {url}")] {
        assert_eq!(linter.fix(&line, true).unwrap(), format!("Fixes {url}"));
    }
}

#[test]
fn prose_and_deliberate_choices_are_left_alone() {
    let lines = [
        "Fixes a crash",
        "It fixes 3 typos.",
        "Fixes part of #7",
        "A partial fix for #8",
        "Fixes None",
        "Fixes # N/A",
        "Fixes #none",
        "Closes PROJ-61",
        "Closes #PROJ-61",
        "This fixes\n#12",
        "Part of #5",
        "Fix #include order",
        "Fixes # of retries",
        "Fix 1: retry",
        "Fixes 1.2.3",
        "This should fix 404.",
        "The prefixes #4 lists",
        "`Fixes #`",
        "<!-- Fixes # -->",
        "    Fixes #",
        "- [ ] Closes #xxx",
        "It does not fix issue #12",
        "An earlier change to the queue fixed issue #12",
        "Fixes #1\n#2 is related",
        "Fixes #1 (see #2)",
        "Fix 500, 502 and 503 handling",
        "Fixed: 3, skipped: 2",
        "Fixes 100,000 rows",
        "Fix 404.",
        "Fixed, #12 is next",
        "The fix (#12) was wrong",
        "A step towards fixing #12",
        "The bot writes `Fixes #12` now",
        "~~Fixes #~~",
        "**Fixes #12**",
        "Fixes : #12",
        "Fixes #1; #2 needs more work",
        "Fixes #1, part of #2",
        "Fixes #1 (part 3 of 3)",
        "This follow-up will fix #1",
        "Nothing else changes, and this fixes #1",
        "It does not just fix #1",
        "Fixes:\n- a crash (#1)",
    ];
    assert_each(&lines, &[]);
}

#[test]
fn the_templates_examples_are_not_the_authors_keywords() {
    for line in [
        "Link the issue, for example: Fixes #",
        "**Issue** (as in fixes #<number>):",
        "As in \"Closes #NNN\".",
        "[Optional Fixes #Issue]",
        "### Fixes #",
    ] {
        check(Some(line), &format!("Retries uploads.\n\n{line}"), &[]);
    }
    check(Some("- Issue: fixes #"), "Retries uploads.\n\n- Issue: fixes #", &["malformed-fixes:3"]);
}

#[test]
fn chains_and_negations_are_warned_of_once() {
    assert_each(
        &[
            "Fixes #1, #2",
            "Fixes #1 #2 #3",
            "Fixes #1, and #2",
            "Fixes #1 & octo/x#2",
            "Fixes #1,\n#2",
            "Fixes #1 (see #5), #2 (the leak)",
            "Fixes #1; #2",
            "Fixes #1 as well as #2",
        ],
        &["chained-fixes:3"],
    );
    assert_each(
        &[
            "It does not fix #8",
            "It doesn’t fully fix #8",
            "Partial fix: #8",
            "(partially) closes #8",
            "Nothing here fixes #8",
            "Closes #8 partially",
            "Fixes #8 (1/3)",
            "A later PR will fix #8",
            "We can close #8 in a follow-up",
            "~~Fixes #8~~",
            "It does not, however, fix #8",
        ],
        &["negated-fixes:3"],
    );
}

#[test]
fn closes_lists_each_linked_issue_once() {
    let linter = Linter::new(None, "", None).unwrap();
    let body = "FIXES: #1, #9. Closes GH-2, resolved octo/other#3 and fix <https://github.com/octo/x/issues/4#issuecomment-1>.\nFixes #1 `fixes #5`\nFixes https://example.com/a/b/issues/6";
    assert_eq!(result(&linter, body)["closes"], json!(["#1", "#2", "octo/other#3", "octo/x#4", "a/b#6"]));
}

#[test]
fn a_list_below_a_keyword_and_a_broken_address_close_nothing() {
    let linter = Linter::new(Some(BARE), "", None).unwrap();
    let cases = [
        ("Closes:\n\n- #1\n- #2", "Closes:\n\n- Closes #1\n- Closes #2"),
        ("Fixes these issues:\n- #1", "Fixes these issues:\n- Fixes #1"),
        ("Closes octo/repo/issues/12", "Closes octo/repo#12"),
        ("**This fixes** #12", "**This fixes #12**"),
    ];
    for (body, fixed) in cases {
        assert_eq!(result(&linter, body)["closes"], json!([]));
        assert_eq!(linter.fix(body, true).unwrap(), fixed);
    }
    assert_eq!(result(&linter, "Fixes [#1](https://tracker.example.com/1)")["closes"], json!([]));
    assert_eq!(result(&linter, "Fixes [it](https://github.com/octo/x/issues/1)")["closes"], json!(["octo/x#1"]));
}
