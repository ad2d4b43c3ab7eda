//! Makes a tour's next stage: a formation or a boss, a twist, the table, and the constants that upgrades change.

use super::{ACT, Catalog, STAGES, Tour, catalog::number, designs::DESIGNS, sketch::Sketch};
use crate::format::{BrickStyle, GroupEntry, Level, Piece, StageRules, ZoneEntry, pair};
use bevy::prelude::*;
use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};
use rand_pcg::Pcg32;

/// Stages before the first that may have a twist.
const CALM_STAGES: u32 = 2;
const WORLDS: [u32; 6] = [1, 2, 3, 4, 5, 6];

#[derive(Clone, Copy)]
enum Twist {
    Wind,
    WeakGravity,
    Steel,
    Drift,
}

impl Tour {
    /// The points that the next stage asks for.
    pub fn quota(&self, catalog: &Catalog) -> u64 {
        let (tuning, ranks) = (&catalog.tuning, &catalog.ranks);
        let growth = (0..self.cleared.min(1000))
            .map(|stage| if stage + 1 < STAGES { tuning.growth } else { tuning.endless_growth });
        let factors = [
            (self.has_rank("Steep"), ranks.steeper),
            (self.faces_boss(), tuning.boss_quota),
            (self.faces_boss() && self.has_rank("Tyrants"), ranks.bosses),
        ];
        let factors = factors.into_iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor);
        let exact = (growth.chain(factors).product::<f64>() * tuning.quota) as u64;
        // To two figures.
        let unit = 10u64.pow(exact.max(1).ilog10().saturating_sub(1));
        (exact / unit * unit).clamp(1, StageRules::MOST_POINTS)
    }

    /// The next stage.
    pub fn stage(&self, catalog: &Catalog) -> Level {
        let mut worlds = WORLDS;
        worlds.shuffle(&mut self.random("worlds", 0));
        let world = worlds[(self.cleared / ACT) as usize % worlds.len()];
        let boss = catalog.bosses.iter().find(|boss| boss.world == world).filter(|_| self.faces_boss());
        let mut level = boss.map_or_else(|| self.formation(catalog), as_stage);
        level.world = world;

        let tuning = &catalog.tuning;
        let shots = if self.faces_boss() { tuning.boss_shots } else { tuning.shots };
        let shots = shots.saturating_add(self.skips.saturating_mul(tuning.skip_shots))
            - u32::from(self.has_rank("Short"));
        let upgrades = self.upgrades.iter().filter_map(|id| catalog.get(id));
        let with_rules =
            upgrades.clone().filter(|upgrade| upgrade.has_rules()).map(|upgrade| upgrade.id.clone());
        level.stage = Some(StageRules {
            quota: self.quota(catalog),
            shots: shots.clamp(1, 1000),
            upgrades: with_rules.take(1000).collect(),
        });
        for (index, placed) in self.table.iter().enumerate() {
            placed.grouped_pieces(index, catalog).into_iter().for_each(|piece| level.push(piece));
        }

        let mut change =
            |section: &str, key: &str, to: &dyn Fn(f64) -> f64| retune(&mut level, catalog, section, key, to);
        let narrowing = if self.has_rank("Narrow") { catalog.ranks.narrower } else { 1.0 };
        change("paddle", "width", &|_| tuning.paddle_width * narrowing);
        change("round", "lives", &|_| self.lives.into());
        for key in ["brick", "target"] {
            change("score", key, &|points| points * self.family_bonus(catalog));
        }
        for key in ["easy", "normal", "hard"].into_iter().filter(|_| self.has_rank("Hasty")) {
            change("difficulty", key, &|pace| pace * catalog.ranks.faster);
        }
        for upgrade in upgrades {
            for (changes, multiplies) in [(&upgrade.times, true), (&upgrade.plus, false)] {
                for (section, (key, by)) in
                    changes.iter().flat_map(|(section, keys)| keys.iter().map(move |key| (section, key)))
                {
                    change(section, key, &|value| if multiplies { value * by } else { value + by });
                }
            }
        }
        level
    }

    fn formation(&self, catalog: &Catalog) -> Level {
        let mut designs = DESIGNS;
        designs.shuffle(&mut self.random("designs", 0));
        let design = designs[self.cleared as usize % designs.len()];
        let mut sketch = Sketch::new(self.random("formation", self.cleared));
        (design.draw)(&mut sketch);
        let mut level = Level { name: design.name.into(), ..sketch.finish() };
        // Some designs give up their bricks more easily than others, and one quota must suit them all.
        for key in ["brick", "target"] {
            retune(&mut level, catalog, "score", key, &|points| points * design.worth);
        }

        let mut random = self.random("twist", self.cleared);
        restyle(&mut level, &mut random, catalog.tuning.explosives, "explosive");
        if self.has_rank("Twisted")
            || (self.cleared >= CALM_STAGES && random.random_bool(catalog.tuning.twists))
        {
            let twists = [Twist::Wind, Twist::WeakGravity, Twist::Steel, Twist::Drift];
            twists.choose(&mut random).expect("there are twists").apply(&mut level, &mut random, catalog);
        }
        if self.has_rank("Hardened") {
            restyle(&mut level, &mut random, catalog.ranks.tough, "tough");
        }
        level
    }
}

