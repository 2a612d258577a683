//! The vertex attributes that a mesh has, and the names by which shaders ask for them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attribute {
    Position,
    Normal,
    Uv,
    Color,
    Tangent,
    Bitangent,
    /// The normal with w = 0, so that a matrix does not move it as it would a point.
    PaddedNormal,
    /// The first UVs, on a mesh that has no others.
    SecondUv,
}

const ATTRIBUTES: [(&str, Attribute); 5] = [
    ("gl_Vertex", Attribute::Position),
    ("gl_Normal", Attribute::Normal),
    ("gl_MultiTexCoord0", Attribute::Uv),
    ("gl_MultiTexCoord1", Attribute::SecondUv),
    ("gl_Color", Attribute::Color),
];

/// Knows `a_position`, `aPos`, `in_Normal`, `vertexColor` and their like.
pub fn attribute(name: &str) -> Option<Attribute> {
    let plain = name.trim_start_matches("ndotl_").to_lowercase().replace('_', "");
    let stems = ["", "a", "in", "vertex", "attr", "v"].into_iter().filter_map(|prefix| plain.strip_prefix(prefix));
    let by_stem = stems.filter_map(|stem| {
        Some(match stem {
            "position" | "pos" | "vertex" | "vertexposition" => Attribute::Position,
            "normal" | "vertexnormal" => Attribute::Normal,
            "texcoord" | "texcoords" | "texcoord0" | "texturecoord" | "uv" => Attribute::Uv,
            "texcoord1" | "uv1" => Attribute::SecondUv,
            "color" | "colour" | "vertexcolor" => Attribute::Color,
            "tangent" => Attribute::Tangent,
            "bitangent" => Attribute::Bitangent,
            _ => return None,
        })
    });
    ATTRIBUTES.iter().filter(|(own, _)| *own == name).map(|(_, attribute)| *attribute).chain(by_stem).next()
}

/// The courses' locations. A mesh with no normals has its UVs at 1.
pub fn attribute_at(location: u32, components: u8) -> Option<Attribute> {
    match (location, components) {
        (0, _) => Some(Attribute::Position),
        (1, 2) | (2, _) => Some(Attribute::Uv),
        (1, _) => Some(Attribute::Normal),
        _ => None,
    }
}

/// glslViewer's macros for what a mesh has. Each one's value is its varying's name.
pub fn mesh_defines(has_uvs: bool, has_colors: bool) -> impl Iterator<Item = (String, String)> {
    let rows = [
        ("NORMAL", "v_normal", true),
        ("TEXCOORD", "v_texcoord", has_uvs),
        ("TANGENT", "v_tangent", has_uvs),
        ("COLOR", "v_color", has_colors),
    ];
    rows.into_iter().filter(|row| row.2).map(|(name, varying, _)| (format!("MODEL_VERTEX_{name}"), varying.to_owned()))
}
