//! The keys that kinds add to a level file, and the names by which pieces refer to each other.

use crate::support::*;
use bankshot::{
    format::{Piece, Placement},
    internals::editor::{Draft, Tool, ToolState},
    prelude::*,
};
use bevy::prelude::*;

#[test]
fn a_bad_key_or_name_gets_its_line_and_what_is_known() {
    let portal =
        |link: &str| format!("[[line]]\nkind = 'portal'\nat = [99, 99]\nlength = 50\nlink = '{link}'\n");
    let well = "[[zone]]\nkind = 'well'\nat = [99, 99]\n";
    for (text, line, cause, hint) in [
        (
            "[[group]]\nname = 'wheel'\n[[brick]]\nat = [9, 9]\ngroup = 'weel'".into(),
            5,
            "no group named `weel`",
            "`wheel`",
        ),
        (
            "[[wall]]\nat = [99, 99]\nrows = '#'\ngroup = 'a'".into(),
            4,
            "no group named `a`",
            "add a `[[group]]`",
        ),
        ("[[group]]\nname = 'a'\n[[group]]\nname = 'A'".into(), 4, "already a group", "of its own"),
        (
            "[[group]]\nname = 'door'\n[[brick]]\nat = [9, 9]\nkind = 'switch'".into(),
            3,
            "no `controls`",
            "door",
        ),
        (portal("red") + &portal("red") + &portal("rde"), 15, "no other `portal` has the link `rde`", "red"),
        (portal("a").repeat(3), 15, "3 of the kind `portal`", "joins two"),
        (
            "[[line]]\nkind = 'portal'\npoints = [[9, 9], [50, 9], [50, 50]]".into(),
            1,
            "must be straight",
            "`from`",
        ),
        (format!("{well}radius = 9\nstrength = 1e9"), 5, "out of range", "100000"),
        (format!("{well}radius = 9\nforce = [1, 0]"), 5, "unknown key `force`", "kind = \"wind\""),
        (format!("{well}radius = 9\nstrenght = 1"), 5, "unknown key", "did you mean `strength`"),
        (format!("{well}radius = 9\nsize = [9, 9]"), 1, "one shape", "`radius`"),
        ("[[zone]]\nkind = 'wel'\nstrength = 1".into(), 2, "unknown kind of zone", "`well`"),
        ("[[zone]]\nkind = 'portal'".into(), 2, "unknown kind of zone", "`[[line]]`"),
        ("rules = 'golf'".into(), 1, "unknown rules", "known"),
    ] {
        let problem = Simulation::new().load(&text).unwrap_err();
        let found = (
            problem.excerpt.as_ref().unwrap().line,
            problem.cause.contains(cause),
            problem.hint.as_ref().unwrap().contains(hint),
        );
        assert_eq!(found, (line, true, true), "{problem}");
    }
}

#[test]
fn a_link_is_checked_across_the_parts_of_a_large_file() {
    let portal =
        |link: &str| format!("[[line]]\nkind = 'portal'\nat = [99, 99]\nlength = 50\nlink = '{link}'\n");
    let filler = "[[line]]\nat = [500, 500]\nlength = 9\n".repeat(4000);
    let level = |last: &str| format!("mode = 'sandbox'\n{}{filler}{}{filler}", portal("a"), portal(last));
    assert!(Simulation::new().load(&level("a")).is_ok());
    assert_eq!(Simulation::new().load(&level("b")).unwrap_err().excerpt.unwrap().line, 6);
}

#[test]
fn keys_may_be_typed_as_people_type_them_and_are_in_the_schema() {
    let zone = |keys: &str| {
        ideal_box(&format!(
            "zone = [{{ at = [500, 500], radius = 300, {keys} }}]\nball = [{{ at = [400, 500] }}]"
        ))
    };
    let [mut clean, mut typed] =
        ["kind = 'well', strength = 40.0", "KIND = 'Well ', Strength = 40"].map(zone);
    clean.run(60);
    typed.run(60);
    assert!(clean.summary() == typed.summary() && clean.ball().1.x > 19.9);

    let schema = Level::json_schema(&clean.vocabulary());
    let zones = &schema["properties"]["zone"]["items"];
    let well = zones["allOf"]
        .as_array()
        .unwrap()
        .iter()
        .find(|case| case["if"]["properties"]["kind"]["const"] == "well");
    assert_eq!(well.unwrap()["then"]["properties"]["strength"]["maximum"], 100_000);
    assert_eq!(zones["properties"]["spin"]["minimum"], -3600);
}

#[test]
fn a_mirrored_level_plays_as_the_mirror_image() {
    let text = "mode = 'sandbox'\nball = [{ at = [300, 700], velocity = [100, 0] }]
        group = [{ name = 'a', pivot = [400, 300], spin = 30, path = [[440, 320]] }]
        line = [{ group = 'a', from = [250, 300], to = [600, 300] }, { kind = 'sliding', at = [700, 200], length = 400 }]
        zone = [{ kind = 'wind', at = [350, 550], size = [300, 100], angle = 20 }, { kind = 'pocket', at = [420, 450], radius = 60 }]";
    let (mut plain, mut mirrored) = (load(text), Simulation::new());
    let (mut draft, mut tools) =
        (Draft::open(Source::new("", text), &plain.vocabulary()).unwrap(), ToolState::new(Tool::Select));
    tools.selection = (0..draft.pieces().len()).collect();
    tools.mirror(&mut draft, plain.world());
    mirrored.load(&draft.to_toml().unwrap()).unwrap();
    assert!(plain.hear::<Hit>(600).len() > 2);
    mirrored.run(600);
    assert_near(mirrored.ball().0, plain.ball().0.with_x(960.0 - plain.ball().0.x), 0.5);
}

#[test]
fn drawn_and_copied_portals_pair_up_and_a_half_drawn_pair_opens_again() {
    let vocabulary = Simulation::new().vocabulary();
    let (mut draft, mut tools) =
        (Draft::new(Level { mode: Mode::Sandbox, ..default() }), ToolState::new(Tool::Line));
    (tools.kinds, tools.brush.line.kind) = (vocabulary.kinds.clone(), Some("portal".into()));
    for y in [100.0, 200.0, 300.0] {
        tools.press(&mut draft, Vec2::new(100.0, y), false);
        tools.drag(&mut draft, Vec2::new(300.0, y));
        tools.release(&mut draft);
    }
    let half_drawn = Source::new("", draft.to_toml().unwrap());
    assert!(Level::read(&half_drawn, &vocabulary).is_err() && Draft::open(half_drawn, &vocabulary).is_ok());
    tools.selection = [0].into();
    tools.duplicate(&mut draft);
    tools.place(&mut draft, Placement { shift: Vec2::X * 300.0, ..default() });
    let links = draft.pieces().filter_map(|piece| Piece::keys(piece)?["link"].as_str());
    assert_eq!(links.collect::<String>(), "aabb");
    assert!(Level::read(&Source::new("", draft.to_toml().unwrap()), &vocabulary).is_ok());
}
