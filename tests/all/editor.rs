//! Editing, saving and checking levels.

use bankshot::{
    Subject,
    format::{BrickStyle, KindSchema, Placement, Vocabulary},
    internals::content::Library,
    internals::editor::{Document, Draft, SaveError, Tool, ToolState},
    prelude::*,
    simulation::Flaw,
};
use bevy::prelude::*;
use proptest::{prelude::*, test_runner::RngSeed};
use std::{fs, sync::LazyLock};
use tempfile::TempDir;

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| Simulation::new().vocabulary());

const TYPED: &str = r#"# My level
format = 1
Name = "Typed"   # its title

# The ramp
[[line]]
from = [100.0, 500]  # high end
to   = [300, 400]
kind = "Bumper"

# The wall
[[wall]]
at = [480, 600]
legend.s = { kind = "steel" }
rows = """
  s#@
  #.#
"""

# The lid
[[line]]
at = [480, 700]
length = 100
"#;

fn open(text: &str) -> Draft {
    Draft::open(Source::new("typed", text), &VOCABULARY).unwrap_or_else(|problem| panic!("{problem}\n{text}"))
}

fn gesture(tools: &mut ToolState, draft: &mut Draft, tool: Tool, from: impl Into<Vec2>, to: impl Into<Vec2>) {
    tools.tool = tool;
    tools.press(draft, from.into(), false);
    tools.drag(draft, to.into());
    tools.release(draft);
}

#[test]
fn every_built_in_level_opens_and_saves_to_the_same_text() {
    for entry in Library::default().entries() {
        let text = entry.source().unwrap().text;
        assert_eq!(open(&text).to_toml().unwrap(), text, "{}", entry.id);
    }
}

#[test]
fn saving_changes_only_what_was_edited() {
    for ending in ["\n", "\r\n"] {
        let (mut draft, mut tools) = (open(&TYPED.replace('\n', ending)), ToolState::new(Tool::Select));
        gesture(&mut tools, &mut draft, Tool::Select, (200.0, 450.0), (200.0, 450.0));
        gesture(&mut tools, &mut draft, Tool::Select, (100.0, 500.0), (118.0, 521.0));
        draft.header_mut().name = "A \"new\" name".into();
        let expected = TYPED.replace("[100.0, 500]", "[120, 520]").replace("\"Typed\"", "'A \"new\" name'");
        assert_eq!(draft.to_toml().unwrap(), expected.replace('\n', ending));
    }
}

#[test]
fn painting_and_erasing_change_a_walls_characters_and_move_no_other_brick() {
    let (mut draft, mut tools) = (open(TYPED), ToolState::new(Tool::Brick));
    gesture(&mut tools, &mut draft, Tool::Erase, (480.0, 612.0), (480.0, 612.0));
    tools.brush.brick = BrickStyle { kind: Some("tough".into()), target: true, ..default() };
    gesture(&mut tools, &mut draft, Tool::Brick, (600.0, 588.0), (660.0, 588.0));
    let text = draft.to_toml().unwrap();
    assert!(
        text.contains("rows = \"\"\"\n  s.@..\n  #.#TT\n\"\"\"")
            && text.contains("# The wall\n[[wall]]\nat = [540, 600]")
            && text.contains("# The lid"),
        "{text}"
    );
}

#[test]
fn a_new_level_is_short_and_readable() {
    let (mut draft, mut tools) =
        (Draft::new(Level { name: "Mine".into(), ..default() }), ToolState::new(Tool::Line));
    gesture(&mut tools, &mut draft, Tool::Line, (101.0, 499.0), (298.0, 403.0));
    gesture(&mut tools, &mut draft, Tool::Brick, (480.0, 616.0), (610.0, 616.0));
    let expected = "format = 1\nname = \"Mine\"\n\n[[line]]\nfrom = [100, 500]\nto = [300, 400]\n\n[[wall]]\nat = [544, 616]\ngap = 4\nrows = \"\"\"\n###\n\"\"\"\n";
    assert_eq!(draft.to_toml().unwrap(), expected);
}

