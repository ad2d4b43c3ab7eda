//! The best scores, with their dates, of the levels that level select shows.

use super::{
    Menu, icons,
    level_groups::{Browsing, Item},
    menu::{self, Page},
    replay_viewer,
};
use crate::{
    rules,
    storage::{self, BestScore, LevelKey, Progress, Store},
    view::palette::{GOLD, MUTED, PANEL},
    widgets::{GAP, Type, Widget, column, grouped, label, row},
};
use bevy::prelude::*;

const NAME_WIDTH: f32 = 170.0;
const MEDALS_WIDTH: f32 = 92.0;
const SCORE_WIDTH: f32 = 158.0;

pub(super) fn plugin(app: &mut App) {
    menu::add_page(app, Menu::Scores, page);
}

fn page(world: &mut World) -> Page {
    let browsing = world.resource::<Browsing>();
    let (title, shown) = (
        format!("Best runs: {}", browsing.group.title().chars().take(24).collect::<String>()),
        browsing.shown(),
    );
    let vocabulary = rules::vocabulary(world);
    let padded = |line: Widget| line.styled(|node| node.padding = UiRect::horizontal(px(2.0 * GAP)));
    let headings = [
        ("LEVEL", NAME_WIDTH),
        ("MEDALS", MEDALS_WIDTH),
        ("BEST", SCORE_WIDTH),
        ("SECOND", SCORE_WIDTH),
        ("CHANGED TUNING", SCORE_WIDTH),
    ];
    let mut lines =
        vec![padded(row(GAP, headings.map(|(name, width)| label(name, Type::Caption).clipped(width))))];
    for item in shown {
        let Item::Level(entry) = item else { continue };
        let progress = world.resource::<Store<Progress>>();
        let (record, name) = match entry.read(&vocabulary) {
            Ok(level) => (progress.standing(&LevelKey::of(&entry, &level)), level.name),
            Err(_) => (default(), entry.id),
        };
        let cells = [
            label(name, Type::Strong).clipped(NAME_WIDTH),
            icons::medals(world, record.medals, 22.0).width(MEDALS_WIDTH),
            score(record.best.first(), GOLD),
            score(record.best.get(1), MUTED),
            score(record.tweaked.first(), MUTED),
        ];
        let replays = [false, true]
            .map(|tweaked| storage::best_replay(world.resource(), record.filed_under.as_ref()?, tweaked));
        let watch = replays.into_iter().find_map(|path| replay_viewer::watch_button("Watch", path));
        lines.push(
            padded(row(GAP, cells).holding(watch))
                .styled(|node| (node.height, node.border_radius) = (px(54), BorderRadius::all(px(GAP))))
                .with(BackgroundColor(PANEL)),
        );
    }
    menu::titled(
        &title,
        [column(GAP * 0.75, lines).styled(|node| node.height = px(496)), menu::back_button()],
    )
    .into()
}

fn score(best: Option<&BestScore>, color: Color) -> Widget {
    let Some(BestScore { score, date, difficulty, relaxed }) = best else {
        return label("–", Type::Small).clipped(SCORE_WIDTH);
    };
    let how = if *relaxed { "Relaxed".into() } else { format!("{difficulty:?}") };
    column(
        0.0,
        [label(grouped(*score), Type::Strong).colored(color), label(format!("{date}  {how}"), Type::Small)],
    )
    .width(SCORE_WIDTH)
}
