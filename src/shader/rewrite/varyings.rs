//! Edits to a stage's inputs and outputs: the host takes over the colour, and what nothing writes is 0.

use ahash::AHashSet;

use super::declarations::{Change, change_globals, drop_requalifications};
use super::zero::Zeros;
use crate::shader::interface::varyings::{self, StageInput};
use crate::shader::syntax::edits::Edits;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::print;
use crate::shader::syntax::semantics::{Variable, VariableScope};
use crate::shader::syntax::tree::Storage;
use crate::shader::syntax::types::ValueType;

/// The macro that is defined if the driver sees this variable, unless it always does.
fn marker(module: &Module, variable: &Variable) -> Option<String> {
    module.stream.run(variable.token).arm.map(|arm| arm.marker())
}

/// Makes plain variables of a fragment shader's outputs, since the host writes the pixel.
pub fn demote_outputs(module: &Module, edits: &mut Edits) {
    let is_output = |variable: &Variable| variable.storage == Storage::Out;
    let names: AHashSet<_> = module.interface().filter(|own| is_output(own)).map(|output| output.name).collect();
    if !names.is_empty() {
        change_globals(module, edits, |own| if is_output(own) { Change::Requalify("") } else { Change::Keep });
        drop_requalifications(module, edits, |name| names.contains(&name));
    }
}

/// Directives that name a fragment shader's colour for the host, and whether that may be `gl_FragColor`.
pub fn name_color(module: &Module, edits: &Edits) -> (String, bool) {
    let has_legacy = module.mentions("gl_FragColor") || module.mentions("gl_FragData");
    // With an unused `out` for newer versions beside it, gl_FragColor is still the colour.
    let is_color = |own: &&Variable| own.storage == Storage::Out && (module.uses(own) || !has_legacy);
    let mut outputs: Vec<_> = module.interface().filter(is_color).collect();
    outputs.sort_by_key(|output| output.location.unwrap_or(0));
    let define = |name: &str, kind: &str| format!("#define NDOTL_COLOR {name}\n#define NDOTL_COLOR_TYPE {kind}\n");
    let mut text = String::new();
    for output in outputs {
        let name = edits.word(&module.stream, output.name);
        let name = if matches!(output.ty, ValueType::Array(_)) { format!("{name}[0]") } else { name.into() };
        let defines = define(&name, module.type_name(output));
        match marker(module, output) {
            Some(marker) => text += &format!("#if defined({marker}) && !defined(NDOTL_COLOR)\n{defines}#endif\n"),
            None => return (text + &format!("#ifndef NDOTL_COLOR\n{defines}#endif\n"), has_legacy),
        }
    }
    (text + &format!("#ifndef NDOTL_COLOR\n{}#endif\n", define("ndotl_FragColor", "vec4")), true)
}

/// The function that starts a vertex stage's outputs at 0. `inputs` are the next stage's.
pub fn zero_outputs(module: &Module, edits: &mut Edits, inputs: &[StageInput]) -> String {
    let (mut zeros, mut declarations, mut statements) = (Zeros::new(module), String::new(), String::new());
    for output in varyings::outputs(module).filter(|output| !module.text(output.name).starts_with("gl_")) {
        let Some(statement) = zero_output(module, output, &mut zeros, edits) else { continue };
        let Some(own) = marker(module, output) else {
            statements += &format!("{statement}\n");
            continue;
        };
        statements += &format!("#ifdef {own}\n{statement}\n#endif\n");
        // If the driver takes no arm that declares it, the next stage still needs it.
        if inputs.iter().any(|input| input.name == module.text(output.name))
            && let Some((condition, declaration)) = fallback(module, output, edits)
        {
            declarations += &format!("#if {condition}\n{declaration}\n#endif\n");
            statements += &format!("#if {condition}\n{statement}\n#endif\n");
        }
    }
    format!("{declarations}void ndotl_zero_outputs() {{\n{statements}}}\n")
}

fn zero_output(module: &Module, output: &Variable, zeros: &mut Zeros, edits: &mut Edits) -> Option<String> {
    let (semantics, mut loops) = (&module.semantics, String::new());
    let mut each_element = |mut name: String, mut ty: ValueType| {
        while let Some(array) = semantics.types.array(ty) {
            let index = format!("ndotl_{}", loops.len());
            loops += &format!("for (int {index} = 0; {index} < {name}.length(); {index}++) ");
            (name, ty) = (format!("{name}[{index}]"), array.element);
        }
        (name, ty)
    };
    let (declaration, declarator) = module.declaration(output);
    if declarator.lengths.iter().chain(&declaration.specifier.lengths).any(Option::is_none) {
        return None;
    }
    let mut name = edits.word(&module.stream, output.name).to_owned();
    if let VariableScope::Member(block) = output.scope
        && let Some(instance) =
            module.variables().find(|own| semantics.types.innermost(own.ty) == ValueType::Struct(block))
    {
        name = format!("{}.{name}", each_element(edits.word(&module.stream, instance.name).into(), instance.ty).0);
    }
    let (name, ty) = each_element(name, output.ty);
    Some(format!("{loops}{name} = {};", zeros.of(ty, None, edits)?))
}

/// For the first of the outputs of one name that all stand in the driver's arms: when none exists, and a declaration.
fn fallback(module: &Module, output: &Variable, edits: &Edits) -> Option<(String, String)> {
    let namesakes = || module.variables().filter(|own| own.name == output.name && own.scope == VariableScope::Global);
    namesakes().next().filter(|first| first.token == output.token && !module.is_unread(output.name))?;
    module.semantics.types.innermost(output.ty).numeric()?;
    let markers: Vec<_> =
        namesakes().map(|own| Some(format!("!defined({})", marker(module, own)?))).collect::<Option<_>>()?;
    let qualifiers =
        print::excerpt(&module.stream, module.declaration(output).0.qualifiers.tokens.clone(), edits, false);
    let name = edits.word(&module.stream, output.name);
    Some((markers.join(" && "), format!("{qualifiers} {} {name};", module.spell_type(output.ty)?)))
}

/// Makes plain variables that hold 0 of the inputs of these names.
pub fn zero_inputs(module: &Module, edits: &mut Edits, names: &[String]) {
    let mut zeros = Zeros::new(module);
    let is_named = |input: &&Variable| {
        input.scope == VariableScope::Global && names.iter().any(|name| name == module.text(input.name))
    };
    let inputs =
        module.interface().filter(|own| matches!(own.storage, Storage::In | Storage::Varying)).filter(is_named);
    let zeroed: Vec<_> = inputs.filter(|input| zeros.initialize(input, edits)).collect();
    let is_zeroed = |variable: &Variable| zeroed.iter().any(|own| own.token == variable.token);
    change_globals(module, edits, |own| if is_zeroed(own) { Change::Requalify("") } else { Change::Keep });
    drop_requalifications(module, edits, |name| zeroed.iter().any(|own| own.name == name));
}
