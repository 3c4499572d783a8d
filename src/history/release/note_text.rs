//! A stranger's note as items of a Markdown list.
//!
//! The note is parsed and written anew, so only what is written here can reach the page: inline
//! Markdown, lists, quotes, tables and code. A heading becomes a bold paragraph, and HTML becomes text.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, TextMergeStream};
use rustc_hash::FxHashSet;

use super::inline::Inline;
use crate::facts::ConventionalTitle;
use crate::text::escape;

/// Lists and quotes are flattened below this depth.
const DEEPEST: usize = 6;
const OPTIONS: Options = Options::ENABLE_STRIKETHROUGH.union(Options::ENABLE_TABLES);

/// `suffix` ends the first paragraph of each item. A note that starts with a list gives an item for each of its own.
/// One that would lose a word is printed as it was written, in a code block.
pub(super) fn items(note: &str, suffix: &str) -> String {
    let source = without_unused_definitions(note);
    let events = events(&source);
    let page = Writer::new(suffix).write(&events);
    let shown: Vec<Event<'_>> = Parser::new_ext(&page, OPTIONS).collect();
    if keeps_words(&events, &shown) {
        return page;
    }
    let as_written = [
        Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)),
        Event::Text(note.into()),
        Event::End(TagEnd::CodeBlock),
    ];
    Writer::new(suffix).write(&as_written)
}

/// Whether `page` shows each letter and digit of `note`, in order.
fn keeps_words(note: &[Event<'_>], page: &[Event<'_>]) -> bool {
    fn letters<'e>(events: &'e [Event<'_>]) -> impl Iterator<Item = char> + 'e {
        let texts = events
            .iter()
            .filter_map(|event| if let Event::Text(text) | Event::Code(text) = event { Some(text) } else { None });
        texts.flat_map(|text| text.chars()).filter(|c| c.is_alphanumeric())
    }
    let mut shown = letters(page);
    letters(note).all(|wanted| shown.any(|letter| letter == wanted))
}

fn events(note: &str) -> Vec<Event<'_>> {
    let as_meant = |(event, range): (Event<'static>, Range<usize>)| match event {
        // Comments go before the text is merged, so that what they held apart is escaped as the one thing that it becomes.
        Event::Html(html) | Event::InlineHtml(html) if html.starts_with("<!--") && html.trim_end().ends_with("-->") => {
            None
        }
        Event::Html(html) | Event::InlineHtml(html) => Some(Event::Text(html)),
        Event::SoftBreak if opens_an_entry(&note[range.end..]) || note[..range.start].ends_with(']') => {
            Some(Event::HardBreak)
        }
        // `__init__` is a name.
        Event::Start(Tag::Strong) | Event::End(TagEnd::Strong)
            if note[range.clone()].starts_with("__") && !note[range.clone()].contains(' ') =>
        {
            Some(Event::Text("__".into()))
        }
        other => Some(other),
    };
    let parsed = Parser::new_ext(note, OPTIONS).into_offset_iter().map(|(event, range)| (event.into_static(), range));
    TextMergeStream::new(parsed.filter_map(as_meant)).collect()
}

/// Whether a line starts with `fix(api):` or `[api]`, and so is not the wrapped end of the one before.
fn opens_an_entry(rest: &str) -> bool {
    let line = rest[..rest.floor_char_boundary(80)].lines().next().unwrap_or_default().trim_start();
    ConventionalTitle::parse(line).is_some()
        || line.starts_with('[') && line.split(' ').next().is_some_and(|tag| tag.ends_with(']'))
}

/// `[docs]: updated` is a link definition, which shows nothing. Unless a link uses it, it was meant as text.
fn without_unused_definitions(note: &str) -> String {
    let parser = Parser::new(note);
    let spans: Vec<(String, usize)> =
        parser.reference_definitions().iter().map(|(label, link)| (label.to_lowercase(), link.span.start)).collect();
    if spans.is_empty() {
        return note.to_owned();
    }
    let used: FxHashSet<String> = parser
        .filter_map(|event| match event {
            Event::Start(Tag::Link { id, .. } | Tag::Image { id, .. }) => Some(id.to_lowercase()),
            _ => None,
        })
        .collect();
    let unused: FxHashSet<usize> =
        spans.into_iter().filter(|(label, _)| !used.contains(label)).map(|(_, start)| start).collect();
    note.char_indices().flat_map(|(at, c)| unused.contains(&at).then_some('\\').into_iter().chain([c])).collect()
}

/// An open item or quote.
struct Container {
    /// What its first line starts with, until that is written.
    marker: Option<String>,
    /// What its other lines start with.
    indent: String,
}

impl Container {
    fn item(marker: String) -> Self {
        Self { indent: " ".repeat(marker.len()), marker: Some(marker) }
    }
}

#[derive(Default)]
struct Writer<'a> {
    suffix: &'a str,
    page: String,
    inline: Inline,
    /// The first is an item of the page.
    containers: Vec<Container>,
    /// For each open list, the number of its next item if it has numbers.
    lists: Vec<Option<u64>>,
    /// The note starts with this list, so its items are the page's.
    is_hoisted: bool,
    owes_suffix: bool,
    /// The next block is a bullet that needs no blank line above it.
    is_tight: bool,
    /// The tag and the text of the open code block.
    code: Option<(String, String)>,
    table: String,
}

