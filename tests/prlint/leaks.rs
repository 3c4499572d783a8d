//! The token, and what only the token can see, stay where they belong.

use crate::support::GOOD;
use crate::support::github::{Fault, GitHub, redirect};
use crate::support::workflow::action;

#[test]
fn a_redirect_to_another_origin_is_not_followed() {
    let other = GitHub::with(GOOD).failing(redirect("/first", 302, "/second".to_owned()));
    let github = GitHub::with(GOOD).failing(redirect("/contents", 302, format!("{}/first", other.url())));
    action(&github, &[]).run.assert_refused(&["another server"]);
    assert!(other.seen("").is_empty());
}

#[test]
fn a_redirect_within_the_api_is_followed_but_not_for_ever() {
    let moved = |times| Fault { times, ..redirect("template.md", 301, "pull_request_template.md".to_owned()) };
    assert_eq!(action(&GitHub::with(GOOD).failing(moved(2)), &[]).run.code, 0);
    action(&GitHub::with(GOOD).failing(moved(usize::MAX)), &[]).run.assert_refused(&["do not end"]);
}
