//! A control for each of the shaders' parameters, chosen from its declaration.

use egui::{RichText, Ui};

use super::folds::{self, Item};
use super::{controls, samplers};
use crate::app::groups::{Group, groups, is_swept, parameter_key, texture_key};
use crate::app::state::State;
use crate::prepare::PreparedScene;
use crate::render::PreparedView;
use crate::scene::{Settings, Value, title};
use crate::shader::interface::parameters::{Parameter, Scalar, Type};

const ALL_VIEWS: &str = "All views";

struct Control<'a> {
    prepared: &'a PreparedView,
    parameter: &'a Parameter,
    /// Whether other views have other values.
    is_mixed: bool,
}

pub fn show(ui: &mut Ui, state: &mut State, figure: Option<&PreparedScene>) {
    let mut groups = groups(&state.live.scene, figure);
    state.tuned = state.tuned.filter(|&index| index < groups.len() && groups.len() > 1);
    if groups.len() > 1 {
        choose_view(ui, state, &groups);
    }
    // A scene of nothing but a pin has only that one's own values to edit.
    state.tuned = state.tuned.or(groups.iter().all(|group| group.view.is_pinned()).then_some(0));
    match state.tuned {
        Some(index) => groups = groups.drain(index..).take(1).collect(),
        None => groups.retain(|group| !group.view.is_pinned()),
    }
    groups.sort_by_key(|group| !group.is_live());

    // A value goes to every view with a parameter of that name and type, so they share one control.
    let (mut controls, mut places) = (Vec::<Control>::new(), ahash::AHashMap::new());
    for prepared in groups.iter().flat_map(Group::prepared) {
        for parameter in prepared.parameters().filter(|own| matches!(own.kind, Type::Vector(..) | Type::Sampler2D)) {
            let place = *places.entry((&parameter.name, parameter.kind.name())).or_insert(controls.len());
            match controls.get_mut(place) {
                Some(_) if is_swept(&state.live.scene, &parameter_key(&parameter.name)) => {}
                Some(first) => first.is_mixed |= first.prepared.value(first.parameter) != prepared.value(parameter),
                None => controls.push(Control { prepared, parameter, is_mixed: false }),
            }
        }
    }
    let mut is_set = |name| {
        [parameter_key(name), texture_key(name)].iter().any(|key| holders(state, key).iter().any(|own| own.is_set(key)))
    };
    let items = Vec::from_iter(controls.iter().map(|own| Item {
        name: &own.parameter.name,
        is_changed: is_set(&own.parameter.name),
        value: own,
    }));
    folds::show(ui, &items, &mut |ui, name, control| {
        let Control { prepared, parameter, .. } = control;
        let label = if parameter.label.is_empty() { name } else { &parameter.label };
        match parameter.kind {
            Type::Vector(scalar, _) => numeric(ui, state, control, scalar, label),
            _ => samplers::sampler(ui, state, prepared, parameter, label),
        }
    });
    if controls.is_empty() {
        ui.weak("A uniform in a shader gets a control here.");
    } else if controls.iter().any(|own| own.is_mixed) {
        ui.label(RichText::new(format!("{} Other views have other values.", controls::MIXED)).small().weak());
    }
}

fn choose_view(ui: &mut Ui, state: &mut State, groups: &[Group]) {
    let name = |(index, group): (usize, &Group)| {
        let name = group.view.label.clone().unwrap_or_else(|| title(&group.view.shader));
        format!("{}: {name}{}", index + 1, if group.view.is_pinned() { ", pinned" } else { "" })
    };
    let names = Vec::from_iter(groups.iter().enumerate().map(name));
    controls::row(ui, "Values of", "One view can have values of its own", false, |ui| {
        let current = state.tuned.map_or(ALL_VIEWS, |index| &names[index]);
        let options = || [ALL_VIEWS].into_iter().chain(names.iter().map(String::as_str)).collect();
        if let Some(picked) = controls::pick(ui, current, options) {
            state.tuned = names.iter().position(|own| own == picked);
        }
    });
}

fn choose(ui: &mut Ui, value: &mut f64, choices: &[(f64, String)]) -> bool {
    let current = choices.iter().find(|(own, _)| own == value).map_or(value.to_string(), |(_, name)| name.clone());
    let picked = controls::pick(ui, &current, || choices.iter().map(|(_, name)| name).collect());
    choices.iter().find(|(_, name)| Some(name) == picked).map(|(own, _)| *value = *own).is_some()
}

/// Where a control keeps `key`. For all views that is the scene, and the views too if none would follow the scene.
fn holders<'a>(state: &'a mut State, key: &str) -> Vec<&'a mut Settings> {
    if state.tuned.is_some() {
        return state.tuned_settings();
    }
    let scene = &mut state.live.scene;
    let all_override = scene.views.iter().all(|view| view.is_pinned() || view.settings.is_set(key));
    let views = scene.views.iter_mut().filter(|view| all_override && !view.is_pinned());
    views.map(|view| &mut view.settings).chain([&mut scene.settings]).collect()
}

fn numeric(
    ui: &mut Ui,
    state: &mut State,
    &Control { prepared, parameter, is_mixed }: &Control,
    scalar: Scalar,
    label: &str,
) {
    let key = parameter_key(&parameter.name);
    let is_swept = is_swept(&state.live.scene, &key);
    // The scene is a frame ahead of the prepared while a control is dragged.
    let set = holders(state, &key).iter().find_map(|settings| parameter.accept(settings.get(&key)?));
    let (is_set, mut values) = (set.is_some(), set.unwrap_or_else(|| prepared.value(parameter)));
    let note =
        prepared.material_source(parameter).map_or(&*parameter.note, |_| "Until it is set, each material has its own");
    let hint = format!("{} {}  {note}", parameter.kind.name(), parameter.name);
    let (is_whole, mut has_changed) = (scalar != Scalar::Float, false);
    let name = format!("{label}{}", if is_mixed { controls::MIXED } else { "" });
    let resets = controls::row(ui, &name, hint.trim_end(), is_set && !is_swept, |ui| {
        has_changed = match (scalar, parameter.range, values.as_mut_slice()) {
            _ if is_swept => return drop(ui.weak("swept")),
            (Scalar::Bool, _, flags) => flags.iter_mut().fold(false, |has_changed, flag| {
                let toggles = ui.checkbox(&mut (*flag != 0.0), "").changed();
                *flag = f64::from((*flag != 0.0) ^ toggles);
                has_changed | toggles
            }),
            (_, _, [value]) if !parameter.choices.is_empty() => choose(ui, value, &parameter.choices),
            // A picker cannot show a colour that is brighter than white.
            (_, _, values) if parameter.is_color && parameter.default.iter().all(|&x| x <= 1.0) => {
                controls::color(ui, values)
            }
            (_, Some(range), [value]) => controls::slider(ui, value, range, is_whole),
            (_, range, values) => {
                controls::numbers(ui, values, range.map_or(0.01, |range| (range.high - range.low) / 300.0), is_whole)
            }
        };
    });
    let value = match (scalar, values.as_slice()) {
        (Scalar::Bool, [flag]) => Value::Bool(*flag != 0.0),
        _ if parameter.is_color => Value::Numbers(values),
        _ => Value::rounded(values),
    };
    if resets {
        holders(state, &key).into_iter().for_each(|settings| drop(settings.remove(&key)));
    } else if has_changed && parameter.accept(&value).is_some() {
        holders(state, &key).into_iter().for_each(|settings| settings.set(&key, value.clone()));
    }
}
