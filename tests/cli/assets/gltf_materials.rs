//! glTF's textures, samplers, transforms and sides.

use std::f32::consts::FRAC_PI_2;
use std::io::ErrorKind;
use std::net::TcpListener;

use glam::Vec3;
use image::ImageFormat;
use serde_json::{Value, json};

use super::support::*;
use crate::mesh_support::{ALBEDO, NORMAL};
use crate::support::gltf::{Gltf, encoded};
use crate::support::{assert_says, centre};

/// The square in [`COLORS`], with `info` laid over its use of the texture.
fn painted(mut info: Value, sampler: Value) -> Gltf {
    info["index"] = 0.into();
    let mut file = Gltf::square(json!({ "pbrMetallicRoughness": { "baseColorTexture": info } }));
    file.texture(&png(COLORS));
    file.json["textures"][0]["sampler"] = file.push("samplers", sampler).into();
    file
}

fn transformed(transform: Value) -> Value {
    json!({ "extensions": { "KHR_texture_transform": transform } })
}

#[test]
fn a_texture_is_scaled_then_rotated_then_moved() {
    // By the extension's own formula, with V down: (u, v) becomes (v, 1 - u), and then (v / 2, 1 - u / 2).
    let cases = [
        (json!({ "offset": [0.5, 0] }), [1, 0, 3, 2]),
        (json!({ "offset": [0, 0.5], "scale": [1, 0.5] }), [2, 3, 2, 3]),
        (json!({ "rotation": FRAC_PI_2, "offset": [0, 1] }), [2, 0, 3, 1]),
        (json!({ "rotation": FRAC_PI_2, "offset": [0, 1], "scale": [0.5, 1] }), [2, 2, 3, 3]),
    ];
    for (transform, order) in cases {
        for rate in RATES {
            let shown = show(&painted(transformed(transform.clone()), json!({})), ALBEDO, &format!("--per {rate}"));
            assert_quarters(&shown, colors(order), &format!("{transform} per {rate}"));
        }
    }
}

#[test]
fn a_sampler_wraps_each_axis_its_own_way_and_may_be_nearest() {
    let (repeat, clamp, mirror) = (10497, 33071, 33648);
    let beyond = || transformed(json!({ "offset": [1, 1] }));
    for (s, t, order) in [(repeat, clamp, [2, 3, 2, 3]), (clamp, mirror, [3, 3, 1, 1]), (mirror, repeat, [1, 0, 3, 2])]
    {
        let shown = show(&painted(beyond(), json!({ "wrapS": s, "wrapT": t })), ALBEDO, "");
        assert_quarters(&shown, colors(order), &format!("{s} and {t}"));
    }
    let magnified = || transformed(json!({ "scale": [0.01, 0.01], "offset": [0.495, 0.2] }));
    let near_the_edge =
        |filter: u32| show(&painted(magnified(), json!({ "magFilter": filter })), ALBEDO, "").at(QUARTERS[0]).unwrap();
    assert_eq!(near_the_edge(9728), Vec3::X);
    assert!(near_the_edge(9729).y > 0.2);
}

