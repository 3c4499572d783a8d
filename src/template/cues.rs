//! The wording and shapes by which a template says what a section asks for, and how firmly.

use super::guidance::{Guidance, Sentence};
use super::{Asks, Choose, Heading, OptionalBecause, is_note_tag, placeholder};
use crate::language::{
    CATCH_ALL, CHECKLIST, CHOOSE_ANY, CHOOSE_ONE, CONDITION, DESCRIPTION, FILLER, ISSUE, NormalizedText, OPTIONAL,
    REQUEST, REQUIRED, STATEMENT, TITLE, TOPIC, WAIVER,
};
use crate::markdown::{Document, LabelStyle, Line};
use crate::text::span::Span;

/// `invites` is for a heading that is a question, or that has choices below it.
pub(super) fn asks(
    document: &Document<'_>,
    head: &Heading,
    name: &NormalizedText,
    invites: bool,
    guidance: &Guidance,
) -> Asks {
    let lines = document.lines_in(guidance.below);
    let has_box =
        |line: &Line| line.boxed || document.raw(line.content).trim_start_matches(['-', '*', ' ']).starts_with("[ ]");
    if document.blocks_in(guidance.below).iter().any(|block| is_note_tag(document.raw(block.tag))) {
        Asks::ReleaseNote
    } else if lines.iter().any(has_box) || CHECKLIST.is_in(name) {
        Asks::Ticks
    } else if document.raw(guidance.below).contains("/kind ")
        && !DESCRIPTION.is_in(&NormalizedText::new(name.as_str().trim_start_matches("what")))
    {
        Asks::Command
    } else if name.is_made_of(&ISSUE, &[&FILLER, &CATCH_ALL]) && !matches!(name.as_str(), "fix" | "the fix") {
        Asks::Issue
    } else if head.label.style == LabelStyle::Summary && !document.raw(guidance.below).contains("</details") {
        // It only folds the sections that follow.
        Asks::Nothing
    } else if name.is_made_of(&TITLE, &[&FILLER]) && !DESCRIPTION.is_in(name) {
        // The pull request's title has a field of its own.
        Asks::Nothing
    } else if !invites && is_statement(document, head, name, guidance) {
        Asks::Nothing
    } else {
        Asks::Text
    }
}

/// Whether the section is there to be read, such as a licence statement.
fn is_statement(document: &Document<'_>, head: &Heading, name: &NormalizedText, guidance: &Guidance) -> bool {
    if [&DESCRIPTION, &REQUEST, &TOPIC].iter().any(|asking| asking.is_in(name)) {
        return false;
    }
    let requests = |sentence: &Sentence| sentence.hidden || sentence.is_question() || REQUEST.is_in(&sentence.plain);
    let has_slot = || {
        let lines = document.lines_in(guidance.below).iter().map(|line| line.span);
        lines.chain([head.label.rest]).any(|line| {
            !placeholder::find(document, line).is_empty() || document.raw(document.content(line)).ends_with([':', '#'])
        })
    };
    // A thank-you or a licence line below the last heading is the template's footer.
    let is_own_statement = |sentence: &Sentence| sentence.plain.word_count() >= 8 && !STATEMENT.is_in(&sentence.plain);
    let says_something =
        !document.words_in(head.label.rest).is_empty() || guidance.sentences.iter().any(is_own_statement);
    let is_heading_of_all = matches!(name.as_str(), "pull request" | "pr")
        || names_the_template(document, head, name)
            && !guidance.sentences.iter().any(|sentence| REQUEST.is_in(&sentence.plain));
    is_heading_of_all
        || STATEMENT.is_in(name)
        || says_something && !guidance.sentences.iter().any(requests) && !has_slot()
}

/// A first line such as `Acme pull request`. `This pull request` begins a sentence instead.
fn names_the_template(document: &Document<'_>, head: &Heading, name: &NormalizedText) -> bool {
    let is_first = document.words_in(Span::new(0, document.lines[head.line].span.start)).is_empty();
    is_first && name.as_str().contains("pull request") && !name.as_str().contains("this ")
}

