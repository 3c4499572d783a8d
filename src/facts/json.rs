//! A pull request as the REST API, an event's payload or `gh` writes it in JSON.

use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::pull_request::{Author, Head, PullRequest, Size};
use crate::text::date::Moment;

/// GitHub lists no more of a pull request's files than this.
pub const MOST_LISTED_FILES: u64 = 3_000;

/// `gh` lists no more than this.
const MOST_FILES_FROM_GH: usize = 100;

/// A field whose shape differs between the sources is kept as a `Value`.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object with a `body`")]
pub struct PullJson {
    /// `None` if the key is missing, and `Some(None)` if it is null.
    #[serde(deserialize_with = "present")]
    body: Option<Option<String>>,
    title: Option<String>,
    number: Value,
    #[serde(alias = "user")]
    author: Value,
    #[serde(alias = "baseRefName")]
    pub base: Value,
    #[serde(alias = "headRefName")]
    pub head: Value,
    labels: Option<Vec<Value>>,
    files: Option<Vec<Value>>,
    #[serde(alias = "isDraft")]
    draft: Option<bool>,
    /// In the REST API, only `html_url` is for people.
    url: Value,
    html_url: Value,
    #[serde(rename = "isCrossRepository")]
    is_fork: Value,
    #[serde(alias = "authorAssociation")]
    author_association: Value,
    #[serde(alias = "createdAt")]
    created_at: Value,
    #[serde(alias = "changedFiles")]
    changed_files: Value,
    additions: Value,
    deletions: Value,
    stack: Value,
    pub state: Value,
    /// `None` if the key is missing.
    #[serde(alias = "mergedAt", deserialize_with = "present")]
    merged_at: Option<Value>,
    pub merge_commit_sha: Value,
    pub updated_at: Value,
}

impl PullJson {
    pub fn has_body(&self) -> bool {
        self.body.is_some()
    }

    /// `None` if it does not say. `gh` calls only an unmerged one `CLOSED`, and the REST API calls both `closed`.
    pub fn is_merged(&self) -> Option<bool> {
        match (self.state.as_str().unwrap_or_default(), &self.merged_at) {
            (state, _) if state.eq_ignore_ascii_case("merged") => Some(true),
            (_, Some(time)) => Some(time.as_str().map_or(!time.is_null(), |time| !time.is_empty())),
            (state, None) => (state == "CLOSED" || state.eq_ignore_ascii_case("open")).then_some(false),
        }
    }

    pub fn changed_files(&self) -> Option<u64> {
        number(&self.changed_files)
    }

    /// Whether it lists only some of its changed files, which then show nothing.
    pub fn has_cut_files(&self) -> bool {
        let is_cut =
            |listed: usize| self.changed_files().map_or(listed == MOST_FILES_FROM_GH, |all| all > listed as u64);
        self.files.as_ref().is_some_and(|files| is_cut(files.len()))
    }

    pub fn into_facts(self) -> PullRequest {
        let files = self.paths().filter(|_| !self.has_cut_files());
        let size = || {
            let [files, additions, deletions] = [&self.changed_files, &self.additions, &self.deletions].map(number);
            Some(Size { files: files?, additions: additions?, deletions: deletions? })
        };
        PullRequest {
            head: name(&self.head, "ref").map(|name| Head { name, is_fork: self.is_fork() }),
            size: size(),
            has_unseen_files: number(&self.changed_files).is_some_and(|files| files > MOST_LISTED_FILES),
            association: text(&self.author_association),
            opened: self.created_at.as_str().and_then(|time| time.parse().ok()),
            url: text(&self.html_url).or_else(|| text(&self.url)),
            number: number(&self.number),
            author: author(&self.author),
            base: name(&self.base, "ref"),
            default_branch: text(&self.base["repo"]["default_branch"]),
            commit: text(&self.merge_commit_sha),
            stack_base: text(&self.stack["base"]["ref"]),
            body: self.body.flatten().unwrap_or_default(),
            title: self.title,
            labels: self.labels.map(|labels| labels.iter().filter_map(|label| name(label, "name")).collect()),
            files,
            draft: self.draft.unwrap_or(false),
            ..PullRequest::default()
        }
    }

    /// The fields that are there, but whose value makes no sense, by the names that `gh` gives them.
    pub fn unreadable_fields(&self) -> Vec<&'static str> {
        let is_date = self.created_at.as_str().is_some_and(|time| time.parse::<Moment>().is_ok());
        let counts = [
            ("number", &self.number),
            ("changedFiles", &self.changed_files),
            ("additions", &self.additions),
            ("deletions", &self.deletions),
        ];
        let counts = counts.map(|(name, value)| (name, value, number(value).is_some()));
        let fields = counts.into_iter().chain([("createdAt", &self.created_at, is_date)]);
        let files = (self.files.is_some() && self.paths().is_none()).then_some("files");
        fields.filter(|(_, value, is_read)| !is_read && !value.is_null()).map(|(name, ..)| name).chain(files).collect()
    }

    /// `None` unless each of its files has a name.
    fn paths(&self) -> Option<Vec<String>> {
        self.files.as_ref()?.iter().map(|file| name(file, "path").or_else(|| name(file, "filename"))).collect()
    }

    /// A fork that was deleted has no repository, so anything that is not surely the same one is a fork.
    fn is_fork(&self) -> bool {
        let (own, other) = (self.base["repo"]["full_name"].as_str(), self.head["repo"]["full_name"].as_str());
        self.is_fork.as_bool().unwrap_or(!own.zip(other).is_some_and(|(own, other)| own.eq_ignore_ascii_case(other)))
    }
}

fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned)
}

/// A string, or an object that has it under `key`.
fn name(value: &Value, key: &str) -> Option<String> {
    text(value).or_else(|| text(&value[key]))
}

/// Spreadsheets and data frames save 12 as `"12"` or `12.0`.
fn number(value: &Value) -> Option<u64> {
    let digits = || text(value).unwrap_or_else(|| value.to_string());
    value.as_u64().or_else(|| digits().trim().trim_end_matches(".0").parse().ok())
}

fn author(value: &Value) -> Option<Author> {
    let named = Author::named(&name(value, "login")?);
    Some(Author { bot: named.bot || value["is_bot"] == true || value["type"] == "Bot", ..named })
}
