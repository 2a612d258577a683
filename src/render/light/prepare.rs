//! Decides whether a view needs traced light, and compiles and uploads what that takes.

use std::f64::consts::{PI, TAU};

use anyhow::Result;
use glam::{DMat4, DVec3, DVec4, IVec2, Vec3};

use super::effort::{Effort, soft_rays};
use super::traced::{LightPrograms, MeshLighting, Source, TracedLight};
use crate::diagnostic::Diagnostic;
use crate::environment::Sun;
use crate::gl::Format;
use crate::render::execute::capture_positions;
use crate::render::materials::cutouts;
use crate::render::planner::mesh_pass;
use crate::render::prepared::PreparedView;
use crate::render::renderer::Renderer;
use crate::render::resources::GpuBvh;
use crate::render::uniforms::ViewUniforms;
use crate::resolve::{EnvironmentLight, Output, ResolvedView};
use crate::scene::{Light, Rate};
use crate::shader::{Compilable, LightPass, MaterialFeatures, Purpose, RasterState, Tracing, Variant};

/// No cosine is as low as these, so nothing fades.
const NO_SPOT: (DVec4, f64) = (DVec4::new(0.0, 0.0, 0.0, -3.0), -2.0);

/// A vertex shader that reads the view's size is asked about this one for the shadows.
const CAPTURE_SIZE: IVec2 = IVec2::splat(512);

/// 1 − cos(`radius`), without the loss of digits.
fn cap_height(radius: f64) -> f64 {
    2.0 * (radius / 2.0).sin().powi(2)
}

fn light_source(light: &Light, view: &ResolvedView) -> Source {
    let (centre, radius) = view.object.bounding_sphere();
    let nearest = (light.vector.distance(centre) - radius).max(light.size);
    let (size, angle) =
        if light.is_point { (light.size, (light.size / nearest).asin()) } else { (cap_height(light.size), light.size) };
    let (spot, inner) = light.spot.map_or(NO_SPOT, |spot| (spot.axis.extend(spot.outer.cos()), spot.inner.cos()));
    let rays = if light.casts_shadows { soft_rays(angle) } else { 0 };
    Source {
        vector: light.vector.extend(light.is_point.into()),
        color: (view.host_display.decode(light.color) * light.intensity).extend(light.falloff),
        spot,
        shape: DVec4::new(size, inner, rays.into(), 0.0),
    }
}

fn sun_source(sun: &Sun, environment: &EnvironmentLight) -> Source {
    let height = cap_height(sun.radius.into());
    let rays = if environment.casts_shadows { soft_rays(sun.radius.into()) } else { 0 };
    Source {
        vector: (environment.to_world * sun.direction.as_dvec3()).extend(0.0),
        color: (sun.power.as_dvec3() * environment.intensity / (TAU * height) / PI).extend(0.0),
        spot: NO_SPOT.0,
        shape: DVec4::new(height, NO_SPOT.1, rays.into(), TAU * height),
    }
}

fn sources(view: &ResolvedView) -> Vec<Source> {
    // An environment turns the default light off by its intensity. A model that ignores the colour must not see it.
    let lights = view.lights.iter().filter(|light| light.intensity > 0.0 || view.environment.is_none());
    let suns = view.environment.iter().flat_map(|own| own.panorama.suns.iter().map(|sun| sun_source(sun, own)));
    lights.map(|light| light_source(light, view)).chain(suns).collect()
}

