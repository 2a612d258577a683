//! Every value that goes into drawing one view. Two equal drawings give equal pixels.

use std::rc::Rc;

use anyhow::Result;
use glam::{DVec2, IVec2};

use super::feed::Stage;
use super::programs::{Compiled, Linked, Wants};
use super::subject::{Part, Shared, Subject};
use super::uploads::Geometry;
use crate::gl::{Input, Primitive, Texture};
use crate::scene::keys;
use crate::scene::layout::Rect;
use crate::shader::Purpose;
use crate::shader::interface::parameters::Type;
use crate::shader::interface::{attributes::Attribute, builtin::BuiltinUniform};

#[derive(Clone, PartialEq)]
enum Binding {
    Numbers(Vec<f64>),
    Texture(Shared<Texture>),
    /// It changes within the view: with the material, or with the piece being drawn.
    Later(BuiltinUniform),
    /// A sampler that has nothing to read. It still needs a unit of its own.
    Unbound,
}

struct Pass {
    linked: Rc<Linked>,
    /// One for each of the program's uniforms.
    bindings: Vec<Binding>,
}

impl PartialEq for Pass {
    fn eq(&self, other: &Self) -> bool {
        Rc::<Compiled>::ptr_eq(&self.linked.compiled, &other.linked.compiled) && self.bindings == other.bindings
    }
}

#[derive(PartialEq)]
pub struct Drawing {
    passes: Vec<Pass>,
    geometry: Shared<Geometry>,
    parts: Rc<Vec<Part>>,
    ignores_colors: bool,
    pub background: [f32; 4],
    /// Outside these pixels of the view, where they are known, there is only background.
    pub bounds: Option<Rect>,
    size: IVec2,
}

impl Drawing {
    /// The subject as it is shown, in a view of `size`.
    pub fn new(subject: &Subject, size: IVec2) -> Self {
        let watch = subject.linked.shader.watch_index(subject.settings.text(keys::WATCH));
        let extras = [
            (BuiltinUniform::FirstWatch, vec![watch.unwrap_or(0) as f64]),
            (BuiltinUniform::WatchRange, subject.watch_range.unwrap_or([0.0, 1.0]).into()),
        ];
        let mut drawing = Self::with(subject, &subject.linked, size, &extras);
        for overlay in &subject.overlays {
            let color = if overlay.variant.purpose == Purpose::Edges { [0.04, 0.05, 0.07] } else { [0.35, 0.75, 1.0] };
            drawing.passes.push(Pass::new(subject, overlay, size, &[(BuiltinUniform::LineColor, color.into())]));
        }
        drawing
    }

    /// The subject through one program, with `extras` for what the scene does not say.
    pub fn with(subject: &Subject, linked: &Rc<Linked>, size: IVec2, extras: &[(BuiltinUniform, Vec<f64>)]) -> Self {
        let is_bounded = !subject.covers && !linked.may_move_vertices && subject.overlays.is_empty();
        Self {
            passes: vec![Pass::new(subject, linked, size, extras)],
            geometry: Shared(subject.geometry.clone()),
            parts: subject.parts.clone(),
            ignores_colors: subject.ignores_colors,
            background: subject.settings.background(),
            bounds: is_bounded.then(|| Stage::new(subject, size.as_dvec2()).bounds()).flatten(),
            size,
        }
    }

    /// The part of the view outside which the two are alike, if that is known.
    pub fn difference(&self, other: &Self) -> Option<Rect> {
        let (a, b) = self.bounds.zip(other.bounds).filter(|_| self.background == other.background)?;
        Some(Rect { min: a.min.min(b.min), size: a.max().max(b.max()) - a.min.min(b.min) })
    }

    /// Draws `piece` of the view to the bound viewport, which is `pixels` large.
    pub fn draw(&self, piece: Rect, pixels: IVec2) -> Result<()> {
        self.draw_some(piece, pixels, u32::MAX)
    }

