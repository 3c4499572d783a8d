//! `--fix`, `--unsafe-fixes` and `--diff`.

use std::fs;

use prlint::harness::Linter;

use crate::support::{Repo, utf16};

const FAULTY: &str = "\u{FEFF}Retries\u{a0}uploads.  \r\n- [ x] tests\r\nFixes #\r\nRelease note: NONE\nend";

#[test]
fn a_fix_keeps_every_other_byte_and_unsafe_ones_wait_to_be_asked_for() {
    let repo = Repo::with_template().file("body.md", FAULTY);
    assert_eq!(repo.run(&["--fix", "body.md"]).code, 1);
    assert_eq!(repo.read("body.md"), FAULTY.replace("[ x]", "[x]"));
    assert_eq!(repo.run(&["--fix", "--unsafe-fixes", "body.md"]).code, 0);
    assert_eq!(repo.read("body.md"), FAULTY.replace("[ x]", "[x]").replace("Fixes #\r\n", ""));
}

#[test]
fn new_lines_take_the_files_own_line_ends_and_one_fix_leads_to_the_next() {
    let run = Repo::new().pipe(&["--fix", "--preset", "kubernetes"], "Retries.\r\n\r\n**Release note**: \"none\"\r\n");
    assert_eq!(run.out, "Retries.\r\n\r\n**Release note**:\r\n```release-note\r\nNONE\r\n```\r\n");
    assert!(run.err.ends_with("no problems in <stdin>\n"));
}

#[test]
fn a_diff_changes_nothing() {
    let repo = Repo::with_template().file("body.md", "Retries.\nFixes # 1\n");
    let run = repo.run(&["--diff", "--unsafe-fixes", "body.md"]);
    assert_eq!(
        (run.code, run.out.as_str()),
        (1, "--- body.md\n+++ body.md\n@@ -1,2 +1,2 @@\n Retries.\n-Fixes # 1\n+Fixes #1\n")
    );
    assert_eq!(repo.read("body.md"), "Retries.\nFixes # 1\n");
}

#[test]
fn a_file_that_is_not_utf8_is_left_alone_with_the_reason() {
    for bytes in [b"Caf\xE9\n- [ x] tests".to_vec(), utf16("- [ x] tests")] {
        let repo = Repo::with_template().file("body.md", &bytes);
        let run = repo.run(&["--fix", "body.md"]);
        run.assert_refused(&["not valid UTF-8"]);
        assert!(run.out.contains("malformed-checkbox"));
        assert_eq!(fs::read(repo.path("body.md")).unwrap(), bytes);
    }
}

#[cfg(unix)]
#[test]
fn a_link_and_the_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let repo = Repo::with_template().file("real/body.md", "- [ x] tests");
    fs::set_permissions(repo.path("real/body.md"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real/body.md", repo.path("link.md")).unwrap();
    repo.run(&["--fix", "link.md"]);
    assert!(repo.path("link.md").is_symlink());
    assert_eq!(repo.read("real/body.md"), "- [x] tests");
    assert_eq!(fs::metadata(repo.path("real/body.md")).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(repo.path("real")).unwrap().count(), 1);
}

#[test]
fn a_fix_that_would_add_an_error_is_held_back_and_the_others_are_made() {
    let linter = Linter::new(Some("## Why\n\nFixes #\n\n## Testing"), "", None).unwrap();
    assert_eq!(
        linter.fix("## Why\n\nFixes #\n\n## Testing\n- [ x] ran", true).unwrap(),
        "## Why\n\nFixes #\n\n## Testing\n- [x] ran"
    );
}

#[test]
fn moving_a_keyword_into_a_block_is_unsafe() {
    let result = Repo::new().lint(&["--preset", "kubernetes"], "**Release note**:\nFixes #1 for good");
    assert_eq!(result["diagnostics"][0]["fix"]["safety"], "unsafe");
}

#[test]
fn a_safe_fix_loses_no_word_and_makes_nothing_else_the_note() {
    let template = "## Testing\n\n```release-note\n\n```";
    let unchanged = [
        "```release-note\n修复了 None 导致的崩溃\n```",
        "## Testing\nRan the suite.",
        "## Testing\nRan the suite.\n\n```release-note\n\n```",
        "- [] when the cache is cold",
        "``` release-note Uploads\nare retried.\n```",
        "```release-note\nNONE, tests only\n```",
    ];
    for config in ["", "preset = 'kubernetes'"] {
        let linter = Linter::new(Some(template), config, None).unwrap();
        unchanged.iter().for_each(|body| assert_eq!(linter.fix(body, false).unwrap(), *body));
        let fixed = linter.fix("- Release note: Less memory.\n- Docs: none needed", false).unwrap();
        assert!(fixed.ends_with("Less memory.\n```\n- Docs: none needed"), "{fixed}");
    }
    let linter = Linter::new(Some(template), "", None).unwrap();
    assert!(linter.fix("**Release note**:\n```Uploads\nare retried.\n```", false).unwrap().contains("Uploads"));
    let nested = "````releasenote\nRun:\n```sh\nmake\n```\n````";
    assert_eq!(linter.fix(nested, false).unwrap(), nested.replace("releasenote", "release-note"));
}

#[test]
fn a_users_fix_is_safe_only_if_its_result_is() {
    let cases = [("Retry", "safe"), ("Fixes #9", "unsafe"), ("<!--", "unsafe"), ("```", "unsafe"), ("oops", "unsafe")];
    for (replacement, safety) in cases {
        let rule = format!(
            "summary = 's'\n[[check]]\nforbid = {{ node = 'line', text = 'oops' }}\nmessage = 'm'\nfix = {{ replace = '{replacement}', safety = 'safe' }}"
        );
        let (repo, body) = (Repo::with_bare_template().file(".github/prlint/own.toml", rule), "oops\n\nMore words.");
        assert_eq!(repo.lint(&[], body)["diagnostics"][0]["fix"]["safety"], safety, "{replacement}");
        assert_eq!(repo.pipe(&["--fix"], body).out == body, safety == "unsafe");
    }
}
