//! One page of the rules, the controls and every registered piece.

use super::{
    Menu, icons,
    menu::{self, Page},
};
use crate::{
    input::{button_name, key_name},
    rules::{Family, Kinds},
    storage::{Control, Settings, Store},
    view::{art::BrickFace, palette::TEXT},
    widgets::{GAP, Type, Widget, button, column, label, row},
};
use bevy::prelude::*;

const THIRD: f32 = (menu::PAGE_WIDTH - 4.0 * GAP) / 3.0;
const ROWS: usize = 10;

pub(super) fn plugin(app: &mut App) {
    menu::add_page(app, Menu::Guide, page);
    app.init_resource::<GuidePage>()
        .add_systems(OnEnter(Menu::Guide), |mut number: ResMut<GuidePage>| number.0 = 0);
}

/// 0 is the rules and controls; the pieces follow, on as many pages as extensions make them need.
#[derive(Resource, Default)]
struct GuidePage(usize);

fn page(world: &mut World) -> Page {
    let number = world.resource::<GuidePage>().0;
    let most = [Family::Line, Family::Brick, Family::Pickup]
        .map(|family| world.resource::<Kinds>().of(family).len())
        .into_iter()
        .max();
    let next = (number + 1) % (1 + most.unwrap_or(0).div_ceil(ROWS));
    let turn = button(if next == 0 { "Controls" } else { "Pieces" }, move |world| {
        world.insert_resource(GuidePage(next));
        menu::refresh(world);
    });
    let (title, body) =
        if number == 0 { ("How to play", basics(world)) } else { ("Pieces", pieces(world, number - 1)) };
    let content = menu::titled(
        title,
        [body.styled(|node| node.height = px(496)), row(GAP, [menu::back_button(), turn.width(140.0)])],
    );
    Page { content, focus: 1 }
}

fn basics(world: &mut World) -> Widget {
    let gold = icons::kind(world, Family::Brick, "plain", BrickFace { target: true, ..default() }, 44.0);
    let line = icons::kind(world, Family::Line, "plain", default(), 44.0);
    let holder =
        icons::kind(world, Family::Brick, "plain", BrickFace { holds_drop: true, ..default() }, 44.0);
    let ideas = [
        (gold, "Lob it", "Break every gold brick to win. Where the ball lands on the paddle sets its angle."),
        (
            line,
            "Bank it",
            "Each different line that the ball touches raises the multiplier on what it breaks.",
        ),
        (
            holder,
            "Catch it",
            "A catch banks the bonus; a miss loses it. Bricks with a diamond drop a pick-up.",
        ),
    ];
    let ideas = ideas.map(|(icon, name, text)| {
        column(GAP, [icon, label(name, Type::Heading), label(text, Type::Body).wrapped()]).width(THIRD)
    });

    let settings = world.resource::<Store<Settings>>();
    let bound =
        |control| (key_name(settings.binding(control).key), button_name(settings.binding(control).button));
    let movement = (format!("{}, {}", bound(Control::Left).0, bound(Control::Right).0), "Left stick".into());
    let controls = [
        ("Move the paddle", "Move", movement),
        ("Serve", "Click", bound(Control::Action)),
        ("Nudge the ball toward the paddle", "Hold click", bound(Control::Action)),
        ("Fast-forward", "Hold the wheel down", bound(Control::FastForward)),
        ("Retry", "From the pause menu", bound(Control::Retry)),
        ("Pause", "Right click", bound(Control::Pause)),
    ];
    let line = |cells: [Widget; 4]| {
        row(
            2.0 * GAP,
            cells.into_iter().zip([THIRD, 190.0, 220.0, 140.0]).map(|(cell, width)| cell.clipped(width)),
        )
    };
    let headings = line(["CONTROLS", "MOUSE", "KEYBOARD", "GAMEPAD"].map(|name| label(name, Type::Caption)));
    let lines = controls
        .map(|(what, mouse, (key, pad))| line([what, mouse, &key, &pad].map(|text| label(text, Type::Body))));
    column(
        6.0 * GAP,
        [
            row(2.0 * GAP, ideas).styled(|node| node.align_items = AlignItems::Start),
            column(1.5 * GAP, [headings]).holding(lines),
        ],
    )
}

fn pieces(world: &mut World, number: usize) -> Widget {
    let columns = [(Family::Line, "LINES"), (Family::Brick, "BRICKS"), (Family::Pickup, "PICK-UPS")].map(
        |(family, heading)| {
            let kinds: Vec<_> =
                world.resource::<Kinds>().of(family).iter().skip(number * ROWS).take(ROWS).cloned().collect();
            let lines = kinds.iter().map(|kind| {
                let words = column(
                    0.0,
                    [
                        label(kind.title(), Type::Strong).colored(TEXT),
                        label(kind.about, Type::Small).wrapped(),
                    ],
                );
                row(GAP, [icons::kind(world, family, kind.name, default(), 34.0), words])
            });
            column(GAP, [label(heading, Type::Caption)]).holding(lines).width(THIRD)
        },
    );
    row(2.0 * GAP, columns).styled(|node| node.align_items = AlignItems::Start)
}
