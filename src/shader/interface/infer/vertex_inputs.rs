//! Tells which attribute is the position, which the normal, and so on.

use super::context::{Context, InputSet, members, only};
use crate::shader::flow::{Graph, InputId, NodeId, Op, Origin};
use crate::shader::interface::attributes::{self, Attribute};
use crate::shader::interface::bindings::{Authority, Feed};
use crate::shader::syntax::types::BaseType;

/// The first row that has a word of the name holds. `None` is for data that no mesh here has.
const WORDS: [(&str, Option<Attribute>); 7] = [
    ("instance offset weight bone joint index indices id velocity morph", None),
    ("bitangent binormal", Some(Attribute::Bitangent)),
    ("tangent tan", Some(Attribute::Tangent)),
    ("normal norm nrm nor", Some(Attribute::Normal)),
    ("uv st tex texture tc", Some(Attribute::Uv)),
    ("color colour col", Some(Attribute::Color)),
    ("position pos", Some(Attribute::Position)),
];

/// For each node, the inputs that reach it as vectors, and not as lengths or cosines.
pub fn carriers(graph: &Graph) -> Vec<InputSet> {
    graph.forwards(|id, before: &[InputSet]| match graph.parts(id) {
        (Op::Input(input), _) => only(input as usize),
        (Op::Texture, [sampler, ..]) => before[*sampler],
        (Op::Dot | Op::Length | Op::Compare(_), _) => 0,
        // A weight only scales the vector that it multiplies.
        (Op::Multiply, &[a, b]) if (graph[a].shape.rows > 1) != (graph[b].shape.rows > 1) => {
            before[if graph[a].shape.rows > 1 { a } else { b }]
        }
        (Op::Choice, [_, yes, no]) => before[*yes] | before[*no],
        (_, operands) => operands.iter().fold(0, |set, &operand| set | before[operand]),
    })
}

impl Context<'_> {
    fn has_attribute(&self, attribute: Attribute) -> bool {
        (0..self.decided.len()).any(|id| self.attribute(id) == Some(attribute))
    }

    /// Gives `attribute` to the first of the candidates that is still open, unless another input has it.
    fn first_of(&mut self, candidates: &[InputId], set: InputSet, attribute: Attribute, reason: &'static str) {
        let found = candidates.iter().find(|&&id| self.is_open(id) && set & only(id) != 0);
        if let Some(&id) = found.filter(|_| !self.has_attribute(attribute)) {
            self.decide(id, Feed::Attribute(attribute), Authority::Guessed, reason);
        }
    }

    pub fn find_attributes(&mut self, carriers: &[InputSet]) {
        let graph = self.graph;
        let is_candidate = |id: InputId| {
            let own = &graph.inputs[id];
            own.origin == Origin::Attribute
                && own.shape.columns == 1
                && own.shape.rows > 1
                && own.scalar == BaseType::Float
        };
        let mut open = Vec::from_iter(
            self.inputs().into_iter().map(|(id, _)| id).filter(|&id| is_candidate(id) && self.is_open(id)),
        );
        open.sort_by_key(|&id| graph.inputs[id].location.unwrap_or(u32::MAX));
        let in_position = graph.position.map_or(0, |node| carriers[node]);
        let mut unnamed = Vec::new();
        for id in open {
            match WORDS.iter().find(|row| self.words[id].has(row.0)).map(|row| row.1) {
                Some(Some(attribute)) if attribute != Attribute::Position || !self.has_attribute(attribute) => {
                    self.decide(id, Feed::Attribute(attribute), Authority::Guessed, "its name says so");
                }
                Some(_) => {}
                None => unnamed.push(id),
            }
        }
        let (spatial, flat): (Vec<_>, Vec<_>) = unnamed.iter().partition(|&&id| graph.inputs[id].shape.is_spatial());
        let operands_of = |wanted: &dyn Fn(NodeId) -> bool| {
            let operands = self.live.iter().filter(|&&id| wanted(id)).flat_map(|&id| graph[id].operands());
            operands.fold(0, |set, &operand| set | carriers[operand])
        };
        let in_cosines = operands_of(&|id| matches!(graph[id].op, Op::Dot | Op::Reflect | Op::Cross | Op::Normalize));
        let in_products = operands_of(&|id| {
            graph[id].op == Op::Multiply && graph[id].operands().iter().any(|&own| graph[own].shape.is_matrix())
        });
        let in_lookups = operands_of(&|id| graph[id].op == Op::Texture);
        let bases = self.live.iter().filter(|&&id| graph[id].op == Op::Construct && graph[id].shape.is_matrix());
        let basis = bases.filter_map(|&id| <[NodeId; 3]>::try_from(graph[id].operands()).ok()).next();

        self.first_of(&spatial, in_position, Attribute::Position, "it is carried to gl_Position");
        self.first_of(&flat, in_position, Attribute::Position, "it is carried to gl_Position");
        if let Some([tangent, bitangent, normal]) = basis.map(|columns| columns.map(|column| carriers[column])) {
            self.first_of(&spatial, normal, Attribute::Normal, "it is the third axis of a basis");
            self.first_of(&spatial, tangent, Attribute::Tangent, "it is the first axis of a basis");
            self.first_of(&spatial, bitangent, Attribute::Bitangent, "it is the second axis of a basis");
        }
        self.first_of(&spatial, in_cosines, Attribute::Normal, "it is used as a direction on the surface");
        self.first_of(
            &spatial,
            in_products & !in_position,
            Attribute::Normal,
            "a matrix carries it beside the position",
        );
        self.first_of(&flat, in_lookups, Attribute::Uv, "a texture is read by it");
        self.first_of(&spatial, in_cosines, Attribute::Tangent, "it is a second direction on the surface");
        self.first_of(&spatial, in_cosines, Attribute::Bitangent, "it is a third direction on the surface");
        let in_color = graph.color.map_or(0, |node| carriers[node]);
        if self.has_attribute(Attribute::Normal) {
            self.first_of(&spatial, in_color & !in_position, Attribute::Color, "it is carried to the colour");
        }
        for id in unnamed {
            let own = &graph.inputs[id];
            let at_location = own.location.and_then(|location| attributes::attribute_at(location, own.shape.rows));
            at_location
                .inspect(|&attribute| self.first_of(&[id], only(id), attribute, "courses have that at its location"));
        }
        self.first_of(&flat, !in_position, Attribute::Uv, "it is the first vec2");
        self.first_of(&spatial, in_color & !in_position, Attribute::Color, "it is carried to the colour");
    }

    /// The inputs that give a normal: the attribute, or any texture.
    pub fn normal_inputs(&self) -> InputSet {
        let is_normal =
            |&id: &InputId| self.attribute(id) == Some(Attribute::Normal) || self.input(id).sampler.is_some();
        members(u128::MAX).take(self.decided.len()).filter(is_normal).fold(0, |set, id| set | only(id))
    }
}