#[test]
fn a_map_may_lie_on_other_uvs() {
    let turned = [[1.0, 0.0], [0.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
    for (set, info) in [(1, json!({ "texCoord": 1 })), (3, transformed(json!({ "texCoord": 3 })))] {
        let mut file = painted(info, json!({}));
        file.primitive()["attributes"][format!("TEXCOORD_{set}")] = file.floats(&turned).into();
        for rate in RATES {
            assert_quarters(&show(&file, ALBEDO, &format!("--per {rate}")), colors([3, 2, 1, 0]), rate);
        }
    }
    // Tangents follow the UVs that the normal map lies on.
    let mut file = Gltf::square(json!({ "normalTexture": { "index": 0, "scale": 0.5 } }));
    file.texture(&png([[189, 209, 204, 255]; 4]));
    show(&file, NORMAL, "").assert_direction(Vec3::ZERO, (0.24, 0.32, 0.6), "the first UVs");
    file.primitive()["attributes"]["TEXCOORD_1"] = file.floats(&turned).into();
    file.json["materials"][0]["normalTexture"]["texCoord"] = 1.into();
    show(&file, NORMAL, "").assert_direction(Vec3::ZERO, (-0.24, -0.32, 0.6), "the second UVs");
    show(&file, "vec3(s.uv, 0.0 * s.tangent.x)", "").assert(QUARTERS[0], (0.2, 0.8, 0.0), "the first are as they were");
}

#[test]
fn a_back_face_is_hidden_or_has_its_normal_reversed() {
    for rate in RATES {
        let behind = format!("--per {rate} --set mesh.turn=180");
        assert_eq!(show(&Gltf::square(json!({})), NORMAL, &behind).at(Vec3::ZERO), None, "{rate}");
        show(&Gltf::square(json!({})), NORMAL, &format!("{behind} --set mesh.cull=none")).assert_direction(
            Vec3::ZERO,
            Vec3::Z,
            rate,
        );
        let two_sided = Gltf::square(json!({ "doubleSided": true }));
        show(&two_sided, NORMAL, &behind).assert_direction(Vec3::ZERO, Vec3::Z, rate);
        assert_eq!(show(&two_sided, NORMAL, &format!("{behind} --set mesh.cull=back")).at(Vec3::ZERO), None, "{rate}");
        show(&two_sided, NORMAL, &format!("--per {rate}")).assert_direction(Vec3::ZERO, Vec3::Z, rate);
    }
}

#[test]
fn webp_is_read_and_a_lost_texture_is_named() {
    let mut file = painted(json!({}), json!({}));
    file.texture(&encoded(&quarters(COLORS), ImageFormat::WebP));
    file.json["textures"][0] = json!({ "extensions": { "EXT_texture_webp": { "source": 1 } } });
    file.json["extensionsRequired"] = json!(["EXT_texture_webp"]);
    assert_quarters(&show(&file, ALBEDO, ""), colors([0, 1, 2, 3]), "WebP");

    let cut = file.view(&png(COLORS)[..80]);
    for (image, says) in [
        (json!({ "uri": "gone.png" }), "gone.png"),
        (json!({ "bufferView": cut }), "image 1"),
        (json!({ "bufferView": 99 }), "buffer view 99"),
    ] {
        file.json["images"][1] = image;
        let shown = show(&file, ALBEDO, "");
        shown.assert(Vec3::ZERO, Vec3::ONE, says);
        shown.assert_warns(&[says]);
    }
}

#[test]
fn no_uri_is_fetched() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let uri = |name: &str| format!("http://{}/{name}", server.local_addr().unwrap());
    let mut file = painted(json!({}), json!({}));
    file.json["images"][0] = json!({ "uri": uri("a.png") });
    show(&file, ALBEDO, "").assert_warns(&["a.png", "nothing from a network"]);
    let folder = holding(&file);
    assert_says(
        &folder.write("a.gltf", file.text(Some(&uri("a.bin")))).fails("info a.gltf"),
        &["a.bin", "nothing from a network"],
    );
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn an_unlit_material_shows_its_colour_whatever_the_light() {
    let pbr = json!({ "baseColorFactor": [0.2159, 1, 0, 1] });
    let folder =
        holding(&Gltf::square(json!({ "pbrMetallicRoughness": pbr, "extensions": { "KHR_materials_unlit": {} } })));
    for rate in RATES {
        assert_eq!(
            centre(&folder.render(&format!("pbr model.glb --per {rate} --size 32x32"))),
            [128, 255, 0],
            "{rate}"
        );
    }
    // A model that reads no emission lights it as any other.
    assert_eq!(
        centre(&folder.render("lambert model.glb --size 32x32 --set light.intensity=0 --set scene.ambient=0")),
        [0; 3]
    );
}
