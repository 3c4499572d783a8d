//! `prlint draft`, `--git` and `--edit`.

use prlint::harness::Linter;
use serde_json::{Value, json};

use crate::support::github::GitHub;
use crate::support::workflow::action;
use crate::support::{BAD, BINARY, GOOD, Repo, Run, TEMPLATE, found, run};

const FULL: &str = "## Why\n\n## Issue\nFixes #\n\n## Testing\n\n## Type\n<!-- prlint: one -->\n- [ ] Fix\n- [ ] Docs\n\n## Release note\n```release-note\n\n```\n";

fn drafted(template: &str, body: &str) -> Value {
    serde_json::from_str(&Linter::new(Some(template), "", None).unwrap().draft(body).unwrap()).unwrap()
}

#[test]
fn with_no_file_it_prints_the_template_and_all_that_is_to_do() {
    let repo = Repo::new().file("pull_request_template.md", FULL);
    let run = repo.pipe(&["draft"], "never read");
    assert_eq!((run.code, run.out.as_str()), (0, FULL));
    insta::assert_snapshot!(run.err);
    let todo = repo.run(&["draft", "--format", "json"]).json()["todo"].clone();
    let steps: Vec<_> = todo.as_array().unwrap().iter().map(|step| json!([step["line"], step["need"]])).collect();
    assert_eq!(json!(steps), json!([[1, "answer"], [4, "issue"], [6, "answer"], [10, "choice"], [14, "release-note"]]));
}

#[test]
fn each_thing_that_the_author_wrote_goes_to_its_place() {
    let body = "Retries.\r\n\r\nCloses #4\r\n\r\n- [ x] Docs\r\n\r\n```release-note\r\nFaster.\r\n```\r\n\r\n## Mine\r\nMore. <!-- mine -->\r\n\r\nSigned-off-by: A <a@example.com>";
    assert_eq!(
        drafted(FULL, body)["body"],
        "## Why\nRetries.\n\n## Mine\nMore. <!-- mine -->\n\n## Issue\nCloses #4\n\n## Testing\n\n## Type\n<!-- prlint: one -->\n- [ ] Fix\n- [x] Docs\n\n## Release note\n```release-note\nFaster.\n```\n\nSigned-off-by: A <a@example.com>\n"
    );
}

#[test]
fn a_reference_never_passes_for_another_sections_answer() {
    for (template, body) in [
        ("## Why\n\n## Testing\n", "## Why\nRetries.\n\n## Testing\nFixes #4"),
        ("## Why\n\n## Testing\n\nFixes #\n", "Retries.\n\nFixes #4"),
    ] {
        let draft = drafted(template, body);
        assert_eq!(draft["body"], "## Why\nRetries.\n\nFixes #4\n\n## Testing\n");
        assert_eq!(draft["todo"][0]["section"], "Testing");
    }
}

#[test]
fn a_miswritten_line_is_offered_back_mended_and_users_rules_are_listed() {
    let rule = "summary = 's'\n[[check]]\nrequire = { node = 'image' }\nmessage = 'no picture'\nhelp = 'add one'";
    let repo = Repo::with_template().file(".github/prlint/picture.toml", rule);
    let todo = repo.pipe(&["draft", "--format", "json", "-"], BAD).json()["todo"].clone();
    assert_eq!(
        (&todo[0]["options"], &todo[2]["ask"], &todo[2]["line"]),
        (&json!(["Fixes #12"]), &json!("no picture: add one"), &json!(null))
    );
}

#[test]
fn what_config_asks_for_gets_a_place() {
    let repo = Repo::new().file("prlint.toml", "preset = 'kubernetes'\n[template]\nrequired = ['Risk']");
    assert_eq!(
        repo.pipe(&["draft", "-"], "Retries.\n```sh\nmake").out,
        "Retries.\n```sh\nmake\n```\n\n## Risk\n\n```release-note\n\n```\n"
    );
}

