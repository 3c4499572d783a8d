//! Turns config's `[template]` table into rows, and applies them to the templates.

use rustc_hash::FxHashSet;
use strum::VariantArray;
use toml::Spanned;

use super::layers::{Layer, Layers};
use super::names::Names;
use super::written::{Config, Enforce, List, RequireRow};
use crate::rule::{Condition, Level, PatternBudget, Preset, regex};
use crate::template::{DemandKind, Evidence, Requirement, Row, Spot, Target, Template, TextTest, Trigger, Wants};
use crate::text::error::SetupError;

pub(super) fn enforced(layers: &Layers, preset: Preset) -> Vec<DemandKind> {
    match layers.get(|config| config.template.enforce.as_ref()) {
        None if preset.enforces_demands() => DemandKind::VARIANTS.to_vec(),
        Some((Enforce::All(true), _)) => DemandKind::VARIANTS.to_vec(),
        Some((Enforce::Kinds(kinds), _)) => kinds.clone(),
        Some((Enforce::All(false), _)) | None => Vec::new(),
    }
}

/// The last of `templates` is what stands in where none applies. The result has the rows' conditions, in the order
/// that their triggers count them.
pub(super) fn apply(
    layers: &Layers,
    templates: &mut [Template],
    budget: &PatternBudget,
) -> Result<Vec<Condition>, SetupError> {
    if layers.get(|config| config.template.infer).is_some_and(|(infers, _)| !infers) {
        templates.iter_mut().for_each(Template::forget_guesses);
    }
    let (count, written) = (templates.len(), layers.get(|config| config.template.require.as_ref()));
    // A name is a section of the stand-in only where there is no template at all.
    let names = Names::new(&mut templates[..count.saturating_sub(1).max(1)]);
    let mut reader = Reader {
        names,
        budget,
        rows: (0..count).map(|_| Vec::new()).collect(),
        conditions: Vec::new(),
        patterns: Vec::new(),
    };
    // The nearer file goes last, so that it wins where both name one thing.
    for layer in layers.0.iter().rev() {
        if let Some((rows, _)) = written.filter(|(_, own)| std::ptr::eq(*own, layer)) {
            rows.iter().filter(|row| is_off(row)).try_for_each(|row| reader.row(row, layer))?;
        }
        reader.short_forms(layers, layer)?;
    }
    if let Some((rows, layer)) = written {
        rows.iter().filter(|row| !is_off(row)).try_for_each(|row| reader.row(row, layer))?;
    }
    if let Some((name, layer)) = layers.get(|config| config.release_notes.section.as_ref()) {
        for (number, index) in reader.names.sections(name, layer)? {
            reader.names.templates[number].declared_note_section = Some(index);
        }
    }
    let Reader { rows, conditions, patterns, .. } = reader;
    for (template, rows) in templates.iter_mut().zip(rows) {
        template.patterns.clone_from(&patterns);
        template.declare(rows);
    }
    Ok(conditions)
}

struct Reader<'a> {
    names: Names<'a>,
    budget: &'a PatternBudget,
    /// For each template.
    rows: Vec<Vec<Row>>,
    conditions: Vec<Condition>,
    patterns: Vec<regex::Regex>,
}

