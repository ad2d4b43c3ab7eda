//! The balls that still have some of the tick to spend, in one lane for each thread.

use super::{
    Contact, Flight, Hit, Position, TickAppExt, TickSet, Velocity, crew, free_flight,
    integration::Outcome,
    masks::{mask, set_bits},
    obstacles, schedule,
    teamwork::Teamwork,
};
use bevy::{ecs::entity::EntityHashSet, prelude::*};

/// With fewer flights than this, handing some to another thread costs more than it saves.
const WORTH_SHARING: usize = 128;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Flights>().add_message::<Hit>().add_tick_systems(
        TickSet::Sweep,
        (
            obstacles::refresh,
            free_flight::ask_proposers,
            free_flight::begin_flights,
            schedule::run_passes,
            land_balls,
            report_hits,
        ),
    );
}

/// Every ball that has time left in this tick. Systems in the [`Pass`](super::Pass) propose contacts to it.
#[derive(Resource, Default)]
pub struct Flights {
    pub(super) lanes: Vec<Lane>,
    /// What broke or was passed through earlier in this tick.
    pub(super) spent: EntityHashSet,
    /// Something other than a wall, line or brick may be in a ball's way.
    pub(super) others_propose: bool,
    /// Balls that are clear may skip the passes in this tick.
    pub(super) short_cut: bool,
    pub(super) teamwork: Teamwork,
}

/// One thread's balls. Balls do not meet each other, so any split of them gives the same result.
///
/// It is aligned so that two threads never write to one cache line.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Lane {
    pub active: Vec<Flight>,
    /// Where each ball that has used its time ended, and how fast.
    pub landed: Vec<(Entity, Position, Velocity)>,
    /// Some ball of this pass is inside something.
    pub has_embedded: bool,
    /// This tick's hits.
    pub outcomes: Vec<Outcome>,
    /// This pass's hits that damage something or pass through it.
    pub blows: Vec<Outcome>,
}

impl Flights {
    /// Asks `find` for each ball's first contact with one obstacle. The earliest proposal wins.
    pub fn propose(&mut self, find: impl Fn(&Flight) -> Option<Contact> + Sync) {
        self.others_propose = true;
        let spent = std::mem::take(&mut self.spent);
        self.for_each_that(
            |_| true,
            |_| true,
            |flight| {
                if let Some(contact) = find(flight)
                    && !contact.struck.entity().is_some_and(|entity| spent.contains(&entity))
                {
                    flight.offer(contact);
                }
            },
        );
        self.spent = spent;
    }

    /// Whether `entity` broke or was passed through earlier in this tick, so that no contact with it counts.
    pub fn is_spent(&self, entity: Entity) -> bool {
        self.spent.contains(&entity)
    }

    /// True once every ball has used its time.
    pub fn is_empty(&self) -> bool {
        self.lanes.iter().all(|lane| lane.active.is_empty())
    }

    /// Does `work` on each flight that passes a `glance`, and then a quick `test`.
    #[inline(always)]
    pub(super) fn for_each_that(
        &mut self,
        glance: impl Fn(&Flight) -> bool + Sync,
        test: impl Fn(&Flight) -> bool + Sync,
        work: impl Fn(&mut Flight) + Sync,
    ) {
        self.for_each_lane(
            #[inline(always)]
            |lane| {
                let mut has_embedded = false;
                for flights in lane.active.chunks_mut(64) {
                    let mut chosen = 0;
                    for index in set_bits(mask(flights, &glance)) {
                        chosen |= u64::from(test(&flights[index])) << index;
                    }
                    for index in set_bits(chosen) {
                        work(&mut flights[index]);
                        has_embedded |=
                            flights[index].contact.as_ref().is_some_and(|contact| contact.touch.inside);
                    }
                }
                lane.has_embedded |= has_embedded;
            },
        );
    }

    #[inline]
    pub(super) fn for_each_lane(&mut self, work: impl Fn(&mut Lane) + Sync) {
        let flights: usize = self.lanes.iter().map(|lane| lane.active.len()).sum();
        let busy = self.lanes.iter_mut().filter(|lane| !lane.active.is_empty());
        crew::share_out(busy, flights >= WORTH_SHARING, |lane| with_best_instructions(lane, &work));
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn with_best_instructions<F: Fn(&mut Lane)>(lane: &mut Lane, work: &F) {
    work(lane);
}

fn land_balls(mut flights: ResMut<Flights>, mut balls: Query<(&mut Position, &mut Velocity)>) {
    for Lane { landed, .. } in &mut flights.lanes {
        for (ball, at, moving) in landed.drain(..) {
            if let Ok((mut position, mut velocity)) = balls.get_mut(ball) {
                (*position, *velocity) = (at, moving);
            }
        }
    }
    flights.spent.clear();
}

fn report_hits(mut flights: ResMut<Flights>, mut hits: MessageWriter<Hit>) {
    let lanes = &mut flights.lanes;
    let mut orders = vec![Vec::new(); lanes.len()];
    let count: usize = lanes.iter().map(|lane| lane.outcomes.len()).sum();
    crew::share_out(
        lanes.iter().zip(&mut orders).filter(|(lane, _)| !lane.outcomes.is_empty()),
        count >= WORTH_SHARING,
        |(lane, order)| {
            order.extend(lane.outcomes.iter().map(|outcome| (outcome.rank(), &outcome.hit)));
            radsort::sort_by_key(order, |&(rank, _)| rank);
        },
    );
    // The sort finds each lane's run, and only merges them.
    let mut order = orders.concat();
    order.sort_by_key(|&(rank, _)| rank);
    hits.write_batch(order.into_iter().map(|(_, hit)| *hit));
    lanes.iter_mut().for_each(|lane| lane.outcomes.clear());
    flights.teamwork.end();
}
