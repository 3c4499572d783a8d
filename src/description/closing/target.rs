//! What a keyword is aimed at, when that is not quite a reference that GitHub links to it.

use super::keyword::{Keyword, KeywordForm};
use crate::description::authorship::Authorship;
use crate::description::references::{self, Reference};
use crate::language::NONE;
use crate::markdown::{ByteKind, Document, starting_in};
use crate::template::placeholder::is_stand_in;
use crate::text::keywords::is_keyword;
use crate::text::span::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Written {
    /// `#12` or `owner/name#12`.
    Whole,
    /// `owner/name/issues/12`.
    Address,
    /// `name#12`.
    NoOwner,
    /// `owner/name #12`, `#[12](…)`, `#https://…`.
    Apart,
    /// `12` or `# 12`.
    Digits,
    /// `#`, `#NNN` or an address that ends in a stand-in.
    Blank,
    /// `N/A`.
    Disclaimer,
}

pub(super) struct KeywordTarget {
    pub written: Written,
    pub end: usize,
    /// As GitHub would link it. It is empty where there is no number.
    pub reference: String,
    /// It starts with a `#`.
    pub has_hash: bool,
    /// It was read by [`TargetReader::loose`].
    pub is_loose: bool,
}

impl KeywordTarget {
    pub fn form(&self) -> KeywordForm {
        match self.written {
            Written::Blank => KeywordForm::NoNumber,
            Written::Disclaimer => KeywordForm::Disclaimed,
            _ => KeywordForm::Miswritten,
        }
    }
}

pub(super) struct TargetReader<'a> {
    pub document: &'a Document<'a>,
    pub references: &'a [Reference],
    pub authorship: &'a Authorship,
    pub host: Option<&'a str>,
}

