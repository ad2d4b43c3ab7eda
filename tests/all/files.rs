//! Level and tuning files, as people type and save them.

use crate::support::*;
use bankshot::prelude::*;
use bevy::prelude::*;

const CLEAN: &str = "format = 1\nname = \"Größe\"\nmode = \"sandbox\"\n\n[[wall]]\nat = [500.0, 500.0]\nlegend.s = { kind = \"tough\", hits = 2 }\nrows = \"\"\"\n#.s\n.@\n\"\"\"\n";

fn read(bytes: &[u8]) -> Result<(Level, Vec<Problem>), Problem> {
    Level::read(&Source::decode("mine.toml", bytes)?, &Simulation::new().vocabulary())
}

#[test]
fn a_file_gives_the_same_level_however_it_was_saved() {
    let meaning = |bytes: &[u8]| {
        read(bytes)
            .map(|(level, _)| (level.name.clone(), level.mode, level.all_bricks().collect::<Vec<_>>()))
            .unwrap()
    };
    assert_eq!(read(CLEAN.replace('\n', "\r\n").as_bytes()), read(CLEAN.as_bytes()));
    let marked = format!("\u{feff}{CLEAN}");
    for bytes in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "  \n\t").into(),
        CLEAN.replace("500.0", "500").replace("= 2", "= 2.0").into(),
        CLEAN
            .replace("sandbox", "SandBox")
            .replace("tough", "TOUGH")
            .replace("wall", "Wall")
            .replace("rows", "ROWS")
            .into(),
        CLEAN.replace("#.s\n.@", "\n\n    #.s \n    .@\n\n").into(),
    ] {
        assert_eq!(meaning(&bytes), meaning(CLEAN.as_bytes()));
    }
}

#[test]
fn a_walls_rows_run_from_the_top_and_are_centred_on_its_place() {
    let bricks: Vec<_> = read(CLEAN.as_bytes())
        .unwrap()
        .0
        .all_bricks()
        .map(|brick| (brick.at.to_array(), brick.style.target))
        .collect();
    assert_eq!(bricks, [([440.0, 512.0], false), ([560.0, 512.0], false), ([500.0, 488.0], true)]);
}

#[test]
fn a_line_may_be_given_in_four_ways() {
    for (keys, segments, first, last) in [
        ("from = [1, 2], to = [3, 4]", 1, (1.0, 2.0), (3.0, 4.0)),
        ("at = [100, 100], length = 40, angle = 90", 1, (100.0, 80.0), (100.0, 120.0)),
        ("points = [[1, 1], [5, 1], [5, 9]]", 2, (1.0, 1.0), (5.0, 9.0)),
        ("at = [100, 100], radius = 50, arc = [90, 0]", 15, (100.0, 150.0), (150.0, 100.0)),
    ] {
        let mut simulation = ideal_box(&format!("line = [{{ {keys} }}]"));
        let mut lines = simulation.world_mut().query::<(&Serial, &AngledLine)>();
        let ends: Vec<_> =
            lines.iter(simulation.world()).sort::<&Serial>().map(|(_, line)| line.ends()).collect();
        assert_eq!(ends.len(), segments);
        assert_near(ends[0][0], first, 1e-3);
        assert_near(ends[segments - 1][1], last, 1e-3);
    }
}

#[test]
fn a_bad_file_gets_its_line_its_cause_and_a_hint() {
    let deep = format!("size = {}", "[".repeat(100_000));
    for (text, line, cause, hint) in [
        ("  \n", 1, "empty", "save it again"),
        (
            "name = 'x'\n[tuning.physics]\ngravty = [0, 1]",
            3,
            "unknown key `gravty`",
            "did you mean `gravity`",
        ),
        ("name = 'x'\n[tuning]\ngravity = [0, 1]", 3, "unknown key", "belongs under `physics`"),
        ("[tuning.physics]\nfriction = 0,5", 2, "", "0.5, not 0,5"),
        ("[tuning.physics]\nfriction = nan", 2, "not a number", "from 0 to 10"),
        ("[tuning.physics]\n\ntick_rate = 0", 3, "out of range", "from 10"),
        ("size = [-5, 100]", 1, "out of range", "from 20"),
        ("[[ball]]\nat = [1e30, 0]", 2, "out of range", "100000"),
        ("[[ball]]\nat = [1, 2, 3]", 2, "has 3 values", "2 values"),
        ("\n[[ball]]\nvelocity = [1, 2]", 2, "has no `at`", "add `at"),
        (
            "[[brick]]\nat = [1, 2]\nkind = 'steal'",
            3,
            "unknown kind of brick `steal`",
            "did you mean `steel`",
        ),
        ("[[brick]]\nat = [1, 2]\nkind = 'steel'\ntarget = true", 4, "never breaks", "kind"),
        ("\n[[line]]\nfrom = [1, 2]", 2, "one shape", "`from` and `to`"),
        ("[[wall]]\nat = [1, 2]\nrows = '''\n##\n#?\n'''", 5, "'?' is not in", "legend"),
        ("name\u{a0}= 'x'", 1, "", "not an ordinary one"),
        ("name = “x”", 1, "", "straight quotes"),
        ("name = 'x'\rpar = 3\r", 1, "", "carriage return"),
        ("mode = 'arcad'", 1, "unknown mode", "did you mean `arcade`"),
        ("future = 1\nformat = 2", 2, "newer", "update"),
        ("name = 'x'\n\0", 2, "not UTF-8 text", "TOML"),
        (&deep, 1, "", "bracket"),
    ] {
        let problem = read(text.as_bytes()).unwrap_err();
        let shown = problem.to_string();
        assert_eq!(problem.excerpt.unwrap().line, line, "{shown}");
        assert!(
            problem.cause.contains(cause)
                && problem.hint.unwrap().contains(hint)
                && shown.contains("mine.toml")
                && shown.len() < 900,
            "{shown}"
        );
    }
}

#[test]
fn a_level_that_is_probably_a_mistake_is_read_with_warnings() {
    let causes: Vec<_> =
        read(b"ball = [{ at = [5000, 5] }]").unwrap().1.into_iter().map(|warning| warning.cause).collect();
    assert!(causes[0].contains("outside the field") && causes[1].contains("cannot be won"));
}

#[test]
fn an_extensions_section_is_passed_over_only_while_it_is_empty() {
    let read = |text| Simulation::new().vocabulary().tuning.read(&Source::new("", text));
    assert_eq!(read("[wind]\n# strength = 300"), Ok(toml::Table::new()));
    assert!(read("[wind]\nstrength = 300").unwrap_err().cause.contains("unknown key `wind`"));
}

#[test]
fn a_files_text_cannot_steer_the_terminal() {
    for text in ["\"\\u001b[2J\" = 1", "name = '\u{1b}[2J'", "mode = \"\\u009b2J\""] {
        assert!(!read(text.as_bytes()).unwrap_err().to_string().contains(['\u{1b}', '\u{9b}']));
    }
}

#[test]
fn the_built_in_tuning_has_no_key_that_nothing_reads_and_explains_each() {
    let keys =
        Simulation::new().vocabulary().tuning.read(&Source::new("tuning.toml", BUILT_IN_TUNING)).unwrap();
    assert!(keys.len() > 20);
    assert!(BUILT_IN_TUNING.lines().filter(|line| line.contains(" = ")).all(|line| line.contains(" # ")));
}
