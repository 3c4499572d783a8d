//! The single lines that tools add: trailers, credits, links to a task, and badges.

use crate::language::{
    AGENT_TASK, AI_TOOL, AI_TRAILER, BADGE, BADGE_LABEL, CI_RUN, CONJUNCTION, CONTRAST, CREDIT, CREDIT_SUBJECT,
    Languages, NormalizedText, STACK, STACK_CREDIT, TASK, TOOL, TOOL_NAME, TRAILER,
};
use crate::markdown::{ByteKind, Document, Line, Link, starting_in};
use crate::text::span::Span;

const MOST_CREDIT_WORDS: usize = 20;
/// A line with more words than this beside a link or a badge is a sentence of the author's.
const MOST_WORDS_BESIDE: usize = 6;

/// The line from its first letter, past any emoji.
pub(super) fn first_words(document: &Document<'_>, line: &Line) -> Span {
    let skipped = document.raw(line.content).find(char::is_alphabetic).unwrap_or(0);
    Span::new(line.content.start + skipped, line.content.end)
}

/// The end of a `Signed-off-by:` or the like, whose address may have been wrapped onto `next`.
pub(super) fn trailer(document: &Document<'_>, line: &Line, next: Option<&Line>) -> Option<usize> {
    let text = document.raw(line.span).trim();
    let colon = text.bytes().take(32).position(|byte| byte == b':').filter(|_| !line.bulleted)?;
    let (key, value) = (&text[..colon], text[colon + 1..].strip_prefix(' ')?);
    let is_address = |text: &str| text.ends_with('>') && text.contains('@') && text.contains('<');
    let wrapped = next.filter(|next| {
        !is_address(value) && is_address(document.raw(next.span).trim()) && !document.raw(next.span).contains(": ")
    });
    let is_known = TRAILER.is(&document.phrasing(key)) && (key.contains('-') || !value.contains(' '));
    let credits_someone =
        key.to_ascii_lowercase().ends_with("-by") && !key.contains(' ') && (is_address(value) || wrapped.is_some());
    (is_known || credits_someone).then(|| wrapped.unwrap_or(line).span.end)
}

/// `Generated with` or `This PR was written by`, and then a tool's name or nothing but a link.
pub(super) fn is_credit(document: &Document<'_>, line: &Line) -> bool {
    if line.words.len() > MOST_CREDIT_WORDS {
        return false;
    }
    let text = document.phrasing(&document.shown(first_words(document, line)));
    if let Some(rest) = CREDIT_SUBJECT.strip(&text) {
        // A sentence that goes on to say what the author did is the author's.
        let credited = CREDIT.strip(&document.phrasing(rest)).map(|credited| document.phrasing(credited));
        let says_more =
            text.spans_of(CONJUNCTION | CONTRAST).next().is_some() || document.shown(line.content).contains(". ");
        return !says_more
            && credited.is_some_and(|credited| {
                (TOOL | AI_TOOL).starts(&credited) && credited.word_count() <= MOST_CREDIT_WORDS / 2
            });
    }
    let Some(credited) = CREDIT.strip(&text).map(|text| document.phrasing(text)) else { return false };
    let is_all_link = match starting_in(&document.links, line.span, |link| link.span) {
        [link] => document.phrasing(&document.shown(link.label)).as_str() == credited.as_str(),
        _ => {
            credited.as_str().starts_with("http")
                && document.raw(line.content).rsplit(' ').next().is_some_and(|last| last.contains("://"))
        }
    };
    is_all_link || TOOL.starts(&credited) && credited.word_count() <= MOST_CREDIT_WORDS / 2
}

