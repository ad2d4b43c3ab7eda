//! The balls that still have some of the tick to spend.

use super::{Contact, Hit, Serial, TickAppExt, TickSet, free_flight, obstacles, schedule};
use crate::geometry::{Frame, Nearest, Parabola, Sweep, Touch};
use bevy::{
    ecs::entity::EntityHashSet,
    prelude::*,
    tasks::{ComputeTaskPool, ParallelSliceMut},
};

/// Below this many balls, waking other threads costs more than it saves.
pub(super) const WORTH_SPLITTING: usize = 4000;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Flights>().add_message::<Hit>().add_tick_systems(
        TickSet::Sweep,
        (
            obstacles::refresh,
            free_flight::ask_proposers,
            free_flight::begin_flights,
            schedule::run_passes,
            end_flights,
        ),
    );
}

/// What is left of one ball's tick.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    /// The ball.
    pub ball: Entity,
    /// Its radius.
    pub radius: f32,
    /// Where it is and how it would go on.
    pub path: Parabola,
    /// Seconds of the tick already spent.
    pub elapsed: f32,
    /// Seconds of the tick still to spend.
    pub remaining: f32,
    pub(super) serial: Serial,
    /// The acceleration with nothing holding the ball up.
    pub(super) free_acceleration: Vec2,
    /// The normal of the surface that it slides on.
    pub(super) support: Option<Vec2>,
    pub(super) piercing: bool,
    pub(super) contact: Option<Contact>,
}

impl Flight {
    #[inline]
    pub(super) fn new(ball: Entity, radius: f32, path: Parabola, seconds: f32) -> Self {
        Self {
            ball,
            radius,
            path,
            elapsed: 0.0,
            remaining: seconds,
            serial: Serial(0),
            free_acceleration: path.acceleration,
            support: None,
            piercing: false,
            contact: None,
        }
    }

    /// When this ball first touches a still, convex shape, described by its `nearest` surface to
    /// any point of the world. No speed can tunnel through it.
    pub fn sweep(&self, nearest: impl Fn(Vec2) -> Nearest) -> Option<Touch> {
        self.along(self.path, 0.0).against(nearest)
    }

    /// The rest of the flight as seen from `frame`, which moves at `velocity` and holds a shape
    /// that extends `reach` from its origin.
    #[inline]
    pub fn seen_from(&self, frame: &Frame, velocity: Vec2, reach: f32) -> Sweep {
        self.along(self.path.seen_from(frame, velocity), reach)
    }

    #[inline]
    fn along(&self, path: Parabola, reach: f32) -> Sweep {
        let travel = path.velocity.abs().max_element() * self.remaining;
        let scale = self.path.position.abs().max_element() + travel + reach;
        Sweep { path, radius: self.radius, duration: self.remaining, scale }
    }

    /// Seconds until the earliest contact so far, or the end of the tick.
    #[inline]
    pub(super) fn horizon(&self) -> f32 {
        self.contact.as_ref().map_or(self.remaining, |contact| contact.touch.time)
    }

    /// Keeps `contact` if it is the earliest so far.
    #[inline]
    pub(super) fn offer(&mut self, contact: Contact) {
        // Being inside something comes before any bounce.
        let rank = |contact: &Contact| (contact.touch.time, !contact.touch.inside, contact.order);
        if self.contact.as_ref().is_none_or(|best| rank(&contact) < rank(best)) {
            self.contact = Some(contact);
        }
    }
}

/// Every ball that has time left in this tick. Systems in the [`Pass`](super::Pass) propose contacts to it.
#[derive(Resource, Default)]
pub struct Flights {
    pub(super) active: Vec<Flight>,
    pub(super) hits: Vec<(Serial, Hit)>,
    /// What broke or was passed through earlier in this tick.
    pub(super) spent: EntityHashSet,
    /// Something other than a wall, line or brick may be in a ball's way.
    pub(super) others_propose: bool,
}

impl Flights {
    /// Asks `find` for each ball's first contact with one obstacle. The earliest proposal wins.
    pub fn propose(&mut self, find: impl Fn(&Flight) -> Option<Contact> + Sync) {
        self.others_propose = true;
        let spent = &self.spent;
        for_each(&mut self.active, |flight| {
            if let Some(contact) = find(flight)
                && !contact.struck.entity().is_some_and(|entity| spent.contains(&entity))
            {
                flight.offer(contact);
            }
        });
    }

    /// True once every ball has used its time.
    pub fn is_empty(&self) -> bool {
        self.active.is_empty()
    }
}

/// Balls do not meet each other, so any split of the work gives the same result.
#[inline]
pub(super) fn for_each(mut flights: &mut [Flight], work: impl Fn(&mut Flight) + Sync) {
    match ComputeTaskPool::try_get() {
        Some(pool) if flights.len() >= WORTH_SPLITTING && pool.thread_num() > 1 => {
            flights.par_splat_map_mut(pool, None, |_, chunk| chunk.iter_mut().for_each(&work));
        }
        _ => flights.iter_mut().for_each(work),
    }
}

fn end_flights(mut flights: ResMut<Flights>, mut hits: MessageWriter<Hit>) {
    flights.active.clear();
    flights.spent.clear();
    flights.hits.sort_by(|(a_ball, a), (b_ball, b)| a.time.total_cmp(&b.time).then(a_ball.cmp(b_ball)));
    hits.write_batch(flights.hits.drain(..).map(|(_, hit)| hit));
}
