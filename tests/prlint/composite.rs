//! The steps of `action.yml`, run as the runner would run them.

#![cfg(target_os = "linux")]

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::{env, fs};

use wiremock::matchers::path;
use wiremock::{Mock, MockServer, ResponseTemplate};
use yaml_rust2::{Yaml, YamlLoader};

use crate::support::github::{GitHub, TOKEN};
use crate::support::workflow::{outputs, step_command, workspace};
use crate::support::{BAD, BINARY, ROOT, Repo, Run, project_file, run};

const ASSET: &str =
    concat!("/octo/prlint/releases/download/v", env!("CARGO_PKG_VERSION"), "/prlint-x86_64-unknown-linux-musl");

struct Runner {
    releases: MockServer,
    /// Holds the cache, and any stand-in for cargo.
    home: Repo,
    variables: Vec<(String, String)>,
}

impl Runner {
    fn with_release(files: Vec<(String, Vec<u8>)>) -> Self {
        let releases = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
            let server = MockServer::builder().start().await;
            for (name, bytes) in files {
                Mock::given(path(name))
                    .respond_with(ResponseTemplate::new(200).set_body_bytes(bytes))
                    .mount(&server)
                    .await;
            }
            server
        });
        Self { releases, home: Repo::new(), variables: Vec::new() }
    }

    /// The last step that ran, and the action's outputs.
    fn run_action(&self, inputs: &[(&str, &str)]) -> (Run, BTreeMap<String, String>) {
        let action = &YamlLoader::load_from_str(&project_file("action.yml")).unwrap()[0];
        let github = GitHub::with(BAD);
        let repo = workspace(&github);
        let mut context = BTreeMap::from([
            ("github.token".to_owned(), TOKEN.to_owned()),
            ("github.action_repository".to_owned(), "octo/prlint".to_owned()),
        ]);
        for (name, input) in entries(&action["inputs"]) {
            let given = inputs.iter().find(|(key, _)| *key == name).map(|(_, value)| value.to_string());
            context.insert(format!("inputs.{name}"), given.unwrap_or_else(|| expand(&input["default"], &context)));
        }
        let mut last = None;
        for step in action["runs"]["steps"].as_vec().unwrap() {
            if !holds(&step["if"], &context) {
                continue;
            }
            let Some(script) = step["run"].as_str() else {
                self.use_cache(step, &context);
                continue;
            };
            assert!(!script.contains("${{"), "a value must reach a script through `env`");
            fs::write(repo.path("outputs"), "").unwrap();
            let mut command = step_command(&repo, &github, "bash");
            command.args(["--noprofile", "--norc", "-eo", "pipefail", "-c", script]).envs(self.variables.clone());
            command
                .envs([("RUNNER_OS", "Linux"), ("RUNNER_ARCH", "X64"), ("GITHUB_ACTION_PATH", ROOT)])
                .env("GITHUB_SERVER_URL", self.releases.uri());
            let done = last.insert(run(
                command.envs(entries(&step["env"]).map(|(name, value)| (name, expand(value, &context)))),
                "",
            ));
            context.extend(
                outputs(&repo.read("outputs"))
                    .into_iter()
                    .map(|(name, value)| (format!("steps.{}.outputs.{name}", step["id"].as_str().unwrap()), value)),
            );
            if done.code != 0 {
                break;
            }
        }
        (
            last.unwrap(),
            entries(&action["outputs"])
                .map(|(name, output)| (name.to_owned(), expand(&output["value"], &context)))
                .collect(),
        )
    }

    fn use_cache(&self, step: &Yaml, context: &BTreeMap<String, String>) {
        let (file, kept) = (
            PathBuf::from(expand(&step["with"]["path"], context)),
            self.home.path(&expand(&step["with"]["key"], context)),
        );
        if step["uses"].as_str().unwrap().starts_with("actions/cache/save@") {
            fs::copy(file, kept).unwrap();
        } else if kept.exists() {
            fs::copy(kept, file).unwrap();
        }
    }
}

