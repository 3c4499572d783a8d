//! The one reader of a template's sentences. Each is read once, and both a section's need and the demands come from that.
//!
//! `split` cuts the text into sentences, `clauses` holds their words, `force` says how strongly a verb is meant, `object`
//! what it is aimed at, `row` what the two together mean, and `limit` which pull requests that holds for.

mod clauses;
mod force;
mod limit;
mod object;
mod row;
mod split;

pub(super) use force::Force;
pub(super) use limit::Limit;
#[cfg(test)]
pub(super) use row::ROWS;
pub(super) use row::{Meaning, Reading};

use clauses::Clauses;
use row::Setting;

use crate::language::{NARRATE, NormalizedText, PLEASE, REQUEST};
use crate::markdown::{Document, Line};
use crate::text::span::Span;

/// A longer line that ends in a colon is not put in front of each item below it.
const LONGEST_LEAD: usize = 200;

pub(super) struct Sentence {
    /// An item of a list has the line that leads into the list in front of it.
    pub text: String,
    pub words: NormalizedText,
    /// What the rows of `rules/cues.toml` make of it.
    pub readings: Vec<Reading>,
    pub limit: Limit,
    pub is_hidden: bool,
    /// Where its paragraph or comment starts.
    pub start: usize,
    /// The index of the line that it starts on.
    pub line: usize,
    /// The index of the box that it is the text of.
    pub item: Option<usize>,
    /// It is a heading's name, with its brackets, or a short comment beside that.
    pub is_heading: bool,
}

/// A comment, a heading or a paragraph.
pub(super) struct Passage {
    pub start: usize,
    pub text: String,
    pub is_hidden: bool,
    pub is_heading: bool,
}

impl Sentence {
    pub fn is_question(&self) -> bool {
        self.text.ends_with(['?', '？'])
    }

    /// Whether it puts a question, or opens by asking for something.
    pub fn asks(&self) -> bool {
        let after_please =
            PLEASE.strip(&self.words).map(|rest| self.words.after(self.words.as_str().len() - rest.len()));
        self.is_question() || (NARRATE | REQUEST).starts(after_please.as_ref().unwrap_or(&self.words))
    }

    /// Whether it says "must" or the like of anything at all, or states a consequence.
    pub fn insists(&self) -> bool {
        let clauses = Clauses::new(&self.words, self.is_question());
        !clauses.is_question && (clauses.has_obligation() || clauses.has_consequence())
    }

    /// A reading that has one of these meanings. One that names what it speaks of comes first.
    pub fn means(&self, wanted: &[Meaning]) -> Option<&Reading> {
        self.readings.iter().filter(|reading| wanted.contains(&reading.meaning)).min_by_key(|reading| !reading.names_it)
    }
}

/// The paragraphs of `span` that a reader sees. Each item of a list is one.
pub(super) fn paragraphs(document: &Document<'_>, span: Span) -> Vec<Passage> {
    let goes_on = |a: &Line, b: &Line| a.is_prose() && b.is_prose() && !b.bulleted && !b.boxed;
    let runs = document.lines_in(span).chunk_by(goes_on).filter(|run| run[0].is_prose());
    let spans = runs.map(|run| Span::new(run[0].span.start, run[run.len() - 1].span.end));
    spans.map(|span| Passage::shown(document, span, false)).collect()
}

impl Passage {
    pub fn shown(document: &Document<'_>, span: Span, is_heading: bool) -> Self {
        Self { start: span.start, text: document.shown(span).into_owned(), is_hidden: false, is_heading }
    }
}

/// The sentences of one section's passages, in order.
pub(super) fn read(document: &Document<'_>, mut passages: Vec<Passage>) -> Vec<Sentence> {
    passages.sort_by_key(|passage| passage.start);
    let (mut sentences, mut lead) = (Vec::new(), String::new());
    for Passage { start, text, is_hidden, is_heading } in passages {
        let top = document.line_index(start);
        for piece in split::split(document, &text) {
            let line = (top + piece.offset).min(document.lines.len() - 1);
            let item = box_on(document, &document.lines[line]);
            let mut text = piece.text;
            // "Your pull request must:" speaks of each item below it.
            if (piece.is_item || !is_hidden && document.lines[top].bulleted) && item.is_none() && !lead.is_empty() {
                text = format!("{lead} {text}");
            } else {
                lead = if text.ends_with([':', '：']) && text.len() <= LONGEST_LEAD && !is_heading {
                    text.clone()
                } else {
                    String::new()
                };
            }
            let words = document.phrasing(&text);
            let setting = if item.is_some() {
                Setting::Box
            } else if is_heading {
                Setting::Heading
            } else {
                Setting::Text
            };
            let clauses = Clauses::new(&words, text.ends_with(['?', '？']));
            let (readings, limit) = (row::readings(&clauses, setting), clauses.limit());
            sentences.push(Sentence { text, words, readings, limit, is_hidden, start, line, item, is_heading });
        }
    }
    sentences.sort_by_key(|sentence| sentence.line);
    sentences
}

fn box_on(document: &Document<'_>, line: &Line) -> Option<usize> {
    let index = document.checkboxes.partition_point(|checkbox| checkbox.span.start <= line.span.end).checked_sub(1)?;
    (line.span.start < document.checkboxes[index].span.end).then_some(index)
}
