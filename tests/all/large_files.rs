//! A large level is read in parts, and means and reports the same as a small one.

use bankshot::{format::MAX_BALLS, prelude::*};

fn read(text: &str) -> Result<(Level, Vec<Problem>), Problem> {
    Level::read(&Source::new("large.toml", text), &Simulation::new().vocabulary())
}

/// 3,000 balls and as many bricks, as sections, interleaved sections and inline lists.
fn layouts() -> [String; 3] {
    let at = |n: u32| format!("at = [{}, {}]", n % 900, n / 900);
    let each = |entry: &dyn Fn(u32) -> String| (0..3000).map(entry).collect::<String>();
    // Headings within text and within brackets are none.
    let head = "mode = 'sandbox'\nhint = '''\n[[ball]]\n'''\n";
    let tail = "[[line]]\npoints = [\n[1, 2],\n[3, 4]]\n[tuning.ball]\nradius = 3\n";
    [
        format!(
            "{head}{}{tail}{}",
            each(&|n| format!("[[ball]]\n{}\n", at(n))),
            each(&|n| format!("  [[ \"Brick\" ]] # [\n{}\n", at(n)))
        ),
        format!("{head}{}{tail}", each(&|n| format!("[[ball]]\r\n{0}\r\n[[brick]]\r\n{0}\r\n", at(n)))),
        format!(
            "{head}ball = [\n{0}]\nbrick = [\n{0} # {{\n]\n{tail}",
            each(&|n| format!("{{ {} }}, # ,]\n", at(n)))
        ),
    ]
}

#[test]
fn every_layout_gives_the_same_level_in_the_same_order() {
    let [first, others @ ..] = layouts().map(|text| read(&text).unwrap().0);
    let places = (0..3000).map(|n| [(n % 900) as f32, (n / 900) as f32]);
    assert!(first.balls.iter().map(|ball| ball.at.to_array()).eq(places.clone()));
    assert!(first.bricks.iter().map(|brick| brick.at.to_array()).eq(places));
    assert!(
        first.lines.len() == 1 && first.hint == "[[ball]]\n" && others.iter().all(|other| *other == first)
    );
}

#[test]
fn a_mistake_anywhere_is_quoted_with_its_own_line() {
    for text in layouts() {
        for (good, bad) in [
            ("at = [7, 0]", "at = [7]"),
            ("at = [7, 2]", "att = [7, 2]"),
            ("at = [299, 3]", "at = 1,5"),
            ("radius = 3", "radius = -3"),
        ] {
            let text = text.replacen(good, bad, 1);
            let excerpt = read(&text).unwrap_err().excerpt.unwrap();
            assert_eq!(excerpt.line, 1 + text.lines().position(|line| line.contains(bad)).unwrap(), "{bad}");
        }
        let text = text.replacen("at = [7, 1]", "at = [7, -1]", 1);
        let entry = read(&text).unwrap().1[0].excerpt.as_ref().unwrap().line;
        assert!(text.lines().skip(entry - 1).take(2).any(|line| line.contains("at = [7, -1]")));
    }
    let [sections, ..] = layouts();
    assert!(read(&format!("ball = []\n{sections}")).unwrap_err().cause.contains("duplicate"));
}

#[test]
fn a_clash_or_an_unclosed_bracket_is_blamed_on_its_own_line() {
    let balls = |count| "[[ball]]\nat = [1, 2]\n".repeat(count);
    for (middle, after, line, cause) in [
        ("[ball]\n", 3000, 6001, "duplicate"),
        ("[[Ball]]\nat = [1, 2]\n", 3000, 6001, "twice"),
        ("[[ball]]\nat = [1, 2\n", 300_000, 6003, "comma"),
    ] {
        let problem = read(&format!("{}{middle}{}", balls(3000), balls(after))).unwrap_err();
        assert!(problem.cause.contains(cause) && problem.excerpt.as_ref().unwrap().line == line, "{problem}");
    }
    let arcs = "[[line]]\nat = [9, 9]\nradius = 9\narc = [-720, 720]\n".repeat(2000);
    assert_eq!(read(&arcs).unwrap_err().excerpt.unwrap().line, 1 + 4 * (200_000 / 240));
}

#[test]
fn too_much_of_anything_is_refused() {
    for (text, cause) in [
        (format!("ball = [{}]", "{},".repeat(MAX_BALLS + 1)), "more than 500000 balls"),
        ("[[line]]\nat = [9, 9]\nradius = 9\narc = [-720, 720]\n".repeat(900), "line segments"),
        (format!("name = [{}]", "1,".repeat(2_000_000)), "3 million"),
    ] {
        assert!(read(&text).unwrap_err().cause.contains(cause), "{cause}");
    }
}

#[test]
fn sixteen_megabytes_of_blank_lines_are_read() {
    assert_eq!(read(&format!("name = 'x'{}", "\n".repeat(16 << 20))).unwrap().0.name, "x");
}

#[test]
fn a_heap_of_multiballs_adds_a_bounded_number_of_balls() {
    let heap = "[[pickup]]\nat = [50, 50]\nkind = 'multiball'\n".repeat(1000);
    let mut simulation = crate::support::load(&format!(
        "mode = 'sandbox'\ntuning.multiball.extra = 100\nball = [{{ at = [50, 50] }}]\n{heap}"
    ));
    simulation.run(5);
    assert_eq!(simulation.summary().balls.len(), 1000);
}

#[test]
fn colliders_too_large_to_list_in_cells_still_stop_balls() {
    let balls: String =
        (0..40).map(|n| format!("[[ball]]\nat = [{}, 5100]\nvelocity = [0, -900]\n", 3000 + n)).collect();
    let mut simulation = crate::support::load(&format!(
        "mode = 'sandbox'\nsize = [9000, 9000]\nline = [{{ at = [4500, 5000], length = 8000, spin = 0.01 }}]\n{balls}"
    ));
    simulation.run(60);
    assert!(simulation.summary().balls.iter().all(|ball| ball.at.y > 5000.0 && ball.velocity.y > 0.0));
}
