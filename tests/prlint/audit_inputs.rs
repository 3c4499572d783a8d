//! An audit's figures can be trusted, whatever form its input has.

use serde_json::{Value, json};

use crate::support::{BAD, GOOD, Repo, run};

const UNTESTED: &str = "## Summary\nLamps dim at dusk.\n\n## Testing\n";

fn totals(flag: &str, input: impl AsRef<[u8]>) -> Value {
    Repo::with_template().pipe(&["audit", "--format", "json", flag, "-"], input).json()
}

fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

#[test]
fn commits_with_no_text_give_a_range_where_most_have_one() {
    let with_texts = |kept: usize| {
        let message = |number| format!("Change (#{number})\n\n{}", if number <= kept { GOOD } else { "" });
        Repo::with_template().with_commits(&(1..=30).map(message).collect::<Vec<_>>())
    };
    let repo = with_texts(20);
    for arguments in [&["audit", "--git"][..], &["audit", "--git", "--format", "markdown"], &["init"]] {
        assert!(repo.run(arguments).out.contains("of all 30, 0% to 33% would fail"), "{arguments:?}");
    }
    assert!(!with_texts(5).run(&["audit", "--git"]).out.contains("% to"));
}

#[test]
fn shares_are_of_those_that_were_judged_and_the_counts_are_of_all() {
    let mut records = vec![json!({ "body": "", "author": { "login": "renovate[bot]" } }); 6];
    records.extend([BAD, GOOD, GOOD, GOOD].map(|body| json!({ "body": body })));
    let page = Repo::with_template().pipe(&["audit", "--json", "-"], lines(&records)).out;
    assert!(page.starts_with("1 of 4 pull requests would fail (25.0%)") && !page.contains("10.0%"), "{page}");
    let totals = totals("--json", lines(&records));
    assert_eq!([&totals["total"], &totals["exempt"]], [10, 6]);
}

#[test]
fn list_warnings_names_every_one_that_is_warned() {
    let warned = format!("{GOOD}\nFixes #12, #13");
    let records: Vec<Value> = [BAD, GOOD]
        .into_iter()
        .chain([warned.as_str(); 5])
        .zip(1..)
        .map(|(body, number)| json!({ "number": number, "body": body }))
        .collect();
    let listed =
        |flags: &[&str]| Repo::with_template().pipe(&[&["audit", "--json", "-"], flags].concat(), lines(&records));
    let page = listed(&["--list-warnings"]).out;
    let (failing, others) = page.split_once("These would fail").unwrap().1.split_once("with a warning").unwrap();
    assert!(
        failing.contains("#1 (") && others.matches("(chained-fixes)").count() == 5 && !page.contains("#2 "),
        "{page}"
    );
    let count = |flag: &str| listed(&[flag, "--format", "json"]).json()["failures"].as_array().unwrap().len();
    assert_eq!([count("--list"), count("--list-warnings")], [1, 6]);
}

#[test]
fn json_is_read_as_jq_and_gh_print_it() {
    let [a, b, c] = [GOOD, BAD, "A } and a ] in \"quotes\" mean nothing."]
        .map(|body| json!({ "body": body, "labels": [{ "name": "x" }] }));
    let expected = totals("--json", json!([a, b, c]).to_string());
    assert_eq!([&expected["total"], &expected["failing"], &expected["unreadable"]], [3, 1, 0]);
    let spread = format!("{a:#}\n{b:#}\n{c:#}\n");
    for input in [
        spread.replace('\n', "\r\n"),
        spread,
        json!([[a, b], [], [c]]).to_string(),
        format!("{:#}", json!([[a], [b, c]])),
    ] {
        assert_eq!(totals("--json", &input), expected, "{input}");
    }
}

#[test]
fn files_are_read_by_either_name_and_a_cut_list_is_unknown() {
    let audit = |files: Value, count: usize| {
        let record = json!({ "title": "Dim the lamps", "body": UNTESTED, "files": files, "changedFiles": count });
        Repo::with_template().pipe(&["audit", "--format", "json", "--json", "-"], record.to_string())
    };
    let failing = |path: &str| audit(json!([{ "filename": path }]), 1).json()["failing"].clone();
    assert_eq!([failing("docs/a.md"), failing("src/a.rs")], [0, 1]);
    let docs: Value = (0..100).map(|number| json!({ "path": format!("docs/{number}.md") })).collect();
    let (whole, cut) = (audit(docs.clone(), 100), audit(docs, 150));
    assert_eq!([&whole.json()["failing"], &cut.json()["failing"]], [0, 1]);
    assert!(whole.err.is_empty() && cut.err.contains("in 1 record"), "{}", cut.err);
}

#[test]
fn a_patch_answers_nothing_and_a_drawn_log_is_named() {
    let repo = Repo::with_template().file("lamp.py", "def dim():\n    return 'the lamps dim at dusk'\n");
    repo.git(&["init"]);
    repo.git(&["add", "."]);
    repo.git(&["commit", "-m", "Start"]);
    let repo = repo.file("lamp.py", "def dim(level):\n    return 'the lamps dim at dusk'\n");
    repo.git(&["commit", "-a", "--cleanup=verbatim", "-m", &format!("Dim (#1)\n\n{UNTESTED}")]);
    let log = |flags: &[&str]| run(repo.command("git").arg("log").args(flags), "").out;
    for flags in [&[][..], &["-p"], &["-p", "--stat"]] {
        assert_eq!(totals("--log", log(flags))["failing"], 1, "{flags:?}");
    }
    for (flags, named) in
        [(&["--graph"][..], "--graph"), (&["--graph", "--oneline"], "--graph"), (&["--color=always"], "--color")]
    {
        repo.pipe(&["audit", "--log", "-"], log(flags)).assert_refused(&[named]);
    }
}
