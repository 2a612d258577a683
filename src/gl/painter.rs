//! Draws egui's triangles, for the labels and for the panel.

use anyhow::{Result, anyhow};
use egui::{ClippedPrimitive, TexturesDelta};

use super::{Gl, Target};
use crate::scene::layout::Rect;
use crate::shader::RasterState;

pub struct Painter {
    painter: egui_glow::Painter,
    gl: Gl,
}

impl Painter {
    pub fn new(gl: &Gl) -> Result<Self> {
        let painter = egui_glow::Painter::new(gl.api.clone(), "", None, false)
            .map_err(|error| anyhow!("cannot draw text: {error}"))?;
        Ok(Self { painter, gl: gl.clone() })
    }

    /// What egui frees is no longer used by the triangles that came with it, which are painted afterwards.
    pub fn update(&mut self, mut textures: TexturesDelta) {
        for (id, changes) in textures.set.drain() {
            changes.iter().for_each(|change| self.painter.set_texture(id, change));
        }
        textures.free.drain().for_each(|id| self.painter.free_texture(id));
    }

    pub fn paint(&mut self, target: &Target, pixels_per_point: f32, primitives: &[ClippedPrimitive]) {
        let all = Rect::of(target.size);
        target.bind(all, all);
        self.gl.set_raster_state(RasterState::FLAT);
        self.painter.paint_primitives(target.size.as_uvec2().into(), pixels_per_point, primitives);
    }
}

impl Drop for Painter {
    fn drop(&mut self) {
        self.painter.destroy();
    }
}
