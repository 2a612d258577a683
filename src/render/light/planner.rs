//! Lists the passes of a view, with those of traced light if it has any.

use std::rc::Rc;

use glam::IVec2;

use super::traced::{LightPrograms, MeshLighting};
use crate::render::plan::{LightPlan, PassPlan, Slot, ViewPlan};
use crate::render::planner::{effect_passes, fullscreen_pass, mesh_pass, plain_plan};
use crate::render::prepared::PreparedView;
use crate::render::resources::Linked;
use crate::render::uniforms::ViewUniforms;
use crate::shader::RasterState;

pub fn plan(prepared: &PreparedView, size: IVec2) -> ViewPlan {
    let (mut plan, uniforms) = (plain_plan(prepared, size), ViewUniforms::new(prepared, size));
    let Some(programs) = prepared.light_programs() else { return plan };
    let light = light_plan(&uniforms, programs, &plan);
    if !matches!(programs.mesh, MeshLighting::Own) {
        // The mesh is in the light already. Overlays only need its depth.
        let hidden = RasterState { writes_color: false, ..RasterState::SOLID };
        let depth = prepared.overlays.first().and(prepared.depth.as_ref()).map(|own| mesh_pass(&uniforms, own, hidden));
        plan.passes.splice(..prepared.programs.len(), depth);
    }
    if let Some(background) = &programs.background {
        let pass = PassPlan { raster: RasterState::SOLID, ..fullscreen_pass(&uniforms, background, Slot::Shaded) };
        plan.passes.insert(0, pass);
    }
    let fills_view = programs.floor.is_some() || prepared.view.environment.as_ref().is_some_and(|own| own.is_shown);
    ViewPlan { bounds: plan.bounds.filter(|_| !fills_view), light: Some(light), ..plan }
}

fn light_plan(uniforms: &ViewUniforms, programs: &LightPrograms, plain: &ViewPlan) -> LightPlan {
    let prepared = uniforms.prepared();
    let add = |program: &Rc<Linked>| PassPlan {
        raster: RasterState { is_additive: true, ..RasterState::FLAT },
        ..fullscreen_pass(uniforms, program, Slot::History)
    };
    let (draws, surface_layers, mesh) = match &programs.mesh {
        MeshLighting::Deferred(programs) => {
            let draws = programs.iter().map(|program| mesh_pass(uniforms, program, prepared.draws[0].raster));
            (draws.collect(), prepared.variant().material.surface_layers(), Some(add(prepared.program())))
        }
        MeshLighting::Forward(gather) => (effect_passes(uniforms), 1, Some(add(gather))),
        MeshLighting::Own => (Vec::new(), 1, None),
    };
    let tracing = programs.compose.variant.tracing;
    LightPlan {
        effort: programs.effort,
        mesh_bounds: plain.shaded_part().filter(|_| mesh.is_some()),
        surfaces: draws.into_iter().map(|pass| PassPlan { output: Slot::Surfaces, ..pass }).collect(),
        surface_layers,
        mesh,
        floor: programs.floor.as_ref().map(add),
        history_layers: match prepared.view.floor {
            Some(floor) if floor.color.is_none() => 6,
            _ if tracing.is_some_and(|own| own.is_noisy()) => 5,
            _ => 1,
        },
        compose: fullscreen_pass(uniforms, &programs.compose, Slot::Light),
    }
}
