//! Upgrades as data: what one is called, the constants that it changes, and the pieces that it brings.

use super::{
    LineEntry, Piece, Problem, Source, Vocabulary, ZoneEntry, find_kind,
    part::{Part, child, entries},
    rule::Rule,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The most upgrades in one file.
const MOST_UPGRADES: usize = 1000;

/// The way of playing that an upgrade rewards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum UpgradeFamily {
    /// Touch many lines.
    #[default]
    Bank,
    /// Come down from above.
    Drop,
    /// Ride lines.
    Slide,
    /// Start chains.
    Blast,
    /// Juggle.
    Swarm,
    /// Take risks.
    Nerve,
    /// Build.
    Table,
}

impl UpgradeFamily {
    /// All seven.
    pub const ALL: [Self; 7] =
        [Self::Bank, Self::Drop, Self::Slide, Self::Blast, Self::Swarm, Self::Nerve, Self::Table];

    /// As it is shown.
    pub fn title(self) -> &'static str {
        ["Bank", "Drop", "Slide", "Blast", "Swarm", "Nerve", "Table"][self as usize]
    }
}

/// Numbers by section and key.
type Changes = BTreeMap<String, BTreeMap<String, f64>>;

/// One upgrade, as a section of `upgrades.toml` has it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
pub struct UpgradeEntry {
    /// The title that players see.
    #[schemars(length(max = 40))]
    pub name: String,
    /// What it does, in one line.
    #[schemars(length(max = 160))]
    pub about: String,
    /// The way of playing that it rewards.
    pub family: UpgradeFamily,
    /// How often it can be taken; three times if absent.
    #[schemars(range(min = 1, max = 20))]
    pub most: Option<u32>,
    /// It is offered only once a tour has unlocked it.
    #[serde(default)]
    pub locked: bool,
    /// Tuning keys that each copy multiplies.
    #[serde(default)]
    pub times: Changes,
    /// Tuning keys that each copy adds to.
    #[serde(default)]
    pub plus: Changes,
    /// Lines that the player places, drawn around [0, 0].
    #[serde(default, rename = "line")]
    #[schemars(length(max = 20))]
    pub lines: Vec<LineEntry>,
    /// Zones that go with them.
    #[serde(default, rename = "zone")]
    #[schemars(length(max = 20))]
    pub zones: Vec<ZoneEntry>,
}

impl UpgradeEntry {
    /// What the player places, if anything.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.lines.iter().cloned().map(Piece::Line).chain(self.zones.iter().cloned().map(Piece::Zone))
    }
}

/// Each upgrade in `source` with its id, in the order of the file.
pub fn read_upgrades(
    source: &Source,
    vocabulary: &Vocabulary,
) -> Result<Vec<(String, UpgradeEntry)>, Problem> {
    let (part, kinds) = (Part::whole(source), &vocabulary.kinds);
    let (root, mut rule) = (part.parse()?, Rule::of::<UpgradeEntry>());
    rule.entry_mut("line").expect("it has lines").allow_kinds("line", kinds, |kinds| &kinds.lines);
    rule.entry_mut("zone").expect("it has zones").allow_kinds("zone", kinds, |kinds| &kinds.zones);
    rule.set_field("times", change_rule(vocabulary, 0.0));
    rule.set_field("plus", change_rule(vocabulary, -1e6));

    let mut sections = Vec::from_iter(entries(&root));
    sections.sort_by_key(|(_, node)| node.span().start);
    let mut upgrades = Vec::new();
    for (id, node) in sections {
        let refuse = |key, cause: &str| part.problem_at(child(node, key).unwrap_or(node).span().start, cause);
        if upgrades.len() == MOST_UPGRADES {
            return Err(
                refuse("", &format!("there are more than {MOST_UPGRADES} upgrades")).hint("remove some")
            );
        }
        let mut entry: UpgradeEntry =
            rule.check(id, node, &part)?.try_into().map_err(|error| refuse("", error.message()))?;
        for line in &mut entry.lines {
            line.kind = line.kind.take().map(|kind| kind.trim().to_lowercase());
            if line.corners().is_none() || find_kind(&kinds.lines, line.kind.as_deref()).is_none() {
                return Err(refuse("line", "a line here has no whole shape")
                    .hint("give it `from` and `to`, as in a level"));
            }
        }
        for zone in &mut entry.zones {
            zone.kind = zone.kind.trim().to_lowercase();
            zone.extent().ok_or_else(|| {
                refuse("zone", "a zone here has no shape").hint("give it a `size` or a `radius`")
            })?;
        }
        if entry.times.is_empty() && entry.plus.is_empty() && entry.pieces().next().is_none() {
            return Err(refuse("", &format!("the upgrade `{id}` does nothing"))
                .hint("give it `times`, `plus`, a `line` or a `zone`"));
        }
        upgrades.push((id.trim().to_lowercase(), entry));
    }
    Ok(upgrades)
}

/// Allows a number for each tuning key that is one.
fn change_rule(vocabulary: &Vocabulary, min: f64) -> Rule {
    let table = |fields| Rule::Table { fields, required: Vec::new() };
    let section = |(name, keys): (&String, &toml::Value)| {
        let numbers =
            keys.as_table().into_iter().flatten().filter(|(_, value)| value.is_float() || value.is_integer());
        (
            name.clone(),
            table(
                numbers.map(|(key, _)| (key.clone(), Rule::Number { min, max: 1e6, whole: false })).collect(),
            ),
        )
    };
    table(vocabulary.tuning.defaults().iter().map(section).collect())
}
