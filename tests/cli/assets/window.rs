//! Assets in the real window: every file reloads, and the panel lists the materials.

use serde_json::json;

use super::support::*;
use crate::support::gltf::{CORNERS, Gltf};
use crate::support::window::Window;
use crate::support::{Folder, wait_for};

const GLOW: &str = "vec3 shade(Surface s, Light light) { return s.emission; }";

#[test]
fn a_gltf_file_its_buffer_and_its_images_all_reload() {
    let mut file = Gltf::square(json!({ "emissiveFactor": [1, 1, 1], "emissiveTexture": { "index": 0 } }));
    (file.json["textures"], file.json["images"]) = (json!([{ "source": 0 }]), json!([{ "uri": "glow.png" }]));
    let folder = Folder::new();
    folder.write("a.gltf", file.text(Some("a.bin"))).write("a.bin", &file.bytes).write("glow.glsl", GLOW);
    let window = Window::open(&folder, "glow.glsl a.gltf --set scene.ambient=0 --set scene.background=#000020");
    window.says("glow.png");
    folder.write("glow.png", png([[200, 0, 200, 255]; 4]));
    window.shows([200, 0, 200]);
    folder.write("glow.png", png([[0, 200, 200, 255]; 4]));
    window.shows([0, 200, 200]);
    file.json["materials"][0]["emissiveFactor"] = json!([1, 1, 0]);
    folder.write("a.gltf", file.text(Some("a.bin")));
    window.shows([0, 200, 0]);

    // A buffer that is cut short changes nothing but the message. The next one turns the square away.
    folder.write("a.bin", &file.bytes[..20]);
    window.says("cut short");
    window.shows([0, 200, 0]);
    file.bytes[..48].copy_from_slice(bytemuck::cast_slice(&CORNERS.map(|[x, y, z]| [-x, y, z])));
    folder.write("a.bin", &file.bytes);
    window.shows([0, 0, 32]);
}

#[test]
fn a_click_on_a_thumbnail_shows_that_channel_alone() {
    // `normals` reads no emission, so the panel has to ask for that map itself.
    let mut file = Gltf::square(json!({ "emissiveFactor": [1, 1, 1], "emissiveTexture": { "index": 0 } }));
    file.texture(&png([[210, 10, 120, 255]; 4]));
    let folder = holding(&file);
    let window = Window::sized(&folder, "normals model.glb --set scene.ambient=0", 200, 700);
    let thumbnail = || {
        let screen = window.screen.picture();
        let is_glow = |x, y| screen.get_pixel(x, y).0[..3] == [210, 10, 120];
        (200..480).flat_map(|x| (0..680).map(move |y| (x, y))).find(|&(x, y)| is_glow(x, y) && is_glow(x + 15, y + 15))
    };
    let (x, y) = wait_for(|| "a thumbnail".into(), thumbnail);
    let shaded = window.screen.pixel(100, 280);
    window.click_panel(x - 200 + 8, y + 8);
    window.shows([210, 10, 120]);
    assert!(window.copied().contains("overlay.channel=emission"));
    window.click_panel(x - 200 + 9, y + 9);
    window.shows(shaded);
}
