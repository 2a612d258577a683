//! One draw of a user's shader with nothing else, for measuring it.

use std::rc::Rc;

use anyhow::Result;
use glam::IVec2;

use crate::gl::{Format, Target};
use crate::render::buffers::run::buffer_passes;
use crate::render::execute::{Attachment, RenderTile, execute};
use crate::render::light::effort::Effort;
use crate::render::light::planner::plan;
use crate::render::light::steps::trace;
use crate::render::plan::{LightPlan, PassPlan, Slot};
use crate::render::planner::effect_passes;
use crate::render::prepared::PreparedView;
use crate::render::renderer::Renderer;
use crate::render::uniforms::ViewUniforms;

pub enum OneDraw {
    Passes(Vec<PassPlan>),
    /// One step of traced light, with one shadow ray for each light and one for the sky.
    Step(Box<LightPlan>),
}

impl OneDraw {
    pub fn new(prepared: &PreparedView, size: IVec2) -> Self {
        match plan(prepared, size).light.filter(|light| light.mesh.is_some()) {
            Some(light) => Self::Step(Box::new(light)),
            None => Self::Passes(effect_passes(&ViewUniforms::new(prepared, size))),
        }
    }

    /// The same with one frame of the view's buffers before it, whose results are thrown away.
    pub fn with_buffers(prepared: &PreparedView, size: IVec2) -> Self {
        let mut draw = Self::new(prepared, size);
        if let Self::Passes(passes) = &mut draw {
            let buffers = buffer_passes(prepared, size, prepared.view.clock.frame());
            passes.splice(..0, buffers.into_iter().flat_map(|(_, own)| own));
        }
        draw
    }

    /// `target` is for plain passes. What is returned holds the result, at its bottom left.
    pub fn run(&self, renderer: &mut Renderer, tile: &RenderTile, target: Rc<Target>) -> Result<Rc<Target>> {
        match self {
            Self::Step(light) => trace(renderer, light, tile, Effort::ONE_RAY),
            Self::Passes(passes) => {
                execute(&renderer.gl, passes, tile, &[Attachment::corner(Slot::Shaded, &target, tile.pixels)])
                    .map(|()| target)
            }
        }
    }

    /// A cleared target for [`Self::run`].
    pub fn target(&self, renderer: &mut Renderer, format: Format, pixels: IVec2) -> Result<Rc<Target>> {
        let pixels = if matches!(self, Self::Passes(_)) { pixels } else { IVec2::ONE };
        renderer.targets.lend_cleared(format.with_depth(), pixels, [0.0; 4])
    }
}
