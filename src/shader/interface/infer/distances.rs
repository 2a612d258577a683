//! Finds the numbers that depend on one distance alone, as attenuation and fog do, and first values that let light through.

use super::context::Context;
use super::cosines::Target;
use super::parts::Source;
use super::textures::projected;
use super::vectors::Vectors;
use crate::shader::flow::{InputId, NodeId, Op, Shape};
use crate::shader::interface::bindings::{Authority, Feed, Start};
use crate::shader::interface::builtin::{BuiltinUniform, first_light};
use crate::shader::interface::default_values::named_number;
use crate::shader::interface::quantities::{Attenuation, LightValue};

/// A range or the start of fog, well beyond a mesh that is fitted into the unit sphere.
const FAR: f64 = 100.0;

#[derive(Clone, Copy, PartialEq)]
enum Dependence {
    /// On constants and uniforms alone.
    Steady,
    /// On those, and on the distance to this target.
    Distance(Target),
    Other,
}

pub struct Distances {
    dependence: Vec<Dependence>,
    /// The scalars that multiply the square of the distance to a light, each with that light's position.
    pub quadratics: Vec<(InputId, InputId)>,
}

/// A uniform, or one component of it.
fn component(context: &Context, node: NodeId) -> Option<(InputId, usize)> {
    match context.graph.parts(node) {
        _ if context.graph[node].shape != Shape::SCALAR => None,
        (Op::Swizzle([at, ..]), &[of]) => Some((context.graph.input(of)?, at.into())),
        _ => Some((context.graph.input(node)?, 0)),
    }
}

impl Distances {
    pub fn new(context: &Context, vectors: &Vectors) -> Self {
        let graph = context.graph;
        // A depth in a shadow map is no distance from the eye.
        let coordinates = context
            .live
            .iter()
            .filter(|&&id| graph[id].op == Op::Texture)
            .filter_map(|&id| graph[id].operands().get(1));
        let projected = Vec::from_iter(coordinates.filter_map(|&at| Some(projected(context, vectors, at)?.0.chain)));
        let target = |of: NodeId| {
            let part = vectors.parts[of]
                .iter()
                .find(|part| !part.is_normalized && matches!(part.source, Source::Ray(_) | Source::Position(_)));
            part.and_then(|&part| vectors.aim(part)).map_or(Dependence::Other, |aim| Dependence::Distance(aim.target))
        };
        let dependence = graph.forwards(|id, before: &[Dependence]| match graph.parts(id) {
            (Op::Number(_), _) => Dependence::Steady,
            _ if component(context, id).is_some_and(|(input, _)| context.is_uniform(input)) => Dependence::Steady,
            _ if graph[id].shape != Shape::SCALAR => Dependence::Other,
            (Op::Length, &[of]) => target(of),
            (Op::Dot, &[a, b]) if a == b => target(a),
            // In view space the depth is -z, and in clip space w.
            (Op::Swizzle([2 | 3, ..]), &[of])
                if vectors.parts[of]
                    .iter()
                    .any(|own| own.is_position() && own.chain.is_some() && !projected.contains(&own.chain)) =>
            {
                target(of)
            }
            (_, []) | (Op::Choice | Op::Other, _) => Dependence::Other,
            (_, operands) => operands.iter().fold(Dependence::Steady, |all, &operand| match (all, before[operand]) {
                (Dependence::Steady, own) | (own, Dependence::Steady) => own,
                (a, b) if a == b => a,
                _ => Dependence::Other,
            }),
        });
        Self { dependence, quadratics: Vec::new() }
    }

    /// The target whose distance alone decides this number.
    pub fn target(&self, node: NodeId) -> Option<Target> {
        if let Dependence::Distance(target) = self.dependence[node] { Some(target) } else { None }
    }

    /// The uniform in a product, and the power of the distance beside it.
    fn monomial(&self, context: &Context, node: NodeId, depth: u32) -> Option<(Option<(InputId, usize)>, u32)> {
        let of = |operand| self.monomial(context, operand, depth.checked_sub(1)?);
        match context.graph.parts(node) {
            (Op::Negate, &[a]) => of(a),
            _ if self.dependence[node] == Dependence::Steady => Some((component(context, node), 0)),
            (Op::Length | Op::Swizzle(_) | Op::Abs | Op::Sqrt, _) => Some((None, 1)),
            (Op::Dot, _) => Some((None, 2)),

            (Op::Pow, &[a, _]) => of(a).map(|(input, power)| (input, 2 * power)),
            (Op::Multiply, &[a, b]) => of(a).zip(of(b)).map(|(a, b)| (a.0.or(b.0), a.1 + b.1)),
            _ => None,
        }
    }

