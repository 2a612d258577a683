//! Finds the parameters and textures that a scene sets and that no shader takes.

use std::collections::BTreeSet;

use super::figure::{Figure, Shown};
use crate::diagnostic::Diagnostic;
use crate::scene::{Scene, Settings, Value, keys};
use crate::shader::interface::parameters::Type;
use crate::shader::interface::samplers;

pub fn misfits(scene: &Scene, figure: &Figure) -> Vec<(String, Diagnostic)> {
    let per_view = figure.views.len() / scene.views.len();
    let swept: Vec<Settings> = scene.sweeps.iter().flat_map(|sweep| sweep.settings()).collect();
    let shared = swept.iter().chain([&scene.settings]).map(|settings| (settings, figure.views.as_slice()));
    let own = scene.views.iter().zip(figure.views.chunks(per_view)).map(|(view, shown)| (&view.settings, shown));
    let mut misfits: Vec<_> = shared
        .chain(own)
        .flat_map(|(settings, views)| {
            settings.iter().filter_map(move |(key, value)| Some((key.to_owned(), misfit(key, value, views)?)))
        })
        .collect();
    misfits.dedup_by(|next, first| next.0 == first.0);
    misfits
}

fn misfit(key: &str, value: &Value, views: &[Shown]) -> Option<Diagnostic> {
    let programs = || views.iter().filter_map(|shown| Some(&shown.subject.as_ref()?.linked));
    if key == keys::WATCH {
        let watches: BTreeSet<_> = programs().flat_map(|linked| &linked.shader.watches).map(String::as_str).collect();
        let text = value.to_string();
        let error = Diagnostic::error(format!("no shader has `watch({text})`"));
        let help = format!("these are watched: {}", watches.iter().copied().collect::<Vec<_>>().join(", "));
        return (!text.is_empty() && !watches.contains(text.as_str()))
            .then(|| if watches.is_empty() { error } else { error.help(help) });
    }
    let is_texture = key.starts_with(keys::TEXTURES);
    let name = key.strip_prefix(keys::PARAMS).or(key.strip_prefix(keys::TEXTURES))?;
    let parameters = || programs().flat_map(|linked| linked.parameters());
    let namesakes: Vec<_> = parameters().filter(|parameter| parameter.name == name).collect();
    let Some(first) = namesakes.first() else {
        if programs().any(|linked| linked.is_fed(name)) {
            let error = Diagnostic::error(format!("`{name}` comes from the scene, and is not a parameter"));
            return Some(error.help("`ndotl list` shows the scene keys"));
        }
        // A uniform that is declared and not read is unknown to the driver, but it is no slip to set it.
        let is_declared = programs().any(|linked| linked.shader.declares(name));
        if is_declared || is_texture && (name == "albedo" || samplers::input_image(name).is_some()) {
            return None;
        } else if is_texture {
            let samplers = parameters().filter(|own| own.kind == Type::Sampler2D).map(|own| own.name.as_str());
            let samplers: Vec<_> = samplers.chain(["albedo"]).collect::<BTreeSet<_>>().into_iter().collect();
            let error = Diagnostic::error(format!("no shader has a sampler named `{name}`"));
            return Some(error.help(format!("an image can be given to {}", samplers.join(", "))));
        }
        let known: BTreeSet<_> = parameters().map(|parameter| parameter.name.as_str()).collect();
        return Some(keys::unknown(name, &known.into_iter().collect::<Vec<_>>()));
    };
    let fits = namesakes.iter().any(|parameter| {
        if is_texture { parameter.kind == Type::Sampler2D } else { parameter.accept(value).is_some() }
    });
    let error = Diagnostic::error(format!("`{name}` is of type {}, and cannot be `{value}`", first.kind.name()));
    (!fits).then(|| match first.kind {
        Type::Sampler2D => error.help(format!("give it an image with --texture {name}=FILE")),
        kind if kind.count() > 1 => error.help(format!("give {} numbers, parted by commas", kind.count())),
        _ => error,
    })
}
