//! What a program computes, as operations on its inputs. Each node comes after its operands, so a loop visits them all.

use std::ops::Index;

use ahash::AHashMap;

use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::types::{BaseType, ValueType};

pub type NodeId = usize;
pub type InputId = usize;

/// A vector is one column. What holds no numbers has no rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape {
    pub columns: u8,
    pub rows: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// Comes from text that the tree does not reach, or from beyond the budget.
    Unknown,
    /// A variable before its first assignment.
    Unset,
    /// The bits of an `f32`. It stands for a vector of that number too.
    Number(u32),
    Input(u32),
    /// A struct or an array among the inputs, before a part of it is picked.
    Aggregate(u32),
    /// The variable of this loop.
    Counter(u32),
    /// `gl_FragCoord` and its kin.
    Pixel,
    /// A struct or an array, and the value that replaces this part of it. `None` is an element at any index.
    Store(Option<u32>),
    /// A condition, the value if it holds, and the value if not.
    Choice,
    Compare(Symbol),
    Swizzle([u8; 4]),
    /// Of a matrix.
    Column(u8),
    /// A constructor. A matrix is given its columns, or one operand.
    Construct,
    /// A sampler, a coordinate and perhaps a level.
    Texture,
    Add,
    Subtract,
    Multiply,
    Divide,
    Negate,
    Not,
    And,
    Or,
    Normalize,
    Length,
    Dot,
    Cross,
    /// `refract` too.
    Reflect,
    Transpose,
    Inverse,
    Pow,
    Sqrt,
    Exp,
    Abs,
    Min,
    Max,
    Clamp,
    Mix,
    Step,
    Smoothstep,
    /// `floor`, `ceil` and their kin.
    Round,
    Cos,
    Acos,
    Atan,
    Radians,
    Degrees,
    Derivative,
    /// Any other function of its operands.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub op: Op,
    pub shape: Shape,
    pub(super) operands: [NodeId; 4],
    pub(super) count: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Uniform,
    Attribute,
    /// From a stage that is not traced.
    Varying,
    /// Of an entry point that the host calls.
    Argument,
}

/// A number, a vector, a matrix or a sampler that comes from outside. The elements of an array are one input.
#[derive(Clone, Debug)]
pub struct Input {
    /// As in `lights.color`. Only an element of an array of matrices has its index.
    pub name: String,
    pub origin: Origin,
    pub shape: Shape,
    pub scalar: BaseType,
    /// The name of its type, if it is a sampler.
    pub sampler: Option<String>,
    /// Of the outermost array that it is in; else 1.
    pub length: u32,
    /// The loops whose variables index it.
    pub counters: Vec<NodeId>,
    /// An index that is neither a constant nor such a variable.
    pub computed_index: Option<NodeId>,
    pub has_initializer: bool,
    /// Whether a stage file declares it, in the place of a name that the text does not declare.
    pub is_stand_in: bool,
    pub location: Option<u32>,
    /// Its stage's index and its name's token, which order the inputs as they are declared.
    pub declared: (usize, usize),
}

#[derive(Debug, Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub inputs: Vec<Input>,
    /// `gl_Position`, as the last stage before the fragment stage leaves it.
    pub position: Option<NodeId>,
    pub color: Option<NodeId>,
    /// Whether the pixel is discarded.
    pub discarded: Option<NodeId>,
    /// Whether all the code that can run was followed.
    pub is_complete: bool,
    pub(super) known: AHashMap<Node, NodeId>,
}

impl Shape {
    pub const SCALAR: Self = Self::vector(1);

    pub const fn vector(rows: u8) -> Self {
        Self { columns: 1, rows }
    }

    pub fn of(ty: ValueType) -> Self {
        ty.numeric().map_or(Self::default(), |own| Self { columns: own.columns, rows: own.rows })
    }

    pub fn is_matrix(self) -> bool {
        self.columns > 1
    }

    /// Whether it could be a point, a direction or a colour.
    pub fn is_spatial(self) -> bool {
        self.columns == 1 && self.rows >= 3
    }
}

impl Node {
    pub fn operands(&self) -> &[NodeId] {
        &self.operands[..self.count.into()]
    }
}

impl Input {
    /// The struct that it is a member of, or "".
    pub fn owner(&self) -> &str {
        self.name.rsplit_once('.').map_or("", |(owner, _)| owner)
    }

    /// The variable that it is a part of.
    pub fn root(&self) -> &str {
        self.name.split(['.', '[']).next().unwrap_or_default()
    }

    pub fn is_float(&self) -> bool {
        self.shape == Shape::SCALAR && self.scalar >= BaseType::Float
    }
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl Graph {
    pub fn number(&self, id: NodeId) -> Option<f64> {
        if let Op::Number(bits) = self[id].op { Some(f32::from_bits(bits).into()) } else { None }
    }

    pub fn input(&self, id: NodeId) -> Option<InputId> {
        if let Op::Input(input) = self[id].op { Some(input as usize) } else { None }
    }

    /// The operation and the operands, to match on.
    pub fn parts(&self, id: NodeId) -> (Op, &[NodeId]) {
        (self[id].op, self[id].operands())
    }

    /// For each node, whether one of `roots` is computed from it. `decide` may rule out one side of a choice.
    pub fn reach(
        &self,
        roots: impl IntoIterator<Item = NodeId>,
        mut decide: impl FnMut(NodeId) -> Option<bool>,
    ) -> Vec<bool> {
        let mut is_reached = vec![false; self.nodes.len()];
        roots.into_iter().for_each(|root| is_reached[root] = true);
        for id in (0..self.nodes.len()).rev() {
            match self.parts(id) {
                _ if !is_reached[id] => {}
                (Op::Choice, &[condition, yes, no]) => match decide(condition) {
                    Some(holds) => is_reached[if holds { yes } else { no }] = true,
                    None => [condition, yes, no].into_iter().for_each(|operand| is_reached[operand] = true),
                },
                (_, operands) => operands.iter().for_each(|&operand| is_reached[operand] = true),
            }
        }
        is_reached
    }

    /// A value for each node, from those of the nodes before it.
    pub fn forwards<T>(&self, mut rule: impl FnMut(NodeId, &[T]) -> T) -> Vec<T> {
        let mut values = Vec::with_capacity(self.nodes.len());
        for id in 0..self.nodes.len() {
            values.push(rule(id, &values));
        }
        values
    }
}
