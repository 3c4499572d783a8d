//! What a description adds to its title.

use rustc_hash::FxHashSet;
use strum::{IntoStaticStr, VariantNames};

use super::answers::Reading;
use super::authorship::{is_generic, names_a_section};
use super::pieces::{is_address, pieces};
use super::sections::Section;
use crate::facts::ConventionalTitle;
use crate::language::{
    ANY_CHANGE, CHANGE_TYPE, CONJUNCTION, COURTESY, ISSUE, ISSUE_NOUN, LITTLE_WORD, NEEDS_NO_TEST_TYPE, POINTER,
    REVERT, SEE_TITLE, SUPPORTING_TYPE, VAGUE, stem,
};
use crate::markdown::{ByteKind, Document, Line, LineKind, starting_in, words_of};
use crate::text::script::is_unspaced;
use crate::text::span::Span;

/// `Same as the title` and its like are never longer.
const MOST_POINTER_WORDS: usize = 16;

/// From the least to the most. A description has the most that any of its lines has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Substance {
    /// No words, or only `N/A` and its like. There may be ticks.
    Nothing,
    /// Only courtesies and words that fit any change, as in `Minor fixes, please review`.
    Generic,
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
    // `@octo/upload-queue` is a package, unless the line calls on someone.
    let is_package = |token: &str| {
        token.starts_with('@')
            && token.contains('/')
            && !POINTER.starts(&document.phrasing(document.raw(content)))
            && !document.raw(content).starts_with('@')
    };
    let is_reference = |token: &str| {
        is_address(token) && !is_package(token) && (!token.starts_with('#') || token.contains(char::is_numeric))
    };
    let tokens = || pieces(document.raw(span)).map(|piece| Span::new(span.start + piece.start, span.start + piece.end));
    let points = !links.is_empty()
        || document.raw(span).contains(['#', '@', '/']) && tokens().any(|token| is_reference(document.raw(token)));
    let is_own = |&word: &Span| {
        authorship.words_in(word) > 0 && !is_in_link(word.start) && document.byte_kind(word.start) != ByteKind::Target
    };
    // The author's words, but for those that are part of an address.
    let words = || {
        tokens()
            .filter(|&token| !is_reference(document.raw(token)))
            .flat_map(|token| document.words_in(token).iter().map(|word| word.span).filter(is_own))
            .map(|word| document.raw(word))
    };
    if points || authorship.words_in(span) <= MOST_POINTER_WORDS {
        // `Fixes issue 1234` is meant as a reference, though GitHub does not link it.
        let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
        let around = || document.phrasing(&words().filter(|word| !is_number(word)).collect::<Vec<_>>().join(" "));
        if words().any(|word| is_number(&word)) && around().is_made_of(ISSUE, ISSUE_NOUN | LITTLE_WORD) {
            return Substance::References;
        }
        let said = words().fold(String::new(), |said, word| {
            if word.starts_with(is_unspaced) && said.ends_with(is_unspaced) { said + word } else { said + " " + word }
        });
        let said = said.trim_start();
        if let Some(substance) = of_pointer(document, said, &document.shown(span), points) {
            return substance;
        }
    }
    let is_new = |word: &str| {
        word.contains(char::is_alphanumeric)
            && !title_stems.contains(&stem(word))
            && !LITTLE_WORD.is(&document.phrasing(word))
    };
    // The `fix:` of a conventional title adds nothing.
    let typed = ConventionalTitle::parse(document.raw(content))
        .filter(|title| (NEEDS_NO_TEST_TYPE | SUPPORTING_TYPE | CHANGE_TYPE).is(&document.phrasing(title.kind)));
    let mut words = words().skip(usize::from(typed.is_some()));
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
    let only_points = || {
        said.as_str().is_ascii() && said.is_made_of(ISSUE | ISSUE_NOUN | POINTER | CONJUNCTION | COURTESY, LITTLE_WORD)
    };
    if SEE_TITLE.is(&shown) || SEE_TITLE.is(&said) {
        Some(Substance::PointsAtTitle)
    } else if points && REVERT.starts(&shown) {
        Some(Substance::More)
    } else if has_words
        && said.is_only(ANY_CHANGE | COURTESY | VAGUE | LITTLE_WORD)
        && (ANY_CHANGE | COURTESY).is_in(&said)
        && !points
    {
        Some(Substance::Generic)
    } else {
        (points && (!has_words || only_points())).then_some(Substance::References)
    }
}
