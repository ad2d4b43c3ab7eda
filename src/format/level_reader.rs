//! Reads a level file, and checks what its schema alone cannot.

use super::{
    BrickStyle, GroupEntry, KindSchema, Level, LineEntry, Mode, Problem, Role, Source, Vocabulary, WallEntry,
    ZoneEntry, find_kind,
    key::same_name,
    level_names::{LinkEnd, hint_among, loose_links},
    part::{Node, Part, child, entries},
    rule::{Family, Rule},
    split::Split,
};
use bevy::{
    math::{Rect, Vec2},
    tasks::{ComputeTaskPool, ParallelSlice},
};
use std::{collections::BTreeSet, fmt::Display};
use toml::Table;

/// The most balls in a level.
pub const MAX_BALLS: usize = 500_000;
/// The most line segments in a level, and the most bricks.
pub const MAX_PIECES: usize = 200_000;
pub(super) const MAX_WALLS: usize = 10_000;
pub(super) const MAX_PICKUPS: usize = 1000;
pub(super) const MAX_ZONES: usize = 10_000;
pub(super) const MAX_GROUPS: usize = 10_000;
/// The longest side of a field.
pub const MAX_FIELD: u32 = 32_768;
/// One mistake repeated a thousand times needs saying only a few.
const MAX_WARNINGS: usize = 10;

impl Level {
    /// The level in `source` with any warnings about it, or its first error.
    pub fn read(source: &Source, vocabulary: &Vocabulary) -> Result<(Self, Vec<Problem>), Problem> {
        let Split { rest, batches } = Split::of(source)?;
        let root = rest.parse()?;
        let file = Place { source: &rest, node: &root };
        if entries(&root).next().is_none() {
            return Err(file
                .problem("there is no level here, only comments")
                .hint("a level starts with `format = 1` and a `name`"));
        }
        let rule = rule_of(vocabulary);
        let mut level = file.level(&rule)?;
        vocabulary.tuning.confirm(&level.tuning, file.key("tuning").node, &rest)?;

        if let Some(rules) = &mut level.rules {
            resolve(rules, "rules", vocabulary.modes.iter().copied(), file.key("rules"))?;
        }

        for (index, id) in level.stage.iter_mut().flat_map(|stage| &mut stage.upgrades).enumerate() {
            let known = vocabulary.upgrades.iter().map(String::as_str);
            resolve(id, "upgrade", known, file.key("stage").key("upgrades").item(index))?;
        }

        let (field, groups) = (
            Rect::from_corners(Vec2::ZERO, level.size),
            group_names(&level.groups, file.key("group"), vocabulary)?,
        );
        let mut reader = Reader {
            vocabulary,
            field,
            groups: &groups,
            links: Vec::new(),
            warnings: Vec::new(),
            room: MAX_WARNINGS,
            doubts: 0,
            segments: 0,
            bricks: 0,
        };
        let earlier = reader.batches(&batches, &rule)?;
        reader.pieces(&mut level, file)?;
        level.lines.splice(..0, earlier.lines);
        level.bricks.splice(..0, earlier.bricks);
        level.balls.splice(..0, earlier.balls);
        for problem in loose_links(&std::mem::take(&mut reader.links), source).take(MAX_WARNINGS) {
            reader.unless_unfinished(|| problem)?;
        }

        if level.mode != Mode::Sandbox && !level.all_bricks().any(|brick| reader.breaks(&brick.style)) {
            reader.warn(|| {
                file.key("mode")
                    .problem("nothing here can be broken, so the level cannot be won")
                    .hint("add a brick, or set `mode = \"sandbox\"`")
            });
        }
        if level.mode == Mode::Puzzle && level.balls.is_empty() {
            reader.warn(|| file.key("mode").problem("this puzzle has no ball").hint("add a `[[ball]]`"));
        }
        Ok((level, reader.warnings))
    }
}

fn rule_of(vocabulary: &Vocabulary) -> Rule {
    let (mut rule, kinds) = (Rule::of::<Level>(), &vocabulary.kinds);
    rule.set_field("tuning", vocabulary.tuning.rule.clone());
    if let Some(style) = rule.entry_mut("wall").and_then(|wall| wall.entry_mut("legend")) {
        style.allow_kinds("brick", kinds, |kinds| &kinds.bricks);
    }
    let families: [(_, _, Family); 5] = [
        ("line", "line", |kinds| &kinds.lines),
        ("brick", "brick", |kinds| &kinds.bricks),
        ("wall", "brick", |kinds| &kinds.bricks),
        ("zone", "zone", |kinds| &kinds.zones),
        ("group", "group", |kinds| &kinds.groups),
    ];
    for (key, noun, family) in families {
        rule.entry_mut(key).expect("a level has each of these lists").allow_kinds(noun, kinds, family);
    }
    rule
}

