//! The configs that another extends, from the disk or from GitHub.

use std::cell::Cell;
use std::path::Path;

use super::api::Api;
use super::contents::{Contents, Unread};
use crate::host::files;
use crate::policy::extends::{Address, Fetch};
use crate::policy::{BaseConfig, discover};
use crate::text::error::SetupError;
use crate::text::limits::RULE_FILE_BYTES;

pub struct BaseConfigs<'a> {
    /// With none, a base config on GitHub fails and sets `unread`.
    pub api: Option<&'a Api>,
    /// The repository whose policy this is. Its files go by their paths alone.
    pub own: &'a str,
    /// A request was not made or failed, so the policy is not known to be broken.
    pub unread: Cell<Option<Unread>>,
    /// Another repository had a file to give, so any later error may name what is in it.
    pub has_foreign: Cell<bool>,
}

impl<'a> BaseConfigs<'a> {
    pub fn new(api: Option<&'a Api>, own: &'a str) -> Self {
        Self { api, own, unread: Cell::new(None), has_foreign: Cell::new(false) }
    }

    /// `None` if GitHub shows no such file.
    pub async fn find(&self, address: &Address) -> Result<Option<BaseConfig>, SetupError> {
        let Some(repository) = &address.repository else {
            return files::config_with_rules(Path::new(&address.path)).map(Some);
        };
        let Some(api) = self.api else {
            self.unread.set(Some(Unread::Refusal));
            return Ok(None);
        };
        let contents = Contents::new(api, repository, address.reference.as_deref());
        let contents = if repository == self.own { contents } else { contents.foreign() };
        let read = async {
            let Some(config) = contents.file(&address.path, RULE_FILE_BYTES).await? else { return Ok(None) };
            Ok(Some(BaseConfig {
                config,
                is_foreign: repository != self.own,
                rules: discover::rules_in(&contents, &address.rules_folder()).await?,
            }))
        };
        let base_config = read.await;
        if repository != self.own && !matches!(base_config, Ok(None)) {
            self.has_foreign.set(true);
        }
        self.unread.set(self.unread.get().max(contents.unread.get()));
        base_config
    }
}

impl Fetch for BaseConfigs<'_> {
    async fn base_config(&self, address: &Address) -> Result<BaseConfig, SetupError> {
        self.find(address).await?.ok_or_else(|| {
            SetupError::new(format!("cannot read {address}: there is no such file, or the token may not see it")).help(
                "a private repository needs a token with `contents: read` on it, in GH_TOKEN or the action's `token`; a workflow's own token cannot read another private repository",
            )
        })
    }
}
