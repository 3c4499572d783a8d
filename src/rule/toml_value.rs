//! TOML values that keep their places, for the parts of a rule that are not plain structs.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use toml::Spanned;

/// A key of a table, and its value.
pub type Entry = (Spanned<String>, Spanned<TomlValue>);
pub type Params = BTreeMap<Spanned<String>, Spanned<TomlValue>>;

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
