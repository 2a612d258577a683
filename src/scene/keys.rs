//! Every scene key, defined once. The command line, scene files, sweeps and the panel all use this table.

use std::sync::LazyLock;

use anyhow::{Result, bail};

pub use super::value::Kind;
use super::value::Value;
use crate::diagnostic::{Diagnostic, nearest};
use crate::mesh::MOST_DETAIL;

pub const MOST_LIGHTS: usize = 8;

/// Tables whose keys the user names.
pub const PARAMS: &str = "params.";
pub const TEXTURES: &str = "textures.";
pub const SAMPLERS: &str = "samplers.";
pub const BIND: &str = "bind.";
pub const DEFINES: &str = "defines.";

pub struct Key {
    pub name: &'static str,
    pub kind: Kind,
    /// Empty for a key that is unset by default.
    pub default: &'static str,
    pub help: &'static str,
}

macro_rules! keys {
    ($($constant:ident $name:literal, $kind:expr, $default:literal, $help:literal;)*) => {
        $(pub const $constant: &str = $name;)*
        pub static ALL: &[Key] = &[$(Key { name: $name, kind: $kind, default: $default, help: $help }),*];
    };
}

const ANY: Kind = Kind::Number(f64::MIN, f64::MAX);
const CHANNELS: &[&str] =
    &["none", "albedo", "normal", "roughness", "metallic", "occlusion", "alpha", "specular", "emission"];
const POSITIVE: Kind = Kind::Number(0.0, f64::MAX);

