//! How the window is shared: the picture at its top left, the panel beside it, and the instruments under it.

use glam::IVec2;

use super::state::State;
use crate::scene::layout::Rect;

/// In points.
pub const PANEL_WIDTH: f64 = 300.0;
const SOURCE_WIDTH: f64 = 600.0;
const MESSAGES_HEIGHT: f64 = 130.0;
const PROBE_HEIGHT: f64 = 172.0;
const LOBES_HEIGHT: f64 = 270.0;

/// In pixels.
#[derive(Clone, Copy)]
pub struct Places {
    pub picture: Rect,
    pub panel: Option<Rect>,
    pub probe: Option<Rect>,
    pub lobes: Option<Rect>,
    /// Only while the panel, which otherwise holds them, is hidden.
    pub messages: Option<Rect>,
}

impl Places {
    /// In a small window, each part gives way so that the picture keeps some room.
    pub fn new(size: IVec2, scale: f64, state: &State) -> Self {
        let length =
            |is_shown: bool, points: f64, most: i32| ((points * scale).round() as i32).min(most) * i32::from(is_shown);
        let panel = match state.panel_widths[usize::from(state.shows_source)] {
            Some(chosen) => length(state.shows_panel, chosen, size.x * 3 / 4),
            None => length(state.shows_panel, if state.shows_source { SOURCE_WIDTH } else { PANEL_WIDTH }, size.x / 2),
        };
        let messages =
            length(!state.shows_panel && state.shown_messages().next().is_some(), MESSAGES_HEIGHT, size.y / 4);
        let (probe, lobes) = (
            length(state.probe.is_some(), PROBE_HEIGHT, size.y / 4),
            length(state.shows_lobes, LOBES_HEIGHT, size.y / 3),
        );
        let picture = Rect::of(size - IVec2::new(panel, probe + lobes + messages));
        let (width, bottom) = (picture.size.x, picture.size.y);
        Self {
            picture,
            panel: (panel > 0).then(|| Rect::new(width, 0, panel, size.y)),
            probe: (probe > 0).then(|| Rect::new(0, bottom, width, probe)),
            lobes: (lobes > 0).then(|| Rect::new(0, bottom + probe, width, lobes)),
            messages: (messages > 0).then(|| Rect::new(0, bottom + probe + lobes, width, messages)),
        }
    }
}
