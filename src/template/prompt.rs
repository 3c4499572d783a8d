//! What each section of a template asks for, and whether the author may leave it empty.

use super::guidance::{self, Guidance, Sentence};
use super::{Head, is_note_tag, placeholder};
use crate::markdown::{Line, Page, Style, fingerprint, words_of};
use crate::mistake::Mistake;
use crate::span::Span;
use crate::vocabulary::{
    CATCH_ALL, CHECKLIST, CHOOSE_ANY, CHOOSE_ONE, CONDITION, DESCRIPTION, FILLER, ISSUE, OPTIONAL, Plain, REQUEST,
    REQUIRED, STATEMENT, TOPIC, WAIVER,
};

const DIRECTIVES: [&str; 5] = ["required", "optional", "all", "any", "one"];
const CATCH_ALL_REASON: &str = "its heading is a catch-all";

#[derive(Clone, Debug, Default)]
pub struct Prompt {
    pub name: String,
    /// What other spellings of the name have in common with it.
    pub key: u64,
    pub level: u8,
    pub parent: Option<usize>,
    pub asks: Asks,
    pub need: Need,
    pub choose: Option<Choose>,
    /// `choose` comes from a directive or config, not from the guidance.
    pub declared: bool,
    /// The first sentence of the guidance.
    pub guidance: String,
    /// The fingerprints of the options in a list that the author is to prune.
    pub choices: Vec<u64>,
    /// Prose above the first heading answers it.
    pub takes_preamble: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Asks {
    #[default]
    Text,
    Issue,
    Command,
    Ticks,
    ReleaseNote,
    Nothing,
}

impl Asks {
    /// Whether the author is to type something below the heading.
    pub fn wants_words(self) -> bool {
        matches!(self, Self::Text | Self::Issue | Self::Command)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Need {
    /// It may be empty, for this reason.
    Optional(&'static str),
    /// It may be deleted, but not left empty.
    #[default]
    Expected,
    /// It must be there.
    Required,
}

/// How many boxes of a checklist are to be ticked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Choose {
    All,
    Any,
    One,
}

impl Prompt {
    /// What a heading asks for when no template explains it.
    pub fn from_heading(page: &Page<'_>, head: &Head) -> Self {
        let heading = Plain::new(&page.shown(Span::new(head.label.name.start, head.label.rest.start)));
        Self::new(page, head, &Guidance { heading, ..Guidance::default() })
    }

    pub fn is_optional(&self) -> bool {
        matches!(self.need, Need::Optional(_))
    }

    pub fn require(&mut self) {
        self.need = Need::Required;
        if self.asks == Asks::Nothing {
            self.asks = Asks::Text;
        }
    }

    pub fn declare(&mut self, choose: Choose) {
        (self.asks, self.choose, self.declared) = (Asks::Ticks, Some(choose), true);
    }

    fn new(page: &Page<'_>, head: &Head, guidance: &Guidance) -> Self {
        let spoken = page.spoken(head.label.name);
        let name =
            Plain::new(without_hints(&spoken).trim_start_matches(|c: char| !c.is_alphabetic() || c.is_numeric()));
        let is_question = spoken.contains(['?', '？']);
        let choices = choices(page, guidance.below);
        let asks = asks(page, head, &name, is_question || !choices.is_empty(), guidance);
        let takes_preamble = asks == Asks::Text && DESCRIPTION.is_in(&name) && !TOPIC.is_in(&name);
        Self {
            key: page.key(head.label.name),
            level: head.label.style.level(),
            asks,
            need: optional_because(&name, is_question || takes_preamble, asks, guidance)
                .map_or(Need::Expected, Need::Optional),
            choose: (asks == Asks::Ticks).then(|| stated_choice(guidance)).flatten(),
            guidance: guidance
                .sentences
                .first()
                .filter(|first| first.plain.word_count() > 2)
                .map(|first| first.text.clone())
                .unwrap_or_default(),
            name: spoken,
            choices,
            takes_preamble,
            ..Self::default()
        }
    }

    fn obey(&mut self, page: &Page<'_>, directive: Span) -> Result<(), Mistake> {
        let mut words = Vec::new();
        words_of(page.raw(directive), directive.start, |word| words.push(word.span));
        for word in words {
            match page.raw(word).to_ascii_lowercase().as_str() {
                "required" => self.require(),
                "optional" => self.need = Need::Optional("a directive says so"),
                "all" => self.declare(Choose::All),
                "any" => self.declare(Choose::Any),
                "one" => self.declare(Choose::One),
                other => return Err(Mistake::unknown("directive", other, DIRECTIVES).at(page.normal.original(word))),
            }
        }
        Ok(())
    }
}

pub(super) fn read_all(page: &Page<'_>, heads: &[Head]) -> Result<Vec<Prompt>, Mistake> {
    let starts: Vec<usize> = heads.iter().map(|head| guidance::start(page, head)).chain([page.whole().end]).collect();
    let preamble = page.comments_in(Span::new(0, starts[0]));
    if let Some(stray) = preamble.iter().find(|comment| guidance::directive(page, comment.inner).is_some()) {
        let mistake =
            Mistake::new("this directive is not in a section").help("move it under the heading that it is about");
        return Err(mistake.at(page.normal.original(stray.span)));
    }
    let (mut prompts, mut open, mut bare) = (Vec::<Prompt>::new(), Vec::<usize>::new(), Vec::new());
    for (index, head) in heads.iter().enumerate() {
        let guidance = Guidance::read(page, head, Span::new(starts[index], starts[index + 1]));
        let mut prompt = Prompt::new(page, head, &guidance);
        // A `<summary>` ends the section before it, unless that section has nothing else in it.
        let ends_all = head.label.style == Style::Summary && (prompt.asks != Asks::Text || bare.last() != Some(&true));
        open.retain(|&outer| prompts[outer].level < prompt.level);
        let sits_in_optional = open.last().is_some_and(|&outer| prompts[outer].is_optional());
        open.retain(|_| !ends_all);
        prompt.parent = open.last().copied();
        if sits_in_optional && !prompt.is_optional() && !REQUIRED.is_in(&guidance.heading) {
            prompt.need = Need::Optional("it sits in an optional section");
        }
        guidance.directives.iter().try_for_each(|&directive| prompt.obey(page, directive))?;
        bare.push(guidance.sentences.is_empty() && page.content(guidance.below).is_empty());
        open.push(index);
        prompts.push(prompt);
    }
    settle_groups(&mut prompts, &bare);
    settle_description(&mut prompts);
    Ok(prompts)
}

/// A heading that only groups other sections asks for no more than they do.
fn settle_groups(prompts: &mut [Prompt], bare: &[bool]) {
    let mut children_ask: Vec<Option<bool>> = vec![None; prompts.len()];
    for index in (0..prompts.len()).rev() {
        let prompt = &mut prompts[index];
        if children_ask[index] == Some(false) && bare[index] && prompt.need == Need::Expected && !prompt.takes_preamble
        {
            prompt.asks = Asks::Nothing;
        }
        let asks = !prompt.is_optional() && prompt.asks.wants_words();
        if let Some(parent) = prompt.parent {
            *children_ask[parent].get_or_insert(false) |= asks;
        }
    }
}

/// Leaves `takes_preamble` on the first section that asks for a description.
fn settle_description(prompts: &mut [Prompt]) {
    let mut prose = prompts.iter_mut().filter(|prompt| prompt.asks == Asks::Text);
    if let (Some(only), None) = (prose.next(), prose.next())
        && only.need == Need::Optional(CATCH_ALL_REASON)
    {
        only.need = Need::Expected;
    }
    let is_open = |prompt: &Prompt| prompt.asks == Asks::Text && !prompt.is_optional();
    let named = prompts.iter().position(|prompt| is_open(prompt) && prompt.takes_preamble);
    let first = named.or_else(|| {
        prompts.iter().position(|prompt| {
            is_open(prompt) && prompt.level < Style::Plain.level() && !TOPIC.is_in(&Plain::new(&prompt.name))
        })
    });
    for (index, prompt) in prompts.iter_mut().enumerate() {
        prompt.takes_preamble = Some(index) == first;
    }
}

fn asks(page: &Page<'_>, head: &Head, name: &Plain, invites: bool, guidance: &Guidance) -> Asks {
    let lines = page.lines_in(guidance.below);
    let has_box =
        |line: &Line| line.boxed || page.raw(line.content).trim_start_matches(['-', '*', ' ']).starts_with("[ ]");
    if page.blocks_in(guidance.below).iter().any(|block| is_note_tag(page.raw(block.tag))) {
        Asks::ReleaseNote
    } else if lines.iter().any(has_box) || CHECKLIST.is_in(name) {
        Asks::Ticks
    } else if page.raw(guidance.below).contains("/kind ")
        && !DESCRIPTION.is_in(&Plain::new(name.as_str().trim_start_matches("what")))
    {
        Asks::Command
    } else if name.is_made_of(&ISSUE, &[&FILLER, &CATCH_ALL]) && !matches!(name.as_str(), "fix" | "the fix") {
        Asks::Issue
    } else if head.label.style == Style::Summary && !page.raw(guidance.below).contains("</details") {
        // It only folds the sections that follow.
        Asks::Nothing
    } else if !invites && is_statement(page, head, name, guidance) {
        Asks::Nothing
    } else {
        Asks::Text
    }
}

/// Whether the section is there to be read, such as a licence statement.
fn is_statement(page: &Page<'_>, head: &Head, name: &Plain, guidance: &Guidance) -> bool {
    if [&DESCRIPTION, &REQUEST, &TOPIC].iter().any(|asking| asking.is_in(name)) {
        return false;
    }
    let requests = |sentence: &Sentence| sentence.hidden || sentence.is_question() || REQUEST.is_in(&sentence.plain);
    let has_slot = || {
        let lines = page.lines_in(guidance.below).iter().map(|line| line.span);
        lines
            .chain([head.label.rest])
            .any(|line| !placeholder::find(page, line).is_empty() || page.raw(page.content(line)).ends_with([':', '#']))
    };
    // A thank-you or a licence line below the last heading is the template's footer.
    let is_own_statement = |sentence: &Sentence| sentence.plain.word_count() >= 8 && !STATEMENT.is_in(&sentence.plain);
    let says_something = !page.words_in(head.label.rest).is_empty() || guidance.sentences.iter().any(is_own_statement);
    let is_title = matches!(name.as_str(), "pull request" | "pr");
    is_title || STATEMENT.is_in(name) || says_something && !guidance.sentences.iter().any(requests) && !has_slot()
}

/// `is_direct` is for a heading that wants an answer even when the guidance begins with "if".
fn optional_because(name: &Plain, is_direct: bool, asks: Asks, guidance: &Guidance) -> Option<&'static str> {
    let Guidance { heading, sentences, .. } = guidance;
    if OPTIONAL.is_in(heading) || WAIVER.is_in(heading) {
        return Some("its heading says so");
    }
    if CONDITION.starts(name) || CONDITION.is_in(heading) && !CONDITION.is_in(name) {
        return Some("its heading is conditional");
    }
    if REQUIRED.is_in(heading) && !REQUIRED.is_in(name) {
        return None;
    }
    let says_optional = |(index, sentence): (usize, &Sentence)| {
        let text = &sentence.plain;
        let is_all_about_it = text.word_count() <= 3 || index == 0 && !is_direct && !text.as_str().contains(" and ");
        let is_waived = WAIVER.is_in(text)
            && !["do not ", "don t ", "never "].iter().any(|not| text.as_str().contains(not) && !CONDITION.is_in(text));
        let is_of_section = index == 0 || !is_direct || text.as_str().contains("section") || !text.as_str().is_ascii();
        is_waived && is_of_section || index == 0 && OPTIONAL.starts(text) || is_all_about_it && OPTIONAL.is_in(text)
    };
    if sentences.iter().enumerate().any(says_optional) {
        return Some("its guidance says so");
    }
    let insists = |sentence: &Sentence| {
        REQUIRED.is_in(&sentence.plain)
            && !sentence.is_question()
            && !CONDITION.is_in(&sentence.plain)
            && !OPTIONAL.is_in(&sentence.plain)
            // "List any steps that are required" requires nothing.
            && !sentence.plain.as_str().split(' ').any(|word| word.starts_with("any"))
    };
    let has_other_case = |sentence: &Sentence| {
        ["n a", "none", "otherwise", "if no", "if not"]
            .iter()
            .any(|words| format!(" {} ", sentence.plain.as_str()).contains(&format!(" {words} ")))
    };
    if sentences.iter().any(insists) {
        None
    } else if asks == Asks::Issue {
        Some("not every change has an issue")
    } else if is_catch_all(name) {
        Some(CATCH_ALL_REASON)
    } else if !is_direct
        && sentences.first().is_some_and(|first| CONDITION.starts(&first.plain))
        && !sentences.iter().any(has_other_case)
    {
        Some("its guidance is conditional")
    } else {
        None
    }
}

/// `Screenshots`, `Notes for the reviewer`, and a name such as `Additional tests` that only adds.
fn is_catch_all(name: &Plain) -> bool {
    let adds = ["additional ", "other ", "any other ", "anything ", "special note", "notes for ", "notes to "]
        .iter()
        .any(|start| name.as_str().starts_with(start));
    adds || name.is_made_of(&CATCH_ALL, &[&FILLER, &ISSUE])
}

fn stated_choice(guidance: &Guidance) -> Option<Choose> {
    let unconditional =
        guidance.sentences.iter().map(|sentence| &sentence.plain).filter(|text| !CONDITION.starts(text));
    [&guidance.heading].into_iter().chain(unconditional).find_map(|text| {
        let any = CHOOSE_ANY.is_in(text) || text.as_str().ends_with("at least one");
        if any { Some(Choose::Any) } else { CHOOSE_ONE.is_in(text).then_some(Choose::One) }
    })
}

/// The options of a list in which each item is a name, not an instruction or a question.
fn choices(page: &Page<'_>, below: Span) -> Vec<u64> {
    let items: Vec<&Line> =
        page.lines_in(below).iter().filter(|line| line.bulleted && !line.boxed && !line.is_blank()).collect();
    let is_option = |line: &&&Line| {
        let text = page.shown(line.content);
        let name = Plain::new(&without_hints(&text));
        name.word_count() <= 8
            && !text.ends_with(['?', ':', '.'])
            && !text.contains('#')
            && !REQUEST.starts(&name)
            && placeholder::find(page, line.span).is_empty()
    };
    let options: Vec<u64> =
        items.iter().filter(is_option).map(|line| fingerprint(&page.words[line.words.clone()])).collect();
    if options.len() >= 2 && 2 * options.len() > items.len() { options } else { Vec::new() }
}

fn without_hints(name: &str) -> String {
    let mut depth = 0_usize;
    let outside = |c: &char| {
        depth += usize::from(matches!(c, '(' | '（'));
        let is_outside = depth == 0;
        depth = depth.saturating_sub(usize::from(matches!(c, ')' | '）')));
        is_outside
    };
    name.chars().filter(outside).collect()
}
