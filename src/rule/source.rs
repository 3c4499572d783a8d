//! A rule's file, embedded or the repository's own, and reading it into its written form.

use std::borrow::Cow;

use super::embedded::{RULES, StaticToml};
use super::preset::Preset;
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

impl Source {
    pub fn built_in() -> impl Iterator<Item = Self> {
        RULES.iter().map(|file| Self {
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
        let written =
            toml::from_str(&self.text).map_err(|error| SetupError::from_toml(&error).in_file(&self.file()))?;
        Ok(self.with_presets(written, Preset::all()))
    }

    /// A user's rule says what each preset changes in it. For a built-in, the presets say so.
    fn with_presets(&self, mut written: RuleFile, presets: impl IntoIterator<Item = Preset>) -> RuleFile {
        let presets = presets.into_iter().filter(|_| self.path.is_none());
        written.preset.extend(presets.filter_map(|preset| Some((preset, preset.setting(&self.id)?))));
        written
    }

    /// The same for a built-in, but sooner, and without its spans, `why` or examples.
    pub(super) fn abridged(&self, preset: Preset, with_checks: bool) -> Option<RuleFile> {
        Some(self.with_presets(self.lexed?.rule_file(with_checks)?, [preset]))
    }

    /// Whether this is a built-in that is off by default, and that `preset` leaves alone.
    pub(super) fn is_dormant(&self, preset: Preset) -> bool {
        matches!(self.lexed.and_then(|file| file.get("severity")), Some(StaticToml::Text("off")))
            && !preset.mentions(&self.id)
    }
}
