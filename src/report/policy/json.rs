//! The policy as JSON, which is a public contract.

use serde_json::{Map, Value, json};

use super::wording::{Judged, by_section, judged, level_name, levels, templates};
use crate::lint::advice;
use crate::policy::Policy;
use crate::rule::Severity;
use crate::template::{Need, Template, TemplateSection};
use crate::text::{PublicName, escape};

pub fn render(policy: &Policy) -> String {
    let template = |template: &Template| {
        let judged = judged(policy, template);
        let sections = template.sections.iter().zip(by_section(template, &judged));
        let demand = |one: &Judged<'_>| {
            let demand = one.requirement;
            json!({
                "kind": demand.kind().name(), "line": demand.line + 1, "because": demand.evidence.to_string(),
                "asks": template.describe(demand), "severity": level_name(one.severity()),
                "enforced": one.severity() == Some(Severity::Error),
            })
        };
        json!({
            "path": template.name,
            "sections": sections.map(section).collect::<Vec<_>>(),
            "demands": judged[..template.demands().len()].iter().map(demand).collect::<Vec<_>>(),
        "advice": advice(policy, template),
        })
    };
    let rules = levels(policy)
        .map(|(rule, severity, from)| (rule.id().to_owned(), json!({ "severity": severity, "from": from })));
    let exemptions = policy.exemptions().into_iter().map(|(who, from)| json!({ "what": who, "from": from }));
    let document = json!({
        "version": 1,
        "preset": policy.preset.name(),
        "templates": templates(policy).map(template).collect::<Vec<_>>(),
        "rules": rules.collect::<Map<_, _>>(),
        "exemptions": exemptions.collect::<Vec<_>>(),
    });
    escape::json(document.to_string()) + "\n"
}

/// A section that asks for no words is never reported as empty, so it is optional unless it must be there.
fn section((section, judged): (&TemplateSection, Option<&Judged<'_>>)) -> Value {
    let need = if section.asks.wants_words() || section.must_be_present() { section.need } else { Need::Optional };
    let evidence = section.deciding_evidence();
    json!({
        "name": section.name, "line": section.line + 1, "asks": section.asks.name(), "need": need.name(),
        "severity": level_name(judged.and_then(Judged::severity)),
        "because": evidence.to_string(), "cue": evidence.cue(),
    })
}
