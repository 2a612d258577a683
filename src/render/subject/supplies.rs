//! Gives each sampler its image, and names each uniform that ndotl cannot supply.

use std::rc::Rc;

use anyhow::Result;

use super::Ingredients;
use crate::diagnostic::Diagnostic;
use crate::gl::{Encoding, Texture};
use crate::render::programs::Linked;
use crate::render::uploads::Uploads;
use crate::shader::Effect;
use crate::shader::interface::parameters::{Parameter, Type};
use crate::shader::interface::{builtin, samplers};

fn warning(shader: &Effect, uniform: &str, message: String, help: impl Into<String>) -> Diagnostic {
    let declared = shader.declaration(uniform).and_then(|declaration| declaration.place.clone());
    Diagnostic::warning(message).at(declared.or_else(|| shader.place_of(uniform.split('[').next()?))).help(help)
}

/// By sampler. `None` is the material's own texture.
pub fn textures(
    uploads: &mut Uploads,
    linked: &Linked,
    ingredients: &Ingredients,
    covers: bool,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<(String, Option<Rc<Texture>>)>> {
    let shader = &linked.shader;
    // In a plain shader, samplers with names of their own take the INPUT images in turn.
    let takes_turns = shader.samplers_take_input_images
        && shader.declarations.iter().all(|own| samplers::input_image(&own.name).is_none());
    let mut turns = (0..).map(|number| format!("u_tex{number}"));
    let mut texture = |Parameter { name, is_color, .. }: &Parameter| {
        let (named, lower) = (ingredients.image(name), name.to_lowercase());
        let (is_shadow_map, is_normal_map) = (lower.contains("shadow"), lower.contains("normal"));
        let takes_a_turn = takes_turns && named.is_none() && !is_shadow_map;
        let input = samplers::input_image(name).or_else(|| takes_a_turn.then(|| turns.next()).flatten());
        let is_decoded = linked.variant.linear && (*is_color || input.is_some() && !is_normal_map);
        let given = named.or_else(|| ingredients.image(input.as_ref()?));
        let wants_albedo = input.is_some_and(|input| input == "u_tex0") && !is_normal_map;
        if given.is_none() && wants_albedo && !covers && ingredients.model.has_texture() {
            return Ok(None);
        }
        let (neutral, looks) = if is_normal_map { (&uploads.flat_normal, "flat") } else { (&uploads.white, "white") };
        if given.is_none() {
            let message = match is_shadow_map {
                true => format!("ndotl supplies no shadow map, so `{name}` is white"),
                false => format!("the sampler `{name}` has no image, so it is {looks}"),
            };
            warnings.push(warning(shader, name, message, format!("give it an image with --texture {name}=FILE")));
        }
        let image = given.unwrap_or(neutral).clone();
        uploads.texture(&image, if is_decoded { Encoding::Linear } else { Encoding::Raw }, false).map(Some)
    };
    let samplers = linked.parameters().filter(|parameter| parameter.kind == Type::Sampler2D);
    samplers.map(|sampler| Ok((sampler.name.clone(), texture(sampler)?))).collect()
}

/// A warning, if the parameter asks for what no scene can give.
pub fn lack(shader: &Effect, Parameter { name, kind, .. }: &Parameter) -> Option<Diagnostic> {
    let is_bare = || shader.declaration(name).is_some_and(|declaration| !declaration.has_initializer);
    let (message, help) = match (kind, builtin::fed_type(name)) {
        (_, Some(fed)) if is_bare() => {
            (format!("nothing feeds `{name}` as a {}", kind.name()), format!("ndotl feeds `uniform {fed} {name};`"))
        }
        (Type::OtherSampler(what), _) => {
            (format!("ndotl supplies no {what}, so `{name}` is black"), "samplers can be sampler2D".into())
        }
        (Type::Matrix(_), _) if is_bare() => (
            format!("nothing feeds the matrix `{name}`, so it is the identity"),
            "ndotl feeds model, view and projection, and u_modelViewProjectionMatrix with its kin".into(),
        ),
        (Type::Other, _) => (
            format!("ndotl cannot set `{name}`"),
            "parameters are numbers, vectors, square matrices and sampler2D".into(),
        ),
        _ => return None,
    };
    Some(warning(shader, name, message, help))
}
