//! Which stage files make the program of a pass, for each purpose, and which macros they get.

use super::effect::Effect;
use super::interface::varyings;
use super::pass::{Hosted, Pass, Stages};
use super::user_code::UserCode;
use super::variant::{LightPass, Purpose, Resolve, Stage, Supersampling, Tracing, Variant};
use crate::scene::Rate;

/// A stage's text: the host's files, the user's code, and the host's file that needs the user's names.
pub(super) struct StagePlan<'a> {
    pub stage: Stage,
    pub before: Vec<&'static str>,
    pub code: Option<&'a UserCode>,
    pub after: Option<&'static str>,
}

fn host<'a>(stage: Stage, file: &'static str) -> StagePlan<'a> {
    StagePlan { stage, before: vec![file], code: None, after: None }
}

fn around<'a>(stage: Stage, file: &'static str, hosted: &'a Hosted) -> StagePlan<'a> {
    let before = [file].into_iter().chain(hosted.before.iter().copied()).collect();
    StagePlan { stage, before, code: Some(&hosted.code), after: hosted.after }
}

pub(super) fn plan(pass: &Pass, variant: Variant) -> Vec<StagePlan<'_>> {
    let mut stages = outer_stages(pass, variant);
    if let ([vertex, _], Some(own)) = (&stages[..], pass.stages.own_geometry())
        && vertex.code.is_some()
    {
        stages.insert(1, around(Stage::Geometry, "plain.geom", own));
    }
    stages
}

fn has_own_geometry(pass: &Pass, variant: Variant) -> bool {
    pass.stages.own_geometry().is_some()
        && plan(pass, variant).iter().any(|own| own.stage == Stage::Geometry && own.code.is_some())
}

/// All but a geometry stage of the user's.
fn outer_stages(pass: &Pass, variant: Variant) -> Vec<StagePlan<'_>> {
    use Stage::{Fragment, Geometry, Vertex};
    let vertex = match pass.stages.own_vertex() {
        Some(own) => around(Vertex, "common.glsl", own),
        None if pass.geometry.covers_target() => host(Vertex, "billboard.vert"),
        None => host(Vertex, "plain.vert"),
    };
    match (variant.purpose, &pass.stages) {
        (Purpose::Edges, _) => vec![vertex, host(Fragment, "lines.frag")],
        (Purpose::Outline, _) => vec![vertex, host(Geometry, "outline.geom"), host(Fragment, "lines.frag")],
        (Purpose::Underlay, _) => vec![vertex, host(Fragment, "underlay.frag")],
        (Purpose::NormalLines, _) => {
            vec![host(Vertex, "plain.vert"), host(Geometry, "normal-lines.geom"), host(Fragment, "lines.frag")]
        }
        (Purpose::Resolve(_), _) => vec![host(Vertex, "fullscreen.vert"), host(Fragment, "resolve.frag")],
        (Purpose::Average(_), _) => vec![host(Vertex, "fullscreen.vert"), host(Fragment, "average.frag")],
        (Purpose::Table(_), _) => vec![host(Vertex, "fullscreen.vert"), host(Fragment, "table.frag")],
        (Purpose::ShadowMap { .. }, _) => vec![vertex, host(Fragment, "shadow-map.frag")],
        (Purpose::Geometry { .. }, _) => vec![vertex, host(Fragment, "scene-geometry.frag")],
        (Purpose::Skybox, _) => vec![host(Vertex, "fullscreen.vert"), host(Fragment, "skybox.frag")],
        (Purpose::Light(own), _) => {
            let file = match own {
                LightPass::Gather => "light/gather.frag",
                LightPass::Floor => "light/floor.frag",
                LightPass::Compose { .. } => "light/compose.frag",
                LightPass::Background => "light/background.frag",
            };
            vec![host(Vertex, "fullscreen.vert"), host(Fragment, file)]
        }
        (Purpose::Positions, _) => plan(pass, Variant { purpose: Purpose::Picture, ..variant }).drain(..1).collect(),
        (Purpose::Surfaces | Purpose::Channel(_), _) => {
            vec![host(Vertex, "per-fragment.vert"), host(Fragment, "per-fragment.frag")]
        }
        (Purpose::Surface, _) => vec![host(Vertex, "plain.vert"), host(Fragment, "surface.frag")],
        (_, Stages::Own { fragment, .. }) => vec![vertex, around(Fragment, "output.glsl", fragment)],
        (Purpose::Lobe, Stages::Lighting(model)) => {
            vec![host(Vertex, "fullscreen.vert"), around(Fragment, "lobe.frag", model)]
        }
        (Purpose::Physics, Stages::Lighting(model)) => {
            vec![host(Vertex, "fullscreen.vert"), around(Fragment, "physics.frag", model)]
        }
        (Purpose::Picture, Stages::Lighting(model)) if variant.tracing.is_some_and(|tracing| tracing.is_deferred) => {
            vec![host(Vertex, "fullscreen.vert"), around(Fragment, "light/deferred.frag", model)]
        }
        (_, Stages::Lighting(model)) => match variant.rate {
            Rate::Fragment => vec![host(Vertex, "per-fragment.vert"), around(Fragment, "per-fragment.frag", model)],
            Rate::Vertex => vec![around(Vertex, "per-vertex.vert", model), host(Fragment, "interpolated.frag")],
            Rate::Face => vec![
                host(Vertex, "per-face.vert"),
                around(Geometry, "per-face.geom", model),
                host(Fragment, "interpolated.frag"),
            ],
        },
    }
}

