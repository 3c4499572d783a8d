//! Gathers the built-in rules and the repository's own, and gives each its settings.

use std::collections::BTreeMap;

use super::layers::Layers;
use super::written::{Config, RuleSetting};
use crate::rule::{Level, PatternBudget, Preset, Rule, RuleOptions, Source};
use crate::text::error::{SetupError, SourceFile};

/// A file takes the place of one of its id in an earlier folder.
pub(super) fn load(
    folders: impl Iterator<Item = Vec<SourceFile>>,
    layers: &Layers,
    preset: Preset,
    levels: &[(String, Level)],
    budget: &PatternBudget,
) -> Result<Vec<Rule>, SetupError> {
    let mut sources: BTreeMap<String, Source> =
        Source::built_in().map(|source| (source.id.to_string(), source)).collect();
    for folder in folders {
        let mut own: BTreeMap<String, Source> = BTreeMap::new();
        for source in folder.into_iter().map(SourceFile::normalized).map(Source::own) {
            check_id(&source)?;
            if let Some(other) = own.insert(source.id.to_string(), source.clone()) {
                return Err(
                    SetupError::new(format!("{} has the same rule id", other.file().name)).in_file(&source.file())
                );
            }
        }
        sources.append(&mut own);
    }
    let unknown = |id: &str| SetupError::unknown("rule", id, sources.keys().map(String::as_str));
    if let Some((id, layer)) = layers.get(|config| config.rules.keys().find(|id| !sources.contains_key(id.get_ref()))) {
        return Err(unknown(id.get_ref()).at(id.span()).in_file(&layer.file));
    }
    if let Some((id, _)) = levels.iter().find(|(id, _)| !sources.contains_key(id)) {
        return Err(unknown(id));
    }
    let compile = |(id, source): (String, Source)| {
        let (mut level, mut tunings) = (None, Vec::new());
        for layer in layers.0.iter().rev() {
            match layer.config.rules.get(id.as_str()) {
                Some(RuleSetting::Level(own)) => level = Some(*own),
                Some(RuleSetting::Table(tuning)) => {
                    level = tuning.severity.or(level);
                    tunings.push((&**tuning, &layer.file));
                }
                None => {}
            }
        }
        let flag = levels.iter().rfind(|(named, _)| *named == id).map(|(_, level)| *level);
        let sets_level = |config: &Config| match config.rules.get(id.as_str())? {
            RuleSetting::Level(level) => Some(*level),
            RuleSetting::Table(tuning) => tuning.severity,
        };
        let level_from =
            flag.map(|_| "--rule".to_owned()).or_else(|| Some(layers.get(sets_level)?.1.file.name.clone()));
        let mut rule = Rule::compile(
            source,
            RuleOptions { preset, level: flag.or(level), tunings: &tunings, budget: Some(budget) },
        )?;
        rule.level_from = level_from;
        check_replacement(&rule).map(|()| rule)
    };
    let rules = sources.into_iter().map(compile).collect::<Result<Vec<Rule>, SetupError>>()?;
    // A built-in may name a rule that is gone, so that deleting one file breaks no other.
    rules.iter().filter(|rule| rule.source.path.is_some()).try_for_each(|rule| check_yields(rule, &rules))?;
    Ok(rules)
}

fn check_id(source: &Source) -> Result<(), SetupError> {
    if !source.id.is_empty() && source.id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)) {
        return Ok(());
    }
    let error = SetupError::new("a rule's id is its file's name, which may have only letters, digits, `-` and `_`");
    Err(error.help("rename the file, as in `missing-rollout-plan.toml`").in_file(&source.file()))
}

/// A file takes the place of the built-in of its id in any case. `replaces` only asserts that there is one.
fn check_replacement(rule: &Rule) -> Result<(), SetupError> {
    if !rule.replaces || Source::built_in().any(|source| source.id == rule.id()) {
        return Ok(());
    }
    let (built_in, at) = (Vec::from_iter(Source::built_in()), rule.source.text.find("replaces").unwrap_or(0));
    let error = SetupError::unknown("built-in rule to replace", rule.id(), built_in.iter().map(|source| &*source.id));
    Err(error.at(at..at + "replaces".len()).in_file(&rule.source.file()))
}

fn check_yields(rule: &Rule, rules: &[Rule]) -> Result<(), SetupError> {
    let find = |id: &str| rules.iter().find(|rule| rule.id() == id);
    for named in &rule.yields_to {
        let at_name = |error: SetupError| error.at(named.span()).in_file(&rule.source.file());
        let mut reached = vec![
            find(named.get_ref())
                .ok_or_else(|| at_name(SetupError::unknown("rule", named.get_ref(), rules.iter().map(Rule::id))))?,
        ];
        let mut next = 0;
        while let Some(&other) = reached.get(next) {
            if other.id() == rule.id() {
                let error = SetupError::new(format!(
                    "this makes a cycle: through `{}`, `{}` yields to itself",
                    named.get_ref(),
                    rule.id()
                ));
                return Err(at_name(error.help("let only the less specific rule yield")));
            }
            for further in other.yields_to.iter().filter_map(|id| find(id.get_ref())) {
                if reached.iter().all(|seen| seen.id() != further.id()) {
                    reached.push(further);
                }
            }
            next += 1;
        }
    }
    Ok(())
}
