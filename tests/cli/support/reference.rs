//! The design's formulas on the CPU: a small ray caster that shares no code with ndotl.

use std::f64::consts::TAU;
use std::fmt::Write;

use glam::{DMat3, DVec3};

#[derive(Clone, Copy)]
pub enum Source {
    Towards(DVec3),
    /// With its falloff.
    At(DVec3, f64),
}

#[derive(Clone)]
pub struct World {
    /// Each with its colour and its intensity.
    pub lights: Vec<(Source, DVec3, f64)>,
    pub camera: DVec3,
    pub scale: DVec3,
    /// Degrees about X, Y and Z.
    pub rotate: DVec3,
    pub is_linear: bool,
    pub half_lambert: bool,
}

const AMBIENT: DVec3 = DVec3::new(0.1, 0.05, 0.15);
const DIFFUSE: DVec3 = DVec3::new(0.7, 0.5, 0.3);
const SPECULAR: DVec3 = DVec3::new(0.4, 0.6, 0.8);
const GLOSS: f64 = 12.0;
const FOV: f64 = 40.0;

/// A position and a normal.
type Corner = (DVec3, DVec3);

/// A coarse ring, off centre and not of unit size, with normals of any length.
fn ring() -> Vec<[Corner; 3]> {
    let corner = |i: usize, j: usize| {
        let (u, v) = (TAU * i as f64 / 10.0, TAU * j as f64 / 6.0 + 0.3);
        let normal = DVec3::new(u.cos() * v.cos(), u.sin() * v.cos(), v.sin());
        (DVec3::new(2.0 * u.cos() + 5.0, 2.0 * u.sin() - 1.0, 3.0) + 1.1 * normal, normal * (1.0 + (j % 6) as f64))
    };
    let cells = (0..10).flat_map(|i| (0..6).map(move |j| (i, j)));
    cells
        .flat_map(|(i, j)| [[(i, j), (i + 1, j), (i + 1, j + 1)], [(i, j), (i + 1, j + 1), (i, j + 1)]])
        .map(|face| face.map(|(i, j)| corner(i, j)))
        .collect()
}

pub fn ring_obj() -> String {
    let mut obj = String::new();
    for face in ring() {
        face.iter().for_each(|(p, n)| writeln!(obj, "v {} {} {}\nvn {} {} {}", p.x, p.y, p.z, n.x, n.y, n.z).unwrap());
        obj.push_str("f -3//-3 -2//-2 -1//-1\n");
    }
    obj
}

pub struct Hit {
    corners: [Corner; 3],
    weights: DVec3,
}

impl Hit {
    pub fn position(&self) -> DVec3 {
        self.blend(self.corners.map(|(position, _)| position))
    }

    pub fn normal(&self) -> DVec3 {
        self.blend(self.corners.map(|(_, normal)| normal)).normalize()
    }

    fn blend(&self, [a, b, c]: [DVec3; 3]) -> DVec3 {
        a * self.weights.x + b * self.weights.y + c * self.weights.z
    }
}

impl World {
    pub fn plain() -> Self {
        let lights = vec![(Source::Towards(DVec3::new(1.0, 2.0, 2.0)), DVec3::new(1.0, 0.9, 0.8), 0.9)];
        Self {
            lights,
            camera: DVec3::new(0.5, 1.0, 3.5),
            scale: DVec3::ONE,
            rotate: DVec3::ZERO,
            is_linear: false,
            half_lambert: true,
        }
    }

    /// The options that describe it to ndotl, with `ring.obj` as the mesh.
    pub fn options(&self) -> String {
        let three = |v: DVec3| format!("{},{},{}", v.x, v.y, v.z);
        let vectors = [
            ("camera.position", self.camera),
            ("mesh.scale", self.scale),
            ("mesh.rotate", self.rotate),
            ("scene.ambient", AMBIENT),
            ("diffuse", DIFFUSE),
            ("specular", SPECULAR),
        ];
        let mut sets: Vec<_> = vectors.map(|(key, value)| format!("{key}={}", three(value))).into();
        sets.extend([
            format!("gloss={GLOSS}"),
            format!("camera.fov={FOV}"),
            format!("half_lambert={}", self.half_lambert),
        ]);
        sets.push(format!("scene.color_space={}", if self.is_linear { "linear" } else { "gamma" }));
        for (index, (source, color, intensity)) in self.lights.iter().enumerate() {
            let light = if index == 0 { "light".into() } else { format!("light{}", index + 1) };
            sets.extend([format!("{light}.color={}", three(*color)), format!("{light}.intensity={intensity}")]);
            match source {
                Source::Towards(direction) => sets.push(format!("{light}.direction={}", three(*direction))),
                Source::At(position, falloff) => sets
                    .extend([format!("{light}.position={}", three(*position)), format!("{light}.falloff={falloff}")]),
            }
        }
        format!("ring.obj --set {}", sets.join(" --set "))
    }