    pub fn start_parameters(&mut self, context: &mut Context) {
        let graph = context.graph;
        let mut found: Vec<((InputId, usize), f64, &'static str)> = Vec::new();
        for (id, target) in context.live.iter().filter_map(|&id| Some((id, self.target(id)?))).collect::<Vec<_>>() {
            match graph.parts(id) {
                (Op::Add | Op::Exp, operands) => {
                    let monomials = Vec::from_iter(operands.iter().filter_map(|&own| self.monomial(context, own, 4)));
                    for (own, power) in monomials {
                        let Some(own) = own else { continue };
                        match (power, target) {
                            (2, Target::Input(light)) if graph[id].op == Op::Add && context.input(own.0).is_float() => {
                                self.quadratics.push((own.0, light));
                            }
                            (0, _) => found.push((own, 1.0, "it is the constant term of an attenuation")),
                            _ => found.push((own, 0.0, "it makes a distance dim the picture")),
                        }
                    }
                }
                (Op::Divide, &[_, range]) => {
                    found.extend(component(context, range).map(|own| (own, FAR, "a distance is divided by it")))
                }
                (Op::Smoothstep, &[low, high, _]) => {
                    let edges = [(low, FAR / 2.0), (high, FAR)].into_iter();
                    found.extend(edges.filter_map(|(edge, far)| {
                        Some((component(context, edge)?, far, "a distance is held against it"))
                    }));
                }
                (Op::Subtract | Op::Compare(_) | Op::Step, operands) => {
                    // In `(distance - start) / (end - start)`, the end must lie beyond the start.
                    let far = if graph[id].op == Op::Subtract && self.target(operands[0]).is_some() {
                        FAR / 2.0
                    } else {
                        FAR
                    };
                    found.extend(
                        operands
                            .iter()
                            .filter_map(|&own| Some((component(context, own)?, far, "a distance is held against it"))),
                    );
                }
                _ => {}
            }
        }
        for &id in &context.live {
            if let (Op::Subtract, &[end, start]) = graph.parts(id)
                && found.iter().any(|own| Some(own.0) == component(context, start) && own.1 == FAR / 2.0)
            {
                found.extend(component(context, end).map(|own| (own, FAR, "it is the end of a range of distances")));
            }
            found.truncate(256);
        }
        for &((input, _), _, reason) in &found {
            let number = |at| found.iter().find(|own| own.0 == (input, at)).map_or(1.0, |own| own.1);
            let numbers = Vec::from_iter((0..usize::from(context.input(input).shape.rows)).map(number));
            // LYGIA takes it for a radius.
            if context.builtin(input) == Some(BuiltinUniform::LightFalloff) && numbers == [FAR] {
                context.decide(input, Feed::Uniform(first_light(LightValue::Range)), Authority::Listed, reason);
            } else if !is_used_whole(context, input) {
                context.start(input, Start::Numbers(numbers), reason);
            }
        }
    }

    /// The value of a node that depends on a distance, with its uniforms at their first values.
    pub fn curve(&self, context: &Context, node: NodeId) -> Attenuation {
        let graph = context.graph;
        Attenuation::of(|distance| {
            let given = |id: NodeId| match graph[id].op {
                _ if let Some((input, at)) = component(context, id) => {
                    let quadratic = self.quadratics.iter().any(|own| own.0 == input).then_some(0.0);
                    quadratic
                        .or(context.first_value(input, at))
                        .or_else(|| named_number(&context.input(input).name))
                        .or(Some(1.0))
                }
                Op::Length => Some(distance),
                Op::Dot => Some(distance * distance),
                Op::Swizzle([2, ..]) => Some(-distance),
                Op::Swizzle(_) => Some(distance),
                _ => None,
            };
            graph.evaluate(node, &given).unwrap_or(1.0)
        })
    }
}

/// Whether it is a point or a colour, whose last component only rides along.
fn is_used_whole(context: &Context, input: InputId) -> bool {
    let is_whole = |&id: &NodeId| {
        context.graph[id].shape.is_spatial()
            && context.graph[id].operands().iter().any(|&own| context.graph.input(own) == Some(input))
    };
    context.input(input).shape.is_spatial() && context.live.iter().any(is_whole)
}
