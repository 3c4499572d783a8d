//! A first title and description for a branch, made of its commit messages.

use super::reverts::{self, Change};
use crate::description::is_ai_trailer;
use crate::facts::ConventionalTitle;
use crate::language::{
    LITTLE_WORD, Languages, NEEDS_NO_TEST, NormalizedText, SUPPORTING_TYPE, TRAILER, UPKEEP, UPKEEP_DETAIL,
};
use crate::text::keywords::is_keyword;

/// git folds a commit that starts with one of these into an earlier one.
const FOLDED: [&str; 3] = ["fixup! ", "squash! ", "amend! "];

#[derive(Default)]
pub struct Commits {
    pub title: Option<String>,
    /// Without trailers.
    description: String,
    /// The trailers that say that an AI tool was used.
    disclosures: Vec<String>,
    /// The subjects that tell nothing of the change, such as `wip`.
    pub left_out: Vec<String>,
    /// The subjects of the commits that were reverted, and of their reverts.
    pub undone: Vec<String>,
    /// There are commits, and none says more than its subject.
    pub has_only_subjects: bool,
}

/// A commit as git gives it.
pub struct Logged<'a> {
    pub hash: &'a str,
    pub message: &'a str,
    /// How many lines it adds and deletes.
    pub size: u64,
}

struct Commit<'a> {
    /// The first paragraph, on one line.
    subject: String,
    body: String,
    trailers: Vec<&'a str>,
    logged: &'a Logged<'a>,
}

impl Commits {
    /// The description to go with `title`. A subject that this title has displaced comes first.
    pub fn text(&self, title: Option<&str>) -> String {
        let subject = self.title.as_deref().filter(|&own| title != Some(own) && !self.description.contains(own));
        let parts = [subject.unwrap_or_default(), &self.description, &self.disclosures.join("\n")];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
    }

    /// `log` is oldest first. Where every commit is upkeep, that is the change, and they all stay.
    pub fn read(log: &[Logged<'_>]) -> Self {
        let all: Vec<Commit<'_>> = log.iter().map(Commit::read).collect();
        let changes: Vec<Change> = all
            .iter()
            .map(|commit| Change::new(Some(commit.logged.hash), None, &commit.subject, &commit.body))
            .collect();
        let is_undone = reverts::cancelled(&changes.iter().collect::<Vec<_>>());
        let those = |wanted: bool| {
            all.iter().zip(&is_undone).filter(move |(_, is_undone)| **is_undone == wanted).map(|(commit, _)| commit)
        };
        let commits: Vec<&Commit<'_>> = those(false).collect();
        let has_work = commits.iter().any(|commit| !commit.is_upkeep());
        let (work, upkeep): (Vec<&Commit<'_>>, Vec<&Commit<'_>>) =
            commits.iter().copied().partition(|commit| !(has_work && commit.is_upkeep()));
        let mut parts: Vec<String> = match work[..] {
            // A lone commit's subject is the title, so it is repeated only where the rest would not do.
            [only] if only.explains() && !only.subject.contains('#') => vec![only.body.clone()],
            [only] => vec![only.subject.to_owned(), only.body.clone()],
            _ => vec![work.iter().map(|commit| commit.as_item()).collect::<String>().trim_end().to_owned()],
        };
        // Under a subject such as `wip`, the body may still explain the change or close an issue.
        parts.extend(upkeep.iter().map(|commit| commit.body.clone()));
        parts.retain(|part| !part.trim().is_empty());
        let mut disclosures: Vec<String> = Vec::new();
        for trailer in
            all.iter().flat_map(|commit| &commit.trailers).filter(|line| is_ai_trailer(line, Languages::ENGLISH))
        {
            if !disclosures.iter().any(|known| known == trailer) {
                disclosures.push((*trailer).to_owned());
            }
        }
        Self {
            title: work
                .iter()
                .rev()
                .max_by_key(|commit| (!commit.is_supporting(), commit.logged.size))
                .map(|commit| commit.subject.clone()),
            undone: those(true).map(|commit| commit.subject.clone()).collect(),
            has_only_subjects: !commits.is_empty() && !commits.iter().any(|commit| commit.explains()),
            description: parts.join("\n\n"),
            disclosures,
            left_out: upkeep.iter().map(|commit| commit.subject.to_owned()).collect(),
        }
    }
}

impl<'a> Commit<'a> {
    fn read(logged: &'a Logged<'a>) -> Self {
        // git takes the first paragraph for the subject. A line that starts something of its own is no part of that.
        let message = logged.message.trim();
        let mut lines = message.split_inclusive('\n');
        let first = lines.next().unwrap_or_default();
        let goes_on = |line: &&str| {
            let is_sentence = first.trim_end().ends_with('.')
                || line.trim_end().ends_with('.') && line.starts_with(char::is_uppercase);
            !line.trim().is_empty()
                && !line.trim_start().starts_with(['-', '*', '#', '>', '~'])
                && !line.starts_with("```")
                && !is_sentence
                && !closes_an_issue(line)
                && !is_trailer(line.trim_end())
        };
        let (subject, body) =
            message.split_at(first.len() + lines.take_while(goes_on).take(2).map(str::len).sum::<usize>());
        let (subject, body) =
            (subject.split_whitespace().collect::<Vec<_>>().join(" "), body.trim_start_matches(['\r', '\n']));
        let (text, last) = body.rsplit_once("\n\n").unwrap_or(("", body));
        let is_code = |text: &str| text.contains("```") || text.contains("~~~");
        let may_have_trailers = !is_code(last) && text.lines().filter(|line| is_code(line)).count() % 2 == 0;
        let (trailers, last): (Vec<&str>, Vec<&str>) =
            last.lines().partition(|line| may_have_trailers && is_trailer(line));
        let body = format!("{text}\n\n{}", last.join("\n")).trim_matches('\n').to_owned();
        Self { subject, body, trailers, logged }
    }

