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
        repo.pipe(&["notes", "--json", "-", "--format", "json", "--fallback", "none"], record.to_string()).json()["notes"][0]["text"].as_str().map(str::to_owned)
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
    assert!(notes(&Repo::new(), &records, "markdown").out.contains("- Dim at dusk (#2)"));
    let strict = Repo::new().pipe(&["notes", "--json", "-", "--fallback", "none"], json!(records).to_string());
    assert!(
        strict.out == "## Breaking changes\n\n- Drop candles (#4)\n" && strict.err.contains("#2 feat: dim"),
        "{}",
        strict.err
    );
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

fn titled(titles: &[&str]) -> Vec<Value> {
    titles.iter().zip(1..).map(|(title, number)| json!({ "number": number, "title": title, "body": "Why." })).collect()
}

#[test]
fn a_change_and_its_revert_are_not_on_the_page() {
    let page = |titles: &[&str]| {
        let (mut records, repo) = (titled(titles), Repo::new());
        let forwards = notes(&repo, &records, "markdown").out;
        records.reverse();
        assert_eq!(notes(&repo, &records, "markdown").out.len(), forwards.len());
        forwards.replace("## Changes\n\n", "")
    };
    assert_eq!(page(&["Dim lamps", "Oil doors", "Revert \"Dim lamps (#1)\""]), "- Oil doors (#2)\n");
    assert_eq!(page(&["Dim lamps", "Revert \"Dim lamps\"", "Revert \"Revert \"Dim lamps\"\""]), "- Dim lamps (#1)\n");
    assert_eq!(page(&["Revert \"Sell candles (#90)\""]), "- Revert \"Sell candles (#90)\" (#1)\n");
}

#[test]
fn a_breaking_change_is_always_listed_with_what_it_breaks() {
    let records = [
        json!({ "number": 1, "title": "Dim", "body": "```release-note\nLamps dim.\n```" }),
        json!({ "number": 2, "title": "Drop candles", "body": "Fire.\n\nBREAKING CHANGE: `wick` is\ngone.\n\nFixes #4" }),
        json!({ "number": 3, "title": "feat!: drop wax", "body": "## Breaking changes\nUse oil.\n\n## Release notes\nNONE" }),
    ];
    let page = notes(&Repo::new(), &records, "markdown").out;
    assert!(
        page.starts_with(
            "## Breaking changes\n\n- Drop candles (#2)\n\n  `wick` is gone.\n- Drop wax (#3)\n\n  Use oil.\n"
        ),
        "{page}"
    );
}

#[test]
fn housekeeping_is_folded_and_a_releases_own_commit_and_hidden_groups_are_left_out() {
    let records = titled(&["v1.19.3", "chore(release): 1.19.3", "ci: bump wick to 1.2", "Move __init__.py"]);
    let run = notes(&Repo::new(), &records, "markdown");
    assert!(
        run.out.contains("<summary>1 change</summary>\n\n- Bump wick to 1.2 (#3)\n")
            && !run.out.contains("1.19.3")
            && run.err.contains("#1 v1.19.3")
    );
    let hiding = Repo::new()
        .file("prlint.toml", "release-notes.groups = [{ title = 'Internal', types = ['ci'], hidden = true }]");
    assert_eq!(notes(&hiding, &records, "markdown").out, "## Changes\n\n- Move \\_\\_init\\_\\_.py (#4)\n");
}

#[test]
fn records_that_were_not_merged_are_left_out_and_counted() {
    let mut records = titled(&["Dim lamps", "Open", "Dropped", "Dropped too"]);
    (records[1]["state"], records[2]["merged_at"], records[3]["state"]) = (json!("open"), json!(null), json!("CLOSED"));
    assert_eq!(notes(&Repo::new(), &records, "markdown").out, "## Changes\n\n- Dim lamps (#1)\n");
    for command in ["notes", "audit", "init"] {
        assert!(
            Repo::new()
                .pipe(&[command, "--json", "-"], json!(records).to_string())
                .err
                .contains("3 pull requests that had not been merged")
        );
    }
}

#[test]
fn a_commit_with_no_pull_request_is_named_where_it_is_not_listed() {
    let run = Repo::new()
        .with_commits(&["Oil doors", "Bare (#2)", "Dim (#3)\n\n## Release notes\nLamps dim."])
        .run(&["notes", "--git"]);
    assert!(
        run.err.contains(" Oil doors\n") && run.err.contains("#2 Bare\n") && !run.out.contains("Oil"),
        "{}",
        run.err
    );
}

fn page_of(note: &str) -> String {
    notes(&Repo::new(), &[json!({ "number": 1, "body": format!("````release-note\n{note}\n````") })], "markdown").out
}

#[test]
fn steps_tables_quotes_and_addresses_are_as_written() {
    let cases = [
        ("To move:\n\n1. Stop\n2. Start", "- To move: (#1)\n  1. Stop\n  2. Start\n"),
        (
            "Flags:\n\n| Old | New |\n|-|-|\n| `a` | b \\| c |",
            "- Flags: (#1)\n\n  | Old | New |\n  |---|---|\n  | `a` | b &#124; c |\n",
        ),
        ("Dim.\n\n> [!WARNING]\n> Ask @ann.", "- Dim. (#1)\n\n  > [!WARNING\\]\n  > Ask @\u{200B}ann.\n"),
        ("See https://a.example/@b/c, or __init__.py", "- See <https://a.example/@b/c>, or \\_\\_init\\_\\_.py (#1)\n"),
        ("[api] Lamps dim\n[cli] Doors open", "- [api] Lamps dim\n  [cli] Doors open (#1)\n"),
    ];
    for (note, item) in cases {
        assert_eq!(page_of(note), format!("## Changes\n\n{item}"));
    }
    assert_eq!(
        page_of("feat: dim lamps\nfix(door): oil it"),
        "## Features\n\n- Dim lamps (#1)\n\n## Fixes\n\n- **door:** oil it (#1)\n"
    );
}
