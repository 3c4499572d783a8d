//! A text is read in English and in its own language, and in no other.

use prlint::harness::Linter;

use crate::support::{check, result};

/// The severity with which `section` is reported when it is left empty below an answered `first`.
fn severity(first: &str, section: &str) -> String {
    let linter = Linter::new(Some(&format!("{first}\n\n{section}")), "", None).unwrap();
    let result = result(&linter, &format!("{first}\nZip files open faster.\n\n{section}"));
    result["diagnostics"][0]["severity"].as_str().unwrap_or("none").to_owned()
}

#[test]
fn a_foreign_word_means_nothing_in_an_english_template() {
    for section in ["## Was it planned?", "## SI prefixes", "## OS changes", "## Capture device", "## Divers affected"]
    {
        assert_eq!(severity("## Summary", section), "warning", "{section}");
    }
    assert_eq!(severity("## Summary", "## Owner\n<!-- With a plain no skip this section. -->"), "none");
}

#[test]
fn a_template_is_read_in_its_own_language() {
    assert_eq!(
        severity("## Beschreibung", "## Was wurde gemacht?\n<!-- Dieser Abschnitt ist nicht optional. -->"),
        "error"
    );
    assert_eq!(severity("## Resumen", "## Capturas de pantalla"), "none");
    assert_eq!(severity("## Contexte", "## Comment déployer"), "warning");
    assert_eq!(severity("## Summary", "## Comment"), "none");
}

#[test]
fn an_italian_template_is_understood() {
    let summary = "## Descrizione\n<!-- Descrivi le modifiche. -->";
    assert_eq!(severity(summary, "## Come è stato testato?"), "error");
    assert_eq!(severity(summary, "## Prestazioni (se applicabile)"), "none");
    assert_eq!(severity(summary, "## Note aggiuntive"), "none");
    assert_eq!(severity(summary, "## Responsabile\n<!-- Non eliminare questa sezione. -->"), "error");
    check(Some(summary), "## Descrizione\nDa fare", &["empty-body"]);
}

#[test]
fn a_short_answer_is_read_in_its_own_language_under_an_english_template() {
    check(Some("## Summary\n\n## Testing"), "## Summary\n待补充\n\n## Testing\nPendiente", &["empty-body"]);
}

#[test]
fn either_half_of_a_bilingual_heading_names_its_section() {
    let template = "## 变更 Changes\n<!-- prlint: required -->\n\n## テスト (Testing)\n<!-- prlint: required -->";
    check(Some(template), "## Changes\nZip files open faster.\n\n## Testing\nRan it.", &[]);
    check(Some(template), "## 变更\nZip files open faster.\n\n## テスト\nRan it.", &[]);
    check(Some("## Testing\n<!-- prlint: required -->"), "## Testowanie | Testing\nRan the zip suite.", &[]);
}

#[test]
fn a_template_of_links_has_no_sections() {
    let template =
        "# Welcome\n## Bugs\n[Use this](?template=bug.md)\n## Features\n[Or this](?quick_pull=1&template=new.md)";
    check(Some(template), "Zip files open faster.", &[]);
    check(Some(template), template, &["empty-body"]);
}
