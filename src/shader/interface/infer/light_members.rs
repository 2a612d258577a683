//! Feeds what a light has besides its place and its colour: its cone, its kind, its falloff and the count of its array.

use super::context::{Context, members};
use super::cosines::{Cosine, Cosines, Kind};
use super::distances::Distances;
use super::lights::{Lights, light_uniform};
use super::switches::{Switch, Switches};
use super::vectors::Vectors;
use crate::shader::flow::{InputId, NodeId, Op};
use crate::shader::interface::quantities::{AngleUnit, LightForm, LightValue};

/// How a cone's cosine or angle is spelt at a node.
fn measure(context: &Context, cone: NodeId, mut node: NodeId) -> Option<AngleUnit> {
    let (graph, mut unit) = (context.graph, AngleUnit::Cosine);
    while node != cone {
        (node, unit) = match graph.parts(node) {
            (Op::Degrees, &[of]) => (of, AngleUnit::Degrees),
            (Op::Acos, &[of]) => (of, if unit == AngleUnit::Cosine { AngleUnit::Radians } else { unit }),
            (Op::Max | Op::Min | Op::Clamp | Op::Abs, operands) => {
                (*operands.iter().find(|&&own| graph.number(own).is_none())?, unit)
            }
            _ => return None,
        };
    }
    Some(unit)
}

/// The uniform behind a limit that is held against a measure in `unit`, and the unit that it has itself.
fn limit(context: &Context, node: NodeId, unit: AngleUnit) -> Option<(InputId, AngleUnit)> {
    let graph = context.graph;
    let is_degree = |own: NodeId| graph.number(own).is_some_and(|number| (number - 1_f64.to_radians()).abs() < 1e-4);
    match graph.parts(node) {
        (Op::Cos, &[of]) if unit == AngleUnit::Cosine => limit(context, of, AngleUnit::Radians),
        (Op::Clamp, &[of, ..]) => Some((graph.input(of)?, unit)),
        (Op::Radians, &[of]) => limit(context, of, AngleUnit::Degrees).filter(|_| unit == AngleUnit::Radians),
        (Op::Multiply, &[a, b]) if is_degree(a) || is_degree(b) => {
            Some((graph.input(a).or(graph.input(b))?, AngleUnit::Degrees))
        }
        (Op::Divide, &[a, b]) if graph.number(b) == Some(180.0) => {
            Some((members(context.depends[a]).next()?, AngleUnit::Degrees))
        }
        _ => Some((graph.input(node)?, unit)),
    }
}

impl Lights {
    /// Returns each light's cone cosines.
    pub fn find_cones(&mut self, context: &mut Context, cosines: &Cosines) -> Vec<(usize, NodeId)> {
        let mut cones = Vec::new();
        for cosine in cosines.all.iter().filter(|own| own.kind == Kind::Between) {
            let Some(light) = self.feed_axis(context, cosine) else { continue };
            cones.push((light, cosine.node));
            if self.all[light].form == LightForm::Point {
                self.all[light].form = LightForm::Spot;
            }
            feed_limits(context, light, cosine.node);
        }
        cones
    }

    fn feed_axis(&self, context: &mut Context, Cosine { sides: [a, b], .. }: &Cosine) -> Option<usize> {
        let pairs = [(a, b), (b, a)]
            .into_iter()
            .flat_map(|(rays, axes)| rays.iter().flat_map(move |ray| axes.iter().map(move |axis| (ray, axis))));
        for (ray, axis) in pairs.filter(|(ray, _)| ray.is_position) {
            let Some((light, id)) = ray.input().and_then(|own| self.of(own)).zip(axis.input()) else { continue };
            if axis.is_position && ray.target == axis.target {
                return Some(light);
            } else if !axis.is_position && self.of(id).is_none_or(|own| own == light) {
                // The cosine is 1 on the axis.
                let value =
                    if ray.part.is_negative == axis.part.is_negative { LightValue::AxisBack } else { LightValue::Axis };
                context.guess(id, light_uniform(light, value), "the direction to the light is held against it");
                return Some(light);
            }
        }
        None
    }

    pub fn feed_falloffs(&self, context: &mut Context, distances: &Distances) {
        for &(id, position) in &distances.quadratics {
            match self.of(position) {
                Some(light) => context.guess(
                    id,
                    light_uniform(light, LightValue::Falloff),
                    "it multiplies the square of the light's distance",
                ),
                None => context.start_at(id, 0.0, "it makes a distance dim the picture"),
            }
        }
    }

