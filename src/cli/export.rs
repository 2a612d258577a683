//! `ndotl export`

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::results::print;
use super::scene_args::SceneArgs;
use super::session::HeadlessSession;
use crate::diagnostic::{Diagnostic, Failure};
use crate::files;
use crate::gl;
use crate::output::Batch;
use crate::render::{PreparedView, builtin_value, three_scene};
use crate::scene::{self, Light, Rate, Settings, keys};
use crate::shader::export::{Export, Glsl, Options, is_untouched};
use crate::shader::interface::parameters::Type;
use crate::shader::{Effect, MaterialFeatures, Variant};
use crate::store::Library;
use crate::store::Tree;

/// Above what the limits on shaders allow.
const LARGEST_EXPORT: u64 = 256 << 20;

/// Write a lighting model as a stand-alone .vert and .frag, or as a module for three.js
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ndotl export phong --per vertex --set gloss=60 -o out
  ndotl export my.glsl model.obj --glsl 300es -o web
  ndotl export pbr model.obj --for three -o web")]
pub struct Args {
    /// The folder for the files, which are named after the model
    #[arg(short, long, value_name = "DIR", default_value = ".")]
    output: PathBuf,
    /// The version to write: 330 or 300es
    #[arg(long, value_name = "VERSION", default_value = "330", value_parser = glsl)]
    glsl: Glsl,
    /// Write a module for this engine, in place of the pair
    #[arg(long = "for", value_name = "ENGINE", value_parser = ["three"], conflicts_with = "glsl")]
    engine: Option<String>,
    #[command(flatten)]
    scene: SceneArgs,
}

fn glsl(text: &str) -> Result<Glsl> {
    Ok(match text.replace(' ', "").as_str() {
        "330" | "330core" => Glsl::Core330,
        "300es" => Glsl::Es300,
        _ => bail!("the versions are 330 and 300es"),
    })
}

pub fn run(args: &Args) -> Result<()> {
    let (mut session, figure) = HeadlessSession::with_figure(&args.scene)?;
    let ([shown], Some(prepared)) = (figure.views.as_slice(), figure.prepared().next()) else {
        bail!("export takes one lighting model at one rate, and this makes {} views", figure.views.len());
    };
    let (shader, variant) = (prepared.effect(), prepared.variant());
    ensure!(shader.is_lighting_model(), "{} is not a lighting model or a .brdf file", shader.file.text.name);
    ensure!(
        prepared.view.overlays.channel.is_none(),
        "`overlay.channel` hides the model that is to be exported: unset it"
    );
    ensure!(variant.rate != Rate::Face, "lighting per face needs a third stage: export --per vertex or --per fragment");

    let is_for_three = args.engine.is_some();
    let options = Options {
        glsl: if is_for_three { Glsl::Es300 } else { args.glsl },
        is_for_three,
        variant: Variant {
            tracing: None,
            material: MaterialFeatures {
                has_veil: false,
                // Per vertex, two sides take two draws, which are the engine's to make.
                reverses_back_faces: variant.material.reverses_back_faces && variant.rate == Rate::Fragment,
                ..variant.material
            },
            ..variant
        },
        title: scene::title(&shown.view.shader),
        left_out: left_to_the_engine(&shown.view.settings, variant, is_for_three),
        parameters: values(prepared).collect(),
        fed: &|feed, index| builtin_value(prepared, figure.layout.size, feed, index),
    };
    let library = Library::new(shown.view.settings.path(keys::LIBRARY));
    let export =
        shader.export(&options, &mut session.store.shaders.sources.reader(&library, &Tree::Disk)).map_err(Failure)?;
    check(&session, shader, &export, options.glsl)?;
    let (extensions, texts) = match is_for_three {
        true => (vec!["js"], vec![three_scene(&mut session.renderer, prepared, &export)?.module(&export, &options)]),
        false => (vec!["vert", "frag"], export.texts),
    };

    let name = shown.view.shader.file_name().unwrap_or_default();
    let paths = Vec::from_iter(extensions.iter().map(|extension| args.output.join(name).with_extension(extension)));
    for path in &paths {
        session.protect(path)?;
        ensure!(
            is_free(path)?,
            "{} was not exported by ndotl, or has been edited since. It was left as it is: name another folder",
            path.display()
        );
    }
    std::fs::create_dir_all(&args.output)
        .with_context(|| format!("cannot make the folder {}", args.output.display()))?;
    let mut batch = Batch::default();
    for (path, text) in paths.iter().zip(&texts) {
        batch.add(path, |out| Ok(out.write_all(text.as_bytes())?))?;
    }
    batch.commit()?;
    if let Some(list) = &options.left_out {
        let is_dark = shown.view.settings.lights().iter().all(|light| light.intensity == 0.0);
        let help = match is_dark {
            true if is_for_three => "the scene's lights are off, so the material is dark until u_lightColors is set",
            true => "the scene's lights are off, so the pair is dark until the engine sets u_lightIntensity",
            false => "it holds the model, under plain directional and point lights",
        };
        Diagnostic::warning(format!("the export leaves these to the engine: {list}")).help(help).print();
    }
    paths.iter().try_for_each(|path| print(path.display()))
}

