//! Who wrote each word and tick: the author, the template or a tool.

use super::filler::is_filler;
use super::generated::Generated;
use super::outline::SectionStart;
use crate::language::{
    ANY_CHANGE, CATCH_ALL, CHECKLIST, DESCRIPTION, ISSUE, NEUTRAL, NONE, NOT_APPLICABLE, SUBJECT, TESTING, TOPIC,
};
use crate::markdown::{Document, Line};
use crate::template::Template;
use crate::text::span::{Span, SpanSet};

/// A line with more of the author's words than this is no filler.
const MOST_FILLER_WORDS: usize = 8;
const LONGEST_GENERIC: usize = 32;

pub struct Authorship {
    /// Where each of the author's words starts, filler aside.
    words: Vec<usize>,
    /// Where each line of filler starts.
    filler: Vec<usize>,
    /// Where each box is that the author ticked, struck or otherwise changed.
    marks: Vec<usize>,
    generated: SpanSet,
    /// The credit lines and trailers that say that an AI tool was used.
    pub disclosures: Vec<Span>,
    /// A line has only `N/A`, or a word such as `fix` that fits any change.
    pub has_generic_words: bool,
    /// The author wrote more than that, and than the names of sections.
    pub says_something: bool,
    has_template: bool,
}

impl Authorship {
    pub(super) fn new(
        document: &Document<'_>,
        template: &Template,
        starts: &[SectionStart],
        Generated { spans: generated, disclosures }: Generated,
    ) -> Self {
        let mut authored = not_the_templates(document, template, starts);
        generated.iter().for_each(|span| authored[document.word_range(span)].fill(false));
        let (mut filler, mut says_something, mut next) = (Vec::new(), false, starts.iter().peekable());
        let mut has_generic_words = false;
        for (index, line) in document.lines.iter().enumerate().filter(|(_, line)| !line.words.is_empty()) {
            let label = next.next_if(|start| start.head.line <= index).map(|start| start.head.label);
            let first = label.map_or(line.words.start, |label| {
                document.word_range(label.rest).start.clamp(line.words.start, line.words.end)
            });
            if let Some(start) = filler_on(document, line, first, &authored) {
                filler.push(start);
                authored[first..line.words.end].fill(false);
            }
            let own = own_words(document, line, first, &authored).filter(|_| !says_something);
            let is_generic = own.is_some_and(|span| is_generic(document, span));
            has_generic_words |= is_generic;
            says_something = says_something
                || own.is_some() && !is_generic
                || authored[line.words.start..first].contains(&true)
                    && label.is_some_and(|label| !names_a_section(document, &document.shown(label.name)));
        }
        let changed = document.checkboxes.iter().filter(|checkbox| {
            (checkbox.struck || checkbox.checked)
                && !template.own.has_box(document, checkbox)
                && !template.own.has_in_footer(document, checkbox)
                && !generated.touches(checkbox.brackets)
        });
        let marks = changed.map(|checkbox| checkbox.brackets.start).collect();
        let mut words = Vec::with_capacity(authored.len());
        words.extend(
            document.words.iter().zip(authored).filter(|(_, authored)| *authored).map(|(word, _)| word.span.start),
        );
        Self {
            words,
            filler,
            marks,
            generated,
            disclosures,
            has_generic_words,
            says_something,
            has_template: template.name.is_some(),
        }
    }

    /// How many of the author's words start in `span`.
    pub fn words_in(&self, span: Span) -> usize {
        self.words.partition_point(|&at| at < span.end) - self.words.partition_point(|&at| at < span.start)
    }

    /// Whether the author wrote or ticked anything in `span`.
    pub fn touches(&self, span: Span) -> bool {
        has_one(&self.words, span) || has_one(&self.marks, span)
    }

    pub fn has_filler(&self, span: Span) -> bool {
        has_one(&self.filler, span)
    }

    pub fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    /// Whether a tool added all of `span`.
    pub fn is_generated(&self, span: Span) -> bool {
        self.generated.covers(span)
    }

    pub fn generated(&self) -> &SpanSet {
        &self.generated
    }

    pub fn is_templates(&self, span: Span) -> bool {
        self.has_template && !self.touches(span) && !self.has_filler(span) && !self.generated.touches(span)
    }
}

fn has_one(sorted: &[usize], span: Span) -> bool {
    sorted.get(sorted.partition_point(|&at| at < span.start)).is_some_and(|&at| at < span.end)
}

/// For each word, whether it is left once the template is subtracted.
fn not_the_templates(document: &Document<'_>, template: &Template, starts: &[SectionStart]) -> Vec<bool> {
    let mut authored = vec![true; document.words.len()];
    if template.name.is_none() {
        return authored;
    }
    // A run that went on into the next heading could make a short answer seem long.
    let mut from = 0;
    let named = || starts.iter().filter(|start| start.template_index.is_some());
    let headings = named().map(|start| document.word_range(start.head.label.name));
    for heading in headings.chain(std::iter::once(document.words.len()..document.words.len())) {
        template.own.subtract(&document.words[from..heading.start], &mut authored[from..heading.start]);
        from = heading.end;
    }
    let (mut starts, mut section) = (named().peekable(), None);
    for (index, line) in document.lines.iter().enumerate().filter(|(_, line)| !line.words.is_empty()) {
        let mut words = line.words.clone();
        if let Some(SectionStart { head, template_index }) = starts.next_if(|start| start.head.line <= index) {
            section = *template_index;
            words.start = document.word_range(head.label.rest).start.clamp(words.start, words.end);
            authored[line.words.start..words.start].fill(false);
        }
        // Instructions and boxes stay the template's when the heading above them is deleted,
        // but a short answer such as `No` is the template's only in the section that offers it.
        let scope = section.filter(|_| words.len() < 3 && !line.boxed);
        if template.own.has_as_line(&document.words[words.clone()], scope) {
            authored[words].fill(false);
        }
    }
    authored
}

/// From the first of the author's words on `line` to the last, starting at the word at `first`.
fn own_words(document: &Document<'_>, line: &Line, first: usize, authored: &[bool]) -> Option<Span> {
    let own = &authored[first..line.words.end];
    let (from, to) = (own.iter().position(|&own| own)?, own.iter().rposition(|&own| own)?);
    Some(Span::new(document.words[first + from].span.start, document.words[first + to].span.end))
}

/// Where those words start, if they are all filler.
fn filler_on(document: &Document<'_>, line: &Line, first: usize, authored: &[bool]) -> Option<usize> {
    let span = own_words(document, line, first, authored)?;
    let count = document.word_range(span).len();
    // A command's remains are told by their punctuation, so a whole line is taken with it.
    let text = document.raw(if count == line.words.len() { line.content } else { span });
    (count <= MOST_FILLER_WORDS && is_filler(text, document.languages)).then_some(span.start)
}

/// Whether the text is only `N/A` or the like, or one word that fits any change.
pub(super) fn is_generic(document: &Document<'_>, span: Span) -> bool {
    span.len() <= LONGEST_GENERIC && (NONE | NOT_APPLICABLE | ANY_CHANGE).is(&document.phrasing(document.raw(span)))
}

/// Whether a heading is only the kind of name that sections have, and tells nothing itself.
pub fn names_a_section(document: &Document<'_>, heading: &str) -> bool {
    let name = document.phrasing(heading);
    name.word_count() <= 1
        || name.is_made_of(DESCRIPTION | TESTING | TOPIC | CATCH_ALL | CHECKLIST | ISSUE, SUBJECT | NEUTRAL)
}
