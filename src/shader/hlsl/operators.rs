//! Operators, which in HLSL all work component by component.

use super::conversions::{call_text, reshape};
use super::translator::{Translation, Translator};
use super::types::{Type, Value, common};
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::arithmetic::integer_operation;
use crate::shader::syntax::types::{BaseType, Numeric};

fn comparison(operator: Symbol) -> Option<&'static str> {
    Some(match operator {
        Symbol::LESS => "lessThan",
        Symbol::LESS_EQUAL => "lessThanEqual",
        Symbol::GREATER => "greaterThan",
        Symbol::GREATER_EQUAL => "greaterThanEqual",
        Symbol::EQUAL => "equal",
        Symbol::NOT_EQUAL => "notEqual",
        _ => return None,
    })
}

impl Translator<'_> {
    /// The shape in which an operation on all these is done.
    pub(super) fn common_shape(&self, values: &[&Value]) -> Translation<Numeric> {
        values.iter().try_fold(Numeric::vector(BaseType::Bool, 1), |shape, value| {
            common(shape, self.numeric(value)?).ok_or_else(|| {
                let (a, b) = (self.describe(shape.into()), self.describe(value.ty));
                self.error(format!("type mismatch between `{a}` and `{b}`"))
                    .help("a matrix transforms a vector by mul(m, v)")
            })
        })
    }

    pub(super) fn unary(&mut self, operator: Symbol, value: Value, is_prefix: bool) -> Translation<Value> {
        let (shape, sign) = (self.numeric(&value)?, self.syntax.stream.names.text(operator));
        let counted = shape.of(shape.scalar.max(BaseType::Int));
        Ok(match (operator, value.constant) {
            (Symbol::INCREMENT | Symbol::DECREMENT, _) if shape == counted => {
                self.write(&value)?;
                Value::new(if is_prefix { format!("{sign}{}", value.text) } else { value.text + sign }, shape)
            }
            (Symbol::NOT, _) if !shape.is_matrix() => {
                let Value { text, ty, .. } = reshape(value, shape.of(BaseType::Bool));
                Value::new(if shape.count() == 1 { format!("!{text}") } else { format!("not({text})") }, ty)
            }
            (Symbol::MINUS, Some(number)) => Value::number(-number, counted.scalar),
            (Symbol::MINUS | Symbol::PLUS, _) => {
                Value::new(format!("{sign} {}", reshape(value, counted).text), counted)
            }
            (Symbol::BIT_NOT, _) if counted.scalar.is_integer() => {
                Value::new(format!("~{}", reshape(value, counted).text), counted)
            }
            _ => return Err(self.error(format!("`{sign}` does not work on a `{}`", self.describe(value.ty)))),
        })
    }

    pub(super) fn binary(&mut self, operator: Symbol, a: Value, b: Value) -> Translation<Value> {
        let sign = self.syntax.stream.names.text(operator);
        if operator == Symbol::COMMA {
            return Ok(Value::new(format!("{}, {}", a.text, b.text), b.ty));
        }
        let shape = self.common_shape(&[&a, &b])?;
        let is_logical = matches!(operator, Symbol::AND | Symbol::OR);
        let is_arithmetic = matches!(operator, Symbol::PLUS | Symbol::MINUS | Symbol::STAR | Symbol::SLASH);
        let shape = shape.of(if is_logical { BaseType::Bool } else { shape.scalar.max(BaseType::Int) });
        if shape.is_matrix() && !is_arithmetic || operator == Symbol::XOR {
            return Err(self.error(format!("`{sign}` does not work on a `{}`", self.describe(shape.into()))));
        }
        let operands = [reshape(a, shape), reshape(b, shape)];
        let [a, b] = &operands;
        let result = if comparison(operator).is_some() { shape.of(BaseType::Bool) } else { shape };
        if let Some((a, b)) = a.constant.zip(b.constant).filter(|_| shape.scalar == BaseType::Int)
            && let Some(number) = integer_operation(operator, a as i64, b as i64)
        {
            return Ok(Value::number(f64::from(number as i32), result.scalar));
        }
        let text = match (operator, comparison(operator)) {
            (_, Some(function)) if shape.count() > 1 => call_text(function, &operands),
            _ if is_logical && shape.count() > 1 => {
                let numbers = shape.of(BaseType::Int).name();
                format!("{}({numbers}({}) {} {numbers}({}))", shape.name(), a.text, &sign[..1], b.text)
            }
            (Symbol::STAR, _) if shape.is_matrix() => call_text("matrixCompMult", &operands),
            // GLSL leaves the remainder of a negative number undefined.
            (Symbol::PERCENT, _) if shape.scalar != BaseType::Uint => {
                let name = if shape.scalar == BaseType::Int { "ndotl_remainder" } else { "fmod" };
                return self.call_library(name, operands.into(), shape);
            }
            (Symbol::PERCENT, _) | (_, Some(_)) => format!("{} {sign} {}", a.text, b.text),
            _ if is_logical || is_arithmetic || shape.scalar.is_integer() => format!("{} {sign} {}", a.text, b.text),
            _ => return Err(self.error(format!("`{sign}` needs int or uint operands"))),
        };
        Ok(Value::new(text, result))
    }

    pub(super) fn select(&mut self, condition: Value, a: Value, b: Value) -> Translation<Value> {
        let chooser = self.numeric(&condition)?;
        if chooser.count() == 1 {
            let ty = if a.ty == b.ty { a.ty } else { self.common_shape(&[&a, &b])?.into() };
            if ty.is_opaque() || ty == Type::VOID {
                return Err(self.error(format!("`?:` cannot choose a `{}`", self.describe(ty))));
            }
            let (a, b) = (self.convert(a, ty)?.text, self.convert(b, ty)?.text);
            return Ok(Value::new(format!("{} ? {a} : {b}", self.condition(condition)?), ty));
        }
        let shape = self.common_shape(&[&condition, &a, &b])?.of(self.common_shape(&[&a, &b])?.scalar);
        if shape.is_matrix() {
            return Err(self.error("a matrix as the condition of `?:` is not supported"));
        }
        let floats = shape.of(BaseType::Float);
        let arguments = [reshape(b, floats), reshape(a, floats), reshape(condition, shape.of(BaseType::Bool))];
        Ok(reshape(Value::new(call_text("mix", &arguments), floats), shape))
    }

    pub(super) fn write(&mut self, place: &Value) -> Translation {
        self.code.writes.extend(&place.members);
        if place.is_assignable {
            Ok(())
        } else {
            Err(self.error("this cannot be assigned to: it is no l-value, or is const"))
        }
    }

    pub(super) fn assign(&mut self, operator: Symbol, place: Value, value: Value) -> Translation<Value> {
        self.write(&place)?;
        let sign = self.syntax.stream.names.text(operator);
        let is_direct = matches!(sign, "+=" | "-=" | "*=" | "/=")
            && place.ty.numeric().is_some_and(|own| own.scalar == BaseType::Float && !own.is_matrix());
        let (sign, value) = match Symbol::fixed(&sign[..sign.len() - 1]) {
            Some(operation) if operator != Symbol::ASSIGN && !is_direct => {
                let value = Value { text: format!("({})", value.text), ..value };
                ("=", self.binary(operation, place.clone(), value)?)
            }
            _ => (sign, value),
        };
        Ok(Value::new(format!("{} {sign} {}", place.text, self.convert(value, place.ty)?.text), place.ty))
    }
}
