//! Multiplies the colour out into a sum of terms, so that each uniform is known by the company that it keeps.

use ahash::AHashMap;

use super::context::{Context, InputSet, only};
use super::cosines::{CosineSet, Cosines, Kind, Target};
use super::distances::Distances;
use super::parts::Source;
use super::switches::Switches;
use crate::shader::flow::{NodeId, Op};
use crate::shader::interface::quantities::Attenuation;

const MOST_TERMS: usize = 96;
/// Pairs of terms that the products of one shader may make. Later products keep their larger side.
const MOST_WORK: usize = 60_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Term {
    /// The uniforms and samplers that multiply it.
    pub factors: InputSet,
    pub cosines: CosineSet,
    /// The product of its constants.
    pub scale: f64,
    /// The index of what a distance does to it.
    pub curve: Option<usize>,
    /// Whether a cosine is taken away from it, as in 1 - N·V.
    pub is_rim: bool,
    /// Whether `mix` blends it with a lit colour, as it does fog.
    pub is_blended: bool,
    /// Whether it is in a branch that the switches do not pick.
    pub is_dormant: bool,
}

const ONE: Term =
    Term { factors: 0, cosines: 0, scale: 1.0, curve: None, is_rim: false, is_blended: false, is_dormant: false };

pub struct Terms {
    pub all: Vec<Term>,
    pub curves: Vec<(Target, Attenuation)>,
}

struct Expansion<'a> {
    context: &'a Context<'a>,
    cosines: &'a Cosines,
    distances: &'a Distances,
    switches: &'a Switches,
    terms: Vec<Vec<Term>>,
    curves: Vec<(Target, Attenuation)>,
    products: AHashMap<(usize, usize), usize>,
    cones: CosineSet,
    work: usize,
}

impl Terms {
    pub fn new(context: &Context, cosines: &Cosines, distances: &Distances, switches: &Switches) -> Self {
        let graph = context.graph;
        let (terms, curves, products) = (vec![Vec::new(); graph.nodes.len()], Vec::new(), AHashMap::new());
        let mut expansion = Expansion {
            context,
            cosines,
            distances,
            switches,
            terms,
            curves,
            products,
            cones: cosines.set(Kind::Between, |_| true),
            work: 0,
        };
        let mut is_needed = vec![false; graph.nodes.len()];
        graph.color.inspect(|&color| is_needed[color] = true);
        for id in (0..graph.nodes.len()).rev() {
            if is_needed[id] && !expansion.is_leaf(id) {
                graph[id].operands().iter().for_each(|&operand| is_needed[operand] = true);
            }
        }
        for id in (0..graph.nodes.len()).filter(|&id| is_needed[id]) {
            let mut terms = expansion.expand(id);
            terms.sort_by_key(|own| (own.is_dormant, own.cosines, own.factors, own.curve, own.is_rim, own.is_blended));
            terms.dedup_by(|next, first| {
                Term { scale: first.scale, ..*next } == *first && {
                    first.scale = first.scale.max(next.scale);
                    true
                }
            });
            terms.truncate(MOST_TERMS);
            expansion.terms[id] = terms;
        }
        Self {
            all: graph.color.map_or(Vec::new(), |color| expansion.terms.swap_remove(color)),
            curves: expansion.curves,
        }
    }
}

