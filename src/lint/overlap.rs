//! One slip can break several requirements, as deleting a section does for its boxes. It still gets one finding, which
//! is as severe as the most severe of them.

use rustc_hash::FxHashMap;

use crate::description::{Description, Fault};
use crate::node::{Kind, Subject};
use crate::rule::{Finding, Rule, Severity};
use crate::template::{Target, Wants};

/// What a finding on a requirement says is wrong.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Slip {
    IgnoredTemplate,
    /// An index into the description's sections.
    EmptySection(usize),
    /// An index into the template's sections.
    DeletedSection(usize),
    /// The index of the list's first box, in the template.
    DeletedBoxes(usize),
    /// Any other slip is a part of no other of its kind. This is the index of its finding.
    Other(usize),
}

/// One finding, as it is weighed against the others.
struct Entry {
    slip: Slip,
    /// The slips that it would be a part of.
    wholes: Vec<Slip>,
    /// Its severity, and then whether it is firmly asked for.
    weight: (Severity, bool),
    /// A level that is set on its rule does not rise.
    is_set: bool,
}

pub(super) fn merge(reporting: &mut [(&Rule, Vec<Finding>)], subject: &Subject<'_>) {
    let findings = reporting.iter().flat_map(|(rule, findings)| findings.iter().map(|finding| (*rule, finding)));
    let entries = findings.enumerate().map(|(index, (rule, finding))| entry(subject, rule, finding, index));
    let mut severities = settle(&entries.collect::<Vec<_>>()).into_iter();
    for (_, findings) in reporting {
        findings
            .retain_mut(|finding| severities.next().flatten().map(|severity| finding.severity = severity).is_some());
    }
}

/// The severity of each finding that stays.
fn settle(entries: &[Entry]) -> Vec<Option<Severity>> {
    let mut kept: FxHashMap<Slip, usize> = FxHashMap::default();
    for (index, entry) in entries.iter().enumerate() {
        let heaviest = kept.entry(entry.slip).or_insert(index);
        if entry.weight > entries[*heaviest].weight {
            *heaviest = index;
        }
    }
    let mut severities: Vec<Option<Severity>> = entries
        .iter()
        .enumerate()
        .map(|(index, entry)| (kept[&entry.slip] == index).then_some(entry.weight.0))
        .collect();
    // A whole gives way to a part that weighs more. Only the ignored template rises to it.
    for (part, whole) in entries
        .iter()
        .flat_map(|part| part.wholes.iter().filter_map(|slip| kept.get(slip)).map(move |&whole| (part, whole)))
    {
        match &entries[whole] {
            Entry { slip: Slip::IgnoredTemplate, is_set: true, .. } => {}
            Entry { slip: Slip::IgnoredTemplate, .. } => severities[whole] = severities[whole].max(Some(part.weight.0)),
            Entry { weight, .. } if part.weight > *weight => severities[whole] = None,
            Entry { .. } => {}
        }
    }
    let is_told = |part: &Entry| {
        part.wholes.iter().any(|slip| kept.get(slip).is_some_and(|&whole| severities[whole] >= Some(part.weight.0)))
    };
    entries.iter().zip(&severities).map(|(entry, severity)| severity.filter(|_| !is_told(entry))).collect()
}

fn entry(subject: &Subject<'_>, rule: &Rule, finding: &Finding, position: usize) -> Entry {
    let description = subject.description;
    let mut entry = Entry {
        slip: Slip::Other(position),
        wholes: Vec::new(),
        weight: (finding.severity, true),
        is_set: rule.is_set,
    };
    let Some(index) = finding.requirement else {
        let section = finding.node.filter(|node| node.kind == Kind::TemplateSection && rule.reports_requirements());
        entry.slip = section.map_or(entry.slip, |node| Slip::DeletedSection(node.index));
        return entry;
    };
    let (requirement, template) = (description.requirement(index), description.template);
    let section = template.section_of(requirement);
    entry.weight.1 =
        requirement.is_demand() || description.template_section_of(index).is_some_and(|own| own.demands_words());
    if subject.fault(index) == Ok(Fault::Absent) {
        if !requirement.is_declared() {
            entry.wholes.push(Slip::IgnoredTemplate);
        }
        match requirement.target {
            Target::Section { index, .. } => entry.slip = Slip::DeletedSection(index),
            _ => {
                entry.slip = requirement
                    .boxes()
                    .first()
                    .map_or(entry.slip, |&first| Slip::DeletedBoxes(template.boxes[first].list));
                entry.wholes.extend(section.map(Slip::DeletedSection));
            }
        }
        return entry;
    }
    let place = match requirement.target {
        Target::Template => return Entry { slip: Slip::IgnoredTemplate, ..entry },
        Target::Heading(place) => Some(place),
        Target::Screenshot { section: Some(index), .. } => {
            entry.weight.1 = false;
            description.places[index]
        }
        Target::Section { index, .. } | Target::Text { section: Some(index), .. } => description.places[index],
        _ => None,
    };
    if let Some(place) = place {
        entry.wholes = groups_around(description, place);
        if requirement.wants() == Some(Wants::Answer) {
            entry.slip = Slip::EmptySection(place);
        } else {
            entry.wholes.push(Slip::EmptySection(place));
        }
    }
    entry
}

/// A heading that only groups others is reported once, if they are all empty.
fn groups_around(description: &Description<'_>, place: usize) -> Vec<Slip> {
    let sections = &description.sections;
    let around = std::iter::successors(sections[place].enclosing, |&outer| sections[outer].enclosing);
    around.filter(|&outer| !sections[outer].template_section.has_own_prompt).map(Slip::EmptySection).collect()
}
