//! Which of an effect's passes are drawn, and for which lights.
//!
//! In forward rendering the first directional light is the main one, and a pass may repeat for each further light.

use glam::{DVec3, DVec4};

use crate::diagnostic::Diagnostic;
use crate::gl::UniformValue;
use crate::resolve::ResolvedView;
use crate::scene::Light;
use crate::shader::buffers::BufferContent;
use crate::shader::interface::forward::ForwardUniform;
use crate::shader::{
    Blend, BlendFactor, BlendOperation, Effect, Geometry, LightKind, Pass, Purpose, RasterState, Repeats, Variant,
};

/// One pass of an effect, drawn once.
#[derive(Clone, Copy)]
pub struct Draw {
    pub pass: usize,
    pub variant: Variant,
    pub raster: RasterState,
    /// 0 is the main light.
    pub light: usize,
    pub geometry: Geometry,
    /// The index of the buffer that it draws into, unless it draws into the view.
    pub output: Option<usize>,
}

impl Draw {
    fn new(effect: &Effect, pass: usize, variant: Variant) -> Self {
        let Pass { raster, geometry, output, .. } = effect.passes[pass];
        let material = if geometry.is_mesh() { variant.material } else { Variant::plain(variant.purpose).material };
        Self { pass, variant: Variant { material, ..variant }, raster, light: 0, geometry, output }
    }
}

/// The main light, if there is one, and then the others.
fn lights(view: &ResolvedView) -> Vec<Option<&Light>> {
    let is_on = |light: &Light| light.intensity > 0.0;
    let main = view.lights.iter().position(|light| !light.is_point && is_on(light));
    let others = view.lights.iter().enumerate().filter(|(index, light)| Some(*index) != main && is_on(light));
    [main.map(|index| &view.lights[index])].into_iter().chain(others.map(|(_, light)| Some(light))).collect()
}

fn kind(light: &Light) -> LightKind {
    match (light.is_point, light.spot) {
        (false, _) => LightKind::Directional,
        (true, None) => LightKind::Point,
        (true, Some(_)) => LightKind::Spot,
    }
}

/// Puts the background under a see-through pass, wherever nothing covers a sample yet.
fn underlay(draw: Draw) -> Draw {
    let color = [BlendFactor::OneMinusDestinationAlpha, BlendFactor::DestinationAlpha];
    let blend = Some(Blend { color, operation: BlendOperation::Add, alpha: [BlendFactor::One, BlendFactor::Zero] });
    let variant = Variant { purpose: Purpose::Underlay, ..draw.variant };
    Draw { variant, raster: RasterState { blend, ..RasterState::FLAT }, ..draw }
}

/// In the order of drawing. The effect's main pass is always among them.
pub fn draws(view: &ResolvedView, effect: &Effect, variant: Variant) -> Vec<Draw> {
    if let Purpose::Channel(_) = variant.purpose {
        return vec![Draw {
            raster: RasterState::SOLID,
            output: None,
            ..Draw::new(effect, effect.main_pass(), variant)
        }];
    } else if let Some(pass) = effect.watch_index(&view.overlays.watch).map(|watch| effect.pass_with_watch(watch)) {
        let raster = RasterState { cull: effect.passes[pass].raster.cull, ..RasterState::SOLID };
        let light = usize::from(effect.passes[pass].repeats != Repeats::Once);
        let mut draws = pictures(view, effect, Variant { purpose: Purpose::Picture, ..variant });
        draws.retain(|draw| draw.output.is_some());
        draws.push(Draw { raster, light, output: None, ..Draw::new(effect, pass, variant) });
        return draws;
    }
    pictures(view, effect, variant)
}

/// What the host draws into an effect's buffers, before any of its own passes.
fn host_draws(view: &ResolvedView, effect: &Effect, variant: Variant) -> Vec<Draw> {
    let mut draws = Vec::new();
    for (index, buffer) in effect.buffers.iter().enumerate().filter(|(_, own)| own.content != BufferContent::Floats) {
        let purpose = Purpose::Geometry { holds_normals: buffer.content == BufferContent::Normals };
        let draw = |pass| Draw { output: Some(index), ..Draw::new(effect, pass, Variant { purpose, ..variant }) };
        if buffer.content != BufferContent::Scene {
            draws.extend((0..effect.passes.len()).map(draw).filter(|own| !own.geometry.covers_target()));
        } else if view.environment.as_ref().is_some_and(|own| own.is_shown) && !effect.has_pass_on(Geometry::Background)
        {
            let (variant, geometry) = (Variant::plain(Purpose::Skybox), Geometry::Background);
            draws.push(Draw { variant, geometry, raster: RasterState::FLAT, ..draw(0) });
        }
    }
    draws
}

