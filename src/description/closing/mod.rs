//! GitHub's closing keywords. Each is read as one small grammar:
//!
//! ```text
//! lead  KEYWORD  separator  noun?  target  (aside? joiner reference)*  trail
//! ```
//!
//! `linked` reads the forms that GitHub links, `miswritten` those that were meant to be, and
//! `sentence` what the lead and the trail say of them.

mod keyword;
mod linked;
mod miswritten;
mod sentence;
mod target;

pub use keyword::{Difference, Keyword, KeywordForm, Qualifier};

use rustc_hash::FxHashSet;

use super::authorship::Authorship;
use super::references::Reference;
use super::sections::{Section, section_at};
use crate::language::PART_OF;
use crate::markdown::{ByteKind, Document, LineKind};
use crate::text::keywords::is_keyword;
use crate::text::span::Span;
use target::TargetReader;

/// Forms of the same verbs that GitHub ignores, each with one that it does not.
const NEAR_KEYWORDS: [(&str, &str); 3] = [("closing", "Closes"), ("fixing", "Fixes"), ("resolving", "Resolves")];

pub(super) fn find(
    document: &Document<'_>,
    references: &mut [Reference],
    sections: &[Section<'_>],
    authorship: &Authorship,
    host: Option<&str>,
) -> Vec<Keyword> {
    let source = document.source();
    let read = |word: Span| {
        let typed = word.of(source);
        let near = NEAR_KEYWORDS.iter().find(|(near, _)| typed.eq_ignore_ascii_case(near)).map(|(_, verb)| *verb);
        // A keyword in a path or a name is none, but each of `Closes/Fixes` is.
        let before = &source[..word.start];
        let is_alternative = before.strip_suffix('/').is_some_and(|before| {
            is_keyword(&before[before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len()..])
        });
        if near.is_none() && !is_keyword(typed) || before.ends_with(['/', '=', '#', '@']) && !is_alternative {
            return None;
        }
        let section = section_at(sections, word.start);
        let in_heading = section.is_some_and(|section| word.start < section.own.start);
        let mut keyword = Keyword::new(word, near, sentence::lead(document, word));
        if near.is_some() || document.byte_kind(word.start) != ByteKind::Prose {
            miswritten::read_whole_line(&TargetReader { document, references, authorship, host }, &mut keyword)?;
        } else if !linked::read(document, &mut keyword, references, in_heading)
            && !linked::read_list_below(document, &mut keyword, references)
        {
            miswritten::read(&TargetReader { document, references, authorship, host }, &mut keyword);
        }
        if keyword.form != KeywordForm::Prose {
            keyword.qualifier = sentence::qualifier(document, &keyword);
            let is_title = matches!(document.line_at(word.start).kind, LineKind::Heading { .. })
                && matches!(keyword.form, KeywordForm::Miswritten | KeywordForm::AboveList);
            let is_name = section
                .is_some_and(|section| section.template_index.is_some() && keyword.span.end <= section.own.start);
            keyword.example = in_heading && (is_title || is_name || !keyword.lead.is_empty())
                || authorship.is_templates(keyword.span) && sentence::is_instruction(document, &keyword);
        }
        Some(keyword)
    };
    let may_be_one = |span: &Span| {
        let stem = source.as_bytes()[span.range()].first_chunk::<3>().map(|stem| stem.map(|byte| byte | 0x20));
        matches!(stem.as_ref(), Some(b"clo" | b"fix" | b"res"))
    };
    let mut keywords: Vec<Keyword> =
        document.words.iter().map(|word| word.span).filter(may_be_one).filter_map(read).collect();
    limit_by_other_lines(document, &mut keywords, references, authorship);
    keywords
}

/// `Fixes #8` is only partial where another line says `Part of #8`.
fn limit_by_other_lines(
    document: &Document<'_>,
    keywords: &mut [Keyword],
    references: &[Reference],
    authorship: &Authorship,
) {
    let is_part = |reference: &&Reference| {
        reference.keyword.is_none()
            && !authorship.is_templates(reference.span)
            && !authorship.is_generated(reference.span)
            && PART_OF.ends(&document.phrasing(reference.lead(document)))
    };
    if keywords.iter().any(|keyword| keyword.form == KeywordForm::Linked) {
        let advanced: FxHashSet<String> =
            references.iter().filter(is_part).map(|reference| reference.short(None)).collect();
        for keyword in keywords
            .iter_mut()
            .filter(|keyword| keyword.form == KeywordForm::Linked && keyword.qualifier == Qualifier::None)
        {
            if advanced.contains(&keyword.target) {
                keyword.qualifier = Qualifier::Partial;
            }
        }
    }
}
