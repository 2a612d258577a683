//! Between the panel's values and the source's: writing the one into the other, and which of them wins.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::groups::{Group, groups, is_swept, parameter_key};
use super::state::State;
use crate::files::Splice;
use crate::prepare::PreparedScene;
use crate::scene::{Revision, Scene, Value, keys, title};
use crate::shader::interface::parameters::{Parameter, Type};
use crate::shader::source::Address;
use crate::shader::{Effect, File, default_splices};
use crate::store::{self, Change, Library, with_numbers};

/// A parameter's value that is about to become its default.
struct Written<'a> {
    group: &'a Group<'a>,
    parameter: &'a Parameter,
    /// Whether the scene can do without the value afterwards.
    is_spare: bool,
}

/// Of the built-in files, only a model can be replaced by a copy.
pub fn is_writable(file: &File) -> bool {
    !file.is_built_in() || matches!(&file.text.address, Address::Library(path) if path.starts_with("models"))
}

fn has_initializer(effect: &Effect, parameter: &Parameter) -> bool {
    effect.declaration(&parameter.name).is_some_and(|own| own.has_initializer)
}

/// As far as a shader can tell. A driver may work out an expression a little differently from one compile to the next.
fn are_alike(a: &[f64], b: &[f64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| (a - b).abs() <= 1e-6 * a.abs().max(b.abs()))
}

/// What the views of one shader agree on, or else what the scene gives to those with no value of their own.
fn tuned_value(
    scene: &Scene,
    all: &[Group],
    group: &Group,
    parameter: &Parameter,
) -> Result<Option<Vec<f64>>, &'static str> {
    let key = parameter_key(&parameter.name);
    let value = |own: &Group| parameter.accept(own.view.settings.get(&key).or(scene.settings.get(&key))?);
    let mut namesakes = all.iter().filter(|own| own.view.shader == group.view.shader);
    match group.view.settings.is_set(&key) && namesakes.any(|own| value(own) != value(group)) {
        _ if is_swept(scene, &key) => Ok(None),
        true => Err("one view has a value of its own"),
        false => Ok(value(group)),
    }
}

impl State {
    /// Writes the live views' values and the unsaved numbers into their files. Returns what to tell the user.
    pub fn write_back(&mut self, figure: &PreparedScene) -> Result<String> {
        ensure!(self.step.is_none(), "Nothing was written: an earlier save is shown. Esc returns to the last one.");
        let scene = &self.live.scene;
        let live = Vec::from_iter(groups(scene, Some(figure)).into_iter().filter(Group::is_live));
        if let Some(broken) = live.iter().find(|group| group.slot.is_none_or(|slot| slot.is_broken)) {
            bail!("Nothing was written: {} has an error", title(&broken.view.shader));
        }
        let saved = self.store.shaders.live_files(&scene.views);
        let shown = Vec::from_iter(saved.iter().map(|file| with_numbers(file, &scene.numbers)));
        let change =
            |file: &Arc<File>| Change { file: file.clone(), rounds: [file.splices(&scene.numbers), Vec::new()] };
        let mut changes = Vec::from_iter(saved.iter().map(change));

        let (mut written, mut left, mut needed) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
        for (group, prepared) in live.iter().filter_map(|group| Some((group, group.prepared()?))) {
            for parameter in prepared.parameters().filter(|own| matches!(own.kind, Type::Vector(..) | Type::Matrix(_)))
            {
                let splices = |numbers: Vec<f64>| match default_splices(prepared.effect(), &shown, parameter, &numbers)?
                {
                    _ if has_initializer(prepared.effect(), parameter) && are_alike(&numbers, &parameter.default) => {
                        Ok(Vec::new())
                    }
                    splices if splices.iter().all(|(file, _)| is_writable(file)) => Ok(splices),
                    _ => Err("a built-in include declares it"),
                };
                match tuned_value(scene, &live, group, parameter).and_then(|value| value.map(splices).transpose()) {
                    Ok(None) => {}
                    Ok(Some(splices)) => {
                        splices.into_iter().try_for_each(|(file, splice)| add(&mut changes, &shown, &file, splice))?;
                        // The mesh's materials would take over from the default.
                        let is_spare = parameter.factor.is_none() || prepared.view.object.materials.count() == 0;
                        needed.extend((!is_spare).then_some(&parameter.name));
                        written.push(Written { group, parameter, is_spare });
                    }
                    Err(reason) => {
                        left.insert(format!(" `{}` stays in the scene: {reason}.", parameter.name));
                        needed.extend(
                            (!group.view.settings.is_set(&parameter_key(&parameter.name))).then_some(&parameter.name),
                        );
                    }
                }
            }
        }
        changes.retain(|change| is_writable(&change.file) && change.rounds.iter().any(|round| !round.is_empty()));
        let left = String::from_iter(left);
        ensure!(
            !changes.is_empty(),
            "Nothing was written.{}",
            if left.is_empty() { " The source has these values already." } else { &left }
        );

        let library = Library::new(scene.settings.path(keys::LIBRARY));
        let paths = Vec::from_iter(changes.iter().map(|change| change.path(&library)));
        let outcome = store::write_back(&changes, &library);
        // Read at once, so that no frame shows the old defaults without the values.
        self.store.refresh(&paths);
        self.is_stale = true;
        outcome?;
        self.forget_written(&written, &needed, &changes);

        let names = BTreeSet::from_iter(written.iter().map(|own| own.parameter.name.clone()));
        let count: usize = changes.iter().map(|change| change.rounds[0].len()).sum();
        let numbers = (count > 0).then(|| format!("{count} number{}", if count == 1 { "" } else { "s" }));
        let paths = Vec::from_iter(paths.iter().map(|path| path.display().to_string())).join(", ");
        Ok(format!("Wrote {} to {paths}.{left}", Vec::from_iter(names.into_iter().chain(numbers)).join(", ")))
    }

