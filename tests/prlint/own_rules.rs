//! The rule language, and the commands for people who write rules.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{BAD, GOOD, ROOT, Repo, found};

fn with_rule(rule: &str) -> Repo {
    Repo::with_template().file(".github/prlint/own.toml", rule)
}

fn with_check(check: &str) -> Repo {
    with_rule(&format!("summary = 'A rule'\n[params]\nnames = ['alpha', 'beta']\n[[check]]\n{check}\n"))
}

/// The text that each finding of `forbid` underlines.
fn picked(forbid: &str, body: &str) -> Vec<String> {
    let result = with_check(&format!("forbid = {forbid}\nmessage = 'found'")).lint(&[], body);
    let own = result["diagnostics"].as_array().unwrap().iter().filter(|diagnostic| diagnostic["rule"] == "own");
    let offset = |diagnostic: &Value, end: &str| diagnostic["location"][end].as_u64().unwrap() as usize;
    own.map(|diagnostic| body[offset(diagnostic, "start")..offset(diagnostic, "end")].to_owned()).collect()
}

#[test]
fn the_examples_of_every_built_in_rule_and_of_the_cookbook_pass() {
    let run = Repo::new().run(&["test", "--built-in", &format!("{ROOT}/docs/cookbook")]);
    assert_eq!(run.code, 0, "{}{}", run.out, run.err);
    assert!(!run.out.contains("has no examples"), "{}", run.out);
    assert_eq!(run.out.matches(": ok").count(), built_in_ids().len() + 14);
}

