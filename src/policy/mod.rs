//! Merges config, rule files, templates and flags into a [`Policy`], which is checked once.

pub mod discover;
pub mod extends;
mod layers;
mod names;
pub mod origins;
mod rows;
mod rules;
mod skip;
mod sources;
pub mod written;

pub use sources::{BaseConfig, Offer, Sources};

use crate::description::{NoteReader, ReadOptions};
use crate::markdown::Document;
use crate::rule::{Condition, Level, PatternBudget, Preset, Rule};
use crate::template::{self, DemandKind, Template};
use crate::text::error::{SetupError, SourceFile};
use crate::text::limits::ALL_TEMPLATES_BYTES;
use layers::Layers;
use skip::Skip;
use written::{Fallback, Group};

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
    /// Stands in where none applies. With no template at all, it has any sections that config declares.
    pub no_template: Template,
    offer: Offer,
    /// The nearest first.
    pub configs: Vec<SourceFile>,
    pub help_url: Option<String>,
    pub skip: Skip,
    pub note_fallback: Option<Fallback>,
    /// `None` for the built-in groups.
    pub note_groups: Option<Vec<Group>>,
    pub preset: Preset,
    note_reader: NoteReader,
    count_generated: bool,
    /// The ids of the rules that were turned on by name.
    pub settings: Vec<String>,
    /// The kinds of demand that are errors when they are not met.
    pub enforced: Vec<DemandKind>,
    /// The condition of each row of `[[template.require]]` that has one.
    pub conditions: Vec<Condition>,
}

impl Policy {
    pub fn load(sources: Sources, overrides: &Overrides) -> Result<Self, SetupError> {
        let (layers, budget) = (Layers::parse(&sources)?, PatternBudget::default());
        let preset =
            overrides.preset.or(layers.get(|config| config.preset).map(|(preset, _)| preset)).unwrap_or_default();
        let folders = sources
            .base_configs
            .into_iter()
            .rev()
            .map(|base_config| base_config.rules)
            .chain([sources.rules, sources.given_rules]);
        let rules = rules::load(folders, &layers, preset, &overrides.levels, &budget)?;
        Self::new(rules, (&sources.templates, sources.offer), layers, preset, &budget)
    }

    /// Just these rules and templates. The config's `[rules]` has no say.
    pub fn of(rules: Vec<Rule>, sources: &Sources, preset: Preset) -> Result<Self, SetupError> {
        Self::new(
            rules,
            (&sources.templates, sources.offer),
            Layers::parse(sources)?,
            preset,
            &PatternBudget::default(),
        )
    }

    fn new(
        rules: Vec<Rule>,
        (files, offer): (&[SourceFile], Offer),
        layers: Layers,
        preset: Preset,
        budget: &PatternBudget,
    ) -> Result<Self, SetupError> {
        if files.iter().map(|file| file.text.len()).sum::<usize>() > ALL_TEMPLATES_BYTES {
            return Err(SetupError::new(format!(
                "the templates together are longer than the limit of {ALL_TEMPLATES_BYTES} bytes"
            )));
        }
        let mut templates: Vec<Template> = files.iter().map(read_template).collect::<Result<_, _>>()?;
        let folder = files.first().map(|first| first.name.rsplit_once('/').map_or("", |(folder, _)| folder));
        templates.push(folder.map(|folder| Template::blank(folder, &templates)).unwrap_or_default());
        let conditions = rows::apply(&layers, &mut templates, budget)?;
        let enforced = rows::enforced(&layers, preset);
        templates.iter_mut().for_each(|template| template.set_levels(&enforced));
        let no_template = templates.pop().unwrap_or_default();
        Ok(Self {
            settings: rules
                .iter()
                .filter(|rule| rule.is_set && rule.severity.is_some())
                .map(|rule| rule.id().to_owned())
                .collect(),
            help_url: help_url(&layers)?,
            skip: Skip::new(&layers, budget)?,
            note_fallback: layers.get(|config| config.release_notes.fallback).map(|(fallback, _)| fallback),
            note_groups: layers.get(|config| config.release_notes.groups.clone()).map(|(groups, _)| groups),
            note_reader: preset.note_reader(),
            count_generated: layers.get(|config| config.description.count_generated).is_some_and(|(counts, _)| counts),
            configs: layers.0.into_iter().map(|layer| layer.file).collect(),
            rules,
            templates,
            no_template,
            offer,
            preset,
            enforced,
            conditions,
        })
    }

    /// `opened-before` spares the pull requests that were open when a policy began, and so all of history.
    pub fn for_history(mut self) -> Self {
        self.skip.opened_before = None;
        self
    }

    /// The template that a description was written from. Nobody is held to one that they never saw.
    pub fn template_for(&self, document: &Document<'_>) -> &Template {
        let closest = template::closest(&self.templates, document);
        let is_offered = self.offer == Offer::Any || self.templates.len() == 1 && self.offer == Offer::First;
        let fallback = self.templates.first().filter(|_| self.offer == Offer::First);
        closest
            .filter(|template| is_offered || template.is_resembled_by(document))
            .or(fallback)
            .unwrap_or(&self.no_template)
    }

    /// Each kind of pull request that is not checked, with the file that says so.
    pub fn exemptions(&self) -> Vec<(String, String)> {
        let settings = origins::origins(&self.configs);
        let with_file = |(key, what): (&str, String)| {
            (what, settings.get(&format!("skip.{key}")).map_or("default", |(_, file)| file).to_owned())
        };
        self.skip.exemptions().into_iter().map(with_file).collect()
    }

    pub fn read_options<'a>(&self, host: Option<&'a str>) -> ReadOptions<'a> {
        ReadOptions { note_reader: self.note_reader, count_generated: self.count_generated, host }
    }

    pub fn rule(&self, id: &str) -> Result<&Rule, SetupError> {
        let rule = self.rules.iter().find(|rule| rule.id().eq_ignore_ascii_case(id.trim()));
        rule.ok_or_else(|| SetupError::unknown("rule", id, self.rules.iter().map(Rule::id)))
    }
}

/// An empty one takes back what a base config gave.
fn help_url(layers: &Layers) -> Result<Option<String>, SetupError> {
    let Some((written, layer)) = layers.get(|config| config.help_url.as_ref()) else { return Ok(None) };
    let url = written.get_ref().trim();
    let is_plain = !url.contains(|c: char| c.is_whitespace() || c.is_control() || "<>".contains(c));
    if url.is_empty() || is_plain && (url.starts_with("https://") || url.starts_with("http://")) {
        return Ok(Some(url.to_owned()).filter(|url| !url.is_empty()));
    }
    Err(SetupError::new("`help-url` takes an address that starts with https:// and has no spaces")
        .at(written.span())
        .in_file(&layer.file))
}

fn read_template(file: &SourceFile) -> Result<Template, SetupError> {
    let document = Document::parse(&file.text)
        .map_err(|exceeded| SetupError::new(format!("cannot use {}: {exceeded}", file.name)))?;
    Template::read(&file.name, document).map_err(|error| error.in_file(file))
}
