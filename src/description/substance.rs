//! What a description adds to its title.

use rustc_hash::FxHashSet;
use strum::{IntoStaticStr, VariantNames};

use super::answers::{Reading, is_address};
use super::authorship::{is_generic, names_a_section};
use super::sections::Section;
use crate::language::{CONJUNCTION, ISSUE, ISSUE_NOUN, LITTLE_WORD, POINTER, REVERT, SEE_TITLE, stem};
use crate::markdown::{ByteKind, Document, Line, LineKind, starting_in, words_of};
use crate::text::span::Span;

/// `Same as the title` and its like are never longer.
const MOST_POINTER_WORDS: usize = 16;

/// From the least to the most. A description has the most that any of its lines has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Substance {
    /// No words, or only `N/A` and its like. There may be ticks.
    Nothing,
    /// Only links, references and mentions.
    References,
    /// `As title`.
    PointsAtTitle,
    RepeatsTitle,
    More,
}

pub(super) fn of(reading: Reading<'_>, sections: &[Section<'_>], title: Option<&str>) -> Substance {
    let mut title_stems = FxHashSet::default();
    let title = title.unwrap_or_default();
    words_of(title, 0, |word| title_stems.extend([stem(word.span.of(title))]));
    let mut most = Substance::Nothing;
    for line in reading.document.lines.iter().filter(|line| reading.authorship.words_in(line.span) > 0) {
        let label = starting_in(sections, line.span, |section| section.span).first().filter(|section| {
            section.template_index.is_some()
                || names_a_section(reading.document, &reading.document.shown(section.label.name))
        });
        most = most.max(of_line(reading, line, label.map_or(line.span, |section| section.label.rest), &title_stems));
        if most == Substance::More {
            break;
        }
    }
    most
}

/// `span` is the line without the name of any section that it starts.
fn of_line(reading: Reading<'_>, line: &Line, span: Span, title_stems: &FxHashSet<String>) -> Substance {
    let Reading { document, authorship, .. } = reading;
    let content = document.content(span);
    if authorship.words_in(span) == 0 || is_generic(document, content) || document.raw(content).starts_with('/') {
        return Substance::Nothing;
    }
    let has_picture = !starting_in(&document.images, span, |image| image.span).is_empty()
        || ["user-attachments/assets", "<video"].iter().any(|sign| document.raw(span).contains(sign));
    if has_picture || line.kind == LineKind::Code {
        return Substance::More;
    }
    let links = starting_in(&document.links, span, |link| link.span);
    let is_in_link = |at: usize| {
        links[..links.partition_point(|link| link.span.start <= at)].last().is_some_and(|link| at < link.span.end)
    };
    let is_reference = |token: &str| {
        is_address(token.trim_start_matches('#')) || token.starts_with('#') && token.contains(char::is_numeric)
    };
    let tokens = document.raw(span).split(' ').scan(span.start, |at, token| {
        let start = std::mem::replace(at, *at + token.len() + 1);
        Some(Span::new(start, start + token.len()))
    });
    let points = !links.is_empty()
        || is_address(document.raw(span)) && tokens.clone().any(|token| is_reference(document.raw(token)));
    let is_own = |&word: &Span| {
        authorship.words_in(word) > 0 && !is_in_link(word.start) && document.byte_kind(word.start) != ByteKind::Target
    };
    // The author's words, but for those that are part of an address.
    let mut words = tokens
        .filter(|&token| !is_reference(document.raw(token)))
        .flat_map(|token| document.words_in(token).iter().map(|word| word.span).filter(is_own))
        .map(|word| document.raw(word));
    if points || authorship.words_in(span) <= MOST_POINTER_WORDS {
        let said = words.clone().collect::<Vec<_>>().join(" ");
        if let Some(substance) = of_pointer(document, &said, &document.shown(span), points) {
            return substance;
        }
    }
    let is_new = |word: &str| !title_stems.contains(&stem(word)) && !LITTLE_WORD.is(&document.phrasing(word));
    if title_stems.is_empty() || words.any(|word| is_new(word) && !(points && ISSUE.is(&document.phrasing(word)))) {
        Substance::More
    } else {
        Substance::RepeatsTitle
    }
}

/// The substance of a line that leads elsewhere: to the title or, if it `points`, to an issue or a page.
/// `said` is the author's words, and `shown` is all that a reader sees.
fn of_pointer(document: &Document<'_>, said: &str, shown: &str, points: bool) -> Option<Substance> {
    let (has_words, said, shown) = (!said.is_empty(), document.phrasing(said), document.phrasing(shown));
    let only_points =
        || said.as_str().is_ascii() && said.is_made_of(ISSUE | ISSUE_NOUN | POINTER | CONJUNCTION, LITTLE_WORD);
    if SEE_TITLE.is(&shown) || SEE_TITLE.is(&said) {
        Some(Substance::PointsAtTitle)
    } else if points && REVERT.starts(&shown) {
        Some(Substance::More)
    } else {
        (points && (!has_words || only_points())).then_some(Substance::References)
    }
}
