//! Reads a scene from TOML.

use std::ops::Range;
use std::path::{Path, PathBuf};

use ahash::AHashMap;
use anyhow::{Context, Result, anyhow, bail, ensure};
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::description::{MOST_VIEWS, Scene};
use super::keys::{self, Kind};
use super::numbers::UnsavedNumbers;
use super::settings::Settings;
use super::sweep::Sweep;
use super::value::Value;
use super::version::{VERSION, defaults_of_version};
use super::view::{Rate, Revision, View};
use crate::diagnostic::{Diagnostic, Place, nearest};
use crate::files::{self, with_line_feeds};

pub(super) const LARGEST_SCENE: usize = 16 << 20;
/// In the scene, and in each view.
const MOST_KEYS: usize = 10_000;
const LONGEST_KEY: usize = 1024;
const MOST_BYTES_OF_KEYS: usize = 256 << 20;
const MOST_SWEEPS: usize = 64;
const MOST_NUMBERS: usize = 1000;
const VIEW_KEYS: [&str; 7] = ["shader", "vertex", "geometry", "per", "label", "revision", "pin"];

impl Scene {
    /// Reads a scene file, whose paths are relative to itself.
    pub fn load(path: &Path) -> Result<Self> {
        let mut scene = Self::from_toml(&read(path)?, &path.display().to_string())?;
        scene.map_paths(&|inner, _| files::tidy(&files::folder(path).join(portable(inner))));
        scene.folder = Some(files::folder(path).to_owned());
        Ok(scene)
    }

    /// Whether the scene file holds a comment, which [`Self::save`] would lose.
    pub fn has_comments(path: &Path) -> Result<bool> {
        Ok(toml_parser::Source::new(&read(path)?).lex().any(|token| token.kind() == TokenKind::Comment))
    }

    /// Where a scene file first sets each key, for the whole scene or for a view.
    pub fn places_of_keys(path: &Path) -> Option<AHashMap<String, Place>> {
        let (text, name) = (with_line_feeds(&read(path).ok()?).into_owned(), path.display().to_string());
        let (root, reader) = (DeTable::parse(&text).ok()?.into_inner(), Reader::new(&text, &name));
        let views = root.get("view").and_then(|views| views.get_ref().as_array()).into_iter().flatten();
        let mut places = AHashMap::new();
        for table in [&root].into_iter().chain(views.filter_map(|view| view.get_ref().as_table())) {
            for (key, span, _) in reader.flatten(table).ok()? {
                places.entry(key).or_insert_with(|| reader.place(span));
            }
        }
        Some(places)
    }

    /// `name` is what messages call the text.
    pub fn from_toml(text: &str, name: &str) -> Result<Self> {
        let text = with_line_feeds(text);
        let reader = Reader::new(&text, name);
        let root = DeTable::parse(&text).map_err(|error| {
            let mut diagnostic = Diagnostic::error(error.message());
            if error.message().contains("escape") || error.message().contains("unicode") {
                diagnostic = diagnostic.help("write a path with / between its folders, or in 'single quotes'");
            }
            reader.at(error.span().unwrap_or_default(), diagnostic.into())
        })?;
        reader.scene(root.get_ref())
    }
}

fn read(path: &Path) -> Result<String> {
    files::open(path, LARGEST_SCENE as u64)
        .and_then(files::text)
        .with_context(|| format!("cannot read {}", path.display()))
}

/// Scenes travel between systems, so both slashes part folders.
pub(super) fn portable(path: &Path) -> PathBuf {
    path.to_string_lossy().replace('\\', "/").into()
}

type Entry<'a> = (String, Range<usize>, &'a DeValue<'a>);

