//! Chooses first values for the uniforms that only pick a branch, so that the branch with the lighting runs.

use super::context::{Context, InputSet, only};
use crate::shader::flow::{Input, InputId, NodeId, Op, Shape};
use crate::shader::syntax::types::BaseType;

/// Each costs a pass over the graph for each of its values. Further ones start at 0.
const MOST_SWITCHES: usize = 24;
const MOST_VALUES: usize = 8;

pub struct Switch {
    pub input: InputId,
    /// The values that lead different ways, from the lowest.
    pub values: Vec<f64>,
    pub chosen: Option<f64>,
    /// Whether the other values leave out some of the lighting.
    pub is_decisive: bool,
}

pub struct Switches(pub Vec<Switch>);

impl Switches {
    pub fn choose(context: &Context, carriers: &[InputSet]) -> Self {
        let (graph, normals) = (context.graph, context.normal_inputs());
        let is_lighting = |&id: &NodeId| match graph.parts(id) {
            (Op::Dot, &[a, b]) => (carriers[a] | carriers[b]) & normals != 0 && context.depends[a] != 0 && a != b,
            (Op::Texture, &[sampler, ..]) => graph.input(sampler).is_some_and(|own| {
                context.words[own].has("shadow depth")
                    || context.input(own).sampler.as_ref().is_some_and(|kind| kind.ends_with("Shadow"))
            }),
            _ => false,
        };
        // A test that only discards, as depth peeling does, is no lighting.
        let in_discard = graph.discarded.map_or(0, |own| context.depends[own]);
        let only_discards =
            |&id: &NodeId| graph[id].op == Op::Texture && context.depends[graph[id].operands()[0]] & in_discard != 0;
        let lighting = Vec::from_iter(context.live.iter().copied().filter(|id| is_lighting(id) && !only_discards(id)));
        let mut switches = Self(find(context));
        for at in 0..switches.0.len() {
            let values = switches.0[at].values.clone();
            let count = |value: f64| {
                switches.0[at].chosen = Some(value);
                let is_reached = switches.reach(context, None);
                (lighting.iter().filter(|&&id| is_reached[id]).count(), value)
            };
            let counts = Vec::from_iter(values.into_iter().map(count));
            let best = counts.iter().rev().max_by_key(|(count, _)| *count).copied().unwrap_or_default();
            switches.0[at].chosen = Some(best.1);
            switches.0[at].is_decisive = counts.iter().any(|(count, _)| *count < best.0);
        }
        switches
    }

    /// Whether a condition holds under the chosen values, with one of them perhaps `changed`.
    pub fn decide(&self, context: &Context, condition: NodeId, changed: Option<(InputId, f64)>) -> Option<bool> {
        self.0.iter().find(|own| context.depends[condition] & only(own.input) != 0)?;
        let given = |node| {
            let input = context.graph.input(node)?;
            let changed = changed.filter(|own| own.0 == input).map(|own| own.1);
            changed.or_else(|| self.0.iter().find(|own| own.input == input)?.chosen)
        };
        context.graph.evaluate(condition, &given).map(|value| value != 0.0)
    }

    /// For each node, whether the colour is computed from it under those values.
    pub fn reach(&self, context: &Context, changed: Option<(InputId, f64)>) -> Vec<bool> {
        context.graph.reach(context.graph.color, |condition| self.decide(context, condition, changed))
    }

    /// For those that no light has claimed.
    pub fn start(&self, context: &mut Context) {
        for switch in &self.0 {
            let reason = if switch.is_decisive { "this value turns the lighting on" } else { "it only picks a branch" };
            context.start_at(switch.input, switch.chosen.unwrap_or(0.0), reason);
        }
    }
}

/// The open scalars that are only tested, or compared with constants.
fn find(context: &Context) -> Vec<Switch> {
    let graph = context.graph;
    let (mut values, mut has_other_use) = (vec![Vec::new(); graph.inputs.len()], vec![false; graph.inputs.len()]);
    for &id in &context.live {
        let (op, operands) = graph.parts(id);
        for (at, input) in operands.iter().enumerate().filter_map(|(at, &own)| Some((at, graph.input(own)?))) {
            match (op, at) {
                (Op::Compare(_), _) if let Some(number) = graph.number(operands[1 - at]) => {
                    values[input].extend([0.0, number.ceil(), number.floor() + 1.0]);
                }
                (Op::Choice, 0) | (Op::Not | Op::And | Op::Or, _) => values[input].extend([0.0, 1.0]),
                _ => has_other_use[input] |= graph.inputs[input].scalar != BaseType::Bool,
            }
        }
    }
    let switch = |(input, own): (InputId, &Input)| {
        let mut values = std::mem::take(&mut values[input]);
        values.sort_by_key(|&value| (value < 0.0, value.abs() as u64));
        values.dedup();
        values.truncate(MOST_VALUES);
        let is_switch =
            !values.is_empty() && !has_other_use[input] && own.shape == Shape::SCALAR && context.is_open(input);
        is_switch.then_some(Switch { input, values, chosen: None, is_decisive: false })
    };
    context.inputs().into_iter().filter_map(switch).take(MOST_SWITCHES).collect()
}
