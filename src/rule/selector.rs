//! The compiled form of selectors, which pick nodes, and of matchers, which test one attribute.

use std::ops::RangeInclusive;

use globset::GlobSet;
use strum::{EnumString, IntoStaticStr, VariantNames};

use super::pattern::Pattern;
use crate::language::{NormalizedText, Phrases};
use crate::node::{Attribute, Kind};

pub(super) type Count = RangeInclusive<usize>;

/// The nodes that pass any one of its branches. Most selectors have one branch.
pub(super) struct Selector {
    /// Tells it from the rule's other selectors, so that its nodes are found once.
    pub id: usize,
    pub branches: Vec<Branch>,
}

pub(super) struct Branch {
    pub kind: Kind,
    pub tests: Vec<Test>,
}

pub(super) enum Test {
    Attribute(&'static Attribute, Matcher),
    Inside(Selector),
    Has(Selector, Count),
    After(Selector),
    Before(Selector),
    Not(Vec<Test>),
    Any(Vec<Vec<Test>>),
}

impl Branch {
    /// The tests of the node's own attributes.
    pub fn matchers(&self) -> impl Iterator<Item = (&'static Attribute, &Matcher)> {
        self.tests.iter().filter_map(|test| match test {
            Test::Attribute(attribute, matcher) => Some((*attribute, matcher)),
            _ => None,
        })
    }
}

impl Test {
    pub fn cost(&self) -> u8 {
        let most = |tests: &Vec<Self>| tests.iter().map(Self::cost).max().unwrap_or(0);
        match self {
            Self::Attribute(attribute, matcher) => attribute.cost as u8 + matcher.cost(),
            Self::Inside(_) | Self::Has(..) | Self::After(_) | Self::Before(_) => 2,
            Self::Not(tests) => most(tests),
            Self::Any(branches) => branches.iter().map(most).max().unwrap_or(0),
        }
    }
}

impl Selector {
    /// The attribute of this name, if every branch's nodes have it.
    pub fn attribute(&self, name: &str) -> Option<&'static str> {
        let mut found = self.branches.iter().map(|branch| branch.kind.attribute(name).map(|attribute| attribute.name));
        found.next()?.filter(|_| found.all(|attribute| attribute.is_some()))
    }

    pub fn attribute_names(&self) -> impl Iterator<Item = &'static str> {
        let first = self.branches.iter().take(1).flat_map(|branch| branch.kind.attributes());
        first.map(|attribute| attribute.name).filter(|name| self.attribute(name).is_some())
    }

    pub fn captures(&self) -> impl Iterator<Item = &str> {
        let matchers = self.branches.iter().flat_map(Branch::matchers);
        matchers.filter_map(|(_, matcher)| matcher.regex()).flat_map(|(pattern, _)| pattern.captures())
    }

    pub fn refuses_a_list(&self) -> bool {
        self.branches.iter().flat_map(Branch::matchers).any(|(_, matcher)| {
            let captures = matcher.regex().map_or(&[][..], |(_, captures)| captures);
            matcher.refused_list().is_some() || captures.iter().any(|(_, matcher)| matcher.refused_list().is_some())
        })
    }
}

pub(super) enum Matcher {
    Flag(bool),
    Numbers(Vec<u64>),
    Min(u64),
    Max(u64),
    /// Any of these strings, whole and in any case.
    Is(Vec<String>),
    /// The same for the name of a section or a field, with each string's key.
    Named(Vec<String>, Vec<u64>),
    /// The strings are folded.
    Holds(Where, Vec<String>),
    /// A phrase of this list of `rules/language/`.
    Phrase(Phrases, PhrasePlace),
    Glob(GlobSet),
    Regex(Pattern, Vec<(String, Matcher)>),
    In(Box<Selector>, &'static str),
    Not(Box<Matcher>),
    All(Vec<Matcher>),
}

#[derive(Clone, Copy)]
pub(super) enum Where {
    Anywhere,
    Start,
    End,
}

/// Where in a text a phrase must stand.
#[derive(Clone, Copy, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum PhrasePlace {
    Anywhere,
    Start,
    /// Before a comma, a full stop or the like, or at the very end.
    ClauseEnd,
    /// It is all that stands between two such marks.
    Clause,
}

impl PhrasePlace {
    pub fn has(self, text: &NormalizedText, list: Phrases) -> bool {
        text.spans_of(list).any(|span| match self {
            Self::Anywhere => true,
            Self::Start => span.start == 0,
            Self::ClauseEnd => text.ends_clause(span.end),
            Self::Clause => text.starts_clause(span.start) && text.ends_clause(span.end),
        })
    }
}

impl Matcher {
    /// Cheap tests run first, so that a pattern is compiled, or an issue fetched, only when needed.
    pub fn cost(&self) -> u8 {
        match self {
            Self::Flag(_) | Self::Numbers(_) | Self::Min(_) | Self::Max(_) => 0,
            Self::Is(_) | Self::Named(..) => 1,
            Self::Holds(..) | Self::Glob(_) | Self::In(..) => 2,
            Self::Phrase(..) => 3,
            Self::Regex(..) => 4,
            Self::Not(inner) => inner.cost(),
            Self::All(all) => all.iter().map(Self::cost).max().unwrap_or(0),
        }
    }

    /// The regex that narrows a finding, and the tests of its captures.
    pub fn regex(&self) -> Option<(&Pattern, &[(String, Matcher)])> {
        match self {
            Self::Regex(pattern, captures) => Some((pattern, captures)),
            Self::All(all) => all.iter().find_map(Self::regex),
            _ => None,
        }
    }

    /// The list that a value had to be outside of.
    pub fn refused_list(&self) -> Option<&Self> {
        match self {
            Self::Not(list) if matches!(**list, Self::Is(_) | Self::Named(..) | Self::In(..)) => Some(list),
            Self::All(all) => all.iter().find_map(Self::refused_list),
            _ => None,
        }
    }
}
