//! The panel beside the sandbox.

use super::pouring::Spout;
use crate::{
    drawing::{Board, Tool, level_heading, side_panel, tool_properties},
    input::Device,
    physics::Ball,
    rules::{Family, Kinds},
    screens::{Menu, ModeSpeed, Screen, Session},
    widgets::{
        GAP, Type, column, component, grouped, label, paragraph, row, set_text, slider, small_button, spacer,
    },
};
use bevy::{
    prelude::*,
    ui::Checked,
    ui_widgets::{Activate, SliderValue, ValueChange},
};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

pub(super) fn plugin(app: &mut App) {
    let is_open = in_state(Screen::Sandbox).and_then(in_state(Menu::Closed));
    app.add_systems(Update, (write_readouts, show_choices).run_if(in_state(Screen::Sandbox)))
        .add_systems(EguiPrimaryContextPass, show_properties.run_if(is_open));
}

#[derive(Component, Clone, Copy, Default)]
enum Readout {
    #[default]
    Help,
    Kind,
    Flow,
    Time,
    Balls,
}

#[derive(Component, Clone)]
struct ToolButton(Tool);

#[derive(Component, Clone, Default)]
struct TimeSlider;

/// While this is `Checked`, the editor's panel of properties is shown.
#[derive(Component, Clone, Default)]
struct PropertiesButton;

pub(super) fn spawn(mut commands: Commands, session: Res<Session>, board: Res<Board>, spout: Res<Spout>) {
    let tool_button = |&tool: &Tool| {
        bsn! {
            small_button(tool.name())
            Node { width: percent(40), height: px(32), justify_content: JustifyContent::SpaceBetween }
            component(ToolButton(tool))
            on(move |_: On<Activate>, mut board: ResMut<Board>| board.choose(tool))
            Children [label(tool.key().name(), Type::Caption)]
        }
    };
    let caption = |readout: Readout| bsn! { label("", Type::Caption) template_value(readout) };
    commands.spawn_scene(bsn! {
        side_panel(Screen::Sandbox)
        Children [
            level_heading(&session.level),
            (
                row(GAP / 2.0)
                Node { flex_wrap: FlexWrap::Wrap, row_gap: px(GAP / 2.0), flex_shrink: 0.0 }
                Children [{Vec::from_iter(board.toolbox.iter().map(tool_button))}]
            ),
            paragraph("", Type::Small) Node { height: px(74), flex_shrink: 0.0 } template_value(Readout::Help),
            caption(Readout::Kind),
            row(GAP) Children [
                small_button("Next kind") on(next_kind),
                small_button("More") PropertiesButton on(toggle_properties),
            ],
            spacer(),
            column(GAP / 2.0) Children [
                caption(Readout::Flow),
                // By powers of ten.
                slider(spout.flow.log10(), 4.0, 0.2) on(set_flow),
                caption(Readout::Time),
                slider(1.0, 2.0, 0.1) TimeSlider on(set_time),
            ],
            caption(Readout::Balls),
            row(GAP) Children [
                small_button("Remove all") on(remove_balls),
                small_button("Menu") on(|_: On<Activate>, mut menu: ResMut<NextState<Menu>>| menu.set(Menu::Pause)),
            ],
        ]
    });
}

/// The family that the tool in use draws, or else lines, and the brush's kind of it.
fn brush_kind(board: &mut Board) -> (Family, &mut Option<String>) {
    match board.tools.tool {
        Tool::Brick => (Family::Brick, &mut board.tools.brush.brick.kind),
        _ => (Family::Line, &mut board.tools.brush.line.kind),
    }
}

fn next_kind(_: On<Activate>, mut board: ResMut<Board>, kinds: Res<Kinds>) {
    let (family, chosen) = brush_kind(&mut board);
    let names = kinds.of(family).iter().map(|kind| kind.name);
    let next = names.skip_while(|name| *name != chosen.as_deref().unwrap_or("plain")).nth(1);
    *chosen = next.map(String::from);
    board.tools.brush.drop_foreign_keys(kinds.schemas());
}

fn toggle_properties(press: On<Activate>, mut commands: Commands, checked: Query<(), With<Checked>>) {
    commands.entity(press.entity).remove::<Checked>().insert_if(Checked, || !checked.contains(press.entity));
}

fn set_flow(change: On<ValueChange<f32>>, mut commands: Commands, mut spout: ResMut<Spout>) {
    spout.flow = 10f32.powf(change.value).round();
    commands.entity(change.source).insert(SliderValue(change.value));
}

fn set_time(change: On<ValueChange<f32>>, mut speed: ResMut<ModeSpeed>) {
    speed.0 = (change.value * 20.0).round() / 20.0;
}

fn remove_balls(_: On<Activate>, mut commands: Commands, balls: Query<Entity, With<Ball>>) {
    for ball in &balls {
        commands.entity(ball).try_despawn();
    }
}

fn write_readouts(
    mut readouts: Query<(&Readout, &mut Text)>,
    mut board: ResMut<Board>,
    balls: Query<(), With<Ball>>,
    spout: Res<Spout>,
    speed: Res<ModeSpeed>,
    device: Res<Device>,
) {
    let has_gamepad = *device == Device::Gamepad;
    for (readout, mut text) in &mut readouts {
        let wanted = match readout {
            Readout::Help if has_gamepad => format!("Stick and A: {}", board.tools.tool.help()),
            Readout::Help => board.tools.tool.help().into(),
            Readout::Kind => {
                let (family, kind) = brush_kind(&mut board);
                format!("New {family:?}s: {}", kind.as_deref().unwrap_or("plain")).to_uppercase()
            }
            Readout::Flow => format!("POUR {} A SECOND", grouped(spout.flow as u64)),
            Readout::Time => {
                let does = if speed.0 > 0.0 { "STOPS" } else { "STARTS" };
                format!("TIME {}×  ({} {does} IT)", speed.0, if has_gamepad { "X" } else { "SPACE" })
            }
            Readout::Balls => format!("BALLS: {}", grouped(balls.iter().len() as u64)),
        };
        set_text(&mut text, &wanted);
    }
}

/// Keys choose tools and stop time too.
fn show_choices(
    mut commands: Commands,
    tools: Query<(Entity, &ToolButton, Has<Checked>)>,
    time: Single<(Entity, &SliderValue), With<TimeSlider>>,
    board: Res<Board>,
    speed: Res<ModeSpeed>,
) {
    for (button, &ToolButton(tool), is_checked) in &tools {
        if is_checked != (tool == board.tools.tool) {
            commands.entity(button).remove::<Checked>().insert_if(Checked, || !is_checked);
        }
    }
    if time.1.0 != speed.0 {
        commands.entity(time.0).insert(SliderValue(speed.0));
    }
}

fn show_properties(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut board: ResMut<Board>,
    button: Single<Entity, (With<PropertiesButton>, With<Checked>)>,
    kinds: Res<Kinds>,
) -> Result {
    let (context, mut open) = (contexts.ctx_mut()?, true);
    let corner = context.viewport_rect().right_top() + egui::vec2(-250.0, 12.0);
    egui::Window::new("Properties").open(&mut open).default_pos(corner).default_width(216.0).show(
        context,
        |ui| {
            ui.weak("Of the tool in use, or of what is selected.");
            tool_properties(ui, &mut board, &kinds, &mut commands);
        },
    );
    if !open {
        commands.entity(*button).remove::<Checked>();
    }
    Ok(())
}
