//! The fixed-function state of a pass, as plain data.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RasterState {
    pub tests_depth: bool,
    pub writes_color: bool,
    /// Adds to what the target holds, where the default replaces it.
    pub is_additive: bool,
    /// Draws the triangles' edges, slightly in front of the triangles.
    pub is_wireframe: bool,
    /// A transform that mirrors turns the front faces' winding clockwise.
    pub is_mirrored: bool,
}

impl RasterState {
    /// Both sides of each triangle, nearest in front.
    pub const SOLID: Self =
        Self { tests_depth: true, writes_color: true, is_additive: false, is_wireframe: false, is_mirrored: false };

    /// For a pass over the whole target.
    pub const FLAT: Self = Self { tests_depth: false, ..Self::SOLID };
}
