//! Everything that an extension usually needs: `use bankshot::prelude::*;`.

pub use crate::{
    autoplay::{Autoplay, Style},
    format::{Level, Mode, Problem, Source},
    geometry::{Frame, Nearest, RoundedBox, Touch},
    interpolation::{TransformSync, TransformSyncPlugin},
    physics::{
        Acceleration, AngledLine, Ball, BallLost, BallTuning, Brick, BrickSide, Broken, Collider, Contact,
        Durability, Field, Flight, Hit, LineAcceleration, Motion, PhysicsPlugin, PhysicsTuning, Piercing,
        Pivot, Position, Response, Restitution, Serial, Struck, Surface, Tick, TickAppExt, TickLength,
        TickSet, Tracer, Velocity, Wall,
    },
    rules::{
        Burst, Caught, Collected, CurrentLevel, Effect, Family, Fleeting, Held, Holds, Kind, KindAppExt,
        KindName, LastingBall, Launcher, LevelStart, LifeLost, Look, Neighbours, Outcome, Overrides, Paddle,
        Pen, Pickup, PlayerInput, Round, RoundEnded, RulesPlugin, Score, StateAppExt, Target, Toughness,
        Unsettled,
    },
    screens::{Menu, Open, Screen},
    simulation::Simulation,
    tuning::{TuningAppExt, TuningSection},
};
