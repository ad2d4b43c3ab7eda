//! How each thing is drawn, around (0, 0). The field, the level pictures and the icons all use these.

use super::{
    canvas::{Canvas, Vertex, outline},
    palette::{EDGE, GOLD, INK, MUTED, Palette, Theme},
};
use crate::{
    geometry::{ConvexHull, RoundedBox},
    physics::Durability,
    rules::{Look, Markings, OwnColor, Pen, Stroke},
};
use bevy::prelude::*;

/// Plain bricks come in this many shades, from the floor up.
pub const SHADES: u32 = 8;
/// Balls and pick-ups are drawn at these radii, and scaled to their own.
pub const BALL_RADIUS: f32 = 8.0;
pub const PICKUP_RADIUS: f32 = 16.0;

/// A look as one piece has it: its markings drawn, and any colour of its own.
pub struct Drawn {
    pub look: Look,
    pen: Pen,
    own_color: Option<Color>,
}

impl Drawn {
    /// For a piece whose width and height are twice `half`.
    pub fn new(look: Look, (own, own_color): (Option<&Markings>, Option<&OwnColor>), half: Vec2) -> Self {
        let mut pen = Pen::default();
        match own {
            Some(own) => (own.draw)(&mut pen, half),
            None => (look.marks)(&mut pen, half),
        }
        let own_color = own_color.map(|color| color.0);
        Self { look: Look { color: own_color.or(look.color), ..look }, pen, own_color }
    }
}

/// Mixes as the eye expects, whatever space the colours were given in.
pub fn blend(from: Color, to: Color, share: f32) -> Color {
    from.to_srgba().mix(&to.to_srgba(), share).into()
}

/// Which shade a brick has at `share` of the field's height. Most are in the upper half.
pub fn shade_at(share: f32) -> u32 {
    (((share - 0.45) / 0.5).clamp(0.0, 0.999) * SHADES as f32) as u32
}

/// All about a brick that shows, apart from its shape and kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BrickFace {
    pub target: bool,
    /// It counts toward the win in a level that marks no targets.
    pub counts: bool,
    pub holds_drop: bool,
    pub shade: u32,
    pub cracks: u32,
}

/// From 0, whole, to 4.
pub fn cracks(durability: Option<&Durability>) -> u32 {
    durability.map_or(0, |durability| {
        let lost = u64::from(durability.full.saturating_sub(durability.left));
        (4 * lost).div_ceil(durability.full.max(1).into()) as u32
    })
}

pub fn brick_color(look: &Look, face: BrickFace, palette: &Palette) -> Color {
    let plain = || blend(palette.bricks[0], palette.bricks[1], face.shade as f32 / (SHADES - 1) as f32);
    if face.target { GOLD } else { look.color.unwrap_or_else(plain) }
}

pub fn brick(
    canvas: &mut Canvas,
    shape: RoundedBox,
    hull: Option<&ConvexHull>,
    Drawn { look, pen, own_color }: &Drawn,
    face: BrickFace,
    theme: &Theme,
) {
    let color = brick_color(look, face, &theme.palette);
    let half = shape.half_extents();
    let corner = shape.rounding.max(half.min_element().min(3.0));
    let body = RoundedBox { half_size: half - corner, rounding: corner };
    if theme.glow && !look.hollow && hull.is_none() {
        canvas.glow(
            body,
            if face.target { 16.0 } else { 9.0 },
            color.with_alpha(if face.target { 0.26 } else { 0.1 }),
            [None; 2],
        );
    }
    // Targets are solid and the rest are dark with a bright rim, so they differ by more than colour.
    let [low, high] = match (face.target, look.hollow) {
        (true, _) => [blend(color, Color::srgb(0.95, 0.5, 0.1), 0.6), blend(color, Color::WHITE, 0.2)],
        (_, true) => [blend(INK, color, 0.14), blend(INK, color, 0.22)],
        _ => [blend(INK, color, 0.24), blend(INK, color, 0.5)],
    };
    let rim_width = half.min_element().min(1.8);
    let inset = |corner: &Vec2| corner * (1.0 - rim_width / 2.0 / half);
    let rim = hull
        .map_or_else(|| outline(body, -rim_width / 2.0), |hull| hull.corners().iter().map(inset).collect());
    canvas.shade(&rim, |at| blend(low, high, 0.5 + at.y / half.y / 2.0));
    let rim_color = match face {
        BrickFace { target: true, .. } => blend(color, Color::WHITE, 0.55),
        BrickFace { counts: true, .. } => GOLD,
        _ => color,
    };
    let on_gold = own_color.filter(|_| face.target);
    canvas.stroke(&rim, true, rim_width * on_gold.map_or(1.0, |_| 2.0), on_gold.unwrap_or(rim_color));

    let dark = Color::srgb(0.36, 0.17, 0.03);
    let ink =
        if face.target { dark } else { blend(color, Color::WHITE, if look.hollow { 0.0 } else { 0.4 }) };
    canvas.marks(&pen.marks, on_gold.map_or(ink, |own| blend(own, INK, 0.3)));
    if face.holds_drop {
        let size = half.min_element() * 0.5;
        let at = if pen.marks.is_empty() { Vec2::ZERO } else { Vec2::X * (half.x - size) * 0.55 };
        let color = if face.target { dark } else { Color::WHITE };
        canvas.fill(&[Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|corner| at + corner * size), color);
    }
    let paths = [
        [(-0.25, 0.9), (-0.05, 0.25), (-0.3, -0.15), (-0.12, -0.9)],
        [(-0.05, 0.25), (0.25, 0.05), (0.38, -0.4), (0.3, -0.85)],
        [(-0.3, -0.15), (-0.55, 0.1), (-0.7, -0.1), (-0.9, 0.2)],
        [(0.25, 0.05), (0.5, 0.45), (0.7, 0.2), (0.9, 0.3)],
    ];
    for path in paths.iter().take(face.cracks as usize) {
        canvas.stroke(
            &path.map(|at| Vec2::from(at) * half),
            false,
            1.8,
            if face.target { dark } else { Color::WHITE },
        );
    }
}