/// The stage files' macros, without their `NDOTL_`.
pub(super) fn defines(effect: &Effect, pass: &Pass, variant: Variant, plan: &StagePlan) -> Vec<(&'static str, String)> {
    if let Purpose::Table(table) = variant.purpose {
        return vec![("TABLE", (table as u32).to_string())];
    }
    if let Purpose::Average(sampling) = variant.purpose {
        return sampling_defines(sampling).into();
    }
    if let Purpose::Resolve(Resolve { sampling, paints, tone_map, is_raw }) = variant.purpose {
        // Nothing of the effect goes in, so that all effects share one program.
        let flags = [
            ("LINEAR", variant.linear),
            ("TRANSPARENT", variant.transparent),
            ("PREMULTIPLIED", variant.premultiplied),
            ("PAINT", paints),
            ("RAW", is_raw),
        ];
        return set(flags)
            .chain(sampling_defines(sampling))
            .chain([("TONE_MAP", (tone_map as u32).to_string())])
            .collect();
    }
    if let Purpose::Light(own) = variant.purpose {
        return light_pass_defines(own, variant, plan.stage);
    }
    let is_lit = matches!(
        variant.purpose,
        Purpose::Picture | Purpose::FalseColor | Purpose::Probe | Purpose::Surfaces | Purpose::Veil
    );
    let channel = if let Purpose::Channel(channel) = variant.purpose { Some(channel) } else { None };
    let watches = !effect.watches.is_empty();
    let flags = [
        ("VERTEX", plan.stage == Stage::Vertex),
        ("OWN_GEOMETRY", has_own_geometry(pass, variant)),
        ("OWN_VERTEX", pass.stages.own_vertex().is_some()),
        ("LEGACY", plan.before.contains(&"legacy.glsl")),
        ("OWN_ALPHA", pass.has_own_alpha && variant.transparent || pass.raster.blend.is_some() || variant.is_blended),
        ("VEIL_ONLY", variant.purpose == Purpose::Veil),
        ("TANGENTS", effect.reads_tangents || variant.normal_mapped),
        ("POINT_LIGHTS", variant.point_lights),
        ("LINEAR", variant.linear),
        ("TEXTURED", variant.textured),
        ("NORMAL_MAPPED", variant.normal_mapped),
        ("BARE_BRDF", variant.bare_brdf),
        ("SURFACES_ONLY", variant.purpose == Purpose::Surfaces),
        ("GUARDS_LOOPS", variant.guards_loops),
        (
            "CUT_FLAG",
            variant.guards_loops
                && has_early_code(pass, variant)
                && pass.stages.own_geometry().is_none()
                && (plan.code.is_some() || plan.stage == Stage::Fragment),
        ),
        ("FRAGMENT", plan.stage == Stage::Fragment),
        ("PROBE", matches!(variant.purpose, Purpose::Probe | Purpose::Surface)),
        ("HOLDS_DISTANCE", variant.purpose == Purpose::ShadowMap { holds_distance: true }),
        ("HOLDS_NORMALS", variant.purpose == Purpose::Geometry { holds_normals: true }),
        ("HAS_NORMALS", matches!(variant.purpose, Purpose::Geometry { .. }) && has_normals(pass)),
        ("LIGHT_COORD", pass.stages.main().code.module.mentions("v_lightCoord")),
        ("BUFFER", pass.output.is_some() && variant.purpose == Purpose::Picture),
        ("PHYSICS", variant.purpose == Purpose::Physics),
        ("FALSE_COLOR", variant.purpose == Purpose::FalseColor),
        ("WATCHES", watches || plan.code.is_some_and(|code| !code.watches.is_empty())),
        ("READS_WATCHES", watches && matches!(variant.purpose, Purpose::Probe | Purpose::FalseColor)),
    ];
    let traced = variant.tracing.filter(|_| is_lit).into_iter().flat_map(tracing_defines);
    let is_of_mesh = matches!(variant.purpose, Purpose::Surface | Purpose::ShadowMap { .. } | Purpose::Geometry { .. });
    // A user's geometry stage makes triangles of its own, which have no place in an alpha map.
    let has_material = (is_lit || channel.is_some() || is_of_mesh) && !has_own_geometry(pass, variant);
    let material = material_defines(variant).filter(|_| has_material);
    let numbers = [("LIGHTS", variant.lights.to_string())].into_iter();
    let numbers = numbers.chain(channel.map(|own| ("CHANNEL", format!("ndotl_show_{}", own.name()))));
    set(flags).chain(traced).chain(material).chain(numbers).collect()
}

