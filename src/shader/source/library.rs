//! The copy of `glsl/` inside the binary.

use std::path::{Path, PathBuf};

/// The library's folder, unless the user names another.
pub const FOLDER: &str = "glsl";

macro_rules! embed {
    ($($path:literal,)*) => { &[$(($path, include_str!(concat!("../../../glsl/", $path)))),*] };
}

/// Each file's path within the library, and its text. Models stand in the order that users see.
pub static FILES: &[(&str, &str)] = embed![
    "models/lambert.glsl",
    "models/half-lambert.glsl",
    "models/phong.glsl",
    "models/blinn-phong.glsl",
    "models/normalized-blinn-phong.glsl",
    "models/oren-nayar.glsl",
    "models/minnaert.glsl",
    "models/cook-torrance.glsl",
    "models/pbr.glsl",
    "models/ward.glsl",
    "models/gooch.glsl",
    "models/toon.glsl",
    "models/normals.glsl",
    "models/uvs.glsl",
    "lib/constants.glsl",
    "lib/diffuse.glsl",
    "lib/microfacet.glsl",
    "lib/specular.glsl",
    "examples/blinn-phong-fragment.shader",
    "examples/blinn-phong-vertex.shader",
    "examples/glow.frag",
    "examples/half-lambert-fragment.shader",
    "examples/half-lambert-vertex.shader",
    "examples/lambert-fragment.shader",
    "examples/lambert-vertex.shader",
    "examples/per-fragment.frag",
    "examples/per-fragment.vert",
    "examples/per-vertex.frag",
    "examples/per-vertex.vert",
    "examples/phong-fragment.shader",
    "examples/phong-vertex.shader",
    "examples/slip-unnormalized.frag",
    "examples/slip-unwritten.vert",
    "examples/starter.frag",
    "examples/starter.glsl",
    "examples/starter.shader",
    "stages/average.frag",
    "stages/alpha-fragment.glsl",
    "stages/alpha-vertex.glsl",
    "stages/billboard.vert",
    "stages/brdf.glsl",
    "stages/channel.glsl",
    "stages/common.glsl",
    "stages/corner-table.glsl",
    "stages/default-ambient.glsl",
    "stages/export-lights.glsl",
    "stages/export-output.glsl",
    "stages/false-color.glsl",
    "stages/fullscreen.vert",
    "stages/hemisphere.glsl",
    "stages/interpolated.frag",
    "stages/legacy-color.glsl",
    "stages/legacy-lights.glsl",
    "stages/legacy-products.glsl",
    "stages/legacy.glsl",
    "stages/threejs.glsl",
    "stages/light/backdrop.glsl",
    "stages/light/background.frag",
    "stages/light/camera-ray.glsl",
    "stages/light/compose.frag",
    "stages/light/deferred.frag",
    "stages/light/floor.frag",
    "stages/light/gather.frag",
    "stages/light/history.glsl",
    "stages/light/layers.glsl",
    "stages/light/lights.glsl",
    "stages/light/lobe.glsl",
    "stages/light/panorama.glsl",
    "stages/light/sampling.glsl",
    "stages/light/sky.glsl",
    "stages/light/surfaces.glsl",
    "stages/light/trace.glsl",
    "stages/light/traced.glsl",
    "stages/light/veil.glsl",
    "stages/lighting.glsl",
    "stages/lines.frag",
    "stages/lit-corner.glsl",
    "stages/lobe.frag",
    "stages/loop-guard.glsl",
    "stages/map-uv.glsl",
    "stages/maps.glsl",
    "stages/material-macros.glsl",
    "stages/material.glsl",
    "stages/mesh.glsl",
    "stages/normal-lines.geom",
    "stages/outline.geom",
    "stages/output.glsl",
    "stages/packing.glsl",
    "stages/per-face.geom",
    "stages/per-face.vert",
    "stages/per-fragment.frag",
    "stages/per-fragment.vert",
    "stages/per-vertex.vert",
    "stages/physics.frag",
    "stages/plain-main.frag",
    "stages/plain-main.vert",
    "stages/plain-main.geom",
    "stages/plain.geom",
    "stages/plain.vert",
    "stages/resolve.frag",
    "stages/samples.glsl",
    "stages/scene-geometry.frag",
    "stages/shadertoy-macro.glsl",
    "stages/shadertoy-main.frag",
    "stages/shadertoy.glsl",
    "stages/shadow-map.frag",
    "stages/skybox.frag",
    "stages/srgb.glsl",
    "stages/surface.frag",
    "stages/surface.glsl",
    "stages/table.frag",
    "stages/three/mesh.glsl",
    "stages/three/output.glsl",
    "stages/three/prefix.glsl",
    "stages/three/tangent.glsl",
    "stages/tone-map.glsl",
    "stages/twin.glsl",
    "stages/underlay.frag",
    "stages/unity/fragment.glsl",
    "stages/unity/scene.glsl",
    "stages/unity/vertex.glsl",
    "stages/watch.glsl",
    "unity/AutoLight.cginc",
    "unity/Lighting.cginc",
    "unity/Tessellation.cginc",
    "unity/UnityCG.cginc",
    "unity/UnityPBSLighting.cginc",
    "unity/common.hlsl",
    "unity/fixed-function.hlsl",
    "unity/intrinsics.hlsl",
    "unity/surface-head.hlsl",
    "unity/surface.hlsl",
    "unity/urp-camera.hlsl",
    "unity/urp-core.hlsl",
    "unity/urp-lighting.hlsl",
    "unity/urp-lit-input.hlsl",
    "unity/urp-lit-pass.hlsl",
    "unity/urp-shadows.hlsl",
    "unity/urp-surface-input.hlsl",
    "unity/variables.hlsl",
];

pub fn embedded(path: &Path) -> Option<&'static str> {
    FILES.iter().find(|(name, _)| Path::new(name) == path).map(|(_, text)| *text)
}

/// Where the model of this name lies within the library.
pub fn model_path(name: &Path) -> PathBuf {
    Path::new("models").join(name).with_extension("glsl")
}

/// Where `examples/NAME` lies within the library, or `…/glsl/examples/NAME`, which is how a scene file names it.
pub fn example_path(path: &Path) -> Option<PathBuf> {
    let inner = Path::new("examples").join(path.file_name()?);
    (path == inner || path.ends_with(Path::new(FOLDER).join(&inner))).then_some(inner)
}

/// The built-in models' names and texts.
pub fn built_in_models() -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().filter_map(|(path, text)| Some((path.strip_prefix("models/")?.strip_suffix(".glsl")?, *text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files_in(folder: &Path) -> Vec<PathBuf> {
        let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
    }

    #[test]
    fn every_file_of_the_folder_is_built_in() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(FOLDER);
        let (mut on_disk, mut listed) =
            (files_in(&folder), Vec::from_iter(FILES.iter().map(|(path, _)| folder.join(path))));
        on_disk.sort();
        listed.sort();
        assert_eq!(listed, on_disk);
    }
}
