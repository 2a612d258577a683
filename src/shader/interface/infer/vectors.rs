//! Works out the parts of every vector of a graph, and the chain of inputs in every matrix.

use ahash::AHashMap;

use super::context::{Context, only};
use super::parts::{Link, Part, Ray, Source};
use super::switches::Switches;
use crate::shader::flow::{Graph, NodeId, Op, Origin};
use crate::shader::interface::attributes::Attribute;
use crate::shader::interface::quantities::Space;

const MOST_PARTS: usize = 8;
const LONGEST_CHAIN: usize = 8;

#[derive(Clone, Default)]
struct Matrix {
    /// In the order of application. Constant matrices and bones are left out.
    links: Vec<Link>,
    /// If it is a tangent basis: the normal, and how many links come before the basis.
    basis: Option<(Part, usize)>,
}

pub struct Vectors {
    /// For each node. Those of the branch that the switches pick come first.
    pub parts: Vec<Vec<Part>>,
    pub rays: Vec<Ray>,
    /// Vectors that a basis takes to tangent space, each with its normal. They must be in one space.
    pub projections: Vec<(Part, Part)>,
    /// The dot products that only take a vector to tangent space.
    pub axis_products: Vec<NodeId>,
    /// Each link, with the one before it.
    chains: Vec<(Option<usize>, Link)>,
    known_chains: AHashMap<(Option<usize>, Link), usize>,
    matrices: AHashMap<NodeId, Matrix>,
}

fn joined(a: impl IntoIterator<Item = Part>, b: impl IntoIterator<Item = Part>) -> Vec<Part> {
    let mut parts = Vec::new();
    for part in a.into_iter().chain(b) {
        if parts.len() < MOST_PARTS && !parts.contains(&part) {
            parts.push(part);
        }
    }
    parts
}

impl Vectors {
    pub fn new(context: &Context, switches: &Switches) -> Self {
        let (rays, projections, axis_products, chains, known_chains, matrices) = Default::default();
        let parts = vec![Vec::new(); context.graph.nodes.len()];
        let mut vectors = Self { parts, rays, projections, axis_products, chains, known_chains, matrices };
        for &id in &context.live {
            let mut operands = context.graph[id].operands();
            let swapped;
            if let (Op::Choice, &[condition, yes, no]) = context.graph.parts(id) {
                swapped = if switches.decide(context, condition, None) == Some(false) { [no, yes] } else { [yes, no] };
                operands = &swapped;
            }
            if context.graph[id].shape.is_matrix() {
                let matrix = vectors.matrix(context, id, operands);
                vectors.matrices.insert(id, matrix);
            } else if context.graph[id].shape.rows > 1 || context.graph.number(id).is_some() {
                vectors.parts[id] = vectors.vector(context, id, operands);
            }
        }
        vectors
    }

    /// In the order of application.
    pub fn links(&self, part: Part) -> Vec<Link> {
        let indices = std::iter::successors(part.chain, |&at| self.chains[at].0);
        let mut links = Vec::from_iter(indices.map(|at| self.chains[at].1).take(2 * LONGEST_CHAIN));
        links.reverse();
        links
    }

    fn matrix_at(&self, id: NodeId) -> Matrix {
        self.matrices.get(&id).cloned().unwrap_or_default()
    }

