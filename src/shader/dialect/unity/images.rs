//! What a texture property reads until it is given an image.

use super::mesh_materials;
use crate::mesh::Channel;
use crate::shader::interface::parameters::{DefaultImage, StandIn};

const WHITE: [f32; 4] = [1.0; 4];
const BLACK: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

/// `image` is the default's name, and `has` tells whether the property has an attribute.
pub fn flat(name: &str, image: &str, has: impl Fn(&str) -> bool) -> DefaultImage {
    let (lower, image) = (name.to_lowercase(), image.to_lowercase());
    let is_normal_map = has("Normal") || image == "bump" || lower.contains("bump") || lower.contains("normal");
    let map = has("MainTexture").then_some(Channel::Albedo).or(mesh_materials::map(name));
    let texel = match image.as_str() {
        // Unity would take "white" as it is, and bend every normal.
        _ if is_normal_map && image != "black" => [0.5, 0.5, 1.0, 1.0],
        "white" => WHITE,
        "black" => BLACK,
        "red" => [1.0, 0.0, 0.0, 1.0],
        _ => [0.5, 0.5, 0.5, 1.0],
    };
    DefaultImage { texel, map, is_data: is_normal_map || map.is_some_and(|own| !own.is_color()), stand_in: None }
}

/// A cube map is a panorama. `variables.hlsl` tells the probe from the others by the one texel that each has until then.
pub fn cube(name: &str) -> DefaultImage {
    let (texel, stand_in) =
        if name.starts_with("unity_SpecCube") { (BLACK, StandIn::Probe) } else { (WHITE, StandIn::Sky) };
    DefaultImage { texel, map: None, is_data: false, stand_in: Some(stand_in) }
}

/// A ramp or a tonal art map of one colour would hide the light. One that is black by default is meant to be off.
pub fn with_stand_in(image: DefaultImage, name: &str, is_read_by_a_cosine: bool) -> DefaultImage {
    let lower = name.to_lowercase();
    let stand_in = match () {
        _ if image.stand_in.is_some() || image.map.is_some() || image.is_data || image.texel == BLACK => return image,
        _ if is_read_by_a_cosine || lower.contains("ramp") => StandIn::Ramp,
        _ if lower.contains("hatch") => {
            let number = lower.chars().rev().find_map(|own| own.to_digit(10)).unwrap_or(2);
            StandIn::Hatching((number as u8).min(StandIn::DENSEST_HATCHING))
        }
        _ => return image,
    };
    DefaultImage { stand_in: Some(stand_in), ..image }
}
