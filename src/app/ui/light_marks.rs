//! The lights, drawn over a view while one is hovered or moved.

use egui::{Align2, Color32, FontId, LayerId, Shape, Stroke, Ui, Vec2, pos2};

use super::parts::in_points;
use super::theme;
use crate::app::gestures::{GRIP, ShownLights};
use crate::app::lens::Lens;
use crate::app::light_handles::handles;
use crate::prepare::PreparedScene;
use crate::scene::Settings;

const RADIUS: f32 = 7.0;

pub fn show(ui: &Ui, settings: &Settings, figure: &PreparedScene, ShownLights { tile, active }: ShownLights) {
    let painter = ui.ctx().layer_painter(LayerId::background()).with_clip_rect(in_points(ui, tile.frame));
    let scale = f64::from(ui.pixels_per_point());
    for handle in handles(settings, &Lens::new(figure, tile), GRIP * scale) {
        let [at, aim] = [handle.at, handle.aim].map(|pixel| pos2((pixel.x / scale) as f32, (pixel.y / scale) as f32));
        let ink = if handle.index == active { theme::ACCENT } else { theme::INK };
        // A dark edge lets a line show on any picture.
        let line = |ends| {
            [(3.5, theme::WELL), (1.5, ink)].map(|(width, ink)| painter.line_segment(ends, Stroke::new(width, ink)))
        };
        let (towards, length) = ((aim - at).normalized(), aim.distance(at).min(2000.0));
        if handle.is_behind {
            painter.extend(Shape::dashed_line(&[at, at + length * towards], Stroke::new(1.5, ink), 4.0, 4.0));
        } else {
            line([at, at + length * towards]);
        }
        match handle.light.spot {
            Some(spot) => {
                let edges = [-1.0, 1.0].map(|side| Vec2::angled(towards.angle() + side * spot.outer as f32));
                edges.into_iter().for_each(|edge| _ = line([at, at + 5.0 * RADIUS * edge]));
            }
            None if handle.light.is_point => {}
            None => {
                let rays = (0..8).map(|index| Vec2::angled(index as f32 * std::f32::consts::FRAC_PI_4) * RADIUS);
                rays.for_each(|ray| _ = line([at + 1.4 * ray, at + 1.9 * ray]));
            }
        }
        let [red, green, blue] = handle.light.color.to_array().map(|x| (255.0 * x).round() as u8);
        painter.circle_filled(at, RADIUS + 2.5, theme::WELL);
        painter.circle(at, RADIUS, Color32::from_rgb(red, green, blue), Stroke::new(1.5, ink));
        let text = if handle.light.color.element_sum() > 1.2 { Color32::BLACK } else { Color32::WHITE };
        painter.text(at, Align2::CENTER_CENTER, handle.index + 1, FontId::proportional(10.0), text);
    }
}
