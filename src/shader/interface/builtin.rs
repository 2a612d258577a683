//! The uniforms that the host feeds, by name: one table for every dialect.

use std::sync::LazyLock;

use super::forward::{self, ForwardUniform};
use super::material::{self, MaterialUniform};
use super::supplied::{self, SuppliedUniform, TableUniform};
use super::traced::{self, TracedUniform};

/// A value that the host feeds to a uniform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltinUniform {
    Time,
    TimeStep,
    FrameRate,
    Frame,
    Date,
    One,
    Resolution,
    Mouse,
    Drag,
    Camera,
    CameraDistance,
    Near,
    Far,
    /// The first light's; a directional one stands far away.
    LightPosition,
    /// The same, but near for a shader that dims light with distance.
    LampPosition,
    /// The way that the light goes.
    LightTravel,
    LightColor,
    LightIntensity,
    LightFalloff,
    /// The colour times the intensity.
    LightPower,
    LightVectors,
    LightColors,
    Ambient,
    Model,
    View,
    Projection,
    ModelView,
    ViewProjection,
    ModelViewProjection,
    InverseView,
    InverseProjection,
    WorldNormalMatrix,
    ViewNormalMatrix,
    Handedness,
    Radius,
    Exposure,
    Paint,
    ColorScale,
    LineColor,
    LineWidth,
    /// From the view's clip space to that of the tile being drawn.
    TileTransform,
    /// From the tile's pixels to the view's.
    PixelTransform,
    /// The pixel of the target at which the tile starts.
    TileOrigin,
    /// The samples that the resolve pass reads.
    ShadedSamples,
    Background,
    /// A loop's length that the compiler cannot know.
    Two,
    Material(MaterialUniform),
    Traced(TracedUniform),
    Forward(ForwardUniform),
    Supplied(SuppliedUniform),
    Table(TableUniform),
    FirstWatch,
    WatchRange,
    TableLight,
    TableSize,
}

/// For a sampler whose type depends on the number of samples.
const ANY_TYPE: &str = "";

/// Fed in every dialect: glslViewer's names, Shadertoy's, old GLSL's and the stage files' own.
const EVERYWHERE: &[(&str, &str, BuiltinUniform)] = &[
    ("u_time", "float", BuiltinUniform::Time),
    ("u_delta", "float", BuiltinUniform::TimeStep),
    ("u_frame", "int", BuiltinUniform::Frame),
    ("u_date", "vec4", BuiltinUniform::Date),
    ("u_pixelDensity", "float", BuiltinUniform::One),
    ("u_resolution", "vec2", BuiltinUniform::Resolution),
    ("u_mouse", "vec2", BuiltinUniform::Mouse),
    ("u_camera", "vec3", BuiltinUniform::Camera),
    ("u_cameraDistance", "float", BuiltinUniform::CameraDistance),
    ("u_cameraNearClip", "float", BuiltinUniform::Near),
    ("u_cameraFarClip", "float", BuiltinUniform::Far),
    ("u_light", "vec3", BuiltinUniform::LightPosition),
    ("u_lightColor", "vec3", BuiltinUniform::LightColor),
    ("u_lightIntensity", "float", BuiltinUniform::LightIntensity),
    ("u_lightFalloff", "float", BuiltinUniform::LightFalloff),
    ("u_modelMatrix", "mat4", BuiltinUniform::Model),
    ("u_viewMatrix", "mat4", BuiltinUniform::View),
    ("u_projectionMatrix", "mat4", BuiltinUniform::Projection),
    ("u_modelViewProjectionMatrix", "mat4", BuiltinUniform::ModelViewProjection),
    ("u_inverseViewMatrix", "mat4", BuiltinUniform::InverseView),
    ("u_inverseProjectionMatrix", "mat4", BuiltinUniform::InverseProjection),
    ("u_normalMatrix", "mat3", BuiltinUniform::ViewNormalMatrix),
    ("iResolution", "vec3", BuiltinUniform::Resolution),
    ("iResolution", "vec2", BuiltinUniform::Resolution),
    ("iTime", "float", BuiltinUniform::Time),
    ("iChannelTime", "float", BuiltinUniform::Time),
    ("iTimeDelta", "float", BuiltinUniform::TimeStep),
    ("iFrameRate", "float", BuiltinUniform::FrameRate),
    ("iFrame", "int", BuiltinUniform::Frame),
    ("iMouse", "vec4", BuiltinUniform::Drag),
    ("iDate", "vec4", BuiltinUniform::Date),
    ("gl_ModelViewMatrix", "mat4", BuiltinUniform::ModelView),
    ("gl_ProjectionMatrix", "mat4", BuiltinUniform::Projection),
    ("gl_ModelViewProjectionMatrix", "mat4", BuiltinUniform::ModelViewProjection),
    ("gl_NormalMatrix", "mat3", BuiltinUniform::ViewNormalMatrix),
    ("ndotl_camera", "vec3", BuiltinUniform::Camera),
    ("ndotl_ambient", "vec3", BuiltinUniform::Ambient),
    ("ndotl_light_vector", "vec4", BuiltinUniform::LightVectors),
    ("ndotl_light_color", "vec4", BuiltinUniform::LightColors),
    ("ndotl_model", "mat4", BuiltinUniform::Model),
    ("ndotl_model_to_clip", "mat4", BuiltinUniform::ModelViewProjection),
    ("ndotl_world_to_clip", "mat4", BuiltinUniform::ViewProjection),
    ("ndotl_normal_matrix", "mat3", BuiltinUniform::WorldNormalMatrix),
    ("ndotl_view", "mat4", BuiltinUniform::View),
    ("ndotl_view_to_world", "mat4", BuiltinUniform::InverseView),
    ("ndotl_projection", "mat4", BuiltinUniform::Projection),
    ("ndotl_resolution", "vec2", BuiltinUniform::Resolution),
    ("ndotl_time", "float", BuiltinUniform::Time),
    ("ndotl_near", "float", BuiltinUniform::Near),
    ("ndotl_far", "float", BuiltinUniform::Far),
    ("ndotl_handedness", "float", BuiltinUniform::Handedness),
    ("ndotl_radius", "float", BuiltinUniform::Radius),
    ("ndotl_exposure", "float", BuiltinUniform::Exposure),
    ("ndotl_shaded", ANY_TYPE, BuiltinUniform::ShadedSamples),
    ("ndotl_paint", "vec3", BuiltinUniform::Paint),
    ("ndotl_color_scale", "sampler2D", BuiltinUniform::ColorScale),
    ("ndotl_line_color", "vec3", BuiltinUniform::LineColor),
    ("ndotl_line_width", "float", BuiltinUniform::LineWidth),
    ("ndotl_piece", "vec4", BuiltinUniform::TileTransform),
    ("ndotl_pixel", "vec4", BuiltinUniform::PixelTransform),
    ("ndotl_origin", "ivec2", BuiltinUniform::TileOrigin),
    ("ndotl_background", "vec4", BuiltinUniform::Background),
    ("ndotl_two", "int", BuiltinUniform::Two),
    ("ndotl_first_watch", "int", BuiltinUniform::FirstWatch),
    ("ndotl_watch_range", "vec2", BuiltinUniform::WatchRange),
    ("ndotl_table_light", "vec3", BuiltinUniform::TableLight),
    ("ndotl_table_size", "vec2", BuiltinUniform::TableSize),
];

