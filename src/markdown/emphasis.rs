//! Bold, italic and struck-through text, whose marks must stay in pairs.

use super::{Document, starting_in};
use crate::text::span::Span;

/// The `**` or the like at one end of emphasised text.
#[derive(Clone, Copy, Debug)]
pub struct Delimiter {
    pub span: Span,
    /// The one at its other end.
    pub partner: Span,
}

impl Delimiter {
    pub(super) fn pair(whole: Span, width: usize) -> [Self; 2] {
        let (open, close) = (Span::new(whole.start, whole.start + width), Span::new(whole.end - width, whole.end));
        [Self { span: open, partner: close }, Self { span: close, partner: open }]
    }
}

impl Document<'_> {
    /// The delimiters in `span` whose partners are not.
    pub fn unpaired(&self, span: Span) -> impl Iterator<Item = &Delimiter> {
        starting_in(&self.delimiters, span, |delimiter| delimiter.span)
            .iter()
            .filter(move |one| !span.covers(one.partner))
    }

    /// `span` with any partners of its delimiters that directly adjoin it.
    pub fn with_emphasis(&self, span: Span) -> Span {
        self.unpaired(span).fold(span, |span, Delimiter { partner, .. }| {
            let start = if partner.end == span.start { partner.start } else { span.start };
            Span::new(start, if partner.start == span.end { partner.end } else { span.end })
        })
    }

    pub fn is_struck(&self, span: Span) -> bool {
        self.strikes.touches(span)
    }
}
