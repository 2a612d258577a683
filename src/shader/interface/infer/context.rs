//! What the steps of the inference share: the graph, the inputs' words, and what has been decided so far.

use std::borrow::Cow;

use crate::shader::flow::{Graph, Input, InputId, NodeId, Origin};
use crate::shader::interface::attributes::Attribute;
use crate::shader::interface::bindings::{Authority, Feed, InputBinding, Start};
use crate::shader::interface::builtin::BuiltinUniform;
use crate::shader::interface::words::Words;

/// A set of inputs, as bits. Those past the first 128 are in none, and go by their names.
pub type InputSet = u128;

pub fn only(input: InputId) -> InputSet {
    1_u128.checked_shl(input as u32).unwrap_or(0)
}

pub fn members(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

pub struct Context<'a> {
    pub graph: &'a Graph,
    /// For each input: the words of its whole name, and of its last part.
    pub words: Vec<Words>,
    pub own_words: Vec<Words>,
    pub decided: Vec<Option<InputBinding>>,
    /// The nodes that the position or the colour is computed from.
    pub live: Vec<NodeId>,
    /// For each node, the inputs that it is computed from.
    pub depends: Vec<InputSet>,
}

impl<'a> Context<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        // Code that was not followed may read anything.
        let is_live = match graph.is_complete {
            true => graph.reach(graph.position.into_iter().chain(graph.color), |_| None),
            false => vec![true; graph.nodes.len()],
        };
        let depends = graph.forwards(|id, before: &[InputSet]| {
            graph[id].operands().iter().fold(graph.input(id).map_or(0, only), |set, &operand| set | before[operand])
        });
        Self {
            graph,
            words: graph.inputs.iter().map(|input| Words::of(&input.name)).collect(),
            own_words: graph.inputs.iter().map(|input| Words::of_member(&input.name)).collect(),
            decided: vec![None; graph.inputs.len()],
            live: (0..is_live.len()).filter(|&id| is_live[id]).collect(),
            depends,
        }
    }

    pub fn input(&self, id: InputId) -> &'a Input {
        &self.graph.inputs[id]
    }

    /// The inputs in the order of their declarations.
    pub fn inputs(&self) -> Vec<(InputId, &'a Input)> {
        let mut inputs = Vec::from_iter(self.graph.inputs.iter().enumerate());
        inputs.sort_by_key(|(_, input)| input.declared);
        inputs
    }

    pub fn feed(&self, id: InputId) -> Option<Feed> {
        self.decided[id].as_ref().map(|own| own.feed)
    }

    pub fn builtin(&self, id: InputId) -> Option<BuiltinUniform> {
        if let Some(Feed::Uniform(own)) = self.feed(id) { Some(own) } else { None }
    }

    pub fn attribute(&self, id: InputId) -> Option<Attribute> {
        if let Some(Feed::Attribute(own)) = self.feed(id) { Some(own) } else { None }
    }

    pub fn authority(&self, id: InputId) -> Option<Authority> {
        self.decided[id].as_ref().map(|own| own.authority)
    }

    /// Whether it is an array of which an attribute that no mesh has picks the element.
    pub fn is_bone(&self, id: InputId) -> bool {
        let is_joint = |own: InputId| self.input(own).origin == Origin::Attribute && self.attribute(own).is_none();
        self.input(id).computed_index.is_some_and(|index| members(self.depends[index]).any(is_joint))
    }

    /// Whether the host sets it as a uniform. An attribute that the mesh lacks is made into one.
    pub fn is_uniform(&self, id: InputId) -> bool {
        self.input(id).origin != Origin::Varying && self.attribute(id).is_none()
    }

    /// Whether nothing has been decided about it, and its declaration gives it no value.
    pub fn is_open(&self, id: InputId) -> bool {
        self.decided[id].is_none() && !self.input(id).has_initializer && self.input(id).origin != Origin::Varying
    }

    /// The open input that this node is.
    pub fn open_at(&self, node: NodeId) -> Option<InputId> {
        self.graph.input(node).filter(|&id| self.is_open(id))
    }

    pub fn decide(&mut self, id: InputId, feed: Feed, authority: Authority, reason: impl Into<Cow<'static, str>>) {
        let (name, start, reason) = (self.input(id).name.clone(), Start::Unknown, reason.into());
        self.decided[id] = Some(InputBinding { name, feed, start, authority, reason });
    }

    /// Changes nothing unless the input is open.
    pub fn guess(&mut self, id: InputId, uniform: BuiltinUniform, reason: impl Into<Cow<'static, str>>) {
        if self.is_open(id) {
            self.decide(id, Feed::Uniform(uniform), Authority::Guessed, reason);
        }
    }

    /// Makes a parameter of an open input, or gives a first value to one that `bind` has made a parameter.
    pub fn start(&mut self, id: InputId, start: Start, reason: impl Into<Cow<'static, str>>) {
        if self.is_open(id) {
            self.decide(id, Feed::Parameter, Authority::Guessed, reason);
        }
        if let Some(own) =
            self.decided[id].as_mut().filter(|own| own.feed == Feed::Parameter && own.start == Start::Unknown)
        {
            own.start = start;
        }
    }

    pub fn start_at(&mut self, id: InputId, number: f64, reason: &'static str) {
        self.start(id, Start::Numbers(vec![number]), reason);
    }

    /// The first value that has been chosen for a component of a parameter.
    pub fn first_value(&self, id: InputId, component: usize) -> Option<f64> {
        let Start::Numbers(numbers) = &self.decided[id].as_ref()?.start else { return None };
        numbers.get(component).or(numbers.last()).copied()
    }
}
