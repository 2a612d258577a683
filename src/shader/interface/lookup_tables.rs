//! Tells a lookup table, such as a ramp that N·L indexes, from a texture that tiles. A table must not wrap.
//!
//! A sampler is a table if no coordinate depends on a place, a time or an angle. Dependence follows assignments,
//! arguments and results in any order, so a doubt makes a sampler tile.

use super::builtin;
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::semantics::{Function, Referent, Variable, VariableScope};
use crate::shader::syntax::tree::{ExpressionId, ExpressionKind, FunctionId, Storage, VariableId};
use crate::shader::syntax::types::ValueType;

/// The members of `Surface` that say where a point is.
const PLACES: [&str; 2] = ["position", "uv"];

/// Parts of the names of varyings that hold directions.
const DIRECTIONS: [&str; 6] = ["norm", "light", "view", "eye", "half", "dir"];

/// The result of these is bounded, whatever goes in.
const BOUNDED: [&str; 3] = ["clamp", "smoothstep", "step"];

/// Functions of the host that change no argument, and return nothing unbounded.
const HARMLESS: [&str; 3] = ["watch", "ndotl_watch", "ndotl_shadow"];

/// Expressions, variables and functions' results, with the ways in which a value gets from one to another.
struct Flow<'a> {
    module: &'a Module,
    /// From and to.
    edges: Vec<(usize, usize)>,
    /// Where unbounded values come in.
    sources: Vec<usize>,
    /// The ways through a function that bounds its result.
    bounded_edges: Vec<(usize, usize)>,
    cosines: Vec<usize>,
    /// The sampler and the coordinate of each lookup.
    lookups: Vec<(ExpressionId, ExpressionId)>,
}

/// The stage's samplers that it samples, each with whether it does so only as a table, and whether by a cosine.
pub fn classify(module: &Module) -> Vec<(&str, bool, bool)> {
    let is_sampler = |own: &Variable| own.storage == Storage::Uniform && module.type_name(own) == "sampler2D";
    if !module.variables().any(is_sampler) {
        return Vec::new();
    }
    let (edges, sources, bounded_edges, cosines, lookups) = Default::default();
    let mut flow = Flow { module, edges, sources, bounded_edges, cosines, lookups };
    (0..module.tree.expressions.len()).for_each(|index| flow.add_expression(ExpressionId::new(index)));
    module
        .semantics
        .variables
        .iter()
        .enumerate()
        .for_each(|(index, own)| flow.add_variable(VariableId::new(index), own));
    module
        .semantics
        .functions
        .iter()
        .enumerate()
        .for_each(|(index, own)| flow.add_function(FunctionId::new(index), own));

    let is_unbounded = flow.reach(flow.edges.clone(), flow.sources.clone());
    let is_angular = flow.reach([&flow.edges[..], &flow.bounded_edges].concat(), flow.cosines.clone());
    // Backwards from a lookup lie the uniforms that may be its sampler.
    let backwards: Vec<_> = flow.edges.iter().map(|&(from, to)| (to, from)).collect();
    let [is_sampled, tiles, has_cosine] = [None, Some(is_unbounded), Some(is_angular)].map(|only| {
        let lookups = flow.lookups.iter().filter(|(_, at)| only.as_ref().is_none_or(|only| only[at.index()]));
        flow.reach(backwards.clone(), lookups.map(|(sampler, _)| sampler.index()).collect())
    });
    let samplers = module.semantics.variables.iter().enumerate().filter(|(_, own)| is_sampler(own));
    let classify = |(index, own): (usize, &Variable)| {
        let (node, is_unread) = (flow.variable(VariableId::new(index)), module.is_unread(own.name));
        (is_sampled[node] || is_unread).then(|| (module.text(own.name), !tiles[node] && !is_unread, has_cosine[node]))
    };
    samplers.filter_map(classify).collect()
}

