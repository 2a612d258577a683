//! The scene as the arguments of a command.

use std::path::Path;

use super::description::Scene;
use super::keys::{self, Kind};
use super::settings::Settings;
use super::sweep::Sweep;
use super::value::Value;
use super::view::{Revision, View};

impl Scene {
    /// Arguments that make this scene again, or `None` if only a scene file can say it.
    pub fn to_arguments(&self) -> Option<Vec<String>> {
        let mut shaders = self.views.clone();
        let mut arguments = Vec::new();
        if let Revision::Git(revision) = &self.views.first()?.revision {
            arguments.push(format!("--against={revision}"));
            shaders.retain(|view| view.revision == Revision::Disk);
        }
        let first = shaders.first()?.clone();
        let rates: Vec<_> = shaders.iter().take_while(|view| view.is_twin_of(&first)).map(|view| view.per).collect();
        shaders.dedup_by(|next, first| next.per != first.per && next.is_twin_of(first));
        let inputs: Vec<_> = shaders.iter().flat_map(|view| view.stage_files()).cloned().collect();

        // The surest test of what a command can say is to read it back.
        let mut again = Self::default();
        again.add_inputs(&inputs, &Settings::default()).ok()?;
        again.set_rates(&rates);
        if let Revision::Git(revision) = &self.views[0].revision {
            again.add_past(Revision::Git(revision.clone()));
        }
        if again.views != self.views || !self.numbers.is_empty() {
            return None;
        }

        arguments.splice(0..0, inputs.iter().map(|path| word(path)));
        arguments.extend(["--per".into(), rates.iter().map(|rate| rate.name()).collect::<Vec<_>>().join(",")]);
        for (key, value) in self.settings.iter().filter(|(key, _)| !key.starts_with("test.")) {
            arguments.extend(setting(key, value));
        }
        let sweeps = self.sweeps.iter().map(|sweep| ("--sweep", sweep));
        for (option, sweep) in sweeps.chain(self.animation.iter().map(|animation| ("--animate", animation))) {
            arguments.extend([option.into(), format!("{}={}", short(&sweep.key), spell(sweep)?)]);
        }
        Some(arguments)
    }

    /// Puts the first shader at another revision in front of the views.
    pub fn add_past(&mut self, revision: Revision) {
        let first = self.views.iter().find(|view| view.revision == Revision::Disk);
        let past = first.map(|first| self.past_of(first, &revision)).unwrap_or_default();
        self.views.splice(0..0, past);
    }

    /// The view at another revision, at each rate that it is shown at.
    pub fn past_of(&self, view: &View, revision: &Revision) -> Vec<View> {
        let rates = self.views.iter().filter(|own| own.is_twin_of(view));
        rates.map(|own| View { revision: revision.clone(), label: None, ..own.clone() }).collect()
    }
}

/// A path that cannot be taken for an option.
fn word(path: &Path) -> String {
    let text = path.display().to_string();
    if text.starts_with('-') || text.is_empty() { format!("./{text}") } else { text }
}

/// A parameter by its bare name, unless that would mean something else.
fn short(key: &str) -> &str {
    key.strip_prefix(keys::PARAMS).filter(|name| keys::qualify(name) == key).unwrap_or(key)
}

fn setting(key: &str, value: &Value) -> Vec<String> {
    match key {
        keys::INCLUDE => value.paths().iter().flat_map(|folder| ["-I".into(), word(folder)]).collect(),
        keys::SIZE => vec!["--size".into(), value.to_string().replace(',', "x")],
        _ => vec!["--set".into(), format!("{}={value}", short(key))],
    }
}

fn spell(sweep: &Sweep) -> Option<String> {
    let values: Vec<_> = sweep.values.iter().map(Value::to_string).collect();
    let are_paths = matches!(keys::kind(&sweep.key), Ok(Kind::Path | Kind::Folders));
    let spellings = [values.join(","), values.join("/") + if values.len() == 1 && !are_paths { "/" } else { "" }];
    spellings.into_iter().find(|text| Sweep::parse(&sweep.key, text).is_ok_and(|again| again == *sweep))
}
