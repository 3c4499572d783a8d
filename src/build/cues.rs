//! Turns `rules/cues.toml` into Rust.

use toml::Value;

use super::{Fallible, shouted};

/// Each row as a `Cue` of `src/template/cue.rs`, so that the compiler refuses a wrong key or value.
pub fn table(text: &str) -> Fallible<String> {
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
