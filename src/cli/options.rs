//! The flags that several commands share.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use crate::description::pull_request::{Author, PullRequest};
use crate::host::files::{self, Decoded};
use crate::host::github::GivenPolicy;
use crate::policy::discover::WantedParts;
use crate::policy::{Overrides, Policy, Sources};
use crate::rule::{Level, Preset};
use crate::text::error::{SetupError, SourceFile};
use crate::text::limits::{RULE_FILE_BYTES, TEXT_BYTES};

#[derive(clap::Args)]
#[command(next_help_heading = "Policy (by default found from here up to the repository's root)")]
pub struct PolicyArgs {
    /// Use this template; repeat it for several
    #[arg(long, value_name = "FILE")]
    template: Vec<PathBuf>,
    /// Use no template
    #[arg(long, conflicts_with = "template")]
    no_template: bool,
    /// Use this config
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Start from this set of rules
    #[arg(long, value_name = "NAME", ignore_case = true)]
    preset: Option<Preset>,
    /// Set a rule to error, warning, notice or off
    #[arg(long, value_name = "ID=LEVEL")]
    rule: Vec<String>,
}

impl PolicyArgs {
    /// What the flags give, and what is left to find.
    pub fn given(&self) -> Result<GivenPolicy, SetupError> {
        let sources = Sources {
            config: self.config.as_deref().map(|path| files::source_file(path, RULE_FILE_BYTES)).transpose()?,
            rules: Vec::new(),
            templates: self
                .template
                .iter()
                .map(|path| files::source_file(path, TEXT_BYTES))
                .collect::<Result<_, _>>()?,
        };
        let levels = self.rule.iter().map(|setting| level(setting)).collect::<Result<_, _>>()?;
        let wanted = WantedParts { templates: !self.no_template, ..WantedParts::ALL }.beyond(&sources);
        Ok(GivenPolicy { sources, wanted, overrides: Overrides { preset: self.preset, levels } })
    }

    pub fn load(&self) -> Result<Policy, SetupError> {
        self.load_with(None)
    }

    /// `template` is used in place of the repository's, unless a flag says otherwise.
    pub fn load_with(&self, template: Option<SourceFile>) -> Result<Policy, SetupError> {
        let GivenPolicy { mut sources, wanted, overrides } = self.given()?;
        sources.templates.extend(template.filter(|_| wanted.templates));
        Policy::load(sources.or(files::find_policy(&files::up_to_root(), wanted)?), &overrides)
    }
}

fn level(setting: &str) -> Result<(String, Level), SetupError> {
    let no_level = || {
        SetupError::new(format!("`--rule {setting}` has no level"))
            .help(format!("write it as `--rule {setting}=error`, or `warning`, `notice` or `off`"))
    };
    let (id, level) = setting.split_once('=').ok_or_else(no_level)?;
    let unknown = |_| SetupError::unknown("level", level, Level::value_variants().iter().map(|level| level.name()));
    Ok((id.trim().to_lowercase(), Level::from_str(level.trim(), true).map_err(unknown)?))
}

#[derive(clap::Args)]
#[command(next_help_heading = "What a file cannot say about its pull request")]
pub struct ContextArgs {
    /// Its title
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,
    /// Its author's login
    #[arg(long, value_name = "LOGIN")]
    author: Option<String>,
    /// Its base branch
    #[arg(long, value_name = "BRANCH")]
    base: Option<String>,
    /// One of its labels; repeat it for each
    #[arg(long, value_name = "NAME")]
    label: Vec<String>,
    /// One of its changed files; repeat it for each
    #[arg(long, value_name = "PATH")]
    changed_file: Vec<String>,
    /// It is a draft, which gets its findings but does not fail
    #[arg(long)]
    draft: bool,
}

impl ContextArgs {
    /// Puts what the flags say over what is known.
    pub fn apply(&self, pull_request: &mut PullRequest) {
        let listed = |items: Vec<String>| Some(items).filter(|items| !items.is_empty());
        let paths = self.changed_file.iter().map(|path| path.trim_start_matches("./").to_owned());
        pull_request.title = self.title.clone().or(pull_request.title.take());
        pull_request.author =
            self.author.as_deref().map(|name| Author::named(name.trim())).or(pull_request.author.take());
        pull_request.base = self.base.clone().or(pull_request.base.take());
        pull_request.labels =
            listed(self.label.iter().map(|label| label.trim().to_owned()).collect()).or(pull_request.labels.take());
        pull_request.files = listed(paths.collect()).or(pull_request.files.take());
        pull_request.draft |= self.draft;
    }

    pub fn pull_request(&self, body: String) -> PullRequest {
        let mut pull_request = PullRequest { body, ..PullRequest::default() };
        self.apply(&mut pull_request);
        pull_request
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What reports call a file, or standard input.
pub fn source_name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { path.to_string_lossy().into_owned() }
}

pub fn read_description(path: &Path) -> Result<Decoded, SetupError> {
    if is_stdin(path) {
        Decoded::read("standard input", std::io::stdin().lock(), TEXT_BYTES)
    } else {
        Decoded::open(path, TEXT_BYTES)
    }
}
