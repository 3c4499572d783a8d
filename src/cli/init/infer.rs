//! What a repository's template and history suggest for its config, and why.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use crate::description::Description;
use crate::description::pull_request::PullRequest;
use crate::history::Record;
use crate::history::render::share;
use crate::host::git;
use crate::lint;
use crate::markdown::Document;
use crate::node::{Lines, Subject};
use crate::policy::Policy;
use crate::report::counted;
use crate::rule::{Condition, Preset, Severity};

/// Older pull requests were likely written from another template.
const MOST_DESCRIPTIONS: usize = 500;
/// Fewer than this show no habit.
const FEWEST_DESCRIPTIONS: usize = 5;

pub struct Inferred {
    pub config: String,
    pub explanation: String,
}

/// The first preset that suggests itself for one of the templates.
pub fn preset(policy: &Policy) -> Preset {
    let fits = |preset: &Preset| {
        let Some(condition) = preset.suggestion().and_then(|(when, _)| Condition::compile(&when).ok()) else {
            return false;
        };
        policy.templates.iter().any(|template| {
            let (pull_request, lines) = (PullRequest::default(), Lines::default());
            Document::parse("").is_ok_and(|blank| {
                let description = Description::read(blank, template, preset.note_reader(), None);
                condition.holds(Subject {
                    pull_request: &pull_request,
                    description: &description,
                    lines: &lines,
                    settings: &[],
                    params: &[],
                })
            })
        })
    };
    Preset::all().find(fits).unwrap_or_default()
}

impl Inferred {
    pub fn new(policy: &Policy) -> Self {
        let mut explanation = explain_templates(policy);
        let habits = Habits::read(policy, &mut explanation);
        let figure =
            |count: usize| format!("{count} of {} merged pull requests ({})", habits.total, share(count, habits.total));
        let is_habit = |count: usize| habits.total >= FEWEST_DESCRIPTIONS && 2 * count > habits.total;
        let (mut optional, mut rules) = (String::new(), String::new());
        for (name, &count) in habits.empty_sections.iter().filter(|(_, count)| is_habit(**count)) {
            explanation += &format!("  \"{name}\" becomes optional: {} leave it empty.\n", figure(count));
            optional += &format!("  {}, # {} leave it empty\n", toml::Value::from(name.as_str()), figure(count));
        }
        for ((id, severity), &count) in habits.rules.iter().filter(|(_, count)| is_habit(**count)) {
            let level = if *severity == Severity::Error { "warning" } else { "off" };
            explanation += &format!("  `{id}` is set to {level}: it reports {}.\n", figure(count));
            rules += &format!("{id} = \"{level}\" # it reports {}\n", figure(count));
        }
        let or_sample = |lines: String, sample: &str| if lines.is_empty() { format!("# {sample}\n") } else { lines };
        let optional = if optional.is_empty() { optional } else { format!("optional = [\n{optional}]\n") };
        let config = format!(
            "# prlint reads the template by itself. This file holds only what the template cannot say.\n\
             preset = \"{}\"\n\n\
             [rules]\n{}\n\
             [template]\n# required = [\"A section that must not be deleted\"]\n{}\n\
             [skip]\n# Bots are skipped already.\n# labels = [\"skip-prlint\"]\n",
            policy.preset.name(),
            or_sample(rules, "RULE = \"error\", \"warning\", \"notice\" or \"off\"; `prlint rules` lists them"),
            or_sample(optional, "optional = [\"A section that may be left empty\"]"),
        );
        Self { config, explanation }
    }
}

fn explain_templates(policy: &Policy) -> String {
    if policy.templates.is_empty() {
        return "There is no pull-request template, so each description's own headings are its sections.\n".to_owned();
    }
    let mut text = String::new();
    for template in &policy.templates {
        text += &format!(
            "{} has {}.\n",
            template.name.as_deref().unwrap_or_default(),
            counted(template.sections.len(), "section")
        );
        text.extend(
            template.sections.iter().map(|prompt| format!("  \"{}\" is {}.\n", prompt.name, prompt.explanation())),
        );
    }
    if let Some((_, reason)) = policy.preset.suggestion() {
        text += &format!("{reason}, so the preset is `{}`.\n", policy.preset.name());
    }
    text
}

/// In how many merged pull requests each thing happens.
#[derive(Default)]
struct Habits {
    total: usize,
    empty_sections: BTreeMap<String, usize>,
    rules: BTreeMap<(String, Severity), usize>,
}

impl Habits {
    fn read(policy: &Policy, explanation: &mut String) -> Self {
        let mut habits = Self::default();
        let read = git::read("HEAD", &mut |record| {
            if let Record::Description(named) = record {
                habits.add(policy, &named.pull_request);
            }
            if habits.total < MOST_DESCRIPTIONS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        *explanation += &match (read, habits.total) {
            (Err(error), _) => format!("Nothing was learnt from past pull requests ({error}).\n"),
            (_, total) if total < FEWEST_DESCRIPTIONS => {
                format!("The git history holds {}, too few to learn from.\n", counted(total, "description"))
            }
            (_, total) => format!("Read the last {total} descriptions in the git history.\n"),
        };
        habits
    }

    fn add(&mut self, policy: &Policy, pull_request: &PullRequest) {
        let (Ok(description), Ok(report)) = (lint::read(policy, pull_request), lint::lint(policy, pull_request)) else {
            return;
        };
        if report.exempt.is_some() {
            return;
        }
        self.total += 1;
        let expected = description.sections.iter().filter(|section| {
            section.template_index.is_some() && !section.prompt.is_optional() && section.prompt.asks.wants_words()
        });
        let empty: BTreeSet<&String> =
            expected.filter(|section| section.answer.is_none()).map(|section| &section.prompt.name).collect();
        empty.into_iter().for_each(|name| *self.empty_sections.entry(name.clone()).or_default() += 1);
        // A finding about a section is better answered by making that one section optional.
        let others = report.findings.into_iter().filter(|finding| finding.section.is_none());
        let rules: BTreeMap<String, Severity> = others.map(|finding| (finding.rule, finding.severity)).collect();
        rules.into_iter().for_each(|rule| *self.rules.entry(rule).or_default() += 1);
    }
}
