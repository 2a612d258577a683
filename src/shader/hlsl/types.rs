//! HLSL's types, and a value that has been translated.

use crate::shader::syntax::types::{BaseType, Numeric};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Element {
    Void,
    Numeric(Numeric),
    /// By its index.
    Struct(usize),
    Texture2D,
    /// A volume or an array of images, which no scene can give.
    Texture3D,
    /// In GLSL it is a panorama.
    Cube,
    /// In GLSL it is a mere number.
    SamplerState,
    /// `genType` in the library: whichever float vector a call has.
    Generic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    pub element: Element,
    /// An array has one.
    pub length: Option<u32>,
}

/// A struct's index, and that of one of its members.
pub type MemberId = (usize, usize);

#[derive(Clone, Debug)]
pub struct Value {
    /// In GLSL, with the precedence that the HLSL had.
    pub text: String,
    pub ty: Type,
    pub is_assignable: bool,
    /// For a scalar that is known.
    pub constant: Option<f64>,
    /// The members that lead to it, which an assignment writes.
    pub members: Vec<MemberId>,
}

impl Element {
    pub fn named(name: &str) -> Option<Self> {
        let without_precision = name.trim_end_matches("_half").trim_end_matches("_float");
        Some(match without_precision {
            "void" => Self::Void,
            "sampler" | "sampler1D" | "sampler2D" | "Texture2D" | "texture2D" => Self::Texture2D,
            "sampler3D" | "Texture3D" | "Texture2DArray" => Self::Texture3D,
            "samplerCUBE" | "TextureCube" => Self::Cube,
            "SamplerState" | "SamplerComparisonState" => Self::SamplerState,
            "vector" => Self::Numeric(Numeric::vector(BaseType::Float, 4)),
            "matrix" => Self::Numeric(Numeric { scalar: BaseType::Float, columns: 4, rows: 4 }),
            _ => Self::Numeric(Numeric::named_in_hlsl(name)?),
        })
    }
}

impl From<Element> for Type {
    fn from(element: Element) -> Self {
        Self { element, length: None }
    }
}

impl From<Numeric> for Type {
    fn from(numeric: Numeric) -> Self {
        Element::Numeric(numeric).into()
    }
}

impl Type {
    pub const VOID: Self = Self { element: Element::Void, length: None };
    pub const BOOL: Self = Self::vector(BaseType::Bool, 1);
    pub const INT: Self = Self::vector(BaseType::Int, 1);

    pub const fn vector(scalar: BaseType, size: u8) -> Self {
        Self { element: Element::Numeric(Numeric::vector(scalar, size)), length: None }
    }

    pub const fn floats(size: u8) -> Self {
        Self::vector(BaseType::Float, size)
    }

    pub fn numeric(self) -> Option<Numeric> {
        if let (Element::Numeric(numeric), None) = (self.element, self.length) { Some(numeric) } else { None }
    }

    pub fn structure(self) -> Option<usize> {
        if let (Element::Struct(index), None) = (self.element, self.length) { Some(index) } else { None }
    }

    /// Whether GLSL allows it only as a uniform or a parameter.
    pub fn is_opaque(self) -> bool {
        matches!(self.element, Element::Texture2D | Element::Texture3D | Element::Cube)
    }
}

impl Value {
    pub fn new(text: impl Into<String>, ty: impl Into<Type>) -> Self {
        Self { text: text.into(), ty: ty.into(), is_assignable: false, constant: None, members: Vec::new() }
    }

    pub fn variable(text: impl Into<String>, ty: Type) -> Self {
        Self { is_assignable: !ty.is_opaque(), ..Self::new(text, ty) }
    }

    pub fn number(number: f64, scalar: BaseType) -> Self {
        let largest = f64::from(f32::MAX);
        let (number, text) = match scalar {
            BaseType::Bool => (f64::from(number != 0.0), (number != 0.0).to_string()),
            BaseType::Int => (f64::from(number as i64 as i32), (number as i64 as i32).to_string()),
            BaseType::Uint => (f64::from(number as i64 as u32), format!("{}u", number as i64 as u32)),
            _ => (number, format!("{:?}", number.clamp(-largest, largest) as f32)),
        };
        let text = if text.starts_with('-') { format!("({text})") } else { text };
        Self { constant: Some(number), ..Self::new(text, Type::vector(scalar, 1)) }
    }
}

/// The shape that an operation on both has: a scalar spreads, and otherwise the larger is cut down.
pub fn common(a: Numeric, b: Numeric) -> Option<Numeric> {
    let scalar = a.scalar.max(b.scalar);
    match (a.count(), b.count()) {
        (1, _) => Some(b.of(scalar)),
        (_, 1) => Some(a.of(scalar)),
        _ if a.is_matrix() != b.is_matrix() => None,
        _ => Some(Numeric { scalar, columns: a.columns.min(b.columns), rows: a.rows.min(b.rows) }),
    }
}

/// How far an implicit conversion is from none, if there is one.
pub fn conversion_cost(from: Type, to: Type) -> Option<u32> {
    let Some((from, to)) = from.numeric().zip(to.numeric()) else { return (from == to).then_some(0) };
    let shape = match (from.count(), to.count()) {
        _ if from.of(to.scalar) == to => 0,
        (1, _) => 16,
        (4, 4) => 64,
        (more, fewer) if fewer == 1 || common(from, to) == Some(to.of(from.scalar.max(to.scalar))) => {
            256 + (more - fewer) as u32
        }
        _ => return None,
    };
    Some(shape + u32::from(from.scalar != to.scalar) + u32::from(to.scalar < from.scalar))
}
