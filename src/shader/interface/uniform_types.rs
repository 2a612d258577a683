//! The types of uniforms that the host can set, and the range of a control.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Float,
    Int,
    Uint,
    Bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// A single number counts as a vector of one.
    Vector(Scalar, usize),
    /// A square one, by its side.
    Matrix(usize),
    Sampler2D,
    /// A cube map, a shadow map or another kind of sampler.
    OtherSampler(&'static str),
    Other,
}

pub const CUBE_MAP: Type = Type::OtherSampler("cube map");
pub const SHADOW_MAP: Type = Type::OtherSampler("shadow map");

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: f64,
    pub high: f64,
    pub is_logarithmic: bool,
}

impl Type {
    /// How many numbers a value has.
    pub fn count(self) -> usize {
        match self {
            Self::Vector(_, size) => size,
            Self::Matrix(side) => side * side,
            _ => 1,
        }
    }

    pub fn name(self) -> String {
        let names = |scalar| match scalar {
            Scalar::Float => ("float", ""),
            Scalar::Int => ("int", "i"),
            Scalar::Uint => ("uint", "u"),
            Scalar::Bool => ("bool", "b"),
        };
        match self {
            Self::Vector(scalar, 1) => names(scalar).0.into(),
            Self::Vector(scalar, size) => format!("{}vec{size}", names(scalar).1),
            Self::Matrix(side) => format!("mat{side}"),
            Self::Sampler2D => "sampler2D".into(),
            Self::OtherSampler(name) => name.into(),
            Self::Other => "type that ndotl cannot set".into(),
        }
    }
}
