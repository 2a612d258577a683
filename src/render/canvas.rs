//! A region of the picture on the GPU: its views, the gaps between them, and its labels.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use glam::IVec2;

use super::census::Census;
use super::composition::Composition;
use super::draw::Destination;
use super::picture::Picture;
use super::renderer::Renderer;
use super::scales::Scales;
use super::view::{Quality, Request, ViewState};
use crate::compare::Comparison;
use crate::gl::{Format, Gl, Target};
use crate::scene::layout::{Layout, Rect};

/// How long one call goes on with traced light. In the window, this is how long a save or a drag may have to wait.
const GPU_SLICE: Duration = Duration::from_millis(12);
const SOFTWARE_SLICE: Duration = Duration::from_millis(40);
pub(super) const CAPTURE_SLICE: Duration = Duration::from_millis(250);

pub struct Canvas {
    pub target: Target,
    /// Where text lies over the views: the same picture without it, so that a view can change under the text.
    under_text: Option<Target>,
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
            under_text: None,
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

    /// The target that views are drawn into.
    fn views_target(&self) -> &Target {
        self.under_text.as_ref().unwrap_or(&self.target)
    }

    /// Draws the views that differ from what it shows, and goes on with their traced light for a short time.
    ///
    /// Returns the parts that may have changed.
    pub fn draw(&mut self, renderer: &mut Renderer, composition: &Composition, quality: Quality) -> Result<Vec<Rect>> {
        let (layout, background) = (composition.layout, composition.output.background);
        let comparison =
            self.comparison.clone().filter(|own| layout.error_map.is_some_and(|(place, _)| place.size == own.size()));
        let scales = Scales::new(composition, comparison.as_deref());
        let restarts = !(self.frame.as_ref())
            .is_some_and(|own| own.0 == *layout && own.1 == background && own.2.has_places_of(&scales));
        if restarts {
            let has_text_over_views = layout.divider.is_some() || scales.lie_over_views();
            self.under_text = has_text_over_views
                .then(|| Target::new(&renderer.gl, self.region.size, self.target.format))
                .transpose()?;
            self.views = layout.tiles.iter().map(|_| None).collect();
            self.shown_comparison = None;
            if layout.tiles.len() > 1 {
                self.views_target().clear(Rect::of(self.region.size), background);
            }
        }
        let changed = self.draw_views(renderer, composition, quality)?;

        let has_new_map = comparison.as_ref().map(Arc::as_ptr) != self.shown_comparison.as_ref().map(Arc::as_ptr);
        if let Some((comparison, places)) = comparison.as_ref().zip(layout.error_map).filter(|_| has_new_map) {
            self.write_error_map(comparison, places, background);
        }
        let uncovered = self.under_text.as_ref().filter(|_| restarts || has_new_map || !changed.is_empty());
        if let Some(views) = uncovered {
            let all = Rect::of(self.region.size);
            self.target.copy(views, all, all, all);
        }
        let needs_all_text = restarts || uncovered.is_some();
        if (needs_all_text || has_new_map)
            && !(layout.labels.is_empty() && layout.divider.is_none() && scales.is_empty())
        {
            renderer.labels()?.draw(needs_all_text.then_some(layout), &scales, background, &self.target, self.region);
        }
        self.shown_comparison = comparison;
        self.frame = Some((layout.clone(), background, scales));
        Ok(if needs_all_text || has_new_map { vec![self.region] } else { changed })
    }

    fn draw_views(
        &mut self,
        renderer: &mut Renderer,
        composition: &Composition,
        quality: Quality,
    ) -> Result<Vec<Rect>> {
        let (layout, target) = (composition.layout, self.under_text.as_ref().unwrap_or(&self.target));
        let destination = |tile| Destination { target, region: self.region, tile };
        let mut changed = Vec::new();
        for (shown, tile) in self.views.iter_mut().zip(&layout.tiles) {
            let request = Request::new(composition.views[tile.view], tile, layout.size, quality, &renderer.gl);
            if !request.is_met_by(shown.as_ref()) {
                let part = request.difference(shown.as_ref());
                let part = part.and_then(|part| Rect { min: part.min + tile.frame.min, ..part }.intersect(tile.clip));
                changed.push(part.unwrap_or(tile.clip));
                *shown =
                    Some(request.draw(renderer, destination(tile), shown.as_ref(), composition.output.background)?);
            }
        }

        let start = Instant::now();
        let time = match quality {
            Quality::Draft => Duration::ZERO,
            Quality::Window => {
                if renderer.gl.is_software {
                    SOFTWARE_SLICE
                } else {
                    GPU_SLICE
                }
            }
            Quality::Full | Quality::Raw => CAPTURE_SLICE,
        };
        // One view is finished before the next is begun, so that only one history is held.
        for (shown, tile) in
            self.views.iter_mut().zip(&layout.tiles).filter_map(|(shown, tile)| Some((shown.as_mut()?, tile)))
        {
            while shown.progress().is_some() && start.elapsed() < time {
                if shown.refine(renderer, destination(tile), time, quality == Quality::Window)? {
                    changed.push(tile.clip);
                }
            }
        }
        self.changes += u64::from(!changed.is_empty());
        Ok(changed)
    }

    /// How much of its traced light is done, from 0 to 1, unless all is.
    pub fn progress(&self) -> Option<f32> {
        let views = || self.views.iter().flatten().map(ViewState::progress);
        views()
            .any(|own| own.is_some())
            .then(|| views().map(|own| own.unwrap_or(1.0)).sum::<f32>() / views().count() as f32)
    }

    /// A part outside which it shows only one colour, and that colour, if that is known.
    pub fn content(&self) -> Option<(Rect, [f32; 4])> {
        let (layout, _, scales) = self.frame.as_ref()?;
        let ([tile], [Some(view)]) = (layout.tiles.as_slice(), self.views.as_slice()) else { return None };
        view.content().filter(|_| tile.frame == self.region && layout.labels.is_empty() && scales.is_empty())
    }

    /// What finished traced light has been found to hold, by view.
    pub(super) fn censuses(&self) -> impl Iterator<Item = (usize, Census)> {
        let tiles = self.frame.iter().flat_map(|(layout, ..)| &layout.tiles);
        tiles.zip(&self.views).filter_map(|(tile, shown)| Some((tile.view, shown.as_ref()?.census?)))
    }

    fn write_error_map(&self, comparison: &Comparison, (place, legend): (Rect, Option<Rect>), background: [f32; 4]) {
        if let Some(visible) = place.intersect(self.region) {
            let pixels = comparison.map_rows(Rect { min: visible.min - place.min, ..visible });
            self.views_target().write(Rect { min: visible.min - self.region.min, ..visible }, &pixels);
        }
        if let Some(legend) = legend.and_then(|legend| self.local(legend)) {
            self.views_target().clear(legend, background);
        }
    }

    /// Part of what the canvas holds.
    pub fn read(&self, rect: Rect, is_transparent: bool) -> Picture {
        let mut picture = Picture::new(rect.size, is_transparent);
        if let Some(local) = self.local(rect) {
            picture
                .paste(&self.target.read(local), Rect { min: (self.region.min - rect.min).max(IVec2::ZERO), ..local });
        }
        picture.censuses.extend(self.censuses());
        picture
    }
}
