//! Selectors that a rule file names once, under `[selectors]`, and takes in with `use`.

use toml::Spanned;

use super::Compiler;
use super::matcher::entries;
use crate::rule::toml_value::{Entry, Params, TomlValue};
use crate::text::error::SetupError;

pub(super) const USE: &str = "use";
const MOST_LEVELS: usize = 8;
/// Tables in all named selectors together, once each `use` is written out.
const MOST_TABLES: usize = 500;

impl<'a> Compiler<'a> {
    pub(super) fn declare_selectors(&mut self, selectors: &'a Params) -> Result<(), SetupError> {
        self.selectors = Some(selectors);
        let mut budget = MOST_TABLES;
        selectors
            .values()
            .try_for_each(|selector| entries(selector).and_then(|_| self.measure(selector, 0, &mut budget)))
    }

    /// The keys of a selector, after those of the one that it uses.
    pub(super) fn keys<'t>(&'t self, selector: &'t Spanned<TomlValue>) -> Result<Vec<&'t Entry>, SetupError> {
        let own = entries(selector)?;
        let mut keys = match own.iter().find(|(key, _)| key.get_ref() == USE) {
            Some((_, name)) => self.keys(self.named(name)?)?,
            None => Vec::with_capacity(own.len()),
        };
        keys.extend(own.iter().filter(|(key, _)| key.get_ref() != USE));
        Ok(keys)
    }

    pub(super) fn named(&self, name: &Spanned<TomlValue>) -> Result<&'a Spanned<TomlValue>, SetupError> {
        let (text, declared) = (self.string(name)?, self.selectors.into_iter().flatten());
        let found = declared.clone().find(|(key, _)| key.get_ref() == text).map(|(_, selector)| selector);
        found.ok_or_else(|| {
            SetupError::unknown("selector", text, declared.map(|(key, _)| key.get_ref().as_str())).at(name.span())
        })
    }

    /// Refuses selectors that would never end, or grow too large, when written out.
    fn measure(&self, value: &Spanned<TomlValue>, level: usize, budget: &mut usize) -> Result<(), SetupError> {
        let entries = match value.get_ref() {
            TomlValue::List(items) => return items.iter().try_for_each(|item| self.measure(item, level, budget)),
            TomlValue::Table(entries) => entries,
            TomlValue::Text(_) | TomlValue::Number(_) | TomlValue::Flag(_) => return Ok(()),
        };
        let too_large =
            || SetupError::new(format!("the named selectors have more than {MOST_TABLES} tables when written out"));
        *budget = budget.checked_sub(1).ok_or_else(|| too_large().at(value.span()))?;
        entries.iter().try_for_each(|(key, value)| match key.get_ref().as_str() {
            USE if level == MOST_LEVELS => {
                Err(SetupError::new(format!("this selector uses itself, or others more than {MOST_LEVELS} deep"))
                    .at(value.span()))
            }
            USE => self.measure(self.named(value)?, level + 1, budget),
            _ => self.measure(value, level, budget),
        })
    }
}
