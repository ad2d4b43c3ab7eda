//! Reads the level sets of LBreakout2 and LBreakoutHD, and maps them to the nearest pieces.
//!
//! A level there is 41 lines, read by position: `Level:`, author, title, `Bricks:`, 18 rows,
//! `Bonus:`, 18 rows.

use super::{BrickStyle, Level, Problem, Source, WallEntry, printable, source::within_size_limit};
use bevy::math::Vec2;
use std::collections::BTreeSet;

const COLUMNS: usize = 14;
const ROWS: usize = 18;
const LINES_A_LEVEL: usize = 5 + 2 * ROWS;
const MOST_LEVELS: usize = 9999;
const CELL: Vec2 = Vec2::new(60.0, 30.0);
/// Room below the lowest row, which most of these levels use.
const HEADROOM: f32 = 280.0;
/// The share of the bricks that can be reached that wins a level.
const GOAL: f32 = 0.8;
/// They were made for a weightless ball that never slows.
const TUNING: &str = "physics.gravity = [0.0, -140.0]
restitution = { wall = 1.0, line = 1.0, brick = 1.0 }
paddle = { min_launch_speed = 900.0, max_angle = 60.0 }";

/// A converted set.
#[derive(Clone, Debug, Default)]
pub struct ImportedSet {
    /// Each playable level, with its place in the set counted from 1.
    pub levels: Vec<(usize, Level)>,
    /// The places of the levels that have nothing to break.
    pub skipped: Vec<usize>,
    /// What was approximated or left out.
    pub notes: BTreeSet<&'static str>,
}

