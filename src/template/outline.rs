//! Which lines of a template start a section.

use super::placeholder;
use crate::language::{
    ALL_BOXES, ASIDE, AUDIENCE, CHOOSE_ANY, CONDITION, DESCRIPTION_ONLY, NONE, ONE, PICKING, PLEASE, REQUEST, REQUIRED,
    STATEMENT, SUBJECT, TESTING, THAT_APPLY, TICKING,
};
use crate::markdown::{Document, Label, LabelStyle, Line, LineKind, Link, starting_in};
use crate::text::keywords::is_keyword;
use crate::text::span::Span;

/// More words than this make a sentence, not a name.
const LONGEST_NAME: usize = 6;

/// The line that starts a section.
#[derive(Clone, Copy, Debug)]
pub struct Heading {
    pub line: usize,
    pub label: Label,
}

pub(super) fn heads(document: &Document<'_>) -> Vec<Heading> {
    let mut heads: Vec<Heading> = Vec::new();
    let mut under_heading = false;
    for (index, line) in document.lines.iter().enumerate().filter(|(_, line)| !line.quoted && line.depth <= 1) {
        let Some(label) = underlined_heading(document, index).or_else(|| document.label(line)) else { continue };
        let label = without_example(document, line, label);
        let starts_section = match label.style {
            LabelStyle::Heading(_) | LabelStyle::Summary => true,
            _ if holds_closing_stub(document, &label) || only_leads_on(document, index, &label) => false,
            // "**Required**" directly below a heading speaks of that heading's section.
            LabelStyle::Bold | LabelStyle::Italic
                if !label.asks
                    && REQUIRED.is(&document.phrasing(&document.shown(label.name)))
                    && heads
                        .last()
                        .is_some_and(|last| document.lines[last.line + 1..index].iter().all(Line::is_blank)) =>
            {
                false
            }
            LabelStyle::Bold | LabelStyle::Italic => {
                // Among bold labels, a bold sentence directly above boxes is one more.
                let follows_its_kind = heads.last().is_some_and(|last| last.label.style == label.style);
                follows_its_kind && !line.bulleted && document.lines.get(index + 1).is_some_and(|next| next.boxed)
                    || is_emphasised_label(document, line, &label, under_heading)
            }
            LabelStyle::Plain => is_plain_label(document, index, &label),
        };
        if starts_section && document.key(label.name) != 0 {
            under_heading |= matches!(label.style, LabelStyle::Heading(_));
            heads.push(Heading { line: index, label });
        }
    }
    if only_links_to_others(document, &heads) { Vec::new() } else { heads }
}

/// In `### Closes: #1234`, the number is for the author to replace, and so no part of the name.
fn without_example(document: &Document<'_>, line: &Line, label: Label) -> Label {
    match document.words_in(label.name) {
        [.., last, number] if document.is_issue_number(number) => {
            document.label_ending(line, label.style, last.span.end)
        }
        _ => label,
    }
}

/// GitHub opens another template for an address with `?template=`.
pub(super) fn leads_to_a_template(link: &Link) -> bool {
    linked_template(link).is_some()
}

pub(super) fn linked_template(link: &Link) -> Option<&str> {
    link.url.split(['?', '&', ';']).skip(1).find_map(|pair| pair.strip_prefix("template="))
}

/// Whether each heading stands above links to other templates, or above a deeper heading.
fn only_links_to_others(document: &Document<'_>, heads: &[Heading]) -> bool {
    let start = |head: &Heading| document.lines[head.line].span.start;
    heads.iter().enumerate().all(|(index, head)| {
        let next = heads.get(index + 1);
        let below = Span::new(start(head), next.map_or(document.whole().end, start));
        starting_in(&document.links, below, |link| link.span).iter().any(leads_to_a_template)
            || next.is_some_and(|next| next.label.style.level() > head.label.style.level())
    })
}

/// Reads a line as a setext heading, unless it looks like a sentence that has a rule below it.
pub fn underlined_heading(document: &Document<'_>, index: usize) -> Option<Label> {
    let line = &document.lines[index];
    let LineKind::Underlined { level, width } = line.kind else { return None };
    let continues =
        index > 0 && document.lines[index - 1].is_prose() && document.lines[index - 1].kind == LineKind::Plain;
    let is_short = line.words.len() <= LONGEST_NAME && !document.raw(line.content).contains(['.', '#', ':']);
    let is_heading = level == 1 || width + 3 >= line.content.len() || is_short && !continues;
    (is_heading && line.is_prose()).then(|| document.label_ending(line, LabelStyle::Heading(level), line.content.end))
}

