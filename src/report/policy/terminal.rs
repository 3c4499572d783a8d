//! The policy for a maintainer at a terminal.

use super::wording::{blocks, describe, levels, templates};
use crate::policy::Policy;
use crate::template::{Evidence, Template};
use crate::text::{PublicName, escape};

pub fn render(policy: &Policy) -> String {
    let mut lines: Vec<String> = Vec::new();
    if policy.templates.is_empty() {
        lines.extend([
            "There is no template, so each description's own headings are its sections.".to_owned(),
            String::new(),
        ]);
    }
    templates(policy).for_each(|template| lines.extend(of_template(policy, template)));
    lines.push(format!("Rules that are on, with the preset `{}`", policy.preset.name()));
    let width = levels(policy).map(|(rule, ..)| rule.id().len()).max().unwrap_or(0);
    lines.extend(
        levels(policy)
            .map(|(rule, severity, from)| format!("  {:width$}  {:7}  from {from}", rule.id(), severity.name())),
    );
    let exemptions = policy.exemptions();
    lines.extend([String::new(), if exemptions.is_empty() { "Nobody is exempt." } else { "Not checked" }.to_owned()]);
    lines.extend(exemptions.iter().map(|(who, from)| format!("  {who}, from {from}")));
    lines.iter().map(|line| escape::line(line) + "\n").collect()
}

fn of_template(policy: &Policy, template: &Template) -> Vec<String> {
    let name = template.name.as_deref().unwrap_or("the config");
    let mut lines = vec![format!("Sections of {name}")];
    for section in &template.sections {
        let cue = section.deciding_evidence().clue().map(|clue| format!(" [{}]", clue.id)).unwrap_or_default();
        lines.push(format!("{:5}  \"{}\" is {}{cue}", section.line + 1, section.name, section.explanation()));
    }
    if template.sections.is_empty() {
        lines.push("  none".to_owned());
    }
    lines.extend([String::new(), format!("Demands of {name}")]);
    for demand in &template.requirements {
        let cue =
            if let Evidence::Sentence { cue, .. } = demand.evidence { format!(" [{cue}]") } else { String::new() };
        let level = if blocks(policy, demand) { "enforced" } else { "not enforced" };
        lines.push(format!(
            "{:5}  {} ({}, {level})",
            demand.line + 1,
            describe(template, demand),
            demand.kind().name()
        ));
        lines.push(format!("{:7}because {}{cue}", "", demand.evidence));
    }
    if template.requirements.is_empty() {
        lines.push("  none".to_owned());
    }
    if !template.requirements.iter().all(|demand| blocks(policy, demand)) {
        lines.push(
            "  To make each unmet demand an error, put `enforce = true` under [template] in prlint.toml.".to_owned(),
        );
    }
    lines.push(String::new());
    lines
}