    /// Takes out of the scene what the files now hold. `needed` are the names whose shared value some view still needs.
    fn forget_written(&mut self, written: &[Written], needed: &BTreeSet<&String>, changes: &[Change]) {
        self.history.record(&self.live.scene, false);
        for Written { group, parameter, .. } in written.iter().filter(|own| own.is_spare) {
            let (key, scene) = (parameter_key(&parameter.name), &mut self.live.scene);
            scene.views[group.views.clone()].iter_mut().for_each(|view| drop(view.settings.remove(&key)));
            if !needed.contains(&parameter.name) {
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
        let is_sound =
            |group: &Group| group.slot.is_some_and(|slot| !slot.is_broken && slot.view.revision == Revision::Disk);
        let live = Vec::from_iter(groups(&self.live.scene, Some(figure)).into_iter().filter(Group::is_live));
        let mut known = ahash::AHashSet::new();
        for group in live.iter().filter(|group| is_sound(group) && known.insert(&group.view.shader)) {
            let Some(prepared) = group.prepared() else { continue };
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
        if !self.live.scene.numbers.is_empty() && live.iter().all(is_sound) {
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

/// Stages, passes and views may each ask for the same change. `shown` has a file for each of `changes`.
fn add(changes: &mut [Change], shown: &[Arc<File>], file: &File, splice: Splice) -> Result<()> {
    let is_same = |own: &Arc<File>| own.identity() == file.identity() && own.text.content == file.text.content;
    let Some(index) = shown.iter().position(is_same) else {
        bail!("Nothing was written: {} has just changed. Try again.", file.text.name)
    };
    let splices = &mut changes[index].rounds[1];
    match splices.binary_search_by_key(&splice.range.start, |own| own.range.start) {
        Ok(at) if splices[at] == splice => {}
        Err(at)
            if splices[..at].last().is_none_or(|own| own.range.end <= splice.range.start)
                && splices.get(at).is_none_or(|own| splice.range.end <= own.range.start) =>
        {
            splices.insert(at, splice)
        }
        _ => bail!("Nothing was written: two views have different values for one default in {}", file.text.name),
    }
    Ok(())
}
