//! Gives each expression its type.

use super::scopes::{Checked, Checker, Meaning};
use crate::shader::source::lexer;
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::semantics::{Referent, TypedValue};
use crate::shader::syntax::tree::{ExpressionId, ExpressionKind, List};
use crate::shader::syntax::types::{BaseType, Numeric, ValueType};

pub fn literal_scalar(text: &str) -> BaseType {
    match text.as_bytes() {
        [b't' | b'f', ..] => BaseType::Bool,
        [.., b'u' | b'U'] => BaseType::Uint,
        [b'0', b'x' | b'X', ..] => BaseType::Int,
        [.., b'l' | b'L', b'f' | b'F'] => BaseType::Double,
        digits if digits.iter().all(u8::is_ascii_digit) => BaseType::Int,
        _ => BaseType::Float,
    }
}

pub fn literal_value(text: &str) -> Option<f64> {
    match literal_scalar(text) {
        BaseType::Bool => Some(f64::from(text == "true")),
        BaseType::Int | BaseType::Uint => Some(lexer::integer(text)?.0 as f64),
        _ => text.trim_end_matches(['f', 'F', 'l', 'L']).parse().ok(),
    }
}

/// Which component a swizzle's letter picks.
pub fn component(letter: u8) -> Option<usize> {
    b"xyzwrgbastpq".iter().position(|&own| own == letter).map(|at| at % 4)
}

