//! The results as an SVG bar chart.

use crate::run::Comparison;
use crate::table::thousands;

const WIDTH: usize = 720;
const MARGIN: usize = 16;
const HEADING: usize = 64;
const ROW: usize = 18;
const GROUP: usize = 3 * ROW + 14;
const BARS_LEFT: usize = 190;
const LONGEST_BAR: f64 = 340.0;
const COLOURS: [&str; 3] = ["#e8590c", "#748496", "#b4bec9"];

pub fn svg(comparisons: &[Comparison]) -> String {
    let height = HEADING + GROUP * comparisons.len();
    let groups: String = comparisons
        .iter()
        .enumerate()
        .map(|(index, comparison)| group(comparison, HEADING + GROUP * index))
        .collect();
    // The background is opaque so that the text can be read on a dark page.
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12" fill="#212529">
<rect width="100%" height="100%" rx="6" fill="#fff"/>
<text x="{MARGIN}" y="26" font-size="15" font-weight="bold">Nanoseconds per ball per tick (shorter is faster)</text>
<text x="{MARGIN}" y="44" fill="#5c6670">Each scene has its own scale. Box2D and Rapier are general engines that do much more.</text>
{groups}</svg>
"##
    )
}

fn group(comparison: &Comparison, top: usize) -> String {
    let Comparison { scene, bankshot, .. } = comparison;
    // Cages cost far more a ball than the other scenes, whose bars a shared scale would flatten.
    let slowest = comparison.runs().map(|run| run.ns_per_ball_tick()).fold(0.0, f64::max);
    let mut elements = vec![
        format!(r#"<text x="{MARGIN}" y="{}" font-weight="bold">{}</text>"#, top + 11, scene.kind),
        format!(r#"<text x="{MARGIN}" y="{}">{} balls</text>"#, top + ROW + 11, thousands(scene.balls.len())),
    ];
    for (row, (run, colour)) in comparison.runs().zip(COLOURS).enumerate() {
        let (y, ns) = (top + ROW * row, run.ns_per_ball_tick());
        let (baseline, length) = (y + 11, (LONGEST_BAR * ns / slowest).max(1.0));
        let mut label = thousands(ns.round() as usize);
        if row > 0 {
            label += &format!(" ({:.1}×)", run.times_slower_than(bankshot));
        }
        if run.ticks < bankshot.ticks {
            label += &format!(", {} ticks", run.ticks);
        }
        elements.extend([
            format!(r#"<text x="{}" y="{baseline}" text-anchor="end">{}</text>"#, BARS_LEFT - 8, run.engine),
            format!(r#"<rect x="{BARS_LEFT}" y="{y}" width="{length:.1}" height="14" fill="{colour}"/>"#),
            format!(r#"<text x="{:.1}" y="{baseline}">{label}</text>"#, BARS_LEFT as f64 + length + 6.0),
        ]);
    }
    elements.join("\n") + "\n"
}
