//! The template's lines that stand in for an answer, and go once there is one.

use rustc_hash::FxHashSet;

use super::assembly::Assembly;
use super::layout::whole_lines;
use crate::language::{HERE, REPLACE_THIS};
use crate::markdown::{ByteKind, Document, Line, LineKind};
use crate::template::placeholder;
use crate::text::span::Span;

/// A line such as `Your description here` is never longer.
const MOST_WORDS: usize = 10;

impl Assembly<'_> {
    /// Only the first run of them in a section goes, since a later one asks for something else.
    pub fn remove_stand_ins(&mut self) {
        let (written, blank) = (self.written.text, self.blank.text);
        let mut replaceable: FxHashSet<(Option<usize>, &str)> = FxHashSet::default();
        for piece in &self.blank.pieces {
            let lines = blank.document.lines_in(piece.section.map_or(piece.span, |section| section.own));
            let is_stand_in = |line: &&Line| is_stand_in(&blank.document, line);
            let run = lines.iter().skip_while(|line| !is_stand_in(line)).take_while(is_stand_in);
            replaceable.extend(run.map(|line| (piece.index(), blank.document.raw(line.span).trim())));
        }
        for piece in self.written.pieces.clone() {
            let lines = written
                .document
                .lines_in(piece.section.map_or(piece.span, |section| Span::new(section.own.start, piece.span.end)));
            let is_left = |line: &&Line| {
                replaceable.contains(&(piece.index(), written.document.raw(line.span).trim()))
                    && is_stand_in(&written.document, line)
            };
            if !replaceable.is_empty() && lines.iter().any(|line| written.reading().is_authors_prose(line)) {
                for run in lines.chunk_by(|a, b| is_left(&a) == is_left(&b)).filter(|run| is_left(&&run[0])) {
                    let span = whole_lines(written, Span::new(run[0].span.start, run[run.len() - 1].span.end));
                    // Directly below a heading, the blank line after it goes too.
                    let is_on_top =
                        matches!(written.document.line_at(span.start.saturating_sub(1)).kind, LineKind::Heading { .. });
                    let has_gap = is_on_top && written.document.source()[span.end..].starts_with('\n');
                    self.written.take(Span::new(span.start, span.end + usize::from(has_gap)));
                }
            }
        }
    }
}

/// `[Describe your changes here]`, `Replace this line with…`, `- Change 1`, or a bullet with nothing after it.
fn is_stand_in(document: &Document<'_>, line: &Line) -> bool {
    let typed = document.raw(line.span).trim();
    let is_hidden = document.byte_kind(line.span.start) == ByteKind::Comment;
    let has_other_job = typed.contains(['|', '#']) || typed.contains("<!--") || typed.contains("-->");
    if line.kind == LineKind::Code || line.boxed || is_hidden || has_other_job {
        return false;
    }
    let is_placeholder = |text: &str| {
        placeholder::find(document, line.span).iter().any(|&span| document.raw(span).trim_matches('.') == text)
    };
    // GitHub takes `<insert summary>` for a tag, so it shows as little as a bare bullet does.
    if line.is_blank() {
        return matches!(typed, "-" | "*") || is_placeholder(typed.trim_start_matches(['-', '*', ' ']));
    }
    let text = document.raw(line.content).trim_matches(['*', '_', '.', ' ']);
    let words = document.phrasing(text);
    is_placeholder(text)
        || REPLACE_THIS.starts(&words)
        || HERE.ends(&words) && words.word_count() <= MOST_WORDS && !text.ends_with([':', ')', '?'])
        || placeholder::is_sample_item(document, line)
}
