//! JSON Lines, or the array that `gh pr list --json` prints. Records are split before they are
//! parsed, so that a bad one costs no other.

use std::io::{self, BufRead};

use super::{Named, Read, Record, Sink, decoded, next_piece};
use crate::facts::PullJson;
use crate::text::limits::RECORD_BYTES;

pub fn read(reader: impl io::Read, sink: Sink<'_>) -> io::Result<()> {
    let mut reader = decoded(reader);
    let mut line = 1;
    while let Some(&byte) = reader.fill_buf()?.first().filter(|byte| byte.is_ascii_whitespace()) {
        line += usize::from(byte == b'\n');
        reader.consume(1);
    }
    if reader.fill_buf()?.starts_with(b"[") {
        return read_array(reader, sink);
    }
    while let Some(text) = next_piece(&mut reader, b'\n')? {
        if !text.trim_ascii().is_empty() && sink(record(format!("line {line}"), text)).is_break() {
            break;
        }
        line += 1;
    }
    Ok(())
}

/// Several arrays in a row, as `gh api --paginate` prints, are read as one.
fn read_array(reader: impl BufRead, sink: Sink<'_>) -> io::Result<()> {
    let (mut text, mut index) = (Vec::new(), 1);
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    for byte in reader.bytes() {
        let (byte, before) = (byte?, depth);
        match byte {
            _ if escaped => escaped = false,
            b'\\' if in_string => escaped = true,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        let ends_record = before == 1 && !in_string && (byte == b',' || depth == 0);
        if !ends_record && (before > 0 || byte != b'[') && text.len() <= RECORD_BYTES {
            text.push(byte);
        }
        if ends_record && !text.trim_ascii().is_empty() {
            if sink(record(format!("record {index}"), std::mem::take(&mut text))).is_break() {
                return Ok(());
            }
            index += 1;
        }
    }
    if depth > 0 {
        return Err(io::Error::other(format!("it breaks off at record {index}, before the end of its list")));
    }
    if !text.trim_ascii().is_empty() {
        let _ = sink(record(format!("record {index}"), text));
    }
    Ok(())
}

fn record(position: String, text: Vec<u8>) -> Record {
    if text.len() > RECORD_BYTES { Record::too_long(position) } else { Record::Json { position, text } }
}

pub(super) fn parse(position: &str, text: &[u8]) -> Result<Read, String> {
    // serde would fill the fields from a list's items, in their order.
    if text.trim_ascii_start().starts_with(b"[") {
        return Err("expected an object with a `body`".to_owned());
    }
    let json: PullJson = serde_json::from_slice(text).map_err(|error| {
        // Its own position is within the record, and would only mislead.
        error.to_string().rsplit_once(" at line ").map_or_else(|| error.to_string(), |(reason, _)| reason.to_owned())
    })?;
    // Without this check, every description of a file that lacks the field would seem empty.
    if !json.has_body() {
        return Err("missing field `body`".to_owned());
    }
    if json.is_merged() == Some(false) {
        return Ok(Read::Unmerged);
    }
    let unreadable_fields = json.unreadable_fields();
    Ok(Read::Description(Box::new(Named { unreadable_fields, ..Named::new(json.into_facts(), position) })))
}
