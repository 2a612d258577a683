//! One tile of a canvas: its plan, and how far it has come. It starts again when the plan differs.

use std::time::Duration;

use anyhow::Result;
use glam::IVec2;

use super::census::Census;
use super::draw::{self, Destination, Resolver};
use super::execute::RenderTile;
use super::light::planner::plan;
use super::light::refinement::{APRON, Composed, Refinement, with_apron};
use super::plan::{Slot, ViewPlan};
use super::planner::{fullscreen_pass, resolve_variant};
use super::prepared::PreparedView;
use super::renderer::Renderer;
use super::tools::frame_budget::{Resolution, affordable_resolution};
use super::uniforms::ViewUniforms;
use crate::gl::Gl;
use crate::scene::layout::{Rect, Tile};
use crate::shader::{Purpose, Supersampling, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// The window's first answer to a change: no anti-aliasing where that is slow.
    Draft,
    /// As the scene asks, but for shaders that are too slow for a window.
    Window,
    /// As the scene asks.
    Full,
    /// The same samples, averaged as they are, for a target of floats.
    Raw,
}

impl Quality {
    /// Whether it is for a window, which must stay responsive.
    fn is_live(self) -> bool {
        matches!(self, Self::Draft | Self::Window)
    }
}

/// How finely a view is sampled.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Fidelity {
    /// At this fraction of the resolution, for a slow shader.
    Reduced(f64),
    /// One sample for each pixel, or one step of traced light, where the scene asks for more.
    Draft,
    Final,
}

/// What a tile should show.
pub struct Request<'a> {
    /// `None` is only the background.
    drawn: Option<(&'a PreparedView, ViewPlan)>,
    fidelity: Fidelity,
    quality: Quality,
    /// The most of the resolution that a draft of a slow shader may have.
    scale: f64,
}

/// What a tile shows.
pub struct ViewState {
    plan: Option<ViewPlan>,
    fidelity: Fidelity,
    /// Under traced light, until that is finished.
    refining: Option<Refining>,
    /// Of the finished traced light, which is too costly to draw again for a count.
    pub census: Option<Census>,
}

struct Refining {
    refinement: Refinement,
    resolver: Resolver,
    census: Census,
}

impl<'a> Request<'a> {
    /// `picture` is the size of the whole picture.
    pub fn new(prepared: Option<&'a PreparedView>, tile: &Tile, picture: IVec2, quality: Quality, gl: &Gl) -> Self {
        let affordable =
            prepared.filter(|_| quality.is_live()).map_or(Resolution::Full, |own| affordable_resolution(own, picture));
        let prepared = prepared.filter(|_| affordable != Resolution::HeldBack);
        let is_traced = prepared.is_some_and(|own| own.light_programs().is_some());
        // Coverage samples cost a GPU next to nothing.
        let is_costly = prepared
            .map(|own| own.sampling)
            .is_some_and(|Supersampling { scale, samples }| scale > 1 || samples > 1 && gl.is_software);
        let scale = if let Resolution::Reduced(scale) = affordable { scale } else { 1.0 };
        let fidelity = match quality {
            _ if scale < 1.0 && !is_traced => Fidelity::Reduced(scale),
            Quality::Draft if is_traced || is_costly => Fidelity::Draft,
            _ => Fidelity::Final,
        };
        let mut drawn = prepared.map(|prepared| (prepared, plan(prepared, tile.frame.size)));
        if let Some((prepared, plan)) = drawn.as_mut().filter(|_| quality == Quality::Raw) {
            plan.background = prepared.view.display.decoded_background().as_vec4().into();
        }
        Self { drawn, fidelity, quality, scale }
    }

    fn plan(&self) -> Option<&ViewPlan> {
        self.drawn.as_ref().map(|(_, plan)| plan)
    }

    /// Whether `shown` is this, is on its way to this, or is finer than the draft that is asked for.
    pub fn is_met_by(&self, shown: Option<&ViewState>) -> bool {
        shown.is_some_and(|shown| {
            let is_finer = (shown.fidelity, self.fidelity) == (Fidelity::Final, Fidelity::Draft);
            (shown.fidelity == self.fidelity || is_finer) && shown.plan.as_ref() == self.plan()
        })
    }

    /// The part of the view outside which it looks like `shown`, if that is known.
    pub fn difference(&self, shown: Option<&ViewState>) -> Option<Rect> {
        shown?.plan.as_ref()?.difference(self.plan()?)
    }

