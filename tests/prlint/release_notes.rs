//! Release notes, as read by default and as Prow reads them.

use prlint::harness::Linter;
use proptest::prelude::*;
use regex::Regex;
use serde_json::json;

use crate::properties::seeded;
use crate::support::{Repo, check, found, result};

const TEMPLATE: &str = "**Is there a user-facing change?**:\n```release-note\n\n```\n";

#[test]
fn each_fault_gets_its_own_rule() {
    let cases = [
        ("", "missing-release-note"),
        ("<!--\n```release-note\nNONE\n```\n-->", "missing-release-note"),
        ("````\n```release-note\nNONE\n```\n````", "missing-release-note"),
        ("**Is there a user-facing change?**:\n/sig node", "missing-release-note"),
        ("```release-note\n\n```\ncc @reviewer", "empty-release-note:3"),
        ("**Is there a user-facing change?**:\nNo", "malformed-release-note:4"),
        ("**Is there a user-facing change?**:\n```\nNONE\n```", "malformed-release-note:4"),
        ("Release note: NONE", "malformed-release-note:3"),
        ("``` release-note\nNONE\n```", "malformed-release-note:3"),
        ("~~~release-note\nNONE\n~~~", "malformed-release-note:3"),
        ("```release-note\nNONE", "malformed-release-note:3"),
        ("```release-notes\nFaster.\n```", "nonstandard-release-note:3"),
        ("```release-note\nN/A\n```", "nonstandard-release-note:4"),
        ("```release-note\nNo release note needed for this change.\n```", "nonstandard-release-note:4"),
        ("```release-note\nTBD\n```", "empty-release-note:3"),
        ("## Release notes\nFrom upstream:\n> Faster.", "missing-release-note"),
    ];
    cases.iter().for_each(|(note, rule)| check(Some(TEMPLATE), &format!("Retries uploads.\n\n{note}"), &[rule]));
}

#[test]
fn the_tag_and_the_prompt_follow_the_template() {
    check(Some(TEMPLATE), "<details>\n```release-note\nFaster.\n```\n</details>", &[]);
    check(Some("```release-notes\n\n```"), "```release-notes\nFaster.\n```", &[]);
    check(Some("```release-note:bug\n\n```"), "```release-note:bug\nA.\n```\n```release-note:note\nB.\n```", &[]);
    check(
        Some("```release-note\nYour note here\n```"),
        "Retries.\n```release-note\nYour note here\n```",
        &["empty-release-note:2"],
    );
}

#[test]
fn a_note_is_required_only_where_something_asks_for_one() {
    let severity =
        |repo: &Repo, flags: &[&str]| repo.lint(flags, "Retries uploads.")["diagnostics"][0]["severity"].clone();
    assert_eq!(severity(&Repo::new(), &[]), "notice");
    assert_eq!(severity(&Repo::new(), &["--rule", "missing-release-note=error"]), "error");
    assert_eq!(severity(&Repo::with_bare_template(), &[]), json!(null));
    assert_eq!(severity(&Repo::with_bare_template(), &["--rule", "missing-release-note=error"]), "error");
    assert_eq!(severity(&Repo::with_bare_template(), &["--preset", "kubernetes"]), "error");
}

#[test]
fn a_cherry_pick_is_skipped_offline_and_says_why() {
    let result =
        Repo::new().file("pull_request_template.md", TEMPLATE).lint(&[], "Cherry pick of #1 #2 on release-1.10.");
    assert_eq!(found(&result), [""; 0]);
    let skipped = result["skipped"].as_array().unwrap();
    assert!(
        skipped
            .iter()
            .any(|one| one["rule"] == "missing-release-note" && one["reason"].as_str().unwrap().contains("parents"))
    );
}

#[test]
fn only_a_real_note_satisfies_a_deprecation() {
    let flags = ["--preset", "kubernetes", "--label", "kind/deprecation", "--label", "release-note-none"];
    assert_eq!(found(&Repo::new().lint(&flags, "Drops the flag.")), ["deprecation-without-note"]);
    assert_eq!(found(&Repo::new().lint(&flags, "```release-note\nThe flag is deprecated.\n```")), [""; 0]);
}

#[test]
fn a_struck_command_was_withdrawn() {
    let body = "~/hold until Monday~\n```release-note\nNONE\n```";
    assert_eq!(found(&Repo::new().lint(&["--preset", "kubernetes"], body)), [""; 0]);
}

