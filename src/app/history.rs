//! The scene's earlier and later states, for undo and redo.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::live::{Live, Origin};
use crate::scene::{Scene, Settings, keys};

const MOST_STEPS: usize = 1000;

/// Notches of the wheel that follow each other this closely are one step.
const ONE_ZOOM: Duration = Duration::from_millis(600);

/// They run by themselves, so they are in no step.
const RUNNING: [&str; 3] = [keys::TIME, keys::MOUSE, keys::DRAG];

struct Step {
    scene: Scene,
    /// What its scene followed, if a scene file was opened between it and the present.
    origin: Option<Origin>,
}

pub struct History {
    past: VecDeque<Step>,
    present: Scene,
    future: VecDeque<Step>,
    /// When the present was reached, if that was by the wheel.
    zoomed: Option<Instant>,
}

fn still(scene: &Scene) -> Scene {
    let mut scene = scene.clone();
    scene.settings.retain(|key| !RUNNING.contains(&key));
    scene
}

impl History {
    pub fn new(scene: &Scene) -> Self {
        Self { past: VecDeque::new(), present: still(scene), future: VecDeque::new(), zoomed: None }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Makes a step of whatever has changed, and returns whether anything has.
    pub fn record(&mut self, scene: &Scene, is_zoom: bool) -> bool {
        if still(scene) == self.present {
            return false;
        }
        match self.zoomed.filter(|when| is_zoom && when.elapsed() < ONE_ZOOM) {
            Some(_) => self.present = still(scene),
            None => self.push(scene, None),
        }
        self.zoomed = is_zoom.then(Instant::now);
        true
    }

    /// `origin` is what the scene before this one followed, if that differs.
    pub fn push(&mut self, scene: &Scene, origin: Option<Origin>) {
        self.past.push_back(Step { scene: std::mem::replace(&mut self.present, still(scene)), origin });
        self.past.drain(..self.past.len().saturating_sub(MOST_STEPS));
        self.future.clear();
    }

    /// For a change that leaves the picture as it is, and so makes no step.
    pub fn replace_present(&mut self, scene: &Scene) {
        self.present = still(scene);
    }

    /// Changes every state, to follow a change of the files.
    pub fn amend(&mut self, change: impl Fn(&mut Scene)) {
        let steps = self.past.iter_mut().chain(&mut self.future).map(|step| &mut step.scene);
        steps.chain([&mut self.present]).for_each(change);
    }

    /// Returns whether there was a step to take.
    pub fn step(&mut self, live: &mut Live, is_back: bool) -> bool {
        self.record(&live.scene, false);
        let (from, to) = if is_back { (&mut self.past, &mut self.future) } else { (&mut self.future, &mut self.past) };
        let is_new = |step: &Step| step.origin.is_some() || step.scene != self.present;
        let Some(mut step) = std::iter::from_fn(|| from.pop_back()).find(is_new) else { return false };
        std::mem::swap(&mut step.scene, &mut self.present);
        step.origin.iter_mut().for_each(|origin| live.trade(origin));
        to.push_back(step);

        let mut running: Settings = std::mem::replace(&mut live.scene, self.present.clone()).settings;
        running.retain(|key| RUNNING.contains(&key));
        live.scene.settings.overlay(&running);
        self.zoomed = None;
        true
    }
}
