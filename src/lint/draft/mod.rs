//! The draft: the template, holding all that the author has written, and what is left to do.

mod assembly;
mod buffer;
mod choice;
mod examples;
mod layout;
mod loose;
mod moves;
mod own_sections;
mod stand_ins;
mod todo;
mod trial;

pub use todo::Todo;

use super::diagnose::report_on;
use super::fix::with_fixes;
use super::read;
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

/// A text that no pass settles, that would lose a word, or that would grow past the limits, is left in its own order.
pub fn draft(policy: &Policy, pull_request: &PullRequest) -> Result<Draft, Exceeded> {
    let first = Pass::over(policy, pull_request, &choice::without_signposts(policy, pull_request)?)?;
    let mut latest = None;
    for _ in 0..MOST_PASSES {
        let Pass { before, after: Some(after) } = latest.as_ref().unwrap_or(&first) else { break };
        if *after == before.body {
            return Ok(latest.unwrap_or(first).before);
        }
        match Pass::over(policy, pull_request, after) {
            Ok(next) if next.before.body == before.body => return Ok(next.before),
            Ok(next) => latest = Some(next),
            Err(_) => break,
        }
    }
    Ok(first.before)
}

/// One attempt at putting a text into the template.
struct Pass {
    /// The text with its safe fixes made, and what is left to do in it.
    before: Draft,
    /// That text, put together with the template, if the result passes its trial.
    after: Option<String>,
}

impl Pass {
    fn over(policy: &Policy, pull_request: &PullRequest, body: &str) -> Result<Self, Exceeded> {
        let given = PullRequest { body: closed(&Document::parse(body)?), ..pull_request.clone() };
        let written = choice::read_for_draft(policy, &given)?;
        let fixed = with_fixes(policy, &given, report_on(policy, &given, &written), Safety::Safe);
        let written = if fixed.applied == 0 { written } else { choice::read_for_draft(policy, &fixed.pull_request)? };
        let findings = fixed.report.into_every_finding();
        let (todo, after) = (todo::list(&written, &findings), assembled(policy, &written, &findings));
        Ok(Self { before: Draft { body: fixed.pull_request.body.clone(), todo }, after })
    }
}

/// Adds the step that a list of commits' subjects needs, unless one asks for more there already.
pub fn ask_why(policy: &Policy, draft: &mut Draft) {
    let pull_request = PullRequest { body: draft.body.clone(), ..PullRequest::default() };
    let Ok(step) = read(policy, &pull_request).map(|description| todo::why(&description)) else { return };
    if !draft.todo.iter().any(|other| other.need == step.need && other.line == step.line) {
        draft.todo.insert(draft.todo.partition_point(|other| other.line.is_some() && other.line < step.line), step);
    }
}

/// The text as it stands, and what is left to do in it.
pub fn with_todo(policy: &Policy, pull_request: PullRequest) -> Result<Draft, Exceeded> {
    let description = read(policy, &pull_request)?;
    let todo = todo::list(&description, &report_on(policy, &pull_request, &description).into_every_finding());
    Ok(Draft { body: pull_request.body, todo })
}

fn assembled(policy: &Policy, written: &Description<'_>, findings: &[Finding]) -> Option<String> {
    let against_template =
        |text| Some(Description::read(Document::parse(text).ok()?, written.template, policy.read_options(None)));
    let is_wanted = |finding: &Finding| finding.task == Task::ReleaseNote && finding.severity == Severity::Error;
    let source = examples::disarmed(&against_template(&written.template.source)?);
    let blank = against_template(&source)?;
    let (text, replaced) = moves::assemble(written, &blank, findings.iter().any(is_wanted));
    let is_faithful =
        text == written.document.source() || trial::keeps_words(written, &replaced, &against_template(&text)?);
    is_faithful.then(|| text.clone())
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
