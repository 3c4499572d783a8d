//! A repository's files, read through the contents API.

use std::cell::Cell;

use base64::Engine;
use futures_util::future::try_join_all;
use serde::Deserialize;
use serde_json::Value;

use super::api::{Api, ApiError, encoded};
use crate::host::files::Decoded;
use crate::policy::discover::{self, Entry, FileTree};
use crate::text::error::{SetupError, SourceFile};
use crate::text::limits::Exceeded;

/// GitHub lists no more of a folder than this.
const FULL_LISTING: usize = 1_000;

/// Why a request left a file unknown. The greater is the one that waiting does not mend.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unread {
    Outage,
    Refusal,
}

pub struct Contents<'a> {
    api: &'a Api,
    repository: &'a str,
    /// `None` is the default branch.
    reference: Option<&'a str>,
    /// What goes before a file's path to name it.
    prefix: String,
    /// A request failed, so what is missing may be there all the same.
    pub unread: Cell<Option<Unread>>,
    pub has_files: Cell<bool>,
}

impl<'a> Contents<'a> {
    pub fn new(api: &'a Api, repository: &'a str, reference: Option<&'a str>) -> Self {
        Self { api, repository, reference, prefix: String::new(), unread: Cell::new(None), has_files: Cell::new(false) }
    }

    /// Names its files with their repository.
    pub fn foreign(self) -> Self {
        Self { prefix: format!("{}/", self.repository), ..self }
    }

    /// `None` if there is no such file, or the token may not see it.
    pub async fn file(&self, path: &str, limit: usize) -> Result<Option<SourceFile>, SetupError> {
        #[derive(Deserialize)]
        struct File {
            r#type: Option<String>,
            content: Option<String>,
            encoding: Option<String>,
        }
        let name = format!("{}{path}", self.prefix);
        let Some(file) = self.get::<File>(path).await? else { return Ok(None) };
        // GitHub follows a link by itself where that leads to a plain file of the repository.
        if file.r#type.as_deref() == Some("symlink") {
            let error =
                SetupError::new(format!("cannot read {name}: it is a symbolic link that GitHub does not follow"));
            return Err(error.help("put the file itself there, or link straight to a file of this repository"));
        }
        // GitHub leaves out the content of a file above 1 MB.
        if file.encoding.as_deref() == Some("none") {
            return Err(SetupError::new(format!("cannot read {name}: {}", Exceeded::Bytes(limit))));
        }
        let bytes = file
            .content
            .and_then(|content| base64::prelude::BASE64_STANDARD.decode(content.replace(['\n', '\r'], "")).ok());
        let bytes =
            bytes.ok_or_else(|| self.unread(path, &ApiError::Broken("its content is not base64".to_owned())))?;
        // A warning would print the name of a file that may be private.
        let decoded = if self.prefix.is_empty() {
            Decoded::read(&name, &bytes[..], limit)?
        } else {
            Decoded::read_quietly(&name, &bytes[..], limit)?.0
        };
        Ok(Some(SourceFile { text: decoded.text, name }))
    }

    async fn get<T: serde::de::DeserializeOwned>(&self, path: &str) -> Result<Option<T>, SetupError> {
        let slash = if path.is_empty() { "" } else { "/" };
        let at = self.reference.map(|reference| format!("?ref={}", encoded(reference))).unwrap_or_default();
        let route: Vec<String> = path.split('/').map(encoded).collect();
        match self.api.get(&format!("/repos/{}/contents{slash}{}{at}", self.repository, route.join("/"))).await {
            Err(failure) if failure.has_status(&[404]) => Ok(None),
            reply => reply.map(Some).map_err(|failure| self.unread(path, &failure)),
        }
    }

    /// The policy's files among those that a full listing may have left out.
    async fn unlisted(&self, folder: &str, listed: &[Entry]) -> Result<Vec<Entry>, SetupError> {
        let ask = async |name: &str| {
            let found = self.get::<Value>(format!("{folder}/{name}").trim_start_matches('/')).await?;
            Ok(found.map(|found| Entry { name: name.to_owned(), is_folder: found.is_array() }))
        };
        let names = discover::NAMES.into_iter().filter(|name| listed.iter().all(|entry| entry.name != *name));
        try_join_all(names.map(ask)).await.map(|found| found.into_iter().flatten().collect())
    }

    pub async fn is_public(&self) -> Result<bool, SetupError> {
        #[derive(Deserialize)]
        struct Repository {
            private: bool,
        }
        let reply = self.api.get::<Repository>(&format!("/repos/{}", self.repository)).await;
        reply.map(|repository| !repository.private).map_err(|failure| self.unread("", &failure))
    }

    fn unread(&self, path: &str, failure: &ApiError) -> SetupError {
        let cause = if failure.is_outage() { Unread::Outage } else { Unread::Refusal };
        self.unread.set(self.unread.get().max(Some(cause)));
        let error = SetupError::new(format!("cannot read the policy at {}/{path}: {failure}", self.repository));
        error.help(if failure.has_status(&[401, 403]) {
            "the token needs `contents: read`"
        } else {
            "nothing was checked; try again later"
        })
    }
}

impl FileTree for Contents<'_> {
    async fn list(&self, folder: &str) -> Result<Option<Vec<Entry>>, SetupError> {
        let entry =
            |entry: &Value| Some(Entry { name: entry["name"].as_str()?.to_owned(), is_folder: entry["type"] == "dir" });
        match self.get(folder).await? {
            Some(Value::Array(listing)) => {
                self.has_files.set(true);
                let mut entries: Vec<Entry> = listing.iter().filter_map(entry).collect();
                if listing.len() >= FULL_LISTING {
                    entries.extend(self.unlisted(folder, &entries).await?);
                }
                Ok(Some(entries))
            }
            Some(other) if !other["type"].is_string() => {
                Err(self.unread(folder, &ApiError::Broken("GitHub's answer is not a list of files".to_owned())))
            }
            _ => Ok(None),
        }
    }

    async fn read(&self, path: &str, limit: usize) -> Result<SourceFile, SetupError> {
        self.file(path, limit).await?.ok_or_else(|| self.vanished(path))
    }

    fn vanished(&self, path: &str) -> SetupError {
        self.unread(path, &ApiError::Broken("it is listed, but GitHub does not find it".to_owned()))
    }
}
