//! `prlint action`: one run in a workflow, from the event to the annotations.

mod check_run;
mod comment;
mod runner;

use futures_util::join;

use crate::host::console::Console;
use crate::host::github::api::{Api, ApiError, RetryBudget};
use crate::host::github::pulls::{self, Pull, Repo};
use crate::host::github::{LintedPullRequest, block_on, contents, lookups, target};
use crate::lint::Report;
use crate::report::annotations::{self, Annotation};
use crate::report::{Outcome, json, markdown, tally};
use crate::rule::Severity;
use crate::text::error::SetupError;
use crate::text::escape;
use check_run::CheckRun;
use runner::{Event, Inputs};

/// A check run gets at most this many annotations of each severity.
const MOST_CHECK_ANNOTATIONS: usize = 250;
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
        let drawn = error.render(false);
        console.print(annotations::commands(&[Annotation::remark(Severity::Error, &drawn)], &[]))?;
        runner::write_summary(&format!(
            "## prlint could not run\n\nThis is not about the description.\n\n{}",
            escape::fenced("text", &drawn)
        ))?;
    }
    ran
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
        self.finish(&[], "## prlint: nothing to check\n\n", &remarks)?;
        Ok(true)
    }

    async fn pull_request(&self, payload: Pull, repo: Repo) -> Result<bool, SetupError> {
        let number = payload.number;
        let (LintedPullRequest { policy, pull_request, report, mut remarks }, commit) =
            self.judge(payload, repo).await?;
        let outcome =
            Outcome::new(format!("{}#{number}", self.inputs.repository), pull_request, report, self.inputs.fail_on);
        let summary = markdown::render(&outcome, &policy);
        remarks.extend(self.publish(&outcome, number, &commit, &summary).await);
        self.finish(std::slice::from_ref(&outcome), &summary, &remarks)?;
        Ok(outcome.passed)
    }

    /// Judges the live pull request, since a re-run replays an old payload. Also gives its head.
    async fn judge(&self, payload: Pull, repo: Repo) -> Result<(LintedPullRequest, String), SetupError> {
        let (api, repository, given) = (&self.api, &self.inputs.repository, runner::given()?);
        let (live, fetched) =
            join!(pulls::get(api, repository, payload.number), contents::fetch(api, repository, given.wanted, None));
        let mut remarks = Vec::new();
        let mut pull = match live {
            Ok(live) => live,
            // GitHub answers a token that may not see a repository as if it had no files.
            Err(failure) if failure.has_status(&[404]) && fetched.is_hidden && fetched.sources.is_ok() => {
                let error =
                    SetupError::new(format!("cannot read the policy or the pull request of {repository}: {failure}"));
                return Err(error.help("the token needs `contents: read` and `pull-requests: read`"));
            }
            Err(failure) => {
                remarks.push(format!("The live description could not be read ({failure}), so the one in the event's payload was checked. It may be out of date."));
                payload
            }
        };
        pull.complete(repo);
        let policy = contents::policy(api, repository, &given, fetched, &pull.head.sha, &mut remarks).await?;
        let mut pull_request = pull.to_pull_request(repository, &target::home());
        let report = lookups::lint(api, &policy, &mut pull_request, pull.is_public(), &mut remarks).await?;
        Ok((LintedPullRequest { policy, pull_request, report, remarks }, pull.head.sha))
    }

    /// Makes the writes that were asked for, and says which did not go through.
    async fn publish(&self, outcome: &Outcome, number: u64, commit: &str, summary: &str) -> Vec<String> {
        let Self { api, inputs, .. } = self;
        let has_errors = outcome.report.count(Severity::Error) > 0;
        let check_run = async {
            if !inputs.check_run {
                return Ok(true);
            }
            let conclusion = match (outcome.passed, has_errors) {
                (false, _) => "failure",
                (true, true) => "neutral",
                (true, false) => "success",
            };
            let (title, annotations) =
                (tally(|severity| outcome.report.count(severity)), annotations::of(outcome, MOST_CHECK_ANNOTATIONS));
            CheckRun { commit, conclusion, title: &title, summary, annotations: &annotations }
                .publish(api, &inputs.repository)
                .await
        };
        let text = Some(summary).filter(|_| has_errors || !outcome.passed);
        let comment =
            async { if inputs.comment { comment::keep(api, &inputs.repository, number, text).await } else { Ok(()) } };
        let (check_run, comment) = join!(check_run, comment);
        let refused_annotations = matches!(check_run, Ok(false))
            .then(|| "GitHub refused some of the check run's annotations. Its summary has the findings.".to_owned());
        unwritten(&[(check_run.err(), CHECK_RUN), (comment.err(), COMMENT)])
            .into_iter()
            .chain(refused_annotations)
            .collect()
    }

    /// There is one outcome, or none for a merge group.
    fn finish(&self, outcomes: &[Outcome], summary: &str, remarks: &[String]) -> Result<(), SetupError> {
        let notices: Vec<Annotation> =
            remarks.iter().map(|remark| Annotation::remark(Severity::Notice, remark)).collect();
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
        runner::write_summary(
            &remarks.iter().fold(summary.to_owned(), |summary, remark| summary + &escape::markdown(remark) + "\n\n"),
        )?;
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

/// Something to write, and the permission that it takes.
type Write = (&'static str, &'static str);
const CHECK_RUN: Write = ("check run", "`checks: write`");
const COMMENT: Write = ("comment", "`pull-requests: write`");

/// One remark for all the writes that the token may not make, and one for each other failure.
fn unwritten(writes: &[(Option<ApiError>, Write)]) -> Vec<String> {
    let failed = writes.iter().filter_map(|(failure, write)| Some((failure.as_ref()?, *write)));
    let (refused, broken): (Vec<_>, Vec<_>) = failed.partition(|(failure, _)| failure.has_status(&[401, 403, 404]));
    let (names, permissions): (Vec<&str>, Vec<&str>) = refused.into_iter().map(|(_, write)| write).unzip();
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
