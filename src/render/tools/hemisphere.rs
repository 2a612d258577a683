//! What a lighting model returns under one light, seen from every side.

use std::rc::Rc;

use anyhow::Result;
use glam::{DVec3, IVec2, Vec3};

use super::readback::{Layer, ensure_uncut, read_layers};
use crate::render::execute::RenderTile;
use crate::render::plan::Slot;
use crate::render::planner::fullscreen_pass;
use crate::render::prepared::PreparedView;
use crate::render::renderer::Renderer;
use crate::render::resources::Linked;
use crate::render::uniforms::ViewUniforms;
use crate::shader::{Purpose, Variant};

/// The model from one viewer. Directions are in the frame of the tangent, the bitangent and the normal.
#[derive(Clone, Copy)]
pub struct Reflection {
    pub viewer: DVec3,
    /// The solid angle that it stands for, times the viewer's cosine. They add up to π.
    pub weight: f64,
    pub response: DVec3,
    /// With the light and the viewer in each other's place. A light behind the surface is mirrored to the front first.
    pub swapped: DVec3,
}

/// The unit vector at `angle` degrees from the normal, and `azimuth` degrees from the tangent.
pub fn direction(angle: f64, azimuth: f64) -> DVec3 {
    let ((sine, z), (y, x)) = (angle.to_radians().sin_cos(), azimuth.to_radians().sin_cos());
    DVec3::new(sine * x, sine * y, z)
}

pub fn xyz(texel: &[f32; 4]) -> DVec3 {
    Vec3::from_slice(texel).as_dvec3()
}

/// Runs a program that includes `hemisphere.glsl`.
pub(super) fn table<const N: usize>(
    renderer: &mut Renderer,
    prepared: &PreparedView,
    program: &Rc<Linked>,
    light: DVec3,
    size: IVec2,
) -> Result<[Layer; N]> {
    let mut uniforms = ViewUniforms::new(prepared, size);
    uniforms.pass.table_light = light;
    let pass = fullscreen_pass(&uniforms, program, Slot::Shaded);
    let layers: [Layer; N] = read_layers(renderer, &[pass], &RenderTile::whole(size))?;
    ensure_uncut(prepared, &layers[0]).map(|()| layers)
}

/// `grid` is spokes by rings of half vectors. A `.brdf` file's values are multiplied by π, and are not clamped.
pub fn reflections(
    renderer: &mut Renderer,
    prepared: &PreparedView,
    light: DVec3,
    grid: IVec2,
) -> Result<Vec<Reflection>> {
    let variant = Variant { purpose: Purpose::Physics, bare_brdf: false, ..prepared.variant() };
    let program = renderer.programs.require(&prepared.text, prepared.effect().main_pass(), variant)?;
    let [responses, swapped, viewers] = table(renderer, prepared, &program, light, grid + IVec2::Y)?;
    let reflection = |at: usize| Reflection {
        viewer: xyz(&viewers[at]),
        weight: viewers[at][3].into(),
        response: xyz(&responses[at]),
        swapped: xyz(&swapped[at]),
    };
    Ok((0..viewers.len()).map(reflection).filter(|reflection| reflection.viewer.z > 0.0).collect())
}