/// What the scene uses that takes more than one pair of shaders, or comes after them.
fn left_to_the_engine(settings: &Settings, variant: Variant, is_for_three: bool) -> Option<String> {
    let any_light = |test: fn(&Light) -> bool| settings.lights().iter().any(|own| own.intensity > 0.0 && test(own));
    let parts = [
        ("shadows", any_light(|light| light.casts_shadows)),
        ("the environment", settings.is_set(keys::ENVIRONMENT)),
        ("the floor", settings.text(keys::FLOOR) != "none"),
        ("the width of soft lights", any_light(|light| light.size > 0.0)),
        ("the cones of spot lights", any_light(|light| light.spot.is_some())),
        ("the order and blending of see-through materials", variant.material.blends && !is_for_three),
        ("the light on back faces", variant.material.reverses_back_faces && variant.rate == Rate::Vertex),
        ("the tone map", settings.text(keys::TONE_MAP) != "none"),
        ("the exposure", settings.number(keys::EXPOSURE) != 0.0),
    ];
    let used: Vec<_> = parts.into_iter().filter_map(|(name, is_used)| is_used.then_some(name)).collect();
    (!used.is_empty()).then(|| used.join(", "))
}

/// Those of the parameters that are numbers.
fn values(prepared: &PreparedView) -> impl Iterator<Item = (String, Vec<f64>)> {
    let numeric = prepared.parameters().filter(|own| matches!(own.kind, Type::Vector(..) | Type::Matrix(_)));
    numeric.map(|parameter| (parameter.name.clone(), prepared.shaded_value(parameter)))
}

/// Has the driver compile both stages, since a model may use what the exported version lacks.
fn check(session: &HeadlessSession, shader: &Effect, export: &Export, glsl: Glsl) -> Result<()> {
    for (index, (stage, unit)) in export.program.stages.iter().enumerate() {
        let (is_compiled, log) = gl::Shader::new(&session.renderer.gl, *stage, &unit.text)?.outcome();
        if !is_compiled && !Export::is_version_refused(&log) {
            let mut errors = shader.diagnose(&export.program, Some(index), &log, true);
            let help = match glsl {
                Glsl::Core330 => "the export is GLSL 330",
                Glsl::Es300 => {
                    "the export is GLSL 300 es, which is stricter than 330: for one, it needs float(n) for an int"
                }
            };
            errors[0].help.get_or_insert(help.into());
            bail!(Failure(errors));
        }
    }
    Ok(())
}

/// `my.frag` beside `my.glsl` may be the user's own work, and so may a change to an earlier export.
fn is_free(path: &Path) -> Result<bool> {
    if path.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        return Ok(true);
    }
    let text = files::open(path, LARGEST_EXPORT).and_then(files::text);
    let text = text.context("what is there cannot be read, and was left as it is");
    Ok(is_untouched(&text.with_context(|| files::cannot_write(path))?))
}