fn group_names(
    groups: &[GroupEntry],
    list: Place,
    vocabulary: &Vocabulary,
) -> Result<BTreeSet<String>, Problem> {
    let mut names = BTreeSet::new();
    for (index, GroupEntry { name, .. }) in groups.iter().enumerate() {
        if !names.insert(same_name(name)) && !vocabulary.unfinished {
            let problem =
                list.item(index).key("name").problem(format!("there is already a group named `{name}`"));
            return Err(problem.hint("give each group a name of its own"));
        }
    }
    Ok(names)
}

/// A value in the file. A step that leads nowhere stays on its parent, which is the next best line to show.
#[derive(Clone, Copy)]
struct Place<'a> {
    source: &'a Part<'a>,
    node: &'a Node<'a>,
}

impl Place<'_> {
    fn level(self, rule: &Rule) -> Result<Level, Problem> {
        rule.check("level", self.node, self.source)?.try_into().map_err(|error| self.problem(error.message()))
    }

    fn key(self, key: &str) -> Self {
        Self { node: child(self.node, key).unwrap_or(self.node), ..self }
    }

    fn item(self, index: usize) -> Self {
        Self { node: self.node.get_ref().get(index).unwrap_or(self.node), ..self }
    }

    fn problem(self, cause: impl Display) -> Problem {
        self.source.problem_at(self.node.span().start, cause)
    }

    /// A problem on the line of this text that has `symbol`.
    fn problem_at_symbol(self, symbol: char, cause: impl Display) -> Problem {
        let span = self.node.span();
        self.source.problem_at(span.start + self.source.text[span].find(symbol).unwrap_or(0), cause)
    }
}

#[derive(Clone)]
struct Reader<'a> {
    vocabulary: &'a Vocabulary,
    field: Rect,
    groups: &'a BTreeSet<String>,
    links: Vec<LinkEnd>,
    warnings: Vec<Problem>,
    /// How many warnings are to be worded, and how many there have been.
    room: usize,
    doubts: usize,
    segments: usize,
    bricks: usize,
}

