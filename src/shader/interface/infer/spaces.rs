//! Finds which space each vector is in, and so what each matrix must be.
//!
//! Each end of a matrix and each uniform vector has an unknown space. Evidence makes two of them equal, the surest
//! first, and evidence that contradicts what is known is dropped: real shaders do mix spaces.

use super::context::Context;
use super::parts::{Link, Part, Source};
use super::vectors::Vectors;
use crate::shader::flow::InputId;
use crate::shader::interface::bindings::Feed;
use crate::shader::interface::quantities::Space;

/// An unknown space. The first ones are the known spaces themselves.
pub type Unknown = usize;

/// Further matrices may be given one space for both their ends.
const MOST_MATRICES: usize = 32;

pub struct Spaces {
    /// For each unknown, one that it equals and that comes no later.
    equals: Vec<Unknown>,
    matrices: Vec<InputId>,
    /// For each input, whether the shader writes `position * matrix`.
    pub is_row_major: Vec<bool>,
}

/// The space that a matrix starts from, or that a vector is in.
pub fn from(input: InputId) -> Unknown {
    Space::ALL.len() + 2 * input
}

pub fn to(input: InputId) -> Unknown {
    from(input) + 1
}

impl Spaces {
    pub fn new(context: &Context) -> Self {
        let count = context.graph.inputs.len();
        let matrices = (0..count).filter(|&id| context.input(id).shape.is_matrix());
        let (passive, matrices): (Vec<_>, Vec<_>) =
            matrices.partition(|&id| context.feed(id).map_or(!context.is_open(id), |feed| feed == Feed::Parameter));
        let mut spaces = Self { equals: (0..from(count)).collect(), matrices, is_row_major: vec![false; count] };
        spaces.matrices.truncate(MOST_MATRICES);
        // A matrix that the user sets moves a vector within its space.
        passive.into_iter().for_each(|id| spaces.equate(from(id), to(id)));
        spaces
    }

    pub fn class(&self, mut unknown: Unknown) -> Unknown {
        while self.equals[unknown] != unknown {
            unknown = self.equals[unknown];
        }
        unknown
    }

    pub fn known(&self, unknown: Unknown) -> Option<Space> {
        Space::ALL.get(self.class(unknown)).copied()
    }

    /// Does nothing if both are known.
    pub fn equate(&mut self, a: Unknown, b: Unknown) {
        let (a, b) = (self.class(a), self.class(b));
        if a.max(b) >= Space::ALL.len() {
            self.equals[a.max(b)] = a.min(b);
        }
    }

    /// The same, unless it would leave a matrix with nothing to do.
    pub fn unite(&mut self, a: Unknown, b: Unknown) {
        let (a, b) = (self.class(a), self.class(b));
        let joins = |&id: &InputId| [(a, b), (b, a)].contains(&(self.class(from(id)), self.class(to(id))));
        if a != b && !self.matrices.iter().any(joins) {
            self.equate(a, b);
        }
    }

    /// The spaces before and after a link. The transpose of a rotation undoes it.
    pub fn ends(&self, link: Link) -> (Unknown, Unknown) {
        let is_backwards = link.is_inverted ^ link.is_transposed ^ self.is_row_major[link.matrix];
        if is_backwards { (to(link.matrix), from(link.matrix)) } else { (from(link.matrix), to(link.matrix)) }
    }

    /// The space in which a part ends up. Its matrices are made to follow one another.
    pub fn follow(&mut self, vectors: &Vectors, part: Part) -> Option<Unknown> {
        let source = if let Source::Ray(ray) = part.source { vectors.rays[ray].position.source } else { part.source };
        let mut current = match source {
            Source::Position(own) | Source::Normal(own) | Source::Tangent(own) | Source::FromOrigin(own) => {
                Some(own as usize)
            }
            Source::Uniform(id) => Some(from(id)),
            _ => None,
        };
        for link in vectors.links(part) {
            let (before, after) = self.ends(link);
            current.inspect(|&current| self.unite(current, before));
            current = Some(after);
        }
        current
    }

    /// Puts parts that are added or compared into one space.
    pub fn meet(&mut self, vectors: &Vectors, parts: impl IntoIterator<Item = Part>) {
        let mut first = None;
        for part in parts {
            if let Source::Ray(ray) = part.source {
                self.meet(vectors, [vectors.rays[ray].position, vectors.rays[ray].target]);
            }
            if let Some(own) = self.follow(vectors, part) {
                self.unite(*first.get_or_insert(own), own);
            }
        }
    }
}
