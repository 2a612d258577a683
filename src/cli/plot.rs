//! `ndotl plot`

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use egui::Color32;
use glam::UVec2;

use super::results::print;
use super::scene_args::SceneArgs;
use super::session::HeadlessSession;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::output::{self, Batch, Details};
use crate::plot::{self, Chart, Plots, Scale};
use crate::render;
use crate::scene::keys;

/// The size of one chart, unless the user gives the whole picture's.
const CHART_SIZE: UVec2 = UVec2::new(480, 400);

/// Plot lighting models' lobes and reflected energy
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ndotl plot phong blinn-phong --angle 60 -o lobes.png
  ndotl plot phong --sweep gloss=10,50,200 --chart energy -o energy.svg -o energy.csv")]
pub struct Args {
    /// A .png, an .svg or a .csv; - is CSV on standard output. May be repeated [default: a new PNG]
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// The charts to draw, side by side
    #[arg(long, value_delimiter = ',', default_value = "polar,cartesian,energy")]
    chart: Vec<Chart>,
    /// The light's angle from the normal, in degrees [default: its angle from the camera]
    #[arg(long, value_name = "DEGREES")]
    angle: Option<f64>,
    /// Draw the lobes on a logarithmic axis
    #[arg(long)]
    log: bool,
    #[command(flatten)]
    scene: SceneArgs,
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(args.angle.is_none_or(|angle| (0.0..=89.0).contains(&angle)), "--angle takes a number from 0 to 89");
    let mut session = HeadlessSession::new(args.scene.open()?)?;
    // A model has one curve at all rates, so only one of them is compiled. Wipe and diff would miss the others.
    let mut scene = session.opened.scene.frame(0);
    scene.views.dedup_by(|next, first| next.per != first.per && next.is_twin_of(first));
    scene.settings.remove(keys::LAYOUT);
    let figure = session.sound_figure(&scene)?;
    let settings = session.opened.scene.settings.clone();
    let plots = Plots::new(&mut session.renderer, &figure, args.angle.unwrap_or(Plots::light_angle(&settings)))?;
    ensure!(
        !plots.curves.is_empty(),
        "only lighting models and .brdf files have lobes, and none of these shaders is one"
    );

    for sweep in session.opened.scene.sweeps.iter().filter(|sweep| !Plots::depends_on(&sweep.key)) {
        let warning = Diagnostic::warning(format!("the sweep of `{}` makes no difference to a plot", sweep.key));
        warning.help("a plot has its own white light, which --angle places").print();
    }
    for (name, lobes) in &plots.curves {
        if lobes.response.iter().chain(&lobes.energy).any(|(_, color)| !color.is_finite()) {
            Diagnostic::warning(format!("{name} is NaN or infinite at some angles, which the curves leave out"))
                .print();
        }
    }

    let size =
        if settings.is_set(keys::SIZE) { settings.size() } else { CHART_SIZE * UVec2::new(args.chart.len() as u32, 1) };
    let [r, g, b, a] = settings.background().map(|x| (x * 255.0).round() as u8);
    let paper = if a == 0 { Color32::WHITE } else { Color32::from_rgb(r, g, b) };
    let scale = if args.log { Scale::Logarithmic } else { Scale::Linear };
    let unnamed = args.output.is_empty().then(output::unnamed);
    let mut batch = Batch::default();
    for path in args.output.iter().chain(&unnamed) {
        session.protect(path)?;
        match files::extension(path).as_str() {
            kind if kind == "csv" || output::is_pipe(path) => batch.add(path, |out| plots.write_csv(out, &args.chart)),
            "svg" => batch.add(path, |out| plots.write_svg(out, size, &args.chart, scale, paper)),
            "png" => {
                let image = render::paint(&mut session.renderer, size.as_ivec2(), paper, |painter, place| {
                    plot::paint(painter, place, &plots, &args.chart, scale, paper)
                })?;
                batch.add_picture(path, &Details::NONE, [image])
            }
            _ => bail!("cannot tell from its name how to write {}: end it in .png, .svg or .csv", path.display()),
        }?;
    }
    if unnamed.is_some() { print(batch.commit_unnamed()?.display()) } else { batch.commit() }
}
