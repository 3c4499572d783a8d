//! What a description adds to its title.

use rustc_hash::FxHashSet;
use strum::{IntoStaticStr, VariantNames};

use super::answers::{Reading, is_address};
use super::authorship::{is_generic, names_a_section};
use super::sections::Section;
use crate::language::{CONJUNCTION, ISSUE, ISSUE_NOUN, LITTLE_WORD, POINTER, REVERT, SEE_TITLE, stem};
use crate::markdown::{ByteKind, Line, LineKind, starting_in, words_of};
use crate::text::span::Span;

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
    // The author's words, but for those that are part of an address.
    let (mut words, mut points, mut at) = (Vec::new(), !links.is_empty(), span.start);
    for token in document.raw(span).split(' ') {
        let is_address =
            is_address(token.trim_start_matches('#')) || token.starts_with('#') && token.contains(char::is_numeric);
        let own = document.words_in(Span::new(at, at + token.len())).iter().map(|word| word.span).filter(|&word| {
            authorship.words_in(word) > 0
                && !is_in_link(word.start)
                && document.byte_kind(word.start) != ByteKind::Target
        });
        words.extend(own.filter(|_| !is_address).map(|word| document.raw(word)));
        (points, at) = (points || is_address, at + token.len() + 1);
    }
    let (said, shown) = (document.phrasing(&words.join(" ")), document.phrasing(&document.shown(span)));
    let is_new = |word: &&str| !title_stems.contains(&stem(word)) && !LITTLE_WORD.is(&document.phrasing(word));
    if SEE_TITLE.is(&shown) || SEE_TITLE.is(&said) {
        Substance::PointsAtTitle
    } else if REVERT.starts(&shown) && points {
        Substance::More
    } else if points
        && (words.is_empty()
            || said.as_str().is_ascii() && said.is_made_of(ISSUE | ISSUE_NOUN | POINTER | CONJUNCTION, LITTLE_WORD))
    {
        Substance::References
    } else if words.iter().any(|word| is_new(word) && !(points && ISSUE.is(&document.phrasing(word))))
        || title_stems.is_empty()
    {
        Substance::More
    } else {
        Substance::RepeatsTitle
    }
}
