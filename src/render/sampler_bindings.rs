//! Gives each sampler its image, and names each uniform that ndotl cannot supply.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;

use super::resources::{Shared, Textures};
use super::{material_properties, property_images};
use crate::diagnostic::Diagnostic;
use crate::gl::{Encoding, Texture};
use crate::mesh::{Channel, Image};
use crate::resolve::ResolvedView;
use crate::shader::Effect;
use crate::shader::buffers::{InputSource, PassInput};
use crate::shader::interface::parameters::{Parameter, Type};
use crate::shader::interface::samplers::{self, Sampling, Wrap};
use crate::shader::interface::words::Words;
use crate::shader::interface::{bindings, builtin};

pub struct SamplerBinding {
    pub name: String,
    /// The name under which the scene gave its image, if it did.
    pub image: Option<String>,
    /// `None` is each material's own texture.
    pub texture: Option<Shared<Rc<Texture>>>,
    pub sampling: Sampling,
}

fn warning(effect: &Effect, uniform: &str, message: String, help: impl Into<String>) -> Diagnostic {
    let declared = effect.declaration(uniform).and_then(|declaration| declaration.place.clone());
    Diagnostic::warning(message).at(declared.or_else(|| effect.place_of(uniform.split('[').next()?))).help(help)
}

/// The image that takes the place of the mesh's colours, and the name under which the scene gave it.
pub fn albedo_image<'a>(view: &'a ResolvedView, effect: &Effect) -> Option<(&'static str, &'a Arc<Image>)> {
    let first_is_declared =
        effect.declarations.iter().any(|own| samplers::input_image(&own.name).is_some_and(|own| own == "u_tex0"));
    let names = [("albedo", effect.declaration("albedo").is_some()), ("u_tex0", first_is_declared)];
    let mut free = names.into_iter().filter(|(_, is_declared)| !is_declared);
    free.find_map(|(name, _)| Some((name, view.values.images.get(name)?)))
}

pub fn bind_samplers<'a>(
    textures: &mut Textures,
    view: &ResolvedView,
    effect: &Effect,
    parameters: impl Iterator<Item = &'a Parameter>,
    has_material_texture: bool,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<SamplerBinding>> {
    // Samplers with names of their own take the input images in turn. A lighting model's first is its albedo.
    let takes_turns = (effect.samplers_take_input_images || effect.is_lighting_model())
        && effect.declarations.iter().all(|own| samplers::input_image(&own.name).is_none());
    let mut turns = (usize::from(effect.is_lighting_model())..).map(|number| format!("u_tex{number}"));
    let images = &view.values.images;
    let bind = |Parameter { name, is_color, image: default, .. }: &Parameter| {
        let words = Words::of(name);
        let (is_shadow_map, is_normal_map) = (words.has("shadow"), words.has("normal"));
        let takes_a_turn = takes_turns && !images.contains_key(name) && !is_shadow_map;
        let input = samplers::input_image(name).or_else(|| takes_a_turn.then(|| turns.next()).flatten());
        let names = || [name.as_str()].into_iter().chain(input.as_deref());
        let given = names().find_map(|name| images.get_key_value(name));
        // A table that repeats would blend its two ends, and give the brightest spot the shadow's colour.
        let is_table = effect.declaration(name).is_some_and(|own| own.is_lookup_table);
        let inferred = Sampling { wrap: if is_table { Wrap::Clamp } else { Wrap::Repeat }, ..Sampling::default() };
        let mut binding = SamplerBinding {
            name: name.clone(),
            image: given.map(|(name, _)| name.clone()),
            texture: None,
            sampling: view.values.sampling(names(), inferred),
        };
        if let Some(default) = *default {
            let has_map = match default.map {
                // In a plain shader, the input images go to the samplers in turn.
                Some(Channel::Albedo) if effect.bindings.is_inferred => {
                    has_material_texture || images.contains_key("albedo") && albedo_image(view, effect).is_some()
                }
                Some(Channel::Albedo) => has_material_texture || albedo_image(view, effect).is_some(),
                Some(channel) => material_properties::takes_map(view, effect, channel),
                None => false,
            };
            let given = given.map(|(_, image)| image);
            let notice =
                default.stand_in.and_then(|own| property_images::notice(view, name, own, given.map(|own| &**own)));
            warnings.extend(notice.map(|(message, help)| warning(effect, name, message, help)));
            if given.is_none() && !has_map && effect.bindings.is_inferred && default.stand_in.is_none() {
                let message = format!("the sampler `{name}` has no image, so it is {}", default.looks());
                warnings.push(warning(effect, name, message, format!("give it an image with --texture {name}=FILE")));
            }
            let image = match given {
                Some(image) => Some((image.clone(), property_images::encoding(view, default))),
                None => (!has_map).then(|| (property_images::default_image(textures, default), Encoding::Raw)),
            };
            binding.texture =
                image.map(|(image, encoding)| textures.get(image, encoding, binding.sampling)).transpose()?;
            return Ok(binding);
        } else if given.is_none() && input.as_deref() == Some("u_tex0") && !is_normal_map && has_material_texture {
            return Ok(binding);
        }
        let (neutral, looks) = if is_normal_map { (&textures.flat_normal, "flat") } else { (&textures.white, "white") };
        if given.is_none() {
            let message = match is_shadow_map {
                true => format!("`{name}` is not read as a shadow map is, so it is white"),
                false => format!("the sampler `{name}` has no image, so it is {looks}"),
            };
            warnings.push(warning(effect, name, message, format!("give it an image with --texture {name}=FILE")));
        }
        let is_picture = input.is_some() && !is_normal_map && !(takes_a_turn && effect.is_lighting_model());
        let encoding =
            if view.display.is_linear && (*is_color || is_picture) { Encoding::Linear } else { Encoding::Raw };
        let image = given.map_or(neutral, |(_, image)| image).clone();
        binding.texture = Some(textures.get(image, encoding, binding.sampling)?);
        Ok(binding)
    };
    parameters.filter(|parameter| parameter.kind == Type::Sampler2D).map(bind).collect()
}

