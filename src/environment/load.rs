//! Reads or generates a panorama, checks it, and works out all that is drawn from it.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, ensure};
use glam::{DMat3, DVec3, Vec3};
use image::DynamicImage;
use rayon::prelude::*;

use super::built_in::{self, BUILT_IN};
use super::harmonics;
use super::importance::{DirectionTable, Distribution};
use super::irradiance::{self, Patch};
use super::packed::PackedPanorama;
use super::panorama::{Panorama, resample};
use super::suns::{self, Sun};
use crate::diagnostic::{Diagnostic, nearest};
use crate::files;
use crate::mesh::Image;
use crate::scene::{decode_srgb, is_name};

const LONGEST_SIDE: u32 = 16_384;

/// Four floats for each texel of the largest panorama.
const MOST_BYTES: u64 = 2 << 30;

/// The background has a texel for each pixel of a picture 800 high, under the default camera.
const BACKDROP_HEIGHT: usize = 4096;

/// The sky that lights has texels of 0.18°, and at most 0.7°, below which they would show in a mirror.
const SKY_HEIGHTS: [usize; 2] = [256, 1024];

/// Lossy compression leaves small negative values beside bright ones. Those are not worth a warning.
const NEGLIGIBLE: f32 = -0.01;

pub struct Environment {
    /// The whole panorama, with its mipmaps.
    pub backdrop: PackedPanorama,
    pub suns: Vec<Sun>,
    /// The panorama without its suns.
    pub sky: PackedPanorama,
    /// That sky from all round, and from above a floor.
    pub open: Sky,
    pub above_floor: Sky,
    /// Directions in proportion to the light that they bring to the floor.
    pub floor_directions: DirectionTable,
    /// What a white floor reflects of the sky.
    pub floor_radiance: Vec3,
    pub warnings: Vec<Diagnostic>,
    patches: Vec<Patch>,
}

/// The part of the sky that can reach the mesh.
pub struct Sky {
    pub directions: DirectionTable,
    /// What a white matte surface reflects of it, by its normal.
    pub irradiance: Arc<Image>,
}

/// Tools that round an odd width are a texel off.
fn has_panorama_shape((width, height): (u32, u32)) -> bool {
    width.abs_diff(2 * height) <= 1 && width > height
}

/// Whether the file holds light, not colours, and is 2:1. Only its header is read.
pub fn is_hdr_panorama(path: &Path) -> bool {
    ["hdr", "exr"].contains(&files::extension(path).as_str())
        && image::image_dimensions(path).is_ok_and(has_panorama_shape)
}

impl Environment {
    /// `source` is a name in [`BUILT_IN`], or an image file.
    pub fn load(source: &Path) -> Result<Self, Diagnostic> {
        let name = source.to_string_lossy();
        if !is_name(source) {
            let (panorama, warnings) = read(source)
                .map_err(|cause| Diagnostic::error(format!("cannot use {name} as the environment: {cause}")))?;
            return Ok(Self::new(panorama, warnings));
        }
        let panorama = built_in::generate(&name).ok_or_else(|| {
            let error = Diagnostic::error(format!("there is no environment named `{name}`"));
            error.help(match nearest(&name, BUILT_IN.map(|(name, _)| name)) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "name a panorama's file, or studio, sky or furnace".into(),
            })
        })?;
        Ok(Self::new(panorama, Vec::new()))
    }

    fn new(whole: Panorama, warnings: Vec<Diagnostic>) -> Self {
        // Only a power of two halves exactly, as mipmaps must.
        let enlarged = (!whole.height.is_power_of_two()).then(|| whole.resized(whole.height.next_power_of_two()));
        let backdrop =
            PackedPanorama::new(enlarged.as_ref().unwrap_or(&whole), PackedPanorama::fitting_scale(&whole), 1);
        // An even height puts the horizon between two rows.
        let height = whole.height.next_multiple_of(2).clamp(SKY_HEIGHTS[0], SKY_HEIGHTS[1]);
        let mut sky = if height == whole.height { whole } else { whole.resized(height) };
        let suns = suns::extract(&mut sky);

        let (scale, distribution, patches) =
            (PackedPanorama::fitting_scale(&sky), Distribution::new(&sky), irradiance::patches(&sky));
        let part = |patches: &[_], weight: fn(f32) -> f32| Sky {
            directions: distribution.table(scale, weight),
            irradiance: Arc::new(irradiance::map(patches)),
        };
        Self {
            backdrop,
            suns,
            sky: PackedPanorama::new(&sky, scale, sky.height),
            open: part(&patches, |_| 1.0),
            above_floor: part(&patches[..patches.len() / 2], |y| f32::from(y > 0.0)),
            floor_directions: distribution.table(scale, |y| y.max(0.0)),
            floor_radiance: irradiance::reflected(&patches, Vec3::Y),
            warnings,
            patches,
        }
    }

    /// The studio, for a shader that reflects its surroundings in a scene that has none.
    pub fn stand_in() -> Arc<Self> {
        static STUDIO: LazyLock<Arc<Environment>> =
            LazyLock::new(|| Arc::new(Environment::load(Path::new("studio")).expect("the studio is built in")));
        STUDIO.clone()
    }

    /// What a white matte surface reflects, as spherical harmonics of its normal.
    pub fn harmonics(&self, to_world: DMat3) -> [DVec3; 9] {
        let patches = self.patches.iter().map(|own| (own.direction, own.power));
        harmonics::project(patches.chain(self.suns.iter().map(|own| (own.direction, own.power))), to_world)
    }
}

