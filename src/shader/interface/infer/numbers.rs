//! First values for exponents, offsets and weights, and feeds by name for the inputs whose use says nothing.

use super::context::{Context, InputSet, members, only};
use super::cosines::{Cosines, Kind};
use super::lights::{EYE_WORDS, LIGHT_WORDS, Lights, light_uniform};
use crate::shader::flow::{InputId, NodeId, Op, Origin, Shape};
use crate::shader::interface::attributes::Attribute;
use crate::shader::interface::bindings::Start;
use crate::shader::interface::builtin::BuiltinUniform;
use crate::shader::interface::default_values::named_number;
use crate::shader::interface::quantities::{EyeValue, LightUniform, LightValue, Slot, Space};
use crate::shader::interface::supplied::SuppliedUniform;
use crate::shader::source::symbol::Symbol;

/// Tests that are looked at in the condition for `discard`.
const MOST_TESTS: usize = 64;

/// The open number in an exponent, the constant that it is multiplied by, and whether it is the reciprocal.
fn exponent(context: &Context, node: NodeId, depth: u32) -> Option<(InputId, f64, bool)> {
    let graph = context.graph;
    let of = |own| exponent(context, own, depth.checked_sub(1)?);
    match graph.parts(node) {
        (Op::Input(_), _) => {
            context.open_at(node).filter(|&id| context.input(id).shape == Shape::SCALAR).map(|id| (id, 1.0, false))
        }
        (Op::Divide, &[a, b]) if graph.number(a).is_some() => of(b).map(|own| (own.0, own.1, true)),
        (Op::Multiply, &[a, b]) => {
            let (factor, rest) = graph.number(a).map(|own| (own, b)).or(graph.number(b).map(|own| (own, a)))?;
            of(rest).map(|own| (own.0, own.1 * factor, own.2))
        }
        (Op::Max | Op::Add | Op::Clamp, operands) => operands.iter().find_map(|&own| of(own)),
        _ => None,
    }
}

pub fn start_exponents(context: &mut Context, cosines: &Cosines) {
    let graph = context.graph;
    let (highlights, cones) = (cosines.set(Kind::Highlight, |_| true), cosines.set(Kind::Between, |_| true));
    for id in context.live.clone() {
        if let (Op::Divide, &[angle, width]) = graph.parts(id)
            && graph[angle].op == Op::Acos
            && cosines.depends[angle] & highlights != 0
            && let Some(width) = context.open_at(width)
        {
            context.start_at(width, 0.2, "it is a highlight's width, in radians");
        }
        let (Op::Pow, &[base, power]) = graph.parts(id) else { continue };
        let Some((input, factor, is_reciprocal)) = exponent(context, power, 4) else { continue };
        let (number, reason) = match cosines.depends[base] {
            _ if graph[base].shape.is_spatial() && (is_reciprocal || context.words[input].has("gamma")) => {
                (2.2, "the colour is raised to it")
            }
            _ if graph[base].shape.is_spatial() => continue,
            own if own & highlights != 0 => (
                if is_reciprocal {
                    1.0 / 32.0
                } else if factor > 8.0 {
                    32.0 / factor
                } else {
                    32.0
                },
                "it is a highlight's exponent",
            ),
            own if own & cones != 0 => (2.0, "it is a cone's exponent"),
            0 => continue,
            _ => (named_number(&context.input(input).name).unwrap_or(2.0), "it is a cosine's exponent"),
        };
        context.start_at(input, number, reason);
    }
}

/// A limit in a test that discards starts where the test never holds.
pub fn keep_pixels(context: &mut Context) {
    let graph = context.graph;
    let mut open = Vec::from_iter(graph.discarded);
    for _ in 0..MOST_TESTS {
        let Some(id) = open.pop() else { return };
        match graph.parts(id) {
            (Op::Choice, &[test, yes, no]) => {
                open.extend([yes, no].into_iter().chain((graph.number(no) != Some(1.0)).then_some(test)))
            }
            (Op::Or | Op::And, operands) => open.extend(operands),
            (
                Op::Compare(operator @ (Symbol::LESS | Symbol::LESS_EQUAL | Symbol::GREATER | Symbol::GREATER_EQUAL)),
                &[a, b],
            ) => {
                let [low, high] = if matches!(operator, Symbol::LESS | Symbol::LESS_EQUAL) { [a, b] } else { [b, a] };
                for (id, number) in [(low, 1.0), (high, 0.0)]
                    .into_iter()
                    .filter_map(|(side, number)| Some((context.open_at(side)?, number)))
                    .collect::<Vec<_>>()
                {
                    if !context.words[id].has("alpha") {
                        context.start_at(id, number, "at this value, it discards nothing");
                    }
                }
            }
            _ => {}
        }
    }
}

