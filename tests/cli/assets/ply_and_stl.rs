//! PLY and STL files, as programs really save them.

use std::fmt::Write;

use glam::{Vec3, vec3};

use super::support::*;
use crate::mesh_support::{ALBEDO, NORMAL, show_input};
use crate::support::{Folder, assert_alike};

/// A cone on a flat base: smooth round its side, with a crease at its rim, and triangles of many sizes.
fn cone() -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let rim = (0..24).map(|at| glam::Vec2::from_angle(0.2618 * at as f32 + 0.08 * (at % 3) as f32).extend(0.0));
    let triangles = (0..24).flat_map(|at| [[at, (at + 1) % 24, 24], [(at + 1) % 24, at, 25]]);
    (rim.chain([vec3(0.2, 0.0, 1.5), Vec3::ZERO]).collect(), triangles.collect())
}

pub fn ply(format: &str) -> Vec<u8> {
    let (vertices, triangles) = cone();
    let mut bytes = format!(
        "ply\nformat {format} 1.0\nelement vertex {}\nproperty float x\nproperty float y\nproperty double z\nproperty short quality\n\
         element face {}\nproperty list uchar int vertex_indices\nend_header\n",
        vertices.len(),
        triangles.len()
    )
    .into_bytes();
    let mut put = |text: String, binary: &[u8]| match format {
        "ascii" => bytes.extend(text.bytes()),
        "binary_big_endian" => bytes.extend(binary.iter().rev()),
        _ => bytes.extend(binary),
    };
    for Vec3 { x, y, z } in vertices {
        [x, y].into_iter().for_each(|own| put(format!("{own} "), &own.to_le_bytes()));
        put(format!("{z} "), &f64::from(z).to_le_bytes());
        put("7\n".into(), &[7, 0]);
    }
    for corners in triangles {
        put("3".into(), &[3]);
        corners.into_iter().for_each(|own| put(format!(" {own}"), &own.to_le_bytes()));
        put("\n".into(), &[]);
    }
    bytes
}

pub fn binary_stl(header: &str) -> Vec<u8> {
    let (vertices, triangles) = cone();
    let record = |corners: &[u32; 3]| {
        [&[0; 12], bytemuck::cast_slice(&corners.map(|at| vertices[at as usize])), &[0; 2]].concat()
    };
    [format!("{header:80}").into_bytes(), (triangles.len() as u32).to_le_bytes().into()]
        .into_iter()
        .chain(triangles.iter().map(record))
        .flatten()
        .collect()
}

pub fn text_stl() -> String {
    let ((vertices, triangles), mut text) = (cone(), String::new());
    for half in triangles.chunks(24) {
        text += "solid vertex of a cone\n";
        for corners in half {
            text += " facet normal 0 0 0\n  outer loop\n";
            corners
                .map(|at| vertices[at as usize])
                .iter()
                .for_each(|Vec3 { x, y, z }| writeln!(text, "   vertex {x:e} {y:e} {z:e}").unwrap());
            text += "  endloop\n endfacet\n";
        }
        text += "endsolid vertex of a cone\n";
    }
    text
}

#[test]
fn every_form_is_the_obj_with_its_normals_and_tangents() {
    let (folder, (vertices, triangles)) = (Folder::new(), cone());
    let obj = vertices.iter().map(|Vec3 { x, y, z }| format!("v {x} {y} {z}\n"));
    folder.write(
        "cone.obj",
        String::from_iter(obj.chain(triangles.iter().map(|[a, b, c]| format!("f {} {} {}\n", a + 1, b + 1, c + 1)))),
    );
    let text_ply = String::from_utf8(ply("ascii")).unwrap();
    let mut uncounted = binary_stl("");
    uncounted[80..84].fill(0);
    let forms = [
        ("text.ply", ply("ascii")),
        (
            "windows.PLY",
            format!(
                "\u{feff}{}",
                text_ply.replace("1.0\n", "1.0\nCreated by hand\ncomment \u{e9}\n").replace('\n', " \r\n")
            )
            .into(),
        ),
        ("open.ply", text_ply.replace("7\n", "7\n\n").replace("quality", "scan:id").trim_end().into()),
        ("mac.ply", text_ply.replace('\n', "\r").into()),
        ("one-line.stl", text_stl().replace('\n', " ").into()),
        ("little.ply", ply("binary_little_endian")),
        ("big.ply", ply("binary_big_endian")),
        ("binary.stl", binary_stl("")),
        ("solid.stl", binary_stl("solid cone")),
        ("padded.stl", [binary_stl("solid cone"), vec![0; 7]].concat()),
        ("uncounted.stl", uncounted),
        ("text.stl", text_stl().into()),
        ("shouted.STL", text_stl().to_uppercase().replace('\n', "\r\n").replace('.', ",").into()),
    ];
    let scene = "normals ward --size 200x100 --aa 1 --no-labels --set mesh.rotate=-70,0,20";
    let (expected, measures) = (folder.render(&format!("cone.obj {scene}")), folder.json("info cone.obj"));
    for (name, bytes) in forms {
        let found = folder.write(name, bytes).json(&format!("info {name}"));
        assert_measures(&found, 48, measures["area"].as_f64().unwrap(), name);
        assert_eq!(found["vertices"], measures["vertices"], "{name}");
        assert_alike(&folder.render(&format!("{name} {scene}")), &expected, name);
    }
    for setting in ["mesh.normals=flat", "mesh.normals=smooth", "mesh.crease=5", "mesh.crease=170"] {
        let picture = |name: &str| folder.render(&format!("{name} {scene} --set {setting}"));
        assert_alike(&picture("binary.stl"), &picture("cone.obj"), setting);
    }
}

