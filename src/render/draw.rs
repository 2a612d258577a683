//! Runs a view's plan into its place on a canvas, in one go.

use std::rc::Rc;
use std::slice;
use std::time::Instant;

use anyhow::Result;
use glam::IVec2;

use super::execute::{Attachment, RenderTile, execute};
use super::light::steps::trace;
use super::plan::{PassPlan, Slot, ViewPlan};
use super::renderer::Renderer;
use crate::gl::{Format, Target};
use crate::scene::layout::{Rect, Tile};
use crate::shader::Supersampling;

/// Bounds the memory that samples take: 2048 × 2048 of them at a time.
const LONGEST_TILE: i32 = 2048;

/// The same for traced light, which has up to twelve layers.
const LONGEST_TRACED_TILE: i32 = 1280;

/// The target that holds `region` of the picture, and a view's tile in that picture.
#[derive(Clone, Copy)]
pub struct Destination<'a> {
    pub target: &'a Target,
    pub region: Rect,
    pub tile: &'a Tile,
}

/// The pass that makes pixels of samples.
pub struct Resolver {
    pub pass: PassPlan,
    pub sampling: Supersampling,
    /// Whether it reads floats, or else eight bits that hold the background too.
    pub is_float: bool,
}

impl Destination<'_> {
    /// The part of the view that shows in the target.
    pub fn visible(&self) -> Option<Rect> {
        self.tile.clip.intersect(self.region).map(|rect| Rect { min: rect.min - self.tile.frame.min, ..rect })
    }

    /// Where a part of the view lies in the target.
    pub fn place(&self, part: Rect) -> Rect {
        Rect { min: part.min + self.tile.frame.min - self.region.min, ..part }
    }

    /// For a tile that covers `area` of the view, and may write only `clip` of it.
    pub fn attachment(&self, area: Rect, clip: Rect) -> Attachment<'_> {
        Attachment { slot: Slot::Picture, target: self.target, viewport: self.place(area), clip: self.place(clip) }
    }

    /// Fills what shows of the view with its background, unless all of that is going to be drawn.
    pub fn clear_around(&self, plan: &ViewPlan, visible: Rect) {
        if plan.shaded_part() != Some(Rect::of(plan.size)) {
            self.target.clear(self.place(visible), plan.background);
        }
    }
}

/// The parts that a view is drawn in, as far as they are `visible`.
///
/// They are cut from the view, not from the region, so that a view's pixels do not depend on its place.
pub fn areas(renderer: &Renderer, plan: &ViewPlan, resolver: &Resolver, visible: Rect) -> Vec<Rect> {
    let side = LONGEST_TILE.min(renderer.gl.longest_side)
        / (resolver.sampling.scale * resolver.sampling.samples.isqrt()) as i32;
    let side = if plan.light.is_some() { side.min(LONGEST_TRACED_TILE) } else { side };
    let all = plan.shaded_part().into_iter().flat_map(|part| part.split(side));
    all.filter(|area| area.intersect(visible).is_some()).collect()
}

/// Whether [`draw_unresolved`] can draw the view.
pub fn needs_no_resolve(renderer: &Renderer, plan: &ViewPlan, sampling: Supersampling) -> bool {
    let fits = plan.size.max_element() <= (2 * LONGEST_TILE).min(renderer.gl.longest_side);
    plan.resolve.is_none() && sampling == Supersampling::NONE && fits
}

/// Shades one sample for each pixel straight into eight bits, which spares a program and a pass over the picture.
pub fn draw_unresolved(renderer: &mut Renderer, plan: &ViewPlan, to: Destination, visible: Rect) -> Result<()> {
    let (tile, whole) = (RenderTile::whole(plan.size), Rect::of(plan.size));
    if to.tile.frame == to.region && visible == whole {
        to.target.clear(whole, plan.background);
        renderer.gl.flush();
        return execute(&renderer.gl, &plan.passes, &tile, &[Attachment::corner(Slot::Shaded, to.target, plan.size)]);
    }
    let shaded = renderer.targets.lend_cleared(Format::BYTES.with_depth(), plan.size, plan.background)?;
    execute(&renderer.gl, &plan.passes, &tile, &[Attachment::corner(Slot::Shaded, &shaded, plan.size)])?;
    to.target.copy(&shaded, shaded.corner(plan.size), to.place(whole), to.place(visible));
    Ok(())
}

