//! Draws each view's twin once, since drivers put off part of their compiling until a program's first draw.

use anyhow::Result;
use glam::UVec2;

use super::frame_budget::has_full_resolution;
use crate::render::canvas::Canvas;
use crate::render::composition::Composition;
use crate::render::prepare::prepare;
use crate::render::renderer::Renderer;
use crate::render::resources::Choice;
use crate::render::view::Quality;
use crate::scene::layout::{Layout, Rect};

const SIZE: UVec2 = UVec2::splat(16);

pub fn warm_up_twins(renderer: &mut Renderer, composition: &Composition) -> Result<()> {
    let (layout, output) = (&Layout::single(SIZE, 0), composition.output);
    let views_drawn = renderer.views_drawn;
    for (_, exact) in composition.tiles().filter(|(_, own)| has_full_resolution(own, composition.layout.size)) {
        let twin =
            renderer.choosing(Choice::Twin, |own| prepare(own, &exact.view, &exact.text, output, &mut Vec::new()));
        let Some(twin) = twin.ok().filter(|twin| twin.digest() != exact.digest()) else { continue };
        let cost = exact.program().compiled.cost.get();
        let is_new = twin.programs.iter().filter(|own| !own.compiled.has_drawn.replace(true)).count() > 0;
        if is_new {
            twin.programs.iter().for_each(|own| own.compiled.cost.set(cost));
            let mut canvas = Canvas::new(&renderer.gl, Rect::of(layout.size))?;
            canvas.draw(renderer, &Composition { views: vec![Some(&twin)], layout, output }, Quality::Draft)?;
        }
    }
    renderer.views_drawn = views_drawn;
    renderer.gl.flush();
    Ok(())
}
