//! Translates an expression, node by node and with no recursion.

use super::translator::{Global, Translation, Translator};
use super::types::{Type, Value};
use crate::shader::source::lexer;
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::tree::{ExpressionId, ExpressionKind};
use crate::shader::syntax::types::BaseType;

fn number(text: &str) -> Option<Value> {
    Some(match lexer::integer(text.trim_end_matches(['l', 'L'])) {
        Some((value, _)) if value > u32::MAX.into() => Value::number(value as f64, BaseType::Float),
        Some((value, is_unsigned)) => {
            let is_unsigned = is_unsigned || value > i32::MAX.into();
            Value::number(value as f64, if is_unsigned { BaseType::Uint } else { BaseType::Int })
        }
        None => Value::number(text.trim_end_matches(['f', 'F', 'h', 'H', 'l', 'L']).parse().ok()?, BaseType::Float),
    })
}

impl Translator<'_> {
    pub(super) fn expression(&mut self, root: ExpressionId) -> Translation<Value> {
        let (tree, mut stack) = (&self.syntax.tree, Vec::new());
        for id in tree.nodes(root) {
            let operands = stack.split_off(stack.len() - tree.operands(tree.expression(id).kind).count());
            let value = self.node(id, operands)?;
            self.spend(value.text.len() / 16)?;
            stack.push(value);
        }
        self.at = tree.expression(root).start as usize;
        Ok(stack.remove(0))
    }

    /// The value of `= x` or `= {…}` for a variable of this type.
    pub(super) fn initializer(&mut self, root: ExpressionId, ty: Type) -> Translation<Value> {
        match self.braced(root)? {
            Some(elements) => self.aggregate(ty, elements),
            None => self.expression(root).and_then(|value| self.convert(value, ty)),
        }
    }

    /// The values within braces, at any depth.
    pub(super) fn braced(&mut self, root: ExpressionId) -> Translation<Option<Vec<Value>>> {
        let ExpressionKind::Braces(list) = self.syntax.tree.expression(root).kind else { return Ok(None) };
        let mut values = Vec::new();
        for &element in self.syntax.tree.list(list) {
            match self.braced(element)? {
                Some(inner) => values.extend(inner),
                None => values.push(self.expression(element)?),
            }
        }
        Ok(Some(values))
    }

    fn node(&mut self, id: ExpressionId, mut operands: Vec<Value>) -> Translation<Value> {
        let tree = &self.syntax.tree;
        let (expression, after) = (tree.expression(id), |id| tree.expression(id).end as usize);
        let start = expression.start as usize;
        self.at = match expression.kind {
            ExpressionKind::Binary(_, a, _) | ExpressionKind::Assign(_, a, _) | ExpressionKind::Select(a, ..) => {
                after(a)
            }
            ExpressionKind::Member(a) | ExpressionKind::Method(a, _) => after(a) + 1,
            _ => start,
        };
        let mut next = || operands.remove(0);
        match expression.kind {
            ExpressionKind::Literal => self.literal(),
            ExpressionKind::Name => self.variable(),
            ExpressionKind::Group(_) => {
                let inner = next();
                Ok(Value { text: format!("({})", inner.text), ..inner })
            }
            ExpressionKind::Prefix(operator, _) => self.unary(operator, next(), true),
            ExpressionKind::Postfix(operator, _) => self.unary(operator, next(), false),
            ExpressionKind::Binary(operator, ..) => self.binary(operator, next(), next()),
            ExpressionKind::Assign(operator, ..) => self.assign(operator, next(), next()),
            ExpressionKind::Select(..) => self.select(next(), next(), next()),
            ExpressionKind::Index(_, Some(_)) => self.element(next(), next()),
            ExpressionKind::Member(_) => self.member(next(), self.text(self.at)),
            ExpressionKind::Cast(_) => {
                let ty = self.find_type(start + 1).ok_or_else(|| self.unknown_type(start + 1))?;
                self.cast(next(), ty)
            }
            ExpressionKind::Call(_) => self.call(expression.tokens(), operands),
            ExpressionKind::Method(..) => self.method(self.text(self.at), operands),
            _ => Err(self.error("syntax error: this is no expression in HLSL")),
        }
    }

    fn literal(&mut self) -> Translation<Value> {
        let text = self.text(self.at);
        if matches!(self.symbol(self.at), Symbol::TRUE | Symbol::FALSE) {
            return Ok(Value::number(f64::from(text == "true"), BaseType::Bool));
        }
        // `0.5.xxx` is one token.
        let swizzled = text.rsplit_once('.').filter(|(_, letters)| letters.starts_with(['x', 'r']));
        let value = number(swizzled.map_or(text, |(digits, _)| digits));
        let value = value.ok_or_else(|| self.error(format!("`{text}` is not a number")))?;
        match swizzled {
            Some((_, letters)) => self.member(value, letters),
            None => Ok(value),
        }
    }

    fn variable(&mut self) -> Translation<Value> {
        let name = self.symbol(self.at);
        if let Some(local) = self.locals.iter().rev().find_map(|scope| scope.get(&name)) {
            return Ok(local.clone());
        }
        let Some(Global::Variable(value, item)) = self.global(self.at).cloned() else {
            return Err(self.undeclared(self.at));
        };
        self.code.uses.extend(item);
        Ok(value)
    }
}