struct Reader<'a> {
    text: &'a str,
    name: &'a str,
    /// Where each line ends.
    ends: Vec<usize>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, name: &'a str) -> Self {
        Self { text, name, ends: memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]).collect() }
    }

    /// The leaves of a table, under their dotted keys. Tables that hold no settings stay whole.
    fn flatten<'t>(&self, table: &'t DeTable) -> Result<Vec<Entry<'t>>> {
        let mut entries = Vec::new();
        self.add_leaves(table, "", &mut entries).map(|()| entries)
    }

    fn add_leaves<'t>(&self, table: &'t DeTable, prefix: &str, entries: &mut Vec<Entry<'t>>) -> Result<()> {
        for (key, value) in table {
            let name = format!("{prefix}{}", key.get_ref());
            ensure!(
                name.len() <= LONGEST_KEY,
                self.at(key.span(), anyhow!("this key is longer than the limit of {LONGEST_KEY} bytes"))
            );
            ensure!(
                entries.len() < MOST_KEYS,
                self.at(key.span(), anyhow!("there are more keys than the limit of {MOST_KEYS}"))
            );
            match value.get_ref() {
                DeValue::Table(inner) if !["view", "sweep", "animation"].contains(&&*name) => {
                    self.add_leaves(inner, &format!("{name}."), entries)?;
                }
                leaf => entries.push((name, key.span(), leaf)),
            }
        }
        Ok(())
    }

    fn place(&self, span: Range<usize>) -> Place {
        let index = self.ends.partition_point(|&end| end < span.start).min(self.ends.len() - 1);
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before] + 1);
        let place = Place::new(self.name, index + 1, &self.text[start..self.ends[index]]);
        place.at(self.text.get(span).unwrap_or_default())
    }

    fn at(&self, span: Range<usize>, error: anyhow::Error) -> anyhow::Error {
        Diagnostic::from(error).at(self.place(span)).into()
    }

    fn scene(&self, root: &DeTable) -> Result<Scene> {
        // The version comes first: a newer file may hold keys that would otherwise be called unknown.
        let version =
            root.get("version").with_context(|| format!("{} has no `version = {VERSION}` line", self.name))?;
        let defaults = spell(version.get_ref()).and_then(|text| defaults_of_version(&text));
        let mut scene =
            Scene { settings: defaults.map_err(|error| self.at(version.span(), error))?, ..Scene::default() };
        for (key, span, value) in self.flatten(root)? {
            match key.as_str() {
                "version" => {}
                "view" => scene.views = self.each(&key, span, value, MOST_VIEWS, Self::view)?,
                "sweep" => scene.sweeps = self.each(&key, span, value, MOST_SWEEPS, Self::sweep)?,
                "number" => {
                    let numbers = self.each(&key, span, value, MOST_NUMBERS, Self::number)?;
                    numbers.iter().for_each(|[file, at, text]| scene.numbers.set(Path::new(file), at, text));
                }
                "animation" => match value.as_table() {
                    Some(table) => scene.animation = Some(self.sweep(span, table)?),
                    None => return Err(self.at(span, anyhow!("start the animation with `[animation]`"))),
                },
                _ => read_setting(&mut scene.settings, &key, value).map_err(|error| self.at(span, error))?,
            }
        }
        check_size(&scene)?;
        match scene.named_files().iter().find(|path| files::is_remote(path.as_os_str().as_encoded_bytes())) {
            Some(remote) => {
                let error = Diagnostic::error(format!(
                    "{} names {}, which is on another computer",
                    self.name,
                    remote.display()
                ));
                bail!(error.help("a scene reaches no network: write a relative path, or mount the share"))
            }
            None => Ok(scene),
        }
    }

    fn each<T>(
        &self,
        key: &str,
        span: Range<usize>,
        value: &DeValue,
        most: usize,
        read: fn(&Self, Range<usize>, &DeTable) -> Result<T>,
    ) -> Result<Vec<T>> {
        let wrong = || self.at(span.clone(), anyhow!("start each {key} with `[[{key}]]`"));
        let one = |item: &Spanned<DeValue>| read(self, item.span(), item.get_ref().as_table().ok_or_else(wrong)?);
        let items = value.as_array().ok_or_else(wrong)?;
        let count = items.len();
        ensure!(count <= most, self.at(span.clone(), anyhow!("the scene has {count} {key}s, and the limit is {most}")));
        items.iter().map(one).collect()
    }

    fn view(&self, span: Range<usize>, table: &DeTable) -> Result<View> {
        let mut view = View::new("");
        for (key, span, value) in self.flatten(table)? {
            read_view_key(&mut view, &key, value).map_err(|error| self.at(span, error))?;
        }
        ensure!(view.shader != Path::new(""), self.at(span, anyhow!("this view names no `shader`")));
        Ok(view)
    }

    fn number(&self, span: Range<usize>, table: &DeTable) -> Result<[String; 3]> {
        let text = |key| table.get(key).and_then(|value| value.get_ref().as_str());
        match (text("file"), text("at"), text("value"), table.len()) {
            (Some(file), Some(at), Some(value), 3) if UnsavedNumbers::is_number(value) => {
                Ok([file, at, value].map(str::to_owned))
            }
            _ => {
                Err(self.at(span, anyhow!("a number has `file`, `at` and a `value` such as \"0.5\", and nothing else")))
            }
        }
    }

    fn sweep(&self, span: Range<usize>, table: &DeTable) -> Result<Sweep> {
        let (Some(key), Some(values), 2) = (table.get("key"), table.get("values"), table.len()) else {
            return Err(self.at(span, anyhow!("a sweep has `key` and `values`, and nothing else")));
        };
        let read = || match values.get_ref() {
            DeValue::String(text) => Sweep::parse(&spell(key.get_ref())?, text),
            other => Sweep::new(&spell(key.get_ref())?, &spell_each(other)?),
        };
        read().map_err(|error| self.at(values.span(), error))
    }
}

