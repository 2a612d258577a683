//! The members of `Surface` that materials fill in: from glTF, from MTL and from the command line, at every rate.

use glam::{Vec3, vec3};
use image::{DynamicImage, ImageFormat};
use serde_json::json;

use super::support::*;
use crate::mesh_support::{self, ALBEDO, NORMAL, SQUARE, model, show_input, square_with};
use crate::shaders::export::assert_round_trip;
use crate::support::gltf::{Gltf, encoded};
use crate::support::{assert_near, assert_says, centre, rgb};

const NUMBERS: &str = "vec3(s.roughness, s.metallic, s.occlusion)";

/// Each rate under a plain light, and under one that is traced.
fn ways() -> impl Iterator<Item = String> {
    RATES.into_iter().flat_map(|rate| ["", "--set light.shadows=true"].map(|light| format!("--per {rate} {light}")))
}

/// A square with a map for every channel but the normal.
fn mapped() -> Gltf {
    let [color, packed] = [0, 1].map(|index| json!({ "index": index }));
    let mut file = Gltf::square(json!({
        "pbrMetallicRoughness": { "baseColorTexture": color, "metallicRoughnessTexture": packed, "roughnessFactor": 0.5, "metallicFactor": 0.8 },
        "occlusionTexture": { "index": 1, "strength": 0.5 },
        "emissiveTexture": { "index": 2 },
        "emissiveFactor": [0.25, 0.25, 0.25],
        "extensions": {
            "KHR_materials_emissive_strength": { "emissiveStrength": 4 },
            "KHR_materials_specular": { "specularColorTexture": { "index": 3 } },
        },
    }));
    file.texture(&png(COLORS));
    file.texture(&png([[255, 51, 0, 255], [0, 102, 255, 255], [51, 153, 51, 255], [255; 4]]));
    file.texture(&png([3, 2, 1, 0].map(|index| COLORS[index])));
    file.texture(&png([1, 0, 3, 2].map(|index| COLORS[index])));
    file
}

#[test]
fn every_map_is_sharp_at_every_rate() {
    let numbers = [vec3(0.1, 0.0, 1.0), vec3(0.2, 0.8, 0.5), vec3(0.3, 0.16, 0.6), vec3(0.5, 0.8, 1.0)];
    // Reading the other members puts them all into one table, or one buffer.
    let unused = " + vec3(0.0 * (s.roughness + s.metallic + s.occlusion + s.alpha + s.specular.x + s.emission.x))";
    for way in ways() {
        assert_quarters(&show(&mapped(), NUMBERS, &way), numbers, &way);
        let sum = format!("0.5 * s.emission + 0.25 * s.specular + 0.125 * s.albedo{unused}");
        let [emission, specular, albedo] = [[3, 2, 1, 0], [1, 0, 3, 2], [0, 1, 2, 3]].map(colors);
        let expected = std::array::from_fn(|at| 0.5 * emission[at] + 0.25 * specular[at] + 0.125 * albedo[at]);
        assert_quarters(&show(&mapped(), &sum, &way), expected, &way);
    }
}

#[test]
fn a_bare_mesh_is_plastic_and_old_constructors_compile() {
    let folder = model(SQUARE);
    let made = "Surface(s.position, s.normal, s.view, s.normal, s.normal, s.uv, s.albedo)";
    for s in ["s", made] {
        let numbers = format!("vec3({s}.roughness, {s}.metallic, {s}.occlusion * {s}.alpha)");
        mesh_support::show(&folder, &numbers, &[]).assert(Vec3::ZERO, (0.5, 0.0, 1.0), s);
        mesh_support::show(&folder, &format!("0.5 * {s}.specular + {s}.emission"), &[]).assert(
            Vec3::ZERO,
            Vec3::splat(0.5),
            s,
        );
    }
}

#[test]
fn each_material_has_its_own_factors() {
    let mut file = Gltf::new();
    file.add_square(json!({}), json!({ "translation": [-1, 0, 0] }));
    let pbr = json!({ "roughnessFactor": 0.2, "metallicFactor": 0.4, "baseColorFactor": [1, 1, 1, 0.1] });
    file.add_square(json!({ "pbrMetallicRoughness": pbr }), json!({ "translation": [1, 0, 0] }));
    file.primitive().as_object_mut().unwrap().remove("material");
    for way in ways() {
        let shown = show(&file, "vec3(s.roughness, s.metallic, s.alpha)", &way);
        shown.assert(QUARTERS[0], Vec3::ONE, &way);
        shown.assert(QUARTERS[1], (0.2, 0.4, 1.0), &way);
    }
}

