//! The draft: the template, holding all that the author has written, and what is left to do.

mod compose;
mod composer;
mod layout;
mod loose;
mod sheet;
mod todo;

pub use todo::Todo;

use super::fix::apply_fixes;
use super::judge::{every_finding, read};
use crate::description::Description;
use crate::description::pull_request::PullRequest;
use crate::markdown::Document;
use crate::policy::Policy;
use crate::rule::written::Task;
use crate::rule::{Finding, Safety, Severity};
use crate::text::limits::Exceeded;

/// One pass can make room for another, as when a block is added for a note to be fixed into.
const MOST_PASSES: usize = 4;

pub struct Draft {
    /// With LF line ends.
    pub body: String,
    pub todo: Vec<Todo>,
}

/// A text that no pass settles, or that would grow past the limits, is left in its own order.
pub fn draft(policy: &Policy, pull_request: &PullRequest) -> Result<Draft, Exceeded> {
    let with = |body: String| PullRequest { body, ..pull_request.clone() };
    let tidied = |body: &str| -> Result<PullRequest, Exceeded> {
        let closed = with(closed(&Document::parse(body)?));
        Ok(apply_fixes(policy, &closed, Safety::Safe)?.pull_request)
    };
    let own = tidied(&pull_request.body)?;
    let mut current = own.clone();
    for _ in 0..MOST_PASSES {
        let Ok(next) = pass(policy, &current).and_then(|body| tidied(&body)) else { break };
        if next.body == current.body {
            return with_todo(policy, current);
        }
        current = next;
    }
    with_todo(policy, own)
}

/// The text as it stands, and what is left to do in it.
pub fn with_todo(policy: &Policy, pull_request: PullRequest) -> Result<Draft, Exceeded> {
    let description = read(policy, &pull_request)?;
    let todo = todo::list(&description, &every_finding(policy, &pull_request, &description));
    Ok(Draft { body: pull_request.body, todo })
}

fn pass(policy: &Policy, pull_request: &PullRequest) -> Result<String, Exceeded> {
    let written = read(policy, pull_request)?;
    let (template, options) = (written.template, policy.read_options(pull_request.host.as_deref()));
    let blank = Description::read(Document::parse(&template.source)?, template, options);
    let is_wanted = |finding: &Finding| finding.task == Task::ReleaseNote && finding.severity == Severity::Error;
    let wants_note = every_finding(policy, pull_request, &written).iter().any(is_wanted);
    Ok(compose::compose(&written, &blank, wants_note))
}

/// The source, with an end for a fence or comment that would swallow whatever is put after it.
fn closed(document: &Document<'_>) -> String {
    let source = document.source();
    let is_last = |end: usize| source[end..].trim().is_empty();
    let block = document.blocks.last().filter(|block| !block.closed && is_last(block.span.end));
    let fence = block.filter(|block| document.line_at(block.span.start).span.start == block.span.start).map(|block| {
        let opening = document.raw(block.span);
        &opening[..opening.find(|c| !opening.starts_with(c)).unwrap_or(opening.len())]
    });
    match fence.or(document.comments.last().filter(|comment| !comment.closed).map(|_| "-->")) {
        Some(end) => format!("{}\n{end}\n", source.trim_end_matches('\n')),
        None => source.to_owned(),
    }
}
