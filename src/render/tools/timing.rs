//! What one draw of a view costs the GPU.

use std::time::Duration;

use anyhow::Result;
use glam::IVec2;

use super::one_draw::OneDraw;
use crate::gl::{Format, Stopwatch};
use crate::render::execute::RenderTile;
use crate::render::prepared::PreparedView;
use crate::render::renderer::Renderer;
use crate::scene::layout::Rect;
use crate::shader::Supersampling;

/// Starts to time the passes of the user's shader, in a view of `size`.
///
/// They draw into eight bits a channel, as they would in an engine: a float target's own cost would hide theirs.
pub fn time(renderer: &mut Renderer, prepared: &PreparedView, size: IVec2) -> Result<Stopwatch> {
    let (draw, Supersampling { scale, samples }) = (OneDraw::with_buffers(prepared, size), prepared.sampling);
    let tile = RenderTile::new(size, Rect::of(size), size * scale as i32);
    let target = draw.target(renderer, Format { samples, ..Format::BYTES }, tile.pixels)?;
    Stopwatch::time(&renderer.gl.clone(), || draw.run(renderer, &tile, target).map(drop))
}

/// Like [`time`], but waits for the answer.
pub fn time_now(renderer: &mut Renderer, prepared: &PreparedView, size: IVec2) -> Result<Duration> {
    let stopwatch = time(renderer, prepared, size)?;
    renderer.gl.finish();
    renderer.gl.check()?;
    Ok(std::iter::repeat_with(|| stopwatch.read()).flatten().next().unwrap_or_default())
}