keys! {
    CAMERA_POSITION "camera.position", Kind::Numbers(3), "0,0,4", "Where the camera is; right-handed, +Y up";
    CAMERA_TARGET "camera.target", Kind::Numbers(3), "0,0,0", "The point that it looks at";
    CAMERA_FOV "camera.fov", Kind::Number(0.1, 179.0), "35", "Vertical field of view, in degrees";
    LIGHT_DIRECTION "light.direction", Kind::Direction, "0.5,0.6,0.62", "Towards a directional light; any length";
    LIGHT_POSITION "light.position", Kind::Numbers(3), "", "Makes it a point light";
    LIGHT_FALLOFF "light.falloff", POSITIVE, "0", "Dims a point light by 1 / (1 + falloff * distance^2)";
    LIGHT_COLOR "light.color", Kind::Color, "1,1,1", "The light's colour";
    LIGHT_INTENSITY "light.intensity", POSITIVE, "1", "Multiplies the colour";
    LIGHT_SHADOWS "light.shadows", Kind::Bool, "", "Whether the mesh casts its shadow; on if there is a floor";
    LIGHT_ANGLE "light.angle", Kind::Number(0.0, 180.0), "0", "A directional light's width, in degrees";
    LIGHT_RADIUS "light.radius", POSITIVE, "0", "A point light's radius";
    LIGHT_TARGET "light.target", Kind::Numbers(3), "", "Makes a point light a spot light that aims here; 0,0,0 if only a cone is set";
    LIGHT_CONE "light.cone", Kind::Number(0.1, 180.0), "", "A spot light's full angle, in degrees; 45 if only a target is set";
    LIGHT_BLEND "light.blend", Kind::Number(0.0, 1.0), "0.15", "The part of the cone over which a spot light fades";
    LIGHT_FOLLOWS "light.follows_camera", Kind::Bool, "false", "The direction, position and target are in view space";
    ENVIRONMENT "environment.source", Kind::Path, "", "A 2:1 panorama, or studio, sky or furnace";
    ENVIRONMENT_INTENSITY "environment.intensity", POSITIVE, "1", "Multiplies the panorama";
    ENVIRONMENT_TURN "environment.turn", ANY, "0", "Degrees about Y";
    ENVIRONMENT_SHOW "environment.show", Kind::Bool, "true", "Shows the panorama as the background";
    ENVIRONMENT_BLUR "environment.blur", Kind::Number(0.0, 1.0), "0", "Blurs that background, and not the light";
    ENVIRONMENT_SHADOWS "environment.shadows", Kind::Bool, "true", "Whether the mesh blocks the panorama's light";
    FLOOR "floor.style", Kind::Choice(&["none", "matte", "shadow"]), "none", "A plane under the mesh; shadow shows only what falls on it";
    FLOOR_COLOR "floor.color", Kind::Color, "0.8,0.8,0.8", "A matte floor's albedo";
    AMBIENT "scene.ambient", Kind::Color, "0.07,0.08,0.1", "Light that comes from everywhere; 0 under an environment";
    BACKGROUND "scene.background", Kind::Background, "#1b1f27", "What is behind the mesh";
    COLOR_SPACE "scene.color_space", Kind::Choice(&["auto", "gamma", "linear"]), "auto", "linear decodes colours from sRGB and encodes the result";
    TONE_MAP "scene.tone_map", Kind::Choice(&["none", "neutral", "agx", "aces"]), "none", "Fits bright light into the picture";
    BRDF_SCALE "scene.brdf_scale", Kind::Choice(&["pi", "1"]), "pi", "Multiplies a .brdf file's value: pi as in the library, 1 as in BRDF Explorer";
    TIME "scene.time", ANY, "0", "Seconds, for shaders that read the time";
    LIGHT_TURN "scene.light_turn", ANY, "0", "Turns all lights about the world's Y, in degrees";
    MOUSE "scene.mouse", Kind::Numbers(2), "0,0", "u_mouse, as fractions of the view from its bottom left";
    DRAG "scene.drag", Kind::Numbers(4), "0,0,0,0", "iMouse, in the same fractions";
    EXPOSURE "scene.exposure", Kind::Number(-30.0, 30.0), "0", "Brightens the picture, in stops";
    PAINT_NAN "overlay.nan", Kind::Bool, "false", "Paints NaN and infinite pixels magenta";
    PAINT_CLIPPED "overlay.clipped", Kind::Bool, "false", "Paints pixels above 1 red";
    PAINT_NEGATIVE "overlay.negative", Kind::Bool, "false", "Paints pixels below 0 blue";
    WIREFRAME "overlay.wireframe", Kind::Bool, "false", "Draws the triangles' edges";
    NORMAL_LINES "overlay.normals", Kind::Bool, "false", "Draws the vertices' normals";
    CHANNEL "overlay.channel", Kind::Choice(CHANNELS), "none", "Shows one channel of the materials, in place of the shader";
    WATCH "overlay.watch", Kind::Text, "", "Shows the value of watch(TEXT) in false colour";
    WATCH_RANGE "overlay.watch_range", Kind::Numbers(2), "", "The values at the ends of the false colours; fitted if unset";
    MESH_SOURCE "mesh.source", Kind::Path, "", "A glTF, OBJ, PLY or STL file, or a built-in shape; the teapot if unset";
    MESH_DETAIL "mesh.detail", Kind::Whole(1, MOST_DETAIL), "", "Segments of a built-in shape";
    MESH_FIT "mesh.fit", Kind::Bool, "true", "Centres the mesh and scales it into the unit sphere";
    MESH_SCALE "mesh.scale", Kind::Scale, "1,1,1", "Applied after the fit";
    MESH_ROTATE "mesh.rotate", Kind::Numbers(3), "0,0,0", "Degrees about X, then Y, then Z, after the scale";
    MESH_TURN "mesh.turn", ANY, "0", "Degrees about the world's Y, after all else; a turntable animates it";
    MESH_NORMALS "mesh.normals", Kind::Choice(&["file", "smooth", "flat"]), "file", "Where normals come from";
    NORMAL_GREEN "mesh.normal_green", Kind::Choice(&["auto", "up", "down"]), "auto", "Where green points in normal maps; auto is up, unless --texture normal names a DirectX map";
    MESH_CREASE "mesh.crease", Kind::Number(0.0, 180.0), "40", "Edges sharper than this stay sharp where normals are made";
    MESH_BLEND "mesh.blend", Kind::Choice(&["auto", "none", "alpha", "premultiplied", "add", "multiply"]), "auto", "How the shader's result mixes with what is behind it; auto is as the shader says";
    MESH_CULL "mesh.cull", Kind::Choice(&["auto", "none", "back", "front"]), "auto", "The faces that are not drawn";
    MESH_DEPTH "mesh.depth", Kind::Choice(&["auto", "write", "test", "off"]), "auto", "write hides what is behind; test, the default with mesh.blend, does not";
    OUTLINE "mesh.outline", Kind::Number(0.0, 200.0), "0", "The width of a line around the mesh, in pixels";
    OUTLINE_COLOR "mesh.outline_color", Kind::Color, "0,0,0", "That line's colour";
    SIZE "output.size", Kind::Size, "1280x720", "The whole picture, in pixels";
    AA "output.aa", Kind::Choice(&["1", "2", "4", "8", "16", "32", "64"]), "4", "Samples a pixel";
    LIGHT_SAMPLES "output.light_samples", Kind::Whole(1, 65_536), "256", "Directions sampled for a pixel under an environment or a soft light";
    LAYOUT "output.layout", Kind::Choice(&["grid", "wipe", "diff"]), "grid", "How views share the picture";
    COLUMNS "output.columns", Kind::Whole(1, 1024), "", "Columns of the grid; chosen to fit if unset";
    LABELS "output.labels", Kind::Bool, "true", "Says what differs between the views";
    DIVIDER "output.divider", Kind::Number(0.0, 1.0), "0.5", "Where the wipe's divider stands";
    FPS "output.fps", Kind::Whole(1, 100), "25", "Frames a second of an animation";
    REFERENCE "test.reference", Kind::Path, "", "The image that `ndotl test` expects";
    MAX_FLIP "test.max_flip", Kind::Number(0.0, 1.0), "", "The mean FLIP error that `ndotl test` allows";
    INCLUDE "include", Kind::Folders, "", "Folders searched by #include";
    LIBRARY "library", Kind::Path, "", "A folder that stands in for the built-in glsl/";
}

