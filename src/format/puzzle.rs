//! A puzzle with the player's lines in it.

use super::{KindSchemas, Level, LineEntry, PuzzleRules, Role, find_kind};

impl PuzzleRules {
    /// The kind of the next line, given the kinds of those that are `drawn`. `None` is plain.
    pub fn next_kind<'a>(&self, drawn: impl IntoIterator<Item = &'a str>) -> Option<&str> {
        let mut drawn = Vec::from_iter(drawn);
        let mut is_drawn =
            |kind| drawn.iter().position(|other| *other == kind).map(|at| drawn.remove(at)).is_some();
        self.kinds.iter().map(String::as_str).find(|&kind| !is_drawn(kind))
    }
}

impl Level {
    /// This level with the lines that a player has `drawn`. They link only to each other, and one that has no twin is left out.
    pub fn with_drawn(&self, drawn: &[LineEntry], kinds: &KindSchemas) -> Self {
        let (mut level, fixed) = (self.clone(), &self.lines);
        'lines: for line in drawn {
            let mut line = line.clone();
            let keys = find_kind(&kinds.lines, line.kind.as_deref()).into_iter().flat_map(|kind| &kind.keys);
            for key in keys.filter(|key| key.role == Some(Role::Link)).map(|key| &key.name) {
                let link = line.keys.get(key);
                let ends =
                    drawn.iter().filter(|other| other.kind == line.kind && other.keys.get(key) == link);
                let Some(link) = link.and_then(toml::Value::as_str).filter(|_| ends.count() == 2) else {
                    continue 'lines;
                };
                let is_taken = |name: &str| {
                    let mut taken = fixed.iter().filter_map(|other| other.keys.get(key)?.as_str());
                    taken.any(|other| super::key::same_name(other) == super::key::same_name(name))
                };
                let mut name = link.to_owned();
                while is_taken(&name) {
                    name.insert_str(0, "drawn ");
                }
                line.keys.insert(key.clone(), name.into());
            }
            level.lines.push(line);
        }
        level
    }
}
