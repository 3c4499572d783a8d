//! A keyword that GitHub does not link. What follows it is read by one grammar:
//!
//! ```text
//! KEYWORD  marks  (noun marks)?  target
//! ```
//!
//! `target` reads the last part. This file reads the rest, and decides whether the whole was meant to close an issue.

use super::keyword::{Difference, Keyword, KeywordForm, REACH};
use super::sentence::is_claim;
use super::target::{KeywordTarget, TargetReader, Written};
use crate::language::{CONJUNCTION, ISSUE_NOUN};
use crate::markdown::{ByteKind, Document, starting_in};
use crate::text::span::Span;

/// What people type between a keyword and its reference. GitHub takes only spaces and a colon.
const QUIET_MARKS: [char; 7] = [' ', '\t', ':', '*', '_', '：', '\u{3000}'];
/// These may also end a clause or open an aside, so they take more evidence.
const LOUD_MARKS: [char; 15] = ['-', '–', '—', '=', '>', '→', '(', '（', '[', ',', ';', '"', '\'', '“', '`'];
const OPENERS: [char; 7] = ['(', '（', '[', '"', '\'', '“', '`'];
const CLOSERS: [char; 7] = [')', '）', ']', '"', '\'', '”', '`'];

/// A longer number is another tracker's.
const MOST_DIGITS: usize = 7;

/// All that follows a keyword.
struct Attempt<'a> {
    marks: &'a str,
    has_noun: bool,
    target: KeywordTarget,
    /// The rest of the line.
    after: &'a str,
}

/// Makes `keyword` miswritten, a stub or a disclaimer, unless it is prose.
pub(super) fn read(reader: &TargetReader<'_>, keyword: &mut Keyword) {
    let document = reader.document;
    if let Some(attempt) = parse(reader, keyword).filter(|attempt| is_meant(document, keyword, attempt)) {
        keyword.difference = difference(&attempt);
        keyword.span = document.with_emphasis(Span::new(keyword.span.start, attempt.target.end));
        (keyword.form, keyword.target) = (attempt.target.form(), attempt.target.reference);
    }
}

/// A keyword in backticks, or a form of the verb that GitHub ignores, counts only as a line of its own.
pub(super) fn read_whole_line(reader: &TargetReader<'_>, keyword: &mut Keyword) -> Option<()> {
    let (document, line) = (reader.document, reader.document.line_at(keyword.word.start));
    if !line.is_prose() || line.boxed || document.words_on(line).first()?.span != keyword.word {
        return None;
    }
    let rest = document.raw(Span::new(keyword.word.end, line.content.end));
    let value = rest.strip_prefix([' ', ':'])?.trim_start();
    let value = noun(document, value).map_or(value, |length| value[length..].trim_start());
    let target = reader.token(Span::new(line.content.end - value.len(), line.content.end))?;
    let after = document.raw(Span::new(target.end, line.content.end)).trim_end_matches('.');
    let is_reference = matches!(target.written, Written::Whole | Written::Address);
    (is_reference && after.chars().all(|c| c == '`')).then(|| {
        keyword.span = Span::new(line.content.start, target.end + after.len());
        keyword.difference = Some(if keyword.verb.is_some() { Difference::Verb } else { Difference::Code });
        (keyword.form, keyword.target) = (KeywordForm::Miswritten, target.reference);
    })
}

fn parse<'a>(reader: &TargetReader<'a>, keyword: &Keyword) -> Option<Attempt<'a>> {
    let document = reader.document;
    let end = document.line_at(keyword.word.start).span.end.min(keyword.word.end + REACH);
    let rest = Span::new(keyword.word.end, document.source().floor_char_boundary(end));
    let (text, from) = (document.raw(rest), |tail: &str| Span::new(rest.end - tail.len(), rest.end));
    let closing_tag = document.runs(rest).next().filter(|(_, kind)| *kind == ByteKind::Tag);
    let untagged = &text[closing_tag.map_or(0, |(tag, _)| tag.len())..];
    let past_marks = untagged.trim_start_matches(|c| QUIET_MARKS.contains(&c) || LOUD_MARKS.contains(&c));
    let marks = &text[..text.len() - past_marks.len()];
    let noun = noun(document, past_marks).filter(|_| !marks.contains(LOUD_MARKS));
    let is_link =
        !starting_in(&document.links, Span::new(rest.start, from(past_marks).start), |link| link.span).is_empty();
    let mut target = match noun {
        Some(length) => reader.loose(keyword, from(past_marks[length..].trim_start_matches(QUIET_MARKS)), true),
        None => reader
            .token(from(past_marks))
            .filter(|_| !is_link)
            .or_else(|| reader.loose(keyword, from(text.trim_start_matches(QUIET_MARKS)), false)),
    }?;
    if matches!(target.written, Written::Whole | Written::Address) {
        let closers = document.raw(Span::new(target.end, rest.end)).chars().take(marks.matches(OPENERS).count());
        target.end += closers.take_while(|c| CLOSERS.contains(c)).map(char::len_utf8).sum::<usize>();
    }
    // Nobody knows what GitHub makes of `fixes#1`.
    let is_apart = !marks.is_empty() || text.trim_end() == "#";
    let after = document.raw(Span::new(target.end, rest.end));
    is_apart.then_some(Attempt { marks, has_noun: noun.is_some(), target, after })
}

