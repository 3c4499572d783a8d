//! The steps of `action.yml`, run as the runner would run them.

#![cfg(target_os = "linux")]

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs};

use serde_json::json;
use wiremock::matchers::path;
use wiremock::{Mock, MockServer, Request, ResponseTemplate};
use yaml_rust2::{Yaml, YamlLoader};

use crate::support::github::{GitHub, TOKEN, redirect};
use crate::support::workflow::{outputs, step_command, workspace};
use crate::support::{BAD, BINARY, ROOT, Repo, Run, project_file, run};

const ASSET: &str = "prlint-x86_64-unknown-linux-musl.gz";

struct Runner {
    releases: MockServer,
    /// Holds a stand-in for cargo.
    home: Repo,
    variables: Vec<(String, String)>,
}

/// An address, and the replies that it gives in turn. The last one repeats.
type Route = (String, Vec<Vec<u8>>);

impl Runner {
    /// A route of the API answers only to the token.
    fn serving(routes: Vec<Route>) -> Self {
        let releases = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
            let server = MockServer::builder().start().await;
            for (address, replies) in routes {
                let turn = AtomicUsize::new(0);
                let reply = move |request: &Request| {
                    let has_token =
                        request.headers.get("authorization").is_some_and(|value| *value == format!("Bearer {TOKEN}"));
                    if has_token != request.url.path().starts_with("/repos/") {
                        return ResponseTemplate::new(404);
                    }
                    ResponseTemplate::new(200)
                        .set_body_bytes(replies[turn.fetch_add(1, Ordering::Relaxed).min(replies.len() - 1)].clone())
                };
                Mock::given(path(address)).respond_with(reply).mount(&server).await;
            }
            server
        });
        let home = Repo::new();
        let cargo = format!(
            "#!/bin/bash\necho \"$PWD $*\" >>'{}'\nmkdir -p \"${{@: -1}}/quick\"\ncp '{BINARY}' \"${{@: -1}}/quick\"",
            home.path("calls").display()
        );
        let home = home.file("bin/cargo", cargo).file("calls", "");
        fs::set_permissions(home.path("bin/cargo"), fs::Permissions::from_mode(0o755)).unwrap();
        let variables =
            vec![("PATH".to_owned(), format!("{}:{}", home.path("bin").display(), env::var("PATH").unwrap()))];
        Self { releases, home, variables }
    }

    /// The `errors` output of a run, and how many builds there have been.
    fn errors_and_builds(&self) -> (String, usize) {
        (self.run_action(&[]).1["errors"].clone(), self.home.read("calls").lines().count())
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
            let script = step["run"].as_str().expect("the action uses no other action");
            assert!(!script.contains("${{"), "a value must reach a script through `env`");
            fs::write(repo.path("outputs"), "").unwrap();
            let mut command = step_command(&repo, &github, "bash");
            command.args(["--noprofile", "--norc", "-eo", "pipefail", "-c", script]);
            command.envs([("RUNNER_OS", "Linux"), ("RUNNER_ARCH", "X64"), ("GITHUB_ACTION_PATH", ROOT)]);
            command.env("GITHUB_SERVER_URL", self.releases.uri()).envs(self.variables.clone());
            if step["id"].as_str() == Some("download") {
                command.env("GITHUB_API_URL", self.releases.uri());
            }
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
        // The report's path is new on each run, so its text stands in for it.
        if let Some(report) = context.get_mut("steps.prlint.outputs.report") {
            *report = fs::read_to_string(&report).unwrap();
        }
        (
            last.unwrap(),
            entries(&action["outputs"])
                .map(|(name, output)| (name.to_owned(), expand(&output["value"], &context)))
                .collect(),
        )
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

fn tag_of(root: &Path) -> String {
    run(Repo::new().command("bash").arg(root.join("src/action/install.sh")).arg("tag"), "").out.trim().to_owned()
}

/// An archive of a script that runs the real binary, and its checksum.
static DOWNLOAD: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    let repo = Repo::new().file("prlint", format!("#!/bin/sh\nexec '{BINARY}' \"$@\"\n"));
    let checksum = run(repo.command("sh").args(["-c", "gzip prlint && sha256sum prlint.gz"]), "").out;
    [fs::read(repo.path("prlint.gz")).unwrap(), checksum.into()]
});

