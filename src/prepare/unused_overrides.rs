//! Finds the parameters, textures and samplers that a scene sets and that no shader takes.

use std::collections::{BTreeMap, BTreeSet};

use super::prepared::ViewSlot;
use crate::diagnostic::{Diagnostic, nearest};
use crate::mesh::Channel;
use crate::render::PreparedView;
use crate::scene::{Scene, Settings, Value, keys, title};
use crate::shader::Effect;
use crate::shader::interface::parameters::{Parameter, Type};
use crate::shader::interface::samplers;

/// Seeking the nearest name costs time for each name there is, so only this many unknown ones get a suggestion.
const MOST_SUGGESTIONS: usize = 20;

/// What a group of views can be given.
#[derive(Default)]
struct Takers<'a> {
    effects: Vec<&'a Effect>,
    /// By name, one of each type.
    parameters: BTreeMap<&'a str, Vec<&'a Parameter>>,
    fed: BTreeSet<&'a str>,
    inputs: BTreeSet<String>,
}

pub fn unused_overrides(scene: &Scene, slots: &[ViewSlot]) -> Vec<(String, Diagnostic)> {
    let swept: Vec<Settings> = scene.sweeps.iter().flat_map(|sweep| sweep.settings()).collect();
    let shared = (swept.iter().chain([&scene.settings]).collect(), slots);
    let own = scene.views.iter().zip(slots.chunks(slots.len() / scene.views.len()));
    let own = own.map(|(view, slots)| (vec![&view.settings], slots));
    let mut unused: Vec<(String, Diagnostic)> = Vec::new();
    for (settings, slots) in [shared].into_iter().chain(own) {
        let mut takers = None;
        for (key, value) in settings.into_iter().flat_map(Settings::iter) {
            let takers = takers.get_or_insert_with(|| Takers::of(slots));
            let error = takers.refusal(key, value, unused.len() < MOST_SUGGESTIONS);
            unused.extend(error.map(|error| (key.to_owned(), error)));
        }
    }
    unused.dedup_by(|next, first| next.0 == first.0);
    unused
}

/// A warning for each further input image that no view reads.
pub fn unused_images(slots: &[ViewSlot]) -> Vec<Diagnostic> {
    let prepared = || slots.iter().filter_map(|slot| slot.prepared.as_ref());
    let read: BTreeSet<_> = prepared().flat_map(PreparedView::images_in_use).collect();
    // A shader that declares an input's sampler may read it again at the next save.
    let declared = prepared().flat_map(|prepared| &prepared.effect().declarations);
    let declared: BTreeSet<_> = declared.filter_map(|own| samplers::input_image(&own.name)).collect();
    let given: BTreeMap<_, _> = slots.iter().flat_map(|slot| slot.view.settings.table(keys::TEXTURES)).collect();
    let is_unused = |name: &str| {
        samplers::input_image(name).is_some_and(|input| input != "u_tex0" && !declared.contains(&input))
            && !read.contains(name)
    };
    let warning = |(name, image): (&str, &Value)| {
        Diagnostic::warning(format!("no shader reads {}, so the picture does not show it", title(&image.paths()[0])))
            .help(format!("declare `uniform sampler2D {name};`, or name its sampler with --texture NAME=FILE"))
    };
    given.into_iter().filter(|(name, _)| is_unused(name)).map(warning).collect()
}

impl<'a> Takers<'a> {
    fn of(slots: &'a [ViewSlot]) -> Self {
        let mut takers = Self::default();
        for prepared in slots.iter().filter_map(|slot| slot.prepared.as_ref()) {
            if !takers.effects.iter().any(|known| std::ptr::eq(*known, prepared.effect())) {
                takers.effects.push(prepared.effect());
            }
            takers.inputs.extend(prepared.input_rows().into_iter().map(|row| row.name));
            takers.fed.extend(prepared.fed_names());
            for parameter in prepared.parameters() {
                let namesakes = takers.parameters.entry(&parameter.name).or_default();
                if !namesakes.iter().any(|own| (own.kind, own.is_color) == (parameter.kind, parameter.is_color)) {
                    namesakes.push(parameter);
                }
            }
        }
        takers
    }

