//! The flags that several commands share.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use crate::host::files::{self, Decoded};
use crate::host::github::{self, GivenPolicy, Repository};
use crate::policy::discover::WantedParts;
use crate::policy::{Overrides, Policy, Sources};
use crate::rule::{Level, Preset};
use crate::text::error::{SetupError, SourceFile};
use crate::text::limits::TEXT_BYTES;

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
        let (config, given_rules) = self
            .config
            .as_deref()
            .map(files::config_with_rules)
            .transpose()?
            .map(|given| (given.config, given.rules))
            .unzip();
        let sources = Sources {
            config,
            given_rules: given_rules.unwrap_or_default(),
            templates: self
                .template
                .iter()
                .map(|path| files::source_file(path, TEXT_BYTES))
                .collect::<Result<_, _>>()?,
            ..Sources::default()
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
        let mut sources = sources.or(files::find_policy(&files::up_to_root(), wanted)?);
        github::inherit(&mut sources)?;
        Policy::load(sources, &overrides)
    }
}

/// The same for a command that reads no history, where `--repo` says whose policy applies.
#[derive(clap::Args)]
pub struct RepoPolicyArgs {
    #[command(flatten)]
    pub flags: PolicyArgs,
    /// Use the policy on this repository's default branch, on GitHub
    #[arg(long, value_name = "OWNER/NAME")]
    repo: Option<String>,
}

impl RepoPolicyArgs {
    pub fn repository(&self) -> Result<Option<Repository>, SetupError> {
        self.repo.as_deref().map(Repository::parse).transpose()
    }

    pub fn load(&self) -> Result<Policy, SetupError> {
        self.load_with(None)
    }

    pub fn load_with(&self, template: Option<SourceFile>) -> Result<Policy, SetupError> {
        match self.repository()? {
            Some(repository) => github::policy_of(&repository, &self.flags.given()?),
            None => self.flags.load_with(template),
        }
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
