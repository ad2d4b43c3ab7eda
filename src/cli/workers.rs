//! Shares out trials among the cores, with a simulation for each.

use super::{Context, Failure};
use crate::{format::Problem, simulation::Simulation};
use std::{
    collections::BTreeMap,
    io,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
};

/// Does the `jobs`, and reports them in their order.
pub(super) fn on_every_core<J: Sync, T: Send>(
    context: &Context,
    jobs: &[J],
    play: impl Fn(&mut Simulation, &J) -> T + Sync,
    mut report: impl FnMut(&J, T) -> io::Result<()>,
) -> Result<(), Failure> {
    let next = AtomicUsize::new(0);
    let work = |results: mpsc::Sender<Result<_, Problem>>| -> Option<()> {
        let mut simulation = context.simulation().map_err(|problem| results.send(Err(problem))).ok()?;
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            results.send(Ok((index, play(&mut simulation, jobs.get(index)?)))).ok()?;
        }
    };
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, bevy::tasks::available_parallelism().min(jobs.len())) {
            scope.spawn(move || work(sender));
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for result in results {
            early.extend([result?]);
            while let Some(result) = early.remove(&due) {
                report(&jobs[due], result)?;
                due += 1;
            }
        }
        Ok(())
    })
}
