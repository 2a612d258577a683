//! Draws one view into its place on a canvas, and remembers what that place shows.

use std::slice;

use anyhow::Result;
use glam::IVec2;

use super::execute::{Attachment, RenderTile, execute};
use super::plan::{PassPlan, Slot, ViewPlan};
use super::planner::{fullscreen_pass, plan, resolve_variant};
use super::prepared::PreparedView;
use super::renderer::Renderer;
use super::tools::frame_budget::{Resolution, resolution};
use super::uniforms::ViewUniforms;
use crate::gl::{Format, Gl, Target};
use crate::scene::layout::{Rect, Tile};

/// Bounds the memory that samples take: 2048 × 2048 of them at a time.
const LONGEST_TILE: i32 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// The window's first answer to a change: no anti-aliasing, and no float target where that changes nothing.
    Draft,
    /// The same through a float target, so that the picture tells which pixels have a fault.
    CheckedDraft,
    /// As the scene asks, but for shaders that are too slow for a window.
    Window,
    /// As the scene asks.
    Full,
    /// The same samples, averaged as they are, for a target of floats.
    Raw,
}

/// How finely a view is sampled.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Fidelity {
    /// At this fraction of the resolution, for a slow shader.
    Reduced(f64),
    /// One sample for each pixel, where the scene asks for more.
    Draft,
    Final,
    Raw,
}

/// What a tile should show.
pub struct Request<'a> {
    /// `None` is only the background.
    drawn: Option<(&'a PreparedView, ViewPlan)>,
    fidelity: Fidelity,
    may_skip_resolve: bool,
}

/// What a tile shows.
pub struct ViewState {
    plan: Option<ViewPlan>,
    fidelity: Fidelity,
}

/// The target that holds `region` of the picture, and a view's tile in that picture.
#[derive(Clone, Copy)]
pub struct Destination<'a> {
    pub target: &'a Target,
    pub region: Rect,
    pub tile: &'a Tile,
}

impl<'a> Request<'a> {
    /// `picture` is the size of the whole picture.
    pub fn new(prepared: Option<&'a PreparedView>, tile: &Tile, picture: IVec2, quality: Quality, gl: &Gl) -> Self {
        let is_draft = matches!(quality, Quality::Draft | Quality::CheckedDraft);
        // Coverage samples cost a GPU next to nothing.
        let is_costly = |(scale, samples)| scale > 1 || samples > 1 && gl.is_software;
        let affordable = prepared
            .filter(|_| !matches!(quality, Quality::Full | Quality::Raw))
            .map(|prepared| resolution(prepared, picture));
        let prepared = prepared.filter(|_| affordable != Some(Resolution::HeldBack));
        let fidelity = match affordable {
            Some(Resolution::Reduced(scale)) => Fidelity::Reduced(scale),
            _ if is_draft && prepared.is_some_and(|own| is_costly(own.sampling())) => Fidelity::Draft,
            _ if quality == Quality::Raw => Fidelity::Raw,
            _ => Fidelity::Final,
        };
        let mut drawn = prepared.map(|prepared| (prepared, plan(prepared, tile.frame.size)));
        if let Some((prepared, plan)) = drawn.as_mut().filter(|_| quality == Quality::Raw) {
            plan.background = prepared.view.display.decoded_background().as_vec4().into();
        }
        Self { drawn, fidelity, may_skip_resolve: quality == Quality::Draft && fidelity == Fidelity::Draft }
    }

    fn plan(&self) -> Option<&ViewPlan> {
        self.drawn.as_ref().map(|(_, plan)| plan)
    }

    /// Whether `shown` is this, or a finer picture of it than the draft that is asked for.
    pub fn is_met_by(&self, shown: Option<&ViewState>) -> bool {
        shown.is_some_and(|shown| {
            let is_finer = (shown.fidelity, self.fidelity) == (Fidelity::Final, Fidelity::Draft);
            (shown.fidelity == self.fidelity || is_finer) && shown.plan.as_ref() == self.plan()
        })
    }

    /// The part of the view outside which it looks like `shown`, if that is known.
    pub fn difference(&self, shown: Option<&ViewState>) -> Option<Rect> {
        let is_sharp = |fidelity| !matches!(fidelity, Fidelity::Reduced(_));
        let shown = shown.filter(|shown| is_sharp(shown.fidelity) && is_sharp(self.fidelity))?;
        shown.plan.as_ref()?.difference(self.plan()?)
    }