fn entries(table: &Yaml) -> impl Iterator<Item = (&str, &Yaml)> {
    table.as_hash().into_iter().flatten().map(|(key, value)| (key.as_str().unwrap(), value))
}

fn expand(value: &Yaml, context: &BTreeMap<String, String>) -> String {
    let text = value.as_str().unwrap_or_default();
    let name = text.strip_prefix("${{ ").and_then(|rest| rest.strip_suffix(" }}"));
    name.map_or(text, |name| context.get(name).map_or("", String::as_str)).to_owned()
}

fn holds(condition: &Yaml, context: &BTreeMap<String, String>) -> bool {
    condition.as_str().is_none_or(|condition| {
        let [name, operator, literal] = condition.split(' ').collect::<Vec<_>>()[..] else { panic!("{condition}") };
        (context.get(name).map_or("", String::as_str) == literal.trim_matches('\'')) == (operator == "==")
    })
}

fn release(checksum: Option<&str>) -> Runner {
    let checksum = checksum.map(|checksum| (format!("{ASSET}.sha256"), checksum.into()));
    Runner::with_release([(ASSET.to_owned(), fs::read(BINARY).unwrap())].into_iter().chain(checksum).collect())
}

#[test]
fn a_release_is_downloaded_verified_and_run_with_the_inputs() {
    let runner = release(Some(&run(Repo::new().command("sha256sum").arg(BINARY), "").out));
    let (step, outputs) = runner.run_action(&[]);
    assert_eq!((step.code, outputs["errors"].as_str(), outputs["closes"].as_str()), (1, "2", "[]"), "{}", step.err);
    assert_eq!(runner.run_action(&[("fail-on", "never")]).0.code, 0);
    runner.run_action(&[("preset", "$(touch x)")]).0.assert_refused(&["$(touch x)"]);
}

#[test]
fn a_wrong_or_missing_checksum_fails_before_anything_runs() {
    for (checksum, cause) in [(Some("0".repeat(64)), "does not match"), (None, "could not be downloaded")] {
        let (step, outputs) = release(checksum.as_deref()).run_action(&[]);
        assert_eq!((step.code, step.out.contains(cause), outputs["errors"].as_str()), (2, true, ""));
    }
}

/// A script stands in for cargo here. The next test runs the real one.
#[test]
fn with_no_release_the_source_is_built_once_and_cached() {
    let mut runner = Runner::with_release(Vec::new());
    let cargo = format!(
        "#!/bin/bash\necho \"$PWD $*\" >>'{}'\nmkdir -p \"${{@: -1}}/release\"\ncp '{BINARY}' \"${{@: -1}}/release\"",
        runner.home.path("calls").display()
    );
    runner.home = runner.home.file("bin/cargo", cargo);
    fs::set_permissions(runner.home.path("bin/cargo"), fs::Permissions::from_mode(0o755)).unwrap();
    runner
        .variables
        .push(("PATH".to_owned(), format!("{}:{}", runner.home.path("bin").display(), env::var("PATH").unwrap())));
    assert_eq!([runner.run_action(&[]).1["errors"].as_str(), runner.run_action(&[]).1["errors"].as_str()], ["2", "2"]);
    let calls = runner.home.read("calls");
    assert!(calls.lines().count() == 1 && calls.starts_with(&format!("{ROOT} build --locked --release")), "{calls}");
}

#[test]
#[ignore = "it makes a release build, which takes minutes; .ci/run runs it"]
fn with_no_release_the_real_cargo_builds_a_binary_that_works() {
    let mut runner = Runner::with_release(Vec::new());
    runner.variables.extend(
        env::vars()
            .filter(|(name, _)| ["HOME", "CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN"].contains(&name.as_str())),
    );
    runner.variables.extend([
        ("CARGO_TARGET_DIR".to_owned(), format!("{ROOT}/target")),
        ("CARGO_NET_OFFLINE".to_owned(), "true".to_owned()),
    ]);
    let (step, outputs) = runner.run_action(&[]);
    assert_eq!((step.code, outputs["errors"].as_str()), (1, "2"), "{}", step.err);
}
