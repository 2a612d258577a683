//! Follows a shader's channels to its buffers and images, and puts the buffers in order.

use std::sync::Arc;

use super::directives::{self, Channel};
use super::tab;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::mesh::Image;
use crate::shader::buffers::{Buffer, BufferContent, BufferSize, InputSource, PassInput};
use crate::shader::dialect::multipass::{self, absorb};
use crate::shader::effect::Effect;
use crate::shader::interface::samplers::Wrap;
use crate::shader::pass::Pass;
use crate::shader::read::{Request, Source};
use crate::shader::source::file::File;
use crate::shader::source::files::Files;

const SHADER_EXTENSIONS: [&str; 8] = ["", "glsl", "frag", "fs", "fsh", "shader", "shadertoy", "txt"];

struct Tabs<'a> {
    request: &'a Request,
    files: &'a mut dyn Files,
    /// One for each buffer, in the order found.
    found: Vec<Arc<File>>,
    /// Each buffer's index and inputs, after those of the buffers that it reads.
    finished: Vec<(usize, Vec<PassInput>)>,
    warnings: Vec<Diagnostic>,
}

/// `file` is the Image tab as it was saved, and `source` the same as GLSL.
pub fn effect(
    file: &Arc<File>,
    source: Source,
    request: &Request,
    files: &mut dyn Files,
) -> Result<Effect, Vec<Diagnostic>> {
    let mut effect = tab::effect(source, request, files)?;
    let mut tabs = Tabs { request, files, found: Vec::new(), finished: Vec::new(), warnings: Vec::new() };
    let mut inputs = tabs.inputs(file)?;
    let Tabs { found, mut finished, mut warnings, .. } = tabs;
    effect.warnings.append(&mut warnings);

    // An Image tab that reads itself is drawn as a buffer too, from which it gets its last frame.
    let own = found.iter().position(|own| own.identity() == file.identity());
    for input in &mut inputs {
        if let InputSource::Buffer { index, is_last_frame, .. } = &mut input.source {
            *is_last_frame = Some(*index) == own;
        }
    }
    if finished.iter().all(|(index, _)| Some(*index) == own || letter(&found[*index]).is_some()) {
        finished.sort_by_key(|(index, _)| letter(&found[*index]));
    }
    finished.sort_by_key(|(index, _)| Some(*index) == own);

    let image = Pass { inputs, watches: (0..effect.watches.len()).collect(), ..effect.passes.remove(0) };
    let mut passes = Vec::new();
    for (index, inputs) in finished {
        let source = Source::read(directives::as_glsl(&found[index]), request, files)?;
        let pass = absorb(&mut effect, tab::effect(source, request, files)?);
        passes.push(Pass { inputs, output: Some(index), ..pass });
    }
    passes.push(image);
    let buffers = found.iter().map(|own| Buffer::new(&own.text.name, BufferSize::VIEW, BufferContent::Floats));
    multipass::connect(&mut effect, passes, buffers.collect());
    Ok(effect)
}

/// The letter of a file such as `a.glsl`, `BufferB.glsl` or `fluid-buf-c.frag`.
fn letter(file: &File) -> Option<char> {
    let stem = file.text.address.path().file_stem()?.to_str()?.to_lowercase();
    let before = stem.strip_suffix(['a', 'b', 'c', 'd'])?;
    let stands_alone = !before.ends_with(char::is_alphabetic) || before.ends_with("buffer") || before.ends_with("buf");
    stem.chars().last().filter(|_| stands_alone)
}

impl Tabs<'_> {
    fn inputs(&mut self, file: &Arc<File>) -> Result<Vec<PassInput>, Vec<Diagnostic>> {
        let mut inputs = Vec::new();
        for (number, channel) in directives::channels(file, &mut self.warnings)?.iter().enumerate() {
            let Some(source) = self.source(file, channel)? else { continue };
            let is_image = matches!(source, InputSource::Image(_));
            let sampling = channel.sampling(if is_image { Wrap::Repeat } else { Wrap::Clamp });
            inputs.push(PassInput {
                sampler: format!("iChannel{number}"),
                source,
                sampling,
                has_mipmaps: channel.has_mipmaps,
            });
        }
        Ok(inputs)
    }

    fn source(&mut self, from: &Arc<File>, channel: &Channel) -> Result<Option<InputSource>, Vec<Diagnostic>> {
        let Some((target, place)) = &channel.target else { return Ok(None) };
        let name = target.strip_prefix("file://").unwrap_or(target).replace('\\', "/");
        if name.contains("://") || files::is_remote(name.as_bytes()) {
            let warning =
                Diagnostic::warning(format!("ndotl fetches nothing from a network, so it leaves out `{target}`"));
            self.warnings.push(warning.at(place.clone()).help("save it beside the shader, and name that file"));
            return Ok(None);
        }
        let path = files::tidy(&files::folder(from.text.address.path()).join(&name));
        let extension = files::extension(&path);
        if Image::EXTENSIONS.contains(&extension.as_str()) && !name.contains("{}") {
            return Ok(Some(InputSource::Image(path)));
        } else if !SHADER_EXTENSIONS.contains(&extension.as_str()) {
            let warning =
                Diagnostic::warning(format!("ndotl cannot read `{name}`, so it leaves it out")).at(place.clone());
            self.warnings
                .push(warning.help("a channel is a shader or an image, and no sound, video, volume or cube map"));
            return Ok(None);
        }
        let found = if name == "self" {
            Ok(Some(from.clone()))
        } else {
            self.files.include(from, &name, &self.request.folders)
        };
        let file = found.and_then(|file| file.ok_or(format!("cannot find the buffer `{name}`")));
        let file = file.map_err(|message| vec![Diagnostic::error(message).at(place.clone())])?;
        if let Some(index) = self.found.iter().position(|own| own.identity() == file.identity()) {
            return Ok(Some(InputSource::buffer(index)));
        }
        let index = self.found.len();
        self.found.push(file.clone());
        multipass::check_count(self.found.len(), &from.text.name)?;
        let inputs = self.inputs(&file)?;
        self.finished.push((index, inputs));
        Ok(Some(InputSource::buffer(index)))
    }
}
