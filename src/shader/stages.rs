//! Which stage files make the program of a pass, for each purpose, and which macros they get.

use super::effect::{Effect, Hosted, Pass, Stages};
use super::user_code::UserCode;
use super::variant::{Purpose, Resolve, Stage, Variant};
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
    use Stage::{Fragment, Geometry, Vertex};
    let vertex = match pass.stages.own_vertex() {
        Some(own) => around(Vertex, "common.glsl", own),
        None => host(Vertex, "plain.vert"),
    };
    match (variant.purpose, &pass.stages) {
        (Purpose::Edges, _) => vec![vertex, host(Fragment, "lines.frag")],
        (Purpose::NormalLines, _) => {
            vec![host(Vertex, "plain.vert"), host(Geometry, "normal-lines.geom"), host(Fragment, "lines.frag")]
        }
        (Purpose::Resolve(_), _) => vec![host(Vertex, "fullscreen.vert"), host(Fragment, "resolve.frag")],
        (Purpose::Surface, _) => vec![host(Vertex, "plain.vert"), host(Fragment, "surface.frag")],
        (_, Stages::Own { fragment, .. }) => vec![vertex, around(Fragment, "output.glsl", fragment)],
        (Purpose::Lobe, Stages::Lighting(model)) => {
            vec![host(Vertex, "fullscreen.vert"), around(Fragment, "lobe.frag", model)]
        }
        (Purpose::Physics, Stages::Lighting(model)) => {
            vec![host(Vertex, "fullscreen.vert"), around(Fragment, "physics.frag", model)]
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
    if let Purpose::Resolve(Resolve { scale, samples, paints, tone_map, is_raw }) = variant.purpose {
        // Nothing of the effect goes in, so that all effects share one program.
        let flags =
            [("LINEAR", variant.linear), ("TRANSPARENT", variant.transparent), ("PAINT", paints), ("RAW", is_raw)];
        let numbers = [("SCALE", scale), ("SAMPLES", samples), ("TONE_MAP", tone_map as u32)];
        return set(flags).chain(numbers.map(|(name, number)| (name, number.to_string()))).collect();
    }
    let watches = !effect.watches.is_empty();
    let flags = [
        ("VERTEX", plan.stage == Stage::Vertex),
        ("OWN_VERTEX", pass.stages.own_vertex().is_some()),
        ("LEGACY", plan.before.contains(&"legacy.glsl")),
        ("OWN_ALPHA", pass.has_own_alpha && variant.transparent),
        ("TANGENTS", effect.reads_tangents || variant.normal_mapped),
        ("POINT_LIGHTS", variant.point_lights),
        ("LINEAR", variant.linear),
        ("TEXTURED", variant.textured),
        ("NORMAL_MAPPED", variant.normal_mapped),
        ("BARE_BRDF", variant.bare_brdf),
        ("GUARDS_LOOPS", variant.guards_loops),
        (
            "CUT_FLAG",
            variant.guards_loops
                && has_early_code(pass, variant)
                && (plan.code.is_some() || plan.stage == Stage::Fragment),
        ),
        ("FRAGMENT", plan.stage == Stage::Fragment),
        ("PROBE", matches!(variant.purpose, Purpose::Probe | Purpose::Surface)),
        ("PHYSICS", variant.purpose == Purpose::Physics),
        ("FALSE_COLOR", variant.purpose == Purpose::FalseColor),
        ("WATCHES", watches || plan.code.is_some_and(|code| !code.watches.is_empty())),
        ("READS_WATCHES", watches && matches!(variant.purpose, Purpose::Probe | Purpose::FalseColor)),
    ];
    set(flags).chain([("LIGHTS", variant.lights.to_string())]).collect()
}

fn set<const N: usize>(flags: [(&'static str, bool); N]) -> impl Iterator<Item = (&'static str, String)> {
    flags.into_iter().filter(|(_, is_on)| *is_on).map(|(name, _)| (name, "1".to_owned()))
}

/// Whether the user's code runs in the stage before the fragment stage.
fn has_early_code(pass: &Pass, variant: Variant) -> bool {
    plan(pass, variant).iter().any(|plan| plan.stage != Stage::Fragment && plan.code.is_some())
}
