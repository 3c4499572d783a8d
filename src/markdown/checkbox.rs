//! Checkboxes, including the near misses that GitHub shows as plain brackets.

use strum::{IntoStaticStr, VariantNames};

use super::{ByteKind, Document, Line, LineKind, starting_in};
use crate::text::span::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum BoxForm {
    /// GitHub draws a box.
    Drawn,
    /// `\[ ]`, which keeps GitHub from counting it as a task.
    Escaped,
    /// `[x]` with no bullet.
    Unlisted,
    /// `[ x]`, `[]`, `-[x]` and the like.
    Misspelt,
    /// `[-]` or `[N/A]`, by which the author says that it does not apply.
    Waived,
}

#[derive(Clone, Copy, Debug)]
pub struct Checkbox {
    pub span: Span,
    /// With its sub-items.
    pub extent: Span,
    pub brackets: Span,
    /// The brackets and the spaces around them.
    pub mark: Span,
    pub form: BoxForm,
    pub checked: bool,
    pub struck: bool,
    pub depth: usize,
}

pub(super) fn find(document: &mut Document<'_>) {
    for index in 0..document.lines.len() {
        let Some(mut checkbox) = read(document, &document.lines[index]) else { continue };
        let text = Span::new(checkbox.mark.end, checkbox.span.end);
        let first_letter = text.start + document.raw(text).find(char::is_alphanumeric).unwrap_or(0);
        checkbox.struck =
            checkbox.form == BoxForm::Waived || document.is_struck(Span::new(first_letter, first_letter + 1));
        document.mark(Span::new(checkbox.span.start, checkbox.brackets.end), ByteKind::Markup);
        document.lines[index].boxed = true;
        document.checkboxes.push(checkbox);
    }
}

fn read(document: &Document<'_>, line: &Line) -> Option<Checkbox> {
    let text = document.raw(line.span);
    let open = text.bytes().position(|byte| !b" \t>-+*.)~\\0123456789".contains(&byte))?;
    let (prefix, rest) = (&text[..open], text[open..].strip_prefix('[')?);
    let close = rest.bytes().take(8).position(|byte| byte == b']')?;
    let (inside, after) = (rest[..close].trim_end_matches('\\'), &rest[close + 1..]);
    let checked = match inside.trim() {
        "" | "-" | "~" | "N/A" | "n/a" | "NA" if inside.trim().is_empty() || line.bulleted => false,
        "x" | "X" | "×" | "х" | "✓" | "✔" | "✔️" | "✅" | "√" | "*" => true,
        _ => return None,
    };
    let spaced = after.is_empty() || after.starts_with([' ', '\t']);
    let brackets = Span::new(line.span.start + open, line.span.end - after.len());
    let is_hidden = line.kind == LineKind::Code
        || !matches!(document.byte_kind(brackets.start), ByteKind::Markup | ByteKind::Prose);
    // `[x](url)` is a link, `[]byte` a type and `[*] text` a footnote.
    let is_other =
        after.starts_with(['(', '[', ':']) || inside.is_empty() && !spaced || inside == "*" && !line.bulleted;
    if is_hidden || is_other {
        return None;
    }
    let bullet = prefix.trim_end_matches([' ', '\t', '~', '\\']);
    let form = match inside {
        _ if !checked && !inside.trim().is_empty() => BoxForm::Waived,
        _ if prefix.ends_with('\\') || prefix.contains('~') => BoxForm::Escaped,
        _ if !line.bulleted && !bullet.ends_with('-') => BoxForm::Unlisted,
        " " | "x" | "X" if line.bulleted && spaced => BoxForm::Drawn,
        _ => BoxForm::Misspelt,
    };
    let own_line = line.span.trimmed(document.source());
    let item = starting_in(&document.items, line.span, |item| item.span).last();
    Some(Checkbox {
        span: item.map_or(own_line, |item| item.span),
        extent: item.map_or(own_line, |item| item.extent),
        brackets,
        mark: Span::new(line.span.start + bullet.len(), line.span.end - after.trim_start().len()),
        form,
        checked,
        struck: false,
        depth: item.map_or(1, |item| item.depth),
    })
}
