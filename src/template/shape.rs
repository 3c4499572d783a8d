//! What a section asks for by its shape: a block, boxes, commands, or only text to read.

use super::ask::{Asks, Holds, Need};
use super::guidance::{Guidance, Sentence};
use super::outline::Heading;
use super::{cue, placeholder};
use crate::language::{
    ASKS_DESCRIPTION, CHECKLIST, DEMONSTRATIVE, DESCRIPTION_ONLY, NARRATE, PULL_REQUEST, REQUEST, STATEMENT,
};
use crate::markdown::{Document, LabelStyle, Line};
use crate::text::span::Span;

/// A sentence of fewer words is a hint, and no statement.
const SHORTEST_STATEMENT: usize = 8;

pub(super) fn asks(document: &Document<'_>, head: &Heading, guidance: &Guidance, has_choices: bool) -> Asks {
    let below = guidance.below;
    let has_box =
        |line: &&Line| line.boxed || document.raw(line.content).trim_start_matches(['-', '*', ' ']).starts_with("[ ]");
    if document.blocks_in(below).iter().any(|block| is_note_tag(document.raw(block.tag))) {
        return Asks::ReleaseNote;
    }
    if let Some(first_box) = document.lines_in(below).iter().find(has_box) {
        // Boxes may only follow up a request for prose, as they often do under `Testing`.
        let wants_prose = |sentence: &Sentence| {
            sentence.start < first_box.span.start && (NARRATE | ASKS_DESCRIPTION).is_in(&sentence.plain)
        };
        let mut above = document.lines_in(Span::new(below.start, first_box.span.start)).iter();
        let is_prose = !CHECKLIST.is_in(&guidance.name)
            && (guidance.sentences.iter().any(wants_prose)
                || above.any(|line| placeholder::find(document, line.span) == [line.content]))
            && cue::need(guidance, Asks::Text).0 == Need::Required;
        let is_area = |line: &Line| line.boxed && document.raw(line.content).ends_with([':', '：']);
        let takes_notes =
            cue::holds(guidance) == Some(Holds::ReleaseNote) && document.lines_in(below).iter().any(is_area);
        return if is_prose || takes_notes { Asks::Text } else { Asks::Ticks };
    }
    if document.raw(below).contains("/kind ") && !DESCRIPTION_ONLY.is_in(&guidance.name) {
        return Asks::Command;
    }
    if head.label.style == LabelStyle::Summary && !document.raw(below).contains("</details") {
        // It only folds the sections that follow.
        return Asks::Nothing;
    }
    let is_statement = || !guidance.is_question && !has_choices && is_only_to_read(document, head, guidance);
    cue::asks(guidance).unwrap_or_else(|| if is_statement() { Asks::Nothing } else { Asks::Text })
}

/// Whether a fence's tag is `release-note`, however it is spelt or continued.
pub fn is_note_tag(tag: &str) -> bool {
    let letters = tag.bytes().filter(u8::is_ascii_alphabetic).map(|byte| byte.to_ascii_lowercase());
    letters.take(11).eq(*b"releasenote")
}

/// Whether the section says something, and neither asks for anything nor leaves a blank.
fn is_only_to_read(document: &Document<'_>, head: &Heading, guidance: &Guidance) -> bool {
    let Guidance { name, sentences, .. } = guidance;
    let is_first = document.words_in(Span::new(0, document.lines[head.line].span.start)).is_empty();
    if is_first && PULL_REQUEST.is_in(name) && !DEMONSTRATIVE.is_in(name) {
        // It is the template's title, such as `Acme pull request`.
        return !sentences.iter().any(|sentence| REQUEST.is_in(&sentence.plain));
    }
    let requests = |sentence: &Sentence| sentence.hidden || sentence.is_question() || REQUEST.is_in(&sentence.plain);
    let has_slot = || {
        let mut lines = document.lines_in(guidance.below).iter().map(|line| line.span).chain([head.label.rest]);
        lines.any(|line| {
            !placeholder::find(document, line).is_empty() || document.raw(document.content(line)).ends_with([':', '#'])
        })
    };
    let is_statement =
        |sentence: &Sentence| sentence.plain.word_count() >= SHORTEST_STATEMENT && !STATEMENT.is_in(&sentence.plain);
    let says_something = !document.words_in(head.label.rest).is_empty() || sentences.iter().any(is_statement);
    says_something && !sentences.iter().any(requests) && !has_slot()
}