/// Fed to plain shaders only. In a lighting model, these names are free for parameters.
const IN_PLAIN_SHADERS: &[(&str, &str, BuiltinUniform)] = &[
    ("model", "mat4", BuiltinUniform::Model),
    ("view", "mat4", BuiltinUniform::View),
    ("projection", "mat4", BuiltinUniform::Projection),
    ("viewPos", "vec3", BuiltinUniform::Camera),
    ("camPos", "vec3", BuiltinUniform::Camera),
    ("cameraPos", "vec3", BuiltinUniform::Camera),
    ("lightPos", "vec3", BuiltinUniform::LampPosition),
    ("light.position", "vec3", BuiltinUniform::LampPosition),
    ("light.direction", "vec3", BuiltinUniform::LightTravel),
    ("lightColor", "vec3", BuiltinUniform::LightPower),
];

fn everywhere() -> impl Iterator<Item = &'static (&'static str, &'static str, BuiltinUniform)> {
    static MATERIAL: LazyLock<Vec<(&str, &str, BuiltinUniform)>> = LazyLock::new(|| {
        material::rows().map(|(name, kind, own)| (name, kind, BuiltinUniform::Material(own))).collect()
    });
    EVERYWHERE.iter().chain(&*MATERIAL)
}

/// `name` is as the user spells it, and `kind` a GLSL type. An array's elements share a row.
pub fn find(name: &str, kind: &str, is_plain: bool) -> Option<BuiltinUniform> {
    let name = name.strip_suffix(']').and_then(|name| name.rsplit_once('[')).map_or(name, |(array, _)| array);
    let mut rows = everywhere().chain(if is_plain { IN_PLAIN_SHADERS } else { &[] });
    rows.find(|row| row.0 == name && (row.1 == kind || row.1 == ANY_TYPE))
        .map(|row| row.2)
        .or_else(|| traced::find(name).map(BuiltinUniform::Traced))
        .or_else(|| forward::find(name).map(BuiltinUniform::Forward))
        .or_else(|| {
            supplied::find(name, kind).filter(|_| is_plain || name.starts_with("ndotl_")).map(BuiltinUniform::Supplied)
        })
        .or_else(|| supplied::find_table_uniform(name).map(BuiltinUniform::Table))
}

/// The type in which a uniform of this name is fed in every dialect.
pub fn fed_type(name: &str) -> Option<&'static str> {
    everywhere().find(|row| row.0 == name).map(|row| row.1)
}

/// The name by which a user's shader gets what a stage file gets as `name`.
pub fn public_name(name: &str) -> Option<&'static str> {
    let feed = everywhere().find(|row| row.0 == name)?.2;
    everywhere().find(|row| row.2 == feed && row.0.starts_with("u_")).map(|row| row.0)
}
