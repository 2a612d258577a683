//! A control for each of the shaders' parameters, chosen from its declaration.

use egui::{Button, RichText, Ui};

use super::controls;
use crate::app::events::Action;
use crate::app::state::State;
use crate::prepare::PreparedScene;
use crate::render::PreparedView;
use crate::scene::{Revision, Settings, Value, keys, title};
use crate::shader::interface::parameters::{Parameter, Scalar, Type};
use crate::shader::interface::samplers::{self, Filter, Wrap};

pub fn show(ui: &mut Ui, state: &mut State, figure: Option<&PreparedScene>) {
    // A value goes to every view with a parameter of that name and type, so they share one control.
    let mut views: Vec<_> = figure.iter().flat_map(|figure| &figure.views).collect();
    views.sort_by_key(|shown| shown.view.revision != Revision::Disk);
    let mut controls: Vec<(&PreparedView, &Parameter, bool)> = Vec::new();
    let mut places = ahash::AHashMap::new();
    for prepared in views.iter().filter_map(|shown| shown.prepared.as_ref()) {
        for parameter in prepared.parameters() {
            let place = *places.entry((&parameter.name, parameter.kind.name())).or_insert(controls.len());
            match controls.get_mut(place) {
                Some((first, own, is_mixed)) => *is_mixed |= first.value(own) != prepared.value(parameter),
                None => controls.push((prepared, parameter, false)),
            }
        }
    }
    let mut has_mark = false;
    for &(prepared, parameter, is_mixed) in &controls {
        let is_mixed = is_mixed && !is_swept(state, parameter);
        has_mark |= is_mixed;
        match parameter.kind {
            Type::Vector(scalar, _) => numeric(ui, state, prepared, parameter, scalar, is_mixed),
            Type::Sampler2D => texture(ui, state, prepared, parameter),
            _ => {}
        }
    }
    if controls.is_empty() {
        ui.weak("A uniform in a shader gets a control here.");
    } else if has_mark {
        ui.label(RichText::new(format!("{} Other views have other values.", controls::MIXED)).small().weak());
    }
}

fn label(parameter: &Parameter) -> &str {
    if parameter.label.is_empty() { &parameter.name } else { &parameter.label }
}

fn choose(ui: &mut Ui, value: &mut f64, choices: &[(f64, String)]) -> bool {
    let current = choices.iter().find(|(own, _)| own == value).map_or(value.to_string(), |(_, name)| name.clone());
    let picked = controls::pick(ui, &current, || choices.iter().map(|(_, name)| name).collect());
    choices.iter().find(|(_, name)| Some(name) == picked).map(|(own, _)| *value = *own).is_some()
}

fn is_swept(state: &State, parameter: &Parameter) -> bool {
    state.live.scene.sweeps.iter().any(|sweep| sweep.key.strip_prefix(keys::PARAMS) == Some(&parameter.name))
}

/// The scene's settings, and those of each view that has its own value for `key`.
fn holders<'a>(state: &'a mut State, key: &'a str) -> impl Iterator<Item = &'a mut Settings> {
    let scene = &mut state.live.scene;
    let all_override = scene.views.iter().all(|view| view.settings.is_set(key));
    let views = scene.views.iter_mut().map(|view| &mut view.settings).filter(move |_| all_override);
    views.chain([&mut scene.settings])
}

fn numeric(
    ui: &mut Ui,
    state: &mut State,
    prepared: &PreparedView,
    parameter: &Parameter,
    scalar: Scalar,
    is_mixed: bool,
) {
    let key = format!("{}{}", keys::PARAMS, parameter.name);
    let is_swept = is_swept(state, parameter);
    // The scene is a frame ahead of the prepared while a control is dragged.
    let set = holders(state, &key).find_map(|settings| parameter.accept(settings.get(&key)?));
    let (is_set, mut values) = (set.is_some(), set.unwrap_or_else(|| prepared.value(parameter)));
    let note =
        prepared.material_source(parameter).map_or(&*parameter.note, |_| "Until it is set, each material has its own");
    let hint = format!("{} {}  {note}", parameter.kind.name(), parameter.name);
    let (is_whole, mut has_changed) = (scalar != Scalar::Float, false);
    let name = format!("{}{}", label(parameter), if is_mixed { controls::MIXED } else { "" });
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
        holders(state, &key).for_each(|settings| drop(settings.remove(&key)));
    } else if has_changed && parameter.accept(&value).is_some() {
        holders(state, &key).for_each(|settings| settings.set(&key, value.clone()));
    }
}

fn texture(ui: &mut Ui, state: &mut State, prepared: &PreparedView, parameter: &Parameter) {
    let key = format!("{}{}", keys::TEXTURES, samplers::input_image(&parameter.name).unwrap_or(parameter.name.clone()));
    let stand_in = parameter.image.and_then(|own| own.stand_in).map(|own| own.name());
    let unset = prepared.material_map(&parameter.name).map(|_| "the mesh's").or(stand_in);
    image_or(ui, state, &key, label(parameter), &unset.map_or("Choose…".into(), |own| format!("({own})…")));

    let Some((name, sampling)) = prepared.samplings().find(|(name, _)| *name == parameter.name) else { return };
    let rows = [
        (
            "wrap",
            &Wrap::NAMES[..],
            sampling.wrap as usize,
            "Unless it is set, a ramp is clamped and other images repeat",
        ),
        ("filter", &Filter::NAMES[..], sampling.filter as usize, "Whether texels are blended"),
    ];
    for (member, options, current, hint) in rows {
        let (key, mut picked) = (format!("{}{name}.{member}", keys::SAMPLERS), None);
        let settings = &mut state.live.scene.settings;
        let resets =
            controls::row(ui, &format!("  {member}"), &format!("{key}: {hint}"), settings.is_set(&key), |ui| {
                picked = controls::switch(ui, options[current], options);
            });
        if resets {
            settings.remove(&key);
        }
        picked.into_iter().for_each(|option| settings.set(&key, Value::Text(option.into())));
    }
}

/// A row that shows an image's name, and asks for another.
pub fn image(ui: &mut Ui, state: &mut State, key: &str, name: &str) {
    image_or(ui, state, key, name, "Choose…");
}

/// `unset` is what its button says while there is no image.
fn image_or(ui: &mut Ui, state: &mut State, key: &str, name: &str, unset: &str) {
    let current = state.live.scene.settings.path(key).map(title);
    let resets = controls::row(ui, name, key, current.is_some(), |ui| {
        let button = Button::new(current.as_deref().unwrap_or(unset)).truncate();
        if ui.add_sized(ui.available_size(), button).clicked() {
            state.actions.push(Action::Browse(Some(key.to_owned())));
        }
    });
    if resets {
        state.live.scene.settings.remove(key);
    }
}
