//! The probe's numbers.

use egui::{FontId, Grid, Label, RichText, Ui, vec2};

use super::theme::{self, VECTOR_COLORS};
use crate::app::readings::Probed;
use crate::prepare::PreparedScene;
use crate::render::tools::sample::Sample;
use crate::scene::layout::Tile;

const NAME_SIZE: f32 = 12.0;
const NUMBER_SIZE: f32 = 11.0;
const GAP: f32 = 14.0;

struct View<'a> {
    caption: &'a str,
    /// By name. Empty over the background.
    values: Vec<(String, String)>,
}

impl View<'_> {
    fn value(&self, name: &str) -> Option<&str> {
        self.values.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }
}

/// The surface under the pointer, and beside it a row for each view, with its colour and its watched values.
pub fn show(ui: &mut Ui, figure: &PreparedScene, probed: &Probed) {
    let view = |(tile, sample): &(Tile, Option<Sample>)| View {
        caption: figure.captions.views.get(tile.view).map_or("", String::as_str),
        values: sample.as_ref().map(Sample::rows).unwrap_or_default(),
    };
    let views: Vec<_> = probed.samples.iter().map(view).collect();
    let hits = || views.iter().filter(|view| !view.values.is_empty());
    let Some(first) = hits().next() else { return drop(ui.weak("Background")) };
    let mut names: Vec<&str> = Vec::new();
    for (name, _) in views.iter().flat_map(|view| &view.values) {
        if !names.contains(&name.as_str()) {
            names.push(name);
        }
    }
    // What all views agree on is said once, unless it is too little to pay for the room.
    let is_shared = |name: &&str| *name != "color" && hits().all(|view| view.value(name) == first.value(name));
    let is_worth_a_column = names.iter().copied().filter(is_shared).count() > 2;
    let (shared, own): (Vec<&str>, Vec<&str>) =
        names.into_iter().partition(|name| is_worth_a_column && is_shared(name));

    ui.spacing_mut().interact_size = vec2(10.0, 14.0);
    ui.horizontal_top(|ui| {
        Grid::new("shared").spacing([8.0, 1.0]).show(ui, |ui| {
            for row in shared {
                name(ui, row);
                number(ui, first.value(row));
                ui.end_row();
            }
        });
        ui.add_space(GAP);
        let tables = wrap(ui, &views, own);
        ui.vertical(|ui| tables.iter().for_each(|columns| table(ui, &views, columns)));
    });
}

/// The columns of each table. Those that do not fit go on in another table below.
fn wrap<'a>(ui: &Ui, views: &[View], columns: Vec<&'a str>) -> Vec<Vec<&'a str>> {
    let width = |text: &str, font: FontId| ui.painter().layout_no_wrap(text.into(), font, theme::INK).size().x + GAP;
    let heading = |text: &str| width(text, FontId::proportional(NAME_SIZE));
    let captions = views.iter().map(|view| heading(view.caption)).fold(0.0, f32::max);
    let room = ui.clip_rect().right() - ui.cursor().left() - captions;
    let (mut tables, mut used) = (Vec::<Vec<&str>>::new(), f32::INFINITY);
    for column in columns {
        let values = views.iter().filter_map(|view| view.value(column));
        let needed = values.map(|text| width(text, FontId::monospace(NUMBER_SIZE))).fold(heading(column), f32::max);
        used += needed;
        match tables.last_mut().filter(|_| used <= room) {
            Some(table) => table.push(column),
            None => {
                tables.push(vec![column]);
                used = needed;
            }
        }
    }
    tables
}

fn table(ui: &mut Ui, views: &[View], columns: &[&str]) {
    Grid::new(("own", columns[0])).spacing([GAP, 1.0]).show(ui, |ui| {
        [""].iter().chain(columns).for_each(|heading| name(ui, heading));
        ui.end_row();
        for view in views {
            name(ui, view.caption);
            columns.iter().for_each(|column| number(ui, view.value(column)));
            ui.end_row();
        }
    });
}

fn name(ui: &mut Ui, text: &str) {
    let vector = ["N", "L", "V", "H"].iter().position(|own| *own == text);
    let color = vector.map_or(theme::FAINT, |index| VECTOR_COLORS[index]);
    ui.add(Label::new(RichText::new(text).size(NAME_SIZE).color(color)).extend());
}

fn number(ui: &mut Ui, text: Option<&str>) {
    ui.add(Label::new(RichText::new(text.unwrap_or_default()).monospace().size(NUMBER_SIZE)).extend());
}
