//! The value of an attribute.

use crate::facts::UnknownFact;
use crate::markdown::Text;

pub enum Value<'a> {
    Text(Text<'a>),
    List(&'a [String]),
    Number(u64),
    Flag(bool),
    /// This node has no such thing, as a reference may have no keyword.
    Absent,
    Unknown(UnknownFact),
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(Text::detached(text))
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Self::Text(Text::detached(text))
    }
}

impl From<bool> for Value<'_> {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<Result<bool, UnknownFact>> for Value<'_> {
    fn from(known: Result<bool, UnknownFact>) -> Self {
        known.map_or_else(Self::Unknown, Self::Flag)
    }
}

impl From<usize> for Value<'_> {
    fn from(number: usize) -> Self {
        Self::Number(number as u64)
    }
}

impl<T: Into<Self>> From<Option<T>> for Value<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Absent, Into::into)
    }
}

impl Value<'_> {
    /// As a message shows it.
    pub fn into_string(self) -> String {
        match self {
            Self::Text(text) => text.string.into_owned(),
            Self::List(items) => items.join(", "),
            Self::Number(number) => number.to_string(),
            Self::Flag(flag) => flag.to_string(),
            Self::Absent | Self::Unknown(_) => String::new(),
        }
    }
}
