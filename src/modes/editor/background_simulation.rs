//! A second, windowless game on a thread of its own, so that no level is too large to edit smoothly.

use crate::{
    simulation::{Extension, Simulation},
    tuning::{Layer, Tuning},
};
use bevy::{ecs::system::SystemParam, prelude::*};
use std::{
    sync::{
        Mutex,
        mpsc::{self, Receiver, Sender, TryRecvError},
    },
    thread,
};

type Job = Box<dyn FnOnce(&mut Simulation) + Send>;

/// What a second game is made like.
#[derive(SystemParam)]
pub(super) struct GameSetup<'w> {
    extension: Res<'w, Extension>,
    pub tuning: Res<'w, Tuning>,
}

/// It does one job at a time, each of which gives an `R`. It has the first game's extension and tuning.
pub(super) struct BackgroundSimulation<R> {
    /// The thread starts with the first job, and ends when this is dropped.
    jobs: Option<Sender<Job>>,
    awaited: Option<Mutex<Receiver<R>>>,
    /// The last job ended in a panic.
    pub has_failed: bool,
}

impl<R> Default for BackgroundSimulation<R> {
    fn default() -> Self {
        Self { jobs: None, awaited: None, has_failed: false }
    }
}

impl<R: Send + 'static> BackgroundSimulation<R> {
    pub fn is_busy(&self) -> bool {
        self.awaited.is_some()
    }

    pub fn start(&mut self, game: &GameSetup, job: impl FnOnce(&mut Simulation) -> R + Send + 'static) {
        let jobs = self.jobs.get_or_insert_with(|| {
            let (extension, (jobs, queue)) = (game.extension.clone(), mpsc::channel::<Job>());
            thread::spawn(move || {
                let mut simulation = extension.simulation();
                for job in queue {
                    job(&mut simulation);
                }
            });
            jobs
        });
        let layers = [Layer::Checkout, Layer::User, Layer::CommandLine, Layer::Live]
            .map(|layer| (layer, game.tuning.layer(layer)));
        let (answer, awaited) = mpsc::channel();
        self.awaited = Some(Mutex::new(awaited));
        _ = jobs.send(Box::new(move |simulation| {
            for (layer, keys) in layers {
                Tuning::set_layer(simulation.world_mut(), layer, keys);
            }
            _ = answer.send(job(simulation));
        }));
    }

    /// The job's result, once, when it is done.
    pub fn result(&mut self) -> Option<R> {
        let result = self.awaited.as_mut()?.get_mut().ok()?.try_recv();
        match result {
            Ok(_) => (self.awaited, self.has_failed) = (None, false),
            // An extension panicked. The next job gets a new game.
            Err(TryRecvError::Disconnected) => *self = Self { has_failed: true, ..default() },
            Err(TryRecvError::Empty) => {}
        }
        result.ok()
    }
}
