//! A config that was stored with a release still opens, and the flags and JSON keys that its docs showed are still
//! there. `tests/released/` has a folder for each format version.

use serde_json::Value;

use crate::support::{BAD, Repo, project_file};

fn frozen(name: &str) -> String {
    project_file(&format!("tests/released/1/{name}"))
}

/// Every key of `old` is in `new`, with a value of the same type.
#[track_caller]
fn assert_has_keys(old: &Value, new: &Value) {
    assert_eq!(std::mem::discriminant(old), std::mem::discriminant(new), "{old} became {new}");
    match old {
        Value::Object(entries) => {
            entries.iter().for_each(|(key, value)| assert_has_keys(value, new.get(key).expect(key)))
        }
        Value::Array(items) => items.iter().take(1).for_each(|first| assert_has_keys(first, &new[0])),
        _ => {}
    }
}

#[test]
fn the_config_loads_and_holds() {
    let repo = Repo::new()
        .file("prlint.toml", frozen("prlint.toml"))
        .file("pull_request_template.md", "## Testing\n## Screenshots\n## Type of change\n- [ ] Fix");
    let run =
        repo.pipe(&["--format", "short", "--title", &"long ".repeat(20)], "Retries.\n## Type of change\n- [ ] Fix");
    assert!(
        ["missing-issue", "long-title", "missing-section", "checklist-choice"]
            .iter()
            .all(|rule| run.out.contains(rule)),
        "{}",
        run.out
    );
    assert_eq!(repo.pipe(&["--label", "skip-prlint"], "").code, 0);
}

#[test]
fn every_flag_rule_id_input_and_output_is_still_there() {
    let repo = Repo::new();
    for line in frozen("names.txt").lines() {
        let (place, names) = line.split_once(": ").unwrap();
        let text = match place {
            "action.yml" => project_file(place),
            "rule ids" => repo.run(&["rules"]).out,
            command => repo.run(&command.split(' ').skip(1).chain(["--help"]).collect::<Vec<_>>()).out,
        };
        names
            .split(' ')
            .for_each(|name| assert!(text.split([' ', '\n', ':', ',']).any(|word| word == name), "{place}: {name}"));
    }
}

#[test]
fn the_json_has_every_key_that_it_had() {
    let (repo, body) = (Repo::with_template(), format!("Closes #1\n```release-note\nFaster.\n```\n{BAD}"));
    let record = format!("{}\nbad\n", serde_json::json!({ "number": 1, "title": "Retry", "body": body }));
    assert_has_keys(
        &serde_json::from_str(&frozen("lint.json")).unwrap(),
        &repo.pipe(&["--format", "json"], body).json(),
    );
    assert_has_keys(
        &serde_json::from_str(&frozen("audit.json")).unwrap(),
        &repo.pipe(&["audit", "--json", "-", "--format", "json"], record).json(),
    );
}

#[test]
fn the_keys_that_a_later_release_added_to_version_1_load_and_hold() {
    let repo = Repo::new()
        .file("prlint.toml", frozen("added-keys.toml"))
        .file("pull_request_template.md", "## Testing\n## Screenshots\n## Type of change\n- [ ] Fix");
    let run = repo.pipe(&[], "Retries.\n## Testing\n");
    assert!(
        run.code == 1 && run.out.contains("Ask in the forum") && run.out.contains("example.com/contributing"),
        "{}",
        run.err
    );
    assert_eq!(repo.pipe(&["--head", "release-please--main"], "").code, 0);
}
