//! The user's editor, and a question at the terminal.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use super::github::variable;
use crate::text::error::SetupError;

const TERMINAL: &str = if cfg!(windows) { "CONIN$" } else { "/dev/tty" };

/// As in git, the variable is a shell command. The editor draws on standard error, since standard
/// output is often a pipe.
pub fn open(path: &Path) -> Result<(), SetupError> {
    let fallback = io::stderr().is_terminal().then(|| if cfg!(windows) { "notepad" } else { "vi" }.to_owned());
    let editor = ["VISUAL", "EDITOR"].into_iter().find_map(variable).or(fallback);
    let editor = editor.ok_or_else(|| SetupError::new("no editor is set").help("set VISUAL or EDITOR"))?;
    let mut command = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
    if cfg!(windows) {
        command.args(["/C", &editor])
    } else {
        command.args(["-c", &format!("{editor} \"$@\""), "sh"])
    };
    let input = if io::stdin().is_terminal() {
        Stdio::inherit()
    } else {
        File::open(TERMINAL).map_or(Stdio::null(), Stdio::from)
    };
    match command.arg(path).stdin(input).stdout(io::stderr()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(SetupError::new(format!("the editor `{editor}` failed ({status})"))),
        Err(error) => Err(SetupError::new(format!("the editor `{editor}` does not start: {error}"))),
    }
}

/// Enter means yes, and the end of the input no.
pub fn confirm(question: &str, stdin_is_spent: bool) -> bool {
    let _ = write!(io::stderr(), "{question} [Y/n] ");
    let mut answer = String::new();
    let read = if stdin_is_spent {
        File::open(TERMINAL).and_then(|terminal| BufReader::new(terminal).read_line(&mut answer))
    } else {
        io::stdin().read_line(&mut answer)
    };
    if !io::stdin().is_terminal() || answer.is_empty() {
        let _ = writeln!(io::stderr());
    }
    read.is_ok_and(|length| length > 0) && matches!(answer.trim().to_lowercase().as_str(), "" | "y" | "yes")
}
