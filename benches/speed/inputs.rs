//! The meshes and shaders that are timed.

use std::f64::consts::{PI, TAU};
use std::fs::File;
use std::io::{BufWriter, Result, Write};
use std::path::Path;

use glam::DVec3;

use crate::process::Bench;

impl Bench {
    fn obj(&self, name: String, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> String {
        if !self.path(&name).exists() {
            let mut out = BufWriter::new(File::create(self.path(&name)).unwrap());
            write(&mut out).and_then(|()| out.flush()).unwrap();
        }
        name
    }

    /// A bare one has positions only, as a scanner writes it.
    pub fn sphere(&self, triangles: usize, is_bare: bool) -> String {
        let rings = (triangles as f64 / 4.0).sqrt().round() as usize;
        let columns = 2 * rings;
        self.obj(format!("sphere-{triangles}-{is_bare}.obj"), |out| {
            for (v, u) in (0..=rings).flat_map(|ring| {
                (0..=columns).map(move |column| (ring as f64 / rings as f64, column as f64 / columns as f64))
            }) {
                let [x, y, z] = [(PI * v).sin() * (TAU * u).sin(), (PI * v).cos(), (PI * v).sin() * (TAU * u).cos()];
                writeln!(out, "v {x:.6} {y:.6} {z:.6}")?;
                if !is_bare {
                    writeln!(out, "vt {u:.6} {:.6}\nvn {x:.6} {y:.6} {z:.6}", 1.0 - v)?;
                }
            }
            for (ring, top) in
                (0..rings).flat_map(|ring| (0..columns).map(move |column| (ring, ring * (columns + 1) + column + 1)))
            {
                let below = top + columns + 1;
                let faces = [
                    (ring + 1 < rings).then_some([top, below, below + 1]),
                    (ring > 0).then_some([top, below + 1, top + 1]),
                ];
                for [a, b, c] in faces.into_iter().flatten() {
                    if is_bare {
                        writeln!(out, "f {a} {b} {c}")
                    } else {
                        writeln!(out, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}")
                    }?;
                }
            }
            Ok(())
        })
    }

    /// A trefoil knot, which shadows itself from every side.
    pub fn knot(&self, triangles: usize) -> String {
        let sides = (triangles as f64 / 16.0).sqrt().round() as usize;
        let rings = 8 * sides;
        let spine = |t: f64| {
            let reach = 2.0 + (3.0 * t).cos();
            DVec3::new(reach * (2.0 * t).cos(), 1.2 * (3.0 * t).sin(), reach * (2.0 * t).sin())
        };
        self.obj(format!("knot-{triangles}.obj"), |out| {
            for (ring, side) in (0..rings).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
                let (t, turn) = (TAU * ring as f64 / rings as f64, TAU * side as f64 / sides as f64);
                let along = (spine(t + 1e-4) - spine(t - 1e-4)).normalize();
                let across = along.cross(DVec3::Y).normalize();
                let normal = across * turn.cos() + along.cross(across) * turn.sin();
                for (word, DVec3 { x, y, z }) in [("v", spine(t) + 0.6 * normal), ("vn", normal)] {
                    writeln!(out, "{word} {x:.6} {y:.6} {z:.6}")?;
                }
            }
            (0..rings * sides).try_for_each(|at| {
                let corner = |ring, side| (at / sides + ring) % rings * sides + (at + side) % sides + 1;
                let [a, b, c, d] = [corner(0, 0), corner(0, 1), corner(1, 1), corner(1, 0)];
                writeln!(out, "f {a}//{a} {b}//{b} {c}//{c}\nf {a}//{a} {c}//{c} {d}//{d}")
            })
        })
    }

    /// Each object is one small square.
    pub fn objects(&self, objects: usize, materials: usize) -> String {
        self.write(
            "many.mtl",
            (0..materials)
                .map(|index| format!("newmtl m{index}\nKd {} 0.5 0.5\n", index as f64 / materials as f64))
                .collect::<String>(),
        );
        self.obj(format!("objects-{objects}.obj"), |out| {
            writeln!(out, "mtllib many.mtl")?;
            (0..objects).try_for_each(|index| {
                let (x, y) = (index % 316, index / 316);
                writeln!(
                    out,
                    "o o{index}\nusemtl m{}\nv {x} {y} 0\nv {x}.8 {y} 0\nv {x}.8 {y}.8 0\nv {x} {y}.8 0\nf -4 -3 -2 -1",
                    index % materials
                )
            })
        })
    }

    /// One concave polygon: a flower.
    pub fn polygon(&self, corners: usize) -> String {
        self.obj(format!("polygon-{corners}.obj"), |out| {
            for angle in (0..corners).map(|corner| TAU * corner as f64 / corners as f64) {
                let radius = 1.0 + 0.3 * (25.0 * angle).sin();
                writeln!(out, "v {:.7} {:.7} 0", radius * angle.cos(), radius * angle.sin())?;
            }
            writeln!(out, "f {}", (1..=corners).map(|corner| corner.to_string()).collect::<Vec<_>>().join(" "))
        })
    }
}

/// Blinn-Phong in red, with `mark` in green and blue for the benchmark to see on screen.
///
/// With an edit, its text is one that no shader cache has seen.
pub fn marker(file: impl AsRef<Path>, mark: u8, edit: Option<Edit>) -> String {
    let template = match file.as_ref().extension().and_then(|own| own.to_str()) {
        _ if file.as_ref().ends_with("heavy.glsl") => include_str!("marker-heavy.glsl"),
        Some("frag") => include_str!("marker.frag"),
        Some("shader") => include_str!("marker.shader"),
        _ => include_str!("marker.glsl"),
    };
    let nonce = match edit {
        None => "0.5".to_owned(),
        Some(Edit::Number) => format!("{:.7}", 0.5 + 0.4 * fastrand::f32()),
        // Each mark has a term of another shape, in the template's vector `h`.
        Some(Edit::Code) => {
            let pick = |every: u8, words: &[&'static str]| words[usize::from(mark / 7 / every) % words.len()];
            let function = pick(1, &["abs", "floor", "ceil", "sign"]);
            format!(
                "{:.7} * {function}(h.x {} h.{})",
                fastrand::f32(),
                pick(4, &["+", "-", "*"]),
                pick(12, &["x", "y", "z"])
            )
        }
    };
    template.replace("MARK", &format!("{mark}.0")).replace("NONCE", &nonce)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Edit {
    Number,
    Code,
}

/// A lighting model's first 2,000 lines: 50 includes, each with a parameter and nine functions. Returns their `#include` lines.
pub fn long_preamble(bench: &Bench) -> String {
    let term = |file, index| {
        format!(
            "// Term {index}\nfloat f{file}_{index}(vec3 n, vec3 l, float x) {{\n    return max(dot(n, normalize(l + vec3(0.1, 0.2, x))), 0.0) * p{file};\n}}\n"
        )
    };
    let include = |file| {
        bench.write(
            &format!("part{file}.glsl"),
            format!(
                "uniform float p{file} = 1.0;  // range(0, 2)\n\n\n\n{}",
                (0..9).map(|index| term(file, index)).collect::<String>()
            ),
        );
        format!("#include \"part{file}.glsl\"\n")
    };
    (0..50).map(include).collect()
}
