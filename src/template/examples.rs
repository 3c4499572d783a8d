//! Runs the examples of `rules/cues.toml`. Each is a template, and a statement that must be true of its reading.

use super::cue::Cues;
use super::sentences::ROWS;
use super::{Holds, Template, outline, regions};
use crate::language::Languages;
use crate::markdown::Document;
use crate::text::PublicName;

/// All that an example may state.
fn reading(cues: Cues, text: &str) -> Vec<String> {
    let template = Template::read_by(cues, "template.md", Document::parse(text).unwrap()).unwrap();
    let mut facts: Vec<String> = template.requirements.iter().map(|demand| template.describe(demand)).collect();
    for section in &template.sections {
        let holds = section.holds.map(|holds| {
            if holds == Holds::Description { "holds the description" } else { "holds the release note" }.to_owned()
        });
        let about = section.about.map(|about| format!("is about {}", about.name()));
        let prompt = section.has_own_prompt.then(|| "has a prompt of its own".to_owned());
        let always = [format!("asks for {}", section.asks.name()), format!("is {}", section.need.name())];
        facts.extend(
            always.into_iter().chain(holds).chain(about).chain(prompt).map(|fact| format!("{} {fact}", section.name)),
        );
    }
    facts
}

#[test]
fn each_example_is_read_as_it_states() {
    let examples = Cues::ALL.0.iter().flat_map(|cue| cue.examples).chain(ROWS.iter().flat_map(|row| row.examples));
    let read = examples.map(|(text, stated)| (text, stated, reading(Cues::ALL, text)));
    let wrong: Vec<_> = read.filter(|(_, stated, facts)| !facts.iter().any(|fact| fact == *stated)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn what_a_cues_example_states_is_that_cues_doing() {
    let mut idle = Vec::new();
    for cue in Cues::ALL.0 {
        let others = Cues(Cues::ALL.0.iter().copied().filter(|other| other.id != cue.id).collect::<Vec<_>>().leak());
        idle.extend(
            cue.examples
                .iter()
                .filter(|(text, stated)| reading(others, text).iter().any(|fact| fact == stated))
                .map(|example| (cue.id, example)),
        );
    }
    assert!(idle.is_empty(), "{idle:#?}");
}

#[test]
fn each_row_fits_a_sentence_of_each_of_its_examples() {
    let fits = |id: &str, text: &str| {
        let mut document = Document::parse(text).unwrap();
        document.languages = Languages::of(text);
        let regions = regions(&document, &outline::heads(&document));
        regions
            .iter()
            .flat_map(|(_, sentences)| sentences)
            .flat_map(|sentence| &sentence.readings)
            .any(|reading| reading.cue == id)
    };
    let examples = ROWS.iter().flat_map(|row| row.examples.iter().map(|(text, _)| (row.id, text)));
    assert_eq!(examples.filter(|(id, text)| !fits(id, text)).collect::<Vec<_>>(), []);
}
