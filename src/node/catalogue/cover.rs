//! Whether this pull request makes a section's question needless.

use strum::{IntoStaticStr, VariantNames};

use crate::facts::{ChangeKind, UnknownFact};
use crate::node::attribute::Type::{OneOf, Text};
use crate::node::attribute::{Attribute, Cost, attribute};
use crate::node::kind::Kind;
use crate::node::subject::{Node, Subject};
use crate::template::About;
use crate::text::PublicName;

#[derive(Clone, Copy, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
enum Cover {
    No,
    AnotherAnswer,
    Revert,
    Backport,
    NoCode,
}

pub const COVERED: Attribute = attribute(
    "covered",
    OneOf(Cover::NAMES),
    "why its question may be needless here: what, why and how are one question, and some changes need no test plan; always `no` for a section that is declared or demanded",
    |s, n| cover(s, n).name().into(),
)
.costs(Cost::Scan);

pub const COVERED_BECAUSE: Attribute =
    attribute("covered-because", Text, "the same, as words to follow \"because\"", |s, n| {
        match cover(s, n) {
            Cover::No => "",
            Cover::AnotherAnswer => "the description says elsewhere what changed or why",
            Cover::Revert => "this is a revert",
            Cover::Backport => "this is a backport",
            Cover::NoCode => "this changes only docs, CI, settings, dependency versions or tests",
        }
        .into()
    })
    .repeating_text();

impl Subject<'_> {
    /// A fact that could not be read, and that might have covered this node's question.
    pub fn unread_cover(&self, node: Node) -> Option<UnknownFact> {
        let is_section = matches!(node.kind, Kind::Section | Kind::TemplateSection);
        let may_be_covered = || {
            let asked = self.template_section(node);
            asked.about == Some(About::Testing)
                && !asked.is_declared()
                && !self.is_demanded(node)
                && self.change_kind() == ChangeKind::Other
        };
        (is_section && self.pull_request.is_unread(UnknownFact::Files) && may_be_covered())
            .then_some(UnknownFact::Files)
    }
}

fn cover(subject: &Subject<'_>, node: Node) -> Cover {
    let asked = subject.template_section(node);
    match asked.about {
        _ if asked.is_declared() || subject.is_demanded(node) => Cover::No,
        Some(About::Change) if subject.description.explains_change() => Cover::AnotherAnswer,
        Some(About::Testing) => match subject.change_kind() {
            ChangeKind::Revert => Cover::Revert,
            ChangeKind::Backport => Cover::Backport,
            ChangeKind::NoCode => Cover::NoCode,
            ChangeKind::Other => Cover::No,
        },
        _ => Cover::No,
    }
}
