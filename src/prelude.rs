//! Everything that an extension usually needs: `use bankshot::prelude::*;`.

pub use crate::{
    autoplay::{Autoplay, Style},
    content::LevelPackAppExt,
    format::{Level, Mode, Problem, Source, UpgradeFamily, key},
    geometry::{Frame, Nearest, RoundedBox, Touch},
    interpolation::{TransformSync, TransformSyncPlugin},
    physics::{
        Acceleration, AngledLine, Armoured, Ball, BallLost, BallTuning, Brick, BrickSide, Broken, Captured,
        Clock, Collider, Contact, Course, Durability, Field, Flight, Force, Forces, Hit, IgnoresForces,
        Intangible, LineAcceleration, Motion, Outline, PhysicsPlugin, PhysicsTuning, Piercing, Pivot, Placed,
        Pose, Position, Response, Restitution, Sample, Sensor, Serial, Struck, Surface, Tick, TickAppExt,
        TickLength, TickSet, Tracer, Velocity, Wall, Zone,
    },
    rules::{
        Action, ActionAppExt, Actions, Amount, Burst, Caught, Collected, Combo, Combos, CurrentLevel, Effect,
        Family, Fleeting, GameMode, GameModeAppExt, Group, GroupState, Groups, Held, Hinge, Holds, InGroup,
        Kind, KindAppExt, KindName, LastingBall, Launcher, LevelStart, LifeLost, Look, Markings, Moment,
        Movement, Neighbours, Note, Outcome, Overrides, OwnColor, Paddle, Pen, Perk, Pickup, PlayerInput,
        Readouts, Round, RoundEnded, RulesPlugin, Score, StartingPlace, StateAppExt, Target, Timbre,
        Toughness, Trigger, Unsettled, Upgrade, UpgradeAppExt, Worthwhile, in_mode,
    },
    screens::{Menu, Open, Screen, TourRequest},
    simulation::Simulation,
    tuning::{TuningAppExt, TuningSection},
};
