//! `prlint init`.

use insta::assert_snapshot;

use crate::support::{GOOD, Repo, found};

const EMPTY_TESTING: &str = "## Summary\nRetries.\n\n## Testing\n";

#[test]
fn a_section_that_most_leave_empty_becomes_optional_with_the_figure() {
    let messages: Vec<String> = (1..=6)
        .map(|number| format!("Change (#{number})\n\n{}", if number > 2 { EMPTY_TESTING } else { GOOD }))
        .collect();
    let repo = Repo::with_template().with_commits(&messages);
    let run = repo.run(&["init"]);
    assert_snapshot!(format!("{}\n{}", run.out, repo.read(".github/prlint.toml")));
    assert_eq!(found(&repo.lint(&[], EMPTY_TESTING)), [""; 0]);
}

#[test]
fn it_works_with_no_history_and_recognises_a_template_for_prow() {
    let repo = Repo::new().file("pull_request_template.md", "<!--\n/kind bug\n-->\n```release-note\n\n```");
    assert_eq!(repo.run(&["init", "--uses", "octo/prlint@v1"]).code, 0);
    assert!(repo.run(&["rules"]).out.contains("The preset is `kubernetes`"));
    assert!(repo.read(".github/workflows/prlint.yml").ends_with("- uses: octo/prlint@v1\n"));
}

#[test]
fn nothing_is_overwritten_without_force() {
    for existing in ["prlint.toml", ".github/workflows/prlint.yml"] {
        let repo = Repo::with_template().file(existing, "mine");
        repo.run(&["init"]).assert_refused(&[existing, "--force"]);
        assert!(repo.read(existing) == "mine" && !repo.path(".github/prlint.toml").exists());
        assert_eq!((repo.run(&["init", "--force"]).code, repo.run(&["rules"]).code), (0, 0));
        assert_ne!(repo.read(existing), "mine");
    }
}
