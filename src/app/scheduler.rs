//! Decides when the window draws, and how much work each frame does. It knows no window and reads no clock.
//!
//! A change is answered at once with a draft. Once the picture has rested, it is refined over as many frames as that
//! takes, and then the window is idle.

use std::time::{Duration, Instant};

/// How long the picture stands still before it is refined. A message waits as long, in case the file was half saved.
pub const REST: Duration = Duration::from_millis(100);

/// While time runs the picture never stands still, so it is looked over at this interval.
const LOOK_OVER: Duration = Duration::from_millis(500);

pub struct Scheduler {
    /// The display's. Frames that follow the pointer or the clock come no faster.
    frame_time: Duration,
    next_frame: Option<Instant>,
    last_frame: Option<Instant>,
    picture: Picture,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Picture {
    /// It rests at this time, unless it changes again.
    Draft(Instant),
    Refining,
    Finished,
}

/// Why a frame is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A file was saved. The picture goes first, and the interface follows in the next frame.
    Save,
    /// The window has just opened. The same holds.
    Start,
    /// The first mesh is loading, and has the processor to itself.
    FirstLoad,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub start: Instant,
    pub cause: Cause,
    /// How far the scene's time moves on, if it runs.
    pub time_step: Option<Duration>,
}

/// What a frame does to the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// Draws what differs, as fast as it can.
    Draft,
    /// The same, and then searches it for faults.
    LookOver,
    /// Goes on towards the finished picture.
    Refine,
    /// Keeps the finished picture.
    Keep,
}

/// What the window is waiting for after a frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Awaited {
    pub gpu: bool,
    pub load: bool,
}

impl Frame {
    pub fn has_interface(&self) -> bool {
        self.cause == Cause::Other
    }
}

impl Scheduler {
    pub fn new(now: Instant, frame_time: Duration) -> Self {
        Self { frame_time, next_frame: Some(now), last_frame: None, picture: Picture::Finished }
    }

    pub fn draw_at(&mut self, when: Instant) {
        self.next_frame = Some(self.next_frame.map_or(when, |next| next.min(when)));
    }

    /// Asks for a frame `delay` after the last one, or as soon as the display can show one if that is later.
    pub fn draw_after(&mut self, now: Instant, delay: Duration) {
        self.draw_at(self.last_frame.map_or(now, |last| last + delay.max(self.frame_time)));
    }

    /// Whether a frame is due. It is then no longer asked for.
    pub fn take_due(&mut self, now: Instant) -> bool {
        self.next_frame.take_if(|when| *when <= now).is_some()
    }

    /// `None` is idle.
    pub fn next_frame(&self) -> Option<Instant> {
        self.next_frame
    }

    pub fn begin(&mut self, now: Instant, cause: Cause, time_runs: bool) -> Frame {
        self.next_frame = None;
        let last = self.last_frame.replace(now);
        let cause = if cause == Cause::Other && last.is_none() { Cause::Start } else { cause };
        Frame { start: now, cause, time_step: last.filter(|_| time_runs).map(|last| (now - last).min(LOOK_OVER)) }
    }

    /// `has_changed` says whether the frame has anything new to show.
    pub fn work(&mut self, frame: &Frame, has_changed: bool) -> Work {
        let is_due = |rests: Instant| frame.has_interface() && rests <= frame.start;
        match self.picture {
            Picture::Draft(rests) if frame.time_step.is_some() && is_due(rests) => Work::LookOver,
            _ if has_changed || frame.cause == Cause::Save => Work::Draft,
            Picture::Draft(rests) if !is_due(rests) => Work::Draft,
            Picture::Finished => Work::Keep,
            _ => {
                self.picture = Picture::Refining;
                Work::Refine
            }
        }
    }

    /// The picture has reached its full quality.
    pub fn finish(&mut self) {
        self.picture = Picture::Finished;
    }

    /// Has a finished picture come to rest once more, for a reading that is taken only then.
    pub fn rest_again(&mut self, now: Instant) {
        if self.picture == Picture::Finished {
            self.picture = Picture::Draft(now + REST);
        }
    }

