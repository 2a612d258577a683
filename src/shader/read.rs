//! Runs the preprocessor and the parser on a user's files and on the stage files, with the macros that each gets.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::diagnose::error_hints;
use super::rewrite::extensions::CORE_EXTENSIONS;
use super::rewrite::version::Version;
use super::source::file::File;
use super::source::files::{Files, Found};
use super::source::library;
use super::syntax::module::{Module, Parsed};
use super::syntax::preprocess::{Environment, Predefined, preprocess};
use super::syntax::stream::{Section, Stream};
use crate::diagnostic::{Diagnostic, Place};
use crate::mesh::Channels;

/// Everything but the files themselves that decides a shader's text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Request {
    /// A library model's name, or a file.
    pub shader: PathBuf,
    pub vertex: Option<PathBuf>,
    pub geometry: Option<PathBuf>,
    pub folders: Vec<PathBuf>,
    pub defines: Vec<(String, String)>,
    /// Some dialects tell a shader of these by macros.
    pub has_environment: bool,
    pub has_floor: bool,
    /// The channels that have maps, if the mesh has materials.
    pub material_maps: Option<Channels>,
    /// The scene's `bind` keys: each input's name, and its feed's.
    pub bindings: Vec<(String, String)>,
    /// The values that are set for the effect's switches, as the bits of an `f64`.
    pub switches: Vec<(String, u64)>,
}

/// A user's text for one stage, parsed.
pub struct Source {
    pub file: Arc<File>,
    pub version: Version,
    pub parsed: Parsed,
}

/// A user's text for one stage, with its types.
#[derive(Debug)]
pub struct Typed {
    pub file: Arc<File>,
    pub version: Version,
    pub module: Module,
}

/// Stage files, preprocessed.
pub struct HostText {
    pub stream: Stream,
    pub section: Section,
}

struct Includes<'a> {
    files: &'a mut dyn Files,
    folders: &'a [PathBuf],
}

impl Environment for Includes<'_> {
    fn include(&mut self, from: &File, name: &str) -> Found {
        if crate::files::is_remote(name.as_bytes()) {
            return Err(format!("an include may not name a network path, as `{name}` does"));
        }
        self.files.include(from, name, self.folders)
    }

    fn explain_missing(&self, name: &str, error: Diagnostic) -> Diagnostic {
        error_hints::missing_include(name, error)
    }

    fn explain_stray(&self, stray: char, place: Place) -> Diagnostic {
        error_hints::stray_character(stray, place)
    }
}

fn built_in(stage_file: &str) -> &'static str {
    library::embedded(&Path::new("stages").join(stage_file)).expect("every stage file is built in")
}

fn is_drivers(name: &str) -> bool {
    name.starts_with("GL_") && name != "GL_ES" || name.starts_with("__")
}

fn predefined(version: u32) -> impl Iterator<Item = (String, String)> {
    let extensions = CORE_EXTENSIONS.iter().map(|name| (name.to_string(), "1".into()));
    extensions.chain([("__VERSION__".into(), version.to_string())])
}

impl Source {
    pub fn read(file: Arc<File>, request: &Request, files: &mut dyn Files) -> Result<Self, Vec<Diagnostic>> {
        Self::read_with(file, None, request, files)
    }

    /// Reads the text again with a built-in stage file behind it, which calls the macro of this name.
    /// A mistake in the macro is then reported at its `#define`.
    pub fn call_macro(
        self,
        name: &str,
        stage_file: &str,
        request: &Request,
        files: &mut dyn Files,
    ) -> Result<Self, Vec<Diagnostic>> {
        let Some((file, line)) = self.parsed.stream.macro_origin(&self.parsed.section, name) else { return Ok(self) };
        let caller = file.with_code(&("\n".repeat(line) + built_in(stage_file)));
        Self::read_with(self.file, Some(Arc::new(caller)), request, files)
    }

    fn read_with(
        file: Arc<File>,
        last: Option<Arc<File>>,
        request: &Request,
        files: &mut dyn Files,
    ) -> Result<Self, Vec<Diagnostic>> {
        let (version, mut stream) = (Version::of(&file), Stream::default());
        let define =
            |(name, value): &(String, String)| format!("#define {name} {}\n", value.replace(['\n', '\r'], " "));
        let defines = File::generated("-D", &request.defines.iter().map(define).collect::<String>());
        let known = Predefined {
            macros: &Vec::from_iter(predefined(version.target())),
            // One text of the user's serves every variant, so the host's own macros are left to the driver too.
            is_open: &|name| is_drivers(name) || name.starts_with("NDOTL_"),
        };
        let includes = &mut Includes { files, folders: &request.folders };
        let texts = Vec::from_iter([Arc::new(defines), file.clone()].into_iter().chain(last));
        let section = preprocess(&mut stream, &texts, &known, includes)?;
        Ok(Self { file, version, parsed: Parsed::new(stream, section).map_err(|error| vec![error])? })
    }

    /// `declarations` are the stage files, as they are built in, that declare what the host gives this text.
    pub fn check(mut self, declarations: &[&str], files: &mut dyn Files) -> Result<Typed, Vec<Diagnostic>> {
        let file = |name: &&str| Arc::new(File::generated(name, built_in(name)));
        // `legacy.glsl` declares all its names for a vertex stage.
        let known = Predefined { macros: &[("NDOTL_VERTEX".into(), "1".into())], is_open: &|_| false };
        let (texts, includes) = (Vec::from_iter(declarations.iter().map(file)), &mut Includes { files, folders: &[] });
        let host = preprocess(&mut self.parsed.stream, &texts, &known, includes)?;
        let module = self.parsed.check(host.tokens).map_err(|error| vec![error])?;
        Ok(Typed { file: self.file, version: self.version, module })
    }
}

impl HostText {
    /// `open` are further macros that somebody else may define.
    pub fn read(
        names: &[&str],
        version: u32,
        defines: &[(String, String)],
        open: &[&str],
        files: &mut dyn Files,
    ) -> Result<Self, Vec<Diagnostic>> {
        let texts: Vec<_> = names.iter().map(|name| files.stage(name)).collect::<Result<_, _>>()?;
        let known = Predefined {
            macros: &Vec::from_iter(predefined(version).chain(defines.iter().cloned())),
            is_open: &|name| is_drivers(name) || open.contains(&name),
        };
        let mut stream = Stream::default();
        let section = preprocess(&mut stream, &texts, &known, &mut Includes { files, folders: &[] })?;
        Ok(Self { stream, section })
    }

    pub fn check(self) -> Result<Module, Vec<Diagnostic>> {
        Parsed::new(self.stream, self.section).and_then(|parsed| parsed.check(0..0)).map_err(|error| vec![error])
    }
}
