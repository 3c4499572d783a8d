//! Merges config, rule files, templates and flags into a [`Policy`], which is checked once.

pub mod discover;
mod rules;
mod sections;
mod skip;
pub mod written;

use crate::description::{NoteReader, ReadOptions};
use crate::markdown::Document;
use crate::rule::{Level, Preset, Rule};
use crate::template::Template;
use crate::text::error::{SetupError, SourceFile};
use skip::Skip;
use written::Config;

/// The files that make up a policy, wherever they were read from.
#[derive(Clone, Default)]
pub struct Sources {
    pub config: Option<SourceFile>,
    pub rules: Vec<SourceFile>,
    pub templates: Vec<SourceFile>,
}

impl Sources {
    /// These, with each part that they lack taken from `other`.
    pub fn or(self, other: Self) -> Self {
        let either = |own: Vec<SourceFile>, other: Vec<SourceFile>| if own.is_empty() { other } else { own };
        Self {
            config: self.config.or(other.config),
            rules: either(self.rules, other.rules),
            templates: either(self.templates, other.templates),
        }
    }
}

/// What flags and action inputs choose over the config.
#[derive(Clone, Default)]
pub struct Overrides {
    pub preset: Option<Preset>,
    pub levels: Vec<(String, Level)>,
}

pub struct Policy {
    /// Every rule, on or off, by id.
    pub rules: Vec<Rule>,
    /// Empty when the repository has none.
    pub templates: Vec<Template>,
    /// Stands in then, with any sections that config declares.
    pub no_template: Template,
    pub skip: Skip,
    pub preset: Preset,
    note_reader: NoteReader,
    count_generated: bool,
    /// The ids of the rules that were turned on by name.
    pub settings: Vec<String>,
}

impl Policy {
    pub fn load(sources: Sources, overrides: &Overrides) -> Result<Self, SetupError> {
        let file = sources.config.unwrap_or_default().normalized();
        let in_config = |error: SetupError| error.in_file(&file);
        let config: Config = toml::from_str(&file.text).map_err(|error| in_config(SetupError::from_toml(&error)))?;
        let preset = overrides.preset.or(config.preset).unwrap_or_default();
        let rules = rules::load(sources.rules, (&config, &file), preset, &overrides.levels)?;
        let mut policy = Self::of(rules, &sources.templates, preset)?;
        let templates = if policy.templates.is_empty() {
            std::slice::from_mut(&mut policy.no_template)
        } else {
            &mut policy.templates
        };
        sections::apply(&config.template, templates).map_err(in_config)?;
        policy.skip = Skip::new(config.skip).map_err(in_config)?;
        policy.count_generated = config.description.count_generated.unwrap_or(false);
        Ok(policy)
    }

    /// Just these rules and templates, with no config.
    pub fn of(rules: Vec<Rule>, templates: &[SourceFile], preset: Preset) -> Result<Self, SetupError> {
        Ok(Self {
            settings: rules
                .iter()
                .filter(|rule| rule.is_set && rule.severity.is_some())
                .map(|rule| rule.id().to_owned())
                .collect(),
            templates: templates.iter().map(read_template).collect::<Result<_, _>>()?,
            no_template: Template::default(),
            skip: Skip::default(),
            note_reader: preset.note_reader(),
            count_generated: false,
            rules,
            preset,
        })
    }

    pub fn read_options<'a>(&self, host: Option<&'a str>) -> ReadOptions<'a> {
        ReadOptions { note_reader: self.note_reader, count_generated: self.count_generated, host }
    }

    pub fn rule(&self, id: &str) -> Result<&Rule, SetupError> {
        let rule = self.rules.iter().find(|rule| rule.id().eq_ignore_ascii_case(id.trim()));
        rule.ok_or_else(|| SetupError::unknown("rule", id, self.rules.iter().map(Rule::id)))
    }
}

fn read_template(file: &SourceFile) -> Result<Template, SetupError> {
    let document = Document::parse(&file.text)
        .map_err(|exceeded| SetupError::new(format!("cannot use {}: {exceeded}", file.name)))?;
    Template::read(&file.name, &document).map_err(|error| error.in_file(file))
}
