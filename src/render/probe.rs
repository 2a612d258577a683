//! Reads a shader's own values at a pixel, unclamped, by running it into float buffers.

use std::fmt;
use std::rc::Rc;

use anyhow::Result;
use glam::{DVec2, DVec3, IVec2, Vec3};

use super::Renderer;
use super::drawing::Drawing;
use super::feed::Stage;
use super::programs::Linked;
use super::subject::Subject;
use crate::gl::Format;
use crate::scene::keys;
use crate::scene::layout::Rect;
use crate::shader::Purpose;
use crate::shader::interface::builtin::BuiltinUniform;
use crate::store::Store;

/// The layers that `output.glsl` writes.
const COLOR: u32 = 0;
const POSITION: u32 = 1;
const NORMAL: u32 = 2;
const WATCH_TYPES: u32 = 3;
const WATCHES: u32 = 4;
const WATCHES_A_PASS: usize = 4;

/// What one view has at one pixel.
#[derive(Clone, Debug)]
pub struct Sample {
    /// What the shader returned, before exposure, clamping and encoding.
    pub color: Vec3,
    /// `None` for a shader that covers the view.
    pub surface: Option<Vectors>,
    /// By source text. `None` where the call was not reached.
    pub watched: Vec<(String, Option<Watched>)>,
}

/// In world space. `light` is towards the first light.
#[derive(Clone, Copy, Debug)]
pub struct Vectors {
    pub position: DVec3,
    pub normal: DVec3,
    pub light: DVec3,
    pub view: DVec3,
    pub half: DVec3,
}

#[derive(Clone, Debug)]
pub enum Watched {
    Floats(Vec<f32>),
    Integers(Vec<i64>),
    Booleans(Vec<bool>),
}

impl Sample {
    /// Each value with its name, as text.
    pub fn rows(&self) -> Vec<(String, String)> {
        let three = |vector: DVec3| vector.to_array().map(column).join(" ");
        let mut rows = vec![("color".to_owned(), three(self.color.as_dvec3()))];
        let watched = |value: &Option<Watched>| value.as_ref().map_or(" not reached".into(), Watched::to_string);
        rows.extend(self.watched.iter().map(|(text, value)| (text.clone(), watched(value))));
        if let Some(surface) = &self.surface {
            let vectors = [("position", surface.position)].into_iter().chain(surface.directions());
            rows.extend(vectors.map(|(name, vector)| (name.to_owned(), three(vector))));
            rows.extend(surface.dot_products().map(|(name, x)| (name.to_owned(), column(x))));
        }
        rows
    }
}

