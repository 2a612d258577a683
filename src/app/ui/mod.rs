//! The interface: the panel beside the picture, and what lies over the picture. None of it is in screenshots.

mod bindings;
mod color_picker;
mod controls;
mod drops;
mod environment;
mod folds;
mod inputs;
mod instruments;
mod light_marks;
mod lights;
mod materials;
mod messages;
mod overlay;
mod parameters;
mod parts;
mod probe_table;
mod samplers;
mod scene;
mod scrubbed;
mod source;
mod status;
pub mod theme;
mod thumbnails;
mod views;

use egui::{CursorIcon, Frame, Id, Margin, Rect, ScrollArea, Sense, Stroke, Ui, UiBuilder};

pub use self::inputs::Inputs;
use self::parts::{in_points, part};
use super::events::Action;
use super::gestures::{self, ShownLights};
use super::state::State;

/// In points.
const NARROWEST_PANEL: f32 = 240.0;
const EDGE_GRIP: f32 = 6.0;

pub fn show(ui: &mut Ui, state: &mut State, inputs: &Inputs) {
    state.is_pointer_down = ui.input(|input| input.pointer.any_down());
    drops::begin(ui, &state.dropped);
    let hovered_light =
        inputs.places.panel.and_then(|panel| show_panel(&mut part(ui, "panel", panel, 0.0), state, inputs));
    state.actions.extend(drops::take(ui, &mut state.dropped).into_iter().map(Action::Open));

    let picture = in_points(ui, inputs.places.picture);
    // A message that arrives after the picture was drawn may take room from it.
    let last = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(Id::unique("room"), picture), picture));
    if last != picture {
        ui.request_repaint();
    }
    let response = ui.interact(picture, Id::unique("picture"), Sense::CLICK | Sense::DRAG);
    if let Some(figure) = inputs.figure {
        let hovered =
            hovered_light.zip(figure.layout.tiles.first()).map(|(active, &tile)| ShownLights { tile, active });
        if let Some(lights) = gestures::handle(ui, &response, state, figure).or(hovered) {
            light_marks::show(ui, &state.live.scene.settings, figure, lights);
        }
        instruments::show(ui, inputs.places, state, figure, inputs.readings);
    }
    if let Some(place) = inputs.places.messages {
        let mut dock = part(ui, "messages", place, 10.0);
        dock.painter().rect_filled(dock.clip_rect(), 0.0, theme::WELL);
        let height = dock.available_height();
        messages::show(&mut dock, state, inputs.figure, height);
    }
    overlay::show(ui, picture, state, inputs.figure);
    inputs.readings.progress.into_iter().for_each(|done| overlay::progress(ui, picture, done));
}

/// Returns the light whose rows are under the pointer.
fn show_panel(ui: &mut Ui, state: &mut State, inputs: &Inputs) -> Option<usize> {
    let (panel, mut hovered_light) = (ui.max_rect(), None);
    let body = panel.with_max_y(footer(ui, state, inputs));
    let mut body_ui = ui.new_child(UiBuilder::new().id_salt("body").max_rect(body));
    body_ui.set_clip_rect(body);
    if state.shows_source {
        source::show(&mut body_ui, state);
    } else {
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(&mut body_ui, |ui| {
            Frame::new().inner_margin(Margin::symmetric(12, 6)).show(ui, |ui| {
                controls::section(ui, "Parameters", true, |ui| parameters::show(ui, state, inputs.figure));
                if inputs.figure.is_some_and(bindings::has_rows) {
                    controls::section(ui, "Inputs", true, |ui| {
                        bindings::show(ui, state, &bindings::rows(inputs.figure))
                    });
                }
                controls::section(ui, "Views", true, |ui| views::show(ui, state, inputs.figure));
                hovered_light = scene::show(ui, state, inputs);
            });
        });
    }
    drag_edge(ui, state, panel);
    hovered_light
}

/// Returns its top. Its height is known only once it is laid out, so a new one has the frame laid out again.
fn footer(ui: &mut Ui, state: &mut State, inputs: &Inputs) -> f32 {
    let (panel, id) = (ui.max_rect(), Id::unique("footer"));
    let height: f32 = ui.data(|data| data.get_temp(id)).unwrap_or(0.0);
    let top = (panel.bottom() - height).max(panel.top());
    let mut ui =
        ui.new_child(UiBuilder::new().id_salt("footer").max_rect(panel.translate(egui::vec2(0.0, top - panel.top()))));
    let frame = Frame::new().fill(theme::WELL).inner_margin(Margin::symmetric(12, 8));
    let shown = frame.show(&mut ui, |ui| {
        ui.set_width(ui.available_width());
        status::show(ui, state, inputs, panel.height());
    });
    if (shown.response.rect.height() - height).abs() > 0.6 {
        ui.data_mut(|data| data.insert_temp(id, shown.response.rect.height()));
        ui.request_discard("the footer has a new height");
        ui.request_repaint();
    }
    top
}

fn drag_edge(ui: &Ui, state: &mut State, panel: Rect) {
    let edge = ui.interact(panel.with_max_x(panel.left() + EDGE_GRIP), Id::unique("panel's edge"), Sense::DRAG);
    if edge.hovered() || edge.dragged() {
        ui.set_cursor_icon(CursorIcon::ResizeHorizontal);
        ui.painter().vline(panel.left() + 1.0, panel.y_range(), Stroke::new(2.0, theme::ACCENT));
    }
    if let Some(pointer) = edge.interact_pointer_pos().filter(|_| edge.drag_delta().x != 0.0) {
        let width = (panel.right() - pointer.x + EDGE_GRIP / 2.0).round().max(NARROWEST_PANEL);
        state.panel_widths[usize::from(state.shows_source)] = Some(width.into());
        ui.request_repaint();
    }
}
