//! Whether an author says that a change is breaking.

use crate::description::Description;
use crate::description::sections::Section;
use crate::facts::{ConventionalTitle, PullRequest};
use crate::language::{
    BREAKING, CONDITION, IS_BREAKING, Languages, NEGATION, NO_LONGER, NONE, NormalizedText, OPTIONAL, YES,
};
use crate::markdown::{Line, starting_in};
use crate::text::span::Span;

impl Description<'_> {
    /// By `!` in the title, a label, a ticked box, a yes under a heading that asks, or a `BREAKING CHANGE:` line.
    pub fn is_breaking(&self, pull_request: &PullRequest) -> bool {
        let document = &self.document;
        let is_label = |label: &String| {
            let name = label.rsplit(['/', ':']).next().unwrap_or_default();
            BREAKING.is(&NormalizedText::new(name, Languages::ENGLISH))
                || BREAKING.is(&NormalizedText::new(label, Languages::ENGLISH))
        };
        let ticked = || document.checkboxes.iter().filter(|checkbox| checkbox.checked && !checkbox.struck);
        let says_yes = |section: &Section<'_>| {
            let mut boxes = starting_in(&document.checkboxes, section.own, |checkbox| checkbox.span).iter();
            let is_yes = self.says_yes(section)
                || boxes.any(|one| one.checked && YES.starts(&document.phrasing(&document.shown(one.span))));
            let name = document.phrasing(&section.asked.name);
            is_yes
                && BREAKING.is_in(&name)
                && !(NEGATION | NONE).starts(&name)
                && !name.as_str().contains("non breaking")
        };
        let is_footer = |line: &Line| {
            let text = document.raw(line.content);
            text.starts_with("BREAKING")
                && self.authorship.words_in(line.span) > 0
                && says_breaking(text, document.languages)
        };
        pull_request.title.as_deref().and_then(ConventionalTitle::parse).is_some_and(|title| title.is_breaking)
            || pull_request.labels.iter().flatten().any(is_label)
            || ticked().any(|checkbox| opens_as_breaking(&document.phrasing(&document.shown(checkbox.span))))
            || self.sections.iter().any(says_yes)
            || document.lines.iter().any(is_footer)
    }
}

/// Whether a note says so in its own words. One that only speaks of breaking changes does not.
pub fn says_breaking(text: &str, languages: Languages) -> bool {
    if ConventionalTitle::parse(text).is_some_and(|prefix| prefix.is_breaking) {
        return true;
    }
    let mut lines = text.lines().filter(|line| !line.trim().is_empty()).peekable();
    while let Some(line) = lines.next() {
        let words = NormalizedText::new(line, languages);
        let is_marker = |span: &Span| words.starts_clause(span.start) && words.ends_clause(span.end);
        // "Breaking changes: none" may have its answer on the next line.
        let is_denied = |span: &Span| match words.after(span.end) {
            rest if rest.as_str().is_empty() => {
                lines.clone().next().is_some_and(|next| NONE.is(&NormalizedText::new(next, languages)))
            }
            rest => NONE.starts(&rest) && !NO_LONGER.starts(&rest),
        };
        if words.spans_of(BREAKING).filter(is_marker).take(4).any(|span| !is_denied(&span)) || claims_it(&words) {
            return true;
        }
    }
    false
}

fn opens_as_breaking(words: &NormalizedText) -> bool {
    words.spans_of(BREAKING).any(|span| span.start == 0 && words.ends_clause(span.end)) && !OPTIONAL.is_in(words)
        || claims_it(words) && !CONDITION.is_in(words)
}

fn claims_it(words: &NormalizedText) -> bool {
    words.find(IS_BREAKING).any(|found| !found.negated) && !CONDITION.starts(words)
}
