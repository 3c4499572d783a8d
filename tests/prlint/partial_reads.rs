//! A read is whole or unknown: what the action and the commands do with a part.

use serde_json::{Value, json};

use crate::support::github::{Fault, GitHub, fault, pull};
use crate::support::{GOOD, Repo};

fn with_merged(count: u64) -> GitHub {
    let github = GitHub::with(GOOD);
    let merged = |number: u64| {
        let mut pull = pull(number, "## Summary\nRetries uploads.\n\n## Testing\n");
        pull["merged_at"] = json!("2026-01-01T00:00:00Z");
        pull
    };
    github.state().pulls = (1..=count).map(merged).collect();
    github.state().commits = vec![json!({ "sha": "a", "commit": { "message": "Start" } })];
    github
}

fn answering(on: &'static str, body: Value) -> Fault {
    Fault { body: Some(body), ..fault(on, 200) }
}

#[test]
fn a_range_that_cannot_be_read_whole_prints_no_page() {
    let page = |on, body, next| Fault { headers: vec![("link", next)], ..answering(on, body) };
    let cases = [
        (page("&page=2", json!([]), "<http://a/b?page=3>; rel=\"next\""), "empty page"),
        (page("&page=2", json!([pull(1, "")]), "<http://a/b?page=3>; rel=\"next\""), "do not end"),
        (answering("compare", json!({ "total_commits": 10_000, "commits": [] })), "10,000"),
        (fault("compare", 422), "shorter range"),
    ];
    for (fault, cause) in cases {
        let arguments = ["notes", "--repo", "octo/repo", "--range", "v1..v2"];
        let run = Repo::new().online(&with_merged(250).failing(fault), &arguments, "");
        run.assert_refused(&[cause]);
        assert!(run.out.is_empty() && !run.err.contains("both refs"));
    }
}

#[test]
fn notes_say_when_they_stop_at_the_default_limit() {
    let says_so = |count| {
        Repo::new().online(&with_merged(count), &["notes", "--repo", "octo/repo"], "").err.contains("newest 200")
    };
    assert_eq!([says_so(250), says_so(50)], [true, false]);
}
