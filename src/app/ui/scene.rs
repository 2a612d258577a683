//! The sections for mesh, camera, picture, time, overlays and cost.

use std::collections::BTreeSet;
use std::path::Path;

use egui::{Label, RichText, Ui};

use super::controls::{self, from, key, row, section};
use super::inputs::Inputs;
use super::{environment, lights, materials, samplers};
use crate::app::events::Action;
use crate::app::state::State;
use crate::mesh;
use crate::prepare::PreparedScene;
use crate::scene::keys;
use crate::scene::{Value, title};
use crate::shader::interface::parameters::Range;

/// Returns the light whose rows are under the pointer.
pub fn show(ui: &mut Ui, state: &mut State, inputs: &Inputs) -> Option<usize> {
    let has_environment = state.live.scene.settings.is_set(keys::ENVIRONMENT);
    let has_materials = materials::are_any(inputs.figure);
    if has_materials {
        section(ui, "Materials", true, |ui| materials::show(ui, state, inputs.figure));
    }
    let mut hovered_light = None;
    section(ui, "Lights", !has_environment, |ui| hovered_light = lights::show(ui, state));
    section(ui, "Environment and floor", has_environment, |ui| environment::show(ui, state));
    section(ui, "Mesh", false, |ui| {
        mesh(ui, state);
        if !has_materials {
            materials::show(ui, state, inputs.figure);
        }
    });
    section(ui, "Camera", false, |ui| {
        key(ui, state, keys::CAMERA_POSITION, "Position", None);
        key(ui, state, keys::CAMERA_TARGET, "Target", None);
        key(ui, state, keys::CAMERA_FOV, "Field of view", from(5.0, 120.0));
    });
    section(ui, "Picture", false, |ui| picture(ui, state));
    section(ui, "Time", false, |ui| time(ui, state));
    section(ui, "Inspect", false, |ui| inspect(ui, state, inputs.figure));
    state.shows_costs = section(ui, "GPU cost", false, |ui| costs(ui, inputs));
    hovered_light
}

fn mesh(ui: &mut Ui, state: &mut State) {
    let source = state.live.scene.settings.mesh().source;
    row(ui, "Source", keys::MESH_SOURCE, false, |ui| {
        let options = || mesh::BUILT_IN.iter().map(|(name, _)| *name).chain(["Open a file…"]).collect();
        state.actions.extend(controls::pick(ui, &title(&source), options).map(|name| {
            match mesh::is_built_in(Path::new(name)) {
                true => Action::Open(name.into()),
                false => Action::Browse(None),
            }
        }));
    });
    if mesh::default_detail(&source).is_some() {
        key(ui, state, keys::MESH_DETAIL, "Detail", Some(Range { low: 1.0, high: 512.0, is_logarithmic: true }));
    }
    samplers::image(ui, state, &format!("{}u_tex0", keys::TEXTURES), "Image");
    key(ui, state, keys::MESH_NORMALS, "Normals", None);
    key(ui, state, keys::MESH_CREASE, "Crease", from(0.0, 180.0));
    key(ui, state, keys::MESH_FIT, "Fit", None);
    key(ui, state, keys::MESH_SCALE, "Scale", None);
    key(ui, state, keys::MESH_ROTATE, "Rotate", None);
    key(ui, state, keys::MESH_BLEND, "Blend", None);
    key(ui, state, keys::MESH_CULL, "Cull", None);
    key(ui, state, keys::MESH_DEPTH, "Depth", None);
    key(ui, state, keys::OUTLINE, "Outline", from(0.0, 12.0));
    if state.live.scene.settings.number(keys::OUTLINE) > 0.0 {
        key(ui, state, keys::OUTLINE_COLOR, "Its colour", None);
    }
}