impl Reader<'_> {
    fn short_forms(&mut self, layers: &Layers, layer: &Layer) -> Result<(), SetupError> {
        let require = |target: Target| Row::Require(Requirement::new(target, None, Evidence::Config, 0));
        let [optional, required] =
            lists(layers, layer, [|config| &config.template.optional, |config| &config.template.required])?;
        for (name, is_required) in
            optional.iter().map(|name| (name, false)).chain(required.iter().map(|name| (name, true)))
        {
            for (number, index) in self.names.sections(name, layer)? {
                let target = Target::Section { index, wants: Wants::Answer };
                self.rows[number].push(if is_required { require(target) } else { Row::Waive(Spot::Section(index)) });
            }
        }
        for (name, &choose) in &layer.config.template.checklists {
            for (number, index) in self.names.sections(name, layer)? {
                let boxes = self.names.templates[number].boxes_in(index).collect();
                let choice = require(Target::Choice { section: Some(index), boxes, choose });
                self.rows[number].extend([Row::Waive(Spot::ChoiceIn(index)), choice]);
            }
        }
        let [optional, required] =
            lists(layers, layer, [|config| &config.template.optional_boxes, |config| &config.template.required_boxes])?;
        for (name, is_required) in
            optional.iter().map(|name| (name, false)).chain(required.iter().map(|name| (name, true)))
        {
            for (number, index) in self.names.boxes(name, layer)? {
                let target = Target::Box { index, wants: Wants::Answer, may_waive: false };
                self.rows[number].push(if is_required { require(target) } else { Row::Waive(Spot::Box(index)) });
            }
        }
        Ok(())
    }

    fn row(&mut self, written: &Spanned<RequireRow>, layer: &Layer) -> Result<(), SetupError> {
        let (row, at_row) = (written.get_ref(), |error: SetupError| error.at(written.span()).in_file(&layer.file));
        check(row).map_err(at_row)?;
        let (mut trigger, mut tests) =
            (None, Vec::from_iter(row.min_words.map(|least| TextTest::MinWords(least.get()))));
        if row.when.is_some() || row.unless.is_some() {
            trigger = Some(Trigger::Config(self.conditions.len()));
            self.conditions
                .push(Condition::compile(row.when.as_ref(), row.unless.as_ref(), self.budget).map_err(at_row)?);
        }
        if let Some(pattern) = &row.matches {
            tests.push(TextTest::Matches(self.patterns.len()));
            self.patterns
                .push(regex(pattern.get_ref(), self.budget).map_err(|error| at_row(error.at(pattern.span())))?);
        }
        let level = row.severity.unwrap_or(Level::Error);
        let help = row
            .help
            .as_ref()
            .map(|help| help.split_whitespace().collect::<Vec<_>>().join(" "))
            .filter(|help| !help.is_empty());
        let require = |target: Target| {
            let requirement = Requirement::new(target, trigger.clone(), Evidence::Config, 0);
            Row::Require(Requirement { unmet: level, absent: level, help: help.clone(), ..requirement })
        };
        if let Some(name) = &row.r#box {
            for (number, index) in self.names.boxes(name, layer)? {
                match level {
                    Level::Off => self.rows[number].extend([Spot::Box(index), Spot::ChoiceWith(index)].map(Row::Waive)),
                    _ => self.rows[number].push(require(Target::Box {
                        index,
                        wants: if row.keep { Wants::Presence } else { Wants::Answer },
                        may_waive: false,
                    })),
                }
            }
            return Ok(());
        }
        let places: Vec<(usize, Option<usize>)> = match &row.section {
            Some(name) => {
                self.names.sections(name, layer)?.into_iter().map(|(number, index)| (number, Some(index))).collect()
            }
            None => (0..self.rows.len()).map(|number| (number, None)).collect(),
        };
        for (number, section) in places {
            let rows = &mut self.rows[number];
            match (level, section) {
                (Level::Off, _) if row.image => rows.push(Row::Waive(Spot::Picture)),
                (Level::Off, Some(index)) => rows.extend([Spot::Section(index), Spot::BoxesOf(index)].map(Row::Waive)),
                (Level::Off, None) => {}
                (_, Some(index)) if row.keep => {
                    let boxes = self.names.templates[number].boxes_in(index);
                    rows.push(require(Target::Section { index, wants: Wants::Presence }));
                    rows.extend(
                        boxes.map(|index| require(Target::Box { index, wants: Wants::Presence, may_waive: false })),
                    );
                }
                (_, Some(index)) if !row.image || !tests.is_empty() => {
                    rows.push(require(Target::Section { index, wants: Wants::Answer }))
                }
                _ => {}
            }
            if level != Level::Off {
                rows.extend(tests.iter().map(|&test| require(Target::Text { section, test })));
                if row.image {
                    rows.push(require(Target::Screenshot { section, may_excuse: true }));
                }
            }
        }
        Ok(())
    }
}

fn is_off(row: &Spanned<RequireRow>) -> bool {
    row.get_ref().severity == Some(Level::Off)
}

/// Refuses a row whose keys do not go together.
fn check(row: &RequireRow) -> Result<(), SetupError> {
    let is_on_text = row.image || row.min_words.is_some() || row.matches.is_some();
    let (message, help) = match (&row.section, &row.r#box) {
        (Some(_), Some(_)) => ("this names both a section and a box", "write a row for each"),
        (None, Some(_)) if is_on_text => (
            "a box has no answer to test",
            "`min-words`, `matches` and `image` go with a `section`, or alone for the whole description",
        ),
        (None, None) if !is_on_text || row.keep => (
            "this names neither a section nor a box",
            "give it a `section` or a `box`; only `min-words`, `matches` and `image` can stand alone",
        ),
        _ if row.severity == Some(Level::Off) && (row.when.is_some() || row.unless.is_some()) => (
            "a row that is `off` takes no condition",
            "to ask for it on some pull requests only, keep this row without the condition, and add another with it",
        ),
        _ => return Ok(()),
    };
    Err(SetupError::new(message).help(help))
}

/// The optional names and the required ones, of those lists that `layer` decides.
fn lists<'l>(
    layers: &'l Layers,
    layer: &Layer,
    keys: [fn(&Config) -> &List; 2],
) -> Result<[&'l [Spanned<String>]; 2], SetupError> {
    let own = |key: fn(&Config) -> &List| {
        layers.get(|config| key(config).as_deref()).filter(|(_, own)| std::ptr::eq(*own, layer))
    };
    let [optional, required] = keys.map(|key| own(key).map_or(&[][..], |(names, _)| names));
    let folded = |name: &Spanned<String>| name.get_ref().trim().to_lowercase();
    let waived: FxHashSet<String> = optional.iter().map(folded).collect();
    match required.iter().find(|name| waived.contains(&folded(name))) {
        Some(name) => Err(SetupError::new(format!("`{}` is both required and optional", name.get_ref()))
            .at(name.span())
            .in_file(&layer.file)),
        None => Ok([optional, required]),
    }
}
