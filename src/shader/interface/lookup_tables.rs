//! Tells a lookup table, such as a ramp that N·L indexes, from a texture that tiles. A table must not wrap.
//!
//! A sampler is a table if no coordinate depends on a place, a time or an angle. A doubt makes a sampler tile.

use super::builtin;
use super::words::Words;
use crate::shader::flow::{Graph, Input, Op, Origin, Shape, trace_alone};
use crate::shader::syntax::module::Module;

/// What a value is computed from.
#[derive(Clone, Copy, Default)]
struct Sources {
    is_unbounded: bool,
    has_cosine: bool,
    has_input: bool,
}

fn is_unbounded(input: &Input) -> bool {
    let words = Words::of_member(&input.name);
    match input.origin {
        Origin::Uniform => builtin::fed_type(&input.name).is_some() && words.has("time frame date"),
        // Shadertoy's host passes the pixel's place. Other hosts pass directions, or a `Surface`.
        Origin::Argument => input.shape == Shape::vector(2) || words.has("position"),
        Origin::Attribute | Origin::Varying => {
            let is_direction = words.has("normal norm light view eye half dir direction") && !words.has("pos position");
            input.shape != Shape::SCALAR && !is_direction
        }
    }
}

fn sources(graph: &Graph) -> Vec<Sources> {
    graph.forwards(|id, before: &[Sources]| {
        let (op, operands) = graph.parts(id);
        let all =
            operands.iter().skip(usize::from(op == Op::Choice)).fold(Sources::default(), |all, &operand| Sources {
                is_unbounded: all.is_unbounded || before[operand].is_unbounded,
                has_cosine: all.has_cosine || before[operand].has_cosine,
                has_input: all.has_input || before[operand].has_input,
            });
        match op {
            Op::Input(input) => Sources {
                is_unbounded: is_unbounded(&graph.inputs[input as usize]),
                has_cosine: false,
                has_input: true,
            },
            Op::Unknown | Op::Pixel | Op::Atan => Sources { is_unbounded: true, has_input: true, ..all },
            // With a constant vector, `dot` only picks a coordinate.
            Op::Dot if operands.iter().all(|&own| before[own].has_input) => {
                Sources { is_unbounded: false, has_cosine: true, ..all }
            }
            Op::Clamp | Op::Step | Op::Smoothstep => Sources { is_unbounded: false, ..all },
            Op::Texture | Op::Compare(_) => Sources { has_input: true, ..Sources::default() },
            _ => all,
        }
    })
}

/// The stage's samplers that it samples, each with whether it does so only as a table, and whether by a cosine.
pub fn classify(module: &Module) -> Vec<(String, bool, bool)> {
    if !module.uniforms().any(|own| matches!(module.type_name(own), "sampler1D" | "sampler2D") && module.uses(own)) {
        return Vec::new();
    }
    let graph = trace_alone(module);
    let (sources, mut reads) = (sources(&graph), vec![None; graph.inputs.len()]);
    for id in 0..graph.nodes.len() {
        let (Op::Texture, &[sampler, at, ..]) = graph.parts(id) else { continue };
        let Some(sampler) = graph.input(sampler) else { continue };
        let (is_table, has_cosine) = reads[sampler].unwrap_or((graph.is_complete, false));
        reads[sampler] = Some((is_table && !sources[at].is_unbounded, has_cosine || sources[at].has_cosine));
    }
    let reads = graph.inputs.into_iter().zip(reads);
    reads.filter_map(|(input, read)| read.map(|(is_table, has_cosine)| (input.name, is_table, has_cosine))).collect()
}
