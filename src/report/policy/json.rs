//! The policy as JSON, which is a public contract.

use serde_json::{Map, Value, json};

use super::wording::{blocks, describe, levels, templates};
use crate::policy::Policy;
use crate::template::{Need, Requirement, Template, TemplateSection};
use crate::text::{PublicName, escape};

pub fn render(policy: &Policy) -> String {
    let template = |template: &Template| {
        let demand = |demand: &Requirement| {
            json!({
                "kind": demand.kind().name(), "line": demand.line + 1, "because": demand.evidence.to_string(),
                "asks": describe(template, demand), "enforced": blocks(policy, demand),
            })
        };
        json!({
            "path": template.name,
            "sections": template.sections.iter().map(section).collect::<Vec<_>>(),
            "demands": template.requirements.iter().map(demand).collect::<Vec<_>>(),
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
fn section(section: &TemplateSection) -> Value {
    let need = if section.asks.wants_words() || section.must_be_present() { section.need } else { Need::Optional };
    let evidence = section.deciding_evidence();
    json!({
        "name": section.name, "line": section.line + 1, "asks": section.asks.name(), "need": need.name(),
        "because": evidence.to_string(), "cue": evidence.clue().map(|clue| clue.id),
    })
}
