//! Keeps a very slow shader from freezing the window.
//!
//! A draw cannot be cancelled. So a new program with a loop is first tried on a few pixels, then on more.

use std::time::Instant;

use anyhow::Result;
use glam::IVec2;

use super::one_draw::OneDraw;
use crate::diagnostic::Diagnostic;
use crate::gl::Format;
use crate::render::composition::Composition;
use crate::render::execute::RenderTile;
use crate::render::prepared::PreparedView;
use crate::render::renderer::Renderer;
use crate::render::resources::Cost;
use crate::scene::Rate;
use crate::scene::layout::Rect;

/// A frame that would take longer than this many seconds is drawn with fewer pixels, so that it takes [`REDUCED`].
const TOO_SLOW: f64 = 0.4;
const REDUCED: f64 = 0.15;

/// With fewer pixels than this, there is nothing to see.
const FEWEST_PIXELS: f64 = 1500.0;

/// A trial that takes this many seconds is long enough to be measured well.
const MEASURABLE: f64 = 0.004;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resolution {
    Full,
    /// This fraction of the full one.
    Reduced(f64),
    HeldBack,
}

/// What one frame of a window whose picture is of `size` has time for.
pub fn affordable_resolution(prepared: &PreparedView, size: IVec2) -> Resolution {
    let pixels = size.as_dvec2().element_product();
    match prepared.program().compiled.cost.get() {
        Some(Cost::PerPixel(cost)) if cost * pixels <= TOO_SLOW => Resolution::Full,
        // A buffer's pixels hold state, so there cannot be fewer of them.
        Some(Cost::PerPixel(cost)) if !prepared.effect().buffers.is_empty() => {
            if cost * pixels <= 5.0 * TOO_SLOW {
                Resolution::Full
            } else {
                Resolution::HeldBack
            }
        }
        Some(Cost::PerPixel(cost)) if cost * FEWEST_PIXELS <= TOO_SLOW => {
            Resolution::Reduced((REDUCED / cost).max(FEWEST_PIXELS).sqrt() / pixels.sqrt())
        }
        Some(_) => Resolution::HeldBack,
        None => Resolution::Full,
    }
}

/// What the view ends up with there. Traced light is refined in slices, so only its drafts are reduced.
fn resolution(prepared: &PreparedView, size: IVec2) -> Resolution {
    match affordable_resolution(prepared, size) {
        Resolution::Reduced(_) if prepared.light_programs().is_some() => Resolution::Full,
        other => other,
    }
}

pub fn has_full_resolution(prepared: &PreparedView, size: IVec2) -> bool {
    resolution(prepared, size) == Resolution::Full
}

pub fn is_held_back(prepared: &PreparedView, size: IVec2) -> bool {
    resolution(prepared, size) == Resolution::HeldBack
}

/// Has the view measured again before its next draw, since a parameter may have made it slower or faster.
pub fn forget_cost(prepared: &PreparedView) {
    prepared.program().compiled.cost.set(None);
}

/// Measures the composition's new programs, and says which are slow. Those in `banned` are not even tried.
pub fn measure_costs(
    renderer: &mut Renderer,
    composition: &Composition,
    banned: &[blake3::Hash],
) -> Result<Vec<Diagnostic>> {
    let mut warnings = Vec::new();
    for (tile, prepared) in composition.tiles() {
        let (costs, effect) = (|| prepared.programs.iter().map(|own| &own.compiled.cost), prepared.effect());
        let is_banned = banned.contains(&prepared.digest());
        if is_banned {
            costs().for_each(|cost| cost.set(Some(Cost::TooHigh)));
        } else if effect.has_loops && costs().any(|cost| cost.get().is_none()) {
            let measured = measure_cost(renderer, prepared, tile.frame.size)?;
            costs().for_each(|cost| cost.set(Some(measured)));
        }
        let name = &effect.file.text.name;
        let message = match resolution(prepared, composition.layout.size) {
            Resolution::Full => continue,
            Resolution::Reduced(_) => format!("{name} is slow, so the window shows it at a lower resolution"),
            Resolution::HeldBack if is_banned => {
                format!("the GPU was reset while drawing {name}, so it is held back until its next save")
            }
            Resolution::HeldBack => format!("{name} is too slow to draw, so it is held back until its next save"),
        };
        let warning = Diagnostic::warning(message).at(effect.place_of("while").or_else(|| effect.place_of("for")));
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    Ok(warnings)
}

fn measure_cost(renderer: &mut Renderer, prepared: &PreparedView, size: IVec2) -> Result<Cost> {
    let draw = OneDraw::with_buffers(prepared, size);
    let mut time = |side: i32, triangles: usize| -> Result<f64> {
        let tile =
            RenderTile { triangles: 0..triangles as u32, ..RenderTile::new(size, Rect::of(size), IVec2::splat(side)) };
        let target = draw.target(renderer, Format::BYTES, IVec2::splat(128))?;
        renderer.gl.finish();
        let start = Instant::now();
        draw.run(renderer, &tile, target)?;
        renderer.gl.finish();
        Ok(start.elapsed().as_secs_f64())
    };
    // The driver may put off part of its compiling until the first draw.
    time(4, 2)?;

    // First the work on vertices, at next to no pixels.
    let (all, mut triangles) = (prepared.triangles(), 64);
    let runs_early = prepared.variant().rate != Rate::Fragment || prepared.effect().has_own_vertex_stage();
    while runs_early && triangles < 8 * all {
        let seconds = time(4, triangles)?;
        if seconds > MEASURABLE && seconds * (all as f64 / triangles.min(all) as f64) > 5.0 * TOO_SLOW {
            return Ok(Cost::TooHigh);
        } else if seconds > MEASURABLE {
            break;
        }
        triangles *= 8;
    }
    if prepared.variant().rate != Rate::Fragment {
        return Ok(Cost::PerPixel(0.0));
    }

    let base = time(4, all)?;
    let mut cost = if base > TOO_SLOW && all < 100_000 { base / 16.0 } else { 0.0 };
    for side in [32, 128].into_iter().filter(|_| base <= TOO_SLOW) {
        // The lesser of two leaves out a stall that had nothing to do with the shader.
        let first = time(side, all)?;
        let seconds = if first > MEASURABLE && first < REDUCED { first.min(time(side, all)?) } else { first };
        cost = (seconds - 1.2 * base).max(0.0) / f64::from(side * side);
        if seconds - base > 4.0 * MEASURABLE {
            break;
        }
    }
    Ok(Cost::PerPixel(cost))
}
