//! Compiles and uploads what a view needs.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;

use super::buffers::state::BufferState;
use super::drawable::Drawable;
use super::forward::{self, Draw};
use super::light::prepare::{is_drawn_over, prepare_light, tracing};
use super::material_features::{deferred, features};
use super::materials::{GpuMaterial, MapUse};
use super::planner::{resolve_variant, supersampling};
use super::prepared::{PreparedView, distinct_parameters};
use super::renderer::Renderer;
use super::resources::{Choice, Linked};
use super::sampler_bindings::{albedo_image, bind_samplers, input_images, unsupplied};
use super::supplied::prepare::supply;
use crate::diagnostic::Diagnostic;
use crate::mesh::{Channel, Material};
use crate::resolve::{Output, ResolvedView};
use crate::scene::Rate;
use crate::shader::interface::builtin::BuiltinUniform;
use crate::shader::interface::material::MaterialUniform;
use crate::shader::{
    Compilable, Geometry, MaterialFeatures, Pass, Purpose, Repeats, Supersampling, ToneMap, Tracing, Variant,
};

fn variant(renderer: &Renderer, view: &ResolvedView, text: &Compilable, output: Output) -> Variant {
    let effect = &text.effect;
    let is_watched = effect.watch_index(&view.overlays.watch).is_some();
    let has_mesh = !is_fullscreen(view, text);
    let shown = view.overlays.channel.filter(|_| has_mesh);
    let material = if has_mesh { features(view, effect, shown) } else { MaterialFeatures::NONE };
    let textured = albedo_image(view, effect).is_some() || view.object.has_map(Channel::Albedo);
    let premultiplied = output.is_transparent && view.raster.blend.flatten().is_some();
    let shared = Variant {
        material,
        premultiplied,
        linear: view.display.is_linear,
        transparent: output.is_transparent,
        guards_loops: effect.has_loops && renderer.gl.cuts_loops(),
        ..Variant::plain(if is_watched { Purpose::FalseColor } else { Purpose::Picture })
    };
    if let Some(channel) = shown {
        return Variant {
            purpose: Purpose::Channel(channel),
            textured: textured && channel == Channel::Albedo,
            normal_mapped: view.object.has_map(channel) && channel == Channel::Normal,
            guards_loops: false,
            ..shared
        };
    } else if effect.is_forward_lit {
        let tracing = tracing(view, text);
        let is_see_through = |pass: &Pass| pass.repeats == Repeats::Once && pass.raster.blend.is_some();
        return Variant {
            tracing,
            guards_loops: (effect.has_loops || tracing.is_some_and(|own| own.shadows)) && renderer.gl.cuts_loops(),
            premultiplied: premultiplied || output.is_transparent && effect.passes.iter().any(is_see_through),
            ..shared
        };
    } else if !effect.is_lighting_model() {
        return shared;
    }
    // False colours are a picture of what the model computes, so they are drawn in one pass.
    let deferred = deferred(material).filter(|_| !is_watched);
    let tracing = tracing(view, text).map(|own| Tracing { is_deferred: own.is_deferred && deferred.is_some(), ..own });
    Variant {
        tracing,
        material: deferred.filter(|_| tracing.is_some_and(|own| own.is_deferred)).unwrap_or(material),
        // Traced light divides by the coverage itself.
        premultiplied: (premultiplied || material.blends) && tracing.is_none(),
        guards_loops: (effect.has_loops || tracing.is_some()) && renderer.gl.cuts_loops(),
        rate: view.rate,
        lights: view.lights.len(),
        point_lights: view.lights.iter().any(|light| light.is_point),
        bare_brdf: effect.is_brdf && view.has_bare_brdf,
        textured,
        normal_mapped: view.rate == Rate::Fragment && view.object.has_map(Channel::Normal),
        ..shared
    }
}

/// Called for every view before any is prepared, it lets a driver with threads compile them all at once.
pub fn start_compiling(renderer: &mut Renderer, view: &ResolvedView, text: &Compilable, output: Output) {
    let variant = variant(renderer, view, text, output);
    forward::draws(view, &text.effect, variant)
        .iter()
        .for_each(|draw| renderer.programs.start(text, draw.pass, draw.variant));
}