/// Each view gets its own copy of the keys, so a small file could ask for much memory.
fn check_size(scene: &Scene) -> Result<()> {
    const BYTES_A_KEY: usize = 100;
    let size = |settings: &Settings| -> usize {
        settings.iter().map(|(key, value)| BYTES_A_KEY + key.len() + value.to_string().len()).sum()
    };
    let own =
        |view: &View| size(&view.settings) + view.shader.as_os_str().len() + view.label.as_ref().map_or(0, String::len);
    let swept: usize = scene.sweeps.iter().filter_map(|sweep| sweep.settings().map(|step| size(&step)).max()).sum();
    let each = size(&scene.settings) + scene.views.iter().map(own).max().unwrap_or(0) + swept;
    let count = scene.view_count().min(MOST_VIEWS);
    ensure!(
        each.saturating_mul(count) <= MOST_BYTES_OF_KEYS,
        "the keys of the scene's {count} views take more than the limit of {} MiB",
        MOST_BYTES_OF_KEYS >> 20
    );
    Ok(())
}

/// A TOML value as `--set` would be given it, so that one parser serves both.
fn spell(value: &DeValue) -> Result<String> {
    Ok(match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())?.to_string(),
        DeValue::Float(number) => number.as_str().to_owned(),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Array(_) => spell_each(value)?.join(","),
        other => bail!("a {} is no use here", other.type_str()),
    })
}

fn spell_each(value: &DeValue) -> Result<Vec<String>> {
    match value.as_array() {
        Some(items) => items.iter().map(|item| spell(item.get_ref())).collect(),
        None => Ok(vec![spell(value)?]),
    }
}

fn read_setting(settings: &mut Settings, key: &str, value: &DeValue) -> Result<()> {
    match (keys::kind(key)?, value) {
        (Kind::Folders, _) => settings.set(key, Value::Paths(spell_each(value)?.into_iter().map(Into::into).collect())),
        (Kind::Text, DeValue::Boolean(false)) => {}
        (Kind::Text, DeValue::Boolean(true)) => settings.parse(key, "1")?,
        _ => settings.parse(key, &spell(value)?)?,
    }
    Ok(())
}

fn read_view_key(view: &mut View, key: &str, value: &DeValue) -> Result<()> {
    match key {
        "shader" => view.shader = spell(value)?.into(),
        "vertex" => view.vertex = Some(spell(value)?.into()),
        "geometry" => view.geometry = Some(spell(value)?.into()),
        "per" => view.per = Rate::parse(&spell(value)?)?,
        "label" => view.label = Some(spell(value)?),
        "revision" => view.revision = Revision::Git(spell(value)?),
        "pin" => {
            let hash = spell(value)?;
            ensure!(
                hash.bytes().all(|byte| byte.is_ascii_hexdigit()),
                "`pin` is a hash that the window wrote, not `{hash}`"
            );
            view.revision = Revision::Pin(hash);
        }
        _ if keys::is_shared(key) => bail!("`{key}` belongs to the whole picture: move it above the first [[view]]"),
        _ => match nearest(key, VIEW_KEYS).filter(|_| keys::kind(key).is_err() && !key.contains('.')) {
            Some(near) => {
                bail!(Diagnostic::error(format!("unknown key `{key}`")).help(format!("did you mean `{near}`?")))
            }
            None => read_setting(&mut view.settings, key, value)?,
        },
    }
    Ok(())
}