impl TargetReader<'_> {
    /// A target that is one run of characters at the start of `span`, or a repository and then `#12`.
    pub fn token(&self, span: Span) -> Option<KeywordTarget> {
        matches!(self.document.byte_kind(span.start), ByteKind::Prose | ByteKind::CodeSpan).then_some(())?;
        let text = self.document.raw(span);
        let mut token = leading_token(text);
        let is_apart = is_repository(token) && text[token.len()..].starts_with(" #");
        if is_apart {
            token = &text[..token.len() + 1 + leading_token(&text[token.len() + 1..]).len()];
        }
        let narrow = |c: char| char::from_u32(u32::from(c).wrapping_sub(0xFEE0)).filter(|_| !c.is_ascii()).unwrap_or(c);
        let plain: String = token.chars().filter(|&c| c != ' ').map(narrow).collect();
        let (written, repository, number) = self.in_address(&plain).or_else(|| {
            let (repository, number) =
                plain.split_once('#').filter(|(_, number)| number.parse::<u64>().is_ok_and(|n| n > 0))?;
            let written = match repository {
                _ if is_apart => Written::Apart,
                _ if repository.is_empty() || repository.matches('/').count() == 1 => Written::Whole,
                // A name in capitals, as in `AB#123`, is another tracker's.
                _ if !repository.contains('/') && repository.contains(char::is_lowercase) => Written::NoOwner,
                _ => return None,
            };
            Some((written, repository.to_owned(), number))
        })?;
        let (written, reference) = match number.split(['#', '/']).next()?.parse::<u64>() {
            Ok(number @ 1..) => (written, format!("{repository}#{number}")),
            _ if number.is_empty() || is_stand_in(self.document, number) => (Written::Blank, String::new()),
            _ => return None,
        };
        Some(KeywordTarget {
            written,
            end: span.start + token.len(),
            reference,
            has_hash: plain.starts_with('#'),
            is_loose: false,
        })
    }

    /// A target in pieces: perhaps a `#`, spaces and brackets, and then a value.
    pub fn loose(&self, keyword: &Keyword, span: Span, after_noun: bool) -> Option<KeywordTarget> {
        let text = self.document.raw(span);
        let from = |tail: &str| Span::new(span.end - tail.len(), span.end);
        let has_hash = text.starts_with('#') && self.document.byte_kind(span.start) == ByteKind::Prose;
        let bracketed = text.trim_start_matches(['#', ' ', '\\']);
        let value = from(bracketed.trim_start_matches(['[', '(', '<', '{', ' ']));
        let (written, end, reference) = match disclaimer(self.document, self.document.raw(value)) {
            Some(length) => (Written::Disclaimer, value.start + length, String::new()),
            None if !has_hash && !after_noun && !text.starts_with(|c: char| c.is_ascii_digit()) => return None,
            None => self.numbered(span.start, value).or_else(|| {
                let end = self.blank(keyword, span.start, from(bracketed)).filter(|_| has_hash)?;
                Some((Written::Blank, end, String::new()))
            })?,
        };
        Some(KeywordTarget { written, end, reference, has_hash, is_loose: true })
    }

    /// The repository and what stands for the number in `owner/name/issues/12`, with or without its server.
    fn in_address<'t>(&self, token: &'t str) -> Option<(Written, String, &'t str)> {
        if let Some(number) = token.strip_prefix("issues/") {
            return Some((Written::Address, String::new(), number));
        }
        let (path, number) = token.split_once("/issues/").or_else(|| token.split_once("/issue/"))?;
        let bare = path.trim_start_matches("https://").trim_start_matches("http://");
        let server = if bare.matches('/').count() == 1 && bare == path { "github.com/" } else { "" };
        let address = format!("https://{server}{bare}/issues/1");
        Some((Written::Address, references::address(&address, self.host)?.0.to_owned(), number.trim_start_matches('#')))
    }

    /// The link, reference, address or number that `value` starts with. Any brackets before it start at `mark`.
    fn numbered(&self, mark: usize, value: Span) -> Option<(Written, usize, String)> {
        let (document, start, text) = (self.document, value.start, self.document.raw(value));
        let opened = document.raw(Span::new(mark, start)).matches(['[', '(', '<', '{']).count();
        let closed = |end: usize| {
            end + document.source()[end..].bytes().take(opened).take_while(|byte| b"])>}".contains(byte)).count()
        };
        let around = Span::new(mark, start + 1);
        let digits = &text[..text.bytes().take_while(u8::is_ascii_digit).count()];
        if let Some(link) = starting_in(&document.links, around, |link| link.span).first() {
            let is_issue = references::address(&link.url, self.host).is_some();
            let reference = if is_issue { link.url.clone() } else { format!("#{digits}") };
            return (is_issue || !digits.is_empty()).then_some((Written::Apart, link.span.end, reference));
        }
        if let Some(reference) = references::within(self.references, around).first() {
            return Some((Written::Apart, closed(reference.span.end), document.raw(reference.span).to_owned()));
        }
        if text.starts_with("https://") && mark < start {
            let url = text.split(' ').next()?.trim_end_matches(['.', ',', ')', '>', ']']);
            return Some((Written::Apart, closed(start + url.len()), url.to_owned()));
        }
        let after = &text[digits.len()..];
        let goes_on = after.starts_with(char::is_alphanumeric)
            || after.strip_prefix(['.', '-', '/']).is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
        (digits.parse::<u64>().is_ok_and(|number| number > 0) && !goes_on)
            .then(|| (Written::Digits, closed(start + digits.len()), format!("#{digits}")))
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

fn leading_token(text: &str) -> &str {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "#＃/:.-_".contains(c) || ('０'..='９').contains(&c);
    text[..text.find(|c| !is_part(c)).unwrap_or(text.len())].trim_end_matches(['.', ':', '_'])
}

/// `owner/name`, but not a pair of words such as `and/or`, nor a file.
fn is_repository(token: &str) -> bool {
    let is_name =
        |name: &str| name.len() > 2 && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    token.split_once('/').is_some_and(|(owner, name)| is_name(owner) && is_name(name) && !is_keyword(name))
}
