//! The scripts of the release workflow, run against a stand-in for `gh`.

#![cfg(target_os = "linux")]

use yaml_rust2::{Yaml, YamlLoader};

use crate::support::{Repo, project_file, run};

/// It answers a question with the file `answer`, and records every other call.
const GH: &str = "#!/bin/sh\ncase \"$*\" in *--jq*) [ -s answer ] && cat answer;; *) echo \"$*\" >>calls;; esac";

fn workflow() -> Yaml {
    YamlLoader::load_from_str(&project_file(".github/workflows/release.yml")).unwrap().remove(0)
}

/// The calls that a step makes, and its outputs.
fn step(job: &str, id: &str, answer: &str, variables: &[(&str, &str)]) -> (String, String) {
    let workflow = workflow();
    let step =
        workflow["jobs"][job]["steps"].as_vec().unwrap().iter().find(|step| step["id"].as_str() == Some(id)).unwrap();
    let repo = Repo::new().script("bin/gh", GH).file("answer", answer).file("calls", "").file("outputs", "");
    let mut command = repo.command("bash");
    command.args(["-eo", "pipefail", "-c", step["run"].as_str().unwrap()]);
    command.env("PATH", format!("{}:{}", repo.path("bin").display(), std::env::var("PATH").unwrap()));
    command.envs([
        ("BUILD", "build-1"),
        ("ASSET", "a"),
        ("GH_REPO", "o/p"),
        ("GITHUB_SHA", "abc"),
        ("GITHUB_OUTPUT", "outputs"),
    ]);
    let done = run(command.envs(variables.iter().copied()), "");
    assert_eq!(done.code, 0, "{}", done.err);
    (repo.read("calls"), repo.read("outputs"))
}

#[test]
fn a_draft_that_is_reused_gets_the_new_commit() {
    let calls = |is_draft: &str| step("draft", "draft", is_draft, &[]).0;
    assert!(calls("").starts_with("release create build-1 --draft --prerelease --target abc"));
    assert!(calls("true").starts_with("release edit build-1 --target abc"));
    assert_eq!(calls("false"), "");
}

#[test]
fn each_target_is_published_by_itself_and_only_a_missing_one_is_built() {
    let build = &workflow()["jobs"]["build"];
    assert_eq!(build["strategy"]["fail-fast"].as_bool(), Some(false));
    assert_eq!(
        build["concurrency"]["group"].as_str(),
        Some("build-${{ needs.test.outputs.build }}-${{ matrix.target }}")
    );
    let outputs = ["", "a.gz\n", "a.gz\na.gz.sha256\n"].map(|assets| step("build", "missing", assets, &[]).1);
    assert_eq!(outputs, ["any=true\nbuild=true\n", "any=true\nbuild=true\n", ""]);
    assert_eq!(
        step("build", "publish", "", &[("LACKS_BUILD", "true")]).0,
        "release upload build-1 a.gz a.gz.sha256 --clobber\nrelease edit build-1 --draft=false\n"
    );
}

#[test]
fn v0_only_moves_forward() {
    let calls = |status: &str| step("build", "v0", status, &[]).0;
    assert_eq!(calls(""), "api repos/o/p/git/refs --raw-field ref=refs/heads/v0 --raw-field sha=abc\n");
    assert_eq!(calls("ahead"), "api --method PATCH repos/o/p/git/refs/heads/v0 --raw-field sha=abc\n");
    assert_eq!(calls("behind") + &calls("identical"), "");
}

#[test]
fn a_published_release_is_not_edited() {
    assert_eq!(step("build", "publish", "false", &[("GITHUB_REF_TYPE", "tag"), ("GITHUB_REF_NAME", "v1")]).0, "");
}
