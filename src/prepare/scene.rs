//! Prepares each view from its files as they are or, if those are broken, as they last compiled.

use anyhow::Result;
use glam::UVec2;

use super::prepared::{PreparedScene, ViewSlot};
use super::unused_overrides::{unused_images, unused_overrides};
use crate::diagnostic::Diagnostic;
use crate::render::tools::probe::watch_scale;
use crate::render::{self, Renderer};
use crate::resolve::{ResolvedScene, ViewSource, resolve};
use crate::scene::{Scene, keys};
use crate::store::Store;

/// Waits for the scene's files, where [`prepare`] would leave a view pending.
pub fn prepare_loaded(renderer: &mut Renderer, store: &mut Store, scene: &Scene) -> Result<PreparedScene> {
    store.prefetch(scene);
    loop {
        store.wait();
        let prepared = prepare(renderer, store, scene, scene.settings.size())?;
        if !prepared.is_pending {
            return Ok(prepared);
        }
    }
}

/// An error concerns the scene as a whole. What concerns one view is among the messages.
pub fn prepare(renderer: &mut Renderer, store: &mut Store, scene: &Scene, size: UVec2) -> Result<PreparedScene> {
    let scene = &store.without_needless_rates(scene);
    let ResolvedScene { views, captions, layout, output, mut messages, is_pending } = resolve(store, scene, size)?;
    for source in views.iter().filter_map(|(_, source)| source.as_ref()) {
        source.text.iter().for_each(|text| render::start_compiling(renderer, &source.view, text, output));
    }
    let (mut slots, mut is_compiling) = (Vec::new(), false);
    for (view, source) in views {
        let mut slot = ViewSlot { view, prepared: None, is_broken: true };
        if let Some(ViewSource { view, key, text, last_good }) = source {
            // While the driver is busy with a save, the view goes on with the one before.
            let is_late = text.as_ref().is_ok_and(|text| !render::is_compiled(renderer, &view, text, output))
                && last_good.as_ref().is_some_and(|text| render::is_compiled(renderer, &view, text, output));
            is_compiling |= is_late;
            let text = if is_late { Err(Vec::new()) } else { text };
            match text.and_then(|text| render::prepare(renderer, &view, &text, output, &mut messages)) {
                Ok(prepared) => {
                    store.shaders.keep(&key, view.rate, &prepared.text);
                    (slot.prepared, slot.is_broken) = (Some(prepared), false);
                }
                Err(errors) => {
                    messages.extend(errors);
                    slot.is_broken = !is_late;
                    slot.prepared =
                        last_good.and_then(|text| render::prepare(renderer, &view, &text, output, &mut messages).ok());
                }
            }
        }
        if let Some(prepared) = &mut slot.prepared {
            let moves_camera = slot.view.settings.table("camera.").next().is_some();
            let moves_light = slot.view.settings.moves_light();
            messages.extend(prepared.unreached(moves_light && scene.views.len() == 1, moves_camera));
            match watch_scale(renderer, prepared, layout.tiles[0].frame.size) {
                Ok(scale) => prepared.watch_scale = scale,
                Err(error) => messages.push(error.into()),
            }
        }
        slots.push(slot);
    }

    let has_shape = slots.iter().any(|slot| slot.view.settings.mesh().detail.is_some());
    if !has_shape && scene.sweeps.iter().any(|sweep| sweep.key == keys::MESH_DETAIL) {
        let warning =
            Diagnostic::warning("the sweep of `mesh.detail` changes nothing, since this mesh has no segments");
        messages.push(warning.help("name a built-in shape, such as sphere or torus"));
    }
    // A view that is broken may be the one that takes a value.
    let are_sound = !is_compiling && slots.iter().all(|slot| !slot.is_broken);
    let unused_overrides = if are_sound { unused_overrides(scene, &slots) } else { Vec::new() };
    messages.extend(unused_images(&slots).into_iter().filter(|_| are_sound));

    let mut said = ahash::AHashSet::new();
    messages.retain(|message| said.insert((message.message.clone(), message.place.clone())));
    messages.sort_by_key(|message| message.severity);
    Ok(PreparedScene { views: slots, captions, layout, output, messages, unused_overrides, is_pending, is_compiling })
}