fn material_defines(variant: Variant) -> impl Iterator<Item = (&'static str, String)> {
    variant.material.defines().map(|name| (name, "1".to_owned()))
}

fn sampling_defines(Supersampling { scale, samples }: Supersampling) -> [(&'static str, String); 2] {
    [("SCALE", scale.to_string()), ("SAMPLES", samples.to_string())]
}

fn tracing_defines(tracing: Tracing) -> impl Iterator<Item = (&'static str, String)> {
    set([
        ("TRACED", true),
        ("SHADOWS", tracing.shadows),
        ("ENVIRONMENT", tracing.environment),
        ("SOFT_LIGHTS", tracing.soft_lights),
        ("NOISY", tracing.is_noisy()),
        ("FORWARD", tracing.is_forward),
        ("LIT_MESH", tracing.lights_mesh),
    ])
}

fn light_pass_defines(pass: LightPass, variant: Variant, stage: Stage) -> Vec<(&'static str, String)> {
    if stage == Stage::Vertex {
        return Vec::new();
    }
    let flags = [
        ("FRAGMENT", true),
        ("FLOOR", pass == LightPass::Floor),
        ("LINEAR", variant.linear),
        ("GUARDS_LOOPS", variant.guards_loops),
    ];
    let mut defines: Vec<_> = set(flags).chain(variant.tracing.into_iter().flat_map(tracing_defines)).collect();
    defines.extend(material_defines(variant).chain([("LIGHTS", "1".into())]));
    if let LightPass::Compose { tone_map, shows_backdrop, blurs_backdrop, catches_shadows } = pass {
        let flags = [
            ("SHOWS_BACKDROP", shows_backdrop),
            ("BLURS_BACKDROP", blurs_backdrop),
            ("CATCHES_SHADOWS", catches_shadows),
        ];
        defines.extend(set(flags).chain([("TONE_MAP", (tone_map as u32).to_string())]));
    }
    defines
}

fn set<const N: usize>(flags: [(&'static str, bool); N]) -> impl Iterator<Item = (&'static str, String)> {
    flags.into_iter().filter(|(_, is_on)| *is_on).map(|(name, _)| (name, "1".to_owned()))
}

/// Whether the vertex stage writes a normal in world space, under glslViewer's name.
fn has_normals(pass: &Pass) -> bool {
    pass.stages.own_vertex().map(|own| &own.code.module).is_none_or(|module| {
        varyings::outputs(module).any(|own| module.text(own.name) == "v_normal" && module.type_name(own) == "vec3")
    })
}

/// Whether the user's code runs in the stage before the fragment stage.
fn has_early_code(pass: &Pass, variant: Variant) -> bool {
    plan(pass, variant).iter().any(|plan| plan.stage != Stage::Fragment && plan.code.is_some())
}
