//! The parts that a vector is a sum of: each a point or a direction, carried by a chain of matrices.

use crate::shader::flow::{InputId, NodeId};
use crate::shader::interface::quantities::Space;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// Of the surface, in the space in which the shader is given it.
    Position(Space),
    Normal(Space),
    Tangent(Space),
    /// The position once it is normalised, which makes sense only as the direction from an eye at the origin.
    FromOrigin(Space),
    /// From the surface to a point, by its index among the rays. The part's chain is the position's.
    Ray(usize),
    Uniform(InputId),
    /// Read from this sampler.
    Texel(InputId),
    Constant,
    /// The point (0, 0, 0).
    Origin,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    pub source: Source,
    /// The index of its last link, if any matrix has carried it.
    pub chain: Option<usize>,
    pub is_negative: bool,
    pub is_normalized: bool,
    /// Whether it was given w = 1.
    pub is_point: bool,
    /// Whether it is added to other parts. Otherwise they are its alternatives.
    pub is_summed: bool,
    /// Whether it is one end of the difference of two uniforms.
    pub is_paired: bool,
    /// Whether it is the normal in a reflection, whose other parts are the direction that is reflected.
    pub is_mirror: bool,
}

/// A matrix among the inputs, as it is applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    pub matrix: InputId,
    pub is_inverted: bool,
    pub is_transposed: bool,
}

pub struct Ray {
    /// The subtraction.
    pub node: NodeId,
    pub target: Part,
    pub position: Part,
}

impl Part {
    pub fn of(source: Source) -> Self {
        Self {
            source,
            chain: None,
            is_negative: false,
            is_normalized: false,
            is_point: false,
            is_summed: false,
            is_paired: false,
            is_mirror: false,
        }
    }

    pub fn negated(self) -> Self {
        Self { is_negative: !self.is_negative, ..self }
    }

    pub fn is_position(&self) -> bool {
        matches!(self.source, Source::Position(_))
    }

    pub fn is_of_surface(&self) -> bool {
        !matches!(self.source, Source::Uniform(_) | Source::Texel(_) | Source::Constant | Source::Origin)
    }
}