#[test]
fn mtl_statements_fill_the_members() {
    let cases = [
        ("Ks 0.2 0.4 0.6", "s.specular", vec3(0.2, 0.4, 0.6)),
        ("Ke 8 4 0", "s.emission / 10.0", vec3(0.8, 0.4, 0.0)),
        ("Pr 0.3\nPm 0,7\nNs 900", NUMBERS, vec3(0.3, 0.7, 1.0)),
        ("Ns 30", NUMBERS, vec3(0.5, 0.0, 1.0)),
        ("Ns 1248", NUMBERS, vec3(0.2, 0.0, 1.0)),
        ("d 0.4", "vec3(s.alpha)", Vec3::splat(0.4)),
        ("Tr 0.4", "vec3(s.alpha)", Vec3::splat(0.6)),
        ("d 0", "vec3(s.alpha)", Vec3::ONE),
        ("Tr 1", "vec3(s.alpha)", Vec3::ONE),
        ("d 0.001\nKd 1 0 0", ALBEDO, Vec3::X),
    ];
    for (statements, expression, expected) in cases {
        mesh_support::show(&square_with(statements), expression, &[]).assert(Vec3::ZERO, expected, statements);
    }
    let folder = square_with("");
    folder.write("paints.mtl", "# Blender 4.2 MTL File\nnewmtl paint\nNs 360\n");
    mesh_support::show(&folder, NUMBERS, &[]).assert(Vec3::ZERO, (0.4, 0.0, 1.0), "Blender's exponent");
}

#[test]
fn mtl_maps_fill_the_members_in_any_format() {
    let levels = [0, 51, 153, 255];
    let shares = levels.map(|level| Vec3::splat(f32::from(level) / 255.0));
    let gloss = [1.0, 0.4174, 0.3226, 0.2853].map(Vec3::splat);
    let cases = [
        ("map_Ks colors.webp", "s.specular", colors([0, 1, 2, 3])),
        ("Ke 0 0 0\nmap_Ke colors.exr", "s.emission", colors([0, 1, 2, 3])),
        ("map_Pr grey.png", "vec3(s.roughness)", shares),
        ("Pm 0.5\nmap_Pm grey.png", "vec3(2.0 * s.metallic)", shares),
        ("map_Pm -imfchan r colors.webp", "vec3(s.metallic)", [1.0, 0.0, 0.0, 1.0].map(Vec3::splat)),
        ("Ns 300\nmap_Ns grey.png", "vec3(s.roughness)", gloss),
    ];
    for (statements, expression, expected) in cases {
        let folder = square_with(statements);
        folder.write("grey.png", greys(levels)).write("colors.webp", encoded(&quarters(COLORS), ImageFormat::WebP));
        DynamicImage::from(quarters(COLORS)).into_rgb32f().save(folder.path("colors.exr")).unwrap();
        assert_quarters(&mesh_support::show(&folder, expression, &[]), expected, statements);
    }
}

#[test]
fn a_map_that_no_shader_reads_is_not_read() {
    let folder = square_with("Ke 1 1 1\nmap_Ke gone.png");
    mesh_support::show(&folder, ALBEDO, &[]).assert_quiet("unread");
    let shown = mesh_support::show(&folder, "s.emission", &[]);
    shown.assert_warns(&["gone.png"]);
    shown.assert(Vec3::ZERO, Vec3::ZERO, "a lost map does not make all of it glow");
    assert_says(&folder.ok("info model.obj").stderr, &["gone.png"]);
}

#[test]
fn any_map_can_be_given_on_the_command_line() {
    let folder = square_with("Pr 0.1\nKs 0 0 0");
    folder.write("packed.png", png([[51, 102, 153, 255]; 4])).write("colors.png", png(COLORS));
    let given = |names: &str, file: &str, expression: &str| {
        let options: String = names.split(' ').map(|name| format!(" --texture {name}={file}")).collect();
        show_input(&folder, &format!("model.obj{options}"), expression, &[])
    };
    given("roughness metallic occlusion", "packed.png", NUMBERS).assert(Vec3::ZERO, (0.4, 0.6, 0.2), "packed");
    for name in ["albedo", "specular", "emission"] {
        assert_quarters(&given(name, "colors.png", &format!("s.{name}")), colors([0, 1, 2, 3]), name);
    }

    let leaning = png([[189, 209, 204, 255]; 4]);
    folder.write("wall.png", &leaning).write("wall_nor_dx_1k.png", &leaning);
    for (file, up) in [
        ("wall.png", 0.64),
        ("wall.png --set mesh.normal_green=down", -0.64),
        ("wall_nor_dx_1k.png", -0.64),
        ("wall_nor_dx_1k.png --set mesh.normal_green=up", 0.64),
    ] {
        given("normal", file, NORMAL).assert_direction(Vec3::ZERO, (0.48, up, 0.6), file);
    }

    // A sampler of the shader's own keeps the image that has its name.
    folder.write("own.glsl", "uniform sampler2D roughness;\nvec3 shade(Surface s, Light l) { return vec3(texture(roughness, s.uv).r, s.roughness, 0.0); }");
    let picture = folder.render("own.glsl model.obj --texture roughness=packed.png --set scene.ambient=0 --size 32x32");
    assert_near(centre(&picture), [51, 26, 0]);
}

