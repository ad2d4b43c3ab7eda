//! Names each piece of a tour's table, since many are gates that look alike.

use crate::{
    field_view::{FieldView, Refit},
    physics::{AngledLine, Serial, Zone},
    rules::{CurrentLevel, InGroup, StartingPlace, Upgrades},
    screens::TourCatalog,
    view::{Zoom, palette::family_color},
    widgets::{Type, component, label, row, width},
};
use bevy::prelude::*;

const BOX: Vec2 = Vec2::new(160.0, 16.0);
/// Units below the piece's middle.
const DROP: f32 = 24.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (spawn.run_if(resource_changed::<CurrentLevel>), follow).chain().after(Refit));
}

/// It stands under the pieces of this group.
#[derive(Component, Clone)]
struct PieceName(String);

fn spawn(
    mut commands: Commands,
    old: Query<Entity, With<PieceName>>,
    level: Res<CurrentLevel>,
    catalog: Option<Res<TourCatalog>>,
) {
    old.iter().for_each(|name| commands.entity(name).despawn());
    for group in level.groups.iter().filter(|_| level.stage.is_some()) {
        let Some(upgrade) = Upgrades::owner_of(&group.name).and_then(|id| catalog.as_ref()?.get(id)) else {
            continue;
        };
        commands.spawn_scene(bsn! {
            component(PieceName(group.name.clone()))
            row(0.0)
            width(BOX.x)
            Node { position_type: PositionType::Absolute, height: px(BOX.y), justify_content: JustifyContent::Center }
            Children [label(&upgrade.name, Type::Caption) TextColor({family_color(upgrade.family).with_alpha(0.6)})]
        });
    }
}

fn follow(
    mut names: Query<(&PieceName, &mut UiTransform)>,
    pieces: Query<(&Serial, &InGroup, &StartingPlace), Or<(With<AngledLine>, With<Zone>)>>,
    view: Res<FieldView>,
    zoom: Res<Zoom>,
) {
    for (PieceName(name), mut transform) in &mut names {
        let members = pieces.iter().filter(|(_, member, _)| member.group.as_ref() == Some(name));
        if let Some((.., place)) = members.min_by_key(|(serial, ..)| **serial) {
            let corner = (zoom.apply(*view).to_ui(place.centre - Vec2::Y * DROP) - BOX / 2.0).round();
            transform.set_if_neq(UiTransform::from_translation(Val2::px(corner.x, corner.y)));
        }
    }
}