/// `is_direct` is for a heading that wants an answer even when the guidance begins with "if".
pub(super) fn optional_because(
    name: &NormalizedText,
    is_direct: bool,
    asks: Asks,
    guidance: &Guidance,
) -> Option<OptionalBecause> {
    let Guidance { heading, sentences, .. } = guidance;
    if OPTIONAL.is_in(heading) || WAIVER.is_in(heading) {
        return Some(OptionalBecause::Heading);
    }
    if CONDITION.starts(name) || CONDITION.is_in(heading) && !CONDITION.is_in(name) {
        return Some(OptionalBecause::ConditionalHeading);
    }
    if REQUIRED.is_in(heading) && !REQUIRED.is_in(name) {
        return None;
    }
    let says_optional = |(index, sentence): (usize, &Sentence)| {
        let text = &sentence.plain;
        let is_all_about_it = text.word_count() <= 3 || index == 0 && !is_direct && !text.as_str().contains(" and ");
        let is_waived = WAIVER.is_in(text)
            && !["do not ", "don t ", "never "].iter().any(|not| text.as_str().contains(not) && !CONDITION.is_in(text));
        let is_of_section = index == 0 || !is_direct || text.as_str().contains("section") || !text.as_str().is_ascii();
        is_waived && is_of_section || index == 0 && OPTIONAL.starts(text) || is_all_about_it && OPTIONAL.is_in(text)
    };
    if sentences.iter().enumerate().any(says_optional) {
        return Some(OptionalBecause::Guidance);
    }
    let insists = |sentence: &Sentence| {
        REQUIRED.is_in(&sentence.plain)
            && !sentence.is_question()
            && !CONDITION.is_in(&sentence.plain)
            && !OPTIONAL.is_in(&sentence.plain)
            // "List any steps that are required" requires nothing.
            && !sentence.plain.as_str().split(' ').any(|word| word.starts_with("any"))
    };
    let has_other_case = |sentence: &Sentence| {
        ["n a", "none", "otherwise", "if no", "if not"]
            .iter()
            .any(|words| format!(" {} ", sentence.plain.as_str()).contains(&format!(" {words} ")))
    };
    if sentences.iter().any(insists) {
        None
    } else if asks == Asks::Issue {
        Some(OptionalBecause::Issue)
    } else if is_catch_all(name) {
        Some(OptionalBecause::CatchAll)
    } else if !is_direct
        && sentences.first().is_some_and(|first| CONDITION.starts(&first.plain))
        && !sentences.iter().any(has_other_case)
    {
        Some(OptionalBecause::ConditionalGuidance)
    } else {
        None
    }
}

/// `Screenshots`, `Notes for the reviewer`, a name such as `Additional tests` that only adds, and
/// one such as `Screenshots or logs` that goes on without asking for anything in particular.
fn is_catch_all(name: &NormalizedText) -> bool {
    let adds =
        ["additional ", "other ", "any other ", "anything ", "special note", "notes for ", "notes to ", "related "]
            .iter()
            .any(|start| name.as_str().starts_with(start));
    let goes_on = CATCH_ALL.starts(name) && !DESCRIPTION.is_in(name) && !TOPIC.is_in(name);
    adds || goes_on || name.is_made_of(&CATCH_ALL, &[&FILLER, &ISSUE])
}

pub(super) fn stated_choice(guidance: &Guidance) -> Option<Choose> {
    let unconditional =
        guidance.sentences.iter().map(|sentence| &sentence.plain).filter(|text| !CONDITION.starts(text));
    [&guidance.heading].into_iter().chain(unconditional).find_map(|text| {
        let any = CHOOSE_ANY.is_in(text) || text.as_str().ends_with("at least one");
        if any { Some(Choose::Any) } else { CHOOSE_ONE.is_in(text).then_some(Choose::One) }
    })
}

pub(super) fn without_hints(name: &str) -> String {
    let mut depth = 0_usize;
    let outside = |c: &char| {
        depth += usize::from(matches!(c, '(' | '（'));
        let is_outside = depth == 0;
        depth = depth.saturating_sub(usize::from(matches!(c, ')' | '）')));
        is_outside
    };
    name.chars().filter(outside).collect()
}
