//! Puts the picture, the panel and the docks in their places in the window, with as little copying as it can.

use super::gui::Gui;
use super::places::Places;
use super::ui::theme;
use crate::gl::Target;
use crate::render::Canvas;
use crate::scene::layout::Rect;

pub struct Parts<'a> {
    pub window: &'a Target,
    pub places: Places,
    pub gui: &'a Gui,
    pub canvas: Option<&'a Canvas>,
    /// For where the canvas does not reach.
    pub background: [f32; 4],
}

/// What the window has been given of the picture.
pub enum Composed {
    Picture,
    /// Only this colour, which is all that most of the picture shows.
    Background([f32; 4]),
}

impl Parts<'_> {
    /// It may be called before the picture is drawn, so that the copying and the compiling go on side by side.
    pub fn compose(&self) -> Composed {
        let (window, Places { picture, panel, probe, lobes, .. }) = (self.window, self.places);
        let fits = self.canvas.is_some_and(|canvas| canvas.target.size == picture.size);
        let content = self.canvas.and_then(Canvas::content).filter(|_| fits && self.gui.has_panel(panel));
        content.into_iter().for_each(|(_, color)| window.clear(Rect::of(window.size), color));
        self.gui.paint_panel(window, panel);
        if !fits {
            window.clear(picture, self.background);
        }
        probe.into_iter().chain(lobes).for_each(|dock| window.clear(dock, theme::WELL.to_normalized_gamma_f32()));
        content.map(|(_, color)| Composed::Background(color)).unwrap_or_else(|| {
            self.copy(picture);
            Composed::Picture
        })
    }

    /// Adds whatever is missing. `changed` are the parts of the picture that have changed since `earlier` was composed.
    pub fn finish(&self, earlier: Option<Composed>, changed: Vec<Rect>) {
        let changed = if earlier.is_some() { changed } else { Vec::new() };
        let missing = match (earlier.unwrap_or_else(|| self.compose()), self.canvas.and_then(Canvas::content)) {
            (Composed::Picture, _) => changed,
            (Composed::Background(cleared), Some((part, color))) if cleared == color => vec![part],
            (Composed::Background(_), _) => vec![self.places.picture],
        };
        missing.into_iter().for_each(|part| self.copy(part));
    }

    fn copy(&self, part: Rect) {
        if let Some(Canvas { target, .. }) = self.canvas {
            part.intersect(Rect::of(target.size))
                .into_iter()
                .for_each(|part| self.window.copy(target, part, part, part));
        }
    }
}
