//! Disarms a template's examples, so that a draft closes no issue that its author did not name.

use crate::description::Description;
use crate::markdown::LineKind;
use crate::text::span::Span;

/// The text of `blank`, the template. `Fixes #123` becomes the stub `Fixes #`, or code where a sentence only quotes it.
pub(super) fn disarmed(blank: &Description<'_>) -> String {
    let (document, mut text, mut copied) = (&blank.document, String::new(), 0);
    for keyword in blank.keywords.iter().filter(|keyword| keyword.references > 0) {
        let is_heading = matches!(document.line_at(keyword.span.start).kind, LineKind::Heading { .. });
        let next = blank.references.partition_point(|reference| reference.span.start < keyword.word.end);
        text += document.raw(Span::new(copied, keyword.span.start));
        text += &match blank.references.get(next) {
            Some(first) if is_heading || !keyword.example => {
                format!("{}#", document.raw(Span::new(keyword.span.start, first.span.start)))
            }
            _ => format!("`{}`", document.raw(keyword.span)),
        };
        copied = keyword.span.end;
    }
    text + document.raw(Span::new(copied, document.whole().end))
}
