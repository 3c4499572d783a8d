//! A rule file as people write it. The doc comments here are the JSON Schema's descriptions.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use toml::Spanned;

use super::schema::{ParamSchema, SelectorSchema};
use super::{Level, Preset, Safety, Severity};
use crate::description::pull_request::{IssueState, ParentNote};

/// A key of a table, and its value.
pub type Entry = (Spanned<String>, Spanned<TomlValue>);
pub type Params = BTreeMap<Spanned<String>, Spanned<TomlValue>>;

/// A prlint rule. The file's name, without `.toml`, is the rule's id.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct RuleFile {
    /// What a good description does, in one line.
    pub summary: String,
    /// What goes wrong otherwise.
    pub why: Option<String>,
    /// The level when no preset or config sets one. The default is `error`.
    pub severity: Option<Level>,
    /// Takes the place of the built-in rule of the same name.
    #[serde(default)]
    pub replaces: bool,
    /// Rules whose finding in the same node, or on the whole body, drops this one's.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub yields_to: Vec<Spanned<String>>,
    /// A finding of this rule drops every other on the description that is no more severe.
    #[serde(default)]
    pub exclusive: bool,
    /// Values that config may change, used as `{param.NAME}`.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, ParamSchema>")]
    pub params: Params,
    /// What each preset changes.
    #[serde(default)]
    pub preset: BTreeMap<Preset, Setting>,
    /// Every check applies only if all of these match.
    #[schemars(with = "Option<Many<SelectorSchema>>")]
    pub when: Option<Spanned<TomlValue>>,
    /// No check applies if any of these matches.
    #[schemars(with = "Option<Many<SelectorSchema>>")]
    pub unless: Option<Spanned<TomlValue>>,
    #[schemars(with = "Vec<Check>")]
    pub check: Vec<Spanned<Check>>,
    #[serde(default)]
    #[schemars(with = "Vec<Example>")]
    pub example: Vec<Spanned<Example>>,
}

/// A rule's level and parameters.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Setting {
    pub severity: Option<Level>,
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, ParamSchema>")]
    pub params: Params,
}

/// One test of a pull request. It has either `forbid` or `require`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Check {
    /// Applies only if all of these match.
    #[schemars(with = "Option<Many<SelectorSchema>>")]
    pub when: Option<Spanned<TomlValue>>,
    /// Does not apply if any of these matches.
    #[schemars(with = "Option<Many<SelectorSchema>>")]
    pub unless: Option<Spanned<TomlValue>>,
    /// Each match is a finding.
    #[schemars(with = "Option<SelectorSchema>")]
    pub forbid: Option<Spanned<TomlValue>>,
    /// Too few matches, or too many, is a finding.
    #[schemars(with = "Option<SelectorSchema>")]
    pub require: Option<Spanned<TomlValue>>,
    /// The part, attribute or capture that the finding points at.
    #[schemars(with = "Option<String>")]
    pub at: Option<Spanned<String>>,
    /// What is wrong.
    #[schemars(with = "String")]
    pub message: Spanned<String>,
    /// A few words to stand beside the underlined text.
    #[schemars(with = "Option<String>")]
    pub label: Option<Spanned<String>>,
    /// What to do. Any lines after the first are shown as text to type.
    #[schemars(with = "Option<String>")]
    pub help: Option<Spanned<String>>,
    /// In place of the rule's own, unless a preset or config sets one.
    pub severity: Option<Severity>,
    /// One edit, or several that are made together.
    #[schemars(with = "Option<Many<Edit>>")]
    pub fix: Option<Spanned<Many<Edit>>>,
}

/// One replacement.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Edit {
    /// The new text. Replacing whole lines with nothing deletes them.
    #[schemars(with = "String")]
    pub replace: Spanned<String>,
    /// The part, attribute or capture to replace. The default is what the finding points at.
    #[schemars(with = "Option<String>")]
    pub at: Option<Spanned<String>>,
    /// Replaces each of these in the node instead.
    #[schemars(with = "Option<SelectorSchema>")]
    pub each: Option<Spanned<TomlValue>>,
    /// Breaks the line before and after the new text, where something else shares it.
    #[serde(default)]
    pub own_line: bool,
    /// A fix is safe only if all its edits say so.
    pub safety: Option<Safety>,
}

