//! A level, key for key as its file has it. Lengths are units and angles are degrees anticlockwise.

use super::key::Point;
use bevy::math::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

// These two only lend their ranges to the schema.
#[derive(JsonSchema)]
#[expect(dead_code)]
struct Size(#[schemars(inner(range(min = 0.1, max = 100_000)))] [f32; 2]);
#[derive(JsonSchema)]
#[expect(dead_code)]
struct FieldSize(#[schemars(inner(range(min = 20, max = super::MAX_FIELD)))] [f32; 2]);

/// How a level is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// A paddle, lives and an open floor.
    #[default]
    Arcade,
    /// No paddle: the level's balls must break every target before they fall out or stop.
    Puzzle,
    /// A closed box that is never won or lost.
    Sandbox,
}

impl Mode {
    /// As a level file spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Arcade => "arcade",
            Self::Puzzle => "puzzle",
            Self::Sandbox => "sandbox",
        }
    }
}

/// A whole level. Read one with [`Level::read`], or build one in code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Level {
    /// The version of the file format.
    #[schemars(range(min = 1, max = super::FORMAT))]
    pub format: u32,
    /// The title that players see.
    #[schemars(length(max = 200))]
    pub name: String,
    /// Who made it.
    #[schemars(length(max = 200))]
    #[serde(skip_serializing_if = "is_default")]
    pub author: String,
    /// A sentence shown beside the field.
    #[schemars(length(max = 400))]
    #[serde(skip_serializing_if = "is_default")]
    pub hint: String,
    /// How it is played.
    #[serde(skip_serializing_if = "is_default")]
    pub mode: Mode,
    /// A registered mode whose rules it is played by, on top of those.
    pub rules: Option<String>,
    /// The field's width and height.
    #[schemars(with = "FieldSize")]
    pub size: Vec2,
    /// Whose colours and music it has.
    #[schemars(range(min = 1, max = 6))]
    pub world: u32,
    /// The score that earns the par medal.
    #[schemars(range(max = 1_000_000_000))]
    #[serde(skip_serializing_if = "is_default")]
    pub par: u64,
    /// The share of the targets that must be broken to win.
    #[schemars(range(min = 0.001, max = 1))]
    pub goal: Option<f32>,
    /// What the player may draw, in puzzle mode.
    #[serde(skip_serializing_if = "is_default")]
    pub puzzle: PuzzleRules,
    /// Makes an arcade level a stage, which is won by points.
    pub stage: Option<StageRules>,
    /// Tuning keys that this level overrides.
    #[schemars(skip)]
    #[serde(skip_serializing_if = "is_default")]
    pub tuning: toml::Table,
    /// Lines, polylines and arcs.
    #[serde(rename = "line", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = super::MAX_PIECES))]
    pub lines: Vec<LineEntry>,
    /// Single bricks.
    #[serde(rename = "brick", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = super::MAX_PIECES))]
    pub bricks: Vec<BrickEntry>,
    /// Bricks drawn as rows of characters.
    #[serde(rename = "wall", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = super::level_reader::MAX_WALLS))]
    pub walls: Vec<WallEntry>,
    /// Balls that are in flight from the start.
    #[serde(rename = "ball", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = super::MAX_BALLS))]
    pub balls: Vec<BallEntry>,
    /// Pick-ups that hang in the field until a ball meets them.
    #[serde(rename = "pickup", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = super::level_reader::MAX_PICKUPS))]
    pub pickups: Vec<PickupEntry>,
    /// Areas that act on a ball whose centre is inside.
    #[serde(rename = "zone", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = super::level_reader::MAX_ZONES))]
    pub zones: Vec<ZoneEntry>,
    /// Named sets of pieces that move, open and close as one.
    #[serde(rename = "group", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = super::level_reader::MAX_GROUPS))]
    pub groups: Vec<GroupEntry>,
}