    /// Traced light is only begun here: [`ViewState::refine`] does the work. `background` is for a tile with no view.
    pub fn draw(
        self,
        renderer: &mut Renderer,
        to: Destination,
        shown: Option<&ViewState>,
        background: [f32; 4],
    ) -> Result<ViewState> {
        let refining = match (&self.drawn, to.visible()) {
            (Some((prepared, plan)), Some(visible)) => {
                renderer.views_drawn += 1;
                let has_draft = shown.is_some_and(|shown| shown.plan.as_ref() == Some(plan));
                self.draw_visible(renderer, prepared, plan, to, visible, has_draft)?
            }
            (_, visible) => {
                visible.into_iter().for_each(|visible| to.target.clear(to.place(visible), background));
                None
            }
        };
        Ok(ViewState { plan: self.drawn.map(|(_, plan)| plan), fidelity: self.fidelity, refining, census: None })
    }

    fn draw_visible(
        &self,
        renderer: &mut Renderer,
        prepared: &PreparedView,
        plan: &ViewPlan,
        to: Destination,
        visible: Rect,
        has_draft: bool,
    ) -> Result<Option<Refining>> {
        let (is_live, is_raw, is_final) =
            (self.quality.is_live(), self.quality == Quality::Raw, self.fidelity == Fidelity::Final);
        let sampling = if is_final { plan.sampling } else { Supersampling::NONE };
        if self.scale == 1.0 && !is_raw && draw::needs_no_resolve(renderer, plan, sampling) {
            return draw::draw_unresolved(renderer, plan, to, visible).map(|()| None);
        }
        if !is_final || plan.light.is_some() && is_live && !has_draft {
            let draft = &resolver(renderer, prepared, plan, Supersampling::NONE, false)?;
            match self.fidelity {
                _ if plan.light.is_some() => draw::draw_traced_draft(renderer, plan, draft, self.scale, to, visible)?,
                Fidelity::Reduced(scale) => draw::draw_reduced(renderer, plan, draft, scale, to, visible)?,
                _ => draw::draw_resolved(renderer, plan, draft, to, visible)?,
            }
        }
        if !is_final {
            return Ok(None);
        }
        let resolver = resolver(renderer, prepared, plan, sampling, is_raw)?;
        if plan.light.is_none() {
            return draw::draw_resolved(renderer, plan, &resolver, to, visible).map(|()| None);
        } else if !is_live {
            to.clear_around(plan, visible);
        }
        let areas = draw::areas(renderer, plan, &resolver, visible).into_iter().map(with_apron);
        let refinement = Refinement::new(areas.map(|area| RenderTile::new(plan.size, area, area.size)).collect());
        Ok(Some(Refining { refinement, resolver, census: Census::default() }))
    }
}

fn resolver(
    renderer: &mut Renderer,
    prepared: &PreparedView,
    plan: &ViewPlan,
    sampling: Supersampling,
    is_raw: bool,
) -> Result<Resolver> {
    let is_float = is_raw || plan.resolve.is_some();
    let variant = match is_float {
        true => resolve_variant(&prepared.view, prepared.variant(), sampling, is_raw),
        false => Variant::plain(Purpose::Average(sampling)),
    };
    let program = renderer.programs.require(&prepared.text, 0, variant)?;
    let pass = fullscreen_pass(&ViewUniforms::new(prepared, plan.size), &program, Slot::Picture);
    Ok(Resolver { pass, sampling, is_float })
}

impl ViewState {
    /// The part outside which it shows only its background, and that background.
    pub fn content(&self) -> Option<(Rect, [f32; 4])> {
        let plan = self.plan.as_ref().filter(|plan| plan.bounds.is_some())?;
        Some((plan.shaded_part()?, plan.background))
    }

    /// How much of its traced light is done, from 0 to 1, unless all is.
    pub fn progress(&self) -> Option<f32> {
        Some(self.refining.as_ref()?.refinement.progress(self.plan.as_ref()?.light.as_ref()?))
    }

    /// Goes on with its traced light for about `time`. Returns whether that has changed any pixels.
    pub fn refine(&mut self, renderer: &mut Renderer, to: Destination, time: Duration, previews: bool) -> Result<bool> {
        let (Some(refining), Some(plan), Some(visible)) = (&mut self.refining, &self.plan, to.visible()) else {
            return Ok(false);
        };
        let Some(light_plan) = &plan.light else { return Ok(false) };
        let composed = refining.refinement.advance(renderer, light_plan, time, previews)?;
        let has_drawn = composed.is_some();
        if let Some(Composed { tile, light, is_final }) = composed {
            let clip = Rect { min: tile.area.min + APRON, size: tile.area.size - 2 * APRON }
                .intersect(visible)
                .unwrap_or_default();
            if is_final {
                let shown = Rect { min: light.corner(tile.pixels).min + clip.min - tile.area.min, ..clip };
                refining.census.add(&light.read_floats(shown, 0));
            }
            draw::shade_and_resolve(
                renderer,
                plan,
                &refining.resolver,
                &tile,
                Some(light),
                to.attachment(tile.area, clip),
            )?;
        }
        self.census = self.refining.take_if(|own| own.refinement.is_done()).map(|done| done.census);
        Ok(has_drawn)
    }
}