/// Colours that a cosine blends or picks between must differ, or the light would not show.
pub fn start_shades(context: &mut Context, cosines: &Cosines) {
    let (graph, mut shade) = (context.graph, 0.9);
    cosines.bends.iter().for_each(|&id| context.start(id, Start::Numbers(vec![0.0; 4]), "it is added to the normal"));
    for id in context.live.clone().into_iter().rev().filter(|&id| graph[id].shape.is_spatial()) {
        let (weight, shades) = match graph.parts(id) {
            (Op::Mix, &[dark, light, weight]) => (weight, [light, dark]),
            (Op::Choice, &[test, yes, no])
                if matches!(graph[test].op, Op::Compare(Symbol::LESS | Symbol::LESS_EQUAL)) =>
            {
                (test, [no, yes])
            }
            (Op::Choice, &[test, yes, no]) => (test, [yes, no]),
            _ => continue,
        };
        let is_choice = graph[id].op == Op::Choice;
        let open = shades.map(|own| context.open_at(own));
        if cosines.depends[weight] != 0
            && (open.iter().all(Option::is_some)
                || is_choice && shades.iter().all(|&own| cosines.depends[own] == 0 || graph[own].op == Op::Choice))
        {
            for color in open.into_iter().flatten() {
                context.start(color, Start::Color(shade), "a cosine picks it from among other colours");
                shade = (shade * if is_choice { 6.0 } else { 2.0 }).round() / 10.0;
            }
        }
    }
}

/// `surface` are the inputs that say where a point is, and `places` those that move one or a texture's coordinate.
fn start_by_operation(
    context: &mut Context,
    cosines: &Cosines,
    carriers: &[InputSet],
    [surface, places]: [InputSet; 2],
    id: NodeId,
) {
    let graph = context.graph;
    let (op, operands) = graph.parts(id);
    for (at, &operand) in operands.iter().enumerate() {
        let Some(input) = context.open_at(operand).filter(|&own| !context.input(own).shape.is_matrix()) else {
            continue;
        };
        let other = operands[usize::from(at == 0).min(operands.len() - 1)];
        let (is_float, is_named) =
            (context.input(input).is_float(), named_number(&context.input(input).name).is_some());
        let is_place = carriers[other] & surface != 0;
        let moves_vertices = graph.position.is_some_and(|own| context.depends[own] & only(input) != 0);
        let is_push = || {
            (0..graph.inputs.len())
                .any(|own| context.attribute(own) == Some(Attribute::Normal) && carriers[other] == only(own))
        };
        let is_height =
            || graph[other].shape.rows == 1 && members(carriers[other]).any(|own| context.input(own).sampler.is_some());
        let (number, reason) = match (op, at) {
            _ if is_named => continue,
            (Op::Add | Op::Subtract, _) if is_place => (0.0, "it shifts a place"),
            (Op::Multiply, _) if is_float && is_push() && moves_vertices => {
                (0.02, "it pushes the surface along its normal")
            }
            (Op::Multiply, _) if is_float && is_height() && places & only(input) != 0 => {
                (0.1, "it scales a height map")
            }
            (Op::Mix, 2) if is_float && moves_vertices && graph[id].shape.is_spatial() => {
                (0.0, "it blends the surface with another")
            }
            (Op::Multiply, _) if is_float && moves_vertices && !is_place && graph[other].op == Op::Other => {
                (0.05, "it scales a wave")
            }
            (Op::Cos | Op::Radians, _) if moves_vertices => (0.0, "it is an angle that turns the surface"),
            (Op::Dot, _) if is_place && graph[operand].shape.rows == 4 => {
                context.start(input, Start::Numbers(vec![0.0; 3]), "it is a plane, and starts where it cuts nothing");
                continue;
            }
            (Op::Mix, 2) if is_float => (
                if cosines.depends[operands[0]] == 0 && cosines.depends[operands[1]] != 0 { 0.75 } else { 0.25 },
                "it weighs a blend",
            ),
            (Op::Subtract, 1) if is_float && graph.number(other) == Some(1.0) => (0.5, "it is a fraction"),
            (Op::Compare(_) | Op::Step, _) if is_float && cosines.depends[other] != 0 => {
                (0.5, "a cosine is held against it")
            }
            (Op::Divide, 1) if graph[other].op == Op::Round => (4.0, "it counts bands"),
            (Op::Reflect, 2) => (0.66, "it is a ratio of refractive indices"),
            _ => continue,
        };
        let numbers = vec![number; usize::from(context.input(input).shape.rows)];
        context.start(input, Start::Numbers(numbers), reason);
    }
}

