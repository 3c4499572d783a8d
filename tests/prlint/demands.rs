//! What a template demands outright is enforced, and what it wishes is left alone.

use serde_json::json;

use crate::support::github::{GitHub, linked};
use crate::support::workflow::action;
use crate::support::{GOOD, Repo, check, found, project_file};

const SAID: &str = "## Summary\nLamps dim at dusk.\n\n";
const BOXES: &str =
    "## Checklist\n<!-- Every box must be ticked. -->\n- [ ] I read the guide\n- [ ] I added docs (if applicable)\n";

fn with(rest: &str) -> Repo {
    Repo::new().file("pull_request_template.md", format!("## Summary\n\n{rest}"))
}

#[test]
fn a_demand_is_read_however_it_is_phrased_and_a_wish_is_not() {
    let misreading = |line: &str| {
        let (text, stated) = line.rsplit_once(" => ").unwrap();
        let text = text
            .replace("\\n", "\n")
            .replace("BOXES", "- [ ] I read the guide\n- [ ] I ran the tests")
            .replace("OPTIONS", "- [ ] Fix\n- [ ] Feature\n- [ ] Docs");
        let template =
            if text.starts_with('#') { format!("## Summary\n\n{text}\n") } else { format!("{text}\n\n## Summary\n") };
        let policy = Repo::new().file("pull_request_template.md", template).run(&["policy", "--format", "json"]).json();
        let [sections, demands] = ["sections", "demands"].map(|key| policy["templates"][0][key].as_array().unwrap());
        let asked: Vec<&str> = demands.iter().map(|demand| demand["asks"].as_str().unwrap()).collect();
        let read = match asked.join("; ") {
            asked if !asked.is_empty() => asked,
            _ if stated == "nothing" => stated.to_owned(),
            _ => sections.last().unwrap()["need"].as_str().unwrap().to_owned(),
        };
        (read != stated).then(|| format!("{line}, but it is read as: {read}"))
    };
    let cases = include_str!("demand_wordings.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    assert_eq!(cases.filter_map(misreading).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn an_unmet_demand_warns_in_the_templates_words_until_it_is_enforced() {
    let body = format!("{SAID}{BOXES}");
    let run = with(BOXES).pipe(&[], &body);
    assert!(run.code == 0 && run.out.contains("Every box must be ticked"), "{}", run.out);
    let code = |config: &str| with(BOXES).file("prlint.toml", config).pipe(&[], &body).code;
    let configs = [
        "preset = 'enforced'",
        "template.enforce = true",
        "template.enforce = ['box']",
        "template.enforce = ['issue']",
        "preset = 'enforced'\nrules.unticked-box = 'off'",
        "preset = 'enforced'\ntemplate.optional-boxes = ['I read']",
    ];
    assert_eq!(configs.map(code), [1, 1, 1, 0, 0, 0]);
}

#[test]
fn deleting_never_beats_answering() {
    check(Some(&format!("## Summary\n\n{BOXES}")), SAID, &["unticked-box"]);
    check(Some("## Summary\n\n## Checks\n<!-- prlint: all -->\n- [ ] Ran it\n"), SAID, &["checklist-choice"]);
}

#[test]
fn config_requires_a_thing_on_a_condition_and_a_wrong_name_is_refused_at_its_line() {
    let rest = "## Kind\n- [ ] Breaking change\n\n## Migration (optional)\n";
    let config = "[[template.require]]\nsection = 'Migration'\nwhen = { node = 'checkbox', checked = true, text = { contains = 'Breaking' } }";
    let repo = with(rest).file("prlint.toml", config);
    assert_eq!(
        [rest.to_owned(), rest.replace("[ ]", "[x]")].map(|rest| repo.pipe(&[], format!("{SAID}{rest}")).code),
        [0, 1]
    );
    repo.file("prlint.toml", config.replace("Migration", "Migraton"))
        .run(&["policy"])
        .assert_refused(&["prlint.toml:2", "Migration"]);
    with(rest)
        .file("prlint.toml", "[template]\nrequired-boxes = ['Braking change']")
        .run(&["policy"])
        .assert_refused(&["prlint.toml:2", "Breaking change"]);
}

#[test]
fn policy_shows_what_is_asked_and_why() {
    let repo = with(BOXES).file("prlint.toml", "[template]\nenforce = ['box']\n[rules]\nlong-title = 'warning'");
    let json = repo.run(&["policy", "--format", "json"]).json();
    assert_eq!(
        (&json["templates"][0]["demands"][0]["kind"], &json["templates"][0]["sections"][0]["need"]),
        (&json!("box"), &json!("required"))
    );
    assert_eq!(json["rules"]["empty-body"], json!({ "severity": "error", "from": "default" }));
    insta::assert_snapshot!(repo.run(&["policy"]).out + "\n" + &repo.run(&["policy", "--format", "markdown"]).out);
}

#[test]
fn the_draft_lists_a_demand_and_never_ticks_it() {
    let draft = with(BOXES).pipe(&["draft", "--format", "json", "-"], "Lamps dim at dusk.").json();
    assert!(!draft["body"].as_str().unwrap().contains("[x]"));
    assert_eq!((draft["todo"].as_array().unwrap().len(), &draft["todo"][0]["need"]), (1, &json!("choice")));
}

#[test]
fn init_enforces_a_kind_of_demand_only_if_history_keeps_it() {
    let config = |ticked: usize| {
        let body =
            |number: usize| format!("{SAID}{}", BOXES.replacen("[ ]", if number < ticked { "[x]" } else { "[ ]" }, 1));
        let records: String =
            (0..150).map(|number| format!("{}\n", json!({ "number": number + 1, "body": body(number) }))).collect();
        let repo = with(BOXES);
        let run = repo.pipe(&["init", "--json", "-"], records);
        assert!((run.out + &run.err).contains("I read the guide"));
        repo.read(".github/prlint.toml").lines().any(|line| line.starts_with("enforce"))
    };
    assert_eq!([150, 149].map(config), [true, false]);
}

#[test]
fn one_request_serves_the_rules_on_a_linked_issue() {
    let github = ["unapproved-issue", "unassigned-issue"].iter().fold(
        GitHub::with(format!("{GOOD}\nFixes #12")),
        |github, id| {
            github.file(
                &format!("octo/repo:.github/prlint/{id}.toml"),
                &project_file(&format!("docs/cookbook/{id}.toml")),
            )
        },
    );
    github.state().linked = vec![linked(12, "question", "someone")];
    assert_eq!((found(&action(&github, &[]).result).len(), github.seen("graphql").len()), (2, 1));
    github.state().linked = vec![linked(12, "approved", "contributor")];
    assert_eq!(found(&action(&github, &[]).result), [""; 0]);
}
