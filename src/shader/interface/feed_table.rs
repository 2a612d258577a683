//! Every feed that `bind.NAME` can name in its plain form, as `ndotl list` shows them.

use super::attributes::Attribute;
use super::bindings::Feed;
use super::builtin::BuiltinUniform;
use super::material::MaterialUniform;
use super::quantities::{AngleUnit, EyeValue, LightUniform, LightValue, Slot, Space, Transform};
use super::supplied::{self, SuppliedUniform, Table};
use crate::mesh::Channel;

pub struct Row {
    pub name: &'static str,
    pub feed: Feed,
    pub help: &'static str,
}

const fn uniform(name: &'static str, own: BuiltinUniform, help: &'static str) -> Row {
    Row { name, feed: Feed::Uniform(own), help }
}

const fn matrix(name: &'static str, from: Space, to: Space, help: &'static str) -> Row {
    uniform(name, BuiltinUniform::Transform(Transform::new(from, to)), help)
}

const fn normal_matrix(name: &'static str, to: Space, help: &'static str) -> Row {
    uniform(
        name,
        BuiltinUniform::Transform(Transform { is_for_normals: true, ..Transform::new(Space::Object, to) }),
        help,
    )
}

const fn eye(name: &'static str, value: EyeValue, help: &'static str) -> Row {
    uniform(name, BuiltinUniform::Eye(value, Space::World), help)
}

const fn light(name: &'static str, value: LightValue, help: &'static str) -> Row {
    uniform(name, BuiltinUniform::Light(LightUniform::new(value, Space::World, Slot::Scene(0))), help)
}

const fn supplied(name: &'static str, own: SuppliedUniform, help: &'static str) -> Row {
    uniform(name, BuiltinUniform::Supplied(own), help)
}

const fn material(name: &'static str, own: MaterialUniform, help: &'static str) -> Row {
    uniform(name, BuiltinUniform::Material(own), help)
}

const fn attribute(name: &'static str, own: Attribute, help: &'static str) -> Row {
    Row { name, feed: Feed::Attribute(own), help }
}

