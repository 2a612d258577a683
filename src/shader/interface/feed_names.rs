//! The names by which `bind.NAME` chooses a feed, and by which `check` and the panel show one.

use super::attributes::Attribute;
use super::bindings::{Authority, Bindings, Feed, InputBinding, Start};
use super::builtin::{self, BuiltinUniform};
use super::material::MaterialUniform;
use super::quantities::{AngleUnit, EyeValue, LightUniform, LightValue, Slot, Space, Transform};
use super::supplied::{self, ShadowMap, SuppliedUniform, Table};
use super::uniform_types::{CUBE_MAP, SHADOW_MAP, Type};
use crate::diagnostic::{Diagnostic, nearest};
use crate::mesh::Channel;
use crate::scene::keys::MOST_LIGHTS;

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

fn row_name(feed: Feed) -> Option<&'static str> {
    ROWS.iter().find(|row| row.feed == feed).map(|row| row.name)
}

fn transform_name(own: Transform) -> String {
    let plain = |from, to| row_name(Feed::Uniform(BuiltinUniform::Transform(Transform::new(from, to))));
    let name = match (own.from, own.to) {
        _ if own.is_transposed => {
            return format!("transposed_{}", transform_name(Transform { is_transposed: false, ..own }));
        }
        _ if let Some(name) = row_name(Feed::Uniform(BuiltinUniform::Transform(own))) => return name.into(),
        (Space::Object, to) if to > Space::Clip => plain(Space::World, to).map(|name| format!("model_{name}")),
        (Space::View, to) if to > Space::Clip => plain(Space::World, to).map(|name| format!("inverse_view_{name}")),
        (from, to) => {
            plain(from, to).map(str::to_owned).or_else(|| plain(to, from).map(|name| format!("inverse_{name}")))
        }
    };
    let name = name.unwrap_or_else(|| format!("{}_to_{}", own.from.name(), own.to.name()));
    if own.is_for_normals { name + "_for_normals" } else { name }
}

/// A shader's own light goes by the first light's names.
pub fn name(feed: Feed) -> String {
    let in_space = |name: Option<&str>, space: Space| match space {
        Space::World => name.unwrap_or_default().to_owned(),
        _ => format!("{}_in_{}", name.unwrap_or_default(), space.name()),
    };
    let Feed::Uniform(own) = feed else { return row_name(feed).unwrap_or_default().into() };
    match builtin::general_form(own) {
        BuiltinUniform::Transform(own) => transform_name(own),
        BuiltinUniform::Eye(value, space) => in_space(row_name(eye("", value, "").feed), space),
        BuiltinUniform::Light(LightUniform { value, space, slot, .. }) => {
            let name = in_space(
                row_name(light("", value, "").feed).or(Some("light_kind")),
                if value.is_spatial() { space } else { Space::World },
            );
            if let Slot::Scene(index @ 1..) = slot {
                name.replacen("light", &format!("light{}", index + 1), 1)
            } else {
                name
            }
        }
        _ => row_name(feed).unwrap_or("built in").into(),
    }
}

/// Every form of a row: in each space, for each light, inverted and transposed.
fn forms(feed: Feed) -> Vec<Feed> {
    let spaces = [Space::World, Space::View, Space::Object];
    let uniforms = match feed {
        Feed::Uniform(BuiltinUniform::Transform(own)) => {
            let starts = if own.to > Space::Clip && own.from == Space::World { &spaces[..] } else { &[own.from] };
            let both = starts.iter().flat_map(|&from| [Transform::new(from, own.to), Transform::new(own.to, from)]);
            let flags = [(false, false), (true, false), (false, true), (true, true)];
            let all = both.flat_map(|own| {
                flags.map(|(is_for_normals, is_transposed)| Transform { is_for_normals, is_transposed, ..own })
            });
            all.map(BuiltinUniform::Transform).collect()
        }
        Feed::Uniform(BuiltinUniform::Eye(value, _)) => spaces.map(|space| BuiltinUniform::Eye(value, space)).into(),
        Feed::Uniform(BuiltinUniform::Light(own)) => {
            let of_light = |index| {
                spaces.map(|space| BuiltinUniform::Light(LightUniform::new(own.value, space, Slot::Scene(index))))
            };
            (0..MOST_LIGHTS as u8).flat_map(of_light).collect()
        }
        _ => Vec::new(),
    };
    [feed].into_iter().chain(uniforms.into_iter().map(Feed::Uniform)).collect()
}