fn picture(ui: &mut Ui, state: &mut State) {
    key(ui, state, keys::BACKGROUND, "Background", None);
    let settings = &mut state.live.scene.settings;
    let mut is_transparent = settings.background()[3] == 0.0;
    row(ui, "Transparent", "", false, |ui| match (ui.checkbox(&mut is_transparent, "").changed(), is_transparent) {
        (true, true) => settings.set(keys::BACKGROUND, Value::Text("transparent".into())),
        (true, false) => drop(settings.remove(keys::BACKGROUND)),
        (false, _) => {}
    });
    key(ui, state, keys::COLOR_SPACE, "Colour space", None);
    key(ui, state, keys::TONE_MAP, "Tone map", None);
    key(ui, state, keys::AA, "Samples", None);
    key(ui, state, keys::LIGHT_SAMPLES, "Light samples", Some(Range { low: 8.0, high: 4096.0, is_logarithmic: true }));
    key(ui, state, keys::LABELS, "Labels", None);
    let settings = &mut state.live.scene.settings;
    let mut is_fixed = settings.is_set(keys::SIZE);
    row(ui, "Fixed size", "Screenshots are of this size, not the window's", false, |ui| {
        match (ui.checkbox(&mut is_fixed, "").changed(), is_fixed) {
            (true, true) => settings.set(keys::SIZE, Value::Numbers(vec![1920.0, 1080.0])),
            (true, false) => drop(settings.remove(keys::SIZE)),
            (false, _) => {}
        }
    });
    if is_fixed {
        key(ui, state, keys::SIZE, "Size", None);
    }
}

fn time(ui: &mut Ui, state: &mut State) {
    key(ui, state, keys::TIME, "Seconds", None);
    row(ui, "", "", false, |ui| {
        match controls::switch(ui, "", &[if state.is_playing { "Pause" } else { "Run" }, "Step", "Reset"]) {
            Some("Step") => state.actions.push(Action::StepTime),
            Some("Reset") => state.actions.push(Action::RestartTime),
            Some(_) => state.actions.push(Action::TogglePlay),
            None => {}
        }
    });
}

fn inspect(ui: &mut Ui, state: &mut State, figure: Option<&PreparedScene>) {
    for (name, is_on, action) in
        [("Probe", state.probe.is_some(), Action::ToggleProbe), ("Lobe plots", state.shows_lobes, Action::ToggleLobes)]
    {
        row(ui, name, "", false, |ui| {
            state.actions.extend(ui.checkbox(&mut { is_on }, "").changed().then_some(action))
        });
    }
    key(ui, state, keys::EXPOSURE, "Exposure", from(-6.0, 6.0));
    let overlays = [
        (keys::WIREFRAME, "Wireframe"),
        (keys::NORMAL_LINES, "Normals"),
        (keys::PAINT_NAN, "NaN"),
        (keys::PAINT_CLIPPED, "Clipped"),
        (keys::PAINT_NEGATIVE, "Negative"),
    ];
    overlays.into_iter().for_each(|(own, name)| key(ui, state, own, name, None));
    let prepared = figure.iter().flat_map(|figure| figure.prepared());
    let watches: BTreeSet<_> = prepared.flat_map(|prepared| &prepared.effect().watches).map(String::as_str).collect();
    let (settings, mut picked) = (&mut state.live.scene.settings, None);
    let current = Some(settings.text(keys::WATCH)).filter(|text| watches.contains(text));
    let resets = row(ui, "False colour", "Shows a value from watch(x); over the whole mesh", current.is_some(), |ui| {
        match watches.is_empty() {
            true => drop(ui.weak("needs a watch(x);")),
            false => picked = controls::pick(ui, current.unwrap_or("none"), || watches.iter().copied().collect()),
        }
    });
    if resets {
        settings.remove(keys::WATCH);
    }
    picked.into_iter().for_each(|text| settings.set(keys::WATCH, Value::Text(text.into())));

    if let Some(scale) = figure.iter().flat_map(|figure| figure.prepared()).find_map(|prepared| prepared.watch_scale) {
        let (is_set, mut range, mut has_changed) = (settings.is_set(keys::WATCH_RANGE), scale.range, false);
        if row(ui, "Range", keys::WATCH_RANGE, is_set, |ui| {
            has_changed = controls::numbers(ui, &mut range, 0.01, false)
        }) {
            settings.remove(keys::WATCH_RANGE);
        } else if has_changed && range[0] != range[1] {
            settings.set(keys::WATCH_RANGE, Value::rounded(range));
        }
    }
}

fn costs(ui: &mut Ui, inputs: &Inputs) {
    let captions = inputs.figure.iter().flat_map(|figure| &figure.captions.views);
    for (caption, cost) in captions.zip(&inputs.readings.costs).filter_map(|(caption, cost)| Some((caption, (*cost)?)))
    {
        ui.horizontal(|ui| {
            ui.monospace(format!("{:7.3} ms", cost.as_secs_f64() * 1e3));
            ui.add(Label::new(RichText::new(caption).weak()).truncate());
        });
    }
    ui.add(Label::new(RichText::new(inputs.renderer).small().weak()).truncate());
}
