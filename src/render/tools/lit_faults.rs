//! Looks at the picture of a shader whose inputs were guessed, for signs that a guess was wrong.

use image::GenericImageView;

use crate::diagnostic::Diagnostic;
use crate::render::picture::Picture;
use crate::render::prepared::PreparedView;
use crate::scene::layout::Rect;
use crate::shader::Geometry;

/// The picture is looked at in a grid of this many points a side.
const GRID: i32 = 32;

/// With fewer of them on the mesh, nothing can be said.
const FEWEST_POINTS: usize = 40;

/// Whether the camera sees a lit side of the mesh, and that side is not flat.
fn should_show_light(prepared: &PreparedView) -> bool {
    let (view, normals) = (&prepared.view, &prepared.view.object.mesh.normals);
    let (light, centre) = (&view.lights[0], view.object.bounding_sphere().0);
    let directions = normals.iter().step_by(normals.len() / 64 + 1).map(|normal| (normal * 4.0).round().as_ivec3());
    light.direction_from(centre).dot(view.camera.axes()[2]) > 0.2
        && light.spot.is_none()
        && light.falloff == 0.0
        && (0.5..=1.0).contains(&(light.intensity * light.color.max_element()))
        && ahash::AHashSet::<_>::from_iter(directions).len() > 8
}

/// A warning, if the scene's light should shade the mesh, and the mesh is of one colour or mostly white.
pub fn implausible(picture: &Picture, rect: Rect, prepared: &PreparedView) -> Option<Diagnostic> {
    let (view, effect) = (&prepared.view, prepared.effect());
    let is_plain_scene =
        view.lights.len() == 1 && view.environment.is_none() && view.floor.is_none() && view.display.exposure == 1.0;
    if effect.bindings.lights.is_empty()
        || !effect.has_pass_on(Geometry::Mesh)
        || !is_plain_scene
        || !view.values.parameters.is_empty()
    {
        return None;
    }
    // Labels may lie along the edges.
    let points = (2..GRID - 2)
        .flat_map(|y| (2..GRID - 2).map(move |x| (rect.min + rect.size * glam::IVec2::new(x, y) / GRID).as_uvec2()));
    let pixels =
        points.filter(|at| picture.image.in_bounds(at.x, at.y)).map(|at| picture.image.get_pixel(at.x, at.y).0);
    let background = view.display.background.map(|channel| (channel * 255.0).round() as u8);
    let mut pixels = Vec::from_iter(pixels.filter(|pixel| *pixel != background));
    pixels.sort_unstable();
    let middle = *pixels.get(pixels.len() / 2).filter(|_| pixels.len() >= FEWEST_POINTS)?;
    let share = |test: &dyn Fn(&[u8; 4]) -> bool| {
        pixels.iter().filter(|pixel| test(pixel)).count() as f64 / pixels.len() as f64
    };
    let looks = match () {
        _ if share(&|pixel| pixel[..3].iter().all(|&level| level >= 250)) > 0.25 => "is burnt out to white",
        _ if share(&|pixel| *pixel == middle) > 0.97 && view.display.background[..3] != [0.0; 3] => "is of one colour",
        _ => return None,
    };
    let warning = Diagnostic::warning(format!("the mesh under {} {looks}", effect.file.text.name));
    should_show_light(prepared).then(|| {
        warning.help("`ndotl check` shows what feeds each input; --set changes a value, and --set bind.NAME a feed")
    })
}