/// The panorama at no more than the backdrop's size, and what was wrong with its texels.
fn read(path: &Path) -> Result<(Panorama, Vec<Diagnostic>)> {
    let image = files::decode_image(path, LONGEST_SIDE, MOST_BYTES)?;
    let (width, height) = (image.width(), image.height());
    ensure!(
        has_panorama_shape((width, height)),
        "it is {width}×{height}, and a panorama is 2:1, twice as wide as high"
    );
    let (size, mut warnings) = ([width as usize, height as usize], Vec::new());
    let height = size[1].min(BACKDROP_HEIGHT);
    let mut of_floats = |texels: &mut [f32], channels: usize| {
        warnings
            .extend(mend(texels, channels).map(|what| Diagnostic::warning(format!("{} has {what}", path.display()))));
        resample(size, height, |x, y| Vec3::from_slice(&texels[(y * size[0] + x) * channels..]))
    };
    let panorama = match image {
        DynamicImage::ImageRgb32F(mut image) => of_floats(&mut image, 3),
        DynamicImage::ImageRgba32F(mut image) => of_floats(&mut image, 4),
        encoded => {
            let decoded: Vec<_> = (0..=u16::MAX).map(|x| decode_srgb(f64::from(x) / 65535.0) as f32).collect();
            let image = encoded.into_rgb16();
            let texel =
                |x, y| image.get_pixel(x as u32, y as u32).0.map(|channel| decoded[usize::from(channel)]).into();
            resample(size, height, texel)
        }
    };
    ensure!(panorama.texels.iter().any(|texel| texel.max_element() > 0.0), "it gives no light: no texel is above 0");
    Ok((panorama, warnings))
}

/// Makes every colour finite and not negative, and says what had to be changed.
fn mend(texels: &mut [f32], channels: usize) -> impl Iterator<Item = String> + use<> {
    /// The largest half-precision float. An infinite texel is a sun that overflowed that format.
    const BRIGHTEST: f32 = 65_504.0;
    const FAULTS: [&str; 3] = [
        "NaN texels, which count as black",
        "negative texels, which count as black",
        "infinite texels, which count as 65,504",
    ];
    let counts = [(); 3].map(|()| AtomicUsize::new(0));
    texels.par_chunks_mut(channels).with_min_len(1 << 14).map(|texel| &mut texel[..3]).for_each(|color| {
        if color.iter().all(|x| (0.0..1e30).contains(x)) {
            return;
        }
        let tests: [fn(&f32) -> bool; 3] = [|x| x.is_nan(), |x| *x < NEGLIGIBLE, |x| *x >= 1e30];
        for (count, _) in counts.iter().zip(tests).filter(|(_, test)| color.iter().any(test)) {
            count.fetch_add(1, Ordering::Relaxed);
        }
        color.iter_mut().for_each(|x| *x = if *x >= 1e30 { BRIGHTEST } else { x.max(0.0) });
    });
    let counts = counts.map(AtomicUsize::into_inner).into_iter().zip(FAULTS);
    counts.filter(|(count, _)| *count > 0).map(|(count, fault)| format!("{count} {fault}"))
}
