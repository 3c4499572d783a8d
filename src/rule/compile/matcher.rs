//! Compiles matchers.

use toml::Spanned;

use super::Compiler;
use crate::language::Phrases;
use crate::markdown::Document;
use crate::node::Type;
use crate::rule::fold::fold;
use crate::rule::pattern::{Pattern, glob_set};
use crate::rule::selector::{Matcher, PhrasePlace, Where};
use crate::rule::toml_value::{Entry, TomlValue};
use crate::text::PublicName;
use crate::text::error::SetupError;

const TEXT_KEYS: [&str; 10] =
    ["regex", "captures", "list", "at", "contains", "starts-with", "ends-with", "glob", "in", "not"];
const NUMBER_KEYS: [&str; 4] = ["min", "max", "in", "not"];

impl Compiler<'_> {
    pub fn matcher(&self, written: &Spanned<TomlValue>, target: Type) -> Result<Matcher, SetupError> {
        let matcher = match (self.resolve(written)?, target) {
            (TomlValue::Flag(flag), Type::Flag) => Ok(Matcher::Flag(*flag)),
            (other, Type::Flag) => Err(mismatch("true or false", other)),
            (TomlValue::Table(entries), _) => self.table(entries, target),
            (_, Type::Number) => self
                .items(written)?
                .iter()
                .map(|item| self.number(item))
                .collect::<Result<_, _>>()
                .map(Matcher::Numbers),
            (_, Type::Text | Type::Heading | Type::Path | Type::OneOf(_)) => {
                self.strings(written, target).map(|strings| whole(strings, target))
            }
        };
        matcher.map_err(|error| error.at(written.span()))
    }

    pub fn number(&self, written: &Spanned<TomlValue>) -> Result<u64, SetupError> {
        match self.resolve(written)? {
            TomlValue::Number(number) => {
                u64::try_from(*number).map_err(|_| SetupError::new("this cannot be negative").at(written.span()))
            }
            other => Err(mismatch("a number", other).at(written.span())),
        }
    }

    pub fn string<'t>(&'t self, written: &'t Spanned<TomlValue>) -> Result<&'t str, SetupError> {
        match self.resolve(written)? {
            TomlValue::Text(text) => Ok(text),
            other => Err(mismatch("a string", other).at(written.span())),
        }
    }

    fn strings(&self, written: &Spanned<TomlValue>, value_type: Type) -> Result<Vec<String>, SetupError> {
        let string = |item: &Spanned<TomlValue>| match (self.string(item)?.trim(), value_type) {
            (text, Type::OneOf(valid)) if !valid.iter().any(|valid| valid.eq_ignore_ascii_case(text)) => {
                Err(SetupError::unknown("value", text, valid.iter().copied()).at(item.span()))
            }
            (text, _) => Ok(text.to_owned()),
        };
        self.items(written)?.iter().map(string).collect()
    }

    fn table(&self, entries: &[Entry], target: Type) -> Result<Matcher, SetupError> {
        let valid: &[&str] = if target == Type::Number { &NUMBER_KEYS } else { &TEXT_KEYS };
        let entry = |name: &str| entries.iter().find(|(key, _)| key.get_ref() == name).map(|(_, value)| value);
        let mut all = Vec::new();
        for (key, value) in entries {
            let texts = || self.items(value)?.iter().map(|item| self.string(item)).collect::<Result<Vec<&str>, _>>();
            let holds = |place: Where| Ok(Matcher::Holds(place, texts()?.into_iter().map(fold).collect()));
            let matcher = match key.get_ref().as_str() {
                name if !valid.contains(&name) => {
                    Err(SetupError::unknown("matcher", name, valid.iter().copied()).at(key.span()))
                }
                "captures" if entry("regex").is_some() => continue,
                "captures" => Err(SetupError::new("`captures` needs a `regex` beside it").at(key.span())),
                "regex" => self.regex(value, entry("captures")),
                "at" if entry("list").is_some() => continue,
                "at" => Err(SetupError::new("`at` needs a `list` beside it").at(key.span())),
                "list" => self.phrase(value, entry("at")),
                "contains" => holds(Where::Anywhere),
                "starts-with" => holds(Where::Start),
                "ends-with" => holds(Where::End),
                "glob" => glob_set(texts()?, target == Type::Path, self.budget).map(Matcher::Glob),
                "min" => self.number(value).map(Matcher::Min),
                "max" => self.number(value).map(Matcher::Max),
                "in" => {
                    self.attribute_of(value).map(|(selector, attribute)| Matcher::In(Box::new(selector), attribute))
                }
                _ => self.matcher(value, target).map(|inner| Matcher::Not(Box::new(inner))),
            };
            all.push(matcher.map_err(|error| error.at(value.span()))?);
        }
        if all.is_empty() {
            return Err(
                SetupError::new("this matcher is empty").help(format!("give it one of `{}`", valid.join("`, `")))
            );
        }
        all.sort_by_key(Matcher::cost);
        Ok(<[Matcher; 1]>::try_from(all).map_or_else(Matcher::All, |[only]| only))
    }

    fn phrase(&self, list: &Spanned<TomlValue>, at: Option<&Spanned<TomlValue>>) -> Result<Matcher, SetupError> {
        let name = self.string(list)?;
        let phrases = Phrases::named(name)
            .ok_or_else(|| SetupError::unknown("list", name, Phrases::names().map(|name| name as &str)))?;
        let place = |written: &Spanned<TomlValue>| {
            let name = self.string(written)?;
            name.parse()
                .map_err(|_| SetupError::unknown("place", name, PhrasePlace::NAMES.iter().copied()).at(written.span()))
        };
        Ok(Matcher::Phrase(phrases, at.map_or(Ok(PhrasePlace::Anywhere), place)?))
    }

    fn regex(
        &self,
        written: &Spanned<TomlValue>,
        captures: Option<&Spanned<TomlValue>>,
    ) -> Result<Matcher, SetupError> {
        let with_param = |source: String, (name, value): (&&str, &&TomlValue)| {
            source.replace(&format!("{{param.{name}}}"), &value.leaves().join("|"))
        };
        let source = self.params.iter().fold(self.string(written)?.to_owned(), with_param);
        let pattern = Pattern::new(&source, Some(self.budget).filter(|_| !self.lazily))?;

        let capture = |(name, matcher): &Entry| {
            if !pattern.captures().any(|capture| capture == name.get_ref()) {
                return Err(SetupError::unknown("capture", name.get_ref(), pattern.captures()).at(name.span()));
            }
            Ok((name.get_ref().clone(), self.matcher(matcher, Type::Text)?))
        };
        let captures =
            captures.map(entries).transpose()?.unwrap_or_default().iter().map(capture).collect::<Result<_, _>>()?;
        Ok(Matcher::Regex(pattern, captures))
    }
}

fn whole(strings: Vec<String>, target: Type) -> Matcher {
    if target != Type::Heading {
        return Matcher::Is(strings);
    }
    let keys = strings
        .iter()
        .filter_map(|name| Document::parse(name).ok().map(|document| document.key(document.whole())))
        .collect();
    Matcher::Named(strings, keys)
}

pub(super) fn entries(written: &Spanned<TomlValue>) -> Result<&[Entry], SetupError> {
    match written.get_ref() {
        TomlValue::Table(entries) => Ok(entries),
        other => Err(mismatch("a table", other).at(written.span())),
    }
}

fn mismatch(expected: &str, found: &TomlValue) -> SetupError {
    SetupError::new(format!("expected {expected}, found {}", found.type_name()))
}