/// Whether the view can be prepared with no long wait for the driver. Outside the window, that wait is wanted.
pub fn is_compiled(renderer: &mut Renderer, view: &ResolvedView, text: &Compilable, output: Output) -> bool {
    let draws = forward::draws(view, &text.effect, variant(renderer, view, text, output));
    renderer.programs.choice == Choice::Exact
        || draws.iter().all(|draw| renderer.programs.is_ready(text, draw.pass, draw.variant))
}

/// Warnings go to `messages`, and so do the errors of an overlay, which the view can do without.
pub fn prepare(
    renderer: &mut Renderer,
    view: &Arc<ResolvedView>,
    text: &Compilable,
    output: Output,
    messages: &mut Vec<Diagnostic>,
) -> Result<PreparedView, Vec<Diagnostic>> {
    let variant = variant(renderer, view, text, output);
    let (draws, main) = (forward::draws(view, &text.effect, variant), text.effect.main_pass());
    let build = |draw: &Draw| renderer.programs.build(text, draw.pass, draw.variant);
    let programs: Vec<_> = draws.iter().map(build).collect::<Result<_, _>>()?;
    let has_backdrop = !is_fullscreen(view, text) && !matches!(variant.purpose, Purpose::Channel(_));
    let tracing = variant.tracing.or_else(|| tracing(view, text).filter(|_| has_backdrop));
    let is_all_traced = variant.purpose == Purpose::Picture && tracing.is_some_and(|own| !is_drawn_over(view, own));
    let samples = if is_all_traced { 1 } else { output.samples };
    let mut sampling = supersampling(&renderer.gl, variant, samples);
    // Coverage samples smooth only the edges of triangles, and these draws have none in the view.
    let has_no_mesh = is_fullscreen(view, text) && !text.effect.has_own_vertex_stage();
    if has_no_mesh || draws.iter().all(|draw| draw.output.is_some() || draw.geometry.covers_target()) {
        sampling.samples = 1;
    }
    let needs_resolve = tracing.is_some() || variant.material.blends || !is_ready_to_show(view, text, output);
    let resolve =
        needs_resolve.then(|| renderer.programs.build(text, 0, resolve_variant(view, variant, sampling, false)));
    let resolve = resolve.transpose()?;
    let mut said = ahash::AHashSet::new();
    messages.extend(programs.iter().flat_map(|program| &program.warnings).filter(|own| said.insert(*own)).cloned());
    let mut prepared = upload(renderer, view, text, programs, draws, messages).map_err(|error| vec![error.into()])?;
    (prepared.sampling, prepared.resolve) = (sampling, resolve);
    prepared.scene_samples = output.samples.min(renderer.gl.most_samples).max(1);
    prepared.supplied = supply(renderer, &prepared, messages).map_err(|error| vec![error.into()])?;
    messages.extend(forward::unused_state(view, variant));
    messages.extend(forward::unused_lights(view, &text.effect, |own| prepared.reads(BuiltinUniform::Forward(own))));

    let overlays = [
        (view.overlays.wireframe, Purpose::Edges),
        (view.overlays.normals, Purpose::NormalLines),
        (view.overlays.outline.is_some(), Purpose::Outline),
    ];
    for (_, purpose) in overlays.into_iter().filter(|(is_on, _)| *is_on && !prepared.is_fullscreen) {
        match renderer.programs.build(text, main, Variant { purpose, ..variant }) {
            Ok(overlay) => prepared.overlays.push(overlay),
            Err(errors) => messages.extend(errors),
        }
    }
    if let Some(tracing) = tracing {
        prepared.light = Some(prepare_light(renderer, &prepared, tracing, output)?);
        let depth = || renderer.programs.build(text, main, Variant { purpose: Purpose::Edges, ..variant });
        prepared.depth = (!prepared.overlays.is_empty()).then(depth).transpose()?;
    }
    Ok(prepared)
}

/// Whether the resolve pass would do no more than clamp and average what the shaders return.
fn is_ready_to_show(view: &ResolvedView, Compilable { effect, stage_files }: &Compilable, output: Output) -> bool {
    let display = view.display;
    !display.is_linear
        && (display.exposure, display.tone_map) == (1.0, ToneMap::None)
        && !display.paint.any()
        && !output.is_transparent
        && effect.passes.iter().all(|pass| pass.raster.blend.is_none())
        && view.raster.blend.flatten().is_none()
        && !stage_files.is_edited("resolve.frag")
}

