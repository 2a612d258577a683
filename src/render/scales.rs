//! The colour scales of a picture, whose text depends on what was drawn.

use super::composition::Composition;
use crate::compare::Comparison;
use crate::scene::Value;
use crate::scene::layout::Rect;

#[derive(Clone, Default, PartialEq)]
pub struct Scales(pub Vec<Scale>);

#[derive(Clone, PartialEq)]
pub struct Scale {
    pub place: Rect,
    pub text_size: f32,
    pub ends: [String; 2],
    /// One is the error map's palette. Two or three are red, green and blue.
    pub components: usize,
    pub caption: String,
    pub is_over_view: bool,
}

impl Scales {
    pub fn new(composition: &Composition, comparison: Option<&Comparison>) -> Self {
        let layout = composition.layout;
        let mut scales = Vec::new();
        if let Some((comparison, (_, Some(place)))) = comparison.zip(layout.error_map) {
            let (text_size, ends, caption) = (layout.text_size, ["0".into(), "1".into()], comparison.caption());
            scales.push(Scale { place, text_size, ends, components: 1, caption, is_over_view: false });
        }
        for (tile, prepared) in composition.tiles().filter(|_| composition.output.has_labels) {
            let Some(scale) = prepared.watch_scale else { continue };
            let text_size = (tile.frame.size.min_element() as f32 * 0.03).max(13.0).round();
            let (width, height) = (tile.clip.size.x.min((18.0 * text_size) as i32), (3.4 * text_size) as i32);
            let channels = ["", "", "  (x red, y green)", "  (x red, y green, z blue)"][scale.components];
            scales.push(Scale {
                place: Rect::new(tile.clip.min.x + (tile.clip.size.x - width) / 2, tile.clip.min.y, width, height),
                text_size,
                ends: scale.range.map(|end| Value::rounded([end]).to_string()),
                components: scale.components,
                caption: format!("{}{channels}", prepared.view.overlays.watch),
                is_over_view: true,
            });
        }
        Self(scales)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn lie_over_views(&self) -> bool {
        self.0.iter().any(|scale| scale.is_over_view)
    }

    /// Whether the two cover the same parts of the views.
    pub fn has_places_of(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|scales| scales.0.iter().filter(|scale| scale.is_over_view).map(|scale| scale.place));
        own.eq(others)
    }
}
