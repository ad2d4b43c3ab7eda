//! What a key of a kind's own stands for, so that it is checked, mirrored and edited rightly.
//!
//! Name one on a field: `#[schemars(with = "key::Point")]`, or `"Option<key::Point>"`, or `"Vec<key::Point>"`.

use schemars::JsonSchema;

/// For a `Vec2`: a place in the field. It moves with its piece.
#[derive(JsonSchema)]
#[schemars(description = "", extend("x-role" = "point"))]
pub struct Point(#[schemars(inner(range(min = -100_000, max = 100_000)))] pub [f32; 2]);

/// For a `Vec2`: a direction in the field. It turns and is mirrored with its piece.
#[derive(JsonSchema)]
#[schemars(description = "", extend("x-role" = "vector"))]
pub struct Vector(#[schemars(inner(range(min = -100_000, max = 100_000)))] pub [f32; 2]);

/// For a `Vec2`: a direction in a brick's or a zone's own frame. It is mirrored with its piece.
#[derive(JsonSchema)]
#[schemars(description = "", extend("x-role" = "own_vector"))]
pub struct OwnVector(#[schemars(inner(range(min = -100_000, max = 100_000)))] pub [f32; 2]);

/// For an `f32`: degrees anticlockwise, or degrees a second. A mirror reverses it.
#[derive(JsonSchema)]
#[schemars(description = "", extend("x-role" = "turn"))]
pub struct Turn(#[schemars(range(min = -3600, max = 3600))] pub f32);

/// For a `String`: the name of one of the level's groups.
#[derive(JsonSchema)]
#[schemars(description = "", extend("x-role" = "group"))]
pub struct GroupName(#[schemars(length(max = 100))] pub String);

/// For a `String`: a name that exactly two pieces of the kind share. Lines must be straight.
#[derive(JsonSchema)]
#[schemars(description = "", extend("x-role" = "link"))]
pub struct Link(#[schemars(length(max = 100))] pub String);

/// What names of groups and links are compared by: they are the same in any letter case, and with any spaces around them.
pub fn same_name(name: &str) -> String {
    name.trim().to_lowercase()
}
