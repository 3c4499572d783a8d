//! The author's text and the template side by side, and the draft that is left when both are cut up.

use rustc_hash::FxHashMap;

use super::buffer::EditBuffer;
use super::layout::{Piece, answer_place};
use crate::markdown::Line;
use crate::template::TemplateSection;
use crate::text::span::Span;

pub(super) struct Assembly<'d> {
    pub written: EditBuffer<'d>,
    pub blank: EditBuffer<'d>,
    /// The author kept nothing of what the template has above its first section, nor any section.
    pub needs_preamble: bool,
    /// The author's headings that gave way to the template's.
    pub replaced: Vec<Span>,
}

impl<'d> Assembly<'d> {
    /// Whether the draft takes this piece of the template, since the author's text lacks it.
    pub fn is_fresh(&self, piece: Piece<'_>) -> bool {
        self.is_missing(piece.index())
    }

    /// Whether the author's text lacks the template's section at `index`, or with `None` its preamble.
    fn is_missing(&self, index: Option<usize>) -> bool {
        index.map_or(self.needs_preamble, |index| self.written.text.places[index].is_none())
    }

    /// Whether a paragraph of the author's text has a line or a comment of the template's preamble.
    pub fn is_preambles(&self, span: Span) -> bool {
        let (document, own) = (&self.written.text.document, &self.written.text.template.own);
        let (blank, preamble) = (&self.blank.text.document, self.blank.pieces[0].span);
        let is_kept = |line: &Line| own.has_preamble_line(line);
        !blank.raw(preamble).trim().is_empty()
            && (document.lines_in(span).iter().any(is_kept)
                || !document.words_in(span).is_empty() && self.written.text.authorship.is_templates(span)
                || document.comments_in(span).iter().any(|comment| own.has_comment(document.raw(comment.inner)))
                    && document.words_in(span).is_empty())
    }

    /// Adds `text` where the answer to this section of the template goes.
    pub fn add(&mut self, index: Option<usize>, text: &str) {
        self.put(index, text, false);
    }

    /// With `goes_last`, it follows what the author wrote there.
    pub fn put(&mut self, index: Option<usize>, text: &str, goes_last: bool) {
        let buffer = if self.is_missing(index) { &mut self.blank } else { &mut self.written };
        match buffer.piece(index) {
            Some(piece) => {
                let own = piece.section.filter(|_| goes_last).map_or(Span::default(), |section| section.own);
                let is_said = |line: &&Line| buffer.text.reading().is_authors_prose(line) && buffer.is_free(line.span);
                let last_said = buffer.text.document.lines_in(own).iter().rfind(is_said).map(|line| line.span.end);
                buffer.insert(last_said.or_else(|| answer_place(buffer.text, piece.section)), text)
            }
            None => self.written.insert(None, text),
        }
    }

    pub fn section_that(&self, test: impl Fn(&TemplateSection) -> bool) -> Option<usize> {
        self.blank
            .pieces
            .iter()
            .find(|piece| piece.section.is_some_and(|section| test(&section.template_section)))?
            .index()
    }

    /// The pieces in the template's order. Those that were neighbours keep the space between them.
    pub fn render(&self) -> String {
        let mut by_index: FxHashMap<Option<usize>, Vec<Piece<'_>>> = FxHashMap::default();
        self.written.pieces.iter().for_each(|piece| by_index.entry(piece.index()).or_default().push(*piece));
        let mut order: Vec<(&EditBuffer<'_>, Span)> = Vec::new();
        for piece in &self.blank.pieces {
            if self.is_fresh(*piece) {
                order.push((&self.blank, piece.span));
            }
            order.extend(by_index.remove(&piece.index()).into_iter().flatten().map(|own| (&self.written, own.span)));
        }
        let unplaced = self.written.pieces.iter().filter(|piece| by_index.contains_key(&piece.index()));
        order.extend(unplaced.map(|own| (&self.written, own.span)));
        let (mut draft, mut last): (String, Option<(&EditBuffer<'_>, Span)>) = (String::new(), None);
        for (buffer, span) in
            order.into_iter().filter(|(buffer, span)| !span.is_empty() || buffer.edits.contains_key(span))
        {
            let text = buffer.render(span);
            if last.is_some_and(|(before, ended)| std::ptr::eq(before, buffer) && ended.end == span.start) {
                draft += &text;
            } else if !text.trim().is_empty() {
                draft = set_off(draft, &text);
                draft.pop();
                draft += &text[text.trim_end().len()..];
            }
            last = Some((buffer, span)).filter(|_| !text.trim().is_empty());
        }
        set_off(String::new(), &draft)
    }
}

/// `text` after a blank line, ending in one line end.
pub(super) fn set_off(mut draft: String, text: &str) -> String {
    draft.truncate(draft.trim_end().len());
    let blank_lines = text.len() - text.trim_start().len();
    let text = text[text[..blank_lines].rfind('\n').map_or(0, |end| end + 1)..].trim_end();
    if !text.trim().is_empty() {
        draft += if draft.is_empty() { "" } else { "\n\n" };
        draft += text;
    }
    if draft.is_empty() { draft } else { draft + "\n" }
}
