//! Modules for three.js, with no browser: their shaders behind three.js's declarations, and with the module's values.

use std::process::Command;

use base64::Engine;

use super::{library, write_image};
use crate::support::{Folder, Output, assert_alike, assert_says, project};

const IN_BOTH: &str =
    "precision highp float;\n#define DOUBLE_SIDED\nuniform mat4 viewMatrix; uniform vec3 cameraPosition;\n";
const IN_VERTEX: &str =
    "uniform mat4 modelMatrix, modelViewMatrix, projectionMatrix;\nin vec3 position, normal; in vec2 uv;\n";
const IN_FRAGMENT: &str = "#define saturate(a) clamp(a, 0.0, 1.0)\nfloat luminance(const in vec3 c) { return c.g; }
    vec4 linearToOutputTexel(vec4 c) {
        return vec4(mix(1.055 * pow(c.rgb, vec3(1.0 / 2.4)) - 0.055, 12.92 * c.rgb, step(c.rgb, vec3(0.0031308))), c.a);
    }\n";

/// What three.js declares for a geometry and a renderer that have everything.
const OPTIONAL: [&str; 2] = [
    "#define USE_INSTANCING\n#define USE_INSTANCING_COLOR\n#define USE_COLOR_ALPHA\n#define USE_TANGENT\n#define FLIP_V
    in mat4 instanceMatrix; in vec3 instanceColor; in vec4 color, tangent;\n",
    "#define TONE_MAPPING\nvec3 toneMapping(vec3 c) { return c; }\n",
];

/// The same names, from those that ndotl feeds.
const FED: &str = "uniform mat4 u_modelMatrix, u_viewMatrix, u_projectionMatrix; uniform vec3 u_camera;
    #define modelMatrix u_modelMatrix\n#define modelViewMatrix (u_viewMatrix * u_modelMatrix)
    #define projectionMatrix u_projectionMatrix\n#define cameraPosition u_camera\n";

struct Module(String);

impl Module {
    #[track_caller]
    fn export(folder: &Folder, arguments: &str) -> Self {
        Self(folder.read(folder.ok(&format!("export {arguments} --for three -o web")).stdout.trim()))
    }

    fn between(&self, start: &str, end: &str) -> &str {
        self.0.split_once(start).unwrap().1.split_once(end).unwrap().0
    }

    fn shaders(&self) -> [&str; 2] {
        ["vertex", "fragment"].map(|stage| self.between(&format!("const {stage}Shader = /* glsl */ `"), "\n`;"))
    }

    #[track_caller]
    fn assert_valid(&self, folder: &Folder) {
        for [vertex, fragment] in [[""; 2], OPTIONAL] {
            folder.write("a.vert", format!("#version 300 es\n{IN_BOTH}{IN_VERTEX}{vertex}{}", self.shaders()[0]));
            folder.write("a.frag", format!("#version 300 es\n{IN_BOTH}{IN_FRAGMENT}{fragment}{}", self.shaders()[1]));
            let verdict = Output::of(
                Command::new("glslangValidator").args(["-l", "a.vert", "a.frag"]).current_dir(folder.path("")),
            );
            assert_eq!(verdict.status, 0, "{}", verdict.stdout);
        }
    }

    /// As a pair of desktop shaders, with the module's parameters as initialisers.
    fn write_pair(&self, folder: &Folder) {
        let with_value = |line: &str| {
            let declared = line.strip_prefix("uniform ").and_then(|own| own.split(';').next());
            let name = declared.and_then(|own| own.split(['[']).next()?.split_whitespace().nth(1));
            let mut entries =
                self.between("const parameters", "});").lines().filter_map(|own| own.trim().split_once(": "));
            let Some((_, value)) = entries.find(|(own, _)| Some(*own) == name) else { return format!("{line}\n") };
            let value = value.trim_end_matches(',').replace("new THREE.Vector", "vec");
            let value =
                value.strip_prefix('[').map_or(value.clone(), |list| format!("vec4[]({})", list.trim_end_matches(']')));
            format!("uniform {} = {value};\n", declared.unwrap())
        };
        let [vertex, fragment] = self.shaders().map(|text| String::from_iter(text.lines().map(with_value)));
        let attributes = "in vec3 a_position, a_normal; in vec2 a_texcoord; in vec4 a_tangent;\n#define USE_TANGENT
            #define position a_position\n#define normal a_normal\n#define uv a_texcoord\n#define tangent a_tangent\n";
        folder.write("b.vert", format!("#version 330\n{FED}{attributes}{vertex}"));
        folder.write("b.frag", format!("#version 330\n{FED}{IN_FRAGMENT}{fragment}"));
    }
}

#[track_caller]
fn assert_round_trip(model: &str, options: &str, mesh: &str) {
    let folder = Folder::new();
    for rate in ["vertex", "fragment"] {
        let (arguments, small) = (format!("{model} {options} {mesh} --per {rate}"), "--size 96x96 --aa 1 --no-labels");
        let module = Module::export(&folder, &arguments);
        module.assert_valid(&folder);
        module.write_pair(&folder);
        let drawn = folder.render_saying(&format!("b.vert b.frag {mesh} {small}")).0;
        assert_alike(&drawn, &folder.render(&format!("{arguments} {small}")), &arguments);
    }
}

