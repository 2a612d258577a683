//! Words that say what differs between views.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ahash::{AHashMap, AHashSet};

use super::description::Scene;
use super::inputs::Input;
use super::keys;
use super::sweep::Sweep;
use super::value::{Value, is_name};
use super::view::{Revision, View};
use crate::diagnostic::{one_line, printable};
use crate::files;

const SEPARATOR: &str = "  ·  ";

/// What to write beside the views of [`Scene::expand`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Captions {
    /// One for each view.
    pub views: Vec<String>,
    /// Row and column headings, where the views make a table.
    pub table: Option<(Vec<String>, Vec<String>)>,
    /// How many views in a row show one shader at several rates, where all shaders are shown alike.
    pub rates: usize,
    /// What all the views of a table share.
    pub corner: String,
}

/// A library model's name as it is written in prose, or a file's name.
pub fn title(shader: &Path) -> String {
    let name = one_line(shader.file_name().unwrap_or_default().display());
    if !is_name(shader) {
        return name;
    }
    if let Some(acronym) = ["UVs", "PBR"].into_iter().find(|own| own.to_lowercase() == name) {
        return acronym.into();
    }
    let capital = |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect();
    name.split('-').map(capital).collect::<Vec<String>>().join("-")
}

impl Scene {
    pub fn captions(&self) -> Captions {
        let names = self.view_names();
        let Some((last, others)) = self.sweeps.split_last() else {
            return Captions { views: names, rates: self.rates_each(), ..Captions::default() };
        };
        let cross = |rows: Vec<String>, sweep: &Sweep| -> Vec<String> {
            let headings = headings(sweep, self.folder.as_deref());
            rows.iter()
                .flat_map(|row| headings.iter().map(move |heading| join([row.clone(), heading.clone()])))
                .collect()
        };
        let is_alone = names.len() == 1;
        let rows = others.iter().fold(if is_alone { vec![String::new()] } else { names }, cross);
        let one_shader = self.views.iter().all(|view| view.shader == self.views[0].shader);
        Captions {
            views: cross(rows.clone(), last),
            table: (rows.len() > 1).then(|| (rows, headings(last, self.folder.as_deref()))),
            rates: 1,
            corner: self.views.first().filter(|_| one_shader).map(|view| title(&view.shader)).unwrap_or_default(),
        }
    }

    fn rates_each(&self) -> usize {
        let run = self.views.iter().take_while(|view| view.is_twin_of(&self.views[0])).count().max(1);
        let is_alike = |chunk: &[View]| {
            chunk.len() == run
                && chunk
                    .iter()
                    .zip(&self.views)
                    .all(|(view, first)| view.per == first.per && view.is_twin_of(&chunk[0]))
        };
        if self.views.chunks(run).all(is_alike) { run } else { 1 }
    }

    fn view_names(&self) -> Vec<String> {
        let views = &self.views;
        let differs = |part: &dyn Fn(&View) -> String| views.iter().any(|view| part(view) != part(&views[0]));
        let own = |view: &View, key: &str| match view.settings.is_set(key) {
            true => view.settings.get(key).map(|value| assignment(key, value)),
            false if view.is_pinned() && key.starts_with(keys::PARAMS) => None,
            false => self.settings.get(key).map(|value| assignment(key, value)),
        };
        let beside_pin = views.iter().any(View::is_pinned).then_some(&self.settings);
        let holders = views.iter().map(|view| &view.settings).chain(beside_pin);
        let overridden: BTreeSet<_> = holders.flat_map(|settings| settings.iter().map(|(key, _)| key)).collect();
        let keys: Vec<_> =
            overridden.into_iter().filter(|key| differs(&|view| own(view, key).unwrap_or_default())).collect();
        let shaders = distinct(views.iter().map(|view| view.shader.as_path()), self.folder.as_deref());
        let shader = |view: &View| shaders[view.shader.as_path()].clone();
        let vertex =
            |view: &View| Vec::from_iter(view.vertex.iter().chain(&view.geometry).map(|own| title(own))).join(" ");
        let rate = |view: &View| match Input::looks_plain(&view.shader) {
            true => String::new(),
            false => format!("per {}", view.per.name()),
        };
        let revision = |view: &View| match &view.revision {
            Revision::Disk => "now".to_owned(),
            Revision::Git(name) if name.len() >= 40 => format!("at {}", name.chars().take(8).collect::<String>()),
            Revision::Git(name) => format!("at {name}"),
            Revision::Save(index) => format!("save {}", index + 1),
            Revision::Pin(_) => "pinned".to_owned(),
        };
        let needs_vertex =
            views.iter().any(|a| views.iter().any(|b| a.shader == b.shader && !a.stage_files().eq(b.stage_files())));
        // A table's corner names a shader that all its rows share.
        let needs_shader = self.sweeps.is_empty() || shaders.len() > 1;
        let (rates_differ, revisions_differ) = (differs(&|view| view.per.name().into()), differs(&revision));
        let name = |view: &View| {
            let parts = [
                needs_shader.then(|| shader(view)),
                needs_vertex.then(|| vertex(view)),
                revisions_differ.then(|| revision(view)),
                rates_differ.then(|| rate(view)),
            ];
            let name = join(parts.into_iter().chain(keys.iter().map(|key| own(view, key))).flatten());
            if name.is_empty() { shader(view) } else { name }
        };
        let has_twin = |view: &View| views.iter().any(|other| other.per != view.per && other.is_twin_of(view));
        let own_label =
            |view: &View, label: &String| join([label.clone()].into_iter().chain(has_twin(view).then(|| rate(view))));
        views
            .iter()
            .map(|view| view.label.as_ref().map_or_else(|| name(view), |label| own_label(view, label)))
            .collect()
    }
}

