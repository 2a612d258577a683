//! glTF, PLY and STL files, against glslViewer and f3d.

use std::f32::consts::TAU;
use std::fs::File;
use std::io::{BufWriter, Result, Write};

use glam::{Vec2, Vec3};
use image::{ImageFormat, RgbaImage};
use serde_json::json;

use crate::commands::{picture, viewer_picture};
use crate::gltf::{CORNERS, Gltf, encoded};
use crate::process::{self, Bench, Cost};
use crate::row;
use crate::screen::Screen;

/// One picture with f3d's defaults: no anti-aliasing, and plain lights.
const F3D: &str = "import sys, f3d
f3d.Engine.autoload_plugins()
engine = f3d.Engine.create(True)
engine.window.size = (1280, 720)
engine.scene.add(sys.argv[1])
engine.window.render_to_image().save('theirs.png')
";

/// `None` unless `F3D_PYTHON` or `python3` has f3d.
fn f3d_picture(bench: &Bench, mesh: &str) -> Option<Cost> {
    let python = std::env::var("F3D_PYTHON").unwrap_or("python3".into());
    bench.command(&[&python, "-c", "import f3d"], "").status().ok().filter(|status| status.success())?;
    let (mut command, screen) = (bench.command(&[&python, "-c", F3D], mesh), Screen::new(1280, 720));
    command.env("DISPLAY", &screen.display);
    Some(process::time(command))
}

struct Torus {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    triangles: Vec<[u32; 3]>,
}

impl Torus {
    fn new(triangles: u32) -> Self {
        let sides = (triangles / 4).isqrt();
        let (rings, circle) = (2 * sides, |at: u32, count: u32| Vec2::from_angle(TAU * at as f32 / count as f32));
        let vertex = |at: u32| {
            let (outward, across) = (circle(at / sides, rings).extend(0.0), circle(at % sides, sides));
            let normal = across.x * outward + across.y * Vec3::Z;
            ((0.7 * outward + 0.3 * normal).to_array(), normal.to_array())
        };
        let quad = |at: u32| {
            let corner = |ring, side| (at / sides + ring) % rings * sides + (at + side) % sides;
            [[corner(0, 0), corner(1, 0), corner(1, 1)], [corner(0, 0), corner(1, 1), corner(0, 1)]]
        };
        let (positions, normals) = (0..rings * sides).map(vertex).unzip();
        Self { positions, normals, triangles: (0..rings * sides).flat_map(quad).collect() }
    }

    fn glb(&self, out: &mut dyn Write) -> Result<()> {
        let mut file = Gltf::new();
        let attributes = json!({ "POSITION": file.floats(&self.positions), "NORMAL": file.floats(&self.normals) });
        (file.json["accessors"][0]["min"], file.json["accessors"][0]["max"]) =
            (json!([-1, -1, -0.3]), json!([1, 1, 0.3]));
        // glslViewer crashes on this file without the names and the colour.
        let named = json!({ "name": "grey", "pbrMetallicRoughness": { "baseColorFactor": [1, 1, 1, 1] } });
        let (indices, material) = (file.indices(self.triangles.as_flattened()), file.push("materials", named));
        file.add(json!({ "attributes": attributes, "indices": indices, "material": material }), json!({}));
        (file.json["scene"], file.json["meshes"][0]["name"]) = (0.into(), "torus".into());
        out.write_all(&file.glb())
    }

    /// With no normals, as a scanner writes it.
    fn ply(&self, out: &mut dyn Write, is_text: bool) -> Result<()> {
        let format = if is_text { "ascii" } else { "binary_little_endian" };
        writeln!(out, "ply\nformat {format} 1.0\nelement vertex {}", self.positions.len())?;
        writeln!(out, "property float x\nproperty float y\nproperty float z\nelement face {}", self.triangles.len())?;
        writeln!(out, "property list uchar int vertex_indices\nend_header")?;
        if is_text {
            self.positions.iter().try_for_each(|[x, y, z]| writeln!(out, "{x:.6} {y:.6} {z:.6}"))?;
            return self.triangles.iter().try_for_each(|[a, b, c]| writeln!(out, "3 {a} {b} {c}"));
        }
        out.write_all(bytemuck::cast_slice(&self.positions))?;
        self.triangles.iter().try_for_each(|corners| out.write_all(&[&[3], bytemuck::bytes_of(corners)].concat()))
    }

