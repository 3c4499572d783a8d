//! Which file each setting came from.

use std::collections::BTreeMap;

use toml::Value;

use crate::text::error::SourceFile;

/// Each setting that is in force, by its dotted key: its value, and its file. `configs` has the nearest first.
pub fn origins(configs: &[SourceFile]) -> BTreeMap<String, (String, &str)> {
    let mut settings = BTreeMap::new();
    for file in configs.iter().rev() {
        let mut open = vec![(Vec::<String>::new(), Value::Table(file.text.parse().unwrap_or_default()))];
        while let Some((mut path, value)) = open.pop() {
            let is_selector = path.len() == 3 && path[0] == "rules" && path[2] != "params" || path == ["skip", "when"];
            match value {
                Value::Table(table) if !is_selector => {
                    open.extend(table.into_iter().map(|(key, value)| ([&path[..], &[key]].concat(), value)))
                }
                value => {
                    if path.len() == 2 && path[0] == "rules" {
                        path.push("severity".to_owned());
                    }
                    settings.insert(path.join("."), (value.to_string(), file.name.as_str()));
                }
            }
        }
    }
    settings
}
