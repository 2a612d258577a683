//! Runs the steps of traced light on one tile, each in as many slices as the caller likes.

use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;
use glam::IVec2;

use super::effort::Effort;
use crate::gl::{Format, Target};
use crate::render::execute::{Attachment, RenderTile, execute};
use crate::render::plan::{LightPlan, Slot};
use crate::render::renderer::Renderer;
use crate::scene::layout::Rect;

/// A tile's history, and the surfaces of the step that is under way. Parts are in the tile's own pixels.
pub struct History {
    pub tile: RenderTile,
    mesh_part: Rect,
    lit_part: Rect,
    surfaces: Rc<Target>,
    sums: Rc<Target>,
}

/// This share of a length, from 0 to 1. Shares that follow each other leave no gap.
fn share(length: usize, share: &Range<f64>) -> Range<u32> {
    let at = |fraction: f64| (length as f64 * fraction).ceil() as u32;
    at(share.start)..at(share.end)
}

impl History {
    pub fn new(renderer: &mut Renderer, plan: &LightPlan, tile: RenderTile) -> Result<Self> {
        let whole = Rect::of(tile.pixels);
        let in_tile = |bounds: Rect| {
            let scale = tile.pixels.as_dvec2() / tile.area.size.as_dvec2();
            let [min, max] = [bounds.min, bounds.max()].map(|corner| (corner - tile.area.min).as_dvec2() * scale);
            Rect { min: min.floor().as_ivec2(), size: (max.ceil() - min.floor()).as_ivec2() }.intersect(whole)
        };
        let mesh_part = plan.mesh_bounds.and_then(in_tile).unwrap_or(Rect::of(IVec2::ONE));
        let lit_part = if plan.floor.is_some() { whole } else { mesh_part };
        let surfaces = Format { layers: plan.surface_layers, ..Format::FLOATS.with_depth() };
        let sums = Format { layers: plan.history_layers, ..Format::FLOATS };
        Ok(Self {
            surfaces: renderer.targets.lend(surfaces, mesh_part.size)?,
            sums: renderer.targets.lend_cleared(sums, lit_part.size, [0.0; 4])?,
            tile,
            mesh_part,
            lit_part,
        })
    }

    fn attachments(&self) -> [Attachment<'_>; 2] {
        [
            Attachment::part(Slot::Surfaces, &self.surfaces, self.tile.pixels, self.mesh_part),
            Attachment::part(Slot::History, &self.sums, self.tile.pixels, self.lit_part),
        ]
    }

    /// The first half of a step: draws this share of the mesh's triangles.
    pub fn draw_surfaces(&self, renderer: &Renderer, plan: &LightPlan, slice: Range<f64>) -> Result<()> {
        if slice.start == 0.0 {
            self.surfaces.clear(Rect::of(self.surfaces.size), [0.0; 4]);
        }
        let count = plan.surfaces.first().map_or(0, |pass| pass.drawable.mesh.mesh.triangles());
        let triangles = share(count.min(self.tile.triangles.end as usize), &slice);
        execute(&renderer.gl, &plan.surfaces, &RenderTile { triangles, ..self.tile.clone() }, &self.attachments())
    }

    /// The second half: adds the light on this share of the rows.
    pub fn add_light(&self, renderer: &Renderer, plan: &LightPlan, slice: Range<f64>) -> Result<()> {
        let (rows, lit) = (share(self.lit_part.size.y as usize, &slice), self.lit_part);
        let band = Rect::new(lit.min.x, lit.min.y + rows.start as i32, lit.size.x, rows.len() as i32);
        let tile = RenderTile { triangles: RenderTile::ALL, ..self.tile.clone() };
        for (pass, part) in [(&plan.mesh, self.mesh_part), (&plan.floor, lit)] {
            if let Some(part) = part.intersect(band) {
                let [surfaces, history] = self.attachments();
                let clip = Rect { min: history.viewport.min + part.min, ..part };
                execute(&renderer.gl, pass.as_slice(), &tile, &[surfaces, Attachment { clip, ..history }])?;
            }
        }
        Ok(())
    }

    /// The light of the steps up to the tile's own, at the target's bottom left.
    pub fn compose(&self, renderer: &mut Renderer, plan: &LightPlan) -> Result<Rc<Target>> {
        let (light, [_, history]) = (renderer.targets.lend(Format::FLOATS, self.tile.pixels)?, self.attachments());
        let tile = RenderTile { triangles: RenderTile::ALL, is_jittered: false, ..self.tile.clone() };
        let attachments = [history, Attachment::corner(Slot::Light, &light, tile.pixels)];
        execute(&renderer.gl, std::slice::from_ref(&plan.compose), &tile, &attachments)?;
        Ok(light)
    }
}

/// All the steps of `effort` on one tile, at once.
pub fn trace(renderer: &mut Renderer, plan: &LightPlan, tile: &RenderTile, effort: Effort) -> Result<Rc<Target>> {
    let mut history = History::new(renderer, plan, RenderTile { effort, is_jittered: true, ..tile.clone() })?;
    for step in 0..effort.steps {
        history.tile.step = step;
        history.draw_surfaces(renderer, plan, 0.0..1.0)?;
        history.add_light(renderer, plan, 0.0..1.0)?;
    }
    history.compose(renderer, plan)
}
