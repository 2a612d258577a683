//! Reads one program of a Unity shader, with Unity's macros and variables before it, and translates it to a pass.

use std::sync::Arc;

use super::includes::Includes;
use super::properties::Properties;
use super::tree::Block;
use crate::diagnostic::Diagnostic;
use crate::shader::dialect::common::hosted;
use crate::shader::hlsl::{EntryPoint, Syntax, Translated, Translator, Watches};
use crate::shader::pass::{Geometry, LightKind, Pass, Repeats, Stages};
use crate::shader::raster::RasterState;
use crate::shader::read::{Request, Typed};
use crate::shader::rewrite::varyings;
use crate::shader::rewrite::version::Version;
use crate::shader::source::file::File;
use crate::shader::syntax::preprocess::{Predefined, preprocess};
use crate::shader::syntax::stream::Stream;
use crate::shader::user_code::UserCode;
use crate::shader::variant::Stage;

pub type Outcome<T = ()> = Result<T, Vec<Diagnostic>>;

/// The macros for each kind of light. A program that names none of these words is the same for all kinds.
const LIGHTS: [(LightKind, &str); 3] = [
    (LightKind::Directional, "DIRECTIONAL USING_DIRECTIONAL_LIGHT"),
    (LightKind::Point, "POINT"),
    (LightKind::Spot, "SPOT"),
];

/// Everything that the passes of one shader share.
pub struct Builder<'a> {
    pub file: Arc<File>,
    pub request: &'a Request,
    pub includes: Includes<'a>,
    pub properties: Properties<'a>,
    pub passes: Vec<Pass>,
    pub watches: Watches,
    pub warnings: Vec<Diagnostic>,
    pub reads_tangents: bool,
}

/// All that decides a program's text.
#[derive(Clone)]
pub struct ProgramText {
    pub blocks: Vec<Block>,
    /// Each is what follows a `#define`.
    pub macros: Vec<String>,
    /// The library's files before and after the blocks.
    pub before: &'static str,
    pub after: Option<&'static str>,
}

impl ProgramText {
    pub fn with_macros(&self, names: &str) -> Self {
        let mut text = self.clone();
        text.macros.extend(names.split_whitespace().map(|name| format!("{name} 1")));
        text
    }
}

impl Builder<'_> {
    pub fn read(&mut self, text: &ProgramText) -> Outcome<Syntax> {
        let given =
            self.request.defines.iter().map(|(name, value)| format!("{name} {}", value.replace(['\n', '\r'], " ")));
        let macros = String::from_iter(text.macros.iter().cloned().chain(given).map(|own| format!("#define {own}\n")));
        // The library is included, so that the user's own `#include` of it adds nothing.
        let head = File::generated("<macros>", &format!("{macros}#include \"{}\"\n", text.before));
        let mut files = vec![Arc::new(head)];
        files.extend(text.blocks.iter().map(|block| block.code.clone()));
        files.extend(text.after.map(|name| self.includes.require(name)).transpose().map_err(|error| vec![error])?);
        let mut stream = Stream::default();
        let section =
            preprocess(&mut stream, &files, &Predefined { macros: &[], is_open: &|_| false }, &mut self.includes)?;
        Syntax::parse(stream, section).map_err(|error| vec![error])
    }

    /// Runs `work` on a text whose own code has been checked.
    pub fn inspect<T>(
        &mut self,
        syntax: &Syntax,
        work: impl FnOnce(&mut Translator) -> Result<T, Diagnostic>,
    ) -> Outcome<T> {
        let fed_type = |name: &str| self.properties.fed_type(name);
        let mut translator = Translator::new(syntax, &fed_type, &mut self.watches)?;
        let result = work(&mut translator).map_err(|error| vec![error])?;
        self.warnings.append(&mut translator.warnings);
        Ok(result)
    }

    /// Adds a pass that is drawn once, for the main light.
    pub fn base_pass(&mut self, text: &ProgramText, entries: &[EntryPoint; 2], raster: RasterState) -> Outcome {
        let syntax = self.read(&text.with_macros(LIGHTS[0].1))?;
        self.add_pass(&syntax, entries, raster, Repeats::Once)
    }

    /// Adds what is drawn for each further light.
    pub fn light_passes(&mut self, text: &ProgramText, entries: &[EntryPoint; 2], raster: RasterState) -> Outcome {
        for (kind, macros) in LIGHTS {
            let syntax = self.read(&text.with_macros("UNITY_PASS_FORWARDADD").with_macros(macros))?;
            let mut words = LIGHTS.iter().flat_map(|(_, names)| names.split(' ')).chain(["_LightTexture0"]);
            let own = Vec::from_iter(syntax.stream.files.iter().filter(|file| !Syntax::is_library_file(file)));
            if !words.any(|word| own.iter().any(|file| file.lexed().names.get(word).is_some())) {
                return self.add_pass(&syntax, entries, raster, Repeats::ForEachLight(None));
            }
            self.add_pass(&syntax, entries, raster, Repeats::ForEachLight(Some(kind)))?;
        }
        Ok(())
    }

    fn add_pass(
        &mut self,
        syntax: &Syntax,
        entries: &[EntryPoint; 2],
        raster: RasterState,
        repeats: Repeats,
    ) -> Outcome {
        let Translated { vertex, fragment, reads_tangents, watches, cube_maps } =
            self.inspect(syntax, |translator| translator.stages(&entries[0], &entries[1]))?;
        self.reads_tangents |= reads_tangents;
        for (name, place) in cube_maps {
            self.properties.add_cube(&name, place.as_ref().unwrap_or(&entries[1].place));
        }
        let typed = |module| Typed { file: self.file.clone(), version: Version { number: 330, line: None }, module };
        let vertex = UserCode::new(typed(vertex), Stage::Vertex, &[], |module, edits| {
            varyings::zero_outputs(module, edits, &[])
        })?;
        let fragment = UserCode::new(typed(fragment), Stage::Fragment, &[], |module, edits| {
            varyings::name_color(module, edits).0
        })?;
        let stages = Stages::Own {
            vertex: Some(Box::new(hosted(vertex, ["unity/vertex.glsl"], Some("plain-main.vert")))),
            geometry: None,
            fragment: hosted(fragment, ["unity/fragment.glsl"], Some("plain-main.frag")),
        };
        self.passes.push(Pass { repeats, watches, raster, ..Pass::new(stages, Geometry::Mesh) });
        Ok(())
    }
}
