//! Tells a light's colour from a material's, and ambient from diffuse and specular, by the terms that each is in.

use super::context::{Context, InputSet, members, only};
use super::cosines::{Cosines, Kind, Target};
use super::lights::{LIGHT_WORDS, Light, Lights, light_uniform};
use super::terms::{Term, Terms};
use crate::mesh::Channel;
use crate::shader::flow::{InputId, Op};
use crate::shader::interface::bindings::{Authority, Feed, Start};
use crate::shader::interface::builtin::BuiltinUniform;
use crate::shader::interface::default_values::named_number;
use crate::shader::interface::quantities::{Attenuation, LightUniform, LightValue, ShaderLight, Slot, Space};
use crate::shader::interface::supplied::SuppliedUniform;

const MATERIAL_WORDS: &str = "material mat mtl object surface albedo base ka kd ks product reflectance tint";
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

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Ambient,
    Diffuse,
    Specular,
    Rim,
    Environment,
    /// Blended over the lit colour, as fog is.
    Veil,
}

pub struct Colors<'a> {
    terms: Vec<(&'a Term, Class)>,
    curves: &'a [(Target, Attenuation)],
    /// For each input, the classes of the terms that it multiplies, as bits.
    classes: Vec<u8>,
}

impl<'a> Colors<'a> {
    pub fn new(context: &Context, cosines: &Cosines, terms: &'a Terms, lights: &Lights) -> Self {
        let (facing, highlights) = (cosines.set(Kind::Facing, |_| true), cosines.set(Kind::Highlight, |_| true));
        let is_table = |id| {
            matches!(
                context.builtin(id),
                Some(BuiltinUniform::Supplied(SuppliedUniform::Table(_) | SuppliedUniform::Harmonics))
            )
        };
        let class = |term: &Term| match () {
            _ if term.cosines & highlights != 0 => Class::Specular,
            _ if term.cosines & facing & !lights.eye_cosines != 0 => Class::Diffuse,
            _ if members(term.factors).any(is_table) => Class::Environment,
            _ if term.is_blended => Class::Veil,
            _ if term.is_rim || term.cosines & facing != 0 => Class::Rim,
            _ => Class::Ambient,
        };
        let mut own = Self {
            terms: terms.all.iter().map(|term| (term, class(term))).collect(),
            curves: &terms.curves,
            classes: vec![0; context.decided.len()],
        };
        let awake = terms.all.iter().filter(|term| !term.is_dormant).fold(0, |set, term| set | term.factors);
        for &(term, class) in &own.terms {
            let factors = if term.is_dormant { term.factors & !awake } else { term.factors };
            members(factors).for_each(|id| own.classes[id] |= 1 << class as u8);
        }
        own
    }

    pub fn is_lit(&self) -> bool {
        self.terms.iter().any(|(_, class)| matches!(class, Class::Diffuse | Class::Specular))
    }

    fn is_only(&self, id: InputId, class: Class) -> bool {
        self.classes[id] == 1 << class as u8
    }

    fn is_in(&self, id: InputId, class: Class) -> bool {
        self.classes[id] & 1 << class as u8 != 0
    }

