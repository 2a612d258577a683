//! The interface: the panel beside the picture, and what lies over the picture. None of it is in screenshots.

mod bindings;
mod controls;
mod environment;
mod inputs;
mod instruments;
mod lights;
mod materials;
mod overlay;
mod parameters;
mod parts;
mod probe_table;
mod scene;
mod status;
pub mod theme;
mod views;

use egui::{Frame, Margin, Panel, ScrollArea, Sense, Ui};

pub use self::inputs::Inputs;
use self::parts::{in_points, part};
use super::gestures;
use super::state::State;

pub fn show(ui: &mut Ui, state: &mut State, inputs: &Inputs) {
    if let Some(panel) = inputs.places.panel {
        show_panel(&mut part(ui, "panel", panel, 0.0), state, inputs);
    }
    let picture = in_points(ui, inputs.places.picture);
    let response = ui.interact(picture, egui::Id::unique("picture"), Sense::CLICK | Sense::DRAG);
    if let Some(figure) = inputs.figure {
        gestures::handle(ui, &response, state, figure);
        instruments::show(ui, inputs.places, state, figure, inputs.readings);
    }
    overlay::show(ui, picture, state, inputs.figure);
    inputs.readings.progress.into_iter().for_each(|done| overlay::progress(ui, picture, done));
}

fn show_panel(ui: &mut Ui, state: &mut State, inputs: &Inputs) {
    let footer = Frame::new().fill(theme::WELL).inner_margin(Margin::symmetric(12, 8));
    Panel::bottom("status")
        .resizable(false)
        .show_separator_line(false)
        .frame(footer)
        .show(ui, |ui| status::show(ui, state, inputs));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        Frame::new().inner_margin(Margin::symmetric(12, 6)).show(ui, |ui| {
            controls::section(ui, "Parameters", true, |ui| parameters::show(ui, state, inputs.figure));
            if inputs.figure.is_some_and(bindings::has_rows) {
                controls::section(ui, "Inputs", true, |ui| bindings::show(ui, state, &bindings::rows(inputs.figure)));
            }
            controls::section(ui, "Views", true, |ui| views::show(ui, state, inputs.figure));
            scene::show(ui, state, inputs);
        });
    });
}
