//! glTF's containers, accessors, nodes and poses.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec3;
use serde_json::json;

use super::support::*;
use crate::mesh_support::{ALBEDO, NORMAL, show_input};
use crate::support::gltf::*;
use crate::support::{Folder, assert_says};

#[test]
fn every_container_holds_the_same_model() {
    let mut file = Gltf::square(json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }));
    file.texture(&png(COLORS));
    // What is not drawn need not be valid.
    file.json["animations"] = json!([{ "channels": [{ "target": { "path": "pointer" } }] }]);
    file.push("scenes", json!({ "name": "Empty" }));
    let folder = Folder::new();
    folder.write("a.glb", file.glb()).write("b.gltf", file.with_data_uri()).write("misnamed.gltf", file.glb());
    folder.write("marked.GLTF", format!("\u{feff}{}\r\n", file.with_data_uri()));
    file.json["images"][0] = json!({ "uri": "maps/my%20colours.png" });
    folder.write("c.gltf", file.text(Some("Two%20Words.bin"))).write("two words.bin", &file.bytes);
    folder.write("maps/my colours.png", png(COLORS));
    for name in ["a.glb", "b.gltf", "misnamed.gltf", "marked.GLTF", "c.gltf"] {
        let shown = show_input(&folder, name, ALBEDO, &[]);
        assert_quarters(&shown, colors([0, 1, 2, 3]), name);
        shown.assert_quiet(name);
    }
}

#[test]
fn nodes_compose_from_the_root_down_and_only_the_default_scene_shows() {
    let mut file = Gltf::square(json!({}));
    file.json["nodes"] = json!([
        { "mesh": 0, "translation": [1, 0, 0], "scale": [2, 1, 1] },
        { "children": [0], "rotation": [0, 0, FRAC_1_SQRT_2, FRAC_1_SQRT_2] },
        { "children": [1], "matrix": [3, 0, 0, 0, 0, 3, 0, 0, 0, 0, 3, 0, 6_000_000.25, 0, 5, 1] },
        { "mesh": 0 },
        { "mesh": 0, "extensions": { "KHR_node_visibility": { "visible": false } } },
    ]);
    (file.json["scenes"], file.json["scene"]) = (json!([{ "nodes": [3] }, { "nodes": [2, 4] }]), json!(1));
    let found = info(&file);
    assert_measures(&found, 2, 72.0, "a tree");
    assert_vector(&found["centre"], [6_000_000.25, 3.0, 5.0], "a tree");
    assert_vector(&found["size"], [6.0, 12.0, 0.0], "a tree");
}

#[test]
fn a_mirrored_or_stretched_node_keeps_its_front_and_its_normals() {
    let mut file = Gltf::square(json!({}));
    file.primitive()["attributes"]["NORMAL"] = file.floats(&[[0.6, 0.0, 0.8]; 4]).into();
    file.primitive()["attributes"]["TANGENT"] = file.floats(&[[0.8, 0.0, -0.6, 1.0]; 4]).into();
    file.json["nodes"][0]["scale"] = json!([-2, 1, 1]);
    for rate in ["vertex", "fragment"] {
        show(&file, NORMAL, &format!("--per {rate}")).assert_direction(Vec3::ZERO, (-0.3, 0.0, 0.8), rate);
    }
    show(&file, NORMAL, "--per face").assert_direction(Vec3::ZERO, Vec3::Z, "face");
    show(&file, "0.5 + 0.5 * s.tangent", "").assert_direction(Vec3::ZERO, (-1.6, 0.0, -0.6), "the file's tangent");
    show(&file, "0.5 + 0.5 * s.bitangent", "").assert_direction(Vec3::ZERO, Vec3::Y, "its handedness");
    show(&file, NORMAL, "--set mesh.scale=-1,1,1").assert_direction(Vec3::ZERO, (0.3, 0.0, 0.8), "mirrored twice");
}

