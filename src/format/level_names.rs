//! Checks the names by which a level's pieces refer to groups and to each other.

use super::{Problem, Source, key::same_name, suggest};
use std::collections::BTreeMap;

/// A hint lists no more names than this.
const MOST_LISTED: usize = 30;

/// One piece's `link`.
#[derive(Clone)]
pub(super) struct LinkEnd {
    pub kind: &'static str,
    pub name: String,
    /// Where it is in the file.
    pub offset: usize,
}

/// What to try for a `name` that is none of the `known` names.
pub(super) fn hint_among<'a>(name: &str, known: impl Iterator<Item = &'a str>, if_none: &str) -> String {
    let known: Vec<_> = known.take(MOST_LISTED).collect();
    if known.is_empty() { if_none.into() } else { suggest(name, known) }
}

/// A problem for each link that does not join exactly two pieces, in the order of the file.
pub(super) fn loose_links<'a>(ends: &'a [LinkEnd], file: &'a Source) -> impl Iterator<Item = Problem> {
    let mut links = BTreeMap::<_, Vec<_>>::new();
    for end in ends {
        links.entry((end.kind, same_name(&end.name))).or_default().push(end);
    }
    let mut loose: Vec<_> = links
        .values()
        .filter(|ends| ends.len() != 2)
        .map(|ends| (ends[ends.len() - 1], ends.len()))
        .collect();
    loose.sort_by_key(|(end, _)| end.offset);
    loose.into_iter().map(move |(&LinkEnd { kind, ref name, offset }, count)| {
        if count > 2 {
            let cause = format!("{count} of the kind `{kind}` share the link `{name}`");
            return file.problem_at(offset, cause).hint("a link joins two; give each pair a name of its own");
        }
        let others = links.keys().filter(|link| link.0 == kind && link.1 != same_name(name));
        let hint = hint_among(
            name,
            others.map(|link| link.1.as_str()),
            &format!("give a second `{kind}` the same one"),
        );
        file.problem_at(offset, format!("no other `{kind}` has the link `{name}`")).hint(hint)
    })
}
