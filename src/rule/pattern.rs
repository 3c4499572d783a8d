//! Regexes and globs. Compiling them dominates a short run, so a built-in's wait until first use.

use std::sync::OnceLock;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use regex::{Regex, RegexBuilder};

use crate::text::error::SetupError;
use crate::text::limits::{COMPILED_PATTERN_BYTES, PATTERN_BYTES};

pub(super) struct Pattern {
    source: String,
    compiled: OnceLock<Option<Regex>>,
}

impl Pattern {
    pub fn new(source: &str, lazily: bool) -> Result<Self, SetupError> {
        let compiled = if lazily { OnceLock::new() } else { OnceLock::from(Some(compile(source)?)) };
        Ok(Self { source: source.to_owned(), compiled })
    }

    /// `None` only for a broken built-in, which a test rules out.
    pub fn regex(&self) -> Option<&Regex> {
        self.compiled.get_or_init(|| compile(&self.source).ok()).as_ref()
    }

    /// The names of its capture groups, read without compiling it.
    pub fn captures(&self) -> impl Iterator<Item = &str> {
        let groups = self.source.split("(?").skip(1);
        groups.filter_map(|group| Some(group.strip_prefix('P').unwrap_or(group).strip_prefix('<')?.split_once('>')?.0))
    }
}

fn compile(source: &str) -> Result<Regex, SetupError> {
    check_length(source)?;
    RegexBuilder::new(source).size_limit(COMPILED_PATTERN_BYTES).build().map_err(|error| match error {
        regex::Error::CompiledTooBig(_) => SetupError::new("this pattern is too large once compiled")
            .help("use ASCII classes such as `[0-9A-Za-z_]` in place of `\\w`, and `length` or `words` in place of a large repeat count"),
        error => {
            let error = error.to_string();
            let cause = error.rsplit("error: ").next().unwrap_or_default().trim();
            if cause.starts_with("look-around") {
                SetupError::new("patterns cannot use look-around").help("put the other condition in `not = { regex = '…' }`, or match the context too and point `at` a capture")
            } else if cause.starts_with("backreferences") {
                SetupError::new("patterns cannot use backreferences").help("name both parts and test them with `captures`")
            } else {
                SetupError::new(format!("this pattern is not valid: {cause}")).help("patterns have the syntax of Rust's regex crate; write them in 'single quotes' to keep their backslashes")
            }
        }
    })
}

/// In globs for paths, case counts and `*` stops at a slash.
pub fn glob_set<'a>(globs: impl IntoIterator<Item = &'a str>, for_paths: bool) -> Result<GlobSet, SetupError> {
    let invalid = |error: globset::Error| SetupError::new(format!("this glob is not valid: {}", error.kind()));
    let mut set = GlobSetBuilder::new();
    for glob in globs {
        check_length(glob)?;
        set.add(
            GlobBuilder::new(glob)
                .literal_separator(for_paths)
                .case_insensitive(!for_paths)
                .backslash_escape(true)
                .build()
                .map_err(invalid)?,
        );
    }
    set.build().map_err(invalid)
}

fn check_length(pattern: &str) -> Result<(), SetupError> {
    if pattern.len() > PATTERN_BYTES {
        return Err(SetupError::new(format!("this pattern is too large: the limit is {PATTERN_BYTES} bytes"))
            .help("use a list of strings, which may be of any length"));
    }
    Ok(())
}
