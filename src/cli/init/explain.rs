//! What `prlint init` says of the template and of the config that it fitted.

use crate::history::fit::{Change, FEWEST_TO_RELAX, Fit, TrackRecord};
use crate::history::render::share;
use crate::policy::Policy;
use crate::report::counted;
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

pub fn fit(fit: &Fit) -> String {
    if fit.fitted < FEWEST_TO_RELAX {
        return format!(
            "The history holds {} to go by, too few to learn from. `--repo OWNER/NAME` reads them from GitHub.\n",
            counted(fit.fitted, "description")
        );
    }
    let change = |(change, figure): &(Change, String)| match change {
        Change::Optional(name) => format!("  \"{name}\" becomes optional: {figure}.\n"),
        Change::Required(name) => format!("  \"{name}\" becomes required: {figure}.\n"),
        Change::Enforce(kind) => format!("  Demands of the kind `{}` are enforced: {figure}.\n", kind.name()),
        Change::Level(id, severity) => format!("  `{id}` is set to {}: {figure}.\n", severity.name()),
    };
    let tried = if fit.held_back == 0 { fit.fitted } else { fit.held_back };
    let [before, after] = [fit.blocked_before, fit.blocked_after].map(|count| share(count, tried));
    let result = match fit.held_back {
        0 => format!(
            "Of those, {before} would be blocked before this config, and {after} after. They are too few to hold any back as a trial, so expect more of the next ones to be blocked."
        ),
        newest => format!(
            "Of the {newest} newest, which it was not fitted on, {before} would be blocked before this config, and {after} after."
        ),
    };
    let changes: String = fit.changes.iter().map(change).collect();
    format!("The config is fitted on {} past descriptions that say something.\n{changes}{result}\n", fit.fitted)
}
