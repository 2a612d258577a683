//! Sets the labels, the wipe's divider and the colour scales into the picture, at its own resolution.

use anyhow::Result;
use egui::epaint::text::{LayoutJob, TextWrapping};
use egui::{Align, Align2, Color32, FontId, Mesh, Painter, Shape, pos2, vec2};

use super::scales::{Scale, Scales};
use crate::compare::scale_color;
use crate::gl::{self, Gl, Target};
use crate::scene::layout::{Label, Layout, Rect, Style};

const PLATE: Color32 = Color32::from_rgba_premultiplied(14, 16, 20, 215);
const LIGHT_INK: Color32 = Color32::from_rgb(232, 235, 241);

pub struct Labels {
    context: egui::Context,
    painter: gl::Painter,
    longest_side: usize,
}

impl Labels {
    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self {
            context: super::fonts::context(),
            painter: gl::Painter::new(gl)?,
            longest_side: gl.longest_side.min(4096) as usize,
        })
    }

    /// Without a layout, only the error map's scale is drawn. `target` holds `region` of the picture.
    pub fn draw(
        &mut self,
        layout: Option<&Layout>,
        scales: &Scales,
        background: [f32; 4],
        target: &Target,
        region: Rect,
    ) {
        let [r, g, b, _] = background.map(|x| (x * 255.0).round() as u8);
        // A transparent figure may end up on a white page or on a dark slide.
        let ink =
            if background[3] == 0.0 { Color32::from_rgb(122, 128, 140) } else { ink_on(Color32::from_rgb(r, g, b)) };
        let local = |rect: Rect| place_in(region, rect);
        self.paint(target, |painter| {
            if let Some(layout) = layout {
                let size = fitting_size(painter, layout);
                layout.labels.iter().for_each(|label| draw_label(painter, label, local(label.place), size, ink));
                if let Some(x) = layout.divider {
                    let width = (layout.text_size / 16.0).round().max(1.0) as i32;
                    painter.rect_filled(local(Rect::new(x - width, 0, 2 * width, layout.size.y)), 0.0, ink);
                }
            }
            for scale in scales.0.iter().filter(|scale| layout.is_some() || !scale.is_over_view) {
                draw_scale(painter, scale, local(scale.place), ink);
            }
        });
    }

    /// Draws shapes onto `target`, one point to a pixel.
    pub fn paint(&mut self, target: &Target, shapes: impl Fn(&Painter)) {
        let screen_rect = Some(place_in(Rect::default(), Rect::of(target.size)));
        let input = egui::RawInput { screen_rect, max_texture_side: Some(self.longest_side), ..Default::default() };
        let output = self.context.run_ui(input, |ui| shapes(&ui.ctx().layer_painter(egui::LayerId::background())));
        self.painter.update(output.textures_delta);
        self.painter.paint(target, 1.0, &self.context.tessellate(output.shapes, 1.0));
    }
}

/// Where `rect` of the picture lies in a target that holds `region`.
pub fn place_in(region: Rect, rect: Rect) -> egui::Rect {
    let min = (rect.min - region.min).as_vec2();
    egui::Rect::from_min_size(pos2(min.x, min.y), vec2(rect.size.x as f32, rect.size.y as f32))
}

fn lines(label: &Label) -> String {
    if label.style == Style::Heading { label.text.replace("  ·  ", "\n") } else { label.text.clone() }
}

/// One size for all labels: the layout's, or as much smaller as the longest needs, within reason.
fn fitting_size(painter: &Painter, layout: &Layout) -> f32 {
    let fit = |label: &Label| {
        let width = painter.layout_no_wrap(lines(label), FontId::proportional(layout.text_size), LIGHT_INK).size().x;
        (label.place.size.x as f32 - layout.text_size) / width
    };
    let tightest = layout
        .labels
        .iter()
        .filter(|label| matches!(label.style, Style::Centred | Style::Heading))
        .map(fit)
        .fold(1.0, f32::min);
    (layout.text_size * tightest.max(0.65)).floor().max(7.0)
}

