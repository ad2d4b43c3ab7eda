//! The built-in kinds of pick-up. Each uses only what an extension can.

mod catch;
mod laser;
mod life;
mod low_gravity;
mod multiball;
mod net;
mod pierce;
mod slow;
mod storm;
mod wide;

pub(super) fn plugin(app: &mut bevy::app::App) {
    app.add_plugins((
        multiball::plugin,
        wide::plugin,
        catch::plugin,
        pierce::plugin,
        laser::plugin,
        net::plugin,
        low_gravity::plugin,
        slow::plugin,
        life::plugin,
        storm::plugin,
    ));
}
