//! Adds nodes to a graph, in one form however the text spells them. Equal nodes are shared.

use super::graph::{Graph, Node, NodeId, Op, Shape};

/// A component of a vector: the node that it comes from, and its index there.
type Component = (NodeId, u8);

impl Graph {
    fn intern(&mut self, op: Op, shape: Shape, operands: &[NodeId]) -> NodeId {
        let mut node = Node { op, shape, operands: [0; 4], count: operands.len() as u8 };
        node.operands[..operands.len()].copy_from_slice(operands);
        let next = self.nodes.len();
        let id = *self.known.entry(node).or_insert(next);
        if id == next {
            self.nodes.push(node);
        }
        id
    }

    pub(super) fn leaf(&mut self, op: Op) -> NodeId {
        self.intern(op, Shape::default(), &[])
    }

    pub(super) fn constant(&mut self, number: f64) -> NodeId {
        self.intern(Op::Number((number as f32).to_bits()), Shape::SCALAR, &[])
    }

    pub(super) fn add(&mut self, op: Op, shape: Shape, operands: &[NodeId]) -> NodeId {
        let is = |at: usize, number: f64| self.number(operands[at]) == Some(number);
        match (op, operands) {
            (_, [first @ .., a, b]) if operands.len() > 4 => {
                let rest = first.iter().fold(*a, |rest, &next| self.intern(Op::Other, shape, &[rest, next]));
                return self.intern(Op::Other, shape, &[rest, *b]);
            }
            (Op::Choice, &[condition, yes, no]) => return self.choice(condition, yes, no),
            (Op::Add, &[a, b]) if is(0, 0.0) || is(1, 0.0) => return if is(0, 0.0) { b } else { a },
            (Op::Subtract, &[a, _]) if is(1, 0.0) => return a,
            (Op::Subtract, &[_, b]) if is(0, 0.0) => return self.add(Op::Negate, shape, &[b]),
            (Op::Multiply, &[a, b]) if is(0, -1.0) != is(1, -1.0) => {
                return self.add(Op::Negate, shape, &[if is(0, -1.0) { b } else { a }]);
            }
            (Op::Dot, &[a, b]) if self.is_powers(a) || self.is_powers(b) => {
                let products = [0, 1, 2].map(|at| {
                    let factors = [a, b].map(|of| self.swizzle(of, &[at]));
                    let one = factors.iter().position(|&own| self.number(own) == Some(1.0));
                    one.map_or_else(|| self.add(Op::Multiply, shape, &factors), |at| factors[1 - at])
                });
                let sum = self.add(Op::Add, shape, &products[..2]);
                return self.add(Op::Add, shape, &[sum, products[2]]);
            }
            // The sign of a cosine belongs to its vectors.
            (Op::Negate, &[a]) if self[a].op == Op::Dot => {
                let [x, y, ..] = self[a].operands;
                let y = self.intern(Op::Negate, self[y].shape, &[y]);
                return self.intern(Op::Dot, shape, &[x, y]);
            }
            _ => {}
        }
        let numbers: Option<Vec<_>> = operands.iter().map(|&operand| self.number(operand)).collect();
        match numbers.and_then(|numbers| op.apply(&numbers)).filter(|_| !shape.is_matrix()) {
            Some(number) => self.constant(number),
            None => self.intern(op, shape, operands),
        }
    }

    /// Whether it is `vec3(1, d, d * d)`, whose dot product is a polynomial and no cosine.
    fn is_powers(&self, id: NodeId) -> bool {
        matches!(self.parts(id), (Op::Construct, &[one, d, square])
        if self.number(one) == Some(1.0) && self[id].shape.rows == 3 && self[square].operands().contains(&d))
    }

    pub(super) fn choice(&mut self, condition: NodeId, yes: NodeId, no: NodeId) -> NodeId {
        match self.number(condition) {
            Some(number) if number != 0.0 => yes,
            Some(_) => no,
            None if yes == no || self[no].op == Op::Unset => yes,
            None if self[yes].op == Op::Unset => no,
            None => {
                let shape = if self[yes].shape.rows >= self[no].shape.rows { self[yes].shape } else { self[no].shape };
                self.intern(Op::Choice, shape, &[condition, yes, no])
            }
        }
    }

