//! Reads a shader's own values at a pixel, unclamped.

use anyhow::Result;
use glam::{DVec2, DVec3, IVec2, Vec3};

use super::readback::{Layer, ensure_uncut, read_layers};
use super::sample::{Sample, Vectors, Watched};
use crate::render::execute::RenderTile;
use crate::render::forward::Draw;
use crate::render::light::effort::Effort;
use crate::render::light::planner::plan;
use crate::render::light::refinement::{APRON, with_apron};
use crate::render::light::steps::trace;
use crate::render::planner::{draw_pass, effect_passes};
use crate::render::prepared::{PreparedView, WatchScale};
use crate::render::renderer::Renderer;
use crate::render::transforms::Transforms;
use crate::render::uniforms::ViewUniforms;
use crate::scene::layout::Rect;
use crate::shader::{Purpose, RasterState, Variant};

/// The layers that `output.glsl` writes.
const COLOR: usize = 0;
const POSITION: usize = 1;
const NORMAL: usize = 2;
const WATCH_TYPES: usize = 3;
const WATCHES: usize = 4;
const WATCHES_A_PASS: usize = 4;

/// With `first_watch` unset, the first of the four watched values is the one shown in false colour.
fn layers<const N: usize>(
    renderer: &mut Renderer,
    prepared: &PreparedView,
    purpose: Purpose,
    first_watch: Option<usize>,
    tile: &RenderTile,
) -> Result<[Layer; N]> {
    let mut uniforms = ViewUniforms::new(prepared, tile.view);
    uniforms.pass.first_watch = first_watch.unwrap_or(uniforms.pass.first_watch);
    // The draw of the pass that has the first of the watched values.
    let pass = match purpose {
        Purpose::Surface => prepared.effect().main_pass(),
        _ => prepared.effect().pass_with_watch(uniforms.pass.first_watch),
    };
    let draw = prepared.draws.iter().rfind(|draw| draw.pass == pass).unwrap_or(&prepared.draws[prepared.main_draw()]);
    let program = renderer.programs.require(&prepared.text, draw.pass, Variant { purpose, ..draw.variant })?;
    let raster = RasterState { cull: draw.raster.cull, ..RasterState::SOLID };
    read_layers(renderer, &[draw_pass(&uniforms, &program, &Draw { raster, ..*draw })], tile)
}

/// What all the draws leave at one pixel of the tile, if there are several and any covers it.
fn blended_color(
    renderer: &mut Renderer,
    prepared: &PreparedView,
    tile: &RenderTile,
    index: usize,
) -> Result<Option<Vec3>> {
    if prepared.draws.len() == 1 {
        return Ok(None);
    }
    let [colors] = read_layers(renderer, &effect_passes(&ViewUniforms::new(prepared, tile.view)), tile)?;
    Ok((colors[index][3] > 0.0).then(|| Vec3::from_slice(&colors[index])))
}

/// `None` where the view of `size` shows only background.
pub fn probe(renderer: &mut Renderer, prepared: &PreparedView, size: IVec2, pixel: IVec2) -> Result<Option<Sample>> {
    // The pixel's whole quad is drawn, so that derivatives are those of the picture.
    let from_bottom = IVec2::new(pixel.x, size.y - 1 - pixel.y);
    let quad = Rect::new(pixel.x & !1, size.y - (from_bottom.y & !1) - 2, 2, 2);
    let (tile, index) = (RenderTile::new(size, quad, quad.size), ((from_bottom.y & 1) * 2 + (pixel.x & 1)) as usize);
    let traced = traced_color(renderer, prepared, size, pixel)?;
    let blended = blended_color(renderer, prepared, &tile, index)?;
    let mut read = |purpose, first_watch| {
        anyhow::Ok(layers::<8>(renderer, prepared, purpose, Some(first_watch), &tile)?.map(|layer| layer[index]))
    };
    let mut values = read(Purpose::Probe, 0)?;
    if values[POSITION][3] == 0.0 && blended.is_none() {
        let floor = traced.zip(floor_point(prepared, size, pixel));
        let surface = |point| Some(vectors(prepared, point, DVec3::Y));
        return Ok(floor.map(|(color, point)| Sample { color, surface: surface(point), watched: Vec::new() }));
    }
    ensure_uncut(prepared, &values[COLOR..=COLOR])?;
    let mut sample = Sample {
        color: traced.or(blended).unwrap_or(Vec3::from_slice(&values[COLOR])),
        surface: None,
        watched: Vec::new(),
    };
    if !prepared.is_fullscreen {
        // A plain shader does not tell the host its surface, so the mesh is asked.
        let surface = if prepared.effect().is_lighting_model() { values } else { read(Purpose::Surface, 0)? };
        let [position, normal] = [POSITION, NORMAL].map(|layer| Vec3::from_slice(&surface[layer]).as_dvec3());
        sample.surface = (surface[POSITION][3] != 0.0).then(|| vectors(prepared, position, normal));
    }
    let (effect, mut counts, mut first) = (prepared.effect(), ahash::AHashMap::new(), 0);
    for (number, text) in effect.watches.iter().enumerate() {
        if number - first == WATCHES_A_PASS || effect.pass_with_watch(number) != effect.pass_with_watch(first) {
            (first, values) = (number, read(Purpose::Probe, number)?);
        }
        let slot = number - first;
        let count = counts.entry(text).and_modify(|count| *count += 1).or_insert(1);
        let name = if *count == 1 { text.clone() } else { format!("{text} #{count}") };
        sample.watched.push((name, Watched::new(values[WATCH_TYPES][slot], values[WATCHES + slot])));
    }
    Ok(Some(sample))
}