#[test]
fn the_summary_holds_the_very_draft_and_says_when_an_edit_is_enough() {
    let body = "Prints ##[group] and\n::notice:: with ````.\n\n## Testing\n";
    let summary = action(&GitHub::with(body), &[]).summary;
    let draft = Repo::with_template().pipe(&["draft", "-"], body).out;
    assert!(
        summary.contains(&format!("`````markdown\n{draft}`````\n")) && summary.contains("no new commit"),
        "{summary}"
    );
    let github = GitHub::with(GOOD).file(
        "octo/repo:.github/prlint/files.toml",
        "summary = 's'\n[[check]]\nrequire = { node = 'file' }\nmessage = 'm'",
    );
    assert!(!action(&github, &[]).summary.contains("no new commit"));
}

fn on_a_branch() -> Repo {
    let repo = Repo::with_template().with_commits(&["Start"]).file("src/a b.rs", "fn a() {}\n");
    repo.git(&["branch", "-M", "main"]);
    repo.git(&["switch", "-c", "retry"]);
    repo.git(&["add", "src"]);
    repo.with_commits(&["Retry uploads\n\nThe proxy drops them.\n\nFixes: #12\nSigned-off-by: A <a@example.com>"])
}

#[test]
fn a_branch_gives_the_title_the_text_and_the_facts() {
    let rule = "summary = 's'\n[[check]]\nwhen = [{ node = 'head', name = 'retry' }, { node = 'base', name = 'main' }, { node = 'change', additions = 1 }]\nforbid = { node = 'file' }\nmessage = '{path}'";
    let repo = on_a_branch().file(".github/prlint/files.toml", rule);
    let draft = repo.run(&["draft", "--git", "--format", "json"]).json();
    assert_eq!(draft["title"], "Retry uploads");
    assert_eq!(draft["body"], TEMPLATE.replacen("-->\n", "-->\nThe proxy drops them.\n\nFixes: #12\n", 1));
    assert_eq!(repo.lint(&["--git"], GOOD)["diagnostics"][0]["message"], "src/a b.rs");
    assert_eq!(found(&repo.lint(&["--git", "--head", "other"], GOOD)), [""; 0]);
}

#[test]
fn what_git_cannot_say_is_met_with_the_flag_to_pass() {
    let repo = on_a_branch();
    repo.git(&["clone", "--depth", "1", &format!("file://{}", repo.path("").display()), "shallow"]);
    run(repo.command(BINARY).current_dir(repo.path("shallow")).args(["draft", "--git"]), "")
        .assert_refused(&["shallow", "--base"]);
    repo.git(&["branch", "-m", "main", "stem"]);
    repo.run(&["draft", "--git"]).assert_refused(&["--base"]);
    repo.git(&["switch", "--detach"]);
    assert_eq!(repo.run(&["draft", "--git", "--base", "stem"]).code, 0);
}

/// The run, and what is in the file that it names.
#[cfg(unix)]
fn edited(script: &str, answers: &str) -> (Run, String) {
    let repo = Repo::with_template().file("body.md", "Retries.").file("my editor.sh", script);
    let mut command = repo.command(BINARY);
    let run = run(
        command.args(["draft", "--edit", "body.md"]).env("EDITOR", "sh 'my editor.sh'").env("TMPDIR", repo.path("")),
        answers,
    );
    let path = run.err.lines().find_map(|line| line.strip_prefix("Your text is in ")).unwrap();
    let kept = std::fs::read_to_string(path).unwrap();
    (run, kept)
}

#[cfg(unix)]
#[test]
fn the_editor_opens_again_while_there_are_errors_and_the_text_is_always_kept() {
    let second_time = "if [ -e seen ]; then echo 'Ran it.' >>\"$1\"; fi; touch seen";
    let (run, kept) = edited(second_time, "y\n");
    assert!(run.code == 0 && run.out == kept && kept.ends_with("Ran it.\n"), "{}", run.err);
    for (script, code) in [(second_time, 1), ("exit 3", 2), (": >\"$1\"", 1)] {
        let (run, kept) = edited(script, "n\n");
        assert_eq!((run.code, kept.contains("Retries.")), (code, true), "{}", run.err);
    }
}