#[test]
fn strips_and_fans_face_the_front_and_lines_are_named() {
    for (mode, order) in [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])] {
        for is_indexed in [true, false] {
            let mut file = Gltf::square(json!({}));
            let mut primitive = json!({ "mode": mode, "material": 0, "attributes": { "POSITION": 0 } });
            match is_indexed {
                true => primitive["indices"] = file.accessor(UNSIGNED_BYTE, &order.map(|at| [at as u8])).into(),
                false => primitive["attributes"]["POSITION"] = file.floats(&order.map(|at| CORNERS[at])).into(),
            }
            file.json["meshes"][0]["primitives"] = json!([primitive, { "mode": 1, "attributes": { "POSITION": 0 } }]);
            let shown = show(&file, NORMAL, "");
            assert_quarters(&shown, [Vec3::new(0.5, 0.5, 1.0); 4], &format!("mode {mode}"));
            shown.assert_warns(&["points and lines are not drawn"]);
        }
    }
}

#[test]
fn accessors_may_be_sparse_quantised_and_interleaved() {
    let mut file = Gltf::square(json!({}));
    let (indices, values) = (file.view(&[1, 2]), file.view(bytemuck::cast_slice(&[3.0_f32, -1.0, 0.0, 3.0, 1.0, 0.0])));
    let indices = json!({ "bufferView": indices, "componentType": UNSIGNED_BYTE });
    file.json["accessors"][0]["sparse"] = json!({ "count": 2, "indices": indices, "values": { "bufferView": values } });
    assert_measures(&info(&file), 2, 8.0, "sparse");
    file.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    assert_measures(&info(&file), 2, 3.0, "sparse over zeros");

    // Three shorts and padding, three bytes and padding, two unsigned shorts.
    let vertex = |[x, y, _]: [f32; 3]| {
        let (position, uv) = (
            [x as i16 * 100, y as i16 * 100, 0, 0],
            [(1.0 + x) * 32_767.5, (1.0 - y) * 32_767.5].map(|own| own as u16),
        );
        [bytemuck::bytes_of(&position), &[0, -76_i8 as u8, 102, 0], bytemuck::bytes_of(&uv)].concat()
    };
    let view = file.view(&CORNERS.map(vertex).concat());
    file.json["bufferViews"][view]["byteStride"] = 16.into();
    for (index, (offset, component, kind)) in
        [(0, SHORT, "VEC3"), (8, BYTE, "VEC3"), (12, UNSIGNED_SHORT, "VEC2")].into_iter().enumerate()
    {
        file.json["accessors"][index] = json!({
            "bufferView": view, "byteOffset": offset, "componentType": component, "type": kind, "count": 4, "normalized": index > 0,
        });
    }
    (file.json["nodes"][0]["scale"], file.json["extensionsRequired"]) =
        (json!([0.01, 0.01, 0.01]), json!(["KHR_mesh_quantization"]));
    assert_measures(&info(&file), 2, 4.0, "quantised");
    show(&file, NORMAL, "").assert_direction(Vec3::ZERO, (0.0, -0.6, 0.8), "quantised normals");
    show(&file, "vec3(s.uv, 0.0)", "").assert(QUARTERS[0], (0.2, 0.8, 0.0), "quantised UVs");
}

#[test]
fn vertex_colours_are_linear_and_only_some_primitives_need_them() {
    let mut file = Gltf::new();
    file.add_square(json!({}), json!({ "translation": [-1, 0, 0] }));
    file.add_square(json!({}), json!({ "translation": [1, 0, 0] }));
    let colors = file.accessor(UNSIGNED_BYTE, &[[255_u8, 55, 0, 255]; 4]);
    (file.json["accessors"][colors]["normalized"], file.primitive()["attributes"]["COLOR_0"]) =
        (true.into(), colors.into());
    for space in ["gamma", "linear"] {
        let shown = show(&file, ALBEDO, &format!("--set scene.color_space={space}"));
        assert_quarters(&shown, [[Vec3::new(1.0, 0.502, 0.0), Vec3::ONE]; 2].as_flattened().try_into().unwrap(), space);
    }
}

