//! Views in their places: what a canvas draws.

use super::prepared::PreparedView;
use crate::resolve::Output;
use crate::scene::layout::{Layout, Tile};

#[derive(Clone)]
pub struct Composition<'a> {
    /// `None` for a view that has nothing to show.
    pub views: Vec<Option<&'a PreparedView>>,
    pub layout: &'a Layout,
    pub output: Output,
}

impl<'a> Composition<'a> {
    /// The tiles that show something, with their views.
    pub fn tiles(&self) -> impl Iterator<Item = (&'a Tile, &'a PreparedView)> {
        self.layout.tiles.iter().filter_map(|tile| Some((tile, self.views[tile.view]?)))
    }
}
