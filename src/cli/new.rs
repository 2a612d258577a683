//! `ndotl new` and `ndotl init`. Neither ever overwrites a file.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::results::print;
use crate::diagnostic::say;
use crate::shader::source::library;
use crate::store::Library;
use crate::store::{Sources, Tree};
use crate::{files, scene};

/// Write a starter shader
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ndotl new my.glsl\n  ndotl new metal.glsl --from cook-torrance\n  ndotl new plain.frag"
)]
pub struct Args {
    /// A .glsl for a lighting model, a .frag or .vert for a plain shader, or a .shader for Unity
    file: PathBuf,
    /// Start from this library model
    #[arg(long, value_name = "MODEL")]
    from: Option<PathBuf>,
    /// Read the library from this folder, not from ./glsl
    #[arg(long, value_name = "DIR")]
    library: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let path = if args.file.extension().is_none() { args.file.with_extension("glsl") } else { args.file.clone() };
    let extension = files::extension(&path);
    let starter = Path::new(match extension.as_str() {
        "frag" | "fs" => "examples/starter.frag",
        "vert" | "vs" => "examples/per-fragment.vert",
        "shader" => "examples/starter.shader",
        _ => "examples/starter.glsl",
    });
    let source = args.from.as_deref().unwrap_or(starter);
    let is_model = scene::is_name(source) || files::extension(source) == "glsl";
    ensure!(!is_model || extension == "glsl", "a lighting model's name ends in .glsl, and {} does not", path.display());
    let file = Sources::default().reader(&Library::open(args.library.as_deref())?, &Tree::Disk).shader(source)?;
    files::create(&path, file.text.content.as_bytes())?;
    let word = shlex::try_quote(&path.to_string_lossy())?.into_owned();
    say(format_args!("Run `ndotl {word}`, and edit the file while the window is open."));
    print(path.display())
}

pub fn init() -> Result<()> {
    let library = Library::new(None);
    for name in library::built_in_models().map(|(name, _)| Path::new(name)) {
        let path = library.folder.join(library::model_path(name));
        match path.symlink_metadata() {
            Ok(_) => say(format_args!("{} already exists, and was left as it is", path.display())),
            Err(_) => print(library.copy_out(name)?.display())?,
        }
    }
    say("In this folder, ndotl now reads these files, and shows each save.");
    Ok(())
}