pub fn line_color(look: &Look, palette: &Palette) -> Color {
    look.color.unwrap_or(palette.line)
}

/// All about a line that shows, apart from its shape and kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LineFace {
    /// Degrees, at each end that joins another segment.
    turns: [Option<i16>; 2],
    unmarked: bool,
    /// Balls go through it.
    is_sensor: bool,
    cracks: u32,
}

impl LineFace {
    pub fn new(
        length: f32,
        stroke: Option<&Stroke>,
        durability: Option<&Durability>,
        is_sensor: bool,
    ) -> Self {
        const MARK_SPACING: f32 = 34.0;
        let whole = Self { cracks: cracks(durability), is_sensor, ..default() };
        stroke.filter(|stroke| stroke.turns != [None; 2]).map_or(whole, |stroke| Self {
            turns: stroke.turns.map(|turn| turn.map(|turn| turn.to_degrees().round() as i16)),
            // An arc's short segments take turns to carry the marking.
            unmarked: (stroke.before / MARK_SPACING).round()
                == ((stroke.before + length) / MARK_SPACING).round(),
            ..whole
        })
    }
}

pub fn line(
    canvas: &mut Canvas,
    shape: RoundedBox,
    Drawn { look, pen, .. }: &Drawn,
    face: LineFace,
    theme: &Theme,
) {
    let LineFace { turns, unmarked, is_sensor, cracks } = face;
    let color = line_color(look, &theme.palette);
    // A line with no thickness must still be seen.
    let shape = RoundedBox { rounding: shape.rounding.max(0.75), ..shape };
    let ends = [Vec2::NEG_X, Vec2::X].map(|side| side * shape.half_size.x.max(0.01));
    if theme.glow && !is_sensor {
        canvas.glow(
            shape,
            18.0,
            color.with_alpha(if look.hollow { 0.08 } else { 0.24 }),
            turns.map(|turn| turn.map(|turn| f32::from(turn).to_radians())),
        );
    }
    if is_sensor {
        // Dotted, so that it is never taken for something solid.
        let mut dots = Pen::default();
        dots.along(shape.half_size.x, 9.0, |pen, x| _ = pen.dot((x, 0.0), 1.4));
        canvas.marks(&dots.marks, blend(INK, color, 0.75));
    } else {
        canvas.stroke(
            &ends,
            false,
            2.0 * shape.rounding,
            if look.hollow { blend(INK, color, 0.42) } else { color },
        );
    }
    if !look.hollow && !is_sensor {
        // The core goes on round each joint, or this segment's cap would cut its neighbour's short.
        let reach = |side: usize, outward: f32| {
            let turn = turns[side].map(|turn| Vec2::from_angle(outward * f32::from(turn).to_radians()));
            turn.map(|turn| ends[side] + turn * outward * shape.rounding)
        };
        let core: Vec<_> = reach(0, -1.0).into_iter().chain(ends).chain(reach(1, 1.0)).collect();
        canvas.stroke(&core, false, 0.7 * shape.rounding, blend(color, Color::WHITE, 0.65));
    }
    if !unmarked {
        canvas.marks(&pen.marks, blend(color, Color::WHITE, 0.25));
    }
    if cracks > 0 {
        let mut pen = Pen::default();
        let height = shape.rounding + 2.5;
        pen.along(shape.half_size.x, 90.0 / cracks as f32, |pen, x| {
            _ = pen.line([(x - 4.0, height), (x + 2.0, 1.0), (x - 2.0, -1.0), (x + 4.0, -height)])
        });
        canvas.marks(&pen.marks, Color::WHITE);
    }
}

