//! The designs of Tour's formations. Each picks its own proportions from the seed.

use super::sketch::{Sketch, around};
use bevy::prelude::*;

#[derive(Clone, Copy)]
pub(super) struct Design {
    pub name: &'static str,
    pub draw: fn(&mut Sketch),
    /// What its bricks' points are multiplied by, so that the bot scores about the same on each design.
    pub worth: f64,
}

const fn design(name: &'static str, draw: fn(&mut Sketch), worth: f64) -> Design {
    Design { name, draw, worth }
}

pub(super) const DESIGNS: [Design; 26] = [
    design("Funnel", funnel, 1.3),
    design("Shelves", shelves, 0.7),
    design("Wheel", wheel, 0.7),
    design("Spiral", spiral, 1.1),
    design("Cages", cages, 2.0),
    design("Bowl", bowl, 1.0),
    design("Dome", dome, 1.8),
    design("Diamond", diamond, 1.5),
    design("Chevrons", chevrons, 1.3),
    design("Towers", towers, 1.1),
    design("Waves", waves, 1.0),
    design("Hourglass", hourglass, 0.9),
    design("Pyramid", pyramid, 0.7),
    design("Pegboard", pegboard, 0.7),
    design("Heart", heart, 1.2),
    design("Sunburst", sunburst, 0.8),
    design("Nests", nests, 1.2),
    design("Stairs", stairs, 1.6),
    design("Chequers", chequers, 0.8),
    design("Eye", eye, 1.0),
    design("Wings", wings, 0.7),
    design("Fir", fir, 0.7),
    design("Gears", gears, 0.9),
    design("Viaduct", viaduct, 0.9),
    design("Pinwheel", pinwheel, 1.1),
    design("Rainbow", rainbow, 0.9),
];

fn funnel(sketch: &mut Sketch) {
    let (mouth, top) = (sketch.pick(50..=80), sketch.pick(220..=280));
    let slope = (top - 40.0) / (340.0 - mouth);
    let depth = |at: Vec2| at.y - 40.0 - (at.x - mouth).max(0.0) * slope;
    sketch.symmetric().line([(mouth, 40.0), (340.0, top)]);
    sketch.fill(
        |at| at.x > mouth - 30.0 && (0.0..150.0).contains(&depth(at)),
        |at| (60.0..90.0).contains(&depth(at)),
    );
}

fn shelves(sketch: &mut Sketch) {
    let (tilt, reach) = (sketch.pick(30..=50), sketch.pick(20..=70));
    for (level, side) in [(0.0, 1.0), (1.0, -1.0), (2.0, 1.0)] {
        sketch.shelf(
            (-side * reach, 10.0 + 122.0 * level),
            (side * 345.0, 10.0 + tilt + 122.0 * level),
            3 - u32::from(level > 1.0),
        );
    }
}

fn wheel(sketch: &mut Sketch) {
    let (centre, hub) = ((0.0, 190.0), sketch.pick(84..=96));
    sketch.spinner(centre, 2.0 * hub - 50.0);
    for (ring, gold) in [(0.0, 2), (1.0, 0), (2.0, 4), (3.0, 0)] {
        sketch.ring(centre, hub + 26.0 * ring, [-90.0, 270.0], gold);
    }
    sketch.symmetric().arc(centre, hub + 190.0, [-32.0, 36.0]);
}

fn spiral(sketch: &mut Sketch) {
    let (centre, turn) = ((0.0, 175.0), sketch.pick(-20..=20));
    for (half, radius, shift) in [(0.0, 200.0, 0.0), (1.0, 150.0, -50.0), (2.0, 100.0, 0.0)] {
        let (at, span) = (around(centre, shift, turn), [turn + 180.0 * half, turn + 180.0 * (half + 1.0)]);
        sketch.ring(at, radius - 20.0, span, 3).ring(at, radius - 46.0, span, 0);
        // The lower half turn has no line, so that a shot gets in.
        if half != 1.0 {
            sketch.arc(at, radius, span);
        }
    }
    sketch.symmetric().line([(345.0, 230.0), (260.0, 370.0)]).shelf((230.0, 10.0), (345.0, 60.0), 2);
}

