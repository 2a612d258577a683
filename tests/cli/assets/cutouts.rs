//! What alpha cuts out is not drawn, probed or shadowing; what it blends shows what lies behind.

use glam::{DVec3, Vec3};
use serde_json::{Value, json};

use super::support::*;
use crate::light::{at, light};
use crate::mesh_support::{self, ALBEDO, square_with};
use crate::support::gltf::Gltf;
use crate::support::{Folder, rgb};

/// White, with a quarter at each of these alphas.
fn alphas(levels: [u8; 4]) -> Vec<u8> {
    png(levels.map(|level| [255, 255, 255, level]))
}

fn drawn(shown: &mesh_support::Shown) -> [bool; 4] {
    QUARTERS.map(|point| shown.at(point).is_some())
}

#[test]
fn map_d_cuts_by_its_alpha_or_else_its_grey() {
    let levels = [0, 100, 160, 255];
    for (statements, image) in [
        ("map_d a.png", alphas(levels)),
        ("map_d a.png", greys(levels)),
        ("d 0\nmap_d a.png", greys(levels)),
        ("d 0.2\nmap_d a.png", greys(levels)),
    ] {
        let folder = square_with(statements);
        assert_eq!(
            drawn(&mesh_support::show(folder.write("a.png", image), ALBEDO, &[])),
            [false, false, true, true],
            "{statements}"
        );
    }
    let folder = square_with("map_Kd a.png");
    assert_eq!(drawn(&mesh_support::show(folder.write("a.png", alphas(levels)), ALBEDO, &[])), [true; 4]);
    let given = mesh_support::show_input(&folder, "model.obj --texture alpha=a.png", ALBEDO, &[]);
    assert_eq!(drawn(&given), [false, false, true, true]);
}