pub fn start_by_use(context: &mut Context, cosines: &Cosines, carriers: &[InputSet]) {
    let is_place = |&id: &InputId| matches!(context.attribute(id), Some(Attribute::Position | Attribute::Uv));
    let surface = (0..context.decided.len()).filter(is_place).fold(0, |set, id| set | only(id));
    let graph = context.graph;
    let coordinates =
        context.live.iter().filter(|&&id| graph[id].op == Op::Texture).filter_map(|&id| graph[id].operands().get(1));
    let places = coordinates.chain(&graph.position).fold(0, |set, &id| set | context.depends[id]);
    for id in context.live.clone() {
        // The two ends of a range must differ.
        let ends = match graph.parts(id) {
            (Op::Divide, &[_, by]) if let (Op::Subtract, &[high, low]) = graph.parts(by) => {
                Some((low, high, [-1.0, 1.0]))
            }
            (Op::Smoothstep, &[low, high, _]) => Some((low, high, [0.3, 0.7])),
            _ => None,
        };
        if let Some((low, high, numbers)) = ends
            && let (Some(low), Some(high)) = (context.open_at(low), context.open_at(high))
        {
            for (end, number) in [low, high].into_iter().zip(numbers) {
                context.start_at(
                    end,
                    named_number(&context.input(end).name)
                        .filter(|_| context.words[end].has("near far fog"))
                        .unwrap_or(number),
                    "it is one end of a range",
                );
            }
        }
    }
    for id in context.live.clone() {
        start_by_operation(context, cosines, carriers, [surface, places], id);
    }
}

/// For what is not a light's or the eye's by its use, but may be so in code that was not understood.
pub fn feed_by_name(context: &mut Context, lights: &Lights) {
    for (id, input) in context.inputs().into_iter().filter(|(_, own)| own.origin == Origin::Uniform) {
        let (words, own) = (&context.words[id], &context.own_words[id]);
        let light = |value| match lights
            .all
            .iter()
            .position(|light| light.owns(context, id))
            .or((lights.all.len() == 1).then_some(0))
        {
            Some(index) => Some(light_uniform(index, value)),
            None => lights.all.is_empty().then_some(BuiltinUniform::Light(LightUniform::new(
                value,
                Space::World,
                Slot::Scene(0),
            ))),
        };
        let (is_light, is_point) = (words.has(LIGHT_WORDS) && lights.unfed.is_none(), own.has("pos position location"));
        let feed = match () {
            _ if input.is_float()
                && words.has("time seconds")
                && words.has_only("time seconds elapsed global current") =>
            {
                Some(BuiltinUniform::Time)
            }
            _ if input.shape == Shape::vector(2)
                && words.has("resolution viewport screen")
                && words.has_only("resolution viewport screen size") =>
            {
                Some(BuiltinUniform::Resolution)
            }
            _ if !input.shape.is_spatial() => None,
            _ if input.length == 9 && words.has("sh harmonic") => {
                Some(BuiltinUniform::Supplied(SuppliedUniform::Harmonics))
            }
            _ if own.has("half halfway") => light(LightValue::Half),
            _ if is_light && is_point => light(LightValue::Position),
            _ if is_light && own.has("dir direction") => {
                light(if input.owner().is_empty() { LightValue::Direction } else { LightValue::Travel })
            }
            _ if is_light && own.has("color colour") && !words.has("ambient") && lights.all.is_empty() => {
                light(LightValue::Power)
            }
            _ if words.has(EYE_WORDS) && is_point => Some(BuiltinUniform::Eye(EyeValue::Position, Space::World)),
            _ => None,
        };
        feed.inspect(|&feed| context.guess(id, feed, "its name says so"));
    }
}
