//! The shell recipes of the docs, run against a stand-in for `gh`.

#![cfg(target_os = "linux")]

use std::path::Path;

use crate::support::{BAD, BINARY, Repo, Run, blocks, run};

const PASSING: &str = "## Summary\nThe proxy drops them: $(touch x).\n\n## Testing\nRan it.";
/// It keeps an alias, or else its arguments and its input.
const GH: &str =
    "#!/bin/sh\nif [ \"$1\" = alias ]; then printf %s \"$5\" >alias; else printf '%s|' \"$@\" >called; cat >input; fi";

/// `work` has left `release`, which is a commit ahead of `main`.
fn repo() -> Repo {
    let repo = Repo::with_template().with_branch(&["Prepare the release"]).script("real/gh", GH).file("called", "");
    repo.git(&["branch", "release"]);
    repo.with_commits(&["wip", "Retry uploads\n\nThe proxy drops them.\n\n## Test plan\nRan it."])
}

fn shell(repo: &Repo, script: &str, arguments: &[&str], input: &str) -> Run {
    let folders = [repo.path("wrapper"), repo.path("real"), Path::new(BINARY).parent().unwrap().to_owned()];
    let path =
        std::env::join_paths(folders.into_iter().chain(std::env::split_paths(&std::env::var_os("PATH").unwrap())));
    let mut command = repo.command("sh");
    run(
        command
            .args(["-c", script, "sh"])
            .args(arguments)
            .env("PATH", path.unwrap())
            .env("EDITOR", "true")
            .env("TMPDIR", repo.path("")),
        input,
    )
}

#[test]
fn the_alias_passes_the_base_to_both_and_needs_no_fill() {
    let repo = repo();
    shell(&repo, blocks("docs/draft.md", "sh").iter().find(|block| block.contains("gh alias")).unwrap(), &[], "");
    for base in [&["--base", "release"][..], &["--base=release"], &["-B", "release"], &["-Brelease"]] {
        let done = shell(&repo, &repo.read("alias"), &[base, &["--web"]].concat(), "");
        let body = "## Summary\n<!-- What and why? -->\nThe proxy drops them.\n\n## Testing\n<!-- How did you check it? -->\nRan it.";
        assert_eq!(
            repo.read("called"),
            format!("pr|create|--title|Retry uploads|--body|{body}|{}|--web|", base.join("|")),
            "{}",
            done.err
        );
    }
    let repo = repo.file("called", "").file(".github/pull_request_template.md", "## Summary\n\n## Risk (required)\n");
    assert_eq!((shell(&repo, &repo.read("alias"), &[], "").code, repo.read("called")), (1, String::new()));
}

#[test]
fn the_wrapper_hands_back_the_steps_and_lets_the_rest_through() {
    let repo = repo().script("wrapper/gh", &blocks("docs/agents.md", "bash")[0]).file("bad.md", BAD);
    let gh = |arguments: &[&str], input: &str| shell(&repo, "gh \"$@\"", arguments, input);
    for body in [&["--body", BAD][..], &["--body-file=bad.md"], &["--fill"]] {
        let stopped = gh(&[&["pr", "create"], body].concat(), "");
        assert!(
            stopped.code == 1 && stopped.err.contains("How did you check it?") && repo.read("called").is_empty(),
            "{}",
            stopped.err
        );
    }
    let passed = gh(&["pr", "create", "-t", "Retry uploads", "-b", PASSING], "");
    assert_eq!(repo.read("called"), format!("pr|create|-t|Retry uploads|-b|{PASSING}|"), "{}", passed.err);
    assert_eq!((gh(&["pr", "create", "-F", "-"], PASSING).code, repo.read("input").trim_end()), (0, PASSING));
    assert_eq!((gh(&["issue", "list"], "").code, repo.read("called").as_str()), (0, "issue|list|"));
    assert!(!repo.path("x").exists());
}

#[test]
fn the_release_workflow_compares_a_tag_with_the_last_one_of_its_own_history() {
    let workflow =
        yaml_rust2::YamlLoader::load_from_str(&blocks("docs/release-notes.md", "yaml")[0]).unwrap().remove(0);
    let script = workflow["jobs"]["draft"]["steps"][2]["run"].as_str().unwrap();
    let mut repo = Repo::new().script("wrapper/prlint", "#!/bin/sh\necho \"$5\"");
    for tag in ["v1.0.0", "v2.0.0-rc1", "v2.0.0", "v1.0.1"] {
        if tag == "v1.0.1" {
            repo.git(&["switch", "--detach", "v1.0.0"]);
        }
        repo = repo.with_commits(&[tag]);
        repo.git(&["tag", tag]);
    }
    // Only v2.0.0 has a release already.
    let repo = repo.script("real/gh", "#!/bin/sh\n[ \"$2\" = view ] || exec echo created\n[ \"$3\" = v2.0.0 ]");
    let page = |tag: &str| {
        shell(&repo, &format!("GITHUB_REF_NAME={tag} GITHUB_STEP_SUMMARY=summary\n{script}"), &[], "").out
            + &repo.read("notes.md")
    };
    assert_eq!([page("v1.0.1"), page("v2.0.0")], ["created\nv1.0.0..v1.0.1\n", "v1.0.0..v2.0.0\n"]);
}

#[test]
fn the_wrapper_passes_a_pipes_text_on_and_sees_past_a_repository_flag() {
    let repo = repo().script("wrapper/gh", &blocks("docs/agents.md", "bash")[0]).file("good.md", PASSING);
    for start in ["gh -R o/r pr create", "gh pr --repo=o/r create", "gh -Ro/r pr new"] {
        assert_eq!((shell(&repo, &format!("{start} -b fix"), &[], "").code, repo.read("called")), (1, String::new()));
    }
    shell(&repo, "bash -c 'gh pr create --body-file <(cat good.md)'", &[], "");
    assert_eq!((repo.read("called").as_str(), repo.read("input").trim_end()), ("pr|create|--body-file|-|", PASSING));
}
