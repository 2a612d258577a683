//! glslViewer's `MATERIAL_` macros. There each material gets a program with its numbers in it; here they name uniforms.

use super::multipass::with_defines;
use crate::mesh::Channel;
use crate::shader::read::Request;
use crate::shader::source::file::File;
use crate::shader::source::symbol::Symbol;

/// Each channel's word in the macros, and the components of its factor that its own macro has.
const CHANNELS: [(Channel, &str, Option<&str>); 8] = [
    (Channel::Albedo, "BASECOLOR", Some("rgba")),
    (Channel::Normal, "NORMAL", None),
    (Channel::Roughness, "ROUGHNESS", Some("r")),
    (Channel::Metallic, "METALLIC", Some("r")),
    (Channel::Occlusion, "OCCLUSION", None),
    (Channel::Alpha, "ALPHA", None),
    (Channel::Specular, "SPECULAR", Some("rgb")),
    (Channel::Emission, "EMISSIVE", Some("rgb")),
];

/// The request with the macros, if the mesh has materials and the file is written for glslViewer.
///
/// Any other file may have a constant of its own with such a name.
pub fn with_material_defines(file: &File, request: &Request) -> Request {
    let Some(maps) = request.material_maps else { return request.clone() };
    let (tested, own) = (file.macro_names(Symbol::IF), file.macro_names(Symbol::DEFINE));
    let is_for_viewer =
        tested.iter().any(|(name, _)| name.starts_with("MATERIAL_") || name.starts_with("MODEL_VERTEX_"))
            || file.text.content.contains("lygia/");
    // A lighting model has its material in `Surface`.
    if !is_for_viewer || file.lexed().names.get("main").is_none() {
        return request.clone();
    }
    let mut defines = vec![("MATERIAL_SHININESS".to_owned(), "ndotl_material_shininess".to_owned())];
    for (channel, word, components) in CHANNELS {
        let (name, transform) = (channel.name(), format!("ndotl_{}_transform", channel.name()));
        defines.extend(components.map(|own| (format!("MATERIAL_{word}"), format!("ndotl_{name}_as_written.{own}"))));
        if maps.has(channel) {
            defines.push((format!("MATERIAL_{word}MAP"), format!("ndotl_{name}_or_factor")));
        }
        if maps.has(channel) && channel != Channel::Alpha {
            // Shaders add the offset before they scale.
            defines.push((format!("MATERIAL_{word}MAP_SCALE"), format!("{transform}.xyx")));
            defines.push((format!("MATERIAL_{word}MAP_OFFSET"), format!("({transform}.zwz / {transform}.xyx)")));
        }
    }
    let free = defines.iter().filter(|(name, _)| own.iter().all(|(own, _)| own != name));
    with_defines(request, &Vec::from_iter(free.map(|(name, value)| (name.as_str(), value.as_str()))))
}
