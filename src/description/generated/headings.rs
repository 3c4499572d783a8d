//! The blocks that a review bot appends under a heading of its own, with no marker.

use crate::language::{PR_AGENT_BLOCK, PR_AGENT_USER, PROGRAM, TOOL, TOOL_HEADING, TOOL_HEADING_END};
use crate::markdown::{Document, Line, LineKind};
use crate::template::Template;
use crate::text::span::{Span, SpanSet};

/// A heading inside a `marked` block starts none, since the marker says where that block ends.
pub(super) fn blocks(document: &Document<'_>, template: &Template, marked: &SpanSet) -> Vec<Span> {
    let (mut blocks, mut open) = (Vec::new(), None);
    for line in
        document.lines.iter().filter(|line| line.is_prose() && line.words.len() <= 8 && !marked.touches(line.span))
    {
        let LineKind::Heading { level } = line.kind else { continue };
        // A bot's block ends where the template goes on.
        if template.own.has_line(line) || !template.sections_named(document.key(line.content)).is_empty() {
            let ended = open.take_if(|&mut (_, own_level)| level <= own_level);
            blocks.extend(ended.map(|(start, _)| Span::new(start, line.span.start)));
            continue;
        }
        let name = document.phrasing(&document.shown(line.content));
        if PR_AGENT_BLOCK.is(&name) && is_bold(document, line) {
            blocks.push(Span::new(line.span.start, document.whole().end));
        } else if PR_AGENT_USER.is(&name) && is_bold(document, line) {
            blocks.push(line.span);
        } else if TOOL_HEADING.strip(&name).is_some_and(|rest| {
            TOOL.starts(&document.phrasing(rest))
                || rest
                    .get(rest.len().saturating_sub(3)..)
                    .is_some_and(|end| rest.len() > 6 && PROGRAM.is(&document.phrasing(end)))
                || PROGRAM.ends(&document.phrasing(rest))
        }) || TOOL.strip(&name).is_some_and(|rest| TOOL_HEADING_END.is(&document.phrasing(rest)))
        {
            open.get_or_insert((line.span.start, level));
        }
    }
    blocks.extend(open.map(|(start, _)| Span::new(start, document.whole().end)));
    blocks
}

/// PR-Agent sets its headings in bold, as in `### **PR Type**`. People seldom do.
fn is_bold(document: &Document<'_>, line: &Line) -> bool {
    document.raw(line.span).starts_with("### **")
}
