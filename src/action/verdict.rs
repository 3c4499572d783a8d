//! Judges the live pull request, and any change that it makes to the policy.

use futures_util::join;

use crate::host::github::api::Api;
use crate::host::github::lookups::Lookups;
use crate::host::github::policy::{self, GivenPolicy, PolicyError};
use crate::host::github::pulls::{self, Pull, Repo};
use crate::host::github::{LintedPullRequest, target};
use crate::lint::{self, Report};
use crate::policy::Policy;
use crate::policy::discover::{WantedParts, is_policy_file};
use crate::rule::written::Task;
use crate::rule::{Finding, Severity};
use crate::text::error::SetupError;
use crate::text::limits::Exceeded;

/// Stands where a rule's id would, in a finding on the policy's own files.
const BROKEN_POLICY: &str = "broken-policy";
/// The same for a description that no rule could read.
const PAST_A_LIMIT: &str = "past-a-limit";

/// `pull` is the event's, and becomes the live one, since a re-run replays an old payload.
pub async fn lint_event(
    api: &Api,
    repository: &str,
    given: &GivenPolicy,
    pull: &mut Pull,
    repo: Repo,
) -> Result<LintedPullRequest, SetupError> {
    let (number, lists_files) = (pull.number, given.wanted != WantedParts::NOTHING && !pull.is_closed);
    let (live, loaded, files) =
        join!(pulls::get(api, repository, number), policy::load(api, repository, given, None), async {
            if lists_files { Some(pulls::files(api, repository, number).await) } else { None }
        });
    let mut remarks = Vec::new();
    match live {
        Ok(live) => *pull = live,
        Err(failure) => remarks.push(format!(
            "The live description could not be read ({failure}), so the one in the event's payload was checked. It may be out of date."
        )),
    }
    pull.complete(repo);
    let mut pull_request = pull.to_pull_request(repository, &target::home());
    if pull.is_closed {
        let policy = loaded.or_else(|error| {
            policy::defaults(given, if let PolicyError::Broken(_, found) = error { *found } else { Default::default() })
        })?;
        let read = lint::diagnose(&policy, &pull_request).unwrap_or_default();
        let report = Report {
            exempt: Some("it is merged or closed".to_owned()),
            release_notes: read.release_notes,
            closes: read.closes,
            ..Report::default()
        };
        return Ok(LintedPullRequest { policy, pull_request, report, remarks });
    }
    let is_sound = loaded.is_ok();
    let policy = policy::or_defaults(api, repository, given, loaded, &pull.head_commit, &mut remarks).await?;
    if let Some(listing) = files {
        pull_request.take_files(pull.paths(listing));
    }
    let exceeded = lint::read(&policy, &pull_request).err().filter(|_| policy.skip.reason(&pull_request).is_none());
    let mut report = match exceeded {
        Some(exceeded) => Report { findings: vec![past_a_limit(exceeded)], ..Report::default() },
        None => {
            lint::lint_with_lookups(&Lookups::new(api, repository, pull), &policy, &mut pull_request, &mut remarks)
                .await?
        }
    };
    if lists_files && pull_request.files.is_none() {
        remarks.push("Without the changed files, a change to the policy was not checked.".to_owned());
    }
    let changes_policy = pull_request.has_unseen_files
        || pull_request.files.iter().flatten().any(|path| is_policy_file(path) || uses(&policy, path));
    if is_sound && changes_policy && lists_files {
        match policy::load(api, repository, given, Some(&pull.head_commit)).await {
            Ok(_) => {}
            Err(PolicyError::Unread(error, _)) => {
                remarks.push(format!("This pull request's copy of the policy was not checked: {error}."))
            }
            Err(PolicyError::Broken(error, _)) => {
                report.findings.insert(0, broken_policy(&error));
                report.exempt = None;
            }
        }
    }
    Ok(LintedPullRequest { policy, pull_request, report, remarks })
}

/// Whether `path` is a config that the policy extends, or a rule file beside one.
fn uses(policy: &Policy, path: &str) -> bool {
    let folder =
        |name: &str| name.rsplit_once('/').map_or(String::new(), |(folder, _)| format!("{folder}/")) + "prlint/";
    policy.configs.iter().any(|config| config.name == path || path.starts_with(&folder(&config.name)))
}

fn broken_policy(error: &SetupError) -> Finding {
    let cause = error.located();
    let help =
        error.advice().unwrap_or("mend the file in a new commit; `prlint rules` shows the same error in a clone");
    Finding {
        file: error.place().map(|(file, line)| (file.to_owned(), line)),
        ..own_error(BROKEN_POLICY, format!("this change would stop the policy from loading: {cause}"), help)
    }
}

/// The author can mend this, so it is a finding, and `fail-on` and drafts apply to it as to any other.
fn past_a_limit(exceeded: Exceeded) -> Finding {
    let help = match exceeded {
        Exceeded::Bytes(_) => "shorten the description, and link to any long log",
        Exceeded::Nesting => "remove some of the `>` or list marks that start a line, or put that text in a code block",
    };
    Finding {
        is_about_text: true,
        ..own_error(PAST_A_LIMIT, format!("the description cannot be checked, because {exceeded}"), help)
    }
}

/// An error that the action finds by itself, with no rule.
fn own_error(id: &str, message: String, help: &str) -> Finding {
    Finding {
        rule: id.to_owned(),
        severity: Severity::Error,
        message,
        label: None,
        help: Some(help.to_owned()),
        notes: Vec::new(),
        location: None,
        fix: None,
        section: None,
        extent: None,
        file: None,
        task: Task::Other,
        check: 0,
        node: None,
        is_about_text: false,
    }
}
