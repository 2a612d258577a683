//! The compiles that follow a picture: the exact programs where a twin or an earlier save stands in, and then the twins.
//!
//! It knows no window and reads no clock.

use std::time::{Duration, Instant};

use crate::render::Owed;

/// While numbers keep changing faster than this, no exact program is begun. It is shorter than the scheduler's rest.
const EXACT_DELAY: Duration = Duration::from_millis(70);

/// A twin waits until the picture has been refined.
const TWIN_DELAY: Duration = Duration::from_millis(130);

/// How often the driver is asked whether it is done.
const POLL: Duration = Duration::from_millis(1);

#[derive(Default)]
pub struct Compiling {
    next: Option<(Owed, Instant)>,
}

/// What has just happened in the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The driver is busy with a save that cannot be shown yet.
    LateSave,
    /// There is new text, from a file or from the panel.
    Save,
    /// The user has changed the scene.
    Gesture,
    None,
}

impl Compiling {
    /// Called after each frame.
    pub fn plan(&mut self, now: Instant, owed: Option<Owed>, change: Change) {
        self.next = owed
            .map(|owed| match (self.next, owed, change) {
                (_, Owed::Exact, Change::LateSave) => (owed, now + POLL),
                // A drag holds up no exact program, for which the probe waits.
                (Some(next @ (Owed::Exact, _)), Owed::Exact, Change::Gesture | Change::None) => next,
                (_, Owed::Exact, _) => (owed, now + EXACT_DELAY),
                (Some(next @ (Owed::Twins, _)), Owed::Twins, Change::None) => next,
                (_, Owed::Twins, _) => (owed, now + TWIN_DELAY),
            })
            .or(self.next.filter(|(owed, _)| *owed == Owed::Twins));
    }

    /// Whether the picture is not yet that of the exact programs.
    pub fn has_stand_ins(&self) -> bool {
        matches!(self.next, Some((Owed::Exact, _)))
    }

    pub fn next_time(&self) -> Option<Instant> {
        self.next.map(|(_, when)| when)
    }

    /// If work is due, `catch_up` does it and says whether the driver is done. Returns what has been finished.
    pub fn advance(&mut self, now: Instant, catch_up: impl FnOnce(Owed) -> bool) -> Option<Owed> {
        let (owed, _) = self.next.take_if(|(_, when)| *when <= now)?;
        self.next = (!catch_up(owed)).then_some((owed, now + POLL));
        self.next.is_none().then_some(owed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quick_saves_put_off_the_exact_program_and_a_drag_does_not() {
        let (mut compiling, start) = (Compiling::default(), Instant::now());
        compiling.plan(start, Some(Owed::Exact), Change::Save);
        compiling.plan(start + POLL, Some(Owed::Exact), Change::Save);
        compiling.plan(start + 9 * POLL, Some(Owed::Exact), Change::Gesture);
        assert_eq!(compiling.advance(start + EXACT_DELAY, |_| unreachable!()), None);
        assert!(compiling.has_stand_ins());
        assert_eq!(compiling.advance(start + EXACT_DELAY + POLL, |_| true), Some(Owed::Exact));
        assert_eq!(compiling.next_time(), None);
    }

    #[test]
    fn a_twin_waits_for_a_drag_to_end_and_is_asked_after_until_it_is_done() {
        let (mut compiling, start) = (Compiling::default(), Instant::now());
        compiling.plan(start, Some(Owed::Twins), Change::Save);
        compiling.plan(start + POLL, Some(Owed::Twins), Change::Gesture);
        compiling.plan(start + 9 * POLL, Some(Owed::Twins), Change::None);
        let due = start + POLL + TWIN_DELAY;
        assert_eq!((compiling.next_time(), compiling.advance(due, |_| false)), (Some(due), None));
        compiling.plan(due, None, Change::None);
        assert_eq!(compiling.advance(due + POLL, |_| true), Some(Owed::Twins));
    }

    #[test]
    fn a_late_save_is_asked_after_at_once_and_comes_before_a_twin() {
        let (mut compiling, start) = (Compiling::default(), Instant::now());
        compiling.plan(start, Some(Owed::Twins), Change::None);
        compiling.plan(start, Some(Owed::Exact), Change::LateSave);
        assert_eq!(compiling.advance(start + POLL, |owed| owed == Owed::Exact), Some(Owed::Exact));
    }
}