fn release(archives: &[&[u8]], checksums: &[&[u8]]) -> Runner {
    let address = format!("/octo/prlint/releases/download/{}/{ASSET}", tag_of(Path::new(ROOT)));
    let owned = |replies: &[&[u8]]| replies.iter().map(|reply| reply.to_vec()).collect();
    Runner::serving(vec![(format!("{address}.sha256"), owned(checksums)), (address, owned(archives))])
}

#[test]
fn a_binary_is_downloaded_verified_and_run_with_the_inputs() {
    let runner = release(&[&DOWNLOAD[0]], &[&DOWNLOAD[1]]);
    assert_eq!(runner.errors_and_builds(), ("2".to_owned(), 0));
    assert_eq!(runner.run_action(&[("fail-on", "never")]).0.code, 0);
    runner.run_action(&[("preset", "$(touch x)")]).0.assert_refused(&["$(touch x)"]);
}

#[test]
fn a_private_repositorys_binary_is_downloaded_with_the_token() {
    let assets = json!({ "id": 1, "assets": [
        { "id": 11, "name": format!("{ASSET}.sha256"), "uploader": { "id": 2 } }, { "id": 10, "name": ASSET, "uploader": { "id": 2 } },
    ] });
    let route = |name: &str, reply: &[u8]| (format!("/repos/octo/prlint/releases/{name}"), vec![reply.to_vec()]);
    let listing = route(&format!("tags/{}", tag_of(Path::new(ROOT))), format!("{assets:#}").as_bytes());
    let runner = Runner::serving(vec![listing, route("assets/10", &DOWNLOAD[0]), route("assets/11", &DOWNLOAD[1])]);
    assert_eq!(runner.errors_and_builds(), ("2".to_owned(), 0));
}

#[test]
fn the_download_token_stays_behind_over_two_hops_on_another_host() {
    let store = GitHub::with(BAD).failing(redirect("/first", 302, "/second".to_owned()));
    let api = GitHub::with(BAD).failing(redirect("/releases/tags/", 302, format!("{}/first", store.url())));
    let repo = workspace(&api);
    let mut command = step_command(&repo, &api, "bash");
    command.args([&format!("{ROOT}/src/action/install.sh"), "download"]).env("GITHUB_SERVER_URL", api.url());
    run(command.envs([("RUNNER_OS", "Linux"), ("RUNNER_ARCH", "X64"), ("PRLINT_TOKEN", TOKEN)]), "");
    assert!(api.seen("/releases/tags/")[0].authorization.is_some());
    assert!(store.seen("/second").len() == 1 && store.seen("").iter().all(|seen| seen.authorization.is_none()));
}

#[test]
fn a_whole_file_with_the_wrong_checksum_fails_before_anything_runs() {
    let (step, outputs) = release(&[&DOWNLOAD[0]], &[&[b'0'; 64]]).run_action(&[]);
    assert_eq!((step.code, step.out.contains("does not match"), outputs["errors"].as_str()), (2, true, ""));
}

#[test]
fn a_sign_in_page_or_a_cut_download_is_tried_again_and_then_built() {
    let ([archive, checksum], page) = (&*DOWNLOAD, &b"<html>Sign in</html>"[..]);
    assert_eq!(release(&[&archive[..30], archive], &[page, checksum]).errors_and_builds(), ("2".to_owned(), 0));
    assert_eq!(release(&[page], &[page]).errors_and_builds(), ("2".to_owned(), 1));
}

#[test]
fn the_binary_comes_from_the_actions_own_repository_or_the_one_that_is_named() {
    let built = ("2".to_owned(), 1);
    let mut runner = release(&[&DOWNLOAD[0]], &[&DOWNLOAD[1]]);
    // The runner's folder says `octo/other`, where `action_repository` says `octo/prlint`.
    let folder = runner.home.path("_actions/octo/other/v0");
    fs::create_dir_all(folder.parent().unwrap()).unwrap();
    std::os::unix::fs::symlink(ROOT, &folder).unwrap();
    runner.variables.push(("GITHUB_ACTION_PATH".to_owned(), folder.display().to_string()));
    assert_eq!(runner.errors_and_builds(), built);

    let mut runner = release(&[&DOWNLOAD[0]], &[&DOWNLOAD[1]]);
    runner.variables.push(("GITHUB_SERVER_URL".to_owned(), crate::support::DEAD_END.clone()));
    let (_, outputs) = runner.run_action(&[("download-from", &format!("{}/octo/prlint", runner.releases.uri()))]);
    assert_eq!((outputs["errors"].as_str(), runner.home.read("calls").as_str()), ("2", ""));
    assert!(runner.run_action(&[("download-from", "octo")]).0.out.contains("takes a repository's address"));
}

