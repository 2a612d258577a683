//! A scene with everything loaded, compiled and laid out.

use anyhow::Result;

use crate::diagnostic::Diagnostic;
use crate::render::buffers::{self, BufferState, Pace};
use crate::render::tools::frame_budget::is_held_back;
use crate::render::tools::probe::watch_scale;
use crate::render::{Composition, PreparedView, Renderer};
use crate::resolve::Output;
use crate::scene::layout::Layout;
use crate::scene::{Captions, View};

pub struct PreparedScene {
    pub views: Vec<ViewSlot>,
    pub captions: Captions,
    pub layout: Layout,
    pub output: Output,
    /// Errors first. Each stands once, however many views it concerns.
    pub messages: Vec<Diagnostic>,
    /// Parameters, textures and samplers that are set and that no shader takes, by key.
    pub unused_overrides: Vec<(String, Diagnostic)>,
    /// Whether a view lacks a file that is still being read.
    pub is_pending: bool,
    /// Whether a view shows its last good state only because the driver has not finished with a newer one.
    pub is_compiling: bool,
}

pub struct ViewSlot {
    /// With all its keys.
    pub view: View,
    /// `None` until its files have been good once.
    pub prepared: Option<PreparedView>,
    /// Whether its files are broken, so that what is prepared, if anything, is their last good state.
    pub is_broken: bool,
}

impl PreparedScene {
    pub fn prepared(&self) -> impl Iterator<Item = &PreparedView> {
        self.views.iter().filter_map(|slot| slot.prepared.as_ref())
    }

    /// The views whose cost has no bound.
    pub fn looping(&self) -> impl Iterator<Item = &PreparedView> {
        self.prepared().filter(|prepared| prepared.effect().has_loops)
    }

    pub fn keeps_state(&self) -> bool {
        self.prepared().any(|prepared| prepared.effect().keeps_state())
    }

    /// What each view's buffers hold.
    pub fn buffer_states(&self) -> Vec<Option<BufferState>> {
        self.views.iter().map(|slot| Some(slot.prepared.as_ref()?.buffers.clone())).collect()
    }

    /// Lets each view's buffers go on from those of the same view in an earlier preparation.
    pub fn take_over(&mut self, earlier: &[Option<BufferState>]) {
        for (slot, earlier) in self.views.iter_mut().zip(earlier) {
            slot.prepared
                .as_mut()
                .zip(earlier.as_ref())
                .into_iter()
                .for_each(|(own, earlier)| own.buffers.take_over(earlier));
        }
    }

    /// Brings the buffers of the views that show to the scene's time. Returns how far it has come, unless all are there.
    pub fn run_buffers(&mut self, renderer: &mut Renderer, pace: Pace) -> Result<Option<f32>> {
        let mut progress = None;
        for tile in &self.layout.tiles {
            let prepared = self.views[tile.view].prepared.as_mut();
            let Some(prepared) = prepared.filter(|own| !is_held_back(own, self.layout.size)) else { continue };
            let before = prepared.buffers.revision();
            progress = buffers::advance(renderer, prepared, tile.frame.size, pace)?.or(progress);
            if prepared.watch_scale.is_some() && prepared.buffers.revision() != before {
                prepared.watch_scale = watch_scale(renderer, prepared, tile.frame.size)?;
            }
        }
        Ok(progress)
    }

    pub fn composition(&self) -> Composition<'_> {
        let views = self.views.iter().map(|slot| slot.prepared.as_ref()).collect();
        Composition { views, layout: &self.layout, output: self.output }
    }
}
