//! Which words and ticks are the author's, once the template is subtracted.

use super::outline::SectionStart;
use crate::markdown::Document;
use crate::template::Template;
use crate::text::span::Span;

pub struct Authorship {
    /// Where each of the author's words starts.
    words: Vec<usize>,
    /// Where each box is that the author ticked, struck or otherwise changed.
    marks: Vec<usize>,
    has_template: bool,
}

impl Authorship {
    pub(super) fn new(document: &Document<'_>, template: &Template, starts: &[SectionStart]) -> Self {
        let has_template = template.name.is_some();
        let mut authored = vec![true; document.words.len()];
        // A run that went on into the next heading could make a short answer seem long.
        let mut from = 0;
        let headings = starts
            .iter()
            .filter(|start| start.prompt.is_some())
            .map(|start| document.word_range(start.head.label.name));
        for heading in headings.chain(std::iter::once(document.words.len()..document.words.len())) {
            template.own.subtract(&document.words[from..heading.start], &mut authored[from..heading.start]);
            from = heading.end;
        }
        let (mut starts, mut section) = (starts.iter().peekable(), None);
        for (index, line) in
            document.lines.iter().enumerate().filter(|(_, line)| has_template && !line.words.is_empty())
        {
            let mut words = line.words.clone();
            if let Some(SectionStart { head, prompt: prompt @ Some(_) }) =
                starts.next_if(|start| start.head.line <= index)
            {
                section = *prompt;
                words.start = document.word_range(head.label.rest).start.clamp(words.start, words.end);
                authored[line.words.start..words.start].fill(false);
            }
            // Instructions and boxes stay the template's when the heading above them is deleted,
            // but a short answer such as `No` is the template's only in the section that offers it.
            let scope = section.filter(|_| words.len() < 3 && !line.boxed);
            if template.own.has_line(&document.words[words.clone()], scope) {
                authored[words].fill(false);
            }
        }
        let changed = document
            .checkboxes
            .iter()
            .filter(|checkbox| (checkbox.struck || checkbox.checked) && !template.own.has_box(document, checkbox));
        let mut words = Vec::with_capacity(authored.len());
        words.extend(
            document.words.iter().zip(authored).filter(|(_, authored)| *authored).map(|(word, _)| word.span.start),
        );
        Self { words, marks: changed.map(|checkbox| checkbox.brackets.start).collect(), has_template }
    }

    /// How many of the author's words start in `span`.
    pub fn words_in(&self, span: Span) -> usize {
        self.words.partition_point(|&at| at < span.end) - self.words.partition_point(|&at| at < span.start)
    }

    /// Whether the author wrote or ticked anything in `span`.
    pub fn touches(&self, span: Span) -> bool {
        let has_one = |sorted: &[usize]| {
            sorted.get(sorted.partition_point(|&at| at < span.start)).is_some_and(|&at| at < span.end)
        };
        has_one(&self.words) || has_one(&self.marks)
    }

    pub fn is_templates(&self, span: Span) -> bool {
        self.has_template && !self.touches(span)
    }

    pub(super) fn has_any(&self) -> bool {
        !self.words.is_empty() || !self.marks.is_empty()
    }
}
