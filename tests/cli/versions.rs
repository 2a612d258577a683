//! Scenes of each version keep their pictures.

use crate::support::*;

/// The middle pixel of a plane that faces the light, under a scene that starts with `keys`.
fn lit(folder: &Folder, keys: &str, shader: &str) -> [u8; 3] {
    let scene = "mesh.source = 'plane'\nlight.direction = [0, 0, 1]\nscene.ambient = 0\noutput.size = [15, 15]";
    folder.write("s.toml", format!("{keys}\n{scene}\n[[view]]\nshader = '{shader}'\n")).ok("render s.toml -o s.png");
    let text = String::from_utf8_lossy(&std::fs::read(folder.path("s.png")).unwrap()).into_owned();
    assert_says(&text, &["version = 2"]);
    assert!(folder.render("--scene s.png") == folder.picture("s.png"), "the PNG's scene is not the file's");
    centre(&folder.picture("s.png"))
}

#[test]
fn each_version_has_its_own_defaults() {
    let folder = Folder::new();
    let function = "vec3 BRDF(vec3 L, vec3 V, vec3 N, vec3 X, vec3 Y) { return tint; }";
    let parameters = "::begin parameters\ncolor tint 0.2 0.1 0.04\n::end parameters";
    folder.write("a.brdf", format!("analytic\n{parameters}\n::begin shader\n{function}\n::end shader\n"));
    assert_near(lit(&folder, "version = 1", "a.brdf"), [51, 26, 10]);
    assert_near(lit(&folder, "version = 1\nscene.color_space = 'linear'", "a.brdf"), [124, 89, 56]);
    assert_near(lit(&folder, "version = 2", "a.brdf"), [208, 152, 99]);
    assert_near(
        lit(&folder, "version = 1\nscene.color_space = 'auto'\nscene.brdf_scale = 'pi'", "a.brdf"),
        [208, 152, 99],
    );

    // At a roughness of 1, head on, the highlight adds a quarter of F0 = 0.04.
    let dark = "params.roughness = 1\nparams.diffuse = 0";
    assert_near(lit(&folder, &format!("version = 1\n{dark}"), "cook-torrance"), [3; 3]);
    assert_near(lit(&folder, &format!("version = 2\n{dark}"), "cook-torrance"), [25; 3]);
}

#[test]
fn spelling_out_the_defaults_keeps_each_views_ambient_light() {
    let folder = Folder::new();
    folder.write("a.glsl", flat([0; 3]).replace("vec3(0.0)", "ambient"));
    let (view, furnace) = ("[[view]]\nshader = 'a.glsl'\n", "environment.source = 'furnace'\n");
    let steps = "key = 'environment.source'\nvalues = ['furnace']\n";
    let cases = [
        (format!("{furnace}{view}{view}"), [0, 0]),
        (format!("{view}{view}{furnace}"), [26, 0]),
        (format!("{view}{view}[[sweep]]\n{steps}"), [0, 0]),
        (format!("{view}{view}[animation]\n{steps}"), [0, 0]),
        (format!("scene.ambient = 0.2\n{view}{view}{furnace}"), [51, 51]),
    ];
    for (scene, blues) in cases {
        folder.write("s.toml", format!("version = 2\n{scene}"));
        folder.ok("render s.toml sphere --size 32x16 --columns 2 --no-labels --set output.light_samples=1 -o s.png");
        let picture = folder.picture("s.png");
        assert!([8, 24].iter().zip(blues).all(|(&x, blue)| rgb(&picture, x, 8)[2].abs_diff(blue) <= 1), "{scene}");
        assert!(folder.render("--scene s.png") == picture, "{scene}");
    }
}

/// These files must open whole in every later release. Never write them again.
#[test]
fn the_fixtures_give_their_pictures() {
    let folder = Folder::new();
    for name in ["version-1/defaults", "version-2/scene"] {
        let path = project("tests/fixtures").join(name);
        let stored = image::open(path.with_extension("png")).unwrap().into_rgba8();
        for source in ["toml", "png"].map(|extension| path.with_extension(extension)) {
            let picture = folder.render_saying(&format!("--scene '{}'", source.display())).0;
            // Sampled light and edges differ a little between drivers.
            let count = differing(&picture, &stored, 12);
            assert!(count < stored.pixels().len() / 500, "{}: {count} pixels differ", source.display());
        }
    }
}
