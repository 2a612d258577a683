//! The source of the live shaders, with each number draggable. What is dragged stays in the scene until it is written.

use std::sync::Arc;

use egui::{CursorIcon, FontId, Frame, Id, Label, Margin, RichText, ScrollArea, Sense, TextEdit, Ui, vec2};

use super::scrubbed::Scrubbed;
use super::{controls, theme};
use crate::app::state::State;
use crate::app::write_plan::is_writable;
use crate::diagnostic::printable;
use crate::scene::UnsavedNumbers;
use crate::shader::File;
use crate::shader::source::Literal;

const LINE_HEIGHT: f32 = 16.0;

/// In bytes. The rest of a longer line is not shown.
const LONGEST_LINE: usize = 1000;

/// A file as it is saved, taken apart once.
struct Listing {
    file: Arc<File>,
    starts: Vec<usize>,
    literals: Vec<Literal>,
}

fn listing(ui: &Ui, file: &Arc<File>) -> Arc<Listing> {
    let id = Id::unique("listing");
    let known = ui.data(|data| data.get_temp::<Arc<Listing>>(id)).filter(|own| Arc::ptr_eq(&own.file, file));
    known.unwrap_or_else(|| {
        let starts = [0].into_iter().chain(file.text.content.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let listing = Arc::new(Listing { file: file.clone(), starts, literals: file.literals() });
        ui.data_mut(|data| data.insert_temp(id, listing.clone()));
        listing
    })
}

pub fn show(ui: &mut Ui, state: &mut State) {
    let mut files = state.store.shaders.live_files(&state.live.scene.views);
    files.retain(|file| is_writable(file));
    let id = Id::unique("shown file");
    let mut chosen: Option<String> = ui.data(|data| data.get_temp(id));
    Frame::new().inner_margin(Margin::symmetric(12, 6)).show(ui, |ui| {
        let current = files.iter().find(|file| Some(&file.text.name) == chosen.as_ref()).or(files.first());
        let Some(current) = current else {
            let text =
                if state.step.is_some() { "An earlier save is shown." } else { "No shader's file can be shown." };
            return drop(ui.weak(text));
        };
        let picked = controls::pick(ui, &current.text.name, || files.iter().map(|file| &file.text.name).collect());
        chosen = Some(picked.unwrap_or(&current.text.name).clone());
        let help = "Drag a number; Shift is finer. A click types it, and a right click resets it.";
        ui.add(Label::new(RichText::new(help).small().weak()).truncate());
    });
    let Some(file) = files.iter().find(|file| Some(&file.text.name) == chosen.as_ref()) else { return };
    ui.data_mut(|data| data.insert_temp(id, file.text.name.clone()));
    let listing = listing(ui, file);
    ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
    ui.spacing_mut().interact_size.y = LINE_HEIGHT;
    let area = ScrollArea::both().id_salt(&file.text.name).auto_shrink(false);
    area.show_rows(ui, LINE_HEIGHT, listing.starts.len(), |ui, lines| {
        lines.for_each(|index| _ = ui.horizontal(|ui| line(ui, &listing, index, &mut state.live.scene.numbers)));
    });
}

fn code(text: &str, color: egui::Color32) -> Label {
    Label::new(RichText::new(text).font(FontId::monospace(12.0)).color(color)).extend()
}

fn line(ui: &mut Ui, Listing { file, starts, literals }: &Listing, index: usize, numbers: &mut UnsavedNumbers) {
    let (content, mut done) = (&*file.text.content, starts[index]);
    let end = starts.get(index + 1).map_or(content.len(), |next| next - 1);
    let end = content.floor_char_boundary(end.min(done + LONGEST_LINE));
    let plain = |text: &str| printable(&text.replace('\t', "    "));
    ui.add(code(&format!("{:4}  ", index + 1), theme::LINE_NUMBER));
    let first = literals.partition_point(|own| own.line < index);
    for literal in literals[first..].iter().take_while(|own| own.range.end <= end) {
        ui.add(code(&plain(&content[done..literal.range.start]), theme::INK));
        number(ui, file, literal, numbers);
        done = literal.range.end;
    }
    let (rest, comment) = content[done..end].split_at(content[done..end].find("//").unwrap_or(end - done));
    ui.add(code(&plain(rest), theme::INK));
    ui.add(code(&(plain(comment) + "  "), theme::FAINT));
}

fn number(ui: &mut Ui, file: &File, literal: &Literal, numbers: &mut UnsavedNumbers) {
    let (name, saved) = (file.stored_name(), &file.text.content[literal.range.clone()]);
    let unsaved = numbers.of(&name).and_then(|own| own.get(&literal.fingerprint)).cloned();
    let (shown, id) = (unsaved.as_deref().unwrap_or(saved), Id::unique(&literal.fingerprint));
    let new = match ui.data_mut(|data| data.remove_temp::<String>(id)) {
        Some(text) => typed(ui, id, text).map(|text| Scrubbed::respelt(&text, saved)),
        None => dragged(ui, id, literal, shown, saved),
    };
    match new {
        Some(text) if text.trim_start_matches('+') == saved.trim_start_matches('+') => {
            numbers.retain_in(&name, |at| at != literal.fingerprint)
        }
        Some(text) if UnsavedNumbers::is_number(&text) => numbers.set(&name, &literal.fingerprint, &text),
        _ => {}
    }
}

/// Returns the text once the field is left by anything but `Esc`.
fn typed(ui: &mut Ui, id: Id, mut text: String) -> Option<String> {
    let field = TextEdit::singleline(&mut text).id(id.with("field")).font(FontId::monospace(12.0)).margin(0);
    if ui.add_sized([70.0, LINE_HEIGHT], field).has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    ui.request_repaint();
    (!ui.input(|input| input.key_pressed(egui::Key::Escape))).then_some(text)
}

fn dragged(ui: &mut Ui, id: Id, literal: &Literal, shown: &str, saved: &str) -> Option<String> {
    let plate = ui.painter().add(egui::Shape::Noop);
    let color = if shown == saved { theme::NUMBER } else { egui::Color32::WHITE };
    let place = ui.add(code(&literal.spelt(shown), color)).rect;
    let response = ui.interact(place.expand2(vec2(2.0, 0.0)), id, Sense::CLICK | Sense::DRAG);
    if shown != saved || response.hovered() || response.dragged() {
        let fill = if shown == saved { theme::RULE } else { ui.visuals().selection.bg_fill };
        ui.painter().set(plate, egui::Shape::rect_filled(place.expand2(vec2(1.0, 0.0)), 2.0, fill));
    }
    if response.hovered() || response.dragged() {
        ui.set_cursor_icon(CursorIcon::ResizeHorizontal);
    }
    if response.clicked() {
        ui.data_mut(|data| data.insert_temp(id, shown.to_owned()));
        ui.memory_mut(|memory| memory.request_focus(id.with("field")));
        controls::select_all(ui, id.with("field"), shown);
        ui.request_repaint();
    }
    if !response.dragged_by(egui::PointerButton::Primary) {
        ui.data_mut(|data| data.remove::<Scrubbed>(id));
        return response.secondary_clicked().then(|| saved.to_owned());
    }
    let mut scrubbed = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| Scrubbed::new(shown));
    let text = scrubbed.drag(response.drag_delta().x.into(), ui.input(|input| input.modifiers.shift));
    ui.data_mut(|data| data.insert_temp(id, scrubbed));
    text
}
