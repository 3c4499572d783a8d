//! Reads a pull request into what rules select from.

use crate::description::Description;
use crate::facts::PullRequest;
use crate::markdown::Document;
use crate::node::{Memo, Subject};
use crate::policy::Policy;
use crate::rule::Severity;
use crate::template::Template;
use crate::text::limits::Exceeded;

/// The description, read against the template that is closest to it.
pub fn read<'a>(policy: &'a Policy, pull_request: &'a PullRequest) -> Result<Description<'a>, Exceeded> {
    let document = Document::parse(&pull_request.body)?;
    let template = policy.template_for(&document);
    Ok(Description::read(document, template, policy.read_options(pull_request.host.as_deref())))
}

/// Calls `work` with all that rules can select from.
pub fn with_subject<T>(
    policy: &Policy,
    pull_request: &PullRequest,
    description: &Description<'_>,
    work: impl FnOnce(Subject<'_>) -> T,
) -> T {
    let (settings, enforced) = (&policy.settings[..], &policy.enforced[..]);
    let subject = Subject {
        pull_request,
        description,
        memo: &Memo::default(),
        settings,
        params: &[],
        enforced,
        conditions: &[],
        breaks_all: false,
    };
    let conditions: Vec<_> = policy.conditions.iter().map(|condition| condition.state(subject)).collect();
    work(Subject { memo: &Memo::default(), conditions: &conditions, ..subject })
}

/// The same for a blank description that is read against `template`.
pub fn with_blank_subject<T>(policy: &Policy, template: &Template, work: impl FnOnce(Subject<'_>) -> T) -> Option<T> {
    let description = Description::read(Document::parse("").ok()?, template, policy.read_options(None));
    Some(with_subject(policy, &PullRequest::default(), &description, work))
}

/// For each of a template's requirements, the severity of leaving it blank or unmet and the rule that reports that,
/// unless none does. It runs the rules' own checks, so it cannot disagree with them.
pub fn requirement_levels<'p>(policy: &'p Policy, template: &Template) -> Vec<Option<(Severity, &'p str)>> {
    let mut levels = vec![None; template.requirements.len()];
    with_blank_subject(policy, template, |subject| {
        for rule in &policy.rules {
            for (index, severity) in rule.requirement_levels(Subject { breaks_all: true, ..subject }) {
                levels[index] = levels[index].max(Some((severity, rule.id())));
            }
        }
    });
    levels
}
