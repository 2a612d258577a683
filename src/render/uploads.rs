//! Meshes and images on the GPU. Each is sent once, and a mesh's attribute only when a program reads it.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use ahash::AHashMap;
use anyhow::Result;
use glam::{DMat4, DVec3, Vec2, Vec3};

use crate::gl::{Buffer, Encoding, Gl, Input, Texture};
use crate::mesh::{Image, Mesh, Texels};
use crate::scene::decode_srgb;
use crate::shader::interface::attributes::Attribute;

/// Farther from the origin than this many radii, file coordinates would lose detail in single precision.
const FAR_AWAY: f64 = 100.0;

pub struct Geometry {
    gl: Gl,
    pub mesh: Arc<Mesh>,
    /// Whether the positions are the file's own, not the fitted ones.
    is_unfitted: bool,
    decodes_colors: bool,
    pub indices: Buffer,
    attributes: [OnceCell<Buffer>; 6],
}

type TextureKey = (*const Image, Encoding, bool);

pub struct Uploads {
    gl: Gl,
    /// Each with whether it has been used since the last trim.
    geometries: Vec<(Rc<Geometry>, bool)>,
    /// The image is held so that its address stays its own.
    textures: AHashMap<TextureKey, (Arc<Image>, Rc<Texture>, bool)>,
    /// A square that covers clip space.
    pub cover: Arc<Mesh>,
    pub white: Arc<Image>,
    pub flat_normal: Arc<Image>,
    pub color_scale: Arc<Image>,
    pub meshes_uploaded: usize,
}

fn row(texels: Vec<f32>) -> Arc<Image> {
    Arc::new(Image { width: texels.len() as u32 / 4, height: 1, texels: Texels::Floats(texels) })
}

impl Uploads {
    pub fn new(gl: &Gl) -> Self {
        let mut cover = Mesh::default();
        cover.uvs = vec![Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        cover.positions = cover.uvs.iter().map(|uv| (uv * 2.0 - 1.0).extend(0.0)).collect();
        (cover.normals, cover.indices, cover.radius) = (vec![Vec3::Z; 4], vec![0, 1, 2, 0, 2, 3], 1.0);
        Self {
            gl: gl.clone(),
            geometries: Vec::new(),
            textures: AHashMap::new(),
            cover: Arc::new(cover),
            white: row(vec![1.0; 4]),
            flat_normal: row(vec![0.5, 0.5, 1.0, 1.0]),
            color_scale: row(flip_rs::MAGMA.iter().flat_map(|&[r, g, b]| [r, g, b, 1.0]).collect()),
            meshes_uploaded: 0,
        }
    }

    pub fn geometry(&mut self, mesh: &Arc<Mesh>, fit: bool, linear: bool) -> Result<Rc<Geometry>> {
        let is_unfitted = !fit && mesh.centre.length() < FAR_AWAY * mesh.radius;
        let decodes_colors = linear && !mesh.colors.is_empty();
        let is_this = |own: &Geometry| {
            Arc::ptr_eq(&own.mesh, mesh) && (own.is_unfitted, own.decodes_colors) == (is_unfitted, decodes_colors)
        };
        if let Some((geometry, is_used)) = self.geometries.iter_mut().find(|(own, _)| is_this(own)) {
            *is_used = true;
            return Ok(geometry.clone());
        }
        let indices = Buffer::new(&self.gl, &mesh.indices)?;
        let (gl, mesh) = (self.gl.clone(), mesh.clone());
        let geometry =
            Rc::new(Geometry { gl, mesh, is_unfitted, decodes_colors, indices, attributes: Default::default() });
        self.geometries.push((geometry.clone(), true));
        self.meshes_uploaded += 1;
        Ok(geometry)
    }

    pub fn texture(&mut self, image: &Arc<Image>, encoding: Encoding, clamp: bool) -> Result<Rc<Texture>> {
        let key = (Arc::as_ptr(image), encoding, clamp);
        if let Some((_, texture, is_used)) = self.textures.get_mut(&key) {
            *is_used = true;
            return Ok(texture.clone());
        }
        let texture = Rc::new(Texture::new(&self.gl, image, encoding, clamp)?);
        self.textures.insert(key, (image.clone(), texture.clone(), true));
        Ok(texture)
    }

    pub fn trim(&mut self) {
        self.geometries.retain_mut(|(_, is_used)| std::mem::take(is_used));
        self.textures.retain(|_, (.., is_used)| std::mem::take(is_used));
    }
}

impl Geometry {
    /// From the positions in the buffer to the mesh as the scene wants it, before scale and rotation.
    pub fn placement(&self, fit: bool) -> DMat4 {
        match fit || self.is_unfitted {
            true => DMat4::IDENTITY,
            false => DMat4::from_translation(self.mesh.centre) * DMat4::from_scale(DVec3::splat(self.mesh.radius)),
        }
    }

    /// What a program reads for this attribute. One that the mesh lacks is a constant.
    pub fn input(&self, attribute: Option<Attribute>) -> Result<Input<'_>> {
        let (gl, mesh) = (&self.gl, &self.mesh);
        let Some(attribute) = attribute else { return Ok(Input::Constant([0.0, 0.0, 0.0, 1.0])) };
        let cell = &self.attributes[attribute as usize];
        if let Some(buffer) = cell.get() {
            return Ok(Input::Buffer(buffer));
        }
        let mapped = |items: &[Vec3], map: &dyn Fn(DVec3) -> DVec3| {
            Buffer::new(gl, &items.iter().map(|item| map(item.as_dvec3()).as_vec3()).collect::<Vec<_>>())
        };
        let buffer = match attribute {
            Attribute::Uv if mesh.uvs.is_empty() => return self.input(None),
            Attribute::Color if mesh.colors.is_empty() => return Ok(Input::Constant([1.0; 4])),
            Attribute::Tangent if mesh.tangents.is_empty() => return Ok(Input::Constant([1.0, 0.0, 0.0, 1.0])),
            Attribute::Bitangent if mesh.tangents.is_empty() => return Ok(Input::Constant([0.0, 1.0, 0.0, 1.0])),
            Attribute::Position if self.is_unfitted => {
                mapped(&mesh.positions, &|position| mesh.centre + mesh.radius * position)
            }
            Attribute::Position => Buffer::new(gl, &mesh.positions),
            Attribute::Normal => Buffer::new(gl, &mesh.normals),
            Attribute::Uv => Buffer::new(gl, &mesh.uvs),
            Attribute::Color if self.decodes_colors => mapped(&mesh.colors, &|color| color.map(decode_srgb)),
            Attribute::Color => Buffer::new(gl, &mesh.colors),
            Attribute::Tangent => Buffer::new(gl, &mesh.tangents),
            Attribute::Bitangent => {
                let frames = mesh.normals.iter().zip(&mesh.tangents);
                Buffer::new(
                    gl,
                    &frames.map(|(normal, &[x, y, z, w])| normal.cross(Vec3::new(x, y, z)) * w).collect::<Vec<_>>(),
                )
            }
        }?;
        Ok(Input::Buffer(cell.get_or_init(|| buffer)))
    }
}
