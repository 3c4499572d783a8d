//! A rule's page in the manual, made from its file. `prlint explain` prints the same.

use super::toml_value::Params;
use super::written::{Example, RuleFile};
use super::{Level, Severity, Source};
use crate::text::error::SetupError;
use crate::text::{PublicName, escape};

impl Source {
    /// Markdown that also reads well in a terminal.
    pub fn manual(&self) -> Result<String, SetupError> {
        let rule = self.written()?;
        let mut page = format!("## {}\n\n{}.", self.id, rule.summary.trim_end_matches('.'));
        page.extend(rule.why.iter().map(|why| format!(" {}", why.trim())));
        page += &format!("\n\n{}\n\n", levels(&rule));
        page.extend(rule.example.iter().map(|example| show(example.get_ref())));
        Ok(escape::lines(&page))
    }

    /// The lines of config that would change it.
    pub fn sample_config(&self) -> Result<String, SetupError> {
        let rule = self.written()?;
        let level = if rule.severity == Some(Level::Off) { "error" } else { "off" };
        let setting = if rule.params.is_empty() {
            format!("\"{level}\"")
        } else {
            format!("{{ severity = \"error\", params = {{ {} }} }}", assignments(&rule.params))
        };
        Ok(escape::fenced("toml", &format!("[rules]\n{} = {setting}", self.id)))
    }
}

fn levels(rule: &RuleFile) -> String {
    let default = rule.severity.unwrap_or(Level::Error);
    let mut facts = vec![format!("Default: {}.", default.name())];
    for (preset, setting) in &rule.preset {
        facts.extend(
            setting
                .severity
                .filter(|level| *level != default)
                .map(|level| format!("Preset `{}`: {}.", preset.name(), level.name())),
        );
        if !setting.params.is_empty() {
            facts.push(format!("Preset `{}`: `{}`.", preset.name(), assignments(&setting.params)));
        }
    }
    if !rule.params.is_empty() {
        facts.push(format!("Parameters: `{}`.", assignments(&rule.params)));
    }
    if rule.check.iter().any(|check| check.get_ref().fix.is_some()) {
        facts.push("It offers a fix.".to_owned());
    }
    facts.join(" ")
}

fn assignments(params: &Params) -> String {
    params
        .iter()
        .map(|(name, value)| format!("{} = {}", name.get_ref(), value.get_ref()))
        .collect::<Vec<_>>()
        .join(", ")
}

fn show(example: &Example) -> String {
    let named = |what: &str, value: &str| format!("{what} `{value}`");
    let mut context: Vec<String> = Vec::new();
    context.extend(example.preset.map(|preset| named("preset", preset.name())));
    if !example.params.is_empty() {
        context.push(named("parameters", &assignments(&example.params)));
    }
    context.extend(
        [
            ("title", &example.title),
            ("author", &example.author),
            ("base", &example.base),
            ("head", &example.head),
            ("association", &example.association),
        ]
        .into_iter()
        .filter_map(|(what, value)| Some(named(what, value.as_ref()?))),
    );
    context.extend(example.labels.iter().map(|label| named("label", label)));
    context.extend(example.changed_files.iter().map(|path| named("changed file", path)));
    context.extend(example.issues.iter().map(|(number, state)| format!("`#{number}` {}", state.name())));
    context.extend(
        example.parents.iter().map(|(number, note)| format!("the note of `#{number}` being `{}`", note.name())),
    );
    if example.template.is_some() {
        context.push("this template".to_owned());
    }
    if example.config.is_some() {
        context.push("this config".to_owned());
    }
    let mut rows: Vec<(&str, &str)> = example.template.iter().map(|template| ("template", template.as_str())).collect();
    rows.extend(example.config.as_deref().map(|config| ("config", config)));
    for (index, bad) in example.bad.0.iter().enumerate() {
        rows.push((example.severity.map_or("bad", Severity::name), bad));
        rows.extend(example.fixed.0.get(index).map(|fixed| ("fixed", fixed.as_str())));
    }
    rows.extend(example.good.0.iter().map(|good| ("good", good.as_str())));
    let row = |(label, text): (&str, &str)| {
        let lines = text.trim_end().split('\n').enumerate();
        lines
            .map(|(index, line)| {
                format!("{:>8} | {line}", if index == 0 { label } else { "" }).trim_end().to_owned() + "\n"
            })
            .collect::<String>()
    };
    let lead = if context.is_empty() { String::new() } else { format!("With {}:\n\n", context.join(", ")) };
    format!("{lead}{}\n", escape::fenced("text", &rows.into_iter().map(row).collect::<String>()))
}
