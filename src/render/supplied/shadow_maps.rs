//! Draws the first light's shadow map with the view's own vertex stage, so that what it moves casts the right shadow.

use std::rc::Rc;

use anyhow::Result;
use glam::IVec2;

use crate::gl::{Storage, Texture};
use crate::render::baked::Recipe;
use crate::render::planner::mesh_pass;
use crate::render::prepared::PreparedView;
use crate::render::renderer::Renderer;
use crate::render::resources::Shared;
use crate::render::uniforms::ViewUniforms;
use crate::shader::interface::supplied::ShadowMap;
use crate::shader::{Purpose, RasterState, Variant};

/// glslViewer's, which its shaders are told in `LIGHT_SHADOWMAP_SIZE`.
const SIDE: i32 = 2048;
const CUBE_SIDE: i32 = 1024;

/// Many lessons leave the bias to their host. This is enough for a filter of three by three texels.
const OFFSET: [f32; 2] = [3.0, 16.0];

pub fn shadow_map(renderer: &mut Renderer, prepared: &PreparedView, kind: ShadowMap) -> Result<Shared<Rc<Texture>>> {
    let is_cube = kind == ShadowMap::Cube;
    let material = prepared.variant().material;
    let variant = Variant { material, ..Variant::plain(Purpose::ShadowMap { holds_distance: is_cube }) };
    let program = renderer.programs.require(&prepared.text, prepared.effect().main_pass(), variant)?;
    let side = if is_cube { CUBE_SIDE } else { SIDE };
    let mut uniforms = ViewUniforms::new(prepared, IVec2::splat(side));
    let light = uniforms.light_camera();
    let face = |face| {
        (uniforms.transforms.view, uniforms.transforms.projection) =
            if is_cube { light.face(face) } else { (light.view, light.projection) };
        mesh_pass(&uniforms, &program, RasterState { offset: OFFSET, ..RasterState::SOLID })
    };
    let storage = if kind == ShadowMap::Comparison { Storage::ComparedDepth } else { Storage::Depth };
    let passes = (0..if is_cube { 6 } else { 1 }).map(face).collect();
    renderer.baked.texture(&renderer.gl, Recipe { side, is_cube, levels: 1, storage, passes })
}
