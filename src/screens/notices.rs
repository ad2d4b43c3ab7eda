//! Messages over everything else: problems in watched files, and passing notices.

use crate::{
    content::FileProblems,
    format::{Problem, printable},
    storage::Notice,
    view::palette::{DANGER, GOLD, PANEL, TEXT},
    widgets::{GAP, Type, Widget, column, label},
};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Board>().add_systems(
        Update,
        (collect, draw.run_if(resource_changed::<Board>.or_eager(resource_changed::<FileProblems>))).chain(),
    );
}

/// Notices, each with the time at which it goes.
#[derive(Resource, Default)]
struct Board(Vec<(String, f32)>);

#[derive(Component)]
struct Banner;

fn collect(mut board: ResMut<Board>, mut notices: MessageReader<Notice>, time: Res<Time<Real>>) {
    let now = time.elapsed_secs();
    for Notice(text) in notices.read() {
        say!("{}", printable(text));
        board.0.retain(|(other, _)| other != text);
        board.0.push((text.clone(), now + 2.5 + text.len() as f32 / 16.0));
    }
    if board.0.iter().any(|(_, until)| *until < now) {
        board.0.retain(|(_, until)| *until >= now);
    }
}

fn boxed(color: Color, lines: impl IntoIterator<Item = Widget>) -> Widget {
    let lines = lines.into_iter().map(|line| line.wrapped());
    column(GAP / 2.0, lines).with((BackgroundColor(PANEL), BorderColor::all(color))).styled(|node| {
        (node.padding, node.max_width) = (UiRect::axes(px(2.0 * GAP), px(GAP)), px(760));
        (node.border, node.border_radius) = (UiRect::all(px(2)), BorderRadius::all(px(GAP)));
    })
}

fn describe(problem: &Problem) -> Widget {
    let mut lines =
        vec![label(&problem.cause, Type::Strong).colored(DANGER), label(problem.place(), Type::Small)];
    lines.extend(
        problem
            .excerpt
            .iter()
            .filter(|excerpt| !excerpt.text.is_empty())
            .map(|excerpt| label(&excerpt.text, Type::Small).colored(TEXT)),
    );
    lines.extend(problem.hint.iter().map(|hint| label(hint, Type::Small).colored(GOLD)));
    lines.push(label("The last good values stay in force until the file is mended.", Type::Small));
    boxed(DANGER, lines)
}

fn draw(world: &mut World) {
    if let Ok(old) = world.query_filtered::<Entity, With<Banner>>().single(world) {
        world.despawn(old);
    }
    let problems = world.resource::<FileProblems>().iter().map(describe);
    let notices = world
        .resource::<Board>()
        .0
        .iter()
        .rev()
        .take(3)
        .map(|(text, _)| boxed(GOLD, [label(text, Type::Small).colored(TEXT)]));
    let across_top = |node: &mut Node| {
        (node.position_type, node.width, node.top) = (PositionType::Absolute, percent(100), px(7.0 * GAP))
    };
    column(GAP, problems.chain(notices))
        .centred()
        .styled(across_top)
        .with((Banner, GlobalZIndex(20)))
        .spawn(world, None);
}
