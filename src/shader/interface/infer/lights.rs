//! Tells the lights from the eye, and gives each light's position and direction in the sense that the shader needs.

use super::context::{Context, InputSet, only};
use super::cosines::{Aim, CosineSet, Cosines, Kind, Target};
use super::terms::Terms;
use super::vectors::Vectors;
use crate::shader::flow::{Input, InputId, Op};
use crate::shader::interface::bindings::{Authority, Feed};
use crate::shader::interface::builtin::BuiltinUniform;
use crate::shader::interface::quantities::{EyeValue, LightForm, LightUniform, LightValue, Slot, Space};

/// A shader's further lights stay parameters.
const MOST_LIGHTS: usize = 32;

pub const LIGHT_WORDS: &str = "light lighting lamp sun spot directional";
pub const EYE_WORDS: &str = "eye camera cam view viewer observer";

/// One light of the shader, or an array of them.
pub struct Light {
    /// Its position or direction. There are several if a switch picks one.
    pub vectors: Vec<InputId>,
    pub form: LightForm,
    pub first: Option<u8>,
    pub facing: CosineSet,
    pub highlights: CosineSet,
}

#[derive(Default)]
pub struct Lights {
    pub all: Vec<Light>,
    /// The cosines of the normal and the eye.
    pub eye_cosines: CosineSet,
    /// A vector that is used as a light's and that the scene does not feed, with the feed that would suit it.
    pub unfed: Option<(InputId, LightValue)>,
    /// A listed direction that the shader uses the other way round.
    pub reversed: Option<InputId>,
}

pub fn light_uniform(light: usize, value: LightValue) -> BuiltinUniform {
    BuiltinUniform::Light(LightUniform::new(value, Space::World, Slot::Shader(light as u8)))
}

impl Light {
    /// Whether an input is in the light's own struct, or in an array that runs beside the light's.
    pub fn owns(&self, context: &Context, id: InputId) -> bool {
        let (own, vector) = (context.input(id), context.input(self.vectors[0]));
        match (own.owner(), vector.owner()) {
            ("", "") => {
                vector.length > 1
                    && own.length == vector.length
                    && (own.counters.is_empty() || own.counters.iter().any(|counter| vector.counters.contains(counter)))
            }
            _ => own.root() == vector.root() && own.length == vector.length && !context.words[id].has("material"),
        }
    }
}

struct Evidence<'a> {
    cosines: &'a Cosines,
    vectors: &'a Vectors,
    terms: &'a Terms,
    /// The samplers of the environment, whose terms are lit by no light.
    cubes: InputSet,
}