impl Default for Level {
    fn default() -> Self {
        Self {
            format: super::FORMAT,
            name: String::new(),
            author: String::new(),
            hint: String::new(),
            mode: Mode::Arcade,
            size: Vec2::new(960.0, 800.0),
            world: 1,
            par: 0,
            goal: None,
            puzzle: PuzzleRules::default(),
            stage: None,
            tuning: toml::Table::new(),
            lines: Vec::new(),
            bricks: Vec::new(),
            walls: Vec::new(),
            balls: Vec::new(),
            pickups: Vec::new(),
            zones: Vec::new(),
            groups: Vec::new(),
            rules: None,
        }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The lines that a puzzle allows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PuzzleRules {
    /// The most lines that the player may draw.
    #[schemars(range(max = 100))]
    pub lines: u32,
    /// This many lines earn every medal; one more earns two.
    #[schemars(range(max = 100))]
    pub best: u32,
    /// The longest that a line may be.
    #[schemars(range(min = 10, max = 100_000))]
    pub length: f32,
    /// The kinds of the player's first lines, in order. The rest are plain.
    #[schemars(length(max = 100))]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kinds: Vec<String>,
}

impl Default for PuzzleRules {
    fn default() -> Self {
        Self { lines: 3, best: 1, length: 200.0, kinds: Vec::new() }
    }
}

/// What wins a stage, and what the player brings to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StageRules {
    /// The points to bank.
    #[schemars(range(min = 1, max = StageRules::MOST_POINTS))]
    pub quota: u64,
    /// Serves and paddle hits to do it in.
    #[schemars(range(min = 1, max = 1000))]
    pub shots: u32,
    /// The upgrades whose rules are in force, each as often as it is held.
    #[schemars(length(max = 1000))]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub upgrades: Vec<String>,
}

impl StageRules {
    /// The highest quota.
    pub const MOST_POINTS: u64 = 1_000_000_000_000_000_000;
}

/// A line in one of four forms: `from` and `to`; `at`, `length` and `angle`; `points`; or `at`,
/// `radius` and `arc`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LineEntry {
    /// One end.
    #[schemars(with = "Option<Point>")]
    pub from: Option<Vec2>,
    /// The other end.
    #[schemars(with = "Option<Point>")]
    pub to: Option<Vec2>,
    /// The midpoint of a straight line, or the centre of an arc's circle.
    #[schemars(with = "Option<Point>")]
    pub at: Option<Vec2>,
    /// From end to end.
    #[schemars(range(min = 0, max = 100_000))]
    pub length: Option<f32>,
    /// From the x axis.
    #[schemars(range(min = -3600, max = 3600))]
    pub angle: Option<f32>,
    /// The corners of a polyline.
    #[schemars(with = "Option<Vec<Point>>", length(min = 2, max = super::MAX_PIECES))]
    pub points: Option<Vec<Vec2>>,
    /// The radius of an arc.
    #[schemars(range(min = 1, max = 100_000))]
    pub radius: Option<f32>,
    /// The angles at which an arc starts and ends.
    #[schemars(inner(range(min = -720, max = 720)))]
    pub arc: Option<[f32; 2]>,
    /// A registered kind of line; plain if absent.
    pub kind: Option<String>,
    /// In place of the tuning's.
    #[schemars(range(min = 0, max = 2))]
    pub restitution: Option<f32>,
    /// In place of the tuning's.
    #[schemars(range(min = 0, max = 200))]
    pub thickness: Option<f32>,
    /// Hits that it takes to break, in place of its kind's.
    #[schemars(range(min = 1, max = 1000))]
    pub hits: Option<u32>,
    /// The keys of its kind, and of all lines, such as `spin`.
    #[serde(flatten)]
    #[schemars(skip)]
    pub keys: toml::Table,
}

