//! Fixed-function state.

use glow::HasContext;

use super::Gl;
use crate::shader::RasterState;

impl Gl {
    /// Sets all of it, so that no draw depends on the one before.
    pub fn set_raster_state(&self, state: RasterState) {
        let RasterState { tests_depth, writes_color, is_additive, is_wireframe, is_mirrored } = state;
        let api = &self.api;
        // llvmpipe applies an offset that is meant for lines to filled triangles too, so theirs is set to 0.
        let (mode, offset) = if is_wireframe { (glow::LINE, -1.0) } else { (glow::FILL, 0.0) };
        let switches = [(glow::DEPTH_TEST, tests_depth), (glow::BLEND, is_additive), (glow::CULL_FACE, false)];
        // SAFETY: the context is current.
        unsafe {
            for (name, is_on) in switches {
                if is_on { api.enable(name) } else { api.disable(name) }
            }
            api.depth_func(glow::LEQUAL);
            api.blend_equation(glow::FUNC_ADD);
            api.blend_func(glow::ONE, glow::ONE);
            api.color_mask(writes_color, writes_color, writes_color, writes_color);
            api.front_face(if is_mirrored { glow::CW } else { glow::CCW });
            api.enable(glow::POLYGON_OFFSET_LINE);
            api.polygon_offset(offset, 2.0 * offset);
            api.polygon_mode(glow::FRONT_AND_BACK, mode);
        }
    }
}
