//! Which lines of a template start a section.

use super::placeholder;
use crate::language::{ASIDE, CONDITION, NONE, Plain, REQUEST, STATEMENT};
use crate::markdown::{Label, Line, Opening, Page, Style};

/// More words than this make a sentence, not a name.
const LONGEST_NAME: usize = 6;

/// The line that starts a section.
#[derive(Clone, Copy, Debug)]
pub struct Head {
    pub line: usize,
    pub label: Label,
}

pub(super) fn heads(page: &Page<'_>) -> Vec<Head> {
    let mut heads: Vec<Head> = Vec::new();
    let mut under_heading = false;
    for (index, line) in page.lines.iter().enumerate().filter(|(_, line)| !line.quoted && line.depth <= 1) {
        let Some(label) = underlined_heading(page, index).or_else(|| page.label(line)) else { continue };
        let starts_section = match label.style {
            Style::Heading(_) | Style::Summary => true,
            Style::Bold | Style::Italic => is_emphasised_label(page, line, &label, under_heading),
            Style::Plain => is_plain_label(page, index, &label),
        };
        if starts_section && page.key(label.name) != 0 {
            under_heading |= matches!(label.style, Style::Heading(_));
            heads.push(Head { line: index, label });
        }
    }
    heads
}

/// Reads a line as a setext heading, unless it looks like a sentence that has a rule below it.
pub fn underlined_heading(page: &Page<'_>, index: usize) -> Option<Label> {
    let line = &page.lines[index];
    let Opening::Underlined { level, width } = line.opening else { return None };
    let continues = index > 0 && page.lines[index - 1].is_prose() && page.lines[index - 1].opening == Opening::Plain;
    let is_short = line.words.len() <= LONGEST_NAME && !page.raw(line.content).contains(['.', '#', ':']);
    let is_heading = level == 1 || width + 3 >= line.content.len() || is_short && !continues;
    (is_heading && line.is_prose()).then(|| page.label_ending(line, Style::Heading(level), line.content.end))
}

fn is_emphasised_label(page: &Page<'_>, line: &Line, label: &Label, under_heading: bool) -> bool {
    let name = Plain::new(&page.shown(label.name));
    let stands_alone = page.words_in(label.rest).is_empty();
    if ASIDE.is(&name) || line.depth > 0 && !line.bulleted {
        return false;
    }
    if label.style == Style::Italic {
        // Italics under a heading are how most templates write their guidance.
        return label.asks && !under_heading && name.word_count() <= 2 * LONGEST_NAME;
    }
    if line.bulleted && under_heading {
        return false;
    }
    let is_long = name.word_count().min(page.name_words(label.name).count()) > LONGEST_NAME;
    let is_sentence = is_long || page.raw(label.name).ends_with(['.', '!', '。', '！']);
    label.asks || stands_alone && !STATEMENT.is_in(&name) && (!is_sentence || !under_heading && REQUEST.is_in(&name))
}

fn is_plain_label(page: &Page<'_>, index: usize, label: &Label) -> bool {
    let line = &page.lines[index];
    if line.depth > 0 || page.raw(line.content).starts_with(['[', '(', '/']) {
        return false;
    }
    let name = Plain::new(&page.shown(label.name));
    let has_value = !page.words_in(label.rest).is_empty();
    if ASIDE.is(&name) || has_value && !is_slot(page, label) {
        return false;
    }
    let is_short =
        name.word_count() <= LONGEST_NAME && !["please", "for example"].iter().any(|cue| name.as_str().contains(cue));
    let is_wrapped_sentence = index > 0 && {
        let previous = &page.lines[index - 1];
        previous.is_prose() && previous.opening == Opening::Plain && page.label(previous).is_none()
    };
    (is_short || CONDITION.starts(&name)) && !is_wrapped_sentence && (has_value || !introduces_text(page, index))
}

/// Whether what follows a label is there to be replaced: a placeholder, a default or `Fixes #`.
fn is_slot(page: &Page<'_>, label: &Label) -> bool {
    let value = page.shown(label.rest);
    let is_short = page.words_in(label.rest).len() <= LONGEST_NAME;
    let is_hint = value.starts_with('(') && value.ends_with(')');
    is_hint
        || is_short
            && (!placeholder::find(page, label.rest).is_empty() || value.ends_with('#') || NONE.is(&Plain::new(&value)))
}

/// Whether the line's colon leads into more of the template's own text, other than checkboxes.
fn introduces_text(page: &Page<'_>, index: usize) -> bool {
    let Some(offset) = page.lines[index + 1..].iter().position(|line| !line.is_blank()) else { return false };
    let next = &page.lines[index + 1 + offset];
    let is_attached = offset == 0 && page.label(next).is_none() && !page.raw(next.content).starts_with('[');
    !next.boxed && (is_attached || next.bulleted || next.quoted || next.opening == Opening::Code)
}
