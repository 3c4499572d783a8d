//! Turns `rules/cues.toml` into Rust.

use toml::Value;

use super::{Fallible, shouted};

/// Each row under `key` as a value of the type of that name, so that the compiler refuses a wrong key or value.
pub fn table(text: &str, key: &str, type_name: &str) -> Fallible<String> {
    let table: toml::Table = text.parse().map_err(|error| format!("cues.toml: {error}"))?;
    let (mut rows, mut ids) = (String::new(), Vec::new());
    for row in table.get(key).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_table) {
        let id = row.get("id").and_then(Value::as_str).filter(|id| !ids.contains(id));
        let id = id.ok_or("cues.toml: each cue needs an `id` of its own")?;
        if row.get("examples").and_then(Value::as_array).is_none_or(Vec::is_empty) {
            return Err(format!("cues.toml: `{id}` has no `examples`").into());
        }
        let fields: String = row.iter().map(|(key, value)| field(key, value)).collect();
        rows += &format!("{type_name} {{ {fields}..{type_name}::DEFAULT }},\n");
        ids.push(id);
    }
    Ok(format!("&[{rows}]"))
}

fn field(key: &str, value: &Value) -> String {
    let each = |item: fn(&Value) -> String| {
        value.as_array().into_iter().flatten().map(|one| item(one) + ",").collect::<String>()
    };
    let code = match (key, value) {
        ("examples", _) => format!(
            "&[{}]",
            each(|pair| format!(
                "({})",
                pair.as_array()
                    .into_iter()
                    .flatten()
                    .filter_map(Value::as_str)
                    .map(|text| format!("{text:?},"))
                    .collect::<String>()
            ))
        ),
        ("shape" | "unless-shape", _) => format!("&[{}]", each(|name| variant("Shape", name))),
        ("force", _) => format!("&[{}]", each(|name| variant("Force", name))),
        ("in", Value::Array(_)) => format!("&[{}]", each(|name| variant("Setting", name))),
        (_, Value::Array(_)) => lists(value),
        ("in", _) => variant("CueText", value),
        ("means", _) => variant("Meaning", value),
        ("aim", _) => variant("Aim", value),
        ("match", _) => variant("Fit", value),
        ("said", _) => format!("Some({})", variant("Said", value)),
        ("asks" | "for", _) => format!("Some({})", variant("Asks", value)),
        ("need" | "negated", _) => format!("Some({})", variant("Need", value)),
        ("about", _) => format!("Some({})", variant("About", value)),
        ("holds", _) => format!("Some({})", variant("Holds", value)),
        (_, Value::String(text)) => format!("{text:?}"),
        (_, other) => other.to_string(),
    };
    format!("r#{}: {code}, ", key.replace('-', "_"))
}

fn lists(names: &Value) -> String {
    let names = names.as_array().into_iter().flatten().filter_map(Value::as_str);
    format!("Phrases::of(&[{}])", names.map(|name| format!("language::{},", shouted(name))).collect::<String>())
}

/// `first-sentence` becomes `CueText::FirstSentence`.
fn variant(type_name: &str, name: &Value) -> String {
    let words = name.as_str().unwrap_or_default().split('-');
    let letters = words.flat_map(|word| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)));
    format!("{type_name}::{}", letters.collect::<String>())
}