    pub fn feed_counts(&self, context: &mut Context) {
        let graph = context.graph;
        for node in (0..graph.nodes.len()).filter(|&node| matches!(graph[node].op, Op::Compare(_))) {
            let Some(counter) = graph[node].operands().iter().find(|&&own| matches!(graph[own].op, Op::Counter(_)))
            else {
                continue;
            };
            let light = self.all.iter().position(|light| context.input(light.vectors[0]).counters.contains(counter));
            for id in members(context.depends[node]).filter(|&id| graph.inputs[id].shape.rows == 1) {
                match light {
                    Some(light) => {
                        context.guess(id, light_uniform(light, LightValue::Count), "it ends the loop over the lights")
                    }
                    None if graph.inputs[id].scalar.is_integer() => context.start_at(id, 4.0, "it ends a loop"),
                    None => {}
                }
            }
        }
    }

    /// A switch that picks the code for a kind of light follows the scene's light.
    pub fn feed_switches(
        &mut self,
        context: &mut Context,
        switches: &Switches,
        vectors: &Vectors,
        cones: &[(usize, NodeId)],
    ) {
        let graph = context.graph;
        for Switch { input, values, chosen, is_decisive } in &switches.0 {
            let is_alone = self.all.len() == 1 && context.input(*input).owner().is_empty();
            let Some(index) = self.all.iter().position(|light| is_alone || light.owns(context, *input)) else {
                continue;
            };
            let light = &mut self.all[index];
            let has = |id: Option<InputId>| id.is_some_and(|id| light.vectors.contains(&id));
            let form = |&value: &f64| {
                let is_reached = switches.reach(context, Some((*input, value)));
                let mut rays =
                    vectors.rays.iter().filter(|ray| has(vectors.aim(ray.target).and_then(|aim| aim.input())));
                match () {
                    _ if cones.iter().any(|&(own, node)| own == index && is_reached[node]) => Some(LightForm::Spot),
                    _ if rays.any(|ray| is_reached[ray.node]) => Some(LightForm::Point),
                    _ => context
                        .live
                        .iter()
                        .any(|&node| is_reached[node] && has(graph.input(node)))
                        .then_some(LightForm::Directional),
                }
            };
            let forms = Vec::from_iter(values.iter().map(form));
            let pick = |wanted: [LightForm; 3]| {
                wanted
                    .into_iter()
                    .find_map(|own| forms.iter().position(|form| *form == Some(own)))
                    .map(|at| values[at] as i16)
            };
            use LightForm::{Directional, Point, Spot};
            let picks = [[Directional, Point, Spot], [Point, Spot, Directional], [Spot, Point, Directional]].map(pick);
            match picks {
                [Some(a), Some(b), Some(c)] if a != b || b != c => {
                    light.form = LightForm::Any;
                    context.guess(
                        *input,
                        light_uniform(index, LightValue::Kind([a, b, c])),
                        "it picks the code for a kind of light",
                    );
                }
                _ if *is_decisive && *chosen == Some(1.0) && forms[0].is_none() && light.owns(context, *input) => {
                    context.guess(*input, light_uniform(index, LightValue::IsOn), "it turns its light on");
                }
                [Some(only), ..] if forms.contains(&None) && !is_decisive => {
                    context.start_at(*input, only.into(), "this value turns the lighting on")
                }
                _ => {}
            }
        }
    }
}

fn feed_limits(context: &mut Context, light: usize, cone: NodeId) {
    let graph = context.graph;
    // Each limit's node and unit, and whether it is the inner one.
    let mut limits = Vec::new();
    for &id in context.live.iter().filter(|&&id| id > cone) {
        let (op, operands) = graph.parts(id);
        let Some((at, unit)) =
            operands.iter().enumerate().find_map(|(at, &own)| Some((at, measure(context, cone, own)?)))
        else {
            continue;
        };
        match (op, operands) {
            (Op::Smoothstep, &[low, high, _]) => {
                limits.extend([(low, unit, unit != AngleUnit::Cosine), (high, unit, unit == AngleUnit::Cosine)]);
            }
            (Op::Subtract, _) => limits.insert(0, (operands[1 - at], unit, false)),
            (Op::Compare(_) | Op::Step, _) => limits.push((operands[1 - at], unit, false)),
            _ => {}
        }
    }
    limits.retain(|own| context.depends[own.0] != 0);
    // In `(cosine - outer) / (inner - outer)`, the other limit is the inner one.
    for &id in &context.live {
        if let (Op::Subtract, &[a, b]) = graph.parts(id)
            && let Some(&(outer, unit, false)) = limits.first()
            && (a == outer || b == outer)
            && graph.number(a).or(graph.number(b)).is_none()
        {
            limits.insert(1, (if a == outer { b } else { a }, unit, true));
        }
    }
    for (node, unit, is_inner) in limits {
        let Some((id, unit)) = limit(context, node, unit) else { continue };
        let is_inner = (is_inner || context.own_words[id].has("inner")) && !context.own_words[id].has("outer");
        let value = if is_inner { LightValue::InnerCone(unit) } else { LightValue::OuterCone(unit) };
        context.guess(id, light_uniform(light, value), "it limits the light's cone");
    }
}
