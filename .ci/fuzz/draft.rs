//! Any text drafted into any template. A NUL parts the two; with none, the template is a fixed one.
#![no_main]

use prlint::harness::Linter;

const TEMPLATE: &str = "Thanks!\n\n## Why\n<!-- say -->\n\nFixes #\n\n## Type\n<!-- prlint: all -->\n- [ ] Fix\n- [ ] Docs\n\n**Kind**:\n<!--\n/kind bug\n-->\n\nRisk:\n\n**Release note**:\n```release-note\n\n```\n";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (template, body) = text.split_once('\0').unwrap_or((TEMPLATE, text));
    if let Ok(linter) = Linter::new(Some(template), ["", "preset = 'kubernetes'"][body.len() % 2], None) {
        linter.draft(body);
    }
});
