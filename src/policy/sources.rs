//! The files that make up a policy, wherever they were read from.

use crate::text::error::SourceFile;

#[derive(Clone, Default)]
pub struct Sources {
    pub config: Option<SourceFile>,
    /// Those in `.github/prlint/`.
    pub rules: Vec<SourceFile>,
    /// Those beside a config that was given by name. They take the place of any others of their id.
    pub given_rules: Vec<SourceFile>,
    pub templates: Vec<SourceFile>,
    pub offer: Offer,
    /// What the config extends, the nearest first.
    pub base_configs: Vec<BaseConfig>,
}

/// Which template GitHub puts into a new pull request.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Offer {
    /// They were given by name, so one of them applies.
    #[default]
    Any,
    First,
    /// They are all in a folder, and a new pull request starts blank.
    None,
}

#[derive(Clone)]
pub struct BaseConfig {
    pub config: SourceFile,
    pub rules: Vec<SourceFile>,
    /// It is in another repository.
    pub is_foreign: bool,
}

impl Sources {
    /// These, with each part that they lack taken from `other`.
    pub fn or(self, other: Self) -> Self {
        let (templates, offer) =
            if self.templates.is_empty() { (other.templates, other.offer) } else { (self.templates, self.offer) };
        Self {
            config: self.config.or(other.config),
            rules: if self.rules.is_empty() { other.rules } else { self.rules },
            templates,
            offer,
            ..self
        }
    }
}
