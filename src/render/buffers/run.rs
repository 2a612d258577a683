//! Runs a view's buffer passes until they have reached the scene's time.

use std::time::Instant;

use anyhow::{Result, ensure};
use glam::IVec2;

use super::state::SceneLook;
use crate::diagnostic::Diagnostic;
use crate::gl::Format;
use crate::render::execute::{Attachment, RenderTile, execute};
use crate::render::plan::{PassPlan, Slot};
use crate::render::planner::{overlay_passes, passes_into};
use crate::render::prepared::PreparedView;
use crate::render::renderer::Renderer;
use crate::render::uniforms::ViewUniforms;
use crate::resolve::Clock;
use crate::scene::layout::Rect;
use crate::shader::buffers::BufferContent;

/// Ten minutes.
const MOST_MISSING_FRAMES: i32 = 36_000;

#[derive(Clone, Copy)]
pub enum Pace {
    /// For a file. Only the passing of time is built on: any other change starts again from frame 0.
    Exact,
    /// For the window. State outlasts every change, and no further frame is begun after the deadline.
    /// A draft goes without anti-aliasing where that is slow.
    Live { deadline: Option<Instant>, is_draft: bool },
}

/// The passes of each buffer at one frame, in the order of drawing.
pub fn buffer_passes(prepared: &PreparedView, view: IVec2, frame: i32) -> Vec<(usize, Vec<PassPlan>)> {
    let (effect, draws) = (prepared.effect(), &prepared.draws);
    let mut order = Vec::from_iter(0..effect.buffers.len());
    order.sort_by_key(|&index| draws.iter().rposition(|draw| draw.output == Some(index)));
    let passes = |index: usize| {
        let mut uniforms = ViewUniforms::new(prepared, effect.buffers[index].size.in_view(view));
        if effect.keeps_state() {
            uniforms.clock.seconds = f64::from(frame) / Clock::FRAME_RATE;
        }
        (index, [passes_into, overlay_passes].into_iter().flat_map(|own| own(&uniforms, Some(index))).collect())
    };
    order.into_iter().map(passes).collect()
}

/// Returns how far it has come, from 0 to 1, unless it has arrived. `view` is the view's size.
pub fn advance(renderer: &mut Renderer, prepared: &PreparedView, view: IVec2, pace: Pace) -> Result<Option<f32>> {
    let (effect, frames) = (prepared.effect(), &prepared.buffers.frames);
    let wanted = if effect.keeps_state() { prepared.view.clock.frame().max(0) } else { 0 };
    let (is_exact, reached) = (matches!(pace, Pace::Exact), frames.borrow().frame);
    if effect.buffers.is_empty() || reached > Some(wanted) || is_exact && frames.borrow().view != view {
        frames.borrow_mut().restart();
    }
    if effect.buffers.is_empty() {
        return Ok(None);
    }
    frames.borrow_mut().fit(&renderer.gl, &effect.buffers, view)?;

    let has_scene = effect.buffers.iter().any(|buffer| buffer.content == BufferContent::Scene);
    let is_rough = !has_scene || matches!(pace, Pace::Live { is_draft: true, .. }) && renderer.gl.is_software;
    let scene = SceneLook {
        background: prepared.view.display.background,
        samples: if is_rough { 1 } else { prepared.scene_samples },
    };
    if frames.borrow().frame == Some(wanted) {
        let passes = buffer_passes(prepared, view, wanted);
        if passes.iter().flat_map(|(_, own)| own).eq(&frames.borrow().passes) && scene == frames.borrow().scene {
            return Ok(None);
        } else if !is_exact || wanted == 0 {
            return run(renderer, prepared, wanted, scene, passes).map(|()| None);
        }
        frames.borrow_mut().restart();
        frames.borrow_mut().fit(&renderer.gl, &effect.buffers, view)?;
    }
    let first = frames.borrow().frame.map_or(0, |frame| frame + 1);
    let help = format!("ndotl runs at most {MOST_MISSING_FRAMES} frames for one picture, at 60 a second");
    let error =
        Diagnostic::error(format!("{} keeps state, and `scene.time` is too late to reach", effect.file.text.name));
    ensure!(wanted - first <= MOST_MISSING_FRAMES, error.help(help));
    for frame in first..=wanted {
        frames.borrow_mut().turn_pages();
        run(renderer, prepared, frame, scene, buffer_passes(prepared, view, frame))?;
        if frame < wanted {
            // Otherwise the driver would queue all the frames, and neither the deadline nor the progress would hold.
            renderer.gl.finish();
            let done = frame as f32 / wanted as f32;
            match pace {
                Pace::Live { deadline: Some(deadline), .. } if Instant::now() > deadline => return Ok(Some(done)),
                _ => (renderer.on_progress)(done),
            }
        }
    }
    (renderer.on_progress)(1.0);
    Ok(None)
}

fn run(
    renderer: &mut Renderer,
    prepared: &PreparedView,
    frame: i32,
    scene: SceneLook,
    passes: Vec<(usize, Vec<PassPlan>)>,
) -> Result<()> {
    let mut frames = prepared.buffers.frames.borrow_mut();
    for (index, passes) in &passes {
        let (buffer, page) = (&frames.buffers[*index].buffer, &frames.buffers[*index].present);
        let (size, is_scene) = (page.target.size, buffer.content == BufferContent::Scene);
        let empty = if is_scene { scene.background } else { [0.0; 4] };
        let format = Format { samples: scene.samples, ..Format::BYTES.with_depth() };
        let samples = (is_scene && format.samples > 1).then(|| renderer.targets.lend_cleared(format, size, empty));
        let samples = samples.transpose()?;
        if samples.is_none() && (buffer.content != BufferContent::Floats || prepared.effect().discards_in(*index)) {
            page.target.clear(Rect::of(size), empty);
        }
        let target = Attachment::corner(Slot::Shaded, samples.as_deref().unwrap_or(&page.target), size);
        execute(&renderer.gl, passes, &RenderTile::whole(size), &[target])?;
        samples.iter().for_each(|samples| page.target.resolve(samples));
        if buffer.has_mipmaps {
            page.color.make_mipmaps();
        }
    }
    (frames.frame, frames.revision) = (Some(frame), frames.revision + 1);
    frames.scene = scene;
    frames.passes = passes.into_iter().flat_map(|(_, own)| own).collect();
    Ok(())
}
