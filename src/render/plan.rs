//! A view's passes as plain data. Two equal plans give equal pixels.

use std::rc::Rc;

use glam::IVec2;

use super::drawable::Drawable;
use super::light::effort::Effort;
use super::resources::{Linked, Shared};
use crate::gl::{Texture, UniformValue};
use crate::scene::layout::Rect;
use crate::shader::interface::material::MaterialUniform;
use crate::shader::interface::samplers::Sampling;
use crate::shader::{RasterState, Supersampling};

#[derive(PartialEq)]
pub struct ViewPlan {
    pub size: IVec2,
    /// Outside these pixels of the view, where they are known, there is only background.
    pub bounds: Option<Rect>,
    /// As it appears in the picture, with premultiplied alpha.
    pub background: [f32; 4],
    pub light: Option<LightPlan>,
    /// In the order of drawing: any traced light as the background, the effect's passes, the overlays.
    /// There are none if traced light is all that there is.
    pub passes: Vec<PassPlan>,
    /// Counts the changes of the buffers that the passes read.
    pub buffers_revision: u64,
    pub sampling: Supersampling,
    /// `None` if it would only clamp and average. The passes then shade into eight bits, which is much less to move.
    pub resolve: Option<PassPlan>,
}

/// The passes of each step of traced light, and the pass that ends them.
#[derive(PartialEq)]
pub struct LightPlan {
    pub effort: Effort,
    /// The pixels of the view that the mesh can be in.
    pub mesh_bounds: Option<Rect>,
    pub surfaces: Vec<PassPlan>,
    pub surface_layers: u32,
    /// These two add to the history.
    pub mesh: Option<PassPlan>,
    pub floor: Option<PassPlan>,
    pub history_layers: u32,
    pub compose: PassPlan,
}

#[derive(Clone)]
pub struct PassPlan {
    pub program: Rc<Linked>,
    /// One for each of the program's uniforms.
    pub bindings: Vec<Binding>,
    pub drawable: Drawable,
    pub raster: RasterState,
    pub output: Slot,
}

/// A target by its role. Whoever runs a pass supplies the target itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// The mesh, as one step of traced light sees it.
    Surfaces,
    /// The sums of the steps so far.
    History,
    /// The light that they come to.
    Light,
    /// What the shaders return.
    Shaded,
    /// Finished pixels.
    Picture,
}

/// What a uniform is given.
#[derive(Clone, PartialEq)]
pub enum Binding {
    Value(UniformValue),
    Texture(Shared<Rc<Texture>>),
    /// A buffer, how it is read, and whether through its mipmaps.
    Buffer(Shared<Rc<Texture>>, Sampling, bool),
    /// A layer of what an earlier pass wrote.
    Layer(Slot, u32),
    Material(MaterialUniform),
    Tile(TileInput),
    /// Nothing. A sampler still needs a texture unit of its own.
    Unbound,
}

/// What changes from one tile to the next.
#[derive(Clone, Copy, PartialEq)]
pub enum TileInput {
    ClipTransform,
    PixelTransform,
    Origin,
    /// From the pixels that are written to those of an input: what to add, and what to multiply by.
    Shift(Slot),
    Scale(Slot),
    Step,
    Effort,
    Noise,
}

impl Binding {
    pub fn value(value: impl Into<UniformValue>) -> Self {
        Self::Value(value.into())
    }
}

impl PartialEq for PassPlan {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.program.compiled, &other.program.compiled)
            && (&self.bindings, &self.drawable) == (&other.bindings, &other.drawable)
            && (self.raster, self.output) == (other.raster, other.output)
    }
}

impl ViewPlan {
    /// The pixels that need shading. Pixels are shaded in squares of four, which count from the view's bottom left;
    /// this part cuts through none of them, so that derivatives are those of the whole view.
    pub fn shaded_part(&self) -> Option<Rect> {
        let Some(bounds) = self.bounds else { return Some(Rect::of(self.size)) };
        let parity = IVec2::new(0, self.size.y & 1);
        let (min, max) = (((bounds.min - parity) & !1) + parity, ((bounds.max() - parity + 1) & !1) + parity);
        Rect { min, size: max - min }.intersect(Rect::of(self.size))
    }

    /// The part of the view outside which the two are alike, if that is known.
    pub fn difference(&self, other: &Self) -> Option<Rect> {
        let (a, b) = self.bounds.zip(other.bounds).filter(|_| self.background == other.background)?;
        Some(Rect { min: a.min.min(b.min), size: a.max().max(b.max()) - a.min.min(b.min) })
    }
}
