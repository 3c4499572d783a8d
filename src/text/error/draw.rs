//! Shows an error at its place in a file. miette draws it.

use std::fmt;

use miette::{Diagnostic, LabeledSpan, NamedSource, SourceCode};

use super::{SetupError, SourceFile};
use crate::text::escape;
use crate::text::span::Span;

/// miette cannot draw a line much longer than this, so such a line is only named.
const LONGEST_DRAWN_LINE: usize = 500;

impl SetupError {
    /// Names the file that the span is in, unless one is named already.
    pub fn in_file(mut self, file: &SourceFile) -> Self {
        let (details, name) = (&mut *self.0, escape::line(&file.name));
        if details.source.is_some() {
            return self;
        }
        let line = details.span.map(|span| file.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count());
        let mut around = file.text.lines().skip(line.unwrap_or(0).saturating_sub(2)).take(5);
        let drawn = details.span.filter(|_| around.all(|line| line.len() <= LONGEST_DRAWN_LINE));
        match (drawn, line) {
            (Some(_), _) => {}
            (None, Some(line)) => details.message = format!("{name}:{}: {}", line + 1, details.message),
            (None, None) => details.message = format!("{name}: {}", details.message),
        }
        details.line = line.map(|line| line + 1);
        let shown = escape::Excerpt::new(&file.text);
        details.span = drawn.map(|span| {
            let first_line = span.of(&file.text).lines().next().unwrap_or_default();
            shown.locate(Span::new(span.start, span.start + first_line.len()))
        });
        details.source = Some(NamedSource::new(name, shown.text));
        self
    }

    /// As miette draws it.
    pub fn render(&self, color: bool) -> String {
        let theme = if color { miette::GraphicalTheme::unicode() } else { miette::GraphicalTheme::unicode_nocolor() };
        let mut drawn = String::new();
        match miette::GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).render_report(&mut drawn, self) {
            Ok(()) => drawn,
            Err(fmt::Error) => format!("{self}\n"),
        }
    }
}

impl Diagnostic for SetupError {
    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(self.0.help.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.0.source.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(LabeledSpan::underline(self.0.span?.range()))))
    }
}
