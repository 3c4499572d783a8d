//! Lines, lists, comments, links and code.

use super::Table;
use crate::markdown::{BoxForm, Checkbox, Document, starting_in};
use crate::node::attribute::Type::{Flag, Number, OneOf, Text};
use crate::node::attribute::{Cost, attribute};
use crate::node::subject::{Node, Subject};
use crate::text::PublicName;

const DEPTH: &str = "1 in the outermost list";

#[rustfmt::skip]
pub const LINE: Table = ("A line that shows something. A line of code is selected only `inside` a `code-block` or a `release-note`, or by their `has`.", &[
    attribute("index", Number, "its place among such lines, from 1", |_, n| (n.index + 1).into()),
    attribute("heading", Flag, "it starts a section",
        |s, n| (!starting_in(&s.description.sections, s.line(n).span, |section| section.span).is_empty()).into()),
    attribute("value", Text, "`text`, in which code spans show their content", |s, n| s.shown(s.line(n).span)).repeating_text(),
            attribute("quoted", Flag, "it is in a block quote", |s, n| s.line(n).quoted.into()),
]);

#[rustfmt::skip]
pub const ITEM: Table = ("A list item with its wrapped lines. It holds its sub-items.", &[
    attribute("depth", Number, DEPTH, |s, n| document(s).items[n.index].depth.into()),
    attribute("value", Text, "`text`, in which code spans show their content", |s, n| s.shown(document(s).items[n.index].span)),
]);

#[rustfmt::skip]
pub const CHECKBOX: Table = ("A checkbox and its text. It holds its sub-items.", &[
    attribute("depth", Number, DEPTH, |s, n| checkbox(s, n).depth.into()),
    attribute("checked", Flag, "it is ticked, or was meant to be", |s, n| checkbox(s, n).checked.into()),
    attribute("struck", Flag, "its text is struck through, or its box is waived", |s, n| checkbox(s, n).struck.into()),
    attribute("form", OneOf(BoxForm::NAMES), "`- [x]`; `- \\[x]`; `[x]` with no bullet; `- [ x]` and the like; `- [-]` or `- [N/A]`", |s, n| checkbox(s, n).form.name().into()),
    attribute("mark", Text, "the brackets as GitHub wants them: `[x]` or `[ ]`", |s, n| if checkbox(s, n).checked { "[x]" } else { "[ ]" }.into()),
]);

#[rustfmt::skip]
pub const COMMENT: Table = ("An HTML comment. `text` is what it hides.", &[
    attribute("answer", Flag, "it holds a statement that the template lacks, and not just another wording of a prompt",
        |s, n| s.description.hides_an_answer(&document(s).comments[n.index]).into()).costs(Cost::Scan),
    attribute("closed", Flag, "it has its `-->`", |s, n| document(s).comments[n.index].closed.into()),
]);

#[rustfmt::skip]
pub const LINK: Table = ("A link with text of its own. A bare address is prose.", &[
    attribute("url", Text, "its address", |s, n| document(s).links[n.index].url.as_str().into()),
]);

#[rustfmt::skip]
pub const IMAGE: Table = ("An image, in Markdown or HTML.", &[
    attribute("url", Text, "its address", |s, n| document(s).images[n.index].url.as_str().into()),
    attribute("alt", Text, "its alternative text", |s, n| s.raw(document(s).images[n.index].label.trimmed(document(s).source()))),
]);

#[rustfmt::skip]
pub const CODE_BLOCK: Table = ("A fenced or indented block. `text` is its content.", &[
    attribute("tag", Text, "what follows the opening fence", |s, n| s.raw(document(s).blocks[n.index].tag)),
    attribute("closed", Flag, "it has its closing fence", |s, n| document(s).blocks[n.index].closed.into()),
]);

fn document<'a>(subject: &Subject<'a>) -> &'a Document<'a> {
    &subject.description.document
}

fn checkbox<'a>(subject: &Subject<'a>, node: Node) -> &'a Checkbox {
    &document(subject).checkboxes[node.index]
}
