//! `ndotl render`

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Instant;

use anyhow::{Result, ensure};
use image::DynamicImage;

use super::results::print;
use super::scene_args::{SceneArgs, split};
use super::session::HeadlessSession;
use crate::compare::is_light;
use crate::diagnostic::{Failure, say};
use crate::live::{Live, Opened, check_inputs};
use crate::output::{self, Batch, Details, Format};
use crate::prepare::PreparedScene;
use crate::render::tools::faults::inspect;
use crate::scene::{Scene, Sweep, keys};
use crate::store::{Manifest, progress_bar};

/// Write the picture to a file, with no display
#[derive(Clone, clap::Args)]
#[command(after_help = "Examples:
  ndotl render my.glsl model.obj --per vertex,fragment -o figure.png
  ndotl render blinn-phong sphere --per vertex,fragment --sweep mesh.detail=6,12,24,96 -o detail.png
  ndotl render phong knot --turntable --size 480x480 -o turn.gif
  ndotl render --scene figure.png --size 3840x2160 -o large.png")]
pub struct Args {
    /// A .png, .jpg, .gif or .exr; frame-%04d.png for numbered frames; - for a pipe [default: a new name]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write it again on each save
    #[arg(long)]
    watch: bool,
    /// Animate one turn of the mesh
    #[arg(long, value_name = "FRAMES", num_args = 0..=1, default_missing_value = "100", group = "animation")]
    turntable: Option<usize>,
    /// Animate one turn of the lights round the mesh
    #[arg(long, value_name = "FRAMES", num_args = 0..=1, default_missing_value = "100", group = "animation")]
    orbit_light: Option<usize>,
    /// Animate a key or a parameter, one frame for each value: gloss=10..200:60
    #[arg(long, value_name = "KEY=VALUES", group = "animation")]
    animate: Option<String>,
    /// Frames a second [default: 25]
    #[arg(long, value_name = "N")]
    fps: Option<String>,
    /// Say how much was compiled, uploaded and drawn
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    scene: SceneArgs,
}

impl Args {
    fn open(&self) -> Result<Opened> {
        let mut opened = self.scene.open()?;
        let scene = &mut opened.scene;
        for (key, frames) in [(keys::MESH_TURN, self.turntable), (keys::LIGHT_TURN, self.orbit_light)] {
            scene.animation = frames.map(|frames| Sweep::turn(key, frames)).transpose()?.or(scene.animation.take());
        }
        if let Some(text) = &self.animate {
            let (key, values) = split("--animate", text)?;
            scene.animation = Some(Sweep::parse(key, values)?);
        }
        if let Some(Sweep { key, .. }) = &scene.animation {
            ensure!(scene.sweeps.iter().all(|sweep| sweep.key != *key), "`{key}` cannot be both swept and animated");
        }
        self.fps.iter().try_for_each(|fps| scene.settings.parse(keys::FPS, fps))?;
        Ok(opened)
    }
}

pub fn run(args: Args) -> Result<()> {
    args.output.as_deref().map(Format::of).transpose()?;
    if args.watch {
        return watch(args);
    }
    let mut session = HeadlessSession::new(args.open()?)?;
    let path = write(&mut session, args.output.as_deref())?;
    if args.verbose {
        say(format_args!("{} on {}", session.renderer.work(), session.renderer.gl.name));
    }
    // The process is about to end, which frees a large mesh and the driver faster than they would free themselves.
    std::mem::forget(session);
    if args.output.is_none() { print(path.display()) } else { Ok(()) }
}

