//! Checks a pull request's own copy of the policy, where it changes that.

use crate::facts::PullRequest;
use crate::host::github::api::Api;
use crate::host::github::policy::{self, GivenPolicy, PolicyError};
use crate::policy::Policy;
use crate::policy::discover::is_policy_file;
use crate::rule::Finding;
use crate::text::error::SetupError;

/// Stands where a rule's id would, in a finding on the policy's own files.
const BROKEN_POLICY: &str = "broken-policy";

/// The finding if the copy at `commit` does not load. The error is a remark on why it was not checked.
pub async fn check(
    api: &Api,
    repository: &str,
    given: &GivenPolicy,
    policy: &Policy,
    (pull_request, commit): (&PullRequest, &str),
) -> Result<Option<Finding>, String> {
    let files =
        pull_request.files.as_ref().ok_or("Without the changed files, a change to the policy was not checked.")?;
    if !pull_request.has_unseen_files && !files.iter().any(|path| is_policy_file(path) || uses(policy, path)) {
        return Ok(None);
    }
    match policy::load(api, repository, given, Some(commit)).await {
        Ok(_) => Ok(None),
        Err(PolicyError::Unread(error, _)) => {
            Err(format!("This pull request's copy of the policy was not checked: {error}."))
        }
        Err(PolicyError::Broken(error, _)) => Ok(Some(broken_policy(&error))),
    }
}

/// Whether `path` is a config that the policy extends, or a rule file beside one.
fn uses(policy: &Policy, path: &str) -> bool {
    let folder =
        |name: &str| name.rsplit_once('/').map_or(String::new(), |(folder, _)| format!("{folder}/")) + "prlint/";
    policy.configs.iter().any(|config| config.name == path || path.starts_with(&folder(&config.name)))
}

fn broken_policy(error: &SetupError) -> Finding {
    let message = format!("this change would stop the policy from loading: {}", error.located());
    let help =
        error.advice().unwrap_or("mend the file in a new commit; `prlint rules` shows the same error in a clone");
    Finding {
        file: error.place().map(|(file, line)| (file.to_owned(), line)),
        ..Finding::without_rule(BROKEN_POLICY, message, help)
    }
}
