//! Small copies of images, kept for as long as the images are.

use std::sync::{Arc, Weak};

use ahash::AHashMap;
use egui::{Color32, ColorImage, Pos2, Rect, TextureHandle, TextureOptions, Ui, pos2};

use crate::mesh::{Image, Reading};

/// In texels.
const SIDE: u32 = 96;

/// By an image's address, which its weak pointer keeps from being used again.
#[derive(Clone, Default)]
struct Thumbnails(AHashMap<(usize, Reading), (Weak<Image>, TextureHandle)>);

fn make(ui: &Ui, image: &Image, reading: Reading) -> TextureHandle {
    let small = image.thumbnail(SIDE);
    let small = small.read_as(reading).unwrap_or(small);
    let pixel = |at: u32| {
        let [red, green, blue, _] =
            small.texel(at % SIDE, SIDE - 1 - at / SIDE).to_array().map(|x| (255.0 * x).round() as u8);
        Color32::from_rgb(red, green, blue)
    };
    let pixels = ColorImage::new([SIDE as usize; 2], (0..SIDE.pow(2)).map(pixel).collect());
    ui.ctx().load_texture("thumbnail", pixels, TextureOptions::LINEAR)
}

pub fn paint(ui: &Ui, place: Rect, image: &Arc<Image>, reading: Reading, tint: Color32) {
    let id = egui::Id::unique("thumbnails");
    let mut all: Thumbnails = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    all.0.retain(|_, (image, _)| image.strong_count() > 0);
    let entry = all.0.entry((Arc::as_ptr(image).addr(), reading));
    let (_, texture) = entry.or_insert_with(|| (Arc::downgrade(image), make(ui, image, reading)));
    ui.painter().image(texture.id(), place, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), tint);
    ui.data_mut(|data| data.insert_temp(id, all));
}
