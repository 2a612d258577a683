//! Saves that change only numbers, which a twin of the program shows with no compile.

use std::path::PathBuf;

use ndotl::prepare::prepare_loaded;
use ndotl::render::{self, Choice, Owed, Renderer};
use ndotl::scene::Scene;
use ndotl::store::Store;

use crate::support::window::Window;
use crate::support::*;

/// Each `@` is a number. They stand in every place that can hold one.
const MODEL: &str = "#include \"terms.glsl\"
uniform float gain = @;
uniform vec3 tint = vec3(@, @, 1.0);
uniform vec2 pair[2] = vec2[](vec2(0.1), vec2(0.2));
const float base = @, twice = 2.0 * base;
const float count = 3.0;
const vec3 palette[int(count)] = vec3[](vec3(@), vec3(0.2, @, 0.4), vec3(@, 0.0, @));
struct Lobe { float width; int side; };
const Lobe lobe = Lobe(@, 1);
vec3 shade(Surface s, Light light) {
    const float local = @;
    float sum = pair[1].x;
    for (float t = @; t < 1.5; t += 0.37) sum += 0.05 * SCALED(t);
    float NoL = dot(s.normal, light.direction);
    return 0.5 + 0.1 * (gain * tint * wrapped(NoL) + twice * pow(s.normal.x, 2.0) + sum * local * lobe.width)
        + 0.2 * palette[int(1.4 + 1.4 * s.normal.y)];
}";
const TERMS: &str = "#define SCALED(x) (@ * (x))\nfloat wrapped(float x) { return max(x + @, 0.0); }\n";
const VERTEX: &str = "attribute vec4 a_position;\nuniform mat4 u_modelViewProjectionMatrix;\nvarying vec4 place;\n\
    void main() { place = a_position * @; gl_Position = u_modelViewProjectionMatrix * a_position; }";
const FRAGMENT: &str =
    "varying vec4 place;\nvoid main() { gl_FragColor = vec4(0.5 + 0.3 * place.xy, 0.5 + 0.2 * @, 1.0); }";
const TOY: &str =
    "#iUniform float k = @\nvoid mainImage(out vec4 c, vec2 p) { c = 0.5 + 0.2 * vec4(k, sin(p.x * @), @, 1); }";
const BRDF: &str = "analytic\n::begin parameters\nfloat k -2 2 @\n::end parameters\n::begin shader\n\
    vec3 BRDF(vec3 L, vec3 V, vec3 N, vec3 X, vec3 Y) { return 0.15 + 0.05 * vec3(k, @, dot(N, V) * @); }\n::end shader\n";
const UNITY: &str = "Shader \"My\" { Properties { _K (\"K\", Float) = @ } SubShader { Pass { CGPROGRAM
#pragma vertex vert
#pragma fragment frag
#include \"UnityCG.cginc\"
float _K;
static const float L = @;
float4 vert(float4 p : POSITION) : SV_POSITION { return UnityObjectToClipPos(p); }
fixed4 frag() : SV_Target { return 0.5 + 0.2 * fixed4(_K, L, @, 1); }
ENDCG } } }";

fn filled(template: &str, random: &mut fastrand::Rng) -> String {
    let mut parts = template.split('@');
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |text, part| {
        let x = 2.0 * random.f64() - 1.0;
        let spellings = [format!("{x:.1}"), format!("{x:.6}"), format!("{x:.2e}"), format!("{:.1}", x.round())];
        text + &spellings[random.usize(..4)] + part
    })
}

/// The window shows a twin only for a moment, so it is drawn here through the library, and the fresh compile by the binary.
#[test]
fn after_any_number_edit_the_twin_is_within_one_level_of_a_fresh_compile() {
    let cases: [(&[(&str, &str)], usize); 5] = [
        (&[("my.glsl", MODEL), ("terms.glsl", TERMS)], 1),
        (&[("my.vert", VERTEX), ("my.frag", FRAGMENT)], 2),
        (&[("toy.glsl", TOY)], 1),
        (&[("my.brdf", BRDF)], 1),
        (&[("my.shader", UNITY)], 1),
    ];
    let (mut random, mut renderer) = (fastrand::Rng::with_seed(17), Renderer::headless().unwrap());
    for (files, named) in cases {
        let (folder, mut store) = (Folder::new(), Store::default());
        let paths: Vec<PathBuf> = files.iter().map(|(name, _)| folder.path(name)).collect();
        for edit in 0..5 {
            files.iter().for_each(|(name, template)| _ = folder.write(name, filled(template, &mut random)));
            let inputs = Vec::from_iter(files[..named].iter().map(|(name, _)| *name)).join(" ");
            folder.ok(&format!("render {inputs} sphere --size 96x64 -o fresh.png"));
            let stored = ndotl::scene::stored::Stored::read(&folder.path("fresh.png")).unwrap().unwrap();
            let scene: Scene = stored.scene;

            store.refresh(&paths);
            let before = renderer.work();
            let figure = renderer.choosing(Choice::Quickest, |own| prepare_loaded(own, &mut store, &scene)).unwrap();
            let picture = render::capture(&mut renderer, &figure.composition()).unwrap().image.into_rgba8();
            let text = folder.read(files[0].0);
            assert_eq!(differing(&picture, &folder.picture("fresh.png"), 1), 0, "{text}");
            let after = renderer.work();
            let is_compiled =
                (before.programs_linked, before.twins_linked) != (after.programs_linked, after.twins_linked);
            assert_eq!(is_compiled, edit == 0, "{text}");
            wait_for(String::new, || renderer.catch_up(Owed::Twins).then_some(()));
        }
    }
}

#[test]
fn the_window_shows_a_number_at_once_and_compiles_it_afterwards() {
    let folder = Folder::new();
    let save =
        |color: &str| folder.write("my.frag", format!("void main() {{ gl_FragColor = vec4({color}, 0, 0, 1); }}"));
    save("0.2");
    let window = Window::open(&folder, "my.frag sphere");
    // What had been linked when the last save was on screen.
    let linked = || {
        window.rest();
        let log = window.says("reload: ");
        let counts = log.lines().rfind(|line| line.starts_with("reload: ")).unwrap().split(' ');
        Vec::from_iter(counts.filter(|own| own.starts_with("programs=") || own.starts_with("twins="))).join(" ")
    };
    window.shows([51, 0, 0]);
    window.rest();
    for (color, red, counts) in [
        ("0.4", 102, "programs=1 twins=1"),
        ("1", 255, "programs=2 twins=1"),
        ("0.4 + 0.2", 153, "programs=4 twins=1"),
        ("1.0 + -0.2", 204, "programs=4 twins=2"),
    ] {
        save(color);
        window.shows([red, 0, 0]);
        assert_eq!(linked(), counts, "{color}");
    }
    save("1.0 + 0.2.0");
    window.says("error");
    window.shows([204, 0, 0]);
}