#[test]
fn a_template_with_no_sections_stands_above_the_prose() {
    assert_eq!(
        drafted("<!--\nSay why.\n\nThanks!\n-->\n", "Retries.")["body"],
        "<!--\nSay why.\n\nThanks!\n-->\nRetries.\n"
    );
}

#[cfg(unix)]
#[test]
fn an_editor_that_empties_the_file_and_fails_loses_nothing() {
    for script in [": >\"$1\"; exit 1", "rm \"$1\"; exit 1"] {
        let (run, kept) = edited(script, "");
        assert!(run.code == 2 && kept.contains("Retries."), "{}", run.err);
    }
}

#[test]
fn a_section_of_the_authors_goes_under_the_heading_that_asks_the_same() {
    let template =
        "## Description\n\n## Motivation and context\n\n## How was this tested?\n<!-- Name the commands. -->\n";
    let body = "## Summary\nRetries.\n\n## Rollout\nOn Monday.\n\n## Why\nThe proxy drops them.\n\n## Test plan\nRan it.\n\n### On Linux\nTwice.\n";
    let draft = drafted(template, body);
    assert_eq!(
        (draft["body"].as_str().unwrap(), &draft["todo"]),
        (
            "## Description\nRetries.\n\n## Rollout\nOn Monday.\n\n## Motivation and context\nThe proxy drops them.\n\n## How was this tested?\n<!-- Name the commands. -->\nRan it.\n\n### On Linux\nTwice.\n",
            &json!([])
        )
    );
    assert_eq!(
        drafted("## What\n\n## Verification\n", "Retries.\n\n**Testing**: ran it.")["body"],
        "## What\nRetries.\n\n## Verification\nran it.\n"
    );
    let telling = "## Summary of the cache rewrite\nIt is smaller.";
    assert!(drafted(template, telling)["body"].as_str().unwrap().contains(telling));
}

#[test]
fn an_answer_takes_the_place_of_what_stood_in_for_it() {
    let stand_ins = [
        "[Describe your changes here]",
        "Replace this line with a summary of your change.",
        "- Change 1\n- Change 2",
        "_Your description goes here._",
        "<insert summary>",
        "- <your change>",
        "-",
    ];
    for stand_in in stand_ins {
        let template = format!("## Summary\n{stand_in}\n\n## Testing\n{stand_in}\n");
        assert_eq!(drafted(&template, "Retries.")["body"], format!("## Summary\nRetries.\n\n## Testing\n{stand_in}\n"));
    }
    assert_eq!(
        drafted("Replace this line with a description.\n\n- [ ] Docs\n", "Retries.")["body"],
        "Retries.\n\n- [ ] Docs\n"
    );
    let two = drafted("## Summary\n[Describe it here]\n\n[Link to the design]\n", "Retries.");
    assert!(two["body"].as_str().unwrap().contains("[Link to the design]"), "{two}");
}

#[test]
fn an_unanswered_placeholder_is_one_step_that_puts_the_question() {
    let template = "## Summary\n\n## Testing\n<!-- We take testing seriously. Which commands did you run? -->\n[Describe your tests here]\n";
    assert_eq!(
        drafted(template, "Retries.")["todo"],
        json!([{ "line": 6, "need": "answer", "section": "Testing", "options": [], "ask": "Which commands did you run? Your answer takes the place of `[Describe your tests here]`." }])
    );
}

#[test]
fn visible_text_stays_out_of_a_fold() {
    let fold = "<details>\n<summary>Description</summary>\n\n</details>\n";
    assert_eq!(drafted(fold, "Retries.")["body"], format!("Retries.\n\n{fold}"));
    for fold in ["<details>\n<summary>Logs</summary>\n\n</details>\n", "<details open>\n\nAn example.\n</details>\n"] {
        assert_eq!(
            drafted(&format!("## Summary\n{fold}"), "Retries.")["body"],
            format!("## Summary\nRetries.\n\n{fold}")
        );
    }
}
