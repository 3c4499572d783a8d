//! The rules and presets under `rules/`, as the build script embedded them.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(super) struct Embedded {
    pub id: &'static str,
    pub text: &'static str,
    pub lexed: StaticToml,
}

/// A TOML value that the build script has parsed already.
#[allow(dead_code, reason = "which kinds occur depends on the files in rules/")]
pub(super) enum StaticToml {
    Text(&'static str),
    Flag(bool),
    List(&'static [StaticToml]),
    Table(&'static [(&'static str, StaticToml)]),
    /// A number, as it is typed.
    Other(&'static str),
}

pub(super) static RULES: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/rules.rs"));

pub(super) static PRESETS: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/presets.rs"));

impl StaticToml {
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Self::Table(entries) = self else { return None };
        entries.iter().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    pub fn value(&self) -> Option<Spanned<DeValue<'static>>> {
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
