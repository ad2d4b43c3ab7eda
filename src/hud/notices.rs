//! Messages over everything else: problems in watched files, and passing notices.

use crate::{
    content::FileProblems,
    format::printable,
    storage::Notice,
    view::palette::{DANGER, GOLD, MUTED, PANEL, TEXT},
    widgets::{GAP, Type, column, framed, paragraph},
};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(
        Update,
        (collect, draw.run_if(resource_changed::<Notices>.or_eager(resource_changed::<FileProblems>)))
            .chain(),
    );
}

/// Notices, each with the time at which it goes.
#[derive(Resource, Default)]
struct Notices(Vec<(String, f32)>);

#[derive(Component, Clone, Default)]
struct Banner;

fn collect(mut notices: ResMut<Notices>, mut messages: MessageReader<Notice>, time: Res<Time<Real>>) {
    let now = time.elapsed_secs();
    for Notice(text) in messages.read() {
        say!("{}", printable(text));
        notices.0.retain(|(other, _)| other != text);
        notices.0.push((text.clone(), now + 2.5 + text.len() as f32 / 16.0));
    }
    if notices.0.iter().any(|(_, until)| *until < now) {
        notices.0.retain(|(_, until)| *until >= now);
    }
}

/// Each line has its text, style and colour.
fn boxed(color: Color, lines: &[(&str, Type, Color)]) -> impl Scene + use<> {
    let lines = lines.iter().map(|&(text, style, color)| bsn! { paragraph(text, style) TextColor(color) });
    bsn! {
        column(GAP / 2.0)
        framed(PANEL)
        BorderColor::all(color)
        Node { padding: UiRect::axes(px(2.0 * GAP), px(GAP)), max_width: px(760) }
        Children [{Vec::from_iter(lines)}]
    }
}

fn draw(
    mut commands: Commands,
    old: Query<Entity, With<Banner>>,
    problems: Res<FileProblems>,
    notices: Res<Notices>,
) {
    for banner in &old {
        commands.entity(banner).despawn();
    }
    let mut boxes = Vec::new();
    for problem in problems.iter() {
        let place = problem.place();
        let mut lines = vec![(&*problem.cause, Type::Strong, DANGER), (&place, Type::Small, MUTED)];
        let excerpt = problem.excerpt.iter().filter(|excerpt| !excerpt.text.is_empty());
        lines.extend(excerpt.map(|excerpt| (&*excerpt.text, Type::Small, TEXT)));
        lines.extend(problem.hint.as_deref().map(|hint| (hint, Type::Small, GOLD)));
        lines.push(("The last good values stay in force until the file is mended.", Type::Small, MUTED));
        boxes.push(boxed(DANGER, &lines));
    }
    for (text, _) in notices.0.iter().rev().take(3) {
        boxes.push(boxed(GOLD, &[(text, Type::Small, TEXT)]));
    }
    commands.spawn_scene(bsn! {
        Banner
        column(GAP)
        Node { position_type: PositionType::Absolute, width: percent(100), top: px(7.0 * GAP), align_items: AlignItems::Center }
        GlobalZIndex(20)
        Children [{boxes}]
    });
}
