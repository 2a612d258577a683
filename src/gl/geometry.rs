//! Vertex buffers, and the draw call.

use std::ops::Range;

use anyhow::Result;
use glow::HasContext;

use super::{Gl, Owned};

/// The inputs that every driver has.
const LOCATIONS: u32 = 16;

/// A software renderer keeps every triangle in memory until it is told to draw. It gets this many indices at a time.
const BATCH: u32 = 3 << 16;

pub struct Buffer {
    object: Owned<glow::Buffer>,
    /// The four-byte numbers in one item.
    components: i32,
    items: usize,
}

/// What one vertex input reads.
pub enum VertexInput<'a> {
    Buffer(&'a Buffer),
    Constant([f32; 4]),
}

impl Buffer {
    pub fn new<T: bytemuck::Pod>(gl: &Gl, items: &[T]) -> Result<Self> {
        // SAFETY: the context is current.
        unsafe {
            let object = gl.own(gl.api.create_buffer(), glow::Context::delete_buffer)?;
            gl.api.bind_buffer(glow::ARRAY_BUFFER, Some(object.id));
            gl.api.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(items), glow::STATIC_DRAW);
            Ok(Self { object, components: size_of::<T>() as i32 / 4, items: items.len() })
        }
    }

    /// Makes this the index buffer of the draws that follow, with these inputs by location.
    ///
    /// Its indices must lie within each input's buffer, as a loaded mesh's do.
    pub fn bind_indices(&self, inputs: &[(u32, VertexInput)]) {
        let Gl(context) = &self.object.gl;
        let api = &context.api;
        // SAFETY: the context is current, and every enabled input has a live buffer.
        unsafe {
            api.bind_vertex_array(context.vertex_array);
            (0..LOCATIONS).for_each(|location| api.disable_vertex_attrib_array(location));
            for (location, input) in inputs {
                match input {
                    VertexInput::Buffer(buffer) => {
                        api.bind_buffer(glow::ARRAY_BUFFER, Some(buffer.object.id));
                        api.vertex_attrib_pointer_f32(*location, buffer.components, glow::FLOAT, false, 0, 0);
                        api.enable_vertex_attrib_array(*location);
                    }
                    VertexInput::Constant([x, y, z, w]) => api.vertex_attrib_4_f32(*location, *x, *y, *z, *w),
                }
            }
            api.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(self.object.id));
        }
    }

    /// Draws these of the indices bound by [`Self::bind_indices`].
    pub fn draw(&self, indices: Range<u32>) {
        assert!(indices.end as usize <= self.items);
        let gl = &self.object.gl;
        let batch = if gl.is_software { BATCH } else { u32::MAX };
        for start in indices.clone().step_by(batch as usize) {
            let count = (indices.end - start).min(batch);
            // SAFETY: the context is current, and the range lies within the buffer.
            unsafe { gl.api.draw_elements(glow::TRIANGLES, count as i32, glow::UNSIGNED_INT, 4 * start as i32) };
            if gl.is_software && gl.unpaced.replace(gl.unpaced.get() + count) + count >= BATCH {
                gl.pace();
            }
        }
    }

    /// Runs the bound program, which has only a vertex stage, for these of the bound vertices. Returns their positions.
    pub fn capture_positions(&self, vertices: Range<u32>) -> Result<Vec<[f32; 4]>> {
        let (gl, mut positions) = (&self.object.gl, vec![[0.0; 4]; vertices.len()]);
        let (api, feedback) = (&gl.api, Self::new(gl, &positions)?);
        // SAFETY: the context is current, the vertices lie within each input, and the buffer has room for them all.
        unsafe {
            api.bind_buffer_base(glow::TRANSFORM_FEEDBACK_BUFFER, 0, Some(feedback.object.id));
            api.enable(glow::RASTERIZER_DISCARD);
            api.begin_transform_feedback(glow::POINTS);
            api.draw_arrays(glow::POINTS, vertices.start as i32, vertices.len() as i32);
            api.end_transform_feedback();
            api.disable(glow::RASTERIZER_DISCARD);
            api.get_buffer_sub_data(glow::TRANSFORM_FEEDBACK_BUFFER, 0, bytemuck::cast_slice_mut(&mut positions));
            api.bind_buffer_base(glow::TRANSFORM_FEEDBACK_BUFFER, 0, None);
        }
        Ok(positions)
    }
}

impl Gl {
    /// Sends off the batch just made, and waits for the one before it.
    fn pace(&self) {
        self.unpaced.set(0);
        // SAFETY: the context is current, and each fence is deleted once, or goes with the context.
        unsafe {
            let fence = self.api.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0).ok();
            self.api.flush();
            if let Some(earlier) = self.last_batch.replace(fence) {
                self.api.client_wait_sync(earlier, 0, i32::MAX);
                self.api.delete_sync(earlier);
            }
        }
    }
}
