//! Tells shadow maps, the environment's tables and a material's maps by how they are read.

use super::context::{Context, only};
use super::cosines::{CosineSet, Cosines};
use super::parts::{Part, Source};
use super::vectors::Vectors;
use crate::shader::flow::{InputId, NodeId, Op};
use crate::shader::interface::bindings::{Authority, Feed};
use crate::shader::interface::builtin::BuiltinUniform;
use crate::shader::interface::quantities::Space;
use crate::shader::interface::supplied::{ShadowMap, SuppliedUniform, Table};

/// Nodes that the search for a coordinate's matrix may visit.
const MOST_STEPS: usize = 96;

#[derive(Default)]
pub struct Lookups {
    /// Positions that become a shadow map's coordinates, each with the space that they must end in.
    pub shadows: Vec<(Part, Space)>,
    /// The parts of each direction in which the environment is read.
    pub directions: Vec<Vec<Part>>,
    /// A cube of shadows whose distances are taken as they are.
    pub unscaled_cube: Option<InputId>,
}

/// The position behind a coordinate, whether the shader itself takes it from -1..1 to 0..1, and whether it divides it.
pub fn projected(context: &Context, vectors: &Vectors, coordinate: NodeId) -> Option<(Part, bool, bool)> {
    let graph = context.graph;
    let mut open = vec![(coordinate, false, false)];
    for _ in 0..MOST_STEPS {
        let (id, is_biased, is_divided) = open.pop()?;
        let (op, operands) = graph.parts(id);
        if op == Op::Multiply
            && let Some(&matrix) = operands.iter().find(|&&own| graph[own].shape.is_matrix())
        {
            if context.depends[matrix] != 0 {
                let part = vectors.parts[id].iter().find(|part| part.is_position() && part.chain.is_some());
                let has_constant = graph[matrix].op == Op::Multiply && has_constant_factor(context, matrix);
                if let Some(&part) = part {
                    return Some((part, is_biased || has_constant, is_divided));
                }
                continue;
            }
            open.extend(operands.iter().map(|&own| (own, true, is_divided)));
        } else if matches!(
            op,
            Op::Add
                | Op::Subtract
                | Op::Multiply
                | Op::Divide
                | Op::Swizzle(_)
                | Op::Construct
                | Op::Choice
                | Op::Clamp
        ) {
            let halves = |&own: &NodeId| graph.number(own) == Some(if op == Op::Divide { 2.0 } else { 0.5 });
            let is_biased = is_biased || matches!(op, Op::Multiply | Op::Divide) && operands.iter().any(halves);
            let is_divided = is_divided || op == Op::Divide && matches!(graph[operands[1]].op, Op::Swizzle([3, ..]));
            let operands = operands.iter().skip(usize::from(op == Op::Choice)).rev();
            open.extend(operands.filter(|&&own| context.depends[own] != 0).map(|&own| (own, is_biased, is_divided)));
        }
    }
    None
}

/// Whether the last matrix of a product is a constant.
fn has_constant_factor(context: &Context, mut matrix: NodeId) -> bool {
    while let (Op::Multiply, &[last, _]) = context.graph.parts(matrix) {
        matrix = last;
    }
    context.depends[matrix] == 0
}

