//! Works out constant scalars and vectors: the lengths of arrays, and locations.

use super::expressions::{component, literal_value};
use super::scopes::Checker;
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::arithmetic::integer_operation;
use crate::shader::syntax::semantics::{Constant, Referent};
use crate::shader::syntax::tree::{ExpressionId, ExpressionKind};
use crate::shader::syntax::types::BaseType;

impl Checker<'_> {
    /// The value of a checked expression. A scalar fills all components.
    pub fn constant(&self, root: ExpressionId) -> Option<Constant> {
        let first = self.tree.expression(root).first.index();
        let mut values: Vec<Option<Constant>> = Vec::with_capacity(root.index() + 1 - first);
        for id in self.tree.nodes(root) {
            let value = self.type_of(id).numeric().filter(|own| !own.is_matrix()).and_then(|own| {
                let value = self.evaluate(id, &|operand| values[operand.index() - first])?;
                Some(std::array::from_fn(|at| cast(value[at.min(own.count() - 1)], own.scalar)))
            });
            values.push(value);
        }
        values.pop()?
    }

    pub fn whole_number(&self, expression: ExpressionId) -> Option<u32> {
        self.type_of(expression).numeric().filter(|own| own.scalar.is_integer())?;
        self.constant(expression).map(|[x, ..]| x).filter(|&x| x >= 0.0).map(|x| x as u32)
    }

    fn evaluate(&self, id: ExpressionId, of: &dyn Fn(ExpressionId) -> Option<Constant>) -> Option<Constant> {
        let expression = self.tree.expression(id);
        let word = self.stream.text(expression.start as usize);
        Some(match (expression.kind, self.out.value(id).referent) {
            (ExpressionKind::Literal, _) => [literal_value(word)?; 4],
            (ExpressionKind::Name, Referent::Variable(variable)) => self.out.variable(variable).constant?,
            (ExpressionKind::Group(inner) | ExpressionKind::Prefix(Symbol::PLUS, inner), _) => of(inner)?,
            (ExpressionKind::Prefix(Symbol::MINUS, inner), _) => of(inner)?.map(|x| -x),
            (ExpressionKind::Prefix(Symbol::NOT, inner), _) => of(inner)?.map(|x| 1.0 - x),
            (ExpressionKind::Prefix(Symbol::BIT_NOT, inner), _) => of(inner)?.map(|x| -x - 1.0),
            (ExpressionKind::Select(condition, yes, no), _) => of(if of(condition)?[0] != 0.0 { yes } else { no })?,
            (ExpressionKind::Index(vector, Some(index)), _) => [*of(vector)?.get(of(index)?[0] as usize)?; 4],
            (ExpressionKind::Member(vector), Referent::None) => {
                let (vector, letters) = (of(vector)?, self.stream.text(expression.end as usize - 1).as_bytes());
                std::array::from_fn(|at| letters.get(at).and_then(|&own| component(own)).map_or(0.0, |at| vector[at]))
            }
            (ExpressionKind::Length(inner), _) => [self.out.types.array(self.type_of(inner))?.length?.into(); 4],
            (ExpressionKind::Binary(operator, left, right), _) => {
                let is_whole = |side| self.type_of(side).numeric().is_some_and(|own| own.scalar < BaseType::Float);
                let (a, b, is_whole) = (of(left)?, of(right)?, is_whole(left) && is_whole(right));
                let [x, y, z, w] = std::array::from_fn(|at| match is_whole {
                    true => integer_operation(operator, a[at] as i64, b[at] as i64).map(|x| f64::from(x as i32)),
                    false => float_operation(operator, a[at], b[at]),
                });
                match operator {
                    Symbol::EQUAL | Symbol::NOT_EQUAL => [f64::from((a == b) == (operator == Symbol::EQUAL)); 4],
                    _ => [x?, y?, z?, w?],
                }
            }
            (ExpressionKind::Call(arguments), Referent::Type) => {
                let mut components = Vec::new();
                for &argument in self.tree.list(arguments) {
                    components.extend_from_slice(of(argument)?.get(..self.type_of(argument).numeric()?.count())?);
                }
                let last = components.len().checked_sub(1)?;
                std::array::from_fn(|at| components[at.min(last)])
            }
            (ExpressionKind::Call(arguments), Referent::BuiltIn) => {
                let arguments: Vec<_> = self.tree.list(arguments).iter().map(|&own| of(own)).collect::<Option<_>>()?;
                let [x, y, z, w] =
                    std::array::from_fn(|at| function(word, &Vec::from_iter(arguments.iter().map(|own| own[at]))));
                [x?, y?, z?, w?]
            }
            _ => return None,
        })
    }
}

fn cast(x: f64, scalar: BaseType) -> f64 {
    match scalar {
        BaseType::Bool => f64::from(x != 0.0),
        BaseType::Int => f64::from(x as i64 as i32),
        BaseType::Uint => f64::from(x as i64 as u32),
        BaseType::Float => f64::from(x as f32),
        BaseType::Double => x,
    }
}

fn float_operation(operator: Symbol, a: f64, b: f64) -> Option<f64> {
    Some(match operator {
        Symbol::PLUS => a + b,
        Symbol::MINUS => a - b,
        Symbol::STAR => a * b,
        Symbol::SLASH => a / b,
        Symbol::LESS => f64::from(a < b),
        Symbol::GREATER => f64::from(a > b),
        Symbol::LESS_EQUAL => f64::from(a <= b),
        Symbol::GREATER_EQUAL => f64::from(a >= b),
        _ => return None,
    })
}

fn function(name: &str, arguments: &[f64]) -> Option<f64> {
    Some(match (name, arguments) {
        ("abs", [x]) => x.abs(),
        ("floor", [x]) => x.floor(),
        ("ceil", [x]) => x.ceil(),
        ("trunc", [x]) => x.trunc(),
        ("round" | "roundEven", [x]) => x.round_ties_even(),
        ("sqrt", [x]) => x.sqrt(),
        ("exp", [x]) => x.exp(),
        ("exp2", [x]) => x.exp2(),
        ("log", [x]) => x.ln(),
        ("log2", [x]) => x.log2(),
        ("pow", [x, y]) => x.powf(*y),
        ("min", [x, y]) => x.min(*y),
        ("max", [x, y]) => x.max(*y),
        ("mod", [x, y]) => x - y * (x / y).floor(),
        ("clamp", [x, low, high]) => x.max(*low).min(*high),
        _ => return None,
    })
}