/// `None` if the view has nothing that plain lights do not give.
pub fn tracing(view: &ResolvedView, Compilable { effect, stage_files }: &Compilable) -> Option<Tracing> {
    let (lights_mesh, environment) = (effect.is_lighting_model(), view.environment.as_ref());
    let is_special = |light: &Light| light.casts_shadows || light.size > 0.0 || light.spot.is_some();
    let has_stage = view.floor.is_some() || environment.is_some_and(|own| own.is_shown) && !effect.draws_backdrop();
    let takes_light = lights_mesh || effect.is_forward_lit;
    (has_stage || takes_light && (environment.is_some() || view.lights.iter().any(is_special))).then(|| {
        let (sources, lights_any) = (sources(view), takes_light || view.floor.is_some());
        let casts = environment.is_some_and(|own| own.casts_shadows) || sources.iter().any(|own| own.rays() > 0);
        Tracing {
            shadows: lights_any && casts,
            environment: lights_any && environment.is_some(),
            soft_lights: lights_any && sources.iter().any(Source::is_soft),
            lights_mesh,
            is_forward: effect.is_forward_lit,
            // An edited fragment stage must call the model itself, as it is written.
            is_deferred: lights_mesh
                && view.rate == Rate::Fragment
                && !effect.needs_fragment_stage
                && !stage_files.is_edited("per-fragment.frag"),
        }
    })
}

pub fn prepare_light(
    renderer: &mut Renderer,
    prepared: &PreparedView,
    tracing: Tracing,
    output: Output,
) -> Result<TracedLight, Vec<Diagnostic>> {
    let (view, sources) = (&prepared.view, sources(&prepared.view));
    let is_picture = prepared.variant().purpose == Purpose::Picture;
    let passes = is_picture.then(|| programs(renderer, prepared, tracing, effort(prepared, tracing, &sources, output)));
    let passes = passes.transpose()?;
    let mut upload = || {
        let bvh = tracing.shadows.then(|| hierarchy(renderer, prepared)).transpose()?;
        let environment =
            view.environment.as_ref().map(|own| renderer.tracing.environment(&renderer.gl, &own.panorama));
        anyhow::Ok((bvh, environment.transpose()?))
    };
    let (bvh, environment) = upload().map_err(|error| vec![error.into()])?;
    Ok(TracedLight { sources, bvh, environment, passes })
}

fn effort(prepared: &PreparedView, tracing: Tracing, sources: &[Source], output: Output) -> Effort {
    let soft = || sources.iter().filter(|source| source.is_soft());
    // What is lit while the mesh is drawn gets no filter, so it needs more rays. A coarse mesh can afford more still.
    let (factor, most_rays) = match prepared.view.rate {
        _ if !tracing.is_noisy() => (0, 1),
        _ if tracing.is_deferred || !tracing.lights_mesh => (1, 8),
        Rate::Fragment => (4, 8),
        _ => {
            let runs = prepared.variant().material.corner_runs(prepared.variant().textured).div_ceil(2);
            ((100_000 / runs / prepared.triangles().max(1) as u32).clamp(1, 4), 16 / runs)
        }
    };
    let most_rays = if prepared.effect().has_loops { 2 } else { most_rays / soft().count().div_ceil(4).max(1) as u32 };
    let fewest_soft = soft().map(Source::rays).filter(|&rays| rays > 0).min().unwrap_or(8);
    Effort::new(factor * output.light_samples, output.samples, most_rays.max(1), fewest_soft)
}

