//! `prlint action`: one run in a workflow, from the event to the annotations.

mod check_run;
mod comment;
mod labels;
mod policy_change;
mod publish;
mod runner;
mod verdict;

use crate::host::console::Console;
use crate::host::github::LintedPullRequest;
use crate::host::github::api::{Api, RetryBudget, block_on};
use crate::host::github::pulls::{Pull, Repo};
use crate::lint::Report;
use crate::report::annotations::{self, Annotation};
use crate::report::{Outcome, json, markdown, tally};
use crate::rule::Severity;
use crate::text::error::SetupError;
use crate::text::{PublicName, escape};
use check_run::CheckRun;
use publish::{News, Publisher};
use runner::{Event, Inputs};
use verdict::{Judge, Subject, Verdict};

/// A check run gets at most this many annotations of each severity.
const MOST_CHECK_ANNOTATIONS: usize = 250;
const MOST_ERROR_BYTES: usize = 20_000;
const EMPTY_TOKEN: &str = "The `token` input is empty, as a secret is for forks and Dependabot, so the workflow's own token was used. \
    That token cannot read a policy or a template in another private repository.";
const MERGE_GROUP: &str =
    "A merge group has no description. Each pull request in it was checked before it joined the queue.";

/// Whether the description passes. A failure to run is also an annotation.
pub fn run(console: Console) -> Result<bool, SetupError> {
    let ran = Event::read().and_then(|event| {
        let inputs = Inputs::read()?;
        block_on(async {
            let api = Api::new(&inputs.api_url, inputs.token.clone(), RetryBudget::SHORT)?;
            let action = Action { api, inputs, console };
            match event {
                Event::PullRequest(pull, repo) => action.pull_request(*pull, repo).await.map(Some),
                Event::MergeGroup(commit) => action.merge_group(&commit).await.map(|()| None),
            }
        })
    });
    if let Err(error) = &ran {
        runner::write_summary(&could_not_run(error))?;
    }
    let verdict = ran.and_then(|outcome| outcome.map_or(Ok(true), |outcome| outcome.verdict()));
    if let Err(error) = &verdict {
        console.print(annotations::commands(&[Annotation::remark(Severity::Error, &error.render(false))], &[]))?;
    }
    verdict
}

fn could_not_run(error: &SetupError) -> String {
    let drawn = error.render(false);
    format!(
        "## prlint could not run\n\nThis is not about the description.\n\n{}",
        escape::fenced("text", &drawn[..drawn.floor_char_boundary(MOST_ERROR_BYTES)])
    )
}

struct Action {
    api: Api,
    inputs: Inputs,
    console: Console,
}

impl Action {
    async fn merge_group(&self, commit: &str) -> Result<(), SetupError> {
        // A required check must report on the queue's commit too.
        let run = CheckRun {
            commit,
            conclusion: "success",
            title: "nothing to check",
            summary: MERGE_GROUP,
            annotations: &[],
        };
        let remarks = [vec![MERGE_GROUP.to_owned()], self.publisher().publish_check_run(&run).await].concat();
        self.finish(&[], "## prlint: nothing to check\n\n", &remarks, None)
    }

    async fn pull_request(&self, pull: Pull, repo: Repo) -> Result<Outcome, SetupError> {
        let mut subject = Subject { pull, may_be_stale: false };
        let judged = async {
            Judge { api: &self.api, inputs: &self.inputs, given: &runner::given()? }.judge(&mut subject, repo).await
        };
        match judged.await {
            Ok(Verdict::Linted(linted)) => self.report(&subject, *linted, None).await,
            Ok(Verdict::Unchecked(linted, cause)) => self.report(&subject, *linted, Some(&cause)).await,
            Err(error) => self.give_up(&subject, error).await,
        }
    }

    async fn give_up(&self, subject: &Subject, error: SetupError) -> Result<Outcome, SetupError> {
        let advice = error.advice().map(|advice| format!("{advice}. ")).unwrap_or_default();
        let error = if self.inputs.token_was_empty { error.help(advice + EMPTY_TOKEN) } else { error };
        let (commit, summary) = (&subject.pull.head_commit, &could_not_run(&error));
        let run = CheckRun { commit, conclusion: "failure", title: "could not run", summary, annotations: &[] };
        let remarks = self.publisher().publish(subject, &run, News::Failure(summary)).await;
        self.console.print(annotations::commands(&notices(&remarks), &[]))?;
        Err(error)
    }

