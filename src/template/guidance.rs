//! A section's guidance: which text it is, and the sentences and directives in it.

use super::Heading;
use super::sentences::{self, Passage, Sentence};
use crate::language::{ASKS_DESCRIPTION, Languages, NormalizedText, WHOLE_TEMPLATE};
use crate::markdown::{ByteKind, Comment, Document, Label, LabelStyle, Line, LineKind};
use crate::text::script::{is_latin, is_unspaced};
use crate::text::span::Span;

/// A comment at the very top that is longer than this is about the whole template.
const LONGEST_OPENING_COMMENT: usize = 200;

#[derive(Default)]
pub(super) struct Guidance<'s> {
    /// The text below the heading, up to the next one or the footer.
    pub below: Span,
    /// The heading, and any short comment on its line.
    pub heading: Vec<&'s Sentence>,
    /// The heading without its numbering and hints.
    pub name: NormalizedText,
    /// Each half of a name that is in two languages.
    pub halves: Vec<NormalizedText>,
    /// What stands in brackets or a short comment on the heading's line.
    pub hint: NormalizedText,
    pub is_question: bool,
    pub sentences: Vec<&'s Sentence>,
    /// The text after `prlint:` in each directive.
    pub directives: Vec<Span>,
}

/// Where the section that `head` starts begins: at the comments directly above it, if a blank
/// line sets them off from the section before.
pub fn start(document: &Document<'_>, head: &Heading) -> usize {
    let heading = document.lines[head.line].span.start;
    let in_comment = |line: &Line| {
        line.is_blank() && (document.byte_kind(line.span.trimmed(document.source()).start) == ByteKind::Comment)
    };
    let first = document.lines[..head.line].iter().rposition(|line| !in_comment(line)).map_or(0, |before| before + 1);
    let start = document.lines[first].span.start;
    let is_set_off = match first.checked_sub(1) {
        Some(before) => document.raw(document.lines[before].span).trim().is_empty(),
        None => heading <= LONGEST_OPENING_COMMENT,
    };
    if is_set_off { start } else { heading }
}

/// The text after `prlint:`, if the comment is a directive.
pub(super) fn directive(document: &Document<'_>, comment: Span) -> Option<Span> {
    let (name, _) = document.raw(comment).split_once(':')?;
    name.trim_matches([' ', '\n', '\t', '-'])
        .eq_ignore_ascii_case("prlint")
        .then(|| Span::new(comment.start + name.len() + 1, comment.end))
}

/// Whether the directive says `required`, if it says that or `optional` on the line of a box, and so speaks of that box.
pub(super) fn box_directive(document: &Document<'_>, comment: &Comment) -> Option<bool> {
    let word = document.raw(directive(document, comment.inner)?).trim_matches([' ', '-']).to_ascii_lowercase();
    (document.line_at(comment.span.start).boxed && (word == "required" || word == "optional"))
        .then(|| word == "required")
}

/// Where the footer starts: at the last rule, if no heading follows it. A rule that is directly
/// below a heading only underlines it.
pub(super) fn footer(document: &Document<'_>, last: Option<&Heading>) -> usize {
    let below = last.and_then(|head| document.lines.get(head.line + 2..)).unwrap_or_default();
    below.iter().rfind(|line| line.kind == LineKind::Rule).map_or(document.whole().end, |rule| rule.span.start)
}

/// A name, and what stands in its brackets.
pub(super) fn split_hints(text: &str) -> (String, String) {
    let (mut name, mut hints, mut depth) = (String::new(), String::new(), 0_usize);
    for c in text.chars() {
        depth += usize::from(matches!(c, '(' | '（' | '[' | '【'));
        if depth == 0 { &mut name } else { &mut hints }.push(c);
        depth = depth.saturating_sub(usize::from(matches!(c, ')' | '）' | ']' | '】')));
    }
    if name.contains(char::is_alphabetic) { (name, hints) } else { (hints.clone(), hints) }
}

/// The sentences of `region`, which is a section if it has a `head`.
pub(super) fn sentences_of(document: &Document<'_>, head: Option<&Heading>, region: Span) -> Vec<Sentence> {
    let line = head.map_or(Span::default(), |head| document.lines[head.line].span);
    let comments = document.comments_in(region).iter();
    let comments = comments.filter(|comment| {
        directive(document, comment.inner).is_none() && !holds_a_section(document.raw(comment.inner))
    });
    let mut passages: Vec<Passage> = comments
        .map(|comment| Passage {
            start: comment.span.start,
            text: document.raw(comment.inner).to_owned(),
            is_hidden: true,
            is_heading: line.covers(comment.span) && is_hint(document, comment),
        })
        .collect();
    if let Some(Heading { label, .. }) = head {
        passages.extend([
            Passage::shown(document, Span::new(label.name.start, label.rest.start), true),
            Passage::shown(document, label.rest, false),
        ]);
    }
    passages.extend(sentences::paragraphs(document, Span::new(region.start.max(line.end), region.end)));
    sentences::read(document, passages)
}

