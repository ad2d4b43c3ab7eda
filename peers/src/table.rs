//! The results as Markdown, printed scene by scene because a full run takes minutes.

use crate::run::Comparison;

pub fn print_header() {
    println!(
        "| Scene | Balls | Engine | ns per ball per tick | Times slower than Bankshot | Escapes | Mean energy drift |"
    );
    println!("| --- | ---: | --- | ---: | ---: | ---: | ---: |");
}

pub fn print_rows(comparison: &Comparison) {
    let Comparison { scene, bankshot, .. } = comparison;
    for run in comparison.runs() {
        let shortened =
            if run.ticks < bankshot.ticks { format!("; first {} ticks", run.ticks) } else { String::new() };
        println!(
            "| {} | {} | {} ({}{shortened}) | {:.1} | {:.1} | {} | {} |",
            scene.kind,
            thousands(scene.balls.len()),
            run.engine,
            run.settings,
            run.ns_per_ball_tick(),
            run.times_slower_than(bankshot),
            if scene.kind.is_arcade() { "-".into() } else { thousands(run.escapes(scene)) },
            run.energy_drift(scene).map_or("-".into(), |drift| format!("{:.4}%", drift * 100.0)),
        );
    }
}

pub fn print_notes(ticks: u32) {
    println!(
        "\n{} ticks unless a row says fewer. Bankshot's time is a whole run less a run of one tick; a peer's is \
         its world step alone, at the fastest setting tried, and always in a closed box. Box2D and Rapier are general engines that do much \
         more than these scenes need.",
        thousands(ticks as usize)
    );
}

pub fn thousands(n: usize) -> String {
    if n < 1000 { n.to_string() } else { format!("{},{:03}", thousands(n / 1000), n % 1000) }
}
