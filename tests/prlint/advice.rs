//! What `policy` and `init` tell a maintainer about the gaps in a template.

use serde_json::Value;

use crate::support::Repo;

fn with(rest: &str) -> Repo {
    Repo::new().file("pull_request_template.md", format!("## Summary\n\n{rest}\n"))
}

fn advice(repo: &Repo) -> Vec<Value> {
    repo.run(&["policy", "--format", "json"]).json()["templates"][0]["advice"].as_array().unwrap().clone()
}

fn ids(repo: &Repo) -> Vec<String> {
    advice(repo).iter().map(|one| format!("{}:{}", one["id"].as_str().unwrap(), one["line"])).collect()
}

#[test]
fn an_unchecked_demand_is_quoted_with_config_that_loads_and_settles_it() {
    for (heading, sentence, below) in [
        ("Screenshots", "Changes to the UI must include a screenshot.", ""),
        ("Notes", "If you touch the schema, this section must be filled in.", ""),
        ("Notes", "Large changes must link an issue.", ""),
        ("Notes", "The title must begin with the module's name.", ""),
        (
            "Checklist",
            "If you changed Go code, you must tick every box.",
            "- [ ] I ran \"go vet\"\n- [ ] I ran the tests",
        ),
        ("Licence", "Please delete one of these lines.", "- [ ] It is my own work\n- [ ] It is in the public domain"),
    ] {
        let repo = with(&format!("## {heading}\n<!-- {sentence} -->\n{below}"));
        let is_gap = |one: &Value| one["id"] == "unchecked-demand";
        let gaps: Vec<Value> = advice(&repo).into_iter().filter(is_gap).collect();
        assert!(
            gaps.len() == 1 && gaps[0]["line"] == 4 && gaps[0]["message"].as_str().unwrap().contains(sentence),
            "{sentence}: {gaps:?}"
        );
        let config = gaps[0]["help"].as_str().unwrap().split_once('\n').unwrap().1;
        assert!(!advice(&repo.file("prlint.toml", config)).iter().any(is_gap), "{config}");
    }
}

#[test]
fn sentences_on_the_work_wishes_and_checked_demands_are_not_listed() {
    for sentence in [
        "All tests must pass.",
        "Commits must be signed.",
        "Ideally, add a screenshot.",
        "Every PR must link an issue. PRs with no issue are closed.",
    ] {
        assert_eq!(ids(&with(&format!("## Notes\n<!-- {sentence} -->"))), [""; 0], "{sentence}");
    }
}

#[test]
fn an_unsure_section_is_listed_until_something_decides_it() {
    assert_eq!(ids(&with("## Rollout")), ["unsure-section:3"]);
    assert_eq!(ids(&with("## Rollout (optional)")), [""; 0]);
    assert_eq!(ids(&with("## Rollout").file("prlint.toml", "template.required = ['Rollout']")), [""; 0]);
}

#[test]
fn keywords_that_trip_authors_are_listed() {
    let lines = ["Fixes #123", "<!-- As in `Closes #45`. -->", "Fixes #", "<!-- Fixes # -->", "<!-- Fixes #NUMBER -->"];
    assert_eq!(
        lines.map(|line| ids(&with(line)).concat()),
        ["live-example:3", "live-example:3", "visible-stub:3", "", ""]
    );
}

#[test]
fn advice_comes_before_the_rules_which_are_folded_and_init_prints_it_too() {
    let repo = with("## Rollout\n\nFixes #");
    assert!(repo.run(&["init"]).out.contains("[visible-stub]"));
    let page = repo.file(".github/prlint.toml", "rules.thin-body = 'error'").run(&["policy"]).out;
    let places = ["Sections of", "Demands of", "Advice on", "thin-body", "rules at the default level"]
        .map(|part| page.find(part).unwrap());
    assert!(places.is_sorted() && !page.contains("unclosed-fence"), "{page}");
}
