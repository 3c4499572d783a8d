//! `prlint action`: one run in a workflow, from the event to the annotations.

mod check_run;
mod comment;
mod labels;
mod policy_change;
mod runner;
mod verdict;

use futures_util::join;

use crate::host::console::Console;
use crate::host::github::LintedPullRequest;
use crate::host::github::api::{Api, ApiError, RetryBudget, block_on};
use crate::host::github::pulls::{Pull, Repo};
use crate::lint::Report;
use crate::report::annotations::{self, Annotation};
use crate::report::{Outcome, json, markdown, tally};
use crate::rule::Severity;
use crate::text::error::SetupError;
use crate::text::{PublicName, escape};
use check_run::CheckRun;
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
                Event::PullRequest(pull, repo) => action.pull_request(*pull, repo).await,
                Event::MergeGroup(commit) => action.merge_group(&commit).await,
            }
        })
    });
    if let Err(error) = &ran {
        console.print(annotations::commands(&[Annotation::remark(Severity::Error, &error.render(false))], &[]))?;
        runner::write_summary(&could_not_run(error))?;
    }
    ran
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
    async fn merge_group(&self, commit: &str) -> Result<bool, SetupError> {
        let mut remarks = vec![MERGE_GROUP.to_owned()];
        if self.inputs.check_run {
            // A required check must report on the queue's commit too.
            let run = CheckRun {
                commit,
                conclusion: "success",
                title: "nothing to check",
                summary: MERGE_GROUP,
                annotations: &[],
            };
            remarks.extend(unwritten(&[(run.publish(&self.api, &self.inputs.repository).await.err(), CHECK_RUN)]));
        }
        self.finish(&[], "## prlint: nothing to check\n\n", &remarks, None)?;
        Ok(true)
    }

    async fn pull_request(&self, pull: Pull, repo: Repo) -> Result<bool, SetupError> {
        let (repository, mut subject) = (&self.inputs.repository, Subject { pull, may_be_stale: false });
        let judged = async {
            Judge { api: &self.api, inputs: &self.inputs, given: &runner::given()? }.judge(&mut subject, repo).await
        }
        .await;
        let pull = &subject.pull;
        let (linted, unchecked) = match judged {
            Ok(Verdict::Linted(linted)) => (linted, None),
            Ok(Verdict::Unchecked(linted, cause)) => (linted, Some(cause)),
            Err(error) => {
                let advice = error.advice().map(|advice| format!("{advice}. ")).unwrap_or_default();
                let error = if self.inputs.token_was_empty { error.help(advice + EMPTY_TOKEN) } else { error };
                let summary = could_not_run(&error);
                let run = CheckRun {
                    commit: &pull.head_commit,
                    conclusion: "failure",
                    title: "could not run",
                    summary: &summary,
                    annotations: &[],
                };
                let remarks = self.publish(&subject, &run, Some(&summary), None).await;
                self.console.print(annotations::commands(&notices(&remarks), &[]))?;
                return Err(error);
            }
        };
        let LintedPullRequest { policy, pull_request, report, mut remarks } = *linted;
        let outcome = Outcome::new(format!("{repository}#{}", pull.number), pull_request, report, self.inputs.fail_on);
        remarks.extend(self.inputs.token_was_empty.then(|| EMPTY_TOKEN.to_owned()));
        let (summary, has_errors) = (markdown::render(&outcome, &policy), outcome.report.count(Severity::Error) > 0);
        // What the run could not see may be why it blocks, so the author is told too.
        let published = with_remarks(&summary, &remarks);
        let run = CheckRun {
            commit: &pull.head_commit,
            conclusion: match (outcome.passed, has_errors) {
                (false, _) => "failure",
                (true, true) => "neutral",
                (true, false) => "success",
            },
            title: &if outcome.undecided.is_some() {
                "could not finish".to_owned()
            } else {
                tally(|severity| outcome.report.count(severity))
            },
            summary: &published,
            annotations: &annotations::of(&outcome, MOST_CHECK_ANNOTATIONS),
        };
        let comment = Some(published.as_str()).filter(|_| has_errors || !outcome.passed);
        let labelled = Some(&outcome).filter(|outcome| outcome.undecided.is_none());
        remarks.extend(self.publish(&subject, &run, comment, labelled).await);
        self.finish(std::slice::from_ref(&outcome), &summary, &remarks, unchecked.as_ref())?;
        outcome.verdict()
    }

    /// Makes the writes that were asked for, and says which did not go through. With no outcome, the
    /// labels stay as they are.
    async fn publish(
        &self,
        Subject { pull, may_be_stale }: &Subject,
        run: &CheckRun<'_>,
        comment: Option<&str>,
        outcome: Option<&Outcome>,
    ) -> Vec<String> {
        let Self { api, inputs, .. } = self;
        if pull.is_closed || *may_be_stale {
            return Vec::new();
        }
        let labels = async {
            let Some(outcome) = outcome else { return Ok(()) };
            let mut wanted = if inputs.release_note_labels { labels::for_release_note(outcome) } else { Vec::new() };
            wanted.extend(
                inputs.failure_label.as_deref().map(|label| (label, comment.is_some() && !outcome.pull_request.draft)),
            );
            labels::keep(api, &format!("/repos/{}/issues/{}", inputs.repository, pull.number), outcome, &wanted).await
        };
        let (check_run, comment, labels) = join!(
            async { if inputs.check_run { run.publish(api, &inputs.repository).await } else { Ok(true) } },
            async {
                if inputs.comment { comment::keep(api, &inputs.repository, pull.number, comment).await } else { Ok(()) }
            },
            labels
        );
        let refused_annotations = matches!(check_run, Ok(false))
            .then(|| "GitHub refused some of the check run's annotations. Its summary has the findings.".to_owned());
        let writes = [(check_run.err(), CHECK_RUN), (comment.err(), COMMENT), (labels.err(), LABEL)];
        unwritten(&writes).into_iter().chain(refused_annotations).collect()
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

/// Something to write, and the permission that it takes.
type Write = (&'static str, &'static str);
const CHECK_RUN: Write = ("check run", "`checks: write`");
const COMMENT: Write = ("comment", "`pull-requests: write`");

const LABEL: Write = ("label", "`pull-requests: write`");

/// One remark for all the writes that the token may not make, and one for each other failure.
fn unwritten(writes: &[(Option<ApiError>, Write)]) -> Vec<String> {
    let failed = writes.iter().filter_map(|(failure, write)| Some((failure.as_ref()?, *write)));
    let (refused, broken): (Vec<_>, Vec<_>) = failed.partition(|(failure, _)| failure.has_status(&[401, 403, 404]));
    let (names, mut permissions): (Vec<&str>, Vec<&str>) = refused.into_iter().map(|(_, write)| write).unzip();
    permissions.dedup();
    let refusal = (!names.is_empty()).then(|| {
        let (names, permissions) = (names.join(" or "), permissions.join(" and "));
        format!("No {names} was written, because the token lacks {permissions}, as a fork's always does. The verdict is the same.")
    });
    refusal
        .into_iter()
        .chain(broken.into_iter().map(|(failure, (name, _))| {
            format!("The {name} could not be written: {failure}. The verdict is the same.")
        }))
        .collect()
}