    fn matrix(&self, context: &Context, id: NodeId, operands: &[NodeId]) -> Matrix {
        let reversed = |of: NodeId, change: fn(Link) -> Link| {
            let Matrix { links, basis } = self.matrix_at(of);
            let basis = basis.map(|(normal, before)| (normal, links.len() - before));
            Matrix { links: links.into_iter().rev().map(change).collect(), basis }
        };
        match (context.graph[id].op, operands) {
            (Op::Input(input), _) if !context.is_bone(input as usize) => Matrix {
                links: vec![Link { matrix: input as usize, is_inverted: false, is_transposed: false }],
                basis: None,
            },
            (Op::Transpose, &[of]) => reversed(of, |link| Link { is_transposed: !link.is_transposed, ..link }),
            (Op::Inverse, &[of]) => reversed(of, |link| Link { is_inverted: !link.is_inverted, ..link }),
            (Op::Multiply, &[a, b]) => {
                let (last, first) = (self.matrix_at(a), self.matrix_at(b));
                let basis = first.basis.or(last.basis.map(|(normal, before)| (normal, before + first.links.len())));
                let links = Vec::from_iter(first.links.into_iter().chain(last.links).take(LONGEST_CHAIN));
                Matrix { basis: basis.map(|(normal, before)| (normal, before.min(links.len()))), links }
            }
            (Op::Construct, [_, _, _, ..]) => {
                let mut columns = operands.iter().rev().flat_map(|&column| &self.parts[column]);
                let normal = columns.find(|part| matches!(part.source, Source::Normal(_)));
                // `mat3(m[0].xyz, m[1].xyz, m[2].xyz)` is how old GLSL says `mat3(m)`.
                let links = self.parts[operands[0]].first().filter(|part| part.source == Source::Constant);
                Matrix { links: links.map_or(Vec::new(), |part| self.links(*part)), basis: normal.map(|own| (*own, 0)) }
            }
            _ => {
                let mut all = operands.iter().filter_map(|own| self.matrices.get(own));
                all.find(|own| !own.links.is_empty() || own.basis.is_some()).cloned().unwrap_or_default()
            }
        }
    }

    fn carry(&mut self, mut part: Part, links: &[Link]) -> Part {
        for &link in links {
            let next = self.chains.len();
            let at = *self.known_chains.entry((part.chain, link)).or_insert(next);
            self.chains.extend((at == next).then_some((part.chain, link)));
            part.chain = Some(at);
        }
        part
    }

    fn transform(&mut self, Matrix { links, basis }: Matrix, parts: Vec<Part>) -> Vec<Part> {
        let Some((normal, before)) = basis else {
            return parts.into_iter().map(|part| self.carry(part, &links)).collect();
        };
        if parts.iter().all(|part| matches!(part.source, Source::Texel(_) | Source::Constant)) {
            return joined(
                [self.carry(normal, &links[before..])],
                parts.into_iter().filter(|part| part.source != Source::Constant),
            );
        }
        let parts = Vec::from_iter(parts.into_iter().map(|part| self.carry(part, &links[..before])));
        self.projections.extend(parts.iter().map(|&part| (part, normal)));
        parts
    }

