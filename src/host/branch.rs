//! What the current branch says of the pull request that it will become.

use super::git::{output, remote};
use crate::facts::{Head, PullRequest, Size};
use crate::history::commits::{Commits, Logged};
use crate::text::error::SetupError;

/// What a default branch is usually called.
const USUAL_BASES: [&str; 7] = ["main", "master", "develop", "development", "dev", "trunk", "next"];

/// The facts have no body, which a draft makes of the commits. `base` and `head` are what flags say.
pub fn read(base: Option<&str>, head: Option<&str>) -> Result<(PullRequest, Commits), SetupError> {
    output(&["rev-parse", "--verify", "HEAD"]).ok_or_else(|| {
        SetupError::new("`--git` needs a git repository with a commit")
            .help("run it in a clone, or pass `--title` and `--changed-file` in its place")
    })?;
    // A detached head has no name.
    let checked_out = output(&["symbolic-ref", "--quiet", "--short", "HEAD"]);
    let configured =
        checked_out.as_ref().and_then(|name| output(&["config", "--get", &format!("branch.{name}.gh-merge-base")]));
    let (name, base) = (head.map(str::to_owned).or(checked_out), base.or(configured.as_deref()));
    let remote = remote().map(|remote| format!("refs/remotes/{remote}/"));
    let default_of = |remote: &str| {
        Some(output(&["symbolic-ref", "--quiet", &format!("{remote}HEAD")])?.strip_prefix(remote)?.to_owned())
    };
    let default_branch = remote.as_deref().and_then(default_of);
    let commit_of = |name: &str| {
        let places = remote.iter().map(String::as_str).filter(|_| !name.starts_with("HEAD")).chain(["refs/heads/", ""]);
        places.into_iter().find_map(|place| {
            output(&["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{place}{name}^{{commit}}")])
        })
    };
    // `git remote add` does not record a default branch. A fork's is most likely the same as its parent's.
    let forks_default = default_of("refs/remotes/origin/");
    let names: Vec<&str> = match base.or(default_branch.as_deref().filter(|name| commit_of(name).is_some())) {
        Some(name) => vec![name],
        None => forks_default.as_deref().into_iter().chain(USUAL_BASES).collect(),
    };
    let forks = names.iter().filter_map(|name| Some((*name, output(&["merge-base", &commit_of(name)?, "HEAD"])?)));
    // The nearest leaves out most of other people's commits. A branch is never its own base while it has another.
    let found = forks.min_by_key(|(candidate, fork)| {
        let ahead =
            output(&["rev-list", "--count", &format!("{fork}..HEAD")]).and_then(|count| count.parse::<u64>().ok());
        (ahead == Some(0) && name.as_deref() == Some(candidate), ahead)
    });
    let log = |fork: &str| {
        output(&[
            "log",
            "--numstat",
            "--reverse",
            "--no-merges",
            "--no-show-signature",
            "--encoding=UTF-8",
            "--format=%x00%H%x00%B%x00",
            &format!("{fork}..HEAD"),
            "--",
        ])
    };
    let is_shallow = || output(&["rev-parse", "--is-shallow-repository"]).is_some_and(|answer| answer == "true");
    let found = found.and_then(|(name, fork)| Some((name, log(&fork)?, fork)));
    let Some((base, log, fork)) = found.filter(|(_, log, _)| !log.is_empty() || !is_shallow()) else {
        return Err(if is_shallow() {
            SetupError::new("this is a shallow clone, which does not show where the branch left its base")
                .help("run `git fetch --unshallow` and pass `--base BRANCH`, or pass `--title` and `--changed-file` in place of `--git`")
        } else {
            SetupError::new(format!("no base branch was found among `{}`", names.join("`, `")))
                .help("name one that this branch started from, with `--base BRANCH`")
        });
    };
    let fields: Vec<&str> = log.split('\0').skip(1).collect();
    let lines = |stat: &str| {
        stat.lines().flat_map(|file| file.split('\t').take(2)).filter_map(|count| count.parse::<u64>().ok()).sum()
    };
    let logged = fields.as_chunks().0.iter().filter(|[_, message, _]| !message.trim().is_empty());
    let logged: Vec<Logged<'_>> =
        logged.map(|[hash, message, stat]| Logged { hash, message, size: lines(stat) }).collect();
    let (files, size) = changes(&fork);
    let short_base =
        remote.as_ref().and_then(|remote| base.strip_prefix(remote.strip_prefix("refs/remotes/")?)).unwrap_or(base);
    let commits = Commits::read(&logged);
    let facts = PullRequest {
        title: commits.title.clone(),
        base: Some(short_base.to_owned()),
        head: name.map(|name| Head { name, is_fork: false }),
        files: Some(files),
        size: Some(size),
        default_branch: default_branch.clone(),
        ..PullRequest::default()
    };
    Ok((facts, commits))
}

/// A file that was moved has changed under both its names.
fn changes(fork: &str) -> (Vec<String>, Size) {
    let listing = output(&[
        "-c",
        "diff.relative=false",
        "diff",
        "-z",
        "--numstat",
        "--find-renames",
        "--no-ext-diff",
        fork,
        "HEAD",
        "--",
    ])
    .unwrap_or_default();
    let (mut files, mut size, mut fields) = (Vec::new(), Size::default(), listing.split('\0'));
    while let Some([added, deleted, path]) =
        fields.next().and_then(|entry| <[&str; 3]>::try_from(entry.splitn(3, '\t').collect::<Vec<_>>()).ok())
    {
        let [added, deleted] = [added, deleted].map(|count| count.parse::<u64>().unwrap_or(0));
        size = Size { files: size.files + 1, additions: size.additions + added, deletions: size.deletions + deleted };
        match path {
            "" => files.extend(fields.by_ref().take(2).map(str::to_owned)),
            _ => files.push(path.to_owned()),
        }
    }
    (files, size)
}
