//! Lists the files in `rules/` for embedding, so that adding or deleting one needs no other change.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=rules");
    let mut entries = Vec::new();
    for entry in fs::read_dir("rules")? {
        let name = entry?.file_name();
        if let Some(id) = name.to_string_lossy().strip_suffix(".toml") {
            // Examples come last in a file and linting has no use for them, so it reads only this far.
            let text = fs::read_to_string(Path::new("rules").join(&name))?;
            let examples = text.find("\n[[example]]").unwrap_or(text.len());
            entries.push(format!("Embedded {{ id: {id:?}, text: {text:?}, examples: {examples} }}"));
        }
    }
    entries.sort();
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&out).join("rules.rs"), format!("&[{}]", entries.join(",\n")))
}