fn cages(sketch: &mut Sketch) {
    let (low, radius) = (sketch.pick(90..=120), sketch.pick(104..=112));
    sketch.arc((0.0, 255.0), radius, [0.0, 180.0]).ring((0.0, 255.0), radius - 20.0, [-90.0, 270.0], 3);
    sketch.ring((0.0, 255.0), radius - 46.0, [-90.0, 270.0], 0).symmetric();
    sketch.arc((232.0, low), radius, [0.0, 180.0]).ring((232.0, low), radius - 20.0, [-90.0, 270.0], 3);
    sketch.ring((232.0, low), radius - 46.0, [-90.0, 270.0], 0);
}

fn bowl(sketch: &mut Sketch) {
    let (centre, gap) = (Vec2::new(0.0, 350.0), sketch.pick(9..=15));
    sketch.symmetric().arc(centre, 330.0, [270.0 + gap, 338.0]);
    for (row, gold) in [(0.0, 3), (1.0, 0), (2.0, 0), (3.0, 4)] {
        sketch.ring(centre, 310.0 - 26.0 * row, [270.0 + gap, 338.0], gold);
    }
    sketch.line([(-70.0, 365.0), (0.0, 330.0), (70.0, 365.0)]);
    sketch.fill(|at| at.x / 1.5 + (at.y - 234.0).abs() < 80.0, |at| at.x == 0.0 && at.y == 234.0);
}

fn dome(sketch: &mut Sketch) {
    let (centre, span) = ((0.0, 30.0), sketch.pick(5..=20));
    sketch.arc(centre, 330.0, [span, 180.0 - span]);
    for (radius, gold) in [(308.0, 3), (282.0, 0), (200.0, 0), (174.0, 4), (148.0, 0)] {
        sketch.ring(centre, radius, [span + 8.0, 172.0 - span], gold);
    }
    sketch.bumper((0.0, 70.0), 30.0);
}

fn diamond(sketch: &mut Sketch) {
    let width = sketch.pick(15..=18) / 10.0;
    let size = |at: Vec2| at.x / width + (at.y - 182.0).abs();
    sketch.symmetric().line([(200.0, 370.0), (345.0, 270.0)]).line([(190.0, 10.0), (345.0, 100.0)]);
    sketch.fill(|at| size(at) < 172.0, |at| (60.0..84.0).contains(&size(at)));
}

fn chevrons(sketch: &mut Sketch) {
    let (rise, gap) = (sketch.pick(50..=80), sketch.pick(30..=50));
    sketch.symmetric();
    for (tier, reach) in [(0.0, 330.0), (1.0, 270.0), (2.0, 210.0)] {
        sketch.shelf((gap, rise + 118.0 * tier), (reach, 118.0 * tier), 2);
    }
}

fn towers(sketch: &mut Sketch) {
    let step = sketch.pick(1..=3) * 26.0;
    sketch.symmetric();
    for (x, top) in [(0.0, 312.0), (152.0, 312.0 - step), (304.0, 312.0 - 2.0 * step)] {
        sketch.line([(x - 48.0, top + 20.0), (x, top + 50.0), (x + 48.0, top + 20.0)]);
        sketch.fill(
            |at| (at.x - x).abs() < 40.0 && (top - 170.0..=top).contains(&at.y),
            |at| at.x == x && at.y > top - 80.0,
        );
    }
}

fn waves(sketch: &mut Sketch) {
    let swell = sketch.pick(120..=150);
    sketch.symmetric();
    for (x, y) in [(0.0, 20.0), (250.0, 20.0), (128.0, 210.0)] {
        let centre = (x, y + swell);
        sketch.arc(centre, swell, [232.0, 308.0]).ring(centre, swell - 20.0, [226.0, 314.0], 2);
        sketch.ring(centre, swell - 46.0, [215.0, 325.0], 0).ring(centre, swell - 72.0, [200.0, 340.0], 0);
    }
}

fn hourglass(sketch: &mut Sketch) {
    let neck = sketch.pick(45..=70);
    let inside = |at: Vec2| at.x < neck + (at.y - 182.0).abs() * 1.2;
    sketch
        .symmetric()
        .line([(neck + 225.0, 368.0), (neck, 182.0)])
        .line([(neck, 182.0), (neck + 220.0, 0.0)]);
    sketch.fill(
        |at| inside(at) && ((230.0..350.0).contains(&at.y) || (20.0..80.0).contains(&at.y)),
        |at| at.y > 330.0 || (at.y < 30.0 && at.x < 60.0),
    );
}

