//! Finds config, rule files and templates where GitHub would, in any tree of files.
//!
//! One search serves the disk and the contents API. It is asynchronous so that each round of
//! requests goes out together. On the disk every step is ready at once, and no runtime is needed.

use futures_util::future::{OptionFuture, try_join_all};
use futures_util::try_join;

use super::sources::{Offer, Sources};
use crate::text::error::{SetupError, SourceFile};
use crate::text::limits::{FOLDER_FILES, RULE_FILE_BYTES, TEXT_BYTES};

const TEMPLATE: &str = "pull_request_template";

/// What is asked for by name in a folder that is too large to be listed whole.
pub const NAMES: [&str; 10] = [
    "prlint.toml",
    "prlint",
    "docs",
    "pull_request_template.md",
    "PULL_REQUEST_TEMPLATE.md",
    "Pull_Request_Template.md",
    "pull_request_template.txt",
    "PULL_REQUEST_TEMPLATE.txt",
    "pull_request_template",
    "PULL_REQUEST_TEMPLATE",
];

pub struct Entry {
    pub name: String,
    pub is_folder: bool,
}

/// Paths start at the root and use `/`.
pub trait FileTree {
    /// `None` if there is no such folder.
    async fn list(&self, folder: &str) -> Result<Option<Vec<Entry>>, SetupError>;
    async fn read(&self, path: &str, limit: usize) -> Result<SourceFile, SetupError>;
    /// The error for something that its folder lists, and that is then not found.
    fn vanished(&self, path: &str) -> SetupError;
}

/// Which parts of a policy are still to be found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct WantedParts {
    pub config: bool,
    pub rules: bool,
    pub templates: bool,
}

impl WantedParts {
    pub const ALL: Self = Self { config: true, rules: true, templates: true };
    pub const NOTHING: Self = Self { config: false, rules: false, templates: false };

    /// What is still wanted, given `found`.
    pub fn beyond(self, found: &Sources) -> Self {
        Self {
            config: self.config && found.config.is_none(),
            rules: self.rules && found.rules.is_empty(),
            templates: self.templates && found.templates.is_empty(),
        }
    }
}

struct Folder {
    /// Empty for the root, and else with a slash at its end.
    prefix: String,
    entries: Vec<Entry>,
}

impl Folder {
    fn new(path: &str, mut entries: Vec<Entry>) -> Self {
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        Self { prefix: if path.is_empty() { String::new() } else { format!("{path}/") }, entries }
    }

    /// A folder that is known to be there.
    async fn list(tree: &impl FileTree, path: &str) -> Result<Self, SetupError> {
        Ok(Self::new(path, tree.list(path).await?.ok_or_else(|| tree.vanished(path))?))
    }

    async fn rules(&self, tree: &impl FileTree) -> Result<Vec<SourceFile>, SetupError> {
        self.read_all(tree, |name| name.ends_with(".toml") && !name.starts_with('.'), RULE_FILE_BYTES).await
    }

    /// The paths of the files, or of the folders, whose name in lower case passes `is_wanted`.
    fn paths(&self, is_folder: bool, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let entries = self
            .entries
            .iter()
            .filter(|entry| entry.is_folder == is_folder && is_wanted(&entry.name.to_ascii_lowercase()));
        entries.map(|entry| format!("{}{}", self.prefix, entry.name)).collect()
    }

    async fn child(&self, tree: &impl FileTree, name: &str) -> Result<Option<Self>, SetupError> {
        let path = self.paths(true, |entry| entry == name).into_iter().next();
        OptionFuture::from(path.as_deref().map(|path| Self::list(tree, path))).await.transpose()
    }

    async fn read_all(
        &self,
        tree: &impl FileTree,
        is_wanted: impl Fn(&str) -> bool,
        limit: usize,
    ) -> Result<Vec<SourceFile>, SetupError> {
        let paths = self.paths(false, is_wanted);
        if paths.len() > FOLDER_FILES {
            return Err(SetupError::new(format!("{} has more files than the limit of {FOLDER_FILES}", self.prefix)));
        }
        try_join_all(paths.iter().map(|path| tree.read(path, limit))).await
    }
}

