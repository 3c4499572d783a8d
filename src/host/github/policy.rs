//! A repository's policy on GitHub: its own files, its owner's defaults, and what those extend.

use super::api::Api;
use super::base_configs::BaseConfigs;
use super::contents::{Contents, Unread};
use crate::policy::discover::{self, WantedParts};
use crate::policy::extends::{Address, follow};
use crate::policy::{BaseConfig, Overrides, Policy, Sources};
use crate::text::error::SetupError;

/// At the root of the owner's `.github` repository.
const OWNERS_DEFAULT: &str = "prlint-default.toml";

/// The policy that flags or inputs give, and the parts that are left to fetch.
pub struct GivenPolicy {
    pub sources: Sources,
    pub wanted: WantedParts,
    pub overrides: Overrides,
}

pub enum PolicyError {
    /// Its files could not be read, so nothing is known of it.
    Unread(SetupError, Unread),
    /// It does not load. The sources are those that were found.
    Broken(SetupError, Box<Sources>),
}

impl From<PolicyError> for SetupError {
    fn from(error: PolicyError) -> Self {
        let (PolicyError::Unread(error, _) | PolicyError::Broken(error, _)) = error;
        error
    }
}

/// The policy on the default branch, or a pull request's copy of it at `commit`.
pub async fn load(
    api: &Api,
    repository: &str,
    given: &GivenPolicy,
    commit: Option<&str>,
) -> Result<Policy, PolicyError> {
    let shared = owners_repository(repository);
    let (own, owners) = (Contents::new(api, repository, commit), Contents::new(api, &shared, None));
    let (base_configs, mut sources) = (BaseConfigs::new(Some(api), repository), given.sources.clone());
    let gather = async {
        sources = std::mem::take(&mut sources).or(find(repository, &own, &owners, given.wanted).await?);
        let on_github = |name: &str, path: &str, commit: Option<&str>| Address {
            repository: Some(name.to_owned()),
            path: path.to_owned(),
            reference: commit.map(str::to_owned),
        };
        let (config, address) = match &sources.config {
            Some(config) if given.wanted.config => (config.clone(), on_github(repository, &config.name, commit)),
            Some(config) => (config.clone(), Address::on_disk(&config.name)),
            None if given.wanted.config => {
                let address = on_github(&shared, OWNERS_DEFAULT, commit.filter(|_| shared == repository));
                let Some(default) = base_configs.find(&address).await? else { return Ok(()) };
                if shared != repository && !owners.is_public().await? {
                    return Err(private_default(&address));
                }
                sources.base_configs.push(default.clone());
                (default.config, address)
            }
            None => return Ok(()),
        };
        follow(&base_configs, &config, address, &mut sources.base_configs).await
    };
    gather.await.and_then(|()| Policy::load(sources.clone(), &given.overrides)).map_err(|error| {
        let unread = own.unread.get().max(owners.unread.get()).max(base_configs.unread.get());
        let may_leak = commit.is_some() && base_configs.has_foreign.get();
        match (unread, may_leak) {
            (Some(cause), true) => {
                PolicyError::Unread(SetupError::new("a config that it extends could not be read"), cause)
            }
            (Some(cause), false) => PolicyError::Unread(error, cause),
            (None, true) => PolicyError::Broken(without_foreign_names(&error, &sources, given), Box::new(sources)),
            (None, false) => PolicyError::Broken(error, Box::new(sources)),
        }
    })
}

/// Some tokens see a private default and others do not, so it would be applied by chance.
fn private_default(address: &Address) -> SetupError {
    SetupError::new(format!("{address} is in a private repository, and an owner's default counts only in a public one"))
        .help(format!("name it in this repository's prlint.toml, with `extends = \"{address}\"`"))
}

/// A pull request's author chooses which repository its config extends, and the token may see one that they may not.
/// So an error is shown only as it reads with nothing of another repository's loaded.
fn without_foreign_names(error: &SetupError, sources: &Sources, given: &GivenPolicy) -> SetupError {
    let mut own = sources.clone();
    own.base_configs.retain(|base_config| !base_config.is_foreign);
    let alone = Policy::load(own, &given.overrides).err().filter(|alone| alone.place() == error.place());
    alone.unwrap_or_else(|| {
        SetupError::new("the config does not load together with the one that it extends from another repository")
    })
}

pub async fn templates(api: &Api, repository: &str) -> Result<Sources, SetupError> {
    let (shared, wanted) = (owners_repository(repository), WantedParts { templates: true, ..WantedParts::NOTHING });
    find(repository, &Contents::new(api, repository, None), &Contents::new(api, &shared, None), wanted).await
}

/// The address of the owner's default, and that config with all that it extends. One in a private repository is no default.
pub async fn owners_default(api: &Api, repository: &str) -> Result<Option<(Address, Vec<BaseConfig>)>, SetupError> {
    let (shared, fetch) = (owners_repository(repository), BaseConfigs::new(Some(api), repository));
    let address = Address { repository: Some(shared.clone()), path: OWNERS_DEFAULT.to_owned(), reference: None };
    let Some(default) = fetch.find(&address).await? else { return Ok(None) };
    if shared != repository && !Contents::new(api, &shared, None).is_public().await? {
        return Ok(None);
    }
    let mut base_configs = vec![default.clone()];
    follow(&fetch, &default.config, address.clone(), &mut base_configs).await?;
    Ok(Some((address, base_configs)))
}

fn owners_repository(repository: &str) -> String {
    format!("{}/.github", repository.split('/').next().unwrap_or_default())
}

/// The repository's own files, and its owner's templates if it has none.
async fn find(
    repository: &str,
    own: &Contents<'_>,
    owners: &Contents<'_>,
    wanted: WantedParts,
) -> Result<Sources, SetupError> {
    let found = discover::find(own, wanted).await?;
    // GitHub answers a token that may not see a repository's files as if there were none.
    if wanted != WantedParts::NOTHING && !own.has_files.get() {
        own.unread.set(Some(Unread::Refusal));
        let error = SetupError::new(format!("cannot read the policy of {repository}: GitHub shows none of its files"));
        return Err(error.help("the token needs `contents: read`"));
    }
    let templates = wanted.beyond(&found).templates && owners_repository(repository) != repository;
    Ok(found.or(discover::find(owners, WantedParts { templates, ..WantedParts::NOTHING }).await?))
}

/// The policy on the default branch. While that is broken, a pull request whose own copy at `head` loads
/// is judged by the defaults: it must not be blocked from repairing the policy, nor choose its own.
pub async fn or_defaults(
    api: &Api,
    repository: &str,
    given: &GivenPolicy,
    loaded: Result<Policy, PolicyError>,
    head: &str,
    remarks: &mut Vec<String>,
) -> Result<Policy, SetupError> {
    let (broken, found) = match loaded {
        Err(PolicyError::Broken(broken, found)) if !head.is_empty() => (broken, found),
        loaded => return Ok(loaded?),
    };
    if load(api, repository, given, Some(head)).await.is_err() {
        return Err(broken);
    }
    remarks.push(format!(
        "The policy on the default branch does not load ({}). This pull request's own copy does, so its description was judged by the defaults.",
        broken.located()
    ));
    defaults(given, *found)
}

/// No config and no rule files, with the templates if they load.
pub fn defaults(given: &GivenPolicy, found: Sources) -> Result<Policy, SetupError> {
    let overrides = Overrides { levels: Vec::new(), ..given.overrides.clone() };
    Policy::load(Sources { templates: found.templates, offer: found.offer, ..Sources::default() }, &overrides)
        .or_else(|_| Policy::load(Sources::default(), &overrides))
}
