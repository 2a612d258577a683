//! Draws what a view's programs ask for.

use anyhow::Result;
use glam::DMat3;

use super::shadow_maps::shadow_map;
use super::tables::table;
use super::values::Supplied;
use crate::diagnostic::Diagnostic;
use crate::environment::Environment;
use crate::render::prepared::PreparedView;
use crate::render::renderer::Renderer;
use crate::render::resources::UniformSource;
use crate::resolve::EnvironmentLight;
use crate::shader::interface::builtin::BuiltinUniform;
use crate::shader::interface::supplied::{SuppliedUniform, Table};

pub fn supply(renderer: &mut Renderer, prepared: &PreparedView, warnings: &mut Vec<Diagnostic>) -> Result<Supplied> {
    let (mut supplied, mut stand_in) = (Supplied::default(), None);
    for (uniform, source) in prepared.programs.iter().flat_map(|program| &program.uniforms) {
        let UniformSource::Builtin(BuiltinUniform::Supplied(wanted), _) = *source else { continue };
        if supplied.textures.iter().any(|(own, _)| *own == wanted) {
            continue;
        }
        let needs_environment = matches!(wanted, SuppliedUniform::Table(_) | SuppliedUniform::Harmonics);
        if needs_environment && prepared.view.environment.is_none() && stand_in.is_none() {
            stand_in = Some(studio());
        }
        let environment = prepared.view.environment.as_ref().or(stand_in.as_ref());
        if needs_environment && stand_in.is_some() && wanted != SuppliedUniform::Table(Table::Brdf) {
            let warning =
                format!("the scene has no environment, so {} reflects the studio", prepared.effect().file.text.name);
            let place = prepared.effect().declaration(&uniform.name).and_then(|own| own.place.clone());
            if warnings.iter().all(|own| own.message != warning) {
                warnings.push(Diagnostic::warning(warning).at(place).help("set one with --env studio, or --env FILE"));
            }
        }
        match (wanted, environment) {
            (SuppliedUniform::Shadow(kind), _) => {
                supplied.textures.push((wanted, shadow_map(renderer, prepared, kind)?))
            }
            (SuppliedUniform::Table(kind), Some(own)) => {
                supplied.textures.push((wanted, table(renderer, prepared, own, kind)?));
            }
            (SuppliedUniform::Harmonics, Some(own)) if supplied.harmonics == Supplied::default().harmonics => {
                supplied.harmonics = own.panorama.harmonics(own.to_world).map(|term| term * own.intensity);
            }
            _ => {}
        }
    }
    Ok(supplied)
}

fn studio() -> EnvironmentLight {
    let (panorama, to_world) = (Environment::stand_in(), DMat3::IDENTITY);
    EnvironmentLight { panorama, intensity: 1.0, to_world, is_shown: false, blur: 0.0, casts_shadows: false }
}