impl Flow<'_> {
    fn variable(&self, id: VariableId) -> usize {
        self.module.tree.expressions.len() + id.index()
    }

    fn result(&self, id: FunctionId) -> usize {
        self.module.tree.expressions.len() + self.module.semantics.variables.len() + id.index()
    }

    /// For each node, whether the edges lead to it from one of `open`.
    fn reach(&self, mut edges: Vec<(usize, usize)>, mut open: Vec<usize>) -> Vec<bool> {
        edges.sort_unstable();
        let mut is_reached = vec![false; self.result(FunctionId::new(self.module.semantics.functions.len()))];
        while let Some(node) = open.pop() {
            if !std::mem::replace(&mut is_reached[node], true) {
                let own = edges[edges.partition_point(|(from, _)| *from < node)..].iter();
                open.extend(own.take_while(|(from, _)| *from == node).map(|(_, to)| *to));
            }
        }
        is_reached
    }

    fn add_variable(&mut self, id: VariableId, variable: &Variable) {
        let (module, node) = (self.module, self.variable(id));
        let name = module.text(variable.name);
        let is_direction =
            || DIRECTIONS.iter().any(|part| name.to_lowercase().contains(part)) && !name.to_lowercase().contains("pos");
        let is_source = match variable.storage {
            _ if module.is_unread(variable.name) => true,
            _ if variable.scope == VariableScope::Parameter => false,
            Storage::In | Storage::Varying | Storage::Attribute => {
                module.type_name(variable) != "float" && !is_direction()
            }
            Storage::Uniform => {
                builtin::fed_type(name).is_some()
                    && ["time", "frame", "date"].iter().any(|part| name.to_lowercase().contains(part))
            }
            _ => !module.is_own(variable.token) && PLACES.contains(&name),
        };
        self.sources.extend(is_source.then_some(node));
        self.edges.extend(module.declaration(variable).1.initializer.map(|value| (value.index(), node)));
    }

    fn add_function(&mut self, id: FunctionId, function: &Function) {
        let result = self.result(id);
        self.edges.extend(function.returns.iter().map(|value| (value.index(), result)));
        let (is_unread, name) = (self.module.is_unread(function.name), self.module.text(function.name));
        // Shadertoy's host passes the pixel's place. Other hosts pass only directions, or a `Surface`.
        if is_unread || name == "mainImage" {
            self.sources.extend(Vec::from_iter(parameters(function).flatten().map(|own| self.variable(own))));
        }
        if is_unread || !self.module.tree.unread.is_empty() {
            self.sources.push(result);
        }
    }

    fn add_expression(&mut self, id: ExpressionId) {
        use ExpressionKind::*;
        let (module, node) = (self.module, id.index());
        let operands = match (module.tree.expression(id).kind, module.semantics.value(id).referent) {
            (Name, Referent::Variable(variable)) => return self.edges.push((self.variable(variable), node)),
            (Name, Referent::Type) | (Literal | Length(_), _) => return,
            (Name, _) => return self.sources.push(node),
            (Member(of), Referent::Variable(member)) => {
                self.edges.push((self.variable(member), node));
                vec![of]
            }
            (Member(of), _) if module.semantics.value(id).ty == ValueType::Unknown => {
                return self.sources.extend([node, of.index()]);
            }
            (Group(a) | Prefix(_, a) | Postfix(_, a) | Member(a) | Index(a, _), _) => vec![a],
            (Binary(operator, ..), _) if (Symbol::EQUAL..=Symbol::GREATER_EQUAL).contains(&operator) => return,
            (Binary(_, a, b) | Select(_, a, b), _) => vec![a, b],
            (Assign(_, place, value), _) => {
                self.add_write(value.index(), place);
                vec![place]
            }
            (Call(_), Referent::Function(function)) => return self.add_call(id, function),
            (Call(_), Referent::BuiltIn) => return self.add_built_in(id),
            (Call(list), Referent::None) => {
                if !HARMLESS.contains(&module.stream.text(module.tree.expression(id).start as usize)) {
                    self.sources.push(node);
                    module.tree.list(list).iter().for_each(|&argument| self.add_write(node, argument));
                    self.lookups.extend(module.tree.list(list).iter().map(|&argument| (argument, id)));
                }
                return;
            }
            (Cast(_) | Method(..), _) => Vec::new(),
            (Call(list) | Array(_, list) | Braces(list), _) => module.tree.list(list).to_vec(),
        };
        self.edges.extend(operands.iter().map(|operand| (operand.index(), node)));
    }

    /// A write to a part counts for the whole variable.
    fn add_write(&mut self, from: usize, place: ExpressionId) {
        if let Some(variable) = self.module.semantics.variable_at(&self.module.tree, place) {
            self.edges.push((from, self.variable(variable)));
        }
    }

    fn add_call(&mut self, call: ExpressionId, id: FunctionId) {
        let function = self.module.semantics.function(id);
        self.edges.push((self.result(id), call.index()));
        let parameters = parameters(function).zip(&function.parameters);
        for (&argument, (variable, (_, is_written))) in self.module.arguments(call).iter().zip(parameters) {
            let Some(variable) = variable.map(|own| self.variable(own)) else { continue };
            self.edges.push((argument.index(), variable));
            if *is_written {
                self.add_write(variable, argument);
            }
        }
    }

    fn add_built_in(&mut self, call: ExpressionId) {
        let (module, node) = (self.module, call.index());
        match (module.stream.text(module.tree.expression(call).start as usize), module.arguments(call)) {
            ("atan", _) => self.sources.push(node),
            ("textureSize" | "texelFetch", _) => {}
            (name, &[sampler, coordinate, ..]) if name.starts_with("texture") => {
                self.lookups.push((sampler, coordinate))
            }
            // A cosine. With a constant vector, `dot` only picks a coordinate.
            ("dot", &[a, b]) if !self.is_constant(a) && !self.is_constant(b) => self.cosines.push(node),
            (name, arguments) if BOUNDED.contains(&name) => {
                self.bounded_edges.extend(arguments.iter().map(|argument| (argument.index(), node)))
            }
            (name, arguments) => {
                self.edges.extend(arguments.iter().map(|argument| (argument.index(), node)));
                if let ("modf", &[_, whole]) = (name, arguments) {
                    self.add_write(node, whole);
                }
            }
        }
    }

    fn is_constant(&self, id: ExpressionId) -> bool {
        self.module.tree.nodes(id).all(|node| match self.module.semantics.value(node).referent {
            Referent::Variable(variable) => {
                self.module.declaration(self.module.semantics.variable(variable)).0.qualifiers.is_const
            }
            referent => {
                !matches!(referent, Referent::Function(_))
                    && !matches!(self.module.tree.expression(node).kind, ExpressionKind::Name)
            }
        })
    }
}

fn parameters(function: &Function) -> impl Iterator<Item = Option<VariableId>> {
    function.definition().and_then(|head| head.variables.as_ref()).into_iter().flatten().copied()
}