fn pictures(view: &ResolvedView, effect: &Effect, variant: Variant) -> Vec<Draw> {
    let (lights, mut draws) = (lights(view), host_draws(view, effect, variant));
    for (index, pass) in effect.passes.iter().enumerate() {
        let mut draw = Draw::new(effect, index, variant);
        if index == effect.main_pass() && !variant.tracing.is_some_and(|own| own.lights_mesh) {
            draw.raster = view.raster.applied_to(pass.raster);
            draw.variant.is_blended = view.raster.blend.flatten().is_some();
        } else if index == effect.main_pass() || pass.repeats != Repeats::Once {
            draw.raster.cull = view.raster.cull.unwrap_or(pass.raster.cull);
        }
        match pass.repeats {
            Repeats::ForEachLight(wanted) if index != effect.main_pass() || lights.len() > 1 => {
                let suits = |light: &usize| wanted.is_none() || wanted == lights[*light].map(kind);
                draws.extend((1..lights.len()).filter(suits).map(|light| Draw { light, ..draw }));
                continue;
            }
            _ if !draw.raster.is_see_through() => {}
            _ if !variant.transparent => draws.push(underlay(draw)),
            _ => draw
                .raster
                .blend
                .iter_mut()
                .for_each(|own| own.alpha = [BlendFactor::One, BlendFactor::OneMinusSourceAlpha]),
        }
        draws.push(draw);
    }
    if draws.is_empty() {
        draws.push(Draw::new(effect, 0, variant));
    }
    draws
}

/// A warning, if the scene sets a state that traced light, which lights one surface at each pixel, cannot follow.
pub fn unused_state(view: &ResolvedView, variant: Variant) -> Option<Diagnostic> {
    let is_set = view.raster.blend.flatten().is_some() || view.raster.depth.is_some_and(|(_, writes)| !writes);
    (is_set && variant.tracing.is_some_and(|own| own.lights_mesh)).then(|| {
        Diagnostic::warning(
            "a lighting model under traced light is drawn solid, whatever `mesh.blend` and `mesh.depth` are",
        )
        .help("shadows, soft lights, a floor and an environment all use traced light")
    })
}

/// A warning, if the effect is lit and some of the scene's lights cannot reach it.
pub fn unused_lights(
    view: &ResolvedView,
    effect: &Effect,
    reads: impl Fn(ForwardUniform) -> bool,
) -> Option<Diagnostic> {
    let lights = lights(view);
    let takes_all = reads(ForwardUniform::Count) || effect.passes.iter().any(|pass| pass.repeats != Repeats::Once);
    (lights.len() > 1 && !takes_all && reads(ForwardUniform::Vector)).then(|| {
        let lack = if lights[0].is_none() {
            "is unlit: its passes take only a directional light"
        } else {
            "takes only the first directional light"
        };
        Diagnostic::warning(format!("{} {lack}", effect.file.text.name))
            .help("as in Unity, other lights need a ForwardAdd pass, or GetAdditionalLight in URP")
    })
}

/// `index` picks an element of an array, and `drawn` is the light of the pass.
pub fn uniform_value(view: &ResolvedView, uniform: ForwardUniform, index: usize, drawn: usize) -> UniformValue {
    let lights = lights(view);
    let light = lights.get(index).copied().flatten();
    let spot = light.and_then(|light| light.spot);
    UniformValue::from(match uniform {
        ForwardUniform::Light => return UniformValue::from(drawn as i32),
        ForwardUniform::Count => return UniformValue::from(lights.len() as i32),
        ForwardUniform::Vector => light.map_or(DVec4::Y, |own| own.vector.extend(own.is_point.into())),
        ForwardUniform::Color => {
            light.map_or(DVec4::ZERO, |own| (view.display.decode(own.color) * own.intensity).extend(own.falloff))
        }
        ForwardUniform::Spot => spot.map_or(DVec3::NEG_Y.extend(-3.0), |own| own.axis.extend(own.outer.cos())),
        ForwardUniform::Shape => {
            let (size, casts_shadows) = light.map_or((0.0, false), |own| (own.size, own.casts_shadows));
            DVec4::new(size, spot.map_or(-2.0, |own| own.inner.cos()), casts_shadows.into(), 0.0)
        }
    })
}
