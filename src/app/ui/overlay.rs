//! What lies over the picture: errors, notices, progress and the list of keys.

use std::time::Duration;

use egui::text::LayoutJob;
use egui::{Align2, Area, Grid, Id, Label, ProgressBar, Rect, RichText, ScrollArea, TextFormat, TextStyle, Ui};

use super::theme;
use crate::app::shortcuts::{GESTURES, KEYS};
use crate::app::state::State;
use crate::diagnostic::Diagnostic;
use crate::prepare::PreparedScene;

const NOTICE_TIME: Duration = Duration::from_secs(4);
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
    let messages: Vec<_> =
        state.messages.iter().filter(|message| message.is_error() || !state.hides_warnings).collect();
    if !messages.is_empty() {
        let shows_old =
            figure.is_some_and(|figure| figure.views.iter().any(|shown| shown.is_broken && shown.prepared.is_some()));
        card(ui, picture, "messages", Align2::LEFT_BOTTOM, |ui| {
            let width = ui.available_width();
            let list =
                ScrollArea::both().max_height(0.36 * picture.height()).min_scrolled_height(0.36 * picture.height());
            list.show(ui, |ui| messages.iter().for_each(|own| message(ui, own, width)));
            ui.label(
                RichText::new(match messages[0].is_error() {
                    true if shows_old => "This is the last good picture. Save a fix, and it follows.",
                    true => "Waiting for a fix.",
                    false => "Esc hides these.",
                })
                .small()
                .weak(),
            );
        });
    }

    state.notice.take_if(|(_, since)| since.elapsed() > NOTICE_TIME);
    let solo = figure.zip(state.solo).and_then(|(figure, view)| figure.captions.views.get(view));
    let step = state.step.map(|step| format!("Save {} of {}", step + 1, state.saves()));
    let mode: Vec<_> = solo.cloned().into_iter().chain(step).collect();
    if let Some((text, since)) = &state.notice {
        ui.request_repaint_after(NOTICE_TIME.saturating_sub(since.elapsed()));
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
            ScrollArea::both().min_scrolled_height(picture.height()).show(ui, keys);
        });
    }
}

/// A line along the picture's foot, which grows while traced light is refined.
pub fn progress(ui: &Ui, picture: Rect, done: f32) {
    let line = picture.with_min_y(picture.bottom() - 3.0).with_max_x(picture.left() + done * picture.width());
    ui.ctx().layer_painter(egui::LayerId::background()).rect_filled(line, 0.0, theme::ACCENT);
}

fn message(ui: &mut Ui, message: &Diagnostic, width: f32) {
    let color = if message.is_error() { theme::ERROR } else { theme::WARNING };
    ui.spacing_mut().item_spacing.y = 0.0;
    for (index, line) in message.to_string().lines().enumerate() {
        let marks = line.trim_start_matches([' ', '|']);
        let start = if index == 0 {
            0
        } else if marks.starts_with('^') {
            line.len() - marks.len()
        } else {
            line.len()
        };
        let mut job = LayoutJob::default();
        for (part, color) in [(&line[..start], theme::INK), (&line[start..], color)] {
            job.append(part, 0.0, TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), color));
        }
        // A source line stays whole, so that its marks stand under it.
        let is_source = index > 0 && line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).starts_with('|');
        job.wrap.max_width = if is_source { f32::INFINITY } else { width };
        ui.label(ui.painter().layout_job(job));
    }
    ui.add_space(6.0);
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
