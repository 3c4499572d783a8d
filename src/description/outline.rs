//! Which lines of a description start a section, and which of the template's sections each is.

use crate::language::{ASIDE, Plain};
use crate::markdown::{Label, Line, Opening, Page, Style, extend_key};
use crate::template::{Head, Template, underlined_heading};
use crate::text::span::Span;

pub(super) struct Start {
    pub head: Head,
    /// An index into the template's prompts.
    pub prompt: Option<usize>,
}

pub(super) fn starts(page: &Page<'_>, template: &Template) -> Vec<Start> {
    let mut starts: Vec<Start> = Vec::new();
    // How many times each name has been matched, kept at the first prompt of that name.
    let mut taken = vec![0; template.prompts.len()];
    let (mut last_prompt, mut awaits_answer) = (None, false);
    for (index, line) in page.lines.iter().enumerate().filter(|(_, line)| line.is_prose()) {
        let follows_head = std::mem::take(&mut awaits_answer);
        if line.quoted || line.boxed || line.opening == Opening::TableRow {
            continue;
        }
        // A line can begin with a section's name and not start it: `Testing: ran it` directly under
        // another heading is an answer, and `**Testing** matters` may be the template's guidance.
        let is_text = |label: &Label, prompts: &[usize]| {
            let is_answer = follows_head && label.style.level() > template.prompts[prompts[0]].level.max(6);
            !page.words_in(label.rest).is_empty() && (is_answer || template.own.has_line(page.words_on(line), None))
        };
        let (label, prompt) = match named(page, line, template).filter(|(label, prompts)| !is_text(label, prompts)) {
            Some((label, prompts)) => {
                // Where names repeat, as `Before` may, the next one in the template's order is meant.
                let next = prompts.partition_point(|&prompt| Some(prompt) <= last_prompt);
                let choice = if next < prompts.len() { next } else { taken[prompts[0]].min(prompts.len() - 1) };
                taken[prompts[0]] += 1;
                last_prompt = Some(prompts[choice]);
                (label, last_prompt)
            }
            None => match own_label(page, index, follows_head) {
                Some(label) => (label, None),
                None => continue,
            },
        };
        awaits_answer = page.words_in(label.rest).is_empty();
        starts.push(Start { head: Head { line: index, label }, prompt });
    }
    starts
}

/// The label with which `line` names sections of the template, and those sections.
fn named<'t>(page: &Page<'_>, line: &Line, template: &'t Template) -> Option<(Label, &'t [usize])> {
    // Most lines are prose, which this turns away at a glance.
    if line.opening == Opening::Plain
        && !page.words_on(line).iter().take(3).any(|word| template.has_name_beginning(extend_key(0, word)))
    {
        return None;
    }
    let (mut key, mut longest) = (0, None);
    for (count, word) in page.name_words(line.content).enumerate() {
        key = extend_key(key, word);
        if !template.has_name_beginning(key) {
            break;
        }
        let prompts = template.prompts_named(key);
        if !prompts.is_empty() {
            longest =
                label_with_key(page, line, key, word.span.end, count + 1).map(|label| (label, prompts)).or(longest);
        }
    }
    longest
}

/// The label of a line that begins with a name of `length` words, if the name ends at `end`.
fn label_with_key(page: &Page<'_>, line: &Line, key: u64, end: usize, length: usize) -> Option<Label> {
    let written = page.label(line);
    let style = match line.opening {
        Opening::Underlined { level, .. } if page.key(line.content) == key => {
            return Some(page.label_ending(line, Style::Heading(level), line.content.end));
        }
        _ if written.is_some_and(|label| page.key(label.name) == key) => return written,
        _ => written.map_or(Style::Plain, |label| label.style),
    };
    let label = page.label_ending(line, style, end);
    let is_whole_line = length >= 3 && !line.bulleted && page.words_in(Span::new(end, line.span.end)).is_empty();
    let has_dash = style != Style::Plain && page.raw(label.rest).trim_start().starts_with(['-', '–', '—']);
    (label.asks || is_whole_line || has_dash).then_some(label)
}

/// A heading or a `**Label**:` that is not the template's.
fn own_label(page: &Page<'_>, index: usize, follows_head: bool) -> Option<Label> {
    let line = &page.lines[index];
    match line.opening {
        _ if line.depth > 0 => None,
        Opening::Heading { .. } => page.label(line),
        Opening::Underlined { level, .. } if level == 1 || !follows_head => underlined_heading(page, index),
        Opening::Bold { .. } => {
            page.label(line).filter(|label| label.asks && !ASIDE.is(&Plain::new(page.raw(label.name))))
        }
        _ => None,
    }
}
