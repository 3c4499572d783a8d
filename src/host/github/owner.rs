//! All the repositories of one user or organisation.

use serde::Deserialize;

use super::api::{Api, RetryBudget};
use super::pages::Pages;
use super::target::Repository;
use crate::policy::extends::is_repository_name;
use crate::text::error::SetupError;

#[derive(Deserialize)]
struct Listed {
    name: String,
    archived: Option<bool>,
}

/// A connection to the user's own server, and the repositories there that are not archived, by name.
pub async fn repositories(owner: &str) -> Result<(Api, Vec<Repository>), SetupError> {
    if !is_repository_name(&format!("{owner}/name")) {
        return Err(SetupError::new(format!("`{owner}` is not the name of a user or an organisation")));
    }
    let home = Repository::at_home(owner);
    let api = home.connect(RetryBudget::LONG)?;
    let listed = match Pages::new(&api, &format!("/orgs/{owner}/repos")).all::<Listed>().await.whole() {
        Err(failure) if failure.has_status(&[404]) => {
            Pages::new(&api, &format!("/users/{owner}/repos")).all::<Listed>().await.whole()
        }
        listed => listed,
    };
    let listed = listed.map_err(|failure| home.unreadable(&format!("the repositories of {owner}"), &failure))?;
    let mut names: Vec<String> =
        listed.iter().filter(|one| one.archived != Some(true)).map(|one| format!("{owner}/{}", one.name)).collect();
    names.sort_by_key(|name| name.to_lowercase());
    Ok((api, names.iter().filter(|name| is_repository_name(name)).map(|name| Repository::at_home(name)).collect()))
}
