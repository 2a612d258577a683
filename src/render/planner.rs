//! Makes passes of a prepared view's programs.

use std::rc::Rc;

use glam::{DVec3, IVec2};

use super::plan::{PassPlan, Slot, ViewPlan};
use super::prepared::PreparedView;
use super::resources::Linked;
use super::uniforms::ViewUniforms;
use crate::gl::Gl;
use crate::resolve::ResolvedView;
use crate::shader::interface::builtin::BuiltinUniform;
use crate::shader::{Purpose, RasterState, Resolve, Supersampling, Variant};

const WIREFRAME_COLOR: DVec3 = DVec3::new(0.04, 0.05, 0.07);
const NORMALS_COLOR: DVec3 = DVec3::new(0.35, 0.75, 1.0);

/// How a view whose own programs are of `surface` gets `samples` for each pixel.
pub fn supersampling(gl: &Gl, surface: Variant, samples: u32) -> Supersampling {
    // Coverage samples are shaded at the pixel's centre, which may lie off their triangle and under the next one. A shadow
    // ray from there would be blocked, so each sample gets a pixel of its own.
    let sends_rays = surface.tracing.is_some_and(|own| own.is_forward && own.shadows);
    let scale = match samples {
        2..=4 if sends_rays => 2,
        5.. if sends_rays => 4,
        ..=4 => 1,
        5..=16 => 2,
        _ => 4,
    };
    Supersampling {
        scale,
        samples: if sends_rays { 1 } else { (samples / (scale * scale)).min(gl.most_samples).max(1) },
    }
}

pub fn resolve_variant(view: &ResolvedView, surface: Variant, sampling: Supersampling, is_raw: bool) -> Variant {
    let resolve = Resolve { sampling, paints: view.display.paint.any(), tone_map: view.display.tone_map, is_raw };
    Variant {
        linear: surface.linear,
        transparent: surface.transparent,
        premultiplied: surface.premultiplied,
        ..Variant::plain(Purpose::Resolve(resolve))
    }
}

/// The plan of a view as if it had no traced light.
pub fn plain_plan(prepared: &PreparedView, size: IVec2) -> ViewPlan {
    let mut uniforms = ViewUniforms::new(prepared, size);
    let mut passes = effect_passes(&uniforms);
    for overlay in &prepared.overlays {
        let is_wireframe = overlay.variant.purpose == Purpose::Edges;
        uniforms.pass.line_color = if is_wireframe { WIREFRAME_COLOR } else { NORMALS_COLOR };
        passes.push(mesh_pass(&uniforms, overlay, RasterState { is_wireframe, ..RasterState::SOLID }));
    }
    let is_bounded = !prepared.is_fullscreen && !prepared.may_move_vertices() && !prepared.view.overlays.normals;
    ViewPlan {
        size,
        bounds: is_bounded.then(|| uniforms.transforms.bounds()).flatten(),
        background: prepared.view.display.background,
        light: None,
        passes,
        sampling: prepared.sampling,
        resolve: prepared.resolve.as_ref().map(|program| fullscreen_pass(&uniforms, program, Slot::Picture)),
    }
}

/// The passes of the user's shader alone.
pub fn effect_passes(uniforms: &ViewUniforms) -> Vec<PassPlan> {
    let prepared = uniforms.prepared();
    let mut uniforms = uniforms.clone();
    let passes = prepared.programs.iter().zip(&prepared.draws).map(|(program, draw)| {
        uniforms.pass.light = draw.light;
        mesh_pass(&uniforms, program, draw.raster)
    });
    passes.collect()
}

/// A pass that shades the view's triangles.
pub fn mesh_pass(uniforms: &ViewUniforms, program: &Rc<Linked>, raster: RasterState) -> PassPlan {
    // A vertex shader that reads no model matrix has not mirrored the mesh.
    let matrices = [BuiltinUniform::Model, BuiltinUniform::ModelView, BuiltinUniform::ModelViewProjection];
    let is_mirrored = uniforms.transforms.model.determinant() < 0.0 && matrices.iter().any(|&own| program.reads(own));
    PassPlan {
        program: program.clone(),
        bindings: program.uniforms.iter().map(|(_, source)| uniforms.bind(source)).collect(),
        drawable: uniforms.prepared().drawable.clone(),
        raster: RasterState { is_mirrored, ..raster },
        output: Slot::Shaded,
    }
}

/// A pass that covers its target.
pub fn fullscreen_pass(uniforms: &ViewUniforms, program: &Rc<Linked>, output: Slot) -> PassPlan {
    let drawable = uniforms.prepared().fullscreen.clone();
    PassPlan { drawable, output, raster: RasterState::FLAT, ..mesh_pass(uniforms, program, RasterState::FLAT) }
}
