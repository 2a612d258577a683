//! Tells a light's colours from the material's, and measures what the shader does to its strength.

use super::colors::{Class, Colors, MATERIAL_WORDS};
use super::context::{Context, InputSet, members, only};
use super::cosines::Target;
use super::lights::{LIGHT_WORDS, Light, Lights, light_uniform};
use super::terms::Term;
use crate::shader::flow::InputId;
use crate::shader::interface::bindings::{Authority, Feed};
use crate::shader::interface::builtin::BuiltinUniform;
use crate::shader::interface::quantities::{Attenuation, LightValue, ShaderLight, Slot};

impl<'a> Colors<'a> {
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
}
