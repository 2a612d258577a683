//! From the window's pixels to egui's points.

use egui::{Ui, UiBuilder, pos2};

use crate::scene::layout::Rect;

pub fn in_points(ui: &Ui, rect: Rect) -> egui::Rect {
    let [min, max] = [rect.min, rect.max()].map(|corner| corner.as_vec2() / ui.pixels_per_point());
    egui::Rect::from_min_max(pos2(min.x, min.y), pos2(max.x, max.y))
}

/// A part of the window, which nothing spills out of.
pub fn part(ui: &mut Ui, name: &str, place: Rect, margin: f32) -> Ui {
    let place = in_points(ui, place);
    let mut part = ui.new_child(UiBuilder::new().id_salt(name).max_rect(place.shrink(margin)));
    part.set_clip_rect(place);
    part
}
