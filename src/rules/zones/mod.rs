//! The built-in kinds of zone. Each uses only what an extension can.

mod pocket;
mod well;
mod wind;

pub(super) fn plugin(app: &mut bevy::app::App) {
    app.add_plugins((wind::plugin, well::plugin, pocket::plugin));
}
