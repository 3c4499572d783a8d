//! The line with which a cherry pick names its parents: `Cherry pick of #1 #2 on release-1.10.`

use crate::description::references::{self, Reference};
use crate::language::{CONJUNCTION, Languages, NormalizedText};
use crate::markdown::{ByteKind, Document};
use crate::text::span::Span;

const OPENING: &str = "Cherry pick of ";

pub struct CherryPick {
    pub span: Span,
    pub branch: Span,
    pub parents: Vec<Reference>,
}

impl CherryPick {
    pub fn picks(&self) -> String {
        list(self.parents.iter().map(|parent| parent.number).collect())
    }
}

pub fn find(document: &Document<'_>, references: &[Reference]) -> Option<CherryPick> {
    let mut starts =
        references.iter().filter_map(|first| Some(document.source()[..first.span.start].strip_suffix(OPENING)?.len()));
    starts.find_map(|start| {
        let line = document.line_at(start).content;
        let text = document.raw(Span::new(start, line.end));
        let on = text.as_bytes().windows(4).take(2_000).position(|window| window == b" on ")?;
        let parents = references::within(references, Span::new(start, start + on));
        let branch = text[on + 4..].split(' ').next()?.trim_end_matches('.');
        let branch = Span::new(start + on + 4, start + on + 4 + branch.len());
        (!parents.is_empty() && document.byte_kind(start) == ByteKind::Prose).then(|| CherryPick {
            span: Span::new(start, branch.end),
            branch,
            parents: parents.to_vec(),
        })
    })
}

/// The parents in a title such as `Automated cherry pick of #1: Fix it #2: Test it`.
pub fn picks_in_title(title: &str) -> String {
    let title = title.to_lowercase().replace("cherry-pick", "cherry pick");
    let Some((_, named)) = title.split_once("cherry pick of ") else { return String::new() };
    let mut in_list = true;
    let number = |word: &str| {
        let number = word.trim_end_matches([':', ',']).strip_prefix('#').and_then(|digits| digits.parse().ok());
        let counts = in_list || word.ends_with(':');
        in_list &= (number.is_some() || CONJUNCTION.is(&NormalizedText::new(word, Languages::ENGLISH)))
            && !word.ends_with(':');
        number.filter(|_| counts)
    };
    list(named.split_whitespace().filter_map(number).collect())
}

fn list(mut numbers: Vec<u64>) -> String {
    numbers.sort_unstable();
    numbers.dedup();
    numbers.iter().map(|number| format!("#{number}")).collect::<Vec<_>>().join(" ")
}
