//! A keyword that GitHub links, and the references that are listed with it.

use super::keyword::{Keyword, KeywordForm, REACH};
use super::sentence::is_claim;
use crate::description::references::Reference;
use crate::language::{CONJUNCTION, ISSUE_NOUN, JOINER, LIST_LEAD, PREDICATE, Phrases};
use crate::markdown::{ByteKind, Document};
use crate::text::span::Span;

/// Links the keyword to the reference that follows it, and to any listed after that one.
pub(super) fn read(
    document: &Document<'_>,
    keyword: &mut Keyword,
    references: &mut [Reference],
    in_heading: bool,
) -> bool {
    let first = references.partition_point(|reference| reference.span.start < keyword.word.end);
    for reference in &mut references[first..] {
        let gap = Span::new(keyword.span.end, reference.span.start);
        if gap.len() > REACH {
            break;
        }
        let between: String = document
            .runs(gap)
            .filter(|(_, kind)| *kind != ByteKind::Comment)
            .map(|(run, _)| document.raw(run))
            .collect();
        if keyword.references == 0 {
            if reference.is_elsewhere || !is_separator(&between, in_heading) {
                break;
            }
            keyword.target = reference.short(None);
        } else if between.trim_start().starts_with('(') && !between.contains(')') {
            continue;
        } else if !is_joiner(document, &between, &document.source()[reference.span.end..]) {
            break;
        }
        (reference.keyword, reference.list_index) = (Some(keyword.word), Some(keyword.references));
        (keyword.form, keyword.references, keyword.span.end) =
            (KeywordForm::Linked, keyword.references + 1, reference.span.end);
    }
    keyword.references > 0
}

/// Reads a keyword that ends its line, above items that each start with a reference. None is linked.
pub(super) fn read_list_below(document: &Document<'_>, keyword: &mut Keyword, references: &mut [Reference]) -> bool {
    let index = document.line_index(keyword.word.start);
    let rest = document.raw(Span::new(keyword.word.end, document.lines[index].content.end));
    let points_below = || {
        rest.len() < 40
            && document.phrasing(rest).is_made_of(ISSUE_NOUN | LIST_LEAD, Phrases::EMPTY)
            && !rest.contains('.')
    };
    let is_above_items =
        || document.lines[index + 1..].iter().find(|line| !line.is_blank()).is_some_and(|line| line.bulleted);
    if !(rest.chars().all(|c| " :：*_".contains(c)) || points_below())
        || !is_above_items()
        || !is_claim(document, keyword)
    {
        return false;
    }
    let own = &document.lines[index];
    let items = document.lines[index + 1..].iter().skip_while(|line| line.is_blank());
    for (count, line) in items.take_while(|line| line.bulleted && !line.boxed && line.depth > own.depth).enumerate() {
        let next = references.partition_point(|reference| reference.span.end <= line.content.start);
        let Some(reference) = references.get_mut(next).filter(|first| first.span.start <= line.content.start) else {
            break;
        };
        (reference.keyword, reference.list_index) = (Some(keyword.word), Some(count + 1));
        (keyword.form, keyword.span.end) = (KeywordForm::AboveList, reference.span.end);
        if count == 0 {
            keyword.target = reference.short(None);
        }
    }
    keyword.form == KeywordForm::AboveList
}

/// Perhaps a colon, then space. Emphasis may open before the reference, but one that closes cuts
/// the keyword off from it.
fn is_separator(between: &str, in_heading: bool) -> bool {
    let between = between.trim_end_matches(['*', '_', '<']);
    let space = between.trim_start_matches(' ').strip_prefix(':').unwrap_or(between);
    let is_blank = space.split('\n').enumerate().all(|(index, line)| {
        // A wrapped line of a quote starts with its mark.
        line.trim_start_matches(|c: char| c.is_whitespace() || c == '>' && index > 0).is_empty()
    });
    !space.is_empty() && is_blank && space.matches('\n').count() <= usize::from(!in_heading)
}

/// Whether the reference between `between` and `after` is one more item of a list.
fn is_joiner(document: &Document<'_>, between: &str, after: &str) -> bool {
    let between = between.replace(['*', '_', '<', '>'], "");
    let aside = between.trim_start_matches(' ').strip_prefix(['(', '[']).and_then(|aside| aside.split_once([')', ']']));
    let between = aside.map_or(between.as_str(), |(_, rest)| rest);
    // A reference that merely starts the next line belongs to another sentence.
    let is_joined = !between.contains('\n')
        || !between.trim().is_empty() && between.matches('\n').count() == 1 && !between.contains(['+', '-']);
    let joiner = between.trim().trim_start_matches([',', ';', '，', '、', '；']).trim();
    let words = after.strip_prefix(' ').filter(|words| words.starts_with(char::is_alphabetic));
    let words = words.map(|words| document.phrasing(&words[..words.floor_char_boundary(20)]));
    let begins_a_clause =
        words.is_some_and(|words| PREDICATE.starts(&words) || between.contains(';') && !CONJUNCTION.starts(&words));
    is_joined
        && !begins_a_clause
        && (["", "&", "+", "/"].contains(&joiner)
            || (CONJUNCTION | JOINER).is(&document.phrasing(joiner)) && !joiner.contains(['.', '(']))
}