/// The images that the shader names itself. One that the scene gives to the same sampler takes its place.
pub fn input_images(
    textures: &mut Textures,
    view: &ResolvedView,
    effect: &Effect,
) -> Result<Vec<(PassInput, Shared<Rc<Texture>>)>> {
    let (values, mut uploaded) = (&view.values, Vec::new());
    for input in effect.passes.iter().flat_map(|pass| &pass.inputs) {
        let InputSource::Image(path) = &input.source else { continue };
        let image = values.images.get(&input.sampler).or(values.named_images.get(path)).unwrap_or(&textures.white);
        let sampling = values.sampling([input.sampler.as_str()].into_iter(), input.sampling);
        uploaded.push((input.clone(), textures.get(image.clone(), Encoding::Raw, sampling)?));
    }
    Ok(uploaded)
}

/// A warning, if the parameter asks for what no scene can give.
pub fn unsupplied(effect: &Effect, Parameter { name, kind, .. }: &Parameter) -> Option<Diagnostic> {
    // An array is named once.
    if bindings::element(name) > 0 {
        return None;
    }
    let is_bare = || effect.declaration(name).is_some_and(|declaration| !declaration.has_initializer);
    let (message, help) = match (kind, builtin::fed_type(name)) {
        (_, Some(fed)) if is_bare() => {
            (format!("nothing feeds `{name}` as a {}", kind.name()), format!("ndotl feeds `uniform {fed} {name};`"))
        }
        (Type::OtherSampler(what), _) => {
            (format!("ndotl supplies no {what}, so `{name}` is black"), "samplers can be sampler2D".into())
        }
        (Type::Matrix(_), _) if is_bare() && effect.bindings.find(name).is_none() => (
            format!("nothing feeds the matrix `{name}`, so it is the identity"),
            format!(
                "its use does not say what it is; --set bind.{name}=model feeds it, and `ndotl list` shows the others"
            ),
        ),
        (Type::Other, _) => (
            format!("ndotl cannot set `{name}`"),
            "parameters are numbers, vectors, square matrices and sampler2D".into(),
        ),
        _ => return None,
    };
    Some(warning(effect, name, message, help))
}