impl<'s> Guidance<'s> {
    /// Just what the heading says. `sentences` are its section's.
    pub fn of_heading(document: &Document<'_>, head: &Heading, sentences: &'s [Sentence]) -> Self {
        let Label { name, rest, .. } = head.label;
        let text = document.shown(Span::new(name.start, rest.start));
        let (words, mut hint) = split_hints(&text);
        let beside =
            document.comments_in(document.lines[head.line].span).iter().filter(|comment| is_hint(document, comment));
        hint.extend(beside.flat_map(|comment| [", ", document.raw(comment.inner)]));
        // Shortcodes such as `:tada:` and numbering are no part of the name.
        let is_shortcode = |word: &&str| word.len() > 2 && word.starts_with(':') && word.ends_with(':');
        let is_numbering = |word: &&str| {
            word.ends_with(['.', ')']) && word.len() <= 4
                || word.starts_with(char::is_numeric) && !word.contains(is_unspaced)
        };
        let words: Vec<&str> = words.split(' ').filter(|word| !is_shortcode(word)).skip_while(is_numbering).collect();
        Self {
            name: document.phrasing(words.join(" ").trim_start_matches(|c: char| !c.is_alphabetic() || c.is_numeric())),
            heading: sentences.iter().filter(|sentence| sentence.is_heading).collect(),
            halves: translations(document, name),
            hint: document.phrasing(&hint),
            is_question: text.contains(['?', '？']),
            ..Self::default()
        }
    }

    /// Whether its heading or one of its sentences puts a question, or opens by asking for something.
    pub fn asks_anything(&self) -> bool {
        self.is_question
            || self.sentences.iter().any(|sentence| sentence.asks() || ASKS_DESCRIPTION.is_in(&sentence.words))
    }

    /// Reads the section that covers `region`, whose sentences these are. `footer` is where the template's starts.
    pub fn read(
        document: &Document<'_>,
        head: &Heading,
        (region, sentences): (Span, &'s [Sentence]),
        footer: usize,
    ) -> Self {
        let (line, below) = (&document.lines[head.line], Span::new(head.label.rest.start, region.end.min(footer)));
        let rule = document
            .lines_in(below)
            .iter()
            .find(|rule| rule.kind == LineKind::Rule && rule.span.start > line.span.end + 1);
        let end = rule.map_or(below.end, |rule| rule.span.start);
        // Among plain labels, a line in brackets is one more label, which the author may add.
        let is_label = |sentence: &Sentence| {
            head.label.style == LabelStyle::Plain
                && !sentence.is_hidden
                && sentence.line > head.line
                && sentence.text.starts_with('[')
        };
        // What is indented below a box speaks of that box.
        let first_box = document.lines_in(below).iter().find(|line| line.boxed);
        let is_of_a_box = |sentence: &Sentence| {
            first_box.is_some_and(|item| {
                item.span.start < sentence.start && document.lines[sentence.line].depth > item.depth
            })
        };
        let mut own: Vec<&Sentence> = sentences
            .iter()
            .filter(|sentence| {
                !sentence.is_heading
                    && sentence.item.is_none()
                    && sentence.start < end
                    && !is_label(sentence)
                    && !is_of_a_box(sentence)
            })
            .collect();
        // Closing text that speaks of the whole template is a footer too.
        let opens_footer = |&index: &usize| {
            WHOLE_TEMPLATE.is_in(&own[index].words) && (index == 0 || own[index - 1].start != own[index].start)
        };
        own.truncate(
            (0..own.len()).find(opens_footer).filter(|_| region.end == document.whole().end).unwrap_or(own.len()),
        );
        let comments = document.comments_in(region).iter().filter(|comment| box_directive(document, comment).is_none());
        let directives = comments.filter_map(|comment| directive(document, comment.inner)).collect();
        Self { below, sentences: own, directives, ..Self::of_heading(document, head, sentences) }
    }
}

/// `Motivation / Context` has halves too, but they are two things.
fn translations(document: &Document<'_>, name: Span) -> Vec<NormalizedText> {
    let Some(halves) = document.halves(name) else { return Vec::new() };
    let texts = halves.map(|half| split_hints(&document.shown(half)).0);
    let [first, second] = texts.each_ref().map(|text| Languages::of(text));
    let is_foreign = |text: &String| !text.chars().filter(|c| c.is_alphabetic()).all(is_latin);
    let is_bilingual = first != second || is_foreign(&texts[0]) != is_foreign(&texts[1]);
    texts.iter().filter(|_| is_bilingual).map(|text| document.phrasing(text)).collect()
}

fn is_hint(document: &Document<'_>, comment: &Comment) -> bool {
    comment.inner.len() < 40 && directive(document, comment.inner).is_none()
}

/// A comment with a heading in it is a section to uncomment, and guides no other.
fn holds_a_section(comment: &str) -> bool {
    comment.lines().skip(1).any(|line| line.starts_with("## ") || line.starts_with("### "))
}
