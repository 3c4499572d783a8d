//! The policy as a paragraph for a contributing guide.

use super::wording::{levels, templates};
use crate::policy::Policy;
use crate::template::{Target, Template};
use crate::text::escape;

pub fn render(policy: &Policy) -> String {
    let mut text =
        "We check the description of each pull request. Say in your own words what it changes and why.".to_owned();
    for template in templates(policy) {
        let tasks = tasks(template);
        let lead = match &template.name {
            Some(name) if policy.templates.len() > 1 => format!("With the template `{name}`, please also"),
            _ => "Please also".to_owned(),
        };
        if !tasks.is_empty() {
            text += &format!(" {lead} {}.", listed(&tasks));
        }
    }
    let added =
        levels(policy).filter(|(rule, ..)| rule.source.path.is_some() || rule.is_set && rule.is_off_by_default());
    let summaries: Vec<String> = added.filter_map(|(rule, ..)| Some(rule.source.written().ok()?.summary)).collect();
    let quoted: Vec<String> =
        summaries.iter().map(|summary| format!("\"{}\"", summary.trim_end_matches('.'))).collect();
    if !quoted.is_empty() {
        text += &format!(" We also check this: {}.", listed(&quoted));
    }
    text +=
        " If the check fails, edit the description; no new commit is needed. To try it first, run `prlint body.md`.";
    let link = policy.help_url.as_ref().map(|url| format!(" There is more at <{url}>."));
    format!("{}{}\n", escape::markdown(&text), link.unwrap_or_default())
}

fn tasks(template: &Template) -> Vec<String> {
    let required =
        template.sections.iter().filter(|section| section.demands_words() && !section.evidence.is_borrowed());
    let names: Vec<String> = required.map(|section| format!("\"{}\"", section.name)).collect();
    let is_said =
        |target: &Target| matches!(*target, Target::Section { index, .. } if template.sections[index].demands_words());
    let demands =
        template.demands().iter().filter(|demand| !is_said(&demand.target)).map(|demand| template.describe(demand));
    let note = (template.note.is_some() || template.note_section().is_some()) && !template.lets_note_go();
    let note = note.then(|| "write a release note, or NONE".to_owned());
    (!names.is_empty()).then(|| format!("answer {}", names.join(", "))).into_iter().chain(note).chain(demands).collect()
}

fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{}; and {last}", most.join("; ")),
        _ => items.concat(),
    }
}
