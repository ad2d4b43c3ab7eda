//! Every colour that belongs to no kind of piece.

use super::smoothing::is_software;
use crate::{
    physics::{AngledLine, Brick},
    rules::CurrentLevel,
    storage::{Settings, Store},
};
use bevy::{prelude::*, render::renderer::RenderAdapterInfo};

/// Halos are most of a piece's triangles, so without a GPU a level of more pieces than this has none.
const MOST_GLOWING_IN_SOFTWARE: usize = 1000;

pub const GOLD: Color = Color::srgb(1.0, 0.79, 0.25);
pub const INK: Color = Color::srgb(0.035, 0.04, 0.075);
pub const PANEL: Color = Color::srgb(0.085, 0.095, 0.155);
pub const EDGE: Color = Color::srgb(0.2, 0.22, 0.33);
pub const TEXT: Color = Color::srgb(0.94, 0.95, 1.0);
pub const MUTED: Color = Color::srgb(0.62, 0.66, 0.79);
pub const DANGER: Color = Color::srgb(1.0, 0.45, 0.45);

/// One world's name and colours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    pub name: &'static str,
    /// The field at its top, and the light that rises from its floor.
    pub sky: [Color; 2],
    pub line: Color,
    /// Plain bricks low in the field, and high.
    pub bricks: [Color; 2],
}

/// The colour of a family of upgrades.
pub fn family_color(family: crate::format::UpgradeFamily) -> Color {
    rgb([0xffb4a2, 0x7fc8ff, 0x8ff0b4, 0xff8a5c, 0xffe680, 0xff8fc8, 0xc3a8ff][family as usize])
}

const fn rgb(hex: u32) -> Color {
    Color::srgb((hex >> 16) as f32 / 255.0, (hex >> 8 & 255) as f32 / 255.0, (hex & 255) as f32 / 255.0)
}

pub const WORLDS: [Palette; 6] = [
    Palette {
        name: "Daybreak",
        sky: [rgb(0x0a1030), rgb(0x4a2446)],
        line: rgb(0xffb4a2),
        bricks: [rgb(0x4fd1ff), rgb(0x5b7cff)],
    },
    Palette {
        name: "Funfair",
        sky: [rgb(0x130826), rgb(0x341468)],
        line: rgb(0x5cf2ff),
        bricks: [rgb(0x38e0c8), rgb(0x3f9bff)],
    },
    Palette {
        name: "Glasshouse",
        sky: [rgb(0x04161c), rgb(0x0c4440)],
        line: rgb(0xc4f7a6),
        bricks: [rgb(0x3fd8e8), rgb(0x4a9df0)],
    },
    Palette {
        name: "Foundry",
        sky: [rgb(0x140b10), rgb(0x521f12)],
        line: rgb(0xffd9c0),
        bricks: [rgb(0x62c4d8), rgb(0x6f92e0)],
    },
    Palette {
        name: "Orbit",
        sky: [rgb(0x04050f), rgb(0x16265e)],
        line: rgb(0xd0d8ff),
        bricks: [rgb(0x4fe0d8), rgb(0x4f9cff)],
    },
    Palette {
        name: "Looking Glass",
        sky: [rgb(0x0e0c18), rgb(0x363448)],
        line: rgb(0xf2e6ff),
        bricks: [rgb(0x7fb8ff), rgb(0x5ad0c0)],
    },
];

impl Palette {
    pub fn of_world(world: u32) -> Self {
        WORLDS[(world as usize).clamp(1, WORLDS.len()) - 1]
    }
}

/// The look in force. Whatever is drawn from it is drawn again when it changes.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Theme {
    pub palette: Palette,
    pub glow: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Theme { palette: WORLDS[0], glow: true })
        .insert_resource(ClearColor(INK))
        .add_systems(PostUpdate, follow_level.before(super::Draw::Meshes));
}

fn follow_level(
    mut theme: ResMut<Theme>,
    pieces: Query<(), Or<(With<AngledLine>, With<Brick>)>>,
    level: Res<CurrentLevel>,
    settings: Res<Store<Settings>>,
    adapter: Option<Res<RenderAdapterInfo>>,
) {
    let too_slow = pieces.iter().len() > MOST_GLOWING_IN_SOFTWARE && is_software(adapter.as_deref());
    // Halos that came back as bricks broke would be a distraction.
    let was_too_slow = settings.glow && !theme.glow && !level.is_changed() && !settings.is_changed();
    theme.set_if_neq(Theme {
        palette: Palette::of_world(level.world),
        glow: settings.glow && !too_slow && !was_too_slow,
    });
}
