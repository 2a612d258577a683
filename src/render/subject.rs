//! One view, ready to draw: its program, its mesh, its materials and its images.

mod supplies;

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use glam::{DVec3, Vec2, Vec3};

use super::Renderer;
use super::feed::Stage;
use super::programs::{Linked, Outcome};
use super::uploads::{Geometry, Uploads};
use crate::diagnostic::Diagnostic;
use crate::gl::{Encoding, Texture};
use crate::mesh::{Image, Map, Material};
use crate::scene::{Rate, Settings, View, keys};
use crate::shader::interface::parameters::Parameter;
use crate::shader::interface::{builtin::BuiltinUniform, samplers};
use crate::shader::{self, Effect, Purpose, Variant};
use crate::store::{Model, ShaderKey, Store};

/// Compared by identity.
pub(super) struct Shared<T>(pub Rc<T>);

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// A run of triangles with one material.
#[derive(Clone, PartialEq)]
pub(super) struct Part {
    pub indices: Range<u32>,
    pub color: DVec3,
    pub albedo: Sampled,
    pub normal: Sampled,
}

#[derive(Clone, PartialEq)]
pub(super) struct Sampled {
    pub texture: Shared<Texture>,
    pub transform: [f64; 4],
    pub strength: f64,
}

#[derive(Clone)]
pub struct Subject {
    pub linked: Rc<Linked>,
    /// Whether it fills the view, with no mesh.
    pub covers: bool,
    /// The values that the false colours span, if a watched value is shown.
    pub watch_range: Option<[f64; 2]>,
    pub(super) key: ShaderKey,
    pub(super) settings: Settings,
    pub(super) geometry: Rc<Geometry>,
    pub(super) parts: Rc<Vec<Part>>,
    /// An image has taken the place of the mesh's own colours.
    pub(super) ignores_colors: bool,
    /// By sampler. `None` is the material's own texture.
    pub(super) textures: Vec<(String, Option<Rc<Texture>>)>,
    images: Vec<(String, Arc<Image>)>,
    pub(super) color_scale: Option<Rc<Texture>>,
    pub(super) overlays: Vec<Rc<Linked>>,
}

/// What a view's files gave, before anything is on the GPU.
pub(super) struct Ingredients {
    pub model: Model,
    pub images: Vec<(String, Arc<Image>)>,
    pub key: ShaderKey,
}

impl Ingredients {
    fn image(&self, name: &str) -> Option<&Arc<Image>> {
        self.images.iter().find(|(own, _)| own == name).map(|(_, image)| image)
    }

    /// The image that takes the place of the mesh's colours.
    fn albedo(&self, shader: &Effect) -> Option<&Arc<Image>> {
        let is_a_sampler = |name: &str| {
            shader.declarations.iter().any(|own| samplers::input_image(&own.name).is_some_and(|own| own == name))
        };
        self.image("albedo")
            .filter(|_| shader.declaration("albedo").is_none())
            .or(self.image("u_tex0").filter(|_| !is_a_sampler("u_tex0")))
    }

    pub fn variant(&self, view: &View, shader: &Effect, transparent: bool) -> Variant {
        let (settings, is_model) = (&view.settings, shader.is_lighting_model());
        let lights = if is_model { settings.lights() } else { Vec::new() };
        let is_watched = shader.watch_index(settings.text(keys::WATCH)).is_some();
        Variant {
            purpose: if is_watched { Purpose::FalseColor } else { Purpose::Picture },
            rate: if is_model { view.per } else { Rate::Fragment },
            lights: lights.len().max(1),
            point_lights: lights.iter().any(|light| light.is_point),
            linear: settings.is_linear(),
            textured: is_model && (self.albedo(shader).is_some() || self.model.has_texture()),
            normal_mapped: is_model && view.per == Rate::Fragment && self.model.has_normal_map(),
            transparent,
            painted: [keys::PAINT_NAN, keys::PAINT_CLIPPED, keys::PAINT_NEGATIVE].iter().any(|key| settings.flag(key)),
        }
    }
}

impl Linked {
    pub(super) fn needs_tangents(&self) -> bool {
        self.shader.reads_tangents || self.variant.normal_mapped || self.reads(BuiltinUniform::NormalMap)
    }
}

