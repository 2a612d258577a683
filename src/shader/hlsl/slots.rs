//! The vectors that enter and leave a stage, each with its semantic.

use ahash::AHashSet;

use super::conversions::reshape;
use super::translator::{Translation, Translator, Variable, glsl_name};
use super::types::{Element, MemberId, Type, Value};
use crate::shader::syntax::types::{BaseType, Numeric};

/// More than any driver passes between two stages.
const MOST_SLOTS: usize = 256;

/// Stands before a member's name in place of a semantic that it lacks. Old Cg matched such members by their names.
pub const BY_NAME: &str = "NAMED_";

/// One vector that enters or leaves a stage.
pub struct Slot {
    pub text: String,
    pub shape: Numeric,
    /// In capitals, and its index.
    pub semantic: (String, u32),
    pub token: usize,
    pub member: Option<MemberId>,
    pub is_flat: bool,
}

impl Slot {
    pub fn is(&self, names: &[&str]) -> bool {
        names.contains(&self.semantic.0.as_str()) && self.semantic.1 == 0
    }

    pub fn is_position(&self) -> bool {
        self.is(&["SV_POSITION", "POSITION"])
    }

    pub fn varying(&self) -> String {
        format!("ndotl_v{}{}", self.semantic.0, self.semantic.1)
    }

    pub fn declaration(&self, direction: &str) -> String {
        format!("{}{direction} vec4 {}; ", if self.is_flat { "flat " } else { "" }, self.varying())
    }

    pub fn set(&self, vector: &str) -> String {
        format!("{} = {}; ", self.text, reshape(Value::new(vector, Type::floats(4)), self.shape).text)
    }

    /// As four numbers. Those that it lacks are 0, 0, 0, 1.
    pub fn widened(&self) -> String {
        format!("vec4({}{})", self.text, &", 0.0, 0.0, 1.0"[5 * usize::from(self.shape.rows - 1)..])
    }

    pub fn is_among(&self, members: &AHashSet<MemberId>) -> bool {
        self.member.is_none_or(|member| members.contains(&member))
    }
}

impl Translator<'_> {
    /// Appends the vectors in a variable. A semantic on a struct or an array counts up through all that is in it.
    pub(super) fn slots(
        &self,
        text: String,
        variable: &Variable,
        member: Option<MemberId>,
        outer: &mut Option<(String, u32)>,
        slots: &mut Vec<Slot>,
    ) -> Translation {
        let mut own = variable.semantic.map(|token| {
            let written = self.text(token).to_uppercase();
            let name = written.trim_end_matches(|c: char| c.is_ascii_digit());
            (name.to_owned(), written[name.len()..].parse::<u16>().map_or(0, u32::from))
        });
        if own.is_none() && member.is_some() && !matches!(variable.ty.element, Element::Struct(_)) {
            own = Some((format!("{BY_NAME}{}_", self.text(variable.token)), 0));
        }
        let semantic = if outer.is_some() { outer } else { &mut own };
        let (ty, token) = (variable.ty, variable.token);
        let (count, element) = match (ty.length, ty.element) {
            (Some(length), element) => (length, element.into()),
            (_, Element::Void) => return Ok(()),
            (_, Element::Struct(index)) => {
                return self.structs[index].members.iter().enumerate().try_for_each(|(at, own)| {
                    let text = format!("{text}.{}", glsl_name(self.text(own.token)));
                    self.slots(text, own, Some((index, at)), semantic, slots)
                });
            }
            (_, Element::Numeric(shape)) if shape.is_matrix() => (shape.columns.into(), Type::floats(shape.rows)),
            (_, Element::Numeric(shape)) if slots.len() < MOST_SLOTS => {
                let Some(next) = semantic else {
                    let error = self.error_at(token, format!("`{}` is missing its semantic", self.text(token)));
                    return Err(
                        error.help("write one such as `: SV_POSITION`, `: TEXCOORD0` or `: SV_Target` after it")
                    );
                };
                let is_flat = variable.is_flat || shape.scalar != BaseType::Float;
                slots.push(Slot { text, shape, semantic: next.clone(), token, member, is_flat });
                next.1 += 1;
                return Ok(());
            }
            _ => {
                return Err(self.error_at(
                    token,
                    format!("a stage takes and gives only numbers, in at most {MOST_SLOTS} vectors"),
                ));
            }
        };
        let element = Variable { ty: element, ..variable.clone() };
        (0..count).try_for_each(|index| self.slots(format!("{text}[{index}]"), &element, member, semantic, slots))
    }
}
