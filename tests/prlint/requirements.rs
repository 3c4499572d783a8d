//! One list of requirements decides each level, and no way round a demand is left.

use prlint::harness::Linter;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use crate::properties::seeded;
use crate::support::github::{GitHub, linked};
use crate::support::workflow::action;
use crate::support::{Repo, SAID, check, found};

const PAIR: &str = "## Restart\n- [ ] Yes\n- [ ] No\n";
const BOXES: &str = "## Checks\n<!-- Every box must be ticked. -->\n- [ ] I read the guide\n- [ ] I ran the tests\n";
const USE_IT: &str = "<!-- You must use this template. -->\n\n";
const AN_ISSUE: &str = "<!-- Every pull request must link an issue. -->\n\n## Summary\n";

/// Each finding as `severity rule`, with its line if it has one.
pub fn levels(template: &str, config: &str, body: &str) -> Vec<String> {
    let result = crate::support::result(&Linter::new(Some(template), config, None).unwrap(), body);
    let severities = result["diagnostics"].as_array().unwrap().iter().map(|one| one["severity"].as_str().unwrap());
    severities.zip(found(&result)).map(|(severity, rule)| format!("{severity} {rule}")).collect()
}

#[test]
fn setting_a_rule_to_error_lets_no_more_through() {
    let body = format!("{SAID}No issue.");
    assert_eq!(levels(AN_ISSUE, "preset = 'enforced'\nrules.missing-issue = 'error'", &body), ["error missing-issue"]);
    assert_eq!(levels(AN_ISSUE, "rules.missing-issue = 'error'", &body), ["warning missing-issue"]);
    assert_eq!(levels(AN_ISSUE, "rules.missing-issue = 'error'", SAID), ["error missing-issue"]);
}

#[test]
fn the_configs_enforce_beats_the_presets() {
    assert_eq!(levels(AN_ISSUE, "preset = 'enforced'\ntemplate.enforce = false", SAID), ["warning missing-issue"]);
}

#[test]
fn a_deleted_pair_of_boxes_is_unmet() {
    let template = format!("## Summary\n\n{PAIR}");
    check(Some(&template), SAID, &["unticked-choice"]);
    check(Some(&template), &format!("{SAID}## Restart\n"), &["unticked-choice:4"]);
    check(Some(&template), &format!("{SAID}## Restart\nNone is needed.\n"), &[]);
}

#[test]
fn ignoring_the_template_is_as_severe_as_the_demands_that_it_breaks() {
    for (rest, kind, rule) in [(BOXES, "box", "unticked-box"), (PAIR, "choice", "unticked-choice")] {
        let (template, config) = (format!("{USE_IT}## Summary\n\n{rest}"), format!("template.enforce = ['{kind}']\n"));
        assert_eq!(levels(&template, "", "Lamps dim at dusk."), ["warning ignored-template"]);
        assert_eq!(levels(&template, &config, "Lamps dim at dusk."), ["error ignored-template"]);
        assert_eq!(
            levels(&template, &(config + "rules.ignored-template = 'off'"), "Lamps dim at dusk."),
            [format!("error {rule}")]
        );
    }
}

#[test]
fn a_colour_is_no_issue() {
    check(Some(AN_ISSUE), "## Summary\nSets the colour to #333.", &["missing-issue"]);
    check(Some(AN_ISSUE), "## Summary\nSets the colour. Part of #333.", &[]);
}

#[test]
fn a_section_for_an_issue_is_met_by_one_anywhere() {
    let (template, body) = ("## Summary\n\n## Issue (required)\n", format!("{SAID}## Issue\n"));
    check(Some(template), &body.replace("dusk.", "dusk, as #12 asks."), &[]);
    let github = GitHub::with(body).file("octo/repo:.github/pull_request_template.md", template);
    assert!(found(&action(&github, &[]).result).contains(&"empty-section:4".to_owned()));
    github.state().linked = vec![linked(12, "bug", "someone")];
    assert_eq!(found(&action(&github, &[]).result), [""; 0]);
}

#[test]
fn a_finding_on_the_second_list_of_a_section_points_at_that_list() {
    let lists =
        "## Kind\nSelect one of these.\n- [ ] Fix\n- [ ] Feature\n\nSelect one of these.\n- [ ] Server\n- [ ] Client\n";
    check(
        Some(&format!("## Summary\n\n{lists}")),
        &format!("{SAID}{}", lists.replacen("[ ]", "[x]", 1)),
        &["unticked-choice:10"],
    );
}

