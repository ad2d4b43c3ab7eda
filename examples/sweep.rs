//! A parameter sweep with no window: `cargo run --example sweep`.

use bankshot::prelude::*;

const DROP: &str = "
    mode = 'sandbox'
    ball = [{ at = [480, 508] }]
";

fn main() -> Result<(), Problem> {
    println!("restitution  first rebound from 500 units");
    for restitution in [0.2, 0.4, 0.6, 0.8, 1.0] {
        println!("{restitution:11.1}  {:5.1}", rebound(restitution)?);
    }
    Ok(())
}

/// How high a dropped ball comes back off the floor.
pub fn rebound(restitution: f32) -> Result<f32, Problem> {
    let mut simulation = Simulation::new();
    simulation.tune(&format!("restitution.wall = {restitution}"))?;
    simulation.load(DROP)?;
    let mut highest = 0.0f32;
    for _ in 0..400 {
        simulation.tick();
        let ball = simulation.summary().balls[0];
        if ball.velocity.y > 0.0 {
            highest = highest.max(ball.at.y - 8.0);
        }
    }
    Ok(highest)
}
