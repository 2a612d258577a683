//! Makes passes of a prepared view's programs.

use std::rc::Rc;

use glam::{DMat4, DVec3, IVec2};

use super::forward::Draw;
use super::plan::{PassPlan, Slot, ViewPlan};
use super::prepared::PreparedView;
use super::resources::Linked;
use super::uniforms::ViewUniforms;
use crate::gl::Gl;
use crate::resolve::ResolvedView;
use crate::shader::interface::builtin::BuiltinUniform;
use crate::shader::{Geometry, Purpose, RasterState, Resolve, Supersampling, Variant};

const WIREFRAME_COLOR: DVec3 = DVec3::new(0.04, 0.05, 0.07);
const NORMALS_COLOR: DVec3 = DVec3::new(0.35, 0.75, 1.0);

/// Half the side of a floor that a shader draws itself, in the mesh's radii, as in glslViewer.
const FLOOR_RADII: f64 = 5.0;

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
    let uniforms = ViewUniforms::new(prepared, size);
    let is_bounded = !prepared.is_fullscreen
        && !prepared.may_move_vertices()
        && !prepared.view.overlays.normals
        && prepared.view.overlays.outline.is_none()
        && prepared.draws.iter().all(|draw| draw.output.is_some() || draw.geometry.is_mesh());
    ViewPlan {
        size,
        bounds: is_bounded.then(|| uniforms.transforms.bounds()).flatten(),
        background: prepared.view.display.background,
        light: None,
        passes: passes_into(&uniforms, None).into_iter().chain(overlay_passes(&uniforms, None)).collect(),
        buffers_revision: prepared.buffers.revision(),
        sampling: prepared.sampling,
        resolve: prepared.resolve.as_ref().map(|program| fullscreen_pass(&uniforms, program, Slot::Picture)),
    }
}

/// The overlays go where the mesh goes, since they need its depth. `output` is a buffer's index, or else the view.
pub fn overlay_passes(uniforms: &ViewUniforms, output: Option<usize>) -> Vec<PassPlan> {
    let (prepared, mut uniforms) = (uniforms.prepared(), uniforms.clone());
    let overlays = prepared.overlays.iter().filter(|_| prepared.draws[prepared.main_draw()].output == output);
    let pass = |overlay: &Rc<Linked>| {
        let is_wireframe = overlay.variant.purpose == Purpose::Edges;
        uniforms.pass.line_color = match (overlay.variant.purpose, prepared.view.overlays.outline) {
            (Purpose::Outline, Some((_, color))) => color,
            _ if is_wireframe => WIREFRAME_COLOR,
            _ => NORMALS_COLOR,
        };
        mesh_pass(&uniforms, overlay, RasterState { is_wireframe, ..RasterState::SOLID })
    };
    overlays.map(pass).collect()
}

/// The passes of the user's shader that draw into the view.
pub fn effect_passes(uniforms: &ViewUniforms) -> Vec<PassPlan> {
    passes_into(uniforms, None)
}

pub fn passes_into(uniforms: &ViewUniforms, output: Option<usize>) -> Vec<PassPlan> {
    let prepared = uniforms.prepared();
    let draws = prepared.programs.iter().zip(&prepared.draws).filter(|(_, draw)| draw.output == output);
    draws.map(|(program, draw)| draw_pass(uniforms, program, draw)).collect()
}

/// A pass on whatever the draw is of.
pub fn draw_pass(uniforms: &ViewUniforms, program: &Rc<Linked>, draw: &Draw) -> PassPlan {
    let (prepared, mut uniforms) = (uniforms.prepared(), uniforms.clone());
    uniforms.pass.light = draw.light;
    let floor = prepared.view.own_floor.zip(prepared.floor.as_ref()).filter(|_| draw.geometry == Geometry::Floor);
    let (model, drawable) = match floor {
        Some((floor, drawable)) => {
            let half_side = DVec3::splat(FLOOR_RADII * uniforms.transforms.radius);
            (DMat4::from_translation(floor.centre) * DMat4::from_scale(half_side), drawable)
        }
        None if draw.geometry.is_mesh() => return mesh_pass(&uniforms, program, draw.raster),
        None => (DMat4::IDENTITY, &prepared.fullscreen),
    };
    uniforms.transforms.model = model;
    PassPlan { drawable: drawable.clone(), ..mesh_pass(&uniforms, program, draw.raster) }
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
