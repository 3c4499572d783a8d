//! A rule's file, embedded or the repository's own, and reading it into its written form.

use std::borrow::Cow;

use super::embedded::{Embedded, RULES};
use super::preset::Preset;
use super::written::RuleFile;
use crate::text::error::{SetupError, SourceFile};

#[derive(Clone)]
pub struct Source {
    pub id: Cow<'static, str>,
    /// `None` for a built-in.
    pub path: Option<String>,
    pub text: Cow<'static, str>,
    embedded: Option<&'static Embedded>,
}

impl Source {
    pub fn built_in() -> impl Iterator<Item = Self> {
        RULES.iter().map(|file| Self { id: file.id.into(), path: None, text: file.text.into(), embedded: Some(file) })
    }

    /// A file of the repository's, which is named by its id.
    pub fn own(file: SourceFile) -> Self {
        let name = file.name.rsplit(['/', '\\']).next().unwrap_or_default();
        let id = name.rsplit_once('.').map_or(name, |(stem, _)| stem).trim().to_lowercase();
        Self { id: id.into(), path: Some(file.name), text: file.text.into(), embedded: None }
    }

    pub fn file(&self) -> SourceFile {
        SourceFile {
            name: self.path.clone().unwrap_or_else(|| format!("rules/{}.toml", self.id)),
            text: self.text.to_string(),
        }
    }

    /// The whole file.
    pub fn written(&self) -> Result<RuleFile, SetupError> {
        self.parse(&self.text)
    }

    /// What is needed to run the rule. A built-in's examples are left unread.
    pub(super) fn definition(&self) -> Result<RuleFile, SetupError> {
        self.parse(self.embedded.map_or(&self.text, |file| file.definition))
    }

    /// Whether this is a built-in that is off by default, and that `preset` leaves alone.
    pub(super) fn is_dormant(&self, preset: Preset) -> bool {
        self.embedded.is_some_and(|file| file.is_dormant) && preset.setting(&self.id).is_none()
    }

    /// A user's rule says what each preset changes in it. For a built-in, the presets say so.
    fn parse(&self, text: &str) -> Result<RuleFile, SetupError> {
        let mut written: RuleFile =
            toml::from_str(text).map_err(|error| SetupError::from_toml(&error).in_file(&self.file()))?;
        let presets = Preset::all().filter(|_| self.embedded.is_some());
        written.preset.extend(presets.filter_map(|preset| Some((preset, preset.setting(&self.id)?.clone()))));
        Ok(written)
    }
}
