//! Which template a draft is made from.

use crate::description::Description;
use crate::facts::{ConventionalTitle, PullRequest};
use crate::lint::read;
use crate::markdown::Document;
use crate::policy::Policy;
use crate::text::limits::Exceeded;

/// The description, read against the template that it was written from. Failing that, the title's type picks among several.
/// A template that only leads to others is never one to fill in.
pub(super) fn read_for_draft<'a>(
    policy: &'a Policy,
    pull_request: &'a PullRequest,
) -> Result<Description<'a>, Exceeded> {
    let document = Document::parse(&pull_request.body)?;
    let usual = Some(policy.template_for(&document)).filter(|usual| usual.others.is_empty());
    let by_title = || {
        let kind = ConventionalTitle::parse(pull_request.title.as_deref()?)?.kind;
        policy.templates.iter().find(|template| template.others.is_empty() && template.is_for(kind))
    };
    let template = usual
        .filter(|usual| usual.is_resembled_by(&document))
        .or_else(by_title)
        .or(usual)
        .unwrap_or(&policy.no_template);
    Ok(Description::read(document, template, policy.read_options(pull_request.host.as_deref())))
}

/// The description without the lines of a template that only leads to others.
pub(super) fn without_signposts(policy: &Policy, pull_request: &PullRequest) -> Result<String, Exceeded> {
    let Description { document, template, authorship, .. } = &read(policy, pull_request)?;
    if template.others.is_empty() {
        return Ok(pull_request.body.clone());
    }
    let kept = document
        .lines
        .iter()
        .filter(|line| line.is_blank() || !template.own.has_line(line) || authorship.words_in(line.span) > 0);
    Ok(kept.map(|line| document.raw(line.span)).collect::<Vec<_>>().join("\n").trim_start_matches('\n').to_owned())
}
