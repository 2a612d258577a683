//! The panel's building blocks: sections, rows, and a control for each kind of value.

use std::path::PathBuf;

use egui::text::{CCursor, CCursorRange};
use egui::{
    Align, Button, CollapsingHeader, Color32, ComboBox, DragValue, Label, Layout, RichText, Slider, SliderClamping,
    TextEdit, TextStyle, Ui, vec2,
};

use super::{color_picker, theme};
use crate::app::state::State;
use crate::mesh;
use crate::scene::Value;
use crate::scene::keys::{self, Kind};
use crate::shader::interface::parameters::Range;

pub const ROW_HEIGHT: f32 = 20.0;
const ICON_WIDTH: f32 = 16.0;

/// Follows the name of a value that differs between views.
pub const MIXED: &str = " *";

/// Returns whether it is open.
pub fn section(ui: &mut Ui, title: &str, starts_open: bool, body: impl FnOnce(&mut Ui)) -> bool {
    let header = CollapsingHeader::new(RichText::new(title).heading().color(theme::ACCENT)).default_open(starts_open);
    let is_open = header.show_unindented(ui, |ui| ui.push_id(title, body)).body_returned.is_some();
    ui.separator();
    is_open
}

/// A small button with one sign on it.
pub fn icon(ui: &mut Ui, sign: &str, hint: &str) -> bool {
    let button = Button::new(RichText::new(sign).monospace().size(14.0).color(theme::FAINT)).frame(false);
    ui.add_sized([ICON_WIDTH, ROW_HEIGHT], button).on_hover_text(hint).clicked()
}

/// A name, a control and, if the value has been changed, a button. Returns whether that was clicked.
pub fn row(ui: &mut Ui, name: &str, hint: &str, is_changed: bool, control: impl FnOnce(&mut Ui)) -> bool {
    let (width, gap) = (ui.available_width(), ui.spacing().item_spacing.x);
    let cell = |ui: &mut Ui, width: f32, contents: &mut dyn FnMut(&mut Ui)| {
        let (_, place) = ui.allocate_space(vec2(width, ROW_HEIGHT));
        contents(
            &mut ui.new_child(egui::UiBuilder::new().max_rect(place).layout(Layout::left_to_right(Align::Center))),
        );
    };
    let (name_width, mut control) = ((0.3 * width).round(), Some(control));
    let row = |ui: &mut Ui| {
        cell(ui, name_width, &mut |ui| {
            let label = ui.add(
                Label::new(RichText::new(name).color(if is_changed { theme::INK } else { theme::FAINT })).truncate(),
            );
            if !hint.is_empty() {
                label.on_hover_text(hint);
            }
        });
        cell(ui, width - name_width - ICON_WIDTH - 2.0 * gap, &mut |ui| {
            control.take().into_iter().for_each(|control| control(ui))
        });
        is_changed && icon(ui, "↺", "Reset")
    };
    ui.push_id((name.trim_end_matches(MIXED), hint), |ui| ui.horizontal(row).inner).inner
}

/// A value outside the range stays as it is, and can be typed.
pub fn slider(ui: &mut Ui, value: &mut f64, range: Range, is_whole: bool) -> bool {
    const FIELD: f32 = 46.0;
    ui.spacing_mut().slider_width = (ui.available_width() - FIELD - ui.spacing().item_spacing.x).max(20.0);
    let mut slid = *value;
    let slider = Slider::new(&mut slid, range.low..=range.high).logarithmic(range.is_logarithmic).show_value(false);
    let slider = slider.clamping(SliderClamping::Never);
    let has_slid = ui.add(if is_whole { slider.integer() } else { slider }).changed();
    if has_slid {
        *value = slid;
    }
    has_slid | field(ui, value, FIELD, (range.high - range.low) / 300.0, is_whole)
}

