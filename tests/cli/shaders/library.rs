//! The library's models against their papers' formulas, and its examples against its models.

use std::f64::consts::PI;

use glam::DVec3;

use super::{SMALL, assert_close, assert_silent, check, colors, model};
use crate::support::{Folder, assert_alike, assert_says, differing, project};

/// Each model's name and text.
pub fn models() -> Vec<(String, String)> {
    let paths = std::fs::read_dir(project("glsl/models")).unwrap().map(|entry| entry.unwrap().path());
    paths
        .map(|path| (path.file_stem().unwrap().to_str().unwrap().into(), std::fs::read_to_string(path).unwrap()))
        .collect()
}

/// A direction over the plane, whose normal is +Z and whose tangent is +X.
#[derive(Clone, Copy, Debug)]
struct Angles {
    theta: f64,
    phi: f64,
}

impl Angles {
    fn of(vector: DVec3) -> Self {
        Self { theta: vector.normalize().z.acos(), phi: vector.y.atan2(vector.x) }
    }

    fn vector(self) -> DVec3 {
        DVec3::new(self.theta.sin() * self.phi.cos(), self.theta.sin() * self.phi.sin(), self.theta.cos())
    }
}

/// What a white light gives with the model's defaults, written with angles as the papers write it.
/// A BRDF is multiplied by pi and the cosine.
fn expected(name: &str, light: Angles, eye: Angles) -> DVec3 {
    let half = Angles::of(light.vector() + eye.vector());
    let (cosine, wrapped) = (light.theta.cos().max(0.0), (1.0 + light.theta.cos()) / 2.0);
    let mirrored = Angles { phi: light.phi + PI, ..light }.vector().dot(eye.vector()).max(0.0);
    DVec3::splat(match name {
        "half-lambert" => 0.6 * wrapped,
        "phong" => 0.6 * wrapped + 0.4 * mirrored.powi(20),
        "blinn-phong" => 0.6 * wrapped + 0.4 * half.theta.cos().max(0.0).powi(20),
        "gooch" => {
            let (cool, warm) = (DVec3::new(0.0, 0.0, 0.4) + 0.2 * 0.6, DVec3::new(0.4, 0.4, 0.0) + 0.6 * 0.6);
            return wrapped * warm + (1.0 - wrapped) * cool + 0.4 * mirrored.powi(20);
        }
        "normals" => return DVec3::new(0.5, 0.5, 1.0),
        "uvs" => return DVec3::new(0.5, 0.5, 0.0),
        _ if cosine == 0.0 => 0.0,
        "lambert" => 0.6 * cosine,
        "normalized-blinn-phong" => PI * cosine * (0.6 / PI + 0.12 * 28.0 / (8.0 * PI) * half.theta.cos().powi(20)),
        "oren-nayar" => {
            let (a, b) = (1.0 - 0.5 * 0.25 / (0.25 + 0.33), 0.45 * 0.25 / (0.25 + 0.09));
            let (alpha, beta) = (light.theta.max(eye.theta), light.theta.min(eye.theta));
            0.6 * cosine * (a + b * (light.phi - eye.phi).cos().max(0.0) * alpha.sin() * beta.tan())
        }
        "minnaert" => 0.6 * cosine.powf(1.5) * eye.theta.cos().powf(0.5),
        "cook-torrance" | "pbr" => {
            let a2 = if name == "pbr" { 0.5_f64 } else { 0.4 }.powi(4);
            let d = a2 / (PI * half.theta.cos().powi(4) * (a2 + half.theta.tan().powi(2)).powi(2));
            let g1 = |theta: f64| 2.0 / (1.0 + (1.0 + a2 * theta.tan().powi(2)).sqrt());
            let f = 0.04 + 0.96 * (1.0 - half.vector().dot(eye.vector())).powi(5);
            let diffuse = if name == "pbr" { 1.0 - f } else { 0.6 };
            PI * cosine * (diffuse / PI + f * d * g1(light.theta) * g1(eye.theta) / (4.0 * cosine * eye.theta.cos()))
        }
        "ward" => {
            let spread = (half.phi.cos() / 0.35).powi(2) + (half.phi.sin() / 0.1).powi(2);
            let lobe = (-half.theta.tan().powi(2) * spread).exp() / (4.0 * PI * 0.35 * 0.1);
            PI * cosine * (0.6 / PI + 0.12 * lobe / (cosine * eye.theta.cos()).sqrt())
        }
        "toon" => {
            let (highlight, rim) = (half.theta.cos().powi(60) >= 0.5, eye.theta.cos() <= 0.3);
            0.6 * (3.0 * cosine).ceil() / 3.0 + 0.4 * f64::from(highlight) + 0.35 * f64::from(rim)
        }
        _ => panic!("no formula for {name}"),
    })
}

