//! The uniforms of what an engine would draw for a shader beforehand: shadow maps, and tables of the environment.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SuppliedUniform {
    Shadow(ShadowMap),
    /// To the clip space of the first light's shadow map or, if it is biased, to that map's own 0 to 1.
    LightMatrix {
        from: Origin,
        is_biased: bool,
    },
    LightView,
    LightProjection,
    /// The distance from the light that is 1 in [`ShadowMap::Cube`].
    ShadowFar,
    Table(Table),
    /// Nine coefficients, in glslViewer's signs and scale.
    Harmonics,
    /// The constant by which glslViewer's default exposure dims an environment.
    IblLuminance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShadowMap {
    /// A `sampler2D` of depths.
    Depth,
    /// A `sampler2DShadow`.
    Comparison,
    /// A `samplerCube` of distances from the light.
    Cube,
}

/// The space that a matrix starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Object,
    World,
    View,
}

/// All but the last are cube maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Table {
    /// The environment as light.
    Radiance,
    /// The same as a screen shows it, for a shader that does not encode its result.
    Picture,
    /// The light without its suns, from which [`Self::Prefiltered`] is made.
    Sky,
    /// What a white matte surface reflects, by its normal.
    Irradiance,
    /// Blurred by GGX. Levels 0 to 4 have a roughness of 0 to 1.
    Prefiltered,
    /// The split sum's scale and bias of F0, by N·V and roughness.
    Brdf,
}

/// What `glsl/stages/table.frag` is given. Each is described there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableUniform {
    Face,
    Level,
    Source,
    SunVector,
    SunPower,
}

pub fn find_table_uniform(name: &str) -> Option<TableUniform> {
    Some(match name.strip_prefix("ndotl_")? {
        "face" => TableUniform::Face,
        "level" => TableUniform::Level,
        "table_source" => TableUniform::Source,
        "sun_vector" => TableUniform::SunVector,
        "sun_power" => TableUniform::SunPower,
        _ => return None,
    })
}

/// glslViewer's names, and those of the stage files.
pub fn find(name: &str, kind: &str) -> Option<SuppliedUniform> {
    Some(match (name, kind) {
        ("u_lightShadowMap", "sampler2D") => SuppliedUniform::Shadow(ShadowMap::Depth),
        ("u_lightMatrix" | "ndotl_light_matrix", "mat4") => {
            SuppliedUniform::LightMatrix { from: Origin::World, is_biased: true }
        }
        ("ndotl_shadow_far", _) => SuppliedUniform::ShadowFar,
        ("u_cubeMap", "cube map") => SuppliedUniform::Table(Table::Radiance),
        ("ndotl_skybox", _) => SuppliedUniform::Table(Table::Picture),
        ("u_SH", "vec3") => SuppliedUniform::Harmonics,
        ("u_iblLuminance", "float") => SuppliedUniform::IblLuminance,
        _ => return None,
    })
}