fn vase() -> String {
    shlex::try_quote(project("assets/vase.obj").to_str().unwrap()).unwrap().into()
}

#[test]
fn every_library_model_gives_its_picture() {
    for (name, _) in library::models() {
        assert_round_trip(&name, "", "torus --set mesh.detail=16 --set mesh.scale=-1,0.8,1");
    }
}

#[test]
fn parameters_lights_and_maps_are_uniforms_with_the_scenes_values() {
    let options = "--set gloss=70 --set diffuse=0.2,0.5,0.9 --set half_lambert=false --set scene.ambient=0.3,0,0 \
        --set light.direction=-1,1,1 --set light2.position=2,0,2 --set light2.falloff=0.2";
    assert_round_trip("phong", options, &vase());
    assert_round_trip("phong", &format!("{options} --set scene.color_space=linear"), "torus");
}

#[test]
fn each_material_has_its_values_and_its_images() {
    let folder = Folder::new();
    let module = Module::export(&folder, &format!("lambert {} --set scene.color_space=linear", vase()));
    let tiles = module.between("name: \"tiles\"", "}),");
    assert_says(
        tiles,
        &["u_albedoMap: textures[0]", "u_albedoTransform: new THREE.Vector4(7, 3.5, 0, 0)", "u_normalMap: textures[1]"],
    );
    assert_says(
        module.between("name: \"glaze\"", "}),"),
        &["u_materialColor: new THREE.Vector3(0.848", "u_normalStrength: 0"],
    );
    let images = module.0.lines().filter_map(|line| line.split_once("base64,"));
    for ((fields, data), name) in images.zip(["color", "normal"]) {
        let png = base64::prelude::BASE64_STANDARD.decode(data.trim_end_matches("'),")).unwrap();
        let file = image::open(project(&format!("assets/vase-{name}.png"))).unwrap();
        assert!(image::load_from_memory(&png).unwrap().into_rgba8() == file.into_rgba8(), "{name}");
        assert_eq!(fields.contains("SRGBColorSpace"), name == "color");
    }
    assert!(!Module::export(&folder, "lambert sphere").0.contains("await"));
}

#[test]
fn a_models_own_names_types_and_comments_do_not_break_the_module() {
    let text = "// `${alert(1)}` \\n\n#define saturate(x) clamp(x, 0.0, 1.0)
        struct Lamp { vec3 color; float gain[2]; };
        uniform vec3 color = vec3(0.5, 0.25, 1); uniform float normal = 0.75, tangent = 1, unread = 3.0, k[] = float[](2, 3);
        uniform Lamp lamp = Lamp(vec3(1), float[](4, 5)); uniform ivec2 steps[1] = ivec2[](ivec2(6, 7)); uniform sampler2D ramp;
        float luminance(vec3 c) { return c.r; }
        vec3 shade(Surface s, Light light) {
            vec3 c = texture(ramp, vec2(saturate(dot(s.normal, light.direction)))).rgb * color * light.color * s.tangent;
            return c * normal * tangent * k[1] * lamp.color * lamp.gain[1] * float(steps[0].y) + luminance(c);
        }";
    let folder = Folder::new();
    write_image(folder.write("my.glsl", text), "ramp.png", [4, 1], [200; 3]);
    let module = Module::export(&folder, "my.glsl sphere --texture ramp=ramp.png --set k[1]=8");
    module.assert_valid(&folder);
    let values = [
        "  color: new THREE.Vector3(0.5, 0.25, 1),",
        "normal: 0.75,",
        ", 8],",
        "steps: [[6, 7]].flat(),",
        "ramp: textures[0],",
    ];
    assert_says(module.between("const parameters", "});"), &values);
    assert_says(
        &module.0,
        &["lamp: { color: new THREE.Vector3(1, 1, 1), gain: [", "ClampToEdge", r"// \`\${alert(1)}\` \\n"],
    );
    // Only the vertex stage has attributes of these names.
    let per_vertex = Module::export(&folder, "my.glsl sphere --texture ramp=ramp.png --per vertex");
    per_vertex.assert_valid(&folder);
    assert_says(&per_vertex.0, &["own_color: new", "own_normal: 0.75,", "light.color"]);
}

#[test]
fn an_edited_module_is_not_replaced() {
    let folder = Folder::new();
    let Module(text) = Module::export(&folder, "phong");
    let edited = Module::export(&folder, "phong --set gloss=60").0.replace("gloss: 60", "gloss: 61");
    assert_says(&text, &["gloss: 20,"]);
    assert_says(&folder.write("web/phong.js", &edited).fails("export phong --for three -o web"), &["has been edited"]);
    assert_eq!(folder.read("web/phong.js"), edited);
    assert_says(&folder.fails("export phong --for three --glsl 330"), &["cannot be used with"]);
}
