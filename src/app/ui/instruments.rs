//! The probe, with its vectors and magnifier, and the lobe plots.

use egui::style::ScrollStyle;
use egui::{Align2, Color32, FontId, Painter, Rect, RichText, ScrollArea, Stroke, StrokeKind, Ui, pos2, vec2};
use glam::DVec2;
use image::GenericImageView;

use super::parts::{in_points, part};
use super::probe_table;
use super::theme::{self, VECTOR_COLORS};
use crate::app::places::Places;
use crate::app::readings::{Probed, Readings};
use crate::app::state::State;
use crate::plot::{self, Chart, Scale};
use crate::prepare::PreparedScene;
use crate::render::PreparedView;
use crate::render::tools::probe::arrow_tip;
use crate::render::tools::sample::Vectors;
use crate::scene::layout::Tile;

pub fn show(ui: &mut Ui, places: Places, state: &State, figure: &PreparedScene, readings: &Readings) {
    if let Some((plots, place)) = readings.plots.as_ref().zip(places.lobes) {
        lobes(&mut part(ui, "lobes", place, 4.0), plots);
    }
    let Some((probe, place)) = state.probe.zip(places.probe) else { return };
    let mut dock = part(ui, "probe", place, 10.0);
    let Some(probed) = &readings.probed else { return drop(dock.weak("Point at a pixel. A click pins it.")) };
    let point = probe.at.map_or(DVec2::ZERO, |(_, point)| point);
    for (tile, sample) in &probed.samples {
        let painter = ui.ctx().layer_painter(egui::LayerId::background()).with_clip_rect(in_points(ui, tile.clip));
        let frame = in_points(ui, tile.frame);
        let pixel = (tile.pixel_at(point).as_vec2() + 0.5) / tile.frame.size.as_vec2();
        let at = frame.lerp_inside(vec2(pixel.x, pixel.y));
        let prepared = figure.views.get(tile.view).and_then(|shown| shown.prepared.as_ref());
        if let Some((prepared, vectors)) = prepared.zip(sample.as_ref().and_then(|sample| sample.surface)) {
            arrows(&painter, prepared, tile, frame, at, &vectors);
        }
        painter.circle_stroke(at, 4.0, Stroke::new(3.0, theme::WELL));
        painter.circle_stroke(at, 4.0, Stroke::new(1.5, if probe.is_pinned { theme::ACCENT } else { Color32::WHITE }));
    }
    dock.horizontal_top(|ui| {
        ui.vertical(|ui| {
            magnifier(ui, probed);
            ui.label(format!("{}, {}", probed.pixel.x, probed.pixel.y));
            ui.label(RichText::new(if probe.is_pinned { "Pinned" } else { "Click to pin" }).small().weak());
        });
        ui.add_space(8.0);
        ui.spacing_mut().scroll = ScrollStyle::thin();
        ScrollArea::both().auto_shrink(false).show(ui, |ui| probe_table::show(ui, figure, probed));
    });
}

fn lobes(dock: &mut Ui, plots: &plot::Plots) {
    let id = egui::Id::unique("logarithmic lobes");
    let mut is_logarithmic = dock.data(|data| data.get_temp(id)).unwrap_or(false);
    let scale = if is_logarithmic { Scale::Logarithmic } else { Scale::Linear };
    plot::paint(dock.painter(), dock.max_rect(), plots, &Chart::ALL, scale, theme::WELL);
    if dock.checkbox(&mut is_logarithmic, "Log").on_hover_text("A logarithmic axis for the lobes").changed() {
        dock.data_mut(|data| data.insert_temp(id, is_logarithmic));
        dock.ctx().request_repaint();
    }
}

fn arrows(painter: &Painter, prepared: &PreparedView, tile: &Tile, frame: Rect, at: egui::Pos2, vectors: &Vectors) {
    for ((name, direction), color) in vectors.directions().into_iter().zip(VECTOR_COLORS) {
        let Some(tip) = arrow_tip(prepared, tile.frame.size, vectors.position, direction) else {
            continue;
        };
        let tip = (tip / tile.frame.size.as_dvec2()).as_vec2();
        let arrow = frame.lerp_inside(vec2(tip.x, tip.y)) - at;
        for (width, color) in [(4.0, theme::WELL), (2.0, color)] {
            painter.line_segment([at, at + arrow], Stroke::new(width, color));
            painter.circle_filled(at + arrow, width / 2.0 + 2.0, color);
        }
        let label = at + arrow + 12.0 * if arrow.length() > 4.0 { arrow.normalized() } else { vec2(-0.7, 0.7) };
        painter.circle_filled(label, 7.5, theme::WELL);
        painter.text(label, Align2::CENTER_CENTER, name, FontId::monospace(11.0), color);
    }
}

fn magnifier(ui: &mut Ui, probed: &Probed) {
    const CELL: f32 = 8.0;
    let image = &probed.magnified.image;
    let (_, place) = ui.allocate_space(egui::Vec2::splat(CELL * image.width() as f32));
    let cell = |x: u32, y: u32| {
        Rect::from_min_size(pos2(x as f32, y as f32) * CELL + place.min.to_vec2(), egui::Vec2::splat(CELL))
    };
    let mut mesh = egui::Mesh::default();
    for (x, y, pixel) in image.pixels() {
        mesh.add_colored_rect(cell(x, y), Color32::from_rgb(pixel[0], pixel[1], pixel[2]));
    }
    ui.painter().add(mesh);
    let centre = cell(image.width() / 2, image.height() / 2);
    ui.painter().rect_stroke(centre, 0.0, Stroke::new(1.0, Color32::BLACK), StrokeKind::Inside);
    ui.painter().rect_stroke(centre, 0.0, Stroke::new(1.0, Color32::WHITE), StrokeKind::Outside);
}
