//! A list of rates multiplies lighting functions only. Whether a file holds one shows once it is read.

use super::{Extras, ShaderKey, Store};
use crate::mesh::Mesh;
use crate::scene::{self, Rate, Scene, Settings, View};

impl Store {
    /// The scene as it is drawn: each plain shader has one view, at whatever rates it was asked for.
    ///
    /// Shaders are read with the scene's unsaved numbers from here on.
    pub fn without_needless_rates(&mut self, scene: &Scene) -> Scene {
        self.shaders.set_numbers(&scene.numbers);
        let mut merged = scene.clone();
        merged.views.dedup_by(|next, first| {
            let is_needless = next.per != first.per && next.is_twin_of(first) && self.is_plain(first, &scene.settings);
            if is_needless {
                first.per = Rate::Fragment;
            }
            is_needless
        });
        merged
    }

    /// A broken file counts as what it last was, so that a slip does not rearrange the views.
    fn is_plain(&mut self, view: &View, shared: &Settings) -> bool {
        if scene::is_name(&view.shader) {
            return false;
        }
        let view = view.under(shared);
        let model = self.model(&view.settings.mesh(), Extras::default()).value;
        let key = ShaderKey::new(&view, model.as_ref().map_or(&Mesh::default(), |model| &model.mesh));
        if let Ok(shader) = self.shaders.load(&key) {
            self.were_plain.insert(view.shader.clone(), !shader.is_lighting_model());
        }
        self.were_plain.get(&view.shader).copied().unwrap_or(scene::Input::looks_plain(&view.shader))
    }
}
