//! The tone maps against their published formulas, and the ends of the false colours.

use glam::{DMat3, DVec3};

use crate::support::*;

fn by_rows(rows: [[f64; 3]; 3]) -> DMat3 {
    DMat3::from_cols_array_2d(&rows).transpose()
}

/// The Khronos PBR Neutral specification, with F90 = 0.04, Ks = 0.8 - F90 and Kd = 0.15.
fn neutral(color: DVec3) -> DVec3 {
    let (f90, ks, kd, x) = (0.04, 0.76, 0.15, color.min_element());
    let color = color - if x <= 2.0 * f90 { x - x * x / (4.0 * f90) } else { f90 };
    let p = color.max_element();
    let new_peak = 1.0 - (1.0 - ks) * (1.0 - ks) / (p + 1.0 - 2.0 * ks);
    let g = 1.0 / (kd * (p - new_peak) + 1.0);
    if p <= ks { color } else { color * new_peak / p * g + new_peak * (1.0 - g) }
}

/// Stephen Hill's fit.
fn aces(color: DVec3) -> DVec3 {
    let input = by_rows([[0.59719, 0.35458, 0.04823], [0.07600, 0.90834, 0.01566], [0.02840, 0.13383, 0.83777]]);
    let output = by_rows([[1.60475, -0.53108, -0.07367], [-0.10208, 1.10813, -0.00605], [-0.00327, -0.07276, 1.07602]]);
    output * (input * color).map(|v| (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.4329510) + 0.238081))
}

/// In Rec. 2020, from ten stops under middle grey to six and a half over it, with Wrensch's polynomial.
fn agx(color: DVec3) -> DVec3 {
    let wide = by_rows([[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0113], [0.0164, 0.0880, 0.8956]]);
    let inset =
        by_rows([[0.856627, 0.095121, 0.048252], [0.137319, 0.761242, 0.101439], [0.111898, 0.076799, 0.811302]]);
    let outset_inverse =
        by_rows([[0.899797, 0.087200, 0.013003], [0.111421, 0.875576, 0.013003], [0.111421, 0.087200, 0.801379]]);
    let curve = |light: f64| {
        let x = (((light / 0.18).log2() + 10.0) / 16.5).clamp(0.0, 1.0);
        [15.5, -40.14, 31.96, -6.868, 0.4298, 0.1191, -0.00232].into_iter().fold(0.0, |sum, factor| sum * x + factor)
    };
    wide.inverse() * (outset_inverse.inverse() * (inset * wide * color).map(curve)).map(|x| x.max(0.0).powf(2.2))
}

#[test]
fn each_tone_map_follows_its_formula_after_exposure() {
    let folder = Folder::new();
    folder.write("a.glsl", format!("uniform vec3 value;\n{}", flat([0; 3]).replace("vec3(0.0)", "value")));
    let hues = [DVec3::ONE, DVec3::new(1.0, 0.3, 0.05), DVec3::new(0.0, 0.2, 1.0)];
    let colors: Vec<_> =
        [0.0, 0.02, 0.18, 0.7, 1.0, 4.0, 100.0, 1e8].iter().flat_map(|x| hues.map(|hue| hue * *x)).collect();
    let halves: Vec<_> =
        colors.iter().map(|color| format!("{},{},{}", color.x / 2.0, color.y / 2.0, color.z / 2.0)).collect();
    let scene = format!("a.glsl sphere --sweep value={} --columns 24 --no-labels --size 384x16", halves.join("/"));
    for (name, formula) in [("neutral", neutral as fn(DVec3) -> DVec3), ("aces", aces), ("agx", agx)] {
        let picture = folder.render(&format!("{scene} --set scene.tone_map={name} --set scene.exposure=1"));
        for (color, x) in colors.iter().zip((8..).step_by(16)) {
            let expected = formula(*color).to_array().map(|x| (255.0 * ndotl::scene::encode_srgb(x)).round() as u8);
            let drawn = rgb(&picture, x, 8);
            assert!(
                (0..3).all(|at| drawn[at].abs_diff(expected[at]) <= 1),
                "{name} of {color}: {drawn:?}, {expected:?}"
            );
        }
        assert_eq!(rgb(&picture, 0, 0), [0x1b, 0x1f, 0x27], "the background is not light");
    }
}

#[test]
fn false_colours_span_the_range_that_is_set() {
    let folder = Folder::new();
    folder.write("a.glsl", "vec3 shade(Surface s, Light l) { vec3 x = vec3(1.0, 3.0, 20.0); watch(x); return x; }\n");
    let render = "a.glsl sphere --size 200x200 --set overlay.watch=x --set overlay.watch_range";
    assert_near(centre(&folder.render(&format!("{render}=0,5"))), [51, 153, 255]);
    assert_near(centre(&folder.render(&format!("{render}=5,0"))), [204, 102, 0]);
    assert_says(&folder.fails(&format!("render {render}=2,2")), &["overlay.watch_range"]);
}