fn draw_label(painter: &Painter, label: &Label, place: egui::Rect, size: f32, ink: Color32) {
    let on_plate = matches!(label.style, Style::Left | Style::Right);
    let mut job =
        LayoutJob::simple(lines(label), FontId::proportional(size), if on_plate { LIGHT_INK } else { ink }, 0.0);
    let max_rows = if on_plate { 1 } else { (place.height() / (1.15 * size)).max(1.0) as usize };
    job.wrap = TextWrapping {
        max_width: (place.width() - if on_plate { 3.0 } else { 0.5 } * size).max(1.0),
        max_rows,
        ..Default::default()
    };
    job.halign = Align::Center;
    let text = painter.layout_job(job);
    let inner = place.shrink2(vec2(1.4 * size, 0.0));
    let rect = match label.style {
        Style::Left => Align2::LEFT_CENTER.align_size_within_rect(text.size(), inner),
        Style::Right => Align2::RIGHT_CENTER.align_size_within_rect(text.size(), inner),
        Style::Heading => Align2::CENTER_CENTER.anchor_size(place.center(), text.size()),
        // A caption stands close under its view.
        Style::Centred => Align2::CENTER_TOP.anchor_size(
            place.center_top() + vec2(0.0, ((place.height() - text.size().y) / 2.0).min(0.2 * size)),
            text.size(),
        ),
    };
    let painter = painter.with_clip_rect(place);
    if on_plate {
        painter.rect_filled(rect.expand2(vec2(0.6 * size, 0.3 * size)), 0.3 * size, PLATE);
    }
    painter.galley(rect.center_top().round(), text, ink);
}

fn draw_scale(painter: &Painter, scale: &Scale, place: egui::Rect, mut ink: Color32) {
    let (painter, size) = (painter.with_clip_rect(place), scale.text_size);
    if scale.is_over_view {
        painter.rect_filled(place, 0.3 * size, PLATE);
        ink = LIGHT_INK;
    }
    let small = FontId::proportional((0.85 * size).round());
    let y = place.top() + 0.95 * size;
    let margin = (place.width() / 2.0 - 9.0 * size).max(0.6 * size);
    let left = painter.text(pos2(place.left() + margin, y), Align2::LEFT_CENTER, &scale.ends[0], small.clone(), ink);
    let right = painter.text(pos2(place.right() - margin, y), Align2::RIGHT_CENTER, &scale.ends[1], small.clone(), ink);
    let half = if scale.components == 1 { 0.3 } else { 0.5 } * size;
    let bar = egui::Rect::from_x_y_ranges(left.right() + 0.5 * size..=right.left() - 0.5 * size, y - half..=y + half);
    // A vector's components are red, green and blue, so each has a bar of its own.
    let height = bar.height() / scale.components as f32;
    for component in 0..scale.components {
        let top = bar.top() + height * component as f32;
        let channel = |t: f32| std::array::from_fn(|own| if own == component { (255.0 * t).round() as u8 } else { 0 });
        let place = egui::Rect::from_x_y_ranges(bar.x_range(), top..=top + height);
        painter.add(gradient(place, |t| if scale.components == 1 { scale_color(t) } else { channel(t) }));
    }
    let width = painter.layout_no_wrap(scale.caption.clone(), small.clone(), ink).size().x;
    let font = FontId::proportional((small.size * ((place.width() - size) / width).min(1.0)).floor().max(6.0));
    let mut job = LayoutJob::simple(scale.caption.clone(), font, ink, f32::INFINITY);
    job.halign = Align::Center;
    painter.galley(pos2(place.center().x, y + 0.8 * size).round(), painter.layout_job(job), ink);
}

fn gradient(bar: egui::Rect, color: impl Fn(f32) -> [u8; 3]) -> Shape {
    let mut mesh = Mesh::default();
    for (step, t) in crate::scene::steps(33).enumerate() {
        let [r, g, b] = color(t as f32);
        for y in [bar.top(), bar.bottom()] {
            mesh.colored_vertex(pos2(egui::lerp(bar.x_range(), t as f32), y), Color32::from_rgb(r, g, b));
        }
        if let Some(first) = (2 * step as u32).checked_sub(2) {
            mesh.indices.extend([0, 1, 2, 1, 2, 3].map(|corner| first + corner));
        }
    }
    Shape::mesh(mesh)
}

/// The colour of text on this paper.
pub fn ink_on(paper: Color32) -> Color32 {
    if paper.intensity() > 0.5 { Color32::from_rgb(24, 27, 33) } else { LIGHT_INK }
}
