//! Whether an author says that a change is breaking, and what they say that it breaks.

use super::answer::answer;
use super::impact::{after_yes, answers_no};
use super::note::{NoteForm, NoteKind};
use crate::description::Description;
use crate::description::sections::Section;
use crate::facts::{ConventionalTitle, PullRequest};
use crate::language::{
    BREAKING, COMPATIBLE, CONDITION, IS_BREAKING, Languages, NEGATION, NEUTRAL, NO_LONGER, NONE, NOT_APPLICABLE,
    NormalizedText, OPTIONAL, YES,
};
use crate::markdown::{Checkbox, Line, starting_in};
use crate::text::span::Span;

impl Description<'_> {
    /// `Some` if the author says that the change is breaking. It has their words on what breaks, which may be none.
    pub fn breaking(&self, pull_request: &PullRequest) -> Option<String> {
        let is_label = |label: &String| {
            let name = label.rsplit(['/', ':']).next().unwrap_or_default();
            [name, label].iter().any(|text| BREAKING.is(&NormalizedText::new(text, Languages::ENGLISH)))
        };
        let is_marked = pull_request.title.as_deref().is_some_and(marks_breaking)
            || pull_request.labels.iter().flatten().any(is_label);
        // What a bot writes of breaking changes is the news of the dependency that it updates.
        let is_bots = pull_request.author.as_ref().is_some_and(|author| author.bot);
        let said = if is_bots { None } else { self.says_what_breaks() };
        said.or(is_marked.then(String::new))
    }

    fn says_what_breaks(&self) -> Option<String> {
        let document = &self.document;
        let (mut folds, mut lines) = (0_usize, Vec::new());
        for line in &document.lines {
            let typed = document.raw(line.span);
            folds = (folds + typed.matches("<details").count()).saturating_sub(typed.matches("</details").count());
            if folds == 0 && line.is_prose() && !line.quoted && self.authorship.touches(line.span) {
                lines.push(line);
            }
        }
        let is_own = |section: &&Section<'_>| {
            lines.iter().any(|line| section.span.start <= line.span.start && line.span.start < section.span.end)
        };
        let on_breaking = self.sections.iter().filter(|section| {
            let name = document.phrasing(&document.shown(section.label.name));
            BREAKING.is_in(&name) && !(NEGATION | NONE).starts(&name) && !COMPATIBLE.is_in(&name)
        });
        let in_section = on_breaking.take(MOST_SECTIONS).filter(is_own).find_map(|section| self.under_heading(section));
        let footers: Vec<String> = lines.iter().filter_map(|line| self.footer(line)).collect();
        let texts: Vec<String> = in_section.into_iter().chain(footers).collect();
        let is_ticked = |checkbox: &Checkbox| {
            checkbox.checked
                && !checkbox.struck
                && opens_as_breaking(&document.phrasing(&document.shown(checkbox.span)))
        };
        let is_claim = |line: &&Line| !line.boxed && claims_it(&document.phrasing(&document.shown(line.content)));
        let is_said = !texts.is_empty() || document.checkboxes.iter().any(is_ticked) || lines.iter().any(is_claim);
        is_said.then(|| {
            texts
                .iter()
                .filter(|text| !text.is_empty())
                .fold(String::new(), |all, text| if all.contains(text) { all } else { format!("{all}\n\n{text}") })
                .trim()
                .to_owned()
        })
    }

    /// A question takes a yes. Under a plain `Breaking changes`, any answer but a denial names one.
    fn under_heading(&self, section: &Section<'_>) -> Option<String> {
        let document = &self.document;
        let boxes = starting_in(&document.checkboxes, section.own, |checkbox| checkbox.span);
        let is_yes =
            |checkbox: &Checkbox| checkbox.checked && YES.starts(&document.phrasing(&document.shown(checkbox.span)));
        let written = answer(self.reading(), &self.sections, section.own, NoteForm::Answer)
            .filter(|note| note.kind != NoteKind::None);
        let text = written.map(|note| note.clean).filter(|text| !answers_no(document, text));
        let name = document.shown(section.label.name);
        let names_one = |text: &String| {
            let words = document.phrasing(text);
            let is_denied = COMPATIBLE.is_in(&words)
                || NOT_APPLICABLE.starts(&words)
                || NEGATION.starts(&words) && !NO_LONGER.starts(&words);
            boxes.is_empty()
                && !is_denied
                && !name.contains('?')
                && document.phrasing(&name).is_made_of(BREAKING, NEUTRAL | OPTIONAL)
        };
        let is_breaking = self.says_yes(section) || boxes.iter().any(is_yes) || text.as_ref().is_some_and(names_one);
        is_breaking.then(|| text.map(|text| after_yes(document, &text)).unwrap_or_default())
    }

    /// The paragraph after `BREAKING CHANGE:`.
    fn footer(&self, line: &Line) -> Option<String> {
        let (document, typed) = (&self.document, self.document.raw(line.content));
        if !typed.starts_with("BREAKING")
            || self.sections.binary_search_by_key(&line.span.start, |section| section.span.start).is_ok()
        {
            return None;
        }
        let start = line.content.start + typed.find(':').map_or(0, |colon| colon + 1);
        let below = document
            .lines_in(Span::new(line.span.end, usize::MAX))
            .iter()
            .skip_while(|next| next.is_blank() && start == line.content.end);
        let goes_on = |next: &&Line| {
            self.authorship.words_in(next.span) > 0
                && !document.raw(next.content).starts_with("BREAKING")
                && !self.reading().is_stray(next.span)
        };
        let end = below.take_while(goes_on).last().map_or(line.span.end, |last| last.span.end);
        let text = document.raw(Span::new(start, end)).trim_start_matches(['*', '_']).trim();
        says_breaking(document.raw(Span::new(line.content.start, end)), document.languages).then(|| text.to_owned())
    }
}

/// More headings on breaking changes than this are not read, which keeps the work linear.
const MOST_SECTIONS: usize = 8;

/// `feat!: …`, `feat!(api): …`, `[BREAKING] …` or `BREAKING: …`. A title that is only about breaking changes is not.
fn marks_breaking(title: &str) -> bool {
    let is_marker = |text: &str| BREAKING.is(&NormalizedText::new(text, Languages::ENGLISH));
    let mut bracketed = title.split(['[', '(']).skip(1).filter_map(|rest| rest.split_once([']', ')']));
    ConventionalTitle::parse_loosely(title).is_some_and(|title| title.is_breaking)
        || title.split_once(':').is_some_and(|(head, _)| is_marker(head))
        || bracketed.any(|(inside, _)| is_marker(inside))
}

/// Whether a note says so in its own words. One that only speaks of breaking changes does not.
pub fn says_breaking(text: &str, languages: Languages) -> bool {
    if ConventionalTitle::parse_loosely(text).is_some_and(|prefix| prefix.is_breaking) {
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
