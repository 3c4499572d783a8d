//! What kind of change a pull request is, as far as its title and its changed files show.

use strum::{IntoStaticStr, VariantNames};

use super::pull_request::PullRequest;
use super::unknown::UnknownFact;
use crate::language::{BACKPORT, Languages, NEEDS_NO_TEST, NEEDS_NO_TEST_TYPE, NormalizedText, Phrases, REVERT};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum ChangeKind {
    Revert,
    Backport,
    /// Only docs, CI and repository settings, dependency versions or tests.
    NoCode,
    Other,
}

/// In these tables, names are in lower case, and separated by spaces.
const FOLDERS: &str =
    "doc docs documentation man .github .changeset test tests __tests__ __snapshots__ testdata spec specs e2e fixtures";
const ENDINGS: &str = ".md .mdx .rst .adoc .lock -lock.json -lock.yaml .lockb .lockfile .snap _test.go _test.py _test.cc \
    _test.cpp _test.exs _test.dart _test.rb _spec.rb .versions.toml";
const BEGINNINGS: &str = "readme changelog license licence notice authors contributing codeowners owners maintainers \
    requirements renovate .git .editorconfig .pre-commit .travis .coderabbit .mergify .codecov codecov. .prettier .eslint \
    .markdownlint .readthedocs mkdocs. azure-pipelines .nvmrc .tool-versions .node-version .python-version test_ conftest.";
const NAMES: &str = "package.json go.mod go.sum cargo.toml pyproject.toml pipfile gemfile composer.json pom.xml \
    pubspec.yaml directory.packages.props jenkinsfile";
/// These end the name of a folder of tests, as in `Lamp.Tests` and `androidTest`. A file's name shows too little, since
/// `SpeedTest.java` may be the product.
const CAMEL_ENDINGS: [&str; 2] = ["Test", "Tests"];

impl PullRequest {
    /// The changed files decide whether it touches code. Where there was no way to ask for them, the title does.
    pub fn change_kind(&self) -> ChangeKind {
        let title = self.title.as_deref().unwrap_or_default();
        let words = NormalizedText::new(title, Languages::of(title));
        let opens_a_clause = |list: Phrases| words.spans_of(list).any(|span| words.starts_clause(span.start));
        // `fix: revert to the old limit on failure` describes code, so only a tag in brackets may stand before the word.
        let untagged = title.strip_prefix('[').and_then(|rest| rest.split_once(']')).map_or(title, |(_, rest)| rest);
        let is_no_code = match self.files.as_deref() {
            _ if self.is_unread(UnknownFact::Files) => false,
            Some(files @ [_, ..]) => !self.has_unseen_files && files.iter().all(|path| is_no_code(path)),
            _ => {
                NEEDS_NO_TEST.starts(&words)
                    || words.spans_of(NEEDS_NO_TEST_TYPE).any(|span| span.start == 0 && words.ends_clause(span.end))
            }
        };
        if REVERT.starts(&words) || REVERT.starts(&NormalizedText::new(untagged, Languages::ENGLISH)) {
            ChangeKind::Revert
        } else if opens_a_clause(BACKPORT) {
            ChangeKind::Backport
        } else if is_no_code {
            ChangeKind::NoCode
        } else {
            ChangeKind::Other
        }
    }
}

fn is_no_code(path: &str) -> bool {
    let lower = path.to_ascii_lowercase();
    let (folders, name) = lower.rsplit_once('/').unwrap_or(("", &lower));
    // `notice.go` and `readme_parser.py` are code, although they begin like a project's papers.
    let is_source = name.rsplit_once('.').is_some_and(|(stem, extension)| {
        !stem.is_empty() && !["txt", "in", "json", "json5", "yml", "yaml", "toml"].contains(&extension)
    });
    // A hidden folder at the root holds a tool's settings.
    folders.starts_with('.')
        || folders.split('/').any(|folder| FOLDERS.split_whitespace().any(|own| own == folder))
        || ENDINGS.split_whitespace().any(|ending| name.ends_with(ending))
        || BEGINNINGS
            .split_whitespace()
            .any(|start| name.starts_with(start) && (!is_source || start.contains(['.', '_'])))
        || NAMES.split_whitespace().any(|own| own == name)
        || [".test.", ".spec.", ".stories."].iter().any(|part| name.contains(part))
        || path.rsplit('/').skip(1).any(|folder| CAMEL_ENDINGS.iter().any(|ending| folder.ends_with(ending)))
}