    /// Why the key has no effect, if it has none.
    fn refusal(&self, key: &str, value: &Value, suggests: bool) -> Option<Diagnostic> {
        if key == keys::WATCH {
            self.unknown_watch(&value.to_string())
        } else if let Some(name) = key.strip_prefix(keys::BIND) {
            self.unknown_input(name)
        } else if let Some(name) = key.strip_prefix(keys::TEXTURES) {
            self.unknown_sampler(name, value, &Channel::NAMES)
        } else if let Some((name, _)) = key.strip_prefix(keys::SAMPLERS).and_then(|rest| rest.rsplit_once('.')) {
            let inputs = self.effects.iter().flat_map(|effect| &effect.passes).flat_map(|pass| &pass.inputs);
            let always = inputs
                .map(|input| input.sampler.as_str())
                .chain(PreparedView::material_samplers().map(|own| own as &str));
            self.unknown_sampler(name, value, &always.collect::<Vec<_>>())
        } else {
            self.unknown_parameter(key.strip_prefix(keys::PARAMS)?, value, suggests)
        }
    }

    fn unknown_watch(&self, text: &str) -> Option<Diagnostic> {
        let watches: BTreeSet<_> = self.effects.iter().flat_map(|effect| &effect.watches).map(String::as_str).collect();
        let error = Diagnostic::error(format!("no shader has `watch({text})`"));
        let help = format!("these are watched: {}", watches.iter().copied().collect::<Vec<_>>().join(", "));
        (!text.is_empty() && !watches.contains(text)).then(|| if watches.is_empty() { error } else { error.help(help) })
    }

    fn unknown_input(&self, name: &str) -> Option<Diagnostic> {
        let error = Diagnostic::error(format!("no shader has a uniform or an attribute named `{name}`"));
        let help = match nearest(name, &self.inputs) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "`ndotl check` lists a shader's inputs".into(),
        };
        let is_known = self.inputs.contains(name)
            || self.declares(name)
            || self.effects.iter().any(|effect| effect.has_attribute(name));
        (!is_known).then(|| error.help(help))
    }

    /// A uniform that is declared and not read is unknown to the driver, but it is no slip to set it.
    fn declares(&self, name: &str) -> bool {
        self.effects.iter().any(|effect| effect.declares(name))
    }

    fn comes_from_scene(&self, name: &str) -> Option<Diagnostic> {
        let error = || Diagnostic::error(format!("`{name}` comes from the scene, and is not a parameter"));
        self.fed.contains(name).then(|| {
            error().help(format!("`ndotl list` shows the scene keys, and --set bind.{name}=none makes it one"))
        })
    }

    /// `always` are names that every view takes.
    fn unknown_sampler(&self, name: &str, value: &Value, always: &[&str]) -> Option<Diagnostic> {
        let is_sampler = |namesakes: &[&Parameter]| namesakes.iter().any(|own| own.kind == Type::Sampler2D);
        match self.parameters.get(name) {
            _ if always.contains(&name) => None,
            Some(namesakes) => (!is_sampler(namesakes)).then(|| wrong_type(namesakes[0], value)),
            None if samplers::input_image(name).is_some() => None,
            None if self.fed.contains(name) || self.declares(name) => self.comes_from_scene(name),
            None => {
                let own = self.parameters.iter().filter(|(_, namesakes)| is_sampler(namesakes)).map(|(name, _)| *name);
                let known = Vec::from_iter(own.chain(Channel::NAMES).collect::<BTreeSet<_>>()).join(", ");
                let error = Diagnostic::error(format!("no shader has a sampler named `{name}`"));
                Some(error.help(format!("an image can be given to {known}")))
            }
        }
    }

    fn unknown_parameter(&self, name: &str, value: &Value, suggests: bool) -> Option<Diagnostic> {
        match self.parameters.get(name) {
            Some(namesakes) => {
                namesakes.iter().all(|own| own.accept(value).is_none()).then(|| wrong_type(namesakes[0], value))
            }
            None if self.fed.contains(name) || self.declares(name) => self.comes_from_scene(name),
            None if suggests => Some(keys::unknown(name, &self.parameters.keys().copied().collect::<Vec<_>>())),
            None => Some(Diagnostic::error(format!("unknown key `{name}`"))),
        }
    }
}

fn wrong_type(Parameter { name, kind, .. }: &Parameter, value: &Value) -> Diagnostic {
    let error = Diagnostic::error(format!("`{name}` is of type {}, and cannot be `{value}`", kind.name()));
    match kind {
        Type::Sampler2D => error.help(format!("give it an image with --texture {name}=FILE")),
        kind if kind.count() > 1 => error.help(format!("give {} numbers, parted by commas", kind.count())),
        _ => error,
    }
}
