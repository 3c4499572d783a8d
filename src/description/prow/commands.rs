//! Slash commands, and lines that look like one but that a bot would not obey.

use strum::{IntoStaticStr, VariantNames};

use crate::markdown::{ByteKind, Document, Line, LineKind};
use crate::template::is_command_word;
use crate::text::span::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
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

pub fn find(document: &Document<'_>) -> Vec<Command> {
    let mut commands = Vec::new();
    for line in document.lines.iter().filter(|line| !line.is_blank() && !line.boxed) {
        // Four spaces turn a command into code, although its author only meant to indent it.
        let is_indented_code = || {
            document.blocks_in(line.span).first().is_some_and(|block| !block.fenced && block.span.end <= line.span.end)
        };
        if document.byte_kind(line.content.start) == ByteKind::Prose
            || line.kind == LineKind::Code && is_indented_code()
        {
            read(document, line, &mut commands);
        }
    }
    commands
}

fn read(document: &Document<'_>, line: &Line, commands: &mut Vec<Command>) {
    let Span { start, end } = line.content;
    let text = document.raw(line.content);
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
    let is_struck = document.source()[..start].ends_with('~');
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
    let arguments = Span::new(name.end, end).trimmed(document.source());
    let mut at = arguments.start;
    for (index, word) in document.raw(arguments).split([' ', '\t']).enumerate() {
        let value = Span::new(at, at + word.len());
        if index == 0 || !word.is_empty() && document.byte_kind(at) == ByteKind::Prose {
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
