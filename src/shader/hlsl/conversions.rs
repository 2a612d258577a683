//! HLSL converts between almost any two types. GLSL is told each conversion outright.

use super::translator::{Translation, Translator, glsl_name};
use super::types::{Element, Type, Value, conversion_cost};
use crate::shader::syntax::limits;
use crate::shader::syntax::types::{BaseType, Numeric};

pub fn call_text(name: &str, arguments: &[Value]) -> String {
    format!("{name}({})", Vec::from_iter(arguments.iter().map(|argument| argument.text.as_str())).join(", "))
}

/// For two shapes that convert.
pub fn reshape(value: Value, to: Numeric) -> Value {
    let text = match (value.ty.numeric(), value.constant) {
        (Some(from), _) if from == to => return value,
        (_, Some(number)) if to.count() == 1 => return Value::number(number, to.scalar),
        // GLSL's constructor fills only the diagonal, and on NVIDIA's driver adding to a matrix of zeros goes wrong too.
        (Some(from), _) if from.count() == 1 && to.is_matrix() => {
            format!("outerProduct(vec{}({}), vec{}(1.0))", to.rows, value.text, to.columns)
        }
        _ => format!("{}({})", to.name(), value.text),
    };
    Value::new(text, to)
}

impl Translator<'_> {
    /// Some translations repeat an operand, so a short text could grow without bound.
    pub(super) fn spend(&mut self, bytes: usize) -> Translation {
        self.bytes += bytes;
        let limit = limits::TRANSLATED_BYTES;
        if self.bytes <= limit {
            return Ok(());
        }
        Err(self.error(format!("the translation passes the limit of {} MiB", limit >> 20)))
    }

    pub(super) fn numeric(&self, value: &Value) -> Translation<Numeric> {
        let error =
            || self.error(format!("a scalar, vector or matrix is expected, not a `{}`", self.describe(value.ty)));
        value.ty.numeric().ok_or_else(error)
    }

    pub(super) fn convert(&self, value: Value, to: Type) -> Translation<Value> {
        if conversion_cost(value.ty, to).is_some() {
            return Ok(if let Some(to) = to.numeric() { reshape(value, to) } else { value });
        }
        let (from_name, to_name) = (self.describe(value.ty), self.describe(to));
        let error = self.error(format!("cannot implicitly convert from `{from_name}` to `{to_name}`"));
        Err(match value.ty.numeric().zip(to.numeric()) {
            Some((from, to)) if !from.is_matrix() && !to.is_matrix() => {
                let rest = if to.rows == 4 { ", 1" } else { ", 0" };
                let zeros = ", 0".repeat(usize::from(to.rows - from.rows - 1));
                error.help(format!("a vector never grows by itself: write {to_name}(x{zeros}{rest})"))
            }
            _ => error,
        })
    }

    pub(super) fn condition(&self, value: Value) -> Translation<String> {
        if self.numeric(&value)?.count() > 1 {
            let error = self.error(format!("a condition must be a scalar, not a `{}`", self.describe(value.ty)));
            return Err(error.help("use any() or all()"));
        }
        Ok(self.convert(value, Type::BOOL)?.text)
    }

    /// `(T)x`
    pub(super) fn cast(&mut self, value: Value, to: Type) -> Translation<Value> {
        match (value.ty.element, to.element) {
            (Element::Numeric(from), Element::Struct(_)) if from.count() == 1 => self.filled(to, &value),
            _ => self.convert(Value { text: format!("({})", value.text), ..value }, to),
        }
    }

    pub(super) fn zero(&mut self, ty: Type) -> Translation<String> {
        Ok(self.filled(ty, &Value::number(0.0, BaseType::Int))?.text)
    }

    /// A value with `scalar` in every place.
    fn filled(&mut self, ty: Type, scalar: &Value) -> Translation<Value> {
        self.built(ty, &mut |numeric| Some(reshape(scalar.clone(), numeric)))
    }

    /// A value whose vectors and matrices come from `next`, in order.
    fn built(&mut self, ty: Type, next: &mut dyn FnMut(Numeric) -> Option<Value>) -> Translation<Value> {
        let parts = match (ty.length, ty.element) {
            (Some(length), element) => vec![element.into(); length as usize],
            (_, Element::Struct(index)) if self.structs[index].members.is_empty() => {
                return Ok(Value::new(format!("{}(0)", self.spell(ty)), ty));
            }
            (_, Element::Struct(index)) => self.structs[index].members.iter().map(|member| member.ty).collect(),
            (_, Element::Numeric(numeric)) => {
                let value = next(numeric).ok_or_else(|| self.error("the initializer has too few elements"))?;
                return self.spend(value.text.len() + 16).map(|()| value);
            }
            (_, Element::SamplerState) => return Ok(Value::new("0", ty)),
            _ => return Err(self.error(format!("a `{}` can only be a global or a parameter", self.describe(ty)))),
        };
        let parts: Vec<_> = parts.into_iter().map(|part| self.built(part, next)).collect::<Result<_, _>>()?;
        Ok(Value::new(call_text(&self.spell(ty), &parts), ty))
    }

    /// Appends the numbers in a value.
    fn scalars(&mut self, value: Value, scalars: &mut Vec<Value>) -> Translation {
        let part = |suffix: String, ty: Type| Value::new(format!("({}){suffix}", value.text), ty);
        let elements = |count: u32, ty: Type| Vec::from_iter((0..count).map(|index| part(format!("[{index}]"), ty)));
        self.spend((value.text.len() + 16) * self.size(value.ty) as usize)?;
        let parts = match (value.ty.length, value.ty.element) {
            (Some(length), element) => elements(length, element.into()),
            (_, Element::Struct(index)) => (self.structs[index].members.iter())
                .map(|member| part(format!(".{}", glsl_name(self.text(member.token))), member.ty))
                .collect(),
            _ => match self.numeric(&value)? {
                Numeric { columns: 1, rows: 1, .. } => {
                    scalars.push(value);
                    return Ok(());
                }
                Numeric { scalar, columns: 1, rows } => elements(rows.into(), Type::vector(scalar, 1)),
                Numeric { scalar, columns, rows } => elements(columns.into(), Type::vector(scalar, rows)),
            },
        };
        parts.into_iter().try_for_each(|part| self.scalars(part, scalars))
    }

    /// An initializer in braces, in which only the order of the numbers counts.
    pub(super) fn aggregate(&mut self, ty: Type, elements: Vec<Value>) -> Translation<Value> {
        let mut scalars = Vec::new();
        elements.into_iter().try_for_each(|element| self.scalars(element, &mut scalars))?;
        if scalars.len() as u64 != self.size(ty) {
            let (name, wanted, given) = (self.describe(ty), self.size(ty), scalars.len());
            return Err(self.error(format!("a `{name}` takes {wanted} numbers, and the initializer has {given}")));
        }
        self.write_members(ty);
        let mut scalars = scalars.into_iter();
        self.built(ty, &mut |numeric| {
            let own = Vec::from_iter(scalars.by_ref().take(numeric.count()));
            Some(Value::new(call_text(&numeric.name(), &own), numeric))
        })
    }

    fn write_members(&mut self, ty: Type) {
        let Element::Struct(index) = ty.element else { return };
        for member in 0..self.structs[index].members.len() {
            self.code.writes.push((index, member));
            self.write_members(self.structs[index].members[member].ty);
        }
    }

    /// `float3(a, b)`
    pub(super) fn construct(&mut self, ty: Type, mut arguments: Vec<Value>) -> Translation<Value> {
        let name = self.describe(ty);
        let Some(to) = ty.numeric() else {
            return Err(self.error(format!("`{name}` has no constructor")).help(format!("write ({name})0")));
        };
        let shapes: Vec<_> = arguments.iter().map(|argument| self.numeric(argument)).collect::<Result<_, _>>()?;
        let given: usize = shapes.iter().map(|shape| shape.count()).sum();
        if given == 1 && to.count() > 1 {
            let message = format!("`{name}` takes {} numbers, and today's Unity refuses one alone", to.count());
            self.warn(self.at, message, format!("ndotl spreads it, as the cast ({name})x does"));
            return self.convert(arguments.remove(0), ty);
        } else if given != to.count() {
            let error = self.error("incorrect number of arguments to numeric-type constructor");
            let cast = if shapes.len() == 1 { format!("; the cast ({name})x spreads or cuts") } else { String::new() };
            return Err(error.help(format!("`{name}` takes {} numbers, and is given {given}{cast}", to.count())));
        }
        match arguments.as_slice() {
            [only] if only.constant.is_some() => self.convert(arguments.remove(0), ty),
            _ if to.is_matrix() && shapes.iter().any(|shape| shape.is_matrix()) => self.aggregate(ty, arguments),
            _ => Ok(Value::new(call_text(&to.name(), &arguments), ty)),
        }
    }
}
