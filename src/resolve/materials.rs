//! A mesh's materials as the scene changes them.

use std::path::Path;
use std::sync::Arc;

use ahash::AHashMap;

use crate::mesh::{Channel, Channels, Image, Materials, Reading};
use crate::scene::{Rate, Settings, keys};
use crate::shader::Effect;
use crate::store::Extras;

/// The channel that is shown alone, if one is.
pub fn shown_channel(settings: &Settings) -> Option<Channel> {
    Channel::named(settings.text(keys::CHANNEL))
}

/// The channels that the scene gives an image, unless the shader has a sampler of that name to take it.
///
/// The renderer replaces the albedo, since an image for that also has other names.
fn replaced<'a>(settings: &'a Settings, effect: Option<&'a Effect>) -> impl Iterator<Item = Channel> + 'a {
    let given = settings.table(keys::TEXTURES).filter_map(|(name, _)| Channel::named(name));
    given.filter(move |&own| own != Channel::Albedo && effect.is_none_or(|effect| !effect.has_sampler(own.name())))
}

/// What must be loaded for the effect to be drawn at this rate.
pub fn extras(effect: &Effect, rate: Rate, materials: &Materials, settings: &Settings) -> Extras {
    let shown = shown_channel(settings);
    let has_normal_map =
        materials.has_map(Channel::Normal) || replaced(settings, Some(effect)).any(|own| own == Channel::Normal);
    let bends_normals = effect.is_lighting_model() && rate == Rate::Fragment || shown == Some(Channel::Normal);
    Extras {
        tangents: effect.needs_tangents() || bends_normals && has_normal_map,
        all_maps: shown.is_some() || effect.may_read_any_map(),
    }
}

/// The channels that have maps, the mesh's or the scene's. `None` if there are no materials at all.
pub fn named_maps(materials: &Materials, settings: &Settings) -> Option<Channels> {
    let given = settings.table(keys::TEXTURES).filter_map(|(name, _)| Channel::named(name));
    let maps: Channels = materials.named_maps.iter().chain(given).collect();
    (materials.count() > 0 || maps != Channels::NONE).then_some(maps)
}

/// With the scene's images in place of their maps.
pub fn changed(
    materials: &Arc<Materials>,
    settings: &Settings,
    images: &AHashMap<String, Arc<Image>>,
    effect: Option<&Effect>,
) -> Arc<Materials> {
    let mut materials = materials.clone();
    let mut is_green_down = settings.text(keys::NORMAL_GREEN) == "down";
    for channel in replaced(settings, effect) {
        let parts = &mut Arc::make_mut(&mut materials).parts;
        parts.iter_mut().for_each(|material| material.replace(channel, &images[channel.name()]));
        if channel == Channel::Normal && settings.text(keys::NORMAL_GREEN) == "auto" {
            is_green_down = settings.path(&format!("{}normal", keys::TEXTURES)).is_some_and(is_named_for_direct_x);
        }
    }
    if is_green_down {
        let parts = Arc::make_mut(&mut materials).parts.iter_mut();
        parts.flat_map(|own| &mut own.maps[Channel::Normal as usize]).for_each(|map| map.reading = Reading::GreenDown);
    }
    materials
}

/// Texture libraries offer both kinds, under names such as `wall_nor_dx_2k.png` and `Wall_NormalDX.png`.
fn is_named_for_direct_x(path: &Path) -> bool {
    let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    name.split(|c: char| !c.is_alphanumeric())
        .any(|word| ["dx", "normaldx"].contains(&word) || word.contains("directx"))
}
