//! JSON Lines, or what `gh` and `jq` print. Records are split before they are
//! parsed, so that a bad one costs no other.

use std::io::{self, BufRead, Read as _};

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
        return read_objects(reader, sink);
    }
    let first = line;
    while let Some(text) = next_piece(&mut reader, b'\n')? {
        // `jq` spreads each object over many lines.
        if line == first && text.trim_ascii() == b"{" {
            return read_objects(text.as_slice().chain(reader), sink);
        }
        if !text.trim_ascii().is_empty() && sink(record(format!("line {line}"), text)).is_break() {
            break;
        }
        line += 1;
    }
    Ok(())
}

/// Each object is a record, whether it stands alone, in an array, or in an array of pages.
fn read_objects(reader: impl BufRead, sink: Sink<'_>) -> io::Result<()> {
    let (mut text, mut index) = (Vec::new(), 1);
    let (mut arrays, mut depth, mut in_string, mut escaped) = (0_usize, 0_usize, false, false);
    for byte in reader.bytes() {
        let (byte, is_outside) = (byte?, depth == 0 && !in_string);
        match byte {
            _ if escaped => escaped = false,
            b'\\' if in_string => escaped = true,
            b'"' => in_string = !in_string,
            b'[' if is_outside => arrays += 1,
            b']' if is_outside => arrays = arrays.saturating_sub(1),
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        let is_between = is_outside && b"[],".contains(&byte);
        if !is_between && text.len() <= RECORD_BYTES {
            text.push(byte);
        }
        let ends_record = is_between || byte == b'}' && depth == 0 && !in_string;
        if ends_record && !text.trim_ascii().is_empty() {
            if sink(record(format!("record {index}"), std::mem::take(&mut text))).is_break() {
                return Ok(());
            }
            index += 1;
        }
    }
    if arrays + depth > 0 {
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
    let (unreadable_fields, has_cut_files) = (json.unreadable_fields(), json.has_cut_files());
    Ok(Read::Description(Box::new(Named {
        unreadable_fields,
        has_cut_files,
        ..Named::new(json.into_facts(), position)
    })))
}