#[test]
fn a_runner_with_no_curl_and_no_cargo_is_told_so() {
    let mut runner = Runner::serving(Vec::new());
    let links = "mkdir few; for tool in bash cat cut dirname find grep mkdir sha256sum sort tr xargs; do ln -s $(command -v $tool) few; done";
    run(runner.home.command("sh").args(["-c", links]), "");
    runner.variables = vec![("PATH".to_owned(), runner.home.path("few").display().to_string())];
    let (step, _) = runner.run_action(&[]);
    assert!(
        step.code == 2 && step.out.contains("has no curl") && step.out.contains("no cargo"),
        "{}{}",
        step.out,
        step.err
    );
}

#[test]
fn an_empty_token_falls_back_on_the_workflows() {
    let (step, _) = release(&[&DOWNLOAD[0]], &[&DOWNLOAD[1]]).run_action(&[("token", "")]);
    assert!(step.code == 1 && step.out.contains("the workflow's own token was used"), "{}", step.out);
}

#[test]
fn with_no_release_the_source_is_built() {
    let runner = Runner::serving(Vec::new());
    assert_eq!(runner.errors_and_builds(), ("2".to_owned(), 1));
    assert!(runner.home.read("calls").starts_with(&format!("{ROOT} build --locked --profile quick")));
}

#[test]
fn a_merge_group_gets_the_binarys_answer_without_it_unless_it_needs_a_check_run() {
    let mut runner = Runner::serving(Vec::new());
    runner.variables.push(("GITHUB_EVENT_NAME".to_owned(), "merge_group".to_owned()));
    let answer = |inputs: &[(&str, &str)]| {
        let (step, outputs) = runner.run_action(inputs);
        (step.code, step.out, outputs)
    };
    let without = answer(&[]);
    assert_eq!((without.0, runner.home.read("calls").as_str()), (0, ""));
    assert_eq!((answer(&[("check-run", "true")]), runner.home.read("calls").lines().count()), (without, 1));
}

#[test]
fn the_sources_hash_changes_with_its_text_and_not_with_its_line_ends() {
    let tag = |rule: &str| {
        let files = [
            ("src/action/install.sh", &*project_file("src/action/install.sh")),
            ("Cargo.toml", "a"),
            ("Cargo.lock", "b"),
            ("rules/a.toml", rule),
        ];
        tag_of(&files.iter().fold(Repo::new(), |repo, (path, text)| repo.file(path, text)).path(""))
    };
    assert!(
        tag("a\nb\n").starts_with("build-") && tag("a\nb\n") == tag("a\r\nb\r\n") && tag("a\nb\n") != tag("a\nc\n")
    );
}

#[test]
#[ignore = "it compiles prlint, which takes minutes; .ci/run runs it"]
fn with_no_release_the_real_cargo_builds_a_binary_that_works() {
    let mut runner = Runner::serving(Vec::new());
    runner.variables = env::vars()
        .filter(|(name, _)| ["HOME", "CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN"].contains(&name.as_str()))
        .collect();
    runner.variables.extend([
        ("CARGO_TARGET_DIR".to_owned(), format!("{ROOT}/target")),
        ("CARGO_NET_OFFLINE".to_owned(), "true".to_owned()),
    ]);
    let (step, outputs) = runner.run_action(&[]);
    assert_eq!((step.code, outputs["errors"].as_str()), (1, "2"), "{}", step.err);
}

#[test]
fn setup_only_puts_the_binary_on_the_path_on_any_event() {
    for event in ["push", "merge_group"] {
        let mut runner = release(&[&DOWNLOAD[0]], &[&DOWNLOAD[1]]);
        let file = runner.home.path("path").display().to_string();
        runner.variables.extend([("GITHUB_EVENT_NAME".to_owned(), event.to_owned()), ("GITHUB_PATH".to_owned(), file)]);
        let (step, outputs) = runner.run_action(&[("setup-only", " True")]);
        assert_eq!((step.code, outputs["errors"].as_str()), (0, ""));
        assert!(runner.home.read("path").contains("/temp/prlint-build-"));
        assert!(runner.run_action(&[("setup-only", "yes")]).0.out.contains("true or false"));
    }
}
