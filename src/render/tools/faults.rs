//! Looks over a finished picture for faults that no compiler reports: NaN, infinity, cut loops, and only black.

use anyhow::{Result, ensure};
use glam::IVec2;
use image::GenericImageView;

use super::frame_budget::has_full_resolution;
use super::lit_faults::implausible;
use super::one_draw::OneDraw;
use super::readback::cut_off_error;
use crate::diagnostic::{Diagnostic, Failure};
use crate::gl::Format;
use crate::render::census::Census;
use crate::render::composition::Composition;
use crate::render::execute::RenderTile;
use crate::render::picture::Picture;
use crate::render::planner::plain_plan;
use crate::render::prepared::PreparedView;
use crate::render::renderer::Renderer;
use crate::scene::layout::Rect;
use crate::shader::interface::parameters::Parameter;

/// The side of the parts that are read back at a time.
const LONGEST_READ: i32 = 1024;

#[derive(Default)]
pub struct Findings {
    /// Pixels that are NaN or infinite.
    pub faults: usize,
    pub messages: Vec<Diagnostic>,
}

impl Findings {
    /// Fails if the picture is not the shader's own, so that it must not be written.
    pub fn sound(self) -> Result<Self> {
        ensure!(!self.messages.iter().any(Diagnostic::is_error), Failure(self.messages));
        Ok(self)
    }
}

/// The picture says cheaply whether anything may be amiss. Only then is a view drawn again, to be counted.
pub fn inspect(renderer: &mut Renderer, composition: &Composition, picture: &Picture) -> Result<Findings> {
    let mut findings = Findings::default();
    let mut faulty: Vec<(&str, usize)> = Vec::new();
    let size = composition.layout.size;
    for (tile, prepared) in composition.tiles().filter(|(_, prepared)| has_full_resolution(prepared, size)) {
        findings.messages.extend(implausible(picture, tile.clip, prepared));
        let may_be_black =
            !prepared.effect().is_lighting_model() && is_dark(picture, tile.clip, prepared.view.display.background);
        if picture.faults == 0 && !composition.output.is_transparent && !may_be_black {
            continue;
        }
        let counted = picture.censuses.iter().filter(|(view, _)| *view == tile.view).map(|(_, census)| *census);
        let Census { faults, is_cut_off, brightest } = match counted.reduce(Census::merged) {
            Some(counted) if prepared.effect().is_lighting_model() => counted,
            floor => {
                let is_cut_off = floor.is_some_and(|floor| floor.is_cut_off);
                census(renderer, prepared, tile.frame.size)?.merged(Census { is_cut_off, ..Census::default() })
            }
        };
        let is_lit = f64::from(brightest) * prepared.view.display.exposure >= 0.5 / 255.0;
        let name = prepared.effect().file.text.name.as_str();
        findings.faults += faults;
        match faulty.iter_mut().find(|(own, _)| *own == name) {
            _ if is_cut_off => findings.messages.push(cut_off_error(prepared)),
            Some((_, count)) => *count += faults,
            None if faults > 0 => faulty.push((name, faults)),
            None if may_be_black && !is_lit => {
                let warning = Diagnostic::warning(format!("{name} draws nothing, or only black"));
                findings.messages.push(warning.help(why_black(prepared)));
            }
            None => {}
        }
    }
    findings.messages.dedup();
    findings.messages.extend(faulty.into_iter().map(|(name, count)| {
        let warning = Diagnostic::warning(format!("{name} gives NaN or infinite values"));
        warning.help(format!("it does so at {count} pixels; `overlay.nan` paints them"))
    }));
    Ok(findings)
}

fn why_black(prepared: &PreparedView) -> String {
    let is_black = |own: &&Parameter| own.is_color && prepared.value(own).starts_with(&[0.0; 3]);
    match prepared.parameters().find(is_black) {
        Some(Parameter { name, .. }) => format!("`{name}` is black: try --set {name}=1,1,1"),
        None => "does it need a point light, an image, or values for its parameters?".into(),
    }
}

fn census(renderer: &mut Renderer, prepared: &PreparedView, size: IVec2) -> Result<Census> {
    let (draw, mut census) = (OneDraw::new(prepared, size), Census::default());
    for area in plain_plan(prepared, size).shaded_part().into_iter().flat_map(|part| part.split(LONGEST_READ)) {
        let target = draw.target(renderer, Format::FLOATS, area.size)?;
        let shaded = draw.run(renderer, &RenderTile::new(size, area, area.size), target)?;
        census.add(&shaded.read_floats(shaded.corner(area.size), 0));
    }
    Ok(census)
}

/// Whether no pixel in a sparse grid is brighter than the background. Labels may lie along the edges.
fn is_dark(picture: &Picture, rect: Rect, background: [f32; 4]) -> bool {
    let points = (2..30).flat_map(|y| (2..30).map(move |x| (rect.min + rect.size * IVec2::new(x, y) / 32).as_uvec2()));
    let pixels = points.filter(|at| picture.image.in_bounds(at.x, at.y)).map(|at| picture.image.get_pixel(at.x, at.y));
    pixels.into_iter().all(|pixel| (0..3).all(|channel| f32::from(pixel[channel]) <= background[channel] * 255.0 + 1.0))
}
