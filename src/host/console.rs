//! Standard output and standard error.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};

use crate::text::error::SetupError;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Out,
    Err,
}

#[derive(Clone, Copy)]
pub struct Console {
    choice: clap::ColorChoice,
}

impl Console {
    pub fn new(choice: clap::ColorChoice) -> Self {
        Self { choice }
    }

    /// Honours `--color`, then `NO_COLOR` and its kin, then whether this is a terminal.
    pub fn has_color(self, stream: Stream) -> bool {
        match (self.choice, stream) {
            (clap::ColorChoice::Auto, Stream::Out) => AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            (clap::ColorChoice::Auto, Stream::Err) => AutoStream::choice(&io::stderr()) != ColorChoice::Never,
            (choice, _) => choice == clap::ColorChoice::Always,
        }
    }

    /// A reader that has gone away, as `head` does, is no error.
    pub fn write(self, stream: Stream, bytes: impl AsRef<[u8]>) -> Result<(), SetupError> {
        let choice = if self.has_color(stream) { ColorChoice::Always } else { ColorChoice::AlwaysAnsi };
        let write = |to: &mut dyn Write| to.write_all(bytes.as_ref()).and_then(|()| to.flush());
        let written = match stream {
            Stream::Out => write(&mut AutoStream::new(io::stdout().lock(), choice)),
            Stream::Err => write(&mut AutoStream::new(io::stderr().lock(), choice)),
        };
        match written {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(SetupError::new(format!("cannot write the output: {error}")))
            }
            _ => Ok(()),
        }
    }

    pub fn print(self, text: impl AsRef<[u8]>) -> Result<(), SetupError> {
        self.write(Stream::Out, text)
    }

    /// A pipe needs the very bytes, and a terminal must not get a stranger's control characters.
    pub fn print_description(self, bytes: &[u8]) -> Result<(), SetupError> {
        if io::stdout().is_terminal() {
            self.print(crate::text::escape::lines(&String::from_utf8_lossy(bytes)))
        } else {
            self.print(bytes)
        }
    }

    /// If standard error cannot be written, there is nowhere left to say so.
    pub fn remark(self, line: &str) {
        let _ = self.write(Stream::Err, crate::text::escape::line(line) + "\n");
    }

    /// Names each item on standard error, below `lead`, in which `{}` stands for how many there are of `noun`.
    pub fn list<'a>(
        self,
        lead: &str,
        noun: &str,
        items: impl ExactSizeIterator<Item = &'a String>,
    ) -> Result<(), SetupError> {
        if items.len() == 0 {
            return Ok(());
        }
        let lead = lead.replace("{}", &crate::report::counted(items.len(), noun)) + ":\n";
        self.write(Stream::Err, items.fold(lead, |text, item| text + "  " + &crate::text::escape::line(item) + "\n"))
    }

    pub fn print_error(self, error: &SetupError) {
        let _ = self.write(Stream::Err, error.render(self.has_color(Stream::Err)));
    }
}

/// A running count on standard error, if that is a terminal.
///
/// indicatif would do this, but it links libm, and loading that slows every short run by 5%.
pub struct Progress {
    /// When to draw next.
    due: Option<Instant>,
    width: usize,
}

impl Progress {
    const INTERVAL: Duration = Duration::from_millis(200);

    pub fn start() -> Self {
        Self { due: io::stderr().is_terminal().then(|| Instant::now() + Self::INTERVAL), width: 0 }
    }

    pub fn show(&mut self, count: u64) {
        if self.due.is_some_and(|due| due <= Instant::now()) {
            let line = format!("descriptions read: {count}");
            let _ = write!(io::stderr(), "\r{line}");
            (self.due, self.width) = (Some(Instant::now() + Self::INTERVAL), line.len());
        }
    }

    pub fn clear(self) {
        if self.width > 0 {
            let _ = write!(io::stderr(), "\r{}\r", " ".repeat(self.width));
        }
    }
}