#[test]
fn points_snap_to_line_ends_before_angles_and_the_grid() {
    let (draft, mut tools) =
        (open("line = [{ from = [103, 207], to = [300, 300] }]"), ToolState::new(Tool::Line));
    tools.snap.angle = true;
    assert_eq!(tools.snapped(&draft, Vec2::new(100.0, 210.0), Some(Vec2::ZERO)), Vec2::new(103.0, 207.0));
    assert_eq!(tools.snapped(&draft, Vec2::new(86.0, 53.0), Some(Vec2::ZERO)), Vec2::new(86.6, 50.0));
    assert_eq!(tools.snapped(&draft, Vec2::new(86.0, 53.0), None), Vec2::new(90.0, 50.0));
}

#[test]
fn a_mirror_turns_a_booster_round_and_keeps_a_one_way_line_right_side_up() {
    let (mut draft, mut tools) = (
        open(
            "line = [{ from = [100, 500], to = [300, 400], kind = 'booster' }, { from = [100, 600], to = [300, 600], kind = 'one_way' }]",
        ),
        ToolState::new(Tool::Select),
    );
    gesture(&mut tools, &mut draft, Tool::Select, (0.0, 0.0), (900.0, 700.0));
    tools.mirror(&mut draft, Simulation::new().world());
    assert_eq!(
        draft.level().lines.iter().map(|line| (line.from.unwrap().x, line.to.unwrap().x)).collect::<Vec<_>>(),
        [(860.0, 660.0), (660.0, 860.0)]
    );
}

fn edit(tools: &mut ToolState, draft: &mut Draft, (action, from, to, choice): (usize, Vec2, Vec2, usize)) {
    let all = [
        Tool::Select,
        Tool::Line,
        Tool::Polyline,
        Tool::Arc,
        Tool::Brick,
        Tool::Erase,
        Tool::Ball,
        Tool::Pickup,
    ];
    tools.kinds = VOCABULARY.kinds.clone();
    let KindSchema { name: kind, breaks, .. } = tools.kinds.bricks[choice % tools.kinds.bricks.len()];
    tools.brush.zone.radius = (choice % 2 == 0).then_some(1.0);
    tools.brush.brick =
        BrickStyle { kind: Some(kind.into()), target: breaks && choice % 2 == 0, ..default() };
    tools.brush.line.kind = Some(tools.kinds.lines[choice % tools.kinds.lines.len()].name.into());
    tools.snap.angle = choice % 3 == 0;
    if action >= all.len() {
        tools.selection = (0..draft.pieces().len()).filter(|index| (index + choice) % 3 == 0).collect();
    }
    match action {
        8 => tools.turn(draft, from.x),
        9 => tools.mirror(draft, Simulation::new().world()),
        10 => tools.duplicate(draft),
        11 => tools.delete(draft),
        12 => tools.break_up(draft),
        13 if choice % 2 == 0 => tools.redo(draft),
        13 => tools.undo(draft),
        14 => tools.place(draft, Placement { shift: to - from, ..default() }),
        15 => draft.header_mut().name = ["", "'''", "a\"b\\", "\u{1b}\n[x]", "Größe"][choice % 5].into(),
        16 => {
            draft.header_mut().tuning =
                format!("ball.radius = {}.3\nphysics.gravity = [0.0, {choice}.0]", choice + 1)
                    .parse()
                    .unwrap()
        }
        17 => {
            tools.selection.retain(|&index| index == choice % 3);
            tools
                .handles(draft)
                .first()
                .into_iter()
                .for_each(|&handle| gesture(tools, draft, Tool::Select, handle, to));
        }
        18 => gesture(tools, draft, Tool::Zone, from, to),
        19 => gesture(tools, draft, Tool::Group, from, to),
        tool => {
            gesture(tools, draft, all[tool], from, to);
            gesture(tools, draft, all[tool], to, from.with_y(to.y));
        }
    }
    tools.finish(draft);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..default() })]

    #[test]
    fn any_edits_save_and_load_to_the_same_level_and_undo_to_the_first(start in 0..60usize, edits in prop::collection::vec((0..20usize, [0f32..960.0, 0f32..800.0], [0f32..960.0, 0f32..800.0], 0..70usize), 1..25)) {
        let text = Library::default().entries().get(start).map_or(TYPED.into(), |entry| entry.source().unwrap().text);
        let (mut draft, mut tools) = (open(&text), ToolState::new(Tool::Select));
        for (action, from, to, choice) in edits {
            edit(&mut tools, &mut draft, (action, from.into(), to.into(), choice));
        }
        let edited = draft.level();
        prop_assert_eq!(&open(&draft.to_toml().unwrap()).level(), &edited);
        let steps = std::iter::from_fn(|| draft.undo().then_some(())).count();
        prop_assert_eq!(draft.to_toml().unwrap(), text);
        (0..steps).for_each(|_| _ = draft.redo());
        prop_assert_eq!(draft.level(), edited);
    }
}