    fn vector(&mut self, context: &Context, id: NodeId, operands: &[NodeId]) -> Vec<Part> {
        let graph = context.graph;
        if graph[id].op == Op::Normalize
            && let Some(ray) = self.careless_ray(context, id, operands[0])
        {
            return vec![ray];
        }
        let each =
            |of: NodeId, change: &dyn Fn(Part) -> Part| Vec::from_iter(self.parts[of].iter().copied().map(change));
        let is_scalar = |of: NodeId| graph[of].shape.rows <= 1;
        match (graph[id].op, operands) {
            (Op::Number(_), _) => Vec::from_iter((graph.number(id) != Some(0.0)).then_some(Part::of(Source::Constant))),
            (Op::Input(input), _) => {
                let space =
                    if context.input(input as usize).origin == Origin::Varying { Space::World } else { Space::Object };
                Vec::from_iter(match context.attribute(input as usize) {
                    Some(Attribute::Position) => Some(Part::of(Source::Position(space))),
                    Some(Attribute::Normal) => Some(Part::of(Source::Normal(space))),
                    Some(Attribute::Tangent | Attribute::Bitangent) => Some(Part::of(Source::Tangent(space))),
                    Some(_) => None,
                    None => graph[id].shape.is_spatial().then_some(Part::of(Source::Uniform(input as usize))),
                })
            }
            (Op::Texture, &[sampler, ..]) => {
                Vec::from_iter(graph.input(sampler).map(|own| Part::of(Source::Texel(own))))
            }
            (Op::Negate, &[of]) => each(of, &Part::negated),

            (Op::Normalize, &[of]) => each(of, &|part| {
                let source = match part.source {
                    // On a unit sphere, the position is the normal.
                    Source::Position(Space::Object) if part.chain.is_none() => Source::Normal(Space::Object),
                    Source::Position(space) => Source::FromOrigin(space),
                    other => other,
                };
                Part { source, is_normalized: true, ..part }
            }),
            (Op::Swizzle(_) | Op::Derivative, &[of]) => self.parts[of].clone(),
            (Op::Column(at), &[of]) => {
                let (source, links) =
                    (if at == 3 { Source::Origin } else { Source::Constant }, self.matrix_at(of).links);
                vec![self.carry(Part::of(source), &links)]
            }
            (Op::Construct, _) => self.construct(graph, operands),
            (Op::Multiply, &[a, b]) if graph[a].shape.is_matrix() => {
                self.transform(self.matrix_at(a), self.parts[b].clone())
            }
            (Op::Multiply, &[a, b]) if graph[b].shape.is_matrix() => {
                let Matrix { links, basis } = self.matrix_at(b);
                let basis = basis.map(|(normal, before)| (normal, links.len() - before));
                let links =
                    links.into_iter().rev().map(|link| Link { is_transposed: !link.is_transposed, ..link }).collect();
                self.transform(Matrix { links, basis }, self.parts[a].clone())
            }
            (Op::Multiply | Op::Divide, &[a, b]) => {
                let rank = |of: NodeId| {
                    let parts = self.parts[of].iter();
                    (
                        !is_scalar(of),
                        parts.clone().any(Part::is_of_surface),
                        parts.clone().any(|own| own.source != Source::Constant),
                    )
                };
                let (vector, factor) = if rank(b) > rank(a) { (b, a) } else { (a, b) };
                let flips = graph.number(factor).is_some_and(|number| number < 0.0);
                let is_by_length = is_scalar(factor) && context.depends[vector] == context.depends[factor];
                // `2.0 * dot(n, l) * n - l` is a reflection written out.
                let is_cosine = |&of: &NodeId| {
                    graph[of].op == Op::Dot || graph[of].operands().iter().any(|&own| graph[own].op == Op::Dot)
                };
                let mirrors = is_cosine(&factor) || graph[factor].operands().iter().any(is_cosine);
                each(vector, &|part| Part {
                    is_negative: part.is_negative ^ flips,
                    is_mirror: part.is_mirror || mirrors,
                    is_normalized: part.is_normalized || is_by_length && matches!(part.source, Source::Ray(_)),
                    ..part
                })
            }
            (Op::Add, &[a, b]) => self.sum(id, self.parts[a].clone(), self.parts[b].clone()),
            (Op::Subtract, &[a, b]) => self.sum(id, self.parts[a].clone(), each(b, &Part::negated)),
            (Op::Reflect, &[incident, normal, ..]) => {
                let sum = |part| Part { is_summed: true, ..part };
                joined(each(incident, &sum), each(normal, &|part| Part { is_mirror: true, ..sum(part) }))
            }
            (Op::Cross, &[a, b]) => each(a, &|part| match part.source {
                // Of two derivatives, or of two edges.
                Source::Position(space) => Part { source: Source::Normal(space), is_negative: false, ..part },
                Source::Normal(space) if self.parts[b].iter().any(Part::is_of_surface) => {
                    Part { source: Source::Tangent(space), ..part }
                }
                _ => part,
            }),
            (Op::Choice | Op::Mix, &[a, b, ..]) => joined(self.parts[a].clone(), self.parts[b].clone()),
            (Op::Clamp | Op::Min | Op::Max | Op::Round, &[of, ..]) => self.parts[of].clone(),
            _ => Vec::new(),
        }
    }

    /// Some lessons have a sign wrong, and add the position to the light's. A far light makes that harmless.
    fn careless_ray(&mut self, context: &Context, node: NodeId, of: NodeId) -> Option<Part> {
        let [a, b] = self.parts[of][..] else { return None };
        let (position, target) = if a.is_position() { (a, b) } else { (b, a) };
        let Source::Uniform(light) = target.source else { return None };
        let moves_surface = context.graph.position.is_some_and(|own| context.depends[own] & only(light) != 0);
        (position.is_position() && position.is_summed && !target.is_normalized && !moves_surface).then(|| {
            self.rays.push(Ray { node, target, position });
            let (source, is_negative) = (Source::Ray(self.rays.len() - 1), target.is_negative);
            Part { source, is_negative, is_normalized: true, is_summed: false, ..position }
        })
    }