/// The square, with more properties and their values for each vertex, and then these faces.
fn square(properties: &str, values: [&str; 4], faces: &str) -> Folder {
    let properties: String = properties.split_terminator(", ").map(|own| format!("property {own}\n")).collect();
    let (face_header, faces) = faces.split_once("|").unwrap();
    let rows: String = ["-1 -1 0", "1 -1 0", "1 1 0", "-1 1 0"]
        .iter()
        .zip(values)
        .map(|(at, more)| format!("{at} {more}\n"))
        .collect();
    let head = "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n";
    let folder = Folder::new();
    folder
        .write("a.ply", format!("{head}{properties}{face_header}\nend_header\n{rows}{faces}\n"))
        .write("my map.png", png(COLORS));
    folder
}

#[test]
fn a_ply_file_has_colours_normals_polygons_and_strips() {
    let (quad, orange) = ("element face 1\nproperty list uchar uint vertex_index|4 0 1 2 3", vec3(1.0, 0.4, 0.0));
    let shown = |folder: Folder, expression| show_input(&folder, "a.ply", expression, &[]);
    for (kind, values) in
        [("uchar", "255 102 0"), ("float", "1 0.4 0"), ("ushort", "65535 26214 0"), ("float", "255 102 0")]
    {
        let folder = square(&format!("{kind} red, {kind} green, {kind} blue"), [values; 4], quad);
        assert_quarters(&shown(folder, ALBEDO), [orange; 4], values);
    }
    shown(square("uchar red, uchar green, uchar blue", ["1 1 1"; 4], quad), ALBEDO).assert(
        Vec3::ZERO,
        Vec3::ZERO,
        "nearly black",
    );
    shown(square("float nx, float ny, float nz", ["3 0 4"; 4], quad), NORMAL).assert_direction(
        Vec3::ZERO,
        (0.6, 0.0, 0.8),
        "normals",
    );

    let painted = "element face 2\nproperty list uchar int vertex_indices\nproperty uchar red\nproperty uchar green\nproperty uchar blue";
    let faces = shown(square("", [""; 4], &format!("{painted}|3 0 1 2 255 102 0\n3 0 2 3 0 0 255")), ALBEDO);
    faces.assert(QUARTERS[3], orange, "a face's colour");
    faces.assert(QUARTERS[0], Vec3::Z, "a face's colour");
    let strips = square("", [""; 4], "element tristrips 1\nproperty list int int vertex_indices|5 0 1 3 2 -1");
    assert_quarters(&shown(strips, NORMAL), [vec3(0.5, 0.5, 1.0); 4], "a strip");
}

#[test]
fn a_ply_files_texture_lies_on_its_vertices_or_its_corners() {
    let face = "comment TextureFile my map.png\nelement face 1\nproperty list uchar int vertex_indices";
    let by_vertex = square("float s, float t", ["0 0", "1 0", "1 1", "0 1"], &format!("{face}|4 0 1 2 3"));
    let by_corner =
        square("", [""; 4], &format!("{face}\nproperty list uchar float texcoord|4 0 1 2 3 8 0 0 1 0 1 1 0 1"));
    for folder in [by_vertex, by_corner] {
        assert_quarters(&show_input(&folder, "a.ply", ALBEDO, &[]), colors([0, 1, 2, 3]), "a texture");
    }
}
