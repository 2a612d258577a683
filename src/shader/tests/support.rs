//! Shader files in memory.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::shader::read::{Request, Source};
use crate::shader::source::file::{Address, File, Text};
use crate::shader::source::files::{Files, Found};
use crate::shader::source::library;
use crate::shader::syntax::module::Module;

/// Includes by name, and behind them the built-in library.
#[derive(Default)]
pub struct Memory<'a>(pub &'a [(&'a str, &'a str)]);

impl Files for Memory<'_> {
    fn include(&mut self, from: &File, name: &str, _: &[PathBuf]) -> Found {
        let own = self.0.iter().find(|(own, _)| *own == name).map(|(_, text)| *text);
        let built_in = || library::embedded(Path::new(name)).or(library::embedded(&Path::new("stages").join(name)));
        let beside = crate::files::tidy(&crate::files::folder(from.text.address.path()).join(name));
        if let (Address::Library(_), Some(text)) = (&from.text.address, library::embedded(&beside)) {
            return Ok(Some(Arc::new(File::new(Text {
                address: Address::Library(beside),
                ..file(name, text).text.clone()
            }))));
        }
        Ok(own.or_else(built_in).map(|text| file(name, text)))
    }

    fn stage(&mut self, name: &str) -> Result<Arc<File>, Vec<Diagnostic>> {
        Ok(file(name, library::embedded(&Path::new("stages").join(name)).unwrap()))
    }
}

pub fn file(name: &str, text: &str) -> Arc<File> {
    Arc::new(File::generated(name, text))
}

pub fn request() -> Request {
    Request { shader: "my.glsl".into(), ..Request::default() }
}

/// `text` is `my.glsl`, with a lighting model's declarations.
pub fn read(text: &str, includes: &[(&str, &str)]) -> Result<Module, Vec<Diagnostic>> {
    let files = &mut Memory(includes);
    Ok(Source::read(file("my.glsl", text), &request(), files)?.check(&["surface.glsl"], files)?.module)
}

#[track_caller]
pub fn module(text: &str) -> Module {
    read(text, &[]).unwrap()
}

/// The text must be refused, with `part` in the first message, at this line.
#[track_caller]
pub fn assert_refused(text: &str, line: usize, part: &str) {
    let error = &read(text, &[]).map(drop).expect_err("the text is accepted")[0];
    assert!(error.message.contains(part), "{}", error.message);
    assert_eq!(error.place.as_ref().map(|place| place.line), Some(line), "{}", error.message);
}
