//! Any text, as a description and as a template, through every rule, renderer and fix.

#![no_main]

use std::sync::LazyLock;

use prlint::harness::Linter;

const TEMPLATE: &str = "## Why\nPlease describe the change that you made.\n\nFixes #\n\nRisk: yes/no\n\n**Release note**:\n<!--\n/kind bug\n-->\n```release-note\n\n```\n";

static LINTERS: LazyLock<[Linter; 2]> = LazyLock::new(|| {
    [Linter::new(Some(TEMPLATE), "preset = 'kubernetes'", None), Linter::new(None, &Linter::config_with_every_rule(), None)].map(Result::unwrap)
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let linter: &Linter = &LINTERS[text.len() % 2];
    linter.render(text);
    linter.json(text);
    linter.fix(text, true);
    if let Ok(own) = Linter::new(Some(text), "", None) {
        own.json(&text[text.floor_char_boundary(text.len() / 3)..]);
    }
});
