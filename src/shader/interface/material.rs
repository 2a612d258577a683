//! The uniforms that change from one of a mesh's materials to the next.

use crate::mesh::Channel;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaterialUniform {
    /// Roughness, metalness, occlusion and alpha come as grey images, whatever they were packed in.
    Map(Channel),
    /// For a shader that reads no factor beside a map: a material that has no map gives one texel of its factor.
    MapOrFactor(Channel),
    /// The factor in its file's own colour space, with the material's alpha.
    Written(Channel),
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

/// The names of a channel's factor, map, transform, turn, texture and written factor.
///
/// The first of each pair is for users' shaders. Most have `ndotl` in them, since a shader may have a parameter
/// such as `u_materialShininess`.
fn names(channel: Channel) -> [[&'static str; 2]; 6] {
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
                [concat!("u_", $public, "OrFactor"), concat!("ndotl_", $own, "_or_factor")],
                [concat!("u_", $public, "AsWritten"), concat!("ndotl_", $own, "_as_written")],
            ]
        };
    }
    match channel {
        Channel::Albedo => names!("albedo", "albedo", ["u_materialColor", "ndotl_material_color"]),
        Channel::Normal => names!("normal", "normal", ["u_normalStrength", "ndotl_normal_strength"]),
        Channel::Roughness => names!("ndotlRoughness", "roughness"),
        Channel::Metallic => names!("ndotlMetallic", "metallic"),
        Channel::Occlusion => names!("ndotlOcclusion", "occlusion"),
        Channel::Alpha => names!("ndotlAlpha", "alpha"),
        Channel::Specular => names!("ndotlSpecular", "specular"),
        Channel::Emission => names!("ndotlEmission", "emission"),
    }
}

/// Each name, with its type and what it is fed.
pub fn rows() -> impl Iterator<Item = (&'static str, &'static str, MaterialUniform)> {
    use MaterialUniform as M;
    let of_channel = |channel: Channel| {
        let factor = (if channel.is_color() { "vec3" } else { "float" }, M::Factor(channel));
        let feeds = [
            factor,
            ("sampler2D", M::Map(channel)),
            ("vec4", M::Transform(channel)),
            ("vec3", M::Turn(channel)),
            ("sampler2D", M::MapOrFactor(channel)),
            ("vec4", M::Written(channel)),
        ];
        names(channel).into_iter().zip(feeds)
    };
    let others = [
        (["u_ndotlRoughnessRange", "ndotl_roughness_range"], ("vec2", M::RoughnessRange)),
        (["u_ndotlCutoff", "ndotl_material_cutoff"], ("float", M::Cutoff)),
        (["u_ndotlBlends", "ndotl_material_blends"], ("float", M::Blends)),
        (["u_ndotlUnlit", "ndotl_material_unlit"], ("float", M::Unlit)),
        (["u_ndotlBackSign", "ndotl_back_sign"], ("float", M::BackSign)),
        (["u_ndotlShininess", "ndotl_material_shininess"], ("float", M::Shininess)),
    ];
    let all = Channel::ALL.into_iter().flat_map(of_channel).chain(others);
    all.flat_map(|(names, (kind, feed))| names.map(|name| (name, kind, feed)))
}

/// The name under which a user's shader gets a channel's map.
pub fn map_name(channel: Channel) -> &'static str {
    names(channel)[1][0]
}
