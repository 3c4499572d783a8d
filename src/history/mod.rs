//! Past descriptions, streamed from git, a log, JSON or the API, and what is made of them: an audit, a config or a release's notes.

pub mod ancestry;
pub mod audit;
mod batch;
pub mod commit;
pub mod commits;
pub mod fit;
pub mod json;
pub mod log;
pub mod message;
pub mod owner;
pub mod release;
pub mod render;
mod reverts;

use std::io::{self, BufRead, BufReader, Read as _};
use std::ops::ControlFlow;

use crate::facts::PullRequest;
use crate::text::limits::RECORD_BYTES;

#[derive(Clone)]
pub enum Record {
    Description(Box<Named>),
    /// Parsing JSON is left to the threads that lint it.
    Json {
        position: String,
        text: Vec<u8>,
    },
    /// A commit that holds no description. It has its title if it is a change of its own, and not a part of another.
    Bare(Option<Box<PullRequest>>),
    Bad {
        position: String,
        reason: String,
    },
}

/// What a record turns out to hold.
pub enum Read {
    Description(Box<Named>),
    Bare(Option<Box<PullRequest>>),
    /// A pull request that is open, or was closed without being merged.
    Unmerged,
}

#[derive(Clone)]
pub struct Named {
    /// `#12`, or where it was read.
    pub name: String,
    pub pull_request: PullRequest,
    /// The fields of its record that were passed over, because their values make no sense.
    pub unreadable_fields: Vec<&'static str>,
    /// Its record lists only some of its changed files, so they count as unknown.
    pub has_cut_files: bool,
}

/// Any more bad records are only counted.
const MOST_NAMED_BAD_RECORDS: usize = 100;

#[derive(serde::Serialize)]
pub struct BadRecord {
    pub position: String,
    pub reason: String,
}

impl BadRecord {
    fn new(position: String, reason: &str) -> Self {
        Self { position, reason: crate::text::escape::shorten(reason).into_owned() }
    }
}

/// Takes each record in turn, and says whether to go on.
pub type Sink<'a> = &'a mut dyn FnMut(Record) -> ControlFlow<()>;

impl Named {
    fn new(pull_request: PullRequest, position: &str) -> Self {
        Self {
            name: pull_request.number.map_or_else(|| position.to_owned(), |number| format!("#{number}")),
            pull_request,
            unreadable_fields: Vec::new(),
            has_cut_files: false,
        }
    }
}

impl Record {
    pub fn of(pull_request: PullRequest, position: &str) -> Self {
        Self::Description(Box::new(Named::new(pull_request, position)))
    }

    pub fn read(self) -> Result<Read, BadRecord> {
        match self {
            Self::Description(named) => Ok(Read::Description(named)),
            Self::Json { position, text } => {
                json::parse(&position, &text).map_err(|reason| BadRecord::new(position, &reason))
            }
            Self::Bare(headline) => Ok(Read::Bare(headline)),
            Self::Bad { position, reason } => Err(BadRecord::new(position, &reason)),
        }
    }

    /// Its pull request's number, if that is known without parsing it.
    pub fn number(&self) -> Option<u64> {
        match self {
            Self::Description(named) => named.pull_request.number,
            Self::Bare(headline) => headline.as_ref()?.number,
            Self::Json { .. } | Self::Bad { .. } => None,
        }
    }

    pub fn too_long(position: String) -> Self {
        Self::Bad { position, reason: crate::text::limits::Exceeded::Bytes(RECORD_BYTES).to_string() }
    }
}

/// A stream as UTF-8, by the same rule as a file: UTF-8, unless a BOM says otherwise.
fn decoded(reader: impl io::Read) -> impl BufRead {
    BufReader::with_capacity(
        1 << 16,
        encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(reader),
    )
}

/// The next piece up to `delimiter`, or `None` at the end. A piece that is over the limit is cut
/// just past it, so that memory stays bounded.
pub fn next_piece(reader: &mut impl BufRead, delimiter: u8) -> io::Result<Option<Vec<u8>>> {
    let mut piece = Vec::new();
    if reader.take(RECORD_BYTES as u64 + 1).read_until(delimiter, &mut piece)? == 0 {
        return Ok(None);
    }
    if piece.pop_if(|last| *last == delimiter).is_none() && piece.len() > RECORD_BYTES {
        reader.skip_until(delimiter)?;
    }
    Ok(Some(piece))
}
