//! The values that the probe reads.

use std::fmt;

use glam::{DVec3, Vec3};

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
    pub(super) fn new(kind: f32, value: [f32; 4]) -> Option<Self> {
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

/// Four decimals, with no sign on what rounds to zero.
fn column(x: f64) -> String {
    format!("{:7.4}", if x.abs() < 5e-5 { 0.0 } else { x })
}