/// Three digits, or all those before the point.
fn spell(x: f64) -> String {
    let rounded = if x.abs() >= 100.0 { x.round() } else { format!("{x:.2e}").parse().unwrap_or(x) };
    if rounded == 0.0 || (1e-3..1e6).contains(&rounded.abs()) {
        (rounded + 0.0).to_string()
    } else {
        format!("{rounded:e}")
    }
}

fn field(ui: &mut Ui, value: &mut f64, width: f32, speed: f64, is_whole: bool) -> bool {
    let mut typed = *value;
    // A field that is entered and left keeps the digits that it does not show.
    let (before, shown) = (*value, spell(*value));
    let parse = |text: &str| if text == shown { Some(before) } else { text.trim().replace(',', ".").parse().ok() };
    let field = DragValue::new(&mut typed)
        .speed(if is_whole { speed.max(0.05) } else { speed })
        .custom_formatter(|x, _| spell(x))
        .custom_parser(parse)
        .update_while_editing(false);
    ui.spacing_mut().button_padding.x = 2.0;
    let response = ui.add_sized([width, ROW_HEIGHT], if is_whole { field.max_decimals(0) } else { field });
    let has_changed = response.changed() && (typed as f32).is_finite();
    if has_changed {
        *value = if is_whole { typed.round() } else { typed };
    }
    has_changed
}

/// One field for each number, side by side.
pub fn numbers(ui: &mut Ui, values: &mut [f64], speed: f64, is_whole: bool) -> bool {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().interact_size.x = 10.0;
    let width = (ui.available_width() + 3.0) / values.len() as f32 - 3.0;
    values.iter_mut().fold(false, |has_changed, value| {
        field(ui, value, width, speed * value.abs().max(1.0).sqrt(), is_whole) | has_changed
    })
}

/// Shows `current` until it is entered. Returns what was typed, once it is left by anything but `Esc`.
pub fn text_field(ui: &mut Ui, current: &str, width: f32, style: impl FnOnce(TextEdit) -> TextEdit) -> Option<String> {
    let id = ui.scope_id().with("text field");
    let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| current.to_owned());
    let field = TextEdit::singleline(&mut text).id(id).align(egui::Align2::LEFT_CENTER);
    let response = ui.add_sized([width, ROW_HEIGHT], style(field));
    if response.gained_focus() {
        select_all(ui, id, &text);
    }
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    let is_taken = response.lost_focus() && !ui.input(|input| input.key_pressed(egui::Key::Escape));
    (is_taken && text != current).then_some(text)
}

pub fn select_all(ui: &Ui, field: egui::Id, text: &str) {
    let mut state = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(ui.ctx(), field);
}

/// A path as it is typed or pasted, perhaps in quotes or from the home folder.
pub fn typed_path(text: &str) -> PathBuf {
    let text = text.trim().trim_matches(['"', '\'']);
    let at_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    at_home.unwrap_or_else(|| text.into())
}

/// The first three numbers are the colour: a swatch that opens a picker, and a hex field. A fourth gets a field.
pub fn color(ui: &mut Ui, values: &mut [f64]) -> bool {
    const HEX: f32 = 62.0;
    const ALPHA: f32 = 40.0;
    let bytes: [u8; 3] = std::array::from_fn(|channel| (values[channel] * 255.0).round() as u8);
    ui.spacing_mut().item_spacing.x = 3.0;
    let width = ui.available_width() - HEX - 3.0 - if values.len() > 3 { ALPHA + 3.0 } else { 0.0 };
    let picked = color_picker::swatch(ui, vec2(width.max(12.0), ROW_HEIGHT), bytes);
    let hex = format!("#{:02x}{:02x}{:02x}", bytes[0], bytes[1], bytes[2]);
    let typed = text_field(ui, &hex, HEX, |field| field.font(TextStyle::Monospace).margin(2));
    let typed = typed.and_then(|text| Color32::from_hex(&format!("#{}", text.trim().trim_start_matches('#'))).ok());
    let new = picked.or(typed.filter(Color32::is_opaque).map(|own| [own.r(), own.g(), own.b()]));
    values.iter_mut().zip(new.into_iter().flatten()).for_each(|(value, byte)| *value = f64::from(byte) / 255.0);
    new.is_some() | (values.len() > 3 && numbers(ui, &mut values[3..], 0.005, false))
}

