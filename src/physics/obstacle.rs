//! Each line, brick and collider as the sweeps see it, worked out again only when it changes.

use super::{
    AngledLine, Ball, Brick, Collider, Contact, Durability, Field, Flight, LineAcceleration, LineTuning,
    Motion, PhysicsTuning, Pivot, Position, Response, Restitution, Serial, Struck, Surface, TickLength,
    broad_phase::{ObstacleKind, SpatialIndex},
    collider::{NearestFn, ResponseFn},
};
use crate::geometry::{Frame, Nearest, Parabola, RoundedBox, Touch};
use bevy::{ecs::system::SystemParam, prelude::*};

pub(super) fn plugin(app: &mut App) {
    // Observers, because `RemovedComponents` forgets in frames that hold no tick.
    app.add_observer(|gone: On<Remove, (AngledLine, Brick, Collider)>, mut index: ResMut<SpatialIndex>| {
        index.remove(gone.entity);
    })
    .add_observer(|stopped: On<Remove, Motion>, mut lines: Query<&mut AngledLine>| {
        if let Ok(mut line) = lines.get_mut(stopped.entity) {
            line.set_changed();
        }
    });
}

/// Where something lies as the tick begins, how it moves, and how it returns a ball.
#[derive(Component, Clone, Default)]
pub(super) struct Obstacle {
    pub serial: Serial,
    /// Its origin is what the shape spins about.
    pub frame: Frame,
    /// The shape's centre, in that frame.
    pub offset: Vec2,
    pub shape: RoundedBox,
    /// From the frame's origin to the farthest point.
    pub reach: f32,
    pub motion: Motion,
    pub acceleration: Vec2,
    pub surface: Surface,
    restitution: f32,
    moves: bool,
    /// A collider's own shape and response.
    nearest: Option<NearestFn>,
    response: Option<ResponseFn>,
}

impl Obstacle {
    fn set_motion(&mut self, motion: Motion, acceleration: Vec2, pivot: Option<Vec2>) {
        (self.motion, self.acceleration) = (motion, acceleration);
        self.moves = motion != Motion::default() || acceleration != Vec2::ZERO;
        if let Some(pivot) = pivot.filter(|_| motion.spin != 0.0) {
            self.offset = self.frame.direction_to_local(self.frame.origin - pivot);
            // Rounded up, so that it stays the same as the line turns.
            self.reach = (self.reach + self.offset.length()).ceil();
            self.frame.origin = pivot;
        }
    }

    #[inline(always)]
    pub fn is_moving(&self) -> bool {
        self.moves
    }

    /// False for a collider with a response of its own, which may be to let a ball in.
    #[inline(always)]
    pub fn is_solid(&self) -> bool {
        self.response.is_none()
    }

    /// Whether a ball may be inside it. A one-way line is crossed on purpose, and a moving one
    /// passes over a ball that it would otherwise crush.
    pub fn is_permeable(&self) -> bool {
        self.surface.one_way || self.moves
    }

    /// Its frame, `seconds` into the tick.
    #[inline(always)]
    pub fn frame_at(&self, seconds: f32) -> Frame {
        if !self.moves {
            return self.frame;
        }
        let shift = (self.motion.velocity + 0.5 * self.acceleration * seconds) * seconds;
        let turned = Frame::new(self.frame.origin + shift, self.motion.spin * seconds);
        Frame { axis: turned.axis.rotate(self.frame.axis), ..turned }
    }

    /// How fast its origin moves, `seconds` into the tick.
    #[inline(always)]
    pub fn velocity_at(&self, seconds: f32) -> Vec2 {
        self.motion.velocity + self.acceleration * seconds
    }

    /// How fast a `point` of the world would move if it were fixed to this, `seconds` into the tick.
    pub fn point_velocity(&self, point: Vec2, seconds: f32) -> Vec2 {
        self.velocity_at(seconds) + self.motion.spin * (point - self.frame_at(seconds).origin).perp()
    }

    /// False if it is on a pivot and surely stays further than `distance` from `point` for the first `seconds`
    /// of the tick. The index knows only the whole disc that it sweeps, which every segment of a drum shares.
    #[inline(always)]
    pub fn may_swing_within(&self, distance: f32, point: Vec2, seconds: f32) -> bool {
        if self.offset == Vec2::ZERO {
            return true;
        }
        let speed = self.motion.spin.abs() * self.reach
            + (self.motion.velocity.abs() + self.acceleration.abs() * seconds).element_sum();
        let reach = self.shape.half_extents().element_sum() + speed * seconds + distance;
        self.frame.to_world(self.offset).distance_squared(point) <= reach * reach
    }

    /// Its surface closest to a point of its own frame.
    pub fn nearest_in_frame(&self, point: Vec2) -> Nearest {
        match &self.nearest {
            Some(nearest) => nearest(point),
            None => self.shape.nearest(point - self.offset),
        }
    }

    /// Its surface closest to a point of the world, `seconds` into the tick.
    pub fn nearest(&self, point: Vec2, seconds: f32) -> Nearest {
        let frame = self.frame_at(seconds);
        let local = self.nearest_in_frame(frame.to_local(point));
        Nearest { normal: frame.direction_to_world(local.normal), ..local }
    }

