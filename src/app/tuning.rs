//! Between the panel's values and the source's: writing the one into the other, and which of them wins.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};

use super::groups::{Group, groups, parameter_key};
use super::state::State;
use super::write_plan::{WritePlan, Written, are_alike, has_initializer};
use crate::prepare::PreparedScene;
use crate::scene::{Scene, Value, keys, title};
use crate::store::{self, Library};

impl State {
    /// Writes the live views' values and the unsaved numbers into their files. Returns what to tell the user.
    pub fn write_back(&mut self, figure: &PreparedScene) -> Result<String> {
        ensure!(self.step.is_none(), "Nothing was written: an earlier save is shown. Esc returns to the last one.");
        let scene = &self.live.scene;
        let live = Vec::from_iter(groups(scene, Some(figure)).into_iter().filter(Group::is_live));
        if let Some(broken) = live.iter().find(|group| !group.is_current()) {
            bail!("Nothing was written: {} has an error", title(&broken.view.shader));
        }
        let plan = WritePlan::new(scene, &live, &self.store.shaders.live_files(&scene.views))?;
        let WritePlan { changes, written, .. } = &plan;
        let left =
            String::from_iter(plan.left.iter().map(|(name, why)| format!(" `{name}` stays in the scene: {why}.")));
        ensure!(
            !changes.is_empty(),
            "Nothing was written.{}",
            if left.is_empty() { " The source has these values already." } else { &left }
        );

        let library = Library::new(scene.settings.path(keys::LIBRARY));
        let paths = Vec::from_iter(changes.iter().map(|change| change.path(&library)));
        let outcome = store::write_back(changes, &library);
        // Read at once, so that no frame shows the old defaults without the values.
        self.store.refresh(&paths);
        self.is_stale = true;
        outcome?;
        self.forget_written(&plan);

        let names = BTreeSet::from_iter(written.iter().map(|own| own.parameter.name.clone()));
        let count: usize = changes.iter().map(|change| change.rounds[0].len()).sum();
        let numbers = (count > 0).then(|| format!("{count} number{}", if count == 1 { "" } else { "s" }));
        let paths = Vec::from_iter(paths.iter().map(|path| path.display().to_string())).join(", ");
        let opened = &self.live.opened;
        let sets_one = names.iter().any(|name| opened.scene.settings.is_set(&parameter_key(name)));
        let scene_file = opened.scene_file().filter(|_| sets_one).map(|path| path.display());
        let left = scene_file.map_or(left.clone(), |path| format!("{left} {path} keeps its values until Ctrl+S."));
        Ok(format!("Wrote {} to {paths}.{left}", Vec::from_iter(names.into_iter().chain(numbers)).join(", ")))
    }

    /// Takes out of the scene what the files now hold.
    fn forget_written(&mut self, WritePlan { changes, written, needed, .. }: &WritePlan) {
        self.history.record(&self.live.scene, false);
        for Written { group, parameter, .. } in written.iter().filter(|own| own.is_spare) {
            let (key, scene) = (parameter_key(&parameter.name), &mut self.live.scene);
            scene.views[group.views.clone()].iter_mut().for_each(|view| drop(view.settings.remove(&key)));
            if !needed.contains(parameter.name.as_str()) {
                scene.settings.remove(&key);
            }
            // An earlier state that relied on the old default gets it as a value, so that undo still shows it.
            let mut namesakes = written.iter().filter(|own| own.parameter.name == parameter.name);
            let is_shared = namesakes.all(|own| own.parameter.default == parameter.default);
            let old = Value::rounded(parameter.default.iter().copied());
            self.history.amend(|scene| {
                let views = scene.views.iter_mut().filter(|view| view.shader == group.view.shader && !view.is_pinned());
                let mut holders = Vec::from_iter(views.map(|view| &mut view.settings).filter(|own| !own.is_set(&key)));
                if !scene.settings.is_set(&key) && !holders.is_empty() {
                    if is_shared {
                        holders = vec![&mut scene.settings];
                    }
                    holders.into_iter().for_each(|settings| settings.set(&key, old.clone()));
                }
            });
        }
        changes.iter().for_each(|change| self.live.scene.numbers.retain_in(&change.file.stored_name(), |_| false));
        self.history.replace_present(&self.live.scene);
        (self.is_unkept, self.defaults) = (true, Default::default());
    }

    /// Lets what has changed in the source win over what the panel set before.
    pub fn follow_source(&mut self, figure: &PreparedScene) {
        self.has_picture = true;
        if figure.is_compiling {
            return;
        }
        let live = Vec::from_iter(groups(&self.live.scene, Some(figure)).into_iter().filter(Group::is_live));
        let mut known = ahash::AHashSet::new();
        for group in live.iter().filter(|group| group.is_current() && known.insert(&group.view.shader)) {
            let Some(prepared) = group.prepared().next() else { continue };
            // Several views of one shader differ on purpose, so their own values stay.
            let is_alone = live.iter().filter(|own| own.view.shader == group.view.shader).count() == 1;
            for parameter in prepared.parameters() {
                let name = (group.view.shader.clone(), parameter.name.clone());
                let old = self.defaults.insert(name, parameter.default.clone());
                if old.is_none_or(|old| are_alike(&old, &parameter.default))
                    || !has_initializer(prepared.effect(), parameter)
                {
                    continue;
                }
                let (key, scene) = (parameter_key(&parameter.name), &mut self.live.scene);
                let own =
                    scene.views[group.views.clone()].iter_mut().filter(|_| is_alone).map(|view| &mut view.settings);
                if let Some(value) = own.chain([&mut scene.settings]).filter_map(|own| own.remove(&key)).last() {
                    self.notify(format!("`{}` has a new default, which replaces {value}.", parameter.name));
                }
            }
        }
        if !self.live.scene.numbers.is_empty() && live.iter().all(Group::is_current) {
            self.drop_stale_numbers();
        }
    }

    /// An unsaved number goes when its line is edited, so that it cannot come back with that line.
    fn drop_stale_numbers(&mut self) {
        for file in self.store.shaders.live_files(&self.live.scene.views) {
            let (name, numbers) = (file.stored_name(), &self.live.scene.numbers);
            if numbers.of(&name).is_some_and(|own| own.len() > file.splices(numbers).len()) {
                let places = BTreeSet::from_iter(file.literals().into_iter().map(|own| own.fingerprint));
                let drop_stale = |scene: &mut Scene| scene.numbers.retain_in(&name, |at| places.contains(at));
                drop_stale(&mut self.live.scene);
                self.history.amend(drop_stale);
                self.is_unkept = true;
            }
        }
    }
}
