//! Errors in config, rule files and templates, and failures to run. miette draws them.

use std::fmt;

use miette::{Diagnostic, LabeledSpan, NamedSource, SourceCode};

use crate::text::escape;
use crate::text::source::NormalizedSource;
use crate::text::span::Span;

/// miette cannot draw a line much longer than this, so such a line is only named.
const LONGEST_DRAWN_LINE: usize = 500;
/// The nearest name is sought among this many, which bounds the work for thousands of findings.
const MOST_COMPARED: usize = 300;
/// A help lists the valid names only when there are this few.
const MOST_LISTED: usize = 24;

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

    /// `name` is not one of `valid`, which are all of the same `kind`.
    pub fn unknown<'a>(kind: &str, name: &str, valid: impl IntoIterator<Item = &'a str>) -> Self {
        let valid: Vec<&str> = valid.into_iter().collect();
        let error = Self::new(format!("unknown {kind} `{}`", escape::shorten(name)));
        let choices = || format!("the choices are `{}`", valid.join("`, `"));
        match nearest(name, valid.iter().copied()) {
            None => error.help("there are none to choose from here"),
            Some(nearest) if valid.len() > MOST_LISTED || is_close(name, nearest) => {
                error.help(format!("did you mean `{nearest}`?"))
            }
            Some(_) => error.help(choices()),
        }
    }

    /// The same where the valid names are too long to list, and `name` need only be the start of one.
    pub fn unknown_with_nearest<'a>(kind: &str, name: &str, valid: impl IntoIterator<Item = &'a str>) -> Self {
        let error = Self::new(format!("unknown {kind} `{}`", escape::shorten(name)));
        match nearest(name, valid) {
            Some(nearest) => error.help(format!("did you mean `{}`?", escape::shorten(nearest))),
            None => error.help("there are none to choose from here"),
        }
    }

    /// A TOML file that does not parse, or does not fit its type.
    pub fn from_toml(error: &toml::de::Error) -> Self {
        let message = error.message();
        // serde writes "unknown field `a`, expected one of `b`, `c`".
        let mut quoted = message.split('`').skip(1).step_by(2);
        let kind = [("unknown field", "key"), ("unknown variant", "value")]
            .into_iter()
            .find(|(start, _)| message.starts_with(start));
        let converted = match kind.zip(quoted.next()) {
            Some(((_, kind), name)) => Self::unknown(kind, name, quoted),
            None => Self::new(message),
        };
        match error.span() {
            Some(span) => converted.at(span),
            None => converted,
        }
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

/// The one of `names` that is spelt most like `name`.
pub fn nearest<'a>(name: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = escape::shorten(name);
    let scored = names.into_iter().take(MOST_COMPARED).map(|other| (likeness(&name, &escape::shorten(other)), other));
    scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, other)| other)
}

fn is_close(name: &str, other: &str) -> bool {
    likeness(&escape::shorten(name), other) > 0.6
}

fn likeness(a: &str, b: &str) -> f64 {
    let (a, b) = (a.to_lowercase(), b.to_lowercase());
    strsim::jaro_winkler(&a, &b).midpoint(strsim::normalized_damerau_levenshtein(&a, &b))
}

impl fmt::Display for SetupError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.message)
    }
}

impl std::error::Error for SetupError {}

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
