//! Draws the environment as the cube maps of image-based lighting, and the table of its BRDF.

use std::rc::Rc;

use anyhow::Result;
use glam::{DVec3, DVec4, IVec2};

use super::light_camera::cube_face;
use crate::gl::{Storage, Texture};
use crate::render::baked::Recipe;
use crate::render::plan::{Binding, PassPlan, Slot};
use crate::render::planner::fullscreen_pass;
use crate::render::prepared::PreparedView;
use crate::render::renderer::Renderer;
use crate::render::resources::{Shared, UniformSource};
use crate::render::uniforms::ViewUniforms;
use crate::resolve::EnvironmentLight;
use crate::shader::interface::builtin::BuiltinUniform;
use crate::shader::interface::supplied::{Table, TableUniform};
use crate::shader::{Purpose, Variant};

type SharedTexture = Shared<Rc<Texture>>;

/// The level of the prefiltered map whose roughness is 1, as the lessons have it.
const ROUGHEST_LEVEL: u32 = 4;

const LARGEST_SIDE: i32 = 1024;

pub fn table(
    renderer: &mut Renderer,
    prepared: &PreparedView,
    environment: &EnvironmentLight,
    table: Table,
) -> Result<SharedTexture> {
    // A face is a quarter of the panorama's width, as in glslViewer, whose shaders count on that for their blur.
    let full = (environment.panorama.backdrop.levels[0].0[0] as i32 / 4).clamp(64, LARGEST_SIDE);
    // Levels that are not drawn are mipmaps.
    let (side, drawn) = match table {
        Table::Radiance | Table::Picture => (full, 1),
        Table::Sky => (128, 1),
        Table::Irradiance => (32, 1),
        Table::Prefiltered => (256, 9),
        Table::Brdf => (64, 1),
    };
    let is_cube = table != Table::Brdf;
    let mut passes = Vec::new();
    for level in 0..drawn {
        let content = if table == Table::Prefiltered && level == 0 { Table::Radiance } else { table };
        let roughness = f64::from(level.min(ROUGHEST_LEVEL)) / f64::from(ROUGHEST_LEVEL);
        let faces = faces(renderer, prepared, environment, content, side >> level, roughness)?;
        passes.extend(faces.take(if is_cube { 6 } else { 1 }));
    }
    let levels = if is_cube { side.ilog2() + 1 } else { 1 };
    renderer.baked.texture(&renderer.gl, Recipe { side, is_cube, levels, storage: Storage::Halves, passes })
}

fn faces<'a>(
    renderer: &mut Renderer,
    prepared: &PreparedView,
    environment: &'a EnvironmentLight,
    content: Table,
    side: i32,
    roughness: f64,
) -> Result<impl Iterator<Item = PassPlan> + use<'a>> {
    let panorama = &environment.panorama;
    let uploaded = renderer.tracing.environment(&renderer.gl, panorama)?;
    let (source, scale) = match content {
        Table::Prefiltered => (table(renderer, prepared, environment, Table::Sky)?, 1.0),
        Table::Sky => (uploaded.sky, panorama.sky.scale),
        Table::Irradiance => (uploaded.skies[0].1.clone(), 1.0),
        _ => (uploaded.backdrop, panorama.backdrop.scale),
    };
    let program = renderer.programs.require(&prepared.text, 0, Variant::plain(Purpose::Table(content)))?;
    let pass = fullscreen_pass(&ViewUniforms::new(prepared, IVec2::splat(side)), &program, Slot::Shaded);
    let level = DVec3::new(side.into(), roughness, environment.intensity * f64::from(scale));
    Ok((0..6).map(move |face| {
        let bind = |(_, wanted): &(_, UniformSource)| {
            let UniformSource::Builtin(wanted, index) = *wanted else { return Binding::Unbound };
            let sun = panorama.suns.get(index);
            match wanted {
                BuiltinUniform::Table(TableUniform::Face) => Binding::value(cube_face(face)),
                BuiltinUniform::Table(TableUniform::Level) => Binding::value(level),
                BuiltinUniform::Table(TableUniform::Source) => Binding::Texture(source.clone()),
                BuiltinUniform::Table(TableUniform::SunVector) => Binding::value(sun.map_or(DVec4::ZERO, |sun| {
                    (environment.to_world * sun.direction.as_dvec3()).extend(sun.radius.into())
                })),
                BuiltinUniform::Table(TableUniform::SunPower) => {
                    Binding::value(sun.map_or(DVec3::ZERO, |sun| sun.power.as_dvec3() * environment.intensity))
                }
                // The panorama's turn is the only other uniform.
                _ => Binding::value(environment.to_world),
            }
        };
        PassPlan { bindings: program.uniforms.iter().map(bind).collect(), ..pass.clone() }
    }))
}
