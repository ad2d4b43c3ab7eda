//! The best scores, with their dates, of the levels that level select shows.

use super::{
    level_groups::{Browsing, Item},
    page::{back_button, back_to, opens, page, titled},
};
use crate::{
    screens::{ChosenMode, Levels, Menu, Open},
    storage::{self, BestScore},
    view::palette::{GOLD, MUTED, PANEL},
    widgets::{GAP, Icons, Type, button, clipped, column, grouped, label, row, width},
};
use bevy::prelude::*;

const NAME_WIDTH: f32 = 170.0;
const MEDALS_WIDTH: f32 = 92.0;
const SCORE_WIDTH: f32 = 158.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Scores), spawn_scores);
}

fn spawn_scores(
    mut commands: Commands,
    mut icons: Icons,
    browsing: Res<Browsing>,
    levels: Levels,
    mode: Res<ChosenMode>,
) {
    let (vocabulary, mut lines) = (levels.vocabulary(), Vec::new());
    let line = || bsn! { row(GAP) Node { padding: UiRect::horizontal(px(2.0 * GAP)) } };
    for item in browsing.shown() {
        let Item::Level(entry) = item else { continue };
        let (key, name) = match entry.read(&vocabulary) {
            Ok(level) => (Some(mode.apply(&entry, level.clone().into()).1), level.name),
            Err(_) => (None, entry.id),
        };
        let record = key.as_ref().map(|key| levels.progress.standing(key)).unwrap_or_default();
        let earlier = key.and_then(|key| levels.progress.earlier_form(&key));
        let filed_under =
            record.filed_under.as_ref().or(earlier.and_then(|earlier| earlier.filed_under.as_ref()));
        let replays =
            [false, true].map(|tweaked| storage::best_replay(&levels.library, filed_under?, tweaked));
        let earlier = earlier.map(|earlier| {
            bsn_list![label(&format!("Earlier form: {}", grouped(earlier.best[0].score)), Type::Small)]
        });
        let replay = replays.into_iter().flatten().find(|path| path.exists());
        let watch = replay.map(|path| bsn_list![button("Watch") opens(Open::Replay(path))]);
        let medals = icons.medals(record.medals, 22.0);
        lines.push(bsn! {
            line()
            Node { height: px(44), flex_shrink: 0.0, border_radius: BorderRadius::all(px(GAP)) }
            BackgroundColor(PANEL)
            Children [
                column(0.0) width(NAME_WIDTH) Children [clipped(&name, Type::Strong, NAME_WIDTH), {earlier}],
                medals width(MEDALS_WIDTH),
                score(record.best.first(), GOLD),
                score(record.best.get(1), MUTED),
                score(record.tweaked.first(), MUTED),
                {watch},
            ]
        });
    }
    let title = format!("Best runs: {}", browsing.group.title().chars().take(24).collect::<String>());
    commands.spawn_scene(bsn! {
        page(Menu::Scores)
        back_to(Menu::Levels)
        Children [
            titled(&title) Children [
                column(GAP * 0.5) Node { height: px(500) } Children [
                    line() Children [
                        clipped("LEVEL", Type::Caption, NAME_WIDTH),
                        clipped("MEDALS", Type::Caption, MEDALS_WIDTH),
                        clipped("BEST", Type::Caption, SCORE_WIDTH),
                        clipped("SECOND", Type::Caption, SCORE_WIDTH),
                        clipped("CHANGED TUNING", Type::Caption, SCORE_WIDTH),
                    ],
                    {lines},
                ],
                back_button(),
            ],
        ]
    });
}

fn score(best: Option<&BestScore>, color: Color) -> Box<dyn Scene> {
    let Some(BestScore { score, date, difficulty, relaxed }) = best else {
        return Box::new(clipped("–", Type::Small, SCORE_WIDTH));
    };
    let how = if *relaxed { "Relaxed".into() } else { format!("{difficulty:?}") };
    Box::new(bsn! {
        column(0.0)
        width(SCORE_WIDTH)
        Children [label(&grouped(*score), Type::Strong) TextColor(color), label(&format!("{date}  {how}"), Type::Small)]
    })
}
