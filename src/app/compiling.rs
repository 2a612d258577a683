//! The compiles that follow a picture: the exact programs where a twin or an earlier save stands in, and then the twins.
//!
//! It knows no window and reads no clock.

use std::time::{Duration, Instant};

use crate::render::Owed;

/// While edits follow one another faster than this, no exact program is begun. It is shorter than the scheduler's rest.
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
    /// A save, or a gesture of the user's. Not every driver compiles in the background, so both put compiles off.
    Edit,
    None,
}

impl Compiling {
    /// Called after each frame.
    pub fn plan(&mut self, now: Instant, owed: Option<Owed>, change: Change) {
        // Twins that the driver has been given are no longer owed, but must still be drawn once.
        let planned = self.next.filter(|(own, _)| Some(*own) == owed || owed.is_none() && *own == Owed::Twins);
        self.next = match (owed, change) {
            (Some(Owed::Exact), Change::LateSave) => Some((Owed::Exact, now + POLL)),
            (None, _) | (_, Change::None) if planned.is_some() => planned,
            (Some(Owed::Exact), _) => Some((Owed::Exact, now + EXACT_DELAY)),
            (Some(Owed::Twins), _) => Some((Owed::Twins, now + TWIN_DELAY)),
            (None, _) => None,
        };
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
    fn quick_edits_put_off_the_exact_program_and_other_frames_do_not() {
        let (mut compiling, start) = (Compiling::default(), Instant::now());
        compiling.plan(start, Some(Owed::Exact), Change::Edit);
        compiling.plan(start + POLL, Some(Owed::Exact), Change::Edit);
        compiling.plan(start + 9 * POLL, Some(Owed::Exact), Change::None);
        assert_eq!(compiling.advance(start + EXACT_DELAY, |_| unreachable!()), None);
        assert!(compiling.has_stand_ins());
        assert_eq!(compiling.advance(start + EXACT_DELAY + POLL, |_| true), Some(Owed::Exact));
        assert_eq!(compiling.next_time(), None);
    }

    #[test]
    fn a_twin_waits_for_a_drag_to_end_and_is_asked_after_until_it_is_done() {
        let (mut compiling, start) = (Compiling::default(), Instant::now());
        compiling.plan(start, Some(Owed::Twins), Change::Edit);
        compiling.plan(start + POLL, Some(Owed::Twins), Change::Edit);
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
