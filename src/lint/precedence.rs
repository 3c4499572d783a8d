//! Keeps one finding for each fault, by the rules' `yields-to` and `exclusive`.

use crate::description::Description;
use crate::rule::{Field, Finding, Rule};
use crate::text::span::SpanSet;

/// One fault gets one finding. The second list has those that an exclusive finding hides.
pub(super) fn most_specific(
    reporting: Vec<(&Rule, Vec<Finding>)>,
    description: &Description<'_>,
) -> (Vec<Finding>, Vec<Finding>) {
    let whole = Some(description.document.whole());
    let exclusive = reporting
        .iter()
        .filter(|(rule, _)| rule.exclusive)
        .flat_map(|(_, findings)| findings)
        .map(|finding| finding.severity)
        .max();
    let superiors = |rule: &Rule| {
        let named = reporting.iter().filter(|(other, _)| rule.yields_to.iter().any(|id| id.get_ref() == other.id()));
        let findings = named.flat_map(|(_, findings)| findings);
        let is_on_body = findings.clone().any(|finding| finding.location.is_none() && finding.extent == whole);
        (is_on_body, findings.filter_map(|finding| finding.extent).collect::<SpanSet>())
    };
    let superiors: Vec<(bool, SpanSet)> = reporting.iter().map(|(rule, _)| superiors(rule)).collect();
    let (mut kept, mut hidden) = (Vec::new(), Vec::new());
    for ((rule, findings), (is_on_body, spans)) in reporting.into_iter().zip(superiors) {
        for finding in findings {
            let is_on_title = finding.location.is_some_and(|location| location.field == Field::Title);
            let yields = is_on_body || finding.extent.is_some_and(|extent| spans.touches(extent));
            let is_excluded = !rule.exclusive && Some(finding.severity) <= exclusive;
            if is_on_title || !yields && !is_excluded {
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
    findings.dedup_by(|a, b| a.location == b.location && a.rule == b.rule && a.message == b.message);
    findings
}
