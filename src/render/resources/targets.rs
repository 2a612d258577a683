//! Targets for passes to draw into. A target is free again once its last borrower drops it.

use std::rc::Rc;

use anyhow::Result;
use glam::IVec2;

use crate::gl::{Format, Gl, Target};
use crate::scene::layout::Rect;

/// Sizes are rounded up to this, so that a target fits a moving mesh for many frames.
const GRAIN: i32 = 32;

pub struct TargetPool {
    gl: Gl,
    /// Each with whether it has been lent since the last trim.
    targets: Vec<(Rc<Target>, bool)>,
}

impl TargetPool {
    pub fn new(gl: &Gl) -> Self {
        Self { gl: gl.clone(), targets: Vec::new() }
    }

    /// A target of at least `size`, whose contents are undefined.
    pub fn lend(&mut self, format: Format, size: IVec2) -> Result<Rc<Target>> {
        let size = ((size + GRAIN - 1) / GRAIN * GRAIN).min(IVec2::splat(self.gl.longest_side));
        let is_free = |target: &Rc<Target>| target.format == format && Rc::strong_count(target) == 1;
        // Targets are cleared whole, so one that is much too large would cost time in every draw.
        let fits = |own: IVec2| own.cmpge(size).all() && own.element_product() / 2 <= size.element_product();
        if let Some((target, is_used)) = self.targets.iter_mut().find(|(own, _)| is_free(own) && fits(own.size)) {
            *is_used = true;
            return Ok(target.clone());
        }
        self.targets.retain(|(own, _)| !is_free(own));
        let target = Rc::new(Target::new(&self.gl, size, format)?);
        self.targets.push((target.clone(), true));
        Ok(target)
    }

    /// The same, filled with one colour in every layer.
    pub fn lend_cleared(&mut self, format: Format, size: IVec2, color: [f32; 4]) -> Result<Rc<Target>> {
        let target = self.lend(format, size)?;
        // llvmpipe clears a whole target by filling memory, but compiles a program to clear a part.
        target.clear(Rect::of(target.size), color);
        // Its other threads clear while this one compiles for the draw.
        self.gl.flush();
        Ok(target)
    }

    pub fn trim(&mut self) {
        self.targets.retain_mut(|(target, is_used)| std::mem::take(is_used) || Rc::strong_count(target) > 1);
    }
}
