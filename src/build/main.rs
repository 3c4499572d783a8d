//! Embeds `rules/`, so that adding or deleting a file there needs no other change.

mod cues;
mod phrases;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use toml::Value;

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> Fallible<()> {
    println!("cargo::rerun-if-changed=rules");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for (folder, name) in [("rules", "rules.rs"), ("rules/presets", "presets.rs")] {
        let files: Vec<String> = files(folder, "toml")?
            .iter()
            .filter(|(id, _)| id != "cues")
            .map(|(id, text)| embedded(id, text))
            .collect::<Fallible<_>>()?;
        fs::write(out.join(name), format!("&[{}]", files.join(",\n")))?;
    }
    phrases::write(&files("rules/language", "toml")?, &out)?;
    let cues = fs::read_to_string("rules/cues.toml")?;
    fs::write(out.join("cues.rs"), cues::table(&cues, "cue", "Cue")?)?;
    Ok(fs::write(out.join("sentence_rows.rs"), cues::table(&cues, "sentence", "Row")?)?)
}

/// The stem and the text of each file in `folder` that has this extension, in order.
fn files(folder: &str, extension: &str) -> Fallible<Vec<(String, String)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(Path::new(folder))? {
        let path = entry?.path();
        if let Some(stem) = path.file_stem().filter(|_| path.extension().is_some_and(|own| own == extension)) {
            files.push((stem.to_string_lossy().into_owned(), fs::read_to_string(&path)?));
        }
    }
    files.sort();
    Ok(files)
}

fn embedded(id: &str, text: &str) -> Fallible<String> {
    let table: toml::Table = text.parse().map_err(|error| format!("{id}.toml: {error}"))?;
    let end = text.find("\n[[example]]").unwrap_or(text.len());
    let checks = table.get("check").and_then(Value::as_array);
    let is_dormant = table.get("severity").and_then(Value::as_str) == Some("off")
        && checks.into_iter().flatten().all(|check| check.get("severity").and_then(Value::as_str) != Some("node"));
    Ok(format!(
        "{{ let text = {text:?}; Embedded {{ id: {id:?}, text, definition: text.split_at({end}).0, is_dormant: {is_dormant} }} }}"
    ))
}

fn shouted(name: &str) -> String {
    name.to_uppercase().replace('-', "_")
}
