//! An edit changes what it should in the level, and nothing else in the file.

use bankshot::{
    format::{Piece, Placement},
    internals::editor::{Draft, Tool, ToolState},
    prelude::*,
};
use bevy::prelude::*;

fn edited(text: &str, selection: &[usize], edit: impl FnOnce(&mut ToolState, &mut Draft)) -> String {
    let vocabulary = Simulation::new().vocabulary();
    let mut draft = Draft::open(Source::new("level", text), &vocabulary).unwrap();
    let mut tools = ToolState::new(Tool::Select);
    tools.selection.extend(selection);
    edit(&mut tools, &mut draft);
    let saved = draft.to_toml().unwrap();
    assert_eq!(Level::read(&Source::new("saved", &*saved), &vocabulary).unwrap().0, draft.level(), "{saved}");
    saved
}

fn drag(from: impl Into<Vec2>, to: impl Into<Vec2>) -> impl FnOnce(&mut ToolState, &mut Draft) {
    |tools, draft| {
        tools.press(draft, from.into(), false);
        tools.drag(draft, to.into());
        tools.release(draft);
    }
}

#[test]
fn moving_a_piece_changes_only_the_numbers_that_differ() {
    let text = "[[line]]  # ramp\nfrom = [ 100, 520.0 ]  # start\nto = [330, 4_20]\n\n[[line]]\npoints = [\n  [600, 300],  # first\n  # about the second\n  [700, 350.125],  # second\n]\n";
    let saved = edited(text, &[0, 1], |tools, draft| {
        tools.place(draft, Placement { shift: Vec2::X * 10.0, ..default() })
    });
    assert_eq!(
        saved,
        text.replace("100", "110").replace("330", "340").replace("600", "610").replace("700", "710")
    );
}

#[test]
fn erasing_a_brick_changes_one_character_of_its_wall() {
    for quotes in ["\"\"\"", "'''"] {
        let text =
            format!("[[wall]]\nat = [480, 600]\nrows = {quotes}\n\n    #@#\n     #\n  {quotes}  # wall\n");
        let saved = edited(&text, &[], |tools, draft| {
            tools.tool = Tool::Erase;
            drag((480.0, 612.0), (480.0, 612.0))(tools, draft);
        });
        assert_eq!(saved, text.replace('@', "."));
    }
}

#[test]
fn a_comment_in_an_inline_list_stays_with_its_own_entry() {
    let (one, two) =
        ("  # left\n  { at = [200, 600] },  # one\n", "  # right\n  { at = [700, 600] },  # two\n");
    let list = |entries: &str| format!("brick = [ # bricks\n{entries}]\n");
    let text = list(&format!("{one}{two}"));
    assert_eq!(
        edited(&text, &[1], ToolState::duplicate),
        list(&format!("{one}{two}  {{ at = [720, 580] }},\n"))
    );
    assert_eq!(edited(&text, &[0], ToolState::delete), list(two));
    assert_eq!(edited(&text, &[1], ToolState::delete), list(one));

    let no_last_comma = text.replace("},  # two", "}  # two");
    assert_eq!(
        edited(&no_last_comma, &[1], ToolState::duplicate),
        list(&format!("{one}{two}  {{ at = [720, 580] }}\n"))
    );
    let one_line = "brick = [{ at = [1, 90] }, { at = [2, 90] }]\n";
    assert_eq!(edited(one_line, &[1], ToolState::duplicate), one_line.replace("}]", "}, { at = [22, 70] }]"));
}

#[test]
fn a_mirrored_copy_moves_as_the_mirror_image_even_with_its_kinds_own_motion() {
    for motion in ["kind = 'spinning'", "kind = 'sliding'", "kind = 'sliding'\nspin = 30", "slide = [40, 50]"]
    {
        for shape in ["from = [100, 400]\nto = [260, 450]", "points = [[100, 400], [200, 380], [260, 450]]"] {
            let mut simulation = Simulation::new();
            let text = format!("mode = 'sandbox'\n[[line]]\n{shape}\n{motion}\n");
            let saved = edited(&text, &[0], |tools, draft| tools.mirror_copy(draft, simulation.world()));
            simulation.load(&saved).unwrap();
            simulation.run(100);
            let mut lines = simulation.world_mut().query::<(&Serial, &AngledLine)>();
            let ends: Vec<_> =
                lines.iter(simulation.world()).sort::<&Serial>().flat_map(|(_, line)| line.ends()).collect();
            let (original, copy) = ends.split_at(ends.len() / 2);
            for (end, image) in original.iter().zip(copy) {
                crate::support::assert_near(*image, (960.0 - end.x, end.y), 0.01);
            }
        }
    }
}

#[test]
fn an_arcs_end_goes_all_the_way_round_and_closes_a_ring() {
    let text = "[[line]]\nat = [400, 400]\nradius = 100\narc = [0, 90]\n";
    let (start, end) = ((500.0, 400.0), (400.0, 500.0));
    for (from, to, arc) in
        [(end, (470.0, 330.0), "[0, 315]"), (end, start, "[0, 360]"), (start, end, "[-270, 90]")]
    {
        assert_eq!(edited(text, &[0], drag(from, to)), text.replace("[0, 90]", arc));
    }
}

#[test]
fn an_end_cannot_be_dragged_onto_the_next_and_a_typed_line_of_no_length_is_warned_of() {
    for shape in [
        "from = [100, 400]\nto = [300, 400]",
        "at = [200, 400]\nlength = 200",
        "points = [[100, 400], [300, 400], [300, 500]]",
    ] {
        let text = format!("[[line]]\n{shape}\n");
        assert_eq!(edited(&text, &[0], drag((100.0, 400.0), (300.0, 400.0))), text);
    }
    let dot = Source::new("", "mode = 'sandbox'\nline = [{ from = [5, 5], to = [5, 5] }]");
    let (level, warnings) = Level::read(&dot, &Simulation::new().vocabulary()).unwrap();
    assert!(matches!(level.into_pieces().1[..], [Piece::Line(_)]) && warnings[0].cause.contains("no length"));
}
