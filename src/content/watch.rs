//! Notices that a file was saved, however the editor went about it.
//!
//! Only a handful of files matter at a time, so each is polled by its path. That sees overwrites,
//! renames, deletions and folders that do not exist yet all alike, on any file system.

use std::{
    path::PathBuf,
    time::{Duration, SystemTime},
};

/// A changed file is read once it has stayed the same for this long.
const SETTLE: Duration = Duration::from_millis(150);
/// A missing file is given longer, since some editors delete before they write.
const SETTLE_MISSING: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

#[derive(Clone)]
pub(super) struct FileWatch {
    pub path: PathBuf,
    seen: Option<Stamp>,
    /// When the last change was seen, if it has not been reported yet.
    changed_at: Option<Duration>,
}

impl FileWatch {
    pub fn new(path: PathBuf) -> Self {
        let mut watch = Self { path, seen: None, changed_at: None };
        watch.seen = watch.stamp();
        watch
    }

    /// True once for each change that has settled by `now`.
    pub fn settled(&mut self, now: Duration) -> bool {
        let stamp = self.stamp();
        if stamp != self.seen {
            (self.seen, self.changed_at) = (stamp, Some(now));
        }
        let wait = if stamp.is_some() { SETTLE } else { SETTLE_MISSING };
        self.changed_at.take_if(|changed_at| now >= *changed_at + wait).is_some()
    }

    /// Whether it is not as [`settled`](Self::settled) last saw it.
    pub fn has_changed(&self) -> bool {
        self.stamp() != self.seen
    }

    fn stamp(&self) -> Option<Stamp> {
        let file = self.path.metadata().ok()?;
        Some(Stamp { length: file.len(), modified: file.modified().ok(), created: file.created().ok() })
    }
}