/// `Issue Number: close #xxx` is a line to fill in, and the text below it belongs to the section above.
fn holds_closing_stub(document: &Document<'_>, label: &Label) -> bool {
    document.words_in(label.rest).first().is_some_and(|word| {
        is_keyword(document.raw(word.span))
            && document.raw(Span::new(word.span.end, label.rest.end)).trim_start_matches([' ', ':']).starts_with('#')
    })
}

/// "Select all that apply:" only leads into boxes, and `AGENT:` only says who fills in the sections below it.
fn only_leads_on(document: &Document<'_>, index: usize, label: &Label) -> bool {
    let name = document.phrasing(&document.shown(label.name));
    if (PICKING | TICKING).starts(&name) && (ALL_BOXES | THAT_APPLY | ONE | CHOOSE_ANY).is_in(&name) {
        return true;
    }
    let next = || document.lines[index + 1..].iter().find(|line| !line.is_blank());
    AUDIENCE.is(&name)
        && document.words_in(label.rest).is_empty()
        && next().is_some_and(|next| {
            let comments = document.comments_in(Span::new(label.rest.start, next.span.start));
            matches!(next.kind, LineKind::Heading { .. })
                && !comments
                    .iter()
                    .any(|comment| (REQUEST | REQUIRED).starts(&document.phrasing(document.raw(comment.inner))))
        })
}

fn is_emphasised_label(document: &Document<'_>, line: &Line, label: &Label, under_heading: bool) -> bool {
    let name = document.phrasing(&document.shown(label.name));
    let stands_alone = document.words_in(label.rest).is_empty();
    if ASIDE.is(&name) || line.depth > 0 && !line.bulleted {
        return false;
    }
    if label.style == LabelStyle::Italic {
        // Italics under a heading are how most templates write their guidance.
        return label.asks && !under_heading && name.word_count() <= 2 * LONGEST_NAME;
    }
    if line.bulleted && under_heading {
        return false;
    }
    let is_long = name.word_count().min(document.name_words(label.name).count()) > LONGEST_NAME;
    let is_sentence = is_long || document.raw(label.name).ends_with(['.', '!', '。', '！']);
    label.asks || stands_alone && !STATEMENT.is_in(&name) && (!is_sentence || !under_heading && REQUEST.is_in(&name))
}

fn is_plain_label(document: &Document<'_>, index: usize, label: &Label) -> bool {
    let line = &document.lines[index];
    if line.depth > 0 || document.raw(line.content).starts_with(['[', '(', '/']) {
        return false;
    }
    let name = document.phrasing(&document.shown(label.name));
    let has_value = !document.words_in(label.rest).is_empty();
    // Nobody writes `Summary:` or `Test plan:` to lead into text of their own.
    if !has_value && name.word_count() <= 3 && name.is_made_of(DESCRIPTION_ONLY | TESTING, SUBJECT) {
        return true;
    }
    if ASIDE.is(&name) || has_value && !is_slot(document, label) {
        return false;
    }
    let is_short = name.word_count() <= LONGEST_NAME && !PLEASE.is_in(&name);
    let is_wrapped_sentence = index > 0 && {
        let previous = &document.lines[index - 1];
        previous.is_prose() && previous.kind == LineKind::Plain && document.label(previous).is_none()
    };
    (is_short || CONDITION.starts(&name)) && !is_wrapped_sentence && (has_value || !introduces_text(document, index))
}

/// Whether what follows a label is there to be replaced: a placeholder, a default or `Fixes #`.
fn is_slot(document: &Document<'_>, label: &Label) -> bool {
    let value = document.shown(label.rest);
    let is_short = document.words_in(label.rest).len() <= LONGEST_NAME;
    let is_hint = value.starts_with('(') && value.ends_with(')');
    // A name in capitals is only a part of its line, which has a finding of its own.
    let is_whole = |span: &Span| !document.source()[..span.start].ends_with(['@', '/']);
    is_hint
        || is_short
            && (placeholder::find(document, label.rest).iter().any(is_whole)
                || value.ends_with('#')
                || NONE.is(&document.phrasing(&value)))
}

/// Whether the line's colon leads into more of the template's own text, other than checkboxes.
fn introduces_text(document: &Document<'_>, index: usize) -> bool {
    let Some(offset) = document.lines[index + 1..].iter().position(|line| !line.is_blank()) else { return false };
    let next = &document.lines[index + 1 + offset];
    let is_attached = offset == 0 && document.label(next).is_none() && !document.raw(next.content).starts_with('[');
    !next.boxed && (is_attached || next.bulleted || next.quoted || next.kind == LineKind::Code)
}
