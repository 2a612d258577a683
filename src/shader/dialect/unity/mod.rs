//! Unity's `.shader` files: ShaderLab, with programs in HLSL.

mod fixed_function;
mod images;
mod includes;
mod mesh_materials;
mod parser;
mod passes;
mod pragmas;
mod program;
mod properties;
mod property_list;
mod shaderlab;
mod state;
mod surface;
mod tree;

use std::sync::Arc;

use ahash::AHashSet;

use self::includes::Includes;
use self::program::Builder;
use self::properties::{Properties, Property};
use super::common;
use crate::diagnostic::{Diagnostic, nearest};
use crate::shader::effect::Effect;
use crate::shader::interface::parameters::{Declaration, Type};
use crate::shader::read::Request;
use crate::shader::source::file::File;
use crate::shader::source::files::Files;

/// Each of this many uniforms is compared with as many properties.
const MOST_COMPARED: usize = 64;

/// A warning, if a uniform that nothing sets is one slip away from a property that nothing reads.
fn misspelt_property(uniform: &Declaration, idle_properties: &[&str]) -> Option<Diagnostic> {
    // `_Tex1` and `_Tex2` are meant to differ.
    let digits = |name: &str| name.replace(|own: char| !own.is_ascii_digit(), "");
    let name = &uniform.name;
    let is_slip = |own: &&str| {
        digits(own) == digits(name) && (own.eq_ignore_ascii_case(name) || strsim::damerau_levenshtein(own, name) == 1)
    };
    let near = nearest(name, idle_properties).filter(|own| is_slip(own))?;
    let warning = Diagnostic::warning(format!("no property sets `{name}`")).at(uniform.place.clone());
    Some(warning.help(format!("the property is spelt `{near}`")))
}

pub fn effect(file: &Arc<File>, request: &Request, files: &mut dyn Files) -> Result<Effect, Vec<Diagnostic>> {
    let shader = shaderlab::parse(file).map_err(|error| vec![error])?;
    let mut builder = Builder {
        file: file.clone(),
        request,
        includes: Includes { files, folders: &request.folders },
        properties: Properties::new(&shader.properties, request).map_err(|error| vec![error])?,
        passes: Vec::new(),
        watches: Vec::new(),
        warnings: Vec::new(),
        reads_tangents: false,
    };
    builder.add_shader(&shader.body)?;
    let Builder { passes, properties, watches, mut warnings, reads_tangents, .. } = builder;
    let mut effect = common::effect_of_passes(passes)?;

    // The properties come first, in their order. A uniform that is none of them starts at 0.
    let uniforms = std::mem::take(&mut effect.declarations);
    let mut declarations = Vec::new();
    for Property { mut parameter, place, .. } in properties.list {
        let uniform = effect.declaration_indices.get(&parameter.name).map(|&index| &uniforms[index]);
        let is_ramp = uniform.is_some_and(|own| own.is_ramp);
        parameter.image = parameter.image.map(|image| images::with_stand_in(image, &parameter.name, is_ramp));
        declarations.push(Declaration {
            name: parameter.name.clone(),
            has_initializer: true,
            is_lookup_table: uniform.is_some_and(|own| own.is_lookup_table),
            is_ramp,
            comment: String::new(),
            place: Some(place),
            parameter: Some(parameter).filter(|own| own.kind != Type::Other),
        });
    }
    let names: AHashSet<_> = declarations.iter().map(|own| own.name.clone()).collect();
    let others = Vec::from_iter(uniforms.into_iter().filter(|own| !names.contains(&own.name)));
    let is_idle = |name: &&str| {
        !effect.declaration_indices.contains_key(*name) && !properties.switches.iter().any(|own| own == name)
    };
    let idle = Vec::from_iter(declarations.iter().map(|own| own.name.as_str()).filter(is_idle).take(MOST_COMPARED));
    warnings.extend(others.iter().take(MOST_COMPARED).filter_map(|uniform| misspelt_property(uniform, &idle)));
    declarations.extend(others.into_iter().map(|own| Declaration { has_initializer: true, ..own }));
    let declaration_indices = declarations.iter().map(|own| own.name.clone()).zip(0..).collect();

    warnings.append(&mut effect.warnings);
    let mut said = AHashSet::new();
    warnings.retain(|warning| said.insert(warning.clone()));
    Ok(Effect {
        declarations,
        declaration_indices,
        watches: watches.into_iter().map(|(_, text)| text).collect(),
        switches: properties.switches,
        reads_tangents,
        wants_linear: effect.main().module.section.pragmas.iter().any(|(words, _)| words == "linear"),
        is_forward_lit: true,
        is_translated: true,
        warnings,
        inputs: Vec::new(),
        ..effect
    })
}
