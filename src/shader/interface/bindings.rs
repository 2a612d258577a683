//! What feeds each input of a shader, and why.

use std::borrow::Cow;

use ahash::AHashMap;

use super::attributes::Attribute;
use super::builtin::BuiltinUniform;
use super::quantities::{LightUniform, ShaderLight, Slot, Space};
use crate::diagnostic::Diagnostic;
use crate::mesh::Channel;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feed {
    Uniform(BuiltinUniform),
    Attribute(Attribute),
    /// The user sets it.
    Parameter,
}

/// Who chose a feed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Authority {
    /// A value or an image that the scene gives under the input's name takes the place of a guess.
    Guessed,
    Listed,
    Bound,
}

/// What a parameter holds until it is set.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Start {
    /// What its initialiser or its name says.
    #[default]
    Unknown,
    /// One number stands for all but a colour's alpha.
    Numbers(Vec<f64>),
    Color(f64),
    /// For a sampler: from black to white.
    Ramp,
    /// Each material's map.
    Map(Channel),
}

#[derive(Clone, Debug)]
pub struct InputBinding {
    /// As in `lights.color`, which holds for every element.
    pub name: String,
    pub feed: Feed,
    pub start: Start,
    pub authority: Authority,
    pub reason: Cow<'static, str>,
}

#[derive(Debug, Default)]
pub struct Bindings {
    by_name: AHashMap<String, InputBinding>,
    /// Whether its dialect works the feeds out. Otherwise these are only the scene's `bind` keys.
    pub is_inferred: bool,
    pub lights: Vec<ShaderLight>,
    /// Whether its colour has a diffuse term or a highlight.
    pub is_lit: bool,
    /// Whether it adds to a variable that it has not given a value.
    pub reads_unset: bool,
    /// What its vertex stage leaves out on the way to `gl_Position`.
    pub missing_transforms: Vec<&'static str>,
    /// The spaces of a normal and of a light that it is compared with, if they differ.
    pub mixed_spaces: Option<[Space; 2]>,
    /// The `bind` key and its value for the shader's only light, if that has an initialiser.
    pub own_light: Option<(String, String)>,
    /// Where the use of a light's vector is at odds with what it is given.
    pub warnings: Vec<Diagnostic>,
}

/// `lights[1].color` becomes `lights.color`.
pub fn without_indices(name: &str) -> String {
    name.split('[').map(|piece| piece.split_once(']').map_or(piece, |(_, rest)| rest)).collect()
}

/// The first index in a name, or 0.
pub fn element(name: &str) -> usize {
    name.split(['[', ']']).nth(1).and_then(|index| index.parse().ok()).unwrap_or(0)
}

impl Bindings {
    pub(in crate::shader) fn insert(&mut self, binding: InputBinding) {
        self.by_name.insert(binding.name.clone(), binding);
    }

    /// Adds the inputs that only another pass has. That pass's own lights become the scene's, in turn.
    pub(in crate::shader) fn absorb(&mut self, other: Self) {
        for (name, mut binding) in other.by_name {
            if let Feed::Uniform(BuiltinUniform::Light(own @ LightUniform { slot: Slot::Shader(_), .. })) =
                &mut binding.feed
            {
                own.slot = Slot::Scene(0);
            }
            self.by_name.entry(name).or_insert(binding);
        }
    }

    /// For an input as the driver names it. Also returns which element of the binding's array it is.
    pub fn find(&self, name: &str) -> Option<(&InputBinding, usize)> {
        let of_array = || Some((self.by_name.get(&without_indices(name))?, element(name)));
        self.by_name.get(name).map(|own| (own, 0)).or_else(of_array)
    }

    pub fn iter(&self) -> impl Iterator<Item = &InputBinding> {
        self.by_name.values()
    }
}
