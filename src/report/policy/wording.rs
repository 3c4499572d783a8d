//! The parts of a policy in words, which each format shares.

use crate::lint::with_blank_subject;
use crate::policy::Policy;
use crate::rule::{Rule, Severity};
use crate::template::{Choose, Requirement, Target, Template, Trigger, Wants};
use crate::text::escape;

/// What an author has to do to meet a demand, as in `tick "I agree"`.
pub fn describe(template: &Template, demand: &Requirement) -> String {
    let section = |index: usize| format!("\"{}\"", escape::shorten(&template.sections[index].name));
    let item = |index: usize| format!("\"{}\"", escape::shorten(&template.boxes[index].text));
    let task = match &demand.target {
        Target::Template => "use the template".to_owned(),
        Target::Section { index, wants: Wants::Presence } => format!("keep the section {}", section(*index)),
        Target::Section { index, wants: Wants::Answer } => format!("answer {}", section(*index)),
        Target::Section { index, wants: Wants::Words } => format!("give details under {}", section(*index)),
        Target::Box { index, wants_tick, .. } => {
            format!("{} {}", if *wants_tick { "tick" } else { "keep the box" }, item(*index))
        }
        Target::Choice { section: place, boxes, choose } => {
            let count = match choose {
                Choose::All => "every box",
                Choose::Any => "at least one box",
                Choose::One => "exactly one box",
            };
            let list = place.map(|index| format!(" under {}", section(index)));
            let list = list.or(boxes.first().map(|&index| format!(" of the list that starts with {}", item(index))));
            format!("tick {count}{}", list.unwrap_or_default())
        }
        Target::Issue { may_disclaim: true } => "link an issue, or say that there is none".to_owned(),
        Target::Issue { may_disclaim: false } => "link an issue".to_owned(),
        Target::Title => "write the title as `type: what changed`".to_owned(),
        Target::Screenshot { .. } => "attach a screenshot or a recording".to_owned(),
    };
    match &demand.trigger {
        None => task,
        Some(Trigger::Ticked(index)) => format!("{task}, if {} is ticked", item(*index)),
        Some(Trigger::Yes(index)) => format!("{task}, if the answer to {} is yes", section(*index)),
        Some(Trigger::Label(name)) => format!("{task}, if the pull request has the label `{name}`"),
        Some(Trigger::Folder(folder)) => format!("{task}, if a file in `{folder}` changes"),
        Some(Trigger::Config(_)) => format!("{task}, where the config's condition holds"),
    }
}

/// Whether not meeting the demand is an error.
pub(super) fn blocks(policy: &Policy, demand: &Requirement) -> bool {
    demand.is_declared() || policy.enforced.contains(&demand.kind())
}

/// The templates, or else what stands in for one if config declares anything.
pub(super) fn templates(policy: &Policy) -> impl Iterator<Item = &Template> {
    policy.templates.iter().chain(Some(&policy.no_template).filter(|stand_in| !stand_in.requirements.is_empty()))
}

/// Each rule that is on, with its level and where that comes from.
pub(super) fn levels(policy: &Policy) -> impl Iterator<Item = (&Rule, Severity, String)> {
    policy.rules.iter().filter_map(|rule| {
        let Some(severity) = rule.severity else {
            let woken = |template: &Template| {
                Some((
                    with_blank_subject(policy, template, |subject| rule.woken_level(subject))??,
                    template.name.clone(),
                ))
            };
            let (severity, file) = templates(policy).filter_map(woken).max()?;
            return Some((rule, severity, file.unwrap_or_else(|| "config".to_owned())));
        };
        let preset = rule.is_set.then(|| format!("preset {}", policy.preset.name()));
        let from = rule.level_from.clone().or(preset).or_else(|| rule.source.path.clone());
        Some((rule, severity, from.unwrap_or_else(|| "default".to_owned())))
    })
}
