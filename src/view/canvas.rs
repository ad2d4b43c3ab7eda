//! Tessellates lyon shapes of many colours into one mesh, which many entities can then share.

use crate::{
    geometry::{Frame, RoundedBox},
    rules::Mark,
};
use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use bevy_prototype_lyon::prelude::{
    tess::{BuffersBuilder, FillTessellator, FillVertex, StrokeTessellator, StrokeVertex, VertexBuffers},
    *,
};
use std::f32::consts::FRAC_PI_2;

#[derive(Clone, Copy)]
pub struct Vertex {
    pub at: Vec2,
    pub color: LinearRgba,
}

pub struct Canvas {
    /// Where the next shapes are put.
    pub frame: Frame,
    pub triangles: VertexBuffers<Vertex, u32>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self { frame: Frame::new(Vec2::ZERO, 0.0), triangles: VertexBuffers::new() }
    }
}

/// A line with round ends and joins.
pub fn round_stroke(color: Color, width: f32) -> Stroke {
    let options = StrokeOptions::default()
        .with_line_width(width)
        .with_line_cap(LineCap::Round)
        .with_line_join(LineJoin::Round);
    Stroke { color, options }
}

/// Points around `shape` grown by `margin`, anticlockwise. Every outline has the same number.
pub fn outline(shape: RoundedBox, margin: f32) -> Vec<Vec2> {
    const STEPS: u32 = 8;
    let corners =
        [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)].into_iter().enumerate();
    let arc = |(quarter, corner): (usize, Vec2)| {
        let radius = (shape.rounding + margin).max(0.0);
        (0..=STEPS).map(move |step| {
            corner * shape.half_size
                + Vec2::from_angle(FRAC_PI_2 * (quarter as f32 + step as f32 / STEPS as f32)) * radius
        })
    };
    corners.flat_map(arc).collect()
}

impl Canvas {
    pub fn fill(&mut self, points: &[Vec2], color: Color) {
        self.shade(points, |_| color);
    }

    /// Fills a polygon, with each corner in the colour that `color_at` gives it.
    pub fn shade(&mut self, points: &[Vec2], color_at: impl Fn(Vec2) -> Color) {
        let Some(shape) = polygon(points, true) else { return };
        let frame = self.frame;
        let mut output = BuffersBuilder::new(&mut self.triangles, |vertex: FillVertex| {
            let at = Vec2::from(vertex.position().to_array());
            Vertex { at: frame.to_world(at), color: color_at(at).into() }
        });
        // A shape that lyon cannot tessellate is left out of the picture.
        FillTessellator::new().tessellate_path(&shape.path, &FillOptions::non_zero(), &mut output).ok();
    }

    pub fn stroke(&mut self, points: &[Vec2], closed: bool, width: f32, color: Color) {
        let Some(shape) = polygon(points, closed) else { return };
        let frame = self.frame;
        let mut output = BuffersBuilder::new(&mut self.triangles, |vertex: StrokeVertex| Vertex {
            at: frame.to_world(vertex.position().to_array().into()),
            color: color.into(),
        });
        StrokeTessellator::new()
            .tessellate_path(&shape.path, &round_stroke(color, width).options, &mut output)
            .ok();
    }

    pub fn marks(&mut self, marks: &[Mark], color: Color) {
        for mark in marks {
            match mark {
                Mark::Line(points) => self.stroke(points, false, 2.0, color),
                Mark::Fill(points) => self.fill(points, color),
            }
        }
    }

    /// A halo that fades to nothing `width` out from `shape`. An end at which a
    /// line `turns` is mitred, to meet the next segment's halo without gap or overlap.
    pub fn glow(&mut self, shape: RoundedBox, width: f32, color: Color, turns: [Option<f32>; 2]) {
        let mitred = |at: Vec2| match turns[usize::from(at.x > 0.0)] {
            Some(turn) => at.with_x(
                at.x.signum() * (shape.half_size.x - at.y * (turn / 2.0).tan().clamp(-1.5, 1.5)).max(0.0),
            ),
            None => at,
        };
        let rings = [(0.0, 1.0), (0.2, 0.42), (0.5, 0.1), (1.0, 0.0)].map(|(out, strength)| {
            let color = color.with_alpha(color.alpha() * strength).into();
            let ring = outline(shape, width * out);
            ring.iter().chain(ring.first()).map(|&at| Vertex { at: mitred(at), color }).collect()
        });
        self.sheet(&rings);
    }

    /// Joins rows of equally many vertices into a smoothly shaded sheet.
    pub fn sheet(&mut self, rows: &[Vec<Vertex>]) {
        let (first, columns) = (self.triangles.vertices.len() as u32, rows[0].len() as u32);
        self.triangles.vertices.extend(
            rows.iter().flatten().map(|vertex| Vertex { at: self.frame.to_world(vertex.at), ..*vertex }),
        );
        for corner in (0..rows.len() as u32 - 1)
            .flat_map(|row| (0..columns - 1).map(move |column| first + row * columns + column))
        {
            self.triangles.indices.extend([0, 1, columns, 1, columns + 1, columns].map(|step| corner + step));
        }
    }

    pub fn into_mesh(mut self) -> Mesh {
        if self.triangles.indices.is_empty() {
            // Bevy logs an error for a mesh with nothing in it.
            self.triangles = VertexBuffers {
                vertices: vec![Vertex { at: Vec2::ZERO, color: LinearRgba::NONE }],
                indices: vec![0; 3],
            };
        }
        let VertexBuffers { vertices, indices } = self.triangles;
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(
                Mesh::ATTRIBUTE_POSITION,
                vertices.iter().map(|vertex| vertex.at.extend(0.0)).collect::<Vec<_>>(),
            )
            .with_inserted_attribute(
                Mesh::ATTRIBUTE_COLOR,
                vertices.iter().map(|vertex| vertex.color.to_f32_array()).collect::<Vec<_>>(),
            )
            .with_inserted_indices(Indices::U32(indices))
    }
}

fn polygon(points: &[Vec2], closed: bool) -> Option<Shape> {
    let usable = points.len() > 1 && points.iter().all(|point| point.is_finite());
    usable.then(|| {
        ShapeBuilder::with(&shapes::Polygon { points: points.to_vec(), closed }).fill(Color::NONE).build()
    })
}
