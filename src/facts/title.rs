//! A title in the form of Conventional Commits: `type(scope)!: subject`.

pub struct ConventionalTitle<'a> {
    pub kind: &'a str,
    pub scope: Option<&'a str>,
    pub is_breaking: bool,
    pub subject: &'a str,
}

impl<'a> ConventionalTitle<'a> {
    /// It also reads `feat!(api): …`, whose `!` is misplaced.
    pub fn parse_loosely(title: &'a str) -> Option<Self> {
        Self::parse(title).or_else(|| {
            let (head, subject) = title.trim().split_once("): ")?;
            let (kind, scope) =
                head.split_once("!(").filter(|(kind, _)| !kind.is_empty() && kind.chars().all(char::is_alphabetic))?;
            Some(Self { kind, scope: Some(scope), is_breaking: true, subject })
        })
    }

    /// Any word passes as the type, since projects choose their own.
    pub fn parse(title: &'a str) -> Option<Self> {
        let (head, subject) = title.trim().split_once(": ")?;
        let bare = head.strip_suffix('!').unwrap_or(head);
        let (kind, scope) = match bare.split_once('(') {
            Some((kind, scope)) => {
                (kind, Some(scope.strip_suffix(')').filter(|scope| !scope.is_empty() && !scope.contains(['(', ')']))?))
            }
            None => (bare, None),
        };
        let is_word = !kind.is_empty() && kind.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        is_word.then(|| Self { kind, scope, is_breaking: bare != head, subject: subject.trim_start() })
    }
}

/// Whether a project that asks for Conventional Commits would take the title. GitHub's own for a revert passes.
pub fn is_conventional(title: &str) -> bool {
    let reverted = title.trim().strip_prefix("Revert \"").and_then(|rest| rest.rsplit_once('"'));
    ConventionalTitle::parse(title).is_some()
        || reverted.is_some_and(|(_, after)| after.is_empty() || after.starts_with(" (#"))
}
