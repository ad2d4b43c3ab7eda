//! How to play: the rules, the controls and every registered piece.

use super::page::{PAGE_WIDTH, back_button, back_to, page, titled};
use crate::{
    input::{button_name, key_name},
    rules::{Family, Kind, Kinds},
    screens::{Menu, Screen},
    storage::{Control, Settings, Store},
    view::art::BrickFace,
    widgets::{GAP, Icons, Type, button, clipped, column, label, paragraph, row, width},
};
use bevy::{input_focus::AutoFocus, prelude::*, ui_widgets::Activate};

const THIRD: f32 = (PAGE_WIDTH - 4.0 * GAP) / 3.0;
const ROWS: usize = 11;
/// The columns of the page of pieces.
const FAMILIES: [(&[Family], &str); 3] = [
    (&[Family::Line], "LINES"),
    (&[Family::Brick, Family::Zone], "BRICKS AND ZONES"),
    (&[Family::Pickup], "PICK-UPS"),
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<NextGuidePage>().add_systems(OnEnter(Menu::Guide), spawn_guide);
}

/// 0 is the rules and controls; the pieces follow, on as many pages as extensions make them need.
#[derive(Resource, Default)]
struct NextGuidePage(usize);

fn spawn_guide(
    mut commands: Commands,
    mut icons: Icons,
    mut wanted: ResMut<NextGuidePage>,
    kinds: Res<Kinds>,
    settings: Res<Store<Settings>>,
    screen: Res<State<Screen>>,
) {
    let number = std::mem::take(&mut wanted.0);
    let most = FAMILIES.iter().map(|(families, _)| kinds_of(families, &kinds).count()).max().unwrap_or(0);
    let next = (number + 1) % (1 + most.div_ceil(ROWS));
    let turn =
        move |_: On<Activate>, mut wanted: ResMut<NextGuidePage>, mut menu: ResMut<NextState<Menu>>| {
            wanted.0 = next;
            menu.set(Menu::Guide);
        };
    let (title, body): (_, Box<dyn Scene>) = match number {
        0 => ("How to play", Box::new(basics(&mut icons, &settings))),
        _ => ("Pieces", Box::new(pieces(&mut icons, &kinds, number - 1))),
    };
    commands.spawn_scene(bsn! {
        page(Menu::Guide)
        back_to(screen.main_menu())
        Children [
            titled(title) Children [
                body Node { height: px(530) },
                row(GAP) Children [
                    back_button(),
                    button(["Controls", "Pieces"].get(next).unwrap_or(&"More")) width(140.0) AutoFocus on(turn),
                ],
            ],
        ]
    });
}

fn basics(icons: &mut Icons, settings: &Settings) -> impl Scene + use<> {
    let mut idea = |family: Family, face: BrickFace, name: &str, text: &str| {
        let icon = icons.kind(family, "plain", face, 44.0);
        bsn! { column(GAP) width(THIRD) Children [icon, label(name, Type::Heading), paragraph(text, Type::Body)] }
    };
    let ideas = vec![
        idea(
            Family::Brick,
            BrickFace { target: true, ..default() },
            "Lob it",
            "Break every gold brick to win. Where the ball lands on the paddle sets its angle.",
        ),
        idea(
            Family::Line,
            default(),
            "Bank it",
            "Each different line that the ball touches raises the multiplier on what it breaks.",
        ),
        idea(
            Family::Brick,
            BrickFace { holds_drop: true, ..default() },
            "Catch it",
            "A catch banks the bonus; a miss loses it. Bricks with a diamond drop a pick-up.",
        ),
    ];

    let line = |cells: [&str; 4], style: Type| {
        let cells =
            cells.iter().zip([THIRD, 190.0, 220.0, 140.0]).map(|(text, width)| clipped(text, style, width));
        bsn! { row(2.0 * GAP) Children [{Vec::from_iter(cells)}] }
    };
    let key = |control| key_name(settings.binding(control).key);
    let bound = |what: &str, mouse: &str, control: Control| {
        line([what, mouse, &key(control), &button_name(settings.binding(control).button)], Type::Body)
    };
    let arrows = format!("{}, {}", key(Control::Left), key(Control::Right));
    bsn! {
        column(6.0 * GAP)
        Children [
            row(2.0 * GAP) Node { align_items: AlignItems::Start } Children [{ideas}],
            column(1.5 * GAP) Children [
                line(["CONTROLS", "MOUSE", "KEYBOARD", "GAMEPAD"], Type::Caption),
                line(["Move the paddle", "Move", &arrows, "Left stick"], Type::Body),
                bound("Serve; hold and move to aim", "Click", Control::Action),
                bound("Nudge the ball toward the paddle", "Hold click", Control::Action),
                bound("Fast-forward", "Hold the wheel down", Control::FastForward),
                bound("Retry", "From the pause menu", Control::Retry),
                bound("Pause", "Right click", Control::Pause),
            ],
        ]
    }
}

fn kinds_of<'a>(families: &'a [Family], kinds: &'a Kinds) -> impl Iterator<Item = (Family, &'a Kind)> {
    families.iter().flat_map(|&family| kinds.of(family).iter().map(move |kind| (family, kind)))
}

fn pieces(icons: &mut Icons, kinds: &Kinds, number: usize) -> impl Scene + use<> {
    let columns = FAMILIES.map(|(families, heading)| {
        let lines = kinds_of(families, kinds).skip(number * ROWS).take(ROWS).map(|(family, kind)| {
            let icon = icons.kind(family, kind.name, default(), 34.0);
            bsn! {
                row(GAP)
                Children [icon, column(0.0) Children [label(&kind.title(), Type::Strong), paragraph(kind.about, Type::Small)]]
            }
        });
        bsn! { column(GAP) width(THIRD) Children [label(heading, Type::Caption), {Vec::from_iter(lines)}] }
    });
    bsn! { row(2.0 * GAP) Node { align_items: AlignItems::Start } Children [{Vec::from(columns)}] }
}
