//! The values that uniforms take.

use glam::{DMat3, DMat4, DVec2, DVec3, DVec4, IVec4, Mat2, Mat3, Mat4, UVec4, Vec4};

use crate::shader::interface::parameters::{Scalar, Type};

/// A uniform with fewer components than a vector here takes the first ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UniformValue {
    Floats(Vec4),
    /// Booleans and texture units too.
    Ints(IVec4),
    Uints(UVec4),
    Mat2(Mat2),
    Mat3(Mat3),
    Mat4(Mat4),
}

impl UniformValue {
    /// A parameter's numbers, as its type takes them. `None` for a type that holds no numbers.
    pub fn of(kind: Type, numbers: &[f64]) -> Option<Self> {
        let numbers: [f64; 16] = std::array::from_fn(|index| numbers.get(index).copied().unwrap_or(0.0));
        let (vector, floats) = (DVec4::from_slice(&numbers), numbers.map(|x| x as f32));
        Some(match kind {
            Type::Vector(Scalar::Float, _) => vector.into(),
            Type::Vector(Scalar::Uint, _) => Self::Uints(vector.as_uvec4()),
            Type::Vector(..) => Self::Ints(vector.as_ivec4()),
            Type::Matrix(2) => Self::Mat2(Mat2::from_cols_slice(&floats)),
            Type::Matrix(3) => Self::Mat3(Mat3::from_cols_slice(&floats)),
            Type::Matrix(_) => Self::Mat4(Mat4::from_cols_slice(&floats)),
            _ => return None,
        })
    }

    /// The value for a uniform of a like type: a `mat3` for a `mat4`, or an `int` for a `float`.
    pub(super) fn converted(self, kind: Type) -> Self {
        match (self, kind) {
            (Self::Mat4(matrix), Type::Matrix(3)) => Self::Mat3(Mat3::from_mat4(matrix)),
            (Self::Mat3(matrix), Type::Matrix(4)) => Self::Mat4(Mat4::from_mat3(matrix)),
            (Self::Floats(vector), Type::Vector(Scalar::Int | Scalar::Bool, _)) => Self::Ints(vector.as_ivec4()),
            (Self::Floats(vector), Type::Vector(Scalar::Uint, _)) => Self::Uints(vector.as_uvec4()),
            _ => self,
        }
    }

    /// The reverse of [`Self::of`]. A vector gives four numbers, and a matrix goes column by column.
    pub fn numbers(self) -> Vec<f64> {
        let widened = |floats: &[f32]| floats.iter().copied().map(shortest).collect();
        match self {
            Self::Floats(vector) => widened(vector.as_ref()),
            Self::Ints(vector) => vector.as_dvec4().to_array().into(),
            Self::Uints(vector) => vector.as_dvec4().to_array().into(),
            Self::Mat2(matrix) => widened(matrix.as_ref()),
            Self::Mat3(matrix) => widened(matrix.as_ref()),
            Self::Mat4(matrix) => widened(matrix.as_ref()),
        }
    }
}

/// Widens through text, so that 0.7 stays 0.7 and does not become 0.699999988.
pub fn shortest(x: f32) -> f64 {
    x.to_string().parse().unwrap_or(0.0)
}

macro_rules! conversions {
    ($($value:ident: $kind:ty => $converted:expr;)*) => {$(
        impl From<$kind> for UniformValue {
            fn from($value: $kind) -> Self {
                $converted
            }
        }
    )*};
}

conversions! {
    x: f64 => DVec4::splat(x).into();
    x: i32 => Self::Ints(IVec4::splat(x));
    vector: DVec2 => vector.extend(0.0).into();
    vector: DVec3 => vector.extend(0.0).into();
    vector: DVec4 => Self::Floats(vector.as_vec4());
    vector: IVec4 => Self::Ints(vector);
    matrix: DMat3 => Self::Mat3(matrix.as_mat3());
    matrix: DMat4 => Self::Mat4(matrix.as_mat4());
}
