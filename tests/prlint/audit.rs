//! `prlint audit` on git, logs and JSON.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{BAD, BINARY, GOOD, Repo, run, utf16};

fn history() -> Repo {
    let empty_testing = "## Summary\nRetries.\n\n## Testing";
    Repo::with_template().with_commits(&[
        "An ordinary commit\n\nWith a body.".to_owned(),
        "Merge pull request #1 from a/b\n\nOnly a title".to_owned(),
        format!("Merge pull request #2 from a/b\n\nA merge\n\n{GOOD}"),
        format!("A squash (#3)\n\n{empty_testing}\n\n---------\n\nSigned-off-by: A <a@example.com>\nCo-authored-by: B <b@example.com>"),
        "A list of commits (#4)\n\n* One\n\n* Two".to_owned(),
        format!("Merge pull request #5 from a/b\n\nAutomatic merge from submit-queue (batch tested with PRs 5, 6). If you want to cherry-pick this, see the guide.\n\nA batch\n\n{BAD}"),
        "Merge pull request #6 from a/b\n\nAutomatic merge from submit-queue.\n\nNothing said".to_owned(),
        format!("Auto merge of #7 - a:b, r=c\n\nBy bors\n\n{GOOD}"),
        format!("Merge #8 #9\n\n8: First r=c a=d\n\n{empty_testing}\n\n9: Second r=c a=d\n\n{GOOD}\nCo-authored-by: B <b@example.com>"),
    ])
}

fn audit(repo: &Repo, source: &[&str], input: impl AsRef<[u8]>) -> Value {
    repo.pipe(&[&["audit", "--format", "json"], source].concat(), input).json()
}

fn counts(totals: &Value) -> [u64; 4] {
    ["total", "failing", "without_description", "unreadable"].map(|key| totals[key].as_u64().unwrap())
}

#[test]
fn git_history_is_reported_in_each_format() {
    let repo = history();
    for format in ["terminal", "markdown", "json"] {
        let run = repo.run(&["audit", "--git", "--format", format]);
        assert_eq!((run.code, run.err.as_str()), (0, ""));
        assert_snapshot!(format, run.out);
    }
}

#[test]
fn a_range_or_a_limit_narrows_the_history() {
    let repo = history();
    assert_eq!(counts(&audit(&repo, &["--git", "HEAD~2..HEAD"], "")), [3, 1, 0, 0]);
    assert_eq!(counts(&audit(&repo, &["--git", "--limit", "1"], "")), [1, 1, 0, 0]);
    repo.run(&["audit", "--git", "nope"]).assert_refused(&["nope"]);
    repo.run(&["audit", "--git=--output=stolen"]).assert_refused(&["git history"]);
    assert!(!repo.path("stolen").exists());
}

#[test]
fn a_log_is_read_as_git_prints_it() {
    let repo = history();
    let log = |format: &str| run(repo.command("git").args(["log", format]), "").out;
    assert_eq!(counts(&audit(&repo, &["--log", "-"], log("--format=medium"))), [7, 4, 3, 0]);
    let queue = format!(
        "Automatic merge from submit-queue.\n\nOne\n\n{GOOD}\nMerge pull request #2 from a/b\n\nAutomatic merge from submit-queue\n\nTwo\n\n{BAD}"
    );
    assert_eq!(counts(&audit(&repo, &["--log", "-"], utf16(&queue.replace('\n', "\r\n")))), [2, 1, 0, 0]);
}

#[test]
fn json_lines_and_ghs_array_give_the_same_totals() {
    let records = [
        json!({ "number": 1, "title": "a, ] \" }", "body": BAD, "labels": [{ "name": "x" }], "baseRefName": "main" }),
        json!({ "body": GOOD }),
        json!({ "body": null, "author": { "login": "app/robot", "is_bot": true } }),
    ];
    let repo = Repo::with_template();
    let from_lines =
        audit(&repo, &["--json", "-"], records.iter().map(|record| format!("{record}\r\n\n")).collect::<String>());
    assert_eq!((counts(&from_lines), &from_lines["exempt"]), ([3, 1, 0, 0], &json!(1)));
    assert_eq!(audit(&repo, &["--json", "-"], utf16(&format!("{:#}", json!(records)))), from_lines);
    assert_eq!(counts(&audit(&repo, &["--json", "-"], " [ ] ")), [0; 4]);
}

#[test]
fn a_bad_record_is_named_and_the_rest_go_on() {
    let (good, huge) = (json!({ "body": GOOD }).to_string(), json!({ "body": "a".repeat(3 << 20) }).to_string());
    let records = [&good, "{\"body\": nope}", "{\"title\": \"no body\"}", &huge, "[\"a\"]", &good];
    for (input, unit) in [(records.join("\n"), "line"), (format!("[{}]", records.join(",")), "record")] {
        let run = Repo::with_template().pipe(&["audit", "--json", "-", "--format", "json"], input);
        assert_eq!((run.code, counts(&run.json())), (0, [2, 0, 0, 4]));
        assert!((2..=5).all(|position| run.err.contains(&format!("{unit} {position}:"))), "{}", run.err);
    }
    Repo::new().pipe(&["audit", "--json", "-"], "not json").assert_refused(&["line 1", "no record could be read"]);
}

#[test]
fn the_output_does_not_depend_on_the_number_of_threads() {
    let records: String = (0..3_000)
        .map(|number| {
            format!(
                "{}\n",
                json!({ "number": number, "body": format!("## Part {}\n\n## Next\nFixes #", number % 1_500) })
            )
        })
        .collect();
    let repo = Repo::new();
    let with_threads = |threads: &str| {
        run(
            repo.command(BINARY).args(["audit", "--json", "-", "--format", "json"]).env("RAYON_NUM_THREADS", threads),
            &records,
        )
        .json()
    };
    assert_eq!(with_threads("1")["total"], 3_000);
    assert_eq!(with_threads("1"), with_threads("7"));
}

#[test]
fn what_git_notes_adds_to_a_log_is_no_part_of_a_description() {
    let log = "commit 1234567\nAuthor: A\n\n    Retry (#1)\n    \n    Retries uploads.\n\nNotes:\n    Fixes # 1\n\ncommit 89abcde\n\n    Again (#2)\n    \n    Fixes # 2\n";
    let totals = Repo::with_bare_template().pipe(&["audit", "--log", "-", "--format", "json"], log).json();
    assert_eq!([&totals["total"], &totals["failing"]], [2, 1]);
}
