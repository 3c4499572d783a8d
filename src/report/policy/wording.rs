//! The parts of a policy in words, which each format shares.

use std::collections::BTreeSet;

use crate::lint::requirement_levels;
use crate::policy::Policy;
use crate::report::counted;
use crate::rule::{Rule, Severity};
use crate::template::{Choose, Requirement, Target, Template, TextTest, Trigger, Wants};
use crate::text::escape;

/// What an author has to do to meet a demand, as in `tick "I agree"`.
pub fn describe(template: &Template, demand: &Requirement) -> String {
    let section = |index: usize| format!("\"{}\"", escape::shorten(&template.sections[index].name));
    let item = |index: usize| format!("\"{}\"", escape::shorten(&template.boxes[index].text));
    let task = match &demand.target {
        Target::Template => "use the template".to_owned(),
        Target::Heading(_) => "write something under each heading".to_owned(),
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
        Target::Text { section: place, test } => {
            let place =
                place.map_or_else(|| "in the description".to_owned(), |index| format!("under {}", section(index)));
            match *test {
                TextTest::MinWords(least) => format!("write at least {} {place}", counted(least, "word")),
                TextTest::Matches(index) => {
                    format!("write something {place} that matches `{}`", template.patterns[index])
                }
            }
        }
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

/// One requirement, with what the rules make of it.
pub struct Judged<'a> {
    pub requirement: &'a Requirement,
    /// Its severity when it is left blank or unmet, and the rule that reports it.
    pub reported: Option<(Severity, &'a str)>,
}

impl Judged<'_> {
    pub fn severity(&self) -> Option<Severity> {
        self.reported.map(|(severity, _)| severity)
    }
}

pub fn judged<'a>(policy: &'a Policy, template: &'a Template) -> Vec<Judged<'a>> {
    let pairs = template.requirements.iter().zip(requirement_levels(policy, template));
    pairs.map(|(requirement, reported)| Judged { requirement, reported }).collect()
}

/// For each section, the requirement that decides how severe it is to leave that section blank on any pull request.
pub fn by_section<'j, 'a>(template: &Template, judged: &'j [Judged<'a>]) -> Vec<Option<&'j Judged<'a>>> {
    let mut firmest: Vec<Option<&Judged<'_>>> = vec![None; template.sections.len()];
    for one in judged.iter().filter(|one| one.requirement.trigger.is_none()) {
        if let Target::Section { index, wants: Wants::Answer } = one.requirement.target
            && one.severity() > firmest[index].and_then(Judged::severity)
        {
            firmest[index] = Some(one);
        }
    }
    firmest
}

pub(super) fn level_name(severity: Option<Severity>) -> &'static str {
    severity.map_or("off", Severity::name)
}

/// The templates, or else what stands in for one if config declares anything.
pub(super) fn templates(policy: &Policy) -> impl Iterator<Item = &Template> {
    let is_shown = policy.templates.is_empty() && !policy.no_template.requirements.is_empty();
    policy.templates.iter().chain(is_shown.then_some(&policy.no_template))
}

/// Each rule that is on, with its level and where that comes from.
pub(super) fn levels(policy: &Policy) -> impl Iterator<Item = (&Rule, Severity, String)> {
    let woken: BTreeSet<(Severity, &str, Option<&String>)> = templates(policy)
        .flat_map(|template| {
            requirement_levels(policy, template)
                .into_iter()
                .flatten()
                .map(|(severity, rule)| (severity, rule, template.name.as_ref()))
        })
        .collect();
    policy.rules.iter().filter_map(move |rule| {
        let Some(severity) = rule.severity else {
            let &(severity, _, file) = woken.iter().rfind(|(_, id, _)| *id == rule.id())?;
            return Some((rule, severity, file.map_or("config", String::as_str).to_owned()));
        };
        let preset = rule.is_set.then(|| format!("preset {}", policy.preset.name()));
        let from = rule.level_from.clone().or(preset).or_else(|| rule.source.path.clone());
        Some((rule, severity, from.unwrap_or_else(|| "default".to_owned())))
    })
}
