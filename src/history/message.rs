//! Recovers a pull request's title and description from the commit message that merged it.

use crate::facts::PullRequest;
use crate::language::{Languages, NormalizedText, RELEASE_NOTE};

const SUBMIT_QUEUE: &str = "Automatic merge from submit-queue";
/// Subjects that go on with a number. The title is the next paragraph.
const MERGES: [&str; 3] = ["Merge pull request #", "Auto merge of #", "Rollup merge of #"];
const BORS_NG: &str = "Merge #";
const TRAILERS: [&str; 9] = [
    "co-authored-by",
    "signed-off-by",
    "reviewed-by",
    "approved-by",
    "acked-by",
    "tested-by",
    "pr-url",
    "kubernetes-commit",
    "change-id",
];

/// Whether a merge tool starts its message with this line.
pub fn opens_message(line: &str) -> bool {
    line.starts_with(SUBMIT_QUEUE)
        || MERGES.iter().chain([&BORS_NG]).any(|opening| number_after(line, opening).is_some())
}

/// Whether `line` goes on a message that has only `so_far`, although it could also open one.
pub fn continues(so_far: &str, line: &str) -> bool {
    line.starts_with(SUBMIT_QUEUE) && so_far.starts_with(MERGES[0]) && so_far.trim_end().lines().count() == 1
}

/// The pull requests in a message, which are several only when bors merged a batch.
pub fn pull_requests(message: &str) -> Vec<PullRequest> {
    let message = message.replace("\r\n", "\n");
    let (subject, rest) = paragraph(&message);
    if number_after(subject, BORS_NG).is_some() {
        return bors_batch(subject, rest);
    }
    if let Some((number, body)) = apache(rest) {
        return vec![pull_request(Some(number), subject, body)];
    }
    let number = MERGES.iter().find_map(|opening| number_after(subject, opening));
    let (queue_line, after_queue_line) = paragraph(if number.is_some() { rest } else { &message });
    if queue_line.starts_with(SUBMIT_QUEUE) {
        // The queue copies the description whole, so even an empty one is known to be empty.
        let (title, body) = paragraph(after_queue_line);
        return vec![pull_request(number, title, without_trailers(body, &["kubernetes-commit"]))];
    }
    let found = match number {
        Some(_) => Some((number, paragraph(rest))),
        None => {
            squashed(subject).map(|(title, number)| (Some(number), (title, rest))).filter(|_| !is_commit_list(rest))
        }
    };
    let found = found.map(|(number, (title, body))| pull_request(number, title, without_trailers(body, &TRAILERS)));
    // GitHub leaves the description out unless it is told otherwise, but bors always copies it.
    let is_bors = number.is_some() && !subject.starts_with(MERGES[0]);
    found
        .filter(|found| {
            !found.body.is_empty() || is_bors && found.title.as_ref().is_some_and(|title| !title.is_empty())
        })
        .into_iter()
        .collect()
}

/// The number and the title in a commit that holds no description. A squash's body is its commits' messages.
pub fn headline(message: &str) -> Option<PullRequest> {
    let message = message.replace("\r\n", "\n");
    let (subject, rest) = paragraph(&message);
    let merged =
        MERGES.iter().find_map(|opening| number_after(subject, opening)).map(|number| (paragraph(rest).0, number));
    merged
        .or_else(|| squashed(subject))
        .map(|(title, number)| pull_request(Some(number), title, if merged.is_some() { "" } else { rest }))
}

/// A commit that belongs to no pull request, in the shape of one.
pub fn direct_commit(message: &str) -> PullRequest {
    let message = message.replace("\r\n", "\n");
    let (subject, body) = paragraph(&message);
    pull_request(None, subject, without_trailers(body, &TRAILERS))
}

/// Apache's merge script ends a message with `Closes #12 from user/branch.` and then only trailers.
fn apache(text: &str) -> Option<(u64, &str)> {
    let start = text.rfind("\nCloses #").map(|at| at + 1).or(text.starts_with("Closes #").then_some(0))?;
    let (line, after) = paragraph(&text[start..]);
    let ["Closes", number, "from", branch, ..] = line.split(' ').collect::<Vec<_>>()[..] else { return None };
    // Older versions of the script go on with "and squashes the following commits:" and a list.
    let is_last = line.ends_with(':')
        || after.lines().all(|line| line.trim().is_empty() || line.contains(": ") || line.starts_with("(cherry"));
    Some((number_after(number, "#").filter(|_| branch.contains('/') && is_last)?, text[..start].trim_end()))
}

/// `Merge #1 #2`, then for each a line `1: Title r=reviewer a=author` and its description.
fn bors_batch(subject: &str, mut rest: &str) -> Vec<PullRequest> {
    let mut found = Vec::new();
    // From the last, so that each description ends where the one after it began.
    for number in subject.rsplit(' ').take(100).filter_map(|word| number_after(word, "#")) {
        let heading = format!("{number}: ");
        let Some(start) =
            rest.rfind(&format!("\n{heading}")).map(|at| at + 1).or(rest.starts_with(&heading).then_some(0))
        else {
            continue;
        };
        let (line, body) = paragraph(&rest[start + heading.len()..]);
        found.push(pull_request(
            Some(number),
            line.rsplit_once(" r=").map_or(line, |(title, _)| title),
            without_trailers(body, &TRAILERS),
        ));
        rest = &rest[..start];
    }
    found.reverse();
    found
}

fn pull_request(number: Option<u64>, title: &str, body: &str) -> PullRequest {
    PullRequest { number, title: Some(title.trim().to_owned()), body: body.to_owned(), ..PullRequest::default() }
}

/// The first line, and the text after the blank lines below it.
pub(super) fn paragraph(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches('\n');
    let (line, rest) = text.split_once('\n').unwrap_or((text, ""));
    (line, rest.trim_start_matches('\n'))
}

fn number_after(line: &str, opening: &str) -> Option<u64> {
    line.strip_prefix(opening)?.split_whitespace().next()?.parse().ok()
}

/// `Title (#12)`.
pub(super) fn squashed(subject: &str) -> Option<(&str, u64)> {
    let (title, number) = subject.trim_end().strip_suffix(')')?.rsplit_once("(#")?;
    Some((title, number.parse().ok()?))
}

/// GitHub's default for a squash: `* subject` for each commit, with a blank line after each. A description may open
/// with such a list too, but then goes on to a heading or a release note.
fn is_commit_list(body: &str) -> bool {
    let is_of_a_description = |line: &str| {
        let name = line.split(':').next().unwrap_or_default();
        line.starts_with('#') && line.trim_start_matches('#').starts_with(' ')
            || !line.starts_with("* ")
                && name.len() < 40
                && RELEASE_NOTE.is(&NormalizedText::new(name, Languages::ENGLISH))
    };
    body.starts_with("* ")
        && body.lines().nth(1).is_some_and(str::is_empty)
        && body.contains("\n\n* ")
        && !body.lines().any(is_of_a_description)
}

/// Without the closing lines that have one of these keys, and the dashes that GitHub puts above them.
fn without_trailers<'a>(mut body: &'a str, keys: &[&str]) -> &'a str {
    loop {
        body = body.trim_end();
        let (rest, last) = body.rsplit_once('\n').unwrap_or(("", body));
        let is_trailer =
            last.split_once(": ").is_some_and(|(key, _)| keys.iter().any(|known| key.eq_ignore_ascii_case(known)));
        if !is_trailer && !(last == "---------" && (rest.is_empty() || rest.ends_with('\n'))) {
            return body;
        }
        body = rest;
    }
}