fn pyramid(sketch: &mut Sketch) {
    let height = sketch.pick(240..=290);
    let depth = |at: Vec2| height - at.y - at.x * height / 330.0;
    sketch.symmetric().line([(130.0, 372.0), (345.0, 240.0)]).line([(345.0, 170.0), (310.0, 110.0)]);
    sketch.fill(|at| (0.0..135.0).contains(&depth(at)), |at| depth(at) < 28.0);
}

fn pegboard(sketch: &mut Sketch) {
    let spacing = sketch.pick(48..=54);
    sketch
        .symmetric()
        .line([(345.0, 110.0), (220.0, 10.0)])
        .arc((225.0, 250.0), 122.0, [0.0, 90.0])
        .bumper((0.0, 175.0), 26.0);
    sketch.pegs(
        spacing,
        |at| at.x < 300.0 && at.y < 330.0 && at.y > at.x - 190.0,
        |at| (85.0..125.0).contains(&at.distance(Vec2::Y * 175.0)),
    );
}

fn heart(sketch: &mut Sketch) {
    let size = sketch.pick(108..=122);
    let lobe = Vec2::new(size - 14.0, 245.0);
    let inside =
        |at: Vec2, by: f32| at.distance(lobe) < size - by || (at.y < 220.0 && at.y > at.x * 0.95 + 1.4 * by);
    sketch.symmetric().arc((120.0, 200.0), 220.0, [-62.0, 30.0]);
    sketch.fill(|at| inside(at, 0.0), |at| inside(at, 26.0) && !inside(at, 48.0));
}

fn sunburst(sketch: &mut Sketch) {
    let (centre, rays) = ((0.0, 40.0), sketch.pick(3..=4));
    sketch.bumper(centre, 36.0).symmetric();
    for ray in 0..rays as u32 {
        let degrees = 4.0 + 84.0 * ray as f32 / rays;
        sketch.shelf(around(centre, 130.0, degrees), around(centre, 345.0, degrees), 2);
    }
}

fn nests(sketch: &mut Sketch) {
    let lift = sketch.pick(0..=1) * 26.0;
    sketch.symmetric();
    for centre in [(0.0, 78.0 + lift), (266.0, 104.0 - lift), (152.0, 286.0)].map(Vec2::from) {
        sketch.arc(centre, 80.0, [195.0, 250.0]).arc(centre, 80.0, [290.0, 345.0]);
        sketch.fill(|at| at.distance(centre) < 68.0, |at| at.distance(centre) < 28.0);
    }
}

fn stairs(sketch: &mut Sketch) {
    let tilt = sketch.pick(14..=26);
    for step in 0..4 {
        let (x, y) = (-345.0 + 176.0 * step as f32, 78.0 * step as f32);
        sketch.shelf((x, y), (x + 160.0, y + tilt), 4);
    }
    sketch.arc((-170.0, 200.0), 170.0, [90.0, 170.0]).ring((-170.0, 200.0), 150.0, [90.0, 170.0], 3);
}

fn chequers(sketch: &mut Sketch) {
    let turn = sketch.pick(0..=1) as i32;
    let square = |at: Vec2| (((at.x + 57.0) / 114.0) as i32, ((at.y + 13.0) / 104.0) as i32);
    sketch.symmetric();
    for (x, y) in [(0, 0), (1, 0), (2, 0), (1, 1), (2, 1), (1, 2), (2, 2)]
        .into_iter()
        .filter(|(x, y)| *x > 0 && (x + y + turn) % 2 == 1)
    {
        let centre = Vec2::new(114.0 * x as f32, 39.0 + 104.0 * y as f32);
        sketch.line([centre - Vec2::new(36.0, 24.0), centre + Vec2::new(36.0, 24.0)]);
    }
    sketch.fill(
        |at| square(at).0 < 3 && square(at).1 < 3 && (square(at).0 + square(at).1 + turn) % 2 == 0,
        |at| at.x % 114.0 == 0.0 && (20.0..60.0).contains(&(at.y % 104.0)),
    );
}

