//! Binary operators on whole numbers, for `#if` conditions and constant expressions.

use crate::shader::source::symbol::Symbol;

/// `None` where the result is undefined.
pub fn integer_operation(operator: Symbol, a: i64, b: i64) -> Option<i64> {
    Some(match operator {
        Symbol::OR => (a != 0 || b != 0).into(),
        Symbol::AND => (a != 0 && b != 0).into(),
        Symbol::XOR => ((a != 0) != (b != 0)).into(),
        Symbol::BIT_OR => a | b,
        Symbol::BIT_XOR => a ^ b,
        Symbol::BIT_AND => a & b,
        Symbol::EQUAL => (a == b).into(),
        Symbol::NOT_EQUAL => (a != b).into(),
        Symbol::LESS => (a < b).into(),
        Symbol::GREATER => (a > b).into(),
        Symbol::LESS_EQUAL => (a <= b).into(),
        Symbol::GREATER_EQUAL => (a >= b).into(),
        Symbol::SHIFT_LEFT => a.checked_shl(b.try_into().ok()?)?,
        Symbol::SHIFT_RIGHT => a.checked_shr(b.try_into().ok()?)?,
        Symbol::PLUS => a.wrapping_add(b),
        Symbol::MINUS => a.wrapping_sub(b),
        Symbol::STAR => a.wrapping_mul(b),
        Symbol::SLASH => a.checked_div(b)?,
        Symbol::PERCENT => a.checked_rem(b)?,
        _ => return None,
    })
}