    pub fn triangles(&self) -> Vec<[Corner; 3]> {
        let ring = ring();
        let positions = || ring.iter().flatten().map(|(position, _)| *position);
        let centre = (positions().reduce(DVec3::min).unwrap() + positions().reduce(DVec3::max).unwrap()) / 2.0;
        let radius = positions().map(|position| position.distance(centre)).fold(0.0, f64::max);
        let angles = self.rotate.map(f64::to_radians);
        let turn =
            DMat3::from_rotation_z(angles.z) * DMat3::from_rotation_y(angles.y) * DMat3::from_rotation_x(angles.x);
        let place =
            |(p, n): Corner| (turn * ((p - centre) / radius * self.scale), (turn * (n / self.scale)).normalize());
        ring.iter().map(|face| face.map(place)).collect()
    }

    /// What the centre of a pixel of a square view shows, if that lies well inside a triangle.
    pub fn cast(&self, triangles: &[[Corner; 3]], side: u32, x: u32, y: u32) -> Option<Hit> {
        let forward = -self.camera.normalize();
        let right = forward.cross(DVec3::Y).normalize();
        let across =
            |pixel: u32| (2.0 * (f64::from(pixel) + 0.5) / f64::from(side) - 1.0) * (FOV / 2.0).to_radians().tan();
        let ray = forward + right * across(x) - right.cross(forward) * across(y);
        let hits = triangles.iter().filter_map(|&corners| {
            let [a, b, c] = corners.map(|(position, _)| position);
            let solved = DMat3::from_cols(b - a, c - a, -ray).inverse() * (self.camera - a);
            let weights = DVec3::new(1.0 - solved.x - solved.y, solved.x, solved.y);
            let faces_the_eye = (b - a).cross(c - a).normalize().dot(ray.normalize()).abs() > 0.15;
            (weights.min_element() > -0.01).then_some((solved.z, faces_the_eye, Hit { corners, weights }))
        });
        let (_, faces_the_eye, hit) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (faces_the_eye && hit.weights.min_element() > 0.03).then_some(hit)
    }

    /// Whether a ray meets any of the triangles.
    pub fn blocks(triangles: &[[Corner; 3]], from: DVec3, towards: DVec3) -> bool {
        triangles.iter().any(|&[(a, _), (b, _), (c, _)]| {
            let sides = [(a, b), (b, c), (c, a)].map(|(p, q)| (p - from).cross(q - from).dot(towards));
            let ahead = (a - from).cross(b - from).dot(c - from);
            sides.iter().all(|side| side * ahead > 0.0)
        })
    }

    fn decode(&self, color: DVec3) -> DVec3 {
        if self.is_linear {
            color.map(|x| if x <= 0.04045 { x / 12.92 } else { ((x + 0.055) / 1.055).powf(2.4) })
        } else {
            color
        }
    }

    fn lit(&self, model: &str, position: DVec3, n: DVec3) -> DVec3 {
        let v = (self.camera - position).normalize();
        let one = |&(source, color, intensity): &(Source, DVec3, f64)| {
            let (l, dimming) = match source {
                Source::Towards(direction) => (direction.normalize(), 1.0),
                Source::At(at, falloff) => {
                    ((at - position).normalize(), 1.0 / (1.0 + falloff * at.distance_squared(position)))
                }
            };
            let is_textbook = model == "lambert" || model != "half-lambert" && !self.half_lambert;
            let cosine = match model {
                _ if is_textbook && n.dot(l) <= 0.0 => 0.0,
                "phong" => (2.0 * n.dot(l) * n - l).dot(v),
                "blinn-phong" => n.dot((l + v).normalize()),
                _ => 0.0,
            };
            let base = if is_textbook { n.dot(l).max(0.0) } else { 0.5 * n.dot(l) + 0.5 };
            self.decode(color)
                * intensity
                * dimming
                * (self.decode(DIFFUSE) * base + self.decode(SPECULAR) * cosine.max(0.0).powf(GLOSS))
        };
        self.decode(AMBIENT) + self.lights.iter().map(one).sum::<DVec3>()
    }

    /// Unclamped, and not encoded.
    pub fn color(&self, hit: &Hit, model: &str, rate: &str) -> DVec3 {
        let [a, b, c] = hit.corners.map(|(position, _)| position);
        match rate {
            "vertex" => hit.blend(hit.corners.map(|(position, normal)| self.lit(model, position, normal))),
            "face" => self.lit(
                model,
                (a + b + c) / 3.0,
                (b - a).cross(c - a).normalize() * self.scale.element_product().signum(),
            ),
            _ => self.lit(model, hit.position(), hit.normal()),
        }
    }

    /// In levels of 255.
    pub fn pixel(&self, hit: &Hit, model: &str, rate: &str) -> DVec3 {
        let encode = |x: f64| {
            if !self.is_linear {
                x
            } else if x <= 0.0031308 {
                12.92 * x
            } else {
                1.055 * x.powf(1.0 / 2.4) - 0.055
            }
        };
        self.color(hit, model, rate).clamp(DVec3::ZERO, DVec3::ONE).map(encode) * 255.0
    }
}
