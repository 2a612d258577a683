//! `ndotl info`

use std::path::PathBuf;

use anyhow::{Context, Result};
use glam::DVec3;
use serde_json::json;

use super::results::{print_json, print_table};
use super::scene_args::split;
use crate::diagnostic::Diagnostic;
use crate::mesh::{AlphaMode, Channel, Material};
use crate::scene::{Settings, Value, keys};
use crate::store::{Extras, Store};

/// Show what is loaded from a mesh
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ndotl info model.glb --json")]
pub struct Args {
    /// A .glb, .gltf, .obj, .ply or .stl, or a built-in shape
    mesh: PathBuf,
    /// Set mesh.detail, mesh.normals or mesh.crease
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let mut settings = Settings::default();
    settings.set_path(keys::MESH_SOURCE, &args.mesh);
    for text in &args.set {
        let (key, value) = split("--set", text)?;
        settings.parse(key, value)?;
    }
    let (mut store, extras) = (Store::default(), Extras { all_maps: true, ..Extras::default() });
    store.model(&settings.mesh(), extras);
    store.wait();
    let fetched = store.model(&settings.mesh(), extras);
    fetched.error.map_or(Ok(()), Err)?;
    let model = fetched.value.context("the mesh did not load")?;
    model.warnings().for_each(Diagnostic::print);

    let mesh = &model.mesh;
    let size = 2.0
        * mesh.radius
        * mesh.positions.iter().fold(glam::Vec3::ZERO, |most, position| most.max(position.abs())).as_dvec3();
    let names: Vec<_> =
        model.materials.parts.iter().map(|material| material.name.as_str()).filter(|name| !name.is_empty()).collect();
    if args.json {
        return print_json(&json!({
            "triangles": mesh.triangles(),
            "vertices": mesh.positions.len(),
            "materials": model.materials.count(),
            "area": mesh.area(),
            "centre": mesh.centre.to_array(),
            "size": size.to_array(),
            "uvs": !mesh.uvs.is_empty(),
            "vertex_colors": !mesh.colors.is_empty(),
            "textured": model.materials.has_map(Channel::Albedo),
            "normal_mapped": model.materials.has_map(Channel::Normal),
            "material_names": names,
            "material_details": model.materials.parts.iter().filter(|own| !own.name.is_empty()).map(details).collect::<Vec<_>>(),
            "second_uvs": !mesh.second_uvs.is_empty(),
            "ignored_extensions": mesh.ignored_extensions,
            "warnings": model.warnings().map(Diagnostic::to_json).collect::<Vec<_>>(),
        }));
    }
    let three = |vector: DVec3| Value::rounded(vector.to_array()).to_string().replace(',', ", ");
    let has = [
        ("UVs", !mesh.uvs.is_empty()),
        ("second UVs", !mesh.second_uvs.is_empty()),
        ("tangents", !mesh.tangents.is_empty()),
        ("vertex colours", !mesh.colors.is_empty()),
        ("textures", model.materials.has_map(Channel::Albedo)),
        ("normal maps", model.materials.has_map(Channel::Normal)),
    ];
    let has: Vec<_> =
        ["normals"].into_iter().chain(has.iter().filter(|(_, has)| *has).map(|(what, _)| *what)).collect();
    let listed = if (1..=12).contains(&names.len()) { format!(" ({})", names.join(", ")) } else { String::new() };
    let maps = Vec::from_iter(Channel::ALL.into_iter().filter(|&own| model.materials.has_map(own)).map(Channel::name));
    let rows = [
        ("triangles", mesh.triangles().to_string()),
        ("vertices", mesh.positions.len().to_string()),
        ("materials", format!("{}{listed}", model.materials.count())),
        ("area", Value::rounded([mesh.area()]).to_string()),
        ("centre", three(mesh.centre)),
        ("size", three(size)),
        ("has", has.join(", ")),
        ("maps", maps.join(", ")),
        ("ignores", mesh.ignored_extensions.join(", ")),
    ];
    let rows = rows.into_iter().filter(|(_, value)| !value.is_empty());
    print_table(&Vec::from_iter(rows.map(|(name, value)| vec![name.to_owned(), value])))
}

/// Each channel's factor, and the size of its map.
fn details(material: &Material) -> serde_json::Value {
    let mode = match material.alpha_mode {
        AlphaMode::Opaque => "opaque",
        AlphaMode::Mask(_) => "mask",
        AlphaMode::Blend => "blend",
    };
    let mut details = json!({ "name": material.name, "alpha_mode": mode });
    for channel in Channel::ALL {
        let factor = Value::rounded(material.factor(channel).as_dvec3().to_array());
        let factor = if channel.is_color() { json!(factor.numbers()) } else { json!(factor.numbers()[0]) };
        let size = material.map(channel).map(|map| [map.image.width, map.image.height]);
        details[channel.name()] = json!({ "factor": factor, "map": size });
    }
    details
}
