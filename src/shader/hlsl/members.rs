//! Members, swizzles and elements.

use super::conversions::{call_text, reshape};
use super::translator::{Translation, Translator, glsl_name};
use super::types::{Type, Value};
use crate::diagnostic::nearest;
use crate::shader::syntax::types::{BaseType, Numeric};

/// The row and the column of each part of `_m00_m11` or `_11_22`.
fn matrix_places(name: &str, shape: Numeric) -> Option<Vec<(u8, u8)>> {
    let place = |part: &str| {
        let (row, column) = match *part.as_bytes() {
            [b'm', row, column] => (row.checked_sub(b'0')?, column.checked_sub(b'0')?),
            [row, column] => (row.checked_sub(b'1')?, column.checked_sub(b'1')?),
            _ => return None,
        };
        (row < shape.columns && column < shape.rows).then_some((row, column))
    };
    name.strip_prefix('_')?.split('_').map(place).collect::<Option<Vec<_>>>().filter(|places| places.len() <= 4)
}

fn components(name: &str, size: u8) -> Option<Vec<usize>> {
    let within =
        |letters: &str| name.chars().map(|letter| letters[..size.into()].find(letter)).collect::<Option<Vec<_>>>();
    within("xyzw").or_else(|| within("rgba")).filter(|indices| (1..=4).contains(&indices.len()))
}

fn part(whole: Value, suffix: &str, ty: Type) -> Value {
    Value { text: whole.text + suffix, ty, constant: None, ..whole }
}

impl Translator<'_> {
    pub(super) fn member(&mut self, mut whole: Value, name: &str) -> Translation<Value> {
        let invalid = |this: &Self, ty| this.error(format!("invalid subscript `{name}` of a `{}`", this.describe(ty)));
        if let Some(index) = whole.ty.structure() {
            let members = &self.structs[index].members;
            let names = || members.iter().map(|member| self.text(member.token));
            let Some(member) = names().position(|own| own == name) else {
                let all = || format!("its members are {}", Vec::from_iter(names().take(16)).join(", "));
                let help = nearest(name, names()).map_or_else(all, |near| format!("did you mean `{near}`?"));
                return Err(invalid(self, whole.ty).help(help));
            };
            self.code.reads.push((index, member));
            whole.members.push((index, member));
            return Ok(part(whole, &format!(".{}", glsl_name(name)), members[member].ty));
        }
        let shape = whole.ty.numeric().ok_or_else(|| invalid(self, whole.ty))?;
        if shape.is_matrix() {
            let places = matrix_places(name, shape).ok_or_else(|| invalid(self, whole.ty))?;
            let (ty, row) = (Type::floats(places.len() as u8), places[0].0);
            if places.iter().all(|place| place.0 == row) {
                let letters: String = places.iter().map(|place| char::from(b"xyzw"[usize::from(place.1)])).collect();
                return self.member(part(whole, &format!("[{row}]"), Type::floats(shape.rows)), &letters);
            }
            let entry =
                |(row, column): &(u8, u8)| Value::new(format!("{}[{row}][{column}]", whole.text), Type::floats(1));
            return Ok(Value::new(call_text(&self.spell(ty), &Vec::from_iter(places.iter().map(entry))), ty));
        }
        let indices = components(name, shape.rows).ok_or_else(|| invalid(self, whole.ty))?;
        let result = Numeric::vector(shape.scalar, indices.len() as u8);
        if shape.rows == 1 {
            return Ok(reshape(whole, result));
        }
        whole.is_assignable &= (1..indices.len()).all(|at| !indices[..at].contains(&indices[at]));
        Ok(part(whole, &format!(".{name}"), result.into()))
    }

    pub(super) fn element(&mut self, whole: Value, index: Value) -> Translation<Value> {
        let (count, ty) = match (whole.ty.length, whole.ty.numeric()) {
            (Some(length), _) => (length, whole.ty.element.into()),
            (_, Some(shape)) if shape.is_matrix() => (shape.columns.into(), Type::floats(shape.rows)),
            (_, Some(shape)) if shape.rows > 1 => (shape.rows.into(), Type::vector(shape.scalar, 1)),
            _ => return Err(self.error(format!("a `{}` has no elements to index", self.describe(whole.ty)))),
        };
        let index = self.convert(index, Type::vector(BaseType::Int, 1))?;
        if index.constant.is_some_and(|index| index < 0.0 || index >= count.into()) {
            return Err(self.error(format!("the index is out of the bounds of a `{}`", self.describe(whole.ty))));
        }
        let element = part(whole, &format!("[{}]", index.text), ty);
        match ty.structure().map(|index| &self.structs[index]).filter(|own| own.is_row) {
            Some(row) => self.member(element, self.text(row.members[0].token)),
            None => Ok(element),
        }
    }
}
