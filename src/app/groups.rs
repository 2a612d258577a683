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
    /// One for each rate and swept value, or none before the first picture of it.
    pub slots: &'a [ViewSlot],
}

impl<'a> Group<'a> {
    pub fn prepared(&self) -> impl Iterator<Item = &'a PreparedView> + use<'a> {
        self.slots.iter().filter_map(|slot| slot.prepared.as_ref())
    }

    /// Whether it shows its files as they are now.
    pub fn is_current(&self) -> bool {
        !self.slots.is_empty() && self.slots.iter().all(|slot| !slot.is_broken && slot.view.revision == Revision::Disk)
    }

    pub fn is_live(&self) -> bool {
        self.view.revision == Revision::Disk
    }
}

/// The figure may be a frame behind the scene, so a slot is known by its shader and by its rank among that shader's.
pub fn groups<'a>(scene: &Scene, figure: Option<&'a PreparedScene>) -> Vec<Group<'a>> {
    let swept = (scene.view_count() / scene.views.len().max(1)).max(1);
    let (mut rest, mut shown) = (figure.map_or(&[][..], |figure| &figure.views), Vec::new());
    while let Some(first) = rest.first() {
        let rates = rest.iter().step_by(swept).skip(1).take_while(|slot| slot.view.is_other_rate_of(&first.view));
        let (own, later) = rest.split_at(((1 + rates.count()) * swept).min(rest.len()));
        shown.push(own);
        rest = later;
    }
    let (mut free, mut end) = (shown.clone(), 0);
    let group = |views: &[View]| {
        let view = views[0].clone();
        let shows = |slots: &&[ViewSlot]| {
            let own = &slots[0].view;
            (&own.shader, &own.vertex) == (&view.shader, &view.vertex)
                && (own.revision == view.revision || own.shows_a_save() && view.revision == Revision::Disk)
        };
        let slots = free.iter().position(shows).map(|index| free.remove(index));
        let slots = slots.or_else(|| shown.iter().copied().find(shows)).unwrap_or_default();
        end += views.len();
        Group { views: end - views.len()..end, view, slots }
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
