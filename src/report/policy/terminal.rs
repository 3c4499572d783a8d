//! The policy for a maintainer at a terminal.

use super::wording::{DEFAULT, Judged, by_section, judged, level_name, levels, templates};
use crate::lint::{Advice, advice};
use crate::policy::Policy;
use crate::report::counted;
use crate::rule::Severity;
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
    let (plain, chosen): (Vec<_>, Vec<_>) = levels(policy).partition(|(.., from)| from == DEFAULT);
    let width = chosen.iter().map(|(rule, ..)| rule.id().len()).max().unwrap_or(0);
    lines.extend(
        chosen
            .iter()
            .map(|(rule, severity, from)| format!("  {:width$}  {:7}  from {from}", rule.id(), severity.name())),
    );
    lines.push(format!("  {} at the default level, which `prlint rules` lists", counted(plain.len(), "rule")));
    let exemptions = policy.exemptions();
    lines.extend([String::new(), if exemptions.is_empty() { "Nobody is exempt." } else { "Not checked" }.to_owned()]);
    lines.extend(exemptions.iter().map(|(who, from)| format!("  {who}, from {from}")));
    lines.iter().map(|line| escape::line(line) + "\n").collect()
}

fn of_template(policy: &Policy, template: &Template) -> Vec<String> {
    let name = template.name.as_deref().unwrap_or("the config");
    if !template.others.is_empty() {
        return vec![format!("{name} only leads to other templates: {}.", template.others.join(", ")), String::new()];
    }
    let judged = judged(policy, template);
    let cue = |evidence: &Evidence| evidence.cue().map(|cue| format!(" [{cue}]")).unwrap_or_default();
    let take_back = |one: &Judged<'_>| {
        let (_, rule) = one.reported.filter(|_| !one.requirement.is_declared())?;
        Some(format!("{:16}take it back with {}", "", template.take_back(one.requirement, rule)))
    };
    let mut lines = vec![format!("Sections of {name}, by line, with the level of leaving each empty")];
    for (section, one) in template.sections.iter().zip(by_section(template, &judged)) {
        let (level, cue) = (level_name(one.and_then(Judged::severity)), cue(section.deciding_evidence()));
        lines.push(format!(
            "{:5}  {level:7}  \"{}\" is {}{cue}",
            section.line + 1,
            section.name,
            section.explanation()
        ));
        lines.extend(one.and_then(take_back));
    }
    if template.sections.is_empty() {
        lines.push("  none".to_owned());
    }
    lines.extend([String::new(), format!("Demands of {name}, by line, with the level of breaking each")]);
    let demands = &judged[..template.demands().len()];
    for one in demands {
        let (demand, level) = (one.requirement, level_name(one.severity()));
        lines.push(format!(
            "{:5}  {level:7}  {} ({})",
            demand.line + 1,
            template.describe(demand),
            demand.kind().name()
        ));
        lines.push(format!("{:16}because {}{}", "", demand.evidence, cue(&demand.evidence)));
        lines.extend(take_back(one));
    }
    if demands.is_empty() {
        lines.push("  none".to_owned());
    }
    let would_rise = |one: &Judged<'_>| {
        one.severity() == Some(Severity::Warning)
            && !one.requirement.is_declared()
            && !policy.enforced.contains(&one.requirement.kind())
    };
    if demands.iter().any(would_rise) {
        lines.push(
            "  To make each unmet demand an error, put `enforce = true` under [template] in prlint.toml.".to_owned(),
        );
    }
    lines.push(String::new());
    let advice = advice_on(policy, template);
    let gap = (!advice.is_empty()).then(String::new);
    lines.into_iter().chain(advice).chain(gap).collect()
}

/// The lines still have to be escaped.
pub fn advice_on(policy: &Policy, template: &Template) -> Vec<String> {
    let mut lines = Vec::new();
    for Advice { id, line, message, help } in advice(policy, template) {
        lines.push(format!("{line:5}  {message} [{id}]"));
        lines.extend(
            help.lines()
                .enumerate()
                .map(|(index, text)| format!("{:indent$}{text}", "", indent = if index == 0 { 7 } else { 11 })),
        );
    }
    let title =
        format!("Advice on {}, with the line that each is about", template.name.as_deref().unwrap_or("the config"));
    (!lines.is_empty()).then_some(title).into_iter().chain(lines).collect()
}