impl Checker<'_> {
    pub fn expression(&mut self, root: ExpressionId) -> Checked<ValueType> {
        for id in self.tree.nodes(root) {
            self.out.values[id.index()] = self.node(id)?;
        }
        if let Some(function) = self.function.map(|id| &mut self.out.functions[id.index()]) {
            function.size += (root.index() + 1 - self.tree.expression(root).first.index()) as u64;
            function.expressions.push(root);
        }
        Ok(self.type_of(root))
    }

    fn node(&mut self, id: ExpressionId) -> Checked<TypedValue> {
        let expression = self.tree.expression(id);
        let ty = match expression.kind {
            ExpressionKind::Literal => {
                ValueType::vector(literal_scalar(self.stream.text(expression.start as usize)), 1)
            }
            ExpressionKind::Name => return Ok(self.name(expression.start as usize)),
            ExpressionKind::Call(arguments) => return Ok(self.call(id, self.tree.list(arguments))),
            ExpressionKind::Member(of) => return Ok(self.member(of, expression.end as usize - 1)),
            ExpressionKind::Index(of, length) if self.out.value(of).referent == Referent::Type => {
                return Ok(TypedValue { ty: self.array_type(of, length)?, referent: Referent::Type });
            }
            ExpressionKind::Index(of, _) => self.element(self.type_of(of)),
            ExpressionKind::Array(of, elements) => self.initialize(self.type_of(of), elements),
            ExpressionKind::Braces(_) | ExpressionKind::Cast(_) | ExpressionKind::Method(..) => ValueType::Unknown,
            ExpressionKind::Length(_) => ValueType::INT,
            ExpressionKind::Group(inner) => self.type_of(inner),
            ExpressionKind::Prefix(operator, operand) | ExpressionKind::Postfix(operator, operand) => {
                if matches!(operator, Symbol::INCREMENT | Symbol::DECREMENT) {
                    self.mark_written(operand);
                }
                self.type_of(operand)
            }
            ExpressionKind::Binary(operator, left, right) => self.binary(operator, left, right),
            ExpressionKind::Assign(operator, left, right) => {
                self.mark_written(left);
                if let Some((to, from)) = self.type_of(left).numeric().zip(self.type_of(right).numeric())
                    && !matches!(operator, Symbol::LEFT_ASSIGN | Symbol::RIGHT_ASSIGN)
                {
                    self.convert(right, ValueType::Numeric(from.of(to.scalar)));
                }
                self.type_of(left)
            }
            ExpressionKind::Select(_, yes, no) => match self.balance(yes, no) {
                Some((common, _)) => ValueType::Numeric(common),
                None if self.type_of(yes) == self.type_of(no) => self.type_of(yes),
                None => ValueType::Unknown,
            },
        };
        Ok(TypedValue { ty, referent: Referent::None })
    }

    fn name(&mut self, token: usize) -> TypedValue {
        match self.look_up(self.stream.symbol(token)) {
            Meaning::Variable(id) => {
                self.out.variables[id.index()].is_used = true;
                TypedValue { ty: self.out.variable(id).ty, referent: Referent::Variable(id) }
            }
            Meaning::Type(ty) => TypedValue { ty, referent: Referent::Type },
            binding => {
                self.out.undeclared.push(token);
                let Meaning::BuiltInVariable(ty) = binding else { return TypedValue::default() };
                TypedValue { ty, referent: Referent::BuiltIn }
            }
        }
    }

    fn member(&mut self, of: ExpressionId, token: usize) -> TypedValue {
        let (ty, name) = (self.type_of(of), self.stream.symbol(token));
        let members = self.out.types.structure(ty).map_or(&[][..], |own| &own.members);
        if let Some(&id) = members.iter().find(|&&id| self.out.variable(id).name == name) {
            self.out.variables[id.index()].is_used = true;
            return TypedValue { ty: self.out.variable(id).ty, referent: Referent::Variable(id) };
        }
        let letters = self.stream.text(token);
        let is_swizzle = letters.len() <= 4 && letters.bytes().all(|letter| component(letter).is_some());
        match ty.numeric().filter(|own| is_swizzle && !own.is_matrix()) {
            Some(own) => {
                TypedValue { ty: ValueType::vector(own.scalar, letters.len() as u8), referent: Referent::None }
            }
            None => {
                self.out.undeclared.extend((!is_swizzle).then_some(token));
                TypedValue::default()
            }
        }
    }

    fn element(&self, of: ValueType) -> ValueType {
        match of {
            ValueType::Numeric(own) => ValueType::vector(own.scalar, if own.is_matrix() { own.rows } else { 1 }),
            _ => self.out.types.array(of).map_or(ValueType::Unknown, |array| array.element),
        }
    }

    /// In `T[2][3]`, the later length is the inner one.
    fn array_type(&mut self, mut of: ExpressionId, length: Option<ExpressionId>) -> Checked<ValueType> {
        let mut lengths = vec![length];
        while let ExpressionKind::Index(inner, length) = self.tree.expression(of).kind {
            lengths.push(length);
            of = inner;
        }
        lengths.reverse();
        self.with_lengths(self.type_of(of), &lengths, self.tree.expression(of).start as usize)
    }

    /// Matches the elements of a constructor or of `{…}` to a type, and returns it with its length filled in.
    pub fn initialize(&mut self, ty: ValueType, elements: List) -> ValueType {
        let elements = self.tree.list(elements);
        let mut first = None;
        for (at, &element) in elements.iter().enumerate() {
            let member = self.out.types.structure(ty).and_then(|own| own.members.get(at));
            let wanted = member.map_or_else(|| self.element(ty), |&member| self.out.variable(member).ty);
            first.get_or_insert(self.assign(element, wanted));
        }
        match first.filter(|_| matches!(ty, ValueType::Array(_))) {
            Some(element) => self.out.types.array_of(element, Some(elements.len() as u32)),
            None => ty,
        }
    }

    /// Gives a checked value to a variable of type `wanted`, and returns that type with any missing length.
    pub fn assign(&mut self, value: ExpressionId, wanted: ValueType) -> ValueType {
        if let ExpressionKind::Braces(elements) = self.tree.expression(value).kind {
            self.out.values[value.index()].ty = self.initialize(wanted, elements);
        }
        self.convert(value, wanted);
        let is_array = |ty| matches!(ty, ValueType::Array(_));
        if is_array(wanted) && is_array(self.type_of(value)) { self.type_of(value) } else { wanted }
    }

    /// Converts two numeric operands to their common scalar.
    fn balance(&mut self, left: ExpressionId, right: ExpressionId) -> Option<(Numeric, Numeric)> {
        let (a, b) = self.type_of(left).numeric().zip(self.type_of(right).numeric())?;
        let scalar = a.scalar.max(b.scalar);
        self.convert(left, ValueType::Numeric(a.of(scalar)));
        self.convert(right, ValueType::Numeric(b.of(scalar)));
        Some((a.of(scalar), b.of(scalar)))
    }

    fn binary(&mut self, operator: Symbol, left: ExpressionId, right: ExpressionId) -> ValueType {
        match operator {
            Symbol::COMMA => return self.type_of(right),
            Symbol::SHIFT_LEFT | Symbol::SHIFT_RIGHT => return self.type_of(left),
            Symbol::AND | Symbol::OR | Symbol::XOR => return ValueType::BOOL,
            _ => {}
        }
        let operands = self.balance(left, right);
        if (Symbol::EQUAL..=Symbol::GREATER_EQUAL).contains(&operator) {
            return ValueType::BOOL;
        }
        let Some((a, b)) = operands else { return ValueType::Unknown };
        let is_product = operator == Symbol::STAR;
        ValueType::Numeric(match (a.is_matrix(), b.is_matrix()) {
            _ if a.count() == 1 => b,
            _ if b.count() == 1 => a,
            (true, _) if is_product && a.columns == b.rows => Numeric { columns: b.columns, ..a },
            (false, true) if is_product && a.rows == b.rows => Numeric::vector(a.scalar, b.columns),
            _ if a == b => a,
            _ => return ValueType::Unknown,
        })
    }

    pub fn mark_written(&mut self, mut place: ExpressionId) {
        loop {
            if let Referent::Variable(id) = self.out.value(place).referent {
                self.out.variables[id.index()].is_written = true;
            }
            place = match self.tree.expression(place).kind {
                ExpressionKind::Group(inner) | ExpressionKind::Member(inner) | ExpressionKind::Index(inner, _) => inner,
                _ => return,
            };
        }
    }
}