fn programs(
    renderer: &mut Renderer,
    prepared: &PreparedView,
    tracing: Tracing,
    effort: Effort,
) -> Result<LightPrograms, Vec<Diagnostic>> {
    let (view, guards_loops) = (&prepared.view, renderer.gl.cuts_loops());
    let mut build = |variant| renderer.programs.build(&prepared.text, 0, variant);
    let material = prepared.variant().material;
    let MaterialFeatures { has_cutouts, has_veil, culls_back_faces, .. } = material;
    let of_floor = MaterialFeatures { has_cutouts, has_veil, culls_back_faces, ..MaterialFeatures::NONE };
    let host = |pass| Variant {
        material: if pass == LightPass::Floor { of_floor } else { MaterialFeatures::NONE },
        linear: view.host_display.is_linear,
        tracing: Some(Tracing { is_deferred: false, ..tracing }),
        guards_loops: guards_loops && pass == LightPass::Floor,
        ..Variant::plain(Purpose::Light(pass))
    };
    let backdrop = view.environment.as_ref().filter(|own| own.is_shown);
    let compose = LightPass::Compose {
        tone_map: view.host_display.tone_map,
        shows_backdrop: backdrop.is_some(),
        blurs_backdrop: backdrop.is_some_and(|own| own.blur > 0.0),
        catches_shadows: view.floor.is_some_and(|floor| floor.color.is_none()),
    };
    let mesh = match tracing {
        Tracing { is_deferred: true, .. } => {
            let surfaces = Variant { purpose: Purpose::Surfaces, guards_loops: false, ..prepared.variant() };
            let veil = material.has_veil.then_some(Variant { purpose: Purpose::Veil, ..prepared.variant() });
            MeshLighting::Deferred([surfaces].into_iter().chain(veil).map(&mut build).collect::<Result<_, _>>()?)
        }
        Tracing { lights_mesh: true, .. } => MeshLighting::Forward(build(host(LightPass::Gather))?),
        _ => MeshLighting::Own,
    };
    Ok(LightPrograms {
        effort,
        mesh,
        floor: view.floor.map(|_| build(host(LightPass::Floor))).transpose()?,
        compose: build(host(compose))?,
        background: is_drawn_over(view, tracing).then(|| build(host(LightPass::Background))).transpose()?,
    })
}

/// Whether any pass follows the traced light, and so needs coverage samples of its own.
pub fn is_drawn_over(view: &ResolvedView, tracing: Tracing) -> bool {
    !tracing.lights_mesh || view.overlays.wireframe || view.overlays.normals || view.overlays.outline.is_some()
}

/// The mesh as its vertex shader leaves it, and the matrix from the world to the space that that is built in.
fn hierarchy(renderer: &mut Renderer, prepared: &PreparedView) -> Result<(GpuBvh, DMat4)> {
    let (mesh, to_world) = (&prepared.drawable.mesh.mesh, prepared.view.object.to_world());
    let moved = prepared.may_move_vertices().then(|| drawn_positions(renderer, prepared)).transpose()?;
    // Most vertex shaders move nothing. Their hierarchy then outlasts every move of the camera.
    let has_moved = |moved: &Vec<Vec3>| moved.iter().zip(&mesh.positions).any(|(a, b)| !a.abs_diff_eq(*b, 1e-4));
    let cutouts = cutouts(&prepared.view);
    let bvh = renderer.tracing.bvh(&renderer.gl, mesh, moved.filter(has_moved).as_deref(), &cutouts)?;
    Ok((bvh, to_world.inverse()))
}

/// Where the vertex stage puts each vertex, in the space of the mesh's own positions.
fn drawn_positions(renderer: &mut Renderer, prepared: &PreparedView) -> Result<Vec<Vec3>> {
    let variant = Variant { purpose: Purpose::Positions, tracing: None, guards_loops: false, ..prepared.variant() };
    let (program, uniforms) = (
        renderer.programs.require(&prepared.text, prepared.effect().main_pass(), variant)?,
        ViewUniforms::new(prepared, CAPTURE_SIZE),
    );
    let target = renderer.targets.lend(Format::BYTES, IVec2::ONE)?;
    let clip =
        capture_positions(&renderer.gl, &target, &mesh_pass(&uniforms, &program, RasterState::SOLID), CAPTURE_SIZE)?;
    let transforms = &uniforms.transforms;
    let from_view = (transforms.view * prepared.view.object.to_world()).inverse();
    // Depth comes from w, which keeps more digits than z.
    let unproject = DVec3::new(1.0 / transforms.projection.x_axis.x, 1.0 / transforms.projection.y_axis.y, -1.0);
    let position =
        |&[x, y, _, w]: &[f32; 4]| from_view.transform_point3(Vec3::new(x, y, w).as_dvec3() * unproject).as_vec3();
    Ok(clip.iter().map(position).collect())
}