    /// Plans the next frame, once this one is on screen. With nothing to wait for, there is none.
    pub fn end(&mut self, now: Instant, frame: &Frame, work: Work, has_changed: bool, awaited: Awaited) {
        match (frame.cause, frame.time_step, self.picture) {
            (Cause::Save, ..) => self.picture = Picture::Draft(now + REST),
            (_, Some(_), Picture::Draft(_)) if work != Work::LookOver => {}
            (_, Some(_), _) if has_changed => self.picture = Picture::Draft(now + LOOK_OVER),
            _ if has_changed => self.picture = Picture::Draft(now + REST),
            _ => {}
        }
        let owes_interface = matches!(frame.cause, Cause::Save | Cause::Start);
        if owes_interface || has_changed || frame.time_step.is_some() || awaited.gpu {
            self.draw_after(now, Duration::ZERO);
        }
        match self.picture {
            Picture::Draft(rests) if frame.cause != Cause::FirstLoad => self.draw_at(rests),
            Picture::Refining => self.draw_at(now),
            _ => {}
        }
        if awaited.load {
            self.draw_at(now + REST);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: Duration = Duration::from_millis(16);

    /// A window whose frames take no time, and whose picture needs `steps` frames of refining.
    struct Window {
        scheduler: Scheduler,
        now: Instant,
        steps: usize,
        left: usize,
        time_runs: bool,
    }

    impl Window {
        fn settled(steps: usize) -> Self {
            let now = Instant::now();
            let mut window = Self { scheduler: Scheduler::new(now, FRAME), now, steps, left: steps, time_runs: false };
            window.frame(Cause::Other, true);
            window.until_idle();
            window
        }

        fn frame(&mut self, cause: Cause, has_changed: bool) -> (Frame, Work) {
            let frame = self.scheduler.begin(self.now, cause, self.time_runs);
            let has_changed = has_changed || frame.time_step.is_some();
            let work = self.scheduler.work(&frame, has_changed);
            self.left = if work == Work::Refine { self.left.saturating_sub(1) } else { self.steps };
            if work == Work::Refine && self.left == 0 {
                self.scheduler.finish();
            }
            self.scheduler.end(self.now, &frame, work, has_changed, Awaited::default());
            (frame, work)
        }

        fn next(&mut self) -> Option<Work> {
            self.now = self.scheduler.next_frame()?.max(self.now);
            assert!(self.scheduler.take_due(self.now));
            Some(self.frame(Cause::Other, false).1)
        }

        fn until_idle(&mut self) -> Vec<Work> {
            let works: Vec<_> = std::iter::from_fn(|| self.next()).take(100).collect();
            assert!(works.len() < 100, "it never goes idle");
            works
        }
    }

    #[test]
    fn the_first_frame_has_no_interface_and_the_second_has() {
        let now = Instant::now();
        let mut scheduler = Scheduler::new(now, FRAME);
        assert!(scheduler.take_due(now) && !scheduler.take_due(now));
        assert!(!scheduler.begin(now, Cause::Other, false).has_interface());
        assert!(scheduler.begin(now + FRAME, Cause::Other, false).has_interface());
    }

    #[test]
    fn a_save_is_drafted_at_once_and_refined_after_a_rest_and_then_nothing_is_drawn() {
        let mut window = Window::settled(3);
        let (frame, work) = window.frame(Cause::Save, true);
        assert_eq!((frame.has_interface(), work), (false, Work::Draft));
        assert_eq!(window.until_idle(), [Work::Draft, Work::Refine, Work::Refine, Work::Refine]);
        assert_eq!(window.now - frame.start, REST);
    }

    #[test]
    fn a_drag_is_never_refined_and_is_drawn_no_faster_than_the_display() {
        let mut window = Window::settled(1);
        for _ in 0..20 {
            assert_eq!(window.frame(Cause::Other, true).1, Work::Draft);
            assert_eq!(window.scheduler.next_frame(), Some(window.now + FRAME));
            window.now += FRAME;
        }
    }

    #[test]
    fn a_change_interrupts_refining_and_a_frame_for_the_interface_does_not() {
        let mut window = Window::settled(5);
        window.frame(Cause::Other, true);
        while window.next() != Some(Work::Refine) {}
        assert_eq!(window.frame(Cause::Other, false).1, Work::Refine);
        assert_eq!(window.frame(Cause::Save, true).1, Work::Draft);
        assert_eq!(window.until_idle().iter().filter(|work| **work == Work::Refine).count(), 5);
        assert_eq!(window.frame(Cause::Other, false).1, Work::Keep);
        assert_eq!(window.scheduler.next_frame(), None);
    }

    #[test]
    fn running_time_is_looked_over_twice_a_second_and_refined_once_it_is_paused() {
        let mut window = Window::settled(1);
        window.time_runs = true;
        let start = window.frame(Cause::Other, false).0.start;
        let mut works = Vec::new();
        while window.now - start < Duration::from_millis(2100) {
            works.extend(window.next());
        }
        assert_eq!(works.iter().filter(|work| **work == Work::LookOver).count(), 4);
        assert!(!works.contains(&Work::Refine));
        window.time_runs = false;
        assert_eq!(window.until_idle().last(), Some(&Work::Refine));
    }

    #[test]
    fn time_does_not_leap_after_the_window_was_hidden() {
        let mut window = Window::settled(1);
        (window.time_runs, window.now) = (true, window.now + Duration::from_secs(60));
        assert_eq!(window.frame(Cause::Other, false).0.time_step, Some(LOOK_OVER));
    }

    #[test]
    fn a_first_load_is_polled_and_not_spun_on() {
        let now = Instant::now();
        let mut scheduler = Scheduler::new(now, FRAME);
        for (step, has_changed) in [(0, true), (1, false), (2, false)] {
            let frame = scheduler.begin(now + REST * step, Cause::FirstLoad, false);
            let work = scheduler.work(&frame, has_changed);
            scheduler.end(frame.start, &frame, work, has_changed, Awaited { load: true, gpu: false });
        }
        assert_eq!(scheduler.next_frame(), Some(now + REST * 3));
    }
}