impl Vectors {
    pub fn directions(&self) -> [(&'static str, DVec3); 4] {
        [("N", self.normal), ("L", self.light), ("V", self.view), ("H", self.half)]
    }

    pub fn dot_products(&self) -> [(&'static str, f64); 5] {
        let Self { normal: n, light: l, view: v, half: h, .. } = *self;
        [("N·L", n.dot(l)), ("N·V", n.dot(v)), ("N·H", n.dot(h)), ("V·H", v.dot(h)), ("R·V", (-l).reflect(n).dot(v))]
    }
}

impl Watched {
    /// `kind` is as `watch.glsl` encodes it.
    fn new(kind: f32, value: [f32; 4]) -> Option<Self> {
        let kind = kind.round() as usize;
        let numbers = value.iter().take(kind % 10);
        match kind {
            0 => None,
            1..10 => Some(Self::Floats(numbers.copied().collect())),
            10..20 => Some(Self::Integers(numbers.map(|x| x.round() as i64).collect())),
            _ => Some(Self::Booleans(numbers.map(|&x| x > 0.5).collect())),
        }
    }
}

impl fmt::Display for Watched {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<_> = match self {
            Self::Floats(floats) => floats.iter().map(|&x| column(x.into())).collect(),
            Self::Integers(integers) => integers.iter().map(|x| format!("{x:7}")).collect(),
            Self::Booleans(booleans) => booleans.iter().map(|x| format!("{x:>7}")).collect(),
        };
        f.write_str(&words.join(" "))
    }
}

impl Subject {
    /// Where a point of the world lies in a view of `size`, from its top left; `None` behind the camera.
    pub fn project(&self, point: DVec3, size: IVec2) -> Option<DVec2> {
        let clip = Stage::new(self, size.as_dvec2()).world_to_clip() * point.extend(1.0);
        (clip.w > 0.0).then(|| (DVec2::new(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * size.as_dvec2())
    }

    /// Of the mesh, in world space.
    pub fn radius(&self) -> f64 {
        Stage::new(self, DVec2::ONE).radius()
    }
}

impl Renderer {
    pub(super) fn needed(&mut self, store: &mut Store, subject: &Subject, purpose: Purpose) -> Result<Rc<Linked>> {
        Ok(self.program_for(store, subject, purpose).map_err(|mut errors| errors.remove(0))?)
    }

    /// Draws `piece` of the view to `pixels`, and returns these layers.
    fn layers<const N: usize>(
        &mut self,
        drawing: &Drawing,
        piece: Rect,
        pixels: IVec2,
        layers: [u32; N],
    ) -> Result<[Vec<[f32; 4]>; N]> {
        let (target, used) = self.scratch.begin(Format::Floats(8), pixels, [0.0; 4])?;
        drawing.draw(piece, pixels)?;
        Ok(layers.map(|layer| target.read_floats(used, layer)))
    }

    /// `None` where the view of `size` shows only background.
    pub fn probe(&mut self, store: &mut Store, subject: &Subject, size: IVec2, pixel: IVec2) -> Result<Option<Sample>> {
        let linked = self.needed(store, subject, Purpose::Probe)?;
        // The pixel's whole quad is drawn, so that derivatives are those of the picture.
        let from_bottom = IVec2::new(pixel.x, size.y - 1 - pixel.y);
        let quad = Rect::new(pixel.x & !1, size.y - (from_bottom.y & !1) - 2, 2, 2);
        let index = ((from_bottom.y & 1) * 2 + (from_bottom.x & 1)) as usize;
        let pass = |renderer: &mut Self, linked: &Rc<Linked>, first: usize| {
            let drawing = Drawing::with(subject, linked, size, &[(BuiltinUniform::FirstWatch, vec![first as f64])]);
            anyhow::Ok(renderer.layers(&drawing, quad, quad.size, [0, 1, 2, 3, 4, 5, 6, 7])?.map(|layer| layer[index]))
        };
        let mut values = pass(self, &linked, 0)?;
        let three = |values: &[[f32; 4]; 8], layer: u32| Vec3::from_slice(&values[layer as usize]);
        if values[POSITION as usize][3] == 0.0 {
            return Ok(None);
        }
        let mut sample = Sample { color: three(&values, COLOR), surface: None, watched: Vec::new() };
        if !subject.covers {
            // A plain shader does not tell the host its surface, so the mesh is asked.
            let surface = match linked.shader.is_lighting_model() {
                true => values,
                false => self.needed(store, subject, Purpose::Surface).and_then(|surface| pass(self, &surface, 0))?,
            };
            let [position, normal] = [POSITION, NORMAL].map(|layer| three(&surface, layer).as_dvec3());
            let light = subject.settings.light(0).direction_from(position);
            let view = (subject.settings.camera().position - position).normalize_or_zero();
            let vectors = Vectors { position, normal, light, view, half: (light + view).normalize_or_zero() };
            sample.surface = (surface[POSITION as usize][3] != 0.0).then_some(vectors);
        }
        for (number, text) in linked.shader.watches.iter().enumerate() {
            let slot = number % WATCHES_A_PASS;
            if slot == 0 && number > 0 {
                values = pass(self, &linked, number)?;
            }
            let repeats = linked.shader.watches[..number].iter().filter(|earlier| *earlier == text).count();
            let name = if repeats == 0 { text.clone() } else { format!("{text} #{}", repeats + 1) };
            sample
                .watched
                .push((name, Watched::new(values[WATCH_TYPES as usize][slot], values[WATCHES as usize + slot])));
        }
        Ok(Some(sample))
    }

    /// Round numbers that span the watched value that the subject shows, from a coarse look at the whole view.
    pub(super) fn watch_range(&mut self, store: &mut Store, subject: &Subject, size: IVec2) -> Result<[f64; 2]> {
        let linked = self.needed(store, subject, Purpose::Probe)?;
        let first = linked.shader.watch_index(subject.settings.text(keys::WATCH)).unwrap_or(0);
        let drawing = Drawing::with(subject, &linked, size, &[(BuiltinUniform::FirstWatch, vec![first as f64])]);
        let [types, values] = self.layers(&drawing, Rect::of(size), IVec2::splat(128), [WATCH_TYPES, WATCHES])?;
        let numbers = types
            .iter()
            .zip(&values)
            .flat_map(|(types, value)| value.iter().take((types[0].round() as usize % 10).min(3)));
        let bounds = numbers
            .map(|&x| f64::from(x))
            .filter(|x| x.is_finite())
            .map(|x| (x, x))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = bounds.unwrap_or((0.0, 1.0));
        if high - low <= 1e-6 * high.abs() {
            return Ok([low.min(0.0), high.max(low.min(0.0) + 1.0)]);
        }
        let step = 10f64.powf((high - low).log10().floor()) / 2.0;
        Ok([(low / step + 1e-3).floor() * step, (high / step - 1e-3).ceil() * step])
    }
}

/// Four decimals, with no sign on what rounds to zero.
fn column(x: f64) -> String {
    format!("{:7.4}", if x.abs() < 5e-5 { 0.0 } else { x })
}