fn leaf(mode: &str) -> Value {
    json!({ "alphaMode": mode, "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } })
}

#[test]
fn a_mask_multiplies_the_factor_the_texel_and_the_vertex() {
    let mut file = Gltf::square(leaf("OPAQUE"));
    file.texture(&alphas([0, 100, 160, 255]));
    assert_eq!(drawn(&show(&file, ALBEDO, "")), [true; 4]);
    (file.json["materials"][0]["alphaMode"], file.json["materials"][0]["alphaCutoff"]) = ("MASK".into(), 0.3.into());
    for rate in RATES {
        let shown = show(&file, "vec3(s.alpha)", &format!("--per {rate}"));
        assert_eq!(drawn(&shown), [false, true, true, true], "{rate}");
        shown.assert(QUARTERS[2], Vec3::splat(160.0 / 255.0), rate);
    }
    file.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = json!([1, 1, 1, 0.6]);
    assert_eq!(drawn(&show(&file, ALBEDO, "")), [false, false, true, true]);
    file.primitive()["attributes"]["COLOR_0"] = file.floats(&[[1.0, 1.0, 1.0, 0.6]; 4]).into();
    assert_eq!(drawn(&show(&file, ALBEDO, "--set light.shadows=true")), [false, false, false, true]);
}

#[test]
fn no_dialect_draws_or_probes_a_cut_out_pixel() {
    let mut file = Gltf::square(leaf("MASK"));
    file.texture(&alphas([0, 255, 255, 255]));
    let folder = holding(&file);
    folder.write("bare.frag", "void main() { gl_FragColor = vec4(1.0); }");
    for shader in [
        "lambert",
        "pbr --env furnace",
        "bare.frag",
        "examples/per-vertex.vert examples/per-vertex.frag",
        "examples/phong-fragment.shader",
    ] {
        let scene = format!("{shader} model.glb --size 64x64 --set scene.background=transparent");
        let picture = folder.render(&scene);
        assert_eq!([22, 42].map(|x| picture.get_pixel(x, 22)[3]), [0, 255], "{shader}");
        let has_color = |x| folder.json(&format!("probe {scene} --pixel {x},22"))["views"][0]["color"].is_array();
        assert_eq!([22, 42].map(has_color), [false, true], "{shader}");
    }
}

#[test]
fn further_passes_and_stages_work_on_a_mesh_with_cut_outs() {
    let mut file = Gltf::square(leaf("MASK"));
    file.texture(&alphas([0, 255, 255, 255]));
    let (folder, post) = (
        holding(&file),
        "uniform sampler2D u_sceneNormal;\nuniform vec2 u_resolution;\nvoid main() {
        #ifdef POSTPROCESSING
        gl_FragColor = vec4(texture2D(u_sceneNormal, gl_FragCoord.xy / u_resolution).zzz, 1.0);
        #else
        gl_FragColor = vec4(1.0);
        #endif
    }",
    );
    let picture = folder.write("post.frag", post).render("post.frag model.glb --size 64x64");
    assert_eq!([22, 42].map(|x| rgb(&picture, x, 22)[0]), [0, 255]);

    let copy = "#version 330\nlayout(triangles) in;\nlayout(triangle_strip, max_vertices = 3) out;
        void main() { for (int i = 0; i < 3; i++) { gl_Position = gl_in[i].gl_Position; EmitVertex(); } }";
    folder
        .write("a.vert", "#version 330\nin vec3 aPos;\nvoid main() { gl_Position = vec4(aPos, 1.0); }")
        .write("a.geom", copy);
    folder.write("a.frag", "#version 330\nout vec4 color;\nvoid main() { color = vec4(1.0); }");
    assert_eq!(rgb(&folder.render("a.vert a.geom a.frag model.glb --size 64x64"), 42, 22), [255; 3]);
}

/// The light in each quarter of a white wall, from straight ahead through a square that is behind the camera.
fn through(material: Value, turn: [f32; 4], settings: &str) -> [f64; 4] {
    let mut file = Gltf::new();
    file.add_square(json!({}), json!({}));
    file.add_square(material, json!({ "translation": [0, 0, 5], "rotation": turn }));
    file.texture(&alphas([0, 100, 160, 255]));
    let options = "--set diffuse=1 --set scene.ambient=0 --set light.direction=0,0,1 --set light.shadows=true";
    let picture = light(
        &holding(&file),
        &format!("lambert model.glb {options} {settings} --set mesh.fit=false --size 40x40 --aa 1"),
    );
    [(11, 11), (29, 11), (11, 29), (29, 29)].map(|(x, y)| at(&picture, x, y).x.round())
}

#[test]
fn light_passes_cut_outs_and_the_backs_of_one_sided_faces() {
    let (facing, away) = ([0.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 0.0]);
    assert_eq!(through(leaf("OPAQUE"), facing, ""), [0.0; 4]);
    assert_eq!(through(leaf("MASK"), facing, ""), [1.0, 1.0, 0.0, 0.0]);
    assert_eq!(through(leaf("BLEND"), facing, ""), [1.0, 1.0, 0.0, 0.0]);
    assert_eq!(through(leaf("MASK"), facing, "--set samplers.alpha.flip=true"), [0.0, 0.0, 1.0, 1.0]);
    let mut turned = leaf("MASK");
    turned["alphaCutoff"] = 0.2.into();
    turned["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        json!({ "KHR_texture_transform": { "offset": [1.5, -0.5] } });
    assert_eq!(through(turned, facing, ""), [0.0, 0.0, 0.0, 1.0]);
    assert_eq!(through(json!({}), away, ""), [1.0; 4]);
    assert_eq!(through(json!({ "doubleSided": true }), away, ""), [0.0; 4]);
}

/// Half red in front of half green, in front of solid blue that covers the left half. The file has the nearest first.
fn panes() -> Folder {
    let (mut file, pane) = (
        Gltf::new(),
        |color: [f32; 4]| json!({ "alphaMode": "BLEND", "doubleSided": true, "pbrMetallicRoughness": { "baseColorFactor": color } }),
    );
    file.add_square(pane([1.0, 0.0, 0.0, 0.5]), json!({ "translation": [0, 0, 0.4] }));
    file.add_square(pane([0.0, 1.0, 0.0, 0.5]), json!({}));
    file.add_square(
        json!({ "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 1, 1] } }),
        json!({ "translation": [-1, 0, -0.4] }),
    );
    let folder = holding(&file);
    folder.write("flat.glsl", "#pragma ndotl linear\nvec3 shade(Surface s, Light light) { return s.albedo; }");
    folder
}

#[test]
fn blended_materials_are_laid_over_each_other_from_back_to_front() {
    let (folder, scene) = (
        panes(),
        "flat.glsl model.glb --set mesh.fit=false --set scene.ambient=0 --set scene.background=#ffffff --size 40x40",
    );
    for rate in RATES {
        for traced in ["", "--set light.shadows=true"] {
            let picture = light(&folder, &format!("{scene} --per {rate} {traced}"));
            assert!(at(&picture, 12, 18).abs_diff_eq(DVec3::new(0.5, 0.25, 0.25), 1e-3), "{rate} {traced}");
            assert!(at(&picture, 28, 18).abs_diff_eq(DVec3::new(0.75, 0.5, 0.25), 1e-3), "{rate} {traced}");
        }
    }
    let from_behind = light(&folder, &format!("{scene} --set camera.position=0,0,-4"));
    assert!(at(&from_behind, 12, 18).abs_diff_eq(DVec3::new(0.5, 0.75, 0.25), 1e-3));
    crate::support::assert_near(
        rgb(&folder.render(&format!("{scene} --set scene.color_space=gamma")), 28, 18),
        [191, 128, 64],
    );
    assert_eq!(folder.render(&format!("{scene} --set scene.background=transparent")).get_pixel(28, 18)[3], 191);
}

#[test]
fn fine_blended_detail_keeps_its_mean_under_traced_light() {
    let mut material = leaf("BLEND");
    let tiled = json!({ "KHR_texture_transform": { "scale": [40, 40] } });
    material["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] = tiled;
    let mut file = Gltf::new();
    [0.0, 0.3].into_iter().for_each(|z| _ = file.add_square(material.clone(), json!({ "translation": [0, 0, z] })));
    file.texture(&alphas([0, 102, 102, 204]));
    let folder = holding(&file);
    for traced in ["", "--set light.shadows=true"] {
        let picture =
            folder.render(&format!("lambert model.glb --size 64x64 --set scene.background=transparent {traced}"));
        let middle = crate::support::crop(&picture, 20, 20, 24, 24);
        let mean = middle.pixels().map(|pixel| f64::from(pixel[3]) / 255.0).sum::<f64>() / 576.0;
        assert!((mean - (1.0 - 0.6 * 0.6)).abs() < 0.03, "{traced}: {mean}");
    }
}

#[test]
fn the_floor_shows_through_a_blended_material() {
    let folder = panes();
    let scene = "flat.glsl model.glb --set mesh.fit=false --set scene.ambient=0 --set camera.position=0,2,4 --size 40x40 --aa 1";
    let floor = "--set floor.style=matte --set floor.color=1,1,1 --set light.direction=0,1,0 --set light.shadows=false";
    for rate in ["fragment", "vertex"] {
        let picture = light(&folder, &format!("{scene} {floor} --per {rate}"));
        assert!(
            at(&picture, 28, 24).abs_diff_eq(DVec3::new(0.75, 0.5, 0.25), 1e-3),
            "{rate}: {}",
            at(&picture, 28, 24)
        );
    }
}