    /// Docs, tests and the like go with a change more often than they are one.
    fn is_supporting(&self) -> bool {
        let words = |text: &str| NormalizedText::new(text, Languages::ENGLISH);
        ConventionalTitle::parse(&self.subject).is_some_and(|title| SUPPORTING_TYPE.is(&words(title.kind)))
            || NEEDS_NO_TEST.starts(&words(&self.subject))
    }

    /// `cargo fmt` and `Address review comments` are upkeep. `Format dates in the local time zone` is not.
    fn is_upkeep(&self) -> bool {
        let subject = ConventionalTitle::parse(&self.subject).map_or(self.subject.as_str(), |title| title.subject);
        let words = NormalizedText::new(subject.trim_end_matches(|c: char| c.is_ascii_digit()), Languages::ENGLISH);
        let is_mere_work = words.as_str().is_empty() || words.is_made_of(UPKEEP, UPKEEP_DETAIL | LITTLE_WORD);
        FOLDED.iter().any(|opening| self.subject.starts_with(opening)) || is_mere_work && !subject.contains('#')
    }

    /// Whether the body does more than close issues.
    fn explains(&self) -> bool {
        self.body.lines().any(|line| !line.trim().is_empty() && !closes_an_issue(line))
    }

    /// An item of a list. Prose is indented under its subject, but a heading, a block or a closing line would lose its meaning there.
    fn as_item(&self) -> String {
        let stands_alone =
            |line: &str| ["# ", "##", "```", "~~~"].iter().any(|mark| line.starts_with(mark)) || closes_an_issue(line);
        let lines: Vec<&str> = self.body.lines().collect();
        let (prose, rest) = lines.split_at(lines.iter().position(|line| stands_alone(line)).unwrap_or(lines.len()));
        let prose = prose.iter().map(|line| format!("  {line}").trim_end().to_owned()).collect::<Vec<_>>().join("\n");
        let below: String = [prose.trim_end(), &rest.join("\n")]
            .iter()
            .filter(|part| !part.is_empty())
            .map(|part| format!("\n{part}\n"))
            .collect();
        format!("- {}\n{below}{}", self.subject, if below.is_empty() { "" } else { "\n" })
    }
}

fn closes_an_issue(line: &str) -> bool {
    matches!(line.split_whitespace().collect::<Vec<_>>()[..], [word, target] if is_keyword(word.trim_end_matches(':')) && target.contains(['#', '/']))
}

/// `BREAKING-CHANGE:` and `See-also:` have a trailer's shape, but say something.
fn is_trailer(line: &str) -> bool {
    line.split_once(": ").is_some_and(|(key, value)| {
        let credits_someone = key.to_ascii_lowercase().ends_with("-by")
            && !key.contains(' ')
            && value.ends_with('>')
            && value.contains('@');
        !key.starts_with([' ', '-', '*', '>'])
            && (credits_someone || TRAILER.is(&NormalizedText::new(key, Languages::ENGLISH)))
            || is_ai_trailer(line, Languages::ENGLISH) && !key.contains(' ')
    })
}