#[test]
fn what_was_deleted_at_one_stroke_is_one_finding() {
    check(Some(&format!("## Summary\n\n{BOXES}")), SAID, &["unticked-box"]);
    let template = "## Summary\n\n## Owner\n<!-- Do not delete this section. -->\n";
    assert_eq!(levels(template, "preset = 'strict'", SAID), ["error missing-section"]);
    assert_eq!(
        levels(&format!("## Summary\n\n{BOXES}"), "template.required = ['Checks']", SAID),
        ["error missing-section"]
    );
}

#[test]
fn the_line_that_a_finding_offers_takes_the_guess_back() {
    let pair = "- [ ] Yes\n- [ ] No\n\n## Summary\n";
    for template in [
        format!("## Summary\n\n{BOXES}"),
        format!("## Summary\n\n{PAIR}"),
        "## Summary\n\n## \"Risks\"\n".into(),
        pair.into(),
        AN_ISSUE.into(),
    ] {
        let (repo, body) =
            (Repo::new().file("pull_request_template.md", &template), template.replace("## Summary\n", SAID));
        let before = repo.lint(&[], &body)["diagnostics"].as_array().unwrap().clone();
        let quoted: Vec<&str> = before[0]["help"].as_str().unwrap().rsplit('`').collect();
        assert!(repo.run(&["policy"]).out.contains(quoted[3]), "{}", quoted[3]);
        let repo = repo.file("prlint.toml", format!("{}\n{}", quoted[1], quoted[3]));
        assert_eq!(found(&repo.lint(&[], &body)).len(), before.len() - 1, "{template}");
    }
}

/// The rest of a template, a description that breaks its one requirement, and the rule that reports that.
const BROKEN: [(&str, &str, &str); 10] = [
    ("## Part\n<!-- How did you test it? -->\n", "## Part\n", "empty-section"),
    ("## Part\n", "## Part\n", "empty-section"),
    ("## Part (optional)\n", "## Part\n", "empty-section"),
    ("## Part (required)\n", "## Part\n", "empty-section"),
    ("## Part\n<!-- prlint: required -->\n", "## Part\n", "empty-section"),
    ("## Part\n- [ ] I signed it (required)\n", "## Part\n- [ ] I signed it (required)\n", "unticked-box"),
    ("## Part\n- [ ] Yes\n- [ ] No\n", "## Part\n- [ ] Yes\n- [ ] No\n", "unticked-choice"),
    ("## Part (optional)\n\n---\nEvery PR must link an issue.\n", "", "missing-issue"),
    ("## Part (optional)\n\n---\nThe title must follow Conventional Commits.\n", "", "unconventional-title"),
    ("## Part (optional)\n\n---\nYou must attach a screenshot.\n", "", "missing-screenshot"),
];

#[test]
fn the_level_in_policy_is_the_level_of_the_finding() {
    let any_level = || prop::option::of(select(&["error", "warning", "notice", "off"][..]));
    let presets = select(&["recommended", "enforced", "strict"][..]);
    let table = select(
        &[
            "",
            "enforce = true",
            "enforce = false",
            "enforce = ['box', 'issue']",
            "infer = false",
            "optional = ['Part']",
        ][..],
    );
    let rank = |level: &Value| ["notice", "warning", "error"].iter().position(|name| level == name);
    type Case<'a> = ((&'a str, &'a str, &'a str), &'a str, &'a str, Option<&'a str>, Option<&'a str>);
    let holds = |((rest, body, rule), preset, table, set, row): Case<'_>| {
        let set = set.map(|level| format!("{rule} = '{level}'")).unwrap_or_default();
        let row = row
            .filter(|_| rule == "empty-section")
            .map(|level| format!("require = [{{ section = 'Part', severity = '{level}' }}]"));
        let config = format!("preset = '{preset}'\n[rules]\n{set}\n[template]\n{table}\n{}", row.unwrap_or_default());
        let repo =
            Repo::new().file("pull_request_template.md", format!("## Summary\n\n{rest}")).file("prlint.toml", &config);
        let policy = &repo.run(&["policy", "--format", "json"]).json()["templates"][0];
        let demands = policy["demands"].as_array().unwrap();
        // A rule that is set may ask for more than the template does.
        if demands.is_empty() && !set.is_empty() && body.is_empty() {
            return Ok(());
        }
        let shown = demands.iter().chain([&policy["sections"][1]]).map(|one| rank(&one["severity"])).max().flatten();
        let result = repo.lint(&["--title", "Dim the lamps"], &format!("{SAID}{body}"));
        let reported = result["diagnostics"].as_array().unwrap().iter().filter(|one| one["rule"] == rule);
        prop_assert_eq!(reported.map(|one| rank(&one["severity"])).max().flatten(), shown, "{}", config);
        prop_assert!(demands.iter().all(|demand| demand["enforced"] == (demand["severity"] == "error")));
        Ok(())
    };
    seeded(150).run(&(select(&BROKEN[..]), presets, table, any_level(), any_level()), holds).unwrap();
}
