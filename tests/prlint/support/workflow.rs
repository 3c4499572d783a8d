//! A stand-in for the Actions runner: the variables that it sets, and how it reads a step's answers.

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::{Value, json};

use super::github::{GitHub, TOKEN};
use super::{BINARY, Repo, Run, run};

pub struct Step {
    pub run: Run,
    pub summary: String,
    pub outputs: BTreeMap<String, String>,
    /// The JSON report's one result.
    pub result: Value,
}

/// A workspace whose event is about the stand-in's first pull request, as it is now.
pub fn workspace(github: &GitHub) -> Repo {
    let event = json!({ "pull_request": github.state().pulls[0], "repository": { "default_branch": "main" } });
    Repo::new().file("event.json", event.to_string()).file("summary", "").file("outputs", "").file("temp/.keep", "")
}

pub fn step_command(repo: &Repo, github: &GitHub, program: &str) -> Command {
    let mut command = repo.command(program);
    let files = [
        ("GITHUB_EVENT_PATH", "event.json"),
        ("GITHUB_STEP_SUMMARY", "summary"),
        ("GITHUB_OUTPUT", "outputs"),
        ("RUNNER_TEMP", "temp"),
        ("GITHUB_WORKSPACE", ""),
    ];
    command.envs(files.map(|(name, path)| (name, repo.path(path))));
    command
        .envs([("GITHUB_EVENT_NAME", "pull_request"), ("GITHUB_REPOSITORY", "octo/repo")])
        .env("GITHUB_API_URL", github.url());
    command
}

pub fn action(github: &GitHub, variables: &[(&str, &str)]) -> Step {
    action_in(&workspace(github), github, variables)
}

pub fn action_in(repo: &Repo, github: &GitHub, variables: &[(&str, &str)]) -> Step {
    let run = run(
        step_command(repo, github, BINARY).arg("action").env("INPUT_TOKEN", TOKEN).envs(variables.iter().copied()),
        "",
    );
    let (summary, outputs) = (repo.read("summary"), outputs(&repo.read("outputs")));
    let report = outputs.get("report").map_or("null".to_owned(), |path| std::fs::read_to_string(path).unwrap());
    assert!(!format!("{}{}{summary}{outputs:?}{report}", run.out, run.err).contains(TOKEN), "the token was shown");
    Step { run, summary, outputs, result: serde_json::from_str::<Value>(&report).unwrap()["results"][0].clone() }
}

pub fn outputs(file: &str) -> BTreeMap<String, String> {
    let (mut outputs, mut lines) = (BTreeMap::new(), file.lines());
    while let Some(line) = lines.next() {
        let (name, value) = match line.split_once("<<").filter(|(name, _)| !name.contains('=')) {
            Some((name, delimiter)) => {
                (name, lines.by_ref().take_while(|line| *line != delimiter).collect::<Vec<_>>().join("\n"))
            }
            None => line.split_once('=').map(|(name, value)| (name, value.to_owned())).unwrap(),
        };
        outputs.insert(name.to_owned(), value);
    }
    outputs
}

impl Step {
    /// The lines that the runner would obey.
    pub fn commands(&self) -> Vec<&str> {
        let lines = [&self.run.out, &self.run.err].into_iter().flat_map(|stream| stream.split(['\n', '\r']));
        lines.filter(|line| line.trim_start().starts_with("::") || line.contains("##[")).collect()
    }

    /// The notices that are about the run, not the description.
    pub fn remarks(&self) -> Vec<&str> {
        self.commands().into_iter().filter_map(|line| line.strip_prefix("::notice title=prlint::")).collect()
    }
}