fn vectors(prepared: &PreparedView, position: DVec3, normal: DVec3) -> Vectors {
    let light = prepared.view.lights[0].direction_from(position);
    let view = (prepared.view.camera.position - position).normalize_or_zero();
    Vectors { position, normal, light, view, half: (light + view).normalize_or_zero() }
}

/// The finished light at the pixel's centre, if the view's model is under traced light.
fn traced_color(renderer: &mut Renderer, prepared: &PreparedView, size: IVec2, pixel: IVec2) -> Result<Option<Vec3>> {
    let Some(plan) = plan(prepared, size).light.filter(|light| light.mesh.is_some()) else { return Ok(None) };
    let area = with_apron(Rect { min: pixel, size: IVec2::ONE });
    let light =
        trace(renderer, &plan, &RenderTile::new(size, area, area.size), Effort { positions: 1, ..plan.effort })?;
    let color = light.read_floats(Rect { min: light.corner(area.size).min + APRON, size: IVec2::ONE }, 0);
    ensure_uncut(prepared, &color)?;
    Ok(Some(Vec3::from_slice(&color[0])))
}

/// Where the pixel's centre shows a matte floor, in the part that is whole.
fn floor_point(prepared: &PreparedView, size: IVec2, pixel: IVec2) -> Option<DVec3> {
    let (floor, camera) = (prepared.view.floor.filter(|floor| floor.color.is_some())?, prepared.view.camera.position);
    let transforms = Transforms::new(prepared, size);
    let clip = (2.0 * (pixel.as_dvec2() + 0.5) / transforms.size - 1.0) * DVec2::new(1.0, -1.0);
    let ray = transforms.world_to_clip().inverse().project_point3(clip.extend(0.0)) - camera;
    let point = camera + ray * (floor.centre.y - camera.y) / ray.y;
    (ray.y < 0.0 && camera.y > floor.centre.y && point.distance(floor.centre) <= 3.0 * transforms.radius)
        .then_some(point)
}

/// If the view shows a watched value: round numbers that span it, from a coarse look at the whole view.
pub fn watch_scale(renderer: &mut Renderer, prepared: &PreparedView, size: IVec2) -> Result<Option<WatchScale>> {
    if prepared.variant().purpose != Purpose::FalseColor {
        return Ok(None);
    }
    let tile = RenderTile::new(size, Rect::of(size), IVec2::splat(128));
    let [.., types, values] = layers::<{ WATCHES + 1 }>(renderer, prepared, Purpose::Probe, None, &tile)?;
    let components = |types: &[f32; 4]| (types[0].round() as usize % 10).min(3);
    let numbers = types.iter().zip(&values).flat_map(|(types, value)| &value[..components(types)]);
    let numbers = numbers.map(|&x| f64::from(x)).filter(|x| x.is_finite());
    let (low, high) = numbers.map(|x| (x, x)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0));
    let step = 10f64.powf((high - low).log10().floor()) / 2.0;
    let range = match high - low <= 1e-6 * high.abs() {
        true => [low.min(0.0), high.max(low.min(0.0) + 1.0)],
        false => [(low / step + 1e-3).floor() * step, (high / step - 1e-3).ceil() * step],
    };
    let range = prepared.view.overlays.watch_range.unwrap_or(range);
    Ok(Some(WatchScale { range, components: types.iter().map(components).fold(1, usize::max) }))
}

/// Where the tip of an arrow from `position` lies in a view of `size`, from its top left; `None` behind the camera.
pub fn arrow_tip(prepared: &PreparedView, size: IVec2, position: DVec3, direction: DVec3) -> Option<DVec2> {
    let transforms = Transforms::new(prepared, size);
    transforms.project(position + direction * 0.55 * transforms.radius)
}
