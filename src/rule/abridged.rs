//! A built-in rule's written form, without its spans, `why` or examples.
//!
//! It is read without serde, which took a third of a run on one description. The tests load each
//! built-in through serde too, which refuses any key that this would pass over.

use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};
use toml::Spanned;

use super::embedded::StaticToml;
use super::toml_value::{Many, Params, TomlValue};
use super::written::{Check, Edit, RuleFile};

impl StaticToml {
    /// Without `with_checks`, only what lists the rule.
    pub fn rule_file(&self, with_checks: bool) -> Option<RuleFile> {
        let body = if with_checks { self } else { &Self::Table(&[]) };
        Some(RuleFile {
            summary: self.text("summary")?.into_inner(),
            why: None,
            severity: self.named("severity"),
            replaces: false,
            yields_to: self.items("yields-to").iter().map(Self::string).collect::<Option<_>>()?,
            exclusive: self.is_set("exclusive"),
            init: self.named("init").unwrap_or_default(),
            params: body.entries("params")?,
            selectors: body.entries("selectors")?,
            preset: Default::default(),
            when: body.get("when").and_then(Self::tree),
            unless: body.get("unless").and_then(Self::tree),
            check: body.items("check").iter().map(|check| check.check().map(unspanned)).collect::<Option<_>>()?,
            example: Vec::new(),
        })
    }

    fn check(&self) -> Option<Check> {
        let edit = |edit: &Self| {
            Some(Edit {
                replace: edit.text("replace")?,
                at: edit.text("at"),
                each: edit.get("each").and_then(Self::tree),
                own_line: edit.is_set("own-line"),
                safety: edit.named("safety"),
            })
        };
        let [when, unless, forbid, require] =
            ["when", "unless", "forbid", "require"].map(|key| self.get(key).and_then(Self::tree));
        let [at, label, help, note] = ["at", "label", "help", "note"].map(|key| self.text(key));
        let edits: Vec<Edit> = self.items("fix").iter().map(edit).collect::<Option<_>>()?;
        Some(Check {
            message: self.text("message")?,
            severity: self.named("severity"),
            todo: self.named("todo").unwrap_or_default(),
            fix: (!edits.is_empty()).then(|| unspanned(Many(edits))),
            when,
            unless,
            forbid,
            require,
            at,
            label,
            help,
            note,
        })
    }

    fn tree(&self) -> Option<Spanned<TomlValue>> {
        Some(unspanned(match *self {
            Self::Text(text) => TomlValue::Text(text.to_owned()),
            Self::Flag(flag) => TomlValue::Flag(flag),
            Self::Other(number) => TomlValue::Number(number.parse().ok()?),
            Self::List(items) => TomlValue::List(items.iter().filter_map(Self::tree).collect()),
            Self::Table(entries) => {
                let mut table = Vec::with_capacity(entries.len());
                for (key, value) in entries {
                    table.push((unspanned((*key).to_owned()), value.tree()?));
                }
                TomlValue::Table(table)
            }
        }))
    }

    fn entries(&self, key: &str) -> Option<Params> {
        let Some(Self::Table(entries)) = self.get(key) else { return Some(Params::new()) };
        entries.iter().map(|(key, value)| Some((unspanned((*key).to_owned()), value.tree()?))).collect()
    }

    /// The items of a list, or a value as a list of one.
    fn items(&self, key: &str) -> &[Self] {
        match self.get(key) {
            Some(Self::List(items)) => items,
            other => other.map_or(&[], std::slice::from_ref),
        }
    }

    fn string(&self) -> Option<Spanned<String>> {
        if let Self::Text(text) = self { Some(unspanned((*text).to_owned())) } else { None }
    }

    fn text(&self, key: &str) -> Option<Spanned<String>> {
        self.get(key)?.string()
    }

    fn is_set(&self, key: &str) -> bool {
        matches!(self.get(key), Some(Self::Flag(true)))
    }

    fn named<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let Self::Text(name) = self.get(key)? else { return None };
        T::deserialize(StrDeserializer::<Error>::new(name)).ok()
    }
}

fn unspanned<T>(value: T) -> Spanned<T> {
    Spanned::new(0..0, value)
}
