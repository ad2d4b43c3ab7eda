//! The built-in kinds of line. Each uses only what an extension can.

mod booster;
mod bumper;
mod flipper;
mod gate;
mod glass;
mod one_way;
mod plain;
mod portal;
mod sliding;
mod spinning;

pub(super) fn plugin(app: &mut bevy::app::App) {
    app.add_plugins((
        plain::plugin,
        bumper::plugin,
        booster::plugin,
        one_way::plugin,
        glass::plugin,
        spinning::plugin,
        sliding::plugin,
        portal::plugin,
        gate::plugin,
        flipper::plugin,
    ));
}
