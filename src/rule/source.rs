//! A rule's file, embedded or the repository's own, and reading it into its written form.

use std::borrow::Cow;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::Preset;
use super::written::RuleFile;
use crate::text::error::{SetupError, SourceFile};

#[derive(Clone)]
pub struct Source {
    pub id: Cow<'static, str>,
    /// `None` for a built-in.
    pub path: Option<String>,
    pub text: Cow<'static, str>,
    lexed: Option<&'static StaticToml>,
}

struct Embedded {
    id: &'static str,
    text: &'static str,
    lexed: StaticToml,
}

/// A TOML value that the build script has parsed already.
#[allow(dead_code, reason = "which kinds occur depends on the files in rules/")]
enum StaticToml {
    Text(&'static str),
    Flag(bool),
    List(&'static [StaticToml]),
    Table(&'static [(&'static str, StaticToml)]),
    /// A number, as it is typed.
    Other(&'static str),
}

static EMBEDDED: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/rules.rs"));

impl Source {
    pub fn built_in() -> impl Iterator<Item = Self> {
        EMBEDDED.iter().map(|file| Self {
            id: file.id.into(),
            path: None,
            text: file.text.into(),
            lexed: Some(&file.lexed),
        })
    }

    /// A file of the repository's, which is named by its id.
    pub fn own(file: SourceFile) -> Self {
        let name = file.name.rsplit(['/', '\\']).next().unwrap_or_default();
        let id = name.rsplit_once('.').map_or(name, |(stem, _)| stem).trim().to_lowercase();
        Self { id: id.into(), path: Some(file.name), text: file.text.into(), lexed: None }
    }

    pub fn file(&self) -> SourceFile {
        SourceFile {
            name: self.path.clone().unwrap_or_else(|| format!("rules/{}.toml", self.id)),
            text: self.text.to_string(),
        }
    }

    /// The whole file.
    pub fn written(&self) -> Result<RuleFile, SetupError> {
        toml::from_str(&self.text).map_err(|error| SetupError::from_toml(&error).in_file(&self.file()))
    }

    /// The same for a built-in, but sooner, and without its spans, `why` or examples.
    pub(super) fn abridged(&self, with_checks: bool) -> Option<RuleFile> {
        let StaticToml::Table(entries) = self.lexed? else { return None };
        let entries = entries
            .iter()
            .map(|(key, value)| (*key, if *key == "check" && !with_checks { &StaticToml::List(&[]) } else { value }));
        RuleFile::deserialize(ValueDeserializer::from(table(entries)?)).ok()
    }

    /// Whether this is a built-in that is off by default, and that `preset` leaves alone.
    pub(super) fn is_dormant(&self, preset: Preset) -> bool {
        let get = |key: &str| self.lexed?.get(key);
        matches!(get("severity"), Some(StaticToml::Text("off")))
            && get("preset").and_then(|presets| presets.get(preset.name())).is_none()
    }
}

impl StaticToml {
    fn get(&self, key: &str) -> Option<&Self> {
        let Self::Table(entries) = self else { return None };
        entries.iter().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    fn value(&self) -> Option<Spanned<DeValue<'static>>> {
        let value = match *self {
            Self::Text(text) => DeValue::String(text.into()),
            Self::Flag(flag) => DeValue::Boolean(flag),
            Self::List(items) => DeValue::Array(items.iter().map(Self::value).collect::<Option<_>>()?),
            Self::Table(entries) => return table(entries.iter().map(|(key, value)| (*key, value))),
            Self::Other(text) => return DeValue::parse(text).ok(),
        };
        Some(Spanned::new(0..0, value))
    }
}

fn table(entries: impl Iterator<Item = (&'static str, &'static StaticToml)>) -> Option<Spanned<DeValue<'static>>> {
    let mut table = DeTable::new();
    for (key, value) in entries {
        table.insert(Spanned::new(0..0, key.into()), value.value()?);
    }
    Some(Spanned::new(0..0, DeValue::Table(table)))
}