/// A drop-down list as wide as the room it has. Returns the option picked.
pub fn pick<T: AsRef<str>>(ui: &mut Ui, current: &str, options: impl FnOnce() -> Vec<T>) -> Option<T> {
    let list = ComboBox::from_id_salt("pick").selected_text(current).width(ui.available_width()).truncate();
    let show = |ui: &mut Ui| {
        options()
            .into_iter()
            .filter(|name| ui.selectable_label(name.as_ref() == current, name.as_ref()).clicked())
            .last()
    };
    list.show_ui(ui, show).inner.flatten()
}

/// A few options side by side. Returns the one clicked.
pub fn switch<'a>(ui: &mut Ui, current: &str, options: &[&'a str]) -> Option<&'a str> {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 1.0;
    let width = (ui.available_width() + 2.0) / options.len() as f32 - 2.0;
    let mut is_clicked = |name: &str| {
        ui.add_sized([width, ROW_HEIGHT], Button::new(name).selected(name == current).truncate()).clicked()
    };
    options.iter().copied().filter(|name| is_clicked(name)).last()
}

/// The ends of a slider.
pub fn from(low: f64, high: f64) -> Option<Range> {
    Some(Range { low, high, is_logarithmic: false })
}

/// A row for a scene key. `range` gives a number a slider.
pub fn key(ui: &mut Ui, state: &mut State, key: &str, name: &str, range: Option<Range>) {
    let Some(definition) = keys::find(key) else { return };
    let scene = &mut state.live.scene;
    let is_swept = scene.sweeps.iter().any(|sweep| sweep.key == key);
    let (mut values, text) = (scene.settings.effective(key), scene.settings.text(key));
    let is_changed = scene.settings.get(key) != keys::default(key);
    let mut typed = None;
    let resets = row(ui, name, &format!("{key}: {}", definition.help), is_changed && !is_swept, |ui| {
        let is_whole = matches!(definition.kind, Kind::Whole(..) | Kind::Size);
        typed = match (definition.kind, range) {
            _ if is_swept => return drop(ui.weak("swept")),
            (Kind::Bool, _) => {
                ui.checkbox(&mut (values[0] != 0.0), "").changed().then(|| (values[0] == 0.0).to_string())
            }
            (Kind::Choice(names), _) if names.len() <= 3 => switch(ui, text, names).map(str::to_owned),
            (Kind::Choice(names), _) => pick(ui, text, || names.to_vec()).map(str::to_owned),
            (Kind::Color | Kind::Background, _) => {
                values.resize(3, 0.0);
                color(ui, &mut values).then(|| Value::Numbers(values).to_string())
            }
            (_, Some(range)) => {
                // The one slider whose key has no default is the detail, where each shape has its own.
                let own = || mesh::default_detail(&scene.settings.mesh().source).map(f64::from);
                let mut value = values.first().copied().or_else(own).unwrap_or(range.low);
                slider(ui, &mut value, range, is_whole).then(|| Value::rounded([value]).to_string())
            }
            _ => {
                let speed = if key == keys::MESH_ROTATE { 0.3 } else { 0.01 };
                numbers(ui, &mut values, speed, is_whole).then(|| Value::rounded(values).to_string())
            }
        };
    });
    // The key's own parser refuses what it cannot take, such as a scale of 0, and the value then stays.
    let mut settings = scene.settings.clone();
    if resets {
        scene.settings.remove(key);
    } else if typed.is_some_and(|text| settings.parse(key, &text).and_then(|()| settings.check()).is_ok()) {
        scene.settings = settings;
    }
}
