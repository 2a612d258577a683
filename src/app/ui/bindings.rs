//! What feeds each input of the shaders and why, with a menu that changes it.

use egui::{RichText, Ui};

use super::controls;
use super::folds::{self, Item};
use crate::app::state::State;
use crate::prepare::PreparedScene;
use crate::render::InputRow;
use crate::scene::{Value, keys};
use crate::shader::interface::bindings::Feed;
use crate::shader::interface::feed_names;

pub fn has_rows(figure: &PreparedScene) -> bool {
    figure
        .views
        .iter()
        .filter_map(|slot| slot.prepared.as_ref())
        .any(|prepared| prepared.effect().bindings.iter().next().is_some())
}

/// Views share a row for each name, as they share its key.
pub fn rows(figure: Option<&PreparedScene>) -> Vec<InputRow> {
    let views = figure.iter().flat_map(|figure| &figure.views).filter_map(|slot| slot.prepared.as_ref());
    let mut names = ahash::AHashSet::new();
    views.flat_map(|prepared| prepared.input_rows()).filter(|row| names.insert(row.name.clone())).collect()
}

fn options(row: &InputRow) -> Vec<String> {
    let fits = |feed| {
        row.kind.map_or(matches!(feed, Feed::Attribute(_) | Feed::Parameter), |kind| feed_names::fits(feed, kind))
    };
    feed_names::menu().into_iter().filter(|&feed| fits(feed)).map(feed_names::name).collect()
}

pub fn show(ui: &mut Ui, state: &mut State, rows: &[InputRow]) {
    let is_set = |row: &InputRow| state.live.scene.settings.is_set(&format!("{}{}", keys::BIND, row.name));
    let items = Vec::from_iter(rows.iter().map(|row| Item { name: &row.name, is_changed: is_set(row), value: row }));
    folds::show(ui, &items, &mut |ui, name, row| {
        let (key, mut picked) = (format!("{}{}", keys::BIND, row.name), None);
        let settings = &mut state.live.scene.settings;
        let resets = controls::row(ui, name, &key, settings.is_set(&key), |ui| {
            picked = controls::pick(ui, &row.feed, || options(row));
        });
        if row.is_guess {
            let detail =
                if row.detail.is_empty() || row.feed == "none" { String::new() } else { format!(" ({})", row.detail) };
            ui.label(RichText::new(format!("{}{detail}", row.reason)).small().weak());
        }
        if resets {
            settings.remove(&key);
        } else if let Some(name) = picked {
            // A value that was set while it was a parameter would now be refused.
            settings.remove(&format!("{}{}", keys::PARAMS, row.name));
            settings.set(&key, Value::Text(name));
        }
    });
}