    /// The contact for a `touch` found in `frame`, unless the ball is crossing a one-way surface.
    #[inline(always)]
    pub fn contact(&self, touch: Touch, frame: &Frame, struck: Struck) -> Option<Contact> {
        if self.surface.one_way && (touch.inside || touch.normal.y <= 0.0) {
            return None;
        }
        let touch = Touch { normal: frame.direction_to_world(touch.normal), ..touch };
        Some(Contact { touch, struck, order: self.serial, moves: self.moves && self.is_solid() })
    }

    /// What it does to a ball that has reached it and, if it moves, the acceleration that the ball needs to ride it.
    #[inline(always)]
    pub fn response(&self, ball: &Flight, normal: Vec2) -> (Response, Option<Vec2>) {
        if let Some(response) = &self.response {
            return (response(ball), None);
        }
        let frame = self.frame_at(ball.elapsed);
        let (mut surface_velocity, mut surface_acceleration) = (Vec2::ZERO, None);
        if self.moves {
            let Parabola { position, velocity, .. } = ball.path;
            let (spin, arm) = (self.motion.spin, position - frame.origin);
            surface_velocity = self.point_velocity(position, ball.elapsed);
            // Only the part along the normal is needed to stay on it.
            let coriolis =
                (2.0 * spin * (velocity - surface_velocity).perp()).project_onto_normalized(normal);
            let centripetal = -spin * spin * arm;
            surface_acceleration = Some(self.acceleration + coriolis + centripetal);
        }
        let (kick, boost) = (self.surface.kick, frame.axis * self.surface.boost);
        (
            Response::Bounce { restitution: self.restitution, kick, boost, surface_velocity },
            surface_acceleration,
        )
    }
}

/// Everything that a ball moves among, and the constants that it moves by.
#[derive(SystemParam)]
pub(super) struct Space<'w, 's> {
    /// Each with whether it can break.
    pub obstacles: Query<'w, 's, (&'static Obstacle, Has<Durability>)>,
    pub index: Res<'w, SpatialIndex>,
    pub field: Res<'w, Field>,
    pub physics: Res<'w, PhysicsTuning>,
    pub restitution: Res<'w, Restitution>,
    pub tick: Res<'w, TickLength>,
}

impl Space<'_, '_> {
    /// Visits every solid that may come within `distance` of `point` in this tick, some perhaps twice.
    pub fn for_each_near<'a>(&'a self, point: Vec2, distance: f32, mut visit: impl FnMut(&'a Obstacle)) {
        self.index.for_each_near(point, distance, |entity| {
            if let Ok((obstacle, _)) = self.obstacles.get(entity)
                && obstacle.is_solid()
            {
                visit(obstacle);
            }
        });
    }
}

/// Brings each changed [`Obstacle`], and its place in the index, up to date.
pub(super) fn update_obstacles(
    mut obstacles: Query<(&mut Obstacle, &Serial, Option<&Surface>, AnyOf<(&AngledLine, &Brick, &Collider)>)>,
    changed: Query<
        Entity,
        Or<(
            Changed<AngledLine>,
            Changed<Brick>,
            Changed<Collider>,
            Changed<Surface>,
            Changed<Motion>,
            Changed<LineAcceleration>,
        )>,
    >,
    moved: Query<Entity, (With<Collider>, Changed<Position>)>,
    all: Query<Entity, With<Obstacle>>,
    movers: Query<(&Motion, Option<&LineAcceleration>, Option<&Pivot>)>,
    positions: Query<&Position, Without<Ball>>,
    mut index: ResMut<SpatialIndex>,
    field: Res<Field>,
    restitution: Res<Restitution>,
    line_tuning: Res<LineTuning>,
    tick: Res<TickLength>,
) {
    let mut stale = index.take_hidden();
    if field.is_changed() || restitution.is_changed() || line_tuning.is_changed() || tick.is_changed() {
        *index = SpatialIndex::covering(field.bounds);
        stale.extend(&all);
    } else {
        stale.extend(changed.iter().chain(&moved));
    }
    for entity in stale {
        let Ok((mut obstacle, &serial, surface, shapes)) = obstacles.get_mut(entity) else { continue };
        let surface = surface.copied().unwrap_or_default();
        let new = |frame, shape: RoundedBox, usual_restitution| {
            let restitution = surface.restitution.unwrap_or(usual_restitution);
            Obstacle { serial, frame, shape, reach: shape.reach(), surface, restitution, ..default() }
        };
        let kind = match (shapes, positions.get(entity)) {
            ((Some(line), ..), _) => {
                *obstacle = new(line.frame(), line.shape(&line_tuning), restitution.line);
                if let Ok((&motion, acceleration, pivot)) = movers.get(entity) {
                    obstacle.set_motion(
                        motion,
                        acceleration.map_or(Vec2::ZERO, |it| it.0),
                        pivot.map(Pivot::point),
                    );
                }
                ObstacleKind::Line
            }
            ((_, Some(brick), _), _) => {
                *obstacle = new(brick.frame(), brick.shape(), restitution.brick);
                ObstacleKind::Brick
            }
            ((.., Some(collider)), Ok(position)) => {
                let frame = Frame { origin: position.0 - collider.velocity * tick.0, axis: Vec2::X };
                *obstacle = new(frame, collider.shape, restitution.brick);
                (obstacle.nearest, obstacle.response) = (collider.nearest.clone(), collider.response.clone());
                obstacle.set_motion(Motion { velocity: collider.velocity, spin: 0.0 }, Vec2::ZERO, None);
                ObstacleKind::Collider
            }
            _ => continue,
        };
        index.insert(entity, &obstacle, kind, tick.0);
    }
    index.purge();
}
