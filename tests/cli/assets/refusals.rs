//! Broken files, and small files that ask for much, are refused by their cause and within little memory.

use std::process::Command;

use ndotl::mesh::{Materials, Mesh, Normals, Progress, Request};
use serde_json::{Value, json};

use super::ply_and_stl::{binary_stl, ply, text_stl};
use super::support::*;
use crate::support::gltf::{CORNERS, Gltf};
use crate::support::{Folder, Output, assert_says};

/// `ndotl info`, with 400 MiB for its data.
fn capped(name: &str, bytes: impl AsRef<[u8]>) -> Output {
    let folder = Folder::new();
    folder.write(name, bytes);
    let script = format!("ulimit -d 409600 && exec \"$0\" info {name}");
    let mut shell = Command::new("sh");
    Output::of(
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_ndotl")])
            .env("RAYON_NUM_THREADS", "4")
            .current_dir(folder.path("")),
    )
}

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    let output = capped(name, bytes);
    assert_eq!(output.status, 2, "{cause}: {}", output.stderr);
    assert_says(&output.stderr, &[&format!("cannot read {name}"), cause]);
}

fn whole_files() -> [(&'static str, Vec<u8>); 6] {
    let mut file =
        Gltf::square(json!({ "alphaMode": "MASK", "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }));
    file.texture(&png(COLORS));
    [
        ("a.glb", file.glb()),
        ("a.gltf", file.with_data_uri().into()),
        ("text.ply", ply("ascii")),
        ("binary.ply", ply("binary_little_endian")),
        ("text.stl", text_stl().into()),
        ("binary.stl", binary_stl("solid cone")),
    ]
}

#[test]
fn a_cut_file_is_refused_wherever_it_ends() {
    for (name, bytes) in whole_files() {
        assert_eq!(capped(name, &bytes).status, 0, "{name}");
        for length in [100, bytes.len() / 3, bytes.len() * 3 / 4, bytes.len() - 30] {
            assert_refused(name, &bytes[..length], "cut short");
        }
        assert_refused(name, "", "it is empty");
        assert_refused(name, "version https://git-lfs.github.com/spec/v1\n", "Git LFS");
        assert_refused(name, "<html>Not found</html>", "it is not a");
    }
    let (folder, file) = (Folder::new(), Gltf::square(json!({})));
    folder.write("a.gltf", file.text(Some("a.bin")));
    assert_says(&folder.fails("info a.gltf"), &["cannot find a.bin"]);
    assert_says(&folder.write("a.bin", &file.bytes[..50]).fails("info a.gltf"), &["buffer 0", "cut short"]);
}

#[test]
fn a_gltf_file_that_points_outside_itself_is_refused() {
    let cases: [(&str, Value, &str); 12] = [
        ("/accessors/0/count", json!(4_000_000_000_u64), "accessor 0 states 4000000000 elements"),
        ("/accessors/3/count", json!(u64::MAX), "accessor 3 states"),
        ("/accessors/1/count", json!(3), "accessor 1 has 3 elements, for 4 vertices"),
        ("/accessors/0/count", json!(2), "uses vertex 3, but its primitive has only 2"),
        (
            "/accessors/0",
            json!({ "count": 90_000_000, "componentType": 5126, "type": "VEC3" }),
            "more than the file holds",
        ),
        ("/bufferViews/0/byteOffset", json!(u64::MAX), "buffer view 0 ends at"),
        ("/meshes/0/primitives/0/indices", json!(9), "uses accessor 9, but has only 4"),
        ("/meshes/0/primitives/0/material", json!(1), "uses material 1"),
        ("/nodes/0", json!({ "mesh": 0, "children": [7] }), "uses node 7"),
        ("/nodes", json!([{ "children": [1] }, { "mesh": 0, "children": [2] }, { "children": [0] }]), "cycle"),
        ("/asset/version", json!("1.0"), "it is glTF 1.0"),
        ("/nodes/0/mesh", json!("first"), "at line 1 column"),
    ];
    for (pointer, value, cause) in cases {
        let mut file = Gltf::square(json!({}));
        *file.json.pointer_mut(pointer).unwrap() = value;
        assert_refused("a.glb", file.glb(), cause);
    }
    for at in [8, 12] {
        let mut bytes = Gltf::square(json!({})).glb();
        bytes[at..at + 4].fill(0xff);
        assert_refused("a.glb", bytes, "states 4294967295 bytes");
    }
}

#[test]
fn instancing_past_the_limit_is_refused_before_anything_is_made() {
    let mut doubling = Gltf::square(json!({}));
    (0..200).for_each(|below| _ = doubling.push("nodes", json!({ "children": [below, below] })));
    doubling.json["scenes"][0]["nodes"] = json!([200]);
    assert_refused("a.glb", doubling.glb(), "triangles, and the limit is 50000000");

    let (mut copies, indices) = (Gltf::new(), [0, 1, 2].repeat(10_000));
    let primitive =
        json!({ "attributes": { "POSITION": copies.floats(&CORNERS) }, "indices": copies.indices(&indices) });
    copies.add(primitive, json!({}));
    (1..5000).for_each(|_| _ = copies.root(json!({ "mesh": 0 })));
    assert_refused("a.glb", copies.glb(), "not enough memory");
    copies.root(json!({ "mesh": 0 }));
    assert_refused("a.glb", copies.glb(), "place 50010000 triangles");

    // Doubling that draws nothing costs nothing, and a long chain takes no stack.
    (doubling.json["nodes"][0], doubling.json["scenes"][0]["nodes"]) = (json!({}), json!([200, 201]));
    (202..100_000).for_each(|next| _ = doubling.push("nodes", json!({ "children": [next] })));
    doubling.push("nodes", json!({ "mesh": 0 }));
    assert_says(&capped("a.glb", doubling.glb()).stdout, &["triangles  2"]);
}

#[test]
fn a_ply_or_stl_file_that_claims_too_much_is_refused() {
    let text = String::from_utf8(ply("ascii")).unwrap();
    let cases = [
        ("vertex 26", "vertex 4000000000", "states 4000000000 of `vertex`"),
        ("face 48", "face 18446744073709551615", "of `face`"),
        ("face 48", "face 49", "cut short"),
        ("3 0 1 24", "3 0 1 26", "face 0 uses vertex 26, but the file has only 26"),
        ("3 0 1 24", "3 0 -1 24", "uses vertex -1"),
        ("3 0 1 24", "255 0 1 24", "line 37 has fewer numbers"),
        ("3 0 1 24", "3 0 one 24", "line 37 has `one`"),
        ("short", "wide", "line 7 of its header"),
        ("face 48", "face 0", "it has no faces"),
    ];
    for (from, to, cause) in cases {
        assert_refused("a.ply", text.replacen(from, to, 1), cause);
    }
    let mut bytes = binary_stl("");
    bytes[80..84].fill(0xff);
    assert_refused("a.stl", bytes, "states 4294967295 triangles, but the file holds only 48");
    assert_refused("a.stl", text_stl().replacen("vertex 1e0", "vertex one", 1), "line 4 has `one`");
    assert_refused("a.stl", text_stl().replacen("endloop", "vertex 0 0 0\nendloop", 1), "each facet must have three");
}

#[test]
fn no_damage_makes_a_reader_panic_or_give_an_unsound_mesh() {
    let (folder, mut random, mut loaded) = (Folder::new(), fastrand::Rng::with_seed(16), 0);
    for (name, whole) in whole_files() {
        for _ in 0..400 {
            let mut bytes = whole.clone();
            for _ in 0..random.usize(1..4) {
                let at = random.usize(..bytes.len());
                bytes[at] = if bytes[at].is_ascii_digit() { random.u8(b'0'..=b'9') } else { random.u8(..) };
            }
            let request = Request {
                source: folder.write(name, bytes).path(name),
                detail: None,
                normals: Normals::File,
                crease: 40.0,
            };
            if let Ok(mesh) = Mesh::load(&request, &Progress::default(), &mut Vec::new()) {
                crate::mesh_properties::assert_sound(&mesh.with_tangents());
                assert_eq!(Materials::default().reload(&mesh, true, &mut Vec::new()).parts.len(), mesh.parts.len());
                loaded += 1;
            }
        }
    }
    assert!(loaded > 500);
}
