//! A release's notes as a Markdown page.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::entry::Entry;
use super::groups::Groups;
use super::note_text;
use crate::facts::ConventionalTitle;
use crate::text::escape;
use crate::text::script::capitalised;

/// Where the repository is, which the records themselves may not say.
#[derive(Default)]
pub struct Links {
    /// As in `https://github.com/OWNER/NAME`.
    pub repository: Option<String>,
    /// The two refs that the release lies between.
    pub range: Option<(String, String)>,
}

/// Pull requests that say the same share one item.
pub(super) fn render(entries: &[Entry], groups: &Groups, links: &Links) -> String {
    let (mut items, mut by_text): (Vec<Vec<&Entry>>, FxHashMap<String, usize>) = Default::default();
    let texts: Vec<String> =
        entries.par_iter().map(|entry| entry.note.text.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    for (entry, text) in entries.iter().zip(texts) {
        let index = *by_text.entry(text).or_insert(items.len());
        match items.get_mut(index) {
            Some(same) => same.push(entry),
            None => items.push(vec![entry]),
        }
    }
    // Breaking changes have no index, and so come first.
    let mut by_group: BTreeMap<Option<usize>, Vec<&[&Entry]>> = BTreeMap::new();
    for item in &items {
        by_group.entry((!item.iter().any(|entry| entry.breaking)).then_some(item[0].group)).or_default().push(item);
    }
    let mut blocks: Vec<String> = Vec::new();
    for (group, items) in &by_group {
        let title = match *group {
            None => "Breaking changes",
            Some(index) if index == groups.rest() && by_group.len() == 1 => "Changes",
            Some(index) => &groups.listed[index].title,
        };
        let list: String =
            items.par_iter().map(|item| note_text::items(&text(item[0], groups), &credits(item, links))).collect();
        blocks.push(format!("## {}\n\n{list}", escape::markdown(title)));
    }
    if let (Some(repository), Some((from, to))) = (&links.repository, &links.range) {
        let address = format!("{repository}/compare/{from}...{to}");
        blocks.extend((!blocks.is_empty() && is_plain(&address)).then(|| format!("**Full changelog:** <{address}>\n")));
    }
    blocks.join("\n")
}

/// The heading says `fix` already, so `fix(upload): retry` becomes `**upload:** retry`. A type that names no group,
/// such as an area, stays in front.
fn text(entry: &Entry, groups: &Groups) -> String {
    let note = &entry.note;
    let prefix = ConventionalTitle::parse(&note.text).filter(|prefix| groups.is_type(prefix.kind));
    let (scope, text) = prefix.as_ref().map_or((None, note.text.as_str()), |prefix| (prefix.scope, prefix.subject));
    let area = note.note_type.as_deref().filter(|name| !groups.is_type(name) && !entry.breaking);
    match scope
        .or(area)
        .filter(|scope| !scope.is_empty() && !scope.contains(['\n', '*']) && !text.starts_with(['-', '*', '#']))
    {
        Some(scope) => format!("**{}:** {text}", scope.trim()),
        None if prefix.is_some() => capitalised(text),
        None => text.to_owned(),
    }
}

/// ` (#12, #15 by @octocat)`, with each number linked where its address is known.
fn credits(item: &[&Entry], links: &Links) -> String {
    let mut numbers: Vec<(u64, Option<&String>)> = Vec::new();
    for entry in item {
        numbers.extend(
            entry
                .number
                .map(|number| (number, entry.url.as_ref()))
                .into_iter()
                .chain(entry.picks.iter().map(|&pick| (pick, None))),
        );
    }
    numbers.sort_by_key(|(number, _)| *number);
    numbers.dedup_by_key(|(number, _)| *number);
    let link = |&(number, url): &(u64, Option<&String>)| {
        let address =
            url.cloned().or_else(|| links.repository.as_ref().map(|repository| format!("{repository}/pull/{number}")));
        address
            .filter(|address| is_plain(address))
            .map_or_else(|| format!("#{number}"), |address| format!("[#{number}]({address})"))
    };
    let is_login = |login: &&String| {
        !login.is_empty() && login.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    };
    let mut logins: Vec<String> = item
        .iter()
        .filter_map(|entry| entry.login.as_ref().filter(is_login))
        .map(|login| format!("@{login}"))
        .collect();
    logins.sort_unstable();
    logins.dedup();
    let by = if logins.is_empty() { String::new() } else { format!("by {}", logins.join(", ")) };
    let both = format!("{} {by}", numbers.iter().map(link).collect::<Vec<_>>().join(", "));
    if both == " " { String::new() } else { format!(" ({})", both.trim()) }
}

/// An address comes from the input, so it is used only if nothing in it can end a link.
fn is_plain(address: &str) -> bool {
    address.starts_with("http")
        && address.bytes().all(|byte| byte.is_ascii_alphanumeric() || b":/._-~+".contains(&byte))
}
