//! The controls under a replay.

use super::viewer::{SPEEDS, Viewer};
use crate::{
    field_view::REPLAY_BAR,
    physics::TickLength,
    replay::Playback,
    rules::Round,
    screens::Screen,
    storage::Notice,
    view::palette::{GOLD, INK},
    widgets::{GAP, Type, component, label, row, set_text, slider, small_button, width},
};
use bevy::{
    prelude::*,
    ui::Checked,
    ui_widgets::{Activate, SliderValue, ValueChange},
};

const APPROXIMATE: &str = "This release plays the run differently, so it is corrected every second.";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, update.run_if(resource_exists::<Viewer>));
}

#[derive(Component, Clone, Default)]
struct PlayButton;

#[derive(Component, Clone, Default)]
struct SpeedButton(usize);

#[derive(Component, Clone, Default)]
struct Timeline;

#[derive(Component, Clone, Default)]
struct Clock;

#[derive(Component, Clone, Default)]
struct Warning;

pub(super) fn spawn(mut commands: Commands, playback: If<Res<Playback>>, viewer: If<Res<Viewer>>) {
    let fitted = |text: &str| bsn! { small_button(text) Node { flex_grow: 0.0 } };
    let speeds = SPEEDS.iter().enumerate().map(|(index, speed)| {
        bsn! {
            fitted(&format!("{speed}×"))
            SpeedButton(index)
            on(move |_: On<Activate>, mut viewer: ResMut<Viewer>| viewer.speed = index)
        }
    });
    let turns = |stages| on(move |_: On<Activate>, mut viewer: ResMut<Viewer>| _ = viewer.turn(stages));
    let stages = (viewer.stages.len() > 1).then(|| {
        let place = format!("{}/{}", viewer.stage + 1, viewer.stages.len());
        bsn_list![fitted("‹") turns(-1), label(&place, Type::Small), fitted("›") turns(1)]
    });
    commands.spawn_scene(bsn! {
        component(DespawnOnExit(Screen::Replay))
        row(GAP)
        Node {
            position_type: PositionType::Absolute,
            bottom: px(0),
            width: percent(100),
            height: px(REPLAY_BAR),
            padding: UiRect::horizontal(px(GAP)),
        }
        BackgroundColor(INK)
        GlobalZIndex(1)
        Children [
            fitted("Back") on(|_: On<Activate>, mut viewer: ResMut<Viewer>| viewer.leaving = true),
            fitted("") width(72.0) PlayButton on(|_: On<Activate>, mut viewer: ResMut<Viewer>| viewer.playing ^= true),
            row(2.0) Children [{Vec::from_iter(speeds)}],
            fitted("File") on(tell_of_file),
            {stages},
            slider(0.0, playback.replay().ticks().max(1) as f32, 1.0) Node { flex_grow: 1.0 } Timeline on(seek),
            label("", Type::Small) TextColor(GOLD) Warning,
            label("", Type::Small) Node { min_width: px(84) } Clock,
        ]
    });
}

fn tell_of_file(
    _: On<Activate>,
    mut notices: MessageWriter<Notice>,
    viewer: Res<Viewer>,
    playback: Res<Playback>,
) {
    notices.write(Notice(format!("This replay is {}", viewer.file)));
    notices.write_batch(playback.divergence().map(|_| Notice(APPROXIMATE.into())));
}

fn seek(change: On<ValueChange<f32>>, mut viewer: ResMut<Viewer>) {
    viewer.seek = Some(change.value as u64);
}

fn update(
    mut commands: Commands,
    mut texts: Query<&mut Text>,
    speeds: Query<(Entity, &SpeedButton, Has<Checked>)>,
    play: Single<&Children, With<PlayButton>>,
    timeline: Single<(Entity, &SliderValue), With<Timeline>>,
    clock: Single<Entity, With<Clock>>,
    warning: Single<Entity, With<Warning>>,
    viewer: Res<Viewer>,
    playback: Res<Playback>,
    round: Res<Round>,
    tick: Res<TickLength>,
) -> Result {
    let time = |ticks: u64| {
        let seconds = (ticks as f32 * tick.0) as u32;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    };
    set_text(&mut texts.get_mut(play[0])?, if viewer.playing { "Pause" } else { "Play" });
    set_text(
        &mut texts.get_mut(*clock)?,
        &format!("{} / {}", time(round.ticks), time(playback.replay().ticks())),
    );
    set_text(&mut texts.get_mut(*warning)?, playback.divergence().map_or("", |_| "Approximate"));
    if timeline.1.0 != round.ticks as f32 {
        commands.entity(timeline.0).insert(SliderValue(round.ticks as f32));
    }
    for (button, speed, is_checked) in &speeds {
        if is_checked != (speed.0 == viewer.speed) {
            commands.entity(button).remove::<Checked>().insert_if(Checked, || !is_checked);
        }
    }
    Ok(())
}