pub static ROWS: &[Row] = {
    use {AngleUnit::*, LightValue as L, MaterialUniform::*, Space::*};
    &[
        Row { name: "none", feed: Feed::Parameter, help: "Nothing: it is a parameter" },
        matrix("model", Object, World, "Matrices. inverse_ and transposed_ may stand before any"),
        matrix("view", World, View, ""),
        matrix("projection", View, Clip, ""),
        matrix("model_view", Object, View, ""),
        matrix("view_projection", World, Clip, ""),
        matrix("model_view_projection", Object, Clip, ""),
        normal_matrix("normal_matrix", View, "For normals, to view space"),
        normal_matrix("world_normal_matrix", World, "For normals, to world space"),
        matrix(
            "light_matrix",
            World,
            LightClip,
            "To the first light's clip space. model_ or inverse_view_ may stand before it",
        ),
        matrix("shadow_matrix", World, ShadowMap, "The same, from 0 to 1"),
        matrix("light_view", World, LightView, "The light_matrix of a shader that applies `projection` after it"),
        matrix("shadow_bias", LightClip, ShadowMap, "From light_matrix to shadow_matrix"),
        eye(
            "camera_position",
            EyeValue::Position,
            "In world space. _in_view or _in_object may follow any point or direction",
        ),
        eye("camera_target", EyeValue::Target, ""),
        eye("camera_forward", EyeValue::Forward, "The way that the camera looks"),
        eye("camera_backward", EyeValue::Backward, "The opposite"),
        light("light_position", L::Position, "light2_ to light8_ are the other lights; an array takes them in turn"),
        light("light_vector", L::Vector, "A position with w = 1, or a direction with w = 0"),
        light("light_travel_vector", L::TravelVector, "The same, with the way that the light travels for a direction"),
        light("light_direction", L::Direction, "Towards the light"),
        light("light_travel", L::Travel, "From the light"),
        light("light_target", L::Target, "A point that it shines at"),
        light("light_half", L::Half, "Halfway between the light and the camera"),
        light("light_axis", L::Axis, "The way that a spot light points"),
        light("light_axis_back", L::AxisBack, "The opposite"),
        light("light_inner_cosine", L::InnerCone(Cosine), "From the axis to where a spot light starts to fade"),
        light("light_inner_radians", L::InnerCone(Radians), ""),
        light("light_inner_degrees", L::InnerCone(Degrees), ""),
        light("light_outer_cosine", L::OuterCone(Cosine), "From the axis to where it is gone"),
        light("light_outer_radians", L::OuterCone(Radians), ""),
        light("light_outer_degrees", L::OuterCone(Degrees), ""),
        light("light_color", L::Color, ""),
        light("light_intensity", L::Intensity, ""),
        light("light_power", L::Power, "The colour times the intensity"),
        light("light_falloff", L::Falloff, "What multiplies the square of the distance"),
        light("light_range", L::Range, "Where the falloff leaves a hundredth; 0 if there is none"),
        light("light_on", L::IsOn, "1, or 0 if the scene has no such light"),
        light("light_count", L::Count, ""),
        light("ambient", L::Ambient, "scene.ambient"),
        uniform("time", BuiltinUniform::Time, "scene.time"),
        uniform("resolution", BuiltinUniform::Resolution, "In pixels"),
        uniform("mouse", BuiltinUniform::Mouse, ""),
        uniform("near", BuiltinUniform::Near, "The camera's clipping planes"),
        uniform("far", BuiltinUniform::Far, ""),
        material("material_color", Factor(Channel::Albedo), "Of each of the mesh's materials"),
        material("material_specular", Factor(Channel::Specular), ""),
        material("material_emission", Factor(Channel::Emission), ""),
        material("material_roughness", Factor(Channel::Roughness), ""),
        material("material_metallic", Factor(Channel::Metallic), ""),
        material("material_shininess", Shininess, ""),
        material("albedo_map", Map(Channel::Albedo), ""),
        material("normal_map", Map(Channel::Normal), ""),
        material("roughness_map", Map(Channel::Roughness), ""),
        material("metallic_map", Map(Channel::Metallic), ""),
        material("occlusion_map", Map(Channel::Occlusion), ""),
        material("specular_map", Map(Channel::Specular), ""),
        material("emission_map", Map(Channel::Emission), ""),
        material("alpha_map", Map(Channel::Alpha), ""),
        supplied(
            "shadow_map",
            SuppliedUniform::Shadow(supplied::ShadowMap::Depth),
            "The first light's, for a sampler2D",
        ),
        supplied(
            "shadow_comparison",
            SuppliedUniform::Shadow(supplied::ShadowMap::Comparison),
            "For a sampler2DShadow",
        ),
        supplied(
            "shadow_cube",
            SuppliedUniform::Shadow(supplied::ShadowMap::Cube),
            "Distances over shadow_far, for a samplerCube",
        ),
        supplied("shadow_far", SuppliedUniform::ShadowFar, ""),
        supplied("environment", SuppliedUniform::Table(Table::Radiance), "A cube map of linear light"),
        supplied("environment_picture", SuppliedUniform::Table(Table::Picture), "The same, as a screen shows it"),
        supplied("irradiance_map", SuppliedUniform::Table(Table::Irradiance), ""),
        supplied(
            "prefiltered_map",
            SuppliedUniform::Table(Table::Prefiltered),
            "Levels 0 to 4 have a roughness of 0 to 1",
        ),
        supplied("brdf_table", SuppliedUniform::Table(Table::Brdf), "The split sum, by N.V and roughness"),
        supplied("harmonics", SuppliedUniform::Harmonics, "Nine coefficients, as glslViewer has them"),
        attribute("position", Attribute::Position, "Vertex attributes"),
        attribute("normal", Attribute::Normal, ""),
        attribute("uv", Attribute::Uv, ""),
        attribute("uv2", Attribute::SecondUv, ""),
        attribute("color", Attribute::Color, ""),
        attribute("tangent", Attribute::Tangent, ""),
        attribute("bitangent", Attribute::Bitangent, ""),
    ]
};