/// The oracle restates the documented reading as a pattern.
#[test]
fn the_kubernetes_preset_passes_and_classes_a_note_as_prow_does() {
    let linter = Linter::new(None, "preset = 'kubernetes'", None).unwrap();
    let block =
        Regex::new(r"(?s)(?:```release-note|Release note\*\*:\s*(?:<!--[^<>]*-->\s*)?```(?:release-note)?)(.+?)```")
            .unwrap();
    let none = Regex::new(r"(?i)^[^a-z0-9_]*no(ne)?[^a-z0-9_]*$").unwrap();
    let pick = |items: &'static [&'static str]| prop::sample::select(items);
    let note = (
        pick(&[
            "",
            "**Release note**:",
            "**Release note**:\n",
            "**Release note**:\n<!-- say -->\n",
            "**Release Note**:\n",
            "Release note:\n",
            "> ",
            "    ",
        ]),
        pick(&[
            "release-note",
            "",
            "release-notes",
            "releasenote",
            "text",
            "release-note-none",
            " release-note",
            "release-note:bug",
        ]),
        pick(&[
            "\n\n",
            "\nNONE\n",
            "\n\"no\".\n",
            "NONE",
            " Faster. ",
            "\nN/A\n",
            "\nAction Required: restart.\n",
            "\nNone of it works.\n",
        ]),
    );
    let notes =
        prop::collection::vec(note.prop_map(|(label, tag, text)| format!("{label}```{tag}{text}```\n\n")), 1..3);
    let agree = |notes: Vec<String>| {
        let body = format!("Retries uploads.\n\n{}", notes.concat());
        let kind =
            block.captures(&body).map(|found| found[1].trim().to_lowercase()).filter(|text| !text.is_empty()).map(
                |text| match text {
                    text if none.is_match(&text) => "none",
                    text if text.contains("action required") => "action-required",
                    _ => "note",
                },
            );
        let result = result(&linter, &body);
        let fails = found(&result).iter().any(|rule| {
            ["missing-release", "empty-release", "malformed-release"].iter().any(|id| rule.starts_with(id))
        });
        prop_assert_eq!((result["release_note"]["kind"].as_str(), fails), (kind, kind.is_none()), "{:?}", body);
        Ok(())
    };
    seeded(1_500).run(&notes, agree).unwrap();
}

#[test]
fn every_form_is_read_without_the_templates_text_or_a_tools() {
    let section = "## Summary\n\n## Release notes\n<!-- One line. -->\nWrite one line for our users here.";
    let areas = "## Release notes\n- [ ] Server:\n- [ ] Client:";
    let cases = [
        (
            Some(section),
            format!("{section}\nFaster.\n\nFixes #1\nSigned-off-by: A <a@example.com>"),
            json!([["note", null, "Faster."]]),
        ),
        (Some(section), "## Release notes\n- N/A".into(), json!([["none", null, "- N/A"]])),
        (
            Some("changelog:"),
            "changelog: Faster.\nchangelog: Smaller.\n\nMore prose.".into(),
            json!([["note", null, "Faster."], ["note", null, "Smaller."]]),
        ),
        (
            Some(areas),
            "## Release notes\n- [x] Server: Faster.\n- [ ] Client:".into(),
            json!([["note", "Server", "Faster."]]),
        ),
        (Some(areas), "## Release notes\n- [x] Server:\n- [ ] Client:".into(), json!([])),
        (
            None,
            "Retries.\n\nRelease Notes:\n\n- One.\n- Two.\n\nThanks.".into(),
            json!([["note", null, "- One.\n- Two."]]),
        ),
        (
            None,
            "```release-note:bug\nA.\n```\n```release-note:api\nAction required.\n```".into(),
            json!([["note", "bug", "A."], ["action-required", "api", "Action required."]]),
        ),
        (None, "Bumps it.\n\n### Release Notes\n\n<details>\n\n- Theirs.\n\n</details>".into(), json!([])),
        (
            Some("```release-note\nType it here\n```"),
            "```release-note\nType it here\nFaster.\n```".into(),
            json!([["note", null, "Faster."]]),
        ),
        (Some("```release-note\nA note, or remove this block.\n```"), "Retries.".into(), json!([["none", null, ""]])),
    ];
    for (template, body, expected) in cases {
        let result = result(&Linter::new(template, "", None).unwrap(), &body);
        let notes = result["release_notes"].as_array().unwrap().iter();
        assert_eq!(
            json!(notes.map(|note| [&note["kind"], &note["type"], &note["text"]]).collect::<Vec<_>>()),
            expected,
            "{body}"
        );
    }
}
