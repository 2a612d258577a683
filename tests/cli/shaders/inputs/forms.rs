//! The forms in which courses and engines keep their shaders.

use super::super::{SMALL, assert_error, assert_warning, plain};
use super::{SCENE, WORLD_VERTEX, assert_lambert, fragment, pair};
use crate::support::{Folder, assert_alike, assert_says};

fn lit() -> String {
    fragment("uniform vec3 u0;", "c += 0.6 * max(dot(N, normalize(u0 - p)), 0.0)")
}

#[test]
fn three_js_names_need_no_declaration() {
    let folder = Folder::new();
    folder.write(
        "my.vert",
        "varying vec3 n; struct S { vec3 position; };
        void main() { S own = S(position); n = normalMatrix * normal; gl_Position = projectionMatrix * modelViewMatrix * vec4(own.position, 1.0); }",
    );
    let color = "vec3(0.6 * max(dot(normalize(n), normalize(mat3(viewMatrix) * sun)), 0.0))";
    assert_lambert(folder.write("my.frag", plain("varying vec3 n; uniform vec3 sun;", color)), "my.vert my.frag");
}

#[test]
fn a_slip_in_another_shader_is_not_taken_for_one_of_three_js_names() {
    let folder = pair(&WORLD_VERTEX.replace("* a1", "* normal"), &lit());
    assert_says(&folder.fails("check my.vert my.frag"), &["normal"]);
}

#[test]
fn the_fixed_function_lights_are_the_scenes() {
    let folder = Folder::new();
    let vertex = "varying vec3 n, p; void main() { n = gl_NormalMatrix * gl_Normal; p = vec3(gl_ModelViewMatrix * gl_Vertex); gl_Position = ftransform(); }";
    folder.write("my.vert", vertex);
    for color in [
        "gl_FrontMaterial.diffuse.rgb * cosine(gl_LightSource[0].position.xyz - p)",
        "gl_FrontLightProduct[0].diffuse.rgb * cosine(gl_LightSource[0].position.xyz) + gl_FrontLightModelProduct.sceneColor.rgb",
        "gl_FrontMaterial.diffuse.rgb * (one(gl_LightSource[0]) + one(gl_LightSource[1]))",
    ] {
        let helpers = "varying vec3 n, p; float cosine(vec3 l) { return max(dot(normalize(n), normalize(l)), 0.0); } \
            vec3 one(gl_LightSourceParameters l) { return l.diffuse.rgb * cosine(l.position.xyz - p * l.position.w) / l.constantAttenuation; }";
        folder.write("my.frag", plain(helpers, color));
        let draw = |inputs: &str| folder.render(&format!("{inputs} {SCENE} {SMALL}"));
        assert_alike(&draw("my.vert my.frag --set gl_FrontMaterial.diffuse=0.6"), &draw("lambert"), color);
    }
}

#[cfg(not(target_os = "macos"))]
#[test]
fn a_subroutine_uniform_is_a_number_that_picks_a_function() {
    let declarations = "uniform vec3 u0; subroutine vec3 Kind(vec3); subroutine uniform Kind mode;
        subroutine(Kind) vec3 plain(vec3 a) { return vec3(1, 0, 0); }
        layout(index = 4) subroutine(Kind) vec3 shaded(vec3 b) { return vec3(0.6 * max(dot(b, u0), 0.0)); }";
    let folder = pair(WORLD_VERTEX, "");
    folder.write("my.frag", format!("#version 460\n{}", fragment(declarations, "c = mode(N)")));
    assert_lambert(&folder, "my.vert my.frag");
    super::super::assert_color(&folder, "my.vert my.frag plane --set mode=0", [1.0, 0.0, 0.0]);
}

#[test]
fn one_file_may_hold_both_stages() {
    let (folder, (vertex, fragment)) = (Folder::new(), (WORLD_VERTEX, lit()));
    for text in [
        format!("#version 330\n#if defined(VERTEX)\n{vertex}\n#else\n{fragment}\n#endif\n"),
        format!("#version 330\n#ifdef VERTEX_SHADER\n{vertex}\n#endif\n#ifdef FRAGMENT_SHADER\n{fragment}\n#endif\n"),
        format!("#shader vertex\n#version 330\n{vertex}\n#shader fragment\n#version 330\n{fragment}\n"),
    ] {
        assert_lambert(folder.write("both.glsl", text), "both.glsl");
    }
    folder.write(
        "both.glsl",
        format!("#type vertex\n{vertex}\n#type fragment\nvoid main() {{\n gl_FragColor = missing;\n}}\n"),
    );
    assert_says(&folder.fails("check both.glsl"), &["both.glsl:6"]);
}

#[test]
fn the_names_that_courses_give_their_files_tell_the_stages() {
    let folder = pair(WORLD_VERTEX, &lit());
    for [vertex, fragment] in [
        ["a.vertexshader", "a.fragmentshader"],
        ["a.vp", "a.fp"],
        ["a_vs.glsl", "a_fs.glsl"],
        ["vertexShader.txt", "fragmentShader.txt"],
    ] {
        folder.write(vertex, folder.read("my.vert")).write(fragment, folder.read("my.frag"));
        assert_lambert(&folder, &format!("{vertex} {fragment}"));
    }
    folder.write("per-vertex.glsl", super::super::model("vec3(0.6 * max(dot(s.normal, light.direction), 0.0))"));
    assert_lambert(&folder, "per-vertex.glsl");
}

#[test]
fn a_geometry_shader_runs_between_the_two() {
    let vertex = "in vec3 a0, aNormal; uniform mat4 m0; out vec3 facing; void main() { facing = transpose(inverse(mat3(m0))) * aNormal; gl_Position = m0 * vec4(a0, 1); }";
    let geometry = "#version 330\nlayout(triangles) in; layout(triangle_strip, max_vertices = 3) out;
        in vec3 facing[]; out vec3 p, n; uniform mat4 m1;
        void main() { for (int i = 0; i < 3; i++) { p = gl_in[i].gl_Position.xyz; n = facing[i]; gl_Position = m1 * vec4(p, 1); EmitVertex(); } }";
    let folder = pair(vertex, &lit());
    assert_lambert(folder.write("my.geom", geometry), "my.vert my.geom my.frag");
    folder.ok(&format!("render my.vert my.geom my.frag {SCENE} {SMALL} -o first.png"));
    folder.write(
        "scene.toml",
        "version = 2\n[[view]]\nshader = \"my.frag\"\nvertex = \"my.vert\"\ngeometry = \"my.geom\"\n",
    );
    assert_alike(&folder.render(&format!("scene.toml {SCENE} {SMALL}")), &folder.picture("first.png"), "a scene");

    assert_says(&folder.fails("check my.geom my.frag"), &["name a vertex shader"]);
    assert_error(
        folder.write("my.geom", geometry.replace("(triangles)", "(points)")),
        "my.vert my.geom my.frag",
        "my.geom:2",
        &["takes points"],
    );
    assert_warning(
        folder.write(
            "my.geom",
            geometry.replace(" n = facing", " m = facing").replace("p, n;", "p, m;").replace("(p, 1)", "(p + m, 1)"),
        ),
        "my.vert my.geom my.frag",
        "my.frag:2",
        &["geometry stage never declares"],
    );
}
