//! Images on the GPU. Each is sent once for each way of reading it.

use std::convert::Infallible;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use glam::DVec2;

use super::cache::{Cache, Shared};
use crate::gl::{Encoding, Gl, Texture};
use crate::mesh::{Image, Map, Reading, Texels};
use crate::shader::interface::samplers::Sampling;

type Key = (Shared<Arc<Image>>, Encoding, Sampling);
type MapKey = (Shared<Arc<Image>>, Reading);

pub struct Textures {
    gl: Gl,
    uploaded: Cache<Key, Shared<Rc<Texture>>>,
    /// Images as maps read them, with the least and the most of a grey one's texels.
    converted: Cache<MapKey, (Arc<Image>, DVec2)>,
    pub white: Arc<Image>,
    pub flat_normal: Arc<Image>,
    pub color_scale: Arc<Image>,
    plain: Cache<[u32; 4], Arc<Image>>,
}

fn row(texels: Vec<f32>) -> Arc<Image> {
    Arc::new(Image { width: texels.len() as u32 / 4, height: 1, texels: Texels::Floats(texels) })
}

impl Textures {
    pub fn new(gl: &Gl) -> Self {
        Self {
            gl: gl.clone(),
            uploaded: Cache::default(),
            converted: Cache::default(),
            plain: Cache::default(),
            white: row(vec![1.0; 4]),
            flat_normal: row(vec![0.5, 0.5, 1.0, 1.0]),
            color_scale: row(flip_rs::MAGMA.iter().flat_map(|&[r, g, b]| [r, g, b, 1.0]).collect()),
        }
    }

    pub fn get(&mut self, image: Arc<Image>, encoding: Encoding, sampling: Sampling) -> Result<Shared<Rc<Texture>>> {
        let make = || Texture::new(&self.gl, &image, encoding, sampling).map(|texture| Shared(Rc::new(texture)));
        self.uploaded.get_or_make((Shared(image.clone()), encoding, sampling), make).cloned()
    }

    /// What a texture was made from.
    pub fn source(&self, texture: &Shared<Rc<Texture>>) -> Option<(&Image, Encoding, Sampling)> {
        self.uploaded.key_of(texture).map(|(image, encoding, sampling)| (&**image, *encoding, *sampling))
    }

    /// The texels that a map gives, and their range if they are grey.
    pub fn read(&mut self, map: &Map) -> (Arc<Image>, DVec2) {
        let convert = || {
            let image = map.image.read_as(map.reading).map_or(map.image.clone(), Arc::new);
            let Texels::Grey(texels) = &image.texels else { return Ok((image, DVec2::Y)) };
            let ends = texels.iter().fold([u8::MAX, 0], |[least, most], &x| [least.min(x), most.max(x)]);
            Ok::<_, Infallible>((image, DVec2::from_array(ends.map(f64::from)) / 255.0))
        };
        let Ok(converted) = self.converted.get_or_make((Shared(map.image.clone()), map.reading), convert);
        converted.clone()
    }

    /// An image of plain numbers, read in the default way.
    pub fn raw(&mut self, image: Arc<Image>) -> Result<Shared<Rc<Texture>>> {
        self.get(image, Encoding::Raw, Sampling::default())
    }

    /// An image of one texel. It is the same image each time, so that it is uploaded once.
    pub fn of_one_color(&mut self, texel: [f32; 4]) -> Arc<Image> {
        let Ok(image) = self.plain.get_or_make(texel.map(f32::to_bits), || Ok::<_, Infallible>(row(texel.into())));
        image.clone()
    }

    pub fn trim(&mut self) {
        self.uploaded.trim();
        self.converted.trim();
        self.plain.trim();
    }
}