    fn construct(&mut self, graph: &Graph, operands: &[NodeId]) -> Vec<Part> {
        let is_point = operands.len() > 1 && operands.last().and_then(|&w| graph.number(w)) == Some(1.0);
        if operands.iter().all(|&own| graph.number(own).is_some()) {
            let is_origin = operands.iter().take(3).all(|&own| graph.number(own) == Some(0.0));
            return vec![Part::of(if is_origin { Source::Origin } else { Source::Constant })];
        }
        // `vec3(dot(v, t), dot(v, b), dot(v, n))` takes v to tangent space.
        if let [x, y, z, ..] = *operands
            && [x, y, z].iter().all(|&own| graph[own].op == Op::Dot)
            && let Some(&shared) =
                graph[x].operands().iter().find(|own| [y, z].iter().all(|&other| graph[other].operands().contains(own)))
        {
            let axes = [z, y, x].into_iter().flat_map(|own| graph[own].operands()).filter(|&&axis| axis != shared);
            let normal = axes.flat_map(|&axis| &self.parts[axis]).find(|part| matches!(part.source, Source::Normal(_)));
            if let Some(&normal) = normal {
                self.axis_products.extend([x, y, z]);
                return self
                    .transform(Matrix { links: Vec::new(), basis: Some((normal, 0)) }, self.parts[shared].clone());
            }
        }
        // A vector with some components changed is still that vector.
        let whole = |&own: &NodeId| match graph.parts(own) {
            _ if graph[own].shape.rows > 1 => Some(own),
            (Op::Swizzle(_), &[of]) => Some(of),
            (Op::Add | Op::Subtract | Op::Multiply, operands) => {
                operands.iter().find_map(|&own| match graph.parts(own) {
                    (Op::Swizzle(_), &[of]) => Some(of),
                    _ => None,
                })
            }
            _ => None,
        };
        let mut wholes = operands.iter().take(3).filter_map(whole).map(|own| &self.parts[own]);
        let parts = wholes.find(|parts| !parts.is_empty()).into_iter().flatten();
        parts.map(|&part| Part { is_point: part.is_point || is_point, ..part }).collect()
    }

    fn sum(&mut self, node: NodeId, a: Vec<Part>, b: Vec<Part>) -> Vec<Part> {
        for (own, other) in [(&a, &b), (&b, &a)] {
            let Some(&position) = own.iter().find(|part| part.is_position()) else { continue };
            let is_target = |part: &&Part| {
                matches!(part.source, Source::Uniform(_) | Source::Constant | Source::Origin)
                    && !part.is_normalized
                    && part.is_negative != position.is_negative
            };
            let ray = |&target: &Part| {
                if target.source == Source::Origin && target.chain.is_none() {
                    return position;
                }
                self.rays.push(Ray { node, target, position });
                Part {
                    source: Source::Ray(self.rays.len() - 1),
                    is_negative: target.is_negative,
                    is_summed: false,
                    ..position
                }
            };
            let rays = Vec::from_iter(other.iter().filter(is_target).map(ray));
            if !rays.is_empty() {
                return rays;
            }
        }
        let is_bare =
            |parts: &[Part]| matches!(parts, [own] if matches!(own.source, Source::Uniform(_)) && !own.is_normalized);
        let is_paired = is_bare(&a) && is_bare(&b) && a[0].is_negative != b[0].is_negative;
        // A constant only nudges the vector that it is added to, unless it is a direction of its own.
        let is_nudge = |parts: &[Part]| parts.iter().all(|own| own.source == Source::Constant && !own.is_normalized);
        let is_texel =
            |parts: &[Part]| parts.iter().any(|own| matches!(own.source, Source::Texel(_)) || own.is_position());
        match () {
            _ if b.is_empty() || is_nudge(&b) && is_texel(&a) => a,
            _ if a.is_empty() || is_nudge(&a) && is_texel(&b) => b,
            _ => joined(a.into_iter().chain(b).map(|part| Part { is_summed: true, is_paired, ..part }), []),
        }
    }
}
