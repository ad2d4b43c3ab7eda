//! What is drawn over what.

pub const BACKDROP: f32 = 0.0;
pub const ZONE: f32 = 1.5;
pub const GUIDE: f32 = 2.0;
pub const BRICK: f32 = 3.0;
pub const LINE: f32 = 4.0;
pub const PARTICLE: f32 = 5.0;
pub const PICKUP: f32 = 6.0;
pub const TRAIL: f32 = 7.0;
pub const PADDLE: f32 = 8.0;
/// Nothing may hide the ball.
pub const BALL: f32 = 9.0;
/// These two lie outside the field.
pub const MASK: f32 = 10.0;
pub const FRAME: f32 = 11.0;
/// What the drawing tools show.
pub const OVERLAY: f32 = 12.0;