pub async fn find(tree: &impl FileTree, wanted: WantedParts) -> Result<Sources, SetupError> {
    if wanted == WantedParts::NOTHING {
        return Ok(Sources::default());
    }
    let (github, root) = try_join!(tree.list(".github"), tree.list(""))?;
    if github.is_none() && root.iter().flatten().any(|entry| entry.name == ".github" && entry.is_folder) {
        return Err(tree.vanished(".github"));
    }
    let (github, root) =
        (Folder::new(".github", github.unwrap_or_default()), Folder::new("", root.unwrap_or_default()));
    let (config, rules, (templates, offer)) = try_join!(
        async { if wanted.config { config(tree, &github, &root).await } else { Ok(None) } },
        async { if wanted.rules { rules(tree, &github).await } else { Ok(Vec::new()) } },
        async { if wanted.templates { templates(tree, &github, &root).await } else { Ok(Default::default()) } },
    )?;
    Ok(Sources { config, rules, templates, offer, ..Sources::default() })
}

/// The rule files in a folder, which need not exist.
pub async fn rules_in(tree: &impl FileTree, folder: &str) -> Result<Vec<SourceFile>, SetupError> {
    Folder::new(folder, tree.list(folder).await?.unwrap_or_default()).rules(tree).await
}

/// Whether a file at this path from the root could be part of a policy that extends nothing.
pub fn is_policy_file(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    let within = [".github/", "docs/"].iter().find_map(|folder| path.strip_prefix(folder)).unwrap_or(&path);
    within == "prlint.toml" || path.starts_with(".github/prlint/") || within.starts_with(TEMPLATE)
}

async fn config(tree: &impl FileTree, github: &Folder, root: &Folder) -> Result<Option<SourceFile>, SetupError> {
    let paths: Vec<String> =
        [root, github].iter().flat_map(|folder| folder.paths(false, |name| name == "prlint.toml")).collect();
    match &paths[..] {
        [] => Ok(None),
        [path] => tree.read(path, RULE_FILE_BYTES).await.map(Some),
        _ => Err(SetupError::new(format!("there is more than one config: {}", paths.join(" and ")))
            .help("merge them into one")),
    }
}

async fn rules(tree: &impl FileTree, github: &Folder) -> Result<Vec<SourceFile>, SetupError> {
    match github.child(tree, "prlint").await? {
        Some(folder) => folder.rules(tree).await,
        None => Ok(Vec::new()),
    }
}

/// The default template, which comes first, and any in a template folder.
async fn templates(
    tree: &impl FileTree,
    github: &Folder,
    root: &Folder,
) -> Result<(Vec<SourceFile>, Offer), SetupError> {
    let is_default = |name: &str| name.strip_prefix(TEMPLATE).is_some_and(is_text_extension);
    let has_default = [github, root].iter().any(|folder| !folder.paths(false, is_default).is_empty());
    let docs = if has_default { None } else { root.child(tree, "docs").await? };
    let places: Vec<&Folder> = [github, root].into_iter().chain(&docs).collect();
    let default = places.iter().find_map(|place| place.paths(false, is_default).into_iter().next());
    let folder = places.iter().find_map(|place| place.paths(true, |name| name == TEMPLATE).into_iter().next());
    let in_folder = async |path: &str| {
        let is_template = |name: &str| {
            name != "readme.md"
                && !name.starts_with('.')
                && name.rfind('.').is_some_and(|dot| is_text_extension(&name[dot..]))
        };
        Folder::list(tree, path).await?.read_all(tree, is_template, TEXT_BYTES).await
    };
    let (default, others) = try_join!(
        async { OptionFuture::from(default.as_deref().map(|path| tree.read(path, TEXT_BYTES))).await.transpose() },
        async { OptionFuture::from(folder.as_deref().map(in_folder)).await.transpose() },
    )?;
    let offer = if default.is_some() { Offer::First } else { Offer::None };
    Ok((default.into_iter().chain(others.into_iter().flatten()).collect(), offer))
}

fn is_text_extension(extension: &str) -> bool {
    ["", ".md", ".markdown", ".mdown", ".mkd", ".txt", ".text"].contains(&extension)
}
