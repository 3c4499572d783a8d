//! The rule language: its written form, its compiled form, and evaluation.
//!
//! Everything that can be wrong with a rule is found when it is compiled, so evaluation cannot fail.

mod check;
mod compile;
mod condition;
mod embedded;
mod evaluator;
mod finding;
mod fold;
mod manual;
mod pattern;
mod preset;
mod run;
mod schema;
mod selector;
mod setting;
mod source;
pub mod toml_value;
pub mod written;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::Spanned;

pub use crate::text::level::{Level, Severity};
pub use compile::RuleOptions;
pub use condition::Condition;
pub use finding::{Edit, Field, Finding, Fix, Location};
pub use pattern::{PatternBudget, glob_set, regex};
pub use preset::Preset;
pub use schema::SelectorSchema;
pub use source::Source;

use check::{Check, Conditions};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Safety {
    Safe,
    Unsafe,
}

/// A rule that is ready to run.
pub struct Rule {
    pub source: Source,
    /// `None` when it is off.
    pub severity: Option<Severity>,
    /// A preset, config or flag chose the level, which then holds for every check.
    pub is_set: bool,
    /// The flag or the config file that did, if one did.
    pub level_from: Option<String>,
    added_help: Option<String>,
    pub replaces: bool,
    pub exclusive: bool,
    pub init: written::Fitting,
    pub yields_to: Vec<Spanned<String>>,
    /// A list has an entry for each item.
    pub params: Vec<(String, String)>,
    conditions: Conditions,
    checks: Vec<Check>,
}

impl Rule {
    /// A built-in that is off, and whose file has not been read.
    fn dormant(source: Source) -> Self {
        Self {
            source,
            severity: None,
            is_set: false,
            level_from: None,
            added_help: None,
            replaces: false,
            exclusive: false,
            init: written::Fitting::default(),
            yields_to: Vec::new(),
            params: Vec::new(),
            conditions: Conditions::default(),
            checks: Vec::new(),
        }
    }

    pub fn is_off_by_default(&self) -> bool {
        self.source.written().is_ok_and(|written| written.severity == Some(Level::Off))
    }

    pub fn id(&self) -> &str {
        &self.source.id
    }
}
