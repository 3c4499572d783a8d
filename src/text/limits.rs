//! The sizes past which prlint refuses an input. `docs/performance.md` states them.

use std::fmt;

/// Bytes of text in a description or template: GitHub's 65,536 characters at four bytes each.
pub const TEXT_BYTES: usize = 262_144;
/// Bytes of text in all the templates of a policy.
pub const ALL_TEMPLATES_BYTES: usize = 2 << 20;
/// Levels of quotes and lists.
pub const NESTING: usize = 100;
/// Bytes of text in a config or rule file.
pub const RULE_FILE_BYTES: usize = 262_144;
/// Files in a folder of rules or templates.
pub const FOLDER_FILES: usize = 200;
/// Bytes in one pattern, as written.
pub const PATTERN_BYTES: usize = 4_096;
/// Bytes in one pattern, once compiled.
pub const COMPILED_PATTERN_BYTES: usize = 4 << 20;
/// Bytes in all the patterns of a policy, once compiled.
pub const ALL_PATTERNS_BYTES: usize = 64 << 20;
/// Configs that one config may inherit from.
pub const BASE_CONFIGS: usize = 5;
/// Bytes in one audit record, which leaves room for a description that is all JSON escapes.
pub const RECORD_BYTES: usize = 2 << 20;
/// Findings that a format for people shows on one description.
pub const SHOWN_FINDINGS: usize = 50;
/// Issues and parent pull requests that are looked up for one description.
pub const LOOKUPS: usize = 20;

/// Why a text was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exceeded {
    Bytes(usize),
    Nesting,
}

impl fmt::Display for Exceeded {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bytes(limit) => write!(formatter, "it is longer than the limit of {limit} bytes"),
            Self::Nesting => {
                write!(formatter, "its quotes or lists are nested deeper than the limit of {NESTING} levels")
            }
        }
    }
}