    /// The same, with only the first `triangles`.
    pub fn draw_some(&self, piece: Rect, pixels: IVec2, triangles: u32) -> Result<()> {
        let (view, size) = (self.size.as_dvec2(), piece.size.as_dvec2());
        let corner = DVec2::new(piece.min.x.into(), (self.size.y - piece.max().y).into());
        let pair = |scale: DVec2, offset: DVec2| [scale.x, scale.y, offset.x, offset.y];
        let (to_piece, to_view) =
            (pair(view / size, (view - 2.0 * corner - size) / size), pair(size / pixels.as_dvec2(), corner));
        let (geometry, end) = (&self.geometry.0, triangles.saturating_mul(3));

        for Pass { linked, bindings } in &self.passes {
            let program = &linked.compiled.program;
            let input = |attribute| match attribute {
                Some(Attribute::Color) if self.ignores_colors => Ok(Input::Constant([1.0; 4])),
                _ => geometry.input(attribute),
            };
            let inputs = linked.inputs.iter().map(|&(location, attribute)| Ok((location, input(attribute)?)));
            let primitive =
                if linked.variant.purpose == Purpose::Edges { Primitive::Edges } else { Primitive::Triangles };
            geometry.indices.bind_indices(&inputs.collect::<Result<Vec<_>>>()?, primitive);
            program.bind();

            let mut units = 0..;
            let mut per_part = Vec::new();
            for ((uniform, _), binding) in linked.uniforms.iter().zip(bindings) {
                let is_sampler = matches!(uniform.kind, Type::Sampler2D | Type::OtherSampler(_));
                let unit = if is_sampler { units.next().unwrap_or(0) } else { 0 };
                if is_sampler {
                    program.set(uniform, &[unit.into()]);
                }
                match binding {
                    Binding::Numbers(numbers) => program.set(uniform, numbers),
                    Binding::Texture(texture) => texture.0.bind(unit),
                    Binding::Later(BuiltinUniform::Piece) => program.set(uniform, &to_piece),
                    Binding::Later(BuiltinUniform::Pixel) => program.set(uniform, &to_view),
                    Binding::Later(feed) => per_part.push((uniform, *feed, unit)),
                    Binding::Unbound => {}
                }
            }
            if per_part.is_empty() {
                geometry.indices.draw(0..end.min(geometry.mesh.indices.len() as u32));
                continue;
            }
            for part in self.parts.iter().filter(|part| part.indices.start < end) {
                for &(uniform, feed, unit) in &per_part {
                    match feed {
                        BuiltinUniform::MaterialColor => program.set(uniform, &part.color.to_array()),
                        BuiltinUniform::AlbedoMap => part.albedo.texture.0.bind(unit),
                        BuiltinUniform::AlbedoTransform => program.set(uniform, &part.albedo.transform),
                        BuiltinUniform::NormalMap => part.normal.texture.0.bind(unit),
                        BuiltinUniform::NormalTransform => program.set(uniform, &part.normal.transform),
                        BuiltinUniform::NormalStrength => program.set(uniform, &[part.normal.strength]),
                        _ => {}
                    }
                }
                geometry.indices.draw(part.indices.start..part.indices.end.min(end));
            }
        }
        Ok(())
    }
}

impl Pass {
    fn new(subject: &Subject, linked: &Rc<Linked>, size: IVec2, extras: &[(BuiltinUniform, Vec<f64>)]) -> Self {
        let stage = Stage::new(subject, size.as_dvec2());
        let sampler = |name: &str| subject.textures.iter().find(|(own, _)| own == name).map(|(_, texture)| texture);
        let bind = |wants: &Wants| match wants {
            Wants::BuiltinUniform(BuiltinUniform::ColorScale, _) => {
                subject.color_scale.clone().map_or(Binding::Unbound, |scale| Binding::Texture(Shared(scale)))
            }
            Wants::BuiltinUniform(feed, index) => {
                let extra = extras.iter().find(|(own, _)| own == feed).map(|(_, numbers)| numbers.clone());
                extra.or_else(|| stage.value(*feed, *index)).map_or(Binding::Later(*feed), Binding::Numbers)
            }
            Wants::SizeOf(name) => {
                let size = match sampler(name) {
                    Some(texture) => texture.as_ref().unwrap_or(&subject.parts[0].albedo.texture.0).size,
                    None => subject.image_size(name),
                };
                Binding::Numbers(vec![size[0].into(), size[1].into(), 1.0])
            }
            Wants::Parameter(parameter) => match (parameter.kind, sampler(&parameter.name)) {
                (Type::Vector(..) | Type::Matrix(_), _) => Binding::Numbers(subject.shaded_value(parameter)),
                (_, Some(Some(texture))) => Binding::Texture(Shared(texture.clone())),
                (_, Some(None)) => Binding::Later(BuiltinUniform::AlbedoMap),
                _ => Binding::Unbound,
            },
        };
        Self { linked: linked.clone(), bindings: linked.uniforms.iter().map(|(_, wants)| bind(wants)).collect() }
    }
}