/// Descriptions that test the rule and show what it means.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Example {
    /// The rule must report each of these.
    #[serde(default)]
    pub bad: Many<String>,
    /// The rule must pass each of these.
    #[serde(default)]
    pub good: Many<String>,
    /// What the fixes make of each `bad`.
    #[serde(default)]
    pub fixed: Many<String>,
    /// The template's text. The default is no template.
    pub template: Option<String>,
    pub title: Option<String>,
    pub author: Option<String>,
    /// The default is `main`, which is also the default branch.
    pub base: Option<String>,
    #[serde(default)]
    pub labels: Vec<String>,
    #[serde(default)]
    pub changed_files: Vec<String>,
    pub preset: Option<Preset>,
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, ParamSchema>")]
    pub params: Params,
    /// What GitHub would say of each number.
    #[serde(default)]
    pub issues: BTreeMap<u64, IssueState>,
    /// The release note of each of a cherry pick's parents.
    #[serde(default)]
    pub parents: BTreeMap<u64, ParentNote>,
}

/// One value, or a list of them.
pub struct Many<T>(pub Vec<T>);

impl<T> Default for Many<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

// serde's untagged enums would lose both the spans and the reason why a value does not fit.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for Many<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer, StrDeserializer};
        struct OneOrList<T>(std::marker::PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for OneOrList<T> {
            type Value = Vec<T>;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("a string, a table or a list")
            }

            fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<Vec<T>, E> {
                Ok(vec![T::deserialize(StrDeserializer::new(text))?])
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Vec<T>, A::Error> {
                Ok(vec![T::deserialize(MapAccessDeserializer::new(map))?])
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<T>, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list))
            }
        }
        deserializer.deserialize_any(OneOrList(std::marker::PhantomData)).map(Self)
    }
}

/// Any TOML value, with the place of everything in it. Selectors are written in these, since
/// their keys depend on their node.
#[derive(Clone, Debug)]
pub enum TomlValue {
    Text(String),
    Number(i64),
    Flag(bool),
    List(Vec<Spanned<TomlValue>>),
    Table(Vec<Entry>),
}

impl TomlValue {
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Text(_) => "a string",
            Self::Number(_) => "a number",
            Self::Flag(_) => "true or false",
            Self::List(_) => "a list",
            Self::Table(_) => "a table",
        }
    }

    /// Its strings, numbers and flags, as text.
    pub fn leaves(&self) -> Vec<String> {
        match self {
            Self::Text(text) => vec![text.clone()],
            Self::Number(number) => vec![number.to_string()],
            Self::Flag(flag) => vec![flag.to_string()],
            Self::List(items) => items.iter().flat_map(|item| item.get_ref().leaves()).collect(),
            Self::Table(entries) => entries.iter().flat_map(|(_, value)| value.get_ref().leaves()).collect(),
        }
    }
}

/// As it is typed in TOML.
impl fmt::Display for TomlValue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => write!(formatter, "{}", toml::Value::from(text.as_str())),
            Self::List(items) => write!(
                formatter,
                "[{}]",
                items.iter().map(|item| item.get_ref().to_string()).collect::<Vec<_>>().join(", ")
            ),
            Self::Number(_) | Self::Flag(_) | Self::Table(_) => formatter.write_str(&self.leaves().join(", ")),
        }
    }
}

impl<'de> Deserialize<'de> for TomlValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Any;
        impl<'de> Visitor<'de> for Any {
            type Value = TomlValue;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("a string, a whole number, true, false, a list or a table")
            }

            fn visit_str<E>(self, text: &str) -> Result<TomlValue, E> {
                Ok(TomlValue::Text(text.to_owned()))
            }

            fn visit_i64<E>(self, number: i64) -> Result<TomlValue, E> {
                Ok(TomlValue::Number(number))
            }

            fn visit_bool<E>(self, flag: bool) -> Result<TomlValue, E> {
                Ok(TomlValue::Flag(flag))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<TomlValue, A::Error> {
                std::iter::from_fn(|| list.next_element().transpose()).collect::<Result<_, _>>().map(TomlValue::List)
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<TomlValue, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(TomlValue::Table)
            }
        }
        deserializer.deserialize_any(Any)
    }
}