/// What a brick is, apart from its place and size.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BrickStyle {
    /// A registered kind of brick; plain if absent.
    pub kind: Option<String>,
    /// Breaking every target wins the level.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: bool,
    /// The kind of pick-up that it lets fall.
    pub drop: Option<String>,
    /// Hits that it takes to break, in place of its kind's.
    #[schemars(range(min = 1, max = 1000))]
    pub hits: Option<u32>,
    /// In place of the tuning's.
    #[schemars(range(min = 0, max = 2))]
    pub restitution: Option<f32>,
    /// The keys of its kind, and of all bricks, such as `group`.
    #[serde(flatten)]
    #[schemars(skip)]
    pub keys: toml::Table,
}

/// One brick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BrickEntry {
    /// Its centre.
    #[schemars(with = "Point")]
    pub at: Vec2,
    /// Width and height.
    #[serde(default = "usual_brick_size", skip_serializing_if = "is_usual_size")]
    #[schemars(with = "Size")]
    pub size: Vec2,
    /// About its centre.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = -3600, max = 3600))]
    pub angle: f32,
    /// Its kind and what it holds.
    #[serde(flatten)]
    pub style: BrickStyle,
}

/// The size of a brick whose entry gives none.
pub const BRICK_SIZE: Vec2 = Vec2::new(60.0, 24.0);

fn usual_brick_size() -> Vec2 {
    BRICK_SIZE
}

fn is_usual_size(size: &Vec2) -> bool {
    *size == BRICK_SIZE
}

/// A grid of bricks, drawn as text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct WallEntry {
    /// The centre of the whole grid.
    #[schemars(with = "Point")]
    pub at: Vec2,
    /// Each brick's width and height.
    #[serde(default = "usual_brick_size", skip_serializing_if = "is_usual_size")]
    #[schemars(with = "Size")]
    pub size: Vec2,
    /// The space between neighbours.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = 0, max = 1000))]
    pub gap: f32,
    /// About the grid's centre.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = -3600, max = 3600))]
    pub angle: f32,
    /// What other characters stand for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub legend: BTreeMap<String, BrickStyle>,
    /// A line of text for each row, top first: `#` is a brick, `@` a target and `.` a gap.
    pub rows: String,
    /// Keys that all its bricks have, such as `group`.
    #[serde(flatten)]
    #[schemars(skip)]
    pub keys: toml::Table,
}

/// One ball.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BallEntry {
    /// Its centre.
    #[schemars(with = "Point")]
    pub at: Vec2,
    /// Units a second.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "[f32; 2]")]
    pub velocity: Vec2,
    /// In place of the tuning's.
    #[schemars(range(min = 0.5, max = 200))]
    pub radius: Option<f32>,
}

/// One hanging pick-up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PickupEntry {
    /// Its centre.
    #[schemars(with = "Point")]
    pub at: Vec2,
    /// A registered kind of pick-up.
    pub kind: String,
}

/// A zone in one of two forms: `size` and `angle`, or `radius`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ZoneEntry {
    /// A registered kind of zone.
    pub kind: String,
    /// Its centre.
    #[schemars(with = "Point")]
    pub at: Vec2,
    /// A box's width and height.
    #[schemars(with = "Option<Size>")]
    pub size: Option<Vec2>,
    /// A disc's radius.
    #[schemars(range(min = 0.1, max = 100_000))]
    pub radius: Option<f32>,
    /// About its centre.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = -3600, max = 3600))]
    pub angle: f32,
    /// The keys of its kind, and of all zones.
    #[serde(flatten)]
    #[schemars(skip)]
    pub keys: toml::Table,
}

/// A group. Pieces join it by `group = "name"`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GroupEntry {
    /// What its pieces and its switches call it.
    #[schemars(length(max = 100))]
    pub name: String,
    /// A registered kind of group; plain if absent.
    pub kind: Option<String>,
    /// The keys of its kind, and of all groups, such as `pivot` and `spin`.
    #[serde(flatten)]
    #[schemars(skip)]
    pub keys: toml::Table,
}
