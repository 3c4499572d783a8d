//! What follows a keyword that GitHub does not link: a miswritten reference, a blank, or prose.

use super::keyword::{Keyword, KeywordForm, REACH};
use super::sentence::is_claim;
use crate::description::authorship::Authorship;
use crate::description::references::{self, Reference};
use crate::language::{CONJUNCTION, ISSUE_NOUN, NONE};
use crate::markdown::{ByteKind, Document, starting_in};
use crate::template::placeholder::is_stand_in;
use crate::text::span::Span;

/// What people type between a keyword and its reference. GitHub takes only spaces and a colon.
const QUIET_MARKS: [char; 7] = [' ', '\t', ':', '*', '_', '：', '\u{3000}'];
const LOUD_MARKS: [char; 15] = ['-', '–', '—', '=', '>', '→', '(', '（', '[', ',', ';', '"', '\'', '“', '`'];

pub(super) struct Attempt<'a> {
    pub document: &'a Document<'a>,
    pub references: &'a [Reference],
    pub authorship: &'a Authorship,
    pub host: Option<&'a str>,
}

impl Attempt<'_> {
    pub fn read(&self, keyword: &mut Keyword) {
        let end = self.document.line_at(keyword.word.start).span.end.min(keyword.word.end + REACH);
        let rest = Span::new(keyword.word.end, self.document.source().floor_char_boundary(end));
        if let Some(attempt) = self.after_marks(keyword, rest).or_else(|| self.after_noun(keyword, rest)) {
            (keyword.form, keyword.span.end, keyword.target) = attempt;
            keyword.span = self.document.with_emphasis(keyword.span);
        }
    }

    /// A keyword in backticks, or a form that GitHub ignores, counts only as a line of its own.
    pub fn read_whole_line(&self, keyword: &mut Keyword) -> Option<()> {
        let line = self.document.line_at(keyword.word.start);
        if !line.is_prose() || line.boxed || self.document.words_on(line).first()?.span != keyword.word {
            return None;
        }
        let rest = self.document.raw(Span::new(keyword.word.end, line.content.end));
        let value = rest.strip_prefix([' ', ':'])?.trim_start().trim_end_matches('.');
        let value = noun(self.document, value).map_or(value, |length| value[length..].trim_start());
        let (length, target) = self.near_reference(value)?;
        value[length..].chars().all(|c| c == '`').then_some(())?;
        let end = line.content.end - usize::from(rest.ends_with('.'));
        (keyword.form, keyword.span, keyword.target) =
            (KeywordForm::Miswritten, Span::new(line.content.start, end), target?);
        Some(())
    }

    /// A whole reference behind the wrong punctuation, or something that is nearly one.
    fn after_marks(&self, keyword: &Keyword, rest: Span) -> Option<(KeywordForm, usize, String)> {
        let text = self.document.raw(rest);
        let untagged = self
            .document
            .runs(rest)
            .next()
            .filter(|(_, kind)| *kind == ByteKind::Tag)
            .map_or(text, |(tag, _)| &text[tag.len()..]);
        let value = untagged.trim_start_matches(|c| QUIET_MARKS.contains(&c) || LOUD_MARKS.contains(&c));
        let (marks, start) = (&text[..text.len() - value.len()], rest.end - value.len());
        let (length, target) = self.near_reference(value).filter(|_| !marks.is_empty())?;
        let is_link = !starting_in(&self.document.links, Span::new(rest.start, start), |link| link.span).is_empty();
        let closers = value[length..].chars().take(marks.matches(['(', '（', '[', '"', '\'', '“', '`']).count());
        let length = length + closers.take_while(|c| ")）]\"'”`".contains(*c)).map(char::len_utf8).sum::<usize>();
        // `the fix (#12)` is a noun with an aside, and `Fixed, #12 is next` two clauses.
        let is_meant = if marks.contains(LOUD_MARKS) {
            let is_verb = keyword.lead.is_empty()
                || self.document.raw(keyword.word).ends_with(['s', 'S']) && !marks.contains([',', ';']);
            is_verb
                && is_claim(self.document, keyword)
                && (ends_sentence(&value[length..]) || value[length..].starts_with(", #"))
        } else {
            value.starts_with(['#', '＃']) || is_claim(self.document, keyword)
        };
        let form = if target.is_some() { KeywordForm::Miswritten } else { KeywordForm::NoNumber };
        (is_meant && !is_link && matches!(self.document.byte_kind(start), ByteKind::Prose | ByteKind::CodeSpan))
            .then(|| (form, start + length, target.unwrap_or_default()))
    }

    /// The length of the reference that `text` is meant to start with, and how to write it if it has a number.
    fn near_reference(&self, text: &str) -> Option<(usize, Option<String>)> {
        let is_part = |c: char| c.is_ascii_alphanumeric() || "#＃/:.-_".contains(c) || ('０'..='９').contains(&c);
        let token = text[..text.find(|c| !is_part(c)).unwrap_or(text.len())].trim_end_matches(['.', ':', '_']);
        token.contains(['#', '＃', '/']).then_some(())?;
        let narrow = |c: char| char::from_u32(u32::from(c).wrapping_sub(0xFEE0)).filter(|_| !c.is_ascii()).unwrap_or(c);
        let plain: String = token.chars().map(narrow).collect();
        let (repo, number) = match plain.split_once("/issues/").or_else(|| plain.split_once("/issue/")) {
            Some((path, number)) => {
                let bare = path.trim_start_matches("https://").trim_start_matches("http://");
                let server = if bare.matches('/').count() == 1 && bare == path { "github.com/" } else { "" };
                let address = format!("https://{server}{bare}/issues/1");
                (references::address(&address, self.host)?.0.to_owned(), number.trim_start_matches('#'))
            }
            None if plain.starts_with("issues/") => (String::new(), &plain["issues/".len()..]),
            None => plain
                .split_once('#')
                .filter(|(repo, number)| {
                    (repo.is_empty() || repo.matches('/').count() == 1)
                        && number.parse::<u64>().is_ok_and(|number| number > 0)
                })
                .map(|(repo, number)| (repo.to_owned(), number))?,
        };
        match number.split(['#', '/']).next()?.parse::<u64>() {
            Ok(number @ 1..) => Some((token.len(), Some(format!("{repo}#{number}")))),
            _ => (number.is_empty() || is_stand_in(self.document, number)).then_some((token.len(), None)),
        }
    }

    /// A separator, then perhaps a noun, a `#` and a bracket, then a value. `None` is prose.
    fn after_noun(&self, keyword: &Keyword, rest: Span) -> Option<(KeywordForm, usize, String)> {
        let text = self.document.raw(rest);
        let at = |tail: &str| rest.end - tail.len();
        let from_noun = text.trim_start_matches(QUIET_MARKS);
        let separator = &text[..text.len() - from_noun.len()];
        let noun = noun(self.document, from_noun);
        let from_hash = noun.map_or(from_noun, |length| from_noun[length..].trim_start_matches(QUIET_MARKS));
        let has_hash = from_hash.starts_with('#') && self.document.byte_kind(at(from_hash)) == ByteKind::Prose;
        let from_bracket = from_hash.trim_start_matches(['#', ' ', '\\']);
        let value = from_bracket.trim_start_matches(['[', '(', '<', '{', ' ']);
        let is_claim = || is_claim(self.document, keyword);
        // Nobody knows what GitHub makes of `fixes#1`.
        if separator.is_empty() && text.trim_end() != "#" || noun.is_some() && !is_claim() {
            return None;
        }
        if let Some(length) = disclaimer(self.document, value).filter(|_| has_hash || is_claim()) {
            return Some((KeywordForm::Disclaimed, at(value) + length, String::new()));
        }
        let digits = from_hash.bytes().take_while(u8::is_ascii_digit).count();
        if !has_hash && noun.is_none() && digits == 0 {
            return None;
        }
        let Some((end, target)) = self.target(at(from_hash), at(value), value) else {
            let blank = self.blank(keyword, at(from_hash), Span::new(at(from_bracket), rest.end));
            return blank.filter(|_| has_hash).map(|end| (KeywordForm::NoNumber, end, String::new()));
        };
        // A number without its `#` could be a count or a status, so nothing may follow it.
        let after = self.document.raw(Span::new(end, rest.end));
        let is_tally = !self.document.raw(keyword.word).ends_with(['s', 'S']) && digits < 4;
        let is_issue = has_hash
            || !value.starts_with(|c: char| c.is_ascii_digit())
            || noun.is_some() && (ends_sentence(past_numbers(self.document, after)) || after.starts_with(", "))
            || separator.contains([':', '：'])
                && !is_tally
                && is_claim()
                && ends_sentence(past_numbers(self.document, after))
            || digits >= 3 && !is_tally && keyword.lead.is_empty() && ends_sentence(after);
        is_issue.then_some((KeywordForm::Miswritten, end, target))
    }

    /// The end of the number or address that `text` starts with, and how to write it.
    fn target(&self, mark: usize, start: usize, text: &str) -> Option<(usize, String)> {
        let document = self.document;
        let opened = document.raw(Span::new(mark, start)).matches(['[', '(', '<', '{']).count();
        let closed = |end: usize| {
            end + document.source()[end..].bytes().take(opened).take_while(|byte| b"])>}".contains(byte)).count()
        };
        let around = Span::new(mark, start + 1);
        let digits = &text[..text.bytes().take_while(u8::is_ascii_digit).count()];
        if let Some(link) = starting_in(&document.links, around, |link| link.span).first() {
            let is_issue = references::address(&link.url, self.host).is_some();
            return (is_issue || !digits.is_empty())
                .then(|| (link.span.end, if is_issue { link.url.clone() } else { format!("#{digits}") }));
        }
        if let Some(reference) = references::within(self.references, around).first() {
            return Some((closed(reference.span.end), document.raw(reference.span).to_owned()));
        }
        if text.starts_with("https://") && mark < start {
            let url = text.split(' ').next()?.trim_end_matches(['.', ',', ')', '>', ']']);
            return Some((closed(start + url.len()), url.to_owned()));
        }
        let after = &text[digits.len()..];
        let goes_on = after.starts_with(char::is_alphanumeric)
            || after.strip_prefix(['.', '-', '/']).is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
        (digits.parse::<u64>().is_ok_and(|number| number > 0) && !goes_on)
            .then(|| (closed(start + digits.len()), format!("#{digits}")))
    }

    /// The end of the blank or placeholder after the `#` at `mark`, if that is what follows.
    fn blank(&self, keyword: &Keyword, mark: usize, value: Span) -> Option<usize> {
        let text = self.document.raw(value);
        let close =
            [('(', ')'), ('[', ']'), ('<', '>'), ('{', '}')].into_iter().find(|(open, _)| text.starts_with(*open));
        let length = match close {
            _ if text.starts_with("<!--") => 0,
            Some((_, close)) => text.find(close).map_or(text.len(), |at| at + 1),
            None if text.starts_with("..") => text.len() - text.trim_start_matches('.').len(),
            None => text.find(|c: char| !(c.is_alphanumeric() || "_-?…".contains(c))).unwrap_or(text.len()),
        };
        let (word, end) = (text[..length].trim_matches(['(', ')', '[', ']', '<', '>', '{', '}']), value.start + length);
        let is_key = word.contains('-') && word.ends_with(|c: char| c.is_ascii_digit());
        if length == 0 {
            (self.document.byte_kind(value.start) != ByteKind::CodeSpan).then_some(mark + 1)
        } else {
            let is_templates = self.authorship.is_templates(Span::new(keyword.word.start, end));
            (is_templates || !is_key && (word.is_empty() || is_stand_in(self.document, word))).then_some(end)
        }
    }
}

/// The length of the `N/A` or the like that `value` starts with.
fn disclaimer(document: &Document<'_>, value: &str) -> Option<usize> {
    NONE.may_start(value).then_some(())?;
    let said = value.split(['|', ',', ')', '(', ';', '<']).next()?.trim_end();
    (said == "-" || said.len() < 20 && NONE.is(&document.phrasing(said))).then_some(said.len())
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