fn is_fullscreen(view: &ResolvedView, text: &Compilable) -> bool {
    text.effect.passes.iter().all(|pass| match pass.geometry {
        Geometry::Mesh => false,
        Geometry::MeshIfNamed => !view.object.is_named,
        Geometry::Fullscreen | Geometry::Background | Geometry::Floor => true,
    })
}

fn upload(
    Renderer { meshes, textures, .. }: &mut Renderer,
    view: &Arc<ResolvedView>,
    text: &Compilable,
    programs: Vec<Rc<Linked>>,
    draws: Vec<Draw>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<PreparedView> {
    let (effect, object, variant) = (&text.effect, &view.object, programs[programs.len() - 1].variant);
    let reads = |builtin| programs.iter().any(|program| program.reads(builtin));
    let parameters = || distinct_parameters(effect, &programs).into_iter();
    let takes = |map| parameters().any(|own| own.image.is_some_and(|image| image.map == Some(map)));
    let is_fullscreen = is_fullscreen(view, text);
    let albedo = albedo_image(view, effect);
    let reads_either = |channel| {
        reads(BuiltinUniform::Material(MaterialUniform::MapOrFactor(channel)))
            || effect.bindings.is_inferred && takes(channel)
    };
    let asks_for = |channel| {
        reads(BuiltinUniform::Material(MaterialUniform::Map(channel))) || reads_either(channel) || takes(channel)
    };
    let is_used = |&channel: &Channel| match channel {
        Channel::Albedo => !effect.is_lighting_model() || variant.textured,
        Channel::Normal => variant.normal_mapped || asks_for(channel),
        _ => variant.material.maps.has(channel) || asks_for(channel),
    };
    let uses = MapUse {
        maps: Channel::ALL.into_iter().filter(is_used).collect(),
        or_factors: Channel::ALL.into_iter().filter(|&own| reads_either(own)).collect(),
        replacement: albedo.map(|own| own.1),
    };
    let albedo = albedo.filter(|_| effect.is_lighting_model() || asks_for(Channel::Albedo));

    let plain = Material::default();
    let first_material = object.materials.parts.first().filter(|_| !is_fullscreen).unwrap_or(&plain);
    let fullscreen =
        Drawable::of_shape(meshes.fullscreen.clone(), GpuMaterial::new(textures, view, &uses, first_material)?);
    let drawable = if is_fullscreen {
        fullscreen.clone()
    } else {
        let needs_tangents = effect.needs_tangents() || variant.normal_mapped;
        let mesh = object.with_tangents.as_ref().filter(|_| needs_tangents).unwrap_or(&object.mesh);
        let is_given = |channel: Channel| view.values.images.contains_key(channel.name()) && object.has_map(channel);
        if mesh.uvs.is_empty() && (uses.replacement.is_some() || uses.maps.iter().any(is_given)) {
            let name = object.name.display();
            warnings.push(Diagnostic::warning(format!("{name} has no UVs, so the image shows as one colour")));
        }
        let mut drawable = Drawable::of_mesh((meshes, textures), view, mesh, &uses, variant)?;
        drawable.ignores_vertex_colors = albedo.is_some();
        drawable
    };

    let floor = match view.own_floor {
        Some(floor) => {
            let mut material = Material::default();
            material.set(Channel::Albedo, floor.color.unwrap_or(glam::DVec3::ONE).as_vec3(), None);
            let material = GpuMaterial::new(textures, view, &MapUse { replacement: None, ..uses }, &material)?;
            Some(Drawable::of_shape(meshes.floor()?, material))
        }
        None => None,
    };

    warnings.extend(parameters().filter_map(|parameter| unsupplied(effect, parameter)));
    let has_material_texture = !is_fullscreen && object.has_map(Channel::Albedo);
    let is_false_color = variant.purpose == Purpose::FalseColor;
    Ok(PreparedView {
        view: view.clone(),
        text: text.clone(),
        is_fullscreen,
        watch_scale: None,
        samplers: bind_samplers(textures, view, effect, parameters(), has_material_texture, warnings)?,
        programs,
        draws,
        overlays: Vec::new(),
        depth: None,
        light: None,
        supplied: Default::default(),
        sampling: Supersampling::NONE,
        resolve: None,
        drawable,
        fullscreen,
        floor,
        buffers: BufferState::new(effect),
        scene_samples: 1,
        input_images: input_images(textures, view, effect)?,
        albedo_image: albedo.map(|(name, _)| name),
        color_scale: is_false_color.then(|| textures.raw(textures.color_scale.clone())).transpose()?,
    })
}
