//! The token, and what only the token can see, stay where they belong.

use crate::support::GOOD;
use crate::support::github::{Fault, GitHub, HEAD, fault, redirect};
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

#[test]
fn a_pull_requests_config_learns_no_name_of_a_private_policy() {
    let rule = "summary = 's'\n[params]\nsecret-depth = 1\n[[check]]\nforbid = { node = 'link' }\nmessage = 'm'";
    let with = |config: &str, other_rule: &str| {
        let github = GitHub::with(GOOD)
            .file(&format!("{HEAD}:prlint.toml"), &format!("extends = 'octo/vault'\n{config}"))
            .file("octo/vault:.github/prlint.toml", "")
            .file("octo/vault:.github/prlint/merger.toml", rule)
            .file("octo/vault:.github/prlint/secret-plan.toml", other_rule);
        github.state().changed = vec!["prlint.toml".to_owned()];
        github
    };
    let cases = [
        (with("rules.secrot-plan = 'off'", rule), 1),
        (with("rules.merger.params.secrot-depth = 2", rule), 1),
        (with("", "[broken"), 1),
        (with("", rule).failing(fault("secret-plan", 500)), 0),
    ];
    for (github, code) in cases {
        let step = action(&github, &[("INPUT_COMMENT", "true")]);
        let shown = format!("{}{}{}{:?}", step.run.out, step.run.err, step.summary, github.state().comments);
        assert!(step.run.code == code && !shown.contains("secret"), "{shown}");
    }
    assert!(action(&with("rules.empty-sectoin = 'off'", rule), &[]).run.out.contains("did you mean `empty-section`"));
}

#[test]
fn a_binary_that_nobody_published_names_no_account_in_the_workflow() {
    let repo = crate::support::Repo::with_template();
    assert!(repo.run(&["init"]).out.contains("replace <owner> with"));
    assert!(repo.read(".github/workflows/prlint.yml").ends_with("- uses: <owner>/prlint@v0\n"));
}
