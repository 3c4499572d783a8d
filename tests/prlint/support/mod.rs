//! Runs the real binary in a scratch repository, with nothing of the machine's environment.

pub mod github;
pub mod workflow;

use std::io::Write;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs, thread};

use prlint::harness::Linter;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_prlint");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const TEMPLATE: &str = "## Summary\n<!-- What and why? -->\n\n## Testing\n<!-- How did you check it? -->\n";
/// A template with no sections, for tests that are about something else.
pub const BARE: &str = "<!-- Say what changed. -->\n";
pub const GOOD: &str = "## Summary\nRetries uploads.\n\n## Testing\nRan it.\n";
pub const SAID: &str = "## Summary\nLamps dim at dusk.\n\n";
pub const BAD: &str = "## Summary\nRetries big ones.\n\nFixes # 12\n\n## Testing\n";

/// A loopback server that hangs up on everyone. It is the proxy for every other host, so that no
/// test can reach the real GitHub, whatever the code under test does.
pub static DEAD_END: LazyLock<String> = LazyLock::new(|| {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || listener.incoming().for_each(drop));
    address
});

pub struct Repo(tempfile::TempDir);

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Repo {
    pub fn new() -> Self {
        let repo = Self(tempfile::Builder::new().prefix("pr lint ").tempdir().unwrap());
        fs::create_dir(repo.path(".git")).unwrap();
        repo
    }

    pub fn with_template() -> Self {
        Self::new().file(".github/pull_request_template.md", TEMPLATE)
    }

    pub fn with_bare_template() -> Self {
        Self::new().file(".github/pull_request_template.md", BARE)
    }

    pub fn file(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
        self
    }

    #[cfg(unix)]
    pub fn script(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        let repo = self.file(path, content);
        fs::set_permissions(repo.path(path), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        repo
    }

    /// A branch `work` that adds these commits to `main`.
    pub fn with_branch(self, messages: &[&str]) -> Self {
        let repo = self.with_commits(&["Start"]);
        repo.git(&["branch", "-M", "main"]);
        repo.git(&["switch", "-c", "work"]);
        repo.with_commits(messages)
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env_clear()
            .env("PATH", env::var_os("PATH").unwrap())
            .env("HOME", self.0.path());
        command.envs(["http_proxy", "https_proxy"].map(|name| (name, DEAD_END.as_str()))).env("no_proxy", "127.0.0.1");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        run(self.command(BINARY).args(arguments), "")
    }

    pub fn pipe(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
        run(self.command(BINARY).args(arguments), input)
    }

    /// The JSON result on `body`.
    pub fn lint(&self, arguments: &[&str], body: &str) -> Value {
        self.pipe(&[&["--format", "json"], arguments].concat(), body).json()["results"][0].clone()
    }

    /// Runs with a token, and with the stand-in as the user's own server.
    pub fn online(&self, github: &github::GitHub, arguments: &[&str], input: &str) -> Run {
        run(
            self.command(BINARY).args(arguments).env("GITHUB_API_URL", github.url()).env("GH_TOKEN", github::TOKEN),
            input,
        )
    }

    pub fn git(&self, arguments: &[&str]) {
        let identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
        let done = run(self.command("git").args(identity).args(arguments), "");
        assert_eq!(done.code, 0, "{}", done.err);
    }

    pub fn with_commits(self, messages: &[impl AsRef<str>]) -> Self {
        self.git(&["init", "--quiet"]);
        messages
            .iter()
            .for_each(|message| self.git(&["commit", "--allow-empty", "--cleanup=verbatim", "-m", message.as_ref()]));
        self
    }
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Run { code: output.status.code().unwrap(), out: text(&output.stdout), err: text(&output.stderr) }
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {}{}", self.out, self.err))
    }

    #[track_caller]
    pub fn assert_refused(&self, causes: &[&str]) {
        assert_eq!(self.code, 2, "{}{}", self.out, self.err);
        causes.iter().for_each(|cause| assert!(self.err.contains(cause), "no {cause:?} in:\n{}", self.err));
    }
}

/// Each diagnostic as `rule:line`, or `rule` if it has no location.
pub fn found(result: &Value) -> Vec<String> {
    let name = |diagnostic: &Value| match diagnostic["location"]["line"].as_u64() {
        Some(line) => format!("{}:{line}", diagnostic["rule"].as_str().unwrap()),
        None => diagnostic["rule"].as_str().unwrap().to_owned(),
    };
    result["diagnostics"].as_array().unwrap().iter().map(name).collect()
}

pub fn result(linter: &Linter, body: &str) -> Value {
    serde_json::from_str(&linter.json(body).unwrap()).unwrap()
}

/// Asserts the findings on `body`, with each kind of line end.
#[track_caller]
pub fn check(template: Option<&str>, body: &str, expected: &[&str]) {
    for line_end in ["\n", "\r\n", "\r"] {
        let template = template.map(|template| template.replace('\n', line_end));
        let linter = Linter::new(template.as_deref(), "", None).unwrap();
        assert_eq!(found(&result(&linter, &body.replace('\n', line_end))), expected, "on {body:?} with {line_end:?}");
    }
}

pub fn project_file(path: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// The code blocks of a page that have this tag.
pub fn blocks(page: &str, wanted: &str) -> Vec<String> {
    let text = project_file(page);
    let events: Vec<Event> = Parser::new(&text).collect();
    let block = |pair: &[Event]| match pair {
        [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(tag))), Event::Text(code)] if **tag == *wanted => {
            Some(code.to_string())
        }
        _ => None,
    };
    events.windows(2).filter_map(block).collect()
}
