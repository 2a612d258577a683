//! Finds where a parameter's default is written, and what must change there to make it another value.

mod aggregates;
mod glsl;
mod headers;
mod words;

use std::sync::Arc;

pub use self::words::{Members, NewValue};
use crate::files::Splice;
use crate::shader::effect::Effect;
use crate::shader::source::file::File;

/// `files` are those that the effect was made from. The error says why the source has no place for the value.
pub fn default_splices(
    effect: &Effect,
    files: &[Arc<File>],
    value: NewValue,
    all: Members,
) -> Result<Vec<(Arc<File>, Splice)>, &'static str> {
    let place = effect.declaration(&value.parameter.name).and_then(|own| own.place.as_ref());
    let declared =
        place.and_then(|place| Some((files.iter().find(|own| own.text.name == place.path)?, place.line - 1)));
    let in_header = match declared {
        Some((file, line)) if effect.is_translated => headers::unity_property(file, line, value),
        Some((file, line)) if effect.is_brdf => headers::brdf_parameter(file, line, value),
        _ => None,
    };
    match in_header.zip(declared) {
        Some((splices, (file, _))) => Ok(splices.into_iter().map(|splice| (file.clone(), splice)).collect()),
        None if effect.is_translated => Err("`Properties` has no default for it"),
        None => glsl::splices(effect, value, all),
    }
}
