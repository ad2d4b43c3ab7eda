//! Paints a canvas into an image, for menus and for particles.

use super::{
    art::{self, BrickFace, Drawn},
    canvas::{Canvas, Vertex},
    palette::{Palette, Theme},
};
use crate::{
    format::{Level, Piece},
    geometry::{Frame, RoundedBox},
    physics::{AngledLine, Brick, Zone},
    rules::{Family, Kind, Kinds, Look},
};
use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

/// Samples along each side of a pixel.
const SAMPLES: u32 = 3;
/// A picture shows no more pieces of each family than this, so that a huge level cannot stall a menu.
const MOST_PIECES: usize = 1500;

/// The part of `canvas` within `view`, as an image `width` pixels wide.
pub fn paint(canvas: &Canvas, view: Rect, width: u32) -> Image {
    let size =
        UVec2::new(width, (width as f32 * view.height() / view.width()).round() as u32).max(UVec2::ONE);
    let fine = size * SAMPLES;
    // Premultiplied, so that both blending and averaging are plain sums.
    let mut samples = vec![Vec4::ZERO; fine.element_product() as usize];
    let to_sample = |at: Vec2| Vec2::new(at.x - view.min.x, view.max.y - at.y) / view.size() * fine.as_vec2();
    for triangle in canvas.triangles.indices.chunks_exact(3) {
        let corners: [Vertex; 3] =
            std::array::from_fn(|corner| canvas.triangles.vertices[triangle[corner] as usize]);
        let [a, b, c] = corners.map(|corner| to_sample(corner.at));
        let colors = corners.map(|corner| corner.color.to_vec4());
        let area = (b - a).perp_dot(c - a);
        let (first, last) = (a.min(b).min(c).as_uvec2(), a.max(b).max(c).ceil().as_uvec2().min(fine));
        for y in first.y..last.y {
            for x in first.x..last.x {
                // Just off centre, so that no sample lies on the edge between two triangles.
                let at = Vec2::new(x as f32 + 0.503, y as f32 + 0.491);
                let weights =
                    Vec3::new((c - b).perp_dot(at - b), (a - c).perp_dot(at - c), (b - a).perp_dot(at - a))
                        / area;
                if weights.cmpge(Vec3::ZERO).all() && area != 0.0 {
                    let color = colors[0] * weights.x + colors[1] * weights.y + colors[2] * weights.z;
                    let sample = &mut samples[(y * fine.x + x) as usize];
                    *sample = sample.lerp(color.with_w(1.0), color.w);
                }
            }
        }
    }
    let pixel = |x: u32, y: u32| {
        let block = (0..SAMPLES * SAMPLES)
            .map(|n| samples[((y * SAMPLES + n / SAMPLES) * fine.x + x * SAMPLES + n % SAMPLES) as usize]);
        let sum: Vec4 = block.sum();
        let color = if sum.w > 0.0 { sum / sum.w } else { Vec4::ONE };
        Srgba::from(LinearRgba::from_vec4(color.with_w(sum.w / (SAMPLES * SAMPLES) as f32))).to_u8_array()
    };
    let bytes = (0..size.y).flat_map(|y| (0..size.x).flat_map(move |x| pixel(x, y))).collect();
    Image::new(
        Extent3d { width: size.x, height: size.y, ..default() },
        TextureDimension::D2,
        bytes,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

/// A drawing around (0, 0) that is `size` units across, as an image `width` pixels wide.
pub fn icon(size: Vec2, width: u32, draw: impl FnOnce(&mut Canvas)) -> Image {
    let mut canvas = Canvas::default();
    draw(&mut canvas);
    paint(&canvas, Rect::from_center_size(Vec2::ZERO, size), width)
}

/// The size, in units, of [`kind`]'s drawing.
pub const KIND_ICON: Vec2 = Vec2::new(72.0, 36.0);

/// A typical piece of `kind`.
pub fn kind(canvas: &mut Canvas, family: Family, kind: &Kind, face: BrickFace, palette: Palette) {
    let theme = Theme { palette, glow: false };
    let drawn = |shape: RoundedBox| Drawn::new(kind.look, default(), shape.half_extents());
    match family {
        Family::Line => {
            let shape = RoundedBox::capsule(60.0, 6.0);
            art::line(canvas, shape, &drawn(shape), default(), &theme)
        }
        Family::Brick => {
            let brick = Brick { round: kind.round, ..Brick::new(Vec2::ZERO, Vec2::new(60.0, 26.0)) };
            let hull = kind.outline.as_ref().map(|outline| outline.hull(brick.size));
            art::brick(canvas, brick.shape(), hull.as_ref(), &drawn(brick.shape()), face, &theme)
        }
        Family::Zone => {
            let shape = Zone { round: kind.round, ..Zone::new(Vec2::ZERO, Vec2::new(60.0, 33.0)) }.shape();
            art::zone(canvas, shape, &drawn(shape), &theme)
        }
        Family::Pickup => art::pickup(canvas, &kind.look, &theme),
        Family::Group => {}
    }
}

/// A small picture of `level`, with its width to its height as `aspect`.
pub fn level(level: &Level, kinds: &Kinds, aspect: f32, width: u32) -> Image {
    let theme = Theme { palette: Palette::of_world(level.world), glow: false };
    let kind_of = |family, name: &Option<String>| kinds.get(family, name.as_deref().unwrap_or("plain"));
    let look_of = |kind: Option<&Kind>| kind.map_or(Look::default(), |kind| kind.look);
    // The bottom of a field is empty, so that is what a wide picture leaves out.
    let span = level.size.x.max(level.size.y * 0.7 * aspect);
    let size = Vec2::new(span, span / aspect);
    let view = Rect::from_center_size(
        Vec2::new(level.size.x / 2.0, (level.size.y - size.y / 2.0).max(level.size.y / 2.0)),
        size,
    );

    let mut canvas = Canvas::default();
    art::sky(&mut canvas, view, &theme.palette);
    for entry in level.zones.iter().take(MOST_PIECES) {
        let color = art::line_color(&look_of(kinds.get(Family::Zone, &entry.kind)), &theme.palette);
        canvas.fill(&Piece::Zone(entry.clone()).outline(), color.with_alpha(0.07));
    }
    for entry in level.all_bricks().take(MOST_PIECES) {
        let kind = kind_of(Family::Brick, &entry.style.kind);
        let shape =
            Brick { round: kind.is_some_and(|kind| kind.round), ..Brick::new(entry.at, entry.size) }.shape();
        let face = BrickFace {
            target: entry.style.target,
            shade: art::shade_at(entry.at.y / level.size.y),
            ..default()
        };
        canvas.frame = Frame::new(entry.at, entry.angle.to_radians());
        canvas.fill(
            &kind.and_then(|kind| kind.outline.as_ref()).map_or_else(
                || super::canvas::outline(shape, -1.0),
                |outline| outline.hull(entry.size).corners().into(),
            ),
            art::brick_color(&look_of(kind), face, &theme.palette),
        );
    }
    canvas.frame = Frame::new(Vec2::ZERO, 0.0);
    for entry in level.lines.iter().take(MOST_PIECES) {
        let color = art::line_color(&look_of(kind_of(Family::Line, &entry.kind)), &theme.palette);
        canvas.stroke(&entry.corners().unwrap_or_default(), false, span / 110.0, color);
    }
    for ball in level.balls.iter().take(MOST_PIECES) {
        canvas.stroke(&AngledLine::new(ball.at, 0.1, 0.0).ends(), false, span / 45.0, Color::WHITE);
    }
    paint(&canvas, view, width)
}