    fn stl(&self, out: &mut dyn Write, is_text: bool) -> Result<()> {
        let mut facets =
            self.triangles.iter().map(|own| (self.normals[own[0] as usize], own.map(|at| self.positions[at as usize])));
        if !is_text {
            out.write_all(&[&[0; 80][..], &(self.triangles.len() as u32).to_le_bytes()].concat())?;
            return facets.try_for_each(|(normal, own)| {
                out.write_all(&[bytemuck::bytes_of(&normal), bytemuck::bytes_of(&own), &[0; 2]].concat())
            });
        }
        writeln!(out, "solid torus")?;
        for ([x, y, z], corners) in facets {
            writeln!(out, "facet normal {x:.6e} {y:.6e} {z:.6e}\nouter loop")?;
            corners.iter().try_for_each(|[x, y, z]| writeln!(out, "vertex {x:.6e} {y:.6e} {z:.6e}"))?;
            writeln!(out, "endloop\nendfacet")?;
        }
        writeln!(out, "endsolid torus")
    }

    /// Its name says its format, and starts with `text` if it is that.
    fn save(&self, bench: &Bench, name: &str) {
        let (mut out, is_text) = (BufWriter::new(File::create(bench.path(name)).unwrap()), name.starts_with("text"));
        let written = match &name[name.len() - 3..] {
            "glb" => self.glb(&mut out),
            "ply" => self.ply(&mut out, is_text),
            _ => self.stl(&mut out, is_text),
        };
        written.and_then(|()| out.flush()).unwrap();
    }
}

pub fn formats(bench: &Bench) {
    let (million, ten) = (Torus::new(1_000_000), Torus::new(10_000_000));
    for (what, name) in [
        ("GLB", "a.glb"),
        ("binary PLY", "a.ply"),
        ("text PLY", "text.ply"),
        ("binary STL", "a.stl"),
        ("text STL", "text.stl"),
    ] {
        million.save(bench, name);
        let ours = picture(bench, &format!("blinn-phong {name} --aa 1"));
        // glslViewer draws nothing of a binary PLY file.
        let viewer = (name != "a.ply").then(|| viewer_picture(bench, name)).flatten();
        let job = format!("One PNG, 1,000,000 triangles of {what}, `--aa 1`");
        let others = [("glslViewer", viewer), ("f3d", f3d_picture(bench, name))];
        let others = Vec::from_iter(others.into_iter().filter_map(|(name, cost)| Some((name, cost?))));
        for other in others.iter().map(Some).chain(others.is_empty().then_some(None)) {
            row(&job, ours.milliseconds, "ms", other.map(|(name, cost)| (*name, cost.milliseconds)));
            row("Its memory", ours.mebibytes, "MiB", other.map(|(name, cost)| (*name, cost.mebibytes)));
        }
        if !name.starts_with("text") {
            ten.save(bench, name);
            let large = picture(bench, &format!("blinn-phong {name} --aa 1")).milliseconds;
            row(
                &format!("10,000,000 triangles of {what}"),
                large,
                "ms",
                Some(("Ten times that of 1,000,000", 10.0 * ours.milliseconds)),
            );
        }
        std::fs::remove_file(bench.path(name)).unwrap();
    }
}

/// A grid of small squares, each a node.
fn squares(nodes: usize, materials: usize) -> Gltf {
    let (mut file, side) = (Gltf::new(), nodes.isqrt());
    let attributes =
        json!({ "POSITION": file.floats(&CORNERS), "TEXCOORD_0": file.floats(&CORNERS.map(|[x, y, _]| [x, y])) });
    for index in 0..materials {
        file.push(
            "materials",
            json!({ "pbrMetallicRoughness": { "roughnessFactor": index as f64 / materials as f64 } }),
        );
        file.push("meshes", json!({ "primitives": [{ "attributes": attributes, "mode": 6, "material": index }] }));
    }
    (0..nodes).for_each(|at| {
        _ = file.root(json!({ "mesh": at % materials, "translation": [at % side * 3, at / side * 3, 0] }))
    });
    file
}

pub fn growth(bench: &Bench) {
    let time = |file: Gltf| {
        bench.write("grid.glb", file.glb());
        picture(bench, "pbr grid.glb --aa 1").milliseconds
    };
    let tenth = Some(("Ten times that of 100,000", 10.0 * time(squares(100_000, 1))));
    row("1,000,000 nodes", time(squares(1_000_000, 1)), "ms", tenth);
    let tenth = Some(("Ten times that of 10,000", 10.0 * time(squares(10_000, 10_000))));
    row("100,000 materials", time(squares(100_000, 100_000)), "ms", tenth);

    // `info` decodes every texture and draws nothing.
    let decode = |count: usize| {
        let mut file = squares(count, count);
        for index in 0..count {
            let texel = |x: u32, y: u32| [(x ^ y) as u8, (x * y / 64) as u8, index as u8, 255].into();
            let texture = file.texture(&encoded(&RgbaImage::from_fn(2048, 2048, texel), ImageFormat::Png));
            file.json["materials"][index]["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": texture });
        }
        bench.write("maps.glb", file.glb());
        bench.time("info maps.glb").milliseconds
    };
    row("Decoding 16 textures of 2048×2048", decode(16), "ms", Some(("16 times that of one", 16.0 * decode(1))));
}
