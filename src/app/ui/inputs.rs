//! What every part of the interface is given.

use crate::app::places::Places;
use crate::app::readings::Readings;
use crate::prepare::PreparedScene;

/// What the interface shows and does not change.
pub struct Inputs<'a> {
    pub figure: Option<&'a PreparedScene>,
    pub readings: &'a Readings,
    pub renderer: &'a str,
    pub places: Places,
}
