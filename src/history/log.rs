//! Commit messages as one text, as `git log` prints them by default or with `--format=%B` or `%b`.

use std::io::{self, Read};
use std::ops::ControlFlow;

use super::{Record, Sink, decoded, message, next_piece};
use crate::facts::PullRequest;
use crate::text::limits::RECORD_BYTES;

/// The message that is being read.
#[derive(Default)]
struct Message {
    text: String,
    line: usize,
    hash: Option<String>,
    is_merge: bool,
}

/// Without `commit` lines, a message starts at a merge tool's first line and runs to the next.
pub fn read(reader: impl Read, sink: Sink<'_>) -> io::Result<()> {
    let mut reader = decoded(reader);
    let (mut current, mut number) = (Message { line: 1, ..Message::default() }, 0);
    let (mut has_headers, mut has_merges, mut after_blank, mut in_notes) = (false, false, true, false);
    while let Some(bytes) = next_piece(&mut reader, b'\n')? {
        number += 1;
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim_end_matches('\r');
        has_headers |= number == 1 && hash_in(line).is_some();
        let hash = hash_in(line).filter(|_| has_headers);
        let opens = hash.is_some()
            || !has_headers && after_blank && message::opens_message(line) && !message::continues(&current.text, line);
        if opens {
            let next = Message { line: number, hash: hash.map(str::to_owned), ..Message::default() };
            if std::mem::replace(&mut current, next).emit(has_merges, sink).is_break() {
                return Ok(());
            }
        }
        current.is_merge |= has_headers && line.starts_with("Merge: ");
        has_merges |= current.is_merge;
        // What `git notes` adds is indented like the message, below a line that is not.
        in_notes = !opens && (in_notes || has_headers && (line == "Notes:" || line.starts_with("Notes (")));
        after_blank = line.trim().is_empty();
        let kept = if has_headers { line.strip_prefix("    ").or(after_blank.then_some("")) } else { Some(line) };
        if let Some(kept) = kept.filter(|_| !in_notes && current.text.len() <= RECORD_BYTES) {
            current.text.extend([kept, "\n"]);
        }
    }
    let _ = current.emit(has_merges, sink);
    Ok(())
}

fn hash_in(line: &str) -> Option<&str> {
    let hash = line.strip_prefix("commit ")?.split(' ').next()?;
    (hash.len() >= 7 && hash.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(hash)
}

impl Message {
    /// A log does not name parents, so below a merge any commit may be a part of a pull request.
    fn emit(self, has_merges: bool, sink: Sink<'_>) -> ControlFlow<()> {
        let Self { text, line, hash, .. } = self;
        let position = format!("line {line}");
        if text.len() > RECORD_BYTES {
            return sink(Record::too_long(position));
        }
        let complete = |found: PullRequest| PullRequest { commit: hash.clone(), ..found };
        let pull_requests = message::pull_requests(&text);
        if pull_requests.is_empty() && !text.trim().is_empty() {
            let direct = || (hash.is_some() && !has_merges).then(|| message::direct_commit(&text));
            return sink(Record::Bare(message::headline(&text).or_else(direct).map(complete).map(Box::new)));
        }
        pull_requests.into_iter().try_for_each(|found| sink(Record::of(complete(found), &position)))
    }
}
