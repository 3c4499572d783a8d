//! A requirement: one thing that a template, a directive or config asks of a pull request.

use schemars::JsonSchema;
use serde::Deserialize;
use strum::{IntoStaticStr, VariantArray, VariantNames};

use super::ask::Choose;
use super::evidence::Evidence;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requirement {
    pub target: Target,
    /// It applies only while this holds.
    pub trigger: Option<Trigger>,
    pub evidence: Evidence,
    /// The index of the template's line that makes it a demand, or else of the line that it is about.
    pub line: usize,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Deserialize,
    JsonSchema,
    IntoStaticStr,
    VariantNames,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum DemandKind {
    Template,
    Section,
    Box,
    Choice,
    Issue,
    Title,
    Screenshot,
}

/// An index is into the template's sections or its boxes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// That the template be used.
    Template,
    Section {
        index: usize,
        wants: Wants,
    },
    /// With `wants_tick` false, the box only has to stay. `may_waive` accepts a strike or `N/A` for a tick.
    Box {
        index: usize,
        wants_tick: bool,
        may_waive: bool,
    },
    /// With no `boxes`, those that the description has in the section count.
    Choice {
        section: Option<usize>,
        boxes: Vec<usize>,
        choose: Choose,
    },
    Issue {
        may_disclaim: bool,
    },
    /// A title in the form of Conventional Commits.
    Title,
    Screenshot {
        section: Option<usize>,
        may_excuse: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Wants {
    /// That it stay.
    Presence,
    /// Any answer, a tick included.
    Answer,
    /// Words of the author's, beyond a bare "yes".
    Words,
}

/// A condition that prlint can see.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Trigger {
    Ticked(usize),
    /// This section is answered with yes.
    Yes(usize),
    Label(String),
    /// A file in this folder changed.
    Folder(String),
    /// The `when` of config, as an index into the policy's conditions.
    Config(usize),
}

impl Requirement {
    pub fn kind(&self) -> DemandKind {
        match self.target {
            Target::Template => DemandKind::Template,
            Target::Section { .. } => DemandKind::Section,
            Target::Box { .. } => DemandKind::Box,
            Target::Choice { .. } => DemandKind::Choice,
            Target::Issue { .. } => DemandKind::Issue,
            Target::Title => DemandKind::Title,
            Target::Screenshot { .. } => DemandKind::Screenshot,
        }
    }

    /// Whether a maintainer wrote it for prlint, so that nothing was inferred.
    pub fn is_declared(&self) -> bool {
        self.evidence.is_declared()
    }

    /// The boxes that it is about.
    pub fn boxes(&self) -> &[usize] {
        match &self.target {
            Target::Box { index, .. } => std::slice::from_ref(index),
            Target::Choice { boxes, .. } => boxes,
            _ => &[],
        }
    }
}
