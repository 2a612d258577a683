//! Holds one stage's inputs against the outputs of the stage before. Drivers link a mismatch in silence.

use crate::diagnostic::{Diagnostic, Place, nearest};
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::semantics::Variable;
use crate::shader::syntax::tree::Storage;

/// No driver passes more numbers than this from stage to stage, so the driver refuses a stage with more inputs.
const MOST_INPUTS: usize = 128;

/// Where a stage's inputs lack a source.
#[derive(Debug, Default)]
pub struct Gaps {
    pub warnings: Vec<Diagnostic>,
    /// The inputs that the stage before never declares.
    pub undeclared: Vec<String>,
}

/// An input that a stage reads.
#[derive(Debug)]
pub struct StageInput {
    pub name: String,
    location: Option<u32>,
    place: Place,
}

/// Whether the tree holds the variable's name and location as the driver will see them.
fn is_certain(stage: &Module, variable: &Variable) -> bool {
    let has_location = stage.declaration(variable).0.qualifiers.location.is_some();
    has_location == variable.location.is_some() && !stage.is_driver_macro(variable.token)
}

pub fn inputs(stage: &Module) -> Vec<StageInput> {
    let inputs = stage.interface().filter(|input| matches!(input.storage, Storage::In | Storage::Varying));
    inputs
        .filter(|input| stage.uses(input) && !stage.text(input.name).starts_with("gl_") && is_certain(stage, input))
        .take(MOST_INPUTS)
        .map(|input| StageInput {
            name: stage.text(input.name).into(),
            location: input.location,
            place: stage.stream.place(input.token),
        })
        .collect()
}

pub fn outputs(stage: &Module) -> impl Iterator<Item = &Variable> {
    stage.interface().filter(|variable| matches!(variable.storage, Storage::Out | Storage::Varying))
}

/// Warns of each of the fragment stage's inputs that `vertex`, the stage before it, never declares or never writes.
pub fn gaps(vertex: &Module, inputs: &[StageInput]) -> Gaps {
    let (mut undeclared, outputs) = (Vec::new(), Vec::from_iter(outputs(vertex)));
    let knows_locations =
        outputs.iter().all(|output| is_certain(vertex, output)) && !vertex.is_unread(Symbol::LOCATION);
    // Text that the tree does not reach may declare any name that it holds, and with `##` any name at all.
    let may_declare = |name: &str| {
        vertex.is_unread(Symbol::PASTE) || vertex.stream.names.get(name).is_some_and(|name| vertex.is_unread(name))
    };
    let stage = if vertex.mentions("EmitVertex") { "geometry" } else { "vertex" };
    let offered: Vec<_> = outputs.iter().take(MOST_INPUTS).map(|output| vertex.text(output.name)).collect();
    let warn = |input: &StageInput| {
        let name = input.name.as_str();
        let at_location = outputs.iter().find(|output| input.location.is_some() && output.location == input.location);
        let warning = |never| {
            Diagnostic::warning(format!("the fragment stage reads `{name}`, which the {stage} stage never {never}"))
        };
        // A block's member may have the name of another output.
        match at_location.or_else(|| {
            outputs.iter().filter(|output| vertex.text(output.name) == name).max_by_key(|own| own.is_written)
        }) {
            Some(output) => (!output.is_written && !may_declare(vertex.text(output.name)))
                .then(|| warning("writes").at(vertex.stream.place(output.token)).help("give it a value in `main`")),
            None if may_declare(name) || input.location.is_some() && !knows_locations => None,
            None => {
                undeclared.push(name.to_owned());
                Some(warning("declares").at(input.place.clone()).help(match nearest(name, &offered) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None if offered.is_empty() => format!("the {stage} stage has no outputs"),
                    None => format!("its outputs are {}", offered.join(", ")),
                }))
            }
        }
    };
    let warnings = inputs.iter().filter_map(warn).collect();
    Gaps { warnings, undeclared }
}

/// The built-in stages hand a lighting model nothing but its arguments.
pub fn in_model(inputs: &[StageInput]) -> Gaps {
    let warn = |input: &StageInput| {
        Diagnostic::warning(format!("nothing writes the input `{}`", input.name))
            .at(input.place.clone())
            .help("a lighting model gets the mesh's data as arguments")
    };
    Gaps {
        warnings: inputs.iter().map(warn).collect(),
        undeclared: inputs.iter().map(|input| input.name.clone()).collect(),
    }
}