    /// Looks through constructors and swizzles.
    fn component(&self, of: NodeId, mut index: u8) -> Component {
        match self.parts(of) {
            _ if self[of].shape.rows <= 1 => (of, 0),
            (Op::Swizzle(picks), &[inner]) => (inner, picks[usize::from(index.min(3))]),
            (Op::Construct, operands) if !self[of].shape.is_matrix() => {
                for &operand in operands {
                    let rows = self[operand].shape.rows.max(1);
                    if index < rows {
                        return self.component(operand, index);
                    }
                    index -= rows;
                }
                // One number fills the whole vector.
                self.component(operands[0], 0)
            }
            _ => (of, index),
        }
    }

    fn vector(&mut self, components: &[Component]) -> NodeId {
        let mut operands = Vec::new();
        for run in components.chunk_by(|a, b| a.0 == b.0) {
            let (of, rows) = (run[0].0, run.len() as u8);
            let picks: [u8; 4] = std::array::from_fn(|at| run.get(at).map_or(0, |component| component.1));
            let is_whole = rows == self[of].shape.rows && picks[..run.len()] == [0, 1, 2, 3][..run.len()];
            match self[of].shape.rows {
                0 | 1 if run.len() == components.len() => return of,
                0 | 1 => operands.extend(run.iter().map(|_| of)),
                _ if is_whole => operands.push(of),
                _ => operands.push(self.intern(Op::Swizzle(picks), Shape::vector(rows), &[of])),
            }
        }
        match operands[..] {
            [only] => only,
            _ => self.intern(Op::Construct, Shape::vector(components.len() as u8), &operands),
        }
    }

    pub(super) fn swizzle(&mut self, of: NodeId, picks: &[u8]) -> NodeId {
        self.vector(&Vec::from_iter(picks.iter().map(|&pick| self.component(of, pick))))
    }

    /// `old`, a vector of `rows`, with `new` written to these components.
    pub(super) fn insert(&mut self, old: NodeId, rows: u8, picks: &[u8], new: NodeId) -> NodeId {
        let component = |index| match picks.iter().position(|&pick| pick == index) {
            Some(at) => self.component(new, at as u8),
            None => self.component(old, index),
        };
        self.vector(&Vec::from_iter((0..rows.max(1)).map(component)))
    }

    /// A constructor's value. Each argument comes with the shape of its type, since a number may stand for a vector.
    pub(super) fn construct(&mut self, shape: Shape, arguments: &[(NodeId, Shape)]) -> NodeId {
        let rows = usize::from(shape.rows);
        let components = arguments.iter().flat_map(|&(node, own)| (0..own.rows.max(1)).map(move |index| (node, index)));
        let components = Vec::from_iter(components.take(16).map(|(node, index)| self.component(node, index)));
        match arguments {
            [(only, _)] if shape.is_matrix() => self.intern(Op::Construct, shape, &[*only]),
            [(only, own)] if own.rows <= 1 => *only,
            _ if arguments.iter().any(|(_, own)| own.is_matrix())
                || components.len() < rows * usize::from(shape.columns) =>
            {
                self.add(Op::Other, shape, &Vec::from_iter(arguments.iter().map(|argument| argument.0)))
            }
            _ if !shape.is_matrix() => self.vector(&components[..rows]),
            _ => {
                // `mat3(t.x, b.x, n.x, t.y, …)` has vectors for rows.
                let is_by_rows = rows == usize::from(shape.columns)
                    && components[0].0 != components[1].0
                    && components[0] == (components[rows].0, 0)
                    && components[rows].1 == 1;
                let at = |column, row| components[if is_by_rows { row * rows + column } else { column * rows + row }];
                let column = |column| self.vector(&Vec::from_iter((0..rows).map(|row| at(column, row))));
                let columns = Vec::from_iter((0..usize::from(shape.columns)).map(column));
                let matrix = self.intern(Op::Construct, shape, &columns);
                if is_by_rows { self.intern(Op::Transpose, shape, &[matrix]) } else { matrix }
            }
        }
    }
}
