//! What holds for any text. The cases are seeded, so a run is the same every time.

use std::collections::BTreeMap;

use prlint::harness::Linter;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use serde_json::Value;

use crate::support::result;

const TEMPLATE: &str = "## Why\nPlease describe the change that you made.\n\nFixes #\n\n**Type** (check one):\n- [ ] Fix\n- [ ] Docs\n\nRisk: yes/no\n\n**Release note**:\n<!-- /kind bug -->\n```release-note\n\n```\n";

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", "\n", "\n", "\n\n", "\n\n", " ", " ", "    ", "\t", "## Why", "Why", "**Type**", "Risk:", "yes/no", "**Release note**:", "Please describe the change that you made.",
    "```", "```release-note", "```releasenote", "~~~", "`", "NONE", "\"NONE\"", "No", "<!--", "-->", "Fixes", "fixes ", "Fixes #", "not ", "issue ", "#", "#1", "#2", ", ", "12",
    "octo/x#3", "https://github.com/a/b/issues/4", "GH-5", "- ", "1. ", "> ", "- [ ] Fix", "- [x] Docs", "- [ x]", "[", "]", "(", ")", "![", "](u)", "[^1]:", "**", "_", "~~", "\\", "|", "|-|-|", "---", "===",
    "<details>", "<summary>", "</summary>", "<img alt='", "<code>", "<", ">", "&nbsp;", "/kind bug", "kind/bug", "/sig sig-a", "Cherry pick of #1 on x.", ":", "：", "…", "word", "é", "日本", "👍", "\u{a0}", "\u{3000}",
    "\u{202E}", "\x1B[31m", "\0", "\u{85}", "##[", "::error::", "@user",
];

pub fn seeded(cases: u32) -> TestRunner {
    let cases = std::env::var("PRLINT_CASES").map_or(cases, |cases| cases.parse().unwrap());
    TestRunner::new_with_rng(
        Config { cases, failure_persistence: None, ..Config::default() },
        TestRng::deterministic_rng(RngAlgorithm::ChaCha),
    )
}

fn text() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(PIECES), 0..40).prop_map(|pieces| pieces.concat())
}

fn linters() -> Vec<Linter> {
    let configs = [
        "".to_owned(),
        "preset = 'kubernetes'".to_owned(),
        format!("preset = 'strict'\n{}", Linter::config_with_every_rule()),
    ];
    configs
        .iter()
        .flat_map(|config| [Some(TEMPLATE), None].map(|template| Linter::new(template, config, None).unwrap()))
        .collect()
}

fn diagnostics(result: &Value) -> &[Value] {
    result["diagnostics"].as_array().unwrap()
}

#[test]
fn every_span_is_on_character_boundaries_inside_its_text() {
    let linters = linters();
    let holds = |(body, index): (String, usize)| {
        let result = result(&linters[index], &body);
        for diagnostic in diagnostics(&result) {
            for span in diagnostic["fix"]["edits"]
                .as_array()
                .into_iter()
                .flatten()
                .chain([&diagnostic["location"]])
                .filter(|span| !span.is_null())
            {
                let [start, end] = ["start", "end"].map(|key| span[key].as_u64().unwrap() as usize);
                prop_assert!(body.get(start..end).is_some(), "{diagnostic}");
            }
        }
        Ok(())
    };
    seeded(2_000).run(&(text(), 0..linters.len()), holds).unwrap();
}

#[test]
fn no_renderer_panics_or_lets_a_control_character_through() {
    let linters = linters();
    let holds = |(body, index, line_end): (String, usize, &str)| {
        let body = body.replace('\n', line_end);
        for rendered in linters[index].render(&body).into_iter().chain(linters[index].json(&body)) {
            prop_assert!(!rendered.lines().any(|line| line.trim_start().starts_with("::error::")), "{rendered:?}");
            prop_assert!(
                !rendered.contains(|c: char| c.is_control() && !"\n\t".contains(c) || c == '\u{202E}')
                    && !rendered.contains("##["),
                "{rendered:?}"
            );
        }
        Ok(())
    };
    seeded(1_500).run(&(text(), 0..linters.len(), prop::sample::select(&["\n", "\r\n", "\r"][..])), holds).unwrap();
}

#[test]
fn line_ends_do_not_change_the_findings() {
    let linters = linters();
    let holds = |(body, index): (String, usize)| {
        let findings = |line_end: &str| {
            let result = result(&linters[index], &body.replace('\n', line_end));
            let finding = |one: &Value| {
                format!("{} {} {} {}", one["rule"], one["message"], one["location"]["line"], one["location"]["column"])
            };
            (
                diagnostics(&result).iter().map(finding).collect::<Vec<_>>(),
                result["closes"].clone(),
                result["release_note"].clone(),
            )
        };
        prop_assert_eq!(findings("\n"), findings("\r\n"));
        prop_assert_eq!(findings("\n"), findings("\r"));
        Ok(())
    };
    seeded(1_000).run(&(text(), 0..linters.len()), holds).unwrap();
}

#[test]
fn any_template_loads_and_is_empty_when_untouched() {
    let holds = |(template, body): (String, String)| {
        let linter = Linter::new(Some(&template), "", None).unwrap();
        prop_assert!(linter.json(&body).is_some());
        let untouched = result(&linter, &template);
        prop_assert!(
            diagnostics(&untouched).iter().any(|diagnostic| diagnostic["rule"] == "empty-body"),
            "{untouched}"
        );
        Ok(())
    };
    seeded(400).run(&(text(), text()), holds).unwrap();
}

