//! Despawning: reports what broke or fell out, and removes it once the rules have had their say.

use super::{AngledLine, Ball, BallTuning, Brick, Durability, Field, Position, Serial, TickAppExt, TickSet};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Broken>()
        .add_message::<BallLost>()
        .add_tick_systems(TickSet::Report, (report_broken, report_lost_balls))
        .add_tick_systems(TickSet::Despawn, despawn);
}

/// Something's [`Durability`] ran out. It still exists during [`TickSet::React`].
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Broken {
    /// What broke.
    pub entity: Entity,
    /// Its centre.
    pub at: Vec2,
    /// The ball that gets the credit, which may itself be gone.
    pub by: Option<Entity>,
}

/// A ball fell through the open floor. It still exists during [`TickSet::React`].
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct BallLost {
    /// The ball.
    pub ball: Entity,
    /// Where it left the field.
    pub at: Vec2,
}

fn report_broken(
    damaged: Query<(Entity, &Durability, Option<&Serial>), Changed<Durability>>,
    places: Query<(Option<&Brick>, Option<&AngledLine>, Option<&Position>)>,
    mut broken: MessageWriter<Broken>,
) {
    let mut finished: Vec<_> = damaged.iter().filter(|(_, durability, _)| durability.left == 0).collect();
    finished.sort_by_key(|&(.., serial)| serial);
    for (entity, durability, _) in finished {
        let at = match places.get(entity) {
            Ok((Some(brick), ..)) => brick.centre,
            Ok((_, Some(line), _)) => line.centre,
            Ok((.., Some(position))) => position.0,
            _ => Vec2::ZERO,
        };
        broken.write(Broken { entity, at, by: durability.last_hit_by });
    }
}

fn report_lost_balls(
    balls: Query<(Entity, &Serial, &Ball, &Position)>,
    field: Res<Field>,
    sizes: Res<BallTuning>,
    mut lost: MessageWriter<BallLost>,
) {
    if !field.open_floor {
        return;
    }
    let mut fallen = Vec::new();
    let floor = field.bounds.min.y;
    for (entities, serials, balls, positions) in balls.contiguous_iter().expect("balls are stored in tables")
    {
        for (row, position) in positions.iter().enumerate().filter(|(_, position)| position.y < floor) {
            if position.y + balls[row].radius(&sizes) < floor {
                fallen.push((serials[row], BallLost { ball: entities[row], at: position.0 }));
            }
        }
    }
    fallen.sort_by_key(|&(serial, _)| serial);
    lost.write_batch(fallen.into_iter().map(|(_, message)| message));
}

fn despawn(mut commands: Commands, mut broken: MessageReader<Broken>, mut lost: MessageReader<BallLost>) {
    for entity in broken.read().map(|broken| broken.entity).chain(lost.read().map(|lost| lost.ball)) {
        commands.entity(entity).try_despawn();
    }
}