    /// `background` is for a tile with no view.
    pub fn draw(self, renderer: &mut Renderer, to: Destination, background: [f32; 4]) -> Result<ViewState> {
        match (&self.drawn, to.tile.clip.intersect(to.region)) {
            (_, None) => {}
            (None, Some(visible)) => to.target.clear(moved(visible, to.region.min), background),
            (Some((prepared, plan)), Some(visible)) => {
                renderer.views_drawn += 1;
                let visible = moved(visible, to.tile.frame.min);
                match self.fidelity {
                    _ if self.may_skip_resolve && plan.only_clamps => draw_unresolved(renderer, plan, to, visible)?,
                    Fidelity::Final => draw_resolved(renderer, plan, &plan.resolve, prepared.sampling(), to, visible)?,
                    Fidelity::Draft => {
                        let resolve = other_resolve(renderer, prepared, plan, 1, false)?;
                        draw_resolved(renderer, plan, &resolve, (1, 1), to, visible)?
                    }
                    Fidelity::Raw => {
                        let (scale, samples) = prepared.sampling();
                        let resolve = other_resolve(renderer, prepared, plan, scale * scale * samples, true)?;
                        draw_resolved(renderer, plan, &resolve, (scale, samples), to, visible)?
                    }
                    Fidelity::Reduced(scale) => draw_reduced(renderer, prepared, plan, scale, to, visible)?,
                }
            }
        }
        Ok(ViewState { plan: self.drawn.map(|(_, plan)| plan), fidelity: self.fidelity })
    }
}

impl Destination<'_> {
    /// Where a part of the view lies in the target.
    fn place(&self, part: Rect) -> Rect {
        moved(part, self.region.min - self.tile.frame.min)
    }
}

fn moved(rect: Rect, origin: IVec2) -> Rect {
    Rect { min: rect.min - origin, ..rect }
}

/// A resolve pass other than the plan's own.
fn other_resolve(
    renderer: &mut Renderer,
    prepared: &PreparedView,
    plan: &ViewPlan,
    samples: u32,
    is_raw: bool,
) -> Result<PassPlan> {
    let variant = resolve_variant(&renderer.gl, &prepared.view, prepared.variant(), samples, is_raw);
    let program = renderer.programs.require(&prepared.text, 0, variant)?;
    Ok(fullscreen_pass(&ViewUniforms::new(prepared, plan.size), &program, Slot::Picture))
}

/// Shades straight into eight bits, which spares a software renderer a pass over the picture.
fn draw_unresolved(renderer: &mut Renderer, plan: &ViewPlan, to: Destination, visible: Rect) -> Result<()> {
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

/// Shades `scale` × `scale` pixels of `samples` samples each for every pixel of the view, and resolves them.
fn draw_resolved(
    renderer: &mut Renderer,
    plan: &ViewPlan,
    resolve: &PassPlan,
    (scale, samples): (u32, u32),
    to: Destination,
    visible: Rect,
) -> Result<()> {
    let shaded_part = plan.shaded_part();
    if shaded_part != Some(Rect::of(plan.size)) {
        to.target.clear(to.place(visible), plan.background);
    }
    let side = LONGEST_TILE.min(renderer.gl.longest_side) / (scale * samples.isqrt()) as i32;
    // Tiles are cut from the view, not from the region, so that a view's pixels do not depend on its place.
    for area in shaded_part.into_iter().flat_map(|part| part.split(side)) {
        let Some(clip) = area.intersect(visible) else { continue };
        let tile = RenderTile::new(plan.size, area, area.size * scale as i32);
        let picture =
            Attachment { slot: Slot::Picture, target: to.target, viewport: to.place(area), clip: to.place(clip) };
        shade_and_resolve(renderer, plan, resolve, samples, &tile, picture)?;
    }
    Ok(())
}

fn draw_reduced(
    renderer: &mut Renderer,
    prepared: &PreparedView,
    plan: &ViewPlan,
    scale: f64,
    to: Destination,
    visible: Rect,
) -> Result<()> {
    let (whole, pixels) = (Rect::of(plan.size), (plan.size.as_dvec2() * scale).ceil().as_ivec2());
    let (resolve, small) = (
        other_resolve(renderer, prepared, plan, 1, false)?,
        renderer.targets.lend_cleared(Format::BYTES, pixels, plan.background)?,
    );
    let tile = RenderTile::new(plan.size, whole, pixels);
    shade_and_resolve(renderer, plan, &resolve, 1, &tile, Attachment::corner(Slot::Picture, &small, pixels))?;
    to.target.copy(&small, small.corner(pixels), to.place(whole), to.place(visible));
    Ok(())
}

fn shade_and_resolve(
    renderer: &mut Renderer,
    plan: &ViewPlan,
    resolve: &PassPlan,
    samples: u32,
    tile: &RenderTile,
    picture: Attachment,
) -> Result<()> {
    let format = Format { samples, ..Format::FLOATS.with_depth() };
    let shaded = renderer.targets.lend_cleared(format, tile.pixels, [0.0; 4])?;
    let attachments = [Attachment::corner(Slot::Shaded, &shaded, tile.pixels), picture];
    execute(&renderer.gl, &plan.passes, tile, &attachments)?;
    execute(&renderer.gl, slice::from_ref(resolve), tile, &attachments)
}