#[test]
fn fixes_settle_and_add_no_error_and_safe_ones_close_the_same_issues() {
    let linters = linters();
    let holds = |(body, index, with_unsafe): (String, usize, bool)| {
        let linter = &linters[index];
        let fixed = linter.fix(&body, with_unsafe).unwrap();
        prop_assert_eq!(&linter.fix(&fixed, with_unsafe).unwrap(), &fixed);
        let (before, after) = (result(linter, &body), result(linter, &fixed));
        let errors = |result: &Value, rule: &Value| {
            diagnostics(result)
                .iter()
                .filter(|one| one["severity"] == "error" && one["rule"] == *rule && one["location"]["field"] != "title")
                .count()
        };
        prop_assert!(
            diagnostics(&after).iter().all(|one| errors(&after, &one["rule"]) <= errors(&before, &one["rule"])),
            "{fixed:?}"
        );
        prop_assert!(with_unsafe || before["closes"] == after["closes"], "{fixed:?}");
        Ok(())
    };
    seeded(1_500).run(&(text(), 0..linters.len(), any::<bool>()), holds).unwrap();
}

/// How often each word that a reader sees as prose or code is there. A spelling of none may change.
fn visible_words(text: &str) -> BTreeMap<String, usize> {
    use pulldown_cmark::{Event, Options, Parser};
    let mut words = BTreeMap::new();
    for event in Parser::new_ext(text, Options::ENABLE_TASKLISTS) {
        let is_html = matches!(event, Event::Html(_));
        if let Event::Text(text) | Event::Code(text) | Event::Html(text) = event {
            let text = if is_html { text.rsplit("-->").next().unwrap().split("<!--").next().unwrap() } else { &text };
            let found =
                text.split(|c: char| !c.is_alphanumeric()).filter(|word| ["word", "日本", "Docs"].contains(word));
            found.for_each(|word| *words.entry(word.to_owned()).or_default() += 1);
        }
    }
    words
}

#[test]
fn safe_fixes_keep_every_visible_word_and_any_real_note() {
    let linters = linters();
    let faults = [
        "- [ x] word\n",
        "\n**Release note**: word 日本\n",
        "\n```releasenote\nword\n```\n",
        "\n```release-note\nNo\n```\n",
    ];
    let holds = |(before, fault, after, index): (String, &str, String, usize)| {
        let (linter, body) = (&linters[index], format!("{before}\n{fault}{after}"));
        let fixed = linter.fix(&body, false).unwrap();
        let kept = visible_words(&fixed);
        prop_assert!(visible_words(&body).iter().all(|(word, count)| kept.get(word) >= Some(count)), "{fixed:?}");
        let [was, is] = [&body, &fixed].map(|text| result(linter, text));
        prop_assert_eq!(&was["closes"], &is["closes"]);
        let note = |result: &Value| visible_words(result["release_note"]["text"].as_str().unwrap_or_default());
        prop_assert!(was["release_note"].is_null() || note(&was) == note(&is), "{fixed:?}");
        Ok(())
    };
    seeded(1_000).run(&(text(), prop::sample::select(faults.to_vec()), text(), 0..linters.len()), holds).unwrap();
}

#[test]
fn a_draft_loses_no_word_and_a_draft_of_a_draft_is_the_same() {
    let linters = linters();
    let holds = |(body, index): (String, usize)| {
        let draft = |text: &str| {
            serde_json::from_str::<Value>(&linters[index].draft(text).unwrap()).unwrap()["body"]
                .as_str()
                .unwrap()
                .to_owned()
        };
        let once = draft(&body);
        for word in ["word", "日本", "é", "#1", "#2", "octo/x#3", "@user", "👍"] {
            prop_assert!(once.matches(word).count() >= body.matches(word).count(), "{word} in {once:?}");
        }
        prop_assert_eq!(&draft(&once), &once);
        let closes = |text: &str| {
            result(&linters[index], text)["closes"]
                .as_array()
                .unwrap()
                .iter()
                .map(Value::to_string)
                .collect::<std::collections::BTreeSet<_>>()
        };
        prop_assert_eq!(closes(&body), closes(&once), "{:?}", once);
        Ok(())
    };
    seeded(1_000).run(&(text(), 0..linters.len()), holds).unwrap();
}

#[test]
fn a_release_page_has_each_visible_line_of_a_note_in_order() {
    let forms = [
        "LINE",
        "/etc/LINE",
        "https://a.example/@b/LINE",
        "- #12 LINE",
        "![LINE](a.png)",
        "- [x] LINE: on",
        "> LINE",
        "3. LINE",
        "  - LINE",
        "| LINE |\n|-|",
        "### LINE",
        "```\nLINE\n```",
        "fix: LINE",
        "<b>LINE</b>",
    ];
    let lines =
        prop::collection::vec((prop::sample::select(forms.to_vec()), prop::sample::select(&["\n", "\n\n"][..])), 1..8);
    let linter = Linter::new(Some("## Why\n\n## Release notes\n"), "", None).unwrap();
    let holds = |lines: Vec<(&str, &str)>| {
        let note: String = lines
            .iter()
            .enumerate()
            .map(|(index, (form, end))| form.replace("LINE", &format!("mark{index}")) + end)
            .collect();
        let page = linter.page(&format!("## Why\nDusk.\n\n## Release notes\nLamps dim.\n\n{note}"));
        let places: Option<Vec<usize>> = (0..lines.len()).map(|index| page.find(&format!("mark{index}"))).collect();
        prop_assert!(places.is_some_and(|places| places.is_sorted()), "{note:?} gave {page:?}");
        Ok(())
    };
    seeded(1_000).run(&lines, holds).unwrap();
}
