//! Commit messages as one text, as `git log` prints them by default or with `--format=%B` or `%b`.

use std::io::{self, Read};
use std::ops::ControlFlow;

use super::{Record, Sink, decoded, message, next_piece};
use crate::text::limits::RECORD_BYTES;

/// Without `commit` lines, a message starts at a merge tool's first line and runs to the next.
pub fn read(reader: impl Read, sink: Sink<'_>) -> io::Result<()> {
    let mut reader = decoded(reader);
    let (mut current, mut start, mut number) = (String::new(), 1, 0);
    let (mut has_headers, mut after_blank, mut in_notes) = (false, true, false);
    while let Some(bytes) = next_piece(&mut reader, b'\n')? {
        number += 1;
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim_end_matches('\r');
        has_headers |= number == 1 && is_commit_header(line);
        let opens = if has_headers {
            is_commit_header(line)
        } else {
            after_blank && message::opens_message(line) && !message::continues(&current, line)
        };
        if opens {
            if emit(&std::mem::take(&mut current), start, sink).is_break() {
                return Ok(());
            }
            start = number;
        }
        // What `git notes` adds is indented like the message, below a line that is not.
        in_notes = !opens && (in_notes || has_headers && (line == "Notes:" || line.starts_with("Notes (")));
        after_blank = line.trim().is_empty();
        let kept = if has_headers { line.strip_prefix("    ").or(after_blank.then_some("")) } else { Some(line) };
        if let Some(kept) = kept.filter(|_| !in_notes && current.len() <= RECORD_BYTES) {
            current.extend([kept, "\n"]);
        }
    }
    let _ = emit(&current, start, sink);
    Ok(())
}

fn is_commit_header(line: &str) -> bool {
    let hash = line.strip_prefix("commit ").and_then(|rest| rest.split(' ').next());
    hash.is_some_and(|hash| hash.len() >= 7 && hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

fn emit(text: &str, line: usize, sink: Sink<'_>) -> ControlFlow<()> {
    let position = format!("line {line}");
    if text.len() > RECORD_BYTES {
        return sink(Record::too_long(position));
    }
    let pull_requests = message::pull_requests(text);
    if pull_requests.is_empty() && !text.trim().is_empty() {
        return sink(Record::Bare(message::headline(text).map(Box::new)));
    }
    pull_requests.into_iter().try_for_each(|pull_request| sink(Record::of(pull_request, &position)))
}
