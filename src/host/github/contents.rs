//! The policy, read through the contents API.

use std::cell::Cell;

use base64::Engine;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde_json::Value;

use super::GivenPolicy;
use super::api::{Api, ApiError};
use crate::host::files::Decoded;
use crate::policy::discover::{self, Entry, FileTree, WantedParts};
use crate::policy::{Policy, Sources};
use crate::text::error::{SetupError, SourceFile};
use crate::text::limits::Exceeded;

const PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub struct Fetched {
    pub sources: Result<Sources, SetupError>,
    /// A request failed, so nothing is known of the policy, not even that it is broken.
    is_unread: bool,
    /// The repository has no files that the token can see.
    pub is_hidden: bool,
}

/// The policy's files on the default branch, or at `commit`.
pub async fn fetch(api: &Api, repository: &str, wanted: WantedParts, commit: Option<&str>) -> Fetched {
    let (is_unread, has_files) = (Cell::new(false), Cell::new(false));
    let contents = Contents { api, repository, commit, is_unread: &is_unread, has_files: &has_files };
    let mut sources = discover::find(&contents, wanted).await;
    let is_hidden = wanted != WantedParts::NOTHING && !has_files.get();
    if let Ok(own) = &mut sources {
        let shared = format!("{}/.github", repository.split('/').next().unwrap_or_default());
        let wanted =
            WantedParts { templates: wanted.beyond(own).templates && shared != repository, ..WantedParts::NOTHING };
        let found = discover::find(&Contents { repository: &shared, commit: None, ..contents }, wanted).await;
        sources = found.map(|shared| std::mem::take(own).or(shared));
    }
    Fetched { sources, is_unread: is_unread.get(), is_hidden }
}

/// Loads what was fetched. If that is broken and the pull request's own copy at `head` is not,
/// that copy serves: a broken config must not block its own repair.
pub async fn policy(
    api: &Api,
    repository: &str,
    given: &GivenPolicy,
    fetched: Fetched,
    head: &str,
    remarks: &mut Vec<String>,
) -> Result<Policy, SetupError> {
    let load = |sources: Sources| Policy::load(given.sources.clone().or(sources), &given.overrides);
    match fetched.sources.and_then(load) {
        Err(broken) if !fetched.is_unread && !head.is_empty() => {
            let own = fetch(api, repository, given.wanted, Some(head)).await;
            // A commit that shows no files at all was not read, and has repaired nothing.
            let Some(policy) = own.sources.and_then(load).ok().filter(|_| !own.is_hidden) else { return Err(broken) };
            remarks.push(format!(
                "The policy on the default branch does not load ({}), so this pull request's own copy was used.",
                broken.located()
            ));
            Ok(policy)
        }
        loaded => loaded,
    }
}

#[derive(Clone, Copy)]
struct Contents<'a> {
    api: &'a Api,
    repository: &'a str,
    commit: Option<&'a str>,
    is_unread: &'a Cell<bool>,
    has_files: &'a Cell<bool>,
}

impl Contents<'_> {
    async fn get<T: serde::de::DeserializeOwned>(&self, path: &str) -> Result<T, ApiError> {
        let slash = if path.is_empty() { "" } else { "/" };
        let at = self.commit.map(|commit| format!("?ref={}", utf8_percent_encode(commit, PATH)));
        self.api
            .get(&format!(
                "/repos/{}/contents{slash}{}{}",
                self.repository,
                utf8_percent_encode(path, PATH),
                at.unwrap_or_default()
            ))
            .await
    }

    fn unread(&self, path: &str, failure: &ApiError) -> SetupError {
        self.is_unread.set(true);
        let error = SetupError::new(format!("cannot read the policy at {}/{path}: {failure}", self.repository));
        error.help(if failure.has_status(&[401, 403]) {
            "the token needs `contents: read`"
        } else {
            "nothing was checked; try again later"
        })
    }
}

impl FileTree for Contents<'_> {
    async fn list(&self, folder: &str) -> Result<Vec<Entry>, SetupError> {
        let entry =
            |entry: &Value| Some(Entry { name: entry["name"].as_str()?.to_owned(), is_folder: entry["type"] == "dir" });
        match self.get(folder).await {
            Ok(Value::Array(entries)) => {
                self.has_files.set(true);
                Ok(entries.iter().filter_map(entry).collect())
            }
            Ok(file) if file["type"].is_string() => Ok(Vec::new()),
            Ok(_) => Err(self.unread(folder, &ApiError::Broken("GitHub's answer is not a list of files".to_owned()))),
            Err(failure) if failure.has_status(&[404]) => Ok(Vec::new()),
            Err(failure) => Err(self.unread(folder, &failure)),
        }
    }

    async fn read(&self, path: &str, limit: usize) -> Result<SourceFile, SetupError> {
        #[derive(Deserialize)]
        struct File {
            content: String,
            encoding: Option<String>,
        }
        let file: File = self.get(path).await.map_err(|failure| self.unread(path, &failure))?;
        // GitHub leaves out the content of a file above 1 MB.
        if file.encoding.as_deref() == Some("none") {
            return Err(SetupError::new(format!("cannot read {path}: {}", Exceeded::Bytes(limit))));
        }
        let bytes = base64::prelude::BASE64_STANDARD.decode(file.content.replace(['\n', '\r'], ""));
        let bytes = bytes.map_err(|_| self.unread(path, &ApiError::Broken("its content is not base64".to_owned())))?;
        Ok(SourceFile { name: path.to_owned(), text: Decoded::read(path, &bytes[..], limit)?.text })
    }
}