impl<'a> Writer<'a> {
    fn new(suffix: &'a str) -> Self {
        Self { suffix, ..Self::default() }
    }

    fn write(mut self, events: &[Event<'_>]) -> String {
        self.is_hoisted = matches!(events.first(), Some(Event::Start(Tag::List(None))));
        self.open_page_item();
        events.iter().for_each(|event| self.take(event));
        self.end_paragraph();
        escape::lines(&self.page)
    }

    fn take(&mut self, event: &Event<'_>) {
        if let (Event::Text(text), Some((_, code))) = (event, &mut self.code) {
            return *code += text;
        }
        if self.inline.take(event) {
            return;
        }
        match event {
            Event::End(TagEnd::Heading(_)) if self.inline.text.trim() == "**" => self.inline.text.clear(),
            Event::End(TagEnd::Heading(_)) => self.inline.text = format!("{}**", self.inline.text.trim_end()),
            Event::End(TagEnd::TableCell) => self.table += &format!("| {} ", self.inline.finish().replace('\n', " ")),
            _ => {}
        }
        self.end_paragraph();
        let is_page_item = self.is_hoisted && self.lists.len() == 1;
        match event {
            Event::Start(Tag::Heading { .. }) => self.inline.text += "**",
            Event::Start(Tag::List(first)) => self.lists.push(*first),
            Event::End(TagEnd::List(_)) => {
                self.lists.pop();
                self.is_hoisted &= !self.lists.is_empty();
            }
            Event::Start(Tag::Item) if is_page_item => self.open_page_item(),
            Event::Start(Tag::Item) => self.open_item(),
            Event::Start(Tag::BlockQuote(_)) => {
                self.containers.push(Container { marker: Some("> ".to_owned()), indent: "> ".to_owned() })
            }
            // What follows the page's items goes on the last of them.
            Event::End(TagEnd::Item) if is_page_item => {}
            Event::End(TagEnd::Item | TagEnd::BlockQuote(_)) => drop(self.containers.pop()),
            Event::Start(Tag::CodeBlock(kind)) => {
                let tag = if let CodeBlockKind::Fenced(tag) = kind { &**tag } else { "" };
                self.code = Some((tag.chars().take_while(char::is_ascii_alphanumeric).collect(), String::new()));
            }
            Event::End(TagEnd::CodeBlock) => {
                let (tag, code) = self.code.take().unwrap_or_default();
                self.add_block(&escape::to_paste(&tag, &code.replace('\r', "\n")));
            }
            Event::Start(Tag::Table(_)) => self.inline.is_in_table = true,
            Event::End(TagEnd::TableHead) => {
                self.table += &format!("|\n{}|\n", "|---".repeat(self.table.matches('|').count()))
            }
            Event::End(TagEnd::TableRow) => self.table += "|\n",
            Event::End(TagEnd::Table) => {
                let table = std::mem::take(&mut self.table);
                self.inline.is_in_table = false;
                self.add_block(&table);
            }
            _ => {}
        }
    }

    fn open_page_item(&mut self) {
        (self.containers, self.owes_suffix, self.is_tight) = (vec![Container::item("- ".to_owned())], true, true);
    }

    fn open_item(&mut self) {
        let number =
            self.lists.last_mut().and_then(|next| next.as_mut().map(|next| std::mem::replace(next, *next + 1)));
        // A number other than 1 cannot start a list directly below a paragraph.
        let follows_its_list = |number: u64| {
            self.page.lines().next_back().is_some_and(|line| line.contains(&format!("{}. ", number.wrapping_sub(1))))
        };
        self.is_tight = number.is_none_or(|number| number == 1 || follows_its_list(number));
        self.containers.push(Container::item(number.map_or("- ".to_owned(), |number| format!("{number}. "))));
    }

    fn end_paragraph(&mut self) {
        let mut text = self.inline.finish();
        if text.is_empty() {
            return;
        }
        if self.containers.len() == 1 && std::mem::take(&mut self.owes_suffix) {
            text += self.suffix;
        }
        self.add_block(&text);
    }

    fn add_block(&mut self, block: &str) {
        // An item that starts with no paragraph has its credit on a line of its own.
        if std::mem::take(&mut self.owes_suffix) && !self.suffix.is_empty() {
            self.containers[0].marker = None;
            self.page += &format!("-{}\n", self.suffix);
            self.is_tight = false;
        }
        let shown = self.containers.len().min(DEEPEST);
        let containers = &mut self.containers[..shown];
        let is_tight =
            std::mem::take(&mut self.is_tight) && containers.last().is_some_and(|inner| inner.marker.is_some());
        if !is_tight && containers.first().is_some_and(|outer| outer.marker.is_none()) {
            let begun = containers.iter().take_while(|container| container.marker.is_none());
            self.page += begun.map(|container| container.indent.as_str()).collect::<String>().trim_end();
            self.page.push('\n');
        }
        for line in block.lines() {
            let prefix: String =
                containers.iter_mut().map(|one| one.marker.take().unwrap_or_else(|| one.indent.clone())).collect();
            self.page += format!("{prefix}{line}").trim_end();
            self.page.push('\n');
        }
    }
}
