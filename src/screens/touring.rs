//! What Tour's screen, its pages and the HUD share.

use crate::{
    content::Library,
    storage::{Notice, TourRecord},
    tour::Catalog,
};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Carrying>().init_resource::<ShownTour>().init_resource::<TourChoices>();
}

/// It exists once Tour has been opened.
#[derive(Resource, Deref)]
pub struct TourCatalog(Catalog);

/// The keys or a gamepad are moving a piece of the table, and not the focus.
#[derive(Resource, Default)]
pub struct Carrying(pub bool);

/// The tour that [`Menu::TourEnd`](super::Menu::TourEnd) tells of.
#[derive(Resource, Default)]
pub struct ShownTour(pub TourRecord);

/// What is chosen on the page that starts a tour.
#[derive(Resource, Clone, Copy, Default)]
pub struct TourChoices {
    pub seed: Option<u64>,
    pub rank: u32,
    pub paddle: usize,
    /// The player has been told that a new tour gives up the one in progress.
    pub is_warned: bool,
}

/// Reads the files of upgrades and bosses again.
pub fn read_catalog(world: &mut World) {
    let problem = match world.resource::<Library>().catalog(world) {
        Ok((catalog, problem)) => {
            world.insert_resource(TourCatalog(catalog));
            problem
        }
        Err(problem) => Some(problem),
    };
    if let Some(problem) = problem {
        say!("{problem}");
        world.write_message(Notice::about("These upgrades are left out", &problem));
    }
}
