//! Lets plotters draw with egui, which gives the window and PNG files the same smooth lines and the same fonts.

use std::convert::Infallible;

use egui::{Align, Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, vec2};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind};

/// plotters counts in whole units, so charts are drawn this many times larger and scaled down.
pub const FINE: f32 = 8.0;

type Drawn<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

pub struct Shapes<'a> {
    pub painter: &'a Painter,
    pub place: Rect,
}

fn color(BackendColor { alpha, rgb: (r, g, b) }: BackendColor) -> Color32 {
    Color32::from_rgba_unmultiplied(r, g, b, (alpha * 255.0) as u8)
}

fn font(style: &impl BackendTextStyle) -> FontId {
    // plotters' sizes are line heights; its SVG backend divides them by the same factor.
    FontId::proportional((style.size() as f32 / FINE / 1.24).round().max(1.0))
}

impl Shapes<'_> {
    fn at(&self, (x, y): BackendCoord) -> Pos2 {
        self.place.min + vec2(x as f32, y as f32) / FINE
    }
}

impl DrawingBackend for Shapes<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        let size = self.place.size() * FINE;
        (size.x as u32, size.y as u32)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, point: BackendCoord, ink: BackendColor) -> Drawn {
        self.draw_rect(point, (point.0 + 1, point.1 + 1), &ink, true)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Drawn {
        let mut points: Vec<_> = path.into_iter().map(|point| self.at(point)).collect();
        // Points closer than the line is wide would only add the noise of their rounding.
        points.dedup_by(|next, kept| next.distance(*kept) < 1.5);
        self.painter.line(points, Stroke::new(style.stroke_width() as f32 / FINE, color(style.color())));
        Ok(())
    }

    fn draw_rect<S: BackendStyle>(&mut self, min: BackendCoord, max: BackendCoord, style: &S, fill: bool) -> Drawn {
        if !fill {
            return self.draw_path([min, (max.0, min.1), max, (min.0, max.1), min], style);
        }
        self.painter.rect_filled(Rect::from_two_pos(self.at(min), self.at(max)), 0.0, color(style.color()));
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let across = match style.anchor().h_pos {
            HPos::Left => Align::Min,
            HPos::Center => Align::Center,
            HPos::Right => Align::Max,
        };
        let down = match style.anchor().v_pos {
            VPos::Top => Align::Min,
            VPos::Center => Align::Center,
            VPos::Bottom => Align::Max,
        };
        self.painter.text(self.at(at), Align2([across, down]), text, font(style), color(style.color()));
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, text: &str, style: &S) -> Drawn<(u32, u32)> {
        let size = self.painter.layout_no_wrap(text.into(), font(style), Color32::WHITE).size() * FINE;
        Ok((size.x as u32, size.y as u32))
    }
}