impl Reader<'_> {
    /// The lines, bricks and balls of all the `batches`, read on every core.
    fn batches(&mut self, batches: &[Part], rule: &Rule) -> Result<Level, Problem> {
        let quiet = Self { room: 0, ..self.clone() };
        let read_apart = |batch: &Part| {
            let mut reader = quiet.clone();
            Ok((reader.batch(batch, rule)?, [reader.doubts, reader.segments, reader.bricks], reader.links))
        };
        let read_all =
            |_, batches: &[Part]| batches.iter().map(read_apart).collect::<Result<Vec<_>, Problem>>();
        let shares = match ComputeTaskPool::try_get().filter(|_| batches.len() > 1) {
            Some(pool) => batches.par_splat_map(pool, None, read_all),
            None => vec![read_all(0, batches)],
        };
        let (read, mut all) = (shares.into_iter().collect::<Result<Vec<_>, _>>()?, Level::default());
        for (batch, (pieces, [doubts, segments, bricks], links)) in
            batches.iter().zip(read.into_iter().flatten())
        {
            // What depends on the batches before it is worded by reading it again, in its turn.
            if (doubts > 0 && self.doubts < self.room) || self.segments + segments > MAX_PIECES {
                self.batch(batch, rule)?;
            } else {
                (self.segments, self.bricks) = (self.segments + segments, self.bricks + bricks);
                self.links.extend(links);
            }
            all.lines.extend(pieces.lines);
            all.bricks.extend(pieces.bricks);
            all.balls.extend(pieces.balls);
        }
        Ok(all)
    }

    fn batch(&mut self, source: &Part, rule: &Rule) -> Result<Level, Problem> {
        let place = Place { source, node: &source.parse()? };
        let mut pieces = place.level(rule)?;
        self.pieces(&mut pieces, place).map(|()| pieces)
    }

    fn pieces(&mut self, level: &mut Level, file: Place) -> Result<(), Problem> {
        let kinds = &self.vocabulary.kinds;
        let [lines, bricks, walls, pickups, balls, zones, groups] =
            ["line", "brick", "wall", "pickup", "ball", "zone", "group"].map(|key| file.key(key));
        for (index, line) in level.lines.iter_mut().enumerate() {
            self.line(line, lines.item(index))?;
        }
        self.bricks += level.bricks.len();
        for (index, brick) in level.bricks.iter_mut().enumerate() {
            self.style(&mut brick.style, 1, bricks.item(index))?;
            self.expect_inside(brick.at, "brick", bricks.item(index));
        }
        for (index, wall) in level.walls.iter_mut().enumerate() {
            self.wall(wall, walls.item(index))?;
        }
        for (index, pickup) in level.pickups.iter_mut().enumerate() {
            let place = pickups.item(index);
            resolve(&mut pickup.kind, "kind of pick-up", names(&kinds.pickups), place.key("kind"))?;
            self.expect_inside(pickup.at, "pick-up", place);
        }
        for (index, kind) in level.puzzle.kinds.iter_mut().enumerate() {
            resolve(kind, "kind of line", names(&kinds.lines), file.key("puzzle").key("kinds").item(index))?;
        }
        for (index, zone) in level.zones.iter_mut().enumerate() {
            self.zone(zone, zones.item(index))?;
        }
        for (index, group) in level.groups.iter_mut().enumerate() {
            self.kind(group.kind.as_mut(), &kinds.groups, &group.keys, 1, groups.item(index))?;
        }
        for (index, ball) in level.balls.iter().enumerate() {
            self.expect_inside(ball.at, "ball", balls.item(index));
        }
        Ok(())
    }

    fn line(&mut self, line: &mut LineEntry, place: Place) -> Result<(), Problem> {
        let corners = line.corners().ok_or_else(|| {
            place.problem("this line's keys do not make one shape").hint("give `from` and `to`; or `at`, `length` and `angle`; or `points`; or `at`, `radius` and `arc`")
        })?;
        let links = self.links.len();
        self.kind(line.kind.as_mut(), &self.vocabulary.kinds.lines, &line.keys, 1, place)?;
        if self.links.len() > links && corners.len() > 2 {
            self.unless_unfinished(|| {
                place.problem("a line with a link must be straight").hint("give it `from` and `to`")
            })?;
        }
        // With a thickness of its own, it is meant as a round post.
        if line.thickness.is_none() && corners.iter().all(|corner| *corner == corners[0]) {
            self.warn(|| place.problem("this line has no length").hint("move one of its ends, or remove it"));
        }
        self.segments += corners.len() - 1;
        within_limit(self.segments, "line segments", place)?;
        let bounds = corners.iter().fold(Rect::EMPTY, |bounds, &corner| bounds.union_point(corner));
        self.expect_inside(self.field.center().clamp(bounds.min, bounds.max), "line", place);
        Ok(())
    }

    /// Gives `name` its registered spelling, and checks the names among the `keys` of this many `pieces`.
    fn kind(
        &mut self,
        name: Option<&mut String>,
        kinds: &[KindSchema],
        keys: &Table,
        pieces: usize,
        place: Place,
    ) -> Result<(), Problem> {
        let name =
            name.map(|name| resolve(name, "kind", names(kinds), place.key("kind")).map(|()| name.as_str()));
        let Some(kind) = find_kind(kinds, name.transpose()?).filter(|kind| kind.own > 0 || !keys.is_empty())
        else {
            return Ok(());
        };
        let groups = self.groups;
        for (key, name) in
            kind.names(Role::Group, keys).filter(|(_, name)| !groups.contains(&same_name(name)))
        {
            self.unless_unfinished(|| {
                let cause = if name.is_empty() {
                    format!("this `{}` has no `{key}`", kind.name)
                } else {
                    format!("there is no group named `{name}`")
                };
                let hint = hint_among(
                    name,
                    groups.iter().map(String::as_str),
                    "the level has no groups; add a `[[group]]` with a `name`",
                );
                place.key(key).problem(cause).hint(hint)
            })?;
        }
        for (key, name) in kind.names(Role::Link, keys) {
            let offset = place.source.offset_in_file(place.key(key).node.span().start);
            self.links.extend(std::iter::repeat_n(
                LinkEnd { kind: kind.name, name: name.into(), offset },
                pieces.min(3),
            ));
        }
        Ok(())
    }

    fn zone(&mut self, zone: &mut ZoneEntry, place: Place) -> Result<(), Problem> {
        if zone.extent().is_none() {
            return Err(place
                .problem("this zone's keys do not make one shape")
                .hint("give either `size` or `radius`"));
        }
        self.expect_inside(zone.at, "zone", place);
        self.kind(Some(&mut zone.kind), &self.vocabulary.kinds.zones, &zone.keys, 1, place)
    }

    fn style(&mut self, style: &mut BrickStyle, bricks: usize, place: Place) -> Result<(), Problem> {
        let kinds = &self.vocabulary.kinds;
        self.kind(style.kind.as_mut(), &kinds.bricks, &style.keys, bricks, place)?;
        if let Some(drop) = &mut style.drop {
            resolve(drop, "kind of pick-up", names(&kinds.pickups), place.key("drop"))?;
        }
        let needs_breaking =
            [("target", style.target), ("drop", style.drop.is_some()), ("hits", style.hits.is_some())];
        match needs_breaking.iter().find(|(_, given)| *given && !self.breaks(style)) {
            Some((key, _)) => Err(place
                .key(key)
                .problem(format!("this kind of brick never breaks, so it cannot have `{key}`"))
                .hint("choose another `kind`")),
            None => Ok(()),
        }
    }

    fn wall(&mut self, wall: &mut WallEntry, place: Place) -> Result<(), Problem> {
        self.kind(None, &self.vocabulary.kinds.bricks, &wall.keys, 0, place)?;
        for (symbol, style) in &mut wall.legend {
            let place = place.key("legend").key(symbol);
            if symbol.chars().count() != 1 || symbol == "." || symbol.trim().is_empty() {
                return Err(place
                    .problem(format!("`{symbol}` cannot stand for a brick"))
                    .hint("use one character, other than `.` or a space"));
            }
            self.style(style, wall.rows.matches(symbol).take(3).count(), place)?;
        }
        let mut farthest = wall.at;
        for (symbol, at) in wall.cells() {
            self.bricks += 1;
            within_limit(self.bricks, "bricks", place)?;
            if wall.style_of(symbol).is_none() {
                let cause = format!("{symbol:?} is not in this wall's legend");
                let hint = "`#` is a brick, `@` a target and `.` a gap; name others like `legend.S = { kind = \"steel\" }`";
                return Err(place.key("rows").problem_at_symbol(symbol, cause).hint(hint));
            }
            if !self.field.contains(at) {
                farthest = at;
            }
        }
        self.expect_inside(farthest, "wall", place);
        Ok(())
    }

    fn breaks(&self, style: &BrickStyle) -> bool {
        style.kind.is_none()
            || find_kind(&self.vocabulary.kinds.bricks, style.kind.as_deref()).is_some_and(|kind| kind.breaks)
    }

    fn expect_inside(&mut self, point: Vec2, what: &str, place: Place) {
        if !self.field.contains(point) {
            let Vec2 { x, y } = self.field.max;
            self.warn(|| {
                place
                    .problem(format!("this {what} reaches outside the field"))
                    .hint(format!("the field runs from [0, 0] to [{x}, {y}]"))
            });
        }
    }

    /// An error, but for a level that may be half drawn a warning.
    fn unless_unfinished(&mut self, problem: impl FnOnce() -> Problem) -> Result<(), Problem> {
        if !self.vocabulary.unfinished {
            return Err(problem());
        }
        self.warn(problem);
        Ok(())
    }

    fn warn(&mut self, problem: impl FnOnce() -> Problem) {
        self.doubts += 1;
        if self.doubts <= self.room {
            self.warnings.push(problem().warning());
        }
    }
}

fn names(kinds: &[KindSchema]) -> impl Iterator<Item = &'static str> + Clone {
    kinds.iter().map(|kind| kind.name)
}

/// Replaces `name`, which is that of a `noun`, with its registered spelling.
fn resolve<'a>(
    name: &mut String,
    noun: &str,
    known: impl Iterator<Item = &'a str> + Clone,
    place: Place,
) -> Result<(), Problem> {
    let found = known.clone().find(|known| known.eq_ignore_ascii_case(name.trim()));
    *name = found.ok_or_else(|| place.problem(format!("unknown {noun} `{name}`")).among(name, known))?.into();
    Ok(())
}

fn within_limit(count: usize, what: &str, place: Place) -> Result<(), Problem> {
    if count > MAX_PIECES {
        return Err(place
            .problem(format!("the level has more than {MAX_PIECES} {what}"))
            .hint("split it into several levels"));
    }
    Ok(())
}
