//! What the dialects share: the checks of their entry points, and the parts of an effect that the tree alone decides.

use crate::diagnostic::{Diagnostic, nearest};
use crate::mesh::Channels;
use crate::shader::diagnose::error_hints;
use crate::shader::effect::Effect;
use crate::shader::interface::parameters::{self, Declaration};
use crate::shader::interface::{unsupplied, varyings};
use crate::shader::pass::{Geometry, Hosted, Pass, Stages};
use crate::shader::read::{Source, Typed};
use crate::shader::source::files::Files;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::semantics::{Function, Referent};
use crate::shader::user_code::UserCode;

/// A function that the host calls.
pub struct EntryPoint {
    pub name: &'static str,
    /// The result's type, then the parameters', with `out ` before each that is written.
    pub types: &'static [&'static str],
    pub spelling: &'static str,
}

pub const MAIN: EntryPoint = EntryPoint { name: "main", types: &["void"], spelling: "void main()" };

impl EntryPoint {
    /// Checks a text that must define this function. `help` is for one that does not.
    pub fn require(
        &self,
        source: Source,
        host: &[&str],
        files: &mut dyn Files,
        help: &str,
    ) -> Result<Typed, Vec<Diagnostic>> {
        let is_defined = source.parsed.may_define(self.name);
        let typed = source.check(host, files)?;
        if is_defined {
            return self.check_signature(&typed.module).map(|()| typed);
        }
        let Typed { file, module, .. } = &typed;
        let near = nearest(self.name, module.functions().map(|function| module.text(function.name)));
        let place =
            near.and_then(|near| module.overloads(near).next()).map(|near| module.stream.place(near.heads[0].token));
        let error = Diagnostic::error(format!("{} has no `{}` function", file.text.name, self.name));
        let error = error.at(place.unwrap_or_else(|| file.place(0))).help(help.replace("{}", self.spelling));
        Err(error_hints::explain(module, vec![error]))
    }

    pub fn check_signature(&self, module: &Module) -> Result<(), Vec<Diagnostic>> {
        // A type that is not known may be one of the driver's macros. If it is a mistake, the driver says so.
        let fits = |function: &Function| {
            let types = [(function.result, false)].into_iter().chain(function.parameters.iter().copied());
            let matches = |((ty, is_written), wanted): ((_, bool), &&str)| {
                let name = wanted.trim_start_matches("out ");
                is_written == (name != *wanted) && module.spell_type(ty).is_none_or(|own| own == name)
            };
            function.parameters.len() + 1 == self.types.len() && types.zip(self.types).all(matches)
        };
        let first = module.overloads(self.name).find_map(Function::definition);
        match first.filter(|head| !module.is_unread(module.stream.symbol(head.token))) {
            Some(head) if !module.overloads(self.name).any(fits) => {
                let error = Diagnostic::error(format!("`{}` has the wrong signature", self.name));
                let error = error.at(module.stream.place(head.token)).help(format!("write it as `{}`", self.spelling));
                Err(error_hints::explain(module, vec![error]))
            }
            _ => Ok(()),
        }
    }
}

/// Adds the stage files that any code may need to those of its dialect.
pub fn hosted(code: UserCode, before: impl IntoIterator<Item = &'static str>, after: Option<&'static str>) -> Hosted {
    let is_material = |word: &str| ["_as_written", "_transform", "_shininess"].iter().any(|end| word.ends_with(end));
    let reads_material = code
        .module
        .words()
        .any(|(_, word)| word.starts_with("ndotl_") && is_material(word) && code.module.uses_undeclared(word));
    let needed = [(code.needs_packing, "packing.glsl"), (reads_material, "material-macros.glsl")];
    let needed = needed.into_iter().filter_map(|(is_needed, file)| is_needed.then_some(file));
    Hosted { before: before.into_iter().chain(needed).collect(), code, after }
}

/// An effect of one pass. Its dialect sets the fields that it has a rule for.
pub fn effect(stages: Stages, geometry: Geometry) -> Result<Effect, Vec<Diagnostic>> {
    effect_of_passes(vec![Pass::new(stages, geometry)])
}

/// There must be a pass.
pub fn effect_of_passes(passes: Vec<Pass>) -> Result<Effect, Vec<Diagnostic>> {
    let (stages, main) = (&passes[0].stages, &passes[0].stages.main().code);
    let hosted = || passes.iter().flat_map(|pass| pass.stages.all());
    let modules = || hosted().map(|hosted| &hosted.code.module);
    modules().try_for_each(unsupplied::refuse_storage_blocks).map_err(|error| vec![error])?;
    let (declarations, declaration_indices) = parameters::declarations(&Vec::from_iter(modules()));
    let mut warnings = Vec::from_iter(declarations.iter().filter_map(Declaration::unreadable_range));
    let pragmas = || modules().flat_map(|module| &module.section.pragmas);
    warnings.extend(pragmas().filter(|(words, _)| words != "linear").map(|(_, place)| {
        Diagnostic::warning("ndotl does not know this pragma").at(place.clone()).help("there is `#pragma ndotl linear`")
    }));
    let may_loop = |module: &Module| module.semantics.has_loops || module.mentions("for") || module.mentions("while");
    let (has_loops, has_pragma) = (modules().any(may_loop), pragmas().any(|(words, _)| words == "linear"));
    Ok(Effect {
        declarations,
        declaration_indices,
        buffers: Vec::new(),
        watches: main.watches.clone(),
        reads_tangents: false,
        members: Channels::NONE,
        has_loops,
        is_brdf: false,
        wants_linear: has_pragma && matches!(stages, Stages::Lighting(_)),
        needs_fragment_stage: needs_fragment_stage(&main.module),
        samplers_take_input_images: false,
        is_forward_lit: false,
        is_translated: false,
        switches: Vec::new(),
        warnings,
        file: main.file.clone(),
        inputs: varyings::inputs(&main.module),
        undeclared: Vec::new(),
        bindings: Default::default(),
        passes,
    })
}

/// Whether the code has something that only a fragment stage has.
fn needs_fragment_stage(module: &Module) -> bool {
    let variables = ["gl_FragCoord", "gl_FrontFacing", "gl_PointCoord", "gl_FragDepth", "gl_SampleID"];
    let needs_neighbours =
        |name: &str| ["dFd", "fwidth", "interpolateAt", "textureQueryLod"].iter().any(|own| name.starts_with(own));
    let has_bias = |name: &str, call| {
        matches!(name, "texture" | "texture2D" | "textureCube" | "textureProj") && module.arguments(call).len() == 3
    };
    let mut built_in = module
        .calls()
        .filter(|(_, referent, _)| *referent == Referent::BuiltIn)
        .map(|(name, _, call)| (module.text(name), call));
    module.semantics.discards
        || variables.iter().any(|name| module.uses_undeclared(name))
        || built_in.any(|(name, call)| needs_neighbours(name) || has_bias(name, call))
        || module.words().any(|(word, text)| module.is_unread(word) && (text == "discard" || needs_neighbours(text)))
}
