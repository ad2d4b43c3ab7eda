//! Shares work between threads when each share lasts only microseconds.
//!
//! Waking a thread takes longer than a pass over a thousand balls. So the physics has a Bevy task
//! pool of its own, whose threads stay awake from one share to the next.

use bevy::{
    platform::time::Instant,
    tasks::{ComputeTaskPool, TaskPool, TaskPoolBuilder, futures_lite::future},
};
use std::{
    sync::{
        LazyLock, RwLock,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

/// The helpers go to sleep after this long with no work.
const LINGER: Duration = Duration::from_micros(150);

/// The thread that runs the tick does a share itself, so there is one helper fewer than threads.
static HELPERS: LazyLock<TaskPool> =
    LazyLock::new(|| TaskPoolBuilder::new().num_threads(size() - 1).thread_name("Physics".into()).build());
static ROUNDS: AtomicU64 = AtomicU64::new(0);
static AWAKE: AtomicBool = AtomicBool::new(false);

/// How many threads share the work: as many as the app computes with.
pub(super) fn size() -> usize {
    ComputeTaskPool::try_get().map_or(1, |pool| pool.thread_num().max(1))
}

/// Does `work` on each of the `shares`, on several threads if it is `worthwhile`.
#[inline]
pub(super) fn share_out<T: Send>(
    shares: impl IntoIterator<Item = T>,
    worthwhile: bool,
    work: impl Fn(T) + Sync,
) {
    let mut shares = shares.into_iter().peekable();
    let own = shares.next();
    if !worthwhile || shares.peek().is_none() || size() == 1 {
        return own.into_iter().chain(shares).for_each(work);
    }
    let (work, working) = (&work, &RwLock::new(()));
    HELPERS.scope(|scope| {
        for share in shares {
            scope.spawn(async move {
                let _working = working.read();
                work(share);
            });
        }
        keep_awake();
        own.into_iter().for_each(work);
        // The scope would wait too, but asleep. It takes over any share that no helper has begun.
        wait_until(LINGER, || working.try_write().is_ok());
    });
}

fn keep_awake() {
    ROUNDS.fetch_add(1, Relaxed);
    if AWAKE.swap(true, Relaxed) {
        return;
    }
    let linger = || async {
        loop {
            let round = ROUNDS.load(Relaxed);
            // Lets this thread take a share.
            future::yield_now().await;
            if !wait_until(LINGER, || ROUNDS.load(Relaxed) != round) {
                break AWAKE.store(false, Relaxed);
            }
        }
    };
    (1..size()).for_each(|_| HELPERS.spawn(linger()).detach());
}

/// Spins until `is_done`, and returns true, or for `patience`.
fn wait_until(patience: Duration, is_done: impl Fn() -> bool) -> bool {
    let began = Instant::now();
    while !is_done() {
        if began.elapsed() > patience {
            return false;
        }
        std::hint::spin_loop();
    }
    true
}
