//! A first title and description for a branch, made of its commit messages.

use super::message::paragraph;
use crate::description::is_ai_trailer;
use crate::facts::ConventionalTitle;
use crate::language::{LITTLE_WORD, Languages, NormalizedText, TRAILER, UPKEEP, UPKEEP_DETAIL};
use crate::text::keywords::is_keyword;

/// git folds a commit that starts with one of these into an earlier one.
const FOLDED: [&str; 3] = ["fixup! ", "squash! ", "amend! "];

#[derive(Default)]
pub struct Commits {
    pub title: Option<String>,
    /// Without trailers.
    pub description: String,
    /// The trailers that say that an AI tool was used.
    pub disclosures: Vec<String>,
    /// The subjects that tell nothing of the change, such as `wip`.
    pub left_out: Vec<String>,
}

struct Commit<'a> {
    subject: &'a str,
    body: String,
    trailers: Vec<&'a str>,
}

impl Commits {
    /// `messages` are oldest first. Where every commit is upkeep, that is the change, and they all stay.
    pub fn read(messages: &[&str]) -> Self {
        let commits: Vec<Commit<'_>> = messages.iter().map(|message| Commit::read(message)).collect();
        let has_work = commits.iter().any(|commit| !commit.is_upkeep());
        let (work, upkeep): (Vec<&Commit<'_>>, Vec<&Commit<'_>>) =
            commits.iter().partition(|commit| !(has_work && commit.is_upkeep()));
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
            commits.iter().flat_map(|commit| &commit.trailers).filter(|line| is_ai_trailer(line, Languages::ENGLISH))
        {
            if !disclosures.iter().any(|known| known == trailer) {
                disclosures.push((*trailer).to_owned());
            }
        }
        Self {
            title: work.first().map(|commit| commit.subject.to_owned()),
            description: parts.join("\n\n"),
            disclosures,
            left_out: upkeep.iter().map(|commit| commit.subject.to_owned()).collect(),
        }
    }
}

impl<'a> Commit<'a> {
    fn read(message: &'a str) -> Self {
        let (subject, body) = paragraph(message.trim_end());
        let (text, last) = body.rsplit_once("\n\n").unwrap_or(("", body));
        let is_code = |text: &str| text.contains("```") || text.contains("~~~");
        let may_have_trailers = !is_code(last) && text.lines().filter(|line| is_code(line)).count() % 2 == 0;
        let (trailers, last): (Vec<&str>, Vec<&str>) =
            last.lines().partition(|line| may_have_trailers && is_trailer(line));
        let body = format!("{text}\n\n{}", last.join("\n")).trim_matches('\n').to_owned();
        Self { subject: subject.trim(), body, trailers }
    }

    /// `cargo fmt` and `Address review comments` are upkeep. `Format dates in the local time zone` is not.
    fn is_upkeep(&self) -> bool {
        let subject = ConventionalTitle::parse(self.subject).map_or(self.subject, |title| title.subject);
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
