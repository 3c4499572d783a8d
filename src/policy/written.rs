//! `prlint.toml` as people write it. The doc comments here are the JSON Schema's descriptions.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroUsize;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer, StrDeserializer};
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use toml::Spanned;

use crate::rule::toml_value::{Many, TomlValue};
use crate::rule::written::Tuning;
use crate::rule::{Level, Preset, SelectorSchema};
use crate::template::{Choose, DemandKind};
use crate::text::error::{SetupError, SourceFile};

/// prlint's config: `prlint.toml` at the root of the repository or in `.github/`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
#[serde(rename_all = "kebab-case")]
pub struct Config {
    /// A config to start from: `OWNER/REPO`, `OWNER/REPO/PATH.toml@REF` or `./PATH.toml`.
    #[schemars(with = "Option<String>")]
    pub extends: Option<Spanned<String>>,
    /// A page that every finding points to.
    #[schemars(with = "Option<String>")]
    pub help_url: Option<Spanned<String>>,
    pub preset: Option<Preset>,
    /// Levels and parameters, by rule id.
    #[schemars(with = "BTreeMap<String, RuleSetting>")]
    pub rules: BTreeMap<Spanned<String>, RuleSetting>,
    pub template: Sections,
    pub description: Reading,
    pub skip: Skip,
    pub release_notes: ReleaseNotes,
}

/// Where release notes are read, and how `prlint notes` lays them out.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct ReleaseNotes {
    /// The section that the note is in, if prlint cannot tell.
    #[schemars(with = "Option<String>")]
    pub section: Option<Spanned<String>>,
    /// What a pull request with no note gets. The default is `title` where none has a note, and else `none`.
    pub fallback: Option<Fallback>,
    /// The page's groups, in order, in place of the built-in ones.
    pub groups: Option<Vec<Group>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Fallback {
    None,
    Title,
}

/// A heading of the release page. One with neither types nor labels takes what no other does.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub title: String,
    /// A note's type, a `/kind`, or the type of a conventional title.
    #[serde(default)]
    pub types: Vec<String>,
    #[serde(default)]
    pub labels: Vec<String>,
    /// Its entries are left off the page, unless they are breaking.
    #[serde(default)]
    pub hidden: bool,
    /// Its entries stand in a fold that the reader may open.
    #[serde(default)]
    pub folded: bool,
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
#[serde(deny_unknown_fields, default, rename_all = "kebab-case")]
pub struct Sections {
    /// With false, the template's own words ask for nothing, and only this file and the directives do. The default is true.
    pub infer: Option<bool>,
    /// Makes unmet demands errors: all of them, or those of these kinds.
    pub enforce: Option<Enforce>,
    /// Boxes that must be ticked, by the start of their words.
    #[schemars(with = "Option<Vec<String>>")]
    pub required_boxes: List,
    /// Boxes that need no tick, whatever the template says.
    #[schemars(with = "Option<Vec<String>>")]
    pub optional_boxes: List,
    /// One row for each thing that is required, with its level, its condition and its help.
    #[schemars(with = "Option<Vec<RequireRow>>")]
    pub require: Option<Vec<Spanned<RequireRow>>>,
    /// Sections that must be there, with an answer.
    #[schemars(with = "Option<Vec<String>>")]
    pub required: List,
    /// Sections that may be left empty.
    #[schemars(with = "Option<Vec<String>>")]
    pub optional: List,
    /// How many boxes to tick, by section.
    #[schemars(with = "BTreeMap<String, Choose>")]
    pub checklists: BTreeMap<Spanned<String>, Choose>,
}

