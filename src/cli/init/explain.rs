//! What `prlint init` says of the template and of the config that it fitted.

use crate::facts::PullRequest;
use crate::history::Record;
use crate::history::audit::{Audit, Listed};
use crate::history::fit::{Change, FEWEST_TO_RELAX, FEWEST_TO_TIGHTEN, Fit, QuietRow, TrackRecord};
use crate::history::render::{range, share};
use crate::policy::Policy;
use crate::report::FailOn;
use crate::report::counted;
use crate::report::policy::advice_on;
use crate::text::PublicName;

pub fn templates(policy: &Policy, record: &TrackRecord) -> String {
    if policy.templates.is_empty() {
        return "There is no pull-request template, so each description's own headings are its sections.\n".to_owned();
    }
    let mut text = String::new();
    for (number, template) in policy.templates.iter().enumerate() {
        text += &format!(
            "{} has {}.\n",
            template.name.as_deref().unwrap_or_default(),
            counted(template.sections.len(), "section")
        );
        text.extend(
            template.sections.iter().map(|section| format!("  \"{}\" is {}.\n", section.name, section.explanation())),
        );
        if !template.demands().is_empty() {
            text += &format!("It makes {}.\n", counted(template.demands().len(), "demand"));
        }
        for (index, demand) in template.demands().iter().enumerate() {
            let figure = record.demands.get(&(number, index)).map(|tally| {
                format!(
                    ": {} of {} met it ({})",
                    tally.met,
                    counted(tally.applied, "pull request"),
                    share(tally.met, tally.applied)
                )
            });
            text +=
                &format!("  Line {}, {}{}.\n", demand.line + 1, template.describe(demand), figure.unwrap_or_default());
        }
    }
    if let Some((_, reason)) = policy.preset.suggestion() {
        text += &format!("{reason}, so the preset is `{}`.\n", policy.preset.name());
    }
    text
}

pub fn advice(policy: &Policy) -> String {
    let lines = policy.templates.iter().map(|template| advice_on(policy, template)).filter(|lines| !lines.is_empty());
    lines.map(|lines| format!("\n{}\n", lines.join("\n"))).collect()
}

pub fn fit(fit: &Fit) -> String {
    if fit.fitted < FEWEST_TO_RELAX {
        return format!(
            "The history holds {} to go by, too few to learn from. `--repo OWNER/NAME` reads them from GitHub.\n",
            counted(fit.fitted, "description")
        );
    }
    let lines = |is_made: bool| -> String {
        let entries = fit.entries.iter().filter(|entry| entry.is_made == is_made);
        entries.map(|entry| format!("  {}: {}.\n", in_words(&entry.change), entry.figure)).collect()
    };
    let tried = if fit.held_back == 0 { fit.fitted } else { fit.held_back };
    let [before, after] =
        [fit.before, fit.after].map(|verdicts| [verdicts.blocked, verdicts.warned].map(|count| share(count, tried)));
    let (whom, caveat) = match fit.held_back {
        0 => (
            "those".to_owned(),
            " They are too few to hold any back as a trial, so expect more of the next ones to be blocked.",
        ),
        newest => (format!("the {newest} newest, which it was not fitted on"), ""),
    };
    let mut text =
        format!("The config is fitted on {} past descriptions that say something.\n{}", fit.fitted, lines(true));
    text += &format!("Of {whom}, {} would be blocked before this config, and {} after.{caveat}\n", before[0], after[0]);
    text += &format!("Another {} would get a warning before it, and {} after.\n", before[1], after[1]);
    let open = lines(false);
    if !open.is_empty() {
        let inherited =
            if fit.head.extends.is_some() { ", and changes no key that the owner's default has" } else { "" };
        text += &format!(
            "\nThese are written as comments, for you to decide. It tightens only on {FEWEST_TO_TIGHTEN} or more descriptions{inherited}.\n{open}"
        );
    }
    text
}

/// The range that commits with no text leave open, as `prlint audit` would give it with the new config.
pub fn doubt(policy: &Policy, past: &[PullRequest], textless: usize) -> String {
    if textless == 0 {
        return String::new();
    }
    let mut audit = Audit::new(policy, FailOn::Error, Listed::None);
    past.iter().for_each(|past| audit.add(Record::of(past.clone(), "")));
    let totals = audit.finish();
    range(totals.failing, totals.judged(), textless).map(|sentence| sentence + "\n").unwrap_or_default()
}

fn in_words(change: &Change) -> String {
    match change {
        Change::Optional(name) => format!("\"{name}\" becomes optional"),
        Change::Required(name) => format!("\"{name}\" becomes required"),
        Change::Enforce(kind) => format!("Demands of the kind `{}` are enforced", kind.name()),
        Change::Level(id, severity) => format!("`{id}` is set to {}", severity.name()),
        Change::QuietForm { rule, param } => format!("The `{param}` of `{rule}` becomes a notice"),
        Change::Quiet(QuietRow { key, name, .. }) => format!("The {key} \"{name}\" becomes a notice"),
    }
}
