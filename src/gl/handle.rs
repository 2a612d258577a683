//! The handle of a current context, and the owner of each GL object.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use glow::HasContext;
use glutin::context::PossiblyCurrentContext;

/// A current context.
#[derive(Clone)]
pub struct Gl(pub(super) Rc<Context>);

pub struct Context {
    pub(super) api: Arc<glow::Context>,
    /// The renderer's name.
    pub name: String,
    /// Whether the processor does the drawing.
    pub is_software: bool,
    /// The longest side of a texture or a framebuffer.
    pub longest_side: i32,
    /// The most samples a pixel that a target can have.
    pub most_samples: u32,
    pub(super) compiles_in_parallel: bool,
    pub(super) has_compiler_threads: Cell<Option<bool>>,
    pub(super) vertex_array: Option<glow::VertexArray>,
    pub(super) objects: Cell<usize>,
    /// The indices drawn since the last batch was sent off, and the fence behind that batch.
    pub(super) unpaced: Cell<u32>,
    pub(super) last_batch: Cell<Option<glow::Fence>>,
    pub(super) reset_status: Option<unsafe extern "system" fn() -> u32>,
    pub(super) handle: PossiblyCurrentContext,
    /// Whatever the context needs to stay alive, such as a hidden window.
    pub(super) _keep: Box<dyn std::any::Any>,
}

impl std::ops::Deref for Gl {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.0
    }
}

impl Gl {
    /// How many GL objects are alive.
    pub fn objects(&self) -> usize {
        self.objects.get()
    }

    /// Whether the driver ends a shader's loops after 65,535 rounds in all, and reports nothing.
    pub fn cuts_loops(&self) -> bool {
        self.name.contains("llvmpipe")
    }

    /// Whether the next programs compile in the background, if the driver can do that.
    pub fn use_compiler_threads(&self, is_wanted: bool) {
        if self.compiles_in_parallel && self.has_compiler_threads.replace(Some(is_wanted)) != Some(is_wanted) {
            // SAFETY: the context is current, and has the extension. The largest count leaves the number to the driver.
            unsafe { self.api.max_shader_compiler_threads(if is_wanted { u32::MAX } else { 0 }) }
        }
    }

    /// Has the driver start on what was asked for, while this thread goes on.
    pub fn flush(&self) {
        // SAFETY: the context is current.
        unsafe { self.api.flush() }
    }

    /// Waits until all that was asked for is drawn.
    pub fn finish(&self) {
        // SAFETY: the context is current.
        unsafe { self.api.finish() }
    }

    /// Whether the driver has reset the GPU, which leaves this context and its objects useless.
    pub fn is_lost(&self) -> bool {
        // SAFETY: the context is current, and it is the one that the function was loaded from.
        self.reset_status.is_some_and(|status| unsafe { status() } != glow::NO_ERROR)
    }

    /// Reports a want of memory since the last call, so that a picture with holes is never taken for done.
    pub fn check(&self) -> Result<()> {
        // SAFETY: the context is current.
        let errors = std::iter::repeat_with(|| unsafe { self.api.get_error() }).take(8);
        match errors.take_while(|&error| error != glow::NO_ERROR).max() {
            None => Ok(()),
            Some(glow::OUT_OF_MEMORY) => Err(anyhow!("{} is out of memory", self.name)),
            Some(error) => Err(anyhow!("{} could not draw this scene (OpenGL error {error:#06x})", self.name)),
        }
    }

    /// Gives a new object its owner, before anything can fail.
    pub(super) fn own<T: Copy>(
        &self,
        made: Result<T, String>,
        delete: unsafe fn(&glow::Context, T),
    ) -> Result<Owned<T>> {
        let id = made.map_err(|error| anyhow!("OpenGL failed: {error}"))?;
        self.objects.update(|count| count + 1);
        Ok(Owned { gl: self.clone(), id, delete })
    }
}

pub(super) struct Owned<T: Copy> {
    pub(super) gl: Gl,
    pub(super) id: T,
    delete: unsafe fn(&glow::Context, T),
}

impl<T: Copy> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: the context is current, and nothing else deletes this object.
        unsafe { (self.delete)(&self.gl.api, self.id) };
        self.gl.objects.update(|count| count - 1);
    }
}
