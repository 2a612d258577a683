//! What one view's buffers hold.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::Result;
use glam::IVec2;

use crate::gl::{Gl, Storage, Target, Texture};
use crate::render::plan::PassPlan;
use crate::render::resources::Shared;
use crate::scene::layout::Rect;
use crate::shader::Effect;
use crate::shader::buffers::{Buffer, BufferContent};
use crate::shader::source::Address;

/// Its clones are the same state.
#[derive(Clone)]
pub struct BufferState {
    shader: Address,
    pub(super) frames: Rc<RefCell<Frames>>,
}

#[derive(Default)]
pub struct Frames {
    pub buffers: Vec<BufferPages>,
    pub view: IVec2,
    /// The last frame that was run, and its passes.
    pub frame: Option<i32>,
    pub passes: Vec<PassPlan>,
    pub scene: SceneLook,
    pub revision: u64,
}

/// How a scene that is post-processed is drawn, apart from its passes.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct SceneLook {
    pub background: [f32; 4],
    pub samples: u32,
}

/// The present frame and, if some pass reads it, the one before. With both at hand, a frame can be run again.
pub struct BufferPages {
    pub buffer: Buffer,
    pub present: Page,
    pub last: Option<Page>,
}

pub struct Page {
    pub color: Rc<Texture>,
    depth: Option<Rc<Texture>>,
    pub target: Target,
}

impl Page {
    /// It holds 0, or at its bottom left what `old` holds.
    fn new(gl: &Gl, buffer: &Buffer, size: IVec2, old: Option<&Self>) -> Result<Self> {
        let storage = if buffer.content == BufferContent::Scene { Storage::Bytes } else { Storage::Floats };
        let blank = if buffer.has_mipmaps { Texture::blank_with_mipmaps } else { Texture::blank };
        let color = Rc::new(blank(gl, size, storage)?);
        let depth = (buffer.content != BufferContent::Floats).then(|| Texture::blank(gl, size, Storage::Depth));
        let depth = depth.transpose()?.map(Rc::new);
        let target = Target::onto(gl, Some(&color), depth.as_deref(), 0, 0)?;
        target.clear(Rect::of(size), [0.0; 4]);
        if let Some(old) = old {
            // Shaders keep variables in certain pixels, so nothing is scaled.
            let shared = size.min(old.target.size);
            target.copy(&old.target, old.target.corner(shared), target.corner(shared), target.corner(shared));
        }
        if buffer.has_mipmaps {
            color.make_mipmaps();
        }
        Ok(Self { color, depth, target })
    }
}

impl Frames {
    /// Gives each buffer its textures, and keeps what a buffer of the same name held.
    pub fn fit(&mut self, gl: &Gl, buffers: &[Buffer], view: IVec2) -> Result<()> {
        if self.view == view && self.buffers.iter().map(|own| &own.buffer).eq(buffers) {
            return Ok(());
        }
        let pages = |buffer: &Buffer| {
            let old = self.buffers.iter().find(|own| own.buffer.name == buffer.name);
            let page = |old| Page::new(gl, buffer, buffer.size.in_view(view), old);
            let last = buffer.keeps_last_frame.then(|| page(old.and_then(|own| own.last.as_ref()))).transpose()?;
            Ok(BufferPages { buffer: buffer.clone(), present: page(old.map(|own| &own.present))?, last })
        };
        (self.buffers, self.view) = (buffers.iter().map(pages).collect::<Result<_>>()?, view);
        Ok(())
    }

    /// Goes back to before frame 0.
    pub fn restart(&mut self) {
        *self = Self { revision: self.revision, ..Self::default() };
    }

    /// The present frame becomes the last one.
    pub fn turn_pages(&mut self) {
        for BufferPages { present, last, .. } in &mut self.buffers {
            last.iter_mut().for_each(|last| std::mem::swap(present, last));
        }
    }
}

impl BufferState {
    pub(in crate::render) fn new(effect: &Effect) -> Self {
        Self { shader: effect.file.text.address.clone(), frames: Rc::default() }
    }

    /// Goes on from `earlier`, if that is the state of the same shader file.
    pub fn take_over(&mut self, earlier: &Self) {
        if self.shader == earlier.shader {
            self.frames = earlier.frames.clone();
        }
    }

    /// Counts the frames that have been drawn.
    pub fn revision(&self) -> u64 {
        self.frames.borrow().revision
    }

    /// `None` until the buffer has been drawn.
    pub(in crate::render) fn texture(
        &self,
        buffer: &Buffer,
        is_depth: bool,
        is_last_frame: bool,
    ) -> Option<Shared<Rc<Texture>>> {
        let frames = self.frames.borrow();
        let pages = frames.buffers.iter().find(|own| own.buffer == *buffer)?;
        let page = if is_last_frame { pages.last.as_ref()? } else { &pages.present };
        Some(Shared(if is_depth { page.depth.clone()? } else { page.color.clone() }))
    }
}
