//! One thing that loads on its own thread, and keeps its last good value.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use ahash::AHashMap;

use crate::diagnostic::Diagnostic;
use crate::files::Seen;
use crate::mesh::Progress;

/// Whom to tell that a load has ended, if anybody has asked by then.
pub type Wake = Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>;

/// The last good state of something that loads, and what has gone wrong since.
pub struct Fetched<T> {
    pub value: Option<T>,
    pub error: Option<Diagnostic>,
}

/// A load that is under way.
pub struct Loading {
    pub name: String,
    pub fraction: f32,
    pub elapsed: Duration,
}

struct Job<T> {
    name: String,
    started: Instant,
    progress: Arc<Progress>,
    /// What has changed since it started. Which files it reads is known only when it ends.
    changed: Vec<PathBuf>,
    outcome: Receiver<(Result<T, Diagnostic>, Vec<Seen>)>,
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

pub struct Slot<T> {
    pub value: Option<T>,
    error: Option<Diagnostic>,
    pub seen: Vec<Seen>,
    job: Option<Job<T>>,
    is_stale: bool,
    is_used: bool,
}

impl<T> Default for Slot<T> {
    fn default() -> Self {
        Self { value: None, error: None, seen: Vec::new(), job: None, is_stale: true, is_used: true }
    }
}

impl<T: Clone + Send + 'static> Slot<T> {
    /// Whether its files have changed, or were never read.
    pub fn is_due(&self) -> bool {
        self.is_stale
    }

    pub fn is_loading(&self) -> bool {
        self.job.is_some()
    }

    pub fn has_failed(&self) -> bool {
        self.error.is_some()
    }

    /// Cancels the load under way, if there is one.
    pub fn start(
        &mut self,
        name: &Path,
        wake: &Wake,
        load: impl FnOnce(&Progress, &mut Vec<Seen>) -> Result<T, Diagnostic> + Send + 'static,
    ) {
        let (sender, outcome) = mpsc::channel();
        let (progress, wake) = (Arc::new(Progress::default()), wake.clone());
        self.job = Some(Job {
            name: crate::scene::title(name),
            started: Instant::now(),
            progress: progress.clone(),
            changed: Vec::new(),
            outcome,
        });
        self.is_stale = false;
        std::thread::spawn(move || {
            let mut seen = Vec::new();
            let result = load(&progress, &mut seen);
            if sender.send((result, seen)).is_ok() {
                wake.get().inspect(|wake| wake());
            }
        });
    }

    pub fn settle(&mut self, limit: Duration) -> Option<Loading> {
        let job = self.job.as_ref()?;
        match job.outcome.recv_timeout(limit) {
            Err(RecvTimeoutError::Timeout) => {
                return Some(Loading {
                    name: job.name.clone(),
                    fraction: job.progress.fraction(),
                    elapsed: job.started.elapsed(),
                });
            }
            Err(RecvTimeoutError::Disconnected) => {
                self.error = Some(Diagnostic::error(format!("could not load {}", job.name)))
            }
            Ok((Ok(value), seen)) => (self.value, self.error, self.seen) = (Some(value), None, seen),
            Ok((Err(error), seen)) => {
                self.seen.retain(|old| seen.iter().all(|new| new.path != old.path));
                self.seen.extend(seen);
                self.error = Some(error);
            }
        }
        let job = self.job.take()?;
        self.refresh(&job.changed);
        None
    }

    pub fn fetch(&mut self) -> Fetched<T> {
        self.is_used = true;
        Fetched { value: self.value.clone(), error: self.error.clone().filter(|_| self.job.is_none()) }
    }

    pub fn refresh(&mut self, changed: &[PathBuf]) {
        self.job.iter_mut().for_each(|job| job.changed.extend_from_slice(changed));
        self.is_stale |= self.seen.iter().any(|seen| changed.contains(&seen.path));
    }

    pub fn take_used(&mut self) -> bool {
        std::mem::take(&mut self.is_used)
    }
}

/// Things that each come from one file, or are built in, by their path.
pub struct Slots<T>(AHashMap<PathBuf, Slot<Arc<T>>>);

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self(AHashMap::new())
    }
}

impl<T: Send + Sync + 'static> Slots<T> {
    pub fn fetch(&mut self, path: &Path, wake: &Wake, load: fn(&Path) -> Result<T, Diagnostic>) -> Fetched<Arc<T>> {
        let slot = self.0.entry(path.to_owned()).or_default();
        if slot.is_due() {
            let own = path.to_owned();
            slot.start(path, wake, move |_, seen| {
                seen.push(Seen::now(&own));
                load(&own).map(Arc::new)
            });
        }
        slot.fetch()
    }

    pub fn refresh(&mut self, changed: &[PathBuf]) {
        self.0.values_mut().for_each(|slot| slot.refresh(changed));
    }

    pub fn trim(&mut self) {
        self.0.retain(|_, slot| slot.take_used());
    }

    /// The files that were read, or sought in vain, for the paths that `is_wanted`.
    pub fn seen(&self, is_wanted: impl Fn(&Path) -> bool) -> impl Iterator<Item = &Seen> {
        self.0.iter().filter(move |(path, _)| is_wanted(path)).flat_map(|(_, slot)| &slot.seen)
    }

    pub fn settle(&mut self, limit: Duration) -> Option<Loading> {
        self.0.values_mut().find_map(|slot| slot.settle(limit))
    }
}
