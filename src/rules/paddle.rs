//! The paddle: it follows the input, and sets the energy and angle of each ball that it meets.

use super::{Aiming, Combo, CurrentLevel, Held, LastingBall, LevelStart, StateAppExt};
use crate::{
    format::Mode,
    geometry::{Frame, RoundedBox},
    physics::{
        Ball, Collider, Field, Hit, PhysicsTuning, Position, Response, Serial, Struck, TickAppExt,
        TickLength, TickSet,
    },
    tuning::{TuningAppExt, TuningSection},
};
use bevy::{ecs::system::SystemParam, prelude::*};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How fast the paddle grows or shrinks, in usual widths a second.
const STRETCH_RATE: f32 = 3.0;
/// A launched ball starts this many units clear of the paddle.
const CLEARANCE: f32 = 0.1;

pub(super) fn plugin(app: &mut App) {
    app.add_tuning::<PaddleTuning>()
        .init_resource::<PlayerInput>()
        .track::<Paddle>("paddle")
        .add_message::<Caught>()
        .add_systems(LevelStart, spawn_paddle)
        .add_tick_systems(TickSet::Prepare, move_paddle)
        .add_tick_systems(TickSet::Forces, update_collider)
        .add_tick_systems(TickSet::Report, report_catches);
}

/// The paddle's size and how it throws.
#[derive(Resource, Reflect, Deserialize, JsonSchema)]
#[reflect(Resource)]
pub struct PaddleTuning {
    /// Units.
    #[schemars(range(min = 4, max = 10_000))]
    pub width: f32,
    /// Units.
    #[schemars(range(min = 1, max = 200))]
    pub thickness: f32,
    /// Units from the floor to its middle.
    #[schemars(range(min = 0, max = 10_000))]
    pub height: f32,
    /// Field heights that a ball sent straight up could reach.
    #[schemars(range(min = 0, max = 100))]
    pub launch_height: f32,
    /// Units a second.
    #[schemars(range(min = 10, max = 100_000))]
    pub min_launch_speed: f32,
    /// Degrees from straight up, at the tips.
    #[schemars(range(min = 0, max = 85))]
    pub max_angle: f32,
    /// Seconds for a waiting ball to roll to both tips and back; at 0 it stays.
    #[schemars(range(min = 0, max = 60))]
    pub serve_period: f32,
}

impl TuningSection for PaddleTuning {
    const NAME: &str = "paddle";
}

/// All that a player can do in one tick. A person, the bot and a replay differ only in who writes it.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Resource, Default)]
pub struct PlayerInput {
    /// Where the paddle should be at the end of the tick. `None` leaves it where it is.
    pub paddle: Option<f32>,
    /// Release any held ball. The tick that takes this clears it.
    pub serve: bool,
    /// Pull balls in flight toward the paddle. With none in flight it aims the serve: the paddle stays, and the waiting
    /// ball goes to `paddle`.
    pub nudge: bool,
}

/// The player's paddle. An arcade level has one.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component)]
#[require(Serial)]
pub struct Paddle {
    /// Its middle.
    pub centre: Vec2,
    /// From tip to tip, and from top to bottom.
    pub size: Vec2,
    /// Its x when the tick began.
    pub previous_x: f32,
    /// The multiple of its usual width that it grows toward. Effects set it anew each tick.
    pub stretch: f32,
}

impl Paddle {
    /// Its outline around its centre.
    pub fn shape(&self) -> RoundedBox {
        RoundedBox::capsule((self.size.x - self.size.y).max(0.0), self.size.y)
    }

    /// Where along it `x` lies, from -1 at the left tip to 1 at the right.
    pub fn offset_of(&self, x: f32) -> f32 {
        (2.0 * (x - self.centre.x) / self.size.x).clamp(-1.0, 1.0)
    }

    /// The centre of a ball that sits on it at `offset`.
    pub fn seat(&self, offset: f32, radius: f32) -> Vec2 {
        self.centre + Vec2::new(offset * self.size.x / 2.0, self.size.y / 2.0 + radius + CLEARANCE)
    }

    /// The nearest place to `x` at which it fits in the field.
    pub fn fitted(&self, x: f32, field: &Field) -> f32 {
        let play = (field.bounds.width() - self.size.x).max(0.0) / 2.0;
        x.clamp(field.bounds.center().x - play, field.bounds.center().x + play)
    }
}

/// A ball came back to the paddle.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Caught {
    /// The ball.
    pub ball: Entity,
    /// Where it touched.
    pub at: Vec2,
    /// The bonus points that it brought home. A stage tells of them by [`Banked`](super::Banked) instead.
    pub banked: u64,
}

