//! Works out single numbers of a graph, given values for some of its nodes.

use super::graph::{Graph, NodeId, Op};
use crate::shader::source::symbol::Symbol;

/// Nodes that one evaluation may visit. It bounds the recursion too.
const FUEL: u32 = 160;

impl Op {
    /// For the operations that treat each component alike.
    pub(super) fn apply(self, operands: &[f64]) -> Option<f64> {
        let result = match (self, operands) {
            (Self::Add, [a, b]) => a + b,
            (Self::Subtract, [a, b]) => a - b,
            (Self::Multiply, [a, b]) => a * b,
            (Self::Divide, [a, b]) => a / b,
            (Self::Negate, [a]) => -a,
            (Self::Not, [a]) => f64::from(*a == 0.0),
            (Self::And, [a, b]) => f64::from(*a != 0.0 && *b != 0.0),
            (Self::Or, [a, b]) => f64::from(*a != 0.0 || *b != 0.0),
            (Self::Compare(operator), [a, b]) => f64::from(match operator {
                Symbol::EQUAL => a == b,
                Symbol::NOT_EQUAL => a != b,
                Symbol::LESS => a < b,
                Symbol::GREATER => a > b,
                Symbol::LESS_EQUAL => a <= b,
                _ => a >= b,
            }),
            (Self::Pow, [a, b]) => a.powf(*b),
            (Self::Sqrt, [a]) => a.sqrt(),
            (Self::Exp, [a]) => a.exp(),
            (Self::Abs, [a]) => a.abs(),
            (Self::Cos, [a]) => a.cos(),
            (Self::Radians, [a]) => a.to_radians(),
            (Self::Min, [a, b]) => a.min(*b),
            (Self::Max, [a, b]) => a.max(*b),
            (Self::Clamp, [x, low, high]) => x.max(*low).min(*high),
            (Self::Mix, [a, b, t]) => a + (b - a) * t,
            (Self::Step, [edge, x]) => f64::from(x >= edge),
            (Self::Smoothstep, [low, high, x]) => {
                let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
                t * t * (3.0 - 2.0 * t)
            }
            _ => return None,
        };
        result.is_finite().then_some(result)
    }
}

impl Graph {
    /// `None` if the value depends on a node for which `given` has none.
    pub fn evaluate(&self, id: NodeId, given: &dyn Fn(NodeId) -> Option<f64>) -> Option<f64> {
        self.evaluate_within(id, given, &mut { FUEL })
    }

    fn evaluate_within(&self, id: NodeId, given: &dyn Fn(NodeId) -> Option<f64>, fuel: &mut u32) -> Option<f64> {
        *fuel = fuel.checked_sub(1)?;
        if let Some(number) = self.number(id).or_else(|| given(id)) {
            return Some(number);
        }
        let mut of = |operand| self.evaluate_within(operand, given, fuel);
        match self.parts(id) {
            (Op::Choice, &[condition, yes, no]) => match of(condition) {
                Some(holds) => of(if holds != 0.0 { yes } else { no }),
                None => of(yes).filter(|&value| Some(value) == of(no)),
            },
            // One side can decide these.
            (op @ (Op::And | Op::Or), &[a, b]) => {
                let (decisive, sides) = (op == Op::Or, [of(a), of(b)].map(|side| side.map(|value| value != 0.0)));
                match sides {
                    _ if sides.contains(&Some(decisive)) => Some(f64::from(decisive)),
                    [Some(_), Some(_)] => Some(f64::from(!decisive)),
                    _ => None,
                }
            }
            (op, operands) => {
                let mut numbers = [0.0; 4];
                for (number, &operand) in numbers.iter_mut().zip(operands) {
                    *number = of(operand)?;
                }
                op.apply(&numbers[..operands.len()])
            }
        }
    }
}
