//! What is settled before any guess: the names that the manual lists, and the scene's `bind` keys.

use super::context::Context;
use crate::shader::flow::{Input, Origin};
use crate::shader::interface::attributes;
use crate::shader::interface::bindings::{Authority, Bindings, Feed, Start};
use crate::shader::interface::builtin::{self, BuiltinUniform};
use crate::shader::interface::quantities::{AngleUnit, LightUniform, LightValue, Slot, Space, Transform};
use crate::shader::interface::uniform_types::CUBE_MAP;
use crate::shader::syntax::types::Numeric;

/// As the driver's types are called.
fn type_name(input: &Input) -> String {
    match input.sampler.as_deref() {
        Some("samplerCube") => CUBE_MAP.name(),
        Some(other) => other.to_owned(),
        None => Numeric { scalar: input.scalar, columns: input.shape.columns, rows: input.shape.rows }.name(),
    }
}

/// The fixed-function state and three.js's names, which a shader uses without declaring them.
fn undeclared(name: &str) -> Option<BuiltinUniform> {
    let light = |value| BuiltinUniform::Light(LightUniform::new(value, Space::View, Slot::Scene(0)));
    let inverse =
        |from, to, is_transposed| BuiltinUniform::Transform(Transform { is_transposed, ..Transform::new(to, from) });
    Some(match name {
        "modelMatrix" => BuiltinUniform::Model,
        "viewMatrix" => BuiltinUniform::View,
        "modelViewMatrix" => BuiltinUniform::ModelView,
        "projectionMatrix" => BuiltinUniform::Projection,
        "normalMatrix" => BuiltinUniform::ViewNormalMatrix,
        "cameraPosition" => BuiltinUniform::Camera,
        "isOrthographic" => builtin::number(0.0),
        "gl_ModelViewMatrixInverse" => inverse(Space::Object, Space::View, false),
        "gl_ModelViewMatrixInverseTranspose" => inverse(Space::Object, Space::View, true),
        "gl_ModelViewMatrixTranspose" => inverse(Space::View, Space::Object, true),
        "gl_ProjectionMatrixInverse" => inverse(Space::View, Space::Clip, false),
        "gl_ModelViewProjectionMatrixInverse" => inverse(Space::Object, Space::Clip, false),
        "gl_LightModel.ambient" => light(LightValue::Ambient),
        _ => match name.strip_prefix("gl_LightSource.")? {
            "position" => light(LightValue::Vector),
            "halfVector" => light(LightValue::Half),
            "diffuse" | "specular" => light(LightValue::Power),
            "ambient" => light(LightValue::Ambient),
            "spotDirection" => light(LightValue::Axis),
            "spotCutoff" => light(LightValue::OuterCone(AngleUnit::Degrees)),
            "spotCosCutoff" => light(LightValue::OuterCone(AngleUnit::Cosine)),
            "constantAttenuation" => BuiltinUniform::One,
            "quadraticAttenuation" => light(LightValue::Falloff),
            _ => builtin::number(0.0),
        },
    })
}

/// The fixed-function material and fog are parameters.
fn first_value(name: &str) -> Start {
    match name.split_once('.').unwrap_or_default() {
        ("gl_Fog", "color") | (_, "specular") => Start::Color(0.5),
        (_, "ambient" | "diffuse") => Start::Color(0.7),
        (_, "emission") => Start::Color(0.0),
        (_, "shininess") => Start::Numbers(vec![32.0]),
        (_, "start") => Start::Numbers(vec![50.0]),
        (_, "end") => Start::Numbers(vec![100.0]),
        (_, "scale") => Start::Numbers(vec![0.02]),
        _ => Start::Numbers(vec![0.0]),
    }
}

fn listed(input: &Input) -> Option<Feed> {
    match input.origin {
        Origin::Uniform
            if input.is_stand_in
                && let Some(own) = undeclared(&input.name) =>
        {
            Some(Feed::Uniform(own))
        }
        Origin::Uniform => builtin::find(&input.name, &type_name(input), true).map(Feed::Uniform),
        Origin::Varying if !input.name.starts_with("v_") => None,
        _ => attributes::attribute(&input.name).filter(|_| !input.shape.is_matrix()).map(Feed::Attribute),
    }
}

pub fn settle(context: &mut Context, bound: &Bindings) {
    for (id, input) in context.inputs() {
        if let Some((own, _)) = bound.find(&input.name).filter(|_| input.origin != Origin::Varying) {
            context.decide(id, own.feed, Authority::Bound, own.reason.clone());
        } else if let Some(feed) = listed(input) {
            context.decide(id, feed, Authority::Listed, "the manual lists this name");
        } else if input.is_stand_in && input.origin == Origin::Uniform {
            context.decide(id, Feed::Parameter, Authority::Listed, "the manual lists this name");
            context.start(id, first_value(&input.name), "");
        }
    }
}
