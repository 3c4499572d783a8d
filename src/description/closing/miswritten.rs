//! What follows a keyword that GitHub does not link: a miswritten reference, a blank, or prose.

use super::{Keyword, KeywordForm};
use crate::description::authorship::Authorship;
use crate::description::references::{self, Reference};
use crate::language::{NONE, NormalizedText};
use crate::markdown::{ByteKind, Document, starting_in};
use crate::template::placeholder::is_stand_in;
use crate::text::span::Span;

/// Words that people put between a keyword and its number, which stops GitHub from linking them.
const NOUNS: [&str; 9] =
    ["the issue", "github issue", "issue number", "issue no.", "issue(s)", "issues", "issue", "bug", "ticket"];

pub(super) struct Attempt<'a> {
    pub document: &'a Document<'a>,
    pub references: &'a [Reference],
    pub authorship: &'a Authorship,
    pub host: Option<&'a str>,
}

impl Attempt<'_> {
    /// The keyword's form, where its attempt ends, and its target. `None` is prose.
    ///
    /// `rest` is read as a separator, then perhaps a noun, a `#` and a bracket, then a value.
    pub fn read(&self, keyword: &Keyword, rest: Span) -> Option<(KeywordForm, usize, String)> {
        let text = self.document.raw(rest);
        let at = |tail: &str| rest.end - tail.len();
        let from_noun = text.trim_start_matches([' ', '\t', ':', '*', '_']);
        let separator = &text[..text.len() - from_noun.len()];
        let noun =
            NOUNS.iter().find(|noun| from_noun.get(..noun.len()).is_some_and(|start| start.eq_ignore_ascii_case(noun)));
        let from_hash = noun.map_or(from_noun, |noun| from_noun[noun.len()..].trim_start_matches([' ', ':', '*']));
        let has_hash = from_hash.starts_with('#') && self.document.byte_kind(at(from_hash)) == ByteKind::Prose;
        let from_bracket = from_hash.trim_start_matches(['#', ' ', '\\']);
        let value = from_bracket.trim_start_matches(['[', '(', '<', '{', ' ']);
        let is_claim = || starts_a_claim(&self.document.shown(keyword.lead));

        // Nobody knows what GitHub makes of `fixes#1`.
        if separator.is_empty() && text.trim_end() != "#" || noun.is_some() && !is_claim() {
            return None;
        }
        if let Some(length) = disclaimer(value).filter(|_| has_hash || is_claim()) {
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
        // A number without its `#` could be a count, as in `fixes 3 typos`, or a status.
        let is_marked =
            noun.is_some() || separator.contains(':') && is_claim() || digits >= 3 && keyword.lead.is_empty();
        let is_issue = has_hash
            || !value.starts_with(|c: char| c.is_ascii_digit())
            || is_marked && ends_sentence(self.document.raw(Span::new(end, rest.end)));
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
            (is_templates || !is_key && (word.is_empty() || is_stand_in(word))).then_some(end)
        }
    }
}

/// The length of the `N/A` or the like that `value` starts with.
fn disclaimer(value: &str) -> Option<usize> {
    let said = value.split("<!--").next()?.split(['|', ',', ')', '(', ';']).next()?.trim_end();
    (said == "-" || said.len() < 20 && NONE.is(&NormalizedText::new(said))).then_some(said.len())
}

fn ends_sentence(after: &str) -> bool {
    let after = after.trim_start();
    after.is_empty() || after.starts_with(['.', ',', '|']) || after.starts_with("<!--")
}

/// Whether a keyword after `lead` says what this pull request does, and is not narrative.
fn starts_a_claim(lead: &str) -> bool {
    let subjects =
        ["this", "it", "pr", "request", "change", "patch", "commit", "also", "and", "should", "will", "which"];
    let last = lead.rsplit([' ', '\n']).next().unwrap_or_default();
    !last.ends_with(char::is_alphanumeric) || subjects.iter().any(|subject| last.eq_ignore_ascii_case(subject))
}
