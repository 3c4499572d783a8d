//! Fields: `Key: value` lines in any emphasis, and the rows of a table.

use crate::markdown::{ByteKind, Document, LabelStyle, Line, LineKind};
use crate::text::span::Span;

pub struct Field {
    /// Its first line.
    pub span: Span,
    /// With the lines that continue it, and a list directly below.
    pub extent: Span,
    pub name: Span,
    /// The rest of the line or, when that is empty, what continues it.
    pub value: Span,
}

pub(super) fn find(document: &Document<'_>) -> Vec<Field> {
    let field = |(index, line): (usize, &Line)| {
        let span = line.span.trimmed(document.source());
        if line.kind == LineKind::TableRow {
            return row(document, line, span);
        }
        let label = document.label(line).filter(|label| label.asks)?;
        let extent = Span::new(span.start, continuation(document, index).unwrap_or(span.end));
        let value = if document.content(label.rest).is_empty() { Span::new(span.end, extent.end) } else { label.rest };
        Some(Field { span, extent, name: label.name, value })
    };
    document.lines.iter().enumerate().filter_map(field).collect()
}

fn row(document: &Document<'_>, line: &Line, span: Span) -> Option<Field> {
    let bars = document.raw(span).match_indices('|').map(|(at, _)| span.start + at);
    let mut ends = bars.filter(|&at| at > span.start && document.byte_kind(at) == ByteKind::Markup);
    let name = Span::new(line.content.start, ends.next()?);
    Some(Field { span, extent: span, name, value: Span::new(name.end + 1, ends.next().unwrap_or(span.end)) })
}

/// The end of the last line that belongs to the field on line `index`.
fn continuation(document: &Document<'_>, index: usize) -> Option<usize> {
    let first = &document.lines[index];
    let (mut end, mut after_gap) = (None, false);
    for line in &document.lines[index + 1..] {
        if line.is_blank() && line.kind == LineKind::Plain {
            after_gap = true;
            continue;
        }
        let is_label = || document.label(line).is_some_and(|label| label.asks || label.style != LabelStyle::Bold);
        let is_wrapped = !after_gap && !line.bulleted && line.is_prose() && !is_label();
        if line.depth <= first.depth && !is_wrapped {
            break;
        }
        end = Some(line.span.end);
    }
    end
}
