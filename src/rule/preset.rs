//! Presets, which are the files in `rules/presets/`.

use std::borrow::Cow;
use std::sync::LazyLock;

use clap::builder::PossibleValue;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use toml::Spanned;
use toml::de::ValueDeserializer;

use super::embedded::{PRESETS, StaticToml};
use super::toml_value::TomlValue;
use crate::description::NoteReader;

/// An index into the embedded presets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Preset(usize);

static ALL: LazyLock<Vec<Preset>> = LazyLock::new(|| (0..PRESETS.len()).map(Preset).collect());
static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| PRESETS.iter().map(|file| file.id).collect());

impl Preset {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..PRESETS.len()).map(Self)
    }

    pub fn name(self) -> &'static str {
        PRESETS[self.0].id
    }

    pub fn note_reader(self) -> NoteReader {
        self.get(&["note-reader"]).unwrap_or(NoteReader::Markdown)
    }

    /// The selectors that make `prlint init` choose it, and the reason that it then gives.
    pub fn suggestion(self) -> Option<(Spanned<TomlValue>, String)> {
        self.get(&["suggest-when"]).zip(self.get(&["suggest-because"]))
    }

    /// What it changes in a built-in rule.
    pub(super) fn setting<T: DeserializeOwned>(self, rule: &str) -> Option<T> {
        self.get(&["rules", rule])
    }

    pub(super) fn mentions(self, rule: &str) -> bool {
        self.find(&["rules", rule]).is_some()
    }

    fn find(self, path: &[&str]) -> Option<&'static StaticToml> {
        path.iter().try_fold(&PRESETS[self.0].lexed, |table, key| table.get(key))
    }

    fn get<T: DeserializeOwned>(self, path: &[&str]) -> Option<T> {
        T::deserialize(ValueDeserializer::from(self.find(path)?.value()?)).ok()
    }
}

impl Default for Preset {
    fn default() -> Self {
        Self::all().find(|preset| preset.find(&["default"]).is_some()).unwrap_or(Self(0))
    }
}

impl<'de> Deserialize<'de> for Preset {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::all().find(|preset| preset.name() == name).ok_or_else(|| D::Error::unknown_variant(&name, &NAMES))
    }
}

impl clap::ValueEnum for Preset {
    fn value_variants<'a>() -> &'a [Self] {
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

impl JsonSchema for Preset {
    fn schema_name() -> Cow<'static, str> {
        "Preset".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": *NAMES })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::written::Setting;

    #[test]
    fn every_value_in_a_preset_is_one_that_is_read() {
        for preset in Preset::all() {
            for (key, value) in PRESETS[preset.0].text.parse::<toml::Table>().unwrap() {
                let is_read = match key.as_str() {
                    "default" => preset == Preset::default(),
                    "note-reader" => preset.get::<NoteReader>(&[&key]).is_some(),
                    "suggest-when" | "suggest-because" => preset.suggestion().is_some(),
                    "rules" => value.as_table().unwrap().keys().all(|id| preset.setting::<Setting>(id).is_some()),
                    _ => false,
                };
                assert!(is_read, "{}: {key}", preset.name());
            }
        }
    }
}