impl ImportedSet {
    /// Converts the set in `bytes`, which messages call `name`.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        within_size_limit(name, bytes)?;
        // The game's own editor wrote Latin-1; a text editor today writes UTF-8.
        let encoding =
            if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
        let source = Source::new(name, encoding.decode(bytes).0);
        let refuse = |line: &str, cause: &str| {
            let hint = "a level of an LBreakout set is `Level:`, author, title, `Bricks:`, 18 rows, `Bonus:` and 18 rows";
            source.problem_at(line.as_ptr().addr() - source.text.as_ptr().addr(), cause).hint(hint)
        };
        let is = |line: &str, heading: &str| line.trim().eq_ignore_ascii_case(heading);
        let mut lines = source.text.lines();
        let mut set = Self::default();
        let mut number = 0;
        while let Some(first) =
            lines.find(|line| !line.trim().is_empty() && !line.to_lowercase().starts_with("version:"))
        {
            number += 1;
            let block: Vec<_> = [first].into_iter().chain(lines.by_ref().take(LINES_A_LEVEL - 1)).collect();
            for (place, heading) in [(0, "Level:"), (3, "Bricks:"), (4 + ROWS, "Bonus:")] {
                if let Some(line) = block.get(place).filter(|line| !is(line, heading)) {
                    return Err(refuse(line, &format!("expected `{heading}`")));
                }
            }
            if block.len() < LINES_A_LEVEL {
                return Err(refuse(block[block.len() - 1], "the file ends in the middle of a level"));
            } else if number > MOST_LEVELS {
                return Err(refuse(first, &format!("the set has more than {MOST_LEVELS} levels")));
            }
            match set.convert(&block, number) {
                Some(level) => set.levels.push((number, level)),
                None => set.skipped.push(number),
            }
        }
        if number == 0 { Err(refuse(&source.text, "there are no levels in this file")) } else { Ok(set) }
    }

    fn convert(&mut self, block: &[&str], number: usize) -> Option<Level> {
        let symbol = |first_row: usize, cell: usize| {
            block[first_row + cell / COLUMNS].chars().nth(cell % COLUMNS).unwrap_or('.')
        };
        let symbols: Vec<_> = (0..COLUMNS * ROWS).map(|cell| symbol(4, cell)).collect();
        let mut bricks: Vec<_> = symbols.iter().map(|&symbol| self.brick(symbol)).collect();
        if breakable(&bricks) == 0 {
            return None;
        }
        if 2 * reachable(&bricks) < breakable(&bricks) {
            self.notes.insert("walls that fence most of a level in, and that only a piercing ball breaks, became tough bricks");
            let fences = bricks.iter_mut().zip(&symbols).filter(|(_, symbol)| matches!(symbol, '#' | '@'));
            fences.for_each(|(brick, _)| *brick = Some(styled("tough", Some(2))));
        }

        let percent_to_win =
            |bricks: &[_]| (100.0 * GOAL * reachable(bricks) as f32 / breakable(bricks) as f32).floor();
        if percent_to_win(&bricks) < 1.0 {
            self.notes
                .insert("steel that shut a level's bricks in became tough bricks, so that it can be won");
            for brick in bricks.iter_mut().flatten().filter(|style| is_steel(style)) {
                *brick = styled("tough", Some(2));
            }
        }
        let goal = percent_to_win(&bricks) / 100.0;

        let size = CELL * Vec2::new(COLUMNS as f32, ROWS as f32);
        let at = size / 2.0 + Vec2::Y * HEADROOM;
        let mut wall = WallEntry {
            keys: Default::default(),
            at,
            size: CELL,
            gap: 0.0,
            angle: 0.0,
            legend: Default::default(),
            rows: String::new(),
        };
        for (cell, brick) in bricks.iter().enumerate() {
            let style = brick.clone().map(|style| {
                if is_steel(&style) {
                    style
                } else {
                    BrickStyle { drop: self.drop(symbol(5 + ROWS, cell)), ..style }
                }
            });
            let symbol = style.and_then(|style| wall.symbol_for(&style)).unwrap_or('.');
            wall.rows.extend([symbol].into_iter().chain((cell % COLUMNS == COLUMNS - 1).then_some('\n')));
        }
        let text = |line: &str| {
            printable(line)
                .replace(char::REPLACEMENT_CHARACTER, "")
                .trim()
                .chars()
                .take(200)
                .collect::<String>()
        };
        let name =
            Some(text(block[2])).filter(|title| !title.is_empty()).unwrap_or(format!("Level {number}"));
        let (world, tuning) =
            ((number as u32 - 1) % 6 + 1, TUNING.parse().expect("the tuning is valid TOML"));
        Some(Level {
            name,
            author: text(block[1]),
            size: size + Vec2::Y * HEADROOM,
            world,
            goal: Some(goal),
            tuning,
            walls: vec![wall],
            ..Level::default()
        })
    }

    fn brick(&mut self, symbol: char) -> Option<BrickStyle> {
        let (style, note) = match symbol {
            '.' | ' ' => return None,
            'a' | 'x' => (BrickStyle::default(), None),
            'd'..='k' => (BrickStyle::default(), Some("brick colours became the world's")),
            'b' => (styled("tough", Some(2)), None),
            'c' => (styled("tough", Some(3)), None),
            'v' => (styled("tough", Some(4)), Some("invisible bricks became visible tough ones")),
            'y' => (styled("regenerating", Some(2)), None),
            'z' => (styled("regenerating", Some(3)), None),
            '*' => (styled("explosive", None), None),
            '!' => (BrickStyle::default(), Some("growing bricks became plain ones")),
            'E' => (styled("steel", None), None),
            '#' | '@' => (
                styled("steel", None),
                Some("walls that a piercing ball breaks, or that deflect at random, became steel"),
            ),
            _ => {
                self.notes.insert("unknown bricks were left out");
                return None;
            }
        };
        self.notes.extend(note);
        Some(style)
    }

    fn drop(&mut self, symbol: char) -> Option<String> {
        let (kind, note) = match symbol {
            '.' | ' ' => return None,
            '+' => ("wide", None),
            'l' => ("life", None),
            'b' => ("multiball", None),
            's' => ("catch", None),
            'm' => ("pierce", None),
            'p' => ("laser", None),
            'w' => ("net", None),
            '<' => ("slow", None),
            '*' => ("storm", Some("the explosive ball became a ball storm")),
            'j' | '?' => ("multiball", Some("the joker and random drops became multiball")),
            _ => {
                self.notes.insert("points, penalties, the magnet and extra time were left out of the drops");
                return None;
            }
        };
        self.notes.extend(note);
        Some(kind.into())
    }
}

fn styled(kind: &str, hits: Option<u32>) -> BrickStyle {
    BrickStyle { kind: Some(kind.into()), hits, ..BrickStyle::default() }
}

fn is_steel(style: &BrickStyle) -> bool {
    style.kind.as_deref() == Some("steel")
}

fn breakable(bricks: &[Option<BrickStyle>]) -> usize {
    bricks.iter().flatten().filter(|style| !is_steel(style)).count()
}

/// How many breakable bricks a ball can get to from below, round the steel.
fn reachable(bricks: &[Option<BrickStyle>]) -> usize {
    let mut seen = vec![false; bricks.len()];
    let mut next: Vec<_> = (bricks.len() - COLUMNS..bricks.len()).collect();
    while let Some(cell) = next.pop() {
        if cell < bricks.len() && !seen[cell] && !bricks[cell].as_ref().is_some_and(is_steel) {
            seen[cell] = true;
            next.extend([cell.wrapping_sub(COLUMNS), cell + COLUMNS]);
            next.extend(
                [cell.wrapping_sub(1), cell + 1]
                    .into_iter()
                    .filter(|beside| beside / COLUMNS == cell / COLUMNS),
            );
        }
    }
    bricks.iter().zip(seen).filter(|(brick, seen)| *seen && brick.is_some()).count()
}
