//! A set of keys with their values. What is not set reads as its default.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use glam::DVec3;

use super::keys::{self, Kind, MOST_LIGHTS};
use super::value::{Value, is_name};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings(BTreeMap<String, Value>);

/// Reads `text` as a value of `key`.
pub(super) fn parse(key: &str, text: &str) -> Result<Value> {
    let name = key.strip_prefix(keys::PARAMS).unwrap_or(key);
    let kind = keys::kind(key)?;
    match kind.parse(name, text) {
        // A misspelt key was taken for a parameter: its name is the likelier slip.
        Err(_) if kind == Kind::Parameter && name.contains('.') => bail!(keys::unknown(name, &[])),
        Err(_) if name == "per" => bail!("rates are chosen with `--per`, which takes a list: --per vertex,fragment"),
        value => value,
    }
}

/// Rewrites each path in a value of `key`. `map` is told whether it is a folder's.
pub(super) fn map_paths(key: &str, value: &mut Value, map: &dyn Fn(&Path, bool) -> PathBuf) {
    if let Value::Paths(paths) = value {
        for path in
            paths.iter_mut().filter(|path| !([keys::MESH_SOURCE, keys::ENVIRONMENT].contains(&key) && is_name(path)))
        {
            *path = map(path, [keys::INCLUDE, keys::LIBRARY].contains(&key));
        }
    }
}

impl Settings {
    pub fn one(key: &str, value: Value) -> Self {
        Self([(key.to_owned(), value)].into())
    }

    /// Sets `key` from text, as the user spells it.
    pub fn parse(&mut self, key: &str, text: &str) -> Result<()> {
        self.set(key, parse(key, text)?);
        Ok(())
    }

    /// Sets a value that is known to suit the key.
    pub fn set(&mut self, key: &str, value: Value) {
        self.0.insert(key.to_owned(), value);
    }

    pub fn set_path(&mut self, key: &str, path: &Path) {
        self.set(key, Value::Paths(vec![path.to_owned()]));
    }

    pub fn remove(&mut self, key: &str) -> Option<Value> {
        self.0.remove(key)
    }

    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.0.retain(|key, _| keep(key));
    }

    pub fn is_set(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.get(key).or_else(|| keys::default(key))
    }

    /// The keys that are set, in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value))
    }

    /// The keys under a prefix such as [`keys::PARAMS`], without it.
    pub fn table<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a Value)> {
        self.iter().filter_map(move |(key, value)| Some((key.strip_prefix(prefix)?, value)))
    }

    pub fn numbers(&self, key: &str) -> &[f64] {
        self.get(key).map_or(&[], Value::numbers)
    }

    /// 0 for a key that is unset and has no default.
    pub fn number(&self, key: &str) -> f64 {
        self.numbers(key).first().copied().unwrap_or(0.0)
    }

    pub fn flag(&self, key: &str) -> bool {
        self.number(key) != 0.0
    }

    pub fn vector(&self, key: &str) -> Option<DVec3> {
        self.numbers(key).try_into().ok().map(DVec3::from_array)
    }

    pub fn text(&self, key: &str) -> &str {
        if let Some(Value::Text(text)) = self.get(key) { text } else { "" }
    }

    pub fn paths(&self, key: &str) -> &[PathBuf] {
        self.get(key).map_or(&[], Value::paths)
    }

    pub fn path(&self, key: &str) -> Option<&Path> {
        self.paths(key).first().map(PathBuf::as_path)
    }

    /// Lays `top` over these. A light that gets only a direction there becomes directional.
    pub fn overlay(&mut self, top: &Self) {
        for (key, _) in top.iter() {
            if let Some(light) = key.strip_suffix(".direction").filter(|_| keys::find(key).is_some()) {
                self.0.remove(&format!("{light}.position"));
            }
        }
        self.0.extend(top.0.clone());
    }

    pub(super) fn merge(&mut self, old: &Self, new: &Self) {
        self.0.retain(|key, _| new.is_set(key) || !old.is_set(key));
        self.0.extend(new.0.clone().into_iter().filter(|(key, value)| old.0.get(key) != Some(value)));
    }

    /// The indices of the lights in use: the first, and each that has a key set.
    pub fn lights_in_use(&self) -> Vec<usize> {
        let is_used = |&light: &usize| light == 0 || self.table(&keys::of_light(light, "light.")).next().is_some();
        (0..MOST_LIGHTS).filter(is_used).collect()
    }

    /// Sets each key that has a default, so that a stored scene does not depend on a release's defaults.
    pub fn spell_out(&mut self) {
        for light in self.lights_in_use() {
            for key in keys::ALL.iter().map(|key| keys::of_light(light, key.name)) {
                if let Some(default) = keys::default(&key) {
                    self.0.entry(key).or_insert_with(|| default.clone());
                }
            }
        }
    }

    pub(super) fn map_paths(&mut self, map: &dyn Fn(&Path, bool) -> PathBuf) {
        self.0.iter_mut().for_each(|(key, value)| map_paths(key, value, map));
    }
}
