//! JSON Lines, or the array that `gh pr list --json` prints. Records are split before they are
//! parsed, so that a bad one costs no other.

use std::io::{self, BufRead, Read};

use serde::Deserialize;
use serde_json::Value;

use super::{Named, Record, Sink, decoded, next_piece};
use crate::description::pull_request::{Author, Head, PullRequest, Size};
use crate::text::limits::RECORD_BYTES;

pub fn read(reader: impl Read, sink: Sink<'_>) -> io::Result<()> {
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
    if !text.trim_ascii().is_empty() {
        let _ = sink(record(format!("record {index}"), text));
    }
    Ok(())
}

fn record(position: String, text: Vec<u8>) -> Record {
    if text.len() > RECORD_BYTES { Record::too_long(position) } else { Record::Json { position, text } }
}

/// The fields go by the names that `gh` and the REST API give them.
#[derive(Deserialize)]
#[serde(expecting = "an object with a `body`")]
struct Fields {
    /// It may be null, but it must be there, or every description would seem empty.
    #[serde(deserialize_with = "Option::deserialize")]
    body: Option<String>,
    title: Option<String>,
    number: Option<u64>,
    #[serde(alias = "user")]
    author: Option<Value>,
    #[serde(alias = "baseRefName")]
    base: Option<Value>,
    labels: Option<Vec<Value>>,
    files: Option<Vec<Value>>,
    #[serde(alias = "isDraft")]
    draft: Option<bool>,
    /// In the REST API, only `html_url` is for people.
    url: Option<Value>,
    html_url: Option<Value>,
    #[serde(alias = "headRefName")]
    head: Option<Value>,
    #[serde(rename = "isCrossRepository")]
    is_fork: Option<Value>,
    #[serde(alias = "authorAssociation")]
    author_association: Option<Value>,
    #[serde(alias = "createdAt")]
    created_at: Option<Value>,
    #[serde(alias = "changedFiles")]
    changed_files: Option<Value>,
    additions: Option<Value>,
    deletions: Option<Value>,
}

pub(super) fn parse(position: &str, text: &[u8]) -> Result<Named, String> {
    let fields: Fields = serde_json::from_slice(text).map_err(|error| {
        // Its own position is within the record, and would only mislead.
        error.to_string().rsplit_once(" at line ").map_or_else(|| error.to_string(), |(reason, _)| reason.to_owned())
    })?;
    let name = |value: &Value, key: &str| value.as_str().or(value[key].as_str()).map(str::to_owned);
    let names = |values: Option<Vec<Value>>, key: &str| {
        values.map(|values| values.iter().filter_map(|value| name(value, key)).collect())
    };
    let author = |value: Value| {
        let named = Author::named(&name(&value, "login")?);
        Some(Author { bot: named.bot || value["is_bot"] == true || value["type"] == "Bot", ..named })
    };
    let text = |value: Option<Value>| value?.as_str().map(str::to_owned);
    let head = |head: Value| {
        let is_own = fields.is_fork.as_ref().map_or_else(
            || {
                fields.base.as_ref().is_some_and(|base| {
                    head["repo"]["full_name"].is_string() && head["repo"]["full_name"] == base["repo"]["full_name"]
                })
            },
            |is_fork| is_fork == false,
        );
        Some(Head { name: name(&head, "ref")?, is_fork: !is_own })
    };
    let size = || {
        Some(Size {
            files: fields.changed_files?.as_u64()?,
            additions: fields.additions?.as_u64()?,
            deletions: fields.deletions?.as_u64()?,
        })
    };
    let pull_request = PullRequest {
        head: fields.head.and_then(head),
        association: text(fields.author_association),
        opened: text(fields.created_at).and_then(|time| time.parse().ok()),
        size: size(),
        url: text(fields.html_url).or(text(fields.url)),
        body: fields.body.unwrap_or_default(),
        title: fields.title,
        number: fields.number,
        author: fields.author.and_then(author),
        base: fields.base.and_then(|base| name(&base, "ref")),
        labels: names(fields.labels, "name"),
        files: names(fields.files, "path"),
        draft: fields.draft.unwrap_or(false),
        ..PullRequest::default()
    };
    Ok(Named::new(pull_request, position))
}
