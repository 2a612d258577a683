//! The way from nothing to a view's finished light, in slices of bounded time. The result does not depend on them.

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::steps::History;
use crate::gl::Target;
use crate::render::execute::RenderTile;
use crate::render::plan::LightPlan;
use crate::render::renderer::Renderer;
use crate::scene::layout::Rect;

/// The filter reads this many pixels to each side, so a tile is drawn that much larger than it shows.
pub const APRON: i32 = 2;

pub struct Refinement {
    /// The tiles that are still to be done, the present one last. Each has its apron.
    tiles: Vec<RenderTile>,
    tile_count: usize,
    history: Option<History>,
    /// Each step has two halves. This is how many are done, with the fraction of the present one.
    halves: u32,
    fraction: f64,
    /// For each half, the share of it that the next slice takes.
    slices: [f64; 2],
}

/// A tile's light, at the target's bottom left.
pub struct Composed {
    pub tile: RenderTile,
    pub light: Rc<Target>,
    pub is_final: bool,
}

pub fn with_apron(area: Rect) -> Rect {
    Rect { min: area.min - APRON, size: area.size + 2 * APRON }
}

impl Refinement {
    pub fn new(mut tiles: Vec<RenderTile>) -> Self {
        tiles.reverse();
        Self { tile_count: tiles.len(), tiles, history: None, halves: 0, fraction: 0.0, slices: [1.0 / 16.0; 2] }
    }

    pub fn is_done(&self) -> bool {
        self.tiles.is_empty()
    }

    /// From 0 to 1.
    pub fn progress(&self, plan: &LightPlan) -> f32 {
        let within = (f64::from(self.halves) + self.fraction) / f64::from(2 * plan.effort.steps);
        ((self.tile_count - self.tiles.len()) as f32 + within as f32) / self.tile_count.max(1) as f32
    }

    /// Works for about `time`. Returns a tile's light when it is finished, and with `previews` on the way too.
    pub fn advance(
        &mut self,
        renderer: &mut Renderer,
        plan: &LightPlan,
        time: Duration,
        previews: bool,
    ) -> Result<Option<Composed>> {
        let Some(tile) = self.tiles.last() else { return Ok(None) };
        let history = match &mut self.history {
            Some(history) => history,
            none => none.insert(History::new(
                renderer,
                plan,
                RenderTile { effort: plan.effort, is_jittered: true, ..tile.clone() },
            )?),
        };
        history.tile.step = self.halves / 2;
        let (start, size) = (Instant::now(), &mut self.slices[self.halves as usize % 2]);
        let slice = self.fraction..(self.fraction + *size).min(1.0);
        match self.halves % 2 {
            0 => history.draw_surfaces(renderer, plan, slice.clone())?,
            _ => history.add_light(renderer, plan, slice.clone())?,
        }
        renderer.gl.finish();
        // The cheap rows of a picture come before the costly ones, so a slice grows slowly.
        let affordable = (slice.end - slice.start) * time.div_duration_f64(start.elapsed());
        *size = affordable.clamp(1.0 / 1024.0, 1.0).min(2.0 * *size);
        self.fraction = slice.end % 1.0;
        self.halves += u32::from(slice.end == 1.0);

        let steps = if slice.end == 1.0 && self.halves.is_multiple_of(2) { self.halves / 2 } else { 0 };
        let is_final = steps == plan.effort.steps;
        // Each preview has a quarter of the noise's variance of the one before.
        let is_preview = previews && steps.is_power_of_two() && steps.ilog2() % 2 == 0;
        let light = (is_final || is_preview).then(|| history.compose(renderer, plan)).transpose()?;
        let composed = light.map(|light| Composed { tile: tile.clone(), light, is_final });
        if is_final {
            (self.history, self.halves) = (None, 0);
            self.tiles.pop();
        }
        Ok(composed)
    }
}
