//! Running git, and reading merge and squash commits from its log.

use std::io::{self, BufReader, Read, Seek};
use std::ops::ControlFlow;
use std::process::{Command, Stdio};

use crate::facts::{Author, MOST_LISTED_FILES};
use crate::history::ancestry::Ancestry;
use crate::history::commit::Commit;
use crate::history::{Record, Sink, next_piece};
use crate::text::error::SetupError;
use crate::text::limits::RECORD_BYTES;

/// What git prints, if it succeeds.
pub fn output(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim_end_matches('\n').to_owned())
}

/// In a fork's clone, pull requests live at `upstream`.
pub fn remote() -> Option<String> {
    let remotes = output(&["remote"])?;
    let known = ["upstream", "origin"].into_iter().find(|name| remotes.lines().any(|remote| remote == *name));
    known.or(remotes.lines().next()).map(str::to_owned)
}

/// `with_files` adds the files that each commit changed, which takes git longer.
pub fn read(range: &str, with_files: bool, sink: Sink<'_>) -> Result<(), SetupError> {
    run(range, with_files, sink).map_err(|error| SetupError::new(format!("cannot read the git history: {error}")))
}

fn run(range: &str, with_files: bool, sink: Sink<'_>) -> io::Result<()> {
    // A file cannot fill up and stall git, as a pipe that nobody reads yet could.
    let mut complaints = tempfile::tempfile()?;
    let mut git = Command::new("git")
        .args(["-c", "diff.relative=false", "log", "-z", "--date-order", "--no-show-signature", "--encoding=UTF-8"])
        .args(if with_files { &["--name-only", "--no-renames", "--diff-merges=first-parent"][..] } else { &[] })
        .args(["--format=%x01%h%n%p%n%an%n%ae%n%B", "--end-of-options", range, "--"])
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(complaints.try_clone()?)
        .spawn()
        .map_err(|error| io::Error::other(format!("git does not start: {error}")))?;
    let mut log = BufReader::new(git.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
    // Each commit starts with the byte 1, and is followed by its files.
    let (mut flow, mut commit, mut files) = (ControlFlow::Continue(()), Vec::new(), Vec::new());
    let mut ancestry = Ancestry::default();
    while flow.is_continue() {
        let piece = next_piece(&mut log, 0)?;
        if let Some(path) = piece.as_ref().filter(|piece| !piece.starts_with(&[1])) {
            let path = String::from_utf8_lossy(path.trim_ascii_start());
            if !path.is_empty() && files.len() as u64 <= MOST_LISTED_FILES {
                files.push(path.into_owned());
            }
            continue;
        }
        if let Some(text) = commit.get(1..) {
            flow = records(text, std::mem::take(&mut files), &mut ancestry).into_iter().try_for_each(&mut *sink);
        }
        let Some(next) = piece else { break };
        commit = next;
    }
    drop(log);
    if git.wait()?.success() || flow.is_break() {
        return Ok(());
    }
    let mut complaint = String::new();
    complaints.rewind()?;
    complaints.take(1_000).read_to_string(&mut complaint)?;
    Err(io::Error::other(complaint.lines().next().unwrap_or("git failed").trim_start_matches("fatal: ").to_owned()))
}

fn records(commit: &[u8], files: Vec<String>, ancestry: &mut Ancestry) -> Vec<Record> {
    let text = String::from_utf8_lossy(commit);
    let mut fields = text.splitn(5, '\n');
    let [hash, parents, name, email, message] = std::array::from_fn(|_| fields.next().unwrap_or_default());
    if commit.len() >= RECORD_BYTES {
        return vec![Record::too_long(format!("commit {hash}"))];
    }
    let parents: Vec<&str> = parents.split_whitespace().collect();
    Commit { hash, parents: &parents, author: Some(Author::of_commit(name, email)), message, files }.records(ancestry)
}