/// Draws the session's scene to `named`, or under a new name, whole or not at all. Returns the path.
pub fn write(session: &mut HeadlessSession, named: Option<&Path>) -> Result<PathBuf> {
    let path = &named.map_or_else(output::unnamed, Path::to_owned);
    let scene = session.opened.scene.clone();
    let format = Format::of(path)?;
    let is_apng = format == Format::Png && output::numbered(path, 1).is_none();
    let of_all_frames =
        if is_apng && scene.animates_files() { manifest_of_frames(session, &scene)? } else { Manifest::default() };
    let first = session.sound_figure(&scene.frame(0))?;
    let count = scene.frame_count();
    let names: Option<Vec<_>> =
        (1..=count).map(|number| output::numbered(path, number).filter(|_| scene.animation.is_some())).collect();
    let bar = (count > 1).then(|| progress_bar(count, format!("Drawing {count} frames")));

    let has_alpha = scene.animation.iter().flat_map(Sweep::settings).any(|step| step.background()[3] == 0.0);

    // Files are hashed and frames are encoded while the next frame is drawn.
    let of_first_frame = session.store.manifest(&scene.frame(0));
    let manifest = || {
        let mut manifest = of_first_frame();
        manifest.extend(of_all_frames);
        manifest
    };
    let (sender, frames) = mpsc::sync_channel(2);
    let mut batch = std::thread::scope(|threads| {
        let encoder = threads.spawn(|| encode(&scene, path, names.as_deref(), manifest(), frames));
        let (mut first, mut files) = (Some(first), session.store.seen());
        let draw_all = || {
            for index in 0..count {
                let figure = first.take().map_or_else(|| session.sound_figure(&scene.frame(index)), Ok)?;
                let image = draw(session, &figure, format)?;
                session.trim();
                let has_other_files = names.is_some() && std::mem::replace(&mut files, session.store.seen()) != files;
                let manifest = has_other_files.then(|| session.store.manifest(&scene.frame(index))());
                if sender.send((if has_alpha { with_alpha(image) } else { image }, manifest)).is_err() {
                    break;
                }
                bar.iter().for_each(|bar| bar.inc(1));
            }
            drop(sender);
            anyhow::Ok(())
        };
        let drawn = { draw_all }();
        drawn.and(encoder.join().expect("the encoder does not panic"))
    })?;
    if named.is_none() {
        return batch.commit_unnamed();
    }
    names.unwrap_or(vec![path.clone()]).iter().try_for_each(|path| session.protect(path))?;
    batch.commit().map(|()| path.clone())
}

/// An APNG lists its files before its first frame, so they are all read once beforehand.
fn manifest_of_frames(session: &mut HeadlessSession, scene: &Scene) -> Result<Manifest> {
    let mut manifest = Manifest::default();
    for frame in (0..scene.frame_count()).map(|index| scene.frame(index)) {
        session.sound_figure(&frame)?;
        session.trim();
        manifest.extend(session.store.manifest(&frame)());
    }
    Ok(manifest)
}

/// With `names`, each frame gets a file. It comes with a manifest if it was made from other files than the last.
fn encode(
    scene: &Scene,
    path: &Path,
    names: Option<&[PathBuf]>,
    mut manifest: Manifest,
    frames: mpsc::Receiver<(DynamicImage, Option<Manifest>)>,
) -> Result<Batch> {
    let mut batch = Batch::default();
    let Some(names) = names else {
        batch.add_picture(path, &Details::of(scene, &manifest), frames.into_iter().map(|(image, _)| image))?;
        return Ok(batch);
    };
    for (index, (name, (image, own))) in names.iter().zip(frames).enumerate() {
        manifest = own.unwrap_or(manifest);
        batch.add_picture(name, &Details::of(&scene.frame(index), &manifest), [image])?;
    }
    Ok(batch)
}

fn draw(session: &mut HeadlessSession, figure: &PreparedScene, format: Format) -> Result<DynamicImage> {
    let picture = session.capture(figure, format)?;
    let findings = inspect(&mut session.renderer, &figure.composition(), &picture)?.sound()?;
    session.warn(findings.messages);
    Ok(picture.image)
}

fn with_alpha(image: DynamicImage) -> DynamicImage {
    if is_light(&image) { image.into_rgba32f().into() } else { image.into_rgba8().into() }
}

fn watch(args: Args) -> Result<()> {
    let mut path = args.output.clone();
    ensure!(!path.as_deref().is_some_and(output::is_pipe), "--watch needs a file to write, not a pipe");
    let opened = args.open()?;
    let mut session = HeadlessSession::new(opened.clone())?;
    check_inputs(&opened.scene.frame(0), &mut session.store)?;
    let (sender, changes) = mpsc::channel();
    let mut live = Live::new(opened, Box::new(move || args.open()), move |paths| drop(sender.send(paths)));
    let name = path.as_ref().map_or("one new PNG".into(), |path| path.to_string_lossy());
    say(format_args!("Writing {name} on each save. Ctrl+C ends it."));
    loop {
        let start = Instant::now();
        session.restart(live.scene.clone());
        let errors = match live.errors.is_empty() {
            true => match write(&mut session, path.as_deref()) {
                Ok(written) => {
                    path = Some(written);
                    Vec::new()
                }
                Err(error) => Failure::from(error).0,
            },
            false => live.errors.clone(),
        };
        live.follow(session.seen());
        live.report(&errors);
        if let Some(path) = path.as_ref().filter(|_| errors.is_empty()) {
            say(format_args!("Wrote {} in {} ms", path.display(), start.elapsed().as_millis()));
            session.is_lenient = true;
        }
        let changed: Vec<_> = [changes.recv()?].into_iter().chain(changes.try_iter()).flatten().collect();
        live.refresh(&mut session.store, &changed);
    }
}
