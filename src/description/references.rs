//! References to issues and pull requests, in the forms that GitHub links.

use strum::{IntoStaticStr, VariantNames};

use crate::markdown::{ByteKind, Document, starting_in};
use crate::text::span::Span;

/// An address up to its number is never longer than this many bytes.
const LONGEST_ADDRESS: usize = 300;
/// The words that lead up to a reference are sought this far before it, which keeps a long line linear.
const LEAD_BYTES: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum ReferenceForm {
    Number,
    Repository,
    Gh,
    Url,
    /// A Markdown link whose text is something else.
    Link,
}

#[derive(Clone, Debug)]
pub struct Reference {
    pub span: Span,
    /// `owner/name`, when the reference names one.
    pub repo: Option<String>,
    pub number: u64,
    pub form: ReferenceForm,
    /// The closing keyword that it follows.
    pub keyword: Option<Span>,
    /// 0 right after that keyword, then 1 for the next in a list, and so on.
    pub list_index: Option<usize>,
    /// It leads to another tracker, or to another server than the one that is known.
    pub is_elsewhere: bool,
}

impl Reference {
    fn new(span: Span, repo: Option<&str>, number: u64, form: ReferenceForm) -> Self {
        Self { span, repo: repo.map(str::to_owned), number, form, keyword: None, list_index: None, is_elsewhere: false }
    }

    /// Whether it is to an issue of `repository`, which may not be known.
    pub fn is_local(&self, repository: Option<&str>) -> bool {
        self.repo.as_deref().is_none_or(|repo| repository.is_some_and(|own| own.eq_ignore_ascii_case(repo)))
    }

    /// The text before it in its clause.
    pub fn lead<'d>(&self, document: &'d Document<'_>) -> &'d str {
        let start = document.line_at(self.span.start).span.start.max(self.span.start.saturating_sub(LEAD_BYTES));
        let before = document.raw(Span::new(document.source().ceil_char_boundary(start), self.span.start));
        before.rsplit(['.', ';', '(']).next().unwrap_or_default()
    }

    /// `#12` or `owner/name#12`.
    pub fn short(&self, repository: Option<&str>) -> String {
        let repo = self.repo.as_deref().filter(|_| !self.is_local(repository));
        format!("{}#{}", repo.unwrap_or_default(), self.number)
    }
}

pub(super) fn find(document: &Document<'_>, host: Option<&str>) -> Vec<Reference> {
    let mut references: Vec<Reference> = Vec::new();
    let bytes = document.source().as_bytes();
    for word in document.words.iter().filter(|word| {
        bytes[word.span.start].is_ascii_digit() && document.byte_kind(word.span.start) == ByteKind::Prose
    }) {
        if references.last().is_none_or(|last| last.span.end <= word.span.start) {
            references.extend(ending_in(document, word.span, host));
        }
    }
    let in_prose = references.len();
    for link in &document.links {
        // A link whose text is the reference is one reference, brackets and address included.
        let found = references[..in_prose].partition_point(|reference| reference.span.start < link.span.start);
        match references[..in_prose].get_mut(found).filter(|reference| link.span.covers(reference.span)) {
            Some(reference) if reference.span == link.label => {
                reference.span = link.span;
                reference.is_elsewhere = link.url.contains("://") && address(&link.url, host).is_none();
                reference.repo = reference.repo.take().or_else(|| {
                    address(&link.url, host)
                        .filter(|(_, number)| *number == reference.number)
                        .map(|(repo, _)| repo.to_owned())
                });
            }
            Some(_) => {}
            None => references.extend(
                address(&link.url, host)
                    .map(|(repo, number)| Reference::new(link.span, Some(repo), number, ReferenceForm::Link)),
            ),
        }
    }
    references.sort_by_key(|reference| reference.span.start);
    references
}

/// The references that start in `span`.
pub(super) fn within(references: &[Reference], span: Span) -> &[Reference] {
    starting_in(references, span, |reference| reference.span)
}

/// The repository and number in the address of an issue or a pull request.
pub(super) fn address<'u>(url: &'u str, host: Option<&str>) -> Option<(&'u str, u64)> {
    let (server, path) = url.strip_prefix("https://").or_else(|| url.strip_prefix("http://"))?.split_once('/')?;
    let server = server.trim_start_matches("www.").to_ascii_lowercase();
    let is_github = host.map_or_else(
        || server.starts_with("github.") || server.ends_with(".ghe.com"),
        |host| host.eq_ignore_ascii_case(&server) || server == "github.com",
    );
    let mut parts = path.split(['/', '#', '?']);
    let repo = path.get(..parts.next()?.len() + 1 + parts.next()?.len())?;
    (is_github && matches!(parts.next()?, "issues" | "pull")).then_some((repo, parts.next()?.parse().ok()?))
}

fn ending_in(document: &Document<'_>, digits: Span, host: Option<&str>) -> Option<Reference> {
    let source = document.source();
    let before = &source[source.ceil_char_boundary(digits.start.saturating_sub(LONGEST_ADDRESS))..digits.start];
    let from = |kept: &str| Span::new(digits.start - (before.len() - kept.len()), digits.end);
    let number = || document.raw(digits).parse::<u64>().ok().filter(|&number| number > 0);
    if before.ends_with("/issues/") || before.ends_with("/pull/") {
        let url = from(&before[..before.rfind("://").and_then(|scheme| before[..scheme].rfind("http"))?]);
        let text = Some(document.raw(url)).filter(|text| !text.contains(char::is_whitespace))?;
        // A company's own server can have any name, so an issue's address counts on any host.
        let server = text.split('/').nth(2).filter(|_| before.ends_with("/issues/"));
        let known = address(text, host);
        let (repo, number) = known.or_else(|| address(text, server))?;
        let after = &source[digits.end..];
        let tail = if after.starts_with(['/', '#', '?']) {
            after.split(|c: char| !c.is_ascii_graphic() || "<>()[]|,*`".contains(c)).next()?
        } else {
            ""
        };
        let end = digits.end + tail.trim_end_matches(['.', ':', ';', '?', '!']).len();
        let reference = Reference::new(Span::new(url.start, end), Some(repo), number, ReferenceForm::Url);
        return Some(Reference { is_elsewhere: known.is_none() && host.is_some(), ..reference });
    }
    if let Some(kept) = ["GH-", "gh-"].iter().find_map(|prefix| before.strip_suffix(prefix)) {
        return (!kept.ends_with(char::is_alphanumeric)).then_some(Reference::new(
            from(kept),
            None,
            number()?,
            ReferenceForm::Gh,
        ));
    }
    let named = before.strip_suffix('#').filter(|named| !named.ends_with('&'))?;
    let kept = named.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "-_./".contains(c));
    let name = &named[kept.len()..];
    match name.split_once('/') {
        _ if !name.ends_with(|c: char| c.is_ascii_alphanumeric()) => {
            Some(Reference::new(from(named), None, number()?, ReferenceForm::Number))
        }
        Some((owner, repo)) if !owner.is_empty() && !owner.contains('.') && !repo.contains('/') => {
            Some(Reference::new(from(kept), Some(name), number()?, ReferenceForm::Repository))
        }
        _ => None,
    }
}
