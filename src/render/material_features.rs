//! Decides which parts of a mesh's materials a view's programs are compiled with.

use crate::mesh::{AlphaMode, Channel, Channels, Material, Sides};
use crate::resolve::ResolvedView;
use crate::shader::{Effect, MaterialFeatures};

/// The layers that a framebuffer can have on every driver.
const MOST_LAYERS: u32 = 8;

/// Where the scene says which faces are culled, a one-sided material has a back too.
pub fn sides(view: &ResolvedView, material: &Material) -> Sides {
    if material.sides == Sides::Front && view.raster.cull.is_some() { Sides::Both } else { material.sides }
}

/// What the view's materials need compiled into the effect. `shown` is a channel that takes the effect's place.
pub fn features(view: &ResolvedView, effect: &Effect, shown: Option<Channel>) -> MaterialFeatures {
    let (materials, is_model) = (&view.object.materials, shown.is_some() || effect.is_lighting_model());
    let any = |test: &dyn Fn(&Material) -> bool| materials.parts.iter().any(test);
    let of_shown = |own| [own].into_iter().filter(|own| !matches!(own, Channel::Albedo | Channel::Normal)).collect();
    let members = shown.map_or(effect.members, of_shown);
    // The alpha channel shows whole.
    let has_cutouts = shown != Some(Channel::Alpha) && any(&|own| own.alpha_mode != AlphaMode::Opaque);
    let needed = members.iter().chain(has_cutouts.then_some(Channel::Alpha));
    let maps: Channels = needed.filter(|&channel| materials.has_map(channel)).collect();
    let read = || maps.iter().chain([Channel::Albedo, Channel::Normal].into_iter().filter(|_| is_model));
    MaterialFeatures {
        members,
        maps,
        has_cutouts,
        blends: is_model
            && shown.is_none()
            && view.raster.blend.is_none()
            && any(&|own| own.alpha_mode == AlphaMode::Blend),
        has_veil: false,
        culls_back_faces: is_model && any(&|own| sides(view, own) == Sides::Front),
        reverses_back_faces: is_model && any(&|own| sides(view, own) == Sides::Both),
        has_unlit: shown.is_none() && members.has(Channel::Emission) && any(&|own| own.is_unlit),
        turns_maps: any(&|own| read().filter_map(|channel| own.map(channel)).any(|map| map.placement.is_turned())),
    }
}

/// The features of a model that runs after the mesh has been drawn, if the surfaces' buffer has room for them.
pub fn deferred(features: MaterialFeatures) -> Option<MaterialFeatures> {
    Some(MaterialFeatures { has_veil: features.blends, ..features }).filter(|own| own.surface_layers() <= MOST_LAYERS)
}