/// Works out how the paddle throws.
#[derive(SystemParam)]
pub struct Launcher<'w> {
    tuning: Res<'w, PaddleTuning>,
    physics: Res<'w, PhysicsTuning>,
    field: Res<'w, Field>,
}

impl Launcher<'_> {
    /// The velocity of a ball that leaves from `offset`. The speed follows gravity, so the top of
    /// the field is in reach whatever gravity is.
    pub fn velocity(&self, offset: f32) -> Vec2 {
        launch_velocity(self.speed(), self.tuning.max_angle, offset)
    }

    fn speed(&self) -> f32 {
        let height = self.tuning.launch_height * self.field.bounds.height();
        (2.0 * self.physics.gravity.length() * height).sqrt().max(self.tuning.min_launch_speed)
    }
}

fn launch_velocity(speed: f32, max_angle: f32, offset: f32) -> Vec2 {
    Frame::new(Vec2::ZERO, -offset * max_angle.to_radians()).direction_to_world(Vec2::Y * speed)
}

fn spawn_paddle(
    mut commands: Commands,
    level: Res<CurrentLevel>,
    tuning: Res<PaddleTuning>,
    mut input: ResMut<PlayerInput>,
    balls: Query<(), With<Ball>>,
) {
    *input = PlayerInput::default();
    if level.mode == Mode::Arcade {
        let centre = Vec2::new(level.size.x / 2.0, tuning.height);
        commands.spawn(Paddle {
            centre,
            size: Vec2::new(tuning.width, tuning.thickness),
            previous_x: centre.x,
            stretch: 1.0,
        });
        if balls.is_empty() {
            commands.spawn((Ball::default(), Held::for_serve()));
        }
    }
}

fn move_paddle(
    mut paddle: Single<&mut Paddle>,
    input: Res<PlayerInput>,
    aiming: Aiming,
    tuning: Res<PaddleTuning>,
    field: Res<Field>,
    tick: Res<TickLength>,
) {
    let growth = STRETCH_RATE * tuning.width.max(paddle.size.x) * tick.0;
    let width = (tuning.width * paddle.stretch).clamp(paddle.size.x - growth, paddle.size.x + growth);
    paddle.size = Vec2::new(width, tuning.thickness);
    paddle.stretch = 1.0;
    paddle.previous_x = paddle.centre.x;
    let wanted =
        input.paddle.filter(|x| x.is_finite() && aiming.place(&input).is_none()).unwrap_or(paddle.centre.x);
    paddle.centre = Vec2::new(paddle.fitted(wanted, &field), tuning.height);
}

/// Any touch, even from the side, puts the ball on top and throws it. So the paddle can neither
/// hit a ball twice nor crush it against a wall.
///
/// It runs after `Prepare`, in which an extension may have changed the paddle.
fn update_collider(
    mut commands: Commands,
    paddle: Single<(Entity, &Paddle)>,
    launcher: Launcher,
    tick: Res<TickLength>,
) {
    let (entity, &paddle) = *paddle;
    let velocity = Vec2::X * (paddle.centre.x - paddle.previous_x) / tick.0;
    let (speed, max_angle) = (launcher.speed(), launcher.tuning.max_angle);
    let mut collider = Collider::new(paddle.shape()).with_response(move |ball| {
        let at_contact = Paddle { centre: paddle.centre - velocity * ball.remaining, ..paddle };
        let x = ball.path.position.x;
        Response::Launch {
            from: paddle.seat(0.0, ball.radius).with_x(x),
            velocity: launch_velocity(speed, max_angle, at_contact.offset_of(x)),
        }
    });
    // Nobody can tell where the player will take it.
    (collider.velocity, collider.foreseen) = (velocity, false);
    commands.entity(entity).insert((collider, Position(paddle.centre)));
}

fn report_catches(
    mut hits: MessageReader<Hit>,
    mut caught: MessageWriter<Caught>,
    paddles: Query<(), With<Paddle>>,
    balls: Query<Option<&Combo>, LastingBall>,
    level: Res<CurrentLevel>,
) {
    for hit in hits.read() {
        if let Struck::Other(entity) = hit.struck
            && paddles.contains(entity)
            && let Ok(combo) = balls.get(hit.ball)
        {
            caught.write(Caught {
                ball: hit.ball,
                at: hit.point,
                banked: combo.filter(|_| level.stage.is_none()).map_or(0, |combo| combo.bonus),
            });
        }
    }
}
