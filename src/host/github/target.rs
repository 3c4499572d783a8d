//! Which repository or pull request someone at a terminal means, and whether their token is for it.

use std::process::Command;

use super::api::{Api, ApiError, RetryBudget};
use crate::host::git;
use crate::policy::extends::is_repository_name;
use crate::text::error::SetupError;

const GITHUB_COM: &str = "github.com";

pub struct Repository {
    /// `http` only when an address says so.
    scheme: &'static str,
    /// With its port, if it has one.
    pub host: String,
    /// `owner/name`.
    pub name: String,
}

pub struct PullAddress {
    pub repository: Repository,
    pub number: u64,
}

impl PullAddress {
    /// A number, with or without `#`, or a pull request's address. A number is of `named`, else of the checkout.
    pub fn parse(text: &str, named: Option<Repository>) -> Result<Self, SetupError> {
        let text = text.trim();
        if let Ok(number) = text.trim_start_matches('#').parse() {
            let no_remote = || {
                SetupError::new("no git remote says which repository this is")
                    .help("run this in a clone, or give the pull request's whole address")
            };
            return Ok(Self { repository: named.or_else(Repository::of_checkout).ok_or_else(no_remote)?, number });
        }
        let address = || {
            let (repository, rest) = text.rsplit_once("/pull/")?;
            Some(Self {
                repository: Repository::from_address(repository)?,
                number: rest.split(['/', '#', '?']).next()?.parse().ok()?,
            })
        };
        address().ok_or_else(|| {
            SetupError::new("`--pr` takes a number or the address of a pull request")
                .help("as in `--pr 12` or `--pr https://github.com/OWNER/NAME/pull/12`")
        })
    }
}

impl Repository {
    /// `owner/name` on the user's own server, or an address.
    pub fn parse(text: &str) -> Result<Self, SetupError> {
        let named = Self::new("https", &home(), text.trim()).or_else(|| Self::from_address(text.trim()));
        named.ok_or_else(|| SetupError::new(format!("`{text}` is not a repository")).help("write it as OWNER/NAME"))
    }

    pub(super) fn at_home(name: &str) -> Self {
        Self { scheme: "https", host: home(), name: name.to_owned() }
    }

    pub fn link_to(&self, number: u64) -> String {
        format!("{}/pull/{number}", self.address())
    }

    pub fn address(&self) -> String {
        format!("{}://{}/{}", self.scheme, self.host, self.name)
    }

    pub fn of_checkout() -> Option<Self> {
        Self::from_address(git::output(&["remote", "get-url", "--", &git::remote()?])?.trim())
    }

    pub fn is(&self, other: &Self) -> bool {
        self.host == other.host && self.name.eq_ignore_ascii_case(&other.name)
    }

    /// A token, and `GITHUB_API_URL`, are for the user's own server. Any other is read anonymously.
    pub(super) fn connect(&self, budget: RetryBudget) -> Result<Api, SetupError> {
        let base =
            variable("GITHUB_API_URL").filter(|_| self.host == home()).unwrap_or_else(|| match self.host.as_str() {
                host if !is_enterprise_server(host) => format!("https://api.{host}"),
                host => format!("{}://{host}/api/v3", self.scheme),
            });
        Api::new(&base, self.token(), budget)
    }

    pub(super) fn unreadable(&self, what: &str, failure: &ApiError) -> SetupError {
        let error = SetupError::new(format!("cannot read {what}: {failure}"));
        if self.token().is_some() || matches!(failure, ApiError::Broken(_)) {
            return error;
        }
        let host = if self.host == home() { String::new() } else { format!(", and GH_HOST to {}", self.host) };
        error.help(format!("no token was sent; for a private repository or a higher rate limit, set GH_TOKEN{host}"))
    }

    fn token(&self) -> Option<String> {
        let for_servers =
            ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"].into_iter().filter(|_| is_enterprise_server(&self.host));
        for_servers.chain(["GH_TOKEN", "GITHUB_TOKEN"]).find_map(variable).filter(|_| self.host == home())
    }

    /// `https://host/owner/name`, `ssh://git@host:22/owner/name.git` or `git@host:owner/name.git`.
    fn from_address(address: &str) -> Option<Self> {
        let (scheme, rest) = address.split_once("://").unwrap_or(("", address));
        let (authority, path) = rest.split_once(if scheme.is_empty() { &[':', '/'][..] } else { &['/'] })?;
        let host = authority.rsplit('@').next()?;
        let is_ssh = scheme.contains("ssh") || scheme.is_empty() && rest[authority.len()..].starts_with(':');
        let host = match host.split(':').next()? {
            _ if scheme.starts_with("http") => host.to_owned(),
            name if is_ssh => behind_alias(name).trim_start_matches("ssh.").to_owned(),
            name => name.to_owned(),
        };
        let path = path.trim_matches('/');
        Self::new(
            if scheme == "http" { "http" } else { "https" },
            host.trim_start_matches("www."),
            path.strip_suffix(".git").unwrap_or(path),
        )
    }

    fn new(scheme: &'static str, host: &str, name: &str) -> Option<Self> {
        let is_host =
            !host.is_empty() && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-:".contains(&byte));
        (is_host && is_repository_name(name)).then(|| Self {
            scheme,
            host: host.to_ascii_lowercase(),
            name: name.to_owned(),
        })
    }
}

fn is_enterprise_server(host: &str) -> bool {
    host != GITHUB_COM && !host.ends_with(".ghe.com")
}

/// The server that `github-work` stands for in `git@github-work:owner/name`. `ssh -G` only prints its settings.
fn behind_alias(name: &str) -> String {
    if name.eq_ignore_ascii_case(&home()) {
        return name.to_owned();
    }
    let settings =
        Command::new("ssh").args(["-G", "--", name]).output().map(|output| output.stdout).unwrap_or_default();
    let settings = String::from_utf8_lossy(&settings);
    let host = settings.lines().find_map(|line| line.strip_prefix("hostname ")).unwrap_or(name);
    // A name that no server on a network could have is an alias all the same.
    let is_alias = !host.contains('.') || host.starts_with("github.com-");
    if is_alias { home() } else { host.to_owned() }
}

/// A variable that is set and not blank, without the spaces or line end around it.
pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

/// The server that the environment's token is for.
pub fn home() -> String {
    let named =
        ["GH_HOST", "GITHUB_SERVER_URL"].into_iter().find_map(variable).unwrap_or_else(|| GITHUB_COM.to_owned());
    named.rsplit("://").next().unwrap_or_default().trim_end_matches('/').to_ascii_lowercase()
}
