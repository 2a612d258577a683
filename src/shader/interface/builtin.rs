//! The uniforms that the host feeds, by name: one table for every dialect.

use std::sync::LazyLock;

use super::forward::{self, ForwardUniform};
use super::material::{self, MaterialUniform};
use super::quantities::{EyeValue, LightUniform, LightValue, Slot, Space, Transform};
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
    /// The bits of an `f32`.
    Number(u32),
    FieldOfView,
    HasUvs,
    Transform(Transform),
    Eye(EyeValue, Space),
    Light(LightUniform),
    Resolution,
    Mouse,
    Drag,
    Camera,
    CameraDistance,
    Near,
    Far,
    /// The first light's; a directional one stands far away.
    LightPosition,
    LightColor,
    LightIntensity,
    LightFalloff,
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

const EYE: BuiltinUniform = BuiltinUniform::Eye(EyeValue::Position, Space::World);

pub const fn number(value: f32) -> BuiltinUniform {
    BuiltinUniform::Number(value.to_bits())
}

pub const fn first_light(value: LightValue) -> BuiltinUniform {
    BuiltinUniform::Light(LightUniform::new(value, Space::World, Slot::Scene(0)))
}

/// A matrix, the eye or a light's value, in the form that names its spaces.
pub fn general_form(builtin: BuiltinUniform) -> BuiltinUniform {
    use {BuiltinUniform as B, Space::*};
    let (from, to) = match builtin {
        B::Model | B::WorldNormalMatrix => (Object, World),
        B::View => (World, View),
        B::Projection => (View, Clip),
        B::ModelView | B::ViewNormalMatrix => (Object, View),
        B::ViewProjection => (World, Clip),
        B::ModelViewProjection => (Object, Clip),
        B::InverseView => (View, World),
        B::InverseProjection => (Clip, View),
        B::Supplied(SuppliedUniform::LightMatrix { .. }) => (World, ShadowMap),
        B::Camera => return EYE,
        B::LightPosition => return first_light(LightValue::Position),
        B::LightColor => return first_light(LightValue::Color),
        B::LightIntensity => return first_light(LightValue::Intensity),
        B::LightFalloff => return first_light(LightValue::Falloff),
        other => return other,
    };
    let is_for_normals = matches!(builtin, B::WorldNormalMatrix | B::ViewNormalMatrix);
    B::Transform(Transform { is_for_normals, ..Transform::new(from, to) })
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
    ("ndotl_has_uvs", "float", BuiltinUniform::HasUvs),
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
    ("viewPos", "vec3", EYE),
    ("camPos", "vec3", EYE),
    ("cameraPos", "vec3", EYE),
    ("lightPos", "vec3", first_light(LightValue::Position)),
    ("light.position", "vec3", first_light(LightValue::Position)),
    ("light.direction", "vec3", first_light(LightValue::Travel)),
    ("lightColor", "vec3", first_light(LightValue::Power)),
    ("u_cameraTarget", "vec3", BuiltinUniform::Eye(EyeValue::Target, Space::World)),
    ("u_cameraFov", "float", BuiltinUniform::FieldOfView),
    ("u_area", "float", BuiltinUniform::Radius),
    // glslViewer's default camera: f/16 for 1/125 s at ISO 100.
    ("u_cameraExposure", "float", number(2.604_17e-5)),
    ("u_cameraEv100", "float", number(14.9658)),
    ("u_cameraAperture", "float", number(16.0)),
    ("u_cameraShutterSpeed", "float", number(0.008)),
    ("u_cameraSensitivity", "float", number(100.0)),
    // The mesh's position, which no key moves from the origin.
    ("u_model", "vec3", number(0.0)),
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
