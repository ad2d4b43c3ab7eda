//! Keeps the spatial index true to the lines and bricks in the world.

use super::{
    AngledLine, Brick, Field, LineAcceleration, LineTuning, Motion, Pivot, Restitution, Serial, Surface,
    TickLength, bounds::Stretch, clearance::Clearance, collider::Collider, grid::Grid, layout::Layout,
};
use crate::geometry::Parabola;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    // Observers, because `RemovedComponents` forgets in frames that hold no tick.
    app.insert_resource(Obstacles::covering(Rect::default()))
        .add_observer(|line: On<Remove, AngledLine>, mut obstacles: ResMut<Obstacles>| {
            obstacles.lines.remove(line.entity)
        })
        .add_observer(|brick: On<Remove, Brick>, mut obstacles: ResMut<Obstacles>| {
            obstacles.bricks.remove(brick.entity)
        })
        .add_observer(|stopped: On<Remove, Motion>, mut lines: Query<&mut AngledLine>| {
            if let Ok(mut line) = lines.get_mut(stopped.entity) {
                line.set_changed();
            }
        });
}

#[derive(Resource)]
pub(super) struct Obstacles {
    pub lines: Grid,
    pub bricks: Grid,
    /// Whether any line may be moving.
    pub any_moving: bool,
    /// Only true once [`update_clearance`](Self::update_clearance) has been called in this tick.
    pub clearance: Clearance,
}

impl Obstacles {
    fn covering(bounds: Rect) -> Self {
        let layout = Layout::covering(bounds);
        let (lines, bricks) = (Grid::new(layout), Grid::new(layout));
        Self { lines, bricks, any_moving: false, clearance: Clearance::new(layout) }
    }

    /// Returns whether the map can be used.
    pub fn update_clearance(&mut self) -> bool {
        let is_whole = self.lines.is_all_in_cells() && self.bricks.is_all_in_cells();
        if is_whole {
            self.clearance.update([&mut self.lines, &mut self.bricks]);
        }
        is_whole
    }

    pub fn remove(&mut self, entity: Entity) {
        self.lines.remove(entity);
        self.bricks.remove(entity);
    }
}

/// All that is solid.
#[derive(Clone, Copy)]
pub(super) struct Space<'a> {
    pub obstacles: &'a Obstacles,
    pub field: &'a Field,
}

impl Space<'_> {
    /// Visits every line and brick that may come within `distance` of `point` in this tick, some perhaps twice.
    pub fn for_each_near(&self, point: Vec2, distance: f32, mut visit: impl FnMut(&Collider)) {
        let around = Stretch::of(&Parabola { position: point, ..default() }, distance, 0.0);
        self.obstacles.lines.for_each_near(&around, None, &mut visit);
        self.obstacles.bricks.for_each_near(&around, None, &mut visit);
    }
}

pub(super) fn refresh(
    mut obstacles: ResMut<Obstacles>,
    lines: Query<(Entity, &Serial, &AngledLine, &Surface)>,
    movers: Query<(&Motion, Option<&LineAcceleration>, Option<&Pivot>)>,
    bricks: Query<(Entity, &Serial, &Brick, &Surface)>,
    changed_lines: Query<
        Entity,
        (
            With<AngledLine>,
            Or<(Changed<AngledLine>, Changed<Surface>, Changed<Motion>, Changed<LineAcceleration>)>,
        ),
    >,
    changed_bricks: Query<Entity, (With<Brick>, Or<(Changed<Brick>, Changed<Surface>)>)>,
    field: Res<Field>,
    restitution: Res<Restitution>,
    thickness: Res<LineTuning>,
    tick: Res<TickLength>,
) {
    let line_collider = |(entity, &serial, line, &surface): (Entity, &Serial, &AngledLine, &Surface)| {
        let still =
            Collider::new(entity, serial, line.frame(), line.shape(&thickness), surface, restitution.line);
        let Ok((&motion, acceleration, pivot)) = movers.get(entity) else { return still };
        still.moving(motion, acceleration.copied().unwrap_or_default().0, pivot.map(Pivot::point), tick.0)
    };
    let brick_collider = |(entity, &serial, brick, &surface): (Entity, &Serial, &Brick, &Surface)| {
        Collider::new(entity, serial, brick.frame(), brick.shape(), surface, restitution.brick)
    };
    if field.is_changed() || restitution.is_changed() || thickness.is_changed() || tick.is_changed() {
        *obstacles = Obstacles::covering(field.bounds);
        lines.iter().for_each(|line| obstacles.lines.insert(line_collider(line)));
        bricks.iter().for_each(|brick| obstacles.bricks.insert(brick_collider(brick)));
    } else {
        changed_lines
            .iter()
            .flat_map(|entity| lines.get(entity))
            .for_each(|line| obstacles.lines.insert(line_collider(line)));
        changed_bricks
            .iter()
            .flat_map(|entity| bricks.get(entity))
            .for_each(|brick| obstacles.bricks.insert(brick_collider(brick)));
        obstacles.lines.purge();
        obstacles.bricks.purge();
    }
    obstacles.any_moving = !movers.is_empty();
}
