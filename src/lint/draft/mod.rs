//! The draft: the template, holding all that the author has written, and what is left to do.

mod assembly;
mod buffer;
mod layout;
mod loose;
mod moves;
mod own_sections;
mod stand_ins;
mod todo;

pub use todo::Todo;

use super::diagnose::{every_finding, read};
use super::fix::with_fixes;
use crate::description::Description;
use crate::facts::PullRequest;
use crate::markdown::Document;
use crate::policy::Policy;
use crate::rule::written::Task;
use crate::rule::{Finding, Safety, Severity};
use crate::text::limits::{Exceeded, TEXT_BYTES};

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
    let tidied = |body: &str| with_fixes(policy, &with(closed(&Document::parse(body)?)), Safety::Safe);
    let mut current = tidied(&pull_request.body)?;
    let own = current.pull_request.clone();
    for _ in 0..MOST_PASSES {
        let Ok(written) = read(policy, &current.pull_request) else { break };
        // Only an exclusive finding hides others.
        let is_hiding =
            current.report.findings.iter().any(|finding| policy.rule(&finding.rule).is_ok_and(|rule| rule.exclusive));
        let findings =
            if is_hiding { every_finding(policy, &current.pull_request, &written) } else { current.report.findings };
        let Ok(body) = pass(policy, &written, &findings) else { break };
        let next = if body == current.pull_request.body { None } else { Some(tidied(&body)) };
        match next {
            Some(Ok(next)) if next.pull_request.body != current.pull_request.body => current = next,
            Some(Err(_)) => break,
            _ => return Ok(Draft { todo: todo::list(&written, &findings), body: current.pull_request.body.clone() }),
        }
    }
    with_todo(policy, own)
}

/// The text as it stands, and what is left to do in it.
pub fn with_todo(policy: &Policy, pull_request: PullRequest) -> Result<Draft, Exceeded> {
    let description = read(policy, &pull_request)?;
    let todo = todo::list(&description, &every_finding(policy, &pull_request, &description));
    Ok(Draft { body: pull_request.body, todo })
}

fn pass(policy: &Policy, written: &Description<'_>, findings: &[Finding]) -> Result<String, Exceeded> {
    let blank =
        Description::read(Document::parse(&written.template.source)?, written.template, policy.read_options(None));
    let is_wanted = |finding: &Finding| finding.task == Task::ReleaseNote && finding.severity == Severity::Error;
    Ok(moves::assemble(written, &blank, findings.iter().any(is_wanted)))
}

/// The source, with an end for a fence or comment that would swallow whatever is put after it.
fn closed(document: &Document<'_>) -> String {
    let source = document.unwrapped();
    let is_last = |end: usize| document.source()[end..].trim().is_empty();
    let block = document.blocks.last().filter(|block| !block.closed && is_last(block.span.end));
    let fence = block.filter(|block| document.line_at(block.span.start).span.start == block.span.start).map(|block| {
        let opening = document.raw(block.span);
        &opening[..opening.find(|c| !opening.starts_with(c)).unwrap_or(opening.len())]
    });
    match fence.or(document.comments.last().filter(|comment| !comment.closed).map(|_| "-->")) {
        Some(end) if source.len() + end.len() + 2 <= TEXT_BYTES => {
            format!("{}\n{end}\n", source.trim_end_matches('\n'))
        }
        _ => source.to_owned(),
    }
}