impl Evidence<'_> {
    fn aims(&self, id: InputId) -> impl Iterator<Item = (Kind, &Aim)> {
        self.cosines
            .all
            .iter()
            .flat_map(move |own| own.aims().filter(move |aim| aim.input() == Some(id)).map(|aim| (own.kind, aim)))
    }

    /// Whether some term of the colour has this target's cosine with the normal, and no other.
    fn is_diffuse(&self, target: Target) -> bool {
        let (own, cones) =
            (self.cosines.set(Kind::Facing, |own| own.has(target)), self.cosines.set(Kind::Between, |_| true));
        self.terms
            .all
            .iter()
            .any(|term| term.cosines & own != 0 && term.cosines & !own & !cones == 0 && term.factors & self.cubes == 0)
    }

    /// Above 0 for a light, and below for the eye. Names count for less than any sure sign.
    fn score(&self, context: &Context, id: InputId) -> i32 {
        let (target, words) = (Target::Input(id), &context.words[id]);
        let highlights = || self.cosines.all.iter().filter(|own| own.kind == Kind::Highlight && own.has(target));
        let partners =
            Vec::from_iter(highlights().flat_map(|own| own.aims()).map(|aim| aim.target).filter(|own| *own != target));
        let is_diffuse = self.is_diffuse(target);
        let is_eye = |other: &Target| match *other {
            Target::Input(other) => {
                matches!(context.builtin(other), Some(BuiltinUniform::Eye(..) | BuiltinUniform::Camera))
            }
            other => other == Target::Eye,
        };
        let looks_up = context.live.iter().any(|&node| match context.graph.parts(node) {
            (Op::Texture, &[_, at, ..]) => {
                self.vectors.parts[at].len() > 1 && self.vectors.aims(at).iter().any(|aim| aim.target == target)
            }
            _ => false,
        });
        let signs = [
            (context.input(id).length > 1, 8),
            (is_diffuse, 2),
            (partners.iter().any(is_eye) && is_diffuse, 4),
            (is_diffuse && partners.iter().any(|&other| !self.is_diffuse(other)), 4),
            (!is_diffuse && partners.iter().any(|&other| other != Target::Eye && self.is_diffuse(other)), -6),
            (!is_diffuse && partners.iter().any(is_eye), 2),
            (self.cosines.all.iter().any(|own| own.kind == Kind::Between && own.has(target)) && partners.is_empty(), 2),
            (looks_up && !is_diffuse, -2),
            (!is_diffuse, -1),
            (words.has(LIGHT_WORDS), 3),
            (words.has(EYE_WORDS) && !words.has(LIGHT_WORDS), -3),
        ];
        signs.into_iter().filter(|sign| sign.0).map(|sign| sign.1).sum()
    }

    /// What a light's vector must hold, and why.
    fn value(&self, context: &Context, id: InputId) -> (LightValue, &'static str) {
        let graph = context.graph;
        let reads_w = context
            .live
            .iter()
            .any(|&node| matches!(graph.parts(node), (Op::Swizzle([3, ..]), &[of]) if graph.input(of) == Some(id)));
        let direction = self.aims(id).min_by_key(|(kind, _)| *kind != Kind::Facing).filter(|(_, aim)| !aim.is_position);
        let is_position = self.aims(id).any(|(_, aim)| aim.is_position) || direction.is_none();
        match direction {
            _ if is_position && reads_w && !context.own_words[id].has("radius range") => {
                let is_travel =
                    |(kind, aim): (Kind, &Aim)| kind == Kind::Facing && !aim.is_position && aim.part.is_negative;
                let value = if self.aims(id).any(is_travel) { LightValue::TravelVector } else { LightValue::Vector };
                (value, "it is a light's position or direction, as its w says")
            }
            _ if is_position => (LightValue::Position, "the surface is lit from this point"),
            Some((Kind::Facing, aim)) if aim.part.is_negative => (LightValue::Travel, "its opposite meets the normal"),
            Some((_, aim)) if aim.part.is_point && aim.part.is_normalized && aim.part.chain.is_some() => {
                (LightValue::Position, "it is carried as a point, and meets the normal")
            }
            _ => (LightValue::Direction, "it meets the normal"),
        }
    }
}

impl Lights {
    pub fn find(context: &mut Context, vectors: &Vectors, cosines: &Cosines, terms: &Terms) -> Self {
        let is_cube = |&(_, own): &(InputId, &Input)| own.sampler.as_deref() == Some("samplerCube");
        let cubes = context.inputs().into_iter().filter(is_cube).fold(0, |set, (id, _)| set | only(id));
        let (evidence, mut lights) = (Evidence { cosines, vectors, terms, cubes }, Self::default());
        let mut eyes = Vec::new();
        // Points that only a length or a lookup is taken of are candidates too, as the eye is for fog or a reflection.
        let ends = vectors.rays.iter().filter(|ray| context.graph.color.is_some_and(|color| ray.node < color));
        let ends = ends.filter_map(|ray| vectors.aim(ray.target)?.input()).fold(0, |set, id| set | only(id));
        let in_position = context.graph.position.map_or(0, |node| context.depends[node]);
        for (id, _) in context.inputs() {
            let is_axis = |(kind, aim): (Kind, &Aim)| kind == Kind::Between && !aim.is_position;
            let is_aimed = evidence.aims(id).any(|own| !is_axis(own));
            let is_reflected = || {
                context
                    .live
                    .iter()
                    .any(|&node| context.graph[node].op == Op::Reflect && context.depends[node] & only(id) != 0)
            };
            if !is_aimed
                && (ends & !in_position & only(id) == 0
                    || !is_reflected()
                        && !context.words[id].has(EYE_WORDS)
                        && !context.words[id].has(LIGHT_WORDS)
                        && context.builtin(id).is_none())
            {
                continue;
            }
            let is_half =
                evidence.aims(id).all(|(kind, _)| kind == Kind::Highlight) && context.own_words[id].has("half halfway");
            let is_light = match context.builtin(id) {
                _ if is_half => continue,
                Some(BuiltinUniform::Light(_) | BuiltinUniform::LightPosition) => true,
                Some(BuiltinUniform::Eye(..) | BuiltinUniform::Camera) => false,
                Some(_) => continue,
                None if context.own_words[id].has("up normal axis plane") && !context.words[id].has(LIGHT_WORDS) => {
                    continue;
                }
                // Of two that nothing tells apart, the first is the light.
                None => Some(evidence.score(context, id)).is_some_and(|score| {
                    score > 0
                        || score == -1 && lights.all.is_empty() && evidence.aims(id).any(|own| own.0 == Kind::Highlight)
                }),
            };
            if is_light { lights.add(context, &evidence, id) } else { eyes.push(id) }
        }
        for &id in &eyes {
            let (value, reason) = match evidence.aims(id).min_by_key(|(kind, _)| *kind != Kind::Facing) {
                Some((_, aim)) if !aim.is_position && context.own_words[id].has("pos position") => {
                    (EyeValue::Position, "it is the eye's side of the lighting")
                }
                Some((_, aim)) if !aim.is_position && aim.part.is_negative => {
                    (EyeValue::Forward, "it is the direction from the eye")
                }
                Some((_, aim)) if !aim.is_position => (EyeValue::Backward, "it is the direction to the eye"),
                _ => (EyeValue::Position, "the surface is seen from this point"),
            };
            context.guess(id, BuiltinUniform::Eye(value, Space::World), reason);
        }
        let is_eye = |aim: &Aim| aim.input().is_some_and(|id| eyes.contains(&id));
        // With no other light, the origin of view space is a lamp at the camera.
        let is_headlight = evidence.is_diffuse(Target::Eye) && lights.all.is_empty();
        lights.eye_cosines = cosines
            .set(Kind::Facing, |own| own.aims().all(|aim| is_eye(aim) || aim.target == Target::Eye && !is_headlight));
        for &(target, position) in &cosines.targets {
            if let Some(light) = lights.of(position) {
                context.guess(
                    target,
                    light_uniform(light, LightValue::Target),
                    "the light's direction is from here to its position",
                );
            }
        }
        lights
    }

