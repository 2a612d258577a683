//! A whole initialiser for a struct or an array that has none.

use super::words::{Members, NewValue};
use crate::shader::interface::parameters::{Scalar, Type, user_spelling};
use crate::shader::syntax::module::Module;
use crate::shader::syntax::types::ValueType;

/// A larger one would be no line that anybody reads.
const MOST_NUMBERS: u64 = 256;

const NOT_ALL_PARAMETERS: &str = "its struct or array has no initialiser, and not every member is a number to tune";

/// Also returns whether its vectors are colours, which one comment must then say of them all.
pub fn initializer(
    module: &Module,
    ty: ValueType,
    name: &str,
    members: Members,
) -> Result<(String, bool), &'static str> {
    if module.semantics.types.size(ty) > MOST_NUMBERS {
        return Err("its struct or array has no initialiser, and is too large to be given one");
    }
    let mut colors = Vec::new();
    let text = constructor(module, ty, name, members, &mut colors).ok_or(NOT_ALL_PARAMETERS)?;
    match colors.contains(&true) && colors.contains(&false) {
        true => Err("its struct has no initialiser, and mixes colours with other vectors"),
        false => Ok((text, colors.contains(&true))),
    }
}

/// `colors` gets an entry for each member that could be a colour.
fn constructor(module: &Module, ty: ValueType, name: &str, members: Members, colors: &mut Vec<bool>) -> Option<String> {
    let (types, head) = (&module.semantics.types, module.spell_type(ty)?);
    let parts: Vec<_> = if let Some(array) = types.array(ty) {
        (0..array.length?).map(|index| (array.element, format!("{name}[{index}]"))).collect()
    } else if let Some(structure) = types.structure(ty) {
        let own = structure.members.iter().map(|id| &module.semantics.variables[id.index()]);
        own.map(|own| (own.ty, format!("{name}.{}", user_spelling(module.text(own.name))))).collect()
    } else {
        ty.numeric().filter(|_| !members.fed.contains(&name))?;
        // A member that the driver has dropped is read by nothing.
        let Some(&value) = members.values.iter().find(|own| own.parameter.name == name) else {
            return Some(format!("{head}(0)"));
        };
        let NewValue { parameter, .. } = value;
        colors.extend(matches!(parameter.kind, Type::Vector(Scalar::Float, 3 | 4)).then_some(parameter.is_color));
        return Some(value.whole(""));
    };
    let parts = parts.iter().map(|(ty, name)| constructor(module, *ty, name, members, colors));
    Some(format!("{head}({})", parts.collect::<Option<Vec<_>>>()?.join(", ")))
}