impl Expansion<'_> {
    fn is_leaf(&self, id: NodeId) -> bool {
        let node = &self.context.graph[id];
        node.shape.is_matrix()
            || matches!(
                node.op,
                Op::Dot | Op::Length | Op::Normalize | Op::Texture | Op::Reflect | Op::Cross | Op::Compare(_)
            )
            || self.distances.target(id).is_some() && !matches!(node.op, Op::Multiply | Op::Divide)
    }

    fn long_ray(&self, id: NodeId) -> Option<Target> {
        let cosine = self.cosines.all.iter().find(|own| own.node == id && own.kind == Kind::Facing)?;
        cosine
            .aims()
            .find(|aim| matches!(aim.part.source, Source::Ray(_)) && !aim.part.is_normalized)
            .map(|aim| aim.target)
    }

    fn each(&self, of: NodeId, change: impl Fn(Term) -> Term) -> Vec<Term> {
        self.terms[of].iter().copied().map(change).collect()
    }

    fn with_curve(&mut self, target: Target, curve: Attenuation) -> Term {
        self.curves.push((target, curve));
        Term { curve: Some(self.curves.len() - 1), ..ONE }
    }

    fn product(&mut self, a: Vec<Term>, b: Vec<Term>) -> Vec<Term> {
        self.work += a.len() * b.len();
        if self.work > MOST_WORK {
            return if a.len() > b.len() { a } else { b };
        }
        let mut terms = Vec::with_capacity(a.len() * b.len());
        for (a, b) in a.iter().flat_map(|a| b.iter().map(move |b| (a, b))) {
            let curve = match a.curve.zip(b.curve) {
                Some((x, y)) if self.curves[x].0 == self.curves[y].0 => {
                    Some(*self.products.entry((x, y)).or_insert_with(|| {
                        let ((target, first), (_, second)) = (self.curves[x], self.curves[y]);
                        self.curves.push((target, Attenuation(std::array::from_fn(|at| first.0[at] * second.0[at]))));
                        self.curves.len() - 1
                    }))
                }
                Some((x, y)) => Some(if self.curves[x].0 == Target::Eye { y } else { x }),
                None => a.curve.or(b.curve),
            };
            terms.push(Term {
                factors: a.factors | b.factors,
                cosines: a.cosines | b.cosines,
                scale: a.scale * b.scale,
                curve,
                is_rim: a.is_rim || b.is_rim,
                is_blended: a.is_blended || b.is_blended,
                is_dormant: a.is_dormant || b.is_dormant,
            });
        }
        terms
    }

    fn expand(&mut self, id: NodeId) -> Vec<Term> {
        let (graph, depends) = (self.context.graph, &self.cosines.depends);
        let (is_color, opaque) = (|of: NodeId| graph[of].shape.is_spatial(), Term { cosines: depends[id], ..ONE });
        if let Some(target) = self.distances.target(id).filter(|_| self.is_leaf(id)) {
            return vec![self.with_curve(target, self.distances.curve(self.context, id))];
        }
        match graph.parts(id) {
            (Op::Unset, _) => Vec::new(),
            (Op::Number(_), _) => {
                Vec::from_iter(graph.number(id).filter(|&own| own > 0.0).map(|scale| Term { scale, ..ONE }))
            }
            (Op::Input(input), _) => vec![Term { factors: only(input as usize), ..ONE }],
            // A ray that is not normalised grows with the distance.
            (Op::Dot, _) if let Some(target) = self.long_ray(id) => {
                vec![Term { cosines: depends[id], ..self.with_curve(target, Attenuation::of(|distance| distance)) }]
            }
            (Op::Texture, &[sampler, ..]) => vec![Term { factors: graph.input(sampler).map_or(0, only), ..opaque }],
            _ if self.is_leaf(id) => vec![opaque],
            // One component of a uniform is a number of its own, such as an alpha.
            (Op::Swizzle(_), &[of])
                if !is_color(id)
                    && graph.input(of).is_some_and(|own| {
                        !self.context.own_words[own].has("color colour") || graph[id].op == Op::Swizzle([3, 0, 0, 0])
                    }) =>
            {
                vec![opaque]
            }
            (Op::Swizzle([3, ..]), _) if !is_color(id) => vec![ONE],
            (Op::Construct, operands) => {
                let starts = operands
                    .iter()
                    .scan(0, |at, &own| Some((std::mem::replace(at, *at + graph[own].shape.rows.max(1)), own)));
                starts.filter(|(start, _)| *start < 3).flat_map(|(_, own)| self.terms[own].clone()).collect()
            }
            (Op::Add | Op::Max, &[a, b]) => [&self.terms[a][..], &self.terms[b]].concat(),
            (Op::Min, &[a, b]) => {
                self.terms[if depends[a] == 0 && depends[b] != 0 || graph.number(a).is_some() { b } else { a }].clone()
            }
            // `1 - exp(-colour)` is a tone map.
            (Op::Subtract, &[_, b]) if graph[b].op == Op::Exp && is_color(b) => self.terms[b].clone(),
            (Op::Subtract, &[a, b]) => {
                self.each(a, |term| Term { is_rim: term.is_rim || depends[b] & !self.cones != 0, ..term })
            }
            // So is a colour times a function of itself.
            (Op::Multiply, &[a, b])
                if is_color(a)
                    && is_color(b)
                    && depends[a] != 0
                    && depends[a] == depends[b]
                    && self.context.depends[a] == self.context.depends[b] =>
            {
                self.terms[a].clone()
            }
            (Op::Multiply, &[a, b]) => self.product(self.terms[a].clone(), self.terms[b].clone()),
            (Op::Divide, &[a, b]) => {
                let highlights = if is_color(b) { 0 } else { depends[b] & self.cosines.set(Kind::Highlight, |_| true) };
                let by = match self.distances.target(b) {
                    Some(target) => {
                        self.with_curve(target, Attenuation(self.distances.curve(self.context, b).0.map(f64::recip)))
                    }
                    None => Term { scale: graph.number(b).map_or(1.0, f64::recip), cosines: highlights, ..ONE },
                };
                self.product(self.terms[a].clone(), vec![by])
            }
            (Op::Mix, &[a, b, weight]) => {
                let is_lit = |of: NodeId| depends[of] != 0;
                let side = |own: NodeId, other: NodeId| {
                    let is_blended = is_lit(other) && !is_lit(own) && !is_lit(weight) && is_color(own);
                    self.each(own, |term| Term {
                        cosines: term.cosines | depends[weight],
                        is_blended: term.is_blended || is_blended,
                        ..term
                    })
                };
                [side(a, b), side(b, a)].concat()
            }
            (Op::Choice, &[condition, yes, no]) => {
                let holds = self.switches.decide(self.context, condition, None);
                // A test of a whole colour, such as `sum == vec3(0)`, only picks a fallback.
                let is_fallback =
                    matches!(graph.parts(condition), (Op::Compare(_), &[a, b]) if is_color(a) || is_color(b));
                let bands = if is_fallback { 0 } else { depends[condition] };
                // What only one side has is lit by the cosines in the condition, as a band of a toon shader is.
                let side = |own: NodeId, other: NodeId, is_dormant: bool| {
                    self.each(own, |term| match self.terms[other].contains(&term) {
                        true => term,
                        false => {
                            Term { cosines: term.cosines | bands, is_dormant: term.is_dormant || is_dormant, ..term }
                        }
                    })
                };
                [side(yes, no, holds == Some(false)), side(no, yes, holds == Some(true))].concat()
            }
            (Op::Swizzle(_) | Op::Pow | Op::Sqrt | Op::Abs | Op::Clamp, &[of, ..]) => self.terms[of].clone(),
            (_, operands) if is_color(id) && operands.iter().any(|&own| is_color(own)) => {
                operands.iter().filter(|&&own| is_color(own)).flat_map(|&own| self.terms[own].clone()).collect()
            }
            _ => vec![opaque],
        }
    }
}
