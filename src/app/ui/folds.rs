//! Rows whose names are paths, such as `lights[1].color`, folded by struct and by element.

use egui::{CollapsingHeader, RichText, Ui};

use super::theme;

/// A fold with more rows than this starts closed.
const MOST_OPEN: usize = 6;

pub struct Item<'a, T> {
    pub name: &'a str,
    /// It lights up each fold that holds it.
    pub is_changed: bool,
    pub value: T,
}

/// `row` is given the last part of each name.
pub fn show<T>(ui: &mut Ui, items: &[Item<T>], row: &mut dyn FnMut(&mut Ui, &str, &T)) {
    level(ui, items.iter().collect(), 0, row);
}

/// The names agree in their first `start` bytes.
fn level<T>(ui: &mut Ui, items: Vec<&Item<T>>, start: usize, row: &mut dyn FnMut(&mut Ui, &str, &T)) {
    let (mut folds, mut places) = (Vec::<(&str, Vec<_>)>::new(), ahash::AHashMap::new());
    for item in items {
        let next = item.name.match_indices(['.', '[']).map(|(at, _)| at).find(|&at| at > start);
        let head = &item.name[..next.unwrap_or(item.name.len())];
        let place = next.map_or(folds.len(), |_| *places.entry(head).or_insert(folds.len()));
        if place == folds.len() {
            folds.push((head, Vec::new()));
        }
        folds[place].1.push(item);
    }
    // Drivers list elements in any order.
    folds.sort_by_key(|(head, _)| head[start..].trim_matches(['[', ']']).parse::<usize>().ok());
    for (head, items) in folds {
        let name = head[start..].trim_start_matches('.');
        if items[0].name == head {
            row(ui, name, &items[0].value);
            continue;
        }
        let color = if items.iter().any(|item| item.is_changed) { theme::INK } else { theme::FAINT };
        let header = CollapsingHeader::new(RichText::new(name).color(color)).id_salt(head);
        ui.scope(|ui| {
            ui.spacing_mut().indent = 12.0;
            // Of an array's elements, only the first starts open.
            let is_open = items.len() <= MOST_OPEN && !name.starts_with('[') || name == "[0]";
            header.default_open(is_open).show(ui, |ui| level(ui, items, head.len(), row));
        });
    }
}
