//! The built-in kinds of brick. Each uses only what an extension can.

mod explosive;
mod peg;
mod plain;
mod regenerating;
mod steel;
mod switch;
mod tough;

pub(super) fn plugin(app: &mut bevy::app::App) {
    app.add_plugins((
        plain::plugin,
        tough::plugin,
        steel::plugin,
        explosive::plugin,
        regenerating::plugin,
        peg::plugin,
        switch::plugin,
    ));
}