/// Faint, and with a dashed edge, so that it is never taken for something solid.
pub fn zone(canvas: &mut Canvas, shape: RoundedBox, Drawn { look, pen, .. }: &Drawn, theme: &Theme) {
    const DASH: f32 = 9.0;
    let color = line_color(look, &theme.palette);
    let corner = shape.rounding.max(shape.half_extents().min_element().min(6.0));
    let edge = match shape.half_size {
        Vec2::ZERO => (0..96)
            .map(|step| Vec2::from_angle(step as f32 * std::f32::consts::TAU / 96.0) * corner)
            .collect(),
        _ => outline(RoundedBox { half_size: shape.half_extents() - corner, rounding: corner }, 0.0),
    };
    canvas.fill(&edge, color.with_alpha(0.022));
    let sides = || edge.iter().zip(edge.iter().cycle().skip(1));
    let around: f32 = sides().map(|(from, to)| from.distance(*to)).sum();
    let (spacing, mut next) = (around / (around / (2.0 * DASH)).round().clamp(4.0, 400.0), 0.0);
    for (&from, &to) in sides() {
        let way = (to - from).normalize_or_zero();
        while next < from.distance(to) {
            canvas.stroke(
                &[-0.2, 0.2].map(|end| from + way * (next + end * spacing)),
                false,
                1.5,
                color.with_alpha(0.3),
            );
            next += spacing;
        }
        next -= from.distance(to);
    }
    // A small zone's markings are all that there is to see of it.
    canvas.marks(&pen.marks, blend(INK, color, if shape.reach() < 50.0 { 1.0 } else { 0.55 }));
}

pub fn pickup(canvas: &mut Canvas, look: &Look, theme: &Theme) {
    let color = line_color(look, &theme.palette);
    // A tile, so that it is never taken for a ball or a peg.
    let tile = RoundedBox { half_size: Vec2::splat(PICKUP_RADIUS - 9.0), rounding: 8.0 };
    if theme.glow {
        canvas.glow(tile, 14.0, color.with_alpha(0.3), [None; 2]);
    }
    canvas.fill(&outline(tile, 0.0), color);
    canvas.marks(&Drawn::new(*look, default(), Vec2::splat(PICKUP_RADIUS)).pen.marks, INK);
}

/// A ball that is `dyed` has the halo's colour too, and not only its glow.
pub fn ball(canvas: &mut Canvas, halo: Color, dyed: bool, theme: &Theme) {
    let disc = RoundedBox::circle(BALL_RADIUS);
    if theme.glow {
        canvas.glow(disc, 22.0, blend(halo, Color::WHITE, 0.4).with_alpha(0.5), [None; 2]);
    }
    canvas.fill(&outline(disc, 0.0), blend(halo, Color::WHITE, 0.5));
    canvas.fill(&outline(disc, -1.5), if dyed { halo } else { Color::WHITE });
}

/// The medal for a win (0), par (1) or no life lost (2), 16 units in radius.
pub fn medal(canvas: &mut Canvas, which: usize, earned: bool) {
    let rim = outline(RoundedBox::circle(14.5), 0.0);
    let mut pen = Pen::default();
    match which {
        0 => pen.fill([(-9.0, 0.0), (-6.0, 3.0), (-2.5, -0.5), (6.0, 8.0), (9.0, 5.0), (-2.5, -6.5)]),
        1 => pen.star(5, 10.0, 4.4),
        _ => pen.dot((-3.9, 2.6), 4.6).dot((3.9, 2.6), 4.6).fill([
            (-7.5, -0.4),
            (0.0, 3.0),
            (7.5, -0.4),
            (0.0, -8.6),
        ]),
    };
    if earned {
        canvas.shade(&rim, |at| blend(Color::srgb(0.96, 0.6, 0.14), GOLD, 0.6 + at.y / 25.0));
    }
    let faint = MUTED.with_alpha(0.22);
    canvas.stroke(&rim, true, 2.0, if earned { blend(GOLD, Color::WHITE, 0.45) } else { faint });
    canvas.marks(&pen.marks, if earned { Color::srgb(0.36, 0.17, 0.03) } else { blend(EDGE, MUTED, 0.35) });
}

/// The field's background: dark above, with light rising from the middle of the floor.
pub fn sky(canvas: &mut Canvas, field: Rect, palette: &Palette) {
    const STEPS: u32 = 16;
    let vertex = |x: u32, y: u32| {
        let share = UVec2::new(x, y).as_vec2() / STEPS as f32;
        let light = (1.0 - ((share - Vec2::new(0.5, -0.15)) * Vec2::new(0.8, 1.0)).length() / 1.2).max(0.0);
        Vertex {
            at: field.min + share * field.size(),
            color: blend(palette.sky[0], palette.sky[1], light * light * 1.25).into(),
        }
    };
    canvas.sheet(&(0..=STEPS).map(|y| (0..=STEPS).map(|x| vertex(x, y)).collect()).collect::<Vec<_>>());
}
