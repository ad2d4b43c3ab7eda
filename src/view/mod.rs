//! Shows the simulation. Nothing here changes it.

pub mod art;
mod backdrop;
mod camera;
pub mod canvas;
mod crowd;
mod guides;
mod layers;
mod marks;
mod paddle;
pub mod palette;
mod particles;
pub mod picture;
mod pieces;
mod reactions;
mod smoothing;
mod trails;

pub use camera::Zoom;
pub use marks::{MarkShape, Marks};
use particles::Textures;
pub use smoothing::smooths_edges;

use crate::interpolation::{TransformSync, TransformSyncPlugin};
use bevy::prelude::*;
use bevy_prototype_lyon::prelude::ShapePlugin;

/// The parts of drawing a frame, in `PostUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Draw {
    /// Gives new and changed things their meshes.
    Meshes,
    /// Moves things, once the physics has placed its own.
    Animate,
}

pub fn plugin(app: &mut App) {
    let order = (Draw::Meshes, TransformSync, Draw::Animate).chain();
    app.add_plugins((ShapePlugin, TransformSyncPlugin))
        .configure_sets(
            PostUpdate,
            order
                .before(bevy::camera::CameraUpdateSystems)
                .before(bevy::asset::AssetEventSystems)
                .before(TransformSystems::Propagate),
        )
        .add_plugins((
            palette::plugin,
            camera::plugin,
            backdrop::plugin,
            pieces::plugin,
            paddle::plugin,
            crowd::plugin,
        ))
        .add_plugins((
            particles::plugin,
            trails::plugin,
            reactions::plugin,
            guides::plugin,
            marks::plugin,
            smoothing::plugin,
        ));
}
