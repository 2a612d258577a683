//! Errors and warnings. They stand in the panel, or under the picture while that is hidden, and never over it.

use egui::text::LayoutJob;
use egui::{FontId, Label, RichText, ScrollArea, Stroke, TextFormat, Ui};

use super::theme;
use crate::app::state::State;
use crate::diagnostic::{Diagnostic, Place, printable};
use crate::prepare::PreparedScene;

/// The terminal has them all.
const MOST_SHOWN: usize = 50;

/// Returns whether there are any.
pub fn show(ui: &mut Ui, state: &State, figure: Option<&PreparedScene>, height: f32) -> bool {
    let Some(first) = state.shown_messages().next() else { return false };
    let shows_old =
        figure.is_some_and(|figure| figure.views.iter().any(|slot| slot.is_broken && slot.prepared.is_some()));
    let advice = match first.is_error() {
        true if shows_old => "This is the last good picture. Save a fix, and it follows.",
        true => "Waiting for a fix.",
        false => "Esc hides these.",
    };
    let area = ScrollArea::vertical().id_salt("messages").max_height(height).min_scrolled_height(height);
    area.auto_shrink([false, true]).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        state.shown_messages().take(MOST_SHOWN).for_each(|own| message(ui, own));
        ui.add(Label::new(RichText::new(advice).small().weak()).wrap());
    });
    true
}

fn message(ui: &mut Ui, message: &Diagnostic) {
    let color = if message.is_error() { theme::ERROR } else { theme::WARNING };
    ui.add(Label::new(RichText::new(printable(&message.message)).color(color)).wrap());
    if let Some(place) = &message.place {
        let name = printable(&format!("{}:{}:{}", place.path, place.line, place.column()));
        ui.add(Label::new(RichText::new(name).small().weak()).wrap());
        ui.add(Label::new(source_line(place, color)).wrap());
    }
    if let Some(help) = &message.help {
        ui.add(Label::new(RichText::new(printable(help)).size(12.0)).wrap());
    }
    ui.add_space(6.0);
}

/// The line may wrap, so its span is underlined and has no marks beneath it.
fn source_line(Place { source, span, .. }: &Place, color: egui::Color32) -> LayoutJob {
    let plain = TextFormat::simple(FontId::monospace(11.0), theme::INK);
    let marked = TextFormat { color, underline: Stroke::new(1.0, color), ..plain.clone() };
    let mut job = LayoutJob::default();
    job.append(&printable(source[..span.start].trim_start()), 0.0, plain.clone());
    job.append(&printable(&source[span.clone()]), 0.0, marked);
    job.append(&printable(&source[span.end..]), 0.0, plain);
    job
}
