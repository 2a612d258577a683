//! Sorts the colour's terms into ambient, diffuse and specular, and notes which of them each input multiplies.

use super::context::{Context, members};
use super::cosines::{Cosines, Kind, Target};
use super::lights::Lights;
use super::terms::{Term, Terms};
use crate::shader::flow::InputId;
use crate::shader::interface::builtin::BuiltinUniform;
use crate::shader::interface::quantities::Attenuation;
use crate::shader::interface::supplied::SuppliedUniform;

pub const MATERIAL_WORDS: &str = "material mat mtl object surface albedo base ka kd ks product reflectance tint";

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Ambient,
    Diffuse,
    Specular,
    Rim,
    Environment,
    /// Blended over the lit colour, as fog is.
    Veil,
}

pub struct Colors<'a> {
    pub terms: Vec<(&'a Term, Class)>,
    pub curves: &'a [(Target, Attenuation)],
    /// For each input, the classes of the terms that it multiplies, as bits.
    pub classes: Vec<u8>,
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

    pub fn is_only(&self, id: InputId, class: Class) -> bool {
        self.classes[id] == 1 << class as u8
    }

    pub fn is_in(&self, id: InputId, class: Class) -> bool {
        self.classes[id] & 1 << class as u8 != 0
    }
}
