//! A lighting model as a stand-alone vertex and fragment shader, from the templates in `glsl/stages/export/`.

mod bake;
mod floats;
mod text;

use std::ops::Range;

use ahash::AHashMap;

pub use self::text::is_untouched;
use super::assemble::Program;
use super::code::Code;
use super::condition::Macros;
use super::dialect::Dialect;
use super::edits::Edits;
use super::flatten::flatten;
use super::interface::builtin::{self, BuiltinUniform};
use super::outline::Storage;
use super::source::Files;
use super::unit::Unit;
use super::variant::{Stage, Variant};
use super::{Effect, log, translate};
use crate::diagnostic::Diagnostic;

/// The line of a template that the model takes the place of.
const MODEL_LINE: &str = "NDOTL_MODEL";

/// Put before a name of the model's that the exported shader needs for something else.
const OWN: &str = "own_";

/// Built-in functions that people write for themselves, which GLSL ES forbids.
const OFTEN_REDEFINED: &str = "smoothstep step mix clamp sign reflect refract faceforward radians degrees";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glsl {
    Core330,
    Es300,
}

impl Glsl {
    pub fn name(self) -> &'static str {
        match self {
            Self::Core330 => "330 core",
            Self::Es300 => "300 es",
        }
    }
}

pub struct Options<'a> {
    pub glsl: Glsl,
    /// Its rate is per vertex or per fragment.
    pub variant: Variant,
    /// What the files' first comment calls the model.
    pub title: String,
    /// The value of each parameter that the program reads, by names such as `lamps[1].color`.
    pub parameters: AHashMap<String, Vec<f64>>,
    /// What the host feeds; the number picks a light.
    pub fed: &'a dyn Fn(BuiltinUniform, usize) -> Option<Vec<f64>>,
}

pub struct Export {
    /// Without comments, for a driver to check.
    pub program: Program,
    /// The vertex shader's file, then the fragment shader's.
    pub texts: Vec<String>,
}

impl Export {
    /// Whether a driver's log faults the `#version` line. Not every desktop driver compiles GLSL ES.
    pub fn is_version_refused(log: &str) -> bool {
        log::parse(log, true).iter().any(|entry| entry.line == Some(1))
    }
}

impl Effect {
    pub fn export(&self, options: &Options, reader: &mut dyn Files) -> Result<Export, Vec<Diagnostic>> {
        let mut program = Program { stages: Vec::new(), user_lines: Vec::new(), warnings: Vec::new() };
        let mut texts = Vec::new();
        for (stage, extension) in [(Stage::Vertex, "vert"), (Stage::Fragment, "frag")] {
            let template = self.template(extension, options, reader)?;
            let mut unit = Unit::default();
            unit.push(&format!("#version {}", options.glsl.name()), None);
            let mut user_lines = 0..0;
            match template.text.lines().position(|line| line.trim() == MODEL_LINE) {
                Some(line) => {
                    let (extensions, model) = self.model(&Code::new(&template), options)?;
                    unit.append(&extensions);
                    let start = unit.line_count() + line;
                    user_lines = start..start + model.line_count();
                    unit.append(&template.splice(line, &model));
                }
                None => unit.append(&template),
            }
            texts.push(text::readable(&unit, options));
            program.stages.push((stage, unit));
            program.user_lines.push(user_lines);
        }
        Ok(Export { program, texts })
    }

