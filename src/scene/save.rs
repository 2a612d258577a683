//! Writes a scene as TOML.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use toml::Table;

use super::description::Scene;
use super::file::portable;
use super::keys;
use super::settings::Settings;
use super::sweep::Sweep;
use super::value::Value;
use super::version::VERSION;
use super::view::{Revision, View};
use crate::files::{self, Draft};

impl Scene {
    pub fn save(&self, path: &Path) -> Result<()> {
        Draft::write(path, |out| self.write_in(files::folder(path), out))?.replace()
    }

    /// Saves it in the working folder, under a name that is not taken.
    pub fn save_unnamed(&self) -> Result<PathBuf> {
        files::create_numbered("ndotl", "toml", |out| self.write_in(Path::new("."), out))
    }

    fn write_in(&self, folder: &Path, out: &mut dyn Write) -> Result<()> {
        let mut scene = self.clone();
        scene.map_paths(&|inner, _| files::relative(inner, folder));
        Ok(out.write_all(scene.to_toml().as_bytes())?)
    }

    pub fn to_toml(&self) -> String {
        self.to_toml_with(&self.spelled_out())
    }

    /// `settings` are written in place of the scene's own.
    pub fn to_toml_with(&self, settings: &Settings) -> String {
        let mut root = Table::from_iter([("version".to_owned(), VERSION.into())]);
        write_settings(&mut root, settings);
        root.insert("view".into(), self.views.iter().map(write_view).collect::<Vec<_>>().into());
        if !self.sweeps.is_empty() {
            root.insert("sweep".into(), self.sweeps.iter().map(write_sweep).collect::<Vec<_>>().into());
        }
        root.extend(self.animation.iter().map(|animation| ("animation".to_owned(), write_sweep(animation).into())));
        if !self.numbers.is_empty() {
            root.insert("number".into(), self.numbers.iter().map(write_number).collect::<Vec<_>>().into());
        }
        root.to_string()
    }
}

fn write_path(path: &Path) -> toml::Value {
    let text = portable(path).display().to_string();
    if text.is_empty() { ".".into() } else { text.into() }
}

fn write_value(key: &str, value: &Value) -> toml::Value {
    let number = |&x: &f64| if x.fract() == 0.0 && x.abs() < 1e15 { toml::Value::Integer(x as i64) } else { x.into() };
    match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Numbers(numbers) if numbers.len() == 1 => number(&numbers[0]),
        Value::Numbers(numbers) => {
            value.as_hex().map_or(numbers.iter().map(number).collect::<Vec<_>>().into(), Into::into)
        }
        Value::Text(text) if key == keys::AA => text.parse().map_or(text.as_str().into(), toml::Value::Integer),
        Value::Text(text) => text.as_str().into(),
        Value::Paths(paths) if key == keys::INCLUDE => {
            paths.iter().map(|path| write_path(path)).collect::<Vec<_>>().into()
        }
        Value::Paths(paths) => write_path(&paths[0]),
    }
}

fn write_settings(root: &mut Table, settings: &Settings) {
    for (key, value) in settings.iter() {
        let (table, name) = match key.split_once('.') {
            Some((table, name)) => (root.entry(table).or_insert(Table::new().into()).as_table_mut(), name),
            None => (Some(&mut *root), key),
        };
        table.expect("no key is also a table's name").insert(name.into(), write_value(key, value));
    }
}

fn write_view(view: &View) -> Table {
    let entries = [
        ("shader", Some(write_path(&view.shader))),
        ("vertex", view.vertex.as_deref().map(write_path)),
        ("geometry", view.geometry.as_deref().map(write_path)),
        ("per", Some(view.per.name().into())),
        ("label", view.label.clone().map(Into::into)),
        ("revision", if let Revision::Git(name) = &view.revision { Some(name.as_str().into()) } else { None }),
        ("pin", if let Revision::Pin(hash) = &view.revision { Some(hash.as_str().into()) } else { None }),
    ];
    let mut table = entries.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect();
    write_settings(&mut table, &view.settings);
    table
}

fn write_number((file, at, text): (&Path, &str, &str)) -> Table {
    let entries = [("file", write_path(file)), ("at", at.into()), ("value", text.into())];
    entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

fn write_sweep(sweep: &Sweep) -> Table {
    let values: Vec<_> = sweep.values.iter().map(|value| write_value(&sweep.key, value)).collect();
    Table::from_iter([("key".to_owned(), sweep.key.as_str().into()), ("values".to_owned(), values.into())])
}
