//! A closing keyword, as it was read.

use strum::{IntoStaticStr, VariantNames};

use crate::text::span::Span;

/// How many bytes on either side of a keyword are read, which keeps a long line linear.
pub(super) const REACH: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum KeywordForm {
    Linked,
    /// A `#` or an address, and no number after it.
    NoNumber,
    /// A number or an address, in a form that GitHub does not link.
    Miswritten,
    /// Alone on its line, with its references in a list below.
    AboveList,
    /// `Fixes # N/A`.
    Disclaimed,
    Prose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Qualifier {
    None,
    Negative,
    Partial,
    Postponed,
}

/// The first thing that keeps a miswritten keyword from being GitHub's `Fixes #12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Difference {
    /// `Closing #12`.
    Verb,
    /// All of it is in backticks.
    Code,
    /// `Fixes issue #12`.
    Noun,
    /// `Fixes - #12`, `**Fixes** #12`.
    Punctuation,
    /// `Fixes: 1426`.
    NoHash,
    /// `Fixes # 12`, `Fixes #[12]`, `Fixes owner/name #12`.
    Gap,
    /// `Fixes owner/name/issues/12`.
    Address,
    /// `Fixes name#12`.
    NoOwner,
}

pub struct Keyword {
    /// The word and what it is aimed at.
    pub span: Span,
    pub word: Span,
    /// The keyword to use in its place, if GitHub ignores this form of the verb.
    pub verb: Option<&'static str>,
    pub form: KeywordForm,
    pub difference: Option<Difference>,
    /// The reference as GitHub would link it.
    pub target: String,
    /// How many references follow a linked keyword in a list.
    pub references: usize,
    /// The text before it in its sentence.
    pub lead: Span,
    pub qualifier: Qualifier,
    /// It is part of a heading or an instruction of the template.
    pub example: bool,
}

impl Keyword {
    pub(super) fn new(word: Span, verb: Option<&'static str>, lead: Span) -> Self {
        Self {
            span: word,
            word,
            verb,
            form: KeywordForm::Prose,
            difference: None,
            target: String::new(),
            references: 0,
            lead,
            qualifier: Qualifier::None,
            example: false,
        }
    }
}
