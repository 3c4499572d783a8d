//! Files and standard input, formats, and exit statuses.

use std::process::Stdio;

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{BAD, BINARY, GOOD, Repo, TEMPLATE, found, run, utf16};

fn repo() -> Repo {
    Repo::with_template().file("bad.md", BAD).file("good.md", GOOD)
}

#[test]
fn each_format_has_its_shape() {
    for format in ["terminal", "short", "json", "github", "markdown"] {
        let run = repo().run(&["--format", format, "bad.md"]);
        assert_eq!((run.code, run.err.as_str()), (1, ""));
        assert_snapshot!(format, run.out);
    }
}

#[test]
fn a_title_and_a_long_line_are_drawn_at_their_place() {
    let body = format!("{}Fixes # 1 {}", "word ".repeat(100), "more ".repeat(100));
    assert_snapshot!(repo().pipe(&["--title", "feature: retry", "--rule", "unconventional-title=warning"], body).out);
}

#[test]
fn the_exit_status_follows_fail_on_and_drafts_pass() {
    let repo = repo().file("warning.md", "Fixes #1, #2");
    let status = |arguments: &[&str]| repo.run(arguments).code;
    assert_eq!(repo.run(&["good.md"]).out, "no problems in good.md\n");
    assert_eq!([status(&["good.md"]), status(&["warning.md"]), status(&["good.md", "bad.md"])], [0, 0, 1]);
    assert_eq!([status(&["--fail-on", "warning", "warning.md"]), status(&["--fail-on", "never", "bad.md"])], [1, 0]);
    let draft = repo.lint(&["--draft"], BAD);
    assert_eq!((status(&["--draft", "bad.md"]), &draft["passed"], found(&draft).len()), (0, &json!(true), 2));
}

#[test]
fn an_unreadable_file_does_not_hide_the_others() {
    let run = repo().run(&["--format", "short", "missing.md", ".github", "bad.md"]);
    run.assert_refused(&["missing.md: there is no such file", ".github: it is a directory"]);
    assert_eq!(run.out.lines().count(), 2);
}

#[test]
fn bad_flags_name_the_cause() {
    repo()
        .run(&["--rule", "empty-sections=off", "good.md"])
        .assert_refused(&["unknown rule", "did you mean `empty-section`?"]);
    repo().run(&["--rule", "empty-section=warn", "good.md"]).assert_refused(&["did you mean `warning`?"]);
    repo().run(&["--rule", "empty-section", "good.md"]).assert_refused(&["has no level"]);
    repo().run(&["--template", "nope.md", "good.md"]).assert_refused(&["nope.md"]);
    repo().run(&["--preset", "strict", "rules"]).assert_refused(&["did you mean `prlint rules`?"]);
    repo().run(&["-", "-"]).assert_refused(&["only once"]);
}

#[test]
fn files_as_editors_save_them_give_the_same_findings() {
    let config = "[template]\nrequired = [\"Testing\"]\n";
    let saves: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| utf16(&text.replace('\n', "\r\n")),
        |text| text.trim_end().into(),
        |text| text.replace(' ', "\u{a0}").into(),
    ];
    for save in saves {
        let repo = Repo::new()
            .file("docs/PULL_REQUEST_TEMPLATE.MD", save(TEMPLATE))
            .file("prlint.toml", save(config))
            .file("my body.md", save(BAD));
        assert_eq!(
            found(&repo.run(&["--format", "json", "my body.md"]).json()["results"][0]),
            ["malformed-fixes:4", "empty-section:6"]
        );
    }
}

#[test]
fn locations_count_characters_and_offsets_count_bytes_after_the_bom() {
    let location = &repo().lint(&[], "\u{FEFF}é\r\n日本\u{a0}Fixes #")["diagnostics"][0]["location"];
    assert_eq!(
        *location,
        json!({ "field": "body", "line": 2, "column": 4, "end_line": 2, "end_column": 11, "start": 12, "end": 19 })
    );
}

#[test]
fn colour_is_off_in_a_pipe_and_with_no_color() {
    let repo = repo();
    let has_colour = |variables: &[(&str, &str)], flags: &[&str]| {
        run(repo.command(BINARY).envs(variables.iter().copied()).args(flags), BAD).out.contains('\x1B')
    };
    assert!(!has_colour(&[], &[]));
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")], &[]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")], &[]));
    assert!(has_colour(&[("NO_COLOR", "1")], &["--color", "always"]));
}

#[test]
fn a_closed_pipe_is_no_error() {
    for (arguments, code) in [(&["bad.md"][..], 1), (&["completions", "bash"], 0), (&["rules"], 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let repo = repo();
        let output = repo.command(BINARY).args(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), output.stderr.len()), (Some(code), 0));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_on_standard_input_gets_help_instead_of_a_wait() {
    let terminal = std::fs::File::options().read(true).write(true).open("/dev/ptmx").unwrap();
    let repo = repo();
    let output = repo.command(BINARY).stdin(terminal).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("Usage:"));
}

#[test]
fn many_files_are_reported_in_order() {
    let names: Vec<String> = (0..40).map(|index| format!("{index}.md")).collect();
    let repo = names.iter().fold(repo(), |repo, name| repo.file(name, BAD));
    let report =
        repo.run(&["--format", "json"].into_iter().chain(names.iter().map(String::as_str)).collect::<Vec<_>>()).json();
    assert_eq!(
        report["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(|result| result["source"].as_str().unwrap())
            .collect::<Vec<_>>(),
        names
    );
}

#[test]
fn help_version_and_completions_work() {
    assert!(repo().run(&["--help"]).out.contains("Examples:"));
    assert_eq!(repo().run(&["--version"]).out, format!("prlint {}\n", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = repo().run(&["completions", shell]).out;
        assert!(script.contains("unsafe-fixes") && script.contains("built-in"), "{shell}");
    }
}