    /// One stage's template, with the scene's values and with no name of ndotl's own.
    fn template(&self, extension: &str, options: &Options, reader: &mut dyn Files) -> Result<Unit, Vec<Diagnostic>> {
        let Variant { rate, lights, linear, textured, normal_mapped, .. } = options.variant;
        let flags = [
            ("ES", options.glsl == Glsl::Es300),
            ("BRDF", self.dialect == Dialect::Brdf),
            ("OWN_AMBIENT", self.main().translated.has_ambient),
            ("TANGENTS", self.reads_tangents || normal_mapped),
            ("ENCODED", linear),
            ("TEXTURED", textured),
            ("NORMAL_MAPPED", normal_mapped),
        ];
        let more_lights = (lights - 1).to_string();
        let set = flags.iter().filter(|(_, is_on)| *is_on).map(|(name, _)| (*name, "1"));
        let defines: Vec<_> = (set.chain([("MORE_LIGHTS", more_lights.as_str())]))
            .map(|(name, value)| (format!("NDOTL_{name}"), value.to_owned()))
            .collect();
        let mut macros = Macros::for_host(330, &defines);
        // These are for whoever runs the exported shader to define.
        ["NDOTL_LINEAR", "MODEL_VERTEX_COLOR"].iter().for_each(|name| macros.change("define", name, true));
        let unit = flatten(&reader.stage(&format!("export/per-{}.{extension}", rate.name()))?, reader, &[], macros)?;

        let mut edits = Edits::default();
        edits.rename(&Code::new(&unit), |name| match name {
            "NDOTL_MORE_LIGHTS" => Some(more_lights.clone()),
            _ => builtin::public_name(name).or(name.strip_prefix("ndotl_")).map(str::to_owned),
        });
        let unit = unit.with_text(edits.apply(&unit.text));

        let mut scene = AHashMap::new();
        scene.extend((options.fed)(BuiltinUniform::Ambient, 0).map(|color| ("u_ambient".to_owned(), color)));
        for (name, feed) in
            [("u_moreLightVectors", BuiltinUniform::LightVectors), ("u_moreLightColors", BuiltinUniform::LightColors)]
        {
            scene.extend((1..lights).filter_map(|at| Some((format!("{name}[{}]", at - 1), (options.fed)(feed, at)?))));
        }
        bake::bake(&unit, &scene, options)
    }

    /// The model's `#extension` lines, and the rest of its text, made to fit into `template`.
    fn model(&self, template: &Code, options: &Options) -> Result<(Unit, Unit), Vec<Diagnostic>> {
        let original = Code::new(&self.main().original);
        let mut unit = Unit::default();
        unit.define(self.passes[0].defines.iter().filter(|(name, _)| original.mentions(name)));
        unit.append(&self.main().original);

        let (code, mut edits) = (Code::new(&unit), Edits::default());
        if options.glsl == Glsl::Es300 {
            floats::spell_out(&code, &mut edits);
        }
        for call in translate::watch_calls(&code) {
            if may_change_something(&code, call.clone()) {
                edits.replace(code.span(code.word(call.start)), "");
                continue;
            }
            // After `if (…)`, the semicolon is still needed.
            let stands_alone =
                [";", "{", "}"].contains(&code.word(call.start.wrapping_sub(1))) && code.word(call.end) == ";";
            edits.replace(code.span_of(&(call.start..call.end + usize::from(stands_alone))), "");
        }
        let extensions = translate::hoist_extensions(&code, &mut edits);
        let unit = bake::bake(&unit.with_text(edits.apply(&unit.text)), &options.parameters, options)?;

        let (code, mut edits) = (Code::new(&unit), Edits::default());
        // Both may ask for `u_camera`, which can be declared only once.
        let is_shared = |name: &str| {
            let is_fed = |kind| builtin::find(name, kind, false).is_some();
            template.variable(name).is_some() && code.variable(name).is_some_and(|own| is_fed(own.kind))
        };
        let uniforms = code.variables.iter().filter(|variable| variable.storage == Storage::Uniform);
        uniforms.filter(|own| is_shared(own.name)).for_each(|own| edits.replace(code.span_of(&own.statement), ""));
        translate::free_reserved_names(&code, self.main().version, self.dialect, OWN, &mut edits);
        let is_built_in = |name: &str| {
            options.glsl == Glsl::Es300
                && OFTEN_REDEFINED.split(' ').any(|own| own == name)
                && code.function(name).is_some()
        };
        edits.rename(&code, |name| match is_taken(name, &code, template) && !is_shared(name) || is_built_in(name) {
            true => Some(format!("{OWN}{name}")),
            false => translate::modern_sampling(&code, name),
        });
        Ok((extensions, unit.with_text(edits.apply(&unit.text))))
    }
}

/// Whether these tokens assign, or call something of the user's that might.
fn may_change_something(code: &Code, mut tokens: Range<usize>) -> bool {
    tokens.any(|at| match code.word(at) {
        "=" | "+=" | "-=" | "*=" | "/=" | "modf" => true,
        sign @ ("+" | "-") => code.word(at + 1) == sign,
        name => code.function(name).is_some() || code.defines_macro(name),
    })
}

/// Whether a name of the model's would clash with the template, or be fed once the shader is a plain one.
fn is_taken(name: &str, model: &Code, template: &Code) -> bool {
    let is_fed_if_plain = |kind| builtin::find(name, kind, true) != builtin::find(name, kind, false);
    template.variable(name).is_some()
        || template.function(name).is_some()
        || template.mentions(name) && (name.starts_with("u_") || model.defines_macro(name))
        || model.variable(name).is_some_and(|own| is_fed_if_plain(own.kind))
}