/// The feeds that a menu offers: every row, with points and directions in view space too.
pub fn menu() -> Vec<Feed> {
    let is_usual = |(at, feed): &(usize, Feed)| match feed {
        Feed::Uniform(BuiltinUniform::Transform(own)) => {
            *at == 0
                || !own.is_for_normals && !own.is_transposed && own.from.max(own.to) <= Space::Clip && own.from > own.to
        }
        Feed::Uniform(BuiltinUniform::Eye(_, space)) => *at == 0 || *space == Space::View,
        Feed::Uniform(BuiltinUniform::Light(own)) => {
            *at == 0 || own.value.is_spatial() && own.space == Space::View && own.slot == Slot::Scene(0)
        }
        _ => true,
    };
    let mut feeds: Vec<Feed> = Vec::new();
    for (_, feed) in ROWS.iter().flat_map(|row| forms(row.feed).into_iter().enumerate().filter(is_usual)) {
        feeds.extend((!feeds.contains(&feed)).then_some(feed));
    }
    feeds
}

fn parse(text: &str) -> Result<Feed, Diagnostic> {
    let rows = || ROWS.iter().map(|row| row.feed);
    rows().chain(rows().flat_map(forms)).find(|&feed| name(feed) == text).ok_or_else(|| {
        let error = Diagnostic::error(format!("`{text}` is nothing that ndotl can feed to an input"));
        match nearest(text, ROWS.iter().map(|row| row.name)) {
            Some(near) => error.help(format!("did you mean `{near}`?")),
            None => error.help("`ndotl list` shows what `bind.NAME` takes"),
        }
    })
}

/// Whether a uniform of this type can take the feed.
pub fn fits(feed: Feed, kind: Type) -> bool {
    let Feed::Uniform(own) = feed else { return feed == Feed::Parameter };
    let is_vector =
        |sizes: std::ops::RangeInclusive<usize>| matches!(kind, Type::Vector(_, size) if sizes.contains(&size));
    match own {
        BuiltinUniform::Transform(_) => matches!(kind, Type::Matrix(3 | 4)),
        BuiltinUniform::Material(MaterialUniform::Map(_))
        | BuiltinUniform::Supplied(SuppliedUniform::Shadow(ShadowMap::Depth) | SuppliedUniform::Table(Table::Brdf)) => {
            kind == Type::Sampler2D
        }
        BuiltinUniform::Supplied(SuppliedUniform::Shadow(ShadowMap::Comparison)) => kind == SHADOW_MAP,
        BuiltinUniform::Supplied(SuppliedUniform::Shadow(_) | SuppliedUniform::Table(_)) => kind == CUBE_MAP,
        BuiltinUniform::Resolution | BuiltinUniform::Mouse => is_vector(2..=4),
        BuiltinUniform::Eye(..) | BuiltinUniform::Supplied(SuppliedUniform::Harmonics) => is_vector(3..=4),
        BuiltinUniform::Material(MaterialUniform::Factor(channel)) if channel.is_color() => is_vector(3..=4),
        BuiltinUniform::Light(own)
            if own.value.is_spatial()
                || matches!(own.value, LightValue::Color | LightValue::Power | LightValue::Ambient) =>
        {
            is_vector(3..=4)
        }
        _ => is_vector(1..=1),
    }
}

/// What a scene's `bind` keys say, as names and feeds' names.
pub(in crate::shader) fn bound(keys: &[(String, String)]) -> Result<Bindings, Diagnostic> {
    let mut bindings = Bindings::default();
    for (name, text) in keys {
        let (feed, reason) = (parse(text)?, "the scene sets it".into());
        bindings.insert(InputBinding {
            name: name.clone(),
            feed,
            start: Start::Unknown,
            authority: Authority::Bound,
            reason,
        });
    }
    Ok(bindings)
}
