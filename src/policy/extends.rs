//! Follows `extends` from one config to the next, on the disk or on GitHub.

use std::fmt;

use super::sources::BaseConfig;
use super::written::Config;
use crate::text::error::{SetupError, SourceFile};
use crate::text::limits::BASE_CONFIGS;

/// Where a config is.
#[derive(Clone, PartialEq, Eq)]
pub struct Address {
    /// `owner/name`, or `None` for the disk.
    pub repository: Option<String>,
    pub path: String,
    /// `None` is the default branch.
    pub reference: Option<String>,
}

/// The config at an address, and the rule files beside it.
pub trait Fetch {
    async fn base_config(&self, address: &Address) -> Result<BaseConfig, SetupError>;
}

/// Adds what `config`, which is at `address`, extends.
pub async fn follow(
    fetch: &impl Fetch,
    config: &SourceFile,
    address: Address,
    base_configs: &mut Vec<BaseConfig>,
) -> Result<(), SetupError> {
    let (mut file, mut chain) = (config.clone(), vec![address]);
    while file.text.contains("extends") {
        file = file.normalized();
        let (Some(extends), Some(from)) = (Config::parse(&file)?.extends, chain.last()) else { break };
        let at_key = |error: SetupError| error.at(extends.span()).in_file(&file);
        let next = from.join(extends.get_ref().trim()).map_err(at_key)?;
        if chain.contains(&next) {
            let names: Vec<String> = chain.iter().chain([&next]).map(Address::to_string).collect();
            return Err(at_key(SetupError::new(format!(
                "these configs extend each other in a circle: {}",
                names.join(" → ")
            ))));
        }
        if chain.len() > BASE_CONFIGS {
            return Err(at_key(SetupError::new(format!("extending {next} makes more than {BASE_CONFIGS} levels"))));
        }
        let base_config = fetch.base_config(&next).await.map_err(at_key)?;
        file = base_config.config.clone();
        base_configs.push(base_config);
        chain.push(next);
    }
    Ok(())
}

impl Address {
    pub fn on_disk(path: &str) -> Self {
        Self { repository: None, path: tidied(&path.replace(std::path::MAIN_SEPARATOR, "/")), reference: None }
    }

    /// The folder of rule files that comes with it.
    pub fn rules_folder(&self) -> String {
        self.sibling("prlint")
    }

    fn sibling(&self, name: &str) -> String {
        tidied(&format!("{}{name}", &self.path[..self.path.rfind('/').map_or(0, |slash| slash + 1)]))
    }

    /// A path stays in the tree that names it, so no file on GitHub can reach into the disk.
    fn join(&self, written: &str) -> Result<Self, SetupError> {
        let malformed = || {
            SetupError::new(format!("`{written}` does not name a config"))
                .help("write `OWNER/REPO`, `OWNER/REPO/PATH.toml@REF`, or `./PATH.toml` for a file beside this one")
        };
        let address = if written.starts_with("./") || written.starts_with("../") {
            Self { path: self.sibling(written), ..self.clone() }
        } else {
            let (name, reference) =
                written.split_once('@').map_or((written, None), |(name, reference)| (name, Some(reference)));
            let end = name.match_indices('/').nth(1).map_or(name.len(), |(at, _)| at);
            if !is_repository_name(&name[..end]) || reference == Some("") {
                return Err(malformed());
            }
            Self {
                repository: Some(name[..end].to_owned()),
                path: tidied(name.get(end + 1..).unwrap_or(".github/prlint.toml")),
                reference: reference.map(str::to_owned),
            }
        };
        if address.repository.is_some()
            && (address.path.starts_with(['/']) || address.path.split('/').any(|part| part == ".."))
        {
            return Err(SetupError::new(format!("`{written}` leads out of its repository")));
        }
        Some(address).filter(|address| !address.path.is_empty()).ok_or_else(malformed)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let repository = self.repository.as_ref().map(|name| format!("{name}/")).unwrap_or_default();
        let reference = self.reference.as_ref().map(|name| format!("@{name}")).unwrap_or_default();
        write!(formatter, "{repository}{}{reference}", self.path)
    }
}

pub fn is_repository_name(name: &str) -> bool {
    let is_part = |part: &str| {
        !part.trim_matches('.').is_empty()
            && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
    };
    name.split_once('/').is_some_and(|(owner, repository)| is_part(owner) && is_part(repository))
}

/// Without `.`, and with `..` only at its start.
fn tidied(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for (index, part) in path.split('/').enumerate() {
        match part {
            "." => {}
            "" if index > 0 => {}
            ".." if parts.last().is_some_and(|last| !["..", ""].contains(last)) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
