//! A release's notes as a Markdown page.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::entry::{Entry, Origin};
use super::groups::Groups;
use super::note_text;
use crate::facts::ConventionalTitle;
use crate::report::counted;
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

/// What stands behind one bullet.
struct Item<'a> {
    text: String,
    /// `None` for a breaking change, which so comes first.
    group: Option<usize>,
    /// Pull requests that say the same share an item.
    entries: Vec<&'a Entry>,
}

pub(super) fn render(entries: &[Entry], groups: &Groups, links: &Links) -> String {
    let mut by_group: BTreeMap<Option<usize>, Vec<Item<'_>>> = BTreeMap::new();
    for item in
        items(entries, groups).into_iter().filter(|item| item.group.is_none_or(|index| !groups.listed[index].hidden))
    {
        by_group.entry(item.group).or_default().push(item);
    }
    let mut blocks: Vec<String> = Vec::new();
    for (group, items) in &by_group {
        let title = match *group {
            None => "Breaking changes",
            Some(index) if index == groups.rest() && by_group.len() == 1 => "Changes",
            Some(index) => &groups.listed[index].title,
        };
        let mut list: String =
            items.par_iter().map(|item| note_text::items(&item.text, &credits(&item.entries, links))).collect();
        if group.is_some_and(|index| groups.listed[index].folded) {
            list = format!("<details>\n<summary>{}</summary>\n\n{list}\n</details>\n", counted(items.len(), "change"));
        }
        blocks.push(format!("## {}\n\n{list}", escape::markdown(title)));
    }
    if let (Some(repository), Some((from, to))) = (&links.repository, &links.range) {
        let address = format!("{repository}/compare/{from}...{to}");
        if !blocks.is_empty() && is_plain(&address) {
            blocks.push(format!("**Full changelog:** <{address}>\n"));
        }
    }
    blocks.join("\n")
}

fn items<'a>(entries: &'a [Entry], groups: &Groups) -> Vec<Item<'a>> {
    let of_entry = |entry: &'a Entry| {
        let parts = typed_parts(&entry.note.text, groups)
            .filter(|_| !entry.breaking)
            .unwrap_or_else(|| vec![(&entry.note.text, entry.group)]);
        let item = move |(part, group): (&str, usize)| {
            let text = [&text(entry, part, groups), &entry.breaks].map(String::as_str).join("\n\n");
            Item { text: text.trim_end().to_owned(), group: (!entry.breaking).then_some(group), entries: vec![entry] }
        };
        parts.into_iter().map(item).collect::<Vec<_>>()
    };
    let (mut items, mut by_words): (Vec<Item<'a>>, FxHashMap<String, usize>) = Default::default();
    for item in entries.par_iter().flat_map_iter(of_entry).collect::<Vec<_>>() {
        let index = *by_words.entry(item.text.split_whitespace().collect::<Vec<_>>().join(" ")).or_insert(items.len());
        match items.get_mut(index) {
            Some(same) => {
                same.group = item.group.and(same.group);
                same.entries.extend(item.entries);
            }
            None => items.push(item),
        }
    }
    items
}

/// The entries of a note such as `feat: dim` above `fix: flicker`, each with its group.
fn typed_parts<'t>(note: &'t str, groups: &Groups) -> Option<Vec<(&'t str, usize)>> {
    let group_at = |at: usize| {
        let kind = ConventionalTitle::parse(note[at..].lines().next()?).filter(|_| !note[at..].starts_with(' '))?.kind;
        groups.is_type(kind).then(|| (at, groups.with_type(kind).unwrap_or_else(|| groups.rest())))
    };
    let first = group_at(0).filter(|_| !note.contains("```"))?;
    let starts: Vec<(usize, usize)> =
        [first].into_iter().chain(note.match_indices('\n').filter_map(|(at, _)| group_at(at + 1))).collect();
    let ends = starts.iter().skip(1).map(|(at, _)| *at).chain([note.len()]);
    (starts.len() > 1).then(|| starts.iter().zip(ends).map(|(&(at, group), end)| (&note[at..end], group)).collect())
}

/// The heading says `fix` already, so `fix(upload): retry` becomes `**upload:** retry`. A type that names no group,
/// such as an area, stays in front.
fn text(entry: &Entry, part: &str, groups: &Groups) -> String {
    let note = &entry.note;
    let prefix = ConventionalTitle::parse_loosely(part).filter(|prefix| groups.is_type(prefix.kind));
    let (scope, text) = prefix.as_ref().map_or((None, part), |prefix| (prefix.scope, prefix.subject));
    let text = &if entry.from == Origin::Title { as_markdown(text) } else { text.to_owned() };
    let area = note.note_type.as_deref().filter(|name| !groups.is_type(name) && !entry.breaking);
    let starts_block = text.starts_with(['-', '*', '#', '>', '|']) || text.starts_with("```") || text.starts_with("1.");
    match scope.or(area).map(str::trim).filter(|scope| !scope.is_empty()) {
        Some(scope) => format!("**{}:**{}{text}", as_markdown(scope), if starts_block { "\n\n" } else { " " }),
        None if prefix.is_some() => capitalised(text),
        None => text.to_owned(),
    }
}

/// GitHub shows a title as plain text, but for its code spans.
fn as_markdown(title: &str) -> String {
    let has_code = title.matches('`').count().is_multiple_of(2);
    let escaped = |text: &str| {
        text.chars().flat_map(|c| c.is_ascii_punctuation().then_some('\\').into_iter().chain([c])).collect::<String>()
    };
    let pieces = title
        .split('`')
        .enumerate()
        .map(|(index, piece)| if has_code && index % 2 == 1 { piece.to_owned() } else { escaped(piece) });
    pieces.collect::<Vec<_>>().join(if has_code { "`" } else { "\\`" })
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
