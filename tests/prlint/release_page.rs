//! Every note is read, and the page can be published as it comes.

use serde_json::{Value, json};

use crate::support::Repo;
use crate::support::github::{GitHub, fault, pull};

const QUESTION: &str = "### Does this change anything for users?";

fn notes(repo: &Repo, records: &[Value], format: &str) -> crate::support::Run {
    repo.pipe(&["notes", "--json", "-", "--format", format], json!(records).to_string())
}

#[test]
fn the_text_after_a_yes_is_the_note_and_a_no_is_not() {
    let repo = Repo::new().file("pull_request_template.md", format!("### Why\n\n{QUESTION}\n"));
    let read = |answer: &str| {
        let record = json!({ "number": 1, "title": "Dim", "body": format!("### Why\nDusk.\n\n{QUESTION}\n{answer}") });
        notes(&repo, &[record], "json").json()["notes"][0]["text"].as_str().map(str::to_owned)
    };
    assert_eq!(read("Yes, lamps now dim at dusk.\n\nCloses #4").unwrap(), "Lamps now dim at dusk.");
    let code = "Write:\n\n```json\n{\n\n  \"dim\": true\n}\n```";
    assert_eq!(read(code).unwrap(), code);
    assert_eq!(
        [
            "Yes.",
            "No, it is internal.",
            "None: only tests changed",
            "Same as title",
            "r? @someone",
            "Yes, as described above.",
            "It should not."
        ]
        .map(read),
        [const { None }; 7]
    );
}

#[test]
fn a_merge_scripts_commit_is_a_pull_request() {
    let message =
        "[LAMP-4] Dim lamps\n\n## Impact\nLamps dim.\n\nCloses #31 from someone/dim.\n\nAuthored-by: A <a@example.com>";
    let repo = Repo::new()
        .file("pull_request_template.md", "## Impact\n")
        .file("prlint.toml", "release-notes.section = 'Impact'");
    assert_eq!(repo.with_commits(&[message]).run(&["notes", "--git"]).out, "## Changes\n\n- Lamps dim. (#31)\n");
}

#[test]
fn titles_stand_in_but_none_stays_out_and_groups_can_be_replaced() {
    let records = [
        json!({ "number": 1, "title": "fix(lamp): stop the flicker", "body": "It flickered." }),
        json!({ "number": 2, "title": "feat: dim at dusk", "body": "Dusk." }),
        json!({ "number": 3, "title": "feat: hidden", "body": "```release-note\nNONE\n```" }),
        json!({ "number": 4, "title": "feat!: drop candles", "body": "Fire." }),
    ];
    let unread = notes(&Repo::new(), &records, "markdown");
    assert!(unread.code == 0 && unread.err.contains("fallback = \"title\""), "{}", unread.err);
    let config = "[release-notes]\nfallback = 'title'\ngroups = [{ title = 'Mended', types = ['fix'] }]";
    assert_eq!(
        notes(&Repo::new().file("prlint.toml", config), &records, "markdown").out,
        "## Breaking changes\n\n- Drop candles (#4)\n\n## Mended\n\n- **lamp:** stop the flicker (#1)\n\n## Other changes\n\n- Dim at dusk (#2)\n"
    );
}

#[test]
fn no_action_required_is_not_breaking() {
    let record = |text: &str| json!({ "number": 1, "body": format!("```release-note\n{text}\n```") });
    let texts = [
        "No action required. Lamps dim.",
        "This is not a breaking change.",
        "BREAKING: candles are gone.",
        "Action required: buy lamps.",
    ];
    let read = notes(&Repo::new(), &texts.map(record), "json").json();
    assert_eq!(
        read["notes"].as_array().unwrap().iter().map(|note| note["breaking"] == true).collect::<Vec<_>>(),
        [false, false, true, true]
    );
}

/// Pull requests 1 to 260, newest first, of which those from 11 on were merged between `v1` and `v2`.
fn released() -> GitHub {
    let github = GitHub::with("");
    let date = |number: u64| format!("2026-06-01T{:02}:{:02}:00Z", number / 60, number % 60);
    let merged = |number: u64| {
        let mut pull = pull(number, format!("```release-note\nLamp {number} dims.\n```"));
        (pull["merge_commit_sha"], pull["merged_at"], pull["updated_at"]) =
            (json!(format!("{number:040}")), json!(date(number)), json!(date(number)));
        pull
    };
    let commit = |number: u64| json!({ "sha": format!("{number:040}"), "commit": { "message": "Dim", "committer": { "date": date(number) } } });
    github.state().pulls = (1..=260).rev().map(merged).collect();
    github.state().commits = (11..=260).map(commit).collect();
    github
}