/// The more an attempt differs from GitHub's form, the more it takes to believe that it is one.
fn is_meant(document: &Document<'_>, keyword: &Keyword, attempt: &Attempt<'_>) -> bool {
    let Attempt { marks, has_noun, ref target, after } = *attempt;
    let (is_claim, is_present_tense) = (is_claim(document, keyword), document.raw(keyword.word).ends_with(['s', 'S']));
    match target.written {
        _ if has_noun && !is_claim => false,
        Written::Disclaimer => target.has_hash || is_claim,
        // `the fix (#12)` is a noun with an aside, and `Fixed, #12 is next` is two clauses.
        _ if marks.contains(LOUD_MARKS) && !target.is_loose => {
            let is_verb = keyword.lead.is_empty() || is_present_tense && !marks.contains([',', ';']);
            is_verb && is_claim && (ends_sentence(after) || after.starts_with(", #"))
        }
        Written::NoOwner => is_claim && ends_sentence(after),
        Written::Digits if !target.has_hash && target.reference.len() - 1 > MOST_DIGITS => false,
        _ if target.has_hash || target.is_loose && target.written != Written::Digits => true,
        Written::Digits => {
            // A number without its `#` could be a count or a status, as in `Fixed: 3`.
            let digits = target.reference.len() - 1;
            let (is_tally, ends_list) = (!is_present_tense && digits < 4, ends_sentence(past_numbers(document, after)));
            // Nobody counts anything in a line that is only `close 12`.
            let line = document.line_at(keyword.word.start).content;
            let is_whole_line = line.start == keyword.word.start && after.trim_end_matches('.').is_empty();
            is_whole_line
                && !document.raw(keyword.word).starts_with(['f', 'F'])
                && !document.raw(keyword.word).ends_with(['d', 'D'])
                || has_noun && (ends_list || after.starts_with(", "))
                || marks.contains([':', '：']) && !is_tally && is_claim && ends_list
                || digits >= 3 && !is_tally && keyword.lead.is_empty() && ends_sentence(after)
        }
        _ => is_claim,
    }
}

fn difference(attempt: &Attempt<'_>) -> Option<Difference> {
    Some(match attempt.target.written {
        Written::Blank | Written::Disclaimer => return None,
        Written::NoOwner => Difference::NoOwner,
        _ if attempt.has_noun => Difference::Noun,
        Written::Whole => Difference::Punctuation,
        Written::Digits if !attempt.target.has_hash => Difference::NoHash,
        Written::Digits | Written::Apart => Difference::Gap,
        Written::Address => Difference::Address,
    })
}

/// The length of the noun that `text` starts with.
fn noun(document: &Document<'_>, text: &str) -> Option<usize> {
    ISSUE_NOUN.may_start(text).then_some(())?;
    let head = text[..text.floor_char_boundary(16)].split('#').next()?;
    let words = document.phrasing(head);
    let count = words.as_str().split(' ').count() - ISSUE_NOUN.strip(&words)?.split_whitespace().count();
    let mut ends = head
        .char_indices()
        .filter(|&(at, c)| c.is_alphanumeric() && !head[at + c.len_utf8()..].starts_with(char::is_alphanumeric));
    let end = ends.nth(count.checked_sub(1)?).map(|(at, c)| at + c.len_utf8())?;
    Some(end + usize::from(text[end..].starts_with([')', '.'])))
        .filter(|&end| text[end..].starts_with([' ', ':', '：', '#', '*']))
}

/// What is left after `, 13 and 14`.
fn past_numbers<'t>(document: &Document<'_>, after: &'t str) -> &'t str {
    let is_listed = |word: &&str| {
        word.trim_matches([',', '#', '.', ' ']).bytes().all(|byte| byte.is_ascii_digit())
            || CONJUNCTION.is(&document.phrasing(word))
    };
    &after[after.split_inclusive(' ').take_while(is_listed).map(str::len).sum()..]
}

fn ends_sentence(after: &str) -> bool {
    let after = after.trim_start_matches([' ', '*', '_']);
    after.is_empty() || after.starts_with(['.', '|', '。']) || after.starts_with("<!--")
}
