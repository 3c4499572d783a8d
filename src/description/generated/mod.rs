//! The text that a tool added: trailers, credit lines, badges, and the blocks that bots append.

mod headings;
mod lines;
mod markers;

pub use lines::is_ai_trailer;

use crate::language::{CREDIT, CREDIT_SUBJECT, Phrases, STACK, STACK_CREDIT};
use crate::markdown::Document;
use crate::template::Template;
use crate::text::span::{Span, SpanSet};

pub(super) struct Generated {
    pub spans: SpanSet,
    /// The credit lines and trailers that say that an AI tool was used.
    pub disclosures: Vec<Span>,
}

/// With `count_blocks`, a tool's block is left to the author.
pub(super) fn find(document: &Document<'_>, template: &Template, count_blocks: bool) -> Generated {
    let (mut spans, mut disclosures) = (Vec::new(), Vec::new());
    if !count_blocks {
        spans = markers::blocks(document, template);
        spans.extend(headings::blocks(document, template, &spans.iter().copied().collect()));
    }
    for (index, line) in document.lines.iter().enumerate().filter(|(_, line)| line.is_prose() && !line.boxed) {
        let below = &document.lines[index + 1..];
        let is_opened_by = |phrases: Phrases| phrases.may_start(document.raw(lines::first_words(document, line)));
        let trailer = lines::trailer(document, line, below.first());
        let is_credit = trailer.is_none() && is_opened_by(CREDIT | CREDIT_SUBJECT) && lines::is_credit(document, line);
        let end = trailer
            .or_else(|| {
                (!count_blocks && is_opened_by(STACK | STACK_CREDIT))
                    .then(|| lines::stack(document, line, below))
                    .flatten()
            })
            .or_else(|| {
                (is_credit
                    || lines::is_task_link(document, line)
                    || !template.asks_for_a_badge && lines::is_badge(document, line))
                .then_some(line.span.end)
            });
        if let Some(end) = end.filter(|_| !template.own.has_line(line)) {
            spans.push(Span::new(line.span.start, end));
            let discloses =
                is_credit || trailer.is_some() && is_ai_trailer(document.raw(line.content), document.languages);
            if discloses {
                disclosures.push(Span::new(line.span.start, end));
            }
        }
    }
    Generated { spans: spans.into_iter().collect(), disclosures }
}
