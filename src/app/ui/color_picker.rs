//! A swatch, and the picker that it opens: saturation and value in a square, over a bar of hues.

use egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use egui::{Color32, Mesh, Popup, PopupCloseBehavior, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::theme;

const WIDTH: f32 = 190.0;

/// Cells along each side of a gradient. It is a multiple of six, so that each pure hue lies on a corner.
const CELLS: u32 = 12;

fn bytes(hsv: (f32, f32, f32)) -> [u8; 3] {
    rgb_from_hsv(hsv).map(|x| (255.0 * x).round() as u8)
}

fn opaque([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// Returns a colour that has just been picked.
pub fn swatch(ui: &mut Ui, size: Vec2, color: [u8; 3]) -> Option<[u8; 3]> {
    let (place, response) = ui.allocate_exact_size(size, Sense::CLICK);
    let outline = if response.hovered() { theme::INK } else { theme::RULE };
    ui.painter().rect(place, 4.0, opaque(color), Stroke::new(1.0, outline), StrokeKind::Inside);
    let popup = Popup::from_toggle_button_response(&response).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let picked = popup.show(|ui| {
        // A grey has no hue, so the one that was picked is remembered.
        let last = ui.data(|data| data.get_temp(response.id)).filter(|&hsv| bytes(hsv) == color);
        let (hue, saturation, value) = last.unwrap_or_else(|| hsv_from_rgb(color.map(|x| f32::from(x) / 255.0)));
        let tone = gradient(ui, 130.0, vec2(saturation, 1.0 - value), |at| (hue, at.x, 1.0 - at.y));
        let hue = gradient(ui, 16.0, vec2(hue, 0.5), |at| (at.x, 1.0, 1.0)).map_or(hue, |at| at.x);
        let hsv = tone.map_or((hue, saturation, value), |at| (hue, at.x, 1.0 - at.y));
        ui.data_mut(|data| data.insert_temp(response.id, hsv));
        bytes(hsv)
    });
    picked.map(|own| own.inner).filter(|own| *own != color)
}

/// Places are fractions from its top left. Returns the one that is pressed.
fn gradient(ui: &mut Ui, height: f32, mark: Vec2, hsv_at: impl Fn(Vec2) -> (f32, f32, f32)) -> Option<Vec2> {
    let (place, response) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::CLICK | Sense::DRAG);
    let mut mesh = Mesh::default();
    for (x, y) in (0..=CELLS).flat_map(|y| (0..=CELLS).map(move |x| (x, y))) {
        let (at, index) = (vec2(x as f32, y as f32) / CELLS as f32, y * (CELLS + 1) + x);
        mesh.colored_vertex(place.lerp_inside(at), opaque(bytes(hsv_at(at))));
        if x < CELLS && y < CELLS {
            mesh.add_triangle(index, index + 1, index + CELLS + 1);
            mesh.add_triangle(index + 1, index + CELLS + 1, index + CELLS + 2);
        }
    }
    ui.painter().add(mesh);
    ui.painter().circle_stroke(place.lerp_inside(mark), 5.0, Stroke::new(3.0, theme::WELL));
    ui.painter().circle_stroke(place.lerp_inside(mark), 5.0, Stroke::new(1.5, Color32::WHITE));
    response.interact_pointer_pos().map(|at| (place.clamp(at) - place.min) / place.size())
}
