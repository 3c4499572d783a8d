//! The shapes that a section has by itself: a block, boxes, commands, or only text to read.

use super::ask::{Asks, Holds, Need, Shape};
use super::cue::Cues;
use super::guidance::Guidance;
use super::outline::Heading;
use super::placeholder;
use super::sentences::Sentence;
use crate::language::{
    ASKS_DESCRIPTION, DEMONSTRATIVE, ENSURING, FEEDBACK, HOUSE_RULES, NARRATE, PULL_REQUEST, REQUEST, REQUIRED,
    STATEMENT,
};
use crate::markdown::{Document, LabelStyle, Line, LineKind};
use crate::text::span::Span;

/// A sentence of fewer words is a hint, and no statement.
const SHORTEST_STATEMENT: usize = 8;

pub(super) struct OwnShapes<'a> {
    pub cues: Cues,
    pub document: &'a Document<'a>,
    pub head: &'a Heading,
    pub guidance: &'a Guidance<'a>,
    pub has_choices: bool,
}

impl OwnShapes<'_> {
    /// Shapes that hang on other sections are left to `nesting`.
    pub fn has(&self, shape: Shape) -> bool {
        let Self { cues, document, head, guidance, has_choices } = *self;
        let below = guidance.below;
        match shape {
            Shape::NoteBlock => document.blocks_in(below).iter().any(|block| is_note_tag(document.raw(block.tag))),
            Shape::Boxes => self.first_box().is_some(),
            Shape::ProseAboveBoxes => self.first_box().is_some_and(|line| self.asks_for_prose_above(line)),
            Shape::NoteAreas => {
                let is_area = |line: &Line| line.boxed && document.raw(line.content).ends_with([':', '：']);
                cues.holds(guidance) == Some(Holds::ReleaseNote) && document.lines_in(below).iter().any(is_area)
            }
            Shape::KindCommand => document.raw(below).contains("/kind "),
            Shape::FoldsOthers => head.label.style == LabelStyle::Summary && !document.raw(below).contains("</details"),
            Shape::Statement => !guidance.is_question && is_only_to_read(document, head, guidance, has_choices),
            Shape::Instructions => {
                let items = document.lines_in(below).iter().filter(|line| line.bulleted).count();
                let assured = guidance
                    .sentences
                    .iter()
                    .filter(|sentence| !sentence.is_hidden && ENSURING.is_in(&sentence.words))
                    .count();
                let states_rules = HOUSE_RULES.is_in(&guidance.name)
                    && guidance.sentences.iter().all(|sentence| !sentence.is_hidden && !sentence.is_question());
                items >= 2
                    && (states_rules || assured >= items && !guidance.asks_anything())
                    && !has_slot(document, head, guidance)
            }
            Shape::Title => {
                let is_first = document.words_in(Span::new(0, document.lines[head.line].span.start)).is_empty();
                let is_above_others = || {
                    document.lines[head.line + 1..].iter().find_map(|line| match line.kind {
                        LineKind::Heading { level } | LineKind::Underlined { level, .. } => Some(level > 1),
                        _ => None,
                    })
                };
                is_first
                    && head.label.style == LabelStyle::Heading(1)
                    && !guidance.asks_anything()
                    && !has_choices
                    && !has_slot(document, head, guidance)
                    && !REQUIRED.is_in(&guidance.hint)
                    && is_above_others() == Some(true)
            }
            _ => false,
        }
    }

    fn first_box(&self) -> Option<&Line> {
        let document = self.document;
        let has_box = |line: &&Line| {
            line.boxed || document.raw(line.content).trim_start_matches(['-', '*', ' ']).starts_with("[ ]")
        };
        document.lines_in(self.guidance.below).iter().find(has_box)
    }

    fn asks_for_prose_above(&self, first_box: &Line) -> bool {
        let Self { cues, document, guidance, .. } = *self;
        let wants_prose = |sentence: &Sentence| {
            sentence.start < first_box.span.start && (NARRATE | ASKS_DESCRIPTION).is_in(&sentence.words)
        };
        let mut above = document.lines_in(Span::new(guidance.below.start, first_box.span.start)).iter();
        (guidance.sentences.iter().copied().any(wants_prose)
            || above.any(|line| placeholder::find(document, line.span) == [line.content]))
            && cues.need(guidance, Asks::Text).0 == Need::Required
    }
}

/// Whether a fence's tag is `release-note`, however it is spelt or continued.
pub fn is_note_tag(tag: &str) -> bool {
    let letters = tag.bytes().filter(u8::is_ascii_alphabetic).map(|byte| byte.to_ascii_lowercase());
    letters.take(11).eq(*b"releasenote")
}

/// Whether the section says something, and neither asks for anything nor leaves a blank.
fn is_only_to_read(document: &Document<'_>, head: &Heading, guidance: &Guidance<'_>, has_choices: bool) -> bool {
    let Guidance { name, sentences, .. } = guidance;
    let is_first = document.words_in(Span::new(0, document.lines[head.line].span.start)).is_empty();
    if is_first && PULL_REQUEST.is_in(name) && !DEMONSTRATIVE.is_in(name) {
        // It is the template's title, such as `Acme pull request`.
        return !has_choices && !sentences.iter().any(|sentence| REQUEST.is_in(&sentence.words));
    }
    let requests = |sentence: &Sentence| sentence.is_hidden || sentence.is_question() || REQUEST.is_in(&sentence.words);
    // A legend explains its terms, as in "`P1`: has to be mended".
    let is_explained = |line: &&Line| {
        line.bulleted
            && document.label(line).is_some_and(|label| label.asks && !document.words_in(label.rest).is_empty())
    };
    let is_legend = document.lines_in(guidance.below).iter().filter(is_explained).count() >= 2
        && sentences.iter().any(|sentence| FEEDBACK.is_in(&sentence.words));
    let is_statement =
        |sentence: &Sentence| sentence.words.word_count() >= SHORTEST_STATEMENT && !STATEMENT.is_in(&sentence.words);
    let says_something = !document.words_in(head.label.rest).is_empty() || sentences.iter().copied().any(is_statement);
    (says_something && !has_choices || is_legend)
        && !sentences.iter().copied().any(requests)
        && !has_slot(document, head, guidance)
}

fn has_slot(document: &Document<'_>, head: &Heading, guidance: &Guidance<'_>) -> bool {
    let mut lines = document.lines_in(guidance.below).iter().map(|line| line.span).chain([head.label.rest]);
    lines.any(|line| {
        !placeholder::find(document, line).is_empty() || document.raw(document.content(line)).ends_with([':', '#'])
    })
}
