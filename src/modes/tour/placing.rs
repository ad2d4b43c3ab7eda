//! Moves the table's pieces with the mouse, the keys or a gamepad.

use crate::{
    field_view::FieldView,
    format::Piece,
    input::{Controls, MenuInput, ReadInput},
    rules::{self, InGroup, Upgrades},
    screens::{Carrying, Menu, Screen, TourCatalog},
    storage::{Saving, Store, Tours},
    tour::{PlacedUpgrade, TABLE_AREAS, Tour},
    widgets::Navigate,
};
use bevy::{
    input::mouse::AccumulatedMouseScroll,
    picking::pointer::{PointerAction, PointerInput},
    prelude::*,
};

/// Units from a piece within which a press takes hold of it.
const REACH: f32 = 30.0;
/// Units and degrees a second, for keys and sticks.
const SPEED: f32 = 330.0;
const TURN_SPEED: f32 = 90.0;
/// Degrees for a notch of the wheel.
const NOTCH: f32 = 5.0;
/// The moved piece's lines are counted from here, clear of the level's.
const FIRST_STROKE: u32 = 1 << 30;

pub(super) fn plugin(app: &mut App) {
    let is_live = in_state(Screen::Table).and_then(in_state(Menu::Closed));
    app.init_resource::<Hand>()
        .add_systems(OnEnter(Screen::Table), take_last_piece)
        .add_systems(OnExit(Menu::Closed), |mut hand: ResMut<Hand>, mut carrying: ResMut<Carrying>| {
            (hand.grip, carrying.0) = (None, false)
        })
        .add_systems(
            PreUpdate,
            (drag, carry, settle).chain().after(ReadInput).before(Navigate).run_if(is_live),
        );
}

/// The piece that is being placed.
#[derive(Resource, Default)]
pub(super) struct Hand {
    /// Its index in the table.
    pub selected: Option<usize>,
    /// Where the player has it, until that is saved or refused.
    pub wanted: Option<PlacedUpgrade>,
    /// Why it cannot be there.
    pub objection: Option<&'static str>,
    /// The last place that was allowed, which is where the field shows it.
    allowed: Option<PlacedUpgrade>,
    /// From the pointer to the piece, while it is dragged.
    grip: Option<Vec2>,
}

impl Hand {
    pub fn select(&mut self, index: Option<usize>) {
        *self = Self { selected: index, ..default() };
    }

    pub fn select_next(&mut self, tour: &Tour) {
        self.select(self.selected.map_or(0, |index| index + 1).checked_rem(tour.table.len()));
    }

    pub fn turn(&mut self, degrees: f32, tour: &Tour) {
        self.change(tour, |placed| placed.angle = (placed.angle + degrees) % 360.0);
    }

    pub fn flip(&mut self, tour: &Tour) {
        self.change(tour, |placed| (placed.mirrored, placed.angle) = (!placed.mirrored, -placed.angle));
    }

    fn change(&mut self, tour: &Tour, change: impl FnOnce(&mut PlacedUpgrade)) {
        self.wanted = self.wanted.take().or_else(|| tour.table.get(self.selected?).cloned());
        self.wanted.as_mut().map(change);
    }
}

fn take_last_piece(mut hand: ResMut<Hand>, mut carrying: ResMut<Carrying>, tours: Res<Store<Tours>>) {
    hand.select(tours.current.as_ref().and_then(|record| record.tour.table.len().checked_sub(1)));
    carrying.0 = false;
}

