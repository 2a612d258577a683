//! `check --physical`, on models whose physics is known.

use serde_json::Value;

use crate::support::{Folder, assert_says};

const TESTS: [&str; 5] = ["finite", "non_negative", "reciprocal", "conserves_energy", "dark_from_behind"];

/// A model that returns `value`, which may use `NoL`, `NoV`, `l` and `v`.
fn model(value: &str) -> Folder {
    let folder = Folder::new();
    let names = "vec3 l = light.direction, v = s.view;\n float NoL = dot(s.normal, l), NoV = dot(s.normal, v);";
    folder.write("a.glsl", format!("vec3 shade(Surface s, Light light) {{\n{names}\n return vec3({value});\n}}\n"));
    folder
}

/// The first model's findings, having checked which tests it fails.
#[track_caller]
fn findings(folder: &Folder, arguments: &str, failed: &[&str]) -> Value {
    let output = folder.run(&format!("check {arguments} --physical --json"));
    assert_eq!(output.status, i32::from(!failed.is_empty()), "{output:?}");
    let json: Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!((&json["ok"], &json["errors"]), (&failed.is_empty().into(), &failed.len().into()), "{json:#}");
    let found = json["physical"][0].clone();
    assert_eq!(TESTS.into_iter().filter(|test| found[test]["ok"] == false).collect::<Vec<_>>(), failed, "{found:#}");
    found
}

#[track_caller]
fn assert_about(value: &Value, expected: f64) {
    assert!((value.as_f64().unwrap() / expected - 1.0).abs() < 0.006, "{value} is not {expected}");
}

#[test]
fn sound_models_pass() {
    let folder = Folder::new();
    assert_about(&findings(&folder, "lambert --set diffuse=1", &[])["max_albedo"], 1.0);
    let metals =
        folder.ok("check cook-torrance --set metallic=1 --set diffuse=1 --sweep roughness=0,0.05,0.3 --physical");
    assert_eq!(metals.stdout.matches("is physical").count(), 3, "{metals:?}");
    assert_says(&folder.ok("check lambert --per vertex,fragment --physical").stdout, &["Lambert", "60.0%"]);
    findings(&folder, "oren-nayar", &[]);
    // A stretched highlight that reflects just under all the light: a coarse sum would miss either way.
    // Head on, Ward reflects 1 - 3 (alpha_x² + alpha_y²) / 2 of `specular`.
    let brushed = "ward --set diffuse=0 --set alpha_x=0.004 --set alpha_y=0.1 --set specular";
    assert_about(&findings(&folder, &format!("{brushed}=0.98"), &[])["max_albedo"], 0.98 * 0.985);
    findings(&folder, &format!("{brushed}=1.04"), &["conserves_energy"]);
}

#[test]
fn the_classic_models_fail_for_their_known_reasons() {
    let folder = Folder::new();
    let wrapped = ["reciprocal", "conserves_energy", "dark_from_behind"];
    let half = findings(&folder, "half-lambert --set diffuse=1", &wrapped);
    let cosine = 88f64.to_radians().cos();
    assert_about(&half["conserves_energy"]["value"], (0.5 + 0.5 * cosine) / cosine);
    findings(&folder, "phong", &wrapped);
    findings(&folder, "phong --set half_lambert=false --set specular=0.1", &["reciprocal"]);
    findings(&folder, "toon", &["reciprocal", "conserves_energy"]);
}

#[test]
fn planted_faults_are_found_with_their_angles_and_sizes() {
    let bright = model("0.5, 1.2, 0.5) * max(NoL, 0.0");
    assert_about(&findings(&bright, "a.glsl", &["conserves_energy"])["conserves_energy"]["value"], 1.2);
    let said = bright.run("check a.glsl --physical");
    assert_says(&said.stderr, &["makes light", "1.20 times", "the light at 0°"]);
    assert_eq!((said.status, said.stdout.as_str()), (1, ""));
    bright.ok("check a.glsl");

    let unclamped = &findings(&model("0.5 * NoL"), "a.glsl", &["non_negative"])["non_negative"];
    assert_about(&unclamped["value"], -0.5);
    assert_about(&unclamped["light"]["angle"], 180.0);

    let band = model("0.5 * max(NoL, 0.0) * (abs(NoL - 0.3) < 0.002 ? sqrt(-NoV) : 1.0)");
    assert_about(&findings(&band, "a.glsl", &["finite"])["finite"]["light"]["angle"], 0.3f64.acos().to_degrees());

    let lopsided = &findings(&model("max(NoL, 0.0) * (0.5 + 0.05 * NoV)"), "a.glsl", &["reciprocal"])["reciprocal"];
    let brdf =
        |of: &str| (0.5 + 0.05 * lopsided[of]["angle"].as_f64().unwrap().to_radians().cos()) / std::f64::consts::PI;
    assert_about(&lopsided["value"], brdf("viewer"));
    assert_about(&lopsided["swapped"], brdf("light"));

    assert_about(
        &findings(&model("0.4 * abs(NoL)"), "a.glsl", &["dark_from_behind"])["dark_from_behind"]["value"],
        0.4,
    );
}

