//! Joins effects of one pass each into one, whose passes read what the others have drawn.

use crate::diagnostic::Diagnostic;
use crate::shader::buffers::{Buffer, BufferContent, InputSource, MOST_BUFFERS};
use crate::shader::effect::Effect;
use crate::shader::pass::Pass;
use crate::shader::read::Request;

/// Refuses more buffers than the limit, before any is read.
pub fn check_count(buffers: usize, file: &str) -> Result<(), Vec<Diagnostic>> {
    match buffers {
        ..=MOST_BUFFERS => Ok(()),
        _ => Err(vec![Diagnostic::error(format!("{file} passes the limit of {MOST_BUFFERS} buffers"))]),
    }
}

/// The request with each of these macros that it does not define already.
pub fn with_defines(request: &Request, defines: &[(&str, &str)]) -> Request {
    let mut request = request.clone();
    for &(name, value) in defines {
        if request.defines.iter().all(|(own, _)| own != name) {
            request.defines.push((name.to_owned(), value.to_owned()));
        }
    }
    request
}

/// Whether the pass's own code reads this uniform.
pub fn reads(pass: &Pass, uniform: &str) -> bool {
    let mut modules = pass.stages.all().map(|own| &own.code.module);
    modules.any(|module| module.uniforms().any(|own| module.text(own.name) == uniform && module.uses(own)))
}

/// Takes the pass out of `other`, and gives its uniforms, watches and warnings to `main`.
pub fn absorb(main: &mut Effect, mut other: Effect) -> Pass {
    for declaration in other.declarations {
        if !main.declaration_indices.contains_key(&declaration.name) {
            main.declaration_indices.insert(declaration.name.clone(), main.declarations.len());
            main.declarations.push(declaration);
        }
    }
    main.bindings.absorb(other.bindings);
    other.warnings.retain(|warning| !main.warnings.contains(warning));
    main.warnings.append(&mut other.warnings);
    main.has_loops |= other.has_loops;
    let first_watch = main.watches.len();
    main.watches.append(&mut other.watches);
    Pass { first_watch, watches: (first_watch..main.watches.len()).collect(), ..other.passes.remove(0) }
}

/// Gives the effect its passes, in the order of drawing. One that reads a buffer before it is drawn gets the last frame.
pub fn connect(effect: &mut Effect, mut passes: Vec<Pass>, mut buffers: Vec<Buffer>) {
    let outputs: Vec<_> = passes.iter().map(|pass| pass.output).collect();
    for (reader, pass) in passes.iter_mut().enumerate() {
        for input in &mut pass.inputs {
            let InputSource::Buffer { index, is_last_frame, .. } = &mut input.source else { continue };
            let buffer = &mut buffers[*index];
            let is_hosts = matches!(buffer.content, BufferContent::Normals | BufferContent::Positions);
            *is_last_frame |= !is_hosts && outputs[reader..].contains(&Some(*index));
            buffer.keeps_last_frame |= *is_last_frame;
            buffer.has_mipmaps |= input.has_mipmaps;
        }
    }
    (effect.passes, effect.buffers) = (passes, buffers);
}
