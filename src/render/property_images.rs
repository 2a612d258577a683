//! What a sampler reads whose dialect states its default, as Unity's properties do.

use std::sync::{Arc, LazyLock};

use super::resources::Textures;
use crate::gl::Encoding;
use crate::mesh::{Image, Texels};
use crate::resolve::ResolvedView;
use crate::shader::interface::parameters::{DefaultImage, StandIn};

/// A tile of hatching has this many strokes along a side, and this many texels from one to the next.
const STROKES: u32 = 16;
const STROKE_PERIOD: u32 = 16;

static RAMP: LazyLock<Arc<Image>> = LazyLock::new(|| grey(256, 1, |x, _| (x as f32 + 0.5) / 256.0));

static HATCHING: LazyLock<Vec<Arc<Image>>> = LazyLock::new(|| (0..=StandIn::DENSEST_HATCHING).map(hatching).collect());

fn grey(width: u32, height: u32, level: impl Fn(u32, u32) -> f32) -> Arc<Image> {
    let levels = (0..width * height).map(|at| level(at % width, at / width));
    Arc::new(Image { width, height, texels: Texels::Floats(levels.flat_map(|own| [own, own, own, 1.0]).collect()) })
}

/// Each density holds the strokes of the one before, so that a blend of two does not flicker.
fn hatching(density: u8) -> Arc<Image> {
    let (density, side) = (u32::from(density), STROKES * STROKE_PERIOD);
    let (along, across) = (2 + 2 * density, 3 * density.saturating_sub(2));
    grey(side, side, |x, y| f32::from(y % STROKE_PERIOD >= along && x % STROKE_PERIOD >= across))
}

/// The image of a sampler that has neither the user's nor the mesh's.
pub fn default_image(textures: &mut Textures, default: DefaultImage) -> Arc<Image> {
    match default.stand_in {
        Some(StandIn::Ramp) => RAMP.clone(),
        Some(StandIn::Hatching(density)) => HATCHING[usize::from(density)].clone(),
        _ => textures.of_one_color(default.texel),
    }
}

pub fn encoding(view: &ResolvedView, default: DefaultImage) -> Encoding {
    match (default.is_data, view.display.is_linear) {
        (true, _) => Encoding::Raw,
        (false, true) => Encoding::Linear,
        (false, false) => Encoding::Gamma,
    }
}

/// A message and its help, if the sampler shows what its author may not have meant.
pub fn notice(view: &ResolvedView, name: &str, stand_in: StandIn, given: Option<&Image>) -> Option<(String, String)> {
    let give = format!("give it an image with --texture {name}=FILE");
    let surround =
        || format!("set one with --env studio or --env FILE, or give it a panorama with --texture {name}=FILE");
    Some(match (stand_in, given) {
        (_, Some(image)) if stand_in.is_cube() && image.width.abs_diff(2 * image.height) > 1 => (
            format!(
                "the cube map `{name}` is given {}x{} pixels, and reads them as a panorama",
                image.width, image.height
            ),
            "a panorama is twice as wide as it is high".into(),
        ),
        (_, Some(_)) => return None,
        (StandIn::Ramp, _) => (format!("the ramp `{name}` has no image, so it runs from black to white"), give),
        (StandIn::Hatching(_), _) => (format!("the hatching `{name}` has no image, so it has plain strokes"), give),
        _ if view.environment.is_some() => return None,
        (StandIn::Sky, _) => {
            (format!("there is no environment, so the cube map `{name}` shows a plain sky"), surround())
        }
        (StandIn::Probe, _) => {
            (format!("there is no environment, so `{name}` has only the ambient colour"), surround())
        }
    })
}
