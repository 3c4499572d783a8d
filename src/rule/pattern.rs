//! Regexes and globs. Compiling them dominates a short run, so a built-in's wait until first use.

use std::cell::Cell;
use std::sync::OnceLock;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use regex::{Regex, RegexBuilder};

use crate::text::error::SetupError;
use crate::text::limits::{ALL_PATTERNS_BYTES, COMPILED_PATTERN_BYTES, PATTERN_BYTES};

/// A generous estimate of what a glob compiles to.
const BYTES_PER_GLOB_BYTE: usize = 200;
const SMALLER: &str = "use ASCII classes such as `[0-9A-Za-z_]` in place of `\\w`, and `length` or `words` in place of a large repeat count";

/// What is left of the memory that all the patterns of one policy may take.
pub struct PatternBudget(Cell<usize>);

impl Default for PatternBudget {
    fn default() -> Self {
        Self(Cell::new(ALL_PATTERNS_BYTES))
    }
}

impl PatternBudget {
    pub(super) fn left(&self) -> usize {
        self.0.get()
    }

    /// Gives back what was spent on patterns that are being replaced.
    pub(super) fn restore(&self, left: usize) {
        self.0.set(left);
    }

    fn spend(&self, bytes: usize) -> Result<(), SetupError> {
        let spent = || {
            SetupError::new(format!(
                "the patterns of all rules together are larger than the limit of {} MiB once compiled",
                ALL_PATTERNS_BYTES >> 20
            ))
            .help(SMALLER)
        };
        self.0.get().checked_sub(bytes).map(|left| self.0.set(left)).ok_or_else(spent)
    }
}

pub(super) struct Pattern {
    source: String,
    compiled: OnceLock<Option<Regex>>,
}

impl Pattern {
    /// With no budget, it is compiled on first use.
    pub fn new(source: &str, budget: Option<&PatternBudget>) -> Result<Self, SetupError> {
        let compiled = match budget {
            Some(budget) => OnceLock::from(Some(regex(source, budget)?)),
            None => OnceLock::new(),
        };
        Ok(Self { source: source.to_owned(), compiled })
    }

    /// `None` only for a broken built-in, which a test rules out.
    pub fn regex(&self) -> Option<&Regex> {
        self.compiled.get_or_init(|| Regex::new(&self.source).ok()).as_ref()
    }

    /// The names of its capture groups, read without compiling it.
    pub fn captures(&self) -> impl Iterator<Item = &str> {
        let groups = self.source.split("(?").skip(1);
        groups.filter_map(|group| Some(group.strip_prefix('P').unwrap_or(group).strip_prefix('<')?.split_once('>')?.0))
    }
}

/// The regex crate does not say how large a pattern is, so it costs the least size that it fits in.
pub fn regex(source: &str, budget: &PatternBudget) -> Result<Regex, SetupError> {
    check_length(source)?;
    let build = |size: usize| (size, RegexBuilder::new(source).size_limit(size).build());
    let mut attempts = [256, 64, 16, 4, 2].into_iter().map(|share| build(COMPILED_PATTERN_BYTES / share));
    let (size, built) = attempts
        .find(|(_, built)| !matches!(built, Err(regex::Error::CompiledTooBig(_))))
        .unwrap_or_else(|| build(COMPILED_PATTERN_BYTES));
    budget.spend(size)?;
    built.map_err(|error| match error {
        regex::Error::CompiledTooBig(_) => SetupError::new("this pattern is too large once compiled").help(SMALLER),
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
pub fn glob_set<'a>(
    globs: impl IntoIterator<Item = &'a str>,
    for_paths: bool,
    budget: &PatternBudget,
) -> Result<GlobSet, SetupError> {
    let invalid = |error: globset::Error| SetupError::new(format!("this glob is not valid: {}", error.kind()));
    let mut set = GlobSetBuilder::new();
    for glob in globs {
        check_length(glob)?;
        budget.spend(BYTES_PER_GLOB_BYTE * glob.len())?;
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
