//! The limits, and hostile text below them. `benches/run.py` times the same kinds of text.

use crate::support::{BINARY, GOOD, Repo, found, run, utf16};

const LIMIT: usize = 262_144;

#[test]
fn text_up_to_the_limit_is_read_and_one_byte_more_is_refused() {
    let (full, over) = ("ab".repeat(LIMIT / 2), "a".repeat(LIMIT + 1));
    let repo = Repo::with_bare_template().file("over.md", &over);
    assert_eq!(
        [repo.pipe(&[], &full).code, repo.pipe(&[], utf16(&full)).code, repo.pipe(&[], format!("\u{FEFF}{full}")).code],
        [0, 0, 0]
    );
    for arguments in [&["over.md"][..], &["--template", "over.md"], &["--config", "over.md"], &["test", "over.md"]] {
        repo.pipe(arguments, GOOD).assert_refused(&["over.md", "262144 bytes"]);
    }
    repo.pipe(&[], utf16(&over)).assert_refused(&["262144 bytes"]);
}

#[cfg(unix)]
#[test]
fn an_endless_input_is_refused_without_reading_it_all() {
    Repo::new().run(&["/dev/zero"]).assert_refused(&["262144 bytes"]);
}

#[test]
fn nesting_is_limited_but_marks_in_code_are_not_nesting() {
    let repo = Repo::with_bare_template();
    for mark in [">", "> ", "- ", "1. "] {
        assert_eq!(repo.pipe(&[], mark.repeat(100) + "a").code, 0);
        [101, 60_000]
            .iter()
            .for_each(|&depth| repo.pipe(&[], mark.repeat(depth) + "a").assert_refused(&["100 levels"]));
    }
    assert_eq!(repo.pipe(&[], format!("Log:\n```\n{}\n```\n\n{}", ">".repeat(500), "- ".repeat(500))).code, 0);
}

#[test]
fn people_see_a_bounded_number_of_findings_and_json_has_all() {
    let (repo, body) = (Repo::with_bare_template(), "Fixes # 1\n".repeat(8_000) + "\nLamps dim.");
    assert_eq!(found(&repo.lint(&[], &body)).len(), 8_000);
    for (format, more) in [
        ("terminal", "7950 more findings"),
        ("short", "7950 more findings"),
        ("github", "7990 more errors"),
        ("markdown", "7975 more"),
    ] {
        let out = repo.pipe(&["--format", format], &body).out;
        assert!(out.contains(more) && out.len() < 65_536, "{format}");
    }
}

#[test]
fn a_long_chain_is_one_finding_and_a_wide_line_is_cut() {
    let chain = (2..16_000).fold("Retries uploads. Fixes #1".to_owned(), |chain, number| format!("{chain}, #{number}"));
    for body in [chain, format!("{0} Fixes # 1 {0}", "語".repeat(32_000))] {
        let repo = Repo::with_bare_template();
        assert_eq!(found(&repo.lint(&[], &body)).len(), 1);
        assert!(repo.pipe(&[], &body).out.len() < 2_000);
    }
}

#[test]
fn a_hostile_name_or_config_reaches_no_terminal_raw() {
    let repo = Repo::with_bare_template()
        .file("a\x1B[2J.md", "Fixes #")
        .file("wide.toml", format!("preset = '{}'", "語".repeat(60_000)))
        .file("escape.toml", "# \u{202E}\n'\u{9B}2J' = 1");
    for arguments in [
        &["a\x1B[2J.md"][..],
        &["gone\x1B[2J.md"],
        &["--config", "wide.toml"],
        &["--config", "escape.toml"],
        &["inspect", "-"],
    ] {
        let run = run(repo.command(BINARY).args(arguments), "\x1B[2J\u{202E}");
        let shown = run.out + &run.err;
        assert!(
            run.code <= 2 && !shown.contains(['\x1B', '\u{9B}', '\u{202E}']) && (1..2_000).contains(&shown.len()),
            "{shown:?}"
        );
    }
}

#[test]
fn all_patterns_share_one_budget() {
    let rule = "summary = 's'\n[[check]]\nforbid = { node = 'line', text = { regex = '\\w{45}' } }\nmessage = 'm'";
    let with = |count: usize| {
        (0..count).fold(Repo::new(), |repo, index| repo.file(&format!(".github/prlint/r{index}.toml"), rule))
    };
    assert_eq!(with(3).run(&["rules"]).code, 0);
    with(190).run(&["rules"]).assert_refused(&["64 MiB"]);
}

#[test]
fn a_text_with_no_room_to_grow_is_still_drafted() {
    let body = "`".repeat(LIMIT - 10);
    assert_eq!(Repo::with_template().pipe(&["draft", "-"], &body).out, body);
}

#[test]
fn templates_have_a_limit_together() {
    let add = |repo: Repo, index: usize| {
        repo.file(&format!(".github/pull_request_template/{index}.md"), "## A\n".repeat(50_000))
    };
    (0..9).fold(Repo::new(), add).pipe(&[], "Retries uploads.").assert_refused(&["templates together", "2097152"]);
}
