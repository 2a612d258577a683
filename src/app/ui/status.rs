//! The foot of the panel: messages, earlier saves, editing, output, and the status line.

use egui::text::LayoutJob;
use egui::{Align, Button, FontId, Label, Layout, RichText, Ui};

use super::inputs::Inputs;
use super::{controls, messages, theme};
use crate::app::events::Action;
use crate::app::shortcuts::KEYS;
use crate::app::state::State;
use crate::scene::{Settings, keys};

/// In points. A lower panel keeps its room for the controls, since each button has a key too.
const LOWEST_WITH_BUTTONS: f32 = 280.0;

/// `height` is the whole panel's.
pub fn show(ui: &mut Ui, state: &mut State, inputs: &Inputs, height: f32) {
    if let Some((text, _)) = &state.notice {
        let mut job = LayoutJob::simple(text.clone(), FontId::proportional(12.0), theme::INK, ui.available_width());
        job.wrap.max_rows = 5;
        ui.label(ui.painter().layout_job(job));
        ui.separator();
    }
    if messages::show(ui, state, inputs.figure, 0.33 * height) {
        ui.separator();
    }
    if height >= LOWEST_WITH_BUTTONS {
        commands(ui, state);
    }

    let errors = state.messages.iter().filter(|message| message.is_error()).count();
    let (faults, warnings) = (inputs.readings.findings.faults, state.messages.len() - errors);
    let count = |count: usize, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
    let reload = state
        .reload_time
        .map_or("Watching for saves".into(), |time| format!("Reloaded in {:.0} ms", time.as_secs_f64() * 1e3));
    let reload = inputs.readings.progress.map_or(reload, |_| "Refining the picture".into());
    let (color, text) = match () {
        () if errors > 0 => (theme::ERROR, count(errors, "error")),
        () if faults > 0 => (theme::WARNING, format!("{} · {reload}", count(faults, "NaN pixel"))),
        () if warnings > 0 => (theme::WARNING, format!("{} · {reload}", count(warnings, "warning"))),
        () => (theme::GOOD, reload),
    };
    ui.horizontal(|ui| {
        let (_, dot) = ui.allocate_space(egui::vec2(8.0, 8.0));
        ui.painter().circle_filled(dot.center(), 4.0, color);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let keys = Button::new(RichText::new("H: keys").small().weak()).frame(false);
            state.actions.extend(ui.add(keys).clicked().then_some(Action::ToggleKeys));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                state.hides_warnings ^=
                    ui.add(Label::new(RichText::new(text).size(12.0)).truncate().sense(egui::Sense::CLICK)).clicked();
            });
        });
    });
}

fn commands(ui: &mut Ui, state: &mut State) {
    let saves = state.saves();
    if saves > 1 {
        ui.horizontal(|ui| {
            let (back, forth) = (controls::icon(ui, "◀", "The save before"), controls::icon(ui, "▶", "The save after"));
            state.actions.extend((back || forth).then_some(Action::StepSave(if back { -1 } else { 1 })));
            ui.add(Label::new(format!("Save {} of {saves}", state.step.map_or(saves, |step| step + 1))).truncate());
        });
    }
    let scene = &state.live.scene;
    let has_values = |settings: &Settings| settings.table(keys::PARAMS).next().is_some();
    let is_tuned = !scene.numbers.is_empty()
        || has_values(&scene.settings)
        || scene.views.iter().any(|view| !view.is_pinned() && has_values(&view.settings));
    let editing = [
        ("Undo", Action::Undo, state.history.can_undo()),
        ("Redo", Action::Redo, state.history.can_redo()),
        (if state.has_pin() && state.step.is_none() { "Unpin" } else { "Pin" }, Action::Pin, true),
        (if state.shows_source { "Controls" } else { "Source" }, Action::ToggleSource, true),
        ("Write back", Action::WriteBack, is_tuned),
    ];
    buttons(ui, state, editing);
    let output = [
        ("Screenshot", Action::Screenshot),
        ("Save scene", Action::SaveScene),
        ("Copy as command", Action::CopyCommand),
    ];
    buttons(ui, state, output.map(|(name, action)| (name, action, true)));
}

/// Each has a name, an action, and whether that can be done now.
fn buttons<const N: usize>(ui: &mut Ui, state: &mut State, buttons: [(&str, Action, bool); N]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 5.0;
        for (name, action, is_enabled) in buttons {
            let button = Button::new(RichText::new(name).size(12.0)).wrap_mode(egui::TextWrapMode::Extend);
            let hint =
                KEYS.iter().find(|(_, _, own, _)| *own == action).map(|(_, key, _, what)| format!("{what} ({key})"));
            let response = ui.add_enabled(is_enabled, button).on_hover_text(hint.unwrap_or_default());
            state.actions.extend(response.clicked().then_some(action));
        }
    });
}
