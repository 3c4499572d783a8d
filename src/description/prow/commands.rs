//! Slash commands, and lines that look like one but that a bot would not obey.

use crate::markdown::{Ink, Line, Opening, Page};
use crate::template::is_command_word;
use crate::text::span::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandForm {
    /// At the very start of its line, where Prow looks for it.
    Plain,
    Indented,
    Quoted,
    Listed,
    /// `kind/feature`: the label that the command would add.
    Label,
}

/// A command with several values is one of these for each.
pub struct Command {
    pub span: Span,
    pub name: Span,
    pub value: Span,
    /// Everything after the name.
    pub arguments: Span,
    pub form: CommandForm,
    /// Which value this is, from 0.
    pub index: usize,
}

pub fn find(page: &Page<'_>) -> Vec<Command> {
    let mut commands = Vec::new();
    for line in page.lines.iter().filter(|line| !line.is_blank() && !line.boxed) {
        // Four spaces turn a command into code, although its author only meant to indent it.
        let is_indented_code =
            || page.blocks_in(line.span).first().is_some_and(|block| !block.fenced && block.span.end <= line.span.end);
        if page.ink(line.content.start) == Ink::Prose || line.opening == Opening::Code && is_indented_code() {
            read(page, line, &mut commands);
        }
    }
    commands
}

fn read(page: &Page<'_>, line: &Line, commands: &mut Vec<Command>) {
    let Span { start, end } = line.content;
    let text = page.raw(line.content);
    let first = &text[..text.bytes().position(|byte| byte == b' ' || byte == b'\t').unwrap_or(text.len())];
    let slash = usize::from(first.starts_with('/'));
    if let Some((name, value)) = first[slash..].split_once('/') {
        if first == text && is_command_word(name) && is_command_word(value) {
            let (name, value) =
                (Span::new(start + slash, start + slash + name.len()), Span::new(end - value.len(), end));
            commands.push(Command {
                span: line.content,
                name,
                value,
                arguments: value,
                form: CommandForm::Label,
                index: 0,
            });
        }
        return;
    }
    let is_struck = page.source()[..start].ends_with('~');
    if slash == 0 || is_struck || !is_command_word(&first[1..]) {
        return;
    }
    let form = match line {
        _ if start == line.span.start => CommandForm::Plain,
        Line { quoted: true, .. } => CommandForm::Quoted,
        Line { bulleted: true, .. } => CommandForm::Listed,
        _ => CommandForm::Indented,
    };
    let name = Span::new(start + 1, start + first.len());
    let arguments = Span::new(name.end, end).trimmed(page.source());
    let mut at = arguments.start;
    for (index, word) in page.raw(arguments).split([' ', '\t']).enumerate() {
        let value = Span::new(at, at + word.len());
        if index == 0 || !word.is_empty() && page.ink(at) == Ink::Prose {
            commands.push(Command {
                span: if index == 0 { Span::new(start, value.end) } else { value },
                name,
                value,
                arguments,
                form,
                index,
            });
        }
        at = value.end + 1;
    }
}
