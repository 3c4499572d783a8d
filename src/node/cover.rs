//! Whether this pull request makes a section's question needless.

use strum::{IntoStaticStr, VariantNames};

use super::subject::Subject;
use crate::facts::ChangeKind;
use crate::template::{About, TemplateSection};

#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Cover {
    No,
    AnotherAnswer,
    Revert,
    Backport,
    NoCode,
}

impl Cover {
    /// As words to follow "because".
    pub fn reason(self) -> &'static str {
        match self {
            Self::No => "",
            Self::AnotherAnswer => "the description says elsewhere what changed or why",
            Self::Revert => "this is a revert",
            Self::Backport => "this is a backport",
            Self::NoCode => "this changes only docs, CI, settings, dependency versions or tests",
        }
    }
}

impl Subject<'_> {
    /// `index` is the section's among the template's, if it is one of those.
    pub(super) fn cover(&self, section: &TemplateSection, index: Option<usize>) -> Cover {
        match section.about {
            _ if section.is_declared() || self.is_demanded(index) => Cover::No,
            Some(About::Change) if self.description.explains_change() => Cover::AnotherAnswer,
            Some(About::Testing) => match self.change_kind() {
                ChangeKind::Revert => Cover::Revert,
                ChangeKind::Backport => Cover::Backport,
                ChangeKind::NoCode => Cover::NoCode,
                ChangeKind::Other => Cover::No,
            },
            _ => Cover::No,
        }
    }
}
