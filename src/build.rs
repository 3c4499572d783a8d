//! Embeds `rules/`, so that adding or deleting a file there needs no other change.
//!
//! Lexing the rules' TOML and sorting the vocabulary took half of a run on one description, so
//! both are done here. What a rule means is still left to the loader.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use toml::Value;

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> Fallible<()> {
    println!("cargo::rerun-if-changed=rules");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for (folder, name) in [("rules", "rules.rs"), ("rules/presets", "presets.rs")] {
        let files: Vec<String> =
            files(folder, "toml")?.iter().map(|(id, text)| embedded(id, text)).collect::<Fallible<_>>()?;
        fs::write(out.join(name), format!("&[{}]", files.join(",\n")))?;
    }
    let lists: String = files("rules/vocabulary", "txt")?.iter().map(|(name, text)| phrases(name, text)).collect();
    Ok(fs::write(out.join("vocabulary.rs"), lists)?)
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
    let mut table: toml::Table = text.parse().map_err(|error| format!("{id}.toml: {error}"))?;
    // Linting has no use for these.
    table.retain(|key, _| key != "example" && key != "why");
    Ok(format!("Embedded {{ id: {id:?}, text: {text:?}, lexed: {} }}", lexed(&Value::Table(table))))
}

fn lexed(value: &Value) -> String {
    match value {
        Value::String(text) => format!("StaticToml::Text({text:?})"),
        Value::Boolean(flag) => format!("StaticToml::Flag({flag})"),
        Value::Array(items) => {
            format!("StaticToml::List(&[{}])", items.iter().map(|item| lexed(item) + ",").collect::<String>())
        }
        Value::Table(table) => format!(
            "StaticToml::Table(&[{}])",
            table.iter().map(|(key, value)| format!("({key:?}, {}),", lexed(value))).collect::<String>()
        ),
        other => format!("StaticToml::Other({:?})", other.to_string()),
    }
}

fn phrases(name: &str, text: &str) -> String {
    let languages = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(':'));
    let mut phrases: Vec<&str> = languages.flat_map(|(_, list)| list.split(',')).map(str::trim).collect();
    phrases.sort_unstable();
    phrases.dedup();
    format!("pub static {}: Phrases = Phrases(&{phrases:?});\n", name.to_uppercase().replace('-', "_"))
}
