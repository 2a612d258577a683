//! The fixed-function state of a pass, as plain data.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RasterState {
    pub tests_depth: bool,
    pub depth_test: Comparison,
    pub writes_depth: bool,
    pub writes_color: bool,
    /// Which of red, green and blue are written, if any colour is.
    pub channels: [bool; 3],
    /// Adds to what the target holds, where the default replaces it.
    pub is_additive: bool,
    /// Any other way of mixing with the target.
    pub blend: Option<Blend>,
    pub cull: Cull,
    /// Moves the depth: by a factor of its slope, and by steps of the depth buffer.
    pub offset: [f32; 2],
    /// Draws the triangles' edges, slightly in front of the triangles.
    pub is_wireframe: bool,
    /// A transform that mirrors turns the front faces' winding clockwise.
    pub is_mirrored: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cull {
    None,
    Front,
    Back,
}

/// In GL's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Never,
    Less,
    Equal,
    LessEqual,
    Greater,
    NotEqual,
    GreaterEqual,
    Always,
}

/// Each pair is the source's factor and the destination's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blend {
    pub color: [BlendFactor; 2],
    pub operation: BlendOperation,
    pub alpha: [BlendFactor; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlendFactor {
    Zero,
    One,
    SourceColor,
    OneMinusSourceColor,
    SourceAlpha,
    OneMinusSourceAlpha,
    DestinationAlpha,
    OneMinusDestinationAlpha,
    DestinationColor,
    OneMinusDestinationColor,
    SourceAlphaSaturate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlendOperation {
    Add,
    Subtract,
    ReverseSubtract,
    Min,
    Max,
}

impl Blend {
    /// A target's alpha is how much of a sample is covered, so a shader's own blending leaves it as it is.
    pub fn new(color: [BlendFactor; 2], operation: BlendOperation) -> Self {
        Self { color, operation, alpha: [BlendFactor::Zero, BlendFactor::One] }
    }
}

/// The parts of a pass's state that a scene sets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RasterKeys {
    pub blend: Option<Option<Blend>>,
    pub cull: Option<Cull>,
    /// Whether depth is tested, and whether it is written.
    pub depth: Option<(bool, bool)>,
}

impl RasterKeys {
    pub fn applied_to(self, state: RasterState) -> RasterState {
        // A see-through surface that wrote depth would hide whichever of its own parts happened to be drawn later.
        let default = (state.tests_depth, state.writes_depth && self.blend.flatten().is_none());
        let (tests_depth, writes_depth) = self.depth.unwrap_or(default);
        let (blend, cull) = (self.blend.unwrap_or(state.blend), self.cull.unwrap_or(state.cull));
        RasterState { blend, cull, tests_depth, writes_depth, ..state }
    }
}

impl RasterState {
    /// Both sides of each triangle, nearest in front.
    pub const SOLID: Self = Self {
        tests_depth: true,
        depth_test: Comparison::LessEqual,
        writes_depth: true,
        writes_color: true,
        channels: [true; 3],
        is_additive: false,
        blend: None,
        cull: Cull::None,
        offset: [0.0; 2],
        is_wireframe: false,
        is_mirrored: false,
    };

    /// For a pass over the whole target.
    pub const FLAT: Self = Self { tests_depth: false, ..Self::SOLID };

    /// Whether what lies behind a surface shows in its pixels.
    pub fn is_see_through(&self) -> bool {
        self.writes_color && (self.blend.is_some() || self.channels.contains(&false))
    }
}