#[test]
fn a_primitive_without_normals_is_flat_beside_one_with() {
    let mut file = Gltf::new();
    file.add_square(json!({}), json!({ "translation": [0, 2, 0] }));
    let roof = file.floats(&[[-1.0, -1.0, 0.0], [0.0, -1.0, 0.2], [0.0, 1.0, 0.2], [1.0, -1.0, 0.0]]);
    let indices = file.indices(&[0, 1, 2, 1, 3, 2]);
    file.add(json!({ "attributes": { "POSITION": roof }, "indices": indices }), json!({}));
    let shown = show(&file, NORMAL, "");
    shown.assert_direction((-0.1, -0.5, 0.18), (-0.2, 0.0, 1.0), "left");
    shown.assert_direction((0.1, -0.5, 0.18), (0.2, 0.0, 1.0), "right");
    shown.assert_direction((0.5, 1.1, 0.0), Vec3::Z, "the square");
}

#[test]
fn skins_and_morphs_show_at_rest() {
    let mut file = Gltf::square(json!({}));
    file.primitive()["targets"] = json!([{ "POSITION": file.floats(&CORNERS) }]);
    assert_measures(&info(&file), 2, 4.0, "no weights");
    file.json["meshes"][0]["weights"] = json!([0.5]);
    assert_measures(&info(&file), 2, 9.0, "the mesh's weights");
    file.json["nodes"][0]["weights"] = json!([0.0]);

    // The joints place a skinned mesh, and its own node does not. The second joint is 2 above where it was bound.
    let moved_down = [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, -1.0, 0.0, 1.0];
    let binds = file.floats(&[moved_down; 2]);
    file.primitive()["attributes"]["JOINTS_0"] = file.accessor(UNSIGNED_BYTE, &[[0_u8, 1, 0, 0]; 4]).into();
    let [low, high] = [[1.0, 0.0, 0.0, 0.0], [0.5, 0.5, 0.0, 0.0]];
    file.primitive()["attributes"]["WEIGHTS_0"] = file.floats(&[low, low, high, high]).into();
    (file.json["nodes"][0]["skin"], file.json["nodes"][0]["scale"]) = (0.into(), json!([9, 9, 9]));
    file.root(json!({ "translation": [0, 1, 0], "children": [2] }));
    file.push("nodes", json!({ "translation": [0, 2, 0] }));
    file.push("skins", json!({ "joints": [1, 2], "inverseBindMatrices": binds }));
    assert_measures(&info(&file), 2, 6.0, "a skin");
}

#[test]
fn instances_multiply_and_share_no_more_vertices_than_they_use() {
    let mut file = Gltf::square(json!({}));
    let (places, scales) =
        (file.floats(&[[0.0; 3], [5.0, 0.0, 0.0], [10.0, 0.0, 0.0]]), file.floats(&[[1.0; 3], [2.0; 3], [1.0; 3]]));
    file.json["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": places, "SCALE": scales } } });
    assert_measures(&info(&file), 6, 24.0, "instanced");

    let mut file = Gltf::new();
    let positions = file.floats(&Vec::from_iter((0..900).map(|at| [(at % 30) as f32, (at / 30) as f32, 0.0])));
    for corners in [[0, 29, 899], [31, 32, 61]] {
        let indices = file.indices(&corners);
        file.add(json!({ "attributes": { "POSITION": positions }, "indices": indices }), json!({}));
    }
    assert_measures(&info(&file), 2, 421.0, "one list of vertices");
    assert_eq!(info(&file)["vertices"], 6);
}

#[test]
fn an_extension_is_refused_if_required_and_listed_if_optional() {
    let mut file = Gltf::square(json!({}));
    file.json["extensionsUsed"] = json!(["KHR_materials_sheen", "KHR_texture_transform"]);
    assert_eq!(info(&file)["ignored_extensions"], json!(["KHR_materials_sheen"]));
    assert_says(&holding(&file).ok("info model.glb").stdout, &["ignores", "KHR_materials_sheen"]);
    show(&file, ALBEDO, "").assert_quiet("optional");
    file.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression", "KHR_texture_transform"]);
    assert_says(
        &holding(&file).fails("render model.glb"),
        &["model.glb", "requires KHR_draco_mesh_compression, which"],
    );
}
