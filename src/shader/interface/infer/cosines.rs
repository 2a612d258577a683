//! Sorts a shader's dot products by what they compare: the normal, the directions to lights, and that to the eye.

use super::context::Context;
use super::parts::{Part, Source};
use super::switches::Switches;
use super::vectors::Vectors;
use crate::shader::flow::{InputId, NodeId, Op};
use crate::shader::interface::builtin::BuiltinUniform;
use crate::shader::interface::quantities::LightValue;

/// A set of cosines, as bits. Further ones are not looked at.
pub type CosineSet = u128;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Input(InputId),
    /// The origin of view space.
    Eye,
    /// A point or a direction that the text fixes.
    Fixed,
}

/// A direction towards a light or the eye, or away from it.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub target: Target,
    /// Whether the target is a point. Otherwise it is the direction itself.
    pub is_position: bool,
    pub part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Of the normal and one direction, as N·L is.
    Facing,
    /// Of two directions by way of the normal, as R·V and N·H are.
    Highlight,
    /// Of two directions alone, as a spot light's cone is.
    Between,
}

pub struct Cosine {
    pub node: NodeId,
    pub kind: Kind,
    /// The directions in each of its operands. Those of a facing cosine are all in the first, with the normal's sign.
    pub sides: [Vec<Aim>; 2],
}

pub struct Cosines {
    /// Those of the branches that the switches pick come first.
    pub all: Vec<Cosine>,
    /// For each node, those that it is computed from.
    pub depends: Vec<CosineSet>,
    /// The samplers that normals are read from.
    pub normal_maps: Vec<InputId>,
    /// Uniforms that are added to a normal.
    pub bends: Vec<InputId>,
    /// Points that a light shines at, each with the light's position.
    pub targets: Vec<(InputId, InputId)>,
}

impl Aim {
    pub fn input(&self) -> Option<InputId> {
        if let Target::Input(id) = self.target { Some(id) } else { None }
    }
}

impl Cosine {
    pub fn aims(&self) -> impl Iterator<Item = &Aim> {
        self.sides.iter().flatten()
    }

    pub fn has(&self, target: Target) -> bool {
        self.aims().any(|aim| aim.target == target)
    }
}

impl Vectors {
    pub fn aim(&self, part: Part) -> Option<Aim> {
        let (target, is_position, part) = match part.source {
            Source::Position(_) | Source::FromOrigin(_) => (Target::Eye, true, part.negated()),
            Source::Ray(ray) => match self.rays[ray].target.source {
                Source::Uniform(id) => (Target::Input(id), true, part),
                Source::Origin => (Target::Eye, true, part),
                _ => (Target::Fixed, true, part),
            },
            Source::Uniform(id) => (Target::Input(id), false, part),
            Source::Constant => (Target::Fixed, false, part),
            _ => return None,
        };
        Some(Aim { target, is_position, part })
    }

    pub fn aims(&self, node: NodeId) -> Vec<Aim> {
        self.parts[node].iter().filter_map(|&part| self.aim(part)).collect()
    }

    /// A texel counts as a normal unless it is only weighed by constants, as a colour is for its brightness.
    fn normal(&self, node: NodeId, other: NodeId) -> Option<Part> {
        let meets_direction =
            self.parts[other].iter().any(|part| part.source != Source::Constant && self.aim(*part).is_some());
        let is_normal = |part: &&Part| match part.source {
            Source::Normal(_) => true,
            Source::Texel(_) => part.is_normalized || meets_direction,
            _ => false,
        };
        self.parts[node].iter().find(is_normal).copied()
    }
}

fn is_sum(aims: &[Aim]) -> bool {
    let summed = || aims.iter().filter(|aim| aim.part.is_summed);
    summed().any(|aim| summed().any(|other| other.target != aim.target || other.is_position != aim.is_position))
}

impl Cosines {
    pub fn new(context: &Context, vectors: &Vectors, switches: &Switches) -> Self {
        let graph = context.graph;
        let is_cosine = |&id: &NodeId| {
            matches!(graph.parts(id), (Op::Dot, [a, b]) if a != b) && !vectors.axis_products.contains(&id)
        };
        let (mut nodes, is_picked) =
            (Vec::from_iter(context.live.iter().copied().filter(is_cosine)), switches.reach(context, None));
        nodes.sort_by_key(|&id| !is_picked[id]);
        let mut cosines = Self {
            all: Vec::new(),
            depends: Vec::new(),
            normal_maps: Vec::new(),
            bends: Vec::new(),
            targets: Vec::new(),
        };
        for node in nodes {
            if cosines.all.len() < CosineSet::BITS as usize {
                cosines.add(context, vectors, node);
            }
        }
        // `texel * 2.0 - 1.0` unpacks a direction.
        for &id in &context.live {
            if let (Op::Subtract, &[doubled, one]) = graph.parts(id)
                && (graph[doubled].op, graph.number(one)) == (Op::Multiply, Some(1.0))
                && graph[id].shape.is_spatial()
                && let [Part { source: Source::Texel(sampler), .. }] = vectors.parts[id][..]
            {
                cosines.normal_maps.push(sampler);
            }
        }
        let mut own = vec![0; graph.nodes.len()];
        cosines.all.iter().enumerate().for_each(|(at, cosine)| own[cosine.node] = 1 << at);
        cosines.depends = graph.forwards(|id, before: &[CosineSet]| match graph[id].op {
            Op::Dot if own[id] != 0 => own[id],
            _ => graph[id].operands().iter().fold(0, |set, &operand| set | before[operand]),
        });
        cosines
    }

