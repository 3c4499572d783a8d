//! What the Actions runner hands to a step, and the files through which the step answers.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde::Deserialize;

use crate::host::files;
use crate::host::github::pulls::{Pull, Repo};
use crate::host::github::{GivenPolicy, variable};
use crate::host::writes;
use crate::policy::discover::WantedParts;
use crate::policy::extends::is_repository_name;
use crate::policy::{Overrides, Sources};
use crate::report::FailOn;
use crate::rule::Severity;
use crate::text::error::SetupError;
use crate::text::limits::TEXT_BYTES;

pub enum Event {
    PullRequest(Box<Pull>, Repo),
    /// With the commit that the queue is testing.
    MergeGroup(String),
}

pub struct Inputs {
    pub api_url: String,
    pub repository: String,
    pub token: Option<String>,
    /// The workflow's token stands in for a `token` input that is empty.
    pub token_was_empty: bool,
    pub is_rerun: bool,
    pub fail_on: FailOn,
    pub check_run: bool,
    /// The least severity for which the comment is kept. With `None` there is no comment.
    pub comment: Option<Severity>,
    pub failure_label: Option<String>,
    pub release_note_labels: bool,
}

impl Event {
    pub fn read() -> Result<Self, SetupError> {
        #[derive(Deserialize)]
        struct Payload {
            pull_request: Option<Box<Pull>>,
            repository: Option<Repo>,
            merge_group: Option<serde_json::Value>,
        }
        let name = required("GITHUB_EVENT_NAME")?;
        if !matches!(name.as_str(), "pull_request" | "pull_request_target" | "merge_group") {
            let error = SetupError::new(format!("prlint cannot run on a `{name}` event, which has no pull request"));
            return Err(error.help("run it on `pull_request`, `pull_request_target` or `merge_group`"));
        }
        let path = required("GITHUB_EVENT_PATH")?;
        let payload = serde_json::from_reader(std::io::BufReader::new(files::open(Path::new(&path))?));
        let payload: Payload =
            payload.map_err(|error| SetupError::new(format!("cannot read the event in {path}: {error}")))?;
        match payload.pull_request {
            _ if name == "merge_group" => Ok(Self::MergeGroup(
                payload.merge_group.unwrap_or_default()["head_sha"].as_str().unwrap_or_default().to_owned(),
            )),
            Some(pull) => Ok(Self::PullRequest(pull, payload.repository.unwrap_or_default())),
            None => Err(SetupError::new(format!("the event in {path} has no pull request"))),
        }
    }
}

impl Inputs {
    pub fn read() -> Result<Self, SetupError> {
        let repository = Some(required("GITHUB_REPOSITORY")?).filter(|name| is_repository_name(name));
        Ok(Self {
            api_url: required("GITHUB_API_URL")?,
            repository: repository.ok_or_else(|| SetupError::new("GITHUB_REPOSITORY is not of the form OWNER/NAME"))?,
            token: input("token").or_else(|| variable("GITHUB_TOKEN")),
            token_was_empty: input("token").is_none() && variable("GITHUB_TOKEN").is_some(),
            is_rerun: variable("GITHUB_RUN_ATTEMPT").is_some_and(|attempt| attempt != "1"),
            failure_label: input("failure-label"),
            release_note_labels: choice("release-note-labels")? == Some(Switch::True),
            fail_on: choice("fail-on")?.unwrap_or_default(),
            check_run: choice("check-run")? == Some(Switch::True),
            comment: choice("comment")?.and_then(Commenting::least_severity),
        })
    }
}

/// The parts of the policy that inputs name in the workspace. Config speaks of the repository's
/// rules, so a config from the workspace takes its rules from there too.
pub fn given() -> Result<GivenPolicy, SetupError> {
    let workspace = PathBuf::from(variable("GITHUB_WORKSPACE").unwrap_or_default());
    let help = |name: &str, error: SetupError| {
        error.help(format!(
            "`{name}` names a file in the workspace, so check the repository out first, or leave it unset"
        ))
    };
    let config = input("config")
        .map(|path| files::config_with_rules(&workspace.join(path)).map_err(|error| help("config", error)));
    let (config, given_rules) = config.transpose()?.map(|given| (given.config, given.rules)).unzip();
    let template = input("template")
        .map(|path| files::source_file(&workspace.join(path), TEXT_BYTES).map_err(|error| help("template", error)))
        .transpose()?;
    let wanted = WantedParts { config: config.is_none(), rules: config.is_none(), templates: template.is_none() };
    let rules = files::find_policy(
        std::slice::from_ref(&workspace),
        WantedParts { rules: !wanted.rules, ..WantedParts::NOTHING },
    )?
    .rules;
    let overrides = Overrides { preset: choice("preset")?, levels: Vec::new() };
    Ok(GivenPolicy {
        sources: Sources {
            config,
            rules,
            given_rules: given_rules.unwrap_or_default(),
            templates: template.into_iter().collect(),
            ..Sources::default()
        },
        wanted,
        overrides,
    })
}

pub fn write_summary(markdown: &str) -> Result<(), SetupError> {
    append("GITHUB_STEP_SUMMARY", markdown)
}

pub fn write_outputs(outputs: &[(&str, &str)]) -> Result<(), SetupError> {
    let entry = |(name, value): &(&str, &str)| {
        if !value.contains(['\n', '\r']) && !value.contains("<<") {
            return format!("{name}={value}\n");
        }
        // One underscore more than the value's longest run, so that nothing in it can end it.
        let longest_run = value.split(|c| c != '_').map(str::len).max().unwrap_or(0);
        let delimiter = format!("prlint_{}end", "_".repeat(longest_run));
        format!("{name}<<{delimiter}\n{value}\n{delimiter}\n")
    };
    append("GITHUB_OUTPUT", &outputs.iter().map(entry).collect::<String>())
}

/// Saves the JSON report under a new name in the runner's temporary folder.
pub fn write_report(json: &str) -> Result<PathBuf, SetupError> {
    writes::keep_in(&variable("RUNNER_TEMP").map_or_else(std::env::temp_dir, PathBuf::from), ".json", json)
}

fn append(name: &str, text: &str) -> Result<(), SetupError> {
    let Some(path) = variable(name) else { return Ok(()) };
    let file = OpenOptions::new().create(true).append(true).open(&path);
    file.and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| files::cannot("write", &path, &error))
}

#[derive(Clone, PartialEq, ValueEnum)]
enum Switch {
    True,
    False,
}

#[derive(Clone, ValueEnum)]
enum Commenting {
    True,
    False,
    Warning,
}

impl Commenting {
    fn least_severity(self) -> Option<Severity> {
        match self {
            Self::True => Some(Severity::Error),
            Self::False => None,
            Self::Warning => Some(Severity::Warning),
        }
    }
}

fn required(name: &str) -> Result<String, SetupError> {
    variable(name).ok_or_else(|| {
        SetupError::new(format!("{name} is not set"))
            .help("`prlint action` is for GitHub Actions; in a terminal, use `prlint FILE` or `prlint --pr NUMBER`")
    })
}

fn input(name: &str) -> Option<String> {
    variable(&format!("INPUT_{}", name.to_ascii_uppercase().replace('-', "_")))
}

fn choice<T: ValueEnum>(name: &str) -> Result<Option<T>, SetupError> {
    let parse = |text: String| {
        T::from_str(&text, true).map_err(|_| {
            let valid: Vec<_> = T::value_variants().iter().filter_map(T::to_possible_value).collect();
            SetupError::unknown(&format!("`{name}` value"), &text, valid.iter().map(|value| value.get_name()))
        })
    };
    input(name).map(parse).transpose()
}
