//! `ndotl time`

use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::json;

use super::results::{print, print_json, print_table};
use super::scene_args::SceneArgs;
use super::session::HeadlessSession;
use crate::render::tools::timing::time_now;
use crate::store::progress_bar;

/// Enough for the driver to finish compiling, and for a GPU's clock to rise.
const WARM_UP: Duration = Duration::from_millis(150);

/// Measure what each view costs the GPU
#[derive(clap::Args)]
#[command(after_help = "Each view is drawn at the whole of --size.\n\nExample:
  ndotl time phong sphere --per vertex,fragment --sweep mesh.detail=32,256,1024 --aa 1")]
pub struct Args {
    /// Timed draws of each view
    #[arg(long, default_value_t = 31, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    frames: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (mut session, figure) = HeadlessSession::with_figure(&args.scene)?;
    let (settings, renderer) = (&session.opened.scene.settings, &mut session.renderer);
    let (size, samples) = (settings.size().as_ivec2(), settings.samples());
    let mut round = || figure.prepared().map(|prepared| time_now(renderer, prepared, size)).collect::<Result<Vec<_>>>();
    round()?;
    let start = Instant::now();
    while start.elapsed() < WARM_UP {
        round()?;
    }
    // The views take turns, so that a drift in the machine's speed falls on all alike.
    let bar = progress_bar(args.frames as usize, "Timing".into());
    let rounds = bar.wrap_iter(0..args.frames).map(|_| round()).collect::<Result<Vec<_>>>()?;

    let mut rows = vec![["view", "triangles", "median ms", "spread ms"].map(String::from).into()];
    let mut views = Vec::new();
    for (index, (prepared, label)) in figure.prepared().zip(&figure.captions.views).enumerate() {
        let mut times: Vec<_> = rounds.iter().map(|round| round[index].as_secs_f64() * 1e3).collect();
        times.sort_by(f64::total_cmp);
        let [least, lower, median, upper, most] = [0, 1, 2, 3, 4].map(|quarter| times[(times.len() - 1) * quarter / 4]);
        rows.push(vec![
            label.clone(),
            prepared.triangles().to_string(),
            format!("{median:.4}"),
            format!("{:.4}", upper - lower),
        ]);
        views.push(json!({
            "label": label, "per": prepared.variant().rate.name(), "triangles": prepared.triangles(),
            "median_ms": median, "spread_ms": upper - lower, "min_ms": least, "max_ms": most,
        }));
    }
    let name = &session.renderer.gl.name;
    if args.json {
        return print_json(
            &json!({ "renderer": name, "size": size.to_array(), "aa": samples, "frames": args.frames, "views": views }),
        );
    }
    print(format_args!("{name}, {}x{}, --aa {samples}, {} draws each", size.x, size.y, args.frames))?;
    print_table(&rows)
}
