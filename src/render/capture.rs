//! Draws whole pictures of any size into memory.

use std::sync::Arc;

use anyhow::Result;
use egui::Color32;
use glam::IVec2;
use image::{DynamicImage, Rgba32FImage};

use super::canvas::{CAPTURE_SLICE, Canvas};
use super::composition::Composition;
use super::draw::Destination;
use super::labels::place_in;
use super::picture::Picture;
use super::renderer::Renderer;
use super::view::{Quality, Request};
use crate::compare::Comparison;
use crate::gl::{Format, Target};
use crate::resolve::Display;
use crate::scene::layout::{Layout, Rect};

/// A larger picture is drawn in regions of this side.
const LONGEST_REGION: i32 = 4096;

/// The whole composition, at full quality.
pub fn capture(renderer: &mut Renderer, composition: &Composition) -> Result<Picture> {
    let mut comparison = None;
    if let Some((place, _)) = composition.layout.error_map {
        let mut alone = |view| {
            let layout = &Layout::single(place.size.as_uvec2(), view);
            capture(renderer, &Composition { layout, ..composition.clone() })
        };
        comparison = Some(Arc::new(Comparison::new(&alone(0)?.image, &alone(1)?.image)?));
    }
    let picture = Picture::new(composition.layout.size, composition.output.is_transparent);
    by_regions(renderer, picture, |renderer, canvas, _| {
        canvas.comparison.clone_from(&comparison);
        canvas.draw(renderer, composition, Quality::Full)?;
        while let Some(progress) = canvas.progress() {
            (renderer.on_progress)(progress);
            canvas.draw(renderer, composition, Quality::Full)?;
        }
        Ok(())
    })
}

/// What the shaders returned, as floats: before exposure, unclamped, without labels, and with premultiplied alpha.
pub fn capture_light(renderer: &mut Renderer, composition: &Composition) -> Result<Picture> {
    let (layout, output) = (composition.layout, composition.output);
    let gaps =
        composition.tiles().next().map(|(_, first)| Display { background: output.background, ..first.view.display });
    let gaps = gaps.map_or(output.background, |display| display.decoded_background().as_vec4().into());
    let mut censuses = Vec::new();
    let mut image = Rgba32FImage::new(layout.size.x as u32, layout.size.y as u32);
    for region in Rect::of(layout.size).split(LONGEST_REGION.min(renderer.gl.longest_side) / 2) {
        let (target, all) = (Target::new(&renderer.gl, region.size, Format::FLOATS)?, Rect::of(region.size));
        target.clear(all, gaps);
        for (index, tile) in layout.tiles.iter().enumerate() {
            let request = Request::new(composition.views[tile.view], tile, layout.size, Quality::Raw, &renderer.gl);
            let destination = Destination { target: &target, region, tile };
            let mut view = request.draw(renderer, destination, None, gaps)?;
            while let Some(progress) = view.progress() {
                (renderer.on_progress)((index as f32 + progress) / layout.tiles.len() as f32);
                view.refine(renderer, destination, CAPTURE_SLICE, false)?;
            }
            censuses.extend(view.census.map(|census| (tile.view, census)));
        }
        let pixels = image.as_chunks_mut::<4>().0;
        for (row, y) in
            target.read_floats(all, 0).chunks(region.size.x as usize).zip((region.min.y..region.max().y).rev())
        {
            pixels[y as usize * layout.size.x as usize + region.min.x as usize..][..row.len()].copy_from_slice(row);
        }
    }
    (renderer.on_progress)(1.0);
    renderer.gl.check()?;
    let faults = image.pixels().filter(|pixel| pixel.0.iter().any(|x| !x.is_finite())).count();
    let image = DynamicImage::from(image);
    Ok(Picture { image: if output.is_transparent { image } else { image.into_rgb32f().into() }, faults, censuses })
}

/// A picture of shapes and text. `shapes` is given the place of the whole picture.
pub fn paint(
    renderer: &mut Renderer,
    size: IVec2,
    paper: Color32,
    shapes: impl Fn(&egui::Painter, egui::Rect),
) -> Result<DynamicImage> {
    let picture = by_regions(renderer, Picture::new(size, false), |renderer, canvas, region| {
        canvas.target.clear(Rect::of(region.size), paper.to_normalized_gamma_f32());
        renderer.labels()?.paint(&canvas.target, |painter| shapes(painter, place_in(region, Rect::of(size))));
        Ok(())
    });
    Ok(picture?.image)
}

fn by_regions(
    renderer: &mut Renderer,
    mut picture: Picture,
    draw: impl Fn(&mut Renderer, &mut Canvas, Rect) -> Result<()>,
) -> Result<Picture> {
    let size = IVec2::new(picture.image.width() as i32, picture.image.height() as i32);
    for region in Rect::of(size).split(LONGEST_REGION.min(renderer.gl.longest_side)) {
        let mut canvas = Canvas::new(&renderer.gl, region)?;
        draw(renderer, &mut canvas, region)?;
        picture.paste(&canvas.target.read(Rect::of(region.size)), region);
        picture.censuses.extend(canvas.censuses());
    }
    (renderer.on_progress)(1.0);
    renderer.gl.check().map(|()| picture)
}