    fn of_light(&self, light: &Light, wanted: Class) -> impl Iterator<Item = &'a Term> {
        let cosines = if wanted == Class::Diffuse { light.facing } else { light.highlights };
        self.terms.iter().filter(move |(term, class)| *class == wanted && term.cosines & cosines != 0).map(|own| own.0)
    }

    fn factors(&self, light: &Light, class: Class) -> InputSet {
        self.of_light(light, class).fold(0, |set, term| set | term.factors)
    }

    /// Above 0 if a factor of a light's terms is the light's own, and below if it is the material's.
    fn score(&self, context: &Context, lights: &Lights, light: &Light, id: InputId) -> i32 {
        let (words, is_array) = (&context.words[id], context.input(light.vectors[0]).length > 1);
        let has = |light: &Light| {
            (self.factors(light, Class::Diffuse) | self.factors(light, Class::Specular)) & only(id) != 0
        };
        let sharers = lights.all.iter().filter(|light| has(light)).count();
        let signs = [
            (light.owns(context, id), 6),
            (is_array && context.input(id).length == 1 || sharers > 1, -6),
            (lights.all.len() > 1 && sharers == 1, 2),
            (
                !context.input(id).owner().is_empty()
                    && !context.input(light.vectors[0]).owner().is_empty()
                    && !light.owns(context, id),
                -2,
            ),
            (words.has(LIGHT_WORDS) || words.has("la ld ls radiance"), 3),
            (words.has(MATERIAL_WORDS), -3),
        ];
        signs.into_iter().filter(|sign| sign.0).map(|sign| sign.1).sum()
    }

    /// Gives each light its colours, and describes it for the renderer.
    pub fn feed_lights(&self, context: &mut Context, lights: &Lights) -> Vec<ShaderLight> {
        let describe = |(index, light): (usize, &Light)| {
            for class in [Class::Diffuse, Class::Specular] {
                self.feed_light(context, lights, index, class);
            }
            let is_own =
                |&(target, _): &(Target, Attenuation)| light.vectors.iter().any(|&id| target == Target::Input(id));
            let curve = |term: &Term| term.curve.map(|at| self.curves[at]).filter(is_own).map(|own| own.1);
            let lit = self
                .of_light(light, Class::Diffuse)
                .chain(self.of_light(light, Class::Specular).filter(|_| light.facing == 0));
            let strongest = lit.max_by(|a, b| {
                (curve(a).is_some(), !a.is_dormant, a.scale)
                    .partial_cmp(&(curve(b).is_some(), !b.is_dormant, b.scale))
                    .unwrap_or(std::cmp::Ordering::Equal)
            });
            let attenuation =
                strongest.and_then(curve).or_else(|| self.curves.iter().any(is_own).then_some(Attenuation([1.0; 16])));
            let mut is_compensated = false;
            for id in members(self.factors(light, Class::Diffuse) | self.factors(light, Class::Specular)) {
                // A colour that is also in a term that the distance does not dim would burn that term out.
                let is_always_dimmed = self.terms.iter().all(|(term, _)| {
                    term.factors & only(id) == 0 || curve(term).is_some() || strongest.and_then(curve).is_none()
                });
                if let Some(binding) = context.decided[id].as_mut().filter(|own| own.authority == Authority::Guessed)
                    && let Feed::Uniform(BuiltinUniform::Light(own)) = &mut binding.feed
                    && own.slot == Slot::Shader(index as u8)
                {
                    own.is_compensated =
                        is_always_dimmed && matches!(own.value, LightValue::Power | LightValue::Intensity);
                    is_compensated |= own.is_compensated;
                }
            }
            let length = context.input(light.vectors[0]).length;
            ShaderLight {
                form: light.form,
                length,
                first: light.first,
                attenuation,
                is_compensated,
                scale: strongest.map_or(1.0, |term| term.scale),
            }
        };
        lights.all.iter().enumerate().map(describe).collect()
    }

    fn feed_light(&self, context: &mut Context, lights: &Lights, index: usize, class: Class) {
        let light = &lights.all[index];
        let factors = Vec::from_iter(
            context.inputs().into_iter().map(|own| own.0).filter(|&id| self.factors(light, class) & only(id) != 0),
        );
        let is_fed = |id: InputId| match context.builtin(id) {
            Some(BuiltinUniform::Light(own)) => {
                matches!(own.value, LightValue::Color | LightValue::Power | LightValue::Intensity)
            }
            other => matches!(other, Some(BuiltinUniform::LightColor | BuiltinUniform::LightIntensity)),
        };
        if let Some(&fed) = factors.iter().find(|&&id| is_fed(id)) {
            // A listed array of colours runs beside the array of positions.
            if let Some(Feed::Uniform(BuiltinUniform::Light(own))) =
                light.owns(context, fed).then(|| context.decided[fed].as_mut().map(|own| &mut own.feed)).flatten()
            {
                own.slot = Slot::Shader(index as u8);
            }
            return;
        }
        let is_new = |id: InputId| {
            context.is_open(id) && (class == Class::Diffuse || self.is_only(id, class) || light.facing == 0)
        };
        let best = |test: &dyn Fn(InputId) -> bool| {
            let scored = factors
                .iter()
                .rev()
                .filter(|&&id| is_new(id) && test(id))
                .map(|&id| (id, self.score(context, lights, light, id)));
            scored.max_by_key(|&(id, score)| (score, self.is_in(id, Class::Specular), !self.is_in(id, Class::Ambient)))
        };
        let is_color = |id: InputId| context.input(id).shape.is_spatial();
        let colors = factors.iter().filter(|&&id| is_new(id) && is_color(id)).count();
        let color = best(&is_color).filter(|&(_, score)| score > 0 || score == 0 && colors > 1);
        // A number that is only in one of the light's terms weighs that term, and is not the light's intensity.
        let is_in_all = |id: InputId| {
            self.is_in(id, Class::Diffuse)
                && (self.is_in(id, Class::Specular) || light.highlights == 0)
                && !context.own_words[id].has("diffuse")
        };
        let number = best(&|id| context.input(id).is_float() && is_in_all(id)).filter(|&(_, score)| score > 0);
        let reason = if class == Class::Diffuse {
            "it multiplies the light's diffuse term"
        } else {
            "it multiplies the light's highlight"
        };
        if let Some((id, _)) = number {
            context.guess(id, light_uniform(index, LightValue::Intensity), reason);
        }
        if let Some((id, _)) = color {
            context.guess(
                id,
                light_uniform(index, if number.is_some() { LightValue::Color } else { LightValue::Power }),
                reason,
            );
        }
    }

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
            } else if let Some(&id) =
                own.iter().find(|&&id| term.factors == only(id) && context.input(id).sampler.is_some())
            {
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

    /// The colours and weights that are left are the material's.
    pub fn start_material(&self, context: &mut Context) {
        for (id, input) in context.inputs().into_iter().filter(|&(id, _)| self.classes[id] != 0 && self.is_lit()) {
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
