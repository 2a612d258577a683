//! Which of a shader's properties the mesh's materials fill in.
//!
//! A material's map and its factor mean something only together: a glowing sign has a black map and a white factor,
//! and the wall behind it has no map and a black factor.

use crate::mesh::{Channel, Material};
use crate::resolve::ResolvedView;
use crate::shader::Effect;
use crate::shader::interface::material::MaterialUniform;
use crate::shader::interface::parameters::Parameter;

fn channel(factor: MaterialUniform) -> Channel {
    match factor {
        MaterialUniform::Tint(channel) | MaterialUniform::Factor(channel) => channel,
        _ => Channel::Roughness,
    }
}

/// Whether a sampler that stands for this channel reads the materials' maps. One that lacks the map gives white.
pub fn takes_map(view: &ResolvedView, effect: &Effect, wanted: Channel) -> bool {
    let mut factors = effect.declarations.iter().filter_map(|own| own.parameter.as_ref()?.factor);
    let is_white_neutral = matches!(wanted, Channel::Albedo | Channel::Normal | Channel::Occlusion)
        || factors.any(|own| own != MaterialUniform::Smoothness && channel(own) == wanted);
    let mut have_it = view.object.materials.parts.iter().map(|own| own.map(wanted).is_some());
    view.object.has_map(wanted) && (is_white_neutral || have_it.all(|has| has))
}

/// What each material gives a parameter that the scene has not set. `map_of` tells which of the materials' maps a
/// sampler reads, and `reads` whether any sampler reads this one.
pub fn source(
    view: &ResolvedView,
    parameter: &Parameter,
    map_of: impl Fn(&str) -> Option<Channel>,
    reads: impl Fn(Channel) -> bool,
) -> Option<MaterialUniform> {
    if view.values.parameters.contains_key(&parameter.name) {
        return None;
    } else if let Some(sampler) = &parameter.tiles {
        return map_of(sampler).map(MaterialUniform::Transform);
    }
    let (factor, plain): (_, Material) = (parameter.factor?, Material::default());
    let (own, parts) = (channel(factor), &view.object.materials.parts);
    let is_taken = match view.object.has_map(own) {
        true => own == Channel::Albedo || reads(own) && factor != MaterialUniform::Smoothness,
        false => parts.iter().any(|material| material.factor(own) != plain.factor(own)),
    };
    is_taken.then_some(factor)
}
