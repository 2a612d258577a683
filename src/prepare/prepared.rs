//! A scene with everything loaded, compiled and laid out.

use crate::diagnostic::Diagnostic;
use crate::render::{Composition, PreparedView};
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

    pub fn composition(&self) -> Composition<'_> {
        let views = self.views.iter().map(|slot| slot.prepared.as_ref()).collect();
        Composition { views, layout: &self.layout, output: self.output }
    }
}
