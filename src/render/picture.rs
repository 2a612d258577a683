//! A figure's pixels in memory, at any size.

use glam::IVec2;
use image::{DynamicImage, RgbImage, RgbaImage};

use super::census::Census;
use crate::scene::layout::Rect;

pub struct Picture {
    /// RGB, or RGBA with straight alpha.
    pub image: DynamicImage,
    /// Pixels where a shader gave NaN or infinity, or had its loops cut off. Only an opaque picture can tell.
    pub faults: usize,
    /// What was counted while traced light was drawn, by view. A view has one for each region that it lies in.
    pub(super) censuses: Vec<(usize, Census)>,
}

impl Picture {
    pub(super) fn new(size: IVec2, transparent: bool) -> Self {
        let [width, height] = size.as_uvec2().into();
        Self {
            image: if transparent { RgbaImage::new(width, height).into() } else { RgbImage::new(width, height).into() },
            faults: 0,
            censuses: Vec::new(),
        }
    }

    /// `rows` are a canvas's: RGBA, bottom row first.
    pub(super) fn paste(&mut self, rows: &[u8], at: Rect) {
        let stride = self.image.width() as usize;
        for (row, y) in rows.as_chunks::<4>().0.chunks(at.size.x as usize).zip((at.min.y..at.max().y).rev()) {
            let start = y as usize * stride + at.min.x as usize;
            match &mut self.image {
                DynamicImage::ImageRgba8(image) => {
                    for (to, &[r, g, b, a]) in image.as_chunks_mut::<4>().0[start..].iter_mut().zip(row) {
                        let straight =
                            |x: u8| ((u32::from(x) * 255 + u32::from(a) / 2) / u32::from(a).max(1)).min(255) as u8;
                        *to =
                            if a == 255 || a == 0 { [r, g, b, a] } else { [straight(r), straight(g), straight(b), a] };
                    }
                }
                DynamicImage::ImageRgb8(image) => {
                    for (to, &[r, g, b, _]) in image.as_chunks_mut::<3>().0[start..].iter_mut().zip(row) {
                        *to = [r, g, b];
                    }
                    self.faults += row.iter().filter(|pixel| pixel[3] < 255).count();
                }
                _ => unreachable!("a picture is RGB or RGBA"),
            }
        }
    }
}
