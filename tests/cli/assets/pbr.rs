//! `pbr` against the glTF 2.0 specification's appendix B, and what opens when no shader is named.

use std::f64::consts::PI;

use glam::DVec3;
use serde_json::json;

use super::support::*;
use crate::light::{at, light, ray};
use crate::mesh_support::square_with;
use crate::support::gltf::Gltf;

/// The BRDF over a surface whose normal is +Z.
fn specified(base: DVec3, metallic: f64, roughness: f64, l: DVec3, v: DVec3) -> DVec3 {
    let (h, a2) = ((l + v).normalize(), roughness.powi(4));
    let d = a2 / (PI * (h.z * h.z * (a2 - 1.0) + 1.0).powi(2));
    let g1 = |cosine: f64| 2.0 * cosine / (cosine + (a2 + (1.0 - a2) * cosine * cosine).sqrt());
    let (specular, weight) = (d * g1(l.z) * g1(v.z) / (4.0 * l.z * v.z), (1.0 - v.dot(h).abs()).powi(5));
    let metal = specular * (base + (1.0 - base) * weight);
    let dielectric = (base / PI).lerp(DVec3::splat(specular), 0.04 + 0.96 * weight);
    dielectric.lerp(metal, metallic)
}

const BASE: DVec3 = DVec3::new(0.8, 0.4, 0.1);

fn square(metallic: f64, roughness: f64) -> Gltf {
    let pbr = json!({ "baseColorFactor": BASE.extend(1.0).to_array(), "metallicFactor": metallic, "roughnessFactor": roughness });
    let mut file = Gltf::square(
        json!({ "pbrMetallicRoughness": pbr, "emissiveFactor": [0, 0, 0.5], "occlusionTexture": { "index": 0 } }),
    );
    file.texture(&greys([153; 4]));
    file.json["nodes"][0]["scale"] = json!([20, 20, 20]);
    file
}

#[test]
fn every_pixel_under_a_light_is_the_specifications() {
    let (camera, l) = (DVec3::new(0.0, -3.0, 2.5), DVec3::new(0.1, 0.7, 0.6).normalize());
    let options =
        "--set mesh.fit=false --set scene.ambient=0 --set camera.position=0,-3,2.5 --set light.direction=0.1,0.7,0.6";
    for (metallic, roughness) in [(0.0, 0.2), (0.0, 1.0), (0.4, 0.5), (1.0, 0.15), (1.0, 0.7)] {
        let picture =
            light(&holding(&square(metallic, roughness)), &format!("pbr model.glb {options} --size 24x24 --aa 1"));
        for (x, y, _) in picture.enumerate_pixels() {
            let expected = PI * specified(BASE, metallic, roughness, l, -ray(camera, 24, x, y)) * l.z + 0.5 * DVec3::Z;
            let error = ((at(&picture, x, y) - expected) / expected).abs().max_element();
            assert!(error < 5e-3, "{metallic}, {roughness} at {x},{y}: {}, not {expected}", at(&picture, x, y));
        }
    }
}

#[test]
fn an_environment_gives_the_integral_dimmed_by_the_occlusion_map() {
    const STEPS: u32 = 200;
    for (metallic, roughness) in [(0.0, 0.5), (1.0, 0.6)] {
        let sample = |at: u32| {
            let (z, turn) =
                ((f64::from(at / STEPS) + 0.5) / f64::from(STEPS), 2.0 * PI * f64::from(at % STEPS) / f64::from(STEPS));
            let l = (glam::DVec2::from_angle(turn) * (1.0 - z * z).sqrt()).extend(z);
            specified(BASE, metallic, roughness, l, DVec3::Z) * z * 2.0 * PI / f64::from(STEPS * STEPS)
        };
        let expected = 0.6 * (0..STEPS * STEPS).map(sample).sum::<DVec3>() + 0.5 * DVec3::Z;
        let picture = light(&holding(&square(metallic, roughness)), "pbr model.glb --env furnace --size 15x15 --aa 1");
        assert!(at(&picture, 7, 7).abs_diff_eq(expected, 0.01), "{}, not {expected}", at(&picture, 7, 7));
    }
}

#[test]
fn physical_materials_open_as_pbr_under_the_studio_when_no_shader_is_named() {
    let (small, as_meant) =
        ("--size 48x48 --set output.light_samples=8", "pbr --env studio --set scene.tone_map=neutral");
    for (folder, mesh) in [(holding(&square(1.0, 0.3)), "model.glb"), (square_with("Pm 1"), "model.obj")] {
        assert!(
            folder.render(&format!("{mesh} {small}")) == folder.render(&format!("{as_meant} {mesh} {small}")),
            "{mesh}"
        );
        let own = format!("{mesh} --env sky --set scene.tone_map=none {small}");
        assert!(folder.render(&own) == folder.render(&format!("pbr {own}")), "{mesh}");
    }
    let views = |folder: &crate::support::Folder, input: &str| {
        folder.json(&format!("probe {input}"))["views"].as_array().unwrap().len()
    };
    assert_eq!(views(&square_with("Ks 1 1 1\nNs 20"), "model.obj"), 8);
    assert_eq!(views(square_with("Pm 1").write("old.toml", "version = 1\nmesh.source = 'model.obj'"), "old.toml"), 8);
}