/// The key of the light with this index, given the first light's: `light.color` becomes `light2.color`.
pub fn of_light(index: usize, key: &str) -> String {
    if index == 0 { key.to_owned() } else { key.replacen("light", &format!("light{}", index + 1), 1) }
}

fn index(name: &str) -> Option<usize> {
    let numbered = name.strip_prefix("light").and_then(|rest| rest.strip_prefix(['2', '3', '4', '5', '6', '7', '8']));
    ALL.iter().position(|key| key.name == name || numbered.is_some() && key.name.strip_prefix("light") == numbered)
}

pub fn find(name: &str) -> Option<&'static Key> {
    index(name).map(|index| &ALL[index])
}

pub fn default(name: &str) -> Option<&'static Value> {
    static DEFAULTS: LazyLock<Vec<Option<Value>>> =
        LazyLock::new(|| ALL.iter().map(|key| key.kind.parse(key.name, key.default).ok()).collect());
    DEFAULTS[index(name)?].as_ref()
}

/// Whether the key belongs to the whole scene, so that no view or sweep may change it.
pub fn is_shared(name: &str) -> bool {
    name.starts_with("output.") || name.starts_with("test.")
}

pub fn kind(name: &str) -> Result<Kind> {
    let named = |table, extra: &str| {
        name.strip_prefix(table).is_some_and(|rest: &str| {
            rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
                && rest.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || extra.contains(c))
        })
    };
    Ok(match find(name) {
        Some(key) => key.kind,
        None if named(PARAMS, ".[]") => Kind::Parameter,
        None if named(TEXTURES, ".[]") => Kind::Path,
        None if named(SAMPLERS, ".[]") => match name[SAMPLERS.len()..].rsplit_once('.') {
            Some((_, "wrap")) => Kind::Choice(&["repeat", "clamp", "mirror"]),
            Some((_, "filter")) => Kind::Choice(&["linear", "nearest"]),
            Some((_, "flip")) => Kind::Bool,
            _ => bail!(
                Diagnostic::error(format!("unknown key `{name}`"))
                    .help("a sampler has samplers.NAME.wrap, samplers.NAME.filter and samplers.NAME.flip")
            ),
        },
        None if named(BIND, ".[]") || named(DEFINES, "") => Kind::Text,
        None => bail!(unknown(name.strip_prefix(PARAMS).unwrap_or(name), &[])),
    })
}

/// The key that a name on the command line stands for: itself, or else a shader's parameter.
///
/// `light.…` may be a member of a shader's own struct, so only the shaders can rule it out.
pub fn qualify(name: &str) -> String {
    let tables = [
        PARAMS,
        TEXTURES,
        SAMPLERS,
        BIND,
        DEFINES,
        "scene.",
        "environment.",
        "floor.",
        "overlay.",
        "mesh.",
        "output.",
        "test.",
    ];
    let is_key = find(name).is_some() || tables.iter().any(|table| name.starts_with(table));
    if is_key { name.to_owned() } else { format!("{PARAMS}{name}") }
}

/// The error for a name that is neither a key nor one of `parameters`.
pub fn unknown(name: &str, parameters: &[&str]) -> Diagnostic {
    let lights = (1..MOST_LIGHTS).flat_map(|light| {
        ALL.iter().filter(|key| key.name.starts_with("light.")).map(move |key| of_light(light, key.name))
    });
    let names = parameters.iter().copied().chain(ALL.iter().map(|key| key.name)).map(str::to_owned).chain(lights);
    let error = Diagnostic::error(format!("unknown key `{name}`"));
    match nearest(name, names) {
        Some(near) => error.help(format!("did you mean `{near}`?")),
        None if parameters.is_empty() => error.help("`ndotl list` shows the scene keys"),
        None => error.help(format!("the parameters are {}; `ndotl list` shows the scene keys", parameters.join(", "))),
    }
}
