//! A requirement: one thing that a template, a directive or config asks of a pull request.

use schemars::JsonSchema;
use serde::Deserialize;
use strum::{IntoStaticStr, VariantArray, VariantNames};

use super::ask::Choose;
use super::evidence::Evidence;
use crate::text::level::Level;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requirement {
    pub target: Target,
    /// It applies only while this holds.
    pub trigger: Option<Trigger>,
    pub evidence: Evidence,
    /// The index of the template's line that makes it a demand, or else of the line that it is about.
    pub line: usize,
    /// Its level where the thing is there, but blank or unticked.
    pub unmet: Level,
    /// Its level where the thing was deleted.
    pub absent: Level,
    /// What a row of config tells the author.
    pub help: Option<String>,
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
    /// A row's `min-words` or `matches`.
    Text,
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
    /// An answer under a heading of the author's own, where there is no template. This index is into the description's sections.
    Heading(usize),
    /// A box's answer is a tick, and its words fill the blank at its end. `may_waive` accepts a strike or `N/A` for a tick.
    Box {
        index: usize,
        wants: Wants,
        may_waive: bool,
    },
    /// With no `boxes`, those that the description has in the section count.
    Choice {
        section: Option<usize>,
        boxes: Vec<usize>,
        choose: Choose,
    },
    /// With `or_ticket`, a ticket of another tracker will do too.
    Issue {
        may_disclaim: bool,
        or_ticket: bool,
    },
    /// A title in the form of Conventional Commits.
    Title,
    Screenshot {
        section: Option<usize>,
        may_excuse: bool,
    },
    /// That the answer to a section, or else the whole description, pass a test.
    Text {
        section: Option<usize>,
        test: TextTest,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextTest {
    MinWords(usize),
    /// An index into the template's patterns.
    Matches(usize),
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
    /// The pull request has this label, or lacks it.
    Label {
        name: String,
        has_it: bool,
    },
    /// A file changed that is in this folder, or one that is not.
    Folder {
        path: String,
        is_inside: bool,
    },
    /// The `when` of config, as an index into the policy's conditions.
    Config(usize),
}

impl Requirement {
    /// It is an error until `Template::set_levels` says otherwise, which that never does of a declared one.
    pub fn new(target: Target, trigger: Option<Trigger>, evidence: Evidence, line: usize) -> Self {
        Self { target, trigger, evidence, line, unmet: Level::Error, absent: Level::Error, help: None }
    }

    /// Whether something says outright that it must be met. Any other is a question that a section merely asks.
    pub fn is_demand(&self) -> bool {
        self.is_declared() || matches!(self.evidence, Evidence::Sentence { .. } | Evidence::Opposites)
    }

    /// What it wants of a section or a box. A tick is a box's answer.
    pub fn wants(&self) -> Option<Wants> {
        match self.target {
            Target::Section { wants, .. } | Target::Box { wants, .. } => Some(wants),
            Target::Heading(_) => Some(Wants::Answer),
            _ => None,
        }
    }

    pub fn kind(&self) -> DemandKind {
        match self.target {
            Target::Template => DemandKind::Template,
            Target::Section { .. } | Target::Heading(_) => DemandKind::Section,
            Target::Box { .. } => DemandKind::Box,
            Target::Choice { .. } => DemandKind::Choice,
            Target::Issue { .. } => DemandKind::Issue,
            Target::Title => DemandKind::Title,
            Target::Screenshot { .. } => DemandKind::Screenshot,
            Target::Text { .. } => DemandKind::Text,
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
