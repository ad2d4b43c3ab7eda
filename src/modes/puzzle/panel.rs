//! The panel beside a puzzle.

use super::attempt::{stop, toggle_ball};
use crate::{
    drawing::{Board, level_heading, side_panel},
    input::Device,
    rules::{Family, Kinds, Round},
    screens::{Menu, ModeSpeed, Screen, Session},
    view::palette::{GOLD, TEXT},
    widgets::{GAP, Type, column, label, paragraph, pressable, row, small_button, spacer},
};
use bevy::{prelude::*, ui::Checked, ui_widgets::Activate};

const MOUSE_HELP: &str = "Drag to draw a line. Drag a line to move it, or an end to turn it.\n\n\
    Arrows move the selected line, Q and E turn it, Shift makes the steps fine, and Delete removes it.";
const GAMEPAD_HELP: &str = "The stick moves the pen. Hold A to draw a line, move one, or turn it by an end.\n\n\
    The bumpers and triggers turn the selected line, and Y removes it. The pad comes to these buttons.";

#[derive(Component, Clone, Copy, Default)]
pub(super) enum Readout {
    #[default]
    Lines,
    Targets,
    Next,
    Action,
    Help,
}

pub(super) fn spawn(mut commands: Commands, session: Res<Session>, board: Res<Board>) {
    let best = session.level.puzzle.best;
    let medals = format!("{best} for three medals, {} for two", best + 1);
    let stat = |name: &str, readout: Readout, color: Color| {
        bsn! {
            column(0.0)
            Node { width: percent(50) }
            Children [label(name, Type::Caption), label("", Type::Heading) TextColor(color) template_value(readout)]
        }
    };
    let next = (!session.level.puzzle.kinds.is_empty())
        .then(|| bsn_list![paragraph("", Type::Small) TextColor(GOLD) template_value(Readout::Next)]);
    let snaps = board.tools.snap.grid.then(|| bsn! { Checked });
    commands.spawn_scene(bsn! {
        side_panel(Screen::Puzzle)
        Children [
            label("PUZZLE", Type::Caption),
            level_heading(&session.level),
            row(0.0) Node { margin: UiRect::top(px(GAP)) } Children [
                stat("LINES", Readout::Lines, TEXT),
                stat("TARGETS LEFT", Readout::Targets, GOLD),
            ],
            label(&medals, Type::Small),
            {next},
            (
                row(0.0)
                Node { height: px(46), flex_shrink: 0.0, margin: UiRect::top(px(GAP)), justify_content: JustifyContent::Center }
                pressable()
                on(|_: On<Activate>, mut commands: Commands| commands.run_system_cached(toggle_ball))
                Children [label("", Type::Strong) TextColor(GOLD) template_value(Readout::Action)]
            ),
            row(GAP) Children [small_button("Undo") on(undo), small_button("Clear") on(clear)],
            row(GAP) Children [
                small_button("Snap to grid") {snaps} on(toggle_snapping),
                small_button("Menu") on(|_: On<Activate>, mut menu: ResMut<NextState<Menu>>| menu.set(Menu::Pause)),
            ],
            spacer(),
            paragraph("", Type::Small) template_value(Readout::Help),
        ]
    });
}

fn undo(_: On<Activate>, board: ResMut<Board>, mut speed: ResMut<ModeSpeed>) {
    if let Some(Board { tools, draft, .. }) = back_to_drawing(board.into_inner(), &mut speed) {
        tools.undo(draft);
    }
}

fn clear(_: On<Activate>, board: ResMut<Board>, mut speed: ResMut<ModeSpeed>) {
    if let Some(Board { tools, draft, .. }) = back_to_drawing(board.into_inner(), &mut speed) {
        tools.selection = (0..draft.pieces().len()).collect();
        tools.delete(draft);
    }
}

/// Stops a falling ball, unless it has already won.
fn back_to_drawing<'a>(board: &'a mut Board, speed: &mut ModeSpeed) -> Option<&'a mut Board> {
    (!board.locked).then(|| {
        stop(board, speed);
        board
    })
}

fn toggle_snapping(press: On<Activate>, mut commands: Commands, mut board: ResMut<Board>) {
    board.tools.snap.grid ^= true;
    commands.entity(press.entity).remove::<Checked>().insert_if(Checked, || board.tools.snap.grid);
}

pub(super) fn update(
    mut readouts: Query<(&Readout, &mut Text)>,
    board: Res<Board>,
    round: Res<Round>,
    speed: Res<ModeSpeed>,
    device: Res<Device>,
    kinds: Res<Kinds>,
) {
    let (key, help) = if *device == Device::Gamepad { ("X", GAMEPAD_HELP) } else { ("Space", MOUSE_HELP) };
    for (readout, mut text) in &mut readouts {
        let wanted = match readout {
            Readout::Lines => format!("{} of {}", board.draft.pieces().len(), board.most_pieces),
            Readout::Targets => round.targets_left.to_string(),
            Readout::Next if board.draft.pieces().len() >= board.most_pieces && !board.tools.is_busy() => {
                "Every line is drawn.".into()
            }
            Readout::Next => {
                let kind =
                    board.tools.brush.line.kind.as_ref().and_then(|name| kinds.get(Family::Line, name));
                kind.map_or("Next: a plain line.".into(), |kind| {
                    format!("Next: {}. {}.", kind.title(), kind.about)
                })
            }
            Readout::Action if speed.0 > 0.0 => format!("Stop  ({key})"),
            Readout::Action => format!("Drop the ball  ({key})"),
            Readout::Help => help.into(),
        };
        if text.0 != wanted {
            text.0 = wanted;
        }
    }
}