#[test]
fn unsaved_work_comes_back_after_a_crash_and_an_outside_change_is_never_silently_overwritten() {
    let folder = TempDir::new().unwrap();
    let (library, path) =
        (Library { data: Some(folder.path().into()), ..default() }, folder.path().join("typed.toml"));
    let reopen = |subject| Document::open(&subject, &library, &VOCABULARY).unwrap();
    fs::write(&path, TYPED).unwrap();
    let (mut document, mut draft) = reopen(Subject::File(path.clone()));
    draft.header_mut().par = 777;
    document.keep_safe(&draft).unwrap();

    fs::write(&path, "name = 'Changed outside'").unwrap();
    let (mut document, draft) = reopen(Subject::Latest);
    assert!(document.recovered && draft.header().par == 777);
    assert_eq!(document.save(&draft, &path, false), Err(SaveError::ChangedOutside));
    assert_eq!(fs::read_to_string(&path).unwrap(), "name = 'Changed outside'");

    document.save(&draft, &path, true).unwrap();
    let (document, draft) = reopen(Subject::File(path.clone()));
    assert!(
        !document.recovered
            && draft.header().par == 777
            && fs::read_to_string(&path).unwrap().contains("# The ramp")
    );
}

#[test]
fn unsaved_work_that_cannot_be_opened_here_is_kept_and_blocks_nothing() {
    let folder = TempDir::new().unwrap();
    let library = Library { data: Some(folder.path().into()), ..default() };
    let (mut document, mut draft) = Document::open(&Subject::New, &library, &VOCABULARY).unwrap();
    draft.add(bankshot::format::Piece::Pickup(bankshot::format::PickupEntry {
        at: Vec2::ONE,
        kind: "from_an_extension".into(),
    }));
    document.keep_safe(&draft).unwrap();
    for subject in [Subject::Latest, Subject::File(document.path)] {
        assert_eq!(Document::open(&subject, &library, &VOCABULARY).unwrap().1.pieces().len(), 0);
    }
    assert!(
        fs::read_to_string(folder.path().join("levels/my-level-unsaved.toml"))
            .unwrap()
            .contains("from_an_extension")
    );
}

#[test]
fn the_search_for_flaws_marks_walled_in_targets_and_deep_pockets_and_nothing_else() {
    let mut simulation = Simulation::new();
    let mut flaws = |points: &str, kind: &str| {
        let level = open(&format!("brick = [{{ at = [480, 600], target = true }}]\nline = [{{ points = {points}, kind = '{kind}' }}]")).level();
        simulation.find_flaws(level).iter().map(|finding| finding.flaw).collect::<Vec<_>>()
    };
    let (cage, cup) = (
        "[[400, 550], [560, 550], [560, 650], [400, 650], [400, 550]]",
        "[[100, 600], [200, 400], [300, 600]]",
    );
    assert_eq!(flaws(cage, "plain"), [Flaw::OutOfReach]);
    assert_eq!(flaws(cup, "plain"), [Flaw::Pocket]);
    for (points, kind) in [
        (cage, "glass"),
        (cup, "bumper"),
        ("[[100, 600], [200, 580], [300, 600]]", "plain"),
        (&cage.replace("[400, 550]]", "[400, 575]]"), "plain"),
    ] {
        assert_eq!(flaws(points, kind), [], "{points} {kind}");
    }
}