impl Subject {
    pub(super) fn new(
        uploads: &mut Uploads,
        view: &View,
        linked: Rc<Linked>,
        ingredients: &Ingredients,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        let (settings, shader, model) = (&view.settings, &linked.shader, &ingredients.model);
        let covers = match shader.passes[0].geometry {
            shader::Geometry::Mesh => false,
            shader::Geometry::MeshIfNamed => !settings.is_set(keys::MESH_SOURCE),
            shader::Geometry::Fullscreen => true,
        };
        let mesh = match &model.with_tangents {
            _ if covers => uploads.cover.clone(),
            Some(mesh) if linked.needs_tangents() => mesh.clone(),
            _ => model.mesh.clone(),
        };
        let colors = if settings.is_linear() { Encoding::Linear } else { Encoding::Gamma };
        let albedo = ingredients.albedo(shader);
        if albedo.is_some() && mesh.uvs.is_empty() {
            let name = settings.mesh().source;
            warnings
                .push(Diagnostic::warning(format!("{} has no UVs, so the image shows as one colour", name.display())));
        }

        let (uses_albedo, uses_normals) =
            (!shader.is_lighting_model() || linked.variant.textured, linked.reads(BuiltinUniform::NormalMap));
        let mut part = |indices: Range<u32>, material: Option<&Material>| -> Result<Part> {
            let given = albedo.map(|image| Map {
                image: image.clone(),
                scale: Vec2::ONE,
                offset: Vec2::ZERO,
                clamp: false,
                strength: 1.0,
            });
            let color = material.filter(|_| albedo.is_none()).map_or(Vec3::ONE, |material| material.diffuse);
            let albedo_map =
                given.as_ref().or(material.and_then(|material| material.albedo_map.as_ref())).filter(|_| uses_albedo);
            let normal_map = material.and_then(|material| material.normal_map.as_ref()).filter(|_| uses_normals);
            let (white, flat) = (uploads.white.clone(), uploads.flat_normal.clone());
            Ok(Part {
                indices,
                color: settings.decode(color.as_dvec3()),
                albedo: sampled(uploads, albedo_map, colors, &white)?,
                normal: sampled(uploads, normal_map, Encoding::Raw, &flat)?,
            })
        };
        let parts = match covers {
            true => vec![part(0..6, None)?],
            false => (mesh.parts.iter().zip(&model.materials.parts))
                .map(|(own, material)| part(own.indices.clone(), Some(material)))
                .collect::<Result<_>>()?,
        };
        warnings.extend(linked.parameters().filter_map(|parameter| supplies::lack(shader, parameter)));
        let is_false_color = linked.variant.purpose == Purpose::FalseColor;
        Ok(Self {
            covers,
            watch_range: None,
            key: ingredients.key.clone(),
            settings: settings.clone(),
            geometry: uploads.geometry(&mesh, covers || settings.flag(keys::MESH_FIT), settings.is_linear())?,
            parts: Rc::new(parts),
            ignores_colors: albedo.is_some() && (shader.is_lighting_model() || linked.reads(BuiltinUniform::AlbedoMap)),
            textures: supplies::textures(uploads, &linked, ingredients, covers, warnings)?,
            images: ingredients.images.clone(),
            color_scale: is_false_color
                .then(|| uploads.texture(&uploads.color_scale.clone(), Encoding::Raw, true))
                .transpose()?,
            overlays: Vec::new(),
            linked,
        })
    }

    /// The value of a parameter in this view, as the user would give it.
    pub fn value(&self, parameter: &Parameter) -> Vec<f64> {
        let set = self.settings.get(&format!("{}{}", keys::PARAMS, parameter.name));
        set.and_then(|value| parameter.accept(value)).unwrap_or_else(|| parameter.default.clone())
    }

    /// The same value as the shader gets it: in linear colour space, a colour is decoded.
    pub fn shaded_value(&self, parameter: &Parameter) -> Vec<f64> {
        let mut numbers = self.value(parameter);
        if let Some(color) = numbers.first_chunk_mut().filter(|_| parameter.is_color) {
            *color = self.settings.decode(DVec3::from_array(*color)).to_array();
        }
        numbers
    }

    /// What the host feeds to the first material's triangles. `index` picks a light.
    pub fn fed_value(&self, feed: BuiltinUniform, index: usize) -> Option<Vec<f64>> {
        let part = self.parts.first()?;
        match feed {
            BuiltinUniform::MaterialColor => Some(part.color.to_array().into()),
            BuiltinUniform::AlbedoTransform => Some(part.albedo.transform.into()),
            BuiltinUniform::NormalTransform => Some(part.normal.transform.into()),
            BuiltinUniform::NormalStrength => Some(vec![part.normal.strength]),
            _ => Stage::new(self, self.settings.size().as_dvec2()).value(feed, index),
        }
    }

    /// The size of the image given for a sampler that the program does not read.
    pub(super) fn image_size(&self, sampler: &str) -> [u32; 2] {
        let image = self
            .images
            .iter()
            .find(|(name, _)| name == sampler || samplers::input_image(sampler).as_ref() == Some(name));
        image.map_or([1, 1], |(_, image)| [image.width, image.height])
    }

    pub fn triangles(&self) -> usize {
        self.geometry.mesh.triangles()
    }

    /// The same shader and values on a square that fills the view, in the first material.
    pub(super) fn covering(&self, uploads: &mut Uploads) -> Result<Self> {
        let parts = self.parts.iter().take(1).map(|part| Part { indices: 0..6, ..part.clone() }).collect();
        let geometry = uploads.geometry(&uploads.cover.clone(), true, false)?;
        Ok(Self { covers: true, geometry, parts: Rc::new(parts), ..self.clone() })
    }
}

fn sampled(uploads: &mut Uploads, map: Option<&Map>, encoding: Encoding, neutral: &Arc<Image>) -> Result<Sampled> {
    Ok(match map {
        Some(map) => Sampled {
            texture: Shared(uploads.texture(&map.image, encoding, map.clamp)?),
            transform: [map.scale.x, map.scale.y, map.offset.x, map.offset.y].map(f64::from),
            strength: map.strength.into(),
        },
        None => Sampled {
            texture: Shared(uploads.texture(neutral, Encoding::Raw, false)?),
            transform: [1.0, 1.0, 0.0, 0.0],
            strength: 0.0,
        },
    })
}

impl Renderer {
    /// The subject's shader, built for another purpose.
    pub(super) fn program_for(&mut self, store: &mut Store, subject: &Subject, purpose: Purpose) -> Outcome {
        let Linked { shader, variant, .. } = &*subject.linked;
        self.programs.build(&mut store.shaders, &subject.key, shader, Variant { purpose, painted: false, ..*variant })
    }
}
