//! The ambient light, and first values for the material's colours, weights and maps.

use super::colors::{Class, Colors, MATERIAL_WORDS};
use super::context::{Context, members, only};
use super::cosines::{Cosines, Kind};
use super::lights::{LIGHT_WORDS, Lights};
use crate::mesh::Channel;
use crate::shader::flow::{InputId, Op};
use crate::shader::interface::bindings::{Feed, Start};
use crate::shader::interface::builtin::BuiltinUniform;
use crate::shader::interface::default_values::named_number;
use crate::shader::interface::quantities::{LightUniform, LightValue, Slot, Space};

const EMISSION_WORDS: &str = "emission emissive emit glow ke";

const MAPS: [(&str, Channel); 8] = [
    ("normal normalmap", Channel::Normal),
    ("rough roughness", Channel::Roughness),
    ("metal metallic metalness", Channel::Metallic),
    ("ao occlusion", Channel::Occlusion),
    (EMISSION_WORDS, Channel::Emission),
    ("specular spec", Channel::Specular),
    ("opacity alpha", Channel::Alpha),
    ("albedo diffuse", Channel::Albedo),
];

impl Colors<'_> {
    /// Each term that no light reaches gets one factor that keeps it dim.
    pub fn feed_ambient(&self, context: &mut Context, lights: &Lights) {
        let graph = context.graph;
        for id in context.live.clone() {
            if let (Op::Add, &[a, b]) = graph.parts(id)
                && [a, b].iter().any(|&own| graph[own].op == Op::Texture)
                && let Some(color) = context.open_at(a).or(context.open_at(b))
            {
                context.start(color, Start::Color(0.0), "it is added to a texture");
            }
        }
        for (term, _) in self.terms.iter().filter(|(_, class)| *class == Class::Ambient && self.is_lit()) {
            let mut own = Vec::from_iter(
                members(term.factors).filter(|&id| self.is_only(id, Class::Ambient) && context.is_open(id)),
            );
            own.sort_by_key(|&id| context.input(id).declared);
            let is_dim = |id: InputId| match context.decided[id].as_ref().map(|own| (own.feed, &own.start)) {
                Some((Feed::Uniform(BuiltinUniform::Light(own)), _)) => own.value == LightValue::Ambient,
                Some((_, Start::Color(grey))) => *grey < 0.3,
                _ => context.first_value(id, 0).is_some_and(|number| number < 0.3),
            };
            let is_dim = term.scale < 0.35 || members(term.factors).any(is_dim);
            let of = |test: &dyn Fn(InputId) -> bool| {
                own.iter().copied().find(|&id| context.input(id).shape.is_spatial() && test(id))
            };
            let owner = |id: InputId| lights.all.iter().position(|light| light.owns(context, id));
            let has_light = members(term.factors)
                .any(|id| matches!(context.builtin(id), Some(BuiltinUniform::Light(_) | BuiltinUniform::LightColor)));
            let of_light =
                of(&|id| owner(id).is_some() || context.words[id].has(LIGHT_WORDS) || context.words[id].has("la"));
            if let Some(id) = of(&|id| context.words[id].has(EMISSION_WORDS)) {
                context.start(id, Start::Color(0.0), "it is light that the surface gives off");
            } else if is_dim {
                continue;
            } else if let Some(id) =
                of_light.or_else(|| of(&|id| !context.words[id].has(MATERIAL_WORDS))).filter(|_| !has_light)
            {
                let slot = owner(id).map_or(Slot::Scene(0), |light| Slot::Shader(light as u8));
                context.guess(
                    id,
                    BuiltinUniform::Light(LightUniform::new(LightValue::Ambient, Space::World, slot)),
                    "it multiplies a term that no light reaches",
                );
            } else if let Some(id) = of(&|_| true) {
                context.start(id, Start::Color(0.1), "it is the ambient colour");
            } else if let Some(&id) =
                own.iter().find(|&&id| context.input(id).is_float() && named_number(&context.input(id).name).is_none())
            {
                context.start_at(id, 0.1, "it weighs the ambient term");
            } else if let Some(&id) = own.iter().find(|&&id| context.input(id).sampler.is_some()) {
                if term.factors != only(id) {
                    context.start(id, Start::Color(0.1), "it multiplies a term that no light reaches");
                    continue;
                }
                context.start(
                    id,
                    Start::Map(if term.scale > 0.6 { Channel::Emission } else { Channel::Albedo }),
                    "it is added to the lit colour",
                );
            }
        }
    }

    pub fn start_maps(&self, context: &mut Context, cosines: &Cosines) {
        let samplers = context.inputs().into_iter().filter(|(_, own)| own.sampler.as_deref() == Some("sampler2D"));
        let (graph, mut has_albedo) = (context.graph, false);
        for id in samplers.map(|own| own.0).filter(|_| self.is_lit()) {
            let named = MAPS.iter().find(|row| context.own_words[id].has(row.0)).map(|row| row.1);
            let reads = context
                .live
                .iter()
                .filter(|&&own| graph[own].op == Op::Texture && graph.input(graph[own].operands()[0]) == Some(id));
            let by_cosines = reads.fold(0, |set, &own| set | cosines.depends[own]);
            let (channel, reason) = match named {
                _ if graph.position.is_some_and(|own| context.depends[own] & only(id) != 0)
                    && self.classes[id] == 0 =>
                {
                    context.start(id, Start::Color(0.0), "it moves the surface");
                    continue;
                }
                _ if by_cosines != 0
                    && by_cosines & !cosines.set(Kind::Highlight, |_| true) == 0
                    && self.is_only(id, Class::Specular) =>
                {
                    context.start(id, Start::Color(0.0), "it is a table of the highlight");
                    continue;
                }
                None if by_cosines & cosines.set(Kind::Facing, |_| true) != 0 && self.is_in(id, Class::Diffuse) => {
                    context.start(id, Start::Ramp, "a cosine indexes it");
                    continue;
                }
                _ if cosines.normal_maps.contains(&id)
                    && named.is_none_or(|own| own == Channel::Normal)
                    && !context.words[id].has("bump height") =>
                {
                    (Channel::Normal, "a normal is read from it")
                }
                Some(Channel::Albedo) | None
                    if self.is_in(id, Class::Diffuse) && !has_albedo && context.is_open(id) =>
                {
                    (Channel::Albedo, "it multiplies the diffuse term")
                }
                Some(own) if own != Channel::Albedo => (own, "its name says so"),
                Some(Channel::Albedo) | None
                    if self.is_in(id, Class::Diffuse) && !context.words[id].has("shadow light") =>
                {
                    context.start(id, Start::Color(0.7), "it multiplies the diffuse term");
                    continue;
                }
                None if self.is_only(id, Class::Specular) => (Channel::Specular, "it multiplies the highlight alone"),
                _ => continue,
            };
            has_albedo |= channel == Channel::Albedo;
            context.start(id, Start::Map(channel), reason);
        }
    }

    /// Dims the diffuse colour where the shader's own constants leave it less than the usual room below white.
    pub fn leave_room(&self, context: &mut Context) {
        let level = |id: InputId| match context.decided[id].as_ref().map(|own| (own.feed, &own.start)) {
            Some((Feed::Uniform(BuiltinUniform::Light(own)), _)) if own.value == LightValue::Ambient => 0.1,
            Some((_, Start::Color(grey))) => *grey,
            Some((_, Start::Map(channel))) => {
                if *channel == Channel::Emission {
                    0.0
                } else {
                    0.7
                }
            }
            _ => context.first_value(id, 0).unwrap_or(1.0),
        };
        let unlit = self
            .terms
            .iter()
            .filter(|(term, class)| *class == Class::Ambient && !term.is_dormant && term.curve.is_none());
        let brightest =
            unlit.map(|(term, _)| term.scale * members(term.factors).map(level).product::<f64>()).fold(0.0, f64::max);
        for id in
            (0..self.classes.len()).filter(|&id| self.is_only(id, Class::Diffuse) && (0.3..0.8).contains(&brightest))
        {
            if let Some(own) = context.decided[id].as_mut().filter(|own| own.start == Start::Color(0.7)) {
                own.start = Start::Color(((0.85 - brightest).max(0.2) * 10.0).round() / 10.0);
            }
        }
    }

    /// The colours and weights that are left are the material's.
    pub fn start_material(&self, context: &mut Context) {
        let mut inputs =
            Vec::from_iter(context.inputs().into_iter().filter(|&(id, _)| self.classes[id] != 0 && self.is_lit()));
        // A colour is greyed before a weight beside it is.
        inputs.sort_by_key(|(_, input)| input.is_float());
        for (id, input) in inputs {
            let is_grey = |own: InputId| {
                context.decided[own]
                    .as_ref()
                    .is_some_and(|own| matches!(own.start, Start::Color(..1.0) | Start::Map(Channel::Albedo)))
            };
            let diffuse =
                || self.terms.iter().filter(|(term, class)| *class == Class::Diffuse && term.factors & only(id) != 0);
            let is_greyed = diffuse().next().is_some()
                && diffuse().all(|(term, _)| term.scale < 0.2 || members(term.factors).any(is_grey));
            let (number, reason) = match () {
                _ if input.is_float() && named_number(&input.name).is_some() => continue,
                _ if context.words[id].has(EMISSION_WORDS) => (0.0, "it is light that the surface gives off"),
                _ if self.is_only(id, Class::Specular) => (0.5, "it multiplies the highlight"),
                _ if self.is_only(id, Class::Rim) => (0.3, "it multiplies a rim"),
                _ if self.is_only(id, Class::Veil) => (0.5, "it is blended over the lit colour"),
                _ if input.is_float() && self.is_only(id, Class::Diffuse) && !is_greyed => {
                    (0.8, "it weighs the diffuse term")
                }
                _ if input.is_float() => continue,
                _ if self.is_in(id, Class::Diffuse) => {
                    (if is_greyed { 1.0 } else { 0.7 }, "it multiplies the diffuse term")
                }
                _ => (0.7, "it multiplies the ambient term"),
            };
            match () {
                _ if input.shape.is_spatial() => context.start(id, Start::Color(number), reason),
                _ if input.is_float() => context.start_at(id, number, reason),
                _ => {}
            }
        }
    }
}
