//! The inputs of other people's shaders are fed by what the shaders do with them. Most names here mean nothing.

mod bind;
mod forms;
mod lights;
mod textures;
mod transforms;
mod values;

use glam::DVec3;

use super::{SMALL, assert_close, colors};
use crate::support::{Folder, assert_alike};

/// The camera is oblique and the mesh squashed and turned, so that any wrong space or matrix shows.
const SCENE: &str = "torus --set mesh.scale=1,0.6,1.3 --set mesh.rotate=-30,20,0 --set camera.position=2,1,3 \
    --set scene.ambient=0 --set scene.background=0 --set light.direction=-1,2,2";

/// The centre pixel shows the origin, on a plane whose normal is [`NORMAL`].
const PLANE: &str = "plane --set mesh.rotate=0,30,0 --set camera.position=2,1,3";
const NORMAL: DVec3 = DVec3::new(0.5, 0.0, 0.866_025_403_784);
const EYE: DVec3 = DVec3::new(2.0, 1.0, 3.0);

/// Gives the fragment stage `p` and `n` in world space.
const WORLD_VERTEX: &str = "in vec3 a0, a1; uniform mat4 m0, m1, m2; out vec3 p, n;
    void main() { p = vec3(m0 * vec4(a0, 1)); n = transpose(inverse(mat3(m0))) * a1; gl_Position = m2 * m1 * vec4(p, 1); }";

/// The same in view space.
const VIEW_VERTEX: &str = "in vec3 a0, a1; uniform mat4 m0, m1; uniform mat3 m2; out vec3 p, n;
    void main() { p = vec3(m0 * vec4(a0, 1)); n = m2 * a1; gl_Position = m1 * m0 * vec4(a0, 1); }";

fn pair(vertex: &str, fragment: &str) -> Folder {
    let folder = Folder::new();
    folder
        .write("my.vert", format!("#version 330\n{vertex}\n"))
        .write("my.frag", format!("#version 330\n{fragment}\n"));
    folder
}

/// A fragment stage that has `p` and the unit normal `N`, and whose `body` sets `c`.
fn fragment(declarations: &str, body: &str) -> String {
    format!(
        "in vec3 p, n; out vec4 o; {declarations}
        void main() {{ vec3 N = normalize(n), c = vec3(0); {body}; o = vec4(c, 1); }}"
    )
}

#[track_caller]
fn assert_lambert(folder: &Folder, inputs: &str) {
    let draw = |inputs: &str| folder.render(&format!("{inputs} {SCENE} {SMALL}"));
    let what = format!("{inputs}\n{}", folder.run(&format!("check {inputs}")).stdout);
    assert_alike(&draw(inputs), &draw("lambert"), &what);
}

#[track_caller]
fn assert_on_plane(folder: &Folder, options: &str, expected: DVec3) {
    let what = format!("{options}\n{}", folder.run(&format!("check my.vert my.frag {options}")).stdout);
    assert_close(colors(folder, &format!("my.vert my.frag {PLANE} {options}"))[0], expected.to_array(), &what);
}

fn facing(towards_light: [f64; 3]) -> f64 {
    NORMAL.dot(DVec3::from(towards_light).normalize()).max(0.0)
}

/// What `check` says feeds each of these inputs.
#[track_caller]
fn assert_feeds(folder: &Folder, arguments: &str, expected: &[(&str, &str)]) {
    let report = folder.json(&format!("check {arguments}"));
    for (name, feed) in expected {
        let row = report["inputs"].as_array().unwrap().iter().find(|row| row["name"] == *name);
        assert_eq!(row.and_then(|row| row["feed"].as_str()), Some(*feed), "{name} in {report:#}");
    }
}