#[test]
fn rounding_where_the_viewer_stands_in_the_light_is_only_a_warning() {
    let folder = model("max(NoL, 0.0) * (0.04 + 0.5 * pow(1.0 - dot(v, normalize(l + v)), 5.0))");
    assert_says(&folder.ok("check a.glsl --physical").stderr, &["warning", "NaN", "clamp"]);
    let mirror = model("0.5 * max(NoL, 0.0) + 1e-9 / step(1e-4, length(l.xy + v.xy))");
    assert_eq!(findings(&mirror, "a.glsl", &["finite"])["finite"]["value"], "Infinity");
}

#[test]
fn a_fault_across_the_grain_is_found() {
    // The mean of a viewer's y² is 1/4, so a light along the bitangent at the horizon gets 0.5 + 2.4 / 4.
    let folder = model("max(NoL, 0.0) * (0.5 + 2.4 * pow(abs(dot(l, s.bitangent) * dot(v, s.bitangent)), 2.0))");
    let gain = &findings(&folder, "a.glsl", &["conserves_energy"])["conserves_energy"];
    assert_about(&gain["value"], 1.1);
    assert_about(&gain["light"]["azimuth"], 90.0);
}

#[test]
fn a_brdf_file_is_judged_as_written() {
    let brdf = |value: &str| {
        let folder = Folder::new();
        let function = format!("vec3 BRDF(vec3 L, vec3 V, vec3 N, vec3 X, vec3 Y) {{ return vec3({value}); }}");
        folder.write("a.brdf", format!("analytic\n::begin shader\n{function}\n::end shader\n"));
        folder
    };
    for scale in ["pi", "1"] {
        let arguments = format!("a.brdf --set scene.brdf_scale={scale}");
        assert_about(&findings(&brdf("0.9 / 3.14159"), &arguments, &[])["max_albedo"], 0.9);
        assert_about(&findings(&brdf("1.0"), &arguments, &["conserves_energy"])["max_albedo"], std::f64::consts::PI);
    }
    findings(&brdf("0.1 * dot(L, V)"), "a.brdf", &["non_negative"]);
    findings(&brdf("0.1 * sqrt(dot(L, V))"), "a.brdf", &["finite"]);
}

#[test]
fn what_cannot_be_tested_is_said() {
    let folder = model("nonsense");
    assert_says(&folder.fails("check a.glsl --physical"), &["nonsense"]);
    folder.write("b.frag", "void main() { gl_FragColor = vec4(1.0); }");
    assert_says(&folder.fails("check b.frag --physical"), &["lighting models"]);
    assert_says(&folder.ok("check b.frag lambert --physical").stderr, &["b.frag", "not tested"]);
}

#[test]
fn a_logarithmic_axis_spaces_powers_of_ten_evenly() {
    let folder = Folder::new();
    folder.ok("plot lambert --sweep diffuse=1,0.1,0.01 --angle 0 --chart cartesian --log -o a.svg");
    let svg = folder.read("a.svg");
    assert_says(&svg, &["\n0.01\n", "\n0.1\n", "\n10\n"]);
    let curves = svg.split("points=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    let height = |points: &str| points.split([',', ' ']).nth(1).unwrap().parse::<i32>().unwrap();
    let heights: Vec<_> = curves.filter(|points| points.len() > 1000).map(height).collect();
    let [one, tenth, hundredth] = heights[..] else { panic!("{heights:?}") };
    assert!(tenth - one > 200 && (2 * tenth - one - hundredth).abs() <= 2, "{heights:?}");
}
