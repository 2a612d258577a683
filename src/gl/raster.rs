//! Fixed-function state.

use glow::HasContext;

use super::Gl;
use crate::shader::{Blend, BlendFactor, BlendOperation, Cull, RasterState};

fn factor(factor: BlendFactor) -> u32 {
    match factor {
        BlendFactor::Zero => glow::ZERO,
        BlendFactor::One => glow::ONE,
        // The others are in GL's order.
        other => glow::SRC_COLOR + other as u32 - BlendFactor::SourceColor as u32,
    }
}

fn equation(operation: BlendOperation) -> u32 {
    match operation {
        BlendOperation::Add => glow::FUNC_ADD,
        BlendOperation::Subtract => glow::FUNC_SUBTRACT,
        BlendOperation::ReverseSubtract => glow::FUNC_REVERSE_SUBTRACT,
        BlendOperation::Min => glow::MIN,
        BlendOperation::Max => glow::MAX,
    }
}

impl Gl {
    /// Sets all of it, so that no draw depends on the one before.
    pub fn set_raster_state(&self, state: RasterState) {
        let (api, ones) = (&self.api, [BlendFactor::One; 2]);
        // llvmpipe applies an offset that is meant for lines to filled triangles too, so each pass sets its own.
        let (mode, [slope, steps]) =
            if state.is_wireframe { (glow::LINE, [-1.0, -2.0]) } else { (glow::FILL, state.offset) };
        let blend = state.blend.unwrap_or(Blend { color: ones, operation: BlendOperation::Add, alpha: ones });
        let (color, alpha) = (blend.color.map(factor), blend.alpha.map(factor));
        let [red, green, blue] = state.channels.map(|is_on| is_on && state.writes_color);
        let switches = [
            (glow::DEPTH_TEST, state.tests_depth),
            (glow::BLEND, state.is_additive || state.blend.is_some()),
            (glow::CULL_FACE, state.cull != Cull::None),
            (glow::POLYGON_OFFSET_FILL, state.offset != [0.0; 2]),
            (glow::POLYGON_OFFSET_LINE, true),
        ];
        // SAFETY: the context is current.
        unsafe {
            for (name, is_on) in switches {
                if is_on { api.enable(name) } else { api.disable(name) }
            }
            api.depth_func(glow::NEVER + state.depth_test as u32);
            api.depth_mask(state.writes_depth);
            api.blend_equation_separate(equation(blend.operation), glow::FUNC_ADD);
            api.blend_func_separate(color[0], color[1], alpha[0], alpha[1]);
            api.color_mask(red, green, blue, state.writes_color);
            api.cull_face(if state.cull == Cull::Front { glow::FRONT } else { glow::BACK });
            api.front_face(if state.is_mirrored { glow::CW } else { glow::CCW });
            api.polygon_offset(slope, steps);
            api.polygon_mode(glow::FRONT_AND_BACK, mode);
        }
    }
}
