//! `ndotl test`

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use anyhow::{Context, Result, ensure};
use image::DynamicImage;

use super::references::{self, Reference};
use super::results::{Status, print};
use super::session::HeadlessSession;
use crate::compare::report::{self, Case};
use crate::compare::{Comparison, preview, read_picture};
use crate::diagnostic::{Diagnostic, Failure};
use crate::files;
use crate::live::Opened;
use crate::output::{Batch, Details, Format};
use crate::render::Composition;
use crate::render::tools::faults::inspect;
use crate::scene::keys;
use crate::scene::layout::Rect;

/// With no limit given, a scene fails if one spot, one patch or the whole picture is worse than these.
/// docs/figures.md has the measurements that they rest on.
const WORST_SOLID: u8 = 13;
const WORST_PATCH: f64 = 0.12;
const WORST_MEAN: f64 = 0.02;

/// Programs and meshes are shared between this many scenes before the unused ones are freed.
const SCENES_A_TRIM: usize = 16;

/// Render scenes, and hold each to its reference image
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ndotl test scenes/*.toml --update\n  ndotl test scenes/*.toml --report report.html"
)]
pub struct Args {
    #[arg(required = true, value_name = "SCENE.toml")]
    scenes: Vec<PathBuf>,
    /// Write the references from what is drawn now
    #[arg(long)]
    update: bool,
    /// Write one HTML page that shows each failure [default: report.html]
    #[arg(long, value_name = "FILE")]
    report: Option<Option<PathBuf>>,
    /// The mean FLIP error allowed, for scenes that set no test.max_flip
    #[arg(long, value_name = "MEAN", value_parser = super::scene_args::max_flip)]
    max_flip: Option<f64>,
}

/// A scene, drawn.
struct Drawn {
    image: DynamicImage,
    /// Pixels that are NaN or infinite.
    faults: usize,
    reference: Reference,
    /// The factor at which an EXR's light is judged and shown, so that a dim scene is not taken for black.
    exposure: f32,
    max_flip: Option<f64>,
    /// Where the diff layout prints its figures, whose digits change with a driver's rounding.
    figures: Option<Rect>,
    /// Present if the reference is to be written.
    details: Option<Details>,
}

pub fn run(args: &Args) -> Result<Status> {
    let report = args.report.as_ref().map(|named| report_path(named.as_deref())).transpose()?;
    let mut session = HeadlessSession::new(Opened::default())?;
    if args.update {
        references::check_update(&args.scenes, &mut session.store)?;
    }

    // Each picture is judged while the next is drawn.
    let (sender, drawn) = mpsc::sync_channel::<(&Path, Result<Drawn>)>(2);
    let verdicts = std::thread::scope(|threads| {
        let judge = |(path, drawn)| judge(path, drawn, report.is_some());
        let verdicts = threads.spawn(move || drawn.into_iter().map(judge).collect::<Result<Vec<_>>>());
        for (index, path) in args.scenes.iter().enumerate() {
            if sender.send((path.as_path(), draw(&mut session, path, args.update, args.max_flip))).is_err() {
                break;
            }
            if (index + 1) % SCENES_A_TRIM == 0 {
                session.trim();
            }
        }
        drop(sender);
        verdicts.join().expect("judging does not panic")
    })?;

    let failed = verdicts.iter().filter(|(status, _)| *status != Status::Done).count();
    let (statuses, cases): (Vec<_>, Vec<_>) = verdicts.into_iter().unzip();
    if let Some(path) = report {
        Batch::default().add(path, |out| report::write(out, &cases))?.commit()?;
    }
    print(format_args!("{} passed, {failed} failed", cases.len() - failed))?;
    Ok(statuses.into_iter().max().unwrap_or(Status::Done))
}

/// A file is replaced only if it is a report, or if the user named it and no link stands for it.
fn report_path(named: Option<&Path>) -> Result<&Path> {
    let path = named.unwrap_or(Path::new("report.html"));
    let is_html = ["html", "htm"].contains(&files::extension(path).as_str());
    ensure!(is_html, "the report is a web page: end its name in .html, not {}", path.display());
    ensure!(
        !path.exists() || named.is_some() && !path.is_symlink() || report::is_report(path),
        "{} is not a report of ndotl's, and was left as it is: name another file",
        path.display()
    );
    Ok(path)
}

fn draw(session: &mut HeadlessSession, path: &Path, update: bool, max_flip: Option<f64>) -> Result<Drawn> {
    let (scene, reference) = Reference::load_scene(path)?;
    let scene = scene.frame(0);
    let figure = session.sound_figure(&scene)?;
    let format = Format::of(&reference.path)?;
    let picture = session.capture(&figure, format)?;
    // A scene that paints a shader's NaN is about them, and its reference holds where they lie.
    let painting = figure.views.iter().filter(|shown| shown.view.settings.flag(keys::PAINT_NAN));
    let painted: Vec<_> = painting.map(|shown| &shown.view.shader).collect();
    let mut layout = figure.layout.clone();
    layout.tiles.retain(|tile| !painted.contains(&&figure.views[tile.view].view.shader));
    let findings =
        inspect(&mut session.renderer, &Composition { layout: &layout, ..figure.composition() }, &picture)?.sound()?;
    session.warn(findings.messages);
    let details = update.then(|| {
        // An earlier scene may have read other includes through the same shader.
        session.store.trim();
        Details::of(&scene, &session.store.manifest(&scene)())
    });
    Ok(Drawn {
        image: picture.image,
        faults: findings.faults,
        figures: figure.layout.error_map.and_then(|(_, legend)| legend).filter(|_| format != Format::Exr),
        exposure: scene.settings.number(keys::EXPOSURE).max(0.0).exp2() as f32,
        reference,
        max_flip: scene.settings.numbers(keys::MAX_FLIP).first().copied().or(max_flip),
        details,
    })
}

fn judge(path: &Path, drawn: Result<Drawn>, for_report: bool) -> Result<(Status, Case)> {
    let mut case =
        Case { name: path.display().to_string(), passed: false, summary: String::new(), pictures: Vec::new() };
    let status = drawn.and_then(|drawn| compare(drawn, &mut case, for_report)).unwrap_or_else(|error| {
        let failure = Failure::from(error);
        failure.0.iter().for_each(Diagnostic::print);
        case.summary = failure.to_string();
        Status::Failed
    });
    case.passed = status == Status::Done;
    print(match status {
        Status::Done => format!("ok      {}  {}", case.name, case.summary),
        Status::Differs => format!("FAILED  {}  {}", case.name, case.summary),
        Status::Failed => format!("ERROR   {}", case.name),
    })?;
    Ok((status, case))
}

fn compare(drawn: Drawn, case: &mut Case, for_report: bool) -> Result<Status> {
    let (path, mut pictures) = (&drawn.reference.path, Vec::new());
    if drawn.faults > 0 {
        case.summary = format!("{} pixels are NaN or infinite", drawn.faults);
    } else if let Some(details) = &drawn.details {
        // By the bytes, since NaN is not equal to itself.
        let form = |image: &DynamicImage| (image.width(), image.color());
        let is_same = read_picture(path)
            .is_ok_and(|old| form(&old) == form(&drawn.image) && old.as_bytes() == drawn.image.as_bytes());
        if !is_same {
            std::fs::create_dir_all(files::folder(path)).with_context(|| files::cannot_write(path))?;
            Batch::default().add_picture(path, details, [drawn.image])?.commit()?;
        }
        case.summary = format!("{} {}", if is_same { "kept" } else { "wrote" }, path.display());
        return Ok(Status::Done);
    } else if path.exists() {
        let reference = read_picture(path)?;
        match Comparison::exposed(&reference, &with_figures_of(&reference, &drawn), drawn.exposure) {
            Ok(comparison) => {
                let passes;
                (passes, case.summary) = verdict(&comparison, drawn.max_flip);
                if passes {
                    return Ok(Status::Done);
                }
                pictures.extend([reference, comparison.map_image()]);
            }
            Err(error) => {
                case.summary = error.to_string();
                pictures.push(reference);
            }
        }
        if for_report && !drawn.reference.may_be_shown() {
            pictures.clear();
            case.summary += "; the report leaves out an outside picture that ndotl did not write";
        }
    } else {
        case.summary = format!("the reference {} is missing; --update writes it", path.display());
    }
    for picture in [drawn.image].into_iter().chain(pictures).filter(|_| for_report) {
        let mut png = Vec::new();
        Format::Png.encode(&mut png, &Details::NONE, [preview(picture, drawn.exposure)])?;
        case.pictures.push(png);
    }
    Ok(Status::Differs)
}

/// What was drawn, with the reference's printed figures in place of its own.
fn with_figures_of<'a>(reference: &DynamicImage, drawn: &'a Drawn) -> Cow<'a, DynamicImage> {
    let mut image = Cow::Borrowed(&drawn.image);
    if let Some(Rect { min, size }) = drawn.figures {
        let [x, y, width, height] = [min.x, min.y, size.x, size.y].map(|x| x as u32);
        image::imageops::replace(image.to_mut(), &reference.crop_imm(x, y, width, height), x.into(), y.into());
    }
    image
}

/// Whether the scene passes, and the figures that say so.
fn verdict(comparison: &Comparison, max_flip: Option<f64>) -> (bool, String) {
    let (mean, patch, solid) = (comparison.flip_mean, comparison.flip_worst_patch(), comparison.solid_difference);
    let faults = comparison.non_finite_pixels();
    match max_flip {
        _ if comparison.differing_pixels == 0 => (true, "identical".into()),
        _ if faults > 0 => (false, format!("{faults} pixels are NaN or infinite in only one of the two")),
        Some(limit) => (mean <= limit, format!("mean FLIP {mean:.5} (limit {limit})")),
        None => (
            mean <= WORST_MEAN && patch <= WORST_PATCH && solid <= WORST_SOLID,
            format!(
                "mean FLIP {mean:.5} (limit {WORST_MEAN}), worst patch {patch:.3} (limit {WORST_PATCH}), \
                 solid difference {solid} (limit {WORST_SOLID})"
            ),
        ),
    }
}
