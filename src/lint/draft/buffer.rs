//! One of the two texts that a draft is made from, while it is cut up.

use std::collections::BTreeMap;

use super::layout::{Piece, pieces, whole_lines};
use crate::description::Description;
use crate::markdown::{LineKind, starting_in};
use crate::text::span::Span;

/// A text, its pieces, and the changes to make in it.
pub(super) struct EditBuffer<'d> {
    pub text: &'d Description<'d>,
    pub pieces: Vec<Piece<'d>>,
    /// What to put in place of each span. They do not overlap.
    pub edits: BTreeMap<Span, String>,
}

impl<'d> EditBuffer<'d> {
    pub fn new(text: &'d Description<'d>) -> Self {
        Self { text, pieces: pieces(text), edits: BTreeMap::new() }
    }

    pub fn piece_at(&self, offset: usize) -> Piece<'d> {
        self.pieces[self.pieces.partition_point(|piece| piece.span.start <= offset) - 1]
    }

    pub fn piece(&self, index: Option<usize>) -> Option<Piece<'d>> {
        self.pieces.iter().copied().find(|piece| piece.index() == index)
    }

    pub fn is_free(&self, span: Span) -> bool {
        let before_end = self.edits.range(..Span::new(span.end, span.end)).next_back();
        before_end.is_none_or(|(edited, _)| edited.end <= span.start)
    }

    /// Cuts `span` out, with what earlier edits made of it.
    pub fn take(&mut self, span: Span) -> String {
        let text = self.render(span);
        let inside: Vec<Span> = self.edits_in(span).map(|(&edited, _)| edited).collect();
        inside.iter().for_each(|edited| drop(self.edits.remove(edited)));
        let end = inside.last().map_or(span.end, |last| last.end.max(span.end));
        self.edits.insert(Span::new(span.start, end), String::new());
        text
    }

    /// Adds a paragraph below the line that ends at `place`, or at the very start.
    pub fn insert(&mut self, place: Option<usize>, text: &str) {
        let (document, at) = (&self.text.document, place.unwrap_or(0));
        let line = document.line_at(at);
        let is_close_comment = line.is_blank()
            && document.raw(line.span).trim_end().ends_with("-->")
            && !document.raw(document.line_at(line.span.start.saturating_sub(1)).span).trim().is_empty();
        let is_followed =
            document.lines_in(Span::new(at + 1, at + 2)).iter().any(|next| !document.raw(next.span).trim().is_empty());
        let added = self.edits.entry(Span::new(at, at)).or_default();
        added.truncate(added.trim_end().len());
        let before = match place {
            _ if !added.is_empty() => "\n\n",
            None => "",
            Some(_) if is_close_comment || matches!(line.kind, LineKind::Heading { .. }) => "\n",
            Some(_) => "\n\n",
        };
        let after = place.map_or("\n\n", |_| if is_followed { "\n" } else { "" });
        added.extend([before, text.trim_matches('\n').trim_end(), after]);
    }

    /// An insertion at the end of the text belongs to the last piece.
    fn edits_in(&self, span: Span) -> impl Iterator<Item = (&Span, &String)> {
        let is_last = span.end == self.text.document.whole().end;
        let edits = self.edits.range(Span::new(span.start, span.start)..);
        edits.take_while(move |(edited, _)| edited.start < span.end || is_last && edited.start == span.end)
    }

    pub fn render(&self, span: Span) -> String {
        let (document, mut text, mut copied) = (&self.text.document, String::new(), span.start);
        // An edit from an earlier piece may reach into this one.
        let earlier = self.edits.range(..Span::new(span.start, span.start)).next_back();
        copied = earlier.map_or(copied, |(edited, _)| edited.end.max(copied));
        for (edited, replacement) in self.edits_in(span) {
            text += document.raw(Span::new(copied, edited.start));
            text += replacement;
            copied = copied.max(edited.end);
            if replacement.is_empty() && (text.is_empty() || text.ends_with("\n\n")) {
                copied += document.source()[copied..].bytes().take_while(|&byte| byte == b'\n').count();
            }
        }
        text + document.raw(Span::new(copied, span.end))
    }

    /// The whole lines of `span`, if nothing else is on them and they are not inside anything.
    pub fn movable(&self, span: Span) -> Option<Span> {
        let (document, lines) = (&self.text.document, whole_lines(self.text, span));
        let around = [Span::new(lines.start, span.start), Span::new(span.end, lines.end)];
        let is_heading = !starting_in(&self.text.sections, lines, |section| section.span)
            .iter()
            .all(|section| section.template_index.is_none());
        (around.iter().all(|&part| document.raw(part).trim_matches([' ', '.', '\n']).is_empty())
            && document.line_at(span.start).depth <= u8::from(document.line_at(span.start).bulleted)
            && !is_heading
            && self.is_free(lines))
        .then_some(lines)
    }

    /// Puts references in place of a stub. With none, a stub that has a line to itself takes that along.
    pub fn fill(&mut self, stub: Span, references: String) {
        let (document, lines) = (&self.text.document, whole_lines(self.text, stub));
        let is_alone = document.words_in(lines).len() == document.words_in(stub).len() && self.is_free(lines);
        match self.movable(stub) {
            _ if references.is_empty() && is_alone => self.edits.insert(lines, references),
            Some(lines) => self.edits.insert(self.text.document.lines_of(lines), references),
            None => self.edits.insert(stub, references.replace('\n', ", ")),
        };
    }
}
