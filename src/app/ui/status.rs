//! The foot of the panel: earlier saves, output, and the status line.

use egui::{Align, Button, Label, Layout, RichText, Ui};

use super::inputs::Inputs;
use super::{controls, theme};
use crate::app::events::Action;
use crate::app::state::State;

pub fn show(ui: &mut Ui, state: &mut State, inputs: &Inputs) {
    let saves = state.saves();
    if saves > 1 || state.has_pin() {
        ui.horizontal(|ui| {
            let (back, forth) = (controls::icon(ui, "◀", "The save before"), controls::icon(ui, "▶", "The save after"));
            state.actions.extend((back || forth).then_some(Action::StepSave(if back { -1 } else { 1 })));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let pin = ui.button(if state.has_pin() && state.step.is_none() { "Unpin" } else { "Pin" });
                state
                    .actions
                    .extend(pin.on_hover_text("Keep this save beside the live one").clicked().then_some(Action::Pin));
                let text = format!("Save {} of {saves}", state.step.map_or(saves, |step| step + 1));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
            });
        });
    }
    let buttons = [
        ("Screenshot", Action::Screenshot),
        ("Save scene", Action::SaveScene),
        ("Copy as command", Action::CopyCommand),
    ];
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 5.0;
        for (name, action) in buttons {
            let button = Button::new(RichText::new(name).size(12.0)).wrap_mode(egui::TextWrapMode::Extend);
            state.actions.extend(ui.add(button).clicked().then_some(action));
        }
    });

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
