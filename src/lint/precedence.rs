//! Keeps one finding for each fault, by the rules' `yields-to` and `exclusive`.

use super::overlap;
use crate::node::Subject;
use crate::rule::{Finding, Rule};
use crate::text::span::SpanSet;

/// The second list has the findings that an exclusive one hides.
pub(super) fn most_specific(
    mut reporting: Vec<(&Rule, Vec<Finding>)>,
    subject: &Subject<'_>,
) -> (Vec<Finding>, Vec<Finding>) {
    let whole = Some(subject.description.document.whole());
    let superiors = |rule: &Rule| {
        let named = reporting.iter().filter(|(other, _)| rule.yields_to.iter().any(|id| id.get_ref() == other.id()));
        let findings = named.flat_map(|(_, findings)| findings);
        let is_on_body = findings.clone().any(|finding| finding.location.is_none() && finding.extent == whole);
        (is_on_body, findings.filter_map(|finding| finding.extent).collect::<SpanSet>())
    };
    let (yields_wholly, spans): (Vec<bool>, Vec<SpanSet>) = reporting.iter().map(|(rule, _)| superiors(rule)).unzip();
    let exclusive = reporting
        .iter()
        .filter(|(rule, _)| rule.exclusive)
        .flat_map(|(_, findings)| findings)
        .map(|finding| finding.severity)
        .max();
    // A finding that yields in its node must not first swallow those that overlap it.
    for ((_, findings), spans) in reporting.iter_mut().zip(spans) {
        findings.retain(|finding| finding.is_on_title() || !finding.extent.is_some_and(|extent| spans.touches(extent)));
    }
    overlap::merge(&mut reporting, subject);
    let (mut kept, mut hidden) = (Vec::new(), Vec::new());
    for ((rule, findings), yields) in reporting.into_iter().zip(yields_wholly) {
        for finding in findings {
            let is_excluded = !rule.exclusive && Some(finding.severity) <= exclusive;
            if finding.is_on_title() || !yields && !is_excluded {
                kept.push(finding);
            } else if !yields {
                hidden.push(finding);
            }
        }
    }
    (in_order(kept), in_order(hidden))
}

fn in_order(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by_key(|finding| (finding.location.is_none(), finding.location));
    findings
        .dedup_by(|a, b| a.location == b.location && a.rule == b.rule && a.message == b.message && a.help == b.help);
    findings
}