fn eye(sketch: &mut Sketch) {
    let (centre, iris) = (Vec2::new(0.0, 182.0), sketch.pick(96..=108));
    sketch.arc((0.0, -60.0), 420.0, [38.0, 142.0]).ring((0.0, -60.0), 400.0, [42.0, 138.0], 0).ring(
        (0.0, 424.0),
        400.0,
        [224.0, 316.0],
        4,
    );
    sketch.bumper(centre, 24.0).ring(centre, iris - 26.0, [-90.0, 270.0], 2).ring(
        centre,
        iris,
        [-90.0, 270.0],
        0,
    );
    sketch.symmetric().arc((0.0, 424.0), 420.0, [288.0, 318.0]);
}

fn wings(sketch: &mut Sketch) {
    let sweep = sketch.pick(0..=30);
    sketch.symmetric().fill(|at| at.x == 0.0 && (50.0..290.0).contains(&at.y), |_| true);
    for (root, tip) in [(215.0, (345.0, 310.0)), (120.0, (320.0, 160.0 + sweep)), (25.0, (250.0, sweep))] {
        sketch.shelf((70.0, root), tip, 2);
    }
}

fn fir(sketch: &mut Sketch) {
    let spread = sketch.pick(19..=23) / 10.0;
    sketch.symmetric();
    for (top, tall) in [(364.0, 80.0), (260.0, 105.0), (130.0, 130.0)] {
        sketch.fill(
            |at| (top - tall..=top).contains(&at.y) && at.x <= (top - at.y) * spread,
            |at| at.x > (top - at.y) * spread - 36.0 && at.y < top - 50.0,
        );
        sketch.line([(tall * spread + 10.0, top - tall + 50.0), (tall * spread + 75.0, top - tall + 95.0)]);
    }
}

fn gears(sketch: &mut Sketch) {
    let centre = (sketch.pick(170..=190), sketch.pick(150..=190));
    sketch.symmetric().spinner(centre, 120.0).line([(-60.0, 372.0), (0.0, 335.0), (60.0, 372.0)]);
    for (radius, gold) in [(88.0, 3), (114.0, 0), (140.0, 0)] {
        sketch.ring(centre, radius, [-65.0, 245.0], gold);
    }
}

fn viaduct(sketch: &mut Sketch) {
    let (radius, deck) = (sketch.pick(80..=92), sketch.pick(8..=9) * 26.0);
    sketch.symmetric().line([(200.0, 372.0), (345.0, 300.0)]);
    for x in [0.0, 228.0] {
        sketch.arc((x, 30.0), radius, [20.0, 70.0]).arc((x, 30.0), radius, [110.0, 160.0]);
    }
    sketch.fill(
        |at| {
            (20.0..=deck).contains(&at.y)
                && [0.0, 228.0].iter().all(|&x| at.distance(Vec2::new(x, 30.0)) > radius + 10.0)
        },
        |at| at.y == deck && at.x % 76.0 == 0.0,
    );
}

fn pinwheel(sketch: &mut Sketch) {
    let (centre, turn) = ((0.0, 190.0), sketch.pick(0..=89));
    sketch.spinner(centre, 64.0);
    for blade in 0..4 {
        let degrees = turn + 90.0 * blade as f32;
        let (at, span) = (around(centre, 98.0, degrees), [degrees - 10.0, degrees + 120.0]);
        sketch.arc(at, 92.0, span).ring(at, 72.0, span, 2).ring(at, 112.0, span, 0);
    }
    sketch.symmetric().fill(|at| at.x > 260.0 && (90.0..290.0).contains(&at.y) && at.x < 320.0, |_| false);
}

fn rainbow(sketch: &mut Sketch) {
    let spread = sketch.pick(24..=34);
    sketch.symmetric();
    for (radius, gold) in [(210.0, 0), (290.0, 3), (370.0, 2)] {
        let (centre, span) = ((0.0, -70.0), [spread + 4.0, 82.0]);
        sketch.arc(centre, radius, span).ring(centre, radius + 20.0, span, gold).ring(
            centre,
            radius + 46.0,
            span,
            0,
        );
    }
}
