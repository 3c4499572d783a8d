//! The docs say what the code does.

use std::fs;
use std::path::Path;

use pulldown_cmark::{Event, Parser, Tag};

use crate::support::{BINARY, GOOD, ROOT, Repo, blocks, project_file, run};

fn pages() -> Vec<String> {
    let names =
        fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names
        .filter(|name| name.ends_with(".md"))
        .map(|name| format!("docs/{name}"))
        .chain(["README.md".to_owned()])
        .collect()
}

/// Runs each `$ command` of a page's console blocks, and compares what it prints.
fn replay(page: &str, repo: &Repo) {
    let transcripts = blocks(page, "console");
    assert!(!transcripts.is_empty());
    for session in transcripts.iter().flat_map(|block| block.strip_prefix("$ ").unwrap().split("\n$ ")) {
        let (command, expected) = session.split_once('\n').unwrap_or((session, ""));
        let script = format!("prlint() {{ '{BINARY}' \"$@\"; }}; {}", command.replace("cargo run -q --", "prlint"));
        let done = run(repo.command("bash").args(["-c", &script]), "");
        assert_eq!((done.out + &done.err).trim_end(), expected.trim_end(), "{page}: {command}");
    }
}

#[test]
fn the_generated_docs_are_current() {
    for (path, text) in prlint::harness::generated_docs() {
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::write(Path::new(ROOT).join(path), &text).unwrap();
        }
        assert!(project_file(path) == text, "{path} is out of date; run UPDATE_DOCS=1 cargo test");
    }
}

#[test]
fn the_readmes_commands_print_what_it_shows() {
    let example = ["tests/example/body.md", "tests/example/template.md", "tests/example/demanding.md"];
    replay("README.md", &example.iter().fold(Repo::new(), |repo, path| repo.file(path, project_file(path))));
}

#[test]
fn the_page_on_release_notes_shows_real_output() {
    replay(
        "docs/release-notes.md",
        &Repo::new().file("tests/example/merged.jsonl", project_file("tests/example/merged.jsonl")),
    );
}

#[test]
fn the_readmes_workflow_is_the_one_that_init_writes() {
    let repo = Repo::new();
    repo.run(&["init"]);
    assert_eq!(blocks("README.md", "yaml"), [repo.read(".github/workflows/prlint.yml")]);
}

#[test]
fn the_page_on_writing_rules_leads_to_a_tested_rule() {
    replay(
        "docs/writing-rules.md",
        &Repo::with_bare_template()
            .file(".github/prlint/private-tracker.toml", &blocks("docs/writing-rules.md", "toml")[0]),
    );
}

#[test]
fn the_config_on_its_page_loads() {
    let template = "## Testing\n## Screenshots\n## Migration\n## Type of change\n- [ ] Fix\n## Checklist\n- [ ] I have read the AI policy\n- [ ] I have starred it";
    for config in blocks("docs/config.md", "toml") {
        let run = Repo::new().file("prlint.toml", &config).file("pull_request_template.md", template).pipe(&[], GOOD);
        assert!(run.code < 2 && run.err.is_empty(), "{config}\n{}", run.err);
    }
}

#[test]
fn every_link_between_pages_leads_somewhere() {
    for page in pages() {
        for event in Parser::new(&project_file(&page)) {
            if let Event::Start(Tag::Link { dest_url, .. }) = event {
                let path = dest_url.split('#').next().unwrap();
                assert!(
                    path.contains("://") || Path::new(ROOT).join(&page).parent().unwrap().join(path).exists(),
                    "{page}: {dest_url}"
                );
            }
        }
    }
}