/// The title of each path. Files of one name get the folders that tell them apart, or else a number.
///
/// A label is part of the picture, so it names only folders inside the working folder or the scene's own.
fn distinct<'a>(paths: impl Iterator<Item = &'a Path>, home: Option<&Path>) -> AHashMap<&'a Path, String> {
    let (mut known, mut by_name) = (AHashSet::new(), AHashMap::<_, Vec<_>>::new());
    paths.filter(|path| known.insert(*path)).for_each(|path| by_name.entry(path.file_name()).or_default().push(path));
    let names = |namesakes: Vec<&'a Path>| {
        if let [only] = namesakes[..] {
            return vec![(only, title(only))];
        }
        let within = |folder: &Path| namesakes.iter().map(|path| files::inside(path, folder)).collect::<Vec<_>>();
        let at_home = home.map(within).filter(|paths| paths.iter().all(Option::is_some));
        let shown = at_home.unwrap_or_else(|| within(Path::new(".")));
        let shown: Vec<PathBuf> = shown
            .into_iter()
            .zip(&namesakes)
            .map(|(shown, path)| shown.unwrap_or_else(|| title(path).into()))
            .collect();
        // Folders that all share would make the label depend on where ndotl was started.
        let shared = |path: &PathBuf| {
            path.iter().zip(&shown[0]).take_while(|(a, b)| a == b).count().min(path.iter().count().saturating_sub(1))
        };
        let common = shown.iter().map(shared).min().unwrap_or(0);
        let name = |(index, own): (usize, &PathBuf)| {
            let steps: Vec<_> = own.iter().skip(common).map(|step| one_line(step.display())).collect();
            let others = shown.iter().enumerate().filter(|(other, _)| *other != index);
            let alike =
                others.map(|(_, other)| own.iter().rev().zip(other.iter().rev()).take_while(|(a, b)| a == b).count());
            let name = steps[steps.len().saturating_sub(alike.max().unwrap_or(0) + 1)..].join("/");
            let is_alone = shown.iter().filter(|other| *other == own).count() == 1;
            (namesakes[index], if is_alone { name } else { format!("{name} ({})", index + 1) })
        };
        shown.iter().enumerate().map(name).collect()
    };
    by_name.into_values().flat_map(names).collect()
}

fn headings(sweep: &Sweep, home: Option<&Path>) -> Vec<String> {
    let names = distinct(sweep.values.iter().flat_map(Value::paths).map(AsRef::as_ref), home);
    let heading = |value: &Value| match value.paths() {
        [path] => names[path.as_path()].clone(),
        _ => assignment(&sweep.key, value),
    };
    sweep.values.iter().map(heading).collect()
}

fn assignment(key: &str, value: &Value) -> String {
    let name = key.strip_prefix(keys::PARAMS).unwrap_or(key);
    match value {
        Value::Paths(paths) => {
            format!("{name} = {}", paths.iter().map(|path| title(path)).collect::<Vec<_>>().join(", "))
        }
        Value::Numbers(numbers) if value.as_hex().is_none() => {
            format!("{name} = {}", Value::rounded(numbers.iter().copied()).to_string().replace(',', ", "))
        }
        _ => format!("{name} = {value}"),
    }
}

fn join(parts: impl IntoIterator<Item = String>) -> String {
    printable(&parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(SEPARATOR))
}
