//! `ndotl probe`

use anyhow::{Context, Result};
use glam::{DVec3, IVec2};
use serde_json::{Map, Value, json};

use super::results::{number, print, print_json, print_table};
use super::scene_args::SceneArgs;
use super::session::HeadlessSession;
use crate::render::tools::probe::probe;
use crate::render::tools::sample::{Sample, Watched};
use crate::scene::layout::Rect;

/// Print each view's unclamped values at one pixel
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ndotl probe phong sphere --per vertex,fragment --size 400x400 --pixel 240,150")]
pub struct Args {
    /// Counted from the top left of one view of --size [default: the centre]
    #[arg(long, value_name = "X,Y")]
    pixel: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (mut session, figure) = HeadlessSession::with_figure(&args.scene)?;
    let size = session.opened.scene.settings.size().as_ivec2();
    let parse = |text: &String| {
        let pixel =
            text.split_once(',').and_then(|(x, y)| Some(IVec2::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
        let pixel = pixel.filter(|&pixel| Rect::of(size).contains(pixel));
        pixel.with_context(|| format!("--pixel takes X,Y from 0,0 to {},{}, not `{text}`", size.x - 1, size.y - 1))
    };
    let pixel = args.pixel.as_ref().map_or(Ok(size / 2), parse)?;
    let mut views = Vec::new();
    for ((shown, prepared), label) in figure.views.iter().zip(figure.prepared()).zip(&figure.captions.views) {
        let sample = probe(&mut session.renderer, prepared, size, pixel)?;
        if args.json {
            let mut view = json!({ "label": label, "shader": shown.view.shader.to_string_lossy(), "per": prepared.variant().rate.name() });
            describe(&mut view, sample.as_ref());
            views.push(view);
        } else {
            print(label)?;
            let rows = sample.map_or(vec![("background".into(), String::new())], |sample| sample.rows());
            print_table(&rows.into_iter().map(|(name, value)| vec![String::new(), name, value]).collect::<Vec<_>>())?;
        }
    }
    if args.json {
        print_json(&json!({ "pixel": pixel.to_array(), "size": size.to_array(), "views": views }))
    } else {
        Ok(())
    }
}

fn describe(view: &mut Value, sample: Option<&Sample>) {
    let three = |vector: DVec3| Value::from(vector.as_vec3().to_array().map(number));
    let surface = sample.and_then(|sample| sample.surface);
    view["hit"] = sample.is_some().into();
    view["color"] = sample.map(|sample| three(sample.color.as_dvec3())).into();
    view["position"] = surface.map(|surface| three(surface.position)).into();
    for (index, name) in ["normal", "light", "view", "half"].into_iter().enumerate() {
        view[name] = surface.map(|surface| three(surface.directions()[index].1)).into();
    }
    let products = surface.iter().flat_map(|surface| surface.dot_products());
    view["dots"] = products.map(|(name, x)| (name.replace('·', "o"), number(x as f32))).collect::<Map<_, _>>().into();
    let watched = |value: &Watched| {
        let mut items: Vec<Value> = match value {
            Watched::Floats(floats) => floats.iter().copied().map(number).collect(),
            Watched::Integers(integers) => integers.iter().map(|&x| x.into()).collect(),
            Watched::Booleans(booleans) => booleans.iter().map(|&x| x.into()).collect(),
        };
        if items.len() == 1 { items.remove(0) } else { items.into() }
    };
    let all = sample.iter().flat_map(|sample| &sample.watched);
    view["watched"] =
        all.map(|(text, value)| (text.clone(), value.as_ref().map(watched).into())).collect::<Map<_, _>>().into();
}
