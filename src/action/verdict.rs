//! Judges the live pull request.

use futures_util::future::OptionFuture;
use futures_util::join;

use super::policy_change;
use super::runner::Inputs;
use crate::facts::PullRequest;
use crate::host::github::api::{Api, ApiError};
use crate::host::github::listing::Listing;
use crate::host::github::lookups::Lookups;
use crate::host::github::policy::{self, GivenPolicy, PolicyError};
use crate::host::github::pulls::{self, File, Pull, Repo};
use crate::host::github::{LintedPullRequest, Unread, target};
use crate::lint::{self, Report};
use crate::policy::discover::WantedParts;
use crate::policy::{Policy, Sources};
use crate::report::FailOn;
use crate::rule::Finding;
use crate::text::error::SetupError;
use crate::text::limits::Exceeded;

/// Stands where a rule's id would, for a description that no rule could read.
const PAST_A_LIMIT: &str = "past-a-limit";

pub struct Judge<'a> {
    pub api: &'a Api,
    pub inputs: &'a Inputs,
    pub given: &'a GivenPolicy,
}

/// The pull request that a run is about.
pub struct Subject {
    /// The event's at first, and then the live one, since a re-run replays an old payload.
    pub pull: Pull,
    /// The live one could not be read.
    pub may_be_stale: bool,
}

pub enum Verdict {
    Linted(Box<LintedPullRequest>),
    /// Nothing was checked, for this reason, but the run passes.
    Unchecked(Box<LintedPullRequest>, SetupError),
}

impl Judge<'_> {
    pub async fn judge(&self, subject: &mut Subject, repo: Repo) -> Result<Verdict, SetupError> {
        let (api, repository, number) = (self.api, &self.inputs.repository, subject.pull.number);
        let lists_files = self.given.wanted != WantedParts::NOTHING && !subject.pull.is_closed;
        let (live, loaded, files) = join!(
            pulls::get(api, repository, number),
            policy::load(api, repository, self.given, None),
            OptionFuture::from(lists_files.then(|| pulls::files(api, repository, number))),
        );
        let failure = live.map(|live| subject.pull = live).err();
        subject.may_be_stale = failure.is_some();
        subject.pull.complete(repo);
        let (pull, pull_request) = (&subject.pull, subject.pull.to_pull_request(repository, &target::home()));
        let remarks = match failure {
            Some(failure) if self.inputs.is_rerun => return self.without_description(pull_request, loaded, &failure),
            Some(failure) => vec![format!(
                "The live description could not be read ({failure}), so the one in the event's payload was checked. It may be out of date, so nothing is written to the pull request."
            )],
            None => Vec::new(),
        };
        match loaded {
            loaded if pull.is_closed => self.closed(pull_request, loaded, remarks),
            Err(PolicyError::Unread(error, Unread::Outage)) => {
                let (policy, is_draft) = (policy::defaults(self.given, Sources::default())?, pull_request.draft);
                self.pass_if_harmless(policy, pull_request, is_draft, error)
            }
            loaded => self.open(pull, pull_request, loaded, files, remarks).await.map(Box::new).map(Verdict::Linted),
        }
    }

    /// A re-run's payload may be weeks old, so not even its being a draft is believed.
    fn without_description(
        &self,
        pull_request: PullRequest,
        loaded: Result<Policy, PolicyError>,
        failure: &ApiError,
    ) -> Result<Verdict, SetupError> {
        let error = SetupError::new(format!("cannot read the live description: {failure}"))
            .help("a re-run's payload has the description as it once was, so that was not judged; try again later");
        let policy = match loaded {
            Ok(policy) if failure.is_outage() => policy,
            Err(PolicyError::Unread(_, Unread::Outage)) if failure.is_outage() => {
                policy::defaults(self.given, Sources::default())?
            }
            _ => return Err(error),
        };
        self.pass_if_harmless(
            policy,
            PullRequest { author: pull_request.author, ..PullRequest::default() },
            false,
            error,
        )
    }

    /// An outage does not fail a run that no description could have failed.
    fn pass_if_harmless(
        &self,
        policy: Policy,
        pull_request: PullRequest,
        is_draft: bool,
        error: SetupError,
    ) -> Result<Verdict, SetupError> {
        if self.inputs.fail_on != FailOn::Never && !is_draft && policy.skip.reason(&pull_request).is_none() {
            return Err(error);
        }
        let report = Report { exempt: Some("GitHub could not be read".to_owned()), ..Report::default() };
        Ok(Verdict::Unchecked(Box::new(LintedPullRequest { policy, pull_request, report, remarks: Vec::new() }), error))
    }

    /// It passes, and is read only for the outputs.
    fn closed(
        &self,
        pull_request: PullRequest,
        loaded: Result<Policy, PolicyError>,
        remarks: Vec<String>,
    ) -> Result<Verdict, SetupError> {
        let (policy, error) = match loaded {
            Ok(policy) => (policy, None),
            Err(PolicyError::Broken(error, found)) => (policy::defaults(self.given, *found)?, Some(error)),
            Err(PolicyError::Unread(error, _)) => (policy::defaults(self.given, Sources::default())?, Some(error)),
        };
        let Report { release_notes, closes, .. } = lint::diagnose(&policy, &pull_request).unwrap_or_default();
        let report =
            Report { exempt: Some("it is merged or closed".to_owned()), release_notes, closes, ..Report::default() };
        let linted = Box::new(LintedPullRequest { policy, pull_request, report, remarks });
        let help =
            "the release note was sought without the policy, so the `release-note` outputs may be empty or wrong";
        Ok(match error {
            Some(error) => Verdict::Unchecked(linted, SetupError::new(error.located()).help(help)),
            None => Verdict::Linted(linted),
        })
    }

    async fn open(
        &self,
        pull: &Pull,
        mut pull_request: PullRequest,
        loaded: Result<Policy, PolicyError>,
        files: Option<Listing<File>>,
        mut remarks: Vec<String>,
    ) -> Result<LintedPullRequest, SetupError> {
        let (api, repository, checks_change) = (self.api, &self.inputs.repository, loaded.is_ok() && files.is_some());
        let policy = policy::or_defaults(api, repository, self.given, loaded, &pull.head_commit, &mut remarks).await?;
        if let Some(listing) = files {
            pull_request.take_files(pull.paths(listing));
        }
        let mut report = match lint::diagnose(&policy, &pull_request) {
            Err(exceeded) => Report { findings: vec![past_a_limit(exceeded)], ..Report::default() },
            Ok(_) => {
                lint::lint_with_lookups(&Lookups::new(api, repository, pull), &policy, &mut pull_request, &mut remarks)
                    .await?
            }
        };
        if checks_change {
            match policy_change::check(api, repository, self.given, &policy, (&pull_request, &pull.head_commit)).await {
                Ok(None) => {}
                Ok(Some(finding)) => {
                    report.findings.insert(0, finding);
                    report.exempt = None;
                }
                Err(remark) => remarks.push(remark),
            }
        }
        Ok(LintedPullRequest { policy, pull_request, report, remarks })
    }
}

/// The author can mend this, so it is a finding, and `fail-on` and drafts apply to it as to any other.
fn past_a_limit(exceeded: Exceeded) -> Finding {
    let help = match exceeded {
        Exceeded::Bytes(_) => "shorten the description, and link to any long log",
        Exceeded::Nesting => "remove some of the `>` or list marks that start a line, or put that text in a code block",
    };
    let message = format!("the description cannot be checked, because {exceeded}");
    Finding { is_about_text: true, ..Finding::without_rule(PAST_A_LIMIT, message, help) }
}
