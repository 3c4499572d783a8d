//! Advice for a template's maintainer: what prlint does not check, and what trips authors up.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::subject::requirement_levels;
use crate::description::{Description, KeywordForm};
use crate::markdown::Document;
use crate::policy::Policy;
use crate::rule::Rule;
use crate::template::{DemandKind, Evidence, Need, Requirement, Target, Template, Unchecked};
use crate::text::escape;

const LONGEST_SENTENCE: usize = 300;
/// A line with more words than this explains a keyword, and is not one to fill in.
const LONGEST_STUB: usize = 6;

/// This is also its JSON, which is a public contract.
#[derive(Serialize)]
pub struct Advice {
    pub id: &'static str,
    /// From 1.
    pub line: usize,
    pub message: String,
    /// Any lines after its first are config to start from.
    pub help: String,
}

/// The unchecked demands come first, since they matter most.
pub fn advice(policy: &Policy, template: &Template) -> Vec<Advice> {
    // A maintainer who has set the level of the rule for it has seen to it.
    let is_open = |gap: &Unchecked| {
        !matches!(gap.kind, DemandKind::Issue | DemandKind::Title | DemandKind::Screenshot | DemandKind::Template)
            || rule_for(policy, gap.kind).is_some_and(|rule| !rule.is_set)
    };
    let unchecked =
        template.unchecked().into_iter().filter(is_open).map(|gap| unchecked_demand(policy, template, &gap));
    unchecked.chain(unsure_sections(template)).chain(keywords(policy, template)).collect()
}

/// The rule that would report a demand of a kind that has no section or box, unless it is turned off.
fn rule_for(policy: &Policy, kind: DemandKind) -> Option<&Rule> {
    let target = match kind {
        DemandKind::Issue => Target::Issue { may_disclaim: true, or_ticket: false },
        DemandKind::Title => Target::Title,
        DemandKind::Screenshot => Target::Screenshot { section: None, may_excuse: true },
        DemandKind::Template => Target::Template,
        DemandKind::Section | DemandKind::Box | DemandKind::Choice | DemandKind::Text => return None,
    };
    let mut probe = Template::default();
    probe.requirements.push(Requirement::new(target, None, Evidence::Config, 0));
    policy.rule(requirement_levels(policy, &probe).pop()??.1).ok()
}

fn unchecked_demand(policy: &Policy, template: &Template, gap: &Unchecked) -> Advice {
    let why = if gap.has_condition { "prlint cannot see its condition" } else { "prlint checks nothing by it" };
    let quoted = |name: &str| toml::Value::from(escape::line(name));
    let section = gap.section.map(|index| quoted(&template.sections[index].name));
    let when = if gap.has_condition { "\nwhen = { node = \"label\", name = \"LABEL\" }" } else { "" };
    let row = |key: String| format!("[[template.require]]\n{key}{when}");
    let by_rule = |rule: &Rule| format!("[rules.{}]\nseverity = \"error\"{when}", rule.id());
    let config = match (gap.kind, section, gap.item) {
        (DemandKind::Screenshot, ..) => row("image = true".to_owned()),
        (DemandKind::Choice, Some(section), _) if !gap.has_condition => {
            format!("[template.checklists]\n{section} = \"any\"")
        }
        (DemandKind::Box, _, Some(item)) => row(format!("box = {}", quoted(&template.box_name(item)))),
        (DemandKind::Section | DemandKind::Choice, Some(section), _) => row(format!("section = {section}")),
        _ => rule_for(policy, gap.kind).map_or_else(|| row("min-words = 10".to_owned()), by_rule),
    };
    let condition =
        if gap.has_condition { ", with a label, a changed file or a ticked box as the condition" } else { "" };
    Advice {
        id: "unchecked-demand",
        line: gap.line + 1,
        message: format!("this sounds like a demand, but {why}: \"{}\"", escape::cut(&gap.text, LONGEST_SENTENCE)),
        help: format!("to check it, start from this in prlint.toml{condition}:\n{config}"),
    }
}

fn unsure_sections(template: &Template) -> impl Iterator<Item = Advice> {
    let demanded: FxHashSet<Option<usize>> = template
        .demands()
        .iter()
        .filter(|demand| demand.trigger.is_none())
        .map(|demand| template.section_of(demand))
        .collect();
    let unsure = template.sections.iter().enumerate().filter(move |(index, section)| {
        section.need == Need::Unsure
            && section.asks.wants_words()
            && !section.is_mere_part
            && !demanded.contains(&Some(*index))
    });
    unsure.map(|(_, section)| Advice {
        id: "unsure-section",
        line: section.line + 1,
        message: format!(
            "it is not clear whether \"{}\" may be left empty, so an empty one is a warning",
            section.name
        ),
        help: "add \"(required)\" or \"(optional)\" to its heading".to_owned(),
    })
}

fn keywords(policy: &Policy, template: &Template) -> Vec<Advice> {
    // A commit message keeps what is in comments and in code, so those marks are blanked for the search for examples.
    let bare = template.source.replace("<!--", "    ").replace("-->", "   ").replace('`', " ");
    let bare: String = bare.lines().map(|line| format!("{}\n", line.trim_start())).collect();
    let (none, mut advice) = (Template::default(), Vec::new());
    for (text, form) in [(&bare, KeywordForm::Linked), (&template.source, KeywordForm::NoNumber)] {
        let Ok(document) = Document::parse(text) else { continue };
        let Description { document, keywords, .. } = &Description::read(document, &none, policy.read_options(None));
        for keyword in keywords.iter().filter(|keyword| keyword.form == form) {
            let (line, raw) =
                (document.line_index(keyword.span.start) + 1, escape::shorten(document.raw(keyword.span)));
            let is_stub = || document.line_at(keyword.span.start).words.len() <= LONGEST_STUB;
            advice.extend(match form {
                KeywordForm::Linked => Some(Advice {
                    id: "live-example",
                    line,
                    message: format!(
                        "`{raw}` closes that issue if it is left in, or if it reaches the commit message in a comment"
                    ),
                    help: "write `NUMBER` in place of the number".to_owned(),
                }),
                _ => is_stub().then(|| Advice {
                    id: "visible-stub",
                    line,
                    message: format!("authors who have no issue leave `{raw}` unfilled"),
                    help: "move it into a comment, as in `<!-- Fixes #NUMBER -->`".to_owned(),
                }),
            });
        }
    }
    advice.dedup_by_key(|one| (one.id, one.line));
    advice
}