pub fn draw_resolved(
    renderer: &mut Renderer,
    plan: &ViewPlan,
    resolver: &Resolver,
    to: Destination,
    visible: Rect,
) -> Result<()> {
    to.clear_around(plan, visible);
    for area in areas(renderer, plan, resolver, visible) {
        let picture = to.attachment(area, area.intersect(visible).unwrap_or_default());
        shade_and_resolve(renderer, plan, resolver, &RenderTile::new(plan.size, area, area.size), None, picture)?;
    }
    Ok(())
}

/// Draws the view at `scale` times its resolution, and stretches it. Traced light gets one step.
pub fn draw_reduced(
    renderer: &mut Renderer,
    plan: &ViewPlan,
    resolver: &Resolver,
    scale: f64,
    to: Destination,
    visible: Rect,
) -> Result<()> {
    to.clear_around(plan, visible);
    let Some((area, clip)) = plan.shaded_part().and_then(|area| Some((area, area.intersect(visible)?))) else {
        return Ok(());
    };
    let pixels = (area.size.as_dvec2() * scale).ceil().as_ivec2();
    let (tile, effort) = (RenderTile::new(plan.size, area, pixels), renderer.draft_level.effort());
    let light = plan.light.as_ref().map(|light| trace(renderer, light, &tile, effort)).transpose()?;
    let small = renderer.targets.lend(Format::BYTES, pixels)?;
    shade_and_resolve(renderer, plan, resolver, &tile, light, Attachment::corner(Slot::Picture, &small, pixels))?;
    to.target.copy(&small, small.corner(pixels), to.place(area), to.place(clip));
    Ok(())
}

/// A draft under traced light, as fine as the drafts before it showed that there is time for, and at most of `scale`.
pub fn draw_traced_draft(
    renderer: &mut Renderer,
    plan: &ViewPlan,
    resolver: &Resolver,
    scale: f64,
    to: Destination,
    visible: Rect,
) -> Result<()> {
    renderer.gl.finish();
    let (start, scale) = (Instant::now(), scale.min(renderer.draft_level.scale()));
    draw_reduced(renderer, plan, resolver, scale, to, visible)?;
    renderer.gl.finish();
    let light = plan
        .light
        .iter()
        .flat_map(|light| light.surfaces.iter().chain(&light.mesh).chain(&light.floor).chain([&light.compose]));
    let first_draws = light.chain(&plan.passes).filter(|pass| !pass.program.compiled.has_drawn.replace(true)).count();
    if first_draws == 0 {
        let area = |size: IVec2| size.as_dvec2().element_product();
        renderer.draft_level.adjust(start.elapsed().mul_f64(area(to.region.size) / area(to.tile.clip.size)));
    }
    Ok(())
}

/// Runs the plan's passes over any traced `light` of the tile, and makes pixels of what they leave.
pub fn shade_and_resolve(
    renderer: &mut Renderer,
    plan: &ViewPlan,
    resolver: &Resolver,
    tile: &RenderTile,
    light: Option<Rc<Target>>,
    picture: Attachment,
) -> Result<()> {
    let resolve = slice::from_ref(&resolver.pass);
    if let Some(light) = light.as_ref().filter(|_| plan.passes.is_empty()) {
        return execute(&renderer.gl, resolve, tile, &[Attachment::corner(Slot::Shaded, light, tile.pixels), picture]);
    }
    let fine = RenderTile::new(tile.view, tile.area, tile.pixels * resolver.sampling.scale as i32);
    let format =
        Format { is_float: resolver.is_float, samples: resolver.sampling.samples, ..Format::BYTES.with_depth() };
    let empty = if resolver.is_float { [0.0; 4] } else { plan.background };
    let shaded = renderer.targets.lend_cleared(format, fine.pixels, empty)?;
    let mut attachments = vec![Attachment::corner(Slot::Shaded, &shaded, fine.pixels), picture];
    attachments.extend(light.as_ref().map(|light| Attachment::corner(Slot::Light, light, tile.pixels)));
    execute(&renderer.gl, &plan.passes, &fine, &attachments)?;
    execute(&renderer.gl, resolve, &fine, &attachments)
}
