//! A rule's file, embedded or the repository's own, and reading it into its written form.

use std::borrow::Cow;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeValue, ValueDeserializer};

use super::written::RuleFile;
use crate::mistake::{Mistake, SourceFile};

#[derive(Clone)]
pub struct Source {
    pub id: Cow<'static, str>,
    /// `None` for a built-in.
    pub path: Option<String>,
    pub text: Cow<'static, str>,
    lexed: Option<&'static Lexed>,
}

struct Embedded {
    id: &'static str,
    text: &'static str,
    lexed: Lexed,
}

/// A TOML value that the build script has parsed already.
#[allow(dead_code, reason = "which kinds occur depends on the files in rules/")]
enum Lexed {
    Text(&'static str),
    Flag(bool),
    List(&'static [Lexed]),
    Table(&'static [(&'static str, Lexed)]),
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
    pub fn written(&self) -> Result<RuleFile, Mistake> {
        toml::from_str(&self.text).map_err(|error| Mistake::from_toml(&error).in_file(&self.file()))
    }

    /// The same for a built-in, but sooner, and without its spans, `why` or examples.
    pub(super) fn abridged(&self) -> Option<RuleFile> {
        RuleFile::deserialize(ValueDeserializer::from(self.lexed?.value()?)).ok()
    }
}

impl Lexed {
    fn value(&self) -> Option<Spanned<DeValue<'static>>> {
        let value = match *self {
            Self::Text(text) => DeValue::String(text.into()),
            Self::Flag(flag) => DeValue::Boolean(flag),
            Self::List(items) => DeValue::Array(items.iter().map(Self::value).collect::<Option<_>>()?),
            Self::Table(entries) => DeValue::Table(
                entries
                    .iter()
                    .map(|(key, value)| Some((Spanned::new(0..0, (*key).into()), value.value()?)))
                    .collect::<Option<_>>()?,
            ),
            Self::Other(text) => return DeValue::parse(text).ok(),
        };
        Some(Spanned::new(0..0, value))
    }
}