    /// The index of the light that has this position or direction.
    pub fn of(&self, vector: InputId) -> Option<usize> {
        self.all.iter().position(|light| light.vectors.contains(&vector))
    }

    fn add(&mut self, context: &mut Context, evidence: &Evidence, id: InputId) {
        let (value, reason) = evidence.value(context, id);
        if !context.is_open(id) && context.builtin(id).is_none() || self.all.len() == MOST_LIGHTS {
            self.unfed.get_or_insert((id, value));
            return;
        }
        let target = Target::Input(id);
        let [facing, highlights] =
            [Kind::Facing, Kind::Highlight].map(|kind| evidence.cosines.set(kind, |own| own.has(target)));
        let form = match value {
            LightValue::Vector | LightValue::TravelVector => LightForm::Any,
            LightValue::Position => LightForm::Point,
            _ => LightForm::Directional,
        };
        // A position and a direction are one light if a branch picks between them, or if they are all that a struct has.
        let is_same = |light: &Light| {
            let is_neighbour = !context.input(id).owner().is_empty()
                && context.input(light.vectors[0]).owner() == context.input(id).owner();
            let is_bare = |own: InputId| context.own_words[own].has_only("light pos position dir direction");
            light.facing & facing != 0 || is_neighbour && light.form != form && is_bare(id) && is_bare(light.vectors[0])
        };
        let index = self.all.iter().position(is_same).unwrap_or(self.all.len());
        if index == self.all.len() {
            self.all.push(Light { vectors: Vec::new(), form, first: None, facing: 0, highlights: 0 });
        }
        let light = &mut self.all[index];
        light.vectors.push(id);
        (light.facing, light.highlights) = (light.facing | facing, light.highlights | highlights);
        light.form = if light.form == form { form } else { LightForm::Any };
        match (context.builtin(id), context.decided[id].as_mut()) {
            (Some(BuiltinUniform::Light(mut own)), Some(binding)) => {
                if let Slot::Scene(first) = own.slot {
                    light.first = Some(first);
                }
                if binding.authority == Authority::Listed
                    && own.value == LightValue::Vector
                    && value == LightValue::Position
                {
                    own.value = value;
                } else if binding.authority == Authority::Listed
                    && (own.value, value) == (LightValue::Travel, LightValue::Direction)
                {
                    self.reversed = Some(id);
                }
                own.slot = Slot::Shader(index as u8);
                binding.feed = Feed::Uniform(BuiltinUniform::Light(own));
            }
            (Some(_), _) => light.first = Some(0),
            _ => context.guess(id, light_uniform(index, value), reason),
        }
    }
}
