//! Turns `rules/language/` into the tables that `src/language/index.rs` describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use super::{Fallible, shouted};

const ENGLISH: &str = "en";
const FALSE_FRIENDS: &str = "false-friends";

/// Phrases, by the name of their list.
type Lists = BTreeMap<String, Vec<String>>;
/// A set of lists, with one bit for each.
type Set = Vec<u64>;

/// `files` has the code and the text of each language.
pub fn write(files: &[(String, String)], out: &Path) -> Fallible<()> {
    let mut languages: Vec<(&str, Lists)> = Vec::new();
    for (code, text) in files {
        languages.push((code, toml::from_str(text).map_err(|error| format!("{code}.toml: {error}"))?));
    }
    languages.sort_by_key(|(code, _)| *code != ENGLISH);
    let names: Vec<&String> = languages.first().into_iter().flat_map(|(_, lists)| lists.keys()).collect();
    let set_of = |indices: &BTreeSet<usize>| {
        let mut set: Set = vec![0; names.len().div_ceil(64)];
        indices.iter().for_each(|index| set[index / 64] |= 1 << (index % 64));
        set
    };
    // The lists of each phrase, by its text, whether it is a stem, and its language's bit. English has no bit.
    let mut phrases: BTreeMap<(String, bool, u32), BTreeSet<usize>> = BTreeMap::new();
    let mut false_in: BTreeMap<&str, u32> = BTreeMap::new();
    for (position, (code, lists)) in (0_u32..).zip(&languages) {
        let bit =
            position.checked_sub(1).map_or(Some(0), |shift| 1_u32.checked_shl(shift)).ok_or("too many languages")?;
        for (name, written) in lists {
            let list = names.binary_search(&name).map_err(|_| format!("{code}.toml: en.toml has no list `{name}`"))?;
            if name == FALSE_FRIENDS {
                written.iter().for_each(|word| *false_in.entry(word).or_default() |= bit);
                continue;
            }
            for phrase in written.iter().flat_map(|phrase| combinations(phrase)) {
                let text = phrase.trim_end_matches('*');
                phrases.entry((text.to_owned(), text != phrase, bit)).or_default().insert(list);
            }
        }
    }
    let mut pairs: [[BTreeSet<usize>; 26]; 26] = Default::default();
    for ((phrase, ..), lists) in &phrases {
        if let [first @ b'a'..=b'z', second @ b'a'..=b'z', ..] = *phrase.as_bytes() {
            pairs[usize::from(first - b'a')][usize::from(second - b'a')].extend(lists);
        }
    }
    let sets: Vec<Set> =
        Vec::from_iter(phrases.values().chain(pairs.as_flattened()).map(set_of).collect::<BTreeSet<_>>());
    let index_of = |lists: &BTreeSet<usize>| sets.partition_point(|other| *other < set_of(lists));
    let mut text = String::new();
    let mut table = |is_english: bool| {
        let (mut entries, mut heads) = (String::new(), Vec::new());
        // The entries that the latest one begins with, and their indices.
        let mut prefixes: Vec<(usize, &str)> = Vec::new();
        let own = phrases.iter().filter(|((.., bit), _)| (*bit == 0) == is_english);
        for (index, ((phrase, is_stem, bit), lists)) in own.enumerate() {
            let false_in = false_in.get(phrase.as_str()).copied().filter(|_| !is_stem).unwrap_or(0);
            let is_distinctive = false_in == 0 && !phrases.contains_key(&(phrase.clone(), *is_stem, 0));
            prefixes.retain(|(_, prefix)| phrase.starts_with(prefix));
            entries += &format!(
                "Entry {{ start: {}, length: {}, is_stem: {is_stem}, to_prefix: {}, set: {}, language: Languages({bit}), false_in: Languages({}), is_distinctive: {is_distinctive} }},\n",
                text.len(),
                phrase.len(),
                prefixes.last().map_or(0, |(earlier, _)| index - earlier),
                index_of(lists),
                if *bit == 0 { false_in } else { 0 },
            );
            heads.push(u64::from_be_bytes(std::array::from_fn(|at| phrase.as_bytes().get(at).copied().unwrap_or(0))));
            text += phrase;
            prefixes.push((index, phrase));
        }
        format!("Table {{ entries: &[{entries}], heads: &{heads:?} }}")
    };
    let (english, others) = (table(true), table(false));
    let pairs = pairs.each_ref().map(|row| row.each_ref().map(index_of));
    let named: String = names.iter().map(|name| format!("({name:?}, lists::{}),", shouted(name))).collect();
    let tables = [
        format!("static TEXT: &str = {text:?};"),
        format!(
            "static SETS: &[Phrases] = &[{}];",
            sets.iter().map(|set| format!("Phrases({set:?}),")).collect::<String>()
        ),
        format!("static ENGLISH: Table = {english};"),
        format!("static OTHERS: Table = {others};"),
        format!("static NAMES: &[(&str, Phrases)] = &[{named}];"),
        format!("static PAIRS: [[u16; 26]; 26] = {pairs:?};"),
    ];
    let constant = |(index, name): (usize, &&String)| {
        format!("pub const {}: Phrases = Phrases({:?});\n", shouted(name), set_of(&BTreeSet::from([index])))
    };
    fs::write(out.join("list_words.rs"), names.len().div_ceil(64).to_string())?;
    fs::write(out.join("lists.rs"), names.iter().enumerate().map(constant).collect::<String>())?;
    Ok(fs::write(out.join("phrases.rs"), tables.join("\n"))?)
}

/// `(a|b) c` stands for `a c` and `b c`.
fn combinations(phrase: &str) -> Vec<String> {
    let group = phrase.split_once('(').and_then(|(before, rest)| Some((before, rest.split_once(')')?)));
    match group {
        Some((before, (options, after))) => {
            options.split('|').flat_map(|option| combinations(&format!("{before}{option}{after}"))).collect()
        }
        None => Vec::from_iter(
            Some(phrase.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty()),
        ),
    }
}