#[test]
fn a_range_is_read_from_the_api_in_pages_with_links_and_credits() {
    let page = Repo::new().online(&released(), &["notes", "--repo", "octo/repo", "--range", "v1..v2"], "").out;
    assert_eq!(page.matches("/octo/repo/pull/").count(), 250);
    assert!(page.contains("/pull/11) by @contributor)") && page.ends_with("/octo/repo/compare/v1...v2>\n"), "{page}");
}

#[test]
fn an_unknown_ref_or_a_read_that_breaks_off_prints_no_page() {
    for (github, range) in [(released(), "v1..v9"), (released().failing(fault("page=2", 404)), "v1..v2")] {
        let run = Repo::new().online(&github, &["notes", "--repo", "octo/repo", "--range", range], "");
        assert_eq!((run.code, run.out.as_str()), (2, ""), "{}", run.err);
    }
}

fn note_in(body: &str) -> Value {
    notes(&Repo::new(), &[json!({ "number": 1, "title": "Dim lamps", "body": body })], "json").json()["notes"][0]
        .clone()
}

#[test]
fn every_line_of_a_note_is_kept_but_a_command_and_a_trailing_reference() {
    let lines = [
        "/etc/lamps.toml",
        "/healthz",
        "https://example.com/lamps",
        "- #12",
        "![dusk](a.png)",
        "- [x] Sensor: on",
        "> [!WARNING]\n> Candles\n>\n> are gone.",
        "Fixes #3",
    ];
    for line in lines {
        let note = format!("Lamps dim:\n\n{line}\n\nNothing else does.");
        assert_eq!(note_in(&format!("## Release notes\n{note}\n\n/cc @a\n\nCloses #4"))["text"], note);
    }
    assert_eq!(note_in("## Release notes\n> Lamps dim.")["text"], "> Lamps dim.");
}

#[test]
fn a_squash_that_opens_with_a_loose_list_has_its_note() {
    let repo = Repo::new().with_commits(&["Dim (#3)\n\n* One\n\n* Two\n\n## Release notes\nLamps dim."]);
    assert!(repo.run(&["notes", "--git"]).out.contains("- Lamps dim. (#3)"));
}

#[test]
fn a_change_is_breaking_only_where_its_own_author_says_so() {
    let is_breaking = |(title, said): (&str, &str)| {
        let record = json!({ "title": title, "body": format!("```release-note\nLamps dim.\n```\n\n{said}") });
        notes(&Repo::new(), &[record], "json").json()["notes"][0]["breaking"] == true
    };
    let breaking = [
        ("[BREAKING] Dim", ""),
        ("feat!(api): dim", ""),
        ("Dim", "- [x] This pull request has breaking changes"),
        ("Dim", "BREAKING-CHANGE: candles are gone"),
        ("Dim", "## Breaking changes\nCandles are gone."),
    ];
    assert_eq!(breaking.map(is_breaking), [true; 5]);
    let harmless = [
        ("docs: breaking changes", ""),
        ("Dim", "## Breaking change?\n- [ ] Yes\n- [x] N/A"),
        ("Dim", "## Breaking changes\nThe old flag is kept, so it is backward compatible."),
        ("Bump wick", "<details>\n\n## Breaking changes\nWick 2 drops wax.\n\nBREAKING CHANGE: wax\n\n</details>"),
        ("Bump wick", "> BREAKING CHANGE: wick drops wax"),
    ];
    assert_eq!(harmless.map(is_breaking), [false; 5]);
}

#[test]
fn a_merge_is_not_credited_to_whoever_merged_it_and_its_commits_are_no_entries() {
    let repo = Repo::new().file("prlint.toml", "release-notes.fallback = 'title'").with_branch(&["First try"]);
    repo.git(&["switch", "main"]);
    repo.git(&[
        "-c",
        "user.email=1+merger@users.noreply.github.com",
        "merge",
        "--no-ff",
        "work",
        "-m",
        "Dim lamps (#5)",
    ]);
    let page = repo.with_commits(&["Light the porch"]).run(&["notes", "--git", "HEAD~2..HEAD"]).out;
    assert_eq!(page, "## Changes\n\n- Light the porch\n- Dim lamps (#5)\n");
}
