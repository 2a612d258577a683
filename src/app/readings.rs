//! What the window measures of the picture: the probe, the lobes, GPU time, faults and the error map.
//!
//! Each is worked out only while it is shown, and only when the picture has changed.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use glam::IVec2;

use super::events::Event;
use super::state::State;
use crate::compare::Comparison;
use crate::gl::Stopwatch;
use crate::plot::Plots;
use crate::prepare::PreparedScene;
use crate::render::tools::faults::{Findings, inspect};
use crate::render::tools::frame_budget::{has_full_resolution, is_held_back};
use crate::render::tools::sample::Sample;
use crate::render::tools::{probe, timing};
use crate::render::{Canvas, Picture, Renderer};
use crate::scene::layout::{Rect, Tile};

/// The side of the magnifier, in the picture's pixels.
const MAGNIFIED: i32 = 11;

/// More columns than this would not fit in a window.
const MOST_PROBED: usize = 16;

/// Draws of each view that are timed. The least counts, since the first may include compiling.
const TIMED_DRAWS: usize = 3;

#[derive(Default)]
pub struct Readings {
    pub probed: Option<Probed>,
    pub plots: Option<Plots>,
    /// For each view, once the GPU has answered.
    pub costs: Vec<Option<Duration>>,
    pub findings: Findings,
    /// While traced light is being refined: how much is done, from 0 to 1.
    pub progress: Option<f32>,
    stopwatches: Vec<(usize, Stopwatch)>,
    /// The value of [`Canvas::changes`] that each reading was taken at.
    plotted: Option<(u64, f64)>,
    timed: Option<u64>,
    inspected: Option<u64>,
    compared: Option<u64>,
    pub is_comparing: bool,
}

pub struct Probed {
    /// In the view under the pointer, from its top left.
    pub pixel: IVec2,
    pub samples: Vec<(Tile, Option<Sample>)>,
    pub magnified: Picture,
    taken: (u64, usize),
}

/// What readings are taken from.
pub struct Scope<'a> {
    pub renderer: &'a mut Renderer,
    pub figure: &'a PreparedScene,
    pub canvas: &'a Canvas,
}

impl Readings {
    /// Takes the readings that follow the picture live. Returns whether any has changed.
    pub fn follow(&mut self, state: &State, scope: &mut Scope) -> Result<bool> {
        self.compare(state, scope);
        Ok(self.probe(state, scope)? | self.plot(state, scope)? | self.collect_costs())
    }

    /// Takes the readings that wait until the picture stands still.
    pub fn settle(&mut self, state: &State, Scope { renderer, figure, canvas }: &mut Scope) -> Result<()> {
        if self.inspected.replace(canvas.changes) != Some(canvas.changes) {
            self.findings = inspect(
                renderer,
                &figure.composition(),
                &canvas.read(Rect::of(figure.layout.size), figure.output.is_transparent),
            )?;
        }
        if self.wants_timing(state, canvas) {
            self.timed = Some(canvas.changes);
            self.stopwatches.clear();
            let composition = figure.composition();
            for (tile, prepared) in composition.tiles().filter(|(_, own)| has_full_resolution(own, figure.layout.size))
            {
                for _ in 0..TIMED_DRAWS {
                    self.stopwatches.push((tile.view, timing::time(renderer, prepared, tile.frame.size)?));
                }
            }
        }
        Ok(())
    }

    pub fn wants_timing(&self, state: &State, canvas: &Canvas) -> bool {
        state.shows_costs && state.shows_panel && self.timed != Some(canvas.changes)
    }

    pub fn awaits_gpu(&self) -> bool {
        !self.stopwatches.is_empty()
    }

    fn collect_costs(&mut self) -> bool {
        let times: Option<Vec<_>> =
            self.stopwatches.iter().map(|(view, stopwatch)| Some((*view, stopwatch.read()?))).collect();
        let Some(times) = times.filter(|times| !times.is_empty()) else { return false };
        let least = |view: usize| times.iter().filter(|(own, _)| *own == view).map(|(_, time)| *time).min();
        self.costs = (0..=times.iter().map(|(view, _)| *view).max().unwrap_or(0)).map(least).collect();
        self.stopwatches.clear();
        true
    }

    fn probe(&mut self, state: &State, Scope { renderer, figure, canvas }: &mut Scope) -> Result<bool> {
        let tiles = &figure.layout.tiles;
        let Some((view, point)) = state.probe.and_then(|probe| probe.at) else {
            return Ok(self.probed.take().is_some());
        };
        let pixel_in = |tile: &Tile| tile.pixel_at(point);
        let index = tiles.iter().position(|tile| tile.view == view).unwrap_or(0);
        let (pixel, taken) = (pixel_in(&tiles[index]), (canvas.changes, index));
        if self.probed.as_ref().is_some_and(|old| (old.pixel, old.taken) == (pixel, taken)) {
            return Ok(false);
        }
        let mut samples = Vec::new();
        for tile in tiles.chunks(MOST_PROBED).nth(index / MOST_PROBED).unwrap_or_default() {
            let prepared = figure.views[tile.view]
                .prepared
                .as_ref()
                .filter(|prepared| !is_held_back(prepared, figure.layout.size));
            let sample = prepared.map(|prepared| probe::probe(renderer, prepared, tile.frame.size, pixel_in(tile)));
            samples.push((*tile, sample.transpose()?.flatten()));
        }
        let around = Rect { min: tiles[index].frame.min + pixel - MAGNIFIED / 2, size: IVec2::splat(MAGNIFIED) };
        self.probed =
            Some(Probed { pixel, samples, magnified: canvas.read(around, figure.output.is_transparent), taken });
        Ok(true)
    }

    /// The light's angle is that at the pinned pixel, or else where the surface faces the camera.
    fn plot(&mut self, state: &State, Scope { renderer, figure, canvas }: &mut Scope) -> Result<bool> {
        if !state.shows_lobes {
            self.plotted = None;
            return Ok(self.plots.take().is_some());
        }
        let mut surfaces =
            self.probed.iter().flat_map(|probed| &probed.samples).filter_map(|(_, sample)| sample.as_ref()?.surface);
        let pinned = surfaces.next().filter(|_| state.probe.is_some_and(|probe| probe.is_pinned));
        let angle = pinned.map_or(Plots::light_angle(&figure.views[0].view.settings), |at| {
            at.normal.angle_between(at.light).to_degrees()
        });
        if self.plotted.replace((canvas.changes, angle)) == Some((canvas.changes, angle)) {
            return Ok(false);
        }
        self.plots = Some(Plots::new(renderer, figure, angle)?);
        Ok(true)
    }

    /// FLIP is too slow for a frame, so it runs on a thread, on the latest picture each time that thread is free.
    fn compare(&mut self, state: &State, Scope { figure, canvas, .. }: &Scope) {
        if figure.layout.error_map.is_none()
            || self.is_comparing
            || self.compared.replace(canvas.changes) == Some(canvas.changes)
        {
            return;
        }
        let [a, b] =
            [0, 1].map(|index| canvas.read(figure.layout.tiles[index].frame, figure.output.is_transparent).image);
        let proxy = state.proxy.clone();
        self.is_comparing = true;
        // One core is left to the window.
        std::thread::spawn(move || {
            let threads = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads().max(2) - 1).build();
            let comparison = threads.ok().and_then(|threads| threads.install(|| Comparison::new(&a, &b).ok()));
            let _ = proxy.send_event(Event::Compared(comparison.map(Arc::new)));
        });
    }
}