fn built_in_ids() -> Vec<String> {
    let names = std::fs::read_dir(format!("{ROOT}/rules"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter_map(|name| name.strip_suffix(".toml").map(str::to_owned)).filter(|id| id != "cues").collect()
}

/// A repository's rules have their patterns compiled at load, so this also proves every pattern.
#[test]
fn every_built_in_works_as_a_repositorys_own_rule() {
    let copy = |repo: Repo, id: &String| {
        repo.file(
            &format!(".github/prlint/{id}.toml"),
            format!("replaces = true\n{}", crate::support::project_file(&format!("rules/{id}.toml"))),
        )
    };
    assert_eq!(
        built_in_ids().iter().fold(Repo::with_template(), copy).lint(&[], BAD),
        Repo::with_template().lint(&[], BAD)
    );
}

#[test]
fn no_source_file_names_a_rule() {
    let patterns = built_in_ids().into_iter().flat_map(|id| ["-e".to_owned(), format!("\"{id}\"")]);
    let search = crate::support::run(
        Repo::new().command("grep").args(["-r", "-F"]).args(patterns).arg(format!("{ROOT}/src")),
        "",
    );
    assert_eq!((search.code, search.out.as_str()), (1, ""));
}

#[test]
fn a_regex_narrows_to_each_match_through_markup_and_line_ends() {
    let body = "é\r\nSee **OPS**-1 and OPS-2, not `OPS-3` <!-- OPS-4 -->\r\n```\r\nOPS-5\r\n```";
    assert_eq!(picked("{ node = 'line', text = { regex = 'OPS-[0-9]' } }", body), ["OPS**-1", "OPS-2"]);
    assert_eq!(
        picked("{ node = 'line', inside = { node = 'code-block' }, text = { regex = 'OPS-[0-9]' } }", body),
        ["OPS-5"]
    );
}

#[test]
fn selectors_relate_nodes() {
    let body = "- one\n  - two\n\n<!-- mark -->\n\n- Alpha\n- four [x](u)\n";
    assert_eq!(picked("{ node = 'item', inside = { node = 'item' } }", body), ["- two"]);
    assert_eq!(picked("{ node = 'item', has = { node = 'item', count = 1 } }", body), ["- one"]);
    assert_eq!(picked("{ node = 'item', depth = { max = 1 }, before = { node = 'comment' } }", body), ["- one"]);
    assert_eq!(
        picked("{ node = 'item', after = { node = 'comment' }, not = { has = { node = 'link' } } }", body),
        ["- Alpha"]
    );
    assert_eq!(
        picked("{ node = 'item', any = [{ text = '{param.names}' }, { text = { glob = 't*' } }] }", body),
        ["- two", "- Alpha"]
    );
    assert_eq!(picked("{ any = [{ node = 'link' }, { node = 'comment' }] }", body), ["<!-- mark -->", "[x](u)"]);
    assert_eq!(picked("{ node = 'item', text = { in = { node = 'param', attribute = 'value' } } }", body), ["- Alpha"]);
    assert_eq!(
        picked("{ node = 'field', name = 'bug fix', value = 'yes' }", "| Q | A\n|--|--\n| Bug fix? | yes"),
        ["| Bug fix? | yes"]
    );
}

#[test]
fn messages_quote_attributes_captures_parameters_and_the_nearest_item() {
    let check = "forbid = { node = 'line', text = { regex = 'team (?<team>\\w+)', captures = { team = { not = '{param.names}' } } } }\nat = 'team'\nmessage = '{{{team}}} in `{text}`: {nearest} of {param.names}'\nfix = { replace = '{nearest}' }";
    let diagnostic = &with_check(check).lint(&[], "team beta, team alpah")["diagnostics"][0];
    assert_eq!(diagnostic["message"], "{alpah} in `team beta, team alpah`: alpha of alpha, beta");
    assert_eq!(
        diagnostic["fix"],
        json!({ "safety": "unsafe", "edits": [{ "start": 16, "end": 21, "replacement": "alpha" }] })
    );
}

#[test]
fn unknown_is_a_third_value() {
    let outcome = |check: &str, flags: &[&str]| {
        let result = with_check(&format!("{check}\nmessage = 'found'")).lint(flags, GOOD);
        (found(&result).len(), result["skipped"].as_array().unwrap().len())
    };
    let when_labelled = "when = { node = 'label', name = 'x' }\nrequire = { node = 'image' }";
    assert_eq!(
        [
            outcome(when_labelled, &[]),
            outcome(when_labelled, &["--label", "x"]),
            outcome(when_labelled, &["--label", "y"])
        ],
        [(0, 1), (1, 0), (0, 0)]
    );
    assert_eq!(outcome("when = [{ node = 'label' }, { node = 'image' }]\nrequire = { node = 'image' }", &[]), (0, 0));
    assert_eq!(outcome("when = { node = 'label' }\nrequire = { node = 'section' }", &[]), (0, 0));
    assert_eq!(outcome("unless = { node = 'label' }\nrequire = { node = 'image' }", &[]), (1, 0));
    assert_eq!(
        [outcome("require = { node = 'file' }", &[]), outcome("forbid = { node = 'file' }", &[])],
        [(0, 1), (0, 1)]
    );
}

#[test]
fn a_rule_yields_in_the_same_node_only() {
    let repo = with_rule(
        "summary = 'A rule'\nyields-to = ['malformed-fixes']\n[[check]]\nforbid = { node = 'section' }\nmessage = 'found'",
    );
    assert_eq!(found(&repo.lint(&[], BAD)), ["malformed-fixes:4", "empty-section:6", "own:6"]);
}

#[test]
fn each_mistake_is_shown_at_its_line_with_the_nearest_name() {
    let checks = [
        "forbids = { node = 'line' }",
        "forbid = { node = 'sections' }",
        "forbid = { node = 'section', filed = true }",
        "forbid = { node = 'section', filled = 'no' }",
        "forbid = { node = 'section', asks = 'tick' }",
        "forbid = { node = 'line', text = { regexp = 'a' } }",
        "forbid = { node = 'line', text = { regex = '(a' } }",
        "forbid = { node = 'line', text = { regex = 'a(?!b)' } }",
        "forbid = { node = 'line', text = { regex = '\\w{900}' } }",
        "forbid = { node = 'line', text = '{param.name}' }",
        "forbid = { text = 'a' }",
        "forbid = { node = 'line', inside = { node = 'label' } }",
        "forbid = { node = 'line' }\nhelp = '{txt}'",
        "forbid = { node = 'section' }\nat = 'headng'",
        "require = { node = 'line' }\nfix = { replace = '' }",
        "when = { node = 'line' }",
    ];
    let shown = checks.map(|check| {
        let run = with_check(&format!("{check}\nmessage = 'found'")).pipe(&[], GOOD);
        run.assert_refused(&["own.toml:"]);
        run.err
    });
    assert_snapshot!(shown.join("\n"));
}

#[test]
fn names_and_cycles_are_checked() {
    let rule =
        |head: &str| format!("summary = 'A rule'\n{head}\n[[check]]\nforbid = {{ node = 'image' }}\nmessage = 'found'");
    with_rule(&rule("yields-to = ['empty-bdy']"))
        .run(&["rules"])
        .assert_refused(&["own.toml:2", "did you mean `empty-body`?"]);
    with_rule(&rule("yields-to = ['other']"))
        .file(".github/prlint/other.toml", rule("yields-to = ['own']"))
        .run(&["rules"])
        .assert_refused(&["cycle"]);
    with_rule(&rule("replaces = true")).run(&["rules"]).assert_refused(&["unknown built-in rule"]);
    let listed = Repo::new().file(".github/prlint/empty-body.toml", rule("")).run(&["rules"]);
    assert!(listed.code == 0 && listed.out.contains(".github/prlint/empty-body.toml"), "{}", listed.err);
    Repo::new().file(".github/prlint/my rule.toml", rule("")).run(&["rules"]).assert_refused(&["rename the file"]);
}

#[test]
fn test_tells_a_missed_fault_from_a_false_alarm_from_a_wrong_fix() {
    let check =
        "forbid = { node = 'line', text = { regex = 'TODO' } }\nmessage = 'unfinished'\nfix = { replace = 'done' }";
    let run = with_check(&format!(
        "{check}\n[[example]]\nbad = 'todo'\n[[example]]\ngood = 'TODO'\n[[example]]\nbad = 'TODO'\nfixed = 'Done'"
    ))
    .run(&["test"]);
    assert_eq!(run.code, 1);
    assert_snapshot!(run.out);
}

#[test]
fn rules_explain_and_inspect_show_what_applies_here() {
    let repo = with_check("forbid = { node = 'image' }\nmessage = 'found'")
        .file("prlint.toml", "[rules]\nlong-title = 'warning'");
    let rules = repo.run(&["rules"]).out;
    let row = |id: &str| {
        rules.lines().find(|line| line.starts_with(id)).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        [row("own"), row("long-title")],
        ["own error A rule (.github/prlint/own.toml)", "long-title warning The title is short"]
    );
    assert_snapshot!("explain", repo.run(&["explain", "long-title"]).out);
    repo.run(&["explain", "long-titel"]).assert_refused(&["did you mean `long-title`?"]);
    assert_snapshot!("inspect", repo.pipe(&["inspect", "-"], format!("{BAD}\n## Mine\n")).out);
}

#[test]
fn inspect_reads_a_template_by_its_own_guidance() {
    let repo = Repo::new().file("new-template.md", "## Benchmarks\n<!-- If applicable. -->");
    assert!(
        repo.run(&["inspect", "new-template.md", "--node", "section"]).out.contains("optional, because its guidance")
    );
}

#[test]
fn a_selector_is_named_once_and_narrowed_where_it_is_used() {
    let rule = |selectors: &str| {
        let text = format!(
            "summary = 's'\n[selectors]\n{selectors}\n[[check]]\nforbid = {{ use = 'open', depth = 2 }}\nmessage = '{{text}}'"
        );
        Repo::with_template().file(".github/prlint/open.toml", text)
    };
    let repo = rule("box = { node = 'checkbox' }\nopen = { use = 'box', checked = false }");
    assert_eq!(found(&repo.lint(&[], &format!("{GOOD}- [ ] a\n  - [ ] b\n  - [x] c"))), ["open:7"]);
    rule("opne = { node = 'checkbox' }").pipe(&[], GOOD).assert_refused(&["did you mean `opne`?"]);
    rule("open = { node = 'checkbox', not = { use = 'open' } }").pipe(&[], GOOD).assert_refused(&["uses itself"]);
}