fn drag(
    mut hand: ResMut<Hand>,
    mut carrying: ResMut<Carrying>,
    mut inputs: MessageReader<PointerInput>,
    wheel: Res<AccumulatedMouseScroll>,
    tours: Res<Store<Tours>>,
    catalog: Res<TourCatalog>,
    view: Res<FieldView>,
) {
    let Some(tour) = tours.current.as_ref().map(|record| &record.tour) else { return };
    for &PointerInput { ref location, action, .. } in inputs.read() {
        let at = view.to_world(location.position);
        if let PointerAction::Press(PointerButton::Primary) = action {
            let distance = |placed: &PlacedUpgrade| {
                placed
                    .pieces(&catalog)
                    .iter()
                    .map(|piece| piece.distance(at))
                    .fold(placed.at.distance(at) - REACH, f32::min)
            };
            let nearest = tour.table.iter().map(distance).enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
            if carrying.0 && TABLE_AREAS.iter().any(|area| area.contains(at)) {
                hand.grip = Some(Vec2::ZERO);
            } else if let Some((index, _)) = nearest.filter(|&(_, distance)| distance < REACH && !carrying.0)
            {
                hand.select(Some(index));
                hand.grip = Some(tour.table[index].at - at);
            }
            carrying.0 = false;
        }
        if let Some(grip) = hand.grip {
            hand.change(tour, |placed| placed.at = at + grip);
        }
        if let PointerAction::Release(PointerButton::Primary) = action {
            hand.grip = None;
        }
    }
    if wheel.delta.y != 0.0 {
        hand.turn(NOTCH * wheel.delta.y.signum(), tour);
    }
}

fn carry(
    mut hand: ResMut<Hand>,
    mut carrying: ResMut<Carrying>,
    controls: Controls,
    input: Res<MenuInput>,
    tours: Res<Store<Tours>>,
    time: Res<Time<Real>>,
) {
    let Some(tour) = tours.current.as_ref().filter(|_| carrying.0).map(|record| &record.tour) else { return };
    let held = |keys: &[KeyCode], button| {
        f32::from(
            controls.keys.any_pressed(keys.iter().copied())
                || controls.gamepads.iter().any(|gamepad| gamepad.pressed(button)),
        )
    };
    let (way, turn) = {
        use {GamepadButton::*, KeyCode::*};
        let x = held(&[ArrowRight, KeyD], DPadRight) - held(&[ArrowLeft, KeyA], DPadLeft);
        let y = held(&[ArrowUp, KeyW], DPadUp) - held(&[ArrowDown, KeyS], DPadDown);
        (Vec2::new(x, y) + controls.stick(), held(&[KeyQ], LeftTrigger) - held(&[KeyE], RightTrigger))
    };
    let seconds = time.delta_secs().min(0.1);
    hand.change(tour, |placed| placed.at += way * SPEED * seconds);
    hand.turn(turn * TURN_SPEED * seconds, tour);
    carrying.0 = !(input.confirm || input.back);
}

/// Shows the piece wherever it is allowed, and saves that once it is let go.
fn settle(
    mut commands: Commands,
    hand: ResMut<Hand>,
    mut tours: Saving<Tours>,
    pieces: Query<(Entity, &InGroup)>,
    carrying: Res<Carrying>,
    catalog: Res<TourCatalog>,
) {
    let hand = hand.into_inner();
    let (Some(index), Some(wanted), Some(record)) = (hand.selected, &mut hand.wanted, &tours.store.current)
    else {
        return;
    };
    let nearest = TABLE_AREAS.map(|area| wanted.at.clamp(area.min, area.max));
    wanted.at = nearest
        .into_iter()
        .min_by(|a, b| a.distance(wanted.at).total_cmp(&b.distance(wanted.at)))
        .unwrap_or(wanted.at);
    let rounded = PlacedUpgrade { at: wanted.at.round(), angle: wanted.angle.round(), ..wanted.clone() };
    hand.objection = record.tour.objection(index, &rounded, &catalog);
    if hand.objection.is_none() && hand.allowed.replace(rounded.clone()).as_ref() != Some(&rounded) {
        let name = Some(Upgrades::group_of(&rounded.id, index));
        pieces
            .iter()
            .filter(|(_, member)| member.group == name)
            .for_each(|(piece, _)| commands.entity(piece).despawn());
        let moved = rounded
            .grouped_pieces(index, &catalog)
            .into_iter()
            .filter(|piece| !matches!(piece, Piece::Group(_)));
        for (part, piece) in moved.enumerate() {
            let stroke = FIRST_STROKE | (index << 8 | part) as u32;
            commands.queue(move |world: &mut World| drop(rules::spawn_piece(world, &piece, stroke)));
        }
    }
    if hand.grip.is_none() && !carrying.0 {
        hand.wanted = None;
        if let Some(allowed) = hand.allowed.take() {
            tours.update(|tours| {
                tours.current.as_mut().map(|record| record.tour.place(index, allowed, &catalog))
            });
        }
    }
}
