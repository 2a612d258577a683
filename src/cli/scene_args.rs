//! The inputs and options that describe a scene, shared by every command that draws one.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::live::Opened;
use crate::scene::{Input, Rate, Revision, Scene, Settings, Sweep, Value, keys};
use crate::store::{Library, Shaders, resolve_revision};

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Scene")]
pub struct SceneArgs {
    /// A library model, a shader file, a mesh (.glb, .gltf, .obj, .ply, .stl), a built-in shape, an image or a .toml scene
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// Where lighting is evaluated; a list multiplies the views [default: fragment]
    #[arg(long, value_delimiter = ',', value_name = "RATE")]
    per: Vec<Rate>,
    /// Set a scene key (see `ndotl list`) or a shader's parameter
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// One view for each value: 10,50,200 or 10..200:5; part vectors with /
    #[arg(long, value_name = "KEY=VALUES")]
    sweep: Vec<String>,
    /// The whole picture, in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH")]
    size: Option<String>,
    /// Samples a pixel: 1, 2, 4, 8, 16, 32 or 64; above 4 it also smooths highlights [default: 4]
    #[arg(long, value_name = "N")]
    aa: Option<String>,
    /// How views share the picture [default: grid]
    #[arg(long, value_parser = ["grid", "wipe", "diff"])]
    layout: Option<String>,
    /// Columns of the grid [default: what fits best]
    #[arg(long, value_name = "N")]
    columns: Option<String>,
    /// Leave out the labels
    #[arg(long)]
    no_labels: bool,
    /// Start from a .toml scene, or from a PNG or EXR that ndotl wrote
    #[arg(long, value_name = "FILE")]
    scene: Option<PathBuf>,
    /// Start from the scene that the last window had, or from the Nth last
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "1", conflicts_with = "scene")]
    last: Option<NonZeroUsize>,
    /// Add the first shader as it was at a git revision, as the first view
    #[arg(long, value_name = "REV")]
    against: Option<String>,
    /// Search this folder for includes
    #[arg(short = 'I', value_name = "DIR")]
    include: Vec<PathBuf>,
    /// Define a macro
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    define: Vec<String>,
    /// Light by a 2:1 panorama, or by studio, sky or furnace, in place of the default light
    #[arg(long, value_name = "SOURCE")]
    env: Option<PathBuf>,
    /// Give an image to a sampler, or to a channel of the materials, such as normal or roughness
    #[arg(long, value_name = "NAME=FILE")]
    texture: Vec<String>,
    /// Read the library from this folder, not from ./glsl
    #[arg(long, value_name = "DIR")]
    library: Option<PathBuf>,
}

pub fn split<'a>(option: &str, text: &'a str) -> Result<(&'a str, &'a str)> {
    let (key, value) = text.split_once('=').with_context(|| format!("{option} takes NAME=VALUE, not `{text}`"))?;
    Ok((key.trim(), value))
}

/// Reads `--max-flip`.
pub fn max_flip(text: &str) -> Result<f64> {
    Ok(keys::kind(keys::MAX_FLIP)?.parse("--max-flip", text)?.numbers()[0])
}

/// All that decides which files a scene reads.
fn sources(scene: &Scene) -> impl PartialEq + use<> {
    let shaders: HashSet<_> = scene.views.iter().map(|view| (view.shader.clone(), view.revision.clone())).collect();
    let defines: Vec<_> =
        scene.settings.table(keys::DEFINES).map(|(name, value)| (name.to_owned(), value.clone())).collect();
    let swept: Vec<_> = scene.sweeps.iter().filter(|sweep| sweep.key.starts_with(keys::DEFINES)).cloned().collect();
    (scene.named_files(), shaders, defines, swept)
}

impl SceneArgs {
    pub fn open(&self) -> Result<Opened> {
        let mut files = self
            .scene
            .iter()
            .chain(self.inputs.iter().filter(|path| Input::of(path).is_ok_and(|kind| kind == Input::Scene)));
        let mut opened = match (files.next(), files.next()) {
            (Some(first), Some(second)) => {
                bail!("{} and {} are both scenes: name one", first.display(), second.display())
            }
            (Some(path), None) if self.last.is_some() => {
                bail!("{} and --last are both scenes: name one", path.display())
            }
            (Some(path), None) => Opened::from_file(path)?,
            (None, _) => match self.last {
                Some(number) => {
                    Opened { scene: crate::recent::open(number.get())?, is_resumed: true, ..Opened::default() }
                }
                None => Opened::default(),
            },
        };
        let scene = &mut opened.scene;
        let stored = sources(scene);
        let settings = self.settings(&scene.settings)?;
        opened.materials = scene.add_inputs(&self.inputs, &settings)?;
        scene.apply(&settings);
        for text in &self.sweep {
            let (key, values) = split("--sweep", text)?;
            scene.add_sweep(Sweep::parse(key, values)?);
        }
        let mut rates = self.per.clone();
        rates.dedup();
        scene.set_rates(&rates);
        if let Some(source) = &self.env {
            scene.light_by(source, Shaders::default().are_lighting_models(scene));
        }
        if let Some(revision) = &self.against {
            let library = Library::open(scene.settings.path(keys::LIBRARY))?;
            let (commit, _) = resolve_revision(Shaders::repository(&scene.views[0].shader, &library), revision)?;
            scene.add_past(Revision::Git(commit));
        }
        opened.has_other_files = sources(scene) != stored;
        Ok(opened)
    }

    fn settings(&self, base: &Settings) -> Result<Settings> {
        let mut settings = Settings::default();
        for text in &self.set {
            let (key, value) = split("--set", text)?;
            settings.parse(&keys::qualify(key), value)?;
        }
        for (key, text) in [
            (keys::SIZE, &self.size),
            (keys::AA, &self.aa),
            (keys::LAYOUT, &self.layout),
            (keys::COLUMNS, &self.columns),
        ] {
            text.iter().try_for_each(|text| settings.parse(key, text))?;
        }
        if self.no_labels {
            settings.set(keys::LABELS, Value::Bool(false));
        }
        for text in &self.define {
            let (name, value) = text.split_once('=').unwrap_or((text, "1"));
            settings.parse(&format!("{}{name}", keys::DEFINES), value)?;
        }
        for text in &self.texture {
            let (name, file) = split("--texture", text)?;
            settings.parse(&format!("{}{name}", keys::TEXTURES), file)?;
        }
        self.library.iter().for_each(|folder| settings.set_path(keys::LIBRARY, folder));
        if !self.include.is_empty() {
            let folders = [&self.include, settings.paths(keys::INCLUDE), base.paths(keys::INCLUDE)].concat();
            settings.set(keys::INCLUDE, Value::Paths(folders));
        }
        Ok(settings)
    }
}
