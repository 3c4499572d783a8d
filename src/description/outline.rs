//! Which lines of a description start a section, and which of the template's sections each is.

use crate::language::ASIDE;
use crate::markdown::{ByteKind, DEEPEST_HEADING, Document, Label, LabelStyle, Line, LineKind, Word, extend_key};
use crate::template::{Heading, Template, underlined_heading};
use crate::text::span::{Span, SpanSet};

/// A heading with more words than this after a section's name is another heading.
const MOST_ADDED_WORDS: usize = 5;

pub(super) struct SectionStart {
    pub head: Heading,
    /// An index into the template's sections.
    pub template_index: Option<usize>,
}

pub(super) fn starts(document: &Document<'_>, template: &Template, generated: &SpanSet) -> Vec<SectionStart> {
    let mut starts: Vec<SectionStart> = Vec::new();
    // How many times each name has been matched, kept at the first section of that name.
    let mut taken = vec![0; template.sections.len()];
    let (mut last_index, mut awaits_answer) = (None, false);
    for (index, line) in document.lines.iter().enumerate().filter(|(_, line)| line.is_prose()) {
        let follows_head = std::mem::take(&mut awaits_answer);
        if line.quoted || line.boxed || line.kind == LineKind::TableRow {
            continue;
        }
        // A line can begin with a section's name and not start it: `Testing: ran it` directly under
        // another heading is an answer, and `**Testing** matters` may be the template's guidance.
        let is_text = |label: &Label, sections: &[usize]| {
            let is_answer =
                follows_head && label.style.level() > template.sections[sections[0]].level.max(DEEPEST_HEADING);
            !document.words_in(label.rest).is_empty() && (is_answer || template.own.has_line(line))
        };
        let (label, template_index) = match named(document, line, template)
            .filter(|(label, sections)| !is_text(label, sections) && !generated.touches(line.span))
        {
            Some((label, sections)) => {
                // Where names repeat, as `Before` may, the next one in the template's order is meant.
                let next = sections.partition_point(|&template_index| Some(template_index) <= last_index);
                let choice = if next < sections.len() { next } else { taken[sections[0]].min(sections.len() - 1) };
                taken[sections[0]] += 1;
                last_index = Some(sections[choice]);
                (label, last_index)
            }
            None => match own_label(document, index, follows_head) {
                Some(label) => (label, None),
                None => continue,
            },
        };
        awaits_answer = document.words_in(label.rest).is_empty();
        starts.push(SectionStart { head: Heading { line: index, label }, template_index });
    }
    let mut is_present = vec![false; template.sections.len()];
    starts.iter().filter_map(|start| start.template_index).for_each(|template_index| is_present[template_index] = true);
    for start in
        starts.iter_mut().filter(|start| start.template_index.is_none() && !generated.touches(start.head.label.name))
    {
        start.template_index = extended(document, start.head.label.name, template)
            .filter(|&template_index| !std::mem::replace(&mut is_present[template_index], true));
    }
    starts
}

/// The section whose name this one only adds a few words to, as `Testing done` does, or shares
/// half of, as `Resumen / Summary` does.
fn extended(document: &Document<'_>, name: Span, template: &Template) -> Option<usize> {
    let keys: Vec<u64> = document
        .name_words(name)
        .scan(0, |key, word| {
            *key = extend_key(*key, word);
            Some(*key)
        })
        .collect();
    let mut beginnings = keys.iter().rev().take(MOST_ADDED_WORDS + 1);
    let halves = || document.halves(name).into_iter().flatten().map(|half| document.key(half));
    beginnings
        .find_map(|&key| template.sections_named(key).first().copied())
        .or_else(|| keys.last().copied().into_iter().chain(halves()).find_map(|key| template.section_nearly_named(key)))
}

/// The label with which `line` names sections of the template, and those sections.
fn named<'t>(document: &Document<'_>, line: &Line, template: &'t Template) -> Option<(Label, &'t [usize])> {
    // Most lines are prose, which this turns away at a glance.
    if line.kind == LineKind::Plain
        && !document.words_on(line).iter().take(3).any(|word| template.has_name_beginning(extend_key(0, word)))
    {
        return None;
    }
    let (mut key, mut longest) = (0, None);
    for (count, word) in document.name_words(line.content).enumerate() {
        key = extend_key(key, word);
        if !template.has_name_beginning(key) {
            break;
        }
        let sections = template.sections_named(key);
        if !sections.is_empty() {
            longest = label_with_key(document, line, key, word.span.end, count + 1)
                .map(|label| (label, sections))
                .or(longest);
        }
    }
    longest
}

/// The label of a line that begins with a name of `length` words, if the name ends at `end`.
fn label_with_key(document: &Document<'_>, line: &Line, key: u64, end: usize, length: usize) -> Option<Label> {
    let written = document.label(line);
    let style = match line.kind {
        LineKind::Underlined { level, .. } if document.key(line.content) == key => {
            return Some(document.label_ending(line, LabelStyle::Heading(level), line.content.end));
        }
        _ if written.is_some_and(|label| label.name.end == end || document.key(label.name) == key) => return written,
        _ => written.map_or(LabelStyle::Plain, |label| label.style),
    };
    let label = document.label_ending(line, style, end);
    let is_whole_line = length >= 3 && !line.bulleted && document.words_in(Span::new(end, line.span.end)).is_empty();
    let has_dash = style != LabelStyle::Plain && document.raw(label.rest).trim_start().starts_with(['-', '–', '—']);
    (label.asks || is_whole_line || has_dash).then_some(label)
}

/// A heading or a `**Label**:` that is not the template's.
fn own_label(document: &Document<'_>, index: usize, follows_head: bool) -> Option<Label> {
    let line = &document.lines[index];
    match line.kind {
        _ if line.depth > 0 => None,
        LineKind::Heading { .. } => document.label(line),
        LineKind::Underlined { level, .. } if level == 1 || !follows_head => underlined_heading(document, index),
        LineKind::Bold { .. } => {
            document.label(line).filter(|label| label.asks && !ASIDE.is(&document.phrasing(document.raw(label.name))))
        }
        _ => None,
    }
}

/// How many times a `##` and a name stand in mid-line. With a template, the name must begin as one of its sections does.
pub(super) fn inner_headings(document: &Document<'_>, template: &Template, line: &Line) -> usize {
    let text = document.raw(line.content);
    let is_heading = |&at: &usize| {
        let (marks, offset) =
            (text[..=at].bytes().rev().take(7).take_while(|&byte| byte == b'#').count(), line.content.start + at);
        let is_set_off = text[at + 1..].starts_with(' ')
            && text[..at + 1 - marks].ends_with(' ')
            && document.byte_kind(offset) == ByteKind::Prose;
        let is_named = |word: &Word| {
            if template.name.is_some() { template.has_name_beginning(extend_key(0, word)) } else { marks > 1 }
        };
        is_set_off
            && document.words_in(Span::new(offset, line.content.end.min(offset + 16))).iter().take(2).any(is_named)
    };
    memchr::memchr_iter(b'#', text.as_bytes()).filter(is_heading).count()
}
