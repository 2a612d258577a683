//! The stage files' part of an export, with the scene's values and with no name of ndotl's own.

use ahash::{AHashMap, AHashSet};

use super::bake;
use super::options::{Glsl, Options};
use super::uniforms::{self, Uniform};
use crate::diagnostic::Diagnostic;
use crate::shader::interface::builtin::{self, BuiltinUniform};
use crate::shader::read::HostText;
use crate::shader::rewrite::conversions;
use crate::shader::source::files::Files;
use crate::shader::source::unit::Unit;
use crate::shader::syntax::edits::Edits;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::print;
use crate::shader::syntax::semantics::Variable;
use crate::shader::syntax::tree::Storage;

/// These are for whoever runs the exported shader to define.
const OPEN_MACROS: [&str; 10] = [
    "NDOTL_LINEAR",
    "MODEL_VERTEX_COLOR",
    "FLIP_V",
    "TONE_MAPPING",
    "USE_COLOR",
    "USE_COLOR_ALPHA",
    "USE_INSTANCING",
    "USE_INSTANCING_COLOR",
    "USE_TANGENT",
    "USE_UV1",
];

/// Names that other tools know better than the stage files' own.
const PUBLIC_NAMES: [(&str, &str); 8] = [
    ("ndotl_light_vector", "u_lightVectors"),
    ("ndotl_light_color", "u_lightColors"),
    ("ndotl_a_uv", "a_texcoord"),
    ("ndotl_uv", "v_texcoord"),
    ("ndotl_vertex_color", "v_color"),
    ("ndotl_color", "v_lit"),
    ("ndotl_color_if_black", "v_litIfBlack"),
    ("ndotl_output", "frag_color"),
];

pub struct Host {
    pub module: Module,
    edits: Edits,
}

impl Host {
    /// A feature of the stage files that has no macro here is left out of the export.
    pub fn read(
        names: &[&str],
        has_tangents: bool,
        options: &Options,
        files: &mut dyn Files,
    ) -> Result<Self, Vec<Diagnostic>> {
        let variant = options.variant;
        let flags = [
            ("EXPORT", true),
            ("THREE", options.is_for_three),
            ("POINT_LIGHTS", true),
            ("ES", options.glsl == Glsl::Es300),
            ("TANGENTS", has_tangents || variant.normal_mapped),
            ("ENCODED", variant.linear),
            ("BARE_BRDF", variant.bare_brdf),
            ("TEXTURED", variant.textured),
            ("NORMAL_MAPPED", variant.normal_mapped),
        ];
        let flags = flags.into_iter().filter_map(|(name, is_on)| is_on.then_some(name));
        let numbers = flags.chain(variant.material.defines()).map(|name| (name, 1));
        let numbers = numbers.chain([("LIGHTS", variant.lights), ("MORE_LIGHTS", variant.lights - 1)]);
        let defines: Vec<_> = numbers.map(|(name, value)| (format!("NDOTL_{name}"), value.to_string())).collect();
        let module = HostText::read(names, 330, &defines, &OPEN_MACROS, files)?.check()?;

        let mut edits = Edits::default();
        if options.glsl == Glsl::Es300 {
            conversions::make_explicit(&module, &mut edits);
        }
        for (word, text) in module.stream.names.iter() {
            if text.starts_with("NDOTL_") || text.starts_with("ndotl_") && module.defines_macro(text) {
                edits.inline_macro(word);
            }
        }
        for variable in module.interface() {
            edits.rename(variable.name, public_name(module.text(variable.name), variable));
        }
        Ok(Self { module, edits })
    }

    /// The names of its uniforms, inputs and outputs, which stay as they are whatever the model declares.
    pub fn interface(&self) -> impl Iterator<Item = &str> {
        self.module.interface().map(|variable| self.edits.word(&self.module.stream, variable.name))
    }

    /// `taken` are the global names and macros of the model and the engine. `uniforms` gets those that a module must set.
    pub fn print(
        &self,
        taken: &AHashSet<&str>,
        options: &Options,
        uniforms: &mut Vec<Uniform>,
    ) -> Result<Unit, Vec<Diagnostic>> {
        let (module, mut edits) = (&self.module, self.edits.clone());
        for (word, text) in
            module.stream.names.iter().filter(|(word, text)| self.edits.word(&module.stream, *word) == *text)
        {
            if let Some(name) = text.strip_prefix("ndotl_") {
                edits.rename(word, if taken.contains(name) { format!("host_{name}") } else { name.into() });
            }
        }
        if options.is_for_three {
            uniforms.extend(uniforms::take_out(module, &mut edits, &|_| true, options));
            return Ok(print::as_written(&module.stream, &module.section, &edits));
        }
        let mut scene = AHashMap::new();
        scene.extend((options.fed)(BuiltinUniform::Ambient, 0).map(|color| ("u_ambient".to_owned(), color)));
        let arrays =
            [("u_moreLightVectors", BuiltinUniform::LightVectors), ("u_moreLightColors", BuiltinUniform::LightColors)];
        for (name, feed) in arrays {
            let element = |at: usize| Some((format!("{name}[{}]", at - 1), (options.fed)(feed, at)?));
            scene.extend((1..options.variant.lights).filter_map(element));
        }
        let name = |uniform: &Variable| Some(self.edits.word(&module.stream, uniform.name).to_owned());
        bake::bake(module, &mut edits, &name, &scene, options)?;
        Ok(print::as_written(&module.stream, &module.section, &edits))
    }
}

fn public_name(name: &str, variable: &Variable) -> String {
    let listed = PUBLIC_NAMES.iter().find(|(own, _)| *own == name).map(|(_, public)| *public);
    match (listed.or_else(|| builtin::public_name(name)), name.strip_prefix("ndotl_")) {
        (Some(public), _) => public.into(),
        (None, None) => name.into(),
        (None, Some(rest)) if variable.storage == Storage::Uniform => format!("u_{rest}"),
        (None, Some(rest)) if rest.starts_with("a_") => rest.into(),
        (None, Some(rest)) => format!("v_{rest}"),
    }
}
