//! Looks over a finished picture for faults that no compiler reports: NaN, infinity, and nothing but black.

use anyhow::Result;
use glam::IVec2;
use image::GenericImageView;

use super::Renderer;
use super::drawing::Drawing;
use super::figure::Figure;
use super::picture::Picture;
use super::subject::Subject;
use crate::diagnostic::Diagnostic;
use crate::gl::Format;
use crate::scene::layout::Rect;
use crate::shader::Variant;
use crate::store::Store;

#[derive(Default)]
pub struct Findings {
    /// Pixels that are NaN or infinite.
    pub faults: usize,
    pub warnings: Vec<Diagnostic>,
}

impl Renderer {
    /// The picture says cheaply whether anything may be amiss. Only then is a view drawn again, to be counted.
    pub fn inspect(&mut self, store: &mut Store, figure: &Figure, picture: &Picture) -> Result<Findings> {
        let mut findings = Findings::default();
        let mut faulty: Vec<(&str, usize)> = Vec::new();
        for tile in &figure.layout.tiles {
            let subject = figure.views[tile.view].subject.as_ref();
            let Some(subject) = subject.filter(|subject| subject.is_brisk(figure.layout.size)) else { continue };
            let shader = &subject.linked.shader;
            let may_be_black =
                !shader.is_lighting_model() && is_dark(picture, tile.clip, subject.settings.background());
            if picture.faults == 0 && !figure.transparent && !may_be_black {
                continue;
            }
            let (faults, is_lit) = self.count(store, subject, tile.frame.size)?;
            let name = shader.file.text.name.as_str();
            findings.faults += faults;
            match faulty.iter_mut().find(|(own, _)| *own == name) {
                Some((_, count)) => *count += faults,
                None if faults > 0 => faulty.push((name, faults)),
                None if may_be_black && !is_lit => {
                    let warning = Diagnostic::warning(format!("{name} draws nothing, or only black"));
                    findings
                        .warnings
                        .push(warning.help("does it need a point light, an image, or values for its parameters?"));
                }
                None => {}
            }
        }
        findings.warnings.dedup();
        findings.warnings.extend(faulty.into_iter().map(|(name, count)| {
            let warning = Diagnostic::warning(format!("{name} gives NaN or infinite values"));
            warning.help(format!("it does so at {count} pixels; `overlay.nan` paints them"))
        }));
        Ok(findings)
    }

    /// How many of the view's pixels are faulty, and whether any is not black.
    fn count(&mut self, store: &mut Store, subject: &Subject, size: IVec2) -> Result<(usize, bool)> {
        let variant = Variant { transparent: false, ..subject.linked.variant };
        let Ok(linked) = self.programs.build(&mut store.shaders, &subject.key, &subject.linked.shader, variant) else {
            return Ok((0, true));
        };
        let (drawing, mut faults, mut is_lit) = (Drawing::with(subject, &linked, size, &[]), 0, false);
        for piece in Rect::of(size).split(2048) {
            let (target, used) = self.scratch.begin(Format::Scene(1), piece.size, [0.0, 0.0, 0.0, 1.0])?;
            drawing.draw(piece, piece.size)?;
            for &[r, g, b, a] in target.read(used).as_chunks::<4>().0 {
                faults += usize::from(a == 0);
                is_lit |= r | g | b > 0;
            }
        }
        Ok((faults, is_lit))
    }
}

/// Whether no pixel in a sparse grid is brighter than the background. Labels may lie along the edges.
fn is_dark(picture: &Picture, rect: Rect, background: [f32; 4]) -> bool {
    let points = (2..30).flat_map(|y| (2..30).map(move |x| (rect.min + rect.size * IVec2::new(x, y) / 32).as_uvec2()));
    let pixels = points.filter(|at| picture.image.in_bounds(at.x, at.y)).map(|at| picture.image.get_pixel(at.x, at.y));
    pixels.into_iter().all(|pixel| (0..3).all(|channel| f32::from(pixel[channel]) <= background[channel] * 255.0 + 1.0))
}