/// A lone link that leads to a coding agent's task, or is called one: `[Jules task](…)`, `Devin session: https://…`.
pub(super) fn is_task_link(document: &Document<'_>, line: &Line) -> bool {
    let text = document.raw(line.content);
    let (name, address) = match starting_in(&document.links, line.span, |link| link.span) {
        [link] if link.span.end + 1 >= line.content.end => {
            (Span::new(line.content.start, link.label.end), link.url.as_str())
        }
        _ if !text.contains('/') => return false,
        _ => {
            let address = text.rsplit(' ').next().unwrap_or_default();
            (Span::new(line.content.start, line.content.end - address.len()), address)
        }
    };
    let Some(address) = address.strip_prefix("https://").filter(|_| document.words_in(name).len() <= MOST_WORDS_BESIDE)
    else {
        return false;
    };
    let is_lone = name.is_empty()
        || starting_in(&document.links, line.span, |link| link.span).iter().any(|link| link.span.start <= name.start);
    let name = document.phrasing(document.raw(name));
    is_lone && AGENT_TASK.starts(&document.phrasing(address)) || TOOL.is_in(&name) && TASK.ends(&name)
}

/// Some stacking tools have no marker. Their block is a line and the list of pull requests below it, or a footer with a link.
pub(super) fn stack(document: &Document<'_>, line: &Line, below: &[Line]) -> Option<usize> {
    let words = document.phrasing(&document.shown(first_words(document, line)));
    if STACK_CREDIT.starts(&words) && !starting_in(&document.links, line.span, |link| link.span).is_empty() {
        return Some(line.span.end);
    }
    STACK.starts(&words).then_some(())?;
    let is_pull_request = |line: &&Line| line.bulleted && document.raw(line.span).contains(['#', '/', '>']);
    below.iter().skip_while(|line| line.is_blank()).take_while(is_pull_request).last().map(|last| last.span.end)
}

/// Whether a trailer says that an AI tool had a part in the change.
pub fn is_ai_trailer(trailer: &str, languages: Languages) -> bool {
    let (key, value) = trailer.split_once(':').unwrap_or_default();
    let [key, name] =
        [key, value.split('<').next().unwrap_or_default()].map(|text| NormalizedText::new(text, languages));
    let is_program = value.contains("[bot]") || value.contains("<noreply@") || value.contains("<no-reply@");
    // `Claude Opus 4` is a tool, and `Claude Dupont` a person.
    let has_surname = || {
        let words = name.as_str().split(' ').filter(|word| !word.contains(char::is_numeric)).collect::<Vec<_>>();
        !value.contains('(') && !NormalizedText::new(&words.join(" "), languages).is_only(AI_TOOL | TOOL_NAME)
    };
    AI_TRAILER.is(&key) || key.as_str() == "co authored by" && AI_TOOL.starts(&name) && (is_program || !has_surname())
}

/// A service's button or badge, with at most a few words beside it. One that shows a run of the checks is evidence.
pub(super) fn is_badge(document: &Document<'_>, line: &Line) -> bool {
    let is_services = |image: &Link| {
        let is_upload = image.url.contains("user-attachments") || image.url.contains("githubusercontent");
        let is_drawn = image.url.split(['?', '#']).next().is_some_and(|path| path.ends_with(".svg"));
        !is_upload
            && !CI_RUN.is_in(&document.phrasing(&image.url))
            && (BADGE.is_in(&document.phrasing(&image.url))
                || is_drawn && BADGE_LABEL.starts(&document.phrasing(document.raw(image.label))))
    };
    let images = starting_in(&document.images, line.span, |image| image.span);
    // A `<picture>` has one more line for each of its sources.
    let is_source = || {
        document.raw(line.content).starts_with("<source") && BADGE.is_in(&document.phrasing(document.raw(line.content)))
    };
    (!images.is_empty() && images.iter().all(is_services) || is_source())
        && shown_words(document, line) <= MOST_WORDS_BESIDE
}

fn shown_words(document: &Document<'_>, line: &Line) -> usize {
    document.words_on(line).iter().filter(|word| document.byte_kind(word.span.start) != ByteKind::Target).count()
}
