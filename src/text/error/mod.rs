//! Errors in config, rule files and templates, and failures to run.

mod draw;
mod unknown;

pub use unknown::nearest;

use std::fmt;

use miette::NamedSource;

use crate::text::escape;
use crate::text::source::NormalizedSource;
use crate::text::span::Span;

/// A file's name, as people should see it, and its decoded text.
#[derive(Clone, Debug, Default)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

impl SourceFile {
    /// With the line ends and spaces that TOML allows. Descriptions are respelt in the same way,
    /// so a pattern still matches what it did.
    pub fn normalized(self) -> Self {
        Self { text: NormalizedSource::new(&self.text).text().to_owned(), ..self }
    }
}

#[derive(Debug)]
pub struct SetupError(Box<Details>);

#[derive(Debug)]
struct Details {
    message: String,
    help: Option<String>,
    span: Option<Span>,
    line: Option<usize>,
    source: Option<NamedSource<String>>,
}

impl SetupError {
    pub fn new(message: impl AsRef<str>) -> Self {
        Self(Box::new(Details {
            message: escape::line(message.as_ref()),
            help: None,
            span: None,
            line: None,
            source: None,
        }))
    }

    pub fn help(mut self, help: impl AsRef<str>) -> Self {
        self.0.help = Some(escape::line(help.as_ref()));
        self
    }

    /// Points at `span`, unless it already points somewhere more exact.
    pub fn at(mut self, span: impl Into<Span>) -> Self {
        self.0.span.get_or_insert(span.into());
        self
    }

    /// Points at `span`, wherever it pointed before.
    pub fn moved_to(mut self, span: impl Into<Span>) -> Self {
        self.0.span = Some(span.into());
        self
    }

    /// The file that it points into, and the line there, from 1.
    pub fn place(&self) -> Option<(&str, usize)> {
        Some((self.0.source.as_ref()?.name(), self.0.line.unwrap_or(1)))
    }

    /// On one line, with its place.
    pub fn located(&self) -> String {
        match self.place().filter(|_| self.0.span.is_some()) {
            Some((file, line)) => format!("{file}:{line}: {self}"),
            None => self.to_string(),
        }
    }

    pub fn advice(&self) -> Option<&str> {
        self.0.help.as_deref()
    }
}

impl fmt::Display for SetupError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.message)
    }
}

impl std::error::Error for SetupError {}
