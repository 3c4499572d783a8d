//! The floors of `src/`, as `docs/architecture.md` describes them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

use crate::support::ROOT;

/// From the top.
const FLOORS: [&str; 15] = [
    "cli",
    "action",
    "host",
    "history",
    "report",
    "lint",
    "policy",
    "rule",
    "node",
    "description",
    "facts",
    "template",
    "markdown",
    "language",
    "text",
];
const IMPURE: usize = 3;

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap().to_str().unwrap().to_owned()
}

/// All the code in a file or a folder, without its tests.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return entries(path).iter().map(|entry| code(entry)).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    text.split("#[cfg(test)]").next().filter(|_| path.extension().unwrap() == "rs").unwrap_or_default().to_owned()
}

fn floor(name: &str) -> PathBuf {
    Path::new(ROOT).join("src").join(name)
}

/// The first name of each path that follows `prefix::`, in a list or alone.
fn imported(code: &str, prefix: &str) -> BTreeSet<String> {
    let paths = Regex::new(&format!(r"\b{prefix}::(?:\{{([^;]*)\}};|(\w+))")).unwrap();
    let first = |path: &str| path.trim().split([':', ' ']).next().unwrap().to_owned();
    let lists = paths.captures_iter(code).map(|found| found.get(1).or(found.get(2)).unwrap().as_str());
    lists.flat_map(|list| list.split(',').map(first)).collect()
}

#[test]
fn src_holds_only_the_floors_and_the_entry_points() {
    let names: BTreeSet<String> = entries(&floor("")).iter().map(|path| stem(path)).collect();
    assert_eq!(names, FLOORS.iter().chain(&["build", "harness", "lib", "main"]).map(|name| name.to_string()).collect());
}

#[test]
fn a_floor_imports_only_from_those_below_it() {
    for (index, name) in FLOORS.iter().enumerate() {
        let above: Vec<String> = imported(&code(&floor(name)), "crate")
            .into_iter()
            .filter(|other| !FLOORS[index..].contains(&other.as_str()))
            .collect();
        assert_eq!(above, [""; 0], "{name}/ imports from above");
    }
}

#[test]
fn only_the_top_floors_touch_the_world() {
    let world = Regex::new(r"\b(fs|env|process|net|tempfile|tokio|octocrab|reqwest)::|\b(Instant|SystemTime)\b|\bstd(in|out|err)\(|\be?print(ln)?!").unwrap();
    for name in &FLOORS[IMPURE..] {
        assert_eq!(world.find(&code(&floor(name))).map(|found| found.as_str().to_owned()), None, "in {name}/");
    }
}

#[test]
fn no_files_in_a_folder_import_each_other_in_a_circle() {
    let mut folders: Vec<(PathBuf, String)> =
        FLOORS.iter().map(|name| (floor(name), format!("crate::{name}"))).collect();
    while let Some((folder, module)) = folders.pop() {
        let parent = code(&folder.join("mod.rs"));
        let children: Vec<PathBuf> =
            entries(&folder).into_iter().filter(|path| stem(path) != "mod" && stem(path) != "queries").collect();
        // What the folder re-exports is imported from the file that it comes from.
        let exports: Vec<_> = children
            .iter()
            .map(|child| (stem(child), imported(&parent, &format!("pub use {}", stem(child)))))
            .collect();
        let mut imports: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for child in &children {
            let mut names = imported(&code(child), &module);
            if child.is_dir() {
                names.extend(imported(&code(&child.join("mod.rs")), "super"));
                folders.push((child.clone(), format!("{module}::{}", stem(child))));
            } else {
                names.extend(imported(&code(child), "super"));
            }
            let siblings = exports.iter().filter(|(file, exported)| {
                *file != stem(child) && (names.contains(file) || !names.is_disjoint(exported))
            });
            imports.insert(stem(child), siblings.map(|(file, _)| file.clone()).collect());
        }
        while let Some(leaf) =
            imports.keys().find(|file| imports[*file].iter().all(|other| !imports.contains_key(other))).cloned()
        {
            imports.remove(&leaf);
        }
        assert!(imports.is_empty(), "a circle in {module}: {imports:?}");
    }
}
