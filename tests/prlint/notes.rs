//! `prlint notes`.

use serde_json::{Value, json};

use crate::support::{Repo, Run};

fn block(text: &str) -> String {
    format!("```release-note\n{text}\n```")
}

fn notes(arguments: &[&str], records: &[Value]) -> Run {
    let input: String = records.iter().map(|record| format!("{record}\n")).collect();
    Repo::new().pipe(&[&["notes", "--json", "-"], arguments].concat(), input)
}

fn release() -> Vec<Value> {
    vec![
        json!({ "number": 9, "title": "Pick it", "body": "Cherry pick of #2 on release-1." }),
        json!({ "number": 1, "title": "feat(ui)!: dark", "body": block("Adds a **dark** mode, thanks to @someone.") }),
        json!({ "number": 2, "title": "feat: retry", "body": format!("/kind bug\n{}", block("Uploads are\nretried.")) }),
        json!({ "number": 3, "body": "```release-note:api\nAdds `/v2`.\n```\n```release-note:api\nAction required: leave `/v1`.\n```" }),
        json!({ "number": 4, "body": block("NONE") }),
        json!({ "number": 5, "title": "Forgot", "body": "Retries." }),
        json!({ "number": 6, "labels": ["kind/bug"], "body": "## Release notes\n- One.\n  - Within it.\n- Two." }),
        json!({ "number": 7, "body": block("Uploads are retried.") }),
        json!({ "body": block("# Loud\n<b>Bold</b> <!-- open") }),
        json!({ "number": 10, "body": "Cherry pick of #99 on release-1." }),
        json!({ "title": "No body" }),
    ]
}

#[test]
fn notes_are_grouped_and_printed_once_and_those_without_are_named() {
    let run = notes(&[], &release());
    assert_eq!(run.code, 0);
    insta::assert_snapshot!(format!("{}\n{}", run.out, run.err));
}

#[test]
fn the_json_has_the_real_notes_and_the_missing() {
    let document = notes(&["--format", "json"], &release()).json();
    assert_eq!(
        document["notes"][2],
        json!({ "number": 3, "kind": "note", "type": "api", "text": "Adds `/v2`.", "breaking": false, "from": "note" })
    );
    assert_eq!((document["notes"].as_array().unwrap().len(), &document["missing"]), (7, &json!([5, 10])));
}

#[test]
fn a_range_of_commits_is_read_and_only_bad_records_are_an_error() {
    let repo =
        Repo::new().with_commits(&[format!("Old (#1)\n\n{}", block("Old.")), format!("New (#2)\n\n{}", block("New."))]);
    assert_eq!(repo.run(&["notes", "--git", "HEAD~1..HEAD"]).out, "## Features\n\n- New. (#2)\n");
    notes(&[], &[json!({})]).assert_refused(&["no record could be read"]);
}
