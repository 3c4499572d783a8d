//! Embeds `rules/`, so that adding or deleting a file there needs no other change.

use std::collections::BTreeMap;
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
    let lists = files("rules/vocabulary", "txt")?;
    let constant = |(bit, (name, _)): (usize, &(String, String))| {
        format!("pub const {}: Phrases = Phrases(1 << {bit});\n", shouted(name))
    };
    fs::write(out.join("lists.rs"), lists.iter().enumerate().map(constant).collect::<String>())?;
    fs::write(out.join("phrases.rs"), phrases(&lists))?;
    Ok(fs::write(out.join("cues.rs"), cues(&fs::read_to_string("rules/vocabulary/cues.toml")?)?)?)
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
    let is_dormant = table.get("severity").and_then(Value::as_str) == Some("off");
    Ok(format!(
        "{{ let text = {text:?}; Embedded {{ id: {id:?}, text, definition: text.split_at({end}).0, is_dormant: {is_dormant} }} }}"
    ))
}

/// The tables that `src/language/index.rs` describes.
fn phrases(lists: &[(String, String)]) -> String {
    let mut phrases: BTreeMap<String, u128> = BTreeMap::new();
    for (bit, (_, text)) in lists.iter().enumerate() {
        let languages = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(':'));
        for phrase in languages.flat_map(|(_, list)| list.split(',')).map(str::trim).filter(|phrase| !phrase.is_empty())
        {
            *phrases.entry(phrase.replace('*', "\u{1}")).or_default() |= 1 << bit;
        }
    }
    let mut sets: Vec<u128> = phrases.values().copied().collect();
    sets.sort_unstable();
    sets.dedup();
    let (mut text, mut entries) = (String::new(), Vec::new());
    for (phrase, set) in &phrases {
        entries.push((text.len(), phrase.len(), sets.partition_point(|other| other < set)));
        text += phrase;
    }
    let first: Vec<usize> =
        (0..=256).map(|byte| entries.partition_point(|entry| usize::from(text.as_bytes()[entry.0]) < byte)).collect();
    let mut pairs = [[0_u128; 26]; 26];
    for (phrase, set) in &phrases {
        if let [first @ b'a'..=b'z', second @ b'a'..=b'z', ..] = *phrase.as_bytes() {
            pairs[usize::from(first - b'a')][usize::from(second - b'a')] |= set;
        }
    }
    format!(
        "static PAIRS: [[u128; 26]; 26] = {pairs:?};\nstatic TEXT: &str = {text:?};\nstatic ENTRIES: [(u32, u8, u16); {}] = {entries:?};\nstatic SETS: [u128; {}] = {sets:?};\nstatic FIRST: [u16; 257] = {first:?};",
        entries.len(),
        sets.len()
    )
}

/// Each row as a `Cue` of `src/template/cue.rs`, so that the compiler refuses a wrong key or value.
fn cues(text: &str) -> Fallible<String> {
    let table: toml::Table = text.parse().map_err(|error| format!("cues.toml: {error}"))?;
    let field = |(key, value): (&String, &Value)| {
        let variant = |name: &str| -> String {
            name.split('-')
                .flat_map(|word| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)))
                .collect()
        };
        let value = match (key.as_str(), value) {
            (_, Value::Array(lists)) => {
                let names = lists.iter().filter_map(Value::as_str).map(|name| format!("language::{},", shouted(name)));
                format!("Phrases::of(&[{}])", names.collect::<String>())
            }
            ("in", Value::String(name)) => format!("Place::{}", variant(name)),
            ("match", Value::String(name)) => format!("Fit::{}", variant(name)),
            ("applies-to", Value::String(name)) => format!("Scope::{}", variant(name)),
            ("asks" | "for", Value::String(name)) => format!("Some(Asks::{})", variant(name)),
            ("need" | "negated", Value::String(name)) => format!("Some(Need::{})", variant(name)),
            ("holds", Value::String(name)) => format!("Some(Holds::{})", variant(name)),
            (_, Value::String(text)) => format!("{text:?}"),
            (_, other) => other.to_string(),
        };
        format!("r#{}: {value}, ", key.replace('-', "_"))
    };
    let rows = table.get("cue").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_table);
    Ok(format!(
        "&[{}]",
        rows.map(|row| format!("Cue {{ {}..DEFAULT }},\n", row.iter().map(field).collect::<String>()))
            .collect::<String>()
    ))
}

fn shouted(name: &str) -> String {
    name.to_uppercase().replace('-', "_")
}
