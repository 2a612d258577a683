//! A region of the picture on the GPU: its views, the gaps between them, and its labels.

use std::sync::Arc;

use anyhow::Result;
use glam::IVec2;

use super::composition::Composition;
use super::picture::Picture;
use super::renderer::Renderer;
use super::scales::Scales;
use super::view::{Destination, Quality, Request, ViewState};
use crate::compare::Comparison;
use crate::gl::{Format, Gl, Target};
use crate::scene::layout::{Layout, Rect, Tile};

pub struct Canvas {
    pub target: Target,
    region: Rect,
    /// The layout, background and scales that the labels were drawn for.
    frame: Option<(Layout, [f32; 4], Scales)>,
    /// One for each tile.
    views: Vec<Option<ViewState>>,
    /// The diff layout's error map.
    pub comparison: Option<Arc<Comparison>>,
    shown_comparison: Option<Arc<Comparison>>,
    /// Counts the draws that changed a view.
    pub changes: u64,
}

impl Canvas {
    pub fn new(gl: &Gl, region: Rect) -> Result<Self> {
        Ok(Self {
            target: Target::new(gl, region.size, Format::BYTES.with_depth())?,
            region,
            frame: None,
            views: Vec::new(),
            comparison: None,
            shown_comparison: None,
            changes: 0,
        })
    }

    fn local(&self, rect: Rect) -> Option<Rect> {
        rect.intersect(self.region).map(|rect| Rect { min: rect.min - self.region.min, ..rect })
    }

    /// Draws the views that differ from what it shows, and returns the parts that may have changed.
    pub fn draw(&mut self, renderer: &mut Renderer, composition: &Composition, quality: Quality) -> Result<Vec<Rect>> {
        let (layout, background) = (composition.layout, composition.output.background);
        let comparison =
            self.comparison.clone().filter(|own| layout.error_map.is_some_and(|(place, _)| place.size == own.size()));
        let scales = Scales::new(composition, comparison.as_deref());
        let request =
            |tile: &Tile| Request::new(composition.views[tile.view], tile, layout.size, quality, &renderer.gl);
        let requests: Vec<_> = layout.tiles.iter().map(request).collect();

        let is_same_frame = (self.frame.as_ref())
            .is_some_and(|own| own.0 == *layout && own.1 == background && own.2.has_places_of(&scales));
        // Text that lies over the views must be drawn again with them.
        let has_overlay = layout.divider.is_some() || scales.lie_over_views();
        let are_met = || requests.iter().zip(&self.views).all(|(request, shown)| request.is_met_by(shown.as_ref()));
        let restarts = !is_same_frame || has_overlay && !are_met();
        if restarts {
            self.views = layout.tiles.iter().map(|_| None).collect();
            self.shown_comparison = None;
            if layout.tiles.len() > 1 {
                self.target.clear(Rect::of(self.region.size), background);
            }
        }

        let mut changed = Vec::new();
        for ((request, shown), tile) in requests.into_iter().zip(&mut self.views).zip(&layout.tiles) {
            if !request.is_met_by(shown.as_ref()) {
                let part = request.difference(shown.as_ref());
                let part = part.and_then(|part| Rect { min: part.min + tile.frame.min, ..part }.intersect(tile.clip));
                changed.push(part.unwrap_or(tile.clip));
                let destination = Destination { target: &self.target, region: self.region, tile };
                *shown = Some(request.draw(renderer, destination, background)?);
                self.changes += 1;
            }
        }

        let has_new_map = comparison.as_ref().map(Arc::as_ptr) != self.shown_comparison.as_ref().map(Arc::as_ptr);
        if let Some((comparison, places)) = comparison.as_ref().zip(layout.error_map).filter(|_| has_new_map) {
            self.write_error_map(comparison, places, background);
        }
        if (restarts || has_new_map) && !(layout.labels.is_empty() && layout.divider.is_none() && scales.is_empty()) {
            renderer.labels()?.draw(restarts.then_some(layout), &scales, background, &self.target, self.region);
        }
        self.shown_comparison = comparison;
        self.frame = Some((layout.clone(), background, scales));
        Ok(if restarts || has_new_map { vec![self.region] } else { changed })
    }

    fn write_error_map(&self, comparison: &Comparison, (place, legend): (Rect, Option<Rect>), background: [f32; 4]) {
        if let Some(visible) = place.intersect(self.region) {
            let pixels = comparison.map_rows(Rect { min: visible.min - place.min, ..visible });
            self.target.write(Rect { min: visible.min - self.region.min, ..visible }, &pixels);
        }
        if let Some(legend) = legend.and_then(|legend| self.local(legend)) {
            self.target.clear(legend, background);
        }
    }

    /// Part of what the canvas holds.
    pub fn read(&self, rect: Rect, is_transparent: bool) -> Picture {
        let mut picture = Picture::new(rect.size, is_transparent);
        if let Some(local) = self.local(rect) {
            picture
                .paste(&self.target.read(local), Rect { min: (self.region.min - rect.min).max(IVec2::ZERO), ..local });
        }
        picture
    }
}
