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
}

/// Without `commit` lines, a message starts at a merge tool's first line and runs to the next.
pub fn read(reader: impl Read, sink: Sink<'_>) -> io::Result<()> {
    let mut reader = decoded(reader);
    let (mut current, mut number) = (Message { line: 1, ..Message::default() }, 0);
    let (mut has_headers, mut has_merges, mut after_blank, mut has_ended) = (false, false, true, false);
    while let Some(bytes) = next_piece(&mut reader, b'\n')? {
        number += 1;
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim_end_matches('\r');
        if let Some(flag) = decoration(line).filter(|_| number == 1) {
            return Err(io::Error::other(format!("it was printed with `{flag}`; run `git log` without that")));
        }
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
        has_merges |= has_headers && line.starts_with("Merge: ");
        after_blank = line.trim().is_empty();
        // Notes and a patch can be indented like the message, below a line that is not.
        let is_outdented = has_headers && !after_blank && !line.starts_with("    ");
        let ends_message = is_outdented && (!current.text.trim().is_empty() || line.starts_with("Notes"))
            || line.starts_with("diff --git ");
        has_ended = !opens && (has_ended || ends_message);
        let kept = if has_headers { line.strip_prefix("    ").or(after_blank.then_some("")) } else { Some(line) };
        if let Some(kept) = kept.filter(|_| !has_ended && current.text.len() <= RECORD_BYTES) {
            current.text.extend([kept, "\n"]);
        }
    }
    let _ = current.emit(has_merges, sink);
    Ok(())
}

/// The flag of `git log` that draws more than text, if this first line shows one.
fn decoration(line: &str) -> Option<&'static str> {
    let rest = line.trim_start_matches(['*', '-', '.', ' ']);
    let is_drawn = line.starts_with('*') && hash_at_start(rest.strip_prefix("commit ").unwrap_or(rest)).is_some();
    if line.contains("\u{1b}[") { Some("--color") } else { is_drawn.then_some("--graph") }
}

fn hash_in(line: &str) -> Option<&str> {
    hash_at_start(line.strip_prefix("commit ")?)
}

fn hash_at_start(text: &str) -> Option<&str> {
    let hash = text.split(' ').next()?;
    (hash.len() >= 7 && hash.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(hash)
}

impl Message {
    /// A log does not name parents, so below a merge any commit may be a part of a pull request.
    fn emit(self, has_merges: bool, sink: Sink<'_>) -> ControlFlow<()> {
        let Self { text, line, hash } = self;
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
