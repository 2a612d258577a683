//! What lies over the picture: progress, the list of keys, and notices while the panel is hidden.

use std::time::Duration;

use egui::{Align2, Area, Grid, Id, Label, ProgressBar, Rect, ScrollArea, Ui};

use super::theme;
use crate::app::shortcuts::{GESTURES, KEYS};
use crate::app::state::State;
use crate::prepare::PreparedScene;

const NOTICE_TIME: Duration = Duration::from_secs(6);
const MARGIN: f32 = 10.0;

/// A plate at one of the picture's corners or sides.
fn card(ui: &Ui, picture: Rect, name: &str, at: Align2, contents: impl FnOnce(&mut Ui)) {
    let room = picture.shrink(MARGIN);
    let area =
        Area::new(Id::unique(name)).pivot(at).fixed_pos(at.pos_in_rect(&room)).constrain_to(picture).fade_in(false);
    area.default_size(room.size()).show(ui.ctx(), |ui| {
        theme::card().show(ui, |ui| {
            ui.set_max_size((room.size() - egui::vec2(26.0, 20.0)).max(egui::Vec2::splat(20.0)));
            contents(ui);
        })
    });
}

pub fn show(ui: &Ui, picture: Rect, state: &mut State, figure: Option<&PreparedScene>) {
    state.notice.take_if(|(_, since)| since.elapsed() > NOTICE_TIME);
    let solo = figure.zip(state.solo).and_then(|(figure, view)| figure.captions.views.get(view));
    let step = state.step.map(|step| format!("Save {} of {}", step + 1, state.saves()));
    let mode: Vec<_> = solo.cloned().into_iter().chain(step).collect();
    if let Some((_, since)) = &state.notice {
        ui.request_repaint_after(NOTICE_TIME.saturating_sub(since.elapsed()));
    }
    if let Some((text, _)) = state.notice.as_ref().filter(|_| !state.shows_panel) {
        card(ui, picture, "notice", Align2::CENTER_TOP, |ui| drop(ui.add(Label::new(text).wrap())));
    } else if !mode.is_empty() {
        card(ui, picture, "mode", Align2::CENTER_TOP, |ui| {
            drop(ui.label(format!("{}      Esc returns", mode.join("  ·  "))))
        });
    }

    if let Some(loading) = state.loading.as_ref().filter(|loading| loading.elapsed > Duration::from_millis(150)) {
        card(ui, picture, "loading", Align2::CENTER_CENTER, |ui| {
            ui.label(format!("Loading {}", loading.name));
            ui.add(ProgressBar::new(loading.fraction).desired_width(220.0).desired_height(6.0).fill(theme::ACCENT));
        });
    }
    if state.shows_keys {
        card(ui, picture, "keys", Align2::CENTER_CENTER, |ui| {
            ScrollArea::both().min_scrolled_height(ui.available_height()).show(ui, keys);
        });
    }
}

/// A line along the picture's foot, which grows while traced light is refined.
pub fn progress(ui: &Ui, picture: Rect, done: f32) {
    let line = picture.with_min_y(picture.bottom() - 3.0).with_max_x(picture.left() + done * picture.width());
    ui.ctx().layer_painter(egui::LayerId::background()).rect_filled(line, 0.0, theme::ACCENT);
}

fn keys(ui: &mut Ui) {
    ui.spacing_mut().interact_size.y = 16.0;
    Grid::new("keys").spacing([24.0, 4.0]).show(ui, |ui| {
        for (name, what) in GESTURES.into_iter().chain(KEYS.iter().map(|(_, name, _, what)| (*name, *what))) {
            ui.colored_label(theme::ACCENT, name);
            ui.label(what);
            ui.end_row();
        }
    });
}
