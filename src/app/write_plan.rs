//! Works out what must change in the files for them to hold the tuned values.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::groups::{Group, is_swept, parameter_key};
use crate::files::Splice;
use crate::render::PreparedView;
use crate::scene::Scene;
use crate::shader::interface::parameters::{Parameter, Type};
use crate::shader::source::Address;
use crate::shader::{Effect, File, Members, NewValue, default_splices};
use crate::store::{Change, with_numbers};

#[derive(Default)]
pub struct WritePlan<'a> {
    pub changes: Vec<Change>,
    pub written: Vec<Written<'a>>,
    /// The name of each value that the source has no place for, and why.
    pub left: BTreeSet<(&'a str, &'static str)>,
    /// The names whose shared value some view still needs afterwards.
    pub needed: BTreeSet<&'a str>,
}

/// A parameter's value that is about to become its default.
pub struct Written<'a> {
    pub group: &'a Group<'a>,
    pub parameter: &'a Parameter,
    /// Whether the scene can do without the value afterwards.
    pub is_spare: bool,
}

/// Of the built-in files, only a model can be replaced by a copy.
pub fn is_writable(file: &File) -> bool {
    !file.is_built_in() || matches!(&file.text.address, Address::Library(path) if path.starts_with("models"))
}

pub fn has_initializer(effect: &Effect, parameter: &Parameter) -> bool {
    effect.declaration(&parameter.name).is_some_and(|own| own.has_initializer)
}

/// As far as a shader can tell. A driver may work out an expression a little differently from one compile to the next.
pub fn are_alike(a: &[f64], b: &[f64]) -> bool {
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

impl<'a> WritePlan<'a> {
    /// `saved` are the files of the `live` groups.
    pub fn new(scene: &Scene, live: &'a [Group<'a>], saved: &[Arc<File>]) -> Result<Self> {
        let shown = Vec::from_iter(saved.iter().map(|file| with_numbers(file, &scene.numbers)));
        let change =
            |file: &Arc<File>| Change { file: file.clone(), rounds: [file.splices(&scene.numbers), Vec::new()] };
        let mut plan = Self { changes: saved.iter().map(change).collect(), ..Self::default() };
        for (group, prepared) in live.iter().flat_map(|group| group.prepared().map(move |own| (group, own))) {
            let numeric = prepared.parameters().filter(|own| matches!(own.kind, Type::Vector(..) | Type::Matrix(_)));
            let tuned = Vec::from_iter(numeric.map(|own| (own, tuned_value(scene, live, group, own))));
            let values = Vec::from_iter(tuned.iter().map(|(parameter, tuned)| NewValue {
                parameter,
                numbers: tuned.as_ref().ok().and_then(Option::as_ref).unwrap_or(&parameter.default),
            }));
            let all = Members { values: &values, fed: &Vec::from_iter(prepared.fed_names()) };
            for ((parameter, tuned), &value) in tuned.iter().zip(&values).filter(|((_, tuned), _)| *tuned != Ok(None)) {
                match tuned.clone().and_then(|_| splices(prepared, &shown, value, all)) {
                    Ok(splices) => {
                        splices.into_iter().try_for_each(|(file, own)| add(&mut plan.changes, &shown, &file, own))?;
                        // The mesh's materials would take over from the default.
                        let is_spare = parameter.factor.is_none() || prepared.view.object.materials.count() == 0;
                        plan.needed.extend((!is_spare).then_some(parameter.name.as_str()));
                        plan.written.push(Written { group, parameter, is_spare });
                    }
                    Err(reason) => {
                        let is_shared = !group.view.settings.is_set(&parameter_key(&parameter.name));
                        plan.needed.extend(is_shared.then_some(parameter.name.as_str()));
                        plan.left.insert((&parameter.name, reason));
                    }
                }
            }
        }
        plan.changes.retain(|change| is_writable(&change.file) && change.rounds.iter().any(|round| !round.is_empty()));
        Ok(plan)
    }
}

fn splices(
    prepared: &PreparedView,
    shown: &[Arc<File>],
    value: NewValue,
    all: Members,
) -> Result<Vec<(Arc<File>, Splice)>, &'static str> {
    let is_default =
        has_initializer(prepared.effect(), value.parameter) && are_alike(value.numbers, &value.parameter.default);
    match default_splices(prepared.effect(), shown, value, all)? {
        _ if is_default => Ok(Vec::new()),
        splices if splices.iter().all(|(file, _)| is_writable(file)) => Ok(splices),
        _ => Err("a built-in include declares it"),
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