impl Twist {
    fn apply(self, level: &mut Level, random: &mut Pcg32, catalog: &Catalog) {
        let hint = match self {
            Self::Wind => {
                let force = pair(Vec2::X * if random.random() { 260.0 } else { -260.0 });
                let (at, size) = (Vec2::new(480.0, 580.0), Some(Vec2::new(950.0, 420.0)));
                let keys = [("force".into(), force)].into_iter().collect();
                level.zones.push(ZoneEntry { kind: "wind".into(), at, size, keys, ..default() });
                "A wind blows across the bricks."
            }
            Self::WeakGravity => {
                let gravity =
                    catalog.constants["physics"]["gravity"].clone().try_into().unwrap_or(Vec2::ZERO);
                section_of(level, "physics").insert("gravity".into(), pair((gravity * 0.55).round()));
                "Gravity is weak."
            }
            Self::Steel => {
                restyle(level, random, 0.1, "steel");
                "Some bricks are steel."
            }
            Self::Drift => {
                let slide = [("slide".into(), pair(Vec2::X * 70.0)), ("period".into(), 7.0.into())];
                let lines = level.lines.iter_mut().map(|line| &mut line.keys);
                for keys in lines.chain(level.bricks.iter_mut().map(|brick| &mut brick.style.keys)) {
                    keys.insert("group".into(), "formation".into());
                }
                level.groups.push(GroupEntry {
                    name: "formation".into(),
                    kind: None,
                    keys: slide.into_iter().collect(),
                });
                "The whole formation drifts."
            }
        };
        level.hint = hint.into();
    }
}

/// Gives about `share` of the plain bricks another kind, alike on both sides of the middle.
fn restyle(level: &mut Level, random: &mut Pcg32, share: f64, kind: &str) {
    let (seed, middle) = (random.random(), level.size.x / 2.0);
    for brick in level.bricks.iter_mut().filter(|brick| brick.style.kind.is_none() && !brick.style.target) {
        let place =
            [(brick.at.x - middle).abs(), brick.at.y].map(|units| (units.round() as i32).to_le_bytes());
        if (xxhash_rust::xxh3::xxh3_64_with_seed(place.as_flattened(), seed) as f64) < share * u64::MAX as f64
        {
            brick.style.kind = Some(kind.into());
        }
    }
}

/// A campaign's boss with no pick-ups, and with cores whose health can follow a quota.
fn as_stage(boss: &Level) -> Level {
    let (mut level, pieces) = boss.clone().into_pieces();
    let adapt = |style: &mut BrickStyle| {
        style.drop = None;
        style.hits = if style.kind.as_deref() == Some("core") { Some(100) } else { style.hits };
    };
    for mut piece in pieces {
        match &mut piece {
            Piece::Brick(brick) => adapt(&mut brick.style),
            Piece::Wall(wall) => wall.legend.values_mut().for_each(adapt),
            Piece::Pickup(_) | Piece::Ball(_) => continue,
            _ => {}
        }
        level.push(piece);
    }
    Level { par: 0, goal: None, hint: "The quota is its health. Its core pays best.".into(), ..level }
}

fn section_of<'a>(level: &'a mut Level, name: &str) -> &'a mut toml::Table {
    level
        .tuning
        .entry(name)
        .or_insert(toml::Table::new().into())
        .as_table_mut()
        .expect("a section is a table")
}

/// Sets a key of the level's tuning from its present value, within its range.
fn retune(level: &mut Level, catalog: &Catalog, section: &str, key: &str, to: &dyn Fn(f64) -> f64) {
    let own = level.tuning.get(section).and_then(|keys| number(keys.get(key)?));
    let Some(value) = own.or(catalog.constant(section, key)) else { return };
    let schema = catalog.schema.describe(section, key);
    let value = to(value)
        .max(schema["minimum"].as_f64().unwrap_or(-1e6))
        .min(schema["maximum"].as_f64().unwrap_or(1e6));
    let value = if schema["type"] == "integer" {
        (value.round() as i64).into()
    } else {
        ((value * 1000.0).round() / 1000.0).into()
    };
    section_of(level, section).insert(key.into(), value);
}
