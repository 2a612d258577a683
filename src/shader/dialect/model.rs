//! A lighting model: a `shade` function, which the host's stages call at any rate.

use super::common::{self, EntryPoint};
use crate::diagnostic::Diagnostic;
use crate::mesh::Channel;
use crate::shader::effect::Effect;
use crate::shader::pass::{Geometry, Stages};
use crate::shader::read::Source;
use crate::shader::rewrite::prototypes;
use crate::shader::source::files::Files;
use crate::shader::user_code::UserCode;
use crate::shader::variant::Stage;

const SHADE: EntryPoint =
    EntryPoint { name: "shade", types: &["vec3", "Surface", "Light"], spelling: "vec3 shade(Surface s, Light light)" };

const SHADE_AMBIENT: EntryPoint = EntryPoint {
    name: "shade_ambient",
    types: &["vec3", "Surface", "vec3"],
    spelling: "vec3 shade_ambient(Surface s, vec3 ambient)",
};

pub fn effect(mut source: Source, files: &mut dyn Files) -> Result<Effect, Vec<Diagnostic>> {
    if source.version.line.is_none() {
        source.version.number = 330;
    }
    let has_ambient = source.parsed.may_define(SHADE_AMBIENT.name);
    let typed = SHADE.require(source, &["surface.glsl"], files, "a lighting model defines `{}`")?;
    SHADE_AMBIENT.check_signature(&typed.module)?;
    let reads_tangents = typed.module.mentions("tangent") || typed.module.mentions("bitangent");
    let optional = Channel::ALL.into_iter().filter(|own| !matches!(own, Channel::Albedo | Channel::Normal));
    let members = optional.filter(|own| typed.module.mentions_member(own.name())).collect();
    let code = UserCode::new(typed, Stage::Fragment, &[], |module, edits| {
        prototypes::match_hosts(module, edits);
        String::new()
    })?;
    let stages = Stages::Lighting(common::hosted(code, (!has_ambient).then_some("default-ambient.glsl"), None));
    Ok(Effect { reads_tangents, members, ..common::effect(stages, Geometry::Mesh)? })
}
