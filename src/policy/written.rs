//! `prlint.toml` as people write it. The doc comments here are the JSON Schema's descriptions.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{Deserializer, MapAccess, Visitor};
use toml::Spanned;

use crate::rule::written::Setting;
use crate::rule::{Level, Preset};
use crate::template::Choose;

/// prlint's config: `prlint.toml` at the root of the repository or in `.github/`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Config {
    pub preset: Option<Preset>,
    /// Levels and parameters, by rule id.
    #[schemars(with = "BTreeMap<String, RuleSetting>")]
    pub rules: BTreeMap<Spanned<String>, RuleSetting>,
    pub template: Sections,
    pub description: Reading,
    pub skip: Skip,
}

/// How a description is read.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default, rename_all = "kebab-case")]
pub struct Reading {
    /// A block that a review bot or a stacking tool added counts as the author's text. The default is false.
    pub count_generated: Option<bool>,
}

/// What the template's sections ask for, where its own words do not say.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Sections {
    /// Sections that must be there, with an answer.
    #[schemars(with = "Vec<String>")]
    pub required: Vec<Spanned<String>>,
    /// Sections that may be left empty.
    #[schemars(with = "Vec<String>")]
    pub optional: Vec<Spanned<String>>,
    /// How many boxes to tick, by section.
    #[schemars(with = "BTreeMap<String, Choose>")]
    pub checklists: BTreeMap<Spanned<String>, Choose>,
}

/// Pull requests that are not checked.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Skip {
    /// Those whose author is a bot. The default is true.
    pub bots: Option<bool>,
    pub labels: Vec<String>,
    pub authors: Vec<String>,
    /// Globs.
    #[schemars(with = "Vec<String>")]
    pub titles: Vec<Spanned<String>>,
    /// Globs for the base branch.
    #[schemars(with = "Vec<String>")]
    pub branches: Vec<Spanned<String>>,
}

/// A level, or a table with `severity` and `params`.
#[derive(JsonSchema)]
#[schemars(untagged)]
pub enum RuleSetting {
    Level(Level),
    Table(Setting),
}

// serde's untagged enums would lose both the spans and the reason why a value does not fit.
impl<'de> Deserialize<'de> for RuleSetting {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct LevelOrTable;
        impl<'de> Visitor<'de> for LevelOrTable {
            type Value = RuleSetting;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter
                    .write_str("\"error\", \"warning\", \"notice\", \"off\", or a table with `severity` and `params`")
            }

            fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<RuleSetting, E> {
                Level::deserialize(StrDeserializer::new(text)).map(RuleSetting::Level)
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<RuleSetting, A::Error> {
                Setting::deserialize(MapAccessDeserializer::new(map)).map(RuleSetting::Table)
            }
        }
        deserializer.deserialize_any(LevelOrTable)
    }
}
