//! What the sentence around a keyword says of it.

use super::keyword::{Keyword, Qualifier, REACH};
use crate::language::{
    ABBREVIATION, AFTERWARDS, CLAIM, CONJUNCTION, CONTRAST, DENIAL, EXAMPLE, FUTURE, INSTALMENT, NOT_ONLY,
    NormalizedText, ONCE, OPTIONAL_ASIDE, PARTLY, SEQUEL, THIS_ONE, UNFINISHED,
};
use crate::markdown::{ByteKind, Document, LineKind};
use crate::text::span::Span;

/// The text before `word` in its sentence.
pub(super) fn lead(document: &Document<'_>, word: Span) -> Span {
    let index = document.line_index(word.start);
    let line = &document.lines[index];
    let is_wrapped =
        !line.bulleted && line.kind == LineKind::Plain && document.raw(line.content).starts_with(char::is_lowercase);
    let previous = index
        .checked_sub(1)
        .map(|previous| &document.lines[previous])
        .filter(|previous| is_wrapped && previous.is_prose() && previous.kind == LineKind::Plain);
    let start =
        document.source().ceil_char_boundary(previous.unwrap_or(line).span.start.max(word.start.saturating_sub(REACH)));
    let text = document.raw(Span::new(start, word.start));
    let ends = |&(at, mark): &(usize, &str)| {
        let last_word = text[..at].rsplit([' ', '(', '\n']).next().filter(|word| word.len() < 5);
        mark == "|"
            || text[at + 1..].starts_with([' ', '\n'])
                && !last_word.is_some_and(|word| ABBREVIATION.is(&document.phrasing(word)))
    };
    let sentence = text.rmatch_indices(['.', '!', '?', ';', '|']).find(ends).map_or(0, |(at, _)| at + 1);
    document.content(Span::new(start + sentence, word.start))
}

/// Whether the keyword says what this pull request does, and is not narrative.
pub(super) fn is_claim(document: &Document<'_>, keyword: &Keyword) -> bool {
    let last = document.words_in(keyword.lead).last().filter(|word| word.span.end == keyword.lead.end);
    last.map(|word| document.raw(word.span))
        .filter(|word| word.ends_with(char::is_alphanumeric))
        .is_none_or(|word| CLAIM.is(&document.phrasing(word)))
}

pub(super) fn qualifier(document: &Document<'_>, keyword: &Keyword) -> Qualifier {
    if document.is_struck(keyword.word) {
        return Qualifier::Negative;
    }
    if keyword.lead.is_empty() && document.line_at(keyword.span.end).content.end <= keyword.span.end {
        return Qualifier::None;
    }
    let (lead, trail) = (last_clause(document, &document.shown(keyword.lead)), first_clause(document, keyword));
    if lead.ends_in_negation() && !NOT_ONLY.ends(&lead) || DENIAL.starts(&lead) {
        Qualifier::Negative
    } else if PARTLY.ends(&lead) || PARTLY.is(&trail) || is_early_instalment(&trail) {
        Qualifier::Partial
    } else if UNFINISHED.ends(&lead)
        || SEQUEL.starts(&lead) && FUTURE.ends(&lead)
        || AFTERWARDS.starts(&trail)
        || FUTURE.ends(&lead)
            && [&document.phrasing(&document.shown(keyword.lead)), &trail]
                .into_iter()
                .any(|words| waits(document, words))
    {
        Qualifier::Postponed
    } else {
        Qualifier::None
    }
}

/// Whether the template's keyword is quoted in an instruction, and is not a slot to fill.
pub(super) fn is_instruction(document: &Document<'_>, keyword: &Keyword) -> bool {
    let lead = document.shown(keyword.lead);
    let after = trail(document, keyword);
    let aside = document.raw(after).trim_start_matches(['.', ' ']).strip_prefix('(');
    aside.map_or(document.words_in(after).len() > 3, |aside| OPTIONAL_ASIDE.starts(&document.phrasing(aside)))
        || document.byte_kind(keyword.word.start) == ByteKind::CodeSpan
        || lead.ends_with(['"', '\'', '“', '('])
        || EXAMPLE.is_in(&document.phrasing(&lead))
}

fn trail(document: &Document<'_>, keyword: &Keyword) -> Span {
    let end = document.line_at(keyword.span.end).span.end.min(keyword.span.end + REACH);
    Span::new(keyword.span.end, document.source().floor_char_boundary(end))
}

fn last_clause(document: &Document<'_>, lead: &str) -> NormalizedText {
    // An aside ends no clause, as in `does not, on its own, fix` and `will, however, fix`.
    let marks = [(", ", ","), ("(", ")"), ("—", "—"), (" - ", " -")];
    let aside =
        marks.iter().find_map(|(open, close)| lead.strip_suffix(close)?.rsplit_once(open)).filter(|(before, aside)| {
            let clause = before.trim_end_matches([',', ' ']).rsplit(',').next().unwrap_or_default();
            CONTRAST.is(&document.phrasing(aside))
                || document.phrasing(clause).ends_in_negation() && before.trim().contains(' ')
        });
    let lead = aside.map_or(lead, |(before, _)| before);
    let clause = lead.rsplit([',', ':', '—', '–']).next().and_then(|clause| clause.rsplit(" - ").next());
    let clause = document.phrasing(clause.unwrap_or_default());
    match clause.find(CONJUNCTION | CONTRAST).last() {
        Some(opening) => clause.after(opening.span.end),
        None => clause,
    }
}

/// What directly follows the last reference, in brackets or not.
fn first_clause(document: &Document<'_>, keyword: &Keyword) -> NormalizedText {
    let clause =
        document.raw(trail(document, keyword)).trim_start_matches([' ', ',', '(', '[', '-', '—', '–', '*', '_']);
    document.phrasing(clause.split([',', '.', ';', ':', '(', ')', ']', '|', '<']).next().unwrap_or_default())
}

/// "Once the second half lands", but not "once this lands".
fn waits(document: &Document<'_>, words: &NormalizedText) -> bool {
    ONCE.strip(words).is_some_and(|event| !event.is_empty() && !THIS_ONE.starts(&document.phrasing(event)))
}

/// `part 1 of 3` or `1/3`, but not the last of them.
fn is_early_instalment(trail: &NormalizedText) -> bool {
    let named = INSTALMENT.strip(trail);
    let words: Vec<Option<u32>> = named.unwrap_or(trail.as_str()).split(' ').map(|word| word.parse().ok()).collect();
    match words[..] {
        [Some(index), Some(count)] | [Some(index), None, Some(count)] => index < count && count < 20,
        [Some(1)] => named.is_some(),
        _ => false,
    }
}