#[test]
fn one_channel_shows_alone_whatever_the_shader_and_the_light() {
    let folder = holding(&mapped());
    let expected = [
        ("albedo", [0, 255, 0]),
        ("normal", [128, 128, 255]),
        ("roughness", [51; 3]),
        ("metallic", [204; 3]),
        ("emission", [0, 0, 255]),
    ];
    for (channel, color) in expected {
        for shader in ["pbr --env studio --set scene.exposure=2", "examples/phong-fragment.shader"] {
            let picture = folder.render(&format!("{shader} model.glb --set overlay.channel={channel} --size 64x64"));
            crate::support::assert_near(rgb(&picture, 42, 22), color);
        }
    }
}

#[test]
fn glslviewers_macros_are_each_materials_own() {
    let shader = "varying vec2 v_texcoord;
        #ifdef MATERIAL_BASECOLORMAP
        uniform sampler2D MATERIAL_BASECOLORMAP, MATERIAL_ROUGHNESSMAP;
        #endif
        void main() {
            vec2 uv = (v_texcoord + (MATERIAL_BASECOLORMAP_OFFSET).xy) * (MATERIAL_BASECOLORMAP_SCALE).xy;
            vec2 color = texture2D(MATERIAL_BASECOLORMAP, uv).rg * MATERIAL_METALLIC;
            gl_FragColor = vec4(color, texture2D(MATERIAL_ROUGHNESSMAP, uv).g, 1.0);
        }";
    let halves = "v -1 -1 0\nv 0 -1 0\nv 0 1 0\nv -1 1 0\nv 1 -1 0\nv 1 1 0\nvt 0.1 0.9\nusemtl a\nf 1/1 2/1 3/1 4/1\nusemtl b\nf 2/1 5/1 6/1 3/1\n";
    let folder = model(format!("mtllib m.mtl\n{halves}"));
    folder.write(
        "m.mtl",
        "newmtl a\nmap_Kd -s 2 1 -o 0.5 0 c.png\nPm 0.4\nPr 0.2\nnewmtl b\nKd 0.6 0.2 0\nPm 1\nmap_Pr g.png\n",
    );
    folder.write("c.png", png(COLORS)).write("g.png", greys([204; 4])).write("a.frag", shader);
    let picture = folder.render("a.frag model.obj --size 64x64");
    assert_eq!([22, 42].map(|x| rgb(&picture, x, 32)), [[0, 102, 51], [153, 51, 204]]);
}

#[test]
fn a_shader_keeps_names_of_its_own_that_sound_like_the_hosts() {
    let folder = square_with("Ns 5\nPr 1");
    let text = "uniform float u_materialRoughness, u_materialShininess, roughness;
        const float MATERIAL_METALLIC = 1.0;
        struct Material { float alpha; };
        vec3 color() { return vec3(u_materialRoughness, u_materialShininess, roughness) * Material(MATERIAL_METALLIC).alpha; }";
    folder.write("a.glsl", format!("{text}\nvec3 shade(Surface s, Light light) {{ return color() * s.roughness; }}"));
    folder.write("a.frag", format!("{text}\nvoid main() {{ gl_FragColor = vec4(color(), 1.0); }}"));
    let values =
        "--set u_materialRoughness=0.2 --set u_materialShininess=0.4 --set roughness=0.6 --set scene.ambient=0";
    for shader in ["a.glsl", "a.frag"] {
        assert_eq!(
            centre(&folder.render(&format!("{shader} model.obj {values} --size 32x32"))),
            [51, 102, 153],
            "{shader}"
        );
    }
}

#[test]
fn an_export_carries_the_members() {
    let mut file = mapped();
    let (material, leaf) = (&mut file.json["materials"][0], json!({ "KHR_texture_transform": { "rotation": 0.4 } }));
    (material["alphaMode"], material["doubleSided"]) = ("MASK".into(), true.into());
    material["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 4, "extensions": leaf });
    file.texture(&png([[255, 0, 0, 255], [0, 255, 0, 0], [0, 0, 255, 255], [255; 4]]));
    assert_round_trip(&holding(&file), "pbr", "", "model.glb");

    let folder = holding(&mapped());
    folder.write("my.glsl", "vec3 shade(Surface s, Light l) { return s.specular * s.alpha; }");
    assert_round_trip(&folder, "my.glsl", "", "model.glb");
    assert!(!folder.read("out/my.frag").contains("Roughness"));
}