    fn add(&mut self, context: &Context, vectors: &Vectors, node: NodeId) {
        let &[a, b] = context.graph[node].operands() else { return };
        let normals = [vectors.normal(a, b), vectors.normal(b, a)];
        let mut sides = [a, b].map(|side| self.without_targets(vectors, vectors.aims(side)));
        // A normal that a constant or a uniform may bend or replace is still the normal.
        for (side, normal) in sides.iter_mut().zip(normals) {
            if normal.is_some_and(|own| !own.is_mirror) {
                self.bends.extend(
                    side.drain(..).filter(|aim| aim.part.is_summed && !aim.is_position).filter_map(|aim| aim.input()),
                );
            }
        }
        let is_half = |aim: &Aim| {
            let is_named = |id| context.is_open(id) && context.own_words[id].has("half halfway");
            aim.input().is_some_and(|id| {
                is_named(id)
                    || matches!(context.builtin(id), Some(BuiltinUniform::Light(own)) if own.value == LightValue::Half)
            })
        };
        let kind = match (normals, sides.each_ref().map(|side| side.is_empty())) {
            (_, [true, true]) => return,
            ([Some(normal), _], [true, false]) | ([_, Some(normal)], [false, true]) => {
                sides.sort_by_key(Vec::is_empty);
                sides[0].iter_mut().for_each(|aim| aim.part.is_negative ^= normal.is_negative);
                let is_reflected = normals.iter().all(Option::is_some);
                if is_reflected || is_sum(&sides[0]) || sides[0].iter().any(is_half) {
                    Kind::Highlight
                } else {
                    Kind::Facing
                }
            }
            ([None, None], [false, false]) if !sides.iter().any(|side| is_sum(side)) => Kind::Between,
            (_, [false, false]) => Kind::Highlight,
            // Against a tangent, as in an anisotropic highlight.
            _ if sides.iter().any(|side| is_sum(side)) => Kind::Highlight,
            _ => return,
        };
        for (side, _) in [a, b].into_iter().zip(normals).filter(|(_, normal)| normal.is_some()) {
            let samplers = vectors.parts[side]
                .iter()
                .filter_map(|part| if let Source::Texel(id) = part.source { Some(id) } else { None });
            self.normal_maps.extend(samplers);
        }
        self.all.push(Cosine { node, kind, sides });
    }

    /// Takes `position - target` as one direction. In `eye - light`, one of the two is a direction elsewhere.
    fn without_targets(&mut self, vectors: &Vectors, mut aims: Vec<Aim>) -> Vec<Aim> {
        let is_direction = |aim: &Aim| {
            let mut facing = self.all.iter().filter(|own| own.kind == Kind::Facing).flat_map(Cosine::aims);
            facing.any(|own| own.target == aim.target && !own.is_position)
        };
        let end = |is_negative| {
            aims.iter().position(|aim| aim.part.is_paired && aim.part.is_negative == is_negative && !is_direction(aim))
        };
        if let Some((mut from, mut to)) = end(false).zip(end(true)) {
            // In a reflection or a cone, the direction may run from the light.
            let is_position = |at: usize| {
                aims[at].input().is_some_and(|id| {
                    self.targets.iter().any(|own| own.1 == id)
                        || vectors.rays.iter().any(|ray| ray.target.source == Source::Uniform(id))
                })
            };
            if is_position(to) && !is_position(from) {
                (from, to) = (to, from);
            }
            self.targets.extend(aims[to].input().zip(aims[from].input()));
            (aims[from].is_position, aims[from].part.is_summed) = (true, false);
            aims.remove(to);
        }
        aims
    }

    /// The cosines of this kind for which `test` holds.
    pub fn set(&self, kind: Kind, test: impl Fn(&Cosine) -> bool) -> CosineSet {
        self.all
            .iter()
            .enumerate()
            .filter(|(_, own)| own.kind == kind && test(own))
            .fold(0, |set, (at, _)| set | 1 << at)
    }
}