impl Lookups {
    pub fn find(context: &mut Context, vectors: &Vectors, cosines: &Cosines, eye_cosines: CosineSet) -> Self {
        let (graph, mut lookups) = (context.graph, Self::default());
        let is_test = |&&id: &&NodeId| matches!(graph[id].op, Op::Compare(_) | Op::Step);
        // A depth that is read back stands on one side of a test, and what it is held against is no constant.
        let tested = context
            .live
            .iter()
            .filter(is_test)
            .filter(|&&id| graph[id].operands().iter().all(|&own| context.depends[own] != 0));
        let tested = tested.fold(0, |set, &id| set | context.depends[id]);
        let encodes = context.live.iter().any(|&id| {
            matches!(graph.parts(id), (Op::Pow | Op::Sqrt, _))
                && graph[id].shape.is_spatial()
                && graph.color.is_some_and(|color| {
                    context.depends[id] == context.depends[color] || context.depends[id].count_ones() > 2
                })
        });
        let reads = context.live.iter().filter_map(|&id| match graph.parts(id) {
            (Op::Texture, &[sampler, coordinate, ref level @ ..]) => {
                Some((graph.input(sampler)?, coordinate, !level.is_empty()))
            }
            _ => None,
        });
        let reads = Vec::from_iter(reads);
        let has_prefiltered = reads
            .iter()
            .any(|&(id, _, has_level)| has_level && context.input(id).sampler.as_deref() == Some("samplerCube"));
        for (id, coordinate, has_level) in reads {
            let (kind, words) = (context.input(id).sampler.as_deref().unwrap_or_default(), &context.words[id]);
            let is_shadow = kind.ends_with("Shadow") || tested & only(id) != 0 || words.has("shadow");
            let parts = &vectors.parts[coordinate];
            let (supplied, reason) = match kind {
                "sampler2D" | "sampler2DShadow"
                    if let Some((part, is_biased, is_divided)) = projected(context, vectors, coordinate) =>
                {
                    let is_to_screen = graph.position.is_some_and(|own| {
                        vectors.parts[own]
                            .iter()
                            .any(|own| own.chain.is_some() && vectors.links(part).starts_with(&vectors.links(*own)))
                    });
                    if is_to_screen || !is_shadow && !is_divided && graph[coordinate].shape.rows < 4 {
                        continue;
                    } else if lookups.shadows.iter().all(|own| own.0.chain != part.chain) {
                        lookups.shadows.push((part, if is_biased { Space::LightClip } else { Space::ShadowMap }));
                    }
                    if !is_shadow {
                        continue;
                    }
                    let map = if kind == "sampler2D" { ShadowMap::Depth } else { ShadowMap::Comparison };
                    (SuppliedUniform::Shadow(map), "a projected position is held against its depth")
                }
                "sampler2D" if has_prefiltered && cosines.depends[coordinate] & eye_cosines != 0 => {
                    (SuppliedUniform::Table(Table::Brdf), "N·V indexes it, beside a prefiltered cube map")
                }
                "samplerCube" => {
                    let has_normal = parts.iter().any(|own| matches!(own.source, Source::Normal(_) | Source::Texel(_)));
                    let has_aim = parts.iter().any(|&own| own.source != Source::Constant && vectors.aim(own).is_some());
                    lookups.directions.push(parts.clone());
                    match () {
                        _ if is_shadow && !has_normal => {
                            if !Self::find_far_plane(context, id) {
                                lookups.unscaled_cube = Some(id);
                            }
                            (SuppliedUniform::Shadow(ShadowMap::Cube), "the distance to the light is held against it")
                        }
                        _ if has_level && has_normal && has_aim || words.has("prefilter prefiltered") => (
                            SuppliedUniform::Table(Table::Prefiltered),
                            "it is read along a reflection, at a chosen level",
                        ),
                        _ if has_normal && !has_aim && !words.has("sky skybox") || words.has("irradiance") => {
                            (SuppliedUniform::Table(Table::Irradiance), "it is read along the normal")
                        }
                        _ if encodes => (
                            SuppliedUniform::Table(Table::Radiance),
                            "it is a cube map, and the shader encodes its result",
                        ),
                        _ => (
                            SuppliedUniform::Table(Table::Picture),
                            "it is a cube map, and the shader does not encode its result",
                        ),
                    }
                }
                _ => continue,
            };
            context.guess(id, BuiltinUniform::Supplied(supplied), reason);
        }
        lookups
    }

    /// Feeds the uniform that turns a cube map's 0 to 1 into a distance. Returns whether there is one.
    fn find_far_plane(context: &mut Context, map: InputId) -> bool {
        let graph = context.graph;
        let is_depth = |id: NodeId| matches!(graph.parts(id), (Op::Swizzle(_), &[read]) if graph[read].operands().first().and_then(|&own| graph.input(own)) == Some(map));
        for id in context.live.clone() {
            let far = match graph.parts(id) {
                (Op::Multiply, &[a, b]) if is_depth(a) || is_depth(b) => graph.input(a).or(graph.input(b)),
                (Op::Divide, &[a, b]) if graph[a].op == Op::Length => {
                    graph.input(b).filter(|&own| context.words[own].has("far"))
                }
                _ => None,
            };
            // It may have been taken for a range, since distances are divided by it.
            if let Some(own) =
                far.filter(|&own| context.is_open(own) || context.authority(own) == Some(Authority::Guessed))
            {
                let feed = Feed::Uniform(BuiltinUniform::Supplied(SuppliedUniform::ShadowFar));
                context.decide(own, feed, Authority::Guessed, "it scales a shadow map's depth");
            }
        }
        (0..graph.inputs.len())
            .any(|id| context.builtin(id) == Some(BuiltinUniform::Supplied(SuppliedUniform::ShadowFar)))
    }
}