/// A section that must have an answer, a box that must be ticked, or a test of the whole description.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct RequireRow {
    #[schemars(with = "Option<String>")]
    pub section: Option<Spanned<String>>,
    /// The start of its words.
    #[schemars(with = "Option<String>")]
    pub r#box: Option<Spanned<String>>,
    /// A screenshot or a recording is required, and not just an answer.
    #[serde(default)]
    pub image: bool,
    /// The section and its boxes, or the box, only have to stay.
    #[serde(default)]
    pub keep: bool,
    /// The least number of the author's words. Code counts.
    pub min_words: Option<NonZeroUsize>,
    /// A regex that the answer must match, as it was typed but without comments.
    #[schemars(with = "Option<String>")]
    pub matches: Option<Spanned<String>>,
    /// The default is `error`. With `off`, nothing is asked of the section or the box, whatever the template says.
    pub severity: Option<Level>,
    /// The row holds only if all of these match.
    #[schemars(with = "Option<Many<SelectorSchema>>")]
    pub when: Option<Spanned<TomlValue>>,
    /// The row does not hold if any of these matches.
    #[schemars(with = "Option<Many<SelectorSchema>>")]
    pub unless: Option<Spanned<TomlValue>>,
    /// Tells the author what to do.
    pub help: Option<String>,
}

/// True, false, or a list of kinds.
#[derive(JsonSchema)]
#[schemars(untagged)]
pub enum Enforce {
    All(bool),
    Kinds(Vec<DemandKind>),
}

impl<'de> Deserialize<'de> for Enforce {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct FlagOrList;
        impl<'de> Visitor<'de> for FlagOrList {
            type Value = Enforce;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("true, false, or a list of kinds such as [\"box\", \"issue\"]")
            }

            fn visit_bool<E>(self, all: bool) -> Result<Enforce, E> {
                Ok(Enforce::All(all))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Enforce, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list)).map(Enforce::Kinds)
            }
        }
        deserializer.deserialize_any(FlagOrList)
    }
}

/// Pull requests that are not checked.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
#[serde(rename_all = "kebab-case")]
pub struct Skip {
    /// Those whose author is a bot. The default is true.
    pub bots: Option<bool>,
    #[schemars(with = "Option<Vec<String>>")]
    pub labels: List,
    #[schemars(with = "Option<Vec<String>>")]
    pub authors: List,
    /// Globs.
    #[schemars(with = "Option<Vec<String>>")]
    pub titles: List,
    /// Globs for the base branch.
    #[schemars(with = "Option<Vec<String>>")]
    pub branches: List,
    /// Globs for the head branch. A fork's never matches.
    #[schemars(with = "Option<Vec<String>>")]
    pub head_branches: List,
    /// GitHub's `author_association`, such as `OWNER` or `MEMBER`.
    #[schemars(with = "Option<Vec<String>>")]
    pub associations: List,
    /// Those opened before midnight UTC of this date.
    #[schemars(with = "Option<String>")]
    pub opened_before: Option<Spanned<toml::Value>>,
    /// Those that this selector matches, or any of a list of them.
    #[schemars(with = "Option<Many<SelectorSchema>>")]
    pub when: Option<Spanned<TomlValue>>,
}

/// A list that is given, even an empty one, replaces an inherited one.
pub type List = Option<Vec<Spanned<String>>>;

impl Config {
    pub fn parse(file: &SourceFile) -> Result<Self, SetupError> {
        toml::from_str(&file.text).map_err(|error| SetupError::from_toml(&error).in_file(file))
    }
}

/// A level, or a table.
#[derive(JsonSchema)]
#[schemars(untagged)]
pub enum RuleSetting {
    Level(Level),
    Table(Box<Tuning>),
}

// serde's untagged enums would lose both the spans and the reason why a value does not fit.
impl<'de> Deserialize<'de> for RuleSetting {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct LevelOrTable;
        impl<'de> Visitor<'de> for LevelOrTable {
            type Value = RuleSetting;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(
                    "\"error\", \"warning\", \"notice\", \"off\", or a table with keys such as `severity` and `params`",
                )
            }

            fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<RuleSetting, E> {
                Level::deserialize(StrDeserializer::new(text)).map(RuleSetting::Level)
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<RuleSetting, A::Error> {
                Box::deserialize(MapAccessDeserializer::new(map)).map(RuleSetting::Table)
            }
        }
        deserializer.deserialize_any(LevelOrTable)
    }
}