#[test]
fn each_model_gives_its_papers_values() {
    let names: Vec<_> = models().into_iter().map(|(name, _)| name).collect();
    // The light's and the eye's angles, in degrees: at and near the mirror, across it, back, grazing, from behind.
    let cases =
        [[30, 0, 30, 180], [40, 10, 20, 200], [35, 90, 25, 270], [55, 30, 35, 50], [65, 0, 76, 180], [110, 0, 20, 0]];
    for case in cases {
        let [light, eye] = [0, 2]
            .map(|at| Angles { theta: f64::from(case[at]).to_radians(), phi: f64::from(case[at + 1]).to_radians() });
        let [l, v] = [light.vector(), 4.0 * eye.vector()].map(|v| format!("{},{},{}", v.x, v.y, v.z));
        let options = format!(
            "plane --set light.direction={l} --set camera.position={v} --set squares=1 --set scene.color_space=gamma"
        );
        let colors = colors(&Folder::new(), &format!("{} {options}", names.join(" ")));
        assert_eq!(colors.len(), names.len());
        for (name, color) in names.iter().zip(colors) {
            assert_close(color, expected(name, light, eye).into(), &format!("{name} at {case:?}"));
        }
    }
}

#[test]
fn the_textbook_form_has_a_lambert_base_and_no_highlight_from_behind() {
    let textbook = "phong blinn-phong plane --set half_lambert=false --set gloss=1 --set camera.position=-3,0,4";
    super::assert_color(&Folder::new(), &format!("{textbook} --set light.direction=3,0,4"), [0.6 * 0.8 + 0.4; 3]);
    super::assert_color(&Folder::new(), &format!("{textbook} --set light.direction=9,0,-1"), [0.0; 3]);
}

/// Lights from the eye, from the side and from straight behind.
const HARSH: &str = "sphere --set mesh.detail=8 --per vertex,fragment --sweep light.direction=0,0,1/1,0,0/0,0,-1 \
    --size 400x400 --aa 1 --no-labels";

#[test]
fn a_planted_nan_is_noticed() {
    let folder = Folder::new();
    folder.write("my.glsl", model("vec3(uintBitsToFloat(s.normal.x > 0.9 ? 0x7fc00000u : 0u))"));
    assert_says(&folder.render_saying(&format!("my.glsl {HARSH}")).1, &["NaN"]);
}

#[test]
fn no_model_gives_nan_in_or_beyond_its_ranges() {
    let (folder, mut sliders) = (Folder::new(), 0);
    for (name, text) in models() {
        let mut zeros = String::new();
        for (declaration, rest) in text.lines().filter_map(|line| line.split_once("// range(")) {
            let parameter = declaration.split_whitespace().nth(2).unwrap();
            let ends: Vec<f64> = rest.split([',', ')']).take(2).map(|x| x.trim().parse().unwrap()).collect();
            folder.render(&format!(
                "{name} {HARSH} --sweep {parameter}={},{},0,-3,{}",
                ends[0],
                ends[1],
                100.0 * ends[1]
            ));
            zeros += &format!(" --set {parameter}=0");
            sliders += 1;
        }
        folder.render(&format!("{name} {HARSH}{zeros}"));
    }
    assert!(sliders > 10);
}

#[test]
fn no_shader_of_ours_raises_a_message() {
    let names: Vec<_> = models().into_iter().map(|(name, _)| name).collect();
    assert_silent(&Folder::new(), &format!("{} examples/starter.glsl --per vertex,fragment,face", names.join(" ")));
    assert_silent(&Folder::new(), "examples/starter.frag");
}

#[test]
fn the_plain_examples_give_the_models_picture() {
    let folder = Folder::new();
    for rate in ["vertex", "fragment"] {
        let scene = format!("torus --set mesh.detail=16 --set mesh.scale=1,0.7,1 --set light.color=1,0.8,0.6 {SMALL}");
        let example = folder.render(&format!("examples/per-{rate}.vert examples/per-{rate}.frag {scene}"));
        assert_alike(&example, &folder.render(&format!("blinn-phong --per {rate} {scene}")), rate);
    }
}

#[test]
fn a_slips_scene_finds_its_shaders_away_from_the_repository() {
    let folder = Folder::new();
    folder.write("assets/slip.toml", std::fs::read(project("assets/slip-unnormalized.toml")).unwrap());
    assert_silent(&folder, "assets/slip.toml");
}

#[test]
fn each_slip_changes_the_picture_and_the_unwritten_one_is_named() {
    let folder = Folder::new();
    let scene = format!("torus --set mesh.detail=12 {SMALL}");
    let picture = |vertex: &str, fragment: &str| {
        folder.render_saying(&format!("examples/{vertex}.vert examples/{fragment}.frag {scene}")).0
    };
    let right = picture("per-fragment", "per-fragment");
    assert!(differing(&picture("per-fragment", "slip-unnormalized"), &right, 8) > 50);
    assert!(differing(&picture("slip-unwritten", "per-fragment"), &right, 8) > 50);
    let messages = check(&folder, "examples/slip-unwritten.vert examples/per-fragment.frag");
    assert_says(&messages[0].text, &["`position`", "never writes"]);
}
