//! Makes the writes that the inputs ask for, unless a later edit has overtaken the run.

use futures_util::join;

use super::check_run::CheckRun;
use super::runner::Inputs;
use super::verdict::Subject;
use super::{comment, labels};
use crate::host::github::api::{Api, ApiError, Write};
use crate::host::github::pulls;
use crate::report::Outcome;

/// Something to write, and the permission that it takes.
type Kind = (&'static str, &'static str);
const CHECK_RUN: Kind = ("check run", "`checks: write`");
const COMMENT: Kind = ("comment", "`pull-requests: write`");
const LABEL: Kind = ("label", "`pull-requests: write`");

/// What a run has to say of a pull request.
pub enum News<'a> {
    /// An outcome, and the comment to keep on it if there is to be one.
    Outcome(&'a Outcome, Option<&'a str>),
    /// Nothing was checked, so the comment and the labels stay as they are.
    Unchecked,
    /// The comment on why it could not run.
    Failure(&'a str),
}

pub struct Publisher<'a> {
    pub api: &'a Api,
    pub inputs: &'a Inputs,
}

impl Publisher<'_> {
    /// The result has a remark on whatever was not written.
    pub async fn publish(
        &self,
        Subject { pull, may_be_stale }: &Subject,
        run: &CheckRun<'_>,
        news: News<'_>,
    ) -> Vec<String> {
        let Self { api, inputs } = *self;
        if pull.is_closed || *may_be_stale {
            return Vec::new();
        }
        api.renew_budget();
        let comment = match news {
            News::Outcome(_, text) if inputs.comment.is_some() => {
                comment::writes(api, &inputs.repository, pull.number, text).await
            }
            News::Failure(text) if inputs.comment.is_some() => {
                comment::writes(api, &inputs.repository, pull.number, Some(text)).await
            }
            _ => Ok(Vec::new()),
        };
        let labels = match news {
            News::Outcome(outcome, _) if outcome.undecided.is_none() => labels::writes(inputs, pull.number, outcome),
            _ => Vec::new(),
        };
        if inputs.check_run || !labels.is_empty() || comment.as_ref().is_ok_and(|writes| !writes.is_empty()) {
            api.renew_budget();
            match pulls::get(api, &inputs.repository, pull.number).await {
                Ok(live) if !live.has_same_text(pull) => {
                    return vec!["The title or the description was edited during this run, so nothing was written. The run for that edit has the verdict.".to_owned()];
                }
                Err(failure) if matches!(news, News::Outcome(..)) => {
                    return vec![format!(
                        "Nothing was written, because prlint could not see whether the description is still the same ({failure}). The verdict is the same."
                    )];
                }
                _ => api.renew_budget(),
            }
        }
        let (check_run, comment, labels) =
            join!(self.check_run(run), async { self.send(&comment?).await }, self.send(&labels));
        let lacks_annotations = matches!(check_run, Ok(false));
        let mut remarks = unwritten(&[(check_run.err(), CHECK_RUN), (comment.err(), COMMENT), (labels.err(), LABEL)]);
        if lacks_annotations {
            remarks
                .push("GitHub refused some of the check run's annotations. Its summary has the findings.".to_owned());
        }
        remarks
    }

    /// The same for a merge group, which has only a check run.
    pub async fn publish_check_run(&self, run: &CheckRun<'_>) -> Vec<String> {
        unwritten(&[(self.check_run(run).await.err(), CHECK_RUN)])
    }

    async fn check_run(&self, run: &CheckRun<'_>) -> Result<bool, ApiError> {
        if self.inputs.check_run { run.publish(self.api, &self.inputs.repository).await } else { Ok(true) }
    }

    async fn send(&self, writes: &[Write]) -> Result<(), ApiError> {
        for write in writes {
            self.api.write(write).await?;
        }
        Ok(())
    }
}

/// One remark for each thing that GitHub said. A permission is named only where GitHub says that one is lacking.
fn unwritten(writes: &[(Option<ApiError>, Kind)]) -> Vec<String> {
    let failed: Vec<(&ApiError, Kind)> =
        writes.iter().filter_map(|(failure, kind)| Some((failure.as_ref()?, *kind))).collect();
    let remark = |alike: &[(&ApiError, Kind)]| {
        let (names, mut permissions): (Vec<&str>, Vec<&str>) = alike.iter().map(|(_, kind)| *kind).unzip();
        permissions.dedup();
        let (names, failure) = (names.join(" or "), alike[0].0);
        let cause = if failure.lacks_permission() {
            format!(" The token lacks {}, as a fork's always does.", permissions.join(" and "))
        } else {
            String::new()
        };
        format!("No {names} was written: {failure}.{cause} The verdict is the same.")
    };
    failed.chunk_by(|a, b| a.0.to_string() == b.0.to_string()).map(remark).collect()
}
