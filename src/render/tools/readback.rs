//! Runs passes into float layers, and reads those back.

use std::rc::Rc;

use anyhow::{Result, ensure};

use crate::diagnostic::Diagnostic;
use crate::gl::Format;
use crate::render::census::Census;
use crate::render::execute::{Attachment, RenderTile, execute};
use crate::render::plan::{PassPlan, Slot};
use crate::render::prepared::PreparedView;
use crate::render::renderer::Renderer;
use crate::render::resources::Linked;
use crate::shader::{Purpose, Variant};

/// Texels, bottom row first.
pub type Layer = Vec<[f32; 4]>;

/// The view's shader, built for another purpose.
pub fn program_for(renderer: &mut Renderer, prepared: &PreparedView, purpose: Purpose) -> Result<Rc<Linked>> {
    renderer.programs.require(
        &prepared.text,
        prepared.draws[prepared.main_draw()].pass,
        Variant { purpose, ..prepared.variant() },
    )
}

/// The first `N` layers that the passes write.
pub fn read_layers<const N: usize>(
    renderer: &mut Renderer,
    passes: &[PassPlan],
    tile: &RenderTile,
) -> Result<[Layer; N]> {
    let format = Format { layers: N as u32, ..Format::FLOATS.with_depth() };
    let target = renderer.targets.lend_cleared(format, tile.pixels, [0.0; 4])?;
    execute(&renderer.gl, passes, tile, &[Attachment::corner(Slot::Shaded, &target, tile.pixels)])?;
    Ok(std::array::from_fn(|layer| target.read_floats(target.corner(tile.pixels), layer as u32)))
}

pub fn cut_off_error(prepared: &PreparedView) -> Diagnostic {
    let (effect, name) = (prepared.effect(), &prepared.effect().file.text.name);
    Diagnostic::error(format!("the loops of {name} run more than 65,535 rounds in all, and llvmpipe ends them there"))
        .at(effect.place_of("while").or_else(|| effect.place_of("for")))
        .help("its values would be wrong: shorten the loops, or use a GPU's driver")
}

pub fn ensure_uncut(prepared: &PreparedView, colors: &[[f32; 4]]) -> Result<()> {
    let mut census = Census::default();
    census.add(colors);
    ensure!(!census.is_cut_off, cut_off_error(prepared));
    Ok(())
}
