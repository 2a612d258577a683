//! The uniforms that change from one of a mesh's materials to the next.

use crate::mesh::Channel;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaterialUniform {
    /// Roughness, metalness, occlusion and alpha come as grey images, whatever they were packed in.
    Map(Channel),
    /// A colour in the view's space, or a number. For normals and occlusion, how strongly the map counts.
    Factor(Channel),
    /// A colour's factor with an alpha, which for the albedo is the material's.
    Tint(Channel),
    /// 1 minus the roughness's factor.
    Smoothness,
    /// The map's scale and offset.
    Transform(Channel),
    /// The cosine and the sine of the map's rotation, and 1 if it lies on the second UVs.
    Turn(Channel),
    /// The least and the most of the roughness map's texels.
    RoughnessRange,
    /// What has less alpha is cut out.
    Cutoff,
    /// 1 if alpha blends the material with what lies behind it.
    Blends,
    /// 1 if its albedo has the light in it already.
    Unlit,
    /// What multiplies the normals of back faces.
    BackSign,
    /// Phong's exponent.
    Shininess,
}

/// The names of a channel's factor, map, transform and turn. The first of each pair is for users' shaders.
fn names(channel: Channel) -> [[&'static str; 2]; 4] {
    macro_rules! names {
        ($public:literal, $own:literal) => {
            names!($public, $own, [concat!("u_", $public), concat!("ndotl_material_", $own)])
        };
        ($public:literal, $own:literal, $factor:expr) => {
            [
                $factor,
                [concat!("u_", $public, "Map"), concat!("ndotl_", $own, "_map")],
                [concat!("u_", $public, "Transform"), concat!("ndotl_", $own, "_transform")],
                [concat!("u_", $public, "Turn"), concat!("ndotl_", $own, "_turn")],
            ]
        };
    }
    match channel {
        Channel::Albedo => names!("albedo", "albedo", ["u_materialColor", "ndotl_material_color"]),
        Channel::Normal => names!("normal", "normal", ["u_normalStrength", "ndotl_normal_strength"]),
        Channel::Roughness => names!("materialRoughness", "roughness"),
        Channel::Metallic => names!("materialMetallic", "metallic"),
        Channel::Occlusion => names!("materialOcclusion", "occlusion"),
        Channel::Alpha => names!("materialAlpha", "alpha"),
        Channel::Specular => names!("materialSpecular", "specular"),
        Channel::Emission => names!("materialEmission", "emission"),
    }
}

/// Each name, with its type and what it is fed.
pub fn rows() -> impl Iterator<Item = (&'static str, &'static str, MaterialUniform)> {
    use MaterialUniform as M;
    let of_channel = |channel: Channel| {
        let factor = (if channel.is_color() { "vec3" } else { "float" }, M::Factor(channel));
        let feeds =
            [factor, ("sampler2D", M::Map(channel)), ("vec4", M::Transform(channel)), ("vec3", M::Turn(channel))];
        names(channel).into_iter().zip(feeds)
    };
    let others = [
        (["u_materialRoughnessRange", "ndotl_roughness_range"], ("vec2", M::RoughnessRange)),
        (["u_materialCutoff", "ndotl_material_cutoff"], ("float", M::Cutoff)),
        (["u_materialBlends", "ndotl_material_blends"], ("float", M::Blends)),
        (["u_materialUnlit", "ndotl_material_unlit"], ("float", M::Unlit)),
        (["u_materialBackSign", "ndotl_back_sign"], ("float", M::BackSign)),
        (["u_materialShininess", "ndotl_material_shininess"], ("float", M::Shininess)),
    ];
    let all = Channel::ALL.into_iter().flat_map(of_channel).chain(others);
    all.flat_map(|(names, (kind, feed))| names.map(|name| (name, kind, feed)))
}

/// The name under which a user's shader gets a channel's map.
pub fn map_name(channel: Channel) -> &'static str {
    names(channel)[1][0]
}
