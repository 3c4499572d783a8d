//! Presets, which are the files in `rules/presets/`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use clap::builder::PossibleValue;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::embedded::PRESETS;
use super::setting::Setting;
use super::toml_value::TomlValue;
use crate::description::NoteReader;

/// An index into the embedded presets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Preset(usize);

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default, rename_all = "kebab-case")]
struct PresetFile {
    default: bool,
    suggest_when: Option<Spanned<TomlValue>>,
    suggest_because: String,
    note_reader: Option<NoteReader>,
    enforce: bool,
    rules: BTreeMap<String, Setting>,
}

static ALL: LazyLock<Vec<Preset>> = LazyLock::new(|| Preset::all().collect());
static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| PRESETS.iter().map(|file| file.id).collect());
/// A test makes sure that each of them parses.
static FILES: LazyLock<Vec<PresetFile>> =
    LazyLock::new(|| PRESETS.iter().map(|file| toml::from_str(file.text).unwrap_or_default()).collect());

impl Preset {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..PRESETS.len()).map(Self)
    }

    pub fn name(self) -> &'static str {
        PRESETS[self.0].id
    }

    pub fn note_reader(self) -> NoteReader {
        FILES[self.0].note_reader.unwrap_or(NoteReader::Markdown)
    }

    /// Whether every unmet demand is an error.
    pub fn enforces_demands(self) -> bool {
        FILES[self.0].enforce
    }

    /// The selectors that make `prlint init` choose it, and the reason that it then gives.
    pub fn suggestion(self) -> Option<(&'static Spanned<TomlValue>, &'static str)> {
        let file = &FILES[self.0];
        Some((file.suggest_when.as_ref()?, &file.suggest_because))
    }

    /// What it changes in a built-in rule.
    pub(super) fn setting(self, rule: &str) -> Option<&'static Setting> {
        FILES[self.0].rules.get(rule)
    }
}

impl Default for Preset {
    fn default() -> Self {
        Self(FILES.iter().position(|file| file.default).unwrap_or(0))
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

    #[test]
    fn every_preset_parses() {
        for file in PRESETS {
            assert_eq!(toml::from_str::<PresetFile>(file.text).err(), None, "{}", file.id);
        }
    }
}