    async fn report(
        &self,
        subject: &Subject,
        linted: LintedPullRequest,
        unchecked: Option<&SetupError>,
    ) -> Result<Outcome, SetupError> {
        let LintedPullRequest { policy, pull_request, report, mut remarks } = linted;
        let source = format!("{}#{}", self.inputs.repository, subject.pull.number);
        let outcome = Outcome::new(source, pull_request, report, self.inputs.fail_on);
        let mut summary = markdown::render(&outcome, &policy);
        summary.extend(unchecked.map(|cause| escape::fenced("text", &cause.render(false)) + "\n"));
        // What the run could not see may bear on the findings, so the author is told too.
        let published = with_remarks(&summary, &remarks);
        if self.inputs.token_was_empty {
            remarks.push(EMPTY_TOKEN.to_owned());
        }
        let run = CheckRun {
            commit: &subject.pull.head_commit,
            conclusion: match (outcome.passed, outcome.needs_work() || unchecked.is_some()) {
                (false, _) => "failure",
                (true, true) => "neutral",
                (true, false) => "success",
            },
            title: &match (unchecked, &outcome.undecided) {
                (None, None) => tally(|severity| outcome.report.count(severity)),
                _ => "could not finish".to_owned(),
            },
            summary: &published,
            annotations: &annotations::of(&outcome, MOST_CHECK_ANNOTATIONS),
        };
        let is_due = outcome.needs_work() || self.inputs.comment.is_some_and(|least| outcome.report.count(least) > 0);
        let comment = Some(published.as_str()).filter(|_| is_due);
        let news = if unchecked.is_some() { News::Unchecked } else { News::Outcome(&outcome, comment) };
        remarks.extend(self.publisher().publish(subject, &run, news).await);
        self.finish(std::slice::from_ref(&outcome), &summary, &remarks, unchecked)?;
        Ok(outcome)
    }

    fn publisher(&self) -> Publisher<'_> {
        Publisher { api: &self.api, inputs: &self.inputs }
    }

    /// There is one outcome, or none for a merge group.
    fn finish(
        &self,
        outcomes: &[Outcome],
        summary: &str,
        remarks: &[String],
        unchecked: Option<&SetupError>,
    ) -> Result<(), SetupError> {
        let mut notices = notices(remarks);
        notices.extend(unchecked.map(|cause| Annotation::remark(Severity::Warning, &cause.render(false))));
        let nothing = Report::default();
        let report = outcomes.first().map_or(&nothing, |outcome| &outcome.report);
        let verdict = report.exempt.as_ref().map_or_else(
            || tally(|severity| report.count(severity)),
            |reason| format!("not checked, because {reason}"),
        );
        self.console.print(format!(
            "{}prlint: {}\n",
            annotations::commands(&notices, outcomes),
            escape::line(&verdict)
        ))?;
        runner::write_summary(&with_remarks(summary, remarks))?;
        let path = runner::write_report(&json::document(&outcomes.iter().map(json::result).collect::<Vec<_>>()))?;
        let (kind, note) = report.release_notes.first().map_or(("", ""), |note| (note.kind.name(), &note.text));
        runner::write_outputs(&[
            ("errors", &report.count(Severity::Error).to_string()),
            ("warnings", &report.count(Severity::Warning).to_string()),
            ("release-note", note),
            ("release-note-kind", kind),
            ("closes", &serde_json::json!(report.closes).to_string()),
            ("report", &path.to_string_lossy()),
        ])
    }
}

fn with_remarks(summary: &str, remarks: &[String]) -> String {
    remarks.iter().fold(summary.to_owned(), |summary, remark| summary + &escape::markdown(remark) + "\n\n")
}

fn notices(remarks: &[String]) -> Vec<Annotation> {
    remarks.iter().map(|remark| Annotation::remark(Severity::Notice, remark)).collect()
}
