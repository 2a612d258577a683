//! Each shader of the list of views, at all its rates, with what was prepared for it.

use std::ops::Range;

use crate::prepare::{PreparedScene, ViewSlot};
use crate::render::PreparedView;
use crate::scene::{Revision, Scene, View, keys};
use crate::shader::interface::samplers;

pub struct Group<'a> {
    /// In [`Scene::views`].
    pub views: Range<usize>,
    /// The first of them.
    pub view: View,
    pub slot: Option<&'a ViewSlot>,
}

impl<'a> Group<'a> {
    pub fn prepared(&self) -> Option<&'a PreparedView> {
        self.slot?.prepared.as_ref()
    }

    pub fn is_live(&self) -> bool {
        self.view.revision == Revision::Disk
    }
}

/// The figure may be a frame behind the scene, so a slot is known by its shader and by its rank among that shader's.
pub fn groups<'a>(scene: &Scene, figure: Option<&'a PreparedScene>) -> Vec<Group<'a>> {
    let swept = (scene.view_count() / scene.views.len().max(1)).max(1);
    let slots = Vec::from_iter(figure.iter().flat_map(|figure| figure.views.iter().step_by(swept)));
    let mut firsts = Vec::from_iter(slots.chunk_by(|a, b| a.view.is_other_rate_of(&b.view)).map(|own| own[0]));
    let mut end = 0;
    let group = |views: &[View]| {
        let view = views[0].clone();
        let shows = |slot: &&ViewSlot| {
            (&slot.view.shader, &slot.view.vertex) == (&view.shader, &view.vertex)
                && (slot.view.revision == view.revision || slot.view.shows_a_save() && view.revision == Revision::Disk)
        };
        let slot = firsts.iter().position(shows).map(|index| firsts.remove(index));
        let slot = slot.or_else(|| slots.iter().copied().find(shows));
        end += views.len();
        Group { views: end - views.len()..end, view, slot }
    };
    scene.view_groups().map(group).collect()
}

pub fn parameter_key(name: &str) -> String {
    format!("{}{name}", keys::PARAMS)
}

pub fn texture_key(sampler: &str) -> String {
    format!("{}{}", keys::TEXTURES, samplers::input_image(sampler).as_deref().unwrap_or(sampler))
}

pub fn is_swept(scene: &Scene, key: &str) -> bool {
    scene.sweeps.iter().any(|sweep| sweep.key == key)
}
